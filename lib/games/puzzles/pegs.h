/* Peg solitaire's board and jumps. No board is over 7 wide, so file h keeps shifts from wrapping.
 */
#ifndef FLEX_GAMES_PEGS_H
#define FLEX_GAMES_PEGS_H

#include "games/puzzles/solitaire.h"

enum { PEG_ENGLISH, PEG_FRENCH, PEG_SQUARE, PEG_TRIANGLE };
enum { PEG_RINGS = 6, PEG_DIRECTIONS = 8 };

typedef struct peg_rules {
    uint64_t board;
    uint64_t start;
    uint64_t goal;           /* 0 where any single peg will do */
    uint64_t colours[4];     /* each meets every jump in an even number of holes */
    uint64_t corners;        /* the holes whose pegs cannot be jumped */
    uint64_t far[PEG_RINGS]; /* the holes more than i steps from where the pegs should gather */
    const char *name;
    uint32_t shape;
    uint32_t side;
    uint32_t directions; /* the first 4, 6 or 8 of peg_step */
    uint32_t symmetries; /* a bit for each image that keeps the goal */
    uint32_t classes;    /* a bit for each colouring class that a solved position can have */
    bool fresh_peg;
} peg_rules;

typedef struct peg_state {
    uint64_t pegs;
    uint64_t resting; /* with fresh-peg, the one that has just jumped */
} peg_state;

/* Opposite directions differ in the lowest bit. */
FLEX_INLINE int32_t peg_step(uint32_t direction) {
    static const int8_t steps[PEG_DIRECTIONS] = {1, -1, 8, -8, 7, -7, 9, -9};
    return steps[direction];
}

/* Writes a group for each direction: the starts of the jumps of `movable` over `pegs` into `holes`.
 */
FLEX_INLINE void peg_jumps(uint64_t movable, uint64_t pegs, uint64_t holes, uint64_t *groups) {
    UNROLLED for (uint32_t direction = 0; direction < PEG_DIRECTIONS; direction++) {
        const int32_t back = -peg_step(direction);
        groups[direction] = movable & flex_shift(pegs & flex_shift(holes, back), back);
    }
}

FLEX_INLINE uint32_t peg_landing(flex_move move) {
    return (uint32_t)((int32_t)move_cell(move) + 2 * peg_step(move_group(move)));
}

/* The three holes that a jump changes. */
FLEX_INLINE uint64_t peg_span(flex_move move) {
    const uint32_t from = move_cell(move);
    const uint32_t to = peg_landing(move);
    return flex_bit(from) | flex_bit((from + to) / 2) | flex_bit(to);
}

/* No jump changes a position's class. */
FLEX_INLINE uint32_t peg_class(const peg_rules *rules, uint64_t pegs) {
    uint32_t parities = 0;
    for (uint32_t i = 0; i < 4; i++) {
        parities |= (flex_count(pegs & rules->colours[i]) & 1) << i;
    }
    return parities;
}

FLEX_INLINE bool peg_class_can_finish(const peg_rules *rules, uint64_t pegs) {
    return rules->classes >> peg_class(rules, pegs) & 1;
}

FLEX_INLINE uint32_t peg_final_count(const peg_rules *rules) {
    return rules->goal ? flex_count(rules->goal) : 1;
}

/* One of the board's 8 images, or of the triangle's 6. */
FLEX_INLINE uint64_t peg_image(const peg_rules *rules, uint64_t bits, uint32_t which) {
    if (rules->shape != PEG_TRIANGLE) {
        return flex_symmetry(bits, which, rules->side, rules->side);
    }
    /* Two mirrors taken in turn pass through every image. */
    for (uint32_t turn = 0; turn < which; turn++) {
        if (turn % 2) {
            bits = flex_transpose(bits);
            continue;
        }
        const uint64_t mirrored = flex_mirror_files(bits, rules->side);
        bits = 0;
        for (uint32_t row = 0; row < rules->side; row++) {
            bits |= (mirrored & FLEX_RANK_1 << 8 * row) >> row;
        }
    }
    return bits;
}

int32_t FLEX_PATH(flex_pegs_configure)(flex_setup *setup, void *config, flex_error *error);
int32_t FLEX_PATH(flex_pegs_make_puzzle)(const void *config, uint32_t length, uint64_t seed,
                                         char *options, flex_error *error);

#endif
