/* Random games: dealing them out to threads, and adding them up. */
#include "core/caller.h"
#include "core/error.h"
#include "core/game.h"
#include "core/memory.h"
#include "core/system.h"
#include "kernels/generic.h"
#include "tree/threads.h"

enum { USUAL_PLIES = 10000, MOST_PLIES = 1000000, LARGEST_DEAL = 1 << 14 };

typedef struct playout_job {
    flex_playout_run *runs; /* one for each thread */
    uint64_t games;
    uint64_t deal;
    _Atomic uint64_t dealt;
} playout_job;

static void play_share(void *shared, uint32_t thread, flex_poller *poller) {
    playout_job *job = shared;
    flex_playout_run run = job->runs[thread];
    run.poller = poller;
    while (!poller->stopped) {
        const uint64_t first = atomic_fetch_add(&job->dealt, job->deal);
        if (first >= job->games) {
            break;
        }
        if (poller->reports && job->games != INT64_MAX) {
            poller->limits->fraction = (double)first / (double)job->games;
        }
        const uint64_t left = job->games - first;
        flex_counting_kernels(run.engine)
            ->playouts(&run, first, left < job->deal ? left : job->deal);
    }
    job->runs[thread].totals = run.totals;
}

static void add_totals(flex_playout_totals *sum, const flex_playout_totals *part) {
    sum->games += part->games;
    sum->plies += part->plies;
    for (uint32_t player = 0; player < FLEX_MAX_PLAYERS; player++) {
        sum->wins[player] += part->wins[player];
    }
    sum->draws += part->draws;
    sum->solved += part->solved;
    sum->failed += part->failed;
    sum->truncated += part->truncated;
}

/* One block holds a thread's workspace, its table of positions and its moves. */
static bool equip(flex_playout_run *run, const flex_context *context, flex_error *error) {
    const flex_engine *engine = run->engine;
    uint64_t slots = engine->repetition ? 16 : 0;
    while (slots && slots < ((uint64_t)run->max_plies + run->history.count + 1) * 3 / 2) {
        slots *= 2;
    }
    const uint64_t workspace_bytes = flex_workspace_bytes(engine);
    const uint64_t seen_bytes = slots * sizeof(flex_repetition_slot);
    char *block = flex_alloc_table(
        context, 1, workspace_bytes + seen_bytes + engine->max_moves * sizeof(flex_move), error);
    if (block) {
        run->workspace = block;
        run->seen = (flex_repetitions){(flex_repetition_slot *)(block + workspace_bytes),
                                       (uint32_t)slots - 1, 0};
        run->moves = (flex_move *)(block + workspace_bytes + seen_bytes);
    }
    return block != NULL;
}

static int32_t play_all(const flex_game *game, const flex_playout_settings *settings,
                        flex_playout_totals *sum, flex_error *error) {
    const flex_context *context = flex_game_context(game);
    const flex_engine *engine = flex_game_engine(game);
    const uint32_t threads = flex_thread_count(engine, settings->threads);
    playout_job job = {.runs = flex_alloc_zeroed(context, threads, sizeof *job.runs, error),
                       .games = settings->games};
    if (!job.runs) {
        return FLEX_ERROR_MEMORY;
    }
    job.deal = threads > 1 ? job.games / (16 * threads) + 1 : LARGEST_DEAL;
    job.deal = job.deal < LARGEST_DEAL ? job.deal : LARGEST_DEAL;
    int32_t status = FLEX_OK;
    for (uint32_t i = 0; i < threads && status == FLEX_OK; i++) {
        job.runs[i] = (flex_playout_run){.engine = engine,
                                         .start = flex_game_state(game),
                                         .history = flex_game_draw_history(game),
                                         .seed = settings->seed,
                                         .max_plies = settings->max_plies};
        status = equip(&job.runs[i], context, error) ? FLEX_OK : FLEX_ERROR_MEMORY;
    }
    if (status == FLEX_OK) {
        flex_limits limits;
        flex_limits_start(&limits, engine, settings->seconds, settings->progress, settings->user);
        flex_run_threads(&limits, threads, play_share, &job);
        sum->seconds = flex_now() - limits.started;
        status = flex_limits_finish(&limits, error);
    }
    for (uint32_t i = 0; i < threads; i++) {
        add_totals(sum, &job.runs[i].totals);
        flex_free(context, job.runs[i].workspace);
    }
    flex_free(context, job.runs);
    return status;
}

/* Every game from a finished position is that position's result. */
static void tally_finished(int32_t result, uint64_t games, flex_playout_totals *sum) {
    sum->games = games;
    *(result >= 0                    ? &sum->wins[result]
      : result == FLEX_RESULT_DRAW   ? &sum->draws
      : result == FLEX_RESULT_SOLVED ? &sum->solved
                                     : &sum->failed) = games;
}

int32_t flex_game_playouts(const flex_game *game, const flex_playout_settings *settings,
                           flex_playout_totals *totals, flex_error *error) {
    flex_playout_settings full;
    flex_outcome outcome = FLEX_INIT(flex_outcome);
    int32_t status = flex_game_outcome(game, &outcome, error);
    if (status < 0 ||
        (status = FLEX_READ_STRUCT(flex_playout_settings, &full, settings, error)) < 0 ||
        (status = flex_check_output(totals, "flex_playout_totals", error)) < 0) {
        return status;
    }
    if (full.max_plies > MOST_PLIES || !(full.seconds >= 0) || full.games > INT64_MAX) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT,
                         "playouts need max_plies up to %d, seconds from 0 and games below 2^63",
                         MOST_PLIES);
    }
    flex_playout_totals sum = FLEX_INIT(flex_playout_totals);
    if (outcome.ending != FLEX_ENDING_NONE) {
        tally_finished(outcome.result, full.games ? full.games : 1, &sum);
    } else {
        full.games = full.games ? full.games : full.seconds > 0 ? INT64_MAX : 1;
        full.max_plies = full.max_plies ? full.max_plies : USUAL_PLIES;
        status = play_all(game, &full, &sum, error);
    }
    return status < 0 ? status : FLEX_WRITE_STRUCT(flex_playout_totals, totals, &sum, error);
}
