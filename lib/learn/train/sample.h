/* A position of self-play with what it should be worth, and the packets in which these travel. */
#ifndef FLEX_LEARN_TRAIN_SAMPLE_H
#define FLEX_LEARN_TRAIN_SAMPLE_H

#include "knowledge/network_shape.h"

enum { FLEX_NO_OUTCOME = 2 };

/* All of it is for the mover. */
typedef struct flex_sample {
    /* The expected result from -1 to 1, or for a network `by_margin` the lead in its units. */
    float target;
    int16_t own;    /* the game's own evaluation */
    int8_t outcome; /* a FLEX_WORTH_ value, or FLEX_NO_OUTCOME if random moves followed */
    uint8_t mover;
    uint64_t inputs[]; /* a bit for each of the shape's */
} flex_sample;

static inline uint32_t flex_sample_bytes(const flex_shape *shape) {
    return (uint32_t)sizeof(flex_sample) + (flex_shape_inputs(shape) + 63) / 64 * 8;
}

/* One game: this, and then its samples. */
typedef struct flex_packet {
    uint32_t shape_sum; /* flex_shape_sum of the network that played it */
    uint32_t count;
    uint64_t checksum; /* of the samples */
} flex_packet;

static inline uint32_t flex_shape_sum(const flex_shape *shape) {
    const uint64_t sizes[] = {shape->sites, shape->kinds, flex_shape_inputs(shape), shape->entries};
    return (uint32_t)flex_hash_bytes(sizes, sizeof sizes);
}

#endif
