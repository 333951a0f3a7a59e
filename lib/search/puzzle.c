/* Hints for puzzles that no solver has answered: beam searches of growing width. Each keeps the
 * most promising positions of every layer, and the hint leads to the best that any has reached. */
#include "search/searcher.h"

enum { NO_LINK = -1, WIDENING = 4, SEEN_PER_WIDTH = 1024 };

/* A position, as the move that leads to it from an earlier one. */
typedef struct link {
    flex_move move;
    int32_t parent;
    int16_t promise;
    uint16_t origin; /* the candidate that its line begins with */
} link;

typedef struct beam {
    flex_searcher *searcher;
    uint32_t width;
    uint32_t max_length;
    link *links; /* layer after layer; the one being gathered is a heap, its worst on top */
    uint32_t room;
    uint32_t layer; /* where the heap starts */
    uint32_t heaped;
    char *states[2];
    uint64_t *seen; /* hashes; one that is overwritten only costs a repeat */
    uint32_t seen_slots;
    bool narrow; /* a position was dropped for lack of width */
    bool solved;
} beam;

/* Writes the moves that lead to `last`, and returns their number. */
static uint32_t trace(const beam *b, link last, flex_move *moves) {
    uint32_t length = 1;
    for (int32_t at = last.parent; at != NO_LINK; at = b->links[at].parent) {
        length++;
    }
    for (uint32_t ply = length - 1; ply > 0; ply--, last = b->links[last.parent]) {
        moves[ply] = last.move;
    }
    moves[0] = last.move;
    return length;
}

static void gather(beam *b, link added) {
    link *heap = b->links + b->layer;
    uint32_t at = 0;
    if (b->heaped < b->width) {
        for (at = b->heaped++; at > 0 && heap[(at - 1) / 2].promise > added.promise;
             at = (at - 1) / 2) {
            heap[at] = heap[(at - 1) / 2];
        }
    } else {
        for (uint32_t child = 1; child < b->heaped; at = child, child = 2 * at + 1) {
            child += child + 1 < b->heaped && heap[child + 1].promise < heap[child].promise;
            if (heap[child].promise >= added.promise) {
                break;
            }
            heap[at] = heap[child];
        }
    }
    heap[at] = added;
}

/* False for a position that cannot lead to a solution which is short enough. */
static bool appraise(const beam *b, const void *state, uint32_t length, int16_t *promise) {
    const flex_engine *engine = b->searcher->engine;
    const flex_hooks *hooks = engine->hooks;
    const uint32_t needs = hooks->distance_bound ? hooks->distance_bound(engine->config, state) : 0;
    const int32_t value = hooks->evaluate || hooks->scores ? flex_evaluate_for(engine, state, 0)
                          : hooks->distance_bound          ? -(int32_t)needs
                                                           : (int32_t)length;
    *promise = (int16_t)flex_clamp(value, -FLEX_MAX_EVALUATION, FLEX_MAX_EVALUATION);
    return needs != FLEX_UNSOLVABLE && (!b->solved || length + needs <= b->max_length);
}

/* Weighs the position that a link leads to. True if it solves the puzzle. */
static bool visit(beam *b, const void *from, link next, uint32_t length) {
    flex_search_task *task = b->searcher->task;
    const flex_engine *engine = task->engine;
    flex_search_step *step = &b->searcher->frames[1].step;
    flex_move moves[FLEX_ROUTE_MOVES];
    const char *reason;
    task->kernels->step(engine, from, next.move, FLEX_STEP_HASH, step);
    if (step->over) {
        if (flex_final_result(engine->hooks, engine, step->state, &reason) != FLEX_RESULT_SOLVED) {
            return false;
        }
        flex_route_keep(task, moves, trace(b, next, moves));
        return true;
    }
    uint64_t *seen = &b->seen[flex_below(step->hash, b->seen_slots)];
    if (*seen == step->hash || !appraise(b, step->state, length, &next.promise)) {
        return false;
    }
    flex_candidate *candidate = &task->candidates[next.origin];
    if (candidate->verdict.result == FLEX_RESULT_NONE &&
        (!candidate->guessed || next.promise > candidate->evaluation)) {
        flex_candidate_guess(candidate, next.promise);
        flex_candidate_follow(task, candidate, moves + 1, trace(b, next, moves) - 1);
        candidate->score = candidate->bias + next.promise;
    }
    b->narrow |= b->heaped == b->width;
    if (b->heaped < b->width || next.promise > b->links[b->layer].promise) {
        *seen = step->hash;
        gather(b, next);
    }
    return false;
}

/* Gathers the layer that follows the `count` positions from `first` on. True on a solution. */
static bool expand(beam *b, uint32_t first, uint32_t count, uint32_t length) {
    flex_searcher *searcher = b->searcher;
    const flex_search_task *task = searcher->task;
    const flex_engine *engine = task->engine;
    flex_move *moves = searcher->frames[0].step.moves;
    searcher->frames[1].step.moves = moves + engine->max_moves;
    for (uint32_t i = 0; length == 1 && i < task->count && !flex_searcher_tick(searcher, 1); i++) {
        if (visit(b, task->state, (link){task->candidates[i].move, NO_LINK, 0, (uint16_t)i}, 1)) {
            return true;
        }
    }
    for (uint32_t i = 0; i < count && !searcher->stopped; i++) {
        const void *state = b->states[length % 2] + (size_t)i * engine->state_size;
        const uint32_t move_count = flex_useful_moves(engine->hooks, engine, state, moves);
        for (uint32_t j = 0; j < move_count && !flex_searcher_tick(searcher, 1); j++) {
            const link next = {moves[j], (int32_t)(first + i), 0, b->links[first + i].origin};
            if (visit(b, state, next, length)) {
                return true;
            }
        }
    }
    return false;
}

/* One search at the present width. FLEX_RUN_ONGOING where a wider one may do better. */
static uint32_t sweep(beam *b) {
    const flex_search_task *task = b->searcher->task;
    const flex_engine *engine = task->engine;
    uint32_t first = 0;
    for (uint32_t length = 1; length <= b->max_length; length++) {
        if (b->layer + b->width > b->room) {
            return FLEX_RUN_MEMORY_LIMIT;
        }
        b->heaped = 0;
        if (expand(b, first, b->layer - first, length)) {
            b->solved = true;
            b->max_length = length - 1;
            /* Where moves can be undone, a wider beam may find a shorter way. */
            const bool shortens = b->narrow && (engine->traits & FLEX_TRAIT_ENDLESS);
            return shortens ? FLEX_RUN_ONGOING : FLEX_RUN_FINISHED;
        }
        if (b->heaped == 0 || b->searcher->stopped) {
            return b->narrow || b->searcher->stopped ? FLEX_RUN_ONGOING : FLEX_RUN_FINISHED;
        }
        for (uint32_t i = 0; i < b->heaped; i++) {
            const link *kept = &b->links[b->layer + i];
            const void *from =
                length == 1
                    ? task->state
                    : b->states[length % 2] + (size_t)(kept->parent - first) * engine->state_size;
            engine->hooks->apply(engine->config, from, kept->move,
                                 b->states[1 - length % 2] + (size_t)i * engine->state_size);
        }
        first = b->layer;
        b->layer += b->heaped;
    }
    return b->narrow ? FLEX_RUN_ONGOING : b->solved ? FLEX_RUN_FINISHED : FLEX_RUN_DEPTH_LIMIT;
}

/* Shares out the arena for a width. False if it is too small. */
static bool widen(beam *b, uint32_t width) {
    const flex_search_task *task = b->searcher->task;
    const flex_block *arena = &task->search->arena;
    const uint64_t size = arena->size < 1U << 31 ? arena->size : 1U << 31;
    const uint64_t layer_bytes = (uint64_t)width * task->engine->state_size;
    if (2 * layer_bytes > size / 2) {
        return false;
    }
    const uint64_t slots = (uint64_t)width * SEEN_PER_WIDTH;
    b->seen_slots = (uint32_t)(slots < size / 32 ? slots : size / 32);
    b->seen = arena->bytes;
    memset(b->seen, 0, b->seen_slots * sizeof *b->seen);
    b->states[0] = (char *)(b->seen + b->seen_slots);
    b->states[1] = b->states[0] + layer_bytes;
    b->links = (link *)(b->states[1] + layer_bytes);
    b->room = (uint32_t)((size - (uint64_t)((char *)b->links - (char *)b->seen)) / sizeof(link));
    b->width = width;
    b->layer = 0;
    b->narrow = false;
    return true;
}

uint32_t flex_run_puzzle(flex_search_task *task) {
    flex_poller poller;
    flex_poller_start(&poller, &task->limits, true);
    beam b = {.searcher = flex_searcher_start(task, 0, &poller), .max_length = FLEX_ROUTE_MOVES};
    b.searcher->node_limit =
        task->plan.nodes < task->plan.level_nodes ? task->plan.nodes : task->plan.level_nodes;
    if (task->plan.depth < FLEX_MAX_SEARCH_DEPTH) {
        b.max_length = task->plan.depth;
    }
    const flex_move_verdict known = task->candidates->verdict;
    if (known.result == FLEX_RESULT_SOLVED && known.plies && known.plies <= b.max_length) {
        b.solved = true;
        b.max_length = known.plies - 1;
    }
    uint32_t ending = FLEX_RUN_ONGOING;
    for (uint32_t width = 1; ending == FLEX_RUN_ONGOING && !b.searcher->stopped;
         width *= WIDENING) {
        ending = widen(&b, width) ? sweep(&b) : FLEX_RUN_MEMORY_LIMIT;
        flex_candidates_sort(task->candidates, task->count);
    }
    for (uint32_t i = 0; ending == FLEX_RUN_FINISHED && !b.solved && i < task->count; i++) {
        flex_candidate_prove(&task->candidates[i], flex_move_verdict_of(task, FLEX_RESULT_FAILED));
    }
    return b.searcher->stopped && !poller.stopped ? FLEX_RUN_NODE_LIMIT : ending;
}
