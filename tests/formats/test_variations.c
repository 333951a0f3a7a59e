/* A record as a tree: walking and editing it, and that the list of notes and the files follow. */
#include "formats/samples.h"

#define ENGLISH "[GameType \"21\"] "

static flex_node_info node_of(const flex_record *record, int32_t node) {
    flex_node_info info = FLEX_INIT(flex_node_info);
    if (flex_record_node(record, (uint32_t)node, &info, &error) < 0) {
        ck_abort_msg("%s", error.message);
    }
    return info;
}

static char *draw(const flex_record *record, int32_t node, char *end) {
    const flex_node_info info = node_of(record, node);
    flex_note note = FLEX_INIT(flex_note);
    end += sprintf(end, "%s", info.text);
    for (uint32_t i = 0; i < info.note_count; i++) {
        flex_record_node_note(record, (uint32_t)node, i, &note, NULL);
        end += sprintf(end, "<%s>", note.text);
    }
    for (uint32_t child = info.first_child; child;
         child = node_of(record, (int32_t)child).next_sibling) {
        end = draw(record, (int32_t)child, end + sprintf(end, "["));
        end += sprintf(end, "]");
    }
    return end;
}

/* Each node is its move, its <notes> and its [children]. */
static const char *tree_of(const flex_record *record) {
    static char text[1 << 16];
    draw(record, FLEX_ROOT_NODE, text);
    return text;
}

static uint32_t added(flex_record *record, uint32_t node, const char *moves) {
    const int32_t last = flex_record_add_line(record, node, moves, &error);
    assert_ok(last);
    return (uint32_t)last;
}

START_TEST(a_files_variations_are_nodes) {
    flex_record *record = record_of(
        ENGLISH "{start} 11-15 22-18 ({or} 23-19! 8-11 {solid} (9-14 $2) 22-17) (24-20) 15x22");
    const char *listed = "english-draughts|11-15 22-18 15x22|-1|0:start|2:({or} 23-19! 8-11 "
                         "{solid} (9-14 $2) 22-17)|2:(24-20)";
    ck_assert_str_eq(
        tree_of(record),
        "<start>[11-15[22-18[15x22]][23-19<or><!>[8-11<solid>[22-17]][9-14<$2>]][24-20]]");
    ck_assert_str_eq(summary_of(record), listed);
    assert_ok(flex_record_add_node_note(record, 3, FLEX_NOTE_GLYPH, "?", &error));
    assert_ok(flex_record_delete_node_note(record, 3, 0, &error));
    ck_assert_str_eq(summary_of(record), listed);

    const uint32_t side = added(record, FLEX_ROOT_NODE, "11-15 23-19 9-14");
    const flex_node_info info = node_of(record, (int32_t)side);
    ck_assert(info.ply == 3 && info.mover == 0 && !info.flags);
    flex_game *game = flex_record_node_game(record, side, &error);
    flex_game *expected = game_at("english-draughts", NULL, "11-15 23-19 9-14");
    ck_assert_uint_eq(flex_game_hash(game), flex_game_hash(expected));
    flex_game_free(game);
    flex_game_free(expected);
    flex_record_free(record);
}
END_TEST

START_TEST(a_pass_that_a_variation_leaves_out_is_a_node) {
    flex_record *record = record_of("[A \"\"] e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8 c3 (f8 b4)");
    ck_assert_ptr_nonnull(strstr(tree_of(record), "[f8[pass[b4]]]"));
    flex_record_free(record);
}
END_TEST

START_TEST(lines_are_added_promoted_and_deleted) {
    flex_record *record = record_of("f5d6c3");
    const flex_game *game = flex_record_game(record);
    const uint32_t other = added(record, 1, "F6 e6");
    const uint32_t deep = added(record, 1, "f6 c4");
    assert_fails(flex_record_add_line(record, 1, "f4 e3 a1", &error), FLEX_ERROR_ILLEGAL, "a1");
    ck_assert_str_eq(summary_of(record), "othello|f5 d6 c3|-1|2:(f6 e6 (c4))");
    assert_ok(flex_record_promote_line(record, deep, &error));
    ck_assert_str_eq(summary_of(record), "othello|f5 d6 c3|-1|2:(f6 c4 (e6))");
    assert_ok(flex_record_promote_line(record, deep, &error));
    assert_ok(flex_record_add_note(record, 3, FLEX_NOTE_COMMENT, "main", &error));
    ck_assert_str_eq(summary_of(record), "othello|f5 f6 c4|-1|2:(d6 c3)|3:main|3:(e6)");
    assert_ok(flex_record_delete_line(record, deep, &error));
    added(record, other, "f4");
    ck_assert_str_eq(summary_of(record), "othello|f5 f6 e6 f4|-1|2:(d6 c3)");
    ck_assert_ptr_eq(flex_record_game(record), game);
    assert_fails(flex_record_promote_line(record, deep, &error), FLEX_ERROR_ARGUMENT, "deleted");
    flex_record_free(record);
}
END_TEST

START_TEST(the_result_follows_the_board_unless_it_was_declared) {
    flex_record *record = record_of("libflex record 1\ngame tic-tac-toe\ntag Termination "
                                    "\"resignation\"\nmoves a1 b1 a2\nresult 1");
    const uint32_t end = added(record, 3, "b2");
    ck_assert_str_eq(summary_of(record), "tic-tac-toe|a1 b1 a2 b2|1|Termination=resignation");
    const uint32_t win = added(record, end, "a3");
    ck_assert_str_eq(summary_of(record), "tic-tac-toe|a1 b1 a2 b2 a3|0");
    assert_ok(flex_record_delete_line(record, win, &error));
    ck_assert_str_eq(summary_of(record), "tic-tac-toe|a1 b1 a2 b2|-1");
    flex_record_free(record);
}
END_TEST

START_TEST(a_variation_that_is_no_legal_play_stays_a_note) {
    flex_record *record = record_of("f5d6");
    assert_ok(flex_record_add_note(record, 2, FLEX_NOTE_VARIATION, "1... f6 2.e6 (a1 a2)", &error));
    assert_ok(flex_record_add_note(record, 1, FLEX_NOTE_VARIATION, "c4 {so} h8", &error));
    ck_assert_str_eq(summary_of(record),
                     "othello|f5 d6|-1|1:(c4 {so} h8)|2:(1... f6 2.e6 (a1 a2))");
    ck_assert_str_eq(tree_of(record), "[f5<c4 {so} h8>[d6][f6[e6<a1 a2>]]]");
    assert_ok(flex_record_add_note(record, 1, FLEX_NOTE_VARIATION, "d3", &error));
    ck_assert_str_eq(summary_of(record),
                     "othello|f5 d6|-1|1:(c4 {so} h8)|1:(d3)|2:(f6 e6 (a1 a2))");
    flex_record_free(record);
}
END_TEST

START_TEST(clocks_and_evaluations_are_read_and_kept) {
    flex_record *record =
        record_of(ENGLISH "11-15 {good [%clk 1:05:23][%eval -0.25,12]} 22-18 {[%clock B0:00:03 "
                          "w0:00:10]} (23-19 {[%emt 0:00:01.5]}) 15x22 {[%clk soon]}");
    ck_assert_uint_eq(node_of(record, 1).flags,
                      FLEX_NODE_MAIN_LINE | FLEX_NODE_HAS_CLOCK | FLEX_NODE_HAS_EVALUATION);
    ck_assert(node_of(record, 1).clock == 3923 && node_of(record, 1).evaluation == -0.25);
    ck_assert(node_of(record, 2).clock == 10);
    ck_assert(node_of(record, (int32_t)node_of(record, 2).next_sibling).elapsed == 1.5);
    ck_assert_uint_eq(node_of(record, 3).flags, FLEX_NODE_MAIN_LINE);
    flex_record_free(record);

    record = record_of("(;GM[Othello]B[f5//0.01]W[d6/2.39/1:02]B[c3/-1];)");
    flex_record *read = record_of(written_as(record, FLEX_FORMAT_PGN, NULL));
    ck_assert(node_of(read, 2).evaluation == -2.39 && node_of(read, 2).elapsed == 62);
    ck_assert_ptr_nonnull(
        strstr(written_as(read, FLEX_FORMAT_GGF, NULL), "B[f5//0.01]W[d6/2.39/62]B[c3/-1];)"));
    flex_record_free(read);
    flex_record_free(record);
}
END_TEST

static void edit_at_random(flex_record *record, uint32_t *count, uint64_t *random) {
    *random = *random * 6364136223846793005U + 1442695040888963407U;
    const uint32_t node = (uint32_t)(*random >> 40) % *count;
    const uint32_t choice = (uint32_t)(*random >> 32) % 16;
    flex_game *game = flex_record_node_game(record, node, &error);
    if (!game) {
        return;
    }
    const int32_t plies = flex_game_plies(game);
    if (choice < 9) {
        play_at_random(game, random, 4);
        flex_ply ply = FLEX_INIT(flex_ply);
        for (uint32_t at = node, i = (uint32_t)plies;
             flex_game_history(game, i, &ply, NULL) == FLEX_OK; i++) {
            at = added(record, at, ply.text);
            *count = at < *count ? *count : at + 1;
        }
    } else if (choice < 12) {
        assert_ok(flex_record_promote_line(record, node, &error));
    } else if (choice < 15 || plies < 3) {
        assert_ok(flex_record_add_node_note(record, node, choice % 2, choice % 2 ? "$3" : "a (b",
                                            &error));
    } else {
        assert_ok(flex_record_delete_line(record, node, &error));
    }
    flex_game_free(game);
}

static void assert_tree_reads_back(const flex_record *record, uint32_t format) {
    static char drawn[1 << 16];
    (void)snprintf(drawn, sizeof drawn, "%s", tree_of(record));
    flex_record *read = record_of(written_as(record, format, NULL));
    ck_assert_str_eq(tree_of(read), drawn);
    flex_record_free(read);
}

START_TEST(every_games_tree_reads_back_after_random_edits) {
    flex_entry entry = FLEX_INIT(flex_entry);
    assert_ok(flex_catalogue_entry(context, (uint32_t)_i, &entry, &error));
    flex_game *game = game_at(entry.id, NULL, NULL);
    flex_record *record = flex_record_new(game, &error);
    uint64_t random = (uint64_t)_i;
    for (uint32_t edits = 0, count = 1; edits < 60; edits++) {
        edit_at_random(record, &count, &random);
        ck_assert_ptr_null(strstr(summary_of(record), "count of notes"));
    }
    assert_reads_back(record, FLEX_FORMAT_FLEX);
    assert_tree_reads_back(record, FLEX_FORMAT_FLEX);
    if (!strcmp(entry.id, "russian-draughts") || !strcmp(entry.id, "othello")) {
        assert_tree_reads_back(record, entry.id[0] == 'r' ? FLEX_FORMAT_PDN : FLEX_FORMAT_PGN);
    }
    flex_record_free(record);
    flex_game_free(game);
}
END_TEST

START_TEST(variations_nested_too_deep_are_not_written) {
    flex_record *record = record_of(ENGLISH "[FEN \"B:WK29:BK4\"] *");
    static const char *const shuffle[][2] = {
        {"4-8", "4-8"}, {"29-25", "29-25"}, {"8-12", "8-4"}, {"25-21", "25-29"}};
    uint32_t at = FLEX_ROOT_NODE;
    for (int ply = 0; ply < 2 * FLEX_MAX_RECORD_NESTING + 4; ply++) {
        added(record, at, shuffle[ply % 4][0]);
        at = added(record, at, shuffle[ply % 4][1]);
    }
    assert_fails(flex_record_write(record, FLEX_FORMAT_FLEX, NULL, 0, &error), FLEX_ERROR_LIMIT,
                 "100 deep");
    assert_ok(flex_record_promote_line(record, at, &error));
    assert_ok(flex_record_delete_line(
        record, node_of(record, (int32_t)node_of(record, (int32_t)at).parent).parent, &error));
    assert_tree_reads_back(record, FLEX_FORMAT_PDN);
    flex_record_free(record);
}
END_TEST

START_TEST(editing_again_and_again_takes_no_more_memory) {
    test_heap heap = {0};
    flex_context *own = context_on(&heap);
    flex_game *game = game_in(own, "othello", NULL, "f5");
    flex_record *record = flex_record_new(game, &error);
    size_t early = 0;
    for (int round = 0; round < 20000; round++) {
        flex_record_set_tag(record, "Clock", "a value that is replaced", NULL);
        flex_record_add_node_note(record, 1, FLEX_NOTE_COMMENT, "[%eval 0.5]", NULL);
        flex_record_delete_node_note(record, 1, 1, NULL);
        early = round == 2000 ? heap.peak_bytes : early;
    }
    ck_assert_uint_eq(heap.peak_bytes, early);
    ck_assert_str_eq(summary_of(record),
                     "othello|f5|-1|Clock=a value that is replaced|1:[%eval 0.5]");
    flex_record_free(record);
    flex_game_free(game);
    flex_context_free(own);
}
END_TEST

/* Each edit is tried with one allocation after another refused, until it succeeds. */
START_TEST(a_failed_allocation_changes_nothing) {
    test_heap heap = {0};
    flex_context *own = context_on(&heap);
    flex_game *game =
        game_in(own, "english-draughts:repetition=0,quiet-limit=0", "B:WK29:BK3", "3-7");
    flex_record *record = flex_record_new(game, &error);
    char line[2048];
    for (int i = 0, length = sprintf(line, "3-8"); i < 60; i++) {
        length += sprintf(line + length, " 29-25 8-4 25-29 4-8");
    }
    assert_ok(flex_record_add_note(record, 1, FLEX_NOTE_VARIATION, _i ? line : "3-8 {c}", &error));
    static char before[4096];
    for (int edit = 0; edit < 4; edit++) {
        (void)snprintf(before, sizeof before, "%s", summary_of(record));
        for (uint64_t skipped = 1;; skipped++) {
            heap.refused = heap.allocations + skipped;
            const int32_t status =
                edit == 0   ? flex_record_add_node_note(record, 1, FLEX_NOTE_VARIATION,
                                                        "3-8 {d} 29-25", &error)
                : edit == 1 ? (_i == 2 ? flex_record_delete_line
                                       : flex_record_promote_line)(record, _i == 2 ? 1 : 2, &error)
                : edit == 2 ? flex_record_add_line(record, FLEX_ROOT_NODE, line, &error)
                            : flex_record_write(record, FLEX_FORMAT_FLEX, NULL, 0, &error);
            heap.refused = 0;
            if (status >= 0) {
                break;
            }
            ck_assert_int_eq(status, FLEX_ERROR_MEMORY);
            ck_assert_str_eq(summary_of(record), before);
        }
    }
    ck_assert_int_eq(flex_game_plies(flex_record_game(record)), 241);
    flex_record_free(record);
    flex_game_free(game);
    flex_context_free(own);
    ck_assert_uint_eq(heap.bytes, 0);
}
END_TEST

START_TEST(bad_arguments_are_refused) {
    flex_record *record = record_of("f5");
    flex_node_info info = FLEX_INIT(flex_node_info);
    flex_note note = FLEX_INIT(flex_note);
    for (uint32_t node = 1; node <= 2; node++) {
        flex_record *given = node == 1 ? NULL : record;
        const char *words = given ? "no node 2" : "null";
        assert_fails(flex_record_node(given, node, &info, &error), FLEX_ERROR_ARGUMENT, words);
        assert_fails(flex_record_add_line(given, node, "d6", &error), FLEX_ERROR_ARGUMENT, words);
        assert_fails(flex_record_promote_line(given, node, &error), FLEX_ERROR_ARGUMENT, words);
        assert_fails(flex_record_delete_line(given, node, &error), FLEX_ERROR_ARGUMENT, words);
        assert_fails(flex_record_node_note(given, node, 0, &note, &error), FLEX_ERROR_ARGUMENT,
                     words);
        assert_fails(flex_record_add_node_note(given, node, 0, "", &error), FLEX_ERROR_ARGUMENT,
                     words);
        assert_fails(flex_record_delete_node_note(given, node, 0, &error), FLEX_ERROR_ARGUMENT,
                     words);
        ck_assert_ptr_null(flex_record_node_game(given, node, &error));
    }
    assert_fails(flex_record_node(record, 1, NULL, &error), FLEX_ERROR_ARGUMENT, "null");
    assert_fails(flex_record_add_line(record, 1, NULL, &error), FLEX_ERROR_ARGUMENT, "null");
    assert_fails(flex_record_add_node_note(record, 1, 0, NULL, &error), FLEX_ERROR_ARGUMENT,
                 "null");
    assert_fails(flex_record_add_node_note(record, 1, 7, "", &error), FLEX_ERROR_ARGUMENT,
                 "kind 7");
    assert_fails(flex_record_delete_node_note(record, 1, 0, &error), FLEX_ERROR_ARGUMENT,
                 "no note");
    assert_fails(flex_record_delete_line(record, FLEX_ROOT_NODE, &error), FLEX_ERROR_ARGUMENT,
                 "root");
    flex_record_free(record);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_files_variations_are_nodes);
    tcase_add_test(tests, a_pass_that_a_variation_leaves_out_is_a_node);
    tcase_add_test(tests, lines_are_added_promoted_and_deleted);
    tcase_add_test(tests, the_result_follows_the_board_unless_it_was_declared);
    tcase_add_test(tests, a_variation_that_is_no_legal_play_stays_a_note);
    tcase_add_test(tests, clocks_and_evaluations_are_read_and_kept);
    tcase_add_loop_test(tests, every_games_tree_reads_back_after_random_edits, 0,
                        builtin_game_count());
    tcase_add_test(tests, variations_nested_too_deep_are_not_written);
    tcase_add_test(tests, editing_again_and_again_takes_no_more_memory);
    tcase_add_loop_test(tests, a_failed_allocation_changes_nothing, 0, 3);
    tcase_add_test(tests, bad_arguments_are_refused);
}
