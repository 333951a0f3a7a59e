/* Beam search for puzzles: breadth first, but keeping only the most promising of each layer. */
#include "knowledge/evaluation.h"
#include "solve/layers.h"

enum {
    PATIENCE = 100,   /* layers that may pass without a better position */
    TOP_SCORE = 65535 /* a solved position's; the others lie around half of it */
};

typedef struct candidate {
    uint32_t merit; /* its score, and below that 16 bits of hash to break ties without bias */
    uint32_t parent;
} candidate;

typedef struct beam {
    flex_puzzle_tree tree;
    uint32_t width;
    flex_states pool; /* the candidates for the next layer */
    flex_array candidates;
    uint32_t cutoff; /* the least merit that can still be among the best */
    bool has_dropped;
    uint32_t best; /* the position with the highest score so far, */
    uint32_t best_score;
    uint32_t best_depth;
} beam;

static candidate *candidate_at(const beam *work, uint32_t index) {
    return flex_array_at(&work->candidates, index);
}

/* Without a guide, the position that has lasted longest counts as the best. */
static bool is_guided(const flex_engine *engine) {
    return engine->hooks->evaluate || engine->hooks->scores || engine->hooks->distance_bound;
}

static bool admit(const void *user, const void *state, flex_move *scratch, int32_t *score) {
    const beam *work = user;
    const flex_engine *engine = work->tree.puzzle->task->engine;
    const flex_hooks *hooks = engine->hooks;
    if (flex_is_over(hooks, engine, state, scratch)) {
        const char *reason;
        *score = TOP_SCORE;
        return flex_final_result(hooks, engine, state, &reason) == FLEX_RESULT_SOLVED &&
               work->tree.depth < work->tree.puzzle->most;
    }
    *score = flex_evaluate_for(engine, state, 0) + TOP_SCORE / 2;
    return (uint32_t)*score >= work->cutoff >> 16 && flex_puzzle_tree_admits(&work->tree, state);
}

/* The merit of the last candidate that fits the width, found byte by byte. */
static uint32_t find_cutoff(const beam *work) {
    uint32_t cutoff = 0;
    uint32_t places = work->width;
    for (int32_t shift = 24; shift >= 0; shift -= 8) {
        uint32_t tally[256] = {0};
        for (uint32_t i = 0; i < work->pool.count; i++) {
            const uint32_t merit = candidate_at(work, i)->merit;
            tally[merit >> shift & 255] += (merit ^ cutoff) >> shift >> 8 == 0;
        }
        uint32_t digit = 255;
        for (; digit && tally[digit] < places; digit--) {
            places -= tally[digit];
        }
        cutoff |= digit << shift;
    }
    return cutoff;
}

static void keep_best(beam *work) {
    flex_states *pool = &work->pool;
    work->cutoff = find_cutoff(work);
    work->has_dropped = true;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pool->count; i++) {
        if (candidate_at(work, i)->merit >= work->cutoff) {
            memmove(flex_states_key(pool, kept), flex_states_key(pool, i), pool->keys.item_size);
            *candidate_at(work, kept++) = *candidate_at(work, i);
        }
    }
    flex_states_reindex(pool, kept);
}

static bool collect(void *user, flex_sweep_batch *batch) {
    beam *work = user;
    flex_states *pool = &work->pool;
    flex_budget *budget = work->tree.puzzle->task->budget;
    if (!flex_states_reserve(budget, pool, batch->count) ||
        !flex_array_reserve(budget, &work->candidates, (uint64_t)pool->count + batch->count)) {
        return false;
    }
    /* A position of an earlier layer has a number in the tree, which keeps it out of the pool. */
    for (uint32_t at = 0; at < batch->count; at++) {
        batch->indices[at] = batch->indices[at] == FLEX_ABSENT ? FLEX_ABSENT : FLEX_ABSENT - 1;
    }
    uint32_t known = pool->count;
    flex_states_add(pool, batch->keys, batch->count, batch->indices);
    for (uint32_t i = 0, at = 0; i < batch->source_count; i++) {
        for (; at < batch->sources[i].end; at++) {
            if (batch->indices[at] == known) {
                const uint64_t hash = flex_key_hash(flex_states_key(pool, known), pool->words);
                *candidate_at(work, known++) =
                    (candidate){(uint32_t)batch->scores[at] << 16 | (uint16_t)(hash >> 16),
                                batch->sources[i].index};
            }
        }
    }
    if (pool->count / 2 > work->width) {
        keep_best(work);
    }
    return true;
}

/* Moves the best candidates into the tree, and returns the highest score, or 0 on failure. */
static uint32_t promote(beam *work) {
    flex_puzzle_tree *tree = &work->tree;
    flex_budget *budget = tree->puzzle->task->budget;
    if (work->pool.count > work->width) {
        keep_best(work);
    }
    if (!flex_states_reserve(budget, &tree->states, work->pool.count) ||
        !flex_array_reserve(budget, &tree->parents,
                            (uint64_t)tree->states.count + work->pool.count)) {
        return 0;
    }
    uint32_t top = 0;
    for (uint32_t i = 0; i < work->pool.count; i++) {
        uint32_t index = FLEX_ABSENT;
        flex_states_add(&tree->states, flex_states_key(&work->pool, i), 1, &index);
        *flex_array_u32(&tree->parents, index) = candidate_at(work, i)->parent;
        const uint32_t score = candidate_at(work, i)->merit >> 16;
        top = score > top ? score : top;
        if (score > work->best_score ||
            (score == work->best_score && !is_guided(tree->puzzle->task->engine))) {
            work->best = index;
            work->best_score = score;
            work->best_depth = tree->depth;
        }
        tree->solved = score == TOP_SCORE ? index : tree->solved;
    }
    flex_states_reindex(&work->pool, 0);
    work->cutoff = 0;
    return top;
}

static bool advance(beam *work) {
    flex_puzzle_tree *tree = &work->tree;
    flex_puzzle *puzzle = tree->puzzle;
    const flex_sweep sweep = {.from = &tree->states,
                              .target = &tree->states,
                              .prunes = true,
                              .admit = admit,
                              .visit = collect,
                              .user = work};
    uint32_t record = 0;
    for (uint32_t first = 0, stale = 0; stale < PATIENCE && tree->solved == FLEX_ABSENT;) {
        const uint32_t last = tree->states.count;
        if (!flex_sweeper_run(&tree->sweeper, &sweep, first, last)) {
            return false;
        }
        first = last;
        puzzle->task->limits.depth = ++tree->depth;
        const bool is_empty = !work->pool.count;
        const uint32_t top = is_empty ? 0 : promote(work);
        /* While nothing has been dropped, this is a whole breadth-first search. */
        if (!work->has_dropped && (is_empty || tree->depth > puzzle->fewest)) {
            puzzle->fewest = is_empty ? puzzle->most + 1 : tree->depth;
        }
        if (!top) {
            return is_empty;
        }
        stale = top > record || !work->has_dropped ? 0 : stale + 1;
        record = top > record ? top : record;
    }
    return true;
}

bool flex_puzzle_beam(flex_puzzle *puzzle, uint32_t width) {
    flex_task *task = puzzle->task;
    beam work = {.width = width,
                 .pool = flex_states_make(task->budget, task->engine),
                 .candidates = flex_array_make(task->budget, sizeof(candidate))};
    const bool done = flex_puzzle_tree_open(&work.tree, puzzle) && advance(&work);
    flex_states_free(task->budget, &work.pool);
    flex_array_free(task->budget, &work.candidates);
    const int32_t evaluation = (int32_t)work.best_score - TOP_SCORE / 2;
    flex_approach *approach = puzzle->approach;
    if (approach && work.best_depth &&
        (!approach->line.count || evaluation > approach->evaluation) &&
        flex_puzzle_tree_trace(&work.tree, work.best, work.best_depth, &approach->line)) {
        approach->evaluation = evaluation;
    }
    flex_puzzle_tree_close(&work.tree);
    return done;
}
