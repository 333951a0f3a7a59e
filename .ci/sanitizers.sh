# shellcheck shell=bash
# The builds with clang's sanitizers, for .ci/sanitize and tests/fuzz/run.
# shellcheck source=.ci/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

# set_up_sanitized FOLDER SANITIZERS [FLAGS [OPTION...]]
# Forced inlining is turned off: with every access checked, it takes many times as long to compile.
set_up_sanitized() {
    need clang libclang-rt-dev llvm libstdc++-12-dev ccache meson ninja-build pkgconf check \
        libcjson-dev libedit-dev python3
    [[ -f $1/build.ninja ]] || CC="ccache clang" meson setup "$1" -Dtests=enabled -Dwerror=true \
        -Dflexplay=disabled \
        -Doptimization=1 -Dsearch_kernels=false -Dassertions=enabled -Db_sanitize="$2" -Db_lundef=false \
        -Dc_args="-gline-tables-only -fno-sanitize-recover=all -Dalways_inline=unused ${3-}" "${@:4}"
}
