/* What the trained evaluation sees of an 8 by 8 board. Each feature is the mover's count less the
 * opponent's. */
#ifndef FLEX_GAMES_DRAUGHTS_FEATURES_H
#define FLEX_GAMES_DRAUGHTS_FEATURES_H

#include "games/draughts/generator.h"

enum {
    MEN,
    KINGS,
    ANY_KING,
    LEAD,          /* in pieces, as a share of all: the side that is ahead gains by exchanges */
    MEN_ON_RANK_2, /* and on the five ranks beyond */
    HOME_CORNER = MEN_ON_RANK_2 + 6,
    HOME_BESIDE_CORNER,
    HOME_THIRD_FILE,
    BRIDGE, /* the two home men that stop a lone man from crowning */
    MEN_AT_SIDE,
    MEN_IN_CENTRE,
    MEN_IN_INNER_CENTRE,
    BACKED,    /* men with another behind them */
    IN_COLUMN, /* lines of three men */
    LOPSIDED,  /* the difference between the wings */
    RUNAWAYS,
    MOBILITY,
    SAFE_TARGETS,
    KINGS_INSIDE,
    KINGS_ON_LONG_DIAGONAL,
    KINGS_TRAPPED,
    PURSUIT,
    KINGS_IN_DOUBLE_CORNER,
    THREATENED, /* of the mover alone, like the next */
    OPPOSITION
};

_Static_assert(OPPOSITION + 1 == FEATURES, "each feature has a weight");

/* The masks are the same from either side, so each fits both colours of cell. */
#define INNER_CELLS UINT64_C(0x007e7e7e7e7e7e00)
#define INNER_CENTRE UINT64_C(0x0000003c3c000000)
#define WEST_HALF UINT64_C(0x0f0f0f0f0f0f0f0f)
#define DOUBLE_CORNERS UINT64_C(0x4281000000008142)
#define LONG_DIAGONALS UINT64_C(0x8142241818244281)

enum { FULL_BOARD = 96 };

FLEX_INLINE int32_t game_phase(const form *rules, const board *at) {
    return popcount(at->own | at->enemy) * (int32_t)(FULL_BOARD / 2 / army_limit(rules));
}

/* One side's view of the board, mirrored if need be so that its men go north. */
typedef struct side_view {
    uint64_t men, kings, enemy, enemy_kings, empty;
} side_view;

FLEX_INLINE uint64_t seen_by(uint32_t colour, uint64_t bits) {
    return colour == WHITE ? bits : flex_mirror_ranks(bits, 8);
}

FLEX_INLINE side_view view_of(const form *rules, const board *at) {
    const uint32_t colour = colour_to_move(at);
    const uint64_t own = seen_by(colour, at->own);
    const uint64_t enemy = seen_by(colour, at->enemy);
    const uint64_t kings = seen_by(colour, at->kings);
    return (side_view){own & ~kings, own & kings, enemy, enemy & kings,
                       seen_by(colour, empty_cells(rules, at))};
}

FLEX_INLINE uint64_t ahead(const form *rules, uint64_t bits) {
    return flex_north(rules->grid.orthogonal ? bits : flex_east(bits) | flex_west(bits));
}

FLEX_INLINE uint64_t behind(const form *rules, uint64_t bits) {
    return flex_south(rules->grid.orthogonal ? bits : flex_east(bits) | flex_west(bits));
}

FLEX_INLINE uint64_t around(const form *rules, uint64_t bits) {
    return rules->grid.orthogonal ? flex_adjacent(bits) : flex_diagonal(bits);
}

/* The cells from which a man has a clear run of up to three steps over `safe` to the far rank. */
FLEX_INLINE uint64_t runaway_cells(const form *rules, uint64_t safe) {
    uint64_t starts = behind(rules, safe & FLEX_RANK_8);
    starts |= behind(rules, starts & safe);
    return starts | behind(rules, starts & safe);
}

/* How near the kings are to the enemy: a point for each king and each ring that holds it. */
FLEX_INLINE int32_t pursuit(const form *rules, const side_view *side) {
    uint64_t near = around(rules, side->enemy);
    int32_t points = 0;
    for (uint32_t ring = 0; ring < 4; ring++) {
        near |= around(rules, near);
        points += popcount(near & side->kings);
    }
    return points;
}

FLEX_INLINE void measure_men(const form *rules, const side_view *side, int32_t sign,
                             int32_t *features) {
    const uint64_t men = side->men;
    const uint64_t home = side->enemy != side->enemy_kings ? men & FLEX_RANK_1 : 0;
    const uint64_t safe = side->empty & ~behind(rules, side->enemy);
    const uint64_t columns =
        rules->grid.orthogonal
            ? men & flex_east(men)
            : (men & men << 9 & men << 18 & ~FLEX_FILE_A & ~(FLEX_FILE_A << 1)) |
                  (men & men << 7 & men << 14 & ~FLEX_FILE_H & ~(FLEX_FILE_H >> 1));
    const int32_t lean = popcount(men & WEST_HALF) - popcount(men & ~WEST_HALF);
    features[MEN] += sign * popcount(men);
    _Pragma("GCC unroll 6") for (uint32_t rank = 1; rank <= 6; rank++) {
        features[MEN_ON_RANK_2 + rank - 1] += sign * popcount(men & FLEX_RANK_1 << 8 * rank);
    }
    features[HOME_CORNER] += sign * popcount(home & 0x81);
    features[HOME_BESIDE_CORNER] += sign * popcount(home & 0x42);
    features[HOME_THIRD_FILE] += sign * popcount(home & 0x24);
    features[BRIDGE] += sign * popcount(home & home >> 4 & 0x06);
    features[MEN_AT_SIDE] += sign * popcount(men & (FLEX_FILE_A | FLEX_FILE_H));
    features[MEN_IN_CENTRE] += sign * popcount(men & CENTRE_8);
    features[MEN_IN_INNER_CENTRE] += sign * popcount(men & INNER_CENTRE);
    features[BACKED] += sign * popcount(men & ahead(rules, men));
    features[IN_COLUMN] += sign * popcount(columns);
    features[LOPSIDED] += sign * (lean < 0 ? -lean : lean);
    features[RUNAWAYS] += sign * popcount(men & runaway_cells(rules, safe));
    features[SAFE_TARGETS] += sign * popcount(ahead(rules, men) & safe);
}

FLEX_INLINE void measure_kings(const form *rules, const side_view *side, int32_t sign,
                               int32_t *features) {
    const uint64_t kings = side->kings;
    const uint64_t safe = side->empty & ~around(rules, side->enemy);
    const int32_t lead = popcount(side->men | kings) - popcount(side->enemy);
    features[KINGS] += sign * popcount(kings);
    features[ANY_KING] += sign;
    features[KINGS_INSIDE] += sign * (popcount(kings & INNER_CELLS) + popcount(kings & CENTRE_8));
    features[KINGS_ON_LONG_DIAGONAL] += sign * popcount(kings & LONG_DIAGONALS);
    features[KINGS_TRAPPED] += sign * popcount(kings & ~around(rules, safe));
    features[PURSUIT] += lead > 0 ? sign * pursuit(rules, side) : 0;
    features[KINGS_IN_DOUBLE_CORNER] += lead < 0 ? sign * popcount(kings & DOUBLE_CORNERS) : 0;
}

/* Adds what the player to move has, or with a `sign` of -1 subtracts it. */
FLEX_INLINE void measure_side(const form *rules, const board *at, int32_t sign, int32_t *features) {
    const side_view side = view_of(rules, at);
    measure_men(rules, &side, sign, features);
    if (side.kings) {
        measure_kings(rules, &side, sign, features);
    }
    features[MOBILITY] += sign * (int32_t)count_steps(rules, at);
}

FLEX_INLINE void measure(const form *rules, const board *at, int32_t *features) {
    const board passed = {at->enemy, at->own, at->kings, at->flags ^ BLACK_TO_MOVE};
    const uint64_t pieces = at->own | at->enemy;
    const int32_t lead = popcount(at->own) - popcount(at->enemy);
    memset(features, 0, FEATURES * sizeof *features);
    measure_side(rules, at, 1, features);
    measure_side(rules, &passed, -1, features);
    features[LEAD] = 128 * lead / (popcount(pieces) + 1);
    features[THREATENED] = can_capture(rules, &passed);
    /* With equal numbers, the parity of all the ranks says who must give way when they meet. */
    features[OPPOSITION] = lead ? 0 : 2 * (popcount(pieces & UINT64_C(0x00ff00ff00ff00ff)) & 1) - 1;
}

#endif
