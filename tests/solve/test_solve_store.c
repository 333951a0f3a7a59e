/* Saving and loading retrograde tables. */
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): for mkstemp

#include "solving.h"

#include <unistd.h>

#define GAME "cellular-automata"

static flex_game *game;
static flex_solver *solver;
static uint8_t *saved;
static size_t saved_size;

static void save_table(void) {
    game = game_at(GAME, NULL, NULL);
    solver = flex_solver_new(context, 0, &error);
    solve_on(solver, game, WITH(.method = FLEX_SOLVER_RETROGRADE));
    const int64_t size = flex_solver_save(solver, NULL, 0, &error);
    ck_assert_int_gt(size, 0);
    saved_size = (size_t)size;
    saved = calloc(saved_size + 1, 1);
    ck_assert_int_eq(flex_solver_save(solver, saved, saved_size, &error), size);
}

static void free_table(void) {
    free(saved);
    flex_solver_free(solver);
    flex_game_free(game);
}

/* The loaded table must answer like the first, without searching. */
static void assert_same_table(flex_solver *loaded, flex_game *played) {
    uint64_t random = 1;
    for (int round = 0; round < 10; round++) {
        assert_ok(flex_game_reset(played, &error));
        assert_ok(flex_game_reset(game, &error));
        uint64_t same = random;
        play_at_random(played, &random, round);
        play_at_random(game, &same, round);
        const solution found = solve_on(loaded, played, WITH(.wanted = FLEX_SOLVE_DISTANCE));
        const solution expected = solve_on(solver, game, WITH(.wanted = FLEX_SOLVE_DISTANCE));
        ck_assert_uint_eq(found.report.nodes, 0);
        ck_assert_mem_eq(&found.value, &expected.value, sizeof found.value);
    }
}

static size_t header_size(void) { return 36 + (size_t)saved[32]; }

/* Makes both checksums fit again, as docs/solving.md describes them. */
static void reseal(void) {
    const size_t places[] = {header_size(), saved_size - 4};
    for (int i = 0; i < 2; i++) {
        const uint32_t sum = crc32_of(saved, places[i]);
        for (size_t byte = 0; byte < 4; byte++) {
            saved[places[i] + byte] = (uint8_t)(sum >> 8 * byte);
        }
    }
}

START_TEST(a_table_loads_on_another_path_and_with_other_endless_rules) {
    flex_game *other = game_in(portable_context, GAME ":repetition=9,quiet-limit=500", NULL, NULL);
    flex_solver *loaded = flex_solver_new(portable_context, 0, &error);
    ck_assert_mem_eq(saved, "FLEXTABL\1\0\0\0", 12);
    reseal();
    assert_ok(flex_solver_load(loaded, other, saved, saved_size, &error));
    assert_same_table(loaded, other);
    flex_solver_free(loaded);
    flex_game_free(other);
}
END_TEST

/* The name is cut back to the id, as a release before the game had options would have written it.
 */
START_TEST(a_table_loads_after_its_game_has_gained_an_option) {
    const size_t dropped = saved[32] - strlen(GAME);
    ck_assert_uint_gt(dropped, 0);
    memmove(saved + header_size() - dropped, saved + header_size(), saved_size - header_size());
    saved[32] = (uint8_t)strlen(GAME);
    saved_size -= dropped;
    reseal();
    flex_game *same = game_at(GAME, NULL, NULL);
    flex_solver *loaded = flex_solver_new(context, 0, &error);
    assert_ok(flex_solver_load(loaded, same, saved, saved_size, &error));
    assert_same_table(loaded, same);
    flex_solver_free(loaded);
    flex_game_free(same);
}
END_TEST

START_TEST(a_table_goes_through_a_file) {
    char path[] = "table-XXXXXX";
    ck_assert_int_eq(close(mkstemp(path)), 0);
    flex_game *other = game_at(GAME, NULL, NULL);
    flex_solver *loaded = flex_solver_new(context, 0, &error);
    assert_fails(flex_solver_save_file(loaded, path, &error), FLEX_ERROR_UNSUPPORTED,
                 "no retrograde table");
    assert_ok(flex_solver_save_file(solver, path, &error));
    assert_ok(flex_solver_load_file(loaded, other, path, &error));
    ck_assert_int_eq(remove(path), 0);
    assert_fails(flex_solver_load_file(loaded, other, path, &error), FLEX_ERROR_IO, path);
    assert_fails(flex_solver_save_file(solver, "no-such-folder/table", &error), FLEX_ERROR_IO,
                 "no-such-folder");
    assert_same_table(loaded, other);
    flex_solver_free(loaded);
    flex_game_free(other);
}
END_TEST

START_TEST(damage_is_refused_and_changes_nothing) {
    for (size_t at = 0; at < saved_size; at += at < 100 ? 1 : 37) {
        ck_assert_int_eq(flex_solver_load(solver, game, saved, at, &error), FLEX_ERROR_FORMAT);
        saved[at] ^= 0x10;
        ck_assert_int_eq(flex_solver_load(solver, game, saved, saved_size, &error),
                         at >= 8 && at < 12 ? FLEX_ERROR_VERSION : FLEX_ERROR_FORMAT);
        saved[at] ^= 0x10;
    }
    assert_fails(flex_solver_load(solver, game, saved, saved_size + 1, &error), FLEX_ERROR_FORMAT,
                 "other bytes");
    ck_assert_uint_eq(solve_on(solver, game, WITH(.wanted = 0)).report.nodes, 0);
}
END_TEST

START_TEST(another_game_or_layout_is_refused) {
    flex_game *other = game_at(GAME ":cells=5", NULL, NULL);
    assert_fails(flex_solver_load(solver, other, saved, saved_size, &error), FLEX_ERROR_FORMAT,
                 "cells=4");
    flex_game_free(other);
    saved[24] ^= 1;
    reseal();
    assert_fails(flex_solver_load(solver, game, saved, saved_size, &error), FLEX_ERROR_VERSION,
                 "another version");
    saved[24] ^= 1;
    saved[21] = 1;
    reseal();
    assert_fails(flex_solver_load(solver, game, saved, saved_size, &error), FLEX_ERROR_LIMIT,
                 "memory");
}
END_TEST

START_TEST(nonsense_with_a_good_checksum_does_no_harm) {
    uint32_t random = (uint32_t)_i;
    for (size_t at = header_size() + 4; at < saved_size; at += 1 + random % 24) {
        random = random * 1664525 + 1013904223;
        /* Even rounds spoil only the cells, so that every position is still found. */
        if (_i % 2 || (at - header_size() - 4) % (saved[12] * 8 + 4) >= saved[12] * 8U) {
            saved[at] = (uint8_t)(random >> 24);
        }
    }
    reseal();
    assert_ok(flex_solver_load(solver, game, saved, saved_size, &error));
    const solution found =
        solve_on(solver, game, WITH(.wanted = FLEX_SOLVE_LINE | FLEX_SOLVE_MOVES, .nodes = 200000));
    assert_ok(flex_game_line_text(game, found.line, found.report.line_length, NULL, 0, &error));
}
END_TEST

START_TEST(a_forged_table_of_one_key_is_refused) {
    enum { COUNT = 1 << 16 };
    const size_t start = header_size() + 4;
    saved_size = start + (size_t)COUNT * (saved[12] * 8 + 4) + 4;
    uint8_t *forged = calloc(saved_size, 1);
    memcpy(forged, saved, start);
    free(saved);
    saved = forged;
    memset(saved + 16, 0, 8);
    saved[18] = COUNT >> 16;
    reseal();
    assert_fails(flex_solver_load(solver, game, saved, saved_size, &error), FLEX_ERROR_FORMAT,
                 "keys repeat");
}
END_TEST

START_TEST(a_short_buffer_is_left_alone) {
    memset(saved, 0, saved_size);
    ck_assert_int_eq(flex_solver_save(solver, saved, saved_size - 1, &error), saved_size);
    ck_assert_int_eq(error.code, FLEX_ERROR_BUFFER);
    ck_assert_uint_eq(saved[0], 0);
}
END_TEST

START_TEST(each_allocation_of_a_load_may_fail) {
    test_heap heap = {0};
    flex_context *home = context_on(&heap);
    flex_solver *loaded = flex_solver_new(home, 0, &error);
    flex_game *other = game_in(home, GAME, NULL, NULL);
    const size_t before = heap.bytes;
    int32_t status = FLEX_ERROR_MEMORY;
    for (uint64_t turn = 1; status != FLEX_OK; turn++) {
        ck_assert_int_eq(status, FLEX_ERROR_MEMORY);
        ck_assert_uint_eq(heap.bytes, before);
        heap.refused = heap.allocations + turn;
        status = flex_solver_load(loaded, other, saved, saved_size, &error);
    }
    heap.refused = 0;
    assert_same_table(loaded, other);
    flex_game_free(other);
    flex_solver_free(loaded);
    flex_context_free(home);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, save_table, free_table);
    tcase_add_test(tests, a_table_loads_on_another_path_and_with_other_endless_rules);
    tcase_add_test(tests, a_table_loads_after_its_game_has_gained_an_option);
    tcase_add_test(tests, a_table_goes_through_a_file);
    tcase_add_test(tests, damage_is_refused_and_changes_nothing);
    tcase_add_test(tests, another_game_or_layout_is_refused);
    tcase_add_loop_test(tests, nonsense_with_a_good_checksum_does_no_harm, 0, 16);
    tcase_add_test(tests, a_forged_table_of_one_key_is_refused);
    tcase_add_test(tests, a_short_buffer_is_left_alone);
    tcase_add_test(tests, each_allocation_of_a_load_may_fail);
}
