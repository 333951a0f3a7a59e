#include "solve/layers.h"

bool flex_puzzle_tree_open(flex_puzzle_tree *tree, flex_puzzle *puzzle) {
    flex_task *task = puzzle->task;
    *tree = (flex_puzzle_tree){.puzzle = puzzle,
                               .states = flex_states_make(task->budget, task->engine),
                               .parents = flex_array_make(task->budget, sizeof(uint32_t)),
                               .solved = FLEX_ABSENT};
    return flex_sweeper_open(&tree->sweeper, task) &&
           flex_array_reserve(task->budget, &tree->parents, 1) &&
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

bool flex_puzzle_tree_trace(const flex_puzzle_tree *tree, uint32_t index, uint32_t depth,
                            flex_line_of_play *traced) {
    flex_puzzle *puzzle = tree->puzzle;
    flex_budget *budget = puzzle->task->budget;
    /* The line first holds the positions' numbers, which then give way to the moves. */
    flex_line_of_play line = {0};
    bool whole = true;
    while (whole && line.count < depth) {
        whole = flex_line_push(budget, &line, 0);
    }
    for (uint32_t ply = line.count; ply > 0; ply--) {
        line.moves[ply - 1] = index;
        index = *flex_array_u32(&tree->parents, index);
    }
    flex_any_state state;
    memcpy(&state, puzzle->state, puzzle->task->engine->state_size);
    for (uint32_t ply = 0; whole && ply < line.count; ply++) {
        line.moves[ply] = step_to(tree, (uint32_t)line.moves[ply], &state);
        whole = line.moves[ply] != FLEX_NO_MOVE;
    }
    flex_line_free(budget, whole ? traced : &line);
    if (whole) {
        *traced = line;
    }
    return whole;
}

void flex_puzzle_tree_close(flex_puzzle_tree *tree) {
    flex_budget *budget = tree->puzzle->task->budget;
    flex_sweeper_close(&tree->sweeper);
    flex_states_seal(budget, &tree->states);
    if (tree->solved != FLEX_ABSENT &&
        flex_puzzle_tree_trace(tree, tree->solved, tree->depth, tree->puzzle->solution)) {
        tree->puzzle->most = tree->depth - 1;
    }
    flex_states_free(budget, &tree->states);
    flex_array_free(budget, &tree->parents);
}

bool flex_puzzle_tree_admits(const flex_puzzle_tree *tree, const void *state) {
    const flex_engine *engine = tree->puzzle->task->engine;
    const uint32_t needed =
        engine->hooks->distance_bound ? engine->hooks->distance_bound(engine->config, state) : 0;
    return (uint64_t)tree->depth + 1 + needed <= tree->puzzle->most;
}
