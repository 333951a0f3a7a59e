/* What the puzzles share. */
#ifndef FLEX_GAMES_PUZZLES_SOLITAIRE_H
#define FLEX_GAMES_PUZZLES_SOLITAIRE_H

#include "games/common/hook_parts.h"
#include "games/common/move_groups.h"

#define PUZZLE_HEADER                                                                              \
    FLEX_RULES_HEADER, .source = FLEX_SLIDES, .family = "puzzles", .min_players = 1

static inline uint32_t sole_mover(const void *config, const void *state) {
    (void)config;
    (void)state;
    return 0;
}

static inline int32_t puzzle_result(bool solved, const char *achievement, const char **reason) {
    *reason = solved ? achievement : FLEX_NO_MOVE_LEFT;
    return solved ? FLEX_RESULT_SOLVED : FLEX_RESULT_FAILED;
}

#endif
