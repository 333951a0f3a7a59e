/* The game handle: names, options, history, outcomes, and what bad input gets. */
#include "support/support.h"

static const char *name_of(const flex_game *game, uint32_t style) {
    static char name[FLEX_MAX_TEXT];
    assert_ok(flex_game_name(game, style, name, sizeof name, &error));
    return name;
}

START_TEST(the_version_is_the_headers) {
    char text[32];
    (void)snprintf(text, sizeof text, "%d.%d.%d", FLEX_VERSION_MAJOR, FLEX_VERSION_MINOR,
                   FLEX_VERSION_PATCH);
    ck_assert_uint_eq(flex_version(), FLEX_VERSION);
    ck_assert_str_eq(flex_version_text(), text);
    ck_assert_str_eq(flex_context_cpu_path(portable_context), "portable");
    ck_assert_str_eq(flex_status_text(FLEX_ERROR_AMBIGUOUS), "ambiguous move");
    ck_assert_str_eq(flex_status_text(INT32_MIN), "unknown error");
}
END_TEST

START_TEST(the_catalogue_has_every_game_by_its_number) {
    const int32_t count = flex_catalogue_count(context);
    for (int index = 0; index < count; index++) {
        char number[16];
        (void)snprintf(number, sizeof number,
                       index < 50   ? "%d"
                       : index < 60 ? "S%d"
                                    : "X%d",
                       index < 50   ? index + 1
                       : index < 60 ? index - 49
                                    : index - 59);
        ck_assert_int_eq(flex_catalogue_find(context, number, &error), index);
    }
    flex_entry entry = FLEX_INIT(flex_entry);
    flex_option option = FLEX_INIT(flex_option);
    assert_fails(flex_catalogue_entry(context, (uint32_t)count, &entry, &error),
                 FLEX_ERROR_ARGUMENT, "there is no game");
    assert_ok(flex_catalogue_option(context, 44, 1, &option, &error));
    ck_assert_str_eq(option.name, "quiet-limit");
    ck_assert_str_eq(option.default_value, "100");
    assert_fails(flex_catalogue_option(context, 44, 3, &option, &error), FLEX_ERROR_ARGUMENT,
                 "no option 3");
}
END_TEST

static const char *const names[][3] = {
    {" LOGICON : Height=6 , width=+07 ", "logicon:width=7,height=6", "logicon:width=7,height=6"},
    {"10:width=8", "logicon", "logicon:width=8,height=8"},
    {"kono:repetition=0", "kono:repetition=0", "kono:repetition=0,quiet-limit=100"},
    {"first-pentomino:shapes=xii,size=5", NULL, NULL},
    {"chinese-checkers:players=1,retreat=off", "star-halma:players=1,retreat=off", NULL},
    {"peg-solitaire:pegs=E4+c4+d4", "peg-solitaire:pegs=c4+d4+e4", NULL},
};

START_TEST(a_name_has_one_spelling_that_makes_the_same_game) {
    flex_game *game = game_at(names[_i][0], NULL, NULL);
    for (uint32_t style = 0; style < 2; style++) {
        char name[FLEX_MAX_TEXT];
        assert_ok(flex_game_name(game, style, name, sizeof name, &error));
        ck_assert_str_eq(name, names[_i][1 + style] ? names[_i][1 + style] : name);
        flex_game *again = game_at(name, NULL, NULL);
        ck_assert_str_eq(name_of(again, style), name);
        ck_assert_uint_eq(perft_of(again, 3), perft_of(game, 3));
        flex_game_free(again);
    }
    flex_game_free(game);
}
END_TEST

START_TEST(an_option_reads_back) {
    char value[16];
    flex_game *game = game_at("peg-solitaire:board=french", NULL, NULL);
    ck_assert_int_eq(flex_game_option(game, "hole", value, sizeof value, &error), 2);
    ck_assert_str_eq(value, "c1");
    ck_assert_int_eq(flex_game_option(game, "goal", value, sizeof value, &error), 0);
    assert_fails(flex_game_option(game, "size", value, sizeof value, &error), FLEX_ERROR_OPTION,
                 "size");
    flex_game_free(game);
}
END_TEST

static const struct {
    const char *name;
    int32_t code;
    int32_t offset;
    const char *words;
} bad_names[] = {
    {"", FLEX_ERROR_UNKNOWN_GAME, 0, "no game"},
    {"51", FLEX_ERROR_UNKNOWN_GAME, 0, "no game \"51\""},
    {"otelo", FLEX_ERROR_UNKNOWN_GAME, 0, "did you mean othello?"},
    {"english", FLEX_ERROR_UNKNOWN_GAME, 0, "did you mean english-draughts?"},
    {"connect4", FLEX_ERROR_UNKNOWN_GAME, 0, "did you mean connect-four?"},
    {"\x1b[2J\xff", FLEX_ERROR_UNKNOWN_GAME, 0, "\"?[2J?\""},
    {"logicon:widht=7", FLEX_ERROR_OPTION, 8, "did you mean width?"},
    {"cumul:size=6", FLEX_ERROR_OPTION, 6, "It has: start"},
    {"logicon:width=7,height=9", FLEX_ERROR_OPTION, 16, "`height` must be from 4 to 8"},
    {"logicon:width=4294967300", FLEX_ERROR_OPTION, 8, "from 4 to 8"},
    {"logicon:width=", FLEX_ERROR_OPTION, 8, "from 4 to 8"},
    {"logicon:width", FLEX_ERROR_OPTION, 8, "needs `=`"},
    {"logicon:width=5,width=5", FLEX_ERROR_OPTION, 16, "twice"},
    {"kono:repetition=1", FLEX_ERROR_OPTION, 5, "0 or from 2 to 100"},
    {"clenci:exit=yes", FLEX_ERROR_OPTION, 7, "on or off"},
    {"peg-solitaire:board=frnch", FLEX_ERROR_OPTION, 14, "nearest is french"},
    {"peg-solitaire:hole=a1", FLEX_ERROR_OPTION, 14, "no cell of this board"},
    {"peg-solitaire:hole=d4+d5", FLEX_ERROR_OPTION, 14, "only one"},
    {"peg-solitaire:pegs=d4+d4", FLEX_ERROR_OPTION, 14, "twice"},
    {"first-pentomino:shapes=IQ", FLEX_ERROR_OPTION, 16, "letters FILNPTUVWXYZ"},
    {"star-halma:players=1,repetition=2", FLEX_ERROR_OPTION, 21, "does not apply"},
    {"impasse:size=4", FLEX_ERROR_OPTION, -1, "block"},
};

START_TEST(a_bad_name_is_refused_with_its_cause) {
    ck_assert_ptr_null(flex_game_new(context, bad_names[_i].name, &error));
    assert_error(bad_names[_i].code, bad_names[_i].words);
    ck_assert_int_eq(error.offset, bad_names[_i].offset);
}
END_TEST

START_TEST(the_history_can_be_read_and_undone) {
    flex_game *game = game_at("othello", NULL, NULL);
    const uint64_t start = flex_game_hash(game);
    char text[FLEX_MAX_TEXT];
    flex_ply ply = FLEX_INIT(flex_ply);
    assert_ok(flex_game_play_text(game, " f5\tD6\nc3 ", &error));
    ck_assert_int_eq(flex_game_plies(game), 3);
    assert_ok(flex_game_history(game, 1, &ply, &error));
    ck_assert_str_eq(ply.text, "d6");
    ck_assert_uint_eq(ply.mover, 1);
    assert_fails(flex_game_history(game, 3, &ply, &error), FLEX_ERROR_ARGUMENT, "no move 3");
    assert_fails(flex_game_undo(game, 4, &error), FLEX_ERROR_ARGUMENT, "cannot undo 4 of the 3");
    assert_ok(flex_game_position_at(game, 1, text, sizeof text, &error));
    assert_ok(flex_game_undo(game, 2, &error));
    ck_assert_str_eq(position_of(game), text);
    assert_ok(flex_game_play(game, ply.move, &error));
    assert_ok(flex_game_reset(game, &error));
    ck_assert_int_eq(flex_game_plies(game), 0);
    ck_assert_uint_eq(flex_game_hash(game), start);
    flex_game_free(game);
}
END_TEST

START_TEST(several_moves_are_played_whole_or_not_at_all) {
    flex_game *game = game_at("othello", NULL, "f5");
    assert_fails(flex_game_play_text(game, "d6 c3 a1", &error), FLEX_ERROR_ILLEGAL, "a1");
    ck_assert_int_eq(error.offset, 6);
    ck_assert_int_eq(flex_game_plies(game), 1);
    assert_fails(flex_game_play(game, FLEX_NO_MOVE, &error), FLEX_ERROR_ILLEGAL, "legal moves");
    flex_game_free(game);
}
END_TEST

static const char shuffle[] = "a1-a2 a4-a3 b1-b2 b4-b3 a2-a1 a3-a4 b2-b1 b3-b4";

START_TEST(the_third_repetition_ends_the_game_until_it_is_undone) {
    flex_game *game = game_at("flank", NULL, shuffle);
    ck_assert_uint_eq(outcome_of(game).repetitions, 2);
    assert_ok(flex_game_play_text(game, shuffle, &error));
    flex_game *clone = flex_game_clone(game, &error);
    ck_assert_uint_eq(outcome_of(clone).ending, FLEX_ENDING_REPETITION);
    ck_assert_int_eq(outcome_of(clone).result, FLEX_RESULT_DRAW);
    ck_assert_int_eq(move_count_of(clone), 0);
    ck_assert_uint_gt(perft_of(clone, 1), 0);
    assert_fails(flex_game_play_text(clone, "a1-a2", &error), FLEX_ERROR_ILLEGAL, "repeated");
    assert_ok(flex_game_undo(clone, 1, &error));
    ck_assert_uint_eq(outcome_of(clone).ending, FLEX_ENDING_NONE);
    ck_assert_uint_eq(outcome_of(game).ending, FLEX_ENDING_REPETITION);
    flex_game_free(clone);
    flex_game_free(game);
}
END_TEST

START_TEST(the_quiet_limit_ends_the_game) {
    flex_game *game = game_at("flank:quiet-limit=3", NULL, "a1-a2 a4-a3");
    ck_assert_uint_eq(outcome_of(game).quiet_plies, 2);
    assert_ok(flex_game_play_text(game, "b1-b2", &error));
    ck_assert_uint_eq(outcome_of(game).ending, FLEX_ENDING_QUIET_LIMIT);
    flex_game_free(game);
}
END_TEST

START_TEST(a_short_buffer_stays_empty_and_learns_the_size) {
    flex_game *game = game_at("othello", NULL, NULL);
    char text[66] = "x";
    flex_move moves[4] = {7, 7, 7, 7};
    ck_assert_int_eq(flex_game_position(game, NULL, 0, &error), 66);
    ck_assert_int_eq(error.code, FLEX_OK);
    ck_assert_int_eq(flex_game_position(game, text, sizeof text, &error), 66);
    assert_error(FLEX_ERROR_BUFFER, "67 are needed");
    ck_assert_str_eq(text, "");
    ck_assert_int_eq(flex_game_moves(game, moves, 3, &error), 4);
    ck_assert_uint_eq(moves[0], 7);
    assert_fails(flex_game_moves(game, NULL, 3, &error), FLEX_ERROR_ARGUMENT, "null");
    assert_ok(flex_game_parse_move(game, "f5", &moves[0], &error));
    ck_assert_int_eq(flex_game_line_text(game, moves, 1, text, 2, &error), 2);
    assert_error(FLEX_ERROR_BUFFER, "3 are needed");
    moves[1] = moves[0];
    assert_fails(flex_game_line_text(game, moves, 2, text, sizeof text, &error), FLEX_ERROR_ILLEGAL,
                 "legal");
    flex_game_free(game);
}
END_TEST

START_TEST(structs_of_other_sizes_are_respected) {
    flex_game *game = game_at("othello", NULL, NULL);
    flex_outcome older = {.size = offsetof(flex_outcome, reason), .ending = 77};
    assert_ok(flex_game_outcome(game, &older, &error));
    ck_assert_int_eq(older.result, FLEX_RESULT_NONE);
    ck_assert_uint_eq(older.ending, 77);
    older.size = 0;
    assert_fails(flex_game_outcome(game, &older, &error), FLEX_ERROR_ARGUMENT,
                 "FLEX_INIT(flex_outcome)");

    struct {
        flex_perft_settings known;
        uint64_t added;
    } newer = {{.size = sizeof newer}, 0};
    uint64_t nodes = 0;
    assert_ok(flex_game_perft(game, 2, &newer.known, &nodes, &error));
    ck_assert_uint_eq(nodes, 12);
    newer.added = 1;
    assert_fails(flex_game_perft(game, 2, &newer.known, &nodes, &error), FLEX_ERROR_VERSION,
                 "newer");

    flex_error small = {.size = offsetof(flex_error, message) + 8, .message = "untouched text"};
    ck_assert_int_eq(flex_game_undo(game, 1, &small), FLEX_ERROR_ARGUMENT);
    ck_assert_str_eq(small.message, "cannot ");
    ck_assert_str_eq(small.message + 8, "d text");
    flex_game_free(game);
}
END_TEST

START_TEST(null_is_an_error_everywhere) {
    flex_game *game = game_at("othello", NULL, NULL);
    char text[8];
    uint64_t number = 0;
    const int32_t statuses[] = {flex_catalogue_count(NULL),
                                flex_catalogue_find(NULL, "1", NULL),
                                flex_catalogue_find(context, NULL, NULL),
                                flex_catalogue_entry(NULL, 0, NULL, NULL),
                                flex_catalogue_entry(context, 0, NULL, NULL),
                                flex_catalogue_option(NULL, 0, 0, NULL, NULL),
                                flex_context_register(NULL, NULL, NULL),
                                flex_context_register(context, NULL, NULL),
                                flex_context_load(context, NULL, NULL),
                                flex_context_verify(NULL, "1", NULL, NULL),
                                flex_game_reset(NULL, NULL),
                                flex_game_describe(NULL, NULL, NULL),
                                flex_game_name(NULL, 0, text, 8, NULL),
                                flex_game_name(game, 2, text, 8, NULL),
                                flex_game_option(game, NULL, text, 8, NULL),
                                flex_game_mover(NULL),
                                flex_game_moves(NULL, NULL, 0, NULL),
                                flex_game_check(NULL, 0, NULL),
                                flex_game_parse_move(game, NULL, NULL, NULL),
                                flex_game_move_text(NULL, 0, text, 8, NULL),
                                flex_game_line_text(game, NULL, 1, text, 8, NULL),
                                flex_game_play(NULL, 0, NULL),
                                flex_game_play_text(game, NULL, NULL),
                                flex_game_undo(NULL, 0, NULL),
                                flex_game_plies(NULL),
                                flex_game_history(NULL, 0, NULL, NULL),
                                flex_game_position(NULL, text, 8, NULL),
                                flex_game_position_at(game, 1, text, 8, NULL),
                                flex_game_set_position(game, NULL, NULL),
                                flex_game_outcome(NULL, NULL, NULL),
                                flex_game_outcome(game, NULL, NULL),
                                flex_game_make_puzzle(NULL, 1, 1, text, 8, NULL),
                                flex_game_geometry(NULL, NULL, NULL),
                                flex_game_site(NULL, 0, NULL, NULL),
                                flex_game_piece(NULL, 0, NULL, NULL),
                                flex_game_player(NULL, 0, NULL, NULL),
                                flex_game_board_line(NULL, 0, NULL, NULL),
                                flex_game_caption(NULL, 0, NULL, NULL),
                                flex_game_region(NULL, 0, NULL, NULL),
                                flex_game_board(NULL, NULL, NULL, 0, NULL),
                                flex_game_click(game, NULL, 1, NULL, 0, NULL, NULL),
                                flex_game_move_clicks(NULL, 0, NULL, 0, NULL),
                                flex_game_move_path(NULL, 0, NULL, 0, NULL),
                                flex_game_perft(game, 1, NULL, NULL, NULL),
                                flex_game_playouts(NULL, NULL, NULL, NULL),
                                flex_game_playouts(game, NULL, NULL, NULL),
                                flex_game_random_move(NULL, &number, &number, NULL),
                                flex_game_random_move(game, NULL, &number, NULL)};
    for (int i = 0; i < COUNT_OF(statuses); i++) {
        ck_assert_msg(statuses[i] == FLEX_ERROR_ARGUMENT, "call %d gave %d", i, statuses[i]);
    }
    ck_assert_ptr_null(flex_game_new(NULL, "othello", NULL));
    ck_assert_ptr_null(flex_game_clone(NULL, &error));
    assert_error(FLEX_ERROR_ARGUMENT, "`game` is null");
    flex_game_free(NULL);
    flex_context_free(NULL);
    flex_game_free(game);
}
END_TEST

START_TEST(a_game_keeps_its_context_alive) {
    test_heap heap = {0};
    flex_context *own = context_on(&heap);
    flex_game *game = game_in(own, "othello", NULL, NULL);
    flex_context_free(own);
    assert_ok(flex_game_play_text(game, "f5 d6 c3 d3 c4", &error));
    flex_game_free(game);
    ck_assert_uint_eq(heap.bytes, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_version_is_the_headers);
    tcase_add_test(tests, the_catalogue_has_every_game_by_its_number);
    tcase_add_loop_test(tests, a_name_has_one_spelling_that_makes_the_same_game, 0,
                        COUNT_OF(names));
    tcase_add_test(tests, an_option_reads_back);
    tcase_add_loop_test(tests, a_bad_name_is_refused_with_its_cause, 0, COUNT_OF(bad_names));
    tcase_add_test(tests, the_history_can_be_read_and_undone);
    tcase_add_test(tests, several_moves_are_played_whole_or_not_at_all);
    tcase_add_test(tests, the_third_repetition_ends_the_game_until_it_is_undone);
    tcase_add_test(tests, the_quiet_limit_ends_the_game);
    tcase_add_test(tests, a_short_buffer_stays_empty_and_learns_the_size);
    tcase_add_test(tests, structs_of_other_sizes_are_respected);
    tcase_add_test(tests, null_is_an_error_everywhere);
    tcase_add_test(tests, a_game_keeps_its_context_alive);
}
