/* The option `start`, which the library gives to every game. */
#include "core/counters.h"
#include "support/support.h"

static const char *name_of(const flex_game *game) {
    static char name[FLEX_MAX_TEXT];
    assert_ok(flex_game_name(game, FLEX_NAME_SHORT, name, sizeof name, &error));
    return name;
}

static void assert_starts_anywhere(const char *id) {
    flex_game *played = game_at(id, NULL, NULL);
    uint64_t random = 1;
    ck_assert_int_eq(play_at_random(played, &random, 1), 1);
    char position[FLEX_MAX_TEXT];
    char name[2 * FLEX_MAX_TEXT];
    assert_ok(flex_game_position(played, position, sizeof position, &error));
    (void)snprintf(name, sizeof name, "%s:start=%s", id, position);
    for (char *comma; (comma = strchr(name, ','));) {
        *comma = '+';
    }
    flex_game *typed = game_at(name, NULL, NULL);
    ck_assert_ptr_null(strpbrk(name_of(typed), " ,"));
    flex_game *game = game_at(name_of(typed), NULL, NULL);
    play_at_random(game, &random, 3);
    assert_ok(flex_game_reset(game, &error));
    ck_assert_str_eq(position_of(game), position);
    ck_assert_uint_eq(perft_of(game, 2), perft_of(played, 2));
    flex_game_free(played);
    flex_game_free(typed);
    flex_game_free(game);
}

START_TEST(every_game_resets_to_its_start) {
    flex_entry entry = FLEX_INIT(flex_entry);
    flex_option option = FLEX_INIT(flex_option);
    assert_ok(flex_catalogue_entry(context, (uint32_t)_i, &entry, &error));
    assert_ok(
        flex_catalogue_option(context, (uint32_t)_i, entry.option_count - 1, &option, &error));
    ck_assert(!strcmp(option.name, "start") && option.flags == FLEX_OPTION_POSITION);
    assert_starts_anywhere(entry.id);
}
END_TEST

START_TEST(a_plug_in_gets_it_unless_it_has_its_own) {
    static counters state;
    static const flex_option own[] = {FLEX_FLAG_OPTION("spare", "off", ""),
                                      FLEX_INTEGER_OPTION("start", "1", 0, 9, "")};
    flex_rules rules = counters_rules(&state);
    assert_ok(flex_context_register(context, &rules, &error));
    assert_starts_anywhere("counters");
    rules.id = "older";
    rules.options = own;
    rules.option_count = 2;
    assert_ok(flex_context_register(context, &rules, &error));
    flex_game *game = game_at("older:start=7", NULL, NULL);
    ck_assert_str_eq(name_of(game), "older:start=7");
    flex_game_free(game);
}
END_TEST

static const char *const spellings[][2] = {
    {"hexapawn:start=x-x...ooo 1,width=3", "hexapawn:start=X.X/.../OOO_1"},
    {"hexapawn:START=X.X%2F...%2fOOO%201", "hexapawn:start=X.X/.../OOO_1"},
    {"hexapawn:start=XXX/.../OOO_0", "hexapawn"},
    {"english-draughts:start=B:W22+21:B1,repetition=0",
     "english-draughts:repetition=0,start=B:W21+22:B1"},
};

START_TEST(a_start_has_one_spelling) {
    flex_game *game = game_at(spellings[_i][0], NULL, NULL);
    ck_assert_str_eq(name_of(game), spellings[_i][1]);
    flex_game_free(game);
}
END_TEST

static const char *const refused[][2] = {
    {"hexapawn:start=", "board-length"},
    {"hexapawn:start=XXX/.../OOO_0,width=4", "board-length"},
    {"hexapawn:start=XXX/X../OOO_0", "first-too-many"},
    {"hexapawn:start=XXX/.../OOO%00", "start-escape"},
    {"hexapawn:start=XXX/.../OOO%2", "start-escape"},
};

START_TEST(a_bad_start_is_refused_with_its_cause) {
    ck_assert_ptr_null(flex_game_new(context, refused[_i][0], &error));
    assert_error(FLEX_ERROR_OPTION, "`start` is no position of this game");
    ck_assert_str_eq(error.key, refused[_i][1]);
    ck_assert_int_eq(error.offset, (int)strlen("hexapawn:start="));
}
END_TEST

START_TEST(a_failed_allocation_leaks_nothing) {
    test_heap heap = {0};
    flex_context *counted = context_on(&heap);
    const size_t before = heap.bytes;
    flex_game *game = NULL;
    for (uint64_t skipped = 1; !game; skipped++) {
        heap.refused = heap.allocations + skipped;
        game = flex_game_new(counted, spellings[0][0], &error);
        ck_assert(game || (error.code == FLEX_ERROR_MEMORY && heap.bytes == before));
    }
    flex_game_free(game);
    flex_context_free(counted);
    ck_assert_uint_eq(heap.bytes, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_game_resets_to_its_start, 0, builtin_game_count());
    tcase_add_test(tests, a_plug_in_gets_it_unless_it_has_its_own);
    tcase_add_loop_test(tests, a_start_has_one_spelling, 0, COUNT_OF(spellings));
    tcase_add_loop_test(tests, a_bad_start_is_refused_with_its_cause, 0, COUNT_OF(refused));
    tcase_add_test(tests, a_failed_allocation_leaks_nothing);
}
