/* Morpion with scoring=as-made, where the state also holds the rows that have been counted.
 *
 * It has no `canonical` and no pairing theory: the choice between two overlapping rows is not the
 * same in a mirror. */
#include "games/common/hook_parts.h"
#include "games/rows/row_scoring.h"

typedef struct made_state {
    row_state pieces;
    uint64_t counted[ROW_DIRECTIONS]; /* both players' rows, as windows */
} made_state;

/* Adds to `counted` each complete row that shares at most one piece with all that are in it. */
FLEX_INLINE uint64_t count_new_rows(const scoring_config *config, uint64_t pieces,
                                    uint32_t direction, uint64_t counted) {
    const uint64_t windows = config->short_windows[direction];
    const uint32_t step = row_step(direction);
    uint64_t rows = row_runs(pieces, direction, SHORT_RUN) & windows;
    for (;;) {
        rows &= ~(counted | counted << step | counted << 2 * step | counted >> step |
                  counted >> 2 * step);
        if (!rows) {
            return counted;
        }
        /* The windows at least one cell, and two, from both ends of their line. */
        const uint64_t inner = windows & windows << step & windows >> step;
        const uint64_t innermost = inner & inner << step & inner >> step;
        const uint64_t nearest = rows & ~inner       ? rows & ~inner
                                 : rows & ~innermost ? rows & ~innermost
                                                     : rows;
        counted |= nearest & (0 - nearest);
    }
}

FLEX_INLINE uint64_t playable(const scoring_config *config, const made_state *now) {
    return row_empty(&config->board, &now->pieces);
}

CELL_MOVE_HOOKS(playable)

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    const made_state *now = state;
    made_state *after = next;
    const uint32_t effect = row_apply(config, &now->pieces, move, &after->pieces);
    UNROLLED for (uint32_t direction = 0; direction < ROW_DIRECTIONS; direction++) {
        after->counted[direction] =
            count_new_rows(config, after->pieces.theirs, direction, now->counted[direction]);
    }
    return effect;
}

FLEX_INLINE int32_t rows_counted(const made_state *now, uint64_t pieces) {
    int32_t rows = 0;
    UNROLLED for (uint32_t direction = 0; direction < ROW_DIRECTIONS; direction++) {
        rows += signed_count(now->counted[direction] & pieces);
    }
    return rows;
}

static inline void scores(const void *config, const void *state, int32_t *points) {
    (void)config;
    const made_state *now = state;
    points[now->pieces.mover] = rows_counted(now, now->pieces.mine);
    points[now->pieces.mover ^ 1] = rows_counted(now, now->pieces.theirs);
}

static inline int32_t result(const void *config, const void *state, const char **reason) {
    int32_t points[2] = {0, 0};
    scores(config, state, points);
    *reason = FLEX_PHRASE("board-full", "the board is full");
    return flex_higher_score(points[0], points[1]);
}

/* Position text has a field for each line with room for two rows. It is 0 where the rows counted
 * are those that the pieces would give if all came at once, and else has a bit for each of them, by
 * where it begins along the line. */
typedef struct long_line {
    uint32_t direction;
    uint32_t first; /* its lowest cell */
} long_line;

enum { MOST_LONG_LINES = 22, LINE_WINDOWS = 5 };

static uint32_t find_long_lines(const scoring_config *config, long_line *lines) {
    uint32_t count = 0;
    for (uint32_t direction = 0; direction < ROW_DIRECTIONS; direction++) {
        const uint64_t windows = config->long_windows[direction];
        for (uint64_t heads = windows & ~(windows << row_step(direction)); heads;) {
            lines[count++] = (long_line){direction, flex_pop(&heads)};
        }
    }
    return count;
}

static uint64_t windows_on(const scoring_config *config, long_line line) {
    uint64_t windows = flex_bit(line.first);
    for (uint32_t i = 1; i < LINE_WINDOWS; i++) {
        windows |= windows << row_step(line.direction) & config->short_windows[line.direction];
    }
    return windows;
}

static uint64_t count_both(const scoring_config *config, const row_state *pieces,
                           uint32_t direction, uint64_t counted) {
    return count_new_rows(config, pieces->mine, direction,
                          count_new_rows(config, pieces->theirs, direction, counted));
}

static void get_position(const void *config, const void *state, flex_position *position) {
    const made_state *now = state;
    long_line lines[MOST_LONG_LINES];
    row_get_position(config, state, position);
    for (uint32_t i = find_long_lines(config, lines); i-- > 0;) {
        const uint64_t windows = windows_on(config, lines[i]);
        const uint64_t counted = now->counted[lines[i].direction] & windows;
        if (counted != (count_both(config, &now->pieces, lines[i].direction, 0) & windows)) {
            position->fields[i] = (int32_t)flex_extract(counted, windows);
        }
    }
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    made_state *now = state;
    long_line lines[MOST_LONG_LINES];
    const int32_t status = row_set_position(config, position, state, error);
    for (uint32_t i = find_long_lines(config, lines); status == FLEX_OK && i-- > 0;) {
        const uint32_t direction = lines[i].direction;
        const uint64_t field = (uint64_t)position->fields[i];
        const uint64_t rows = flex_deposit(field, windows_on(config, lines[i]));
        const uint64_t complete = row_runs(now->pieces.mine, direction, SHORT_RUN) |
                                  row_runs(now->pieces.theirs, direction, SHORT_RUN);
        if (rows & ~complete || field & (field << 1 | field << 2)) {
            return FLEX_REFUSE(
                error, FLEX_ERROR_POSITION,
                FLEX_PHRASE(
                    "counted-rows-misfit",
                    "the rows counted from {0} must be complete, and share at most one piece"),
                cell_name(lines[i].first).text);
        }
        now->counted[direction] |= rows;
    }
    for (uint32_t direction = 0; direction < ROW_DIRECTIONS; direction++) {
        now->counted[direction] =
            count_both(config, &now->pieces, direction, now->counted[direction]);
    }
    return status;
}

/* What the final count would expect, less the rows that it would count and that were missed. */
FLEX_INLINE int32_t expect(const scoring_config *config, const made_state *now, uint64_t pieces) {
    return expect_runs(config, pieces, playable(config, now)) -
           256 * (score_runs(config, pieces) - rows_counted(now, pieces));
}

static inline int32_t evaluate(const void *config, const void *state) {
    const made_state *now = state;
    return expect(config, now, now->pieces.mine) - expect(config, now, now->pieces.theirs);
}

static inline void rank_moves(const void *config, const void *state, const flex_move *list,
                              uint32_t count, int32_t *ranks) {
    const made_state *now = state;
    int32_t worths[64] = {0};
    weigh_runs(config, now->pieces.mine, playable(config, now), worths);
    weigh_runs(config, now->pieces.theirs, playable(config, now), worths);
    for (uint32_t i = 0; i < count; i++) {
        ranks[i] = worths[list[i]];
    }
}

static const flex_kernels kernels;
static const flex_hooks hooks = {
    .size = sizeof hooks,
    .kernels = &kernels,
    .start = row_start,
    .mover = row_mover,
    CELL_MOVE_ENTRIES,
    .apply = apply,
    .get_position = get_position,
    .set_position = set_position,
    .result = result,
    .scores = scores,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE made_state
#include "kernels/instantiate.h"

void FLEX_PATH(flex_morpion_score_as_made)(flex_setup *setup, const scoring_config *config) {
    static const char *const directions[ROW_DIRECTIONS] = {"e", "n", "ne", "nw"};
    long_line lines[MOST_LONG_LINES];
    const uint32_t count = find_long_lines(config, lines);
    for (uint32_t i = 0; i < count; i++) {
        char name[8];
        (void)snprintf(name, sizeof name, "%s-%s", cell_name(lines[i].first).text,
                       directions[lines[i].direction]);
        flex_setup_field(setup, FLEX_FIELD_INTEGER, name, (1 << LINE_WINDOWS) - 1, NULL);
    }
    setup->state_size = sizeof(made_state);
    setup->hooks = &hooks;
}
