/* Four diagonal boards at a time, one in each lane of AVX2 vectors. */
#ifndef FLEX_GAMES_DRAUGHTS_SIMD_H
#define FLEX_GAMES_DRAUGHTS_SIMD_H

#include "games/draughts/generator.h"

enum { LANES = 4 };

/* Four bitboards or numbers. A truth is all ones or zero. */
typedef uint64_t vector __attribute__((vector_size(8 * LANES)));

/* The same bits as other types, for the builtins that gcc and clang share. Those are used because
 * <immintrin.h> would add a quarter to each file's compile time. */
typedef long long signed_vector __attribute__((vector_size(sizeof(vector))));
typedef double double_vector __attribute__((vector_size(sizeof(vector))));
typedef int int_vector __attribute__((vector_size(sizeof(vector))));
typedef char byte_vector __attribute__((vector_size(sizeof(vector))));

typedef struct vector_board {
    vector own, enemy, kings, flags;
} vector_board;

FLEX_INLINE vector broadcast(uint64_t value) { return (vector){0} + value; }
FLEX_INLINE vector is_zero(vector bits) { return (vector)(bits == 0); }
FLEX_INLINE vector vector_any(vector bits) { return ~is_zero(bits); }
FLEX_INLINE uint64_t lane_sum(vector sums) { return sums[0] + sums[1] + sums[2] + sums[3]; }

FLEX_INLINE bool all_zero(vector bits) {
    return __builtin_ia32_ptestz256((signed_vector)bits, (signed_vector)bits);
}

/* For numbers below 2^63. */
FLEX_INLINE vector exceeds(vector a, vector b) {
    return (vector)((signed_vector)a > (signed_vector)b);
}

/* One bit for each lane that is true. */
FLEX_INLINE uint32_t lane_set(vector truths) {
    return (uint32_t)__builtin_ia32_movmskpd256((double_vector)truths);
}

/* A population count in two halves, so that several can be added up between them. */
FLEX_INLINE vector count_in_bytes(vector bits) {
    const byte_vector ones = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
                              0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const uint64_t nibbles = UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (vector)__builtin_ia32_pshufb256(ones, (byte_vector)(bits & nibbles)) +
           (vector)__builtin_ia32_pshufb256(ones, (byte_vector)(bits >> 4 & nibbles));
}

FLEX_INLINE vector add_bytes(vector counts) {
    return (vector)__builtin_ia32_psadbw256((byte_vector)counts, (byte_vector){0});
}

#define BITS vector
#define TYPED(name) vector_##name
#include "games/draughts/short_moves.h"

FLEX_INLINE vector vector_empty(const form *rules, const vector_board *at) {
    return rules->grid.cells ^ at->own ^ at->enemy;
}

FLEX_INLINE vector vector_flying_kings(const form *rules, const vector_board *at) {
    return at->own & at->kings & (rules->flying_kings ? UINT64_MAX : 0);
}

/* Moves `bits` some steps in direction `index`. Mask the result to playing cells. */
FLEX_INLINE vector vector_shift(const form *rules, vector bits, uint32_t index, uint32_t steps) {
    const uint32_t by = index % 2 ? falling_shift(&rules->grid) : rising_shift(&rules->grid);
    return index < 2 ? bits << by * steps : bits >> by * steps;
}

/* As `slide`, or with `far` as `slide_far`. */
FLEX_INLINE vector vector_slide(const form *rules, vector bits, vector empty, uint32_t index,
                                bool far) {
    bits |= empty & vector_shift(rules, bits, index, 1);
    empty &= vector_shift(rules, empty, index, 1);
    bits |= empty & vector_shift(rules, bits, index, 2);
    if (far && is_10x10(&rules->grid)) {
        bits |= empty & vector_shift(rules, bits, index, 2);
    }
    empty &= vector_shift(rules, empty, index, 2);
    return bits | (empty & vector_shift(rules, bits, index, 4));
}

/* The short moves of a board: its first jumps or, if it has none, its steps. */
typedef struct simple_moves {
    vector_move_set moves;
    vector stepping; /* true where they are steps */
    vector hard;     /* zero where they are the legal moves, flying kings aside */
} simple_moves;

FLEX_INLINE simple_moves find_simple_moves(const form *rules, const vector_board *at) {
    const vector_diagonals jumps = vector_short_jumps(rules, at);
    const vector_move_set packed = vector_pack_jumps(rules, jumps);
    const vector_move_set steps = vector_short_steps(rules, at);
    const vector stepping = is_zero(packed.first | packed.second);
    return (simple_moves){
        {packed.first | (steps.first & stepping), packed.second | (steps.second & stepping)},
        stepping,
        vector_complications(rules, at, jumps)};
}

/* Moves a piece between the two `ends`. It does not keep HAD_KING, which only the scores need. */
FLEX_INLINE vector_board vector_play(const form *rules, const vector_board *at, vector ends,
                                     vector taken) {
    const vector by_king = vector_any(ends & at->kings);
    return (vector_board){.own = at->enemy ^ taken,
                          .enemy = at->own ^ ends,
                          .kings = (at->kings & ~taken) ^
                                   (ends & (by_king | vector_last_rank(rules, at))),
                          .flags = at->flags ^ BLACK_TO_MOVE};
}

#endif
