/* The k-in-a-row games: their table of rules, their rows and their moves. */
#ifndef FLEX_GAMES_ROWS_K_IN_A_ROW_RULES_H
#define FLEX_GAMES_ROWS_K_IN_A_ROW_RULES_H

#include "games/rows/rows.h"

/* How pieces move once all are placed. */
enum motion { MOTION_FIXED, MOTION_SIDE_STEP, MOTION_KING_STEP, MOTION_QUEEN_SLIDE, MOTION_LEAP };

enum { SHORT_ROW = 3, LONG_ROW = 5, HEADINGS = 2 * ROW_DIRECTIONS };

typedef struct k_row_rules {
    uint32_t size;   /* 0 where it is an option */
    uint32_t pieces; /* 0 where it is an option or pieces never move */
    enum motion motion;
    bool long_rows;
    bool row_loses;
    bool ring;          /* only the border is used, and rows bend round its corners */
    bool centre_barred; /* to the game's first piece */
} k_row_rules;

typedef struct k_row_config {
    row_board board;
    k_row_rules rules;
    uint64_t windows[ROW_DIRECTIONS];
    uint64_t bends; /* the corners of a ring */
    uint64_t openings;
} k_row_config;

FLEX_INLINE uint64_t above_or_below(uint64_t cells) {
    return flex_north(cells) | flex_south(cells);
}

FLEX_INLINE uint64_t beside(uint64_t cells) { return flex_east(cells) | flex_west(cells); }

FLEX_INLINE uint64_t straight_rows(const k_row_config *config, uint64_t pieces, uint32_t length) {
    uint64_t rows = 0;
#pragma GCC unroll 4
    for (uint32_t direction = 0; direction < ROW_DIRECTIONS; direction++) {
        rows |= row_runs(pieces, direction, length) & config->windows[direction];
    }
    return rows;
}

FLEX_INLINE bool has_row(const k_row_config *config, uint64_t pieces) {
    if (config->rules.long_rows) {
        return straight_rows(config, pieces, LONG_ROW) != 0;
    }
    return (straight_rows(config, pieces, SHORT_ROW) |
            (pieces & config->bends & above_or_below(pieces) & beside(pieces))) != 0;
}

FLEX_INLINE bool is_placing(const k_row_config *config, uint64_t pieces) {
    return !config->board.pieces || flex_count(pieces) < config->board.pieces;
}

FLEX_INLINE uint64_t placings(const k_row_config *config, const row_state *state) {
    return state->theirs ? row_empty(&config->board, state) : config->openings;
}

/* A heading is twice a direction, plus 1 for going against it. */
FLEX_INLINE uint64_t step_on(uint64_t cells, uint32_t heading) {
    return row_slide(cells, heading / 2, heading & 1 ? -1 : 1);
}

/* Where `pieces` can step or slide on one heading. No two of them reach the same cell. */
FLEX_INLINE uint64_t reach_on(const k_row_config *config, uint64_t pieces, uint64_t empty,
                              uint32_t heading) {
    if (config->rules.motion != MOTION_QUEEN_SLIDE) {
        const bool allowed = heading < 4 || config->rules.motion == MOTION_KING_STEP;
        return allowed ? step_on(pieces, heading) & empty : 0;
    }
    const int32_t step = (heading & 1 ? -1 : 1) * (int32_t)row_step(heading / 2);
    uint64_t open = empty & step_on(UINT64_MAX, heading);
    uint64_t reached = pieces | (open & flex_shift(pieces, step));
    open &= flex_shift(open, step);
    reached |= open & flex_shift(reached, 2 * step);
    open &= flex_shift(open, 2 * step);
    reached |= open & flex_shift(reached, 4 * step);
    return reached & empty;
}

/* The move by which one of `pieces` reaches `to` on a heading. */
FLEX_INLINE flex_move move_ending_on(uint64_t pieces, uint32_t to, uint32_t heading) {
    static const uint64_t rays[ROW_DIRECTIONS] = {
        FLEX_RANK_1, FLEX_FILE_A, UINT64_C(0x8040201008040201), UINT64_C(0x0002040810204081)};
    const uint32_t length = 7 * row_step(heading / 2);
    const uint64_t ray = rays[heading / 2];
    return row_move(heading & 1 ? flex_lowest(pieces & ray << to)
                                : flex_highest(pieces & (ray << (63 - length)) >> (63 - to)),
                    to);
}

/* Lists the moves that take one of `pieces`, all of which are placed, to one of `targets`. */
static inline uint32_t list_movements(const k_row_config *config, uint64_t pieces, uint64_t empty,
                                      uint64_t targets, flex_move *moves) {
    uint32_t count = 0;
    if (config->rules.motion == MOTION_LEAP) {
        while (pieces) {
            count += flex_list_bits(targets, row_move(flex_pop(&pieces), 0), moves + count);
        }
        return count;
    }
#pragma GCC unroll 8
    for (uint32_t heading = 0; heading < HEADINGS; heading++) {
        for (uint64_t cells = reach_on(config, pieces, empty, heading) & targets; cells;) {
            moves[count++] = move_ending_on(pieces, flex_pop(&cells), heading);
        }
    }
    return count;
}

/* Fills in the reach on each heading and returns the number of steps or slides. */
FLEX_INLINE uint32_t count_movements(const k_row_config *config, const row_state *state,
                                     uint64_t *reach) {
    const uint64_t empty = row_empty(&config->board, state);
    uint32_t count = 0;
#pragma GCC unroll 8
    for (uint32_t heading = 0; heading < HEADINGS; heading++) {
        reach[heading] = reach_on(config, state->mine, empty, heading);
        count += flex_count(reach[heading]);
    }
    return count;
}

#endif
