/* Wolf and lambs, and fox and hounds. */
#include "games/blocking/wolf_solver.h"

#include <stdlib.h>

static inline uint32_t count_moves(const void *config, const void *state) {
    flex_move moves[MAX_MOVES];
    return must_capture(config, state) ? list_captures(config, state, moves)
                                       : count_group_moves(config, state);
}

static inline uint32_t is_over(const void *config, const void *state) {
    return has_no_group_move(config, state) && !must_capture(config, state);
}

static inline flex_move random_move(const void *config, const void *state, uint64_t random) {
    if (!must_capture(config, state)) {
        return random_group_move(config, state, random);
    }
    flex_move moves[MAX_MOVES] = {0};
    return moves[flex_below(random, list_captures(config, state, moves))];
}

static inline uint32_t noisy_moves(const void *config, const void *state, flex_move *moves) {
    return must_capture(config, state) ? list_captures(config, state, moves) + FLEX_FORCED : 0;
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    (void)config;
    *(duel *)next = chase_after(state, move);
    return FLEX_IRREVERSIBLE;
}

/* Counts in `way_count` the paths that jump all of `prey`, and keeps the one that is asked for. */
static void trace_paths(uint16_t *path, uint32_t length, uint64_t prey, uint64_t empty,
                        flex_gesture *clicks) {
    const uint32_t wolf = path[length - 1];
    if (!prey && clicks->way_count++ == clicks->way) {
        memcpy(clicks->clicks, path, length * sizeof *path);
        clicks->click_count = length;
    }
    for (uint64_t onward = landings_of(wolf, prey, empty); onward;) {
        const uint32_t to = flex_pop(&onward);
        path[length] = (uint16_t)to;
        trace_paths(path, length + 1, prey ^ flex_bit((wolf + to) / 2), empty, clicks);
    }
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    const chase_rules *rules = config;
    const duel *position = state;
    if (position->mover) {
        flex_gesture_step(clicks, flock_origin(move), move_cell(move));
    } else if (!position->own) {
        flex_gesture_click(clicks, move_cell(move));
    } else if (!(move & CHASE_CAPTURED)) {
        flex_gesture_step(clicks, flex_lowest(position->own), move_cell(move));
    } else {
        uint16_t path[MAX_JUMPS + 1] = {(uint16_t)flex_lowest(position->own)};
        clicks->form = FLEX_FORM_CAPTURE;
        trace_paths(path, 1, move & CHASE_CAPTURED, rules->board.cells & ~position->other, clicks);
    }
}

static void get_position(const void *config, const void *state, flex_position *position) {
    duel_get_position(config, state, position);
    position->fields[0] = !position->pieces[0][0];
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    const chase_rules *rules = config;
    const duel set = duel_of(position);
    if (!position->pieces[0][0] &&
        (!rules->is_wolf || set.mover || set.other != rules->board.start[1])) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            rules->is_wolf
                ? FLEX_PHRASE("wolf-missing", "the wolf is on the board, except at the start")
                : FLEX_PHRASE("fox-missing", "the fox is missing"));
    }
    if (position->pieces[1][0] & ~FLEX_DARK_CELLS) {
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("lamb-on-light", "lambs stand on dark cells only"));
    }
    *(duel *)state = set;
    return check_armies(position, 1, flex_count(rules->board.start[1]), error);
}

static inline int32_t result(const void *config, const void *state, const char **reason) {
    const chase_rules *rules = config;
    const duel *position = state;
    if (has_escaped(rules, duel_army(position, 0), duel_army(position, 1))) {
        *reason = rules->is_wolf ? FLEX_PHRASE("wolf-escaped", "the wolf has got past the lambs")
                                 : FLEX_PHRASE("fox-escaped", "the fox has reached rank 1");
        return 0;
    }
    if (position->mover) {
        *reason = rules->is_wolf ? FLEX_PHRASE("lambs-blocked", "the lambs cannot move")
                                 : FLEX_PHRASE("hounds-blocked", "the hounds cannot move");
        return 0;
    }
    *reason = rules->is_wolf ? FLEX_PHRASE("wolf-trapped", "the wolf is trapped")
                             : FLEX_PHRASE("fox-trapped", "the fox is trapped");
    return 1;
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)move;
    const chase_rules *rules = config;
    const duel *position = state;
    const char *rule =
        rules->is_wolf
            ? FLEX_PHRASE("wolf-step", "the wolf steps one cell diagonally, or jumps a lamb")
            : FLEX_PHRASE("fox-step", "the fox steps one cell diagonally");
    if (position->mover) {
        rule = rules->is_wolf
                   ? FLEX_PHRASE("lamb-step", "a lamb steps one cell diagonally north")
                   : FLEX_PHRASE("hound-step", "a hound steps one cell diagonally north");
    } else if (!position->own) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_ILLEGAL,
            rules->board.cells & ~FLEX_DARK_CELLS
                ? FLEX_PHRASE("wolf-placed-on-top", "the wolf is first placed on the top rank")
                : FLEX_PHRASE("wolf-placed-first",
                              "the wolf is first placed on a dark cell of the top rank"));
    } else if (must_capture(rules, position) && count == 2 && abs(bits[0] / 8 - bits[1] / 8) == 1) {
        const uint32_t wolf = flex_lowest(position->own);
        const uint32_t to =
            flex_lowest(landings_of(wolf, position->other, rules->board.cells & ~position->other));
        return FLEX_REFUSE(
            error, FLEX_ERROR_ILLEGAL,
            FLEX_PHRASE("wolf-must-jump", "a capture is compulsory: the wolf can jump {0}"),
            cell_name((wolf + to) / 2).text);
    } else if (must_capture(rules, position)) {
        return FLEX_DECLINED;
    }
    return explain_step(position->own, position->own | position->other, bits, count, rule, error);
}

static void prompt(const void *config, const void *state, flex_message *message) {
    const duel *position = state;
    if (!position->mover && !position->own) {
        FLEX_SAY(message, FLEX_PHRASE("place-wolf", "place the wolf on the top rank"));
    } else if (must_capture(config, position)) {
        FLEX_SAY(message, FLEX_PHRASE("wolf-must-capture",
                                      "the wolf must capture, and go on jumping while he can"));
    }
}

static void configure_chase(flex_setup *setup, chase_rules *rules, uint32_t size, uint64_t cells,
                            uint64_t runner) {
    const bool is_wolf = rules->is_wolf = !runner;
    const uint64_t flock = flex_rectangle(size, is_wolf ? size / 2 - 1 : 1) & FLEX_DARK_CELLS;
    duel_configure_chessboard(setup, &rules->board, size, cells, runner, flock);
    rules->top_rank = FLEX_RANK_1 << 8 * (size - 1);
    flex_setup_piece(setup, 0, is_wolf ? "wolf" : "fox", is_wolf ? 'W' : 'F', FLEX_SHAPE_KING,
                     is_wolf ? FLEX_BLACK : FLEX_ORANGE);
    flex_setup_piece(setup, 1, is_wolf ? "lamb" : "hound", is_wolf ? 'L' : 'H', FLEX_SHAPE_DISC,
                     FLEX_WHITE);
    flex_setup_name_player(setup, 0, is_wolf ? "Wolf" : "Fox");
    flex_setup_name_player(setup, 1, is_wolf ? "Lambs" : "Hounds");
    flex_setup_field(setup, FLEX_FIELD_DERIVED, "hand1", 1, NULL);
    setup->max_moves = is_wolf ? MAX_MOVES : 8;
    /* Every other ply takes one of the flock a rank further north. */
    setup->max_plies = 2 * (is_wolf ? 4 * (7 + 6 + 5) : 4 * 7) + 1;
}

static int32_t configure_wolf(flex_setup *setup, void *config, flex_error *error) {
    const uint32_t size = (uint32_t)flex_setup_option(setup, "size");
    if (size % 2) {
        return refuse_odd_size(size, error);
    }
    configure_chase(setup, config, size,
                    flex_setup_option(setup, "wolf") ? UINT64_MAX : FLEX_DARK_CELLS, 0);
    flex_setup_site(setup, DUEL_HAND, FLEX_SITE_HAND, "hand1", (float)size + 0.5F, 0);
    setup->calls->fill_hand(setup, DUEL_HAND, 0, 0);
    return FLEX_OK;
}

static int32_t configure_fox(flex_setup *setup, void *config, flex_error *error) {
    const uint32_t size = (uint32_t)flex_setup_option(setup, "size");
    if (size % 2) {
        return refuse_odd_size(size, error);
    }
    if (size != 8) {
        setup->calls->option_unused(setup, "fox", "it needs size=8; use `start` to move the fox");
    }
    const uint32_t file = 1 + 2 * (uint32_t)flex_setup_option(setup, "fox");
    configure_chase(setup, config, size, FLEX_DARK_CELLS, flex_bit(8 * (size - 1) + file));
    flex_setup_region(setup, FLEX_REGION_GOAL, 0, FLEX_RANK_1 & FLEX_DARK_CELLS);
    return FLEX_OK;
}

static const flex_kernels kernels;
static const flex_hooks hooks = {
    .size = sizeof hooks,
    .kernels = &kernels,
    .start = duel_start,
    .mover = duel_mover,
    .moves = list_moves,
    .apply = apply,
    .gesture = gesture,
    .get_position = get_position,
    .set_position = set_position,
    .result = result,
    .interpret = interpret,
    .prompt = prompt,
    .count_moves = count_moves,
    .is_over = is_over,
    .random_move = random_move,
    .evaluate = chase_evaluate,
    .rank_moves = chase_rank_moves,
    .noisy_moves = noisy_moves,
    .pack = pack,
    .unpack = unpack,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE duel
#define KERNEL_SOLVE wolf_solver
#include "kernels/instantiate.h"

#define SIZE_OPTION                                                                                \
    FLEX_INTEGER_OPTION("size", "8", 4, 8, "cells along each side of the board: 4, 6 or 8")

static const flex_option wolf_options[] = {
    SIZE_OPTION,
    FLEX_CHOICE_OPTION("wolf", "dark", "dark|any",
                       "the cells of the top rank where the wolf may start"),
};

FLEX_BUILTIN(wolf_and_lambs) = {
    FLEX_RULES_HEADER,
    .id = "wolf-and-lambs",
    .title = "Wolf and lambs",
    .original_name = "Lupul și mieii",
    .source = FLEX_BOOKLET,
    .number = "32",
    .family = "blocking",
    .rules = "Twelve lambs stand on the dark cells of ranks 1 to 3; a smaller board has fewer "
             "ranks of them. The wolf opens by taking a place on the top rank. Ruling: it must be "
             "a dark cell. With wolf=any it may be a light one, as the booklet allows, and there "
             "no lamb can stop him.\n\n"
             "A lamb steps one cell diagonally north, and never captures. The wolf steps one cell "
             "diagonally in any direction. He captures a lamb next to him by jumping to the empty "
             "cell behind it; he must do so when he can, and must go on jumping while he can.\n\n"
             "Whoever cannot move loses. Ruling: the wolf also wins the moment that no lamb is "
             "left on a rank below his.",
    FLEX_OPTIONS(wolf_options),
    .config_size = sizeof(chase_rules),
    .configure = configure_wolf,
    .hooks = &hooks,
};

static const flex_option fox_options[] = {
    FLEX_CHOICE_OPTION("fox", "d8", "b8|d8|f8|h8", "where the fox starts"),
    SIZE_OPTION,
};

FLEX_BUILTIN(fox_and_hounds) = {
    FLEX_RULES_HEADER,
    .id = "fox-and-hounds",
    .title = "Fox and hounds",
    .original_name = "Cîinii și vulpea",
    .source = FLEX_BOOKLET,
    .number = "33",
    .family = "blocking",
    .rules =
        "The hounds stand on the dark cells of rank 1, and the fox, who moves first, on the top "
        "rank. A move is one diagonal step to an empty cell: northward for a hound, in any "
        "direction for the fox. Nothing is ever captured.\n\n"
        "The fox wins by reaching rank 1. Otherwise, whoever cannot move loses.",
    FLEX_OPTIONS(fox_options),
    .config_size = sizeof(chase_rules),
    .configure = configure_fox,
    .hooks = &hooks,
};
