/* The exact solvers of the drop games: against minimax at every size, and against known answers. */
#include "test_rows_minimax.h"

#include "games/drop/follow.h"
#include "games/drop/zugzwang.h"

static flex_solver *new_solver(uint64_t bytes) {
    flex_solver *solver = flex_solver_new(context, bytes, &error);
    ck_assert_msg(solver, "%s", error.message);
    return solver;
}

/* The value on minimax's scale; only its sign if the distance is not wanted. */
static int solved_value(flex_solver *solver, const flex_game *game, uint32_t wanted,
                        uint32_t threads, flex_move *best) {
    const flex_solve_settings settings = {
        .size = sizeof settings, .threads = threads, .wanted = wanted};
    flex_solve_report report = FLEX_INIT(flex_solve_report);
    flex_value value = FLEX_INIT(flex_value);
    assert_ok(flex_solver_run(solver, game, &settings, &value, &report, &error));
    ck_assert_uint_eq(value.kind, FLEX_VALUE_EXACT);
    *best = report.best;
    return value.at_least[flex_game_mover(game)] * (wanted ? WON - (int)value.plies : 1);
}

/* Starts again and plays at random, shunning moves that lose at once or leave a win, until `plies`
 * are played. False if it runs out of such moves. */
static bool play_quietly(flex_game *game, uint32_t plies, uint64_t *random) {
    const drop_config *config = flex_game_engine(game)->config;
    (void)flex_game_undo(game, (uint32_t)flex_game_plies(game), NULL);
    while (plies--) {
        const drop_state *now = flex_game_state(game);
        const uint64_t taken = now->mine | now->theirs;
        const uint64_t cells = drop_safe_landings(drop_landings(config, taken),
                                                  drop_threats(config, now->theirs, taken));
        if (flex_game_play(game, flex_random_bit(cells, flex_random(random)), NULL) < 0) {
            return false;
        }
    }
    return move_count_of(game) > 0;
}

static void check_claims(oracle *self, const board *state, int value) {
    const drop_config *config = self->engine->config;
    const uint64_t mine = state->words[0];
    const uint64_t theirs = state->words[1];
    const int empty = (int)(config->cells - flex_count(mine | theirs));
    const int32_t claim = drop_follow(config, theirs, mine,
                                      drop_threats(config, theirs, mine | theirs), (uint32_t)empty);
    const int score = -sign_of(value) * ((empty - (WON - abs(value))) / 2 + 1);
    if (claim > score) {
        ck_abort_msg("following is said to score %d, but best play scores %d", claim, score);
    }
    uint32_t steps;
    if (value >= 0 && drop_wins_by_zugzwang(config, theirs, mine, &steps)) {
        ck_abort_msg("zugzwang is said to win, but best play scores %d", score);
    }
    if (!keeps_a_best_move(self, state, value)) {
        ck_abort_msg("the useful moves lack a best one");
    }
    self->claims += claim > 0;
}

/* One of the 25 boards, in one of the two copies of the code. */
static flex_game *game_of_size(int index) {
    char name[64];
    (void)snprintf(name, sizeof name, "logicon:width=%d,height=%d", 4 + index % 5, 4 + index / 5);
    return game_in(index % 2 ? context : portable_context, name, NULL, NULL);
}

static uint32_t cells_of(const flex_game *game) {
    return ((const drop_config *)flex_game_engine(game)->config)->cells;
}

START_TEST(every_size_agrees_with_minimax) {
    flex_game *game = game_of_size(_i);
    flex_solver *solver = flex_solver_new(flex_game_context(game), 1 << 20, &error);
    oracle *judge = oracle_for(game);
    uint64_t random = 1;
    judge->visit = check_claims;
    for (int round = 0; round < 16; round++) {
        while (!play_quietly(game, cells_of(game) - 14 + (uint32_t)(round % 8 * (round % 3)),
                             &random)) {
        }
        const board state = board_of(game);
        const int value = value_of(judge, &state);
        flex_move best;
        ck_assert_int_eq(solved_value(solver, game, 0, 1, &best), sign_of(value));
        ck_assert_int_eq(sign_of(best_of(judge, &state, &best, 1)), sign_of(value));
        ck_assert_int_eq(solved_value(solver, game, FLEX_SOLVE_DISTANCE, 1, &best), value);
        ck_assert_int_eq(best_of(judge, &state, &best, 1), value);
    }
    ck_assert_int_gt(judge->claims, 0);
    free(judge);
    flex_solver_free(solver);
    flex_game_free(game);
}
END_TEST

/* Minimax reaches only late positions, which leave few spares to play out. */
START_TEST(zugzwang_wins_agree_with_search) {
    flex_game *game = game_of_size(_i);
    const drop_config *config = flex_game_engine(game)->config;
    flex_solver *solver = flex_solver_new(flex_game_context(game), 4 << 20, &error);
    uint64_t random = 2;
    int found = 0;
    for (uint32_t round = 0; round < 100000 && found < 12; round++) {
        if (!play_quietly(game, (config->cells > 32 ? config->cells - 26 : 6) + round % 6,
                          &random)) {
            continue;
        }
        const drop_state *now = flex_game_state(game);
        uint32_t steps;
        flex_move best;
        if (drop_wins_by_zugzwang(config, now->theirs, now->mine, &steps) && steps > 1) {
            ck_assert_int_eq(solved_value(solver, game, 0, 1, &best), FLEX_WORTH_LOSS);
            found++;
        }
    }
    ck_assert_int_gt(found, 0);
    flex_solver_free(solver);
    flex_game_free(game);
}
END_TEST

static flex_solve_report by_proof_numbers(flex_solver *solver, const flex_game *game,
                                          uint64_t nodes, flex_value *value) {
    const flex_solve_settings settings = {
        .size = sizeof settings, .threads = 2, .method = FLEX_SOLVER_PROOF_NUMBERS, .nodes = nodes};
    flex_solve_report report = FLEX_INIT(flex_solve_report);
    *value = (flex_value)FLEX_INIT(flex_value);
    assert_ok(flex_solver_run(solver, game, &settings, value, &report, &error));
    return report;
}

/* The two methods take turns on one solver, whose table they lay out differently. */
START_TEST(proof_numbers_agree_with_search) {
    flex_game *game = game_of_size(_i);
    flex_solver *solver = flex_solver_new(flex_game_context(game), 40 << 20, &error);
    uint64_t random = 3;
    for (uint32_t round = 0; round < 4; round++) {
        while (
            !play_quietly(game, (cells_of(game) > 20 ? cells_of(game) - 17 : 4) + round, &random)) {
        }
        flex_value value;
        flex_move best;
        const flex_solve_report report = by_proof_numbers(solver, game, 0, &value);
        const int worth = value.at_least[flex_game_mover(game)];
        ck_assert_uint_eq(value.kind, FLEX_VALUE_EXACT);
        ck_assert_int_eq(worth, solved_value(solver, game, 0, 1, &best));
        assert_ok(flex_game_play(game, report.best, &error));
        ck_assert_int_eq(worth, -solved_value(solver, game, 0, 1, &best));
    }
    flex_solver_free(solver);
    flex_game_free(game);
}
END_TEST

/* The general proof-number search needs millions of nodes for this board. */
START_TEST(proof_numbers_go_on_after_a_limit_and_win_by_zugzwang) {
    flex_game *game = game_at("logicon:width=6,height=4", NULL, NULL);
    flex_solver *solver = new_solver(40 << 20);
    flex_value value;
    ck_assert_uint_eq(by_proof_numbers(solver, game, 100, &value).ending, FLEX_RUN_NODE_LIMIT);
    ck_assert_uint_ne(value.kind, FLEX_VALUE_EXACT);
    ck_assert_uint_eq(by_proof_numbers(solver, game, 100000, &value).ending, FLEX_RUN_FINISHED);
    ck_assert_int_eq(value.result, 1);
    flex_solver_free(solver);
    flex_game_free(game);
}
END_TEST

/* Cuts a line of file numbers and a value off `rest`, and sets the game up. */
static int next_case(char **rest, char separator, flex_game *game) {
    char *line = next_field(rest, '\n');
    ck_assert_ptr_nonnull(line);
    assert_ok(flex_game_undo(game, (uint32_t)flex_game_plies(game), &error));
    for (const char *file = next_field(&line, separator); *file; file++) {
        assert_ok(flex_game_play_text(game, (char[]){*file, '\0'}, &error));
    }
    return (int)strtol(line, NULL, 10);
}

START_TEST(the_solved_logicon_positions_hold) {
    char *text = read_test_file("reference/logicon-solved.tsv", NULL);
    char *rest = strchr(text, '\n') + 1;
    flex_game *game = game_at("logicon", NULL, NULL);
    flex_solver *solver = new_solver(64 << 20);
    do {
        flex_move best;
        const int expected = next_case(&rest, '\t', game);
        ck_assert_int_eq(solved_value(solver, game, 0, 1, &best), expected);
    } while (rest && *rest);
    flex_solver_free(solver);
    flex_game_free(game);
    free(text);
}
END_TEST

/* The smallest table overflows on the harder sets. */
static const struct {
    const char *path;
    int count;
    uint32_t threads;
    uint64_t bytes;
} public_sets[] = {
    {"solved/Test_L3_R1", 200, 1, 0}, {"solved/Test_L2_R1", 200, 1, 0},
    {"solved/Test_L1_R1", 100, 1, 0}, {"solved/Test_L2_R2", 60, 1, 1 << 20},
    {"solved/Test_L2_R2", 60, 3, 0},  {"solved/Test_L1_R2", 4, 2, 1 << 20},
};

START_TEST(the_scores_of_pascal_pons_hold) {
    char *text = read_public_file(public_sets[_i].path, NULL);
    char *rest = text;
    flex_game *game = game_at("connect-four", NULL, NULL);
    flex_solver *solver = new_solver(public_sets[_i].bytes);
    for (int i = 0; i < public_sets[_i].count; i++) {
        flex_move best;
        const int expected = next_case(&rest, ' ', game);
        const int value =
            solved_value(solver, game, FLEX_SOLVE_DISTANCE, public_sets[_i].threads, &best);
        const int length = flex_game_plies(game) + WON - abs(value);
        ck_assert_int_eq(sign_of(value) * (22 - (length + 1) / 2), expected);
    }
    flex_solver_free(solver);
    flex_game_free(game);
    free(text);
}
END_TEST

/* Red has d1, d2 and e1, and can make three of four cells in rank 1 or in file d. */
START_TEST(the_noisy_moves_are_those_that_threaten_to_win) {
    flex_game *game = game_at("logicon", NULL, "d h e h d a");
    const flex_engine *engine = flex_game_engine(game);
    flex_move moves[8];
    const uint32_t count = engine->hooks->noisy_moves(engine->config, flex_game_state(game), moves);
    ck_assert_uint_eq(count, 5);
    for (uint32_t i = 0; i < count; i++) {
        ck_assert_int_eq(text_of(game, moves[i])[0], "bcdfg"[i]);
    }
    flex_game_free(game);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_noisy_moves_are_those_that_threaten_to_win);
    tcase_add_loop_test(tests, every_size_agrees_with_minimax, 0, 25);
    tcase_add_loop_test(tests, zugzwang_wins_agree_with_search, 0, 25);
    tcase_add_loop_test(tests, proof_numbers_agree_with_search, 0, 25);
    tcase_add_test(tests, proof_numbers_go_on_after_a_limit_and_win_by_zugzwang);
    tcase_add_test(tests, the_solved_logicon_positions_hold);
    add_public_test(tests, the_scores_of_pascal_pons_hold, COUNT_OF(public_sets));
}
