/* Running a solver from a test. */
#ifndef TESTS_SOLVING_H
#define TESTS_SOLVING_H

#include "support/support.h"

enum { LONGEST_LINE = 2048 };

typedef struct solution {
    flex_value value;
    flex_solve_report report;
    flex_move line[LONGEST_LINE];
} solution;

/* Settings by name: `WITH(.wanted = FLEX_SOLVE_LINE)`. */
#define WITH(...) ((flex_solve_settings){.size = sizeof(flex_solve_settings), __VA_ARGS__})

static inline solution solve_on(flex_solver *solver, const flex_game *game,
                                flex_solve_settings settings) {
    solution found = {FLEX_INIT(flex_value), FLEX_INIT(flex_solve_report), {0}};
    assert_ok(flex_solver_run(solver, game, &settings, &found.value, &found.report, &error));
    ck_assert_int_eq(flex_solver_line(solver, found.line, LONGEST_LINE, &error),
                     found.report.line_length);
    return found;
}

/* With a new solver; `memory_bytes` may be 0. */
static inline solution solve_named(const char *name, uint64_t memory_bytes,
                                   flex_solve_settings settings) {
    flex_game *game = game_at(name, NULL, NULL);
    flex_solver *solver = flex_solver_new(context, memory_bytes, &error);
    const solution found = solve_on(solver, game, settings);
    flex_solver_free(solver);
    flex_game_free(game);
    return found;
}

/* How the game stands at the end of the line. */
static inline flex_outcome outcome_after(const flex_game *game, const solution *found) {
    flex_game *copy = flex_game_clone(game, &error);
    for (uint32_t ply = 0; ply < found->report.line_length; ply++) {
        assert_ok(flex_game_play(copy, found->line[ply], &error));
    }
    const flex_outcome outcome = outcome_of(copy);
    flex_game_free(copy);
    return outcome;
}

static inline flex_value value_of_move(const flex_solver *solver, uint32_t index, flex_move *move) {
    flex_value value = FLEX_INIT(flex_value);
    assert_ok(flex_solver_move_value(solver, index, move, &value, &error));
    return value;
}

static inline uint32_t crc32_of(const uint8_t *bytes, size_t count) {
    uint32_t sum = UINT32_MAX;
    for (size_t bit = 0; bit < count * 8; bit++) {
        sum = sum >> 1 ^ ((sum ^ bytes[bit / 8] >> bit % 8) & 1 ? 0xedb88320 : 0);
    }
    return ~sum;
}

#endif
