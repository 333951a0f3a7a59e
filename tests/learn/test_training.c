/* Training by self-play. */
#include "core/counters.h"
#include "learn/train/sample.h"
#include "support/support.h"

#include <math.h>

#define QUICK .size = sizeof(flex_train_settings), .nodes = 20, .hidden = 16, .max_bytes = 20000

static flex_train_report report_of(const flex_trainer *trainer) {
    flex_train_report report = FLEX_INIT(flex_train_report);
    assert_ok(flex_trainer_describe(trainer, &report, &error));
    return report;
}

static flex_trainer *trainer_for(const flex_game *game, const flex_network *start,
                                 flex_train_settings settings) {
    flex_trainer *trainer = flex_trainer_new(game, start, &settings, &error);
    ck_assert_msg(trainer, "%s", error.message);
    return trainer;
}

static flex_network *trained(const flex_game *game, flex_train_settings settings) {
    flex_trainer *trainer = trainer_for(game, NULL, settings);
    assert_ok(flex_trainer_run(trainer, &error));
    const flex_train_report report = report_of(trainer);
    ck_assert_uint_eq(report.ending, FLEX_RUN_FINISHED);
    ck_assert_uint_eq(report.games, settings.games);
    ck_assert(report.score >= 0 && report.score <= 1 && report.positions > 0);
    flex_network *network = flex_trainer_network(trainer, &error);
    flex_trainer_free(trainer);
    return network;
}

/* Frees the network. */
static uint64_t digest_of(flex_network *network) {
    static uint8_t bytes[1 << 16];
    const int32_t size = flex_network_save(network, bytes, sizeof bytes, &error);
    ck_assert(size > 0 && size <= (int32_t)sizeof bytes);
    flex_network_free(network);
    uint64_t digest = 0;
    for (int32_t i = 0; i < size; i++) {
        digest = digest * 1000003 + bytes[i];
    }
    return digest;
}

START_TEST(a_seed_repeats_on_both_paths) {
    static const char *const names[] = {"morpion:size=5", "kono", "mini-mill-1"};
    uint64_t digests[3];
    for (int i = 0; i < 3; i++) {
        flex_game *game = game_in(i == 1 ? portable_context : context, names[_i], NULL, NULL);
        digests[i] =
            digest_of(trained(game, (flex_train_settings){QUICK, .games = 30, .seed = i == 2}));
        flex_game_free(game);
    }
    ck_assert_uint_eq(digests[0], digests[1]);
    ck_assert_uint_ne(digests[0], digests[2]);
}
END_TEST

/* Of a hundred games against the same search without it. */
static int wins_of(flex_network *network, flex_game *game) {
    flex_search *sides[] = {flex_search_new(context, 1 << 20, &error),
                            flex_search_new(context, 1 << 20, &error)};
    assert_ok(flex_search_use_network(sides[0], network, &error));
    int wins = 0;
    for (int round = 0; round < 100; round++) {
        const flex_search_settings settings = {.size = sizeof settings,
                                               .method = FLEX_SEARCH_ALPHA_BETA,
                                               .depth = 2,
                                               .seed = (uint64_t)round};
        flex_search_report report = FLEX_INIT(flex_search_report);
        assert_ok(flex_game_reset(game, &error));
        for (play_at_random(game, &(uint64_t){(uint64_t)round / 2}, 2); move_count_of(game);) {
            flex_search *side = sides[flex_game_mover(game) ^ round % 2];
            assert_ok(flex_search_run(side, game, &settings, &report, &error));
            assert_ok(flex_game_play(game, report.best, &error));
        }
        wins += outcome_of(game).result == round % 2;
    }
    flex_search_free(sides[0]);
    flex_search_free(sides[1]);
    return wins;
}

/* By the trainer itself on one thread and on three, and from games that were played elsewhere. */
START_TEST(a_plug_in_with_only_the_required_hooks_gains) {
    assert_ok(flex_context_load(context, EXAMPLE_PLUGIN, &error));
    flex_game *game = game_at("domineering", NULL, NULL);
    const flex_train_settings settings = {QUICK, .games = 1500, .threads = _i == 1 ? 3 : 1};
    flex_trainer *trainer = trainer_for(game, NULL, settings);
    flex_network *network = flex_trainer_network(trainer, &error);
    ck_assert_int_lt(wins_of(network, game), 65);
    if (_i < 2) {
        assert_ok(flex_trainer_run(trainer, &error));
    }
    for (flex_train_report plan; (plan = report_of(trainer)).ending == FLEX_RUN_ONGOING;) {
        static char samples[1 << 18];
        const int32_t bytes =
            flex_network_self_play(network, game, plan.round_games, plan.round_nodes, plan.games,
                                   samples, sizeof samples, &error);
        assert_ok(bytes);
        assert_ok(flex_trainer_learn(trainer, samples, (uint64_t)bytes, &error));
        flex_network_free(network);
        network = flex_trainer_network(trainer, &error);
    }
    ck_assert_uint_eq(report_of(trainer).games, settings.games);
    flex_network_free(network);
    network = flex_trainer_network(trainer, &error);
    ck_assert_int_gt(wins_of(network, game), 75);
    flex_network_free(network);
    flex_trainer_free(trainer);
    flex_game_free(game);
}
END_TEST

static void learn_games(flex_trainer *trainer, const flex_game *game, uint32_t games) {
    static char samples[1 << 18];
    flex_network *network = flex_trainer_network(trainer, &error);
    const int32_t bytes =
        flex_network_self_play(network, game, games, 20, 0, samples, sizeof samples, &error);
    assert_ok(bytes);
    assert_ok(flex_trainer_learn(trainer, samples, (uint64_t)bytes, &error));
    flex_network_free(network);
}

START_TEST(a_checkpoint_goes_on_where_its_run_was_cut_off) {
    static const char path[] = "test_training.net";
    const flex_train_settings settings = {QUICK, .games = 64, .checkpoint = path};
    flex_game *game = game_at("morpion:size=5", NULL, NULL);
    flex_trainer *trainer = trainer_for(game, NULL, settings);
    learn_games(trainer, game, 16);
    const uint64_t cut_off = digest_of(flex_trainer_network(trainer, &error));
    flex_trainer_free(trainer);
    ck_assert_uint_eq(digest_of(flex_network_load_file(game, path, &error)), cut_off);

    /* The second time it is a finished network, which begins a new run. */
    for (uint64_t run = 1; run <= 2; run++) {
        flex_network *start = flex_network_load_file(game, path, &error);
        trainer = trainer_for(game, start, settings);
        ck_assert(report_of(trainer).fraction == (run == 1 ? 0.25 : 0));
        if (run == 1) {
            ck_assert_uint_eq(digest_of(flex_trainer_network(trainer, &error)), cut_off);
        }
        assert_ok(flex_trainer_run(trainer, &error));
        ck_assert_uint_eq(report_of(trainer).games, 64 * run);
        flex_trainer_free(trainer);
        flex_network_free(start);
    }
    ck_assert_int_eq(remove(path), 0);
    flex_game_free(game);
}
END_TEST

static int32_t meddle_and_stop(void *user, const flex_progress *progress) {
    flex_trainer *trainer = *(flex_trainer **)user;
    ck_assert_uint_eq(progress->nodes, report_of(trainer).games);
    assert_fails(flex_trainer_run(trainer, &error), FLEX_ERROR_ARGUMENT, "still running");
    ck_assert_ptr_null(flex_trainer_network(trainer, NULL));
    return 1;
}

START_TEST(the_callback_and_the_time_end_a_run) {
    flex_game *game = game_at("kono", NULL, NULL);
    flex_trainer *trainer = NULL;
    const flex_train_settings endless = {QUICK, .seconds = 1e6, .threads = 2,
                                         .progress = meddle_and_stop, .user = (void *)&trainer};
    for (int timed = 0; timed < 2; timed++) {
        trainer = trainer_for(game, NULL,
                              timed ? (flex_train_settings){QUICK, .seconds = 0.05} : endless);
        assert_ok(flex_trainer_run(trainer, &error));
        ck_assert_uint_eq(report_of(trainer).ending, timed ? FLEX_RUN_FINISHED : FLEX_RUN_STOPPED);
        flex_trainer_free(trainer);
    }
    flex_game_free(game);
}
END_TEST

/* No move of a race resets the quiet limit, and it takes more than 60 plies to win this one. */
START_TEST(a_race_is_not_cut_off_as_stalled) {
    flex_game *game = game_at("clenci", NULL, NULL);
    flex_trainer *trainer = trainer_for(game, NULL, (flex_train_settings){QUICK, .games = 10});
    assert_ok(flex_trainer_run(trainer, &error));
    ck_assert_uint_gt(report_of(trainer).positions, 10 * 60);
    flex_trainer_free(trainer);
    flex_game_free(game);
}
END_TEST

/* How many of 400 games of English draughts begin their samples where an earlier one did. */
static int repeated_games(flex_network *network, const flex_game *game) {
    enum { GAMES = 400, INPUT_BYTES = 4 * 64 / 8 };
    static char bytes[1 << 15], firsts[GAMES][INPUT_BYTES];
    int repeats = 0;
    for (uint32_t played = 0, seed = 0; played < GAMES; seed++) {
        const int32_t count =
            flex_network_self_play(network, game, 1, 20, seed, bytes, sizeof bytes, &error);
        ck_assert_int_gt(count, 0);
        if (count > (int32_t)sizeof(flex_packet)) {
            memcpy(firsts[played], bytes + sizeof(flex_packet) + sizeof(flex_sample), INPUT_BYTES);
            uint32_t same = 0;
            while (memcmp(firsts[same], firsts[played], INPUT_BYTES) != 0) {
                same++;
            }
            repeats += same < played++;
        }
    }
    flex_network_free(network);
    return repeats;
}

START_TEST(a_network_that_has_played_long_seldom_repeats_a_game) {
    flex_game *game = game_at("english-draughts", NULL, NULL);
    flex_network *mature = flex_network_load_file(
        game, TESTS_DIR "/../lib/games/draughts/english-draughts.net", &error);
    ck_assert_int_lt(repeated_games(mature, game), 20);
    ck_assert_int_gt(repeated_games(trained(game, (flex_train_settings){QUICK, .games = 1}), game),
                     60);
    flex_game_free(game);
}
END_TEST

START_TEST(bad_settings_are_refused) {
    static const struct {
        flex_train_settings settings;
        int32_t code;
        const char *words;
    } cases[] = {
        {{.seconds = -1}, FLEX_ERROR_ARGUMENT, "time"},
        {{.seconds = NAN}, FLEX_ERROR_ARGUMENT, "time"},
        {{.seconds = INFINITY}, FLEX_ERROR_ARGUMENT, "time"},
        {{.hidden = 24}, FLEX_ERROR_ARGUMENT, "multiple of 16"},
        {{.hidden = 272}, FLEX_ERROR_ARGUMENT, "up to 256"},
        {{.stages = 17}, FLEX_ERROR_ARGUMENT, "16 stages"},
        {{.max_bytes = UINT32_MAX}, FLEX_ERROR_ARGUMENT, "256 MB"},
        {{.tuples = "a1 b1, a1 z9"}, FLEX_ERROR_ARGUMENT, "\"z9\""},
        {{.tuples = "a1 b1 a1"}, FLEX_ERROR_ARGUMENT, "a1 twice"},
        {{.tuples = "a1 b1 c1 d1 a2 b2 c2 d2 a3 b3 c3"}, FLEX_ERROR_ARGUMENT, "at most 10"},
        {{.tuples = "a1 b1 c1", .max_bytes = 100}, FLEX_ERROR_ARGUMENT, "100 are allowed"},
        {{.checkpoint = "no/such/folder/a.net"}, FLEX_ERROR_IO, "no/such/folder"},
    };
    flex_game *game = game_at("kono", NULL, NULL);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        flex_train_settings settings = cases[i].settings;
        settings.size = sizeof settings;
        ck_assert_ptr_null(flex_trainer_new(game, NULL, &settings, &error));
        assert_error(cases[i].code, cases[i].words);
    }
    flex_game_free(game);
}
END_TEST

START_TEST(bad_arguments_and_samples_are_refused) {
    static char samples[1 << 16];
    flex_game *game = game_at("kono", NULL, NULL);
    flex_game *other = game_at("hexapawn", NULL, NULL);
    flex_trainer *trainer = trainer_for(game, NULL, (flex_train_settings){QUICK});
    flex_trainer *foreign = trainer_for(other, NULL, (flex_train_settings){QUICK});
    flex_network *network = flex_trainer_network(trainer, &error);
    ck_assert_ptr_null(flex_trainer_new(NULL, NULL, NULL, NULL));
    ck_assert_ptr_null(flex_trainer_network(NULL, NULL));
    ck_assert_ptr_null(flex_trainer_new(other, network, NULL, &error));
    assert_error(FLEX_ERROR_ARGUMENT, "is for kono, not for hexapawn");
    assert_fails(flex_trainer_run(NULL, &error), FLEX_ERROR_ARGUMENT, "trainer");
    assert_fails(flex_trainer_describe(NULL, NULL, &error), FLEX_ERROR_ARGUMENT, "trainer");
    assert_fails(flex_trainer_learn(trainer, NULL, 0, &error), FLEX_ERROR_ARGUMENT, "samples");
    assert_fails(flex_network_self_play(NULL, game, 1, 1, 0, samples, sizeof samples, &error),
                 FLEX_ERROR_ARGUMENT, "network");
    assert_fails(flex_network_self_play(network, other, 1, 1, 0, samples, sizeof samples, &error),
                 FLEX_ERROR_ARGUMENT, "not for hexapawn");
    assert_fails(flex_network_self_play(network, game, 1, 0, 0, samples, sizeof samples, &error),
                 FLEX_ERROR_ARGUMENT, "at least 1 node");
    assert_fails(flex_network_self_play(network, game, 1, 1, 0, samples, 100, &error),
                 FLEX_ERROR_ARGUMENT, "bytes");

    const int32_t bytes =
        flex_network_self_play(network, game, 100000, 5, 0, samples, sizeof samples, &error);
    ck_assert(bytes > 0 && bytes <= (int32_t)sizeof samples);
    assert_fails(flex_trainer_learn(foreign, samples, (uint64_t)bytes, &error), FLEX_ERROR_FORMAT,
                 "another shape");
    assert_fails(flex_trainer_learn(trainer, samples, (uint64_t)bytes - 1, &error),
                 FLEX_ERROR_FORMAT, "damaged");
    samples[bytes - 1] ^= 1;
    assert_fails(flex_trainer_learn(trainer, samples, (uint64_t)bytes, &error), FLEX_ERROR_FORMAT,
                 "damaged");
    ck_assert_uint_eq(report_of(trainer).positions, 0);
    flex_network_free(network);
    flex_trainer_free(trainer);
    flex_trainer_free(foreign);
    flex_trainer_free(NULL);
    flex_game_free(game);
    flex_game_free(other);
}
END_TEST

/* The hook call of this number fails, and is remembered until the library asks. */
static uint64_t calls, failing_call;
static bool has_failed;

static void count_call(void) { has_failed |= ++calls == failing_call; }

static void counted_position(const void *config, const void *state, flex_position *position) {
    count_call();
    counters_hooks.get_position(config, state, position);
}

static uint32_t counted_mover(const void *config, const void *state) {
    count_call();
    return counters_hooks.mover(config, state);
}

static uint32_t counted_moves(const void *config, const void *state, flex_move *moves) {
    count_call();
    return counters_hooks.moves(config, state, moves);
}

static int32_t report_failure(const void *config, flex_error *failure) {
    (void)config;
    const bool failed = has_failed;
    has_failed = false;
    return failed ? flex_refuse(failure, FLEX_ERROR_HOOK, "out of order") : FLEX_OK;
}

static int32_t train_until_call(const flex_game *game, flex_network *network, uint64_t call) {
    static char samples[1 << 14];
    const flex_train_settings settings = {QUICK, .games = 1};
    calls = 0;
    failing_call = call;
    if (network) {
        return flex_network_self_play(network, game, 2, 2, 0, samples, sizeof samples, &error);
    }
    flex_trainer *trainer = flex_trainer_new(game, NULL, &settings, &error);
    const int32_t status = trainer ? flex_trainer_run(trainer, &error) : error.code;
    flex_trainer_free(trainer);
    return status;
}

START_TEST(a_failing_hook_is_never_overlooked) {
    counters plain = {0};
    flex_hooks hooks = counters_hooks;
    hooks.get_position = counted_position;
    hooks.mover = counted_mover;
    hooks.moves = counted_moves;
    hooks.failure = report_failure;
    flex_rules rules = counters_rules(&plain);
    rules.hooks = &hooks;
    assert_ok(flex_context_register(context, &rules, &error));
    failing_call = 0;
    flex_game *game = game_at(rules.id, NULL, NULL);
    flex_network *network = _i ? trained(game, (flex_train_settings){QUICK, .games = 9}) : NULL;
    assert_ok(train_until_call(game, network, 0));
    const uint64_t total = calls;
    /* The play is at the end, after many calls that look for symmetries. */
    for (uint64_t back = 0; back < total; back += 1 + back / 100 * back / 100) {
        assert_fails(train_until_call(game, network, total - back), FLEX_ERROR_HOOK,
                     "out of order");
    }
    flex_network_free(network);
    flex_game_free(game);
    flex_context_free(context);
    context = NULL;
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_seed_repeats_on_both_paths, 0, 3);
    tcase_add_loop_test(tests, a_plug_in_with_only_the_required_hooks_gains, 0, 3);
    tcase_add_test(tests, a_checkpoint_goes_on_where_its_run_was_cut_off);
    tcase_add_test(tests, the_callback_and_the_time_end_a_run);
    tcase_add_test(tests, a_race_is_not_cut_off_as_stalled);
    tcase_add_test(tests, a_network_that_has_played_long_seldom_repeats_a_game);
    tcase_add_test(tests, bad_settings_are_refused);
    tcase_add_test(tests, bad_arguments_and_samples_are_refused);
    tcase_add_loop_test(tests, a_failing_hook_is_never_overlooked, 0, 2);
}
