#!/usr/bin/env bash
# Puts the whole site in build-web/site/, which any static server can serve.
# Its arguments are options for meson, such as -Dgames=othello.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")"
../../bindings/js/build.sh "$@"
site=../../build-web/site
rm -rf "$site"
mkdir "$site"
cp -R index.html icon.svg main.js board engine page play styles ../../bindings/js/libflex "$site"
