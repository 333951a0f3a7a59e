/* Clocks, pondering, a search among some moves, and advice on draws and resigning. */
#include "search/searching.h"

#include <math.h>

static flex_clock clock_of(const char *text) {
    flex_clock clock = FLEX_INIT(flex_clock);
    assert_ok(flex_clock_parse(&clock, text, &error));
    return clock;
}

static flex_move move_in(const flex_game *game, const char *text) {
    flex_move move;
    assert_ok(flex_game_parse_move(game, text, &move, &error));
    return move;
}

START_TEST(a_clock_keeps_its_account) {
    flex_clock clock = clock_of("60+0.5");
    ck_assert_int_eq(flex_clock_charge(&clock, 10.25, &error), 0);
    ck_assert(clock.seconds == 50.25 && clock.increment == 0.5 && clock.moves_to_go == 0);
    ck_assert_int_eq(flex_clock_charge(&clock, 50.5, &error), 1);
    ck_assert(clock.seconds == 0);

    clock = clock_of("2/10+1");
    ck_assert_int_eq(flex_clock_charge(&clock, 4, &error), 0);
    ck_assert(clock.seconds == 7 && clock.moves_to_go == 1);
    ck_assert_int_eq(flex_clock_charge(&clock, 7, &error), 0);
    ck_assert(clock.seconds == 11 && clock.moves_to_go == 2);
}
END_TEST

static const char *const bad_controls[] = {
    "", "0", "-5", "5+", "+1", "0/60", "1.5/60", "40/", "5:00", "1e3", "1..2", "5 ", "99999999999"};

START_TEST(a_bad_time_control_changes_nothing) {
    flex_clock clock = clock_of("7");
    assert_fails(flex_clock_parse(&clock, bad_controls[_i], &error), FLEX_ERROR_ARGUMENT,
                 "no time control");
    ck_assert(clock.seconds == 7);
}
END_TEST

START_TEST(bad_arguments_are_refused) {
    flex_game *game = game_at("othello", NULL, NULL);
    flex_search *search = search_in(context, 0);
    flex_clock clock = clock_of("7");
    const flex_move illegal = FLEX_NO_MOVE;
    assert_fails(flex_clock_parse(NULL, "5", &error), FLEX_ERROR_ARGUMENT, "clock");
    assert_fails(flex_clock_parse(&clock, NULL, &error), FLEX_ERROR_ARGUMENT, "text");
    assert_fails(flex_clock_charge(NULL, 1, &error), FLEX_ERROR_ARGUMENT, "clock");
    assert_fails(flex_clock_charge(&clock, NAN, &error), FLEX_ERROR_ARGUMENT, "0 seconds or more");
    assert_fails(
        flex_search_run(search, game, SETTINGS(.clock = &clock, .seconds = -1), NULL, &error),
        FLEX_ERROR_ARGUMENT, "0 seconds or more");
    clock.seconds = INFINITY;
    assert_fails(flex_search_run(search, game, SETTINGS(.clock = &clock), NULL, &error),
                 FLEX_ERROR_ARGUMENT, "finite");
    assert_fails(flex_search_run(search, game, SETTINGS(.move_count = 1), NULL, &error),
                 FLEX_ERROR_ARGUMENT, "moves");
    ck_assert_int_eq(
        flex_search_run(search, game, SETTINGS(.moves = &illegal, .move_count = 1), NULL, &error),
        FLEX_ERROR_ILLEGAL);
    assert_fails(flex_search_ponder(NULL, game, NULL, NULL, &error), FLEX_ERROR_ARGUMENT, "search");
    assert_fails(flex_search_ponder(search, NULL, NULL, NULL, &error), FLEX_ERROR_ARGUMENT, "game");
    assert_fails(flex_search_advice(NULL, 0, &error), FLEX_ERROR_ARGUMENT, "search");
    assert_fails(flex_search_advice(search, 0, &error), FLEX_ERROR_ARGUMENT, "not been run");
    run_search(search, game, SETTINGS(.depth = 1));
    assert_fails(flex_search_advice(search, 2, &error), FLEX_ERROR_ARGUMENT, "no player 2");
    flex_search_free(search);
    flex_game_free(game);
}
END_TEST

static int32_t stop_at_once(void *user, const flex_progress *progress) {
    (void)user;
    (void)progress;
    return 1;
}

START_TEST(a_clock_is_one_more_limit) {
    flex_game *game = game_at("english-draughts", NULL, NULL);
    flex_search *search = search_in(context, 0);
    const flex_clock ample = clock_of("1000000");
    const flex_clock scarce = clock_of("0.3");
    const flex_clock spent = FLEX_INIT(flex_clock);
    const uint32_t method = _i ? FLEX_SEARCH_MCTS : FLEX_SEARCH_ALPHA_BETA;
    ck_assert_uint_eq(run_search(search, game, SETTINGS(.method = method, .clock = &scarce)).ending,
                      FLEX_RUN_TIME_LIMIT);
    ck_assert_uint_eq(run_search(search, game, SETTINGS(.method = method, .clock = &spent)).ending,
                      FLEX_RUN_TIME_LIMIT);
    ck_assert_uint_eq(
        run_search(search, game, SETTINGS(.method = method, .clock = &ample, .seconds = 0.01))
            .ending,
        FLEX_RUN_TIME_LIMIT);
    ck_assert_uint_eq(
        run_search(search, game, SETTINGS(.method = method, .clock = &ample, .nodes = 500)).ending,
        FLEX_RUN_NODE_LIMIT);
    ck_assert_uint_eq(
        run_search(search, game,
                   SETTINGS(.method = method, .clock = &ample, .progress = stop_at_once))
            .ending,
        FLEX_RUN_STOPPED);
    flex_search_free(search);
    flex_game_free(game);
}
END_TEST

START_TEST(any_game_can_be_searched_among_some_moves) {
    flex_entry entry = FLEX_INIT(flex_entry);
    assert_ok(flex_catalogue_entry(context, (uint32_t)_i, &entry, &error));
    flex_game *game = game_at(entry.id, NULL, NULL);
    flex_search *search = search_in(context, 0);
    static flex_move legal[FLEX_MAX_MOVES];
    const int32_t count = flex_game_moves(game, legal, FLEX_MAX_MOVES, &error);
    const flex_move some[] = {legal[count - 1], legal[count / 2], legal[count - 1]};
    const flex_search_settings ways[] = {*SETTINGS(.nodes = 300, .lines = 3),
                                         *SETTINGS(.seconds = 0.005),
                                         *SETTINGS(.method = FLEX_SEARCH_MCTS, .nodes = 20),
                                         *SETTINGS(.method = FLEX_SEARCH_RANDOM)};
    for (int way = 0; way < COUNT_OF(ways); way++) {
        flex_search_settings settings = ways[way];
        settings.moves = some;
        settings.move_count = COUNT_OF(some);
        const flex_search_report report = run_search(search, game, &settings);
        ck_assert_msg(report.best == some[0] || report.best == some[1], "%s, way %d", entry.id,
                      way);
        ck_assert_uint_eq(report.lines, way == 0 && some[0] != some[1] ? 2 : 1);
    }
    flex_search_free(search);
    flex_game_free(game);
}
END_TEST

START_TEST(leaving_out_the_winning_move_leaves_no_trace) {
    flex_game *game = game_at("tic-tac-toe", NULL, "a1 b1 a2 b2");
    flex_search *search = search_in(context, 0);
    const flex_move others[] = {move_in(game, "c1"), move_in(game, "c2")};
    for (int round = 0; round < 2; round++) {
        run_search(search, game,
                   SETTINGS(.seconds = AMPLE_SECONDS, .moves = others, .move_count = 2));
        ck_assert_int_eq(value_of(search, 0).result, 1);
        ck_assert_str_eq(
            text_of(game, run_search(search, game, SETTINGS(.seconds = AMPLE_SECONDS)).best), "a3");
    }
    flex_search_free(search);
    flex_game_free(game);
}
END_TEST

START_TEST(pondering_searches_the_expected_position) {
    flex_game *game = game_at("english-draughts", NULL, NULL);
    flex_search *search = search_in(context, 0);
    flex_move line[FLEX_MAX_SEARCH_LINE];
    flex_move expected;
    assert_ok(flex_search_ponder(search, game, SETTINGS(.depth = 2), &expected, &error));
    ck_assert(expected == FLEX_NO_MOVE);

    run_search(search, game, SETTINGS(.depth = 6));
    ck_assert_int_ge(flex_search_line(search, 0, line, FLEX_MAX_SEARCH_LINE, &error), 2);
    assert_ok(flex_game_play(game, line[0], &error));
    assert_ok(flex_search_ponder(search, game, SETTINGS(.depth = 9), &expected, &error));
    ck_assert(expected == line[1]);
    ck_assert_int_eq(flex_game_plies(game), 1);

    assert_ok(flex_game_play(game, expected, &error));
    const uint64_t warm = run_search(search, game, SETTINGS(.depth = 9)).nodes;
    assert_ok(flex_search_clear(search, &error));
    ck_assert_uint_lt(2 * warm, run_search(search, game, SETTINGS(.depth = 9)).nodes);
    flex_search_free(search);
    flex_game_free(game);
}
END_TEST

START_TEST(pondering_after_another_move_expects_nothing) {
    flex_game *game = game_at("othello", NULL, NULL);
    flex_search *search = search_in(context, 0);
    flex_move expected;
    const bool chose_f5 =
        run_search(search, game, SETTINGS(.depth = 4)).best == move_in(game, "f5");
    assert_ok(flex_game_play_text(game, chose_f5 ? "d3" : "f5", &error));
    assert_ok(
        flex_search_ponder(search, game, SETTINGS(.progress = stop_at_once), &expected, &error));
    ck_assert(expected == FLEX_NO_MOVE);
    flex_search_free(search);
    flex_game_free(game);
}
END_TEST

enum {
    ACCEPT = FLEX_ADVICE_ACCEPT_DRAW,
    OFFER = FLEX_ADVICE_OFFER_DRAW,
    RESIGN = FLEX_ADVICE_RESIGN
};

#define FOUR_PLIES "1-5 32-28 5-1 28-32 "
#define TWENTY_PLIES FOUR_PLIES FOUR_PLIES FOUR_PLIES FOUR_PLIES FOUR_PLIES

static const struct {
    const char *game, *position, *moves;
    int32_t advice[2];
} situations[] = {
    {"english-draughts", NULL, NULL, {0, 0}},
    {"english-draughts", "B:W21-32:B1-6", NULL, {ACCEPT, 0}},
    {"hexapawn", NULL, NULL, {ACCEPT, 0}},
    {"tic-tac-toe", NULL, NULL, {ACCEPT, ACCEPT}},
    {"english-draughts:repetition=0", "B:WK32:BK1", TWENTY_PLIES, {ACCEPT | OFFER, ACCEPT | OFFER}},
    {"english-draughts:repetition=0",
     "B:WK32,K14,K15,K16,K17,K18,K19,K21:BK1",
     TWENTY_PLIES,
     {ACCEPT | RESIGN, 0}},
};

START_TEST(advice_follows_the_value) {
    flex_game *game = game_at(situations[_i].game, situations[_i].position, situations[_i].moves);
    flex_search *search = search_in(context, 0);
    /* The advice is under test, not what a network makes of these positions. */
    assert_ok(flex_search_use_network(search, NULL, &error));
    run_search(search, game, SETTINGS(.depth = 9));
    for (uint32_t player = 0; player < 2; player++) {
        ck_assert_int_eq(flex_search_advice(search, player, &error), situations[_i].advice[player]);
    }
    flex_search_free(search);
    flex_game_free(game);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_clock_keeps_its_account);
    tcase_add_loop_test(tests, a_bad_time_control_changes_nothing, 0, COUNT_OF(bad_controls));
    tcase_add_test(tests, bad_arguments_are_refused);
    tcase_add_loop_test(tests, a_clock_is_one_more_limit, 0, 2);
    tcase_add_loop_test(tests, any_game_can_be_searched_among_some_moves, 0, builtin_game_count());
    tcase_add_test(tests, leaving_out_the_winning_move_leaves_no_trace);
    tcase_add_test(tests, pondering_searches_the_expected_position);
    tcase_add_test(tests, pondering_after_another_move_expects_nothing);
    tcase_add_loop_test(tests, advice_follows_the_value, 0, COUNT_OF(situations));
}
