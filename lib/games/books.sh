#!/usr/bin/env bash
# The commands that made the built-in opening books: books.sh FLEXPLAY FOLDER [GAME...] runs all or
# some of them, and makes or extends GAME.book in FOLDER. To ship one, copy it into its family's
# folder here. A searched book should be made anew when its game's evaluation changes.
set -euo pipefail
flexplay=$1 folder=$2 wanted=("${@:3}")

book() {
    if ((${#wanted[@]} == 0)) || [[ " ${wanted[*]} " == *" $1 "* ]]; then
        "$flexplay" book "$@" --output "$folder/$1.book"
    fi
}

book othello --positions 150
book english-draughts --positions 200
# This takes about half an hour.
book connect-four --solve --plies 4 --nodes 300000 --memory 8400 --time 7200
