/* Layout 2, and the symmetries of both layouts. */
#include "support/support.h"

enum { MOST_BYTES = 1 << 13 };

static flex_spaces spaces_of(const flex_game *game, uint32_t layout) {
    flex_spaces spaces = FLEX_INIT(flex_spaces);
    assert_ok(flex_game_spaces(game, layout, &spaces, &error));
    return spaces;
}

/* Trained agents depend on these sizes, which come from a sample of games. */
START_TEST(the_sizes_are_fixed) {
    char *table = read_test_file("learn/layout-2.tsv", NULL);
    char *rest = table;
    next_field(&rest, '\n');
    for (char *row; (row = next_field(&rest, '\n')) && *row;) {
        const char *name = next_field(&row, '\t');
        flex_game *game = game_at(name, NULL, NULL);
        const flex_spaces s = spaces_of(game, FLEX_LAYOUT_2);
        const int32_t numbers = flex_game_symmetries(game, FLEX_LAYOUT_2, NULL, 0, &error);
        char found[64];
        (void)snprintf(found, sizeof found, "%u\t%u\t%u\t%u\t%u", s.planes, s.height, s.width,
                       s.actions, (unsigned)numbers / (s.cells + s.actions));
        ck_assert_msg(!strcmp(found, row), "%s has %s, not %s", name, found, row);
        flex_game_free(game);
    }
    free(table);
}
END_TEST

START_TEST(the_movers_pieces_come_first) {
    flex_game *game = game_at("connect-four", NULL, "d d a");
    uint8_t wanted[4 * 42] = {[10] = 1, [42 + 0] = 1, [42 + 3] = 1};
    memset(wanted + 84, 1, 84);
    uint8_t seen[sizeof wanted];
    ck_assert_int_eq(flex_game_observe(game, 2, NULL, 0, seen, sizeof seen, &error), sizeof seen);
    ck_assert_mem_eq(seen, wanted, sizeof seen);
    uint16_t sites[7];
    ck_assert_int_eq(flex_game_action_sites(game, 2, sites, 7, &error), 7);
    ck_assert(sites[0] == 42 && sites[6] == 48);
    assert_fails(flex_game_action_sites(NULL, 2, sites, 7, &error), FLEX_ERROR_ARGUMENT, "game");
    flex_game_free(game);
}
END_TEST

/* The planes of pieces and of clicks, with the piece of the mover's first action picked up. */
static void observe_draughts(const char *position, uint32_t action, uint8_t *seen) {
    flex_game *game = game_at("english-draughts", position, NULL);
    uint16_t sites[32];
    assert_ok(flex_game_action_sites(game, 2, sites, 32, &error));
    assert_ok(flex_game_observe(game, 2, &sites[action], 1, seen, MOST_BYTES, &error));
    flex_game_free(game);
}

START_TEST(both_players_move_up_the_board) {
    uint8_t first[MOST_BYTES];
    uint8_t second[MOST_BYTES];
    flex_game *game = game_at("english-draughts", "B:W29,K21:B9", NULL);
    uint16_t sites[32];
    uint16_t man;
    uint32_t action = 0;
    assert_ok(flex_game_action_sites(game, 2, sites, 32, &error));
    ck_assert_int_eq(flex_game_click(game, NULL, 0, &man, 1, NULL, &error), 1);
    while (sites[action] != man) {
        action++;
    }
    observe_draughts("B:W29,K21:B9", action, first);
    observe_draughts("W:W24:B4,K12", action, second);
    const size_t plane = 64;
    ck_assert_mem_eq(first, second, 6 * plane);
    ck_assert(first[man] == 1 && first[4 * plane + man] == 1);
    ck_assert(first[6 * plane] == 0 && second[6 * plane] == 1);
    flex_game_free(game);
}
END_TEST

/* Steps two games, the second by the images of the first's actions. */
static void check_image(flex_game *game, const flex_spaces *spaces, const uint16_t *cells) {
    static uint8_t seen[2 * MOST_BYTES];
    uint8_t masks[2 * FLEX_MAX_SITES];
    const uint16_t *actions = cells + spaces->cells;
    const flex_batch_settings settings = {
        .size = sizeof settings, .count = 2, .layout = spaces->layout};
    const flex_batch_arrays arrays = {.size = sizeof arrays, .observations = seen, .masks = masks};
    flex_batch *batch = flex_batch_new(game, &settings, &error);
    uint64_t random = 11;
    int wrong = 0;
    assert_ok(flex_batch_reset(batch, &arrays, &error));
    for (int step = 0; step < 100 && !wrong; step++) {
        for (uint32_t at = 0; at < spaces->planes * spaces->cells; at++) {
            const uint32_t cell = at % spaces->cells;
            wrong += seen[at] != seen[spaces->observation_bytes + at - cell + cells[cell]];
        }
        for (uint32_t action = 0; action < spaces->actions; action++) {
            wrong += masks[action] != masks[spaces->actions + actions[action]];
        }
        if (wrong && !step) {
            flex_batch_free(batch);
            return; /* This symmetry does not keep the start. */
        }
        int32_t chosen[2];
        assert_ok(flex_batch_random_actions(batch, &random, chosen, &error));
        chosen[1] = actions[chosen[0]];
        assert_ok(flex_batch_step(batch, chosen, &arrays, &error));
    }
    ck_assert_int_eq(wrong, 0);
    flex_batch_free(batch);
}

START_TEST(permuted_actions_give_permuted_observations) {
    static const char *const names[] = {
        "connect-four", "othello",      "turkish-draughts",     "network",
        "land-grab",    "square-halma", "star-halma:players=3", "flank",
        "tac-tix"};
    static uint16_t permutations[FLEX_MAX_SYMMETRIES * 2 * FLEX_MAX_SITES];
    for (int i = 0; i < COUNT_OF(names); i++) {
        flex_game *game = game_at(names[i], NULL, NULL);
        const flex_spaces spaces = spaces_of(game, (uint32_t)_i);
        const int32_t length = (int32_t)(spaces.cells + spaces.actions);
        const int32_t count =
            flex_game_symmetries(game, spaces.layout, permutations, COUNT_OF(permutations), &error);
        ck_assert_msg(count >= length * (i == 6 ? 1 : 2), "%s", names[i]);
        for (int32_t at = 0; at < count; at += length) {
            check_image(game, &spaces, permutations + at);
        }
        flex_game_free(game);
    }
}
END_TEST

START_TEST(a_short_buffer_is_told_the_size) {
    flex_game *game = game_at("tic-tac-toe", NULL, NULL);
    uint16_t numbers[20];
    ck_assert_int_eq(flex_game_symmetries(game, 2, numbers, 20, &error), 144);
    ck_assert_int_eq(error.code, FLEX_ERROR_BUFFER);
    assert_fails(flex_game_symmetries(game, 3, numbers, 20, &error), FLEX_ERROR_VERSION, "layout");
    assert_fails(flex_game_symmetries(NULL, 2, numbers, 20, &error), FLEX_ERROR_ARGUMENT, "game");
    flex_game_free(game);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_sizes_are_fixed);
    tcase_add_test(tests, the_movers_pieces_come_first);
    tcase_add_test(tests, both_players_move_up_the_board);
    tcase_add_loop_test(tests, permuted_actions_give_permuted_observations, FLEX_LAYOUT_1,
                        FLEX_LAYOUT_2 + 1);
    tcase_add_test(tests, a_short_buffer_is_told_the_size);
}
