/* The games that fill the board and then count rows: Morpion and Cumul.
 *
 * Both are evaluated by the lead that is to be expected if a coin gave away each empty cell. */
#include "games/rows/row_scoring.h"
#include "games/rows/mirror_pairing.h"

FLEX_INLINE int32_t line_worth(const scoring_config *config, uint64_t line, uint64_t pieces,
                               uint64_t empty) {
    return config->line_worths[flex_count(pieces & line)][flex_count(empty & line)];
}

FLEX_INLINE int32_t expect_lines(const scoring_config *config, uint64_t pieces, uint64_t empty) {
    int32_t worth = 0;
    for (uint32_t line = 0; line < CUMUL_LINES; line++) {
        worth += line_worth(config, config->lines[line], pieces, empty);
    }
    return worth;
}

static inline int32_t score_of(const scoring_config *config, uint64_t pieces) {
    return config->whole_lines ? expect_lines(config, pieces, 0) / 16 : score_runs(config, pieces);
}

FLEX_INLINE uint32_t moves(const void *config, const void *state, flex_move *list) {
    return flex_list_bits(row_empty(config, state), 0, list);
}

FLEX_INLINE uint32_t count_moves(const void *config, const void *state) {
    return flex_count(row_empty(config, state));
}

FLEX_INLINE flex_move random_move(const void *config, const void *state, uint64_t random) {
    return flex_random_bit(row_empty(config, state), random);
}

static inline void scores(const void *config, const void *state, int32_t *points) {
    const row_state *now = state;
    points[now->mover] = score_of(config, now->mine);
    points[now->mover ^ 1] = score_of(config, now->theirs);
}

static inline int32_t result(const void *config, const void *state, const char **reason) {
    int32_t points[2] = {0, 0};
    scores(config, state, points);
    *reason = FLEX_PHRASE("board-full", "the board is full");
    return flex_higher_score(points[0], points[1]);
}

static inline int32_t evaluate(const void *memory, const void *state) {
    const scoring_config *config = memory;
    const row_state *now = state;
    const uint64_t empty = row_empty(&config->board, now);
    if (config->whole_lines) {
        return 2 *
               (expect_lines(config, now->mine, empty) - expect_lines(config, now->theirs, empty));
    }
    return expect_runs(config, now->mine, empty) - expect_runs(config, now->theirs, empty);
}

/* What taking each empty cell adds to the expected lead. */
static void weigh_lines(const scoring_config *config, const row_state *now, uint64_t empty,
                        int32_t *worths) {
    for (uint32_t index = 0; index < CUMUL_LINES; index++) {
        const uint64_t line = config->lines[index];
        const uint64_t gaps = line & empty;
        const uint64_t others = gaps & (gaps - 1);
        row_credit(worths, gaps,
                   line_worth(config, line, now->mine | (gaps ^ others), others) -
                       line_worth(config, line, now->theirs, others) -
                       line_worth(config, line, now->mine, gaps) +
                       line_worth(config, line, now->theirs, gaps));
    }
}

static inline void rank_moves(const void *memory, const void *state, const flex_move *list,
                              uint32_t count, int32_t *ranks) {
    const scoring_config *config = memory;
    const row_state *now = state;
    const uint64_t empty = row_empty(&config->board, now);
    int32_t worths[64] = {0};
    if (config->whole_lines) {
        weigh_lines(config, now, empty, worths);
    } else {
        weigh_runs(config, now->mine, empty, worths);
        weigh_runs(config, now->theirs, empty, worths);
    }
    for (uint32_t i = 0; i < count; i++) {
        ranks[i] = worths[row_target(list[i])];
    }
}

static const flex_kernels kernels;

static const flex_hooks hooks = {
    ROW_COMMON_HOOKS,
    .kernels = &kernels,
    .moves = moves,
    .set_position = row_set_position,
    .result = result,
    .scores = scores,
    .count_moves = count_moves,
    .random_move = random_move,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .theory = mirror_theory,
};

#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE row_state
#include "kernels/instantiate.h"

static int32_t describe_board(flex_setup *setup, row_board *board, uint32_t size, uint32_t flags) {
    *board = (row_board){flex_rectangle(size, size), size, 0};
    flex_setup_grid(setup, size, size, 8, flags);
    flex_setup_two_armies(setup);
    setup->state_size = sizeof(row_state);
    setup->max_moves = size * size;
    setup->max_plies = size * size;
    return FLEX_OK;
}

static int32_t configure_morpion(flex_setup *setup, void *memory, flex_error *error) {
    scoring_config *config = memory;
    const uint32_t size = (uint32_t)flex_setup_option(setup, "size");
    const uint64_t cells = flex_rectangle(size, size);
    (void)error;
    for (uint32_t direction = 0; direction < ROW_DIRECTIONS; direction++) {
        config->short_windows[direction] = row_windows(cells, direction, SHORT_RUN);
        config->long_windows[direction] = row_windows(cells, direction, LONG_RUN);
    }
    describe_board(setup, &config->board, size, 0);
    /* On a line too short for two rows, the order in which they are made changes nothing. */
    if (flex_setup_option(setup, "scoring") && size >= LONG_RUN) {
        FLEX_PATH(flex_morpion_score_as_made)(setup, config);
    }
    return FLEX_OK;
}

static void find_lines(scoring_config *config) {
    const uint64_t cells = flex_rectangle(CUMUL_SIZE, CUMUL_SIZE);
    uint32_t count = 0;
    for (uint32_t direction = 0; direction < ROW_DIRECTIONS; direction++) {
        uint64_t heads = row_windows(cells, direction, 2) & ~row_slide(cells, direction, 1);
        while (heads) {
            uint64_t line = flex_bit(flex_pop(&heads));
            for (uint32_t length = 1; length < CUMUL_SIZE; length++) {
                line |= row_slide(line, direction, 1) & cells;
            }
            config->lines[count++] = line;
        }
    }
}

static int32_t configure_cumul(flex_setup *setup, void *memory, flex_error *error) {
    static const uint8_t points[CUMUL_SIZE + 1] = {0, 0, 1, 4, 6};
    scoring_config *config = memory;
    (void)error;
    config->whole_lines = true;
    find_lines(config);
    for (uint32_t own = 0; own <= CUMUL_SIZE; own++) {
        config->line_worths[own][0] = (uint8_t)(16 * points[own]);
    }
    for (uint32_t gaps = 1; gaps <= CUMUL_SIZE; gaps++) {
        for (uint32_t own = 0; own + gaps <= CUMUL_SIZE; own++) {
            config->line_worths[own][gaps] = (uint8_t)((config->line_worths[own][gaps - 1] +
                                                        config->line_worths[own + 1][gaps - 1]) /
                                                       2);
        }
    }
    return describe_board(setup, &config->board, CUMUL_SIZE, FLEX_GRID_POINTS);
}

#define SCORING_GAME                                                                               \
    FLEX_RULES_HEADER, .source = FLEX_BOOKLET, .family = "placing",                                \
                       .config_size = sizeof(scoring_config), .hooks = &hooks

static const flex_option morpion_options[] = {
    FLEX_INTEGER_OPTION("size", "8", 4, 8, "the side of the board"),
    FLEX_CHOICE_OPTION("scoring", "final", "final|as-made",
                       "count the rows on the final board, or each as it is completed"),
};

FLEX_BUILTIN(morpion) = {
    SCORING_GAME,
    .id = "morpion",
    .title = "Morpion",
    .original_name = "Morpion",
    .number = "12",
    .rules = "In turn, each player puts a piece of his on an empty cell, until the board is full. "
             "He scores a point for every row of four touching pieces in a rank, file or diagonal, "
             "but two such rows may have only one piece in common: an unbroken run of 4, 5 or 6 is "
             "worth one point, and one of 7 or 8 two. The higher score wins; equal scores draw.\n\n"
             "Ruling: the rows are counted on the final board, not as they are made. With "
             "scoring=as-made a row counts when it is completed, and stays as it was counted, so "
             "four in the middle of a line can leave no room for a second row. Where one piece "
             "completes rows that overlap, the one nearest to an end of its line counts, and of "
             "two such the lower or left one.",
    FLEX_OPTIONS(morpion_options),
    .configure = configure_morpion,
};

FLEX_BUILTIN(cumul) = {
    SCORING_GAME,
    .id = "cumul",
    .title = "Cumul",
    .original_name = "Cumul",
    .number = "44",
    .rules =
        "In turn, each player puts a piece of his on an empty point of the 4 by 4 board, until "
        "it is full. Then every rank, file and diagonal, the short diagonals too, brings a "
        "player 1 point if two of his pieces stand on it, 4 points for three and 6 for four. "
        "The higher score wins; equal scores draw.\n\n"
        "Ruling: the pieces on a line need not touch.",
    .configure = configure_cumul,
};
