/* The tree search for learners, with a network that knows nothing, against the solver. */
#include "support/support.h"

#include <math.h>

enum { GAMES = 2, MOST_BYTES = 1 << 13, CELLS = GAMES * FLEX_MAX_SITES };

typedef struct learner {
    flex_batch *batch;
    flex_spaces spaces;
    flex_tree_search_settings settings;
    uint8_t observations[GAMES * MOST_BYTES], masks[CELLS], proved[GAMES];
    float priors[CELLS], guesses[GAMES], policies[CELLS], action_values[CELLS], values[GAMES];
    uint32_t visits[CELLS];
    int32_t actions[GAMES];
} learner;

static learner l;

static void open_learner(flex_game *game, uint32_t simulations) {
    const flex_batch_settings settings = {.size = sizeof settings, .count = GAMES, .layout = 2};
    l = (learner){.spaces = FLEX_INIT(flex_spaces),
                  .settings = {.size = sizeof l.settings,
                               .simulations = simulations,
                               .memory_bytes = 16 << 20}};
    l.batch = flex_batch_new(game, &settings, &error);
    ck_assert_msg(l.batch, "%s", error.message);
    assert_ok(flex_game_spaces(game, 2, &l.spaces, &error));
    flex_game_free(game);
}

static int32_t try_search(void) {
    const flex_tree_search_results results = {.size = sizeof results,
                                              .actions = l.actions,
                                              .visits = l.visits,
                                              .policies = l.policies,
                                              .action_values = l.action_values,
                                              .values = l.values,
                                              .proved = l.proved};
    int32_t status = flex_batch_search_start(l.batch, &l.settings, &error);
    while (status >= 0 &&
           (status = flex_batch_search_leaves(l.batch, l.observations, l.masks, &error)) > 0) {
        status =
            flex_batch_search_answer(l.batch, (uint32_t)status, l.priors, l.guesses, 1, &error);
    }
    return status < 0 ? status : flex_batch_search_results(l.batch, &results, &error);
}

/* Returns the visits of the first game's root. */
static uint32_t search(void) {
    assert_ok(try_search());
    uint32_t visits = 0;
    float policy = 0;
    for (uint32_t action = 0; action < l.spaces.actions; action++) {
        visits += l.visits[action];
        policy += l.policies[action];
    }
    ck_assert_float_eq_tol(policy, 1, 1e-4F);
    return visits;
}

static int32_t solved_result(const flex_game *game) {
    flex_solver *solver = flex_solver_new(context, 1 << 20, &error);
    flex_value value = FLEX_INIT(flex_value);
    assert_ok(flex_solver_run(solver, game, NULL, &value, NULL, &error));
    flex_solver_free(solver);
    return value.result;
}

/* Among them are moves of several clicks, a commit, passes, and puzzles. */
static const struct {
    const char *name;
    int plies;
} small_games[] = {
    {"tic-tac-toe", 2}, {"hexapawn", 0}, {"nim-cross", 2},     {"connect-four:width=4,height=4", 8},
    {"othello", 54},    {"tac-tix", 5},  {"swap-row:men=2", 1}};

START_TEST(proved_values_are_the_solvers_and_are_played_out) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        flex_game *game = game_at(small_games[_i].name, NULL, NULL);
        uint64_t random = seed;
        play_at_random(game, &random, small_games[_i].plies);
        if (outcome_of(game).result != FLEX_RESULT_NONE) {
            assert_ok(flex_game_undo(game, 1, &error));
        }
        const int32_t result = solved_result(game);
        const int32_t mover = flex_game_mover(game);
        const float wanted = result == FLEX_RESULT_DRAW                        ? 0.0F
                             : result == mover || result == FLEX_RESULT_SOLVED ? 1.0F
                                                                               : -1.0F;
        open_learner(game, 400000);
        l.settings.noise = seed % 2 ? 0.25 : 0;
        search();
        ck_assert_msg(l.proved[0] && l.values[0] == wanted, "%s, seed %d: %f, not %f",
                      small_games[_i].name, (int)seed, l.values[0], wanted);
        float rewards[GAMES * 2];
        uint8_t ended[GAMES] = {0};
        const flex_batch_arrays arrays = {
            .size = sizeof arrays, .rewards = rewards, .terminated = ended};
        while (!ended[0]) {
            search();
            assert_ok(flex_batch_step(l.batch, l.actions, &arrays, &error));
        }
        ck_assert(rewards[mover] == wanted);
        flex_batch_free(l.batch);
    }
}
END_TEST

START_TEST(every_game_is_searched_in_any_memory) {
    for (int index = 0; index < builtin_game_count(); index++) {
        flex_entry entry = FLEX_INIT(flex_entry);
        assert_ok(flex_catalogue_entry(context, (uint32_t)index, &entry, &error));
        open_learner(game_at(entry.id, NULL, NULL), 24);
        l.settings.memory_bytes = index % 2 ? 20000 : 1 << 20;
        for (uint32_t step = 0; step < 40; step++) {
            l.settings.gumbel = step % 3 ? 0 : step;
            l.settings.noise = l.settings.temperature = l.settings.gumbel ? 0 : 0.5;
            l.settings.seed = step;
            ck_assert(search() >= 24 || l.proved[0]);
            assert_ok(flex_batch_step(l.batch, l.actions, NULL, &error));
        }
        flex_batch_free(l.batch);
    }
}
END_TEST

START_TEST(a_repetition_in_the_tree_is_a_draw) {
    flex_game *game = game_at("english-draughts:repetition=2", "B:WK32:BK1", "1-5 32-28 5-1");
    open_learner(flex_game_clone(game, &error), 50);
    for (uint32_t i = 0; i < GAMES; i++) {
        assert_ok(flex_batch_set_game(l.batch, i, game, &error));
    }
    flex_game_free(game);
    search();
    assert_ok(flex_batch_step(l.batch, l.actions, NULL, &error));
    /* The network finds every position good for its mover, so the draw is the best move. */
    l.guesses[0] = l.guesses[1] = 0.5F;
    l.settings.flags = FLEX_TREE_SEARCH_FRESH;
    l.settings.simulations = 2;
    search();
    ck_assert_int_eq(flex_batch_step(l.batch, l.actions, NULL, &error), GAMES);
    flex_batch_free(l.batch);
}
END_TEST

START_TEST(a_step_keeps_the_subtree) {
    open_learner(game_at("connect-four", NULL, NULL), 70);
    l.priors[3] = l.priors[7 + 3] = 1;
    ck_assert_uint_eq(search(), 70);
    ck_assert(l.actions[0] == 3 && l.visits[3] == 70);
    assert_ok(flex_batch_step(l.batch, l.actions, NULL, &error));
    ck_assert_uint_eq(search(), 69 + 70);
    l.settings.flags = FLEX_TREE_SEARCH_FRESH;
    ck_assert_uint_eq(search(), 70);
    flex_batch_free(l.batch);
}
END_TEST

START_TEST(sequential_halving_narrows_the_visits) {
    open_learner(game_at("tic-tac-toe", NULL, NULL), 48);
    l.settings.gumbel = 8;
    search();
    int counts[49] = {0};
    for (int action = 0; action < 9; action++) {
        counts[l.visits[action]]++;
    }
    ck_assert(counts[0] == 1 && counts[2] == 4 && counts[2 + 4] == 2 && counts[2 + 4 + 8] == 2);
    ck_assert_uint_eq(l.visits[l.actions[0]], 14);
    flex_batch_free(l.batch);
}
END_TEST

START_TEST(a_bad_answer_changes_nothing) {
    open_learner(game_at("connect-four", NULL, NULL), 5);
    const flex_tree_search_results none = FLEX_INIT(flex_tree_search_results);
    assert_fails(flex_batch_search_leaves(l.batch, l.observations, NULL, &error),
                 FLEX_ERROR_ARGUMENT, "no search");
    assert_ok(flex_batch_search_start(l.batch, &l.settings, &error));
    assert_fails(flex_batch_search_results(l.batch, &none, &error), FLEX_ERROR_ARGUMENT,
                 "no answer");
    assert_fails(flex_batch_search_leaves(l.batch, NULL, NULL, &error), FLEX_ERROR_ARGUMENT,
                 "observations");
    ck_assert_int_eq(flex_batch_search_leaves(l.batch, l.observations, NULL, &error), GAMES);
#define ANSWER(count, values)                                                                      \
    flex_batch_search_answer(l.batch, count, l.priors, l.guesses, values, &error)
    assert_fails(ANSWER(1, 1), FLEX_ERROR_ARGUMENT, "2 leaves are waiting");
    assert_fails(ANSWER(2, 3), FLEX_ERROR_ARGUMENT, "not 3");
    l.priors[9] = NAN;
    assert_fails(ANSWER(2, 1), FLEX_ERROR_ARGUMENT, "action 2 in row 1");
    l.priors[9] = 0;
    l.guesses[1] = 2;
    assert_fails(ANSWER(2, 1), FLEX_ERROR_ARGUMENT, "row 1 is 2");
    l.guesses[1] = 0;
    assert_ok(ANSWER(2, 1));
    ck_assert_int_eq(flex_batch_search_leaves(l.batch, l.observations, NULL, &error), GAMES);
    assert_ok(flex_batch_reset(l.batch, NULL, &error));
    assert_fails(ANSWER(2, 1), FLEX_ERROR_ARGUMENT, "last changed");
    ck_assert_uint_eq(search(), 5);

    l.settings.noise = NAN;
    assert_fails(try_search(), FLEX_ERROR_ARGUMENT, "`noise`");
    l.settings.noise = l.settings.gumbel = 1;
    assert_fails(try_search(), FLEX_ERROR_ARGUMENT, "`gumbel`");
    l.settings.gumbel = 0;
    l.settings.memory_bytes = 100;
    assert_fails(try_search(), FLEX_ERROR_ARGUMENT, "need at least");
    assert_fails(flex_batch_search_start(NULL, NULL, &error), FLEX_ERROR_ARGUMENT, "batch");
    flex_batch_free(l.batch);
}
END_TEST

START_TEST(memory_is_bounded_and_may_fail) {
    for (uint64_t refused = 1, reached = 1; refused <= reached; refused++) {
        test_heap heap = {0};
        flex_context *home = context_on(&heap);
        open_learner(game_in(home, "english-draughts", NULL, NULL), 500);
        const uint64_t before = heap.allocations;
        const size_t bytes = heap.bytes;
        heap.refused = before + refused;
        l.settings.memory_bytes = 30000;
        const int32_t status = try_search();
        reached = heap.allocations - before + (status < 0);
        ck_assert(status >= 0 || status == FLEX_ERROR_MEMORY);
        heap.refused = 0;
        ck_assert_uint_ge(search(), 500);
        /* Beside the trees, only the games' histories grow, by the depth of the search. */
        ck_assert_uint_le(heap.bytes - bytes, 30000 + 5000);
        flex_batch_free(l.batch);
        flex_context_free(home);
        ck_assert_uint_eq(heap.bytes, 0);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, proved_values_are_the_solvers_and_are_played_out, 0,
                        COUNT_OF(small_games));
    tcase_add_test(tests, every_game_is_searched_in_any_memory);
    tcase_add_test(tests, a_repetition_in_the_tree_is_a_draw);
    tcase_add_test(tests, a_step_keeps_the_subtree);
    tcase_add_test(tests, sequential_halving_narrows_the_visits);
    tcase_add_test(tests, a_bad_answer_changes_nothing);
    tcase_add_test(tests, memory_is_bounded_and_may_fail);
}
