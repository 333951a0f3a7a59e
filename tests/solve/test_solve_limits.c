/* Limits, stopping, bad arguments and a failing allocator. */
#include "solving.h"

#include <pthread.h>

/* Far too large, each for another method. */
static const struct {
    const char *name;
    uint32_t method;
    uint32_t wanted;
} endless_work[] = {
    {"reversi", FLEX_SOLVER_AUTO, FLEX_SOLVE_DETAILS | FLEX_SOLVE_MOVES},
    {"othello", FLEX_SOLVER_AUTO, 0},
    {"first-pentomino", FLEX_SOLVER_PROOF_NUMBERS, 0},
    {"logicon", FLEX_SOLVER_PROOF_NUMBERS, 0},
    {"english-draughts", FLEX_SOLVER_AUTO, FLEX_SOLVE_MOVES},
    {"star-halma:players=3", FLEX_SOLVER_AUTO, 0},
    {"star-halma:players=1", FLEX_SOLVER_DEPTH_FIRST, 0},
    {"phalanx", FLEX_SOLVER_RETROGRADE, 0},
    {"star-halma:players=1", FLEX_SOLVER_BREADTH_FIRST, 0},
};

static solution attempt(int index, uint64_t memory_bytes, flex_solve_settings settings) {
    settings.method = endless_work[index].method;
    settings.wanted = endless_work[index].wanted;
    const solution found = solve_named(endless_work[index].name, memory_bytes, settings);
    ck_assert_uint_ne(found.value.kind, FLEX_VALUE_EXACT);
    ck_assert_int_eq(found.value.result, FLEX_RESULT_NONE);
    return found;
}

START_TEST(the_time_runs_out) {
    const solution found = attempt(_i, 0, WITH(.seconds = 0.01, .threads = 1 + _i % 2));
    ck_assert_uint_eq(found.report.ending, FLEX_RUN_TIME_LIMIT);
}
END_TEST

START_TEST(the_nodes_run_out) {
    const solution found = attempt(_i, 0, WITH(.nodes = 30000));
    ck_assert_uint_eq(found.report.ending, FLEX_RUN_NODE_LIMIT);
    ck_assert_uint_ge(found.report.nodes, 30000);
}
END_TEST

static int32_t stop_at_once(void *calls, const flex_progress *progress) {
    ck_assert_uint_gt(progress->nodes, 0);
    return ++*(int *)calls;
}

START_TEST(the_callback_stops_it) {
    int calls = 0;
    const solution found =
        attempt(_i, 0, WITH(.progress = stop_at_once, .user = &calls, .threads = 2 - _i % 2));
    ck_assert_uint_eq(found.report.ending, FLEX_RUN_STOPPED);
    ck_assert_int_gt(calls, 0);
}
END_TEST

static void *stop_solver(void *solver) { return flex_solver_stop(solver) == 1 ? solver : NULL; }

static int32_t have_it_stopped(void *solver, const flex_progress *progress) {
    (void)progress;
    assert_fails(flex_solver_clear(solver, &error), FLEX_ERROR_ARGUMENT, "running");
    flex_game *other = game_at("tac-tix", NULL, NULL);
    flex_value value = FLEX_INIT(flex_value);
    assert_fails(flex_solver_run(solver, other, NULL, &value, NULL, &error), FLEX_ERROR_ARGUMENT,
                 "running");
    flex_game_free(other);
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, stop_solver, solver), 0);
    void *stopped;
    pthread_join(thread, &stopped);
    ck_assert_ptr_nonnull(stopped);
    return 0;
}

START_TEST(another_thread_stops_one_run) {
    flex_solver *solver = flex_solver_new(context, 0, &error);
    flex_game *large = game_at("first-pentomino", NULL, NULL);
    flex_game *small = game_at("tac-tix", NULL, NULL);
    ck_assert_int_eq(flex_solver_stop(solver), 0);
    const solution found =
        solve_on(solver, large, WITH(.progress = have_it_stopped, .user = solver));
    ck_assert_uint_eq(found.report.ending, FLEX_RUN_STOPPED);
    ck_assert_int_eq(solve_on(solver, small, WITH(.wanted = 0)).value.result, 1);
    ck_assert_int_eq(flex_solver_stop(solver), 0);
    flex_game_free(small);
    flex_game_free(large);
    flex_solver_free(solver);
}
END_TEST

START_TEST(memory_stays_within_the_limit) {
    const uint64_t limit = 3 << 20;
    test_heap heap = {0};
    flex_context *home = context_on(&heap);
    flex_game *game = game_in(home, endless_work[_i].name, NULL, NULL);
    flex_solver *solver = flex_solver_new(home, limit, &error);
    const size_t before = heap.bytes;
    const uint32_t method = endless_work[_i].method;
    const bool keeps_all = method == FLEX_SOLVER_RETROGRADE || method == FLEX_SOLVER_BREADTH_FIRST;
    const solution found =
        solve_on(solver, game, WITH(.method = method, .nodes = keeps_all ? 0 : 300000));
    ck_assert_uint_eq(found.report.ending, keeps_all ? FLEX_RUN_MEMORY_LIMIT : FLEX_RUN_NODE_LIMIT);
    ck_assert_uint_le(found.report.memory_bytes, limit);
    ck_assert_uint_le(heap.peak_bytes - before, limit + limit / 50);
    flex_solver_free(solver);
    flex_game_free(game);
    flex_context_free(home);
    ck_assert_uint_eq(heap.bytes, 0);
}
END_TEST

START_TEST(the_smallest_memory_still_proves) {
    ck_assert_int_eq(solve_named("fox-and-hounds", 1 << 20, WITH(.wanted = 0)).value.result, 1);
    ck_assert_int_eq(solve_named("mini-mill-2", 1 << 20, WITH(.wanted = 0)).value.result,
                     FLEX_RESULT_DRAW);
    ck_assert_int_eq(solve_named("peg-solitaire", 1 << 20, WITH(.wanted = 0)).value.result,
                     FLEX_RESULT_SOLVED);
}
END_TEST

START_TEST(a_result_outlasts_a_detail_that_is_out_of_reach) {
    const solution found =
        solve_named("one-two", 0, WITH(.wanted = FLEX_SOLVE_DISTANCE, .nodes = 10000));
    ck_assert_int_eq(found.value.result, 1);
    ck_assert_uint_eq(found.value.flags, 0);
    ck_assert_uint_ne(found.report.best, FLEX_NO_MOVE);
    ck_assert_uint_eq(found.report.ending, FLEX_RUN_NODE_LIMIT);
}
END_TEST

START_TEST(tables_serve_the_next_position) {
    flex_solver *solver = flex_solver_new(context, 0, &error);
    flex_game *game = game_at("mini-mill-1", NULL, NULL);
    const solution first = solve_on(solver, game, WITH(.wanted = 0));
    ck_assert_uint_eq(first.report.flags, FLEX_REPORT_IGNORES_HISTORY);
    assert_ok(flex_game_play(game, first.report.best, &error));
    ck_assert_uint_eq(solve_on(solver, game, WITH(.wanted = 0)).report.nodes, 0);
    flex_solver_clear(solver, NULL);
    ck_assert_uint_gt(solve_on(solver, game, WITH(.wanted = 0)).report.nodes, 0);
    flex_game_free(game);
    flex_solver_free(solver);
}
END_TEST

START_TEST(a_game_stopped_by_repetition_is_over) {
    flex_solver *solver = flex_solver_new(context, 0, &error);
    flex_game *game =
        game_at("clenci:repetition=2", NULL, "b1-a1 a8-b8 a1-b1 b8-c8 b1-a1 c8-c7 a1-b1 c7-c8");
    const solution found = solve_on(solver, game, WITH(.wanted = FLEX_SOLVE_MOVES));
    ck_assert_int_eq(found.value.result, FLEX_RESULT_DRAW);
    ck_assert_uint_eq(found.report.best, FLEX_NO_MOVE);
    ck_assert_uint_eq(found.report.move_count, 0);
    flex_game_free(game);
    flex_solver_free(solver);
}
END_TEST

START_TEST(bad_arguments_are_named) {
    flex_solver *solver = flex_solver_new(context, 0, &error);
    flex_game *game = game_at("tic-tac-toe", NULL, NULL);
    flex_value value = FLEX_INIT(flex_value);
    flex_move move;
    ck_assert_ptr_null(flex_solver_new(NULL, 0, &error));
    assert_error(FLEX_ERROR_ARGUMENT, "context");
    assert_fails(flex_solver_run(NULL, game, NULL, &value, NULL, &error), FLEX_ERROR_ARGUMENT,
                 "solver");
    assert_fails(flex_solver_run(solver, NULL, NULL, &value, NULL, &error), FLEX_ERROR_ARGUMENT,
                 "game");
    assert_fails(flex_solver_run(solver, game, NULL, NULL, NULL, &error), FLEX_ERROR_ARGUMENT,
                 "flex_value");
    const struct {
        flex_solve_settings settings;
        int32_t code;
        const char *words;
    } cases[] = {{WITH(.seconds = -1), FLEX_ERROR_ARGUMENT, "seconds"},
                 {WITH(.method = 99), FLEX_ERROR_ARGUMENT, "no method 99"},
                 {WITH(.wanted = 1 << 20), FLEX_ERROR_ARGUMENT, "wanted"},
                 {WITH(.method = FLEX_SOLVER_BEAM), FLEX_ERROR_UNSUPPORTED, "needs a puzzle"},
                 {WITH(.method = FLEX_SOLVER_GRUNDY), FLEX_ERROR_UNSUPPORTED, "impartial"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_fails(flex_solver_run(solver, game, &cases[i].settings, &value, NULL, &error),
                     cases[i].code, cases[i].words);
    }
    solve_on(solver, game, WITH(.wanted = FLEX_SOLVE_LINE));
    assert_fails(flex_solver_move_value(solver, 0, &move, &value, &error), FLEX_ERROR_ARGUMENT,
                 "no move 0");
    ck_assert_int_eq(flex_solver_line(solver, &move, 1, &error), 9);
    ck_assert_int_eq(error.code, FLEX_ERROR_BUFFER);
    flex_solver_free(NULL);
    assert_fails(flex_solver_clear(NULL, &error), FLEX_ERROR_ARGUMENT, "solver");
    ck_assert_int_eq(flex_solver_stop(NULL), FLEX_ERROR_ARGUMENT);
    ck_assert_ptr_null(flex_solver_new(context, 512, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "at least"));
    flex_game_free(game);
    flex_solver_free(solver);
}
END_TEST

static const struct {
    const char *name;
    uint32_t method;
    int32_t result;
} small_work[] = {{"hexapawn", FLEX_SOLVER_AUTO, 1},
                  {"logicon:width=4,height=4", FLEX_SOLVER_AUTO, FLEX_RESULT_DRAW},
                  {"nim-cross", FLEX_SOLVER_GRUNDY, 1},
                  {"cellular-automata", FLEX_SOLVER_RETROGRADE, FLEX_RESULT_DRAW},
                  {"swap-row:men=2", FLEX_SOLVER_AUTO, FLEX_RESULT_SOLVED},
                  {"swap-square:size=3", FLEX_SOLVER_AUTO, FLEX_RESULT_SOLVED}};

START_TEST(each_allocation_may_fail) {
    const flex_solve_settings settings =
        WITH(.method = small_work[_i].method,
             .wanted = FLEX_SOLVE_DISTANCE | FLEX_SOLVE_LINE | FLEX_SOLVE_MOVES | FLEX_SOLVE_COUNT);
    test_heap heap = {0};
    flex_context *home = context_on(&heap);
    flex_game *game = game_in(home, small_work[_i].name, NULL, NULL);
    const size_t before = heap.bytes;
    for (uint64_t turn = 1; heap.refused <= heap.allocations; turn++) {
        heap.refused = heap.allocations + turn;
        flex_value value = FLEX_INIT(flex_value);
        flex_solve_report report = FLEX_INIT(flex_solve_report);
        flex_solver *solver = flex_solver_new(home, 0, &error);
        if (!solver || flex_solver_run(solver, game, &settings, &value, &report, &error) < 0) {
            ck_assert_int_eq(error.code, FLEX_ERROR_MEMORY);
        } else if (value.result != small_work[_i].result || report.ending != FLEX_RUN_FINISHED) {
            ck_assert(value.result == small_work[_i].result || value.result == FLEX_RESULT_NONE);
            ck_assert_uint_eq(report.ending, FLEX_RUN_MEMORY_LIMIT);
        }
        flex_solver_free(solver);
        ck_assert_uint_eq(heap.bytes, before);
    }
    flex_game_free(game);
    flex_context_free(home);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_time_runs_out, 0, COUNT_OF(endless_work));
    tcase_add_loop_test(tests, the_nodes_run_out, 0, COUNT_OF(endless_work));
    tcase_add_loop_test(tests, the_callback_stops_it, 0, COUNT_OF(endless_work));
    tcase_add_test(tests, another_thread_stops_one_run);
    tcase_add_loop_test(tests, memory_stays_within_the_limit, 0, COUNT_OF(endless_work));
    tcase_add_test(tests, the_smallest_memory_still_proves);
    tcase_add_test(tests, a_result_outlasts_a_detail_that_is_out_of_reach);
    tcase_add_test(tests, tables_serve_the_next_position);
    tcase_add_test(tests, a_game_stopped_by_repetition_is_over);
    tcase_add_test(tests, bad_arguments_are_named);
    tcase_add_loop_test(tests, each_allocation_may_fail, 0, COUNT_OF(small_work));
}
