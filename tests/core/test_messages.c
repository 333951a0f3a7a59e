/* Prompts, what clicks are for, keyed refusals, and translation. */
#include "support/support.h"

static flex_message message = {.size = sizeof message};

static const struct {
    const char *name, *position, *moves, *key, *arguments;
} prompts[] = {
    {"hexapawn", NULL, NULL, "", ""},
    {"hexapawn", NULL, "b1-b2 a3-b2 c1-c2 b2-b1", "", ""},
    {"wolf-and-lambs", NULL, NULL, "place-wolf", ""},
    {"wolf-and-lambs", "L......./......../..L...../...W..../......../......../......../........ 0",
     NULL, "wolf-must-capture", ""},
    {"counteract", NULL, NULL, "take-one-off", ""},
    {"eight-on-eight", NULL, "a1", "place-on-new-file", ""},
    {"gobang", NULL, "a1 b1", "place-from-hand", "11"},
    {"flank", NULL, "b1-b2 d4-d3", "step-barred", "b2\tb1"},
    {"peg-solitaire:fresh-peg=on", NULL, "b4-d4", "peg-resting", "d4"},
    {"contest-of-eight",
     "O......./......../X......./......../......../......../......../........ 0", "a3-b2",
     "remove-first", ""},
    {"contest-of-eight",
     "O......./......../X......./......../......../......../......../........ 0", "a3-b2 done",
     "remove-second", ""},
    {"hopp-kopp", "X......./......../......../...OO.../......../......../......../........ 0", NULL,
     "must-knock", ""},
    {"hopp-kopp", "X......./......../......../...OO.../......../......../......../........ 0",
     "pass", "may-offer", ""},
    {"hopp-kopp", "X......./......../......../...OO.../......../......../......../........ 0",
     "pass b2", "jump-offer", "b2"},
    {"pyramid", "......../......../......../......../......../.....O../......../.X...... 0", NULL,
     "must-pass", ""},
};

START_TEST(a_special_turn_has_its_prompt) {
    flex_game *game = game_at(prompts[_i].name, prompts[_i].position, prompts[_i].moves);
    const bool special = prompts[_i].key[0] != '\0';
    ck_assert_int_eq(flex_game_prompt(game, &message, &error), special);
    ck_assert_str_eq(message.key, prompts[_i].key);
    ck_assert_str_eq(message.arguments, prompts[_i].arguments);
    ck_assert_int_eq(message.text[0] != '\0', special);
    flex_game_free(game);
}
END_TEST

static const struct {
    const char *name, *moves, *move, *purposes;
} purposes[] = {
    {"hexapawn", "b1-b2", "a3-b2", "move the piece on a3; capture the piece on b2; "},
    {"one-two", NULL, "a1", "place a piece on a1; end the move here; "},
    {"tac-tix", NULL, "a1+b1+c1+d1",
     "take the piece on a1; take the piece on b1; take the piece on c1; take the piece on d1; "},
    {"connect-four", NULL, "d", "drop a piece into d; "},
    {"phalanx", NULL, "a1-a3", "march the phalanx whose tail is on a1; stop the head on a3; "},
    {"hopp-kopp", NULL, "a2-a4", "move the piece on a2; jump to a4, removing the piece on a3; "},
    {"crossing", "b1-b2", "a2-b2",
     "move the piece on a2; send the piece on b2 back to its start; "},
    {"turn-the-page", NULL, "a2:b1", "begin a rectangle at a2; end the rectangle at b1; "},
    {"platonic-halma", NULL, "S@b1", "take a piece from the pile S; place a piece on b1; "},
};

START_TEST(each_click_has_its_purpose) {
    flex_game *game = game_at(purposes[_i].name, NULL, purposes[_i].moves);
    flex_move move;
    uint16_t clicks[FLEX_MAX_CLICKS];
    char said[2000] = "";
    assert_ok(flex_game_parse_move(game, purposes[_i].move, &move, &error));
    const int32_t count = flex_game_move_clicks(game, move, clicks, FLEX_MAX_CLICKS, &error);
    for (int32_t made = 1; made <= count; made++) {
        assert_ok(flex_game_click_purpose(game, clicks, (uint32_t)made, &message, &error));
        (void)snprintf(said + strlen(said), sizeof said - strlen(said), "%s; ", message.text);
    }
    ck_assert_str_eq(said, purposes[_i].purposes);
    flex_game_free(game);
}
END_TEST

static void assert_keyed(const char *key, const char *text) {
    ck_assert_msg(key[0] && text[0] && !strchr(text, '{'), "\"%s\" has the key \"%s\"", text, key);
}

static void play_and_compare_changes(flex_game *game, flex_move move) {
    int16_t pieces[2][FLEX_MAX_SITES];
    uint16_t counts[2][FLEX_MAX_SITES];
    uint16_t changed[FLEX_MAX_SITES];
    const int32_t count = flex_game_move_changes(game, move, changed, FLEX_MAX_SITES, &error);
    const int32_t sites = flex_game_board(game, pieces[0], counts[0], FLEX_MAX_SITES, &error);
    assert_ok(flex_game_play(game, move, &error));
    assert_ok(flex_game_board(game, pieces[1], counts[1], FLEX_MAX_SITES, &error));
    int32_t found = 0;
    for (int32_t id = 0; id < sites; id++) {
        if (pieces[0][id] != pieces[1][id] || counts[0][id] != counts[1][id]) {
            ck_assert(found < count && changed[found++] == id);
        }
    }
    ck_assert_int_eq(found, count);
}

START_TEST(a_random_game_explains_itself) {
    flex_entry entry = FLEX_INIT(flex_entry);
    assert_ok(flex_catalogue_entry(context, (uint32_t)_i, &entry, &error));
    flex_game *game = game_at(entry.id, NULL, NULL);
    uint64_t random = 1;
    for (int ply = 0; ply < 150 && move_count_of(game); ply++) {
        flex_move move;
        uint16_t clicks[FLEX_MAX_CLICKS];
        if (flex_game_prompt(game, &message, &error)) {
            assert_keyed(message.key, message.text);
        }
        assert_ok(flex_game_random_move(game, &random, &move, &error));
        const int32_t count = flex_game_move_clicks(game, move, clicks, FLEX_MAX_CLICKS, &error);
        for (int32_t made = 1; made <= count; made++) {
            assert_ok(flex_game_click_purpose(game, clicks, (uint32_t)made, &message, &error));
            assert_keyed(message.key, message.text);
        }
        play_and_compare_changes(game, move);
    }
    flex_game_free(game);
}
END_TEST

START_TEST(refusals_and_reasons_have_keys) {
    flex_game *game = game_at("marginal", NULL, "d4");
    assert_fails(flex_game_play_text(game, "a1", &error), FLEX_ERROR_ILLEGAL,
                 "a1 is illegal: the piece must go next to the last one, on d4");
    ck_assert_str_eq(error.key, "next-to-last");
    ck_assert_str_eq(error.arguments, "d4");
    assert_fails(flex_game_play_text(game, "\033", &error), FLEX_ERROR_MALFORMED, "\"?\"");
    ck_assert_str_eq(error.arguments, "?\tmarginal\td3");
    assert_fails(flex_game_set_position(game, "x", &error), FLEX_ERROR_POSITION, "64 characters");
    ck_assert_str_eq(error.key, "board-length");
    ck_assert_int_eq(flex_game_undo(game, 9, &error), FLEX_ERROR_ARGUMENT);
    ck_assert(!error.key[0] && !error.arguments[0]);
    flex_game_free(game);

    ck_assert_ptr_null(flex_game_new(context, "impasse:size=4", &error));
    ck_assert_str_eq(error.key, "block-too-large");
    ck_assert_str_eq(error.arguments, "4\t4");

    game = game_at("tic-tac-toe", NULL, "a1 b1 a2 b2");
    ck_assert_str_eq(outcome_of(game).reason_key, "");
    assert_ok(flex_game_play_text(game, "a3", &error));
    ck_assert_str_eq(outcome_of(game).reason_key, "three-in-a-row");
    ck_assert_str_eq(outcome_of(game).reason, "three in a row");
    flex_game_free(game);
}
END_TEST

START_TEST(an_error_of_the_first_release_is_not_overrun) {
    for (uint32_t size = 0; size <= offsetof(flex_error, key); size += offsetof(flex_error, key)) {
        flex_error old = {.size = size, .key = "untouched"};
        ck_assert_ptr_null(flex_game_new(context, "hexapwn", &old));
        ck_assert_ptr_nonnull(strstr(old.message, "hexapawn"));
        ck_assert_str_eq(old.key, "untouched");
    }
}
END_TEST

static const char catalogue[] =
    "\xef\xbb\xbf# A comment\r\n"
    "msgid \"\"\nmsgstr \"Language: ro\\n\"\n\n"
    "#, fuzzy\n#~ msgid \"old\"\n#~ msgstr \"vechi\"\n\n"
    "#: a.c\nmsgctxt \"step-barred\"\nmsgid \"any wording\"\nmsgstr \"\"\n\"nu la {1} \"\n\"de la "
    "{0}\"\n"
    "msgid \"One.\"\r\nmsgstr \"\\\"Întâi\\\".\"\r\n"
    "#, c-format, fuzzy\nmsgid \"Two.\"\nmsgstr \"Doi?\"\n"
    "msgid \"Three.\"\nmsgstr \"\"\n"
    "msgid \"disc\"\nmsgid_plural \"discs\"\nmsgstr[0] \"a\"\nmsgstr[1] \"b\"\n"
    "msgid \"{0} plays\"\nmsgstr \"{0} joacă {1}\"";

static const struct {
    const char *key, *arguments, *english, *wanted;
} translations[] = {
    {"step-barred", "b2\tb1", "whatever", "nu la b1 de la b2"},
    {"unknown", "x", "as it is: {0}", "as it is: {0}"},
    {NULL, NULL, "Two.\n\nOne.\n\nThree.", "Two.\n\n\"Întâi\".\n\nThree."},
    {"", "Ana", "{0} plays", "Ana joacă {1}"},
    {"", "{1}\tb", "{1} and {0}", "b and {1}"},
    {"", "", "disc", "disc"},
    {"", "", "any wording", "any wording"},
    {"", "", "", ""},
};

START_TEST(a_text_is_translated_or_stays_english) {
    flex_translation *translation =
        flex_translation_new(context, catalogue, sizeof catalogue - 1, &error);
    ck_assert_msg(translation, "%s", error.message);
    char text[100];
    ck_assert_int_eq(flex_translate_text(translation, translations[_i].key,
                                         translations[_i].arguments, translations[_i].english, text,
                                         sizeof text, &error),
                     (int32_t)strlen(translations[_i].wanted));
    ck_assert_str_eq(text, translations[_i].wanted);
    flex_translation_free(translation);
}
END_TEST

static const char *const damaged[][2] = {
    {"msgid \"a\"\n", "line 2 of the catalogue: an entry lacks its msgstr"},
    {"\nmsgstr \"a\"", "line 2 of the catalogue: an entry is"},
    {"msgid \"a\"\nmsgid \"b\"", "in that order"},
    {"\"a\"", "expected msgctxt or msgid"},
    {"\xde\x12\x04\x95", "expected msgctxt, msgid or msgstr"},
    {"msgid \"a", "double quotes"},
    {"msgid \"a\\\"", "backslash"},
    {"msgid \"\\033\"", "backslash"},
    {"msgid \"\033[2J\"", "control character"},
    {"msgid \"\xe2\"", "not UTF-8"},
    {"# A comment\rmsgid \"a\"\rmsgstr \"b\"\r", "not in CR alone"},
};

START_TEST(a_damaged_catalogue_is_refused_by_line) {
    const char *text = damaged[_i][0];
    ck_assert_ptr_null(flex_translation_new(context, text, (uint32_t)strlen(text), &error));
    assert_error(FLEX_ERROR_FORMAT, damaged[_i][1]);
}
END_TEST

/* Each copy has a block of its own, so that a sanitizer sees any read past its end. */
START_TEST(a_cut_catalogue_is_read_or_refused) {
    int read = 0;
    for (uint32_t length = 1; length < sizeof catalogue; length++) {
        char *cut = memcpy(malloc(length), catalogue, length);
        flex_translation *translation = flex_translation_new(context, cut, length, &error);
        free(cut);
        ck_assert(translation || error.code == FLEX_ERROR_FORMAT);
        assert_ok(flex_translate_text(translation, "", "", "One.", NULL, 0, &error));
        read += translation != NULL;
        flex_translation_free(translation);
    }
    ck_assert_int_gt(read, 0);
}
END_TEST

START_TEST(bad_arguments_and_failed_allocation) {
    flex_game *game = game_at("hexapawn", NULL, NULL);
    const uint16_t clicks[] = {4, 999};
    char text[4] = "xxx";
    assert_fails(flex_game_prompt(NULL, &message, &error), FLEX_ERROR_ARGUMENT, "game");
    assert_fails(flex_game_prompt(game, NULL, &error), FLEX_ERROR_ARGUMENT, "flex_message");
    assert_fails(flex_game_click_purpose(game, clicks, 0, &message, &error), FLEX_ERROR_ARGUMENT,
                 "no click");
    assert_fails(flex_game_click_purpose(game, NULL, 1, &message, &error), FLEX_ERROR_ARGUMENT,
                 "clicks");
    assert_fails(flex_game_click_purpose(game, clicks, 1, &message, &error), FLEX_ERROR_ILLEGAL,
                 "b2");
    assert_fails(flex_game_click_purpose(game, clicks, 2, &message, &error), FLEX_ERROR_ARGUMENT,
                 "999");
    assert_fails(flex_game_move_changes(game, 9999, NULL, 0, &error), FLEX_ERROR_ILLEGAL, "legal");
    assert_fails(flex_game_move_changes(NULL, 0, NULL, 0, &error), FLEX_ERROR_ARGUMENT, "game");
    assert_fails(flex_translate_text(NULL, "", "", NULL, text, 4, &error), FLEX_ERROR_ARGUMENT,
                 "english");
    ck_assert_int_eq(flex_translate_text(NULL, NULL, NULL, "four", text, 4, &error), 4);
    ck_assert(error.code == FLEX_ERROR_BUFFER && !text[0]);
    ck_assert_ptr_null(flex_translation_new(NULL, "", 0, &error));
    ck_assert_ptr_null(flex_translation_new(context, NULL, 0, &error));
    flex_translation_free(NULL);
    flex_game_free(game);

    test_heap heap = {0};
    flex_context *counted = context_on(&heap);
    heap.refused = heap.allocations + 1;
    ck_assert_ptr_null(flex_translation_new(counted, "", 0, &error));
    ck_assert_int_eq(error.code, FLEX_ERROR_MEMORY);
    flex_translation *translation = flex_translation_new(counted, "", 0, &error);
    flex_context_free(counted);
    flex_translation_free(translation);
    ck_assert_uint_eq(heap.bytes, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_special_turn_has_its_prompt, 0, COUNT_OF(prompts));
    tcase_add_loop_test(tests, each_click_has_its_purpose, 0, COUNT_OF(purposes));
    tcase_add_loop_test(tests, a_random_game_explains_itself, 0, builtin_game_count());
    tcase_add_test(tests, refusals_and_reasons_have_keys);
    tcase_add_test(tests, an_error_of_the_first_release_is_not_overrun);
    tcase_add_loop_test(tests, a_text_is_translated_or_stays_english, 0, COUNT_OF(translations));
    tcase_add_loop_test(tests, a_damaged_catalogue_is_refused_by_line, 0, COUNT_OF(damaged));
    tcase_add_test(tests, a_cut_catalogue_is_read_or_refused);
    tcase_add_test(tests, bad_arguments_and_failed_allocation);
}
