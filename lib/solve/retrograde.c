#include "solve/retrograde.h"

#include "solve/prover.h"
#include "solve/sweep.h"

#define RELEASED (UINT32_C(1) << 31)

typedef struct analysis {
    flex_task *task;
    flex_retrograde *table;
    flex_sweeper sweeper;
    /* A game without `predecessors` has its moves listed by the position that they lead to. */
    bool lists_edges;
    flex_array edge_starts;
    flex_block edges;
    /* The positions whose parents are still to hear of them. */
    flex_block queue;
    uint32_t head, tail;
    uint32_t wave;
    /* Scored games: how many moves keep a lead, or RELEASED and the wave that ended it. */
    flex_block holds;
    uint32_t leader; /* FLEX_CELL_FIRST_LEADS or _SECOND_LEADS while leads are tested, else 0 */
} analysis;

static uint32_t *cell_at(const analysis *work, uint32_t index) {
    return flex_array_u32(&work->table->cells, index);
}

static void enqueue(analysis *work, uint32_t index) {
    ((uint32_t *)work->queue.bytes)[work->tail++] = index;
}

/* Drops absent and repeated neighbours. With symmetry, the moves from one position to another are
 * not as many as those that lead back, so each pair must count once. */
static uint32_t keep_distinct(uint32_t *indices, uint32_t count) {
    uint64_t seen[16] = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = indices[i];
        const uint32_t mark = index * UINT32_C(0x9e3779b1) >> 22;
        bool is_new = index != FLEX_ABSENT;
        if (seen[mark / 64] & flex_bit(mark % 64)) {
            for (uint32_t j = 0; j < kept; j++) {
                is_new &= indices[j] != index;
            }
        }
        seen[mark / 64] |= flex_bit(mark % 64);
        indices[kept] = index;
        kept += is_new;
    }
    return kept;
}

static uint32_t first_cell(const analysis *work, const flex_sweep_source *source) {
    const flex_engine *engine = work->task->engine;
    if (source->result != FLEX_RESULT_NONE) {
        return source->result < 0 ? 0
                                  : FLEX_CELL_WON | (source->result ? FLEX_CELL_SECOND_WINS : 0);
    }
    uint32_t cell = source->mover ? FLEX_CELL_SECOND_MOVES : 0;
    if (engine->traits & FLEX_TRAIT_SCORED) {
        flex_any_state state;
        flex_states_get(&work->table->states, engine, source->index, &state);
        const int32_t leader = flex_endless_result(engine->hooks, engine, &state);
        cell |= leader < 0 ? 0 : leader ? FLEX_CELL_SECOND_LEADS : FLEX_CELL_FIRST_LEADS;
    }
    return cell;
}

static bool note_positions(void *user, flex_sweep_batch *batch) {
    analysis *work = user;
    flex_budget *budget = work->task->budget;
    const uint64_t count = work->table->states.count;
    if (!flex_array_reserve(budget, &work->table->cells, count) ||
        (work->lists_edges && !flex_array_reserve(budget, &work->edge_starts, count + 1))) {
        return false;
    }
    for (uint32_t i = 0, start = 0; i < batch->source_count; start = batch->sources[i++].end) {
        const flex_sweep_source *source = &batch->sources[i];
        const uint32_t moves = keep_distinct(batch->indices + start, source->end - start);
        *cell_at(work, source->index) = first_cell(work, source) | moves;
        for (uint32_t j = 0; work->lists_edges && j < moves; j++) {
            ++*flex_array_u32(&work->edge_starts, batch->indices[start + j]);
        }
    }
    return true;
}

static bool enumerate(analysis *work, const void *state, flex_side_search side_search,
                      flex_proof *proof) {
    enum { SIDE_SHARE = 24, LEAST_SIDE_NODES = 1 << 16 };
    flex_task *task = work->task;
    flex_states *states = &work->table->states;
    const flex_sweep sweep = {
        .from = states, .target = states, .adds = true, .visit = note_positions, .user = work};
    bool going = flex_states_insert(task->budget, states, task->engine, state) != FLEX_ABSENT;
    uint64_t resumed = task->nodes;
    for (uint32_t first = 0, depth = 0; going && first < states->count; depth++) {
        const uint64_t earned = (task->nodes - resumed) / SIDE_SHARE;
        if (side_search && earned >= LEAST_SIDE_NODES) {
            if (side_search(task, state, earned, proof)) {
                return false;
            }
            resumed = task->nodes;
        }
        task->limits.depth = depth;
        const uint32_t last = states->count;
        going = flex_sweeper_run(&work->sweeper, &sweep, first, last);
        first = last;
    }
    if (going && side_search) {
        flex_prover_free(task->budget, task->tables.prover);
    }
    task->report.positions = states->count;
    return going;
}

static bool note_edges(void *user, flex_sweep_batch *batch) {
    analysis *work = user;
    uint32_t *edges = work->edges.bytes;
    for (uint32_t i = 0; i < batch->count; i++) {
        if (batch->indices[i] != FLEX_ABSENT) {
            FLEX_PREFETCH(flex_array_u32(&work->edge_starts, batch->indices[i]));
        }
    }
    for (uint32_t i = 0, start = 0; i < batch->source_count; start = batch->sources[i++].end) {
        const uint32_t moves = keep_distinct(batch->indices + start, batch->sources[i].end - start);
        for (uint32_t j = start; j < start + moves; j++) {
            uint32_t *edge_start = flex_array_u32(&work->edge_starts, batch->indices[j]);
            if (*edge_start) {
                edges[--*edge_start] = batch->sources[i].index;
            }
        }
    }
    return true;
}

/* Making the moves a second time needs half the memory of keeping them from the first. */
static bool list_edges(analysis *work) {
    flex_states *states = &work->table->states;
    uint64_t total = 0;
    for (uint32_t index = 0; index <= states->count; index++) {
        total += *flex_array_u32(&work->edge_starts, index);
        *flex_array_u32(&work->edge_starts, index) = (uint32_t)total;
    }
    const flex_sweep sweep = {.from = states, .target = states, .visit = note_edges, .user = work};
    return flex_budget_take(work->task->budget, &work->edges,
                            total > UINT32_MAX ? UINT64_MAX : total * sizeof(uint32_t)) &&
           flex_sweeper_run(&work->sweeper, &sweep, 0, states->count);
}

static void tell_parents(analysis *work, uint32_t child, const uint32_t *parents, uint32_t count) {
    const uint32_t win = *cell_at(work, child) & (FLEX_CELL_SECOND_WINS | FLEX_CELL_BY_SCORE);
    const uint32_t winner_moves = win & FLEX_CELL_SECOND_WINS ? FLEX_CELL_SECOND_MOVES : 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *cell = cell_at(work, parents[i]);
        if (*cell & FLEX_CELL_WON) {
            continue;
        }
        if (work->leader) {
            uint32_t *holds = (uint32_t *)work->holds.bytes + parents[i];
            if (*cell & work->leader && *holds < RELEASED && --*holds == 0) {
                *holds = RELEASED | work->wave;
                enqueue(work, parents[i]);
            }
        } else if ((*cell & FLEX_CELL_SECOND_MOVES) == winner_moves ||
                   (--*cell & FLEX_CELL_NUMBER) == 0) {
            *cell = FLEX_CELL_WON | win | work->wave;
            enqueue(work, parents[i]);
        }
    }
}

static bool tell_predecessors(void *user, flex_sweep_batch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        if (batch->indices[i] != FLEX_ABSENT) {
            FLEX_PREFETCH(cell_at(user, batch->indices[i]));
        }
    }
    for (uint32_t i = 0, start = 0; i < batch->source_count; start = batch->sources[i++].end) {
        uint32_t *parents = batch->indices + start;
        tell_parents(user, batch->sources[i].index, parents,
                     keep_distinct(parents, batch->sources[i].end - start));
    }
    return true;
}

static bool follow_edges(analysis *work, uint32_t first, uint32_t last) {
    enum { AHEAD = 8 };
    const uint32_t *queue = work->queue.bytes;
    const uint32_t *edges = work->edges.bytes;
    for (uint32_t at = first; at < last; at++) {
        if (last - at > 2 * AHEAD) {
            FLEX_PREFETCH(flex_array_u32(&work->edge_starts, queue[at + 2 * AHEAD]));
            FLEX_PREFETCH(edges + *flex_array_u32(&work->edge_starts, queue[at + AHEAD]));
        }
        const uint32_t start = *flex_array_u32(&work->edge_starts, queue[at]);
        tell_parents(work, queue[at], edges + start,
                     *flex_array_u32(&work->edge_starts, queue[at] + 1) - start);
        if (!flex_task_spend(work->task, 1)) {
            return false;
        }
    }
    return true;
}

/* Empties the queue, in waves that each lie one ply further from where it began. */
static bool spread(analysis *work) {
    flex_states *states = &work->table->states;
    const flex_sweep sweep = {.from = states,
                              .list = work->queue.bytes,
                              .target = states,
                              .backward = true,
                              .visit = tell_predecessors,
                              .user = work};
    bool going = true;
    while (going && work->head < work->tail) {
        const uint32_t first = work->head;
        work->head = work->tail;
        work->task->limits.depth = work->wave++;
        going = work->wave < FLEX_CELL_NUMBER &&
                (work->lists_edges ? follow_edges(work, first, work->head)
                                   : flex_sweeper_run(&work->sweeper, &sweep, first, work->head));
    }
    work->head = work->tail = 0;
    return going;
}

static bool spread_endings(analysis *work) {
    for (uint32_t index = 0; index < work->table->states.count; index++) {
        if (*cell_at(work, index) & FLEX_CELL_WON) {
            enqueue(work, index);
        }
    }
    return spread(work);
}

/* Finds where `player` can keep his lead until he wins or for ever, and spreads those wins. */
static bool spread_lead(analysis *work, uint32_t player, bool *found) {
    const uint32_t leads = player ? FLEX_CELL_SECOND_LEADS : FLEX_CELL_FIRST_LEADS;
    const uint32_t count = work->table->states.count;
    uint32_t *holds = work->holds.bytes;
    for (uint32_t index = 0; index < count; index++) {
        const uint32_t cell = *cell_at(work, index);
        if (cell & leads) {
            holds[index] =
                !(cell & FLEX_CELL_SECOND_MOVES) == !player ? cell & FLEX_CELL_NUMBER : 1;
        } else if (!(cell & FLEX_CELL_WON)) {
            enqueue(work, index);
        }
    }
    const uint32_t wave = work->wave;
    work->leader = leads;
    work->wave = 0;
    if (!spread(work)) {
        return false;
    }
    work->leader = 0;
    work->wave = wave;
    for (uint32_t index = 0; index < count; index++) {
        if (*cell_at(work, index) & leads && holds[index] < RELEASED) {
            *cell_at(work, index) =
                FLEX_CELL_WON | FLEX_CELL_BY_SCORE | (player ? FLEX_CELL_SECOND_WINS : 0) | wave;
            enqueue(work, index);
        }
    }
    *found = work->tail;
    return spread(work);
}

static bool spread_leads(analysis *work) {
    if (!flex_budget_take(work->task->budget, &work->holds, work->queue.size)) {
        return false;
    }
    /* One player's wins are of no help to the other, so each is taken to the end in turn. */
    for (uint32_t player = 0; player < 2; player++) {
        for (bool found = true; found;) {
            if (!spread_lead(work, player, &found)) {
                return false;
            }
        }
    }
    return true;
}

/* A drawn position's number becomes the plies in which the player behind can end the lead. */
static void rank_draws(analysis *work) {
    const uint32_t *holds = work->holds.bytes;
    for (uint32_t index = 0; index < work->table->states.count; index++) {
        uint32_t *cell = cell_at(work, index);
        if (!(*cell & FLEX_CELL_WON)) {
            *cell &= FLEX_CELL_FIRST_LEADS | FLEX_CELL_SECOND_LEADS;
            *cell |= *cell && holds ? holds[index] & FLEX_CELL_NUMBER : 0;
        }
    }
}

bool flex_retrograde_build(flex_task *task, const void *state, flex_side_search side_search,
                           flex_proof *proof) {
    flex_budget *budget = task->budget;
    analysis work = {.task = task,
                     .table = task->tables.retrograde,
                     .lists_edges = !task->engine->hooks->predecessors,
                     .edge_starts = flex_array_make(budget, sizeof(uint32_t))};

    const bool done = flex_sweeper_open(&work.sweeper, task) &&
                      enumerate(&work, state, side_search, proof) &&
                      flex_budget_take(budget, &work.queue,
                                       work.table->states.count * (uint64_t)sizeof(uint32_t)) &&
                      (!work.lists_edges || list_edges(&work)) && spread_endings(&work) &&
                      (!(task->engine->traits & FLEX_TRAIT_SCORED) || spread_leads(&work));
    if (done) {
        rank_draws(&work);
        work.table->complete = true;
    } else {
        flex_retrograde_free(budget, work.table);
    }
    flex_sweeper_close(&work.sweeper);
    flex_array_free(budget, &work.edge_starts);
    flex_budget_give(budget, &work.edges);
    flex_budget_give(budget, &work.queue);
    flex_budget_give(budget, &work.holds);
    return done;
}
