#!/usr/bin/env bash
# Compiles the library to WebAssembly in build-web/, and puts libflex.wasm beside the module.
# Its arguments are options for meson, such as -Dgames=othello; -Dgames= brings all games back.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$root/build-web
# shellcheck source=.ci/packages.sh
source "$root/.ci/packages.sh"

need clang lld llvm wasi-libc libclang-rt-dev-wasm32 meson ninja-build python3
if [[ ! -f $build/build.ninja ]]; then
    echo "Building libflex for WebAssembly. The first time takes a few minutes."
    meson setup "$build" "$root" --cross-file "$root/bindings/js/wasm32-wasi.ini" "$@"
elif (($#)); then
    meson configure "$build" "$@"
fi
ninja -C "$build"
install -C -m 644 "$build/bindings/js/libflex.wasm" "$root/bindings/js/libflex/"
install -C -m 644 -D -t "$root/bindings/js/libflex/po" "$root"/po/*.po
