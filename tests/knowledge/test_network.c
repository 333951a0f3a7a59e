/* Networks: their numbers, their files, and those that are built in. */
#include "core/game.h"
#include "core/stream.h"
#include "games/embedded.h"
#include "games/scales.h"
#include "knowledge/evaluation.h"
#include "knowledge/inference.h"
#include "plain_network.h"
#include "support/support.h"

typedef struct file {
    uint8_t *bytes;
    uint32_t size;
} file;

static file untrained_file(const flex_game *game, uint32_t hidden, uint32_t max_bytes) {
    const flex_train_settings settings = {
        .size = sizeof settings, .hidden = hidden, .max_bytes = max_bytes};
    flex_trainer *trainer = flex_trainer_new(game, NULL, &settings, &error);
    flex_network *network = trainer ? flex_trainer_network(trainer, &error) : NULL;
    ck_assert_msg(network, "%s", error.message);
    file made = {.size = (uint32_t)flex_network_save(network, NULL, 0, &error)};
    made.bytes = malloc(made.size);
    ck_assert_int_eq(flex_network_save(network, made.bytes, made.size, &error), made.size);
    flex_network_free(network);
    flex_trainer_free(trainer);
    return made;
}

static void seal(file made) {
    flex_encode_number(made.bytes + made.size - 4, flex_checksum(made.bytes, made.size - 4), 4);
}

/* Small rows leave most units between their bounds, and large ones make the sums wrap. */
static void scramble(file made, uint32_t spread, uint64_t random) {
    const plain_network plain = plain_read(made.bytes);
    ck_assert_ptr_eq(plain.checksum, made.bytes + made.size - 4);
    uint8_t *at = made.bytes + (plain.rows - made.bytes);
    while (at < plain.outputs) {
        at = flex_encode_number(at, flex_below(flex_random(&random), spread) - spread / 2 + 4, 2);
    }
    while (at < plain.checksum) {
        *at++ = (uint8_t)flex_random(&random);
    }
    seal(made);
}

static plain_position plain_position_of(const flex_game *game) {
    const flex_layout *layout = &game->variant->layout;
    flex_position parts;
    assert_ok(flex_variant_position(game->variant, flex_game_state(game), &parts, &error));
    plain_position plain = {
        .mover = parts.mover,
        .own = flex_evaluate_for(flex_game_engine(game), flex_game_state(game), parts.mover)};
    for (uint32_t id = 0; id < layout->site_count; id++) {
        const uint32_t bit = layout->sites[id].bit;
        plain.kinds[id] = -1;
        for (uint32_t kind = 0; bit != FLEX_NO_SITE && kind < layout->piece_count; kind++) {
            plain.kinds[id] = parts.pieces[kind][bit / 64] >> bit % 64 & 1 ? kind : plain.kinds[id];
        }
    }
    for (uint32_t i = 0; i < layout->field_count; i++) {
        plain.values[i] = parts.fields[i];
        plain.highest[i] = layout->fields[i].max;
    }
    return plain;
}

static int32_t load(const char *name, const void *bytes, uint64_t size) {
    flex_game *game = game_at(name, NULL, NULL);
    flex_network *network = flex_network_load(game, bytes, size, &error);
    flex_network_free(network);
    flex_game_free(game);
    return network ? FLEX_OK : error.code;
}

/* One evaluator follows random games, as it would follow a search. */
static void assert_follows_formula(flex_context *home, const char *name, const uint8_t *bytes,
                                   const flex_network *network) {
    static flex_evaluator evaluator;
    const plain_network plain = plain_read(bytes);
    flex_game *game = game_in(home, name, NULL, NULL);
    uint64_t random = 1;
    flex_evaluator_start(&evaluator, network);
    for (int round = 0; round < 30; round++) {
        play_at_random(game, &random, 1 + round % 5);
        if (!move_count_of(game)) {
            assert_ok(flex_game_reset(game, &error));
        }
        const plain_position position = plain_position_of(game);
        const int64_t wanted = plain_evaluate(&plain, &position);
        const int32_t got =
            flex_evaluate_by_network(&evaluator, flex_game_engine(game), flex_game_state(game),
                                     (uint32_t)position.mover, (int32_t)position.own);
        ck_assert_msg(got == wanted, "%s on the %s path: %d and not %d in %s", name,
                      flex_context_cpu_path(home), (int)got, (int)wanted, position_of(game));
    }
    flex_game_free(game);
}

START_TEST(both_paths_follow_the_formula) {
    flex_entry entry = FLEX_INIT(flex_entry);
    assert_ok(flex_catalogue_entry(context, (uint32_t)_i, &entry, &error));
    flex_game *games[] = {game_at(entry.id, NULL, NULL),
                          game_in(portable_context, entry.id, NULL, NULL)};
    if (flex_game_engine(games[0])->players == 2) {
        const file made = untrained_file(games[0], 16 * (1 + (uint32_t)_i % 16), 0);
        for (int i = 0; i < 4; i++) {
            scramble(made, i < 2 ? 64 : 65536, (uint64_t)_i);
            flex_network *network = flex_network_load(games[i % 2], made.bytes, made.size, &error);
            ck_assert_msg(network, "%s", error.message);
            assert_follows_formula(flex_game_context(games[i % 2]), entry.id, made.bytes, network);
            flex_network_free(network);
        }
        /* Stored games have the full name, which spells out defaults. */
        assert_ok(load(games[0]->variant->names[FLEX_NAME_FULL], made.bytes, made.size));
        free(made.bytes);
    } else {
        ck_assert_ptr_null(flex_trainer_new(games[0], NULL, NULL, &error));
        assert_error(FLEX_ERROR_UNSUPPORTED, entry.id);
    }
    flex_game_free(games[0]);
    flex_game_free(games[1]);
}
END_TEST

START_TEST(built_in_networks_are_whole_small_and_for_their_games) {
    uint32_t total = 0;
    for (const flex_embedded_file *each = flex_built_in_networks; each->game; each++) {
        static flex_network_header header;
        assert_ok(flex_network_parse(&header, each->file, each->size, false, &error));
        const bool large =
            !strcmp(header.game, "othello") || !strcmp(header.game, "english-draughts");
        ck_assert_msg(each->size <= (large ? 3000000U : 200000U), "%s has %u bytes", each->game,
                      (unsigned)each->size);
        total += each->size;
        flex_game *game = game_at(each->game, NULL, NULL);
        flex_network *network;
        assert_ok(flex_open_built_in_network(game, &network, &error));
        ck_assert_msg(network, "%s does not find its network", each->game);
        assert_follows_formula(context, each->game, each->file, network);
        flex_network *fetched = flex_network_load(game, each->file, each->size, &error);
        ck_assert_msg(flex_scale_of(game, fetched) != (float)header.scale,
                      "the expected score is not fitted to this network: ./run fit %s", each->game);
        flex_network_free(fetched);
        flex_network_free(network);
        flex_game_free(game);
    }
    ck_assert_uint_gt(total, 0);
    ck_assert_uint_le(total, 10000000);
}
END_TEST

static bool plays_by_a_network(const char *name) {
    const flex_search_settings settings = {
        .size = sizeof settings, .method = FLEX_SEARCH_ALPHA_BETA, .depth = 2};
    flex_game *game = game_at(name, NULL, NULL);
    flex_search *searches[] = {flex_search_new(context, 1 << 22, &error),
                               flex_search_new(context, 1 << 22, &error)};
    assert_ok(flex_search_use_network(searches[1], NULL, &error));
    bool differs = false;
    for (uint64_t random = 1; flex_game_plies(game) < 8; play_at_random(game, &random, 1)) {
        flex_value values[] = {FLEX_INIT(flex_value), FLEX_INIT(flex_value)};
        for (int i = 0; i < 2; i++) {
            assert_ok(flex_search_run(searches[i], game, &settings, NULL, &error));
            assert_ok(flex_search_value(searches[i], 0, &values[i], &error));
        }
        differs |= values[0].evaluation != values[1].evaluation;
    }
    flex_search_free(searches[0]);
    flex_search_free(searches[1]);
    flex_game_free(game);
    return differs;
}

START_TEST(options_that_no_network_fits_fall_back) {
    ck_assert(plays_by_a_network("english-draughts"));
    ck_assert(plays_by_a_network("english-draughts:repetition=5"));
    ck_assert(!plays_by_a_network("english-draughts:flying-kings=on"));
    ck_assert(plays_by_a_network("reversi"));
    ck_assert(!plays_by_a_network("reversi:size=6"));
}
END_TEST

START_TEST(a_network_serves_its_own_game_alone) {
    flex_game *game = game_at("kono:repetition=5", NULL, NULL);
    const file made = untrained_file(game, 16, 1);
    assert_ok(load("kono:quiet-limit=7", made.bytes, made.size));
    assert_fails(load("hexapawn:width=4", made.bytes, made.size), FLEX_ERROR_FORMAT,
                 "the network is for kono, not for hexapawn:width=4");

    flex_network *network = flex_network_load(game, made.bytes, made.size, &error);
    flex_search *search = flex_search_new(context, 1 << 20, &error);
    flex_search *foreign = flex_search_new(portable_context, 1 << 20, &error);
    assert_ok(flex_search_use_network(search, network, &error));
    assert_ok(flex_search_use_network(foreign, network, &error));
    flex_network_free(network);
    flex_game *others[] = {game_at("othello", NULL, NULL),
                           game_in(portable_context, "kono", NULL, NULL)};
    const flex_search_settings settings = {.size = sizeof settings, .depth = 2};
    assert_fails(flex_search_run(search, others[0], &settings, NULL, &error), FLEX_ERROR_ARGUMENT,
                 "the network is for kono, not for othello");
    assert_fails(flex_search_run(foreign, others[1], &settings, NULL, &error), FLEX_ERROR_ARGUMENT,
                 "different contexts");
    assert_ok(flex_search_run(search, game, &settings, NULL, &error));
    flex_search_free(search);
    flex_search_free(foreign);
    flex_game_free(others[0]);
    flex_game_free(others[1]);
    flex_game_free(game);
    free(made.bytes);
}
END_TEST

START_TEST(reversi_borrows_the_networks_of_othello) {
    flex_game *game = game_at("othello", NULL, NULL);
    const file made = untrained_file(game, 16, 1);
    assert_ok(load("reversi", made.bytes, made.size));
    assert_fails(load("reversi:size=6", made.bytes, made.size), FLEX_ERROR_FORMAT,
                 "the network is for othello, not for reversi:size=6");
    flex_game_free(game);
    free(made.bytes);
}
END_TEST

START_TEST(damaged_and_newer_files_are_refused) {
    flex_game *game = game_at("hexapawn", NULL, NULL);
    const file made = untrained_file(game, 16, 1);
    for (uint32_t at = 0; at < made.size; at++) {
        const bool in_version = at >= 8 && at < 12;
        made.bytes[at] ^= 2;
        assert_fails(load("hexapawn", made.bytes, made.size),
                     in_version ? FLEX_ERROR_VERSION : FLEX_ERROR_FORMAT,
                     at < 8       ? "no libflex network"
                     : in_version ? "reads up to 1"
                                  : "damaged");
        made.bytes[at] ^= 2;
        assert_fails(load("hexapawn", made.bytes, at), FLEX_ERROR_FORMAT,
                     at < 16 ? "no libflex network" : "cut short");
    }
    assert_ok(load("hexapawn", made.bytes, made.size));
    seal((file){made.bytes, made.size - 1});
    assert_fails(load("hexapawn", made.bytes, made.size - 1), FLEX_ERROR_FORMAT, "do not agree");
    assert_fails(load("hexapawn", made.bytes, UINT64_MAX), FLEX_ERROR_FORMAT, "too large");
    ck_assert_ptr_null(flex_network_load_file(game, TESTS_DIR "/meson.build", &error));
    assert_error(FLEX_ERROR_FORMAT, "meson.build: this is no libflex network");
    ck_assert_ptr_null(flex_network_load_file(game, TESTS_DIR "/absent.net", &error));
    assert_error(FLEX_ERROR_IO, "absent.net");
    flex_game_free(game);
    free(made.bytes);
}
END_TEST

START_TEST(added_units_change_no_evaluation) {
    flex_game *game = game_at("kono", NULL, NULL);
    const file made = untrained_file(game, 16, 0);
    scramble(made, 64, 1);
    flex_network *narrow = flex_network_load(game, made.bytes, made.size, &error);
    const flex_train_settings settings = {.size = sizeof settings, .hidden = 48};
    flex_trainer *trainer = flex_trainer_new(game, narrow, &settings, &error);
    flex_network *wide = flex_trainer_network(trainer, &error);
    ck_assert_uint_eq(wide->header.shape.hidden, 48);
    flex_trainer_free(trainer);

    /* Training ties the weights of mirrored patterns, so the measure is the narrow one's round
     * trip. */
    trainer = flex_trainer_new(game, narrow, NULL, &error);
    flex_network *kept = flex_trainer_network(trainer, &error);
    ck_assert_int_eq(flex_network_save(kept, made.bytes, made.size, &error), made.size);
    assert_follows_formula(context, "kono", made.bytes, wide);
    flex_trainer_free(trainer);
    flex_network_free(kept);
    flex_network_free(wide);
    flex_network_free(narrow);
    free(made.bytes);
    flex_game_free(game);
}
END_TEST

START_TEST(a_board_of_hexagons_gets_tuples_of_a_site_and_its_six_neighbours) {
    static flex_network_header header;
    flex_game *game = game_at("star-halma", NULL, NULL);
    const file made = untrained_file(game, 16, 1000000);
    assert_ok(flex_network_parse(&header, made.bytes, made.size, false, &error));
    const flex_tuple *tuple = &header.shape.tuples[0];
    const flex_layout_site *sites = game->variant->layout.sites;
    ck_assert_uint_eq(tuple->length, 7);
    for (uint32_t i = 1; i < tuple->length; i++) {
        const double x = sites[tuple->sites[i]].x - sites[tuple->sites[0]].x;
        const double y = sites[tuple->sites[i]].y - sites[tuple->sites[0]].y;
        ck_assert_double_eq_tol((x * x + y * y) / FLEX_PLACE_UNIT / FLEX_PLACE_UNIT, 1, 0.1);
    }
    free(made.bytes);
    flex_game_free(game);
}
END_TEST

START_TEST(null_arguments_are_refused) {
    flex_game *game = game_at("hexapawn", NULL, NULL);
    assert_fails(load("hexapawn", NULL, 0), FLEX_ERROR_ARGUMENT, "bytes");
    ck_assert_ptr_null(flex_network_load(NULL, "", 0, NULL));
    ck_assert_ptr_null(flex_network_load_file(NULL, "", NULL));
    ck_assert_ptr_null(flex_network_load_file(game, NULL, &error));
    assert_error(FLEX_ERROR_ARGUMENT, "path");
    assert_fails(flex_network_save(NULL, NULL, 0, &error), FLEX_ERROR_ARGUMENT, "network");
    assert_fails(flex_search_use_network(NULL, NULL, &error), FLEX_ERROR_ARGUMENT, "search");
    flex_network_free(NULL);
    flex_game_free(game);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, both_paths_follow_the_formula, 0, builtin_game_count());
    tcase_add_test(tests, built_in_networks_are_whole_small_and_for_their_games);
    tcase_add_test(tests, options_that_no_network_fits_fall_back);
    tcase_add_test(tests, a_network_serves_its_own_game_alone);
    tcase_add_test(tests, reversi_borrows_the_networks_of_othello);
    tcase_add_test(tests, damaged_and_newer_files_are_refused);
    tcase_add_test(tests, added_units_change_no_evaluation);
    tcase_add_test(tests, a_board_of_hexagons_gets_tuples_of_a_site_and_its_six_neighbours);
    tcase_add_test(tests, null_arguments_are_refused);
}
