/* The rules of the blocking and capturing games that the reference games seldom meet. */
#include "support/support.h"

#define EMPTY_2 "......../......../"
#define EMPTY_4 EMPTY_2 EMPTY_2
#define KNOCK_DUE "......../......../..X...../......../......../......../......OO/......O. 0"
#define WOLF_RING "L......./......../......../...L.L../......../...L.L../....W.../........ 0"

static const struct {
    const char *game, *position, *moves, *legal;
} move_lists[] = {
    {"contest-of-four", NULL, "c1-b2", "a1 done"},
    {"contest-of-four", NULL, "c1-b2 done", "a1 done"},
    {"eight-on-eight:size=3", NULL, "a1 b1 a2 c2", "a3 b3 c3"},
    {"flank", "X.../..../..../...O 0", "a1-b1 d4-d3", "b1-b2 b1-c1"},
    {"hopp-kopp", KNOCK_DUE, NULL, "pass"},
    {"hopp-kopp", KNOCK_DUE, "pass", "b2 b3 b4 c2 c4 d2 d3 d4 g8-g6 h7-f7"},
    {"hopp-kopp", KNOCK_DUE, "pass c2", "c3-c1"},
    {"phalanx", "XXX.O.../" EMPTY_4 EMPTY_2 "........ 0", NULL, "a1-d1 a1-e1 b1-d1"},
};

START_TEST(lists_the_legal_moves) {
    flex_game *game = game_at(move_lists[_i].game, move_lists[_i].position, move_lists[_i].moves);
    ck_assert_str_eq(legal_moves_of(game), move_lists[_i].legal);
    flex_game_free(game);
}
END_TEST

static const struct {
    const char *game, *position, *moves, *reached;
} outcomes[] = {
    /* Apit to the north and sodo along the rank, at once. */
    {"apit-sodo", "..X...../......../OO.OO.../..O...../..X...../" EMPTY_2 ".......O 0", "c1-c3",
     EMPTY_2 "..X...../......../..X...../" EMPTY_2 ".......O 1"},
    {"flank", "X.../.OX./O.../X..O 0", "a1-a2", "..../X.X./..../X..O 1 from1=a1 to1=a2"},
    {"flank", "..../O.O./.X../.... 0", "b3-b2", "..../OXO./..../.... 1 from1=b3 to1=b2"},
    {"hopp-kopp", KNOCK_DUE, "pass c2 c3-c1", "..X...../" EMPTY_4 "......../......OO/......O. 1"},
    {"wolf-and-lambs", WOLF_RING, "e7xc5xe3xg5xe7",
     "L......./" EMPTY_4 "......../....W.../........ 1"},
    {"wolf-and-lambs", WOLF_RING, "e7xg5xe3xc5xe7",
     "L......./" EMPTY_4 "......../....W.../........ 1"},
};

START_TEST(plays_rare_moves) {
    flex_game *game = game_at(outcomes[_i].game, outcomes[_i].position, outcomes[_i].moves);
    ck_assert_str_eq(position_of(game), outcomes[_i].reached);
    flex_game_free(game);
}
END_TEST

START_TEST(both_ways_round_a_ring_are_one_move) {
    flex_game *game = game_at("wolf-and-lambs", WOLF_RING, NULL);
    ck_assert_int_eq(move_count_of(game), 1);
    flex_game_free(game);
}
END_TEST

/* The game must end by repetition on the last of the moves, and so not before. */
static const struct {
    const char *game, *position, *moves;
    int32_t result;
} repetitions[] = {
    /* The same pieces stand three times running, but in three phases. */
    {"contest-of-four:repetition=2", NULL, "c1-b2 done done b8-a7 done done b2-c1 a7-b8",
     FLEX_RESULT_DRAW},
    {"contest-of-four:repetition=2", NULL, "c1-b2 a1 b8-a7 b2-c1 a7-b8 c1-b2", 1},
    /* The position that ends the placing counts. */
    {"eight-on-eight:size=3,repetition=2", NULL, "a1 a3 c3 c2 b2 b1 b2-a2 c2-c1 a2-b2 c1-c2",
     FLEX_RESULT_DRAW},
    /* The last moves differ: at the start there were none. */
    {"flank:repetition=2", "X.../..../..../...O 0",
     "a1-b1 d4-c4 b1-b2 c4-c3 b2-a2 c3-d3 a2-a1 d3-d4", FLEX_RESULT_DRAW},
};

START_TEST(repetition_compares_the_phase) {
    flex_game *game =
        game_at(repetitions[_i].game, repetitions[_i].position, repetitions[_i].moves);
    ck_assert_uint_eq(outcome_of(game).ending, FLEX_ENDING_REPETITION);
    ck_assert_int_eq(outcome_of(game).result, repetitions[_i].result);
    flex_game_free(game);
}
END_TEST

START_TEST(a_knock_is_a_phase_of_its_own) {
    flex_game *knocked = game_at("hopp-kopp", KNOCK_DUE, "pass");
    char text[] = KNOCK_DUE;
    text[sizeof text - 2] = '1';
    flex_game *plain = game_at("hopp-kopp", text, NULL);
    ck_assert(flex_game_hash(knocked) != flex_game_hash(plain));
    ck_assert_str_eq(legal_moves_of(plain), "g8-g6 h7-f7");
    flex_game_free(knocked);
    flex_game_free(plain);
}
END_TEST

START_TEST(an_offer_and_its_jump_restart_the_quiet_count) {
    flex_game *game = game_at("hopp-kopp", KNOCK_DUE, "pass");
    ck_assert_uint_eq(outcome_of(game).quiet_plies, 1);
    assert_ok(flex_game_play_text(game, "c2", &error));
    ck_assert_uint_eq(outcome_of(game).quiet_plies, 0);
    assert_ok(flex_game_play_text(game, "c3-c1", &error));
    ck_assert_uint_eq(outcome_of(game).quiet_plies, 0);
    flex_game_free(game);
}
END_TEST

static const struct {
    const char *game, *position, *moves, *refused, *words;
} illegal_moves[] = {
    {"counteract", NULL, "a1", "d1-a1", "next to the empty point"},
    {"impasse", NULL, NULL, "d4-e4", "north only"},
    {"eight-on-eight", NULL, "a1 h8", "c1", "a piece on that rank"},
    {"tiuc-tiuc", NULL, "a1-a4 a8-a6", "a4-a7", "never past him"},
    {"wolf-and-lambs", NULL, NULL, "a8", "dark cell of the top rank"},
    {"wolf-and-lambs", WOLF_RING, NULL, "e7-d8", "a capture is compulsory"},
    {"fox-and-hounds", NULL, "d8-c7 a1-b2 c7-d8", "b2-a1", "diagonally north"},
    {"contest-of-four", NULL, "c1-b2", "e1", "only remove a blocked piece"},
    {"phalanx", NULL, NULL, "a1-a4", "fewer cells than it has pieces"},
    {"apit-sodo", NULL, NULL, "a1-a3", "over empty cells"},
    {"kono", NULL, NULL, "a2-a3", "jumps one piece of its own"},
    {"flank", NULL, "a1-a2 d4-d3", "a2-a1", "last move"},
    {"hexapawn", NULL, "a1-a2", "a3-a2", "diagonally forward"},
    {"hopp-kopp", NULL, NULL, "pass", "only when you have no jump"},
    {"hopp-kopp", KNOCK_DUE, "pass", "f5", "where the knocker can jump"},
};

START_TEST(says_why_a_move_is_illegal) {
    flex_game *game =
        game_at(illegal_moves[_i].game, illegal_moves[_i].position, illegal_moves[_i].moves);
    assert_fails(flex_game_play_text(game, illegal_moves[_i].refused, &error), FLEX_ERROR_ILLEGAL,
                 illegal_moves[_i].words);
    flex_game_free(game);
}
END_TEST

static const struct {
    const char *game, *position, *words;
} bad_positions[] = {
    {"counteract:size=3", "X.X/OXO/X.X 0", "exactly one point"},
    {"counteract:size=3", ".OX/OXO/XOX 0", "Second is to move"},
    {"impasse:size=3,block=1", "OO./.../... 0", "the block has only 1"},
    {"eight-on-eight:size=3", "XX./O../.O. 0", "two pieces on one rank"},
    {"eight-on-eight:size=3", "X../X../... 1", "placing in turn"},
    {"tiuc-tiuc:width=1,height=3", "O/./X 0", "First's the lower"},
    {"fox-and-hounds", "H......./" EMPTY_4 EMPTY_2 "........ 0", "the fox is missing"},
    {"wolf-and-lambs", "L......./" EMPTY_4 EMPTY_2 ".W.W.... 0", "at most 1"},
    {"contest-of-eight", "X.X.X.X./.X....../" EMPTY_4 "......../O....... 0", "one colour"},
    {"contest-of-four", "X......./" EMPTY_4 EMPTY_2 ".O...... 0 phase=remove-first",
     "no piece is blocked"},
    {"kono", "XXXX/XXXX/X.../...O 0", "at most 8"},
    {"flank", "X.../..../..../...O 0 from1=c1 to1=a1", "from1 and to1"},
    {"hexapawn", "O../.X./... 1", "already reached"},
    {"hopp-kopp", KNOCK_DUE " knocked=1", "knocks only when"},
};

START_TEST(refuses_impossible_positions) {
    flex_game *game = game_at(bad_positions[_i].game, NULL, NULL);
    assert_fails(flex_game_set_position(game, bad_positions[_i].position, &error),
                 FLEX_ERROR_POSITION, bad_positions[_i].words);
    flex_game_free(game);
}
END_TEST

START_TEST(refuses_options_that_do_not_fit) {
    ck_assert_ptr_null(flex_game_new(context, "impasse:size=4", &error));
    assert_error(FLEX_ERROR_OPTION, "block (4) must be less than size (4)");
    ck_assert_ptr_null(flex_game_new(context, "counteract:size=4", &error));
    assert_error(FLEX_ERROR_OPTION, "size must be 3, 5 or 7");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, lists_the_legal_moves, 0, COUNT_OF(move_lists));
    tcase_add_loop_test(tests, plays_rare_moves, 0, COUNT_OF(outcomes));
    tcase_add_test(tests, both_ways_round_a_ring_are_one_move);
    tcase_add_loop_test(tests, repetition_compares_the_phase, 0, COUNT_OF(repetitions));
    tcase_add_test(tests, a_knock_is_a_phase_of_its_own);
    tcase_add_test(tests, an_offer_and_its_jump_restart_the_quiet_count);
    tcase_add_loop_test(tests, says_why_a_move_is_illegal, 0, COUNT_OF(illegal_moves));
    tcase_add_loop_test(tests, refuses_impossible_positions, 0, COUNT_OF(bad_positions));
    tcase_add_test(tests, refuses_options_that_do_not_fit);
}
