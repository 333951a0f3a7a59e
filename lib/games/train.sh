#!/usr/bin/env bash
# The commands that made the built-in networks: train.sh FLEXPLAY FOLDER [GAME...] runs all or some of
# them, and writes GAME.net into FOLDER. To ship one, copy it into its family's folder here, and
# only if a match against --network none shows that it gains.
set -euo pipefail
flexplay=$1 folder=$2 wanted=("${@:3}")

train() {
    if ((${#wanted[@]} == 0)) || [[ " ${wanted[*]} " == *" $1 "* ]]; then
        "$flexplay" train "$@" --threads 1 --output "$folder/$1.net"
    fi
}

train english-draughts --games 120000 --nodes 250 --hidden 128 --size 3000
for game in international-draughts brazilian-draughts pool-checkers russian-draughts; do
    train $game --time 60 --nodes 100
done
for game in forward-halma giveaway-draughts hopp-kopp phalanx; do
    train $game --time 15 --nodes 150 --hidden 32
done
