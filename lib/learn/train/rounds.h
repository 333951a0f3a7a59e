/* Playing many games on several threads. */
#ifndef FLEX_LEARN_TRAIN_ROUNDS_H
#define FLEX_LEARN_TRAIN_ROUNDS_H

#include "learn/train/self_play.h"

typedef struct flex_round {
    const flex_game *game;
    flex_network *network;
    flex_network *opponent; /* NULL for self-play */
    uint32_t threads;
    uint32_t count; /* of games, or against an opponent of pairs */
    uint32_t nodes;
    uint64_t seed;
    double deadline; /* on flex_now's clock, or 0: after it no game is begun but the first */
    /* Out, as far as the limits let it come. */
    char *packets; /* has room for `count` of flex_packet_limit */
    _Atomic uint64_t bytes;
    atomic_uint pairs, half_points;
} flex_round;

int32_t flex_play_round(flex_round *round, flex_limits *limits, flex_error *error);

#endif
