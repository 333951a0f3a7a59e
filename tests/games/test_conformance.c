/* Every registered game passes the conformance suite, and plays the same on both CPU paths. */
#include "support/support.h"

#ifndef BUILT_GAMES
#define BUILT_GAMES "" /* from tests/meson.build: "id:family id:family" */
#endif

static const char *id_at(int index) {
    flex_entry entry = FLEX_INIT(flex_entry);
    assert_ok(flex_catalogue_entry(context, (uint32_t)index, &entry, &error));
    return entry.id;
}

START_TEST(conforms_at_the_ends_of_its_options) {
    const flex_verify_settings settings = {
        .size = sizeof settings, .flags = FLEX_VERIFY_OPTION_ENDS, .plies = 200};
    assert_ok(flex_context_verify(context, id_at(_i), &settings, &error));
    assert_ok(flex_context_verify(portable_context, id_at(_i), NULL, &error));
}
END_TEST

static flex_playout_totals totals_in(flex_context *home, const char *id, uint32_t threads) {
    const flex_playout_settings settings = {
        .size = sizeof settings, .threads = threads, .games = 37, .seed = 5, .max_plies = 400};
    flex_playout_totals totals = FLEX_INIT(flex_playout_totals);
    flex_game *game = game_in(home, id, NULL, NULL);
    assert_ok(flex_game_playouts(game, &settings, &totals, &error));
    flex_game_free(game);
    totals.seconds = 0;
    return totals;
}

START_TEST(random_games_depend_on_the_seed_alone) {
    const flex_playout_totals tuned = totals_in(context, id_at(_i), 1);
    const flex_playout_totals portable = totals_in(portable_context, id_at(_i), 3);
    ck_assert_uint_eq(tuned.games, 37);
    ck_assert_uint_gt(tuned.plies, 0);
    ck_assert_mem_eq(&tuned, &portable, sizeof tuned);
}
END_TEST

START_TEST(is_described_for_a_player) {
    flex_entry entry = FLEX_INIT(flex_entry);
    flex_option option = FLEX_INIT(flex_option);
    assert_ok(flex_catalogue_entry(context, (uint32_t)_i, &entry, &error));
    ck_assert_msg(entry.source[0] && entry.family[0] && strlen(entry.rules) > 60, "%s", entry.id);
    ck_assert_int_eq(flex_catalogue_find(context, entry.number, &error), _i);
    ck_assert_msg(entry.original_name[0] || entry.number[0] == 'X' || entry.number[0] == 'S' ||
                      !strcmp(entry.number, "28"),
                  "%s lacks its original name", entry.id);
    for (uint32_t i = 0; i < entry.option_count; i++) {
        assert_ok(flex_catalogue_option(context, (uint32_t)_i, i, &option, &error));
        ck_assert_msg(option.help[0], "%s has no help for %s", entry.id, option.name);
    }
}
END_TEST

START_TEST(a_handle_on_64_cells_takes_under_4_kb) {
    test_heap heap = {0};
    flex_context *counted = context_on(&heap);
    const size_t before = heap.bytes;
    flex_game *game = game_in(counted, id_at(_i), NULL, NULL);
    flex_geometry geometry = FLEX_INIT(flex_geometry);
    assert_ok(flex_game_geometry(game, &geometry, &error));
    ck_assert_msg(geometry.site_count > 80 || heap.peak_bytes - before < 4096, "%s takes %zu bytes",
                  id_at(_i), heap.peak_bytes - before);
    flex_game_free(game);
    flex_context_free(counted);
    ck_assert_uint_eq(heap.bytes, 0);
}
END_TEST

/* -Dgames chooses by the build's own table of families, which must be the catalogue's. */
START_TEST(is_in_the_family_that_the_build_says) {
    flex_entry entry = FLEX_INIT(flex_entry);
    assert_ok(flex_catalogue_entry(context, (uint32_t)_i, &entry, &error));
    char words[FLEX_MAX_TEXT];
    char *rest = words;
    (void)snprintf(words, sizeof words, "%s", BUILT_GAMES);
    for (int index = 0; index < _i; index++) {
        next_field(&rest, ' ');
    }
    ck_assert_str_eq(next_field(&rest, ':'), entry.id);
    ck_assert_str_eq(next_field(&rest, ' '), entry.family);
}
END_TEST

void add_tests(TCase *tests) {
    const int games = builtin_game_count();
    tcase_add_loop_test(tests, conforms_at_the_ends_of_its_options, 0, games);
    tcase_add_loop_test(tests, random_games_depend_on_the_seed_alone, 0, games);
    tcase_add_loop_test(tests, is_in_the_family_that_the_build_says, 0, games);
    tcase_add_loop_test(tests, is_described_for_a_player, 0, games);
    tcase_add_loop_test(tests, a_handle_on_64_cells_takes_under_4_kb, 0, games);
}
