/* The trainer's handle, and its schedule: rounds of self-play, each followed by learning. */
#include "core/caller.h"
#include "core/error.h"
#include "core/file.h"
#include "core/game.h"
#include "core/memory.h"
#include "core/system.h"
#include "learn/train/design.h"
#include "learn/train/gradient.h"
#include "learn/train/replay.h"
#include "learn/train/rounds.h"
#include "tree/threads.h"

#include <math.h>

enum {
    FEWEST_ROUND_GAMES = 16,
    MOST_ROUND_GAMES = 1000,
    WEIGHTS_PER_GAME = 16000, /* a round is long beside the rounding of the weights for it */
    VERSIONS = 10,            /* in a run: each plays the one before */
    CHECKPOINT_SECONDS = 60,  /* between checkpoints, where versions are further apart */
    MOST_PAIRS = 100
};

struct flex_trainer {
    flex_game *game;
    flex_train_settings settings; /* with the defaults filled in, and without `tuples` */
    char checkpoint[FLEX_MAX_TEXT];
    flex_model model;
    flex_replay replay;
    flex_network *version; /* the last one */
    uint64_t random;
    uint64_t games; /* played for this trainer */
    uint64_t version_games;
    double resumed_at; /* the fraction that a checkpoint had */
    double started, saved;
    double score;
    bool running, stopped;
};

static double fraction_of(const flex_trainer *trainer) {
    const flex_train_settings *settings = &trainer->settings;
    const double by_games = settings->games ? (double)trainer->games / (double)settings->games : 0;
    const double by_time =
        settings->seconds > 0 ? (flex_now() - trainer->started) / settings->seconds : 0;
    const double fraction = trainer->resumed_at + fmax(by_games, by_time);
    return fraction < 1 - 1e-12 ? fraction : 1;
}

static flex_train_report report_of(const flex_trainer *trainer) {
    const double fraction = fraction_of(trainer);
    /* A network changes less as it learns, so the rounds grow. */
    const flex_shape *shape = &trainer->model.header.shape;
    const double for_export = shape->entries * shape->table_stages / (double)WEIGHTS_PER_GAME;
    double games =
        fmin(MOST_ROUND_GAMES, FEWEST_ROUND_GAMES + for_export + (double)trainer->games / 64);
    if (trainer->settings.games) {
        games = fmin(games, ceil((1 - fraction) * (double)trainer->settings.games - 1e-6));
    }
    /* While it knows little, more games teach it more than deeper ones. */
    const double share = fmin(1, 0.25 + 1.5 * fraction);
    return (flex_train_report){.size = sizeof(flex_train_report),
                               .ending = fraction >= 1      ? FLEX_RUN_FINISHED
                                         : trainer->stopped ? FLEX_RUN_STOPPED
                                                            : FLEX_RUN_ONGOING,
                               .games = trainer->model.header.games,
                               .positions = trainer->replay.added,
                               .seconds = flex_now() - trainer->started,
                               .fraction = fraction,
                               .score = trainer->score,
                               .round_games = fraction < 1 ? (uint32_t)fmax(1, games) : 0,
                               .round_nodes = (uint32_t)ceil(share * trainer->settings.nodes)};
}

static int32_t relay_progress(void *user, const flex_progress *unused) {
    (void)unused;
    flex_trainer *trainer = user;
    const flex_train_report report = report_of(trainer);
    const flex_progress progress = {sizeof progress, 0, report.games, report.seconds,
                                    report.fraction};
    trainer->stopped |=
        trainer->settings.progress && trainer->settings.progress(trainer->settings.user, &progress);
    return trainer->stopped;
}

static flex_network *export(flex_trainer *trainer, flex_error *error) {
    trainer->model.header.progress = (uint32_t)(fraction_of(trainer) * FLEX_TRAINING_DONE);
    return flex_model_export(&trainer->model, trainer->game, error);
}

static int32_t save(flex_trainer *trainer, flex_error *error) {
    trainer->saved = flex_now();
    if (!*trainer->checkpoint) {
        return FLEX_OK;
    }
    flex_network *network = export(trainer, error);
    const int32_t status = network ? flex_file_write(trainer->checkpoint, network->file,
                                                     (size_t)network->file_size, error)
                                   : FLEX_ERROR_MEMORY;
    flex_network_free(network);
    return status;
}

/* The time when a share of the time limit has passed, counted from `from`; 0 without a limit. */
static double deadline_of(const flex_trainer *trainer, double from, double share) {
    return trainer->settings.seconds > 0 ? from + share * trainer->settings.seconds : 0;
}

/* Plays the network against the last version, in a fiftieth as many games as lie between them, or
 * in as many as a slow game has time for. */
static int32_t new_version(flex_trainer *trainer, flex_limits *limits, flex_error *error) {
    const uint64_t pairs = 2 + (trainer->games - trainer->version_games) / 100;
    flex_round round = {.game = trainer->game,
                        .network = export(trainer, error),
                        .opponent = trainer->version,
                        .threads = trainer->settings.threads,
                        .count = pairs < MOST_PAIRS ? (uint32_t)pairs : MOST_PAIRS,
                        .nodes = trainer->settings.nodes,
                        .seed = flex_random(&trainer->random),
                        .deadline = deadline_of(trainer, flex_now(), 0.02)};
    if (!round.network) {
        return FLEX_ERROR_MEMORY;
    }
    const int32_t status = flex_play_round(&round, limits, error);
    if (status == FLEX_OK && !trainer->stopped) {
        trainer->score = atomic_load(&round.half_points) / (4.0 * atomic_load(&round.pairs));
    }
    flex_network_free(trainer->version);
    trainer->version = round.network;
    trainer->version_games = trainer->games;
    return status;
}

static int32_t learn(flex_trainer *trainer, const void *packets, uint64_t bytes,
                     flex_limits *limits, flex_error *error) {
    const uint64_t before = trainer->replay.added;
    const int32_t games = flex_replay_add(&trainer->replay, packets, bytes, error);
    if (games < 0) {
        return games;
    }
    trainer->games += (uint64_t)games;
    const uint64_t total = trainer->model.header.games + (uint64_t)games;
    trainer->model.header.games = total < INT64_MAX ? total : INT64_MAX;
    /* A sample is drawn the more often, the more it has cost. The steps shrink toward the end, and
     * are small while a trained network has few games to learn from. */
    const double fraction = fraction_of(trainer);
    const double draws =
        fmin(12, 3 + trainer->settings.nodes / 100.0) * (double)(trainer->replay.added - before);
    const double warmth =
        fmin(1, 0.1 + 20 * (double)trainer->games / (double)(trainer->model.header.games + 1));
    const float rate = (float)(warmth * fmin(1, 0.05 + 1.2 * (1 - fraction)));
    flex_poller poller;
    flex_poller_start(&poller, limits, true);
    for (uint64_t batches = (uint64_t)ceil(draws / FLEX_BATCH_SAMPLES);
         batches && !flex_poll_now(&poller); batches--) {
        const flex_sample *samples[FLEX_BATCH_SAMPLES];
        for (uint32_t i = 0; i < FLEX_BATCH_SAMPLES; i++) {
            samples[i] = flex_replay_draw(&trainer->replay, &trainer->random);
        }
        flex_model_learn(&trainer->model, samples, rate, &trainer->random);
    }
    const double last =
        (double)(trainer->version->header.progress % FLEX_TRAINING_DONE) / FLEX_TRAINING_DONE;
    const bool due = fraction >= 1 || fraction >= last + 1.0 / VERSIONS;
    const int32_t status = due ? new_version(trainer, limits, error) : FLEX_OK;
    const bool saves = due || trainer->stopped || fraction_of(trainer) >= 1 ||
                       flex_now() > trainer->saved + CHECKPOINT_SECONDS;
    return status < 0 || !saves ? status : save(trainer, error);
}

static int32_t check_idle(const flex_trainer *trainer, flex_error *error) {
    if (!trainer) {
        return flex_fail_null(error, "trainer");
    }
    return trainer->running ? flex_fail(error, FLEX_ERROR_ARGUMENT, "the trainer is still running")
                            : FLEX_OK;
}

static void begin_call(flex_trainer *trainer, flex_limits *limits) {
    trainer->running = true;
    trainer->stopped = false;
    flex_limits_start(limits, NULL, 0, relay_progress, trainer);
}

int32_t flex_trainer_learn(flex_trainer *trainer, const void *samples, uint64_t count,
                           flex_error *error) {
    int32_t status = check_idle(trainer, error);
    if (status < 0 || !samples) {
        return status < 0 ? status : flex_fail_null(error, "samples");
    }
    flex_limits limits;
    begin_call(trainer, &limits);
    status = learn(trainer, samples, count, &limits, error);
    trainer->running = false;
    return status;
}

static int32_t play_and_learn(flex_trainer *trainer, flex_train_report plan, flex_limits *limits,
                              flex_error *error) {
    const flex_context *context = trainer->model.context;
    flex_round round = {.game = trainer->game,
                        .network = export(trainer, error),
                        .threads = trainer->settings.threads,
                        .count = plan.round_games,
                        .nodes = plan.round_nodes,
                        .seed = flex_random(&trainer->random),
                        .deadline =
                            deadline_of(trainer, trainer->started, 1 - trainer->resumed_at)};
    round.packets = round.network ? flex_alloc(context, round.count,
                                               flex_packet_limit(trainer->replay.shape), error)
                                  : NULL;
    int32_t status = round.packets ? flex_play_round(&round, limits, error) : FLEX_ERROR_MEMORY;
    status = status < 0 ? status
                        : learn(trainer, round.packets, atomic_load(&round.bytes), limits, error);
    flex_free(context, round.packets);
    flex_network_free(round.network);
    return status;
}

int32_t flex_trainer_run(flex_trainer *trainer, flex_error *error) {
    int32_t status = check_idle(trainer, error);
    if (status < 0) {
        return status;
    }
    flex_limits limits;
    begin_call(trainer, &limits);
    for (flex_train_report plan;
         status == FLEX_OK && (plan = report_of(trainer)).ending == FLEX_RUN_ONGOING;) {
        status = play_and_learn(trainer, plan, &limits, error);
    }
    /* Nothing is learnt from a round that fails, so what came before it is worth keeping. */
    const int32_t saved = save(trainer, status < 0 ? NULL : error);
    status = status < 0 ? status : saved;
    trainer->running = false;
    return status;
}

static int32_t read_settings(flex_trainer *trainer, const flex_game *game,
                             const flex_train_settings *given, flex_error *error) {
    flex_train_settings *settings = &trainer->settings;
    const int32_t status = FLEX_READ_STRUCT(flex_train_settings, settings, given, error);
    if (status < 0) {
        return status;
    }
    if (flex_game_engine(game)->players != 2) {
        return flex_fail(error, FLEX_ERROR_UNSUPPORTED,
                         "only a game of two players can be trained, and %s has %u",
                         game->variant->names[FLEX_NAME_SHORT],
                         (unsigned)flex_game_engine(game)->players);
    }
    const char *fault =
        !(settings->seconds >= 0) || isinf(settings->seconds)
            ? "the time must be 0 seconds or more, and finite"
        : settings->hidden % 16 || settings->hidden > FLEX_MAX_HIDDEN
            ? "the hidden units must be a multiple of 16, up to 256"
        : settings->stages > FLEX_MAX_STAGES           ? "there can be at most 16 stages"
        : settings->max_bytes > FLEX_MAX_NETWORK_BYTES ? "a network can take at most 256 MB"
        : settings->checkpoint && strlen(settings->checkpoint) >= sizeof trainer->checkpoint
            ? "the checkpoint's path is too long"
            : NULL;
    if (fault) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "%s", fault);
    }
    settings->threads = flex_thread_count(flex_game_engine(game), settings->threads);
    settings->seconds = settings->seconds > 0 || settings->games ? settings->seconds : 60;
    settings->nodes = settings->nodes ? settings->nodes : 100;
    settings->stages = settings->stages ? settings->stages : 4;
    settings->max_bytes = settings->max_bytes ? settings->max_bytes : 200000;
    (void)snprintf(trainer->checkpoint, sizeof trainer->checkpoint, "%s",
                   settings->checkpoint ? settings->checkpoint : "");
    return FLEX_OK;
}

static int32_t set_up(flex_trainer *trainer, const flex_network *start, flex_error *error) {
    const flex_variant *variant = trainer->game->variant;
    flex_model *model = &trainer->model;
    flex_symmetries *symmetries = flex_alloc(variant->context, 1, sizeof *symmetries, error);
    int32_t status =
        symmetries ? flex_find_symmetries(variant, symmetries, error) : FLEX_ERROR_MEMORY;
    if (status == FLEX_OK && start) {
        status = flex_network_check(start, trainer->game, FLEX_ERROR_ARGUMENT, error);
        model->header = start->header;
        if (trainer->settings.hidden > start->header.shape.hidden) {
            model->header.shape.hidden = trainer->settings.hidden;
        }
        trainer->resumed_at =
            (double)(start->header.progress % FLEX_TRAINING_DONE) / FLEX_TRAINING_DONE;
    } else if (status == FLEX_OK) {
        status = flex_design_network(&model->header, trainer->game, symmetries, &trainer->settings,
                                     error);
    }
    /* A run that is resumed with the same seed must not play the same openings again. */
    trainer->random = trainer->settings.seed + flex_random(&(uint64_t){model->header.games});
    status = status < 0 ? status
                        : flex_model_init(model, variant->context, symmetries, start,
                                          &trainer->random, error);
    flex_free(variant->context, symmetries);
    trainer->replay = (flex_replay){.context = variant->context, .shape = &model->header.shape};
    trainer->score = -1;
    trainer->started = flex_now();
    if (status < 0 || (trainer->version = export(trainer, error)) == NULL) {
        return status < 0 ? status : FLEX_ERROR_MEMORY;
    }
    /* A path that cannot be written is found out now, and not after the work. */
    status = flex_engine_failure(&variant->engine, error);
    return status < 0 ? status : save(trainer, error);
}

flex_trainer *flex_trainer_new(const flex_game *game, const flex_network *network,
                               const flex_train_settings *settings, flex_error *error) {
    if (!game) {
        flex_fail_null(error, "game");
        return NULL;
    }
    flex_trainer *trainer = flex_alloc_zeroed(flex_game_context(game), 1, sizeof *trainer, error);
    if (!trainer) {
        return NULL;
    }
    if (read_settings(trainer, game, settings, error) < 0 ||
        (trainer->game = flex_game_clone(game, error)) == NULL) {
        flex_free(flex_game_context(game), trainer);
        return NULL;
    }
    if (set_up(trainer, network, error) < 0) {
        flex_trainer_free(trainer);
        return NULL;
    }
    return trainer;
}

void flex_trainer_free(flex_trainer *trainer) {
    if (trainer) {
        flex_game *game = trainer->game;
        flex_model_free(&trainer->model);
        flex_network_free(trainer->version);
        flex_free(flex_game_context(game), trainer->replay.samples);
        flex_free(flex_game_context(game), trainer);
        flex_game_free(game);
    }
}

int32_t flex_trainer_describe(const flex_trainer *trainer, flex_train_report *report,
                              flex_error *error) {
    if (!trainer) {
        return flex_fail_null(error, "trainer");
    }
    const flex_train_report full = report_of(trainer);
    return FLEX_WRITE_STRUCT(flex_train_report, report, &full, error);
}

flex_network *flex_trainer_network(flex_trainer *trainer, flex_error *error) {
    return check_idle(trainer, error) < 0 ? NULL : export(trainer, error);
}
