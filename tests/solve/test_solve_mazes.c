/* Every method against plain fixed points, on random games with each choice of optional hooks. */
#include "maze.h"

#include <flex/board.h>

enum { SEEDS = 4 * MAZE_HOOK_CHOICES };

static const room *through(const maze *made, const room *here, flex_move exit) {
    ck_assert_uint_lt(exit, here->exit_count);
    return &made->rooms[here->exits[exit]];
}

static void assert_worth(const flex_value *value, const room *expected, uint32_t plies_before) {
    ck_assert_uint_eq(value->kind, FLEX_VALUE_EXACT);
    ck_assert_int_eq(value->result, expected->value);
    if (expected->plies != NEVER) {
        ck_assert(value->flags & FLEX_VALUE_BEST_PLIES);
        ck_assert_uint_eq(value->plies, expected->plies + plies_before);
    } else if (expected->exit_count) {
        ck_assert(!(value->flags & FLEX_VALUE_HAS_PLIES));
    }
}

/* Solves from every room, and returns how many were won by holding the lead. */
static uint32_t check_distances(maze *made, uint32_t method, bool fresh) {
    uint32_t by_score = 0;
    for (uint32_t index = 0; index < MAZE_ROOMS; index++) {
        const room *here = maze_enter(made, index);
        if (fresh) {
            flex_solver_clear(made->solver, NULL);
        }
        const solution found =
            solve_on(made->solver, made->game,
                     WITH(.method = method,
                          .wanted = FLEX_SOLVE_DISTANCE | FLEX_SOLVE_LINE | FLEX_SOLVE_MOVES));
        assert_worth(&found.value, here, 0);
        ck_assert_uint_eq(found.report.ending, FLEX_RUN_FINISHED);
        ck_assert_uint_eq(found.report.move_count, here->exit_count);
        for (uint32_t i = 0; i < here->exit_count; i++) {
            flex_move move;
            const flex_value value = value_of_move(made->solver, i, &move);
            assert_worth(&value, through(made, here, move), 1);
        }
        const room *along = here;
        for (uint32_t ply = 0; ply < found.report.line_length; ply++) {
            along = through(made, along, found.line[ply]);
            ck_assert_int_eq(along->value, here->value);
        }
        if (here->plies != NEVER) {
            ck_assert_uint_eq(found.report.line_length, here->plies);
            ck_assert_uint_eq(along->exit_count, 0);
        }
        by_score += here->value >= 0 && here->plies == NEVER;
    }
    return by_score;
}

START_TEST(games_that_end) {
    const uint32_t methods[] = {FLEX_SOLVER_AUTO, FLEX_SOLVER_PROOF_NUMBERS,
                                FLEX_SOLVER_RETROGRADE};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        maze made;
        maze_open(&made, 2, seed % MAZE_HOOK_CHOICES, seed);
        check_distances(&made, methods[_i], seed % 3 == 0);
        maze_close(&made);
    }
}
END_TEST

START_TEST(margins) {
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        maze made;
        maze_open(&made, 2, seed % MAZE_HOOK_CHOICES | MAZE_SCORED, seed);
        for (uint32_t index = 0; index < MAZE_ROOMS; index++) {
            const room *here = maze_enter(&made, index);
            const solution found = solve_on(made.solver, made.game,
                                            WITH(.wanted = FLEX_SOLVE_DETAILS | FLEX_SOLVE_MOVES));
            ck_assert(found.value.flags & FLEX_VALUE_HAS_MARGIN);
            ck_assert_int_eq(found.value.margin, here->mover ? -here->margin : here->margin);
            ck_assert_int_eq(outcome_after(made.game, &found).scores[0], here->margin);
            for (uint32_t i = 0; i < here->exit_count; i++) {
                flex_move move;
                const int32_t margin = value_of_move(made.solver, i, &move).margin;
                ck_assert_int_eq(here->mover ? -margin : margin,
                                 through(&made, here, move)->margin);
            }
        }
        maze_close(&made);
    }
}
END_TEST

START_TEST(endless_games) {
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        maze made;
        maze_open(&made, 2, seed % MAZE_HOOK_CHOICES | MAZE_ENDLESS, seed);
        check_distances(&made, _i ? FLEX_SOLVER_RETROGRADE : FLEX_SOLVER_AUTO, false);
        maze_close(&made);
    }
}
END_TEST

START_TEST(forced_wins_in_endless_games) {
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        maze made;
        maze_open(&made, 2, seed % MAZE_HOOK_CHOICES | MAZE_ENDLESS, seed);
        for (uint32_t index = 0; index < MAZE_ROOMS; index++) {
            const room *here = maze_enter(&made, index);
            const solution found =
                solve_on(made.solver, made.game,
                         WITH(.method = FLEX_SOLVER_SEARCH, .wanted = FLEX_SOLVE_DISTANCE,
                              .nodes = here->value < 0 ? 500 : 0));
            if (here->value >= 0 || found.value.kind == FLEX_VALUE_EXACT) {
                assert_worth(&found.value, here, 0);
            }
            ck_assert(here->value >= 0 ||
                      (found.value.at_least[0] <= 0 && found.value.at_most[0] >= 0));
        }
        maze_close(&made);
    }
}
END_TEST

/* A repetition may hide a win from them, but what they prove must hold. */
START_TEST(proof_numbers_in_endless_games) {
    uint32_t wins = 0;
    uint32_t proved = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        maze made;
        maze_open(&made, 2, seed % MAZE_HOOK_CHOICES | MAZE_ENDLESS, seed);
        for (uint32_t index = 0; index < MAZE_ROOMS; index++) {
            const room *here = maze_enter(&made, index);
            const flex_value value =
                solve_on(made.solver, made.game,
                         WITH(.method = FLEX_SOLVER_PROOF_NUMBERS, .wanted = FLEX_SOLVE_DISTANCE))
                    .value;
            const int32_t worth = here->value < 0 ? 0 : here->value ? -1 : 1;
            ck_assert(value.at_least[0] <= worth && worth <= value.at_most[0]);
            if (value.kind == FLEX_VALUE_EXACT) {
                assert_worth(&value, here, 0);
            }
            wins += worth != 0;
            proved += worth && value.kind == FLEX_VALUE_EXACT;
        }
        maze_close(&made);
    }
    ck_assert_uint_gt(proved, wins * 9 / 10);
}
END_TEST

/* The lead that best play on both sides holds for ever, as a result. */
static int32_t lasting_lead(maze *made, uint32_t index) {
    uint32_t signs = 0;
    for (uint32_t ply = 0; ply < 2 * MAZE_ROOMS && made->rooms[index].exit_count; ply++) {
        const room *here = maze_enter(made, index);
        signs |= ply < MAZE_ROOMS ? 0 : here->lead > 0 ? 1 : here->lead < 0 ? 2 : 3;
        index = here->exits[solve_on(made->solver, made->game, WITH(.wanted = 0)).report.best];
    }
    return !made->rooms[index].exit_count ? made->rooms[index].result
           : signs == 3                   ? FLEX_RESULT_DRAW
                                          : (int32_t)signs - 1;
}

START_TEST(endless_play_goes_to_the_higher_score) {
    uint32_t by_score = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        maze made;
        maze_open(&made, 2, seed % MAZE_THEORY | MAZE_ENDLESS | MAZE_SCORED, seed);
        by_score += check_distances(&made, FLEX_SOLVER_RETROGRADE, false);
        for (uint32_t index = 0; index < MAZE_ROOMS; index += 8) {
            maze_enter(&made, index);
            solve_on(made.solver, made.game, WITH(.method = FLEX_SOLVER_RETROGRADE));
            ck_assert_int_eq(lasting_lead(&made, index), made.rooms[index].value);
        }
        maze_close(&made);
    }
    ck_assert_uint_gt(by_score, 100);
}
END_TEST

static uint64_t number_at(const uint8_t *bytes, uint32_t size) {
    uint64_t number = 0;
    while (size--) {
        number = number << 8 | bytes[size];
    }
    return number;
}

/* By the recipe of docs/solving.md, for a maze whose keys are twice the rooms' numbers. */
static uint64_t fingerprint_of(const maze *made) {
    uint64_t print = 0;
    for (uint32_t game = 0; game < 8; game++) {
        const room *here = made->rooms;
        for (uint32_t ply = 0; ply < 64; ply++) {
            const uint64_t seed = print + game;
            const room *from = here;
            uint64_t highest = 0;
            for (uint32_t exit = 0; exit < from->exit_count; exit++) {
                uint64_t state = seed ^ (2 * from->exits[exit]);
                const uint64_t mark = flex_random(&state);
                print += mark;
                here = mark > highest ? through(made, from, exit) : here;
                highest = mark > highest ? mark : highest;
            }
        }
    }
    return print;
}

/* Bits 25 and up of a room's cell. */
static uint32_t cell_flags_of(const room *here) {
    if (here->value >= 0) {
        return 1 | (uint32_t)here->value << 1 | (here->plies == NEVER ? 4 : 0);
    }
    return !here->exit_count || !here->lead ? 0 : here->lead > 0 ? 8 : 16;
}

START_TEST(a_saved_table_is_as_documented) {
    enum { RECORDS = 44, RECORD_BYTES = 12 };
    uint32_t flags_met = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        maze made;
        maze_open(&made, 2, MAZE_MIRRORED | MAZE_PACKED | MAZE_ENDLESS | MAZE_SCORED, seed);
        solve_on(made.solver, made.game, WITH(.method = FLEX_SOLVER_RETROGRADE));
        uint8_t file[RECORDS + MAZE_ROOMS * RECORD_BYTES + 4] = {0};
        const int64_t size = flex_solver_save(made.solver, file, sizeof file, &error);
        const uint64_t count = number_at(file + 16, 8);
        ck_assert_uint_eq(size, RECORDS + count * RECORD_BYTES + 4);
        ck_assert_mem_eq(file, "FLEXTABL\1\0\0\0\1\0\0\0", 16);
        ck_assert_uint_eq(number_at(file + 24, 8), fingerprint_of(&made));
        ck_assert_mem_eq(file + 32, "\4\0\0\0maze", 8);
        for (uint64_t i = 0; i < count; i++) {
            const uint8_t *record = file + RECORDS + i * RECORD_BYTES;
            const room *here = &made.rooms[number_at(record, 8) / 2];
            const uint64_t cell = number_at(record + 8, 4);
            const uint64_t number = cell % (1 << 25);
            ck_assert_uint_eq(cell >> 25, cell_flags_of(here));
            if (here->plies != NEVER) {
                ck_assert_uint_eq(number, here->plies);
            } else if (here->value < 0) {
                ck_assert_int_eq(number > 0, cell >> 28 > 0);
            }
            flags_met |= cell_flags_of(here);
        }
        maze_close(&made);
    }
    ck_assert_uint_eq(flags_met, 31);
}
END_TEST

START_TEST(three_players) {
    uint32_t open = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        maze made;
        maze_open(&made, 3, seed % MAZE_HOOK_CHOICES, seed);
        for (uint32_t index = 0; index < MAZE_ROOMS; index++) {
            const room *here = maze_enter(&made, index);
            const solution found =
                solve_on(made.solver, made.game, WITH(.wanted = FLEX_SOLVE_LINE));
            if (here->value >= 0) {
                ck_assert_int_eq(found.value.result, here->value);
                ck_assert_int_eq(outcome_after(made.game, &found).result, here->value);
            } else if (found.value.result != FLEX_RESULT_DRAW) {
                ck_assert_int_eq(found.value.result, FLEX_RESULT_NONE);
                ck_assert_uint_eq(found.report.ending, FLEX_RUN_UNDECIDED);
                open++;
            }
        }
        maze_close(&made);
    }
    ck_assert_uint_gt(open, 100);
}
END_TEST

static uint64_t count_ways(const maze *made, const room *here, bool shortest_only) {
    uint64_t ways = !here->exit_count && here->result == FLEX_RESULT_SOLVED;
    for (uint32_t exit = 0; exit < here->exit_count && here->plies != NEVER; exit++) {
        const room *next = through(made, here, exit);
        ways +=
            !shortest_only || next->plies < here->plies ? count_ways(made, next, shortest_only) : 0;
    }
    return ways;
}

START_TEST(puzzles) {
    const uint32_t methods[] = {FLEX_SOLVER_AUTO, FLEX_SOLVER_DEPTH_FIRST,
                                FLEX_SOLVER_BREADTH_FIRST, FLEX_SOLVER_BEAM};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const bool endless = seed & MAZE_ENDLESS;
        maze made;
        maze_open(&made, 1, seed % (2 * MAZE_ENDLESS), seed);
        for (uint32_t index = 0; index < MAZE_ROOMS; index++) {
            const room *here = maze_enter(&made, index);
            /* Backtracking cannot tell that play only goes round in circles. */
            if (endless && here->plies == NEVER && methods[_i] == FLEX_SOLVER_DEPTH_FIRST) {
                continue;
            }
            const solution found = solve_on(
                made.solver, made.game,
                WITH(.method = methods[_i], .wanted = FLEX_SOLVE_DISTANCE | FLEX_SOLVE_COUNT));
            assert_worth(&found.value, here, 0);
            ck_assert(found.report.flags & FLEX_REPORT_HAS_SOLUTIONS);
            ck_assert_uint_eq(found.report.solutions, count_ways(&made, here, endless));
            if (here->plies != NEVER) {
                ck_assert_uint_eq(found.report.line_length, here->plies);
                ck_assert_int_eq(outcome_after(made.game, &found).result, FLEX_RESULT_SOLVED);
            }
        }
        maze_close(&made);
    }
}
END_TEST

START_TEST(a_count_past_64_bits_is_flagged) {
    maze made;
    maze_open(&made, 1, 0, 0);
    for (uint32_t index = 0; index < MAZE_ROOMS; index++) {
        const uint32_t next = index + 1;
        made.rooms[index] = (room){.exit_count = next < MAZE_ROOMS ? 4 : 0,
                                   .exits = {next, next, next, next},
                                   .result = FLEX_RESULT_SOLVED};
    }
    maze_enter(&made, MAZE_ROOMS - 1 - 31);
    flex_solve_report report =
        solve_on(made.solver, made.game, WITH(.wanted = FLEX_SOLVE_COUNT)).report;
    ck_assert_uint_eq(report.solutions, UINT64_C(1) << 62);
    ck_assert_uint_eq(report.flags, FLEX_REPORT_HAS_SOLUTIONS);
    maze_enter(&made, MAZE_ROOMS - 1 - 32);
    report = solve_on(made.solver, made.game, WITH(.wanted = FLEX_SOLVE_COUNT)).report;
    ck_assert_uint_eq(report.solutions, UINT64_MAX);
    ck_assert_uint_eq(report.flags, FLEX_REPORT_HAS_SOLUTIONS | FLEX_REPORT_OVERFLOW);
    maze_close(&made);
}
END_TEST

START_TEST(a_failed_hook_proves_nothing) {
    maze made;
    maze_open(&made, 2, 0, 1);
    made.fails = true;
    flex_value value = FLEX_INIT(flex_value);
    assert_fails(flex_solver_run(made.solver, made.game, NULL, &value, NULL, &error),
                 FLEX_ERROR_HOOK, "the maze fell in");
    ck_assert_uint_eq(value.kind, FLEX_VALUE_UNKNOWN);
    made.fails = false;
    check_distances(&made, FLEX_SOLVER_AUTO, false);
    maze_close(&made);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, games_that_end, 0, 3);
    tcase_add_test(tests, margins);
    tcase_add_loop_test(tests, endless_games, 0, 2);
    tcase_add_test(tests, forced_wins_in_endless_games);
    tcase_add_test(tests, proof_numbers_in_endless_games);
    tcase_add_test(tests, endless_play_goes_to_the_higher_score);
    tcase_add_test(tests, a_saved_table_is_as_documented);
    tcase_add_test(tests, three_players);
    tcase_add_loop_test(tests, puzzles, 0, 4);
    tcase_add_test(tests, a_count_past_64_bits_is_flagged);
    tcase_add_test(tests, a_failed_hook_proves_nothing);
}
