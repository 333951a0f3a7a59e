# shellcheck shell=bash
# Installing Debian packages, for ./run and the scripts beside this one.

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# need PACKAGE...: installs those that are missing, saying so first. Without apt it only lists them.
need() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so nothing is installed. If a step fails, get your system's" \
            "packages for: $*" >&2
        return 0
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        command -v sudo >/dev/null || {
            echo "Please run as root: apt-get install ${missing[*]}" >&2
            return 1
        }
        as_root=(sudo)
    fi
    echo "Installing Debian packages: ${missing[*]}" >&2
    # Two scripts may run at once, and apt fails when another holds its lock.
    local in_turn=("${as_root[@]}" flock /var/lib/apt)
    "${in_turn[@]}" apt-get update -qq >&2 </dev/null ||
        echo "The package lists could not be refreshed; trying with the old ones." >&2
    "${in_turn[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# may_use PACKAGE...: installs each of these extras that this Debian has.
may_use() {
    local package
    for package in "$@"; do
        if command -v apt-cache >/dev/null && ! is_installed "$package" &&
            apt-cache show "$package" >/dev/null 2>&1; then
            need "$package"
        fi
    done
}
