/* Holds the wolf's own solver to retrograde analysis, and checks its proof at printed size. */
#include "support/support.h"

#include <flex/board.h>

static int32_t winner_by(flex_solver *solver, const flex_game *game, uint32_t method,
                         flex_move *best) {
    const flex_solve_settings settings = {.size = sizeof settings, .method = method};
    flex_value value = FLEX_INIT(flex_value);
    flex_solve_report report = FLEX_INIT(flex_solve_report);
    assert_ok(flex_solver_run(solver, game, &settings, &value, &report, &error));
    ck_assert_uint_eq(value.kind, FLEX_VALUE_EXACT);
    *best = report.best;
    return value.result;
}

/* The wolf on rank 8, and lambs on some dark cells of ranks 5 and 6. */
static void write_ending(uint64_t *random, char *text) {
    memcpy(text, "......../......../......../......../......../......../......../........ 0", 74);
    for (int lamb = 0; lamb < 9; lamb++) {
        const uint32_t rank = 4 + flex_below(flex_random(random), 2);
        text[9 * rank + rank % 2 + 2 * flex_below(flex_random(random), 4)] = 'L';
    }
    text[9 * 7 + 1 + 2 * flex_below(flex_random(random), 4)] = 'W';
    text[72] = (char)('0' + flex_below(flex_random(random), 2));
}

START_TEST(agrees_with_retrograde_analysis_on_endings) {
    flex_solver *search = flex_solver_new(context, 0, &error);
    flex_solver *table = flex_solver_new(context, 0, &error);
    uint64_t random = 1;
    int wins[2] = {0};
    for (int round = 0; round < 60; round++) {
        char text[80];
        write_ending(&random, text);
        flex_game *game = game_at("wolf-and-lambs", text, NULL);
        flex_move best;
        const int32_t winner = winner_by(table, game, FLEX_SOLVER_RETROGRADE, &best);
        ck_assert_int_eq(winner_by(search, game, FLEX_SOLVER_SEARCH, &best), winner);
        if (best != FLEX_NO_MOVE) {
            assert_ok(flex_game_play(game, best, &error));
            ck_assert_int_eq(winner_by(table, game, FLEX_SOLVER_RETROGRADE, &best), winner);
        }
        wins[winner == 1]++;
        flex_game_free(game);
    }
    ck_assert(wins[0] >= 5 && wins[1] >= 5);
    flex_solver_free(search);
    flex_solver_free(table);
}
END_TEST

enum { SEEN_SLOTS = 1 << 16 };

/* Plays the solver's lambs against every move of the wolf, to the end of every game. */
static void assert_lambs_win(flex_solver *solver, flex_game *game, uint64_t *seen) {
    uint64_t *slot = &seen[flex_game_hash(game) % SEEN_SLOTS];
    if (*slot == flex_game_hash(game)) {
        return;
    }
    *slot = flex_game_hash(game);
    flex_move moves[32];
    int32_t count = flex_game_moves(game, moves, COUNT_OF(moves), &error);
    if (count <= 0) {
        ck_assert_int_eq(outcome_of(game).result, 1);
    } else if (flex_game_mover(game) == 1) {
        ck_assert_int_eq(winner_by(solver, game, FLEX_SOLVER_AUTO, moves), 1);
        count = 1;
    }
    for (int32_t i = 0; i < count; i++) {
        assert_ok(flex_game_play(game, moves[i], &error));
        assert_lambs_win(solver, game, seen);
        assert_ok(flex_game_undo(game, 1, &error));
    }
}

START_TEST(the_lambs_beat_every_wolf) {
    flex_solver *solver = flex_solver_new(context, 0, &error);
    flex_game *game = game_at("wolf-and-lambs", NULL, NULL);
    uint64_t *seen = calloc(SEEN_SLOTS, sizeof *seen);
    ck_assert_ptr_nonnull(seen);
    assert_lambs_win(solver, game, seen);
    free(seen);
    flex_game_free(game);
    flex_solver_free(solver);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, agrees_with_retrograde_analysis_on_endings);
    tcase_add_test(tests, the_lambs_beat_every_wolf);
}
