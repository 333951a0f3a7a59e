/* What the games that fill the board and count rows share: their config, and Morpion's runs. */
#ifndef FLEX_GAMES_ROWS_ROW_SCORING_H
#define FLEX_GAMES_ROWS_ROW_SCORING_H

#include "games/rows/rows.h"

enum { SHORT_RUN = 4, LONG_RUN = 7, CUMUL_SIZE = 4, CUMUL_LINES = 18 };

typedef struct scoring_config {
    row_board board;
    uint64_t short_windows[ROW_DIRECTIONS];
    uint64_t long_windows[ROW_DIRECTIONS];
    uint64_t lines[CUMUL_LINES];
    /* Sixteen times what a line is expected to score, by own pieces and empty cells. */
    uint8_t line_worths[CUMUL_SIZE + 1][CUMUL_SIZE + 1];
    bool whole_lines; /* Cumul, where the pieces on a line need not touch */
} scoring_config;

/* A run scores once for its first four pieces and once more for its first seven. */
FLEX_INLINE int32_t score_runs(const scoring_config *config, uint64_t pieces) {
    uint32_t score = 0;
#pragma GCC unroll 4
    for (uint32_t direction = 0; direction < ROW_DIRECTIONS; direction++) {
        const uint64_t fours =
            row_runs(pieces, direction, SHORT_RUN) & config->short_windows[direction];
        const uint64_t heads = fours & ~row_slide(pieces, direction, 1);
        score += flex_count(heads) + flex_count(heads & config->long_windows[direction] &
                                                fours >> 3 * row_step(direction));
    }
    return (int32_t)score;
}

/* 256 times the chance that a run of `pieces` begins with one of `windows`, summed over them. */
FLEX_INLINE int32_t run_chances(uint64_t pieces, uint64_t empty, uint64_t windows,
                                uint32_t direction, uint32_t length) {
    const uint64_t open =
        windows & row_runs(pieces | empty, direction, length) & ~row_slide(pieces, direction, 1);
    const uint64_t sure_heads = ~row_slide(empty, direction, 1);
    const row_counts counts = row_count(empty, direction, length);
    uint32_t chances = 0;
#pragma GCC unroll 5
    for (uint32_t lacking = 0; lacking <= SHORT_RUN; lacking++) {
        const uint64_t these = open & row_holding(counts, lacking);
        chances += (flex_count(these) + flex_count(these & sure_heads)) << (7 - lacking);
    }
    return (int32_t)chances;
}

static inline int32_t expect_runs(const scoring_config *config, uint64_t pieces, uint64_t empty) {
    int32_t chances = 0;
#pragma GCC unroll 4
    for (uint32_t direction = 0; direction < ROW_DIRECTIONS; direction++) {
        chances +=
            run_chances(pieces, empty, config->short_windows[direction], direction, SHORT_RUN) +
            run_chances(pieces, empty, config->long_windows[direction], direction, LONG_RUN);
    }
    return chances;
}

static inline void weigh_runs(const scoring_config *config, uint64_t pieces, uint64_t empty,
                              int32_t *worths) {
#pragma GCC unroll 4
    for (uint32_t direction = 0; direction < ROW_DIRECTIONS; direction++) {
        const uint64_t open =
            config->short_windows[direction] & row_runs(pieces | empty, direction, SHORT_RUN);
        const row_counts counts = row_count(pieces, direction, SHORT_RUN);
        for (uint32_t held = 1; held < SHORT_RUN; held++) {
            const uint64_t windows = open & row_holding(counts, held);
            row_credit(worths, row_cover(windows, direction, SHORT_RUN) & empty, 1 << held);
        }
    }
}

/* Turns a game of Morpion that is otherwise set up into the one with scoring=as-made. */
void FLEX_PATH(flex_morpion_score_as_made)(flex_setup *setup, const scoring_config *config);

#endif
