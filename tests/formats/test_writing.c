/* What is written reads back the same, and no text or failure can break a file. */
#include "formats/samples.h"

static flex_record *random_record(const char *name, uint64_t seed, int before, int plies) {
    flex_game *game = game_at(name, NULL, NULL);
    if (play_at_random(game, &seed, before)) {
        assert_ok(flex_game_set_position(game, position_of(game), &error));
    }
    play_at_random(game, &seed, plies);
    flex_record *record = flex_record_new(game, &error);
    flex_game_free(game);
    return record;
}

START_TEST(our_own_record_holds_every_game) {
    flex_entry entry = FLEX_INIT(flex_entry);
    assert_ok(flex_catalogue_entry(context, (uint32_t)_i, &entry, &error));
    for (int before = 0; before <= 3; before += 3) {
        flex_record *record = random_record(entry.id, (uint64_t)_i, before, 200);
        assert_reads_back(record, FLEX_FORMAT_FLEX);
        flex_record_free(record);
    }
}
END_TEST

START_TEST(our_own_record_names_every_option) {
    flex_game *game = game_at("kono:repetition=2", NULL, "a1-a3");
    flex_record *record = flex_record_new(game, &error);
    assert_ok(flex_record_set_tag(record, "Event", "a \"b\"\n\\", &error));
    assert_ok(flex_record_set_result(record, 0, &error));
    ck_assert_str_eq(written_as(record, FLEX_FORMAT_AUTO, NULL),
                     "libflex record 1\ngame kono:repetition=2,quiet-limit=100\n"
                     "tag Event \"a \\\"b\\\"\\x0a\\\\\"\nmoves a1-a3\nresult 0\n\n");
    flex_record_free(record);
    flex_game_free(game);
}
END_TEST

static const struct {
    const char *game;
    uint32_t format;
    int before;
} pairings[] = {
    {"english-draughts", FLEX_FORMAT_PDN, 0},
    {"english-draughts:rows=2", FLEX_FORMAT_PDN, 0},
    {"italian-draughts", FLEX_FORMAT_PDN, 41},
    {"spanish-draughts", FLEX_FORMAT_PDN, 0},
    {"russian-draughts", FLEX_FORMAT_PDN, 7},
    {"turkish-draughts:crowning=after-move", FLEX_FORMAT_PDN, 0},
    {"international-draughts", FLEX_FORMAT_PDN, 0},
    {"international-draughts:drawn-endings=off", FLEX_FORMAT_PDN, 9},
    {"brazilian-draughts", FLEX_FORMAT_PDN, 0},
    {"pool-checkers", FLEX_FORMAT_PDN, 0},
    {"turkish-draughts:crowning=after-move,drawn-endings=on", FLEX_FORMAT_PDN, 0},
    {"othello", FLEX_FORMAT_PGN, 0},
    {"othello", FLEX_FORMAT_PGN, 31},
    {"othello", FLEX_FORMAT_GGF, 0},
    {"othello", FLEX_FORMAT_GGF, 31},
    {"othello", FLEX_FORMAT_TRANSCRIPT, 0},
    {"connect-four", FLEX_FORMAT_COLUMNS, 0},
};

START_TEST(random_games_read_back) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        flex_record *record = random_record(pairings[_i].game, seed, pairings[_i].before,
                                            seed < 20 ? 3 * (int)seed + 1 : 400);
        assert_reads_back(record, pairings[_i].format);
        flex_record_free(record);
    }
}
END_TEST

START_TEST(pdn_follows_the_standard) {
    flex_record *record = record_of("[White \"A\"][GameType \"25\"][FEN \"B:Wc3,e5,h2:Bb4,f6\"]\n"
                                    "f6:d4:b2 {forced} ! (b4:d2) hg3 $3 2-0");
    ck_assert_str_eq(
        written_as(record, FLEX_FORMAT_PDN, NULL),
        "[White \"A\"]\n[Result \"1-0\"]\n[GameType \"25\"]\n[FEN \"B:Wh2,c3,e5:Bb4,f6\"]\n\n"
        "1... f6xb2! {forced} (b4xd2) 2. h2-g3 $3 *\n\n");
    flex_record_free(record);
}
END_TEST

static const uint32_t text_formats[] = {FLEX_FORMAT_FLEX, FLEX_FORMAT_PDN, FLEX_FORMAT_PGN,
                                        FLEX_FORMAT_GGF};

static flex_record *record_for(uint32_t format) {
    return random_record(format == FLEX_FORMAT_PDN ? "russian-draughts" : "othello", 1, 0, 4);
}

START_TEST(text_stays_text) {
    const uint32_t format = text_formats[_i];
    static const char *const texts[] = {"\"] [Result \"1-0\"] *",
                                        "a\\",
                                        "\\\"",
                                        "\\\\",
                                        "x\u201d] y",
                                        "]B[a1];)",
                                        "a\nresult 0\n[Event \"b\"]",
                                        "a\x1b[2J\xc2\x9b.",
                                        "{ (",
                                        "% 1-0"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        flex_record *record = record_for(format);
        assert_ok(flex_record_set_tag(record, "Site", texts[i], &error));
        assert_ok(flex_record_add_note(record, 2, FLEX_NOTE_COMMENT, texts[i], &error));
        ck_assert_ptr_null(strpbrk(written_as(record, format, NULL), "\x1b"));
        assert_reads_back(record, format);
        assert_ok(flex_record_add_note(record, 1, FLEX_NOTE_COMMENT, "} a1 {", &error));
        flex_record *read = record_of(written_as(record, format, NULL));
        ck_assert_uint_eq(flex_game_hash(flex_record_game(read)),
                          flex_game_hash(flex_record_game(record)));
        flex_record_free(read);
        flex_record_free(record);
    }
}
END_TEST

/* Every run of four signs that a reader may take for the end of a value, or the start of a tag. */
START_TEST(a_tag_holds_any_quotes_and_brackets) {
    static const char *const signs[] = {"\"", "\\", "]", "[B ", "\u201d", "\x94", "x"};
    const int count = COUNT_OF(signs);
    flex_record *record = record_for(text_formats[_i]);
    for (int run = 0; run < count * count * count * count; run++) {
        char text[32];
        (void)snprintf(text, sizeof text, "%s%s%s%s", signs[run % count],
                       signs[run / count % count], signs[run / count / count % count],
                       signs[run / count / count / count]);
        assert_ok(flex_record_set_tag(record, "Site", text, &error));
        assert_reads_back(record, text_formats[_i]);
    }
    flex_record_free(record);
}
END_TEST

static uint32_t termination_of(flex_record *record) {
    flex_record_info info = FLEX_INIT(flex_record_info);
    assert_ok(flex_record_describe(record, &info, &error));
    flex_record_free(record);
    return info.termination;
}

START_TEST(why_a_game_ended_is_kept) {
    flex_record *record = record_for(text_formats[_i]);
    assert_ok(flex_record_set_result(record, 0, &error));
    for (uint32_t why = FLEX_TERMINATION_ADJUDICATION + 1; why-- > 0;) {
        assert_ok(flex_record_set_termination(record, why, &error));
        ck_assert_uint_eq(termination_of(record_of(written_as(record, text_formats[_i], NULL))),
                          why);
    }
    assert_fails(flex_record_set_termination(record, 99, &error), FLEX_ERROR_ARGUMENT, "99");
    assert_fails(flex_record_set_termination(NULL, 1, &error), FLEX_ERROR_ARGUMENT, "null");
    flex_record_free(record);
    ck_assert_uint_eq(termination_of(record_of("[Termination \"Ana won on time\"] f5")),
                      FLEX_TERMINATION_TIME);
    ck_assert_uint_eq(termination_of(record_of("[Termination \"Normal\"] f5")),
                      FLEX_TERMINATION_NONE);
}
END_TEST

START_TEST(tags_and_notes_can_be_edited) {
    flex_record *record = record_of("[A \"1\"][B \"2\"][C \"3\"] f5 d6 {last}");
    flex_tag tag = FLEX_INIT(flex_tag);
    assert_ok(flex_record_tag(record, 2, &tag, &error));
    assert_ok(flex_record_set_tag(record, "a", tag.bytes, &error));
    assert_ok(flex_record_set_tag(record, "B", NULL, &error));
    assert_ok(flex_record_add_note(record, 1, FLEX_NOTE_VARIATION, "d3 (c4)", &error));
    ck_assert_str_eq(summary_of(record), "othello|f5 d6|-1|a=3|C=3|1:(d3 (c4))|2:last");
    assert_fails(flex_record_set_tag(record, "two words", "", &error), FLEX_ERROR_ARGUMENT,
                 "two words");
    assert_fails(flex_record_add_note(record, 3, FLEX_NOTE_COMMENT, "", &error),
                 FLEX_ERROR_ARGUMENT, "no ply 3");
    assert_fails(flex_record_add_note(record, 1, FLEX_NOTE_VARIATION, "d3) a1 (", &error),
                 FLEX_ERROR_ARGUMENT, "no note");
    assert_fails(flex_record_add_note(record, 1, FLEX_NOTE_GLYPH, "! a1", &error),
                 FLEX_ERROR_ARGUMENT, "no note");
    assert_fails(flex_record_set_result(record, FLEX_RESULT_SOLVED, &error), FLEX_ERROR_ARGUMENT,
                 "no result");
    flex_record_free(record);
}
END_TEST

static const struct {
    const char *game;
    uint32_t format;
    int before;
    const char *words;
} misfits[] = {
    {"kono", FLEX_FORMAT_PDN, 0, "it is for English"},
    {"english-draughts:giveaway=on", FLEX_FORMAT_PDN, 0, "giveaway"},
    {"english-draughts:huffing=on", FLEX_FORMAT_PDN, 0, "break the rules"},
    {"russian-draughts:size=6,rows=2", FLEX_FORMAT_PDN, 0, "another size"},
    {"reversi", FLEX_FORMAT_GGF, 0, "it is for othello"},
    {"othello", FLEX_FORMAT_TRANSCRIPT, 4, "no start position"},
    {"othello", FLEX_FORMAT_WTHOR, 0, "needs a result"},
    {"othello", FLEX_FORMAT_COLUMNS, 0, "it is for connect-four"},
};

START_TEST(a_format_refuses_what_it_cannot_hold) {
    flex_record *record = random_record(misfits[_i].game, 1, misfits[_i].before, 40);
    assert_fails(flex_record_write(record, misfits[_i].format, NULL, 0, &error),
                 FLEX_ERROR_UNSUPPORTED, misfits[_i].words);
    flex_record_free(record);
}
END_TEST

static const char *file_reading(const char *path) {
    static char text[4096];
    const flex_reader_settings settings = {.size = sizeof settings, .path = path};
    flex_record_reader *reader = flex_record_reader_new(context, &settings, &error);
    flex_record *record = NULL;
    assert_ok(flex_record_reader_next(reader, &record, &error));
    (void)snprintf(text, sizeof text, "%s", summary_of(record));
    flex_record_free(record);
    flex_record_reader_free(reader);
    return text;
}

static void write_file(const char *path, const char *text, bool finish) {
    const flex_writer_settings settings = {.size = sizeof settings, .path = path};
    flex_record_writer *writer = flex_record_writer_new(context, &settings, &error);
    flex_record *record = record_of(text);
    assert_ok(flex_record_writer_add(writer, record, &error));
    if (finish) {
        assert_ok(flex_record_writer_finish(writer, &error));
        assert_fails(flex_record_writer_add(writer, record, &error), FLEX_ERROR_ARGUMENT,
                     "finished");
    }
    flex_record_free(record);
    flex_record_writer_free(writer);
}

START_TEST(a_file_is_replaced_whole_or_not_at_all) {
    write_file("replaced.pgn", "f5d6", true);
    write_file("replaced.pgn", "c4c3", false);
    ck_assert_str_eq(file_reading("replaced.pgn"), "othello|f5 d6|-1");
    write_file("replaced.pgn", "c4c3", true);
    ck_assert_str_eq(file_reading("replaced.pgn"), "othello|c4 c3|-1");
    ck_assert_int_eq(remove("replaced.pgn"), 0);
    const flex_writer_settings settings = {.size = sizeof settings, .path = "no/such/folder.flex"};
    ck_assert_ptr_null(flex_record_writer_new(context, &settings, &error));
    assert_error(FLEX_ERROR_IO, "no/such/folder.flex");
}
END_TEST

typedef struct sink {
    char bytes[256];
    size_t count;
} sink;

static int32_t fill_sink(void *user, const void *bytes, uint64_t count) {
    sink *out = user;
    if (count > sizeof out->bytes - out->count) {
        return -1;
    }
    memcpy(out->bytes + out->count, bytes, (size_t)count);
    out->count += (size_t)count;
    return 0;
}

START_TEST(wthor_goes_by_its_tables_of_names) {
    char players[16 + 3 * 20] = {20, 25, 1, 1, 0, 0, 0, 0, 3};
    memcpy(players + 16, "???", 4);
    memcpy(players + 56, "Ana", 4);
    sink out = {0};
    const flex_writer_settings to = {.size = sizeof to,
                                     .format = FLEX_FORMAT_WTHOR,
                                     .write = fill_sink,
                                     .user = &out,
                                     .players = players,
                                     .player_bytes = sizeof players};
    flex_record_writer *writer = flex_record_writer_new(context, &to, &error);
    flex_record *record =
        record_of("[Black \"Ana\"][White \"Ion\"][Date \"1999.01.02\"][Result \"40-24\"] f5 d6");
    assert_ok(flex_record_writer_add(writer, record, &error));
    assert_ok(flex_record_writer_add(writer, record, &error));
    assert_ok(flex_record_writer_finish(writer, &error));
    flex_record_writer_free(writer);
    flex_record_free(record);
    ck_assert_uint_eq(out.count, 16 + 2 * 68);
    ck_assert_mem_eq(out.bytes + 16, "\0\0\2\0\0\0\x28\x28\x38\x40\0", 11);

    const flex_reader_settings from = {.size = sizeof from,
                                       .bytes = out.bytes,
                                       .byte_count = out.count - 1,
                                       .players = players,
                                       .player_bytes = sizeof players};
    flex_record_reader *reader = flex_record_reader_new(context, &from, &error);
    ck_assert_int_eq(flex_record_reader_next(reader, &record, &error), 1);
    ck_assert_str_eq(summary_of(record), "othello|f5 "
                                         "d6|0|Event=#0|Date=1999|Black=Ana|White=???|"
                                         "TheoreticalScore=40|TheoreticalDepth=1|Score=40-24");
    flex_record_free(record);
    assert_fails(flex_record_reader_next(reader, &record, &error), FLEX_ERROR_FORMAT,
                 "game 2: the file is cut short");
    flex_record_reader_free(reader);
}
END_TEST

START_TEST(wthor_claims_a_year_and_a_depth_only_if_all_games_share_them) {
    static const char *const games[] = {"[Date \"3/5/1999\"][TheoreticalScore "
                                        "\"30\"][TheoreticalDepth \"24\"][Result \"40-24\"] f5",
                                        "[Date \"2005.01.01\"][Result \"20-44\"] f5"};
    sink out = {0};
    const flex_writer_settings to = {
        .size = sizeof to, .format = FLEX_FORMAT_WTHOR, .write = fill_sink, .user = &out};
    flex_record_writer *writer = flex_record_writer_new(context, &to, &error);
    for (int i = 0; i < 2; i++) {
        flex_record *record = record_of(games[i * _i]);
        assert_ok(flex_record_writer_add(writer, record, &error));
        flex_record_free(record);
    }
    assert_ok(flex_record_writer_finish(writer, &error));
    flex_record_writer_free(writer);
    ck_assert_mem_eq(out.bytes + 10, _i ? "\0\0\x08\0\x01" : "\xcf\x07\x08\0\x18", 5);
    ck_assert_int_eq(out.bytes[16 + 7], _i ? 40 : 30);
}
END_TEST

/* Whatever the width, and whichever move comes to open a line. */
START_TEST(wrapped_transcripts_read_whole) {
    enum { GAMES = 60 };
    static char text[GAMES * 256];
    static char expected[GAMES * 256];
    size_t count = 0;
    size_t length = 0;
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        flex_record *record = random_record("othello", seed, 0, 200);
        const char *moves = written_as(record, FLEX_FORMAT_TRANSCRIPT, NULL);
        for (size_t at = 0; at + 1 < strlen(moves); at += 2 * (size_t)_i) {
            count += (size_t)sprintf(text + count, "%.*s\n", 2 * _i, moves + at);
        }
        length += (size_t)sprintf(expected + length, seed ? "\n%s" : "%s", summary_of(record));
        flex_record_free(record);
    }
    ck_assert_int_eq(strcmp(reading_of(text, count, NULL), expected), 0);
}
END_TEST

START_TEST(a_failing_stream_is_an_error) {
    sink out = {0};
    const flex_writer_settings settings = {
        .size = sizeof settings, .write = fill_sink, .user = &out};
    flex_record_writer *writer = flex_record_writer_new(context, &settings, &error);
    flex_record *record = random_record("halma-six", 1, 0, 100);
    assert_fails(flex_record_writer_add(writer, record, &error), FLEX_ERROR_IO,
                 "could not be written");
    assert_fails(flex_record_writer_finish(writer, &error), FLEX_ERROR_ARGUMENT, "failed");
    flex_record_free(record);
    flex_record_writer_free(writer);
}
END_TEST

START_TEST(obf_holds_the_last_position) {
    flex_record *record = record_of("f5d6");
    flex_record *read =
        record_of(written_as(record, (uint32_t)flex_format_find("OBF", &error), NULL));
    ck_assert_uint_eq(flex_game_hash(flex_record_game(read)),
                      flex_game_hash(flex_record_game(record)));
    assert_fails(flex_format_find("sgf", &error), FLEX_ERROR_ARGUMENT, "flex, pdn");
    ck_assert_str_eq(flex_format_name(FLEX_FORMAT_WTHOR), "wtb");
    flex_record_free(read);
    flex_record_free(record);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, our_own_record_holds_every_game, 0, builtin_game_count());
    tcase_add_test(tests, our_own_record_names_every_option);
    tcase_add_loop_test(tests, random_games_read_back, 0, COUNT_OF(pairings));
    tcase_add_test(tests, pdn_follows_the_standard);
    tcase_add_loop_test(tests, text_stays_text, 0, COUNT_OF(text_formats));
    tcase_add_loop_test(tests, a_tag_holds_any_quotes_and_brackets, 0, COUNT_OF(text_formats));
    tcase_add_loop_test(tests, why_a_game_ended_is_kept, 0, COUNT_OF(text_formats));
    tcase_add_test(tests, tags_and_notes_can_be_edited);
    tcase_add_loop_test(tests, a_format_refuses_what_it_cannot_hold, 0, COUNT_OF(misfits));
    tcase_add_test(tests, a_file_is_replaced_whole_or_not_at_all);
    tcase_add_test(tests, wthor_goes_by_its_tables_of_names);
    tcase_add_loop_test(tests, wthor_claims_a_year_and_a_depth_only_if_all_games_share_them, 0, 2);
    tcase_add_loop_test(tests, wrapped_transcripts_read_whole, 1, 41);
    tcase_add_test(tests, a_failing_stream_is_an_error);
    tcase_add_test(tests, obf_holds_the_last_position);
}
