/* Batches against plain handles that are given the same clicks. */
#include "support/support.h"

enum { GAMES = 3, MOST_BYTES = 1 << 15 };

typedef struct table {
    flex_spaces spaces;
    flex_batch_arrays arrays;
    flex_batch *batch;
    uint8_t movers[GAMES], terminated[GAMES], truncated[GAMES];
    float rewards[GAMES * FLEX_MAX_PLAYERS];
} table;

/* The arrays are no larger than they must be, so that a sanitizer sees any overrun. */
static void open_table(table *t, const flex_game *game, uint32_t layout, uint32_t max_plies) {
    const flex_batch_settings settings = {
        .size = sizeof settings, .count = GAMES, .layout = layout, .max_plies = max_plies};
    t->spaces = (flex_spaces)FLEX_INIT(flex_spaces);
    assert_ok(flex_game_spaces(game, layout, &t->spaces, &error));
    t->arrays =
        (flex_batch_arrays){.size = sizeof t->arrays,
                            .observations = calloc(GAMES, t->spaces.observation_bytes),
                            .masks = calloc(GAMES, t->spaces.actions),
                            .movers = t->movers,
                            .rewards = t->rewards,
                            .terminated = t->terminated,
                            .truncated = t->truncated,
                            .final_observations = calloc(GAMES, t->spaces.observation_bytes)};
    t->batch = flex_batch_new(game, &settings, &error);
    ck_assert_msg(t->batch, "%s", error.message);
    assert_ok(flex_batch_reset(t->batch, &t->arrays, &error));
}

static void close_table(table *t) {
    flex_batch_free(t->batch);
    free(t->arrays.observations);
    free(t->arrays.masks);
    free(t->arrays.final_observations);
}

typedef struct shadow {
    flex_game *game;
    uint16_t clicks[FLEX_MAX_CLICKS];
    uint32_t click_count;
} shadow;

static void check_pieces(const flex_spaces *spaces, const flex_game *game, const uint8_t *seen) {
    int16_t pieces[FLEX_MAX_SITES];
    flex_geometry geometry = FLEX_INIT(flex_geometry);
    assert_ok(flex_game_geometry(game, &geometry, &error));
    assert_ok(flex_game_board(game, pieces, NULL, FLEX_MAX_SITES, &error));
    uint32_t cell = 0;
    int wrong = 0;
    for (uint32_t id = 0; id < spaces->actions; id++) {
        flex_site site = FLEX_INIT(flex_site);
        flex_game_site(game, id, &site, NULL);
        for (uint32_t kind = 0; site.kind <= FLEX_SITE_SIDE && kind < geometry.piece_count;
             kind++) {
            wrong += seen[kind * spaces->cells + cell] != (pieces[id] == (int32_t)kind);
        }
        cell += site.kind <= FLEX_SITE_SIDE;
    }
    ck_assert(cell == spaces->cells && !wrong);
}

static void check_observation(const table *t, const shadow *s, const uint8_t *rows, size_t index) {
    uint8_t wanted[MOST_BYTES];
    const uint32_t bytes = t->spaces.observation_bytes;
    ck_assert_int_eq(flex_game_observe(s->game, t->spaces.layout, s->clicks, s->click_count, wanted,
                                       sizeof wanted, &error),
                     bytes);
    ck_assert_mem_eq(rows + index * bytes, wanted, bytes);
    if (t->spaces.layout == FLEX_LAYOUT_1) {
        check_pieces(&t->spaces, s->game, wanted);
    }
}

static uint16_t site_of(const table *t, const shadow *s, int32_t action) {
    uint16_t sites[FLEX_MAX_SITES];
    assert_ok(flex_game_action_sites(s->game, t->spaces.layout, sites, FLEX_MAX_SITES, &error));
    return sites[action];
}

static void check_row(const table *t, const shadow *s, size_t index) {
    uint16_t next[FLEX_MAX_SITES];
    uint8_t mask[FLEX_MAX_SITES] = {0};
    int32_t count =
        flex_game_click(s->game, s->clicks, s->click_count, next, FLEX_MAX_SITES, NULL, &error);
    for (int32_t i = 0; i < count; i++) {
        mask[next[i]] = 1;
    }
    uint16_t sites[FLEX_MAX_SITES];
    assert_ok(flex_game_action_sites(s->game, t->spaces.layout, sites, FLEX_MAX_SITES, &error));
    int wrong = 0;
    for (uint32_t action = 0; action < t->spaces.actions; action++) {
        wrong += t->arrays.masks[index * t->spaces.actions + action] != mask[sites[action]];
        count -= mask[sites[action]];
    }
    ck_assert(!wrong && !count);
    ck_assert_int_eq(t->movers[index], flex_game_mover(s->game));
    check_observation(t, s, t->arrays.observations, index);
}

static float reward_for(int32_t result, uint32_t player) {
    if (result == FLEX_RESULT_NONE || result == FLEX_RESULT_DRAW) {
        return 0;
    }
    return result == (int32_t)player || result == FLEX_RESULT_SOLVED ? 1.0F : -1.0F;
}

static bool follow(const table *t, shadow *s, size_t index, int32_t action, int32_t max_plies) {
    flex_move move;
    s->clicks[s->click_count++] = site_of(t, s, action);
    assert_ok(flex_game_click(s->game, s->clicks, s->click_count, NULL, 0, &move, &error));
    if (move != FLEX_NO_MOVE) {
        assert_ok(flex_game_play(s->game, move, &error));
        s->click_count = 0;
    }
    const int32_t result = outcome_of(s->game).result;
    const bool over = result != FLEX_RESULT_NONE;
    const bool cut = !over && flex_game_plies(s->game) == max_plies;
    ck_assert(t->terminated[index] == over && t->truncated[index] == cut);
    for (uint32_t player = 0; player < t->spaces.players; player++) {
        ck_assert(t->rewards[index * t->spaces.players + player] == reward_for(result, player));
    }
    if (over || cut) {
        check_observation(t, s, t->arrays.final_observations, index);
        assert_ok(flex_game_reset(s->game, &error));
    }
    check_row(t, s, index);
    return over || cut;
}

/* Returns how many games ended. */
static int compare(const char *name, int layout, int32_t max_plies, int steps) {
    table t;
    shadow shadows[GAMES];
    uint64_t random = 7;
    int total = 0;
    for (size_t i = 0; i < GAMES; i++) {
        shadows[i] = (shadow){.game = game_at(name, NULL, NULL)};
    }
    open_table(&t, shadows[0].game, (uint32_t)layout, (uint32_t)max_plies);
    check_row(&t, &shadows[1], 1);
    while (steps--) {
        int32_t actions[GAMES];
        assert_ok(flex_batch_random_actions(t.batch, &random, actions, &error));
        int32_t ended = flex_batch_step(t.batch, actions, &t.arrays, &error);
        ck_assert_msg(ended >= 0, "%s: %s", name, error.message);
        total += ended;
        for (size_t i = 0; i < GAMES; i++) {
            ended -= follow(&t, &shadows[i], i, actions[i], max_plies);
        }
        ck_assert_int_eq(ended, 0);
    }
    for (uint32_t i = 0; i < GAMES; i++) {
        flex_game *copy = flex_batch_game(t.batch, i, &error);
        ck_assert(copy && flex_game_hash(copy) == flex_game_hash(shadows[i].game));
        flex_game_free(copy);
        flex_game_free(shadows[i].game);
    }
    close_table(&t);
    return total;
}

START_TEST(every_game_steps_as_its_handle_does) {
    for (int32_t index = 0; index < flex_catalogue_count(context); index++) {
        flex_entry entry = FLEX_INIT(flex_entry);
        assert_ok(flex_catalogue_entry(context, (uint32_t)index, &entry, &error));
        compare(entry.id, _i, 70, 160);
    }
}
END_TEST

START_TEST(games_with_their_own_actions_do_so_to_the_end) {
    static const char *const names[] = {"othello", "reversi", "logicon:width=7", "logicon:height=7",
                                        "connect-four:width=4,height=4"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        ck_assert_int_gt(compare(names[i], _i, 1000, 400), 12);
    }
}
END_TEST

START_TEST(endless_play_and_the_cap_end_games) {
    ck_assert_int_gt(compare("english-draughts:quiet-limit=4,repetition=2", _i, 1000, 900), 5);
    ck_assert_int_gt(compare("halma-six:quiet-limit=3", _i, 1000, 200), 0);
    ck_assert_int_eq(compare("othello", _i, 5, 20), 12);
}
END_TEST

/* Trained agents depend on these bytes. */
START_TEST(layout_1_is_fixed) {
    flex_game *game = game_at("connect-four", NULL, "d d a");
    uint8_t wanted[2 * 42 + 50 + 2 + 2] = {[0] = 1, [3] = 1, [42 + 10] = 1, [84 + 50 + 1] = 1};
    uint8_t seen[sizeof wanted];
    ck_assert_int_eq(flex_game_observe(game, 1, NULL, 0, seen, sizeof seen, &error), sizeof seen);
    ck_assert_mem_eq(seen, wanted, sizeof seen);
    ck_assert_int_eq(flex_game_observe(game, 1, NULL, 0, seen, 9, &error), sizeof seen);
    ck_assert_int_eq(error.code, FLEX_ERROR_BUFFER);
    assert_fails(flex_game_observe(game, 3, NULL, 0, NULL, 0, &error), FLEX_ERROR_VERSION,
                 "no layout 3");
    const uint16_t cell = 0;
    assert_fails(flex_game_observe(game, 1, &cell, 1, NULL, 0, &error), FLEX_ERROR_ILLEGAL, "a1");
    flex_game_free(game);
}
END_TEST

START_TEST(an_illegal_action_moves_no_game) {
    table t;
    shadow s = {.game = game_at("othello", NULL, NULL)};
    open_table(&t, s.game, 0, 0);
    assert_fails(flex_batch_step(t.batch, (int32_t[]){19, 19, 0}, &t.arrays, &error),
                 FLEX_ERROR_ILLEGAL, "game 2: action 0 (a1)");
    assert_fails(flex_batch_step(t.batch, (int32_t[]){19, -1, 19}, &t.arrays, &error),
                 FLEX_ERROR_ILLEGAL, "game 1: there is no action -1");
    assert_ok(flex_batch_step(t.batch, (int32_t[]){19, 19, 19}, &t.arrays, &error));
    follow(&t, &s, 0, 19, 100);
    ck_assert_ptr_null(flex_batch_game(t.batch, GAMES, &error));
    assert_error(FLEX_ERROR_ARGUMENT, "no game 3");
    close_table(&t);

    uint64_t random = 1;
    play_at_random(s.game, &random, 200);
    ck_assert_ptr_null(flex_batch_new(s.game, NULL, &error));
    assert_error(FLEX_ERROR_ILLEGAL, "over");
    flex_game_free(s.game);
}
END_TEST

START_TEST(random_actions_are_uniform) {
    enum { COUNT = 8000 };
    static int32_t actions[COUNT];
    int seen[FLEX_MAX_SITES] = {0};
    flex_game *game = game_at("othello", NULL, "f5 d6 c3 d3 c4 f4 c5 b3 c2");
    const flex_batch_settings settings = {.size = sizeof settings, .count = COUNT};
    flex_batch *batch = flex_batch_new(game, &settings, &error);
    uint64_t random = 3;
    assert_ok(flex_batch_random_actions(batch, &random, actions, &error));
    for (int i = 0; i < COUNT; i++) {
        seen[actions[i]]++;
    }
    const int share = COUNT / move_count_of(game);
    for (int action = 0; action < FLEX_MAX_SITES; action++) {
        ck_assert(!seen[action] || abs(seen[action] - share) < share / 6);
    }
    assert_ok(flex_batch_step(batch, actions, NULL, &error));
    flex_batch_free(batch);
    flex_game_free(game);
}
END_TEST

START_TEST(only_the_chosen_games_move_or_restart) {
    table t;
    flex_game *game = game_at("connect-four", NULL, NULL);
    open_table(&t, game, FLEX_LAYOUT_2, 0);
    t.arrays.where = (const uint8_t[]){1, 0, 1};
    assert_ok(flex_batch_step(t.batch, (int32_t[]){3, -1, 3}, &t.arrays, &error));
    ck_assert_mem_eq(t.movers, ((uint8_t[]){1, 0, 1}), GAMES);
    t.arrays.where = (const uint8_t[]){1, 0, 0};
    assert_ok(flex_batch_reset(t.batch, &t.arrays, &error));
    ck_assert_mem_eq(t.movers, ((uint8_t[]){0, 0, 1}), GAMES);
    close_table(&t);
    flex_game_free(game);
}
END_TEST

START_TEST(a_game_that_is_set_brings_its_history) {
    table t;
    flex_game *start = game_at("english-draughts:repetition=2", NULL, NULL);
    shadow s = {.game = game_at("english-draughts:repetition=2", "B:WK32:BK1", "1-5 32-28 5-1")};
    open_table(&t, start, FLEX_LAYOUT_1, 0);
    assert_ok(flex_batch_set_game(t.batch, 1, s.game, &error));
    flex_move back;
    uint16_t clicks[2];
    assert_ok(flex_game_parse_move(s.game, "28-32", &back, &error));
    assert_ok(flex_game_move_clicks(s.game, back, clicks, 2, &error));
    t.arrays.where = (const uint8_t[]){0, 1, 0};
    ck_assert_int_eq(flex_batch_step(t.batch, (int32_t[]){0, clicks[0], 0}, &t.arrays, &error), 0);
    flex_batch *clone = flex_batch_clone(t.batch, &error);
    ck_assert_int_eq(flex_batch_step(t.batch, (int32_t[]){0, clicks[1], 0}, &t.arrays, &error), 1);
    ck_assert_int_eq(flex_batch_step(clone, (int32_t[]){0, clicks[1], 0}, &t.arrays, &error), 1);
    flex_batch_free(clone);

    assert_ok(flex_game_play(s.game, back, &error));
    assert_fails(flex_batch_set_game(t.batch, 1, s.game, &error), FLEX_ERROR_ILLEGAL, "over");
    assert_fails(flex_batch_set_game(t.batch, 3, start, &error), FLEX_ERROR_ARGUMENT, "no game 3");
    assert_fails(flex_batch_set_game(t.batch, 0, NULL, &error), FLEX_ERROR_ARGUMENT, "game");
    flex_game_free(start);
    start = game_at("english-draughts", NULL, NULL);
    assert_fails(flex_batch_set_game(t.batch, 0, start, &error), FLEX_ERROR_ARGUMENT,
                 "plays english-draughts:repetition=2, not english-draughts");
    ck_assert(!flex_batch_clone(NULL, &error) && !flex_batch_final_game(t.batch, 1, &error));
    assert_error(FLEX_ERROR_ARGUMENT, "not asked to keep");
    close_table(&t);
    flex_game_free(start);
    flex_game_free(s.game);
}
END_TEST

START_TEST(games_are_read_back_with_their_moves) {
    flex_game *start = game_at("connect-four", NULL, NULL);
    const flex_batch_settings settings = {
        .size = sizeof settings, .layout = FLEX_LAYOUT_2, .flags = FLEX_BATCH_KEEP_MOVES};
    flex_batch *batch = flex_batch_new(start, &settings, &error);
    ck_assert_ptr_null(flex_batch_final_game(batch, 0, &error));
    assert_error(FLEX_ERROR_ARGUMENT, "not ended");
    for (int32_t ply = 0; ply < 9; ply++) {
        assert_ok(flex_batch_step(batch, (int32_t[]){ply % 2}, NULL, &error));
    }
    flex_batch *clone = flex_batch_clone(batch, &error);
    flex_game *ended = flex_batch_final_game(clone, 0, &error);
    flex_game *next = flex_batch_game(clone, 0, &error);
    ck_assert(flex_game_plies(ended) == 7 && outcome_of(ended).result == 0);
    assert_ok(flex_game_undo(next, 2, &error));
    ck_assert(flex_game_hash(next) == flex_game_hash(start));
    flex_game_free(next);
    flex_game_free(ended);
    flex_batch_free(clone);
    flex_batch_free(batch);
    flex_game_free(start);
}
END_TEST

START_TEST(any_allocation_may_fail) {
    for (uint64_t refused = 1, reached = 1; refused <= reached; refused++) {
        test_heap heap = {0};
        flex_context *home = context_on(&heap);
        flex_game *game = game_in(home, "english-draughts", "B:WK32:BK1", NULL);
        const uint64_t before = heap.allocations;
        heap.refused = before + refused;
        flex_batch *batch = flex_batch_new(game, NULL, &error);
        ck_assert(batch || error.code == FLEX_ERROR_MEMORY);
        uint64_t random = 5;
        for (int step = 0; batch && step < 20; step++) {
            int32_t action;
            assert_ok(flex_batch_random_actions(batch, &random, &action, &error));
            if (flex_batch_step(batch, &action, NULL, &error) < 0) {
                ck_assert_int_eq(error.code, FLEX_ERROR_MEMORY);
                assert_ok(flex_batch_step(batch, &action, NULL, &error));
            }
        }
        reached = heap.allocations - before + !batch;
        flex_batch_free(batch);
        flex_game_free(game);
        flex_context_free(home);
        ck_assert_uint_eq(heap.bytes, 0);
    }
}
END_TEST

START_TEST(all_moves_come_as_one_text) {
    flex_game *game = game_at("connect-four:width=4,height=4", NULL, "b b b b");
    char text[6];
    ck_assert_int_eq(flex_game_moves_text(game, NULL, 0, &error), 5);
    ck_assert_int_eq(flex_game_moves_text(game, text, sizeof text, &error), 5);
    ck_assert_str_eq(text, "a c d");
    ck_assert_int_eq(flex_game_moves_text(game, text, 5, &error), 5);
    ck_assert(error.code == FLEX_ERROR_BUFFER && !text[0]);
    assert_fails(flex_game_moves_text(NULL, text, 5, &error), FLEX_ERROR_ARGUMENT, "game");
    flex_game_free(game);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_game_steps_as_its_handle_does, FLEX_LAYOUT_1,
                        FLEX_LAYOUT_2 + 1);
    tcase_add_loop_test(tests, games_with_their_own_actions_do_so_to_the_end, FLEX_LAYOUT_1,
                        FLEX_LAYOUT_2 + 1);
    tcase_add_loop_test(tests, endless_play_and_the_cap_end_games, FLEX_LAYOUT_1,
                        FLEX_LAYOUT_2 + 1);
    tcase_add_test(tests, layout_1_is_fixed);
    tcase_add_test(tests, an_illegal_action_moves_no_game);
    tcase_add_test(tests, only_the_chosen_games_move_or_restart);
    tcase_add_test(tests, a_game_that_is_set_brings_its_history);
    tcase_add_test(tests, games_are_read_back_with_their_moves);
    tcase_add_test(tests, random_actions_are_uniform);
    tcase_add_test(tests, any_allocation_may_fail);
    tcase_add_test(tests, all_moves_come_as_one_text);
}
