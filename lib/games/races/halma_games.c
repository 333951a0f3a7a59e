/* The halmas whose pieces are alike and move every way. */
#include "games/races/halma.h"

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    const halma_rules *rules = config;
    const int32_t status = FLEX_PATH(flex_halma_lay_out)(setup, config, error);
    if (status != FLEX_OK) {
        return status;
    }
    if (rules->stride == HALMA_STRIDE_64) {
        FLEX_PATH(flex_halma_choose_hooks_64)(setup, rules);
    } else if (rules->stride == HALMA_STRIDE_128) {
        FLEX_PATH(flex_halma_choose_hooks_128)(setup, rules);
    } else {
        FLEX_PATH(flex_halma_choose_hooks_256)(setup, rules);
    }
    return FLEX_OK;
}

static const halma_variant wedge = {.layout = HALMA_WEDGE, .first_file = 2};
static const halma_variant star = {.layout = HALMA_STAR};
static const halma_variant square = {.layout = HALMA_SQUARE};

static const flex_option wedge_options[] = {
    FLEX_INTEGER_OPTION("size", "8", 5, 8, "cells along each side of the board"),
    FLEX_FLAG_OPTION("steps", "on", "a move may be a step; with off it must be a jump"),
    HALMA_CAMP_OPTION,
};

FLEX_BUILTIN(halma_six) = {
    FLEX_RULES_HEADER,
    .id = "halma-six",
    .title = "Halma of six",
    .original_name = "Halma",
    .source = FLEX_BOOKLET,
    .number = "30",
    .family = "races",
    .rules =
        "Race your six pieces to the six cells where your opponent's began.\n\n" HALMA_MOVES_TEXT
            HALMA_SHORT_JUMP_TEXT "Jumps go in all eight directions. Ruling: so do steps. The "
        "booklet names only jumps, and steps=off plays it so.\n\n"
        "Ruling: First starts on c1, e1, g1, d2, f2 and e3, and Second opposite. On boards of 5 "
        "and 6, each has three pieces.\n\n" HALMA_FILLED_GOAL_TEXT,
    FLEX_OPTIONS(wedge_options),
    .quiet_limit = 1000,
    .config_size = HALMA_CONFIG_SIZE(64),
    .configure = configure,
    .hooks = &FLEX_PATH(flex_halma_hooks_64),
    .user = &wedge,
};

#define PLAYER_OPTIONS(most_players, jumps)                                                        \
    FLEX_INTEGER_OPTION("players", "2", 1, most_players, "the number of players; 1 is a puzzle"),  \
        FLEX_CHOICE_OPTION("jumps", jumps, "short|mirror",                                         \
                           "jump only a neighbour, or a piece at any distance"),                   \
        FLEX_FLAG_OPTION("exchange", "off", "for one player: two armies must change places"),      \
        FLEX_FLAG_OPTION("retreat", "on",                                                          \
                         "for one player: a move may end further back than it began")

#define SLIDES_HEADER                                                                              \
    FLEX_RULES_HEADER, .source = FLEX_SLIDES, .family = "races", .min_players = 1,                 \
                       .quiet_limit = 3000, .config_size = HALMA_MIRROR_CONFIG_SIZE,               \
                       .configure = configure

#define SLIDES_TEXT                                                                                \
    HALMA_MOVES_TEXT HALMA_SHORT_JUMP_TEXT HALMA_MIRROR_JUMP_TEXT                                  \
        "The option `jumps` says which kind is played.\n\n" HALMA_FILLED_GOAL_TEXT                 \
        " The first winner ends the game.\n\n"                                                     \
        "For one player it is a puzzle: bring every piece to the goal in as few moves as you "     \
        "can. With `exchange` you move the two armies of the two-player game in any order, and "   \
        "both must arrive. With `retreat` off, no move may end further back than it began, "

static const flex_option star_options[] = {
    PLAYER_OPTIONS(6, "short"),
    FLEX_INTEGER_OPTION("size", "4", 2, 4, "the rows in each point of the star"),
    HALMA_CAMP_OPTION,
};

FLEX_BUILTIN(star_halma) = {
    SLIDES_HEADER,
    .id = "star-halma",
    .alias = "chinese-checkers",
    .title = "Star halma",
    .original_name = "Halma",
    .number = "S4",
    .rules = "Also known as Chinese checkers. Race your ten pieces from one point of the star to "
             "the opposite point, along the six directions of its lines. Turns go clockwise from "
             "the bottom.\n\n" SLIDES_TEXT "counted in rows.",
    .max_players = 6,
    FLEX_OPTIONS(star_options),
    .hooks = &FLEX_PATH(flex_halma_hooks_256),
    .user = &star,
};

#define SQUARE_OPTIONS(jumps)                                                                      \
    FLEX_INTEGER_OPTION("size", "10", 8, 16, "the side of the board"),                             \
        FLEX_CHOICE_OPTION("men", "15", "6|9|10|13|15|19", "the number of pieces in each camp"),   \
        PLAYER_OPTIONS(4, jumps), HALMA_CAMP_OPTION

#define SQUARE_TEXT                                                                                \
    "Race your pieces from one corner to the opposite corner, along ranks, files and diagonals. "  \
    "Two players sit in opposite corners; three or four sit clockwise from a1.\n\n" SLIDES_TEXT    \
    "counted as file plus rank."

static const flex_option square_options[] = {SQUARE_OPTIONS("short")};

FLEX_BUILTIN(square_halma) = {
    SLIDES_HEADER,
    .id = "square-halma",
    .title = "Square halma",
    .original_name = "Halma",
    .number = "S5",
    .rules = SQUARE_TEXT,
    .max_players = 4,
    FLEX_OPTIONS(square_options),
    .hooks = &FLEX_PATH(flex_halma_hooks_128),
    .user = &square,
};

static const flex_option mirror_options[] = {SQUARE_OPTIONS("mirror")};

FLEX_BUILTIN(mirror_halma) = {
    SLIDES_HEADER,
    .id = "mirror-halma",
    .title = "Mirror halma",
    .original_name = "Tükrözéses halma",
    .number = "S6",
    .rules = "Square halma, played with mirror jumps. " SQUARE_TEXT,
    .max_players = 4,
    FLEX_OPTIONS(mirror_options),
    .hooks = &FLEX_PATH(flex_halma_hooks_128),
    .user = &square,
};
