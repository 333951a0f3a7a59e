/* Platonic Halma's moves: the halmas' mirror jumps, with shapes and hit circles. */
#ifndef FLEX_GAMES_PLATONIC_H
#define FLEX_GAMES_PLATONIC_H

#include "games/races/halma_jumps.h"

enum { SQUARE, DIAMOND, TRIANGLE, CIRCLE, SHAPES };
enum { PLATONIC_STRIDE = HALMA_STRIDE_128, PLATONIC_MEN = 2 * SHAPES };

/* Beyond a halma's moves: a placing is PLACING + halma_move(shape, cell), and a chain adds
 * HIT_SHIFT bits for the enemy's lower and higher circle. */
enum { PLACING = 1 << 17, HIT_SHIFT = 18 };

/* The bit of a hand is this + the kind of piece, which is SHAPES * player + shape. */
enum { FIRST_HAND = HALMA_PASS_BUTTON + 1 };

typedef struct platonic_state {
    flex_b128 armies[2];
    flex_b128 shapes[2]; /* the two binary digits of each piece's shape */
    uint64_t mover;
} platonic_state;

FLEX_INLINE flex_b128 platonic_goal(const halma_rules *rules, uint64_t player) {
    return (flex_b128){{rules->goals[player].words[0], rules->goals[player].words[1]}};
}

/* Files b to i, which are the cells with a neighbour both east and west. */
FLEX_INLINE flex_b128 platonic_inner_files(const halma_rules *rules) {
    const flex_b256 inner = flex_b256_both(rules->open[0], rules->open[1]);
    return (flex_b128){{inner.words[0], inner.words[1]}};
}

FLEX_INLINE flex_b128 platonic_occupied(const platonic_state *now) {
    return flex_b128_either(now->armies[0], now->armies[1]);
}

FLEX_INLINE flex_b128 platonic_pieces(const platonic_state *now, uint64_t player, uint32_t shape) {
    flex_b128 cells = now->armies[player];
    for (uint32_t digit = 0; digit < 2; digit++) {
        cells = shape >> digit & 1 ? flex_b128_both(cells, now->shapes[digit])
                                   : flex_b128_without(cells, now->shapes[digit]);
    }
    return cells;
}

FLEX_INLINE uint32_t platonic_shape_on(const platonic_state *now, uint32_t cell) {
    return flex_b128_has(now->shapes[0], cell) + 2 * flex_b128_has(now->shapes[1], cell);
}

/* Puts a piece on an empty cell, or takes the same piece off again. */
FLEX_INLINE void platonic_toggle(platonic_state *now, uint64_t player, uint32_t shape,
                                 uint32_t cell) {
    now->armies[player].words[cell / 64] ^= flex_bit(cell % 64);
    for (uint32_t digit = 0; digit < 2; digit++) {
        now->shapes[digit].words[cell / 64] ^= (uint64_t)(shape >> digit & 1) << cell % 64;
    }
}

FLEX_INLINE uint32_t platonic_directions(uint64_t player, uint32_t shape) {
    const uint32_t directions[SHAPES] = {
        HALMA_STRAIGHT, HALMA_DIAGONALLY_UP | HALMA_DIAGONALLY_DOWN,
        player ? HALMA_DIAGONALLY_DOWN | HALMA_NORTH : HALMA_DIAGONALLY_UP | HALMA_SOUTH,
        HALMA_EIGHT_WAYS};
    return directions[shape];
}

FLEX_INLINE bool platonic_is_placing(const platonic_state *now) {
    return flex_b128_count(now->armies[1]) < PLATONIC_MEN;
}

/* The enemy circles that can be hit, which are those outside the camps. */
FLEX_INLINE flex_b128 platonic_targets(const halma_rules *rules, const platonic_state *now) {
    return flex_b128_without(platonic_pieces(now, !now->mover, CIRCLE),
                             flex_b128_either(platonic_goal(rules, 0), platonic_goal(rules, 1)));
}

/* The hit that passing `cell` makes: 0, 1 or 2. */
FLEX_INLINE uint32_t platonic_hit_on(flex_b128 targets, uint32_t cell) {
    return !flex_b128_has(targets, cell) ? 0 : flex_b128_select(targets, 0) == cell ? 1 : 2;
}

/* Writes the cells of the circles that a move hits, in order, and returns their number. */
FLEX_INLINE uint32_t platonic_victims(const halma_rules *rules, const platonic_state *now,
                                      flex_move move, uint32_t *cells) {
    uint32_t count = 0;
    for (uint64_t hits = move >> HIT_SHIFT; hits;) {
        cells[count++] = flex_b128_select(platonic_targets(rules, now), flex_pop(&hits));
    }
    return count;
}

/* For each set of hits, the cells where a chain of the circle on `from` can end with just those. */
void FLEX_PATH(flex_platonic_circle_chains)(const halma_rules *rules, const platonic_state *now,
                                            halma_lines *lines, uint32_t from, flex_b128 ends[4]);

/* Gives the gesture, as its path, a shortest chain that makes the move of a circle. */
void FLEX_PATH(flex_platonic_trace_circle)(const halma_jumper *jumper, flex_b128 targets,
                                           flex_move move, flex_gesture *gesture);

void FLEX_PATH(flex_platonic_gesture)(const void *config, const void *state, flex_move move,
                                      flex_gesture *gesture);
void FLEX_PATH(flex_platonic_format_move)(const void *config, const void *state, flex_move move,
                                          char *text);
int32_t FLEX_PATH(flex_platonic_interpret)(const void *config, const void *state,
                                           const uint16_t *bits, uint32_t count, flex_move *move,
                                           flex_error *error);

#endif
