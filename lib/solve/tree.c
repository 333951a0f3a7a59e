/* Breadth-first search for puzzles, and the tree that it shares with the beam. */
#include "solve/puzzle.h"

#include "solve/solver.h"

bool flex_puzzle_tree_open(flex_puzzle_tree *tree, flex_puzzle *puzzle) {
    flex_task *task = puzzle->task;
    *tree = (flex_puzzle_tree){.puzzle = puzzle,
                               .states = flex_states_make(task->budget, task->engine),
                               .parents = flex_column_make(task->budget, sizeof(uint32_t)),
                               .solved = FLEX_ABSENT};
    return flex_sweeper_open(&tree->sweeper, task) &&
           flex_column_reserve(task->budget, &tree->parents, 1) &&
           flex_states_insert(task->budget, &tree->states, task->engine, puzzle->state) == 0;
}

/* Plays the move that leads to a stored position, or to a turned form of it. */
static flex_move step_to(const flex_puzzle_tree *tree, uint32_t index, flex_any_state *state) {
    flex_task *task = tree->puzzle->task;
    const flex_engine *engine = task->engine;
    const uint32_t count = engine->hooks->moves(engine->config, state, task->moves);
    for (uint32_t i = 0; i < count; i++) {
        flex_any_state next;
        flex_any_state key;
        engine->hooks->apply(engine->config, state, task->moves[i], &next);
        flex_key_make(engine, &next, key.words);
        if (!memcmp(&key, flex_states_key(&tree->states, index),
                    tree->states.words * sizeof(uint64_t))) {
            memcpy(state, &next, engine->state_size);
            return task->moves[i];
        }
    }
    return FLEX_NO_MOVE;
}

static void trace(const flex_puzzle_tree *tree) {
    flex_puzzle *puzzle = tree->puzzle;
    flex_budget *budget = puzzle->task->budget;
    /* The line first holds the positions' numbers, which then give way to the moves. */
    flex_line_of_play line = {0};
    bool whole = true;
    while (whole && line.count < tree->depth) {
        whole = flex_line_push(budget, &line, 0);
    }
    for (uint32_t ply = line.count, index = tree->solved; ply > 0; ply--) {
        line.moves[ply - 1] = index;
        index = *flex_column_u32(&tree->parents, index);
    }
    flex_any_state state;
    memcpy(&state, puzzle->state, puzzle->task->engine->state_size);
    for (uint32_t ply = 0; whole && ply < line.count; ply++) {
        line.moves[ply] = step_to(tree, (uint32_t)line.moves[ply], &state);
        whole = line.moves[ply] != FLEX_NO_MOVE;
    }
    flex_line_free(budget, whole ? puzzle->solution : &line);
    if (whole) {
        *puzzle->solution = line;
        puzzle->most = line.count - 1;
    }
}

void flex_puzzle_tree_close(flex_puzzle_tree *tree) {
    flex_budget *budget = tree->puzzle->task->budget;
    flex_sweeper_close(&tree->sweeper);
    flex_states_seal(budget, &tree->states);
    if (tree->solved != FLEX_ABSENT) {
        trace(tree);
    }
    flex_states_free(budget, &tree->states);
    flex_column_free(budget, &tree->parents);
}

bool flex_puzzle_tree_admits(const flex_puzzle_tree *tree, const void *state) {
    const flex_engine *engine = tree->puzzle->task->engine;
    const uint32_t needed =
        engine->hooks->distance_bound ? engine->hooks->distance_bound(engine->config, state) : 0;
    return (uint64_t)tree->depth + 1 + needed <= tree->puzzle->most;
}

static bool finds_solution(flex_puzzle_tree *tree, const flex_sweep_batch *batch) {
    for (uint32_t i = 0; i < batch->source_count; i++) {
        if (batch->sources[i].result == FLEX_RESULT_SOLVED) {
            tree->solved = batch->sources[i].index;
            return true;
        }
    }
    return false;
}

typedef struct flood {
    flex_puzzle_tree tree;
    uint32_t adopted; /* the positions that have their parents */
} flood;

static bool admit(const void *user, const void *state, flex_move *scratch, int32_t *score) {
    (void)scratch;
    (void)score;
    return flex_puzzle_tree_admits(&((const flood *)user)->tree, state);
}

static bool adopt(void *user, flex_sweep_batch *batch) {
    flood *work = user;
    flex_puzzle_tree *tree = &work->tree;
    if (finds_solution(tree, batch) ||
        !flex_column_reserve(tree->puzzle->task->budget, &tree->parents, tree->states.count)) {
        return false;
    }
    for (uint32_t i = 0, at = 0; i < batch->source_count; i++) {
        for (; at < batch->sources[i].end; at++) {
            if (batch->indices[at] == work->adopted) {
                *flex_column_u32(&tree->parents, work->adopted++) = batch->sources[i].index;
            }
        }
    }
    return true;
}

/* Whether layers that still grow this fast will overflow the memory within three more. */
static bool is_hopeless(const flex_puzzle_tree *tree, uint32_t previous, uint32_t layer) {
    const double growth = (double)layer / previous;
    const double bytes = (double)layer * (tree->states.words * 8 + 10);
    return growth > 3 && tree->puzzle->most - tree->depth > 3 &&
           bytes * growth * growth * growth > 4 * (double)tree->puzzle->task->budget->limit;
}

void flex_puzzle_breadth_first(flex_puzzle *puzzle, bool gives_up) {
    flex_task *task = puzzle->task;
    flood work = {.adopted = 1};
    flex_puzzle_tree *tree = &work.tree;
    const flex_sweep sweep = {.from = &tree->states,
                              .target = &tree->states,
                              .adds = true,
                              .prunes = true,
                              .admit = admit,
                              .visit = adopt,
                              .user = &work};
    flex_solver_make_room(task->solver);
    bool going = flex_puzzle_tree_open(tree, puzzle);
    for (uint32_t first = 0, last = 1; going; tree->depth++) {
        task->report.depth = task->limits.depth = tree->depth;
        puzzle->fewest = tree->depth > puzzle->fewest ? tree->depth : puzzle->fewest;
        if (!flex_sweeper_run(&tree->sweeper, &sweep, first, last)) {
            break;
        }
        const uint32_t layer = tree->states.count - last;
        puzzle->fewest = layer ? puzzle->fewest : puzzle->most + 1;
        going = layer && !(gives_up && is_hopeless(tree, last - first, layer));
        first = last;
        last += layer;
    }
    task->report.positions = tree->states.count;
    flex_puzzle_tree_close(tree);
}
