#!/usr/bin/env bash
# The commands that made the built-in networks: train.sh FLEXPLAY FOLDER [GAME...] runs all or some of
# them, and writes GAME.net into FOLDER. To ship one, copy it into its family's folder here, and
# only if a match against --network none shows that it gains. Then run ./run fit GAME and
# ./run signature. The search and the trainer change, so the files will not be the same to the byte.
set -euo pipefail
flexplay=$1 folder=$2 wanted=("${@:3}")

train() {
    if ((${#wanted[@]} == 0)) || [[ " ${wanted[*]} " == *" $1 "* ]]; then
        "$flexplay" train "$@" --threads 1 --output "$folder/$1.net"
    fi
}

# An edge with its X-squares, two blocks at a corner, the inner ranks, and the diagonals.
train othello --games 700000 --nodes 120 --hidden 64 --stages 8 --max-size 3000 --tuples "
    a1 b1 c1 d1 e1 f1 g1 h1 b2 g2, a1 b1 c1 d1 e1 a2 b2 c2 d2 e2, a1 b1 c1 a2 b2 c2 a3 b3 c3,
    a2 b2 c2 d2 e2 f2 g2 h2, a3 b3 c3 d3 e3 f3 g3 h3, a4 b4 c4 d4 e4 f4 g4 h4, a1 b2 c3 d4 e5 f6 g7 h8,
    a2 b3 c4 d5 e6 f7 g8, a3 b4 c5 d6 e7 f8, a4 b5 c6 d7 e8, a5 b6 c7 d8"
train english-draughts --games 120000 --nodes 250 --hidden 128 --max-size 3000
train english-draughts --games 100000 --nodes 500
train english-draughts --games 200000 --nodes 500 --hidden 256 --seed 3
train english-draughts --games 1740000 --nodes 400 --seed 4
train russian-draughts --games 70000 --nodes 250 --hidden 128
for game in international-draughts brazilian-draughts pool-checkers; do
    train $game --time 60
done
for game in diagonal-draughts italian-draughts shaski spanish-draughts turkish-draughts; do
    train $game --time 40 --hidden 32
done
for game in connect-four gobang; do
    train $game --time 25 --hidden 32
done
for game in clenci crossing first-pentomino halma-six impasse pyramid ricochet; do
    train $game --time 20 --hidden 32
done
for game in forward-halma giveaway-draughts hopp-kopp phalanx; do
    train $game --time 15 --nodes 150 --hidden 32
done
train flank --time 8 --hidden 32
train kono --time 10 --hidden 32
train kono --time 20
train logicon --time 90 --hidden 32
train logicon --time 150 --nodes 300
for game in square-halma star-halma; do
    train $game --time 40 --hidden 16 --tuples none
done
train mirror-halma --time 120 --nodes 200 --hidden 16 --tuples none
train mirror-halma --time 200 --nodes 300 --seed 2
train platonic-halma --time 80 --nodes 200 --hidden 16 --tuples none
