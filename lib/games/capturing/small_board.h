/* The 4 by 4 points of kono and flank. Bit 4 * rank + file is a point, so that a word holds four
 * boards and turns them all at once. */
#ifndef FLEX_GAMES_CAPTURING_SMALL_BOARD_H
#define FLEX_GAMES_CAPTURING_SMALL_BOARD_H

#include "games/common/duel.h"

typedef struct small_duel {
    uint16_t own; /* the mover's pieces */
    uint16_t other;
    uint32_t mover;
} small_duel;

/* The config: how many ranks each army fills at the start. */
typedef struct small_board {
    uint32_t rows;
} small_board;

enum { SMALL_POINTS = 0xffff, SMALL_CENTRE = 0x0660 };

FLEX_INLINE uint32_t small_step(uint32_t bits, uint32_t way) {
    switch (way) {
    case NORTH:
        return bits << 4 & SMALL_POINTS;
    case SOUTH:
        return bits >> 4;
    case EAST:
        return bits << 1 & 0xeeee;
    default:
        return bits >> 1 & 0x7777;
    }
}

FLEX_INLINE uint32_t small_adjacent(uint32_t bits) {
    return small_step(bits, NORTH) | small_step(bits, SOUTH) | small_step(bits, EAST) |
           small_step(bits, WEST);
}

FLEX_INLINE uint32_t small_empty(const small_duel *position) {
    return SMALL_POINTS ^ position->own ^ position->other;
}

/* The four directions lie side by side in one group: a move is 16 * direction + the point where it
 * ends. */
FLEX_INLINE uint32_t small_way(flex_move move) { return (uint32_t)move >> 4 & 3; }
FLEX_INLINE uint32_t small_target(flex_move move) { return (uint32_t)move & 15; }

FLEX_INLINE uint32_t small_origin(flex_move move, uint32_t distance) {
    static const int32_t strides[4] = {4, -4, 1, -1};
    return small_target(move) - distance * (uint32_t)strides[small_way(move)];
}

FLEX_INLINE uint64_t in_every_way(uint32_t bits) { return bits * UINT64_C(0x0001000100010001); }

/* Steps each of four boards in its own direction. */
FLEX_INLINE uint64_t step_every_way(uint64_t boards) {
    return (boards << 4 & UINT64_C(0x000000000000fff0)) |
           (boards >> 4 & UINT64_C(0x000000000fff0000)) |
           (boards << 1 & UINT64_C(0x0000eeee00000000)) |
           (boards >> 1 & UINT64_C(0x7777000000000000));
}

FLEX_INLINE uint64_t small_steps(uint32_t army, uint32_t empty) {
    return step_every_way(in_every_way(army)) & in_every_way(empty);
}

FLEX_INLINE small_duel small_after(const small_duel *position, uint32_t moved, uint32_t captured) {
    return (small_duel){(uint16_t)(position->other & ~captured), (uint16_t)(position->own ^ moved),
                        position->mover ^ 1};
}

FLEX_INLINE uint64_t lesser(uint64_t a, uint64_t b) { return a < b ? a : b; }

/* Swaps the two halves of every group of bits; `low` is the lower halves in one board. */
FLEX_INLINE uint64_t swap_halves(uint64_t boards, uint32_t low, uint32_t distance) {
    return (boards & in_every_way(low)) << distance | (boards >> distance & in_every_way(low));
}

/* Four boards as they are, and mirrored by files, by ranks and by both. */
FLEX_INLINE void small_mirrors(uint64_t boards, uint64_t *images) {
    images[0] = boards;
    images[1] = swap_halves(swap_halves(boards, 0x5555, 1), 0x3333, 2);
    images[2] = swap_halves(swap_halves(boards, 0x0f0f, 4), 0x00ff, 8);
    images[3] = swap_halves(swap_halves(images[1], 0x0f0f, 4), 0x00ff, 8);
}

FLEX_INLINE uint64_t small_transpose(uint64_t boards) {
    return flex_swap_bits(flex_swap_bits(boards, in_every_way(0x0a0a), 3), in_every_way(0x00cc), 6);
}

/* Hooks. They fit any state that opens with a small_duel. */

static inline void small_start(const void *config, void *state) {
    const uint32_t men = 4 * ((const small_board *)config)->rows;
    const uint32_t home = (1U << men) - 1;
    *(small_duel *)state = (small_duel){(uint16_t)home, (uint16_t)(home << (16 - men)), 0};
}

static inline uint32_t small_mover(const void *config, const void *state) {
    (void)config;
    return ((const small_duel *)state)->mover;
}

static inline void small_get_position(const void *config, const void *state,
                                      flex_position *position) {
    (void)config;
    const small_duel *pieces = state;
    position->pieces[pieces->mover][0] = pieces->own;
    position->pieces[pieces->mover ^ 1][0] = pieces->other;
}

static inline int32_t small_set_position(const void *config, const flex_position *position,
                                         void *state, flex_error *error) {
    const uint32_t men = 4 * ((const small_board *)config)->rows;
    const duel set = duel_of(position);
    *(small_duel *)state = (small_duel){(uint16_t)set.own, (uint16_t)set.other, set.mover};
    return check_armies(position, men, men, error);
}

static inline void small_configure(flex_setup *setup, small_board *board, uint32_t rows) {
    board->rows = rows;
    flex_setup_grid(setup, 4, 4, 4, FLEX_GRID_POINTS);
    flex_setup_two_armies(setup);
    setup->max_moves = 16 * rows;
}

#endif
