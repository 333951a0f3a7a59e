/* The draughts games: their names, options and rules for a player. */
#include "games/draughts/draughts.h"
#include "games/draughts/general.h"

extern const flex_hooks FLEX_PATH(flex_draughts_english_hooks);
extern const flex_hooks FLEX_PATH(flex_draughts_spanish_hooks);
extern const flex_hooks FLEX_PATH(flex_draughts_italian_hooks);
extern const flex_hooks FLEX_PATH(flex_draughts_russian_hooks);
extern const flex_hooks FLEX_PATH(flex_draughts_turkish_hooks);
extern const flex_hooks FLEX_PATH(flex_draughts_international_hooks);
extern const flex_hooks FLEX_PATH(flex_draughts_brazilian_hooks);
extern const flex_hooks FLEX_PATH(flex_draughts_pool_hooks);

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    const form *row = setup->user;
    const flex_hooks *general = row->double_score
                                    ? &GENERAL_PATH(flex_draughts_general_scored_hooks)
                                    : &GENERAL_PATH(flex_draughts_general_hooks);
    return flex_draughts_configure(setup, config, general, error);
}

#define ROWS(initial, most)                                                                        \
    FLEX_INTEGER_OPTION("rows", initial, 1, most, "ranks that each side fills at the start")
#define SIZE(initial, least, most)                                                                 \
    FLEX_INTEGER_OPTION("size", initial, least, most, "cells along a side; an even number")
#define HOUSE_RULES(giveaway, flying, backward)                                                    \
    FLEX_FLAG_OPTION("giveaway", giveaway, "the player with no legal move wins"),                  \
        FLEX_FLAG_OPTION("huffing", "off",                                                         \
                         "a capture may be missed, and the opponent judges that"),                 \
        FLEX_FLAG_OPTION("optional-capture", "off",                                                \
                         "any move is allowed, but a capture that is begun must be finished"),     \
        FLEX_FLAG_OPTION("flying-kings", flying, "kings move and capture at any distance"),        \
        FLEX_FLAG_OPTION("backward-capture", backward, "men capture backward too")
#define DRAWN_ENDINGS                                                                              \
    FLEX_FLAG_OPTION("drawn-endings", NULL,                                                        \
                     "the federation's endings are drawn after so many moves; on unless the size " \
                     "or the kings are changed, or giveaway or huffing is on")

static const flex_option english_options[] = {ROWS("3", 3), HOUSE_RULES("off", "off", "off"),
                                              SIZE("8", 4, 8)};
static const flex_option diagonal_options[] = {HOUSE_RULES("off", "off", "off"), SIZE("8", 4, 8)};
static const flex_option giveaway_options[] = {ROWS("2", 3), HOUSE_RULES("on", "off", "off"),
                                               SIZE("8", 4, 8)};
static const flex_option spanish_options[] = {ROWS("3", 3), HOUSE_RULES("off", "on", "off"),
                                              SIZE("8", 4, 8)};
static const flex_option russian_options[] = {ROWS("3", 3), HOUSE_RULES("off", "on", "on"),
                                              SIZE("8", 4, 8)};
static const flex_option brazilian_options[] = {ROWS("3", 3), HOUSE_RULES("off", "on", "on"),
                                                SIZE("8", 4, 8), DRAWN_ENDINGS};
static const flex_option international_options[] = {ROWS("4", 4), HOUSE_RULES("off", "on", "on"),
                                                    SIZE("10", 4, 10), DRAWN_ENDINGS};
static const flex_option turkish_options[] = {
    ROWS("2", 2),
    FLEX_CHOICE_OPTION("crowning", "at-once", "at-once|after-move",
                       "when a man that reaches the far rank in mid-capture becomes a king"),
    HOUSE_RULES("off", "on", "off"), SIZE("8", 6, 8),
    FLEX_FLAG_OPTION("drawn-endings", "off",
                     "the game is drawn when each side has one piece left")};

#define MEN                                                                                        \
    "A man steps one cell diagonally forward, and becomes a king when it ends a move on the far "  \
    "rank. A piece captures by jumping a neighbouring enemy to the empty cell beyond, and must "   \
    "go on jumping while it can. Capturing is compulsory. Captured pieces stay until the move "    \
    "ends: they block the way and cannot be jumped twice.\n\n"

#define SHORT_KINGS "A king steps and jumps like a man, but in all four directions. "

#define FLYING_KINGS                                                                               \
    "A king slides any distance. It captures a distant piece over empty cells and lands on any "   \
    "empty cell in the stretch behind it; if some of those let it go on capturing, it must "       \
    "choose one of them. "

#define ENGLISH_CAPTURES                                                                           \
    SHORT_KINGS "Men capture forward only. You may choose any capture, long or short. A man that " \
                "reaches the far rank stops there.\n\n"

#define USUAL_END "A player who has no piece or no legal move loses; with giveaway=on, he wins. "

#define DRAWS_AND_HUFFING                                                                          \
    "Ruling: the game is drawn when a position stands for the third time, or after 80 plies "      \
    "without a capture or a man's move forward.\n\n" HUFFING

#define HUFFING                                                                                    \
    "With huffing=on, a player who could capture may commit a fault instead: any plain move, or "  \
    "a complete capture that the priorities forbid. The opponent then answers `accept` (it "       \
    "stands, and he moves), `force` (it is taken back) or `huff-c3` (it is taken back, and the "   \
    "offender loses the piece on c3, which must be one that could have captured properly). "       \
    "Ruling: after `force` or a huff the offender moves again, and that move must be proper. "     \
    "Ruling: huffing is off unless asked for, as in today's play."

#define FEDERATION "Ruling: where the booklet is silent or unclear, the federation's rules hold. "

#define DRAUGHTS_GAME(row, table, plies)                                                           \
    FLEX_RULES_HEADER, .family = "draughts", .quiet_limit = (plies),                               \
                       .config_size = sizeof(draughts_config), .configure = configure,             \
                       .hooks = &FLEX_PATH(table), .user = &forms[row]

FLEX_BUILTIN(english_draughts) = {
    DRAUGHTS_GAME(ENGLISH, flex_draughts_english_hooks, 80),
    .id = "english-draughts",
    .alias = "checkers",
    .title = "English draughts",
    .original_name = "Dame englezești",
    .source = FLEX_BOOKLET,
    .number = "22",
    FLEX_OPTIONS(english_options),
    .rules = "Each side has twelve men on the dark cells of its three nearest ranks, White at the "
             "bottom. Black begins. The squares are numbered from 1 (b8) to 32 (g1).\n\n" MEN
                 ENGLISH_CAPTURES USUAL_END FEDERATION DRAWS_AND_HUFFING,
};

FLEX_BUILTIN(diagonal_draughts) = {
    DRAUGHTS_GAME(DIAGONAL, flex_draughts_english_hooks, 80),
    .id = "diagonal-draughts",
    .title = "Diagonal draughts",
    .original_name = "Dame în diagonală",
    .source = FLEX_BOOKLET,
    .number = "23",
    FLEX_OPTIONS(diagonal_options),
    .rules = "English draughts from another start: White's twelve men fill the dark cells below "
             "the diagonal a1-h8, and Black's those above it. White moves up the board and Black "
             "down. Black begins. The squares are numbered from 1 (b8) to 32 (g1).\n\n" MEN
                 ENGLISH_CAPTURES USUAL_END DRAWS_AND_HUFFING,
};

FLEX_BUILTIN(spanish_draughts) = {
    DRAUGHTS_GAME(SPANISH, flex_draughts_spanish_hooks, 80),
    .id = "spanish-draughts",
    .title = "Spanish draughts",
    .original_name = "Dame spaniole",
    .source = FLEX_BOOKLET,
    .number = "24",
    FLEX_OPTIONS(spanish_options),
    .rules =
        "Each side has twelve men on the cells of b1's colour in its three nearest ranks. "
        "White, at the bottom, begins. The squares are numbered from 1 (h1) to 32 (a8).\n\n" MEN
            FLYING_KINGS
        "Men capture forward only, and stop on the far rank. You must take as many pieces as "
        "you can and, among such captures, as many kings.\n\n" USUAL_END FEDERATION
            DRAWS_AND_HUFFING,
};

FLEX_BUILTIN(italian_draughts) = {
    DRAUGHTS_GAME(ITALIAN, flex_draughts_italian_hooks, 80),
    .id = "italian-draughts",
    .title = "Italian draughts",
    .original_name = "Dame italienești",
    .source = FLEX_BOOKLET,
    .number = "25",
    FLEX_OPTIONS(english_options),
    .rules =
        "Each side has twelve men on the cells of b1's colour in its three nearest ranks. "
        "White, at the bottom, begins. The squares are numbered from 1 (a8) to 32 (h1).\n\n" MEN
            SHORT_KINGS
        "Men capture forward only, never take a king, and stop on the far rank. You must take "
        "the most pieces; where that leaves a choice, capture with a king; then take the most "
        "kings. Ruling: if there is still a choice, take a king as early in the chain as you "
        "can.\n\nThe winner scores 2 if the loser never had a king, and otherwise 1; a "
        "crowning that was taken back does not count. " USUAL_END FEDERATION DRAWS_AND_HUFFING,
};

FLEX_BUILTIN(shaski) = {
    DRAUGHTS_GAME(SHASKI, flex_draughts_general_hooks, 80),
    .id = "shaski",
    .title = "Shaski",
    .original_name = "Dame Shaski",
    .source = FLEX_BOOKLET,
    .number = "26",
    FLEX_OPTIONS(english_options),
    .rules = "Each side has twelve men on the cells of b1's colour in its three nearest ranks. "
             "White, at the bottom, begins. This is the booklet's game; for the one played in "
             "Russia, see russian-draughts.\n\n" MEN SHORT_KINGS
             "Men capture forward only. You may choose any capture, long or short. A man that "
             "reaches the far rank in mid-capture is crowned at once, and goes on as a "
             "king.\n\n" USUAL_END DRAWS_AND_HUFFING,
};

FLEX_BUILTIN(turkish_draughts) = {
    DRAUGHTS_GAME(TURKISH, flex_draughts_turkish_hooks, 80),
    .id = "turkish-draughts",
    .title = "Turkish draughts",
    .original_name = "Dame turcești",
    .source = FLEX_BOOKLET,
    .number = "27",
    FLEX_OPTIONS(turkish_options),
    .rules =
        "Each side has sixteen men on its second and third ranks. White, at the bottom, "
        "begins. All moves run along ranks and files.\n\nA man steps one cell forward or "
        "sideways, and becomes a king on the far rank. It captures in the same directions, by "
        "jumping a neighbouring enemy to the empty cell beyond. " FLYING_KINGS
        "\n\nCapturing is compulsory, and you must take as many pieces as you can. Two jumps "
        "in a row may not go in opposite directions. Ruling: each captured piece leaves the "
        "board at once. A man that reaches the far rank in mid-capture goes on as a king; with "
        "crowning=after-move it goes on as a man. With drawn-endings=on the game is drawn as soon "
        "as each side has one piece left, as the federation has it.\n\n" USUAL_END FEDERATION
            DRAWS_AND_HUFFING,
};

FLEX_BUILTIN(giveaway_draughts) = {
    DRAUGHTS_GAME(ENGLISH, flex_draughts_english_hooks, 80),
    .id = "giveaway-draughts",
    .title = "Giveaway draughts",
    .source = FLEX_BOOKLET,
    .number = "28",
    FLEX_OPTIONS(giveaway_options),
    .rules = "Lose all your pieces, or be left without a move, to win. Ruling: the booklet's page "
             "is lost but for a figure, so this is English draughts with eight men a side, on the "
             "dark cells of the two nearest ranks. Black, at the top, begins. The squares are "
             "numbered from 1 (b8) to 32 (g1).\n\n" MEN ENGLISH_CAPTURES DRAWS_AND_HUFFING,
};

FLEX_BUILTIN(russian_draughts) = {
    DRAUGHTS_GAME(RUSSIAN, flex_draughts_russian_hooks, 80),
    .id = "russian-draughts",
    .title = "Russian draughts",
    .original_name = "Русские шашки",
    .source = FLEX_STANDARD,
    .number = "X3",
    FLEX_OPTIONS(russian_options),
    .rules = "Each side has twelve men on the dark cells of its three nearest ranks. White, at the "
             "bottom, begins.\n\n" MEN FLYING_KINGS
             "Men capture backward as well as forward. You may choose any capture, long or short. "
             "A man that reaches the far rank in mid-capture is crowned at once, and goes on as a "
             "king.\n\n" USUAL_END DRAWS_AND_HUFFING,
};

#define INTERNATIONAL_CAPTURES                                                                     \
    "Men capture backward as well as forward. You must take as many pieces as you can, and a "     \
    "king counts as one. A man that only passes over the far rank in mid-capture stays a man.\n\n"

#define ENDING_COUNT                                                                               \
    "Moves are counted for each side from when the ending arises. A capture does not restart a "   \
    "count that is running, but may shorten it. Ruling: a count lapses if the position is no "     \
    "longer one of these endings, and the draw needs no claim.\n\n"

FLEX_BUILTIN(international_draughts) = {
    DRAUGHTS_GAME(INTERNATIONAL, flex_draughts_international_hooks, 50),
    .id = "international-draughts",
    .title = "International draughts",
    .source = FLEX_STANDARD,
    .number = "X4",
    FLEX_OPTIONS(international_options),
    .rules =
        "The game of the world federation, the FMJD, on a board of 10 by 10. Each side has twenty "
        "men on the dark cells of its four nearest ranks. White, at the bottom, begins. The "
        "squares are numbered from 1 (b10) to 50 (i1).\n\n" MEN FLYING_KINGS INTERNATIONAL_CAPTURES
            USUAL_END
        "The game is drawn when a position stands for the third time, or when each side has made "
        "25 moves with kings alone and without a capture. Against a lone king, three pieces that "
        "include a king have 16 moves to win, or 5 once the lone king has the long diagonal to "
        "itself. One or two pieces that include a king have 5 moves. " ENDING_COUNT HUFFING,
};

FLEX_BUILTIN(brazilian_draughts) = {
    DRAUGHTS_GAME(BRAZILIAN, flex_draughts_brazilian_hooks, 40),
    .id = "brazilian-draughts",
    .title = "Brazilian draughts",
    .original_name = "Jogo de damas",
    .source = FLEX_STANDARD,
    .number = "X5",
    FLEX_OPTIONS(brazilian_options),
    .rules = "International draughts on a board of 8 by 8, with the draws of the Brazilian "
             "confederation. Each side has twelve men on the dark cells of its three nearest "
             "ranks. White, at the bottom, begins.\n\n" MEN FLYING_KINGS INTERNATIONAL_CAPTURES
                 USUAL_END
             "The game is drawn when a position stands for the third time, or when each side has "
             "made 20 moves with kings alone and without a capture. These endings are drawn after "
             "5 moves: two kings against two kings, or against a king and a man; one or two pieces "
             "that include a king against a lone king; and three such pieces against a lone king "
             "that has the long diagonal to itself. " ENDING_COUNT HUFFING,
};

FLEX_BUILTIN(pool_checkers) = {
    DRAUGHTS_GAME(POOL, flex_draughts_pool_hooks, 60),
    .id = "pool-checkers",
    .title = "Pool checkers",
    .source = FLEX_STANDARD,
    .number = "X6",
    FLEX_OPTIONS(brazilian_options),
    .rules = "The game of the American Pool Checker Association. Each side has twelve men on the "
             "dark cells of its three nearest ranks, White at the bottom. Black begins. The "
             "squares are numbered from 1 (b8) to 32 (g1).\n\n" MEN FLYING_KINGS
             "Men capture backward as well as forward. You may choose any capture, long or short. "
             "A man that only passes over the far rank in mid-capture stays a man.\n\n" USUAL_END
             "The game is drawn when a position stands for the third time, or after 30 moves with "
             "kings alone and without a capture (ruling: 30 by each side). Three kings have 13 "
             "moves to beat a lone king. Three pieces that include a king have 5 moves against a "
             "lone king that has the long diagonal to itself. " ENDING_COUNT HUFFING,
};
