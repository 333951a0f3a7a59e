/* Perft: sharing the top of the tree among threads, and the optional table of counts. */
#include "core/caller.h"
#include "core/error.h"
#include "core/handle.h"
#include "core/memory.h"
#include "kernels/generic.h"
#include "tree/table.h"
#include "tree/threads.h"

/* The kernel takes over this many plies from the end, so that it has a large tree to itself. */
enum { SHARED_PLIES = 3, UNTABLED_PLIES = 3, UNSHARED_PLIES = 6 };

typedef struct perft_job {
    const flex_engine *engine;
    const void *root;
    uint32_t depth;
    uint32_t shared_depth; /* the subtrees of this depth are dealt out to the threads */
    flex_table table;      /* of counts; it may have no buckets */
    char *memory;
    uint64_t thread_bytes;
    _Atomic uint64_t dealt;
    _Atomic uint64_t nodes;
} perft_job;

typedef struct walker {
    perft_job *job;
    flex_perft_run run;
    uint64_t passed;  /* subtrees that this thread has come by */
    uint64_t claimed; /* the next one that is its own */
} walker;

static uint64_t walk(walker *w, const void *state, uint32_t depth, flex_move *moves);

static uint64_t walk_children(walker *w, const void *state, uint32_t depth, flex_move *moves) {
    const flex_engine *engine = w->job->engine;
    const uint32_t count = engine->hooks->moves(engine->config, state, moves);
    uint64_t nodes = 0;
    for (uint32_t i = 0; i < count && !flex_poll(w->run.poller, 1); i++) {
        flex_any_state next;
        if (depth == w->job->depth && w->run.poller->reports) {
            w->run.poller->limits->fraction = (double)i / count;
        }
        engine->hooks->apply(engine->config, state, moves[i], &next);
        nodes += walk(w, &next, depth - 1, moves + count);
    }
    return nodes;
}

/* The data is the count, and the smallest is replaced. */
static uint64_t worth_of(uint64_t data, uint32_t age) {
    (void)age;
    return data >> 4;
}

static uint64_t walk_tabled(walker *w, const void *state, uint32_t depth, flex_move *moves) {
    const perft_job *job = w->job;
    uint64_t salt = depth;
    const flex_table_key key = {.word = flex_hash_bytes(state, job->engine->state_size) ^
                                        flex_random(&salt)};
    flex_bucket *bucket = flex_table_bucket(&job->table, key.word);
    uint64_t nodes = flex_table_probe(bucket, key);
    if (nodes) {
        return nodes;
    }
    w->run.moves = moves;
    nodes = depth > UNTABLED_PLIES
                ? walk_children(w, state, depth, moves)
                : flex_counting_kernels(job->engine)->perft(&w->run, state, depth);
    bool own;
    flex_entry_write(flex_table_victim(bucket, key, worth_of, 0, &own), key.word, nodes);
    return nodes;
}

/* Every thread walks the top of the tree, and counts only the subtrees that it has claimed. */
static uint64_t walk(walker *w, const void *state, uint32_t depth, flex_move *moves) {
    perft_job *job = w->job;
    if (depth > job->shared_depth) {
        return walk_children(w, state, depth, moves);
    }
    if (depth == job->shared_depth && w->passed++ != w->claimed) {
        return 0;
    }
    w->run.moves = moves;
    const uint64_t nodes = job->table.count
                               ? walk_tabled(w, state, depth, moves)
                               : flex_counting_kernels(job->engine)->perft(&w->run, state, depth);
    if (depth == job->shared_depth) {
        w->claimed = atomic_fetch_add(&job->dealt, 1);
    }
    return nodes;
}

static void count_share(void *shared, uint32_t thread, flex_poller *poller) {
    perft_job *job = shared;
    char *memory = job->memory + thread * job->thread_bytes;
    flex_move *moves = (flex_move *)(memory + flex_workspace_bytes(job->engine));
    walker w = {job, {job->engine, poller, moves, memory}, 0, atomic_fetch_add(&job->dealt, 1)};
    atomic_fetch_add(&job->nodes, walk(&w, job->root, job->depth, moves));
}

static uint32_t shared_depth(uint32_t depth, uint32_t threads) {
    if (depth > UNSHARED_PLIES + SHARED_PLIES) {
        return depth - (threads > 1 ? SHARED_PLIES : 1);
    }
    return threads > 1 && depth > 2 ? depth - (depth > 4 ? 2 : 1) : depth;
}

static int32_t run_job(perft_job *job, const flex_perft_settings *settings, uint32_t threads,
                       uint64_t *nodes, flex_error *error) {
    flex_limits limits;
    flex_limits_start(&limits, job->engine, 0, settings->progress, settings->user);
    flex_run_threads(&limits, threads, count_share, job);
    if (flex_limits_finish(&limits, error) < 0) {
        return FLEX_ERROR_HOOK;
    }
    if (atomic_load(&limits.stop) != FLEX_RUNNING) {
        return flex_fail(error, FLEX_ERROR_STOPPED, "perft was stopped");
    }
    *nodes = atomic_load(&job->nodes);
    return FLEX_OK;
}

int32_t flex_game_perft(const flex_game *game, uint32_t depth, const flex_perft_settings *settings,
                        uint64_t *nodes, flex_error *error) {
    if (!game || !nodes) {
        return flex_fail_null(error, game ? "nodes" : "game");
    }
    flex_perft_settings full;
    int32_t status = FLEX_READ_STRUCT(flex_perft_settings, &full, settings, error);
    if (status < 0) {
        return status;
    }
    if (depth > FLEX_MAX_PERFT_DEPTH) {
        return flex_fail(error, FLEX_ERROR_LIMIT, "perft goes at most %d plies deep",
                         FLEX_MAX_PERFT_DEPTH);
    }
    if (!depth) {
        *nodes = 1;
        return FLEX_OK;
    }
    const flex_context *context = flex_game_context(game);
    const flex_engine *engine = flex_game_engine(game);
    const uint32_t threads = flex_thread_count(engine, full.threads);
    const uint64_t move_bytes = (uint64_t)(depth + 1) * engine->max_moves * sizeof(flex_move);
    perft_job job = {.engine = engine,
                     .root = flex_game_state(game),
                     .depth = depth,
                     .shared_depth = shared_depth(depth, threads),
                     .table = flex_table_in(NULL, full.table_bytes),
                     .thread_bytes = flex_workspace_bytes(engine) + (move_bytes + 63) / 64 * 64};
    job.memory = flex_alloc_table(context, threads, job.thread_bytes, error);
    if (job.memory && job.table.count) {
        job.table.buckets = flex_alloc_table(context, job.table.count, sizeof(flex_bucket), error);
    }
    status = job.memory && (job.table.buckets || !job.table.count)
                 ? run_job(&job, &full, threads, nodes, error)
                 : FLEX_ERROR_MEMORY;
    flex_free(context, job.table.buckets);
    flex_free(context, job.memory);
    return status;
}
