#include "solve/sweep.h"

/* One thread's batches stay in its cache; a team's are large enough to pay for starting it. */
enum { SOLO_BATCH = 512, TEAM_BATCH = 1 << 15, SLICES_PER_THREAD = 4 };

/* A stretch of a sweep, and the batch that is made of it. */
typedef struct flex_slice {
    uint32_t next, last;
    uint32_t nodes;
    flex_sweep_batch batch;
    void *scratch; /* a position's moves and a neighbour's, or its predecessors */
} flex_slice;

static uint64_t whole_lines(uint64_t bytes) { return (bytes + 63) / 64 * 64; }

static void *carve(char **memory, uint64_t bytes) {
    *memory += whole_lines(bytes);
    return *memory - whole_lines(bytes);
}

bool flex_sweeper_open(flex_sweeper *sweeper, flex_task *task) {
    const flex_engine *engine = task->engine;
    const bool goes_back = engine->hooks->predecessors && engine->players == 2;
    const uint64_t most = goes_back ? FLEX_MAX_MOVES : engine->max_moves;
    const uint64_t scratch =
        2 * engine->max_moves * sizeof(flex_move) + (goes_back ? most * engine->state_size : 0);
    const uint64_t key = flex_key_words(engine) * sizeof(uint64_t);
    const uint64_t item = key + 2 * sizeof(uint32_t) + sizeof(flex_sweep_source);
    const uint64_t affordable =
        flex_budget_left(task->budget) / 16 / ((TEAM_BATCH + most) * item + scratch);
    uint32_t slices = task->threads * SLICES_PER_THREAD;
    slices = affordable < slices ? (uint32_t)affordable : slices;
    slices = task->threads > 1 && slices > 1 ? slices : 1;
    *sweeper = (flex_sweeper){.task = task,
                              .slice_count = slices,
                              .capacity = slices > 1 ? TEAM_BATCH : SOLO_BATCH,
                              .fan_out = engine->max_moves};
    const uint64_t items = sweeper->capacity + most;
    if (!flex_budget_take(task->budget, &sweeper->memory,
                          slices * (sizeof(flex_slice) + items * item + scratch + 6 * 64))) {
        return false;
    }
    char *memory = sweeper->memory.bytes;
    sweeper->slices = carve(&memory, slices * sizeof(flex_slice));
    for (flex_slice *slice = sweeper->slices; slice < sweeper->slices + slices; slice++) {
        slice->batch.sources = carve(&memory, items * sizeof(flex_sweep_source));
        slice->batch.keys = carve(&memory, items * key);
        slice->batch.indices = carve(&memory, items * sizeof(uint32_t));
        slice->batch.scores = carve(&memory, items * sizeof(int32_t));
        slice->scratch = carve(&memory, scratch);
    }
    return true;
}

void flex_sweeper_close(flex_sweeper *sweeper) {
    flex_budget_give(sweeper->task->budget, &sweeper->memory);
}

FLEX_INLINE void list_neighbour(const flex_engine *engine, const flex_sweep *sweep,
                                const void *state, flex_sweep_batch *batch) {
    uint64_t *key = batch->keys + (size_t)batch->count++ * sweep->target->words;
    flex_key_make(engine, state, key);
}

/* These two add a state's neighbours to the batch, and return how many they looked at. */

static uint32_t list_predecessors(const flex_engine *engine, const flex_sweep *sweep,
                                  const void *state, char *scratch, flex_sweep_batch *batch) {
    const uint32_t count = engine->hooks->predecessors(engine->config, state, scratch);
    for (uint32_t i = 0; i < count; i++) {
        list_neighbour(engine, sweep, scratch + (size_t)i * engine->state_size, batch);
    }
    return count;
}

static uint32_t list_children(const flex_engine *engine, const flex_sweep *sweep, const void *state,
                              flex_move *moves, flex_sweep_batch *batch) {
    const flex_hooks *hooks = engine->hooks;
    const uint32_t count = sweep->prunes ? flex_useful_moves(hooks, engine, state, moves)
                                         : hooks->moves(engine->config, state, moves);
    for (uint32_t i = 0; i < count; i++) {
        flex_any_state next;
        hooks->apply(engine->config, state, moves[i], &next);
        if (!sweep->admit ||
            sweep->admit(sweep->user, &next, moves + count, &batch->scores[batch->count])) {
            list_neighbour(engine, sweep, &next, batch);
        }
    }
    return count;
}

/* Makes the slice's next batch. */
static void fill(const flex_sweeper *sweeper, const flex_sweep *sweep, flex_slice *shared) {
    enum { AHEAD = 8 };
    const flex_engine *engine = sweeper->task->engine;
    /* Slices lie side by side, so threads that wrote to them in place would share cache lines. */
    flex_slice slice = *shared;
    flex_sweep_batch *batch = &slice.batch;
    batch->source_count = batch->count = slice.nodes = 0;
    for (; slice.next < slice.last && slice.nodes < sweeper->capacity; slice.next++) {
        flex_sweep_source *source = &batch->sources[batch->source_count++];
        source->index = sweep->list ? sweep->list[slice.next] : slice.next;
        if (sweep->list && slice.last - slice.next > AHEAD) {
            FLEX_PREFETCH(flex_states_key(sweep->from, sweep->list[slice.next + AHEAD]));
        }
        flex_any_state state;
        flex_states_get(sweep->from, engine, source->index, &state);
        const uint32_t count = sweep->backward
                                   ? list_predecessors(engine, sweep, &state, slice.scratch, batch)
                                   : list_children(engine, sweep, &state, slice.scratch, batch);
        const char *reason;
        source->result = count || sweep->backward
                             ? FLEX_RESULT_NONE
                             : flex_final_result(engine->hooks, engine, &state, &reason);
        source->mover = engine->hooks->mover(engine->config, &state);
        source->end = batch->count;
        slice.nodes += count ? count : 1;
    }
    memset(batch->indices, 0xff, batch->count * sizeof *batch->indices);
    if (!sweep->adds || sweeper->slice_count > 1) {
        flex_states_find(sweep->target, batch->keys, batch->count, batch->indices);
    }
    *shared = slice;
}

static bool absorb(flex_sweeper *sweeper, const flex_sweep *sweep, flex_slice *slice) {
    flex_sweep_batch *batch = &slice->batch;
    if (sweep->adds) {
        if (!flex_states_reserve(sweeper->task->budget, sweep->target, batch->count)) {
            return false;
        }
        flex_states_add(sweep->target, batch->keys, batch->count, batch->indices);
    }
    sweeper->fan_out = slice->nodes / (batch->source_count ? batch->source_count : 1);
    return sweep->visit(sweep->user, batch) && flex_task_spend(sweeper->task, slice->nodes);
}

typedef struct round {
    const flex_sweeper *sweeper;
    const flex_sweep *sweep;
    uint32_t slice_count;
    atomic_uint claimed;
} round;

static void fill_slices(void *shared, uint32_t thread, flex_poller *poller) {
    (void)thread;
    (void)poller;
    round *work = shared;
    for (uint32_t i = atomic_fetch_add(&work->claimed, 1); i < work->slice_count;
         i = atomic_fetch_add(&work->claimed, 1)) {
        fill(work->sweeper, work->sweep, &work->sweeper->slices[i]);
    }
}

bool flex_sweeper_run(flex_sweeper *sweeper, const flex_sweep *sweep, uint32_t first,
                      uint32_t last) {
    while (first < last) {
        const uint32_t length = sweeper->slice_count > 1
                                    ? sweeper->capacity * 3 / 4 / (sweeper->fan_out + 1) + 1
                                    : last - first;
        round work = {.sweeper = sweeper, .sweep = sweep};
        for (; work.slice_count < sweeper->slice_count && first < last; work.slice_count++) {
            flex_slice *slice = &sweeper->slices[work.slice_count];
            slice->next = first;
            first = slice->last = last - first < length ? last : first + length;
        }
        const uint32_t threads = sweeper->task->threads;
        flex_task_run_threads(sweeper->task,
                              work.slice_count < threads ? work.slice_count : threads, fill_slices,
                              &work);
        for (flex_slice *slice = sweeper->slices; slice < sweeper->slices + work.slice_count;) {
            if (!absorb(sweeper, sweep, slice)) {
                return false;
            }
            if (slice->next < slice->last) {
                fill(sweeper, sweep, slice);
            } else {
                slice++;
            }
        }
    }
    return true;
}
