/* Draughts: the federations' drawn endings, and the options that cannot go together. */
#include "support/support.h"

#define INTERNATIONAL "international-draughts"
#define BRAZILIAN "brazilian-draughts"
#define POOL "pool-checkers"
#define ENDLESS ":repetition=0"
#define SHUFFLE_10 "47-36 3-26 36-47 26-3"
#define SHUFFLE_8 "g1-h2 h6-f8 h2-g1 f8-h6"

/* `moves` are played round and round. A game that no ending stops meets `quiet-limit`. */
static const struct {
    const char *game, *position, *moves;
    int plies;
    bool quiet;
} endings[] = {
    {INTERNATIONAL ENDLESS, "W:WK47:BK3", SHUFFLE_10, 10, false},
    {INTERNATIONAL ENDLESS, "W:WK47,50:BK3", SHUFFLE_10, 10, false},
    {INTERNATIONAL ENDLESS, "W:WK47,K50:BK3", SHUFFLE_10, 10, false},
    {INTERNATIONAL ENDLESS, "W:WK47,49,50:BK3", SHUFFLE_10, 32, false},
    {INTERNATIONAL ENDLESS, "W:WK47,K49,K50:BK3", SHUFFLE_10, 32, false},
    {INTERNATIONAL ENDLESS, "W:WK47:BK3,1,2", SHUFFLE_10, 32, false},
    {INTERNATIONAL ENDLESS, "W:WK47,K49,K50:BK3:ending=29", SHUFFLE_10, 3, false},
    {INTERNATIONAL ENDLESS, "W:WK47,K49,K50:BK5", "47-36 5-10 36-47 10-5", 10, false},
    {INTERNATIONAL ENDLESS, "W:WK47,K46,K49,K50:BK3", SHUFFLE_10, 50, true},
    {INTERNATIONAL ENDLESS, "W:WK47,K50:BK3,K1", SHUFFLE_10, 50, true},
    {INTERNATIONAL ENDLESS ",drawn-endings=off", "W:WK47:BK3", SHUFFLE_10, 50, true},
    {INTERNATIONAL ENDLESS ",giveaway=on", "W:WK47:BK3", SHUFFLE_10, 50, true},
    {INTERNATIONAL ENDLESS ",optional-capture=on", "W:WK47:BK3", SHUFFLE_10, 10, false},
    {BRAZILIAN ENDLESS, "W:WKg1:BKh6", SHUFFLE_8, 10, false},
    {BRAZILIAN ENDLESS, "W:WKg1,Ke1:BKh6,Kd8", SHUFFLE_8, 10, false},
    {BRAZILIAN ENDLESS, "W:WKg1,e1:BKh6,Kd8", SHUFFLE_8, 10, false},
    {BRAZILIAN ENDLESS, "W:WKg1,e1:BKh6,d8", SHUFFLE_8, 40, true},
    {BRAZILIAN ENDLESS, "W:WKg1,Ke1,Kc1:BKh8", "g1-h2 h8-g7 h2-g1 g7-h8", 10, false},
    {BRAZILIAN ENDLESS, "W:WKg1,Ke1,Ka1:BKh6", SHUFFLE_8, 40, true},
    {POOL ENDLESS, "W:WKg1,Ke1,Ka1:BKh6", SHUFFLE_8, 26, false},
    {POOL ENDLESS, "W:WKg1,Ke1,a1:BKh6", SHUFFLE_8, 60, true},
    {POOL ENDLESS, "W:WKg1,e1,c1:BKh8", "g1-h2 h8-g7 h2-g1 g7-h8", 10, false},
    {POOL ENDLESS, "W:WKg1:BKh6", SHUFFLE_8, 60, true},
};

START_TEST(an_ending_is_drawn_after_its_moves) {
    flex_game *game = game_at(endings[_i].game, endings[_i].position, NULL);
    char moves[4][8];
    ck_assert_int_eq(
        sscanf(endings[_i].moves, "%7s %7s %7s %7s", moves[0], moves[1], moves[2], moves[3]), 4);
    int plies = 0;
    while (outcome_of(game).result == FLEX_RESULT_NONE) {
        assert_ok(flex_game_play_text(game, moves[plies++ % 4], &error));
    }
    ck_assert_int_eq(outcome_of(game).result, FLEX_RESULT_DRAW);
    ck_assert_int_eq(outcome_of(game).ending == FLEX_ENDING_QUIET_LIMIT, endings[_i].quiet);
    ck_assert_int_eq(plies, endings[_i].plies);
    flex_game_free(game);
}
END_TEST

static const struct {
    const char *game, *position, *moves, *after;
    int result;
} counts[] = {
    /* The count begins with the crowning, and a man's move does not restart it. */
    {INTERNATIONAL, "W:W7,45:BK3", "7-1", "B:WK1,45:BK3", FLEX_RESULT_NONE},
    {INTERNATIONAL, "W:W7,45:BK3", "7-1 3-26 45-40", "B:WK1,40:BK26:ending=2", FLEX_RESULT_NONE},
    /* A capture leaves five moves each, or what was left if that is less. */
    {INTERNATIONAL, "B:WK17,K49,K50:BK3:ending=5", "3x26", "W:WK49,K50:BK26", FLEX_RESULT_NONE},
    {INTERNATIONAL, "B:WK17,K49,K50:BK3:ending=28", "3x26", "W:WK49,K50:BK26:ending=7",
     FLEX_RESULT_NONE},
    {INTERNATIONAL, "B:WK17,49,50:BK3:ending=31", "3x26", "W:W49,50:BK26", FLEX_RESULT_NONE},
    /* The long diagonal counts only while the lone king has it to itself. */
    {INTERNATIONAL, "B:WK47,K49,K50:BK3:ending=4", "3-14", "W:WK47,K49,K50:BK14", FLEX_RESULT_NONE},
    {INTERNATIONAL, "B:WK46,K49,K50:BK3:ending=4", "3-14", "W:WK46,K49,K50:BK14:ending=5",
     FLEX_RESULT_NONE},
    /* The last ply may still win, by a capture or by a block. */
    {INTERNATIONAL, "W:WK46:BK14:ending=9", "46x5", "B:WK5:B", 0},
    {INTERNATIONAL, "W:WK41,K42:BK46:ending=9", "42-37", "B:WK37,K41:BK46:ending=10", 0},
    {INTERNATIONAL, "W:WK47:BK3", SHUFFLE_10 " " SHUFFLE_10, "W:WK47:BK3:ending=8",
     FLEX_RESULT_DRAW},
    {"turkish-draughts", "W:Wa2:Ba3,h7", "a2xa4", "B:Wa4:Bh7", FLEX_RESULT_NONE},
    {"turkish-draughts:drawn-endings=on", "W:Wa2:Ba3,h7", "a2xa4", "B:Wa4:Bh7", FLEX_RESULT_DRAW},
    {"turkish-draughts:drawn-endings=on", "W:Wa2:Ba3,a5", "a2xa6", "B:Wa6:B", 0},
    {"turkish-draughts:drawn-endings=on", "W:WKa2:Bh7", NULL, "W:WKa2:Bh7", FLEX_RESULT_DRAW},
};

START_TEST(the_count_follows_the_material) {
    flex_game *game = game_at(counts[_i].game, counts[_i].position, counts[_i].moves);
    ck_assert_str_eq(position_of(game), counts[_i].after);
    ck_assert_int_eq(outcome_of(game).result, counts[_i].result);
    flex_game_free(game);
}
END_TEST

START_TEST(perft_stops_at_a_drawn_ending) {
    flex_context *home = _i ? portable_context : context;
    flex_game *counted = game_in(home, INTERNATIONAL, "W:WK47:BK3:ending=7", NULL);
    flex_game *endless = game_in(home, INTERNATIONAL ":drawn-endings=off", "W:WK47:BK3", NULL);
    ck_assert_uint_eq(perft_of(counted, 3), perft_of(endless, 3));
    ck_assert_uint_eq(perft_of(counted, 4), 0);
    ck_assert_uint_gt(perft_of(endless, 4), 0);
    flex_game_free(counted);
    flex_game_free(endless);
}
END_TEST

static const struct {
    const char *name, *reason;
} no_games[] = {
    {"english-draughts:size=7", "`size` must be even"},
    {"english-draughts:size=6", "`rows` must be at most 2"},
    {INTERNATIONAL ":size=8", "`rows` must be at most 3"},
    {"turkish-draughts:size=6", "`rows` must be at most 1"},
    {"shaski:huffing=on,optional-capture=on", "which `optional-capture` allows"},
    {POOL ":huffing=on,drawn-endings=on", "`huffing` may take back"},
};

START_TEST(options_that_make_no_game_are_refused) {
    ck_assert_ptr_null(flex_game_new(context, no_games[_i].name, &error));
    assert_error(FLEX_ERROR_OPTION, no_games[_i].reason);
}
END_TEST

/* The conformance suite changes one option at a time, so it meets none of these by itself. */
static const char *const combinations[] = {
    "english-draughts:size=4,rows=1",
    "spanish-draughts:size=6,rows=2,huffing=on",
    "turkish-draughts:size=6,rows=1,drawn-endings=on,optional-capture=on",
    INTERNATIONAL ":size=8,rows=3,drawn-endings=on",
    INTERNATIONAL ":rows=1,optional-capture=on",
    INTERNATIONAL ":huffing=on,giveaway=on",
    POOL ":size=4,rows=1,drawn-endings=on",
};

START_TEST(options_work_together) {
    assert_ok(flex_context_verify(context, combinations[_i], NULL, &error));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_ending_is_drawn_after_its_moves, 0, COUNT_OF(endings));
    tcase_add_loop_test(tests, the_count_follows_the_material, 0, COUNT_OF(counts));
    tcase_add_loop_test(tests, perft_stops_at_a_drawn_ending, 0, 2);
    tcase_add_loop_test(tests, options_that_make_no_game_are_refused, 0, COUNT_OF(no_games));
    tcase_add_loop_test(tests, options_work_together, 0, COUNT_OF(combinations));
}
