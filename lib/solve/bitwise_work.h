/* A bit-parallel analysis under way, as its driver and its checkpoints share it. */
#ifndef FLEX_SOLVE_BITWISE_WORK_H
#define FLEX_SOLVE_BITWISE_WORK_H

#include "solve/bitwise_sample.h"

enum { FLEX_MOST_RESERVATIONS = 16 };

typedef struct flex_bitwise_work {
    flex_bitwise_run run; /* first, so that its `reserve` can find the rest */
    flex_task *task;
    flex_block reserved[FLEX_MOST_RESERVATIONS];
    uint32_t reserved_count;
    flex_bit_sample sample;
    uint32_t solved; /* slices */
} flex_bitwise_work;

/* The planes are numbered through the slices. */
static inline flex_bit_plane *flex_plane_at(const flex_bitwise_run *run, uint32_t number) {
    return &run->slices[number / FLEX_SLICE_PLANES].planes[number % FLEX_SLICE_PLANES];
}

static inline uint64_t flex_plane_bytes(const flex_bit_plane *plane) {
    return (plane->words + 1) * sizeof *plane->bits;
}

static inline bool flex_plane_take(flex_budget *budget, flex_bit_plane *plane) {
    flex_block block = {NULL, 0};
    const bool fits = flex_budget_take(budget, &block, flex_plane_bytes(plane));
    plane->bits = block.bytes;
    return fits;
}

#endif
