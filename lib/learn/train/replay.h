/* The replay buffer: the latest samples, from which batches are drawn at random. */
#ifndef FLEX_LEARN_TRAIN_REPLAY_H
#define FLEX_LEARN_TRAIN_REPLAY_H

#include "learn/train/sample.h"

typedef struct flex_replay {
    const flex_context *context;
    const flex_shape *shape;
    char *samples; /* a ring, once it has grown to its limit */
    uint32_t capacity;
    uint64_t added;
} flex_replay;

/* Takes the packets of whole games, and returns their number. After a failure it has taken none. */
int32_t flex_replay_add(flex_replay *replay, const void *packets, uint64_t bytes,
                        flex_error *error);

/* One of the newer samples, of which there must be some. */
const flex_sample *flex_replay_draw(const flex_replay *replay, uint64_t *random);

#endif
