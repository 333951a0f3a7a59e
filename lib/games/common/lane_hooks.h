/* Template: the hooks that list, count and pick moves. Before including it, define LANE_COUNT and
 *
 *     void find_lanes(const void *config, const void *state, uint64_t *lanes)
 *
 * which writes that many bitboards; each set bit is the legal move lane_move(lane, bit). Where the
 * options leave the last lanes unused, LANES_IN_USE(config) says how many count. */
#include "games/common/lanes.h"

#ifndef LANES_IN_USE
#define LANES_IN_USE(config) LANE_COUNT
#endif

static inline uint32_t lane_moves(const void *config, const void *state, flex_move *moves) {
    uint64_t lanes[LANE_COUNT];
    find_lanes(config, state, lanes);
    return list_lanes(lanes, LANES_IN_USE(config), moves);
}

static inline uint32_t lane_count_moves(const void *config, const void *state) {
    uint64_t lanes[LANE_COUNT];
    find_lanes(config, state, lanes);
    uint32_t count = 0;
    UNROLLED for (uint32_t lane = 0; lane < LANES_IN_USE(config); lane++) {
        count += flex_count(lanes[lane]);
    }
    return count;
}

static inline uint32_t lane_is_over(const void *config, const void *state) {
    uint64_t lanes[LANE_COUNT];
    find_lanes(config, state, lanes);
    uint64_t any = 0;
    UNROLLED for (uint32_t lane = 0; lane < LANES_IN_USE(config); lane++) { any |= lanes[lane]; }
    return !any;
}

static inline flex_move lane_random_move(const void *config, const void *state, uint64_t random) {
    uint64_t lanes[LANE_COUNT];
    find_lanes(config, state, lanes);
    uint32_t before[LANE_COUNT];
    uint32_t count = 0;
    UNROLLED for (uint32_t lane = 0; lane < LANES_IN_USE(config); lane++) {
        before[lane] = count;
        count += flex_count(lanes[lane]);
    }
    if (!count) {
        return FLEX_NO_MOVE;
    }
    /* Counted rather than searched, since no branch on a random number can be predicted. */
    const uint32_t index = flex_below(random, count);
    uint32_t chosen = 0;
    UNROLLED for (uint32_t lane = 1; lane < LANES_IN_USE(config); lane++) {
        chosen += before[lane] <= index;
    }
    return lane_move(chosen, flex_select(lanes[chosen], index - before[chosen]));
}

#define LANE_HOOKS                                                                                 \
    .moves = lane_moves, .count_moves = lane_count_moves, .is_over = lane_is_over,                 \
    .random_move = lane_random_move
