/* The solvers on the built-in games: known values, and one method against another. */
#include "solving.h"

enum { VALUE_ROWS = 28 };

static int32_t result_named(const char *text) {
    return !strcmp(text, "draw")     ? FLEX_RESULT_DRAW
           : !strcmp(text, "solved") ? FLEX_RESULT_SOLVED
                                     : (int32_t)strtol(text, NULL, 10);
}

static void check_winning_moves(flex_solver *solver, const flex_game *game, const char *expected) {
    char listed[512];
    (void)snprintf(listed, sizeof listed, " %s ", expected);
    const solution found = solve_on(solver, game, WITH(.wanted = FLEX_SOLVE_MOVES));
    for (uint32_t i = 0; i < found.report.move_count; i++) {
        flex_move move;
        const flex_value value = value_of_move(solver, i, &move);
        char word[FLEX_MAX_MOVE_TEXT + 2];
        (void)snprintf(word, sizeof word, " %s ", text_of(game, move));
        ck_assert_uint_eq(value.kind, FLEX_VALUE_EXACT);
        ck_assert_msg((value.result == 0) == (strstr(listed, word) != NULL), "move%s", word);
    }
}

START_TEST(reference_values) {
    char *file = read_test_file("reference/values.tsv", NULL);
    char *rest = file;
    char *row = NULL;
    for (int i = 0; i <= _i + 1; i++) {
        row = next_field(&rest, '\n');
    }
    ck_assert(_i + 1 < VALUE_ROWS || !rest || !*rest);
    const char *name = next_field(&row, '\t');
    const int32_t result = result_named(next_field(&row, '\t'));
    const char *plies = next_field(&row, '\t');
    const char *winning = next_field(&row, '\t');
    flex_game *game = game_at(name, NULL, NULL);
    flex_solver *solver = flex_solver_new(context, 0, &error);
    const solution found = solve_on(solver, game,
                                    WITH(.wanted = FLEX_SOLVE_DISTANCE | FLEX_SOLVE_LINE,
                                         .threads = result == FLEX_RESULT_SOLVED ? 2 : 1));
    ck_assert_msg(found.value.result == result, "%s: %d", name, found.value.result);
    ck_assert_uint_eq(found.report.ending, FLEX_RUN_FINISHED);
    if (plies && *plies) {
        ck_assert_msg(found.value.flags & FLEX_VALUE_BEST_PLIES, "%s", name);
        ck_assert_int_eq(found.value.plies, strtol(plies, NULL, 10));
        ck_assert_uint_eq(found.report.line_length, found.value.plies);
        ck_assert_int_eq(outcome_after(game, &found).result, result);
    }
    if (winning && *winning) {
        check_winning_moves(solver, game, winning);
    }
    flex_solver_free(solver);
    flex_game_free(game);
    free(file);
}
END_TEST

static const struct {
    const char *name;
    int random_plies;
    uint32_t method;
} pairings[] = {
    {"tac-tix", 1, FLEX_SOLVER_PROOF_NUMBERS},
    {"hexapawn:width=4,height=4", 0, FLEX_SOLVER_SEARCH},
    {"impasse:size=5,block=2", 0, FLEX_SOLVER_PROOF_NUMBERS},
    {"logicon:width=4,height=4", 2, FLEX_SOLVER_AUTO},
    {"othello", 52, FLEX_SOLVER_AUTO},
    {"reversi", 56, FLEX_SOLVER_AUTO},
    {"cumul", 6, FLEX_SOLVER_AUTO},
    {"one-two:width=3,height=5", 1, FLEX_SOLVER_GRUNDY},
    {"crumbs:width=6,height=6", 0, FLEX_SOLVER_GRUNDY},
    {"mini-mill-1", 2, FLEX_SOLVER_AUTO},
};

/* Retrograde analysis uses neither theory nor pruning, and so is a check on both. */
START_TEST(methods_agree_with_retrograde_analysis) {
    flex_solver *table = flex_solver_new(context, 0, &error);
    flex_solver *solver = flex_solver_new(context, 0, &error);
    for (uint64_t seed = 0; seed < 3; seed++) {
        uint64_t random = seed;
        flex_game *game = game_at(pairings[_i].name, NULL, NULL);
        play_at_random(game, &random, pairings[_i].random_plies);
        do {
            const uint32_t wanted = FLEX_SOLVE_DISTANCE | FLEX_SOLVE_MOVES;
            const solution expected =
                solve_on(table, game, WITH(.method = FLEX_SOLVER_RETROGRADE, .wanted = wanted));
            const solution found = solve_on(
                solver, game,
                WITH(.method = pairings[_i].method, .wanted = wanted, .threads = 1 + seed % 2));
            ck_assert_uint_eq(found.value.kind, FLEX_VALUE_EXACT);
            ck_assert_int_eq(found.value.result, expected.value.result);
            ck_assert_uint_eq(found.value.plies, expected.value.plies);
            for (uint32_t i = 0; i < expected.report.move_count; i++) {
                flex_move move;
                const flex_value due = value_of_move(table, i, &move);
                const flex_value value = value_of_move(solver, i, &move);
                ck_assert_int_eq(value.result, due.result);
                ck_assert(value.result == FLEX_RESULT_DRAW || value.plies == due.plies);
                ck_assert(move != found.report.best || due.result == expected.value.result);
            }
        } while (play_at_random(game, &random, 1));
        flex_game_free(game);
    }
    flex_solver_free(solver);
    flex_solver_free(table);
}
END_TEST

/* One row of one-two is Kayles. */
START_TEST(grundy_values_of_kayles) {
    const uint32_t kayles[] = {0, 1, 2, 3, 1, 4, 3, 2, 1};
    char name[64];
    (void)snprintf(name, sizeof name, "one-two:width=%d,height=1", _i);
    const solution found = solve_named(name, 0, WITH(.method = FLEX_SOLVER_GRUNDY));
    ck_assert(found.report.flags & FLEX_REPORT_HAS_GRUNDY);
    ck_assert_uint_eq(found.report.grundy, kayles[_i]);
}
END_TEST

START_TEST(threads_change_no_value) {
    const struct {
        const char *name;
        uint32_t method;
    } cases[] = {
        {"triplet:size=4", FLEX_SOLVER_SEARCH},    {"tac-tix", FLEX_SOLVER_PROOF_NUMBERS},
        {"clenci:size=4", FLEX_SOLVER_RETROGRADE}, {"swap-corners", FLEX_SOLVER_BREADTH_FIRST},
        {"swap-corners", FLEX_SOLVER_DEPTH_FIRST}, {"half-board-solitaire", FLEX_SOLVER_BEAM}};
    flex_solve_settings settings = WITH(.method = cases[_i].method);
    const solution alone = solve_named(cases[_i].name, 0, settings);
    settings.threads = 4;
    const solution team = solve_named(cases[_i].name, 0, settings);
    ck_assert_uint_eq(team.value.kind, FLEX_VALUE_EXACT);
    ck_assert_int_eq(team.value.result, alone.value.result);
    ck_assert_uint_eq(team.report.positions, alone.report.positions);
}
END_TEST

START_TEST(a_theory_answers_at_once_and_states_its_method) {
    const solution found = solve_named("one-two", 0, WITH(.wanted = FLEX_SOLVE_LINE));
    ck_assert_int_eq(found.value.result, 1);
    ck_assert_uint_eq(found.report.method, FLEX_SOLVER_THEORY);
    ck_assert_uint_gt(strlen(found.report.theory), 20);
    ck_assert_uint_ge(found.report.line_length, 32);
}
END_TEST

START_TEST(the_triangle_has_its_known_count) {
    const solution found =
        solve_named("peg-solitaire:board=triangle", 0, WITH(.wanted = FLEX_SOLVE_COUNT));
    ck_assert_uint_eq(found.report.solutions, 29760);
    ck_assert_uint_eq(found.value.plies, 13);
}
END_TEST

START_TEST(large_puzzles_are_solved) {
    const char *names[] = {"peg-solitaire:goal=d4", "half-board-solitaire", "star-halma:players=1"};
    flex_game *game = game_at(names[_i], NULL, NULL);
    const solution found = solve_named(names[_i], 0, WITH(.max_plies = 40));
    ck_assert_uint_le(found.report.line_length, 40);
    ck_assert_int_eq(outcome_after(game, &found).result, FLEX_RESULT_SOLVED);
    flex_game_free(game);
}
END_TEST

START_TEST(impossible_puzzles_need_no_search) {
    const char *names[] = {"peg-solitaire:board=french,hole=d4,goal=d4",
                           "half-board-solitaire:target=5"};
    const solution found = solve_named(names[_i], 0, WITH(.wanted = FLEX_SOLVE_COUNT));
    ck_assert_int_eq(found.value.result, FLEX_RESULT_FAILED);
    ck_assert_uint_eq(found.report.nodes, 0);
    ck_assert_uint_eq(found.report.flags, FLEX_REPORT_HAS_SOLUTIONS);
}
END_TEST

START_TEST(no_solution_within_the_length_is_not_a_failure) {
    const solution found = solve_named("swap-corners", 0, WITH(.max_plies = 45));
    ck_assert_uint_eq(found.value.kind, FLEX_VALUE_UNKNOWN);
    ck_assert_uint_eq(found.report.ending, FLEX_RUN_UNDECIDED);
    ck_assert_uint_ge(found.report.depth, 45);
    ck_assert_uint_eq(solve_named("swap-corners", 0, WITH(.max_plies = 46)).value.plies, 46);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, reference_values, 0, VALUE_ROWS);
    tcase_add_loop_test(tests, methods_agree_with_retrograde_analysis, 0, COUNT_OF(pairings));
    tcase_add_loop_test(tests, grundy_values_of_kayles, 1, 9);
    tcase_add_loop_test(tests, threads_change_no_value, 0, 6);
    tcase_add_test(tests, a_theory_answers_at_once_and_states_its_method);
    tcase_add_test(tests, the_triangle_has_its_known_count);
    tcase_add_loop_test(tests, large_puzzles_are_solved, 0, 3);
    tcase_add_loop_test(tests, impossible_puzzles_need_no_search, 0, 2);
    tcase_add_test(tests, no_solution_within_the_length_is_not_a_failure);
}
