/* Games from outside: registering, loading, and what the conformance suite catches. */
#include "core/counters.h"
#include "support/support.h"

START_TEST(a_registered_game_plays_and_is_destroyed_once) {
    counters state = {0};
    const flex_rules rules = counters_rules(&state);
    flex_context *own = flex_context_new(NULL, &error);
    const int32_t builtin_count = flex_catalogue_count(own);
    ck_assert_int_eq(flex_context_register(own, &rules, &error), builtin_count);
    assert_fails(flex_context_register(own, &rules, &error), FLEX_ERROR_PLUGIN,
                 "already a game named \"counters\"");
    ck_assert_int_eq(flex_context_verify(own, "counters", NULL, &error), 1);
    flex_game *game = game_in(own, "counters", NULL, "f1 d1 b1");
    flex_context_free(own);
    assert_fails(flex_game_set_position(game, "o.o.... 0", &error), FLEX_ERROR_POSITION,
                 "what stands on b1");
    assert_ok(flex_game_play_text(game, "a1", &error));
    ck_assert_int_eq(outcome_of(game).result, 1);
    ck_assert_int_eq(state.destroyed, 0);
    flex_game_free(game);
    ck_assert_int_eq(state.destroyed, 1);
}
END_TEST

START_TEST(a_descriptor_with_only_the_oldest_fields_is_enough) {
    static counters state;
    static flex_hooks hooks;
    hooks = counters_hooks;
    hooks.size = offsetof(flex_hooks, result);
    flex_rules rules = counters_rules(&state);
    rules.hooks = &hooks;
    rules.size = offsetof(flex_rules, destroy);
    state.flaw = FLAW_RESULT;
    assert_ok(flex_context_register(context, &rules, &error));
    assert_ok(flex_context_verify(context, "counters", NULL, &error));
}
END_TEST

static void assert_refused(const flex_rules *rules, int32_t code, const char *words) {
    const int32_t before = flex_catalogue_count(context);
    assert_fails(flex_context_register(context, rules, &error), code, words);
    ck_assert_int_eq(flex_catalogue_count(context), before);
}

#define ASSERT_REFUSED_WITH(change, code, words)                                                   \
    do {                                                                                           \
        flex_rules rules = counters_rules(&state);                                                 \
        flex_hooks hooks = counters_hooks;                                                         \
        flex_option options[2] = {rules.options[0], rules.options[0]};                             \
        rules.hooks = &hooks;                                                                      \
        rules.options = options;                                                                   \
        (change);                                                                                  \
        assert_refused(&rules, code, words);                                                       \
    } while (0)

START_TEST(a_malformed_descriptor_is_refused) {
    counters state = {0};
    ASSERT_REFUSED_WITH(rules.abi = FLEX_ABI + 1, FLEX_ERROR_VERSION, "newer libflex");
    ASSERT_REFUSED_WITH(rules.abi = 0, FLEX_ERROR_PLUGIN, "lacks its `abi`");
    ASSERT_REFUSED_WITH(rules.size = 0, FLEX_ERROR_PLUGIN, "sizeof(flex_rules)");
    ASSERT_REFUSED_WITH(rules.id = "Bad Id", FLEX_ERROR_PLUGIN, "lower-case");
    ASSERT_REFUSED_WITH(rules.id = "othello", FLEX_ERROR_PLUGIN, "already");
    ASSERT_REFUSED_WITH(rules.alias = "chinese-checkers", FLEX_ERROR_PLUGIN, "already");
    ASSERT_REFUSED_WITH(rules.configure = NULL, FLEX_ERROR_PLUGIN, "`configure`");
    ASSERT_REFUSED_WITH(rules.max_players = 7, FLEX_ERROR_PLUGIN, "1 to 6 players");
    ASSERT_REFUSED_WITH(rules.hooks = NULL, FLEX_ERROR_PLUGIN, "hooks");
    ASSERT_REFUSED_WITH(hooks.apply = NULL, FLEX_ERROR_PLUGIN, "`apply`");
    ASSERT_REFUSED_WITH(hooks.pack = NULL, FLEX_ERROR_PLUGIN, "`pack`");
    ASSERT_REFUSED_WITH(rules.option_count = 2, FLEX_ERROR_PLUGIN, "two options named `spare`");
    ASSERT_REFUSED_WITH(options[0].type = FLEX_OPTION_CHOICE, FLEX_ERROR_PLUGIN, "no choices");
    ASSERT_REFUSED_WITH(options[0].default_value = "maybe", FLEX_ERROR_PLUGIN, "on or off");
    ck_assert_int_eq(state.destroyed, 0);
}
END_TEST

static flex_entry entry_at(int32_t index) {
    flex_entry entry = FLEX_INIT(flex_entry);
    assert_ok(flex_catalogue_entry(context, (uint32_t)index, &entry, &error));
    return entry;
}

START_TEST(only_a_game_newer_than_the_first_release_gives_way) {
    static counters state;
    const flex_entry builtin = entry_at(_i);
    flex_rules rules = counters_rules(&state);
    rules.id = builtin.id;
    if (_i <= flex_catalogue_find(context, "russian-draughts", &error)) {
        assert_refused(&rules, FLEX_ERROR_PLUGIN, "already");
        return;
    }
    state.flaw = FLAW_PLAYERS;
    assert_refused(&rules, FLEX_ERROR_PLUGIN, "`players`");
    ck_assert_int_eq(flex_catalogue_find(context, builtin.id, &error), _i);

    state = (counters){0};
    rules.alias = builtin.alias[0] ? builtin.alias : NULL;
    const int32_t index = flex_context_register(context, &rules, &error);
    ck_assert_int_eq(index, builtin_game_count());
    ck_assert_int_eq(flex_catalogue_find(context, builtin.id, &error), index);
    ck_assert(!rules.alias || flex_catalogue_find(context, rules.alias, &error) == index);
    assert_refused(&rules, FLEX_ERROR_PLUGIN, "already");
    flex_game_free(game_at(builtin.id, NULL, "f1 d1"));

    /* The built-in game's new name still means it where there is no plug-in. */
    ck_assert_str_eq(entry_at(_i).id, builtin.number);
    char name[FLEX_MAX_TEXT];
    flex_game *game = game_at(builtin.number, NULL, NULL);
    assert_ok(flex_game_name(game, FLEX_NAME_FULL, name, sizeof name, &error));
    ck_assert_int_eq(flex_catalogue_find(context, name, &error), _i);
    ck_assert_int_eq(flex_catalogue_find(portable_context, name, &error), _i);
    flex_game_free(game);
}
END_TEST

static const char *const complaints[] = {[FLAW_STATE_SIZE] = "multiple of 8",
                                         [FLAW_MAX_MOVES] = "`max_moves` must be",
                                         [FLAW_PLAYERS] = "`players`",
                                         [FLAW_UNKNOWN_OPTION] = "`colour`",
                                         [FLAW_BIT_TWICE] = "bit 3",
                                         [FLAW_SYMBOL_TWICE] = "own printable symbol",
                                         [FLAW_WIDE_GRID] = "1 to 26",
                                         [FLAW_SITE_NAME] = "a pile",
                                         [FLAW_FAR_SITE] = "coordinate",
                                         [FLAW_EMPTY_HAND] = "never added",
                                         [FLAW_REFUSES_DEFAULTS] = "never",
                                         [FLAW_TOO_MANY_MOVES] = "more than `max_moves`",
                                         [FLAW_MOVE_TWICE] = "a move twice",
                                         [FLAW_SAME_CLICKS] = "same text",
                                         [FLAW_NO_SUCH_SITE] = "no site",
                                         [FLAW_UNWRITTEN] = "unwritten",
                                         [FLAW_HIDDEN_STATE] = "whole state",
                                         [FLAW_STRAY_PIECE] = "where none can stand",
                                         [FLAW_COUNT] = "`count_moves`",
                                         [FLAW_BIASED] = "not uniform",
                                         [FLAW_RESULT] = "`result`",
                                         [FLAW_EVALUATION] = "`evaluate`",
                                         [FLAW_PACK] = "`unpack`",
                                         [FLAW_THEORY] = "`theory`",
                                         [FLAW_LENGTH] = "`max_plies`",
                                         [FLAW_FAILS_IN_APPLY] = "the row fell over"};

START_TEST(a_wrong_configure_is_refused) {
    counters state = {.flaw = (flaw)_i};
    const flex_rules rules = counters_rules(&state);
    assert_refused(&rules, FLEX_ERROR_PLUGIN, complaints[_i]);
}
END_TEST

START_TEST(the_conformance_suite_catches_a_flaw) {
    static counters state;
    state.flaw = (flaw)_i;
    const flex_rules rules = counters_rules(&state);
    assert_ok(flex_context_register(context, &rules, &error));
    assert_fails(flex_context_verify(context, "counters", NULL, &error), FLEX_ERROR_HOOK,
                 complaints[_i]);
}
END_TEST

START_TEST(flags_of_a_later_release_are_refused) {
    const flex_context_settings making = {.size = sizeof making, .flags = 64};
    const flex_verify_settings verifying = {.size = sizeof verifying, .flags = 64};
    ck_assert_ptr_null(flex_context_new(&making, &error));
    assert_error(FLEX_ERROR_ARGUMENT, "`flags` has bits");
    assert_fails(flex_context_verify(context, "kono", &verifying, &error), FLEX_ERROR_ARGUMENT,
                 "`flags` has bits");
}
END_TEST

START_TEST(a_failing_hook_fails_the_call_and_changes_nothing) {
    static counters state = {.flaw = FLAW_FAILS_IN_APPLY};
    const flex_rules rules = counters_rules(&state);
    assert_ok(flex_context_register(context, &rules, &error));
    flex_game *game = game_at("counters", NULL, "f1");
    flex_playout_totals totals = FLEX_INIT(flex_playout_totals);
    uint64_t nodes;
    assert_fails(flex_game_play_text(game, "e1", &error), FLEX_ERROR_HOOK, "fell over");
    assert_fails(flex_game_perft(game, 3, NULL, &nodes, &error), FLEX_ERROR_HOOK, "fell over");
    assert_fails(flex_game_playouts(game, NULL, &totals, &error), FLEX_ERROR_HOOK, "fell over");
    ck_assert_str_eq(legal_moves_of(game), "d1 e1");
    flex_game_free(game);
}
END_TEST

START_TEST(the_example_plug_in_loads_once_and_gets_everything) {
    ck_assert_int_eq(flex_context_load(context, EXAMPLE_PLUGIN, &error), 1);
    const int32_t count = flex_catalogue_count(context);
    assert_fails(flex_context_load(context, EXAMPLE_PLUGIN, &error), FLEX_ERROR_PLUGIN,
                 "already a game");
    ck_assert_int_eq(flex_catalogue_count(context), count);
    const flex_verify_settings settings = {.size = sizeof settings,
                                           .flags = FLEX_VERIFY_OPTION_ENDS};
    ck_assert_int_eq(flex_context_verify(context, "domineering", &settings, &error), 5);
    flex_game *game = game_at("domineering:width=5,height=5", NULL, NULL);
    flex_solver *solver = flex_solver_new(context, 0, &error);
    flex_value value = FLEX_INIT(flex_value);
    assert_ok(flex_solver_run(solver, game, NULL, &value, NULL, &error));
    ck_assert_int_eq(value.result, 1);
    flex_solver_free(solver);
    flex_game_free(game);
}
END_TEST

START_TEST(a_file_that_is_no_plug_in_is_refused) {
    assert_fails(flex_context_load(context, "no-such-file.so", &error), FLEX_ERROR_PLUGIN,
                 "no-such-file.so");
    assert_fails(flex_context_load(context, TESTS_DIR "/meson.build", &error), FLEX_ERROR_PLUGIN,
                 "meson.build");
    assert_fails(flex_context_load(context, OTHER_LIBRARY, &error), FLEX_ERROR_PLUGIN,
                 "lacks flex_plugin_entry");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_registered_game_plays_and_is_destroyed_once);
    tcase_add_test(tests, a_descriptor_with_only_the_oldest_fields_is_enough);
    tcase_add_test(tests, a_malformed_descriptor_is_refused);
    tcase_add_loop_test(tests, only_a_game_newer_than_the_first_release_gives_way, 0,
                        builtin_game_count());
    tcase_add_loop_test(tests, a_wrong_configure_is_refused, FLAW_STATE_SIZE, FLAW_TOO_MANY_MOVES);
    tcase_add_loop_test(tests, the_conformance_suite_catches_a_flaw, FLAW_TOO_MANY_MOVES,
                        COUNT_OF(complaints));
    tcase_add_test(tests, flags_of_a_later_release_are_refused);
    tcase_add_test(tests, a_failing_hook_fails_the_call_and_changes_nothing);
    tcase_add_test(tests, the_example_plug_in_loads_once_and_gets_everything);
    tcase_add_test(tests, a_file_that_is_no_plug_in_is_refused);
}
