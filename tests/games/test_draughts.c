/* Draughts: FEN, the text of moves, and the rules that random play seldom meets. */
#include "support/support.h"

#define ENGLISH "english-draughts"
#define ITALIAN "italian-draughts"
#define RUSSIAN "russian-draughts"
#define INTERNATIONAL "international-draughts"
#define HUFFING ":huffing=on"

static const struct {
    const char *game, *given, *printed;
} spellings[] = {
    {ENGLISH, "B:W21-32:B1-12",
     "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12"},
    {ENGLISH, " w : b k1-2 , 05 : w A1 , kG1 . ", "W:W29,K32:BK1,K2,5"},
    {ENGLISH, "B:W22:B", "B:W22:B"},
    {ENGLISH, "B:W:B.", "B:W:B"},
    {ITALIAN, "W:Wb1:Ba8,g8", "W:W29:B1,4"},
    {ITALIAN, "W:WK9:B4:crowned=BW", "W:WK9:B4:crowned=B"},
    {"spanish-draughts", "W:Wh1,b1:Bg8", "W:W1,4:B29"},
    {RUSSIAN, "B:Wa1-g1:BKh8:H3:F20", "B:Wa1,c1,e1,g1:BKh8"},
    {"turkish-draughts", "W:WKh8,a2-c2:Bb7", "W:Wa2,b2,c2,Kh8:Bb7"},
    {INTERNATIONAL, "W:Wa1,i1,Kj10:Bb10,26-27", "W:WK5,46,50:B1,26,27"},
    {INTERNATIONAL, "B:WK46:BK1:ENDING= 07", "B:WK46:BK1:ending=7"},
    {"pool-checkers", "B:Wa1:Bb8", "B:W29:B1"},
    {"brazilian-draughts", "W:Wa1:Bb8", "W:Wa1:Bb8"},
    {ENGLISH ":size=6,rows=2", "B:Wa1,e1:Bb6", "B:W16,18:B1"},
    {ENGLISH HUFFING, "W:W22:B18:FORCED", "W:W22:B18:forced"},
};

START_TEST(fen_is_read_in_every_spelling) {
    flex_game *game = game_at(spellings[_i].game, spellings[_i].given, NULL);
    ck_assert_str_eq(position_of(game), spellings[_i].printed);
    flex_game_free(game);
}
END_TEST

static const struct {
    const char *game, *text;
    int offset;
    const char *words;
} bad_positions[] = {
    {ENGLISH, "X:W1:B2", 0, "side to move"},
    {ENGLISH, "W:W21,33:B2", 6, "from 1 to 32"},
    {ENGLISH, "W:W21,0:B2", 6, "from 1 to 32"},
    {ENGLISH, "W:W210:B2", 3, "from 1 to 32"},
    {ENGLISH, "W:Wb1:B2", 3, "playing cell"},
    {ENGLISH, "W:W21:B20-22", 7, "twice"},
    {ENGLISH, "W:W21:W22:B1", 6, "twice"},
    {ENGLISH, "W:W24-21:B1", 3, "backward"},
    {ENGLISH, "W:W21 22:B1", 6, "comma"},
    {ENGLISH, "W:W21:B1,30", 9, "far rank"},
    {ENGLISH, "W:W21-32,20:B1", 9, "at most 12"},
    {ENGLISH, "W:W21", 5, "both sides"},
    {ENGLISH, "W:W21:B1.x", 9, "end of the FEN"},
    {ENGLISH, "W:W21:B1:", 9, "expected W or B"},
    {ENGLISH, "W:W21:B1:crowned=W", 9, "Italian"},
    {ENGLISH, "W:W21:B1:forced", 9, "huffing=on"},
    {ENGLISH, "W:W21:B1:ending=1", 9, "drawn-endings=on"},
    {ENGLISH, "W:Wa01:B1", 3, "playing cell"},
    {ENGLISH ":size=6,rows=2", "W:Wg1:B1", 3, "from 1 to 18"},
    {INTERNATIONAL, "W:W51:B1", 3, "from 1 to 50"},
    {INTERNATIONAL, "W:Wa10:B1", 3, "playing cell"},
    {INTERNATIONAL, "W:W30-50:B1", 3, "at most 20"},
    {INTERNATIONAL, "W:W5:B1", 3, "far rank"},
    {INTERNATIONAL, "W:W46:BK1:ending=1", 10, "not one of the drawn endings"},
    {INTERNATIONAL, "W:WK46:BK1:ending=11", 11, "drawn after 10 plies"},
    {INTERNATIONAL, "W:WK46:BK1:ending=", 18, "number of plies"},
    {INTERNATIONAL, "W:WK46:BK1:ending=100", 18, "number of plies"},
    {RUSSIAN, "W:W21:B1", 3, "name of a playing cell"},
    {ENGLISH HUFFING, "B:W17:B1:fault=21-17", 9, "no fault from 21 to 17"},
    {ENGLISH HUFFING, "B:W17:B18:fault=22x17,18", 10, "no fault"},
    {ENGLISH HUFFING, "B:W17:B18:fault=22-17:forced", 22, "only one"},
    {"turkish-draughts" HUFFING,
     "W:WKa2-c2,Ke2,Kg2,Kh3,Kh4,Kh6:BKe1,Kg1,Kc3,Kf3,Ke4,Kg4,Kb5,Kd5,Ke6,Ka7,Kc7,Kd7,Kf7,Kg7,Kc8,"
     "Ke8",
     0, "fewer than 4096 moves"},
};

START_TEST(a_bad_fen_is_refused_where_it_goes_wrong) {
    flex_game *game = game_at(bad_positions[_i].game, NULL, NULL);
    assert_fails(flex_game_set_position(game, bad_positions[_i].text, &error), FLEX_ERROR_POSITION,
                 bad_positions[_i].words);
    ck_assert_int_eq(error.offset, bad_positions[_i].offset);
    ck_assert_str_ne(error.key, "");
    flex_game_free(game);
}
END_TEST

#define RING "W:WKc1:Bb2,d2,b4,d4"
#define FORK "W:We1:Bd2,f2,d4,f4"

static const struct {
    const char *game, *position, *given, *printed;
} moves[] = {
    {ENGLISH, NULL, "F6-E5", "11-15"},
    {ENGLISH, NULL, "11x15", "11-15"},
    {ENGLISH, NULL, "f6e5", "11-15"},
    {INTERNATIONAL, NULL, "d4-e5", "32-28"},
    {INTERNATIONAL, "W:WK46:B1", "a1-j10", "46-5"},
    {INTERNATIONAL, "W:W13:B8,7", "13x11", "13x2x11"},
    {RUSSIAN, "W:Wc3:Bd4,f6", "c3xg7", "c3xe5xg7"},
    {RUSSIAN, "W:Wc3:Bd4,f6", "c3-e5:g7", "c3xe5xg7"},
    {"shaski", "W:WKd1:Bc2,e2,c4,e4", "d1xb3xd5xf3xd1", "d1xf3xd5xb3xd1"},
    {ENGLISH, RING, "c1xc1", "30x23x14x21x30"},
    {ITALIAN, "W:WKd1:BKc2,e2,c4,e4", "d1xf3xd5xb3xd1", "30x21x14x23x30"},
    {RUSSIAN, "W:WKa1:Bb2,f6", "a1xe5xh8", "a1xc3xh8"},
    {"turkish-draughts" HUFFING, "W:WKa1:Ba2,c3", "a1-c1", "a1-c1"},
    {"turkish-draughts" HUFFING, "W:WKa1:Ba2,b3,c2", "a1xc1", "a1xa3xc3xc1"},
    {"turkish-draughts" HUFFING, "W:WKa1:Ba2,b3,c2", "a1-c1", "a1-c1"},
};

START_TEST(any_path_names_a_move) {
    flex_game *game = game_at(moves[_i].game, moves[_i].position, NULL);
    flex_move move;
    assert_ok(flex_game_parse_move(game, moves[_i].given, &move, &error));
    ck_assert_str_eq(text_of(game, move), moves[_i].printed);
    flex_game_free(game);
}
END_TEST

START_TEST(an_ambiguous_capture_lists_the_candidates) {
    flex_game *game = game_at(ENGLISH, FORK, NULL);
    assert_fails(flex_game_parse_move(game, "31x15", NULL, &error), FLEX_ERROR_AMBIGUOUS,
                 "31x22x15");
    assert_error(FLEX_ERROR_AMBIGUOUS, "31x24x15");
    flex_game_free(game);
}
END_TEST

static const struct {
    const char *game, *position, *given, *reason;
} illegal_moves[] = {
    {ENGLISH, "B:W15:B1,11", "1-5", "a capture is compulsory: 11x18"},
    {ENGLISH, "W:Wc3:Bd4,f6", "22x15", "the capture must go on: 22x15x8"},
    {ENGLISH, "W:W22:B1", "22-26", "a man cannot move backward"},
    {ENGLISH, "W:W22:B26", "22x31", "a man cannot capture backward"},
    {ENGLISH, "W:W22:B1", "22-23", "diagonally"},
    {ENGLISH, "W:WK22:B1", "22-15", "one cell at a time"},
    {ENGLISH, "W:W22:B1", "23-18", "no piece of yours"},
    {ITALIAN, "W:W22:BK18", "22x13", "a man cannot capture a king"},
    {ITALIAN, "W:Wb1,h1:Bc2,g2,e4", "h1xf3", "must go on"},
    {ITALIAN, "W:Wb1,h3:Bc2,g4,g6", "b1xd3", "the most pieces: 24x15x8"},
    {ITALIAN, "W:Wb1,Kh3:Bc2,g4", "b1xd3", "with a king"},
    {ITALIAN, "W:WKb1,Kh3:Bc2,Kg4", "b1xd3", "the most kings"},
    {ITALIAN, "W:WKb1,Kh3:Bc2,Kc4,Kg4,g6", "b1xb5", "a king soonest"},
    {INTERNATIONAL, "W:W32,35:B28,19,30", "35x24", "must go on: 35x24x13"},
    {INTERNATIONAL, "W:W32,50:B28,19,44", "50x39", "the most pieces: 32x23x14"},
    {INTERNATIONAL, "W:W32:B1", "32-37", "a man cannot move backward"},
    {INTERNATIONAL, "W:W32:B1", "32-33", "diagonally"},
    {ENGLISH ":optional-capture=on", "W:Wc3:Bd4,f6", "22x15", "the capture must go on"},
    {ENGLISH ":optional-capture=on", "W:Wc3:Bd4", "22-25", "a man cannot move backward"},
    {RUSSIAN, "W:WKa1,c3:Bh6", "a1-e5", "blocked"},
    {RUSSIAN, "W:WKa1:Bc3,f4", "a1xd4", "compulsory: a1xe5x"},
    {"turkish-draughts", NULL, "a3-b4", "ranks and files"},
    {ENGLISH HUFFING, NULL, "force", "no fault to judge"},
    {ENGLISH HUFFING, "B:W17:B1,18:fault=22-17", "1-5", "answer accept, force"},
    {ENGLISH HUFFING, "B:W17:B1,18:fault=22-17", "huff-17", "could have made a proper capture"},
    {ENGLISH HUFFING, "W:W22:B18:forced", "22-17", "compulsory"},
};

START_TEST(an_illegal_move_says_why) {
    flex_game *game = game_at(illegal_moves[_i].game, illegal_moves[_i].position, NULL);
    assert_fails(flex_game_parse_move(game, illegal_moves[_i].given, NULL, &error),
                 FLEX_ERROR_ILLEGAL, illegal_moves[_i].reason);
    ck_assert_str_ne(error.key, "");
    flex_game_free(game);
}
END_TEST

static const struct {
    const char *game, *position, *moves;
    int result, scores[2];
} endings[] = {
    {ITALIAN, "W:Wb3:Bc4", "b3xd5", 0, {2, 0}},
    {ITALIAN, "W:WKb3:BKc4", "b3xd5", 0, {1, 0}},
    {ITALIAN, "W:Wb3:Bc4:crowned=B", "b3xd5", 0, {1, 0}},
    {ITALIAN, "W:Wb3:Bc4,a8", "b3xd5", FLEX_RESULT_NONE, {0, 0}},
    {ITALIAN ":giveaway=on", "W:Wb3:Bc4", "b3xd5", 1, {0, 2}},
    {ITALIAN ":quiet-limit=1", "W:WKb3:BKh7", "b3-a2", FLEX_RESULT_DRAW, {0, 0}},
    /* White crowns on e8 instead of capturing. That counts only if it is accepted. */
    {ITALIAN HUFFING, "W:Wb3,f7:Bc4,Kg8", "f7-e8 accept c4xa2 e8-f7 g8xe6", 1, {0, 1}},
    {ITALIAN HUFFING, "W:Wb3,f7:Bc4,Kg8", "f7-e8 force b3xd5 g8xe6xc4", 1, {0, 2}},
    {ITALIAN HUFFING, "W:Wb3,h7:Bc4,Kg8", "b3-a4 huff-b3", 1, {0, 2}},
};

START_TEST(a_loser_who_never_had_a_king_loses_double) {
    flex_game *game = game_at(endings[_i].game, endings[_i].position, endings[_i].moves);
    const flex_outcome outcome = outcome_of(game);
    ck_assert_int_eq(outcome.result, endings[_i].result);
    ck_assert_int_eq(outcome.scores[0], endings[_i].scores[0]);
    ck_assert_int_eq(outcome.scores[1], endings[_i].scores[1]);
    flex_game_free(game);
}
END_TEST

static const struct {
    const char *position, *fault, *pending, *answer, *after;
} judgements[] = {
    {"W:W7,22:B18", "7-3", "B:WK3,22:B18:fault=7-K3", "force", "W:W7,22:B18:forced"},
    {"W:W7,22:B18", "7-3", "B:WK3,22:B18:fault=7-K3", "huff-22", "W:W7:B18:forced"},
    {"W:W7,22:B18", "7-3", "B:WK3,22:B18:fault=7-K3", "accept", "B:WK3,22:B18"},
    {"W:W7,22:B18:crowned=W", "7-3", "B:WK3,22:B18:crowned=W:fault=7-K3", "force",
     "W:W7,22:B18:crowned=W:forced"},
    {"W:WK24,K29:B12,20,K26", "29x22", "B:WK22,K24:B12,20:fault=29x22,K26", "huff-24",
     "W:WK29:B12,20,K26:forced"},
    {"W:WK24,K29:B12,20,K26", "29x22", "B:WK22,K24:B12,20:fault=29x22,K26", "accept",
     "B:WK22,K24:B12,20:crowned=B"},
};

START_TEST(a_fault_is_judged_from_its_position_alone) {
    flex_game *game = game_at(ITALIAN HUFFING, judgements[_i].position, judgements[_i].fault);
    ck_assert_str_eq(position_of(game), judgements[_i].pending);
    assert_ok(flex_game_set_position(game, judgements[_i].pending, &error));
    assert_ok(flex_game_play_text(game, judgements[_i].answer, &error));
    ck_assert_str_eq(position_of(game), judgements[_i].after);
    flex_game_free(game);
}
END_TEST

/* The man on a3 can always take on b4, which cannot take it, so each of White's moves is a fault.
 */
#define STANDING_CAPTURE "W:Wa3,Kg1:Bb4,Kh8"

START_TEST(repetition_tells_the_phases_apart) {
    flex_game *game = game_at(ENGLISH HUFFING ",repetition=2", STANDING_CAPTURE, "g1-h2 accept");
    ck_assert_int_eq(outcome_of(game).repetitions, 1);
    assert_ok(flex_game_undo(game, 1, &error));
    assert_ok(flex_game_play_text(game, "force", &error));
    ck_assert_int_eq(outcome_of(game).repetitions, 1);
    assert_ok(flex_game_undo(game, 1, &error));
    assert_ok(flex_game_play_text(game, "accept h8-g7 h2-g1 accept g7-h8", &error));
    ck_assert_int_eq(outcome_of(game).ending, FLEX_ENDING_REPETITION);
    flex_game_free(game);
}
END_TEST

START_TEST(repetition_ignores_which_fault_led_to_the_board) {
    flex_game *game = game_at(ENGLISH HUFFING ",repetition=2", STANDING_CAPTURE,
                              "g1-h2 accept h8-g7 h2-g3 accept g7-h8");
    ck_assert_int_eq(outcome_of(game).result, FLEX_RESULT_NONE);
    assert_ok(flex_game_play_text(game, "g3-h2", &error));
    ck_assert_int_eq(outcome_of(game).ending, FLEX_ENDING_REPETITION);
    flex_game_free(game);
}
END_TEST

static const struct {
    const char *game, *position, *moves;
    uint32_t quiet_plies;
} quiet_counts[] = {
    {ENGLISH HUFFING, STANDING_CAPTURE, "g1-h2 accept h8-g7 h2-g3 force", 5},
    {ENGLISH HUFFING, STANDING_CAPTURE, "g1-h2 huff-a3", 0},
    {ENGLISH HUFFING, "W:Wa3,e1,Kg1:Bb4,Kh8", "g1-h2 accept h8-g7 e1-d2 force", 1},
    {ITALIAN HUFFING, "W:WK24,K29:B12,20,K26", "29x22 force", 0},
    {ITALIAN HUFFING, "W:WK24,K29:B12,20,K26", "29x22 huff-24", 1},
    {"turkish-draughts", "W:Wa2:Bh7", "a2-b2 h7-g7", 2},
    {"turkish-draughts", "W:Wa2:Bh7", "a2-b2 h7-h6", 0},
};

START_TEST(the_quiet_count_follows_the_number_of_pieces) {
    flex_game *game =
        game_at(quiet_counts[_i].game, quiet_counts[_i].position, quiet_counts[_i].moves);
    ck_assert_uint_eq(outcome_of(game).quiet_plies, quiet_counts[_i].quiet_plies);
    flex_game_free(game);
}
END_TEST

static const struct {
    const char *game, *position, *key, *arguments;
} prompts[] = {
    {ENGLISH, NULL, "", ""},
    {ENGLISH, "W:W22,23:B18,11", "must-capture", ""},
    {ENGLISH ":optional-capture=on", "W:W22:B18", "", ""},
    {INTERNATIONAL, "W:W32:B28,19", "must-capture", ""},
    {INTERNATIONAL, "W:W32,50:B28,19,44", "must-capture-most", ""},
    {INTERNATIONAL, "W:WK47:BK3:ending=5", "ending-count", "3"},
    {ITALIAN, "W:Wb1,Kh3:Bc2,g4", "must-capture-with-king", ""},
    {ITALIAN, "W:WKb1,Kh3:Bc2,Kg4", "must-capture-kings", ""},
    {ITALIAN, "W:WKb1,Kh3:Bc2,Kc4,Kg4,g6", "must-capture-king-soonest", ""},
    {ENGLISH HUFFING, "W:W22:B18", "should-capture", ""},
    {ENGLISH HUFFING, "W:W22:B18:forced", "must-capture", ""},
    {ENGLISH HUFFING, "W:W30:B18:forced", "", ""},
    {ENGLISH HUFFING, "B:W17:B1,18:fault=22-17", "judge-fault", ""},
};

START_TEST(a_turn_says_what_it_asks_for) {
    flex_game *game = game_at(prompts[_i].game, prompts[_i].position, NULL);
    flex_message message = FLEX_INIT(flex_message);
    assert_ok(flex_game_prompt(game, &message, &error));
    ck_assert_str_eq(message.key, prompts[_i].key);
    ck_assert_str_eq(message.arguments, prompts[_i].arguments);
    flex_game_free(game);
}
END_TEST

static const struct {
    const char *move, *words;
    uint32_t clicks;
} answers[] = {
    {"accept", "let the move stand", 1},
    {"force", "make your opponent capture", 1},
    {"huff-22", "remove a piece", 1},
    {"huff-22", "could have captured from 22", 2},
};

START_TEST(the_answers_to_a_fault_say_what_they_do) {
    flex_game *game = game_at(ENGLISH HUFFING, "B:W17:B1,18:fault=22-17", NULL);
    flex_message message = FLEX_INIT(flex_message);
    uint16_t clicks[FLEX_MAX_CLICKS];
    flex_move move;
    assert_ok(flex_game_parse_move(game, answers[_i].move, &move, &error));
    assert_ok(flex_game_move_clicks(game, move, clicks, FLEX_MAX_CLICKS, &error));
    assert_ok(flex_game_click_purpose(game, clicks, answers[_i].clicks, &message, &error));
    ck_assert_msg(strstr(message.text, answers[_i].words), "%s", message.text);
    flex_game_free(game);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_turn_says_what_it_asks_for, 0, COUNT_OF(prompts));
    tcase_add_loop_test(tests, the_answers_to_a_fault_say_what_they_do, 0, COUNT_OF(answers));
    tcase_add_loop_test(tests, fen_is_read_in_every_spelling, 0, COUNT_OF(spellings));
    tcase_add_loop_test(tests, a_bad_fen_is_refused_where_it_goes_wrong, 0,
                        COUNT_OF(bad_positions));
    tcase_add_loop_test(tests, any_path_names_a_move, 0, COUNT_OF(moves));
    tcase_add_test(tests, an_ambiguous_capture_lists_the_candidates);
    tcase_add_loop_test(tests, an_illegal_move_says_why, 0, COUNT_OF(illegal_moves));
    tcase_add_loop_test(tests, a_loser_who_never_had_a_king_loses_double, 0, COUNT_OF(endings));
    tcase_add_loop_test(tests, a_fault_is_judged_from_its_position_alone, 0, COUNT_OF(judgements));
    tcase_add_test(tests, repetition_tells_the_phases_apart);
    tcase_add_test(tests, repetition_ignores_which_fault_led_to_the_board);
    tcase_add_loop_test(tests, the_quiet_count_follows_the_number_of_pieces, 0,
                        COUNT_OF(quiet_counts));
}
