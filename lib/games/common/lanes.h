/* Moves as a cell in a lane: one of a few bitboards, usually one for each direction. A game says
 * whether that is the cell where the move starts or where it ends. */
#ifndef FLEX_GAMES_COMMON_LANES_H
#define FLEX_GAMES_COMMON_LANES_H

#include "games/builtin.h"

FLEX_INLINE flex_move lane_move(uint32_t lane, uint32_t cell) { return lane * 64 + cell; }
FLEX_INLINE uint32_t move_lane(flex_move move) { return (uint32_t)move >> 6; }
FLEX_INLINE uint32_t move_cell(flex_move move) { return (uint32_t)move & 63; }

FLEX_INLINE uint32_t list_lanes(const uint64_t *lanes, uint32_t lane_count, flex_move *moves) {
    uint32_t count = 0;
    UNROLLED for (uint32_t lane = 0; lane < lane_count; lane++) {
        count += flex_list_bits(lanes[lane], lane_move(lane, 0), moves + count);
    }
    return count;
}

#endif
