/* Breadth-first search for puzzles. */
#include "solve/layers.h"

#include "solve/tables.h"

static bool finds_solution(flex_puzzle_tree *tree, const flex_sweep_batch *batch) {
    for (uint32_t i = 0; i < batch->source_count; i++) {
        if (batch->sources[i].result == FLEX_RESULT_SOLVED) {
            tree->solved = batch->sources[i].index;
            return true;
        }
    }
    return false;
}

typedef struct breadth_first {
    flex_puzzle_tree tree;
    uint32_t with_parent; /* the positions that have their parents */
} breadth_first;

static bool admit(const void *user, const void *state, flex_move *scratch, int32_t *score) {
    (void)scratch;
    (void)score;
    return flex_puzzle_tree_admits(&((const breadth_first *)user)->tree, state);
}

static bool note_parents(void *user, flex_sweep_batch *batch) {
    breadth_first *work = user;
    flex_puzzle_tree *tree = &work->tree;
    if (finds_solution(tree, batch) ||
        !flex_array_reserve(tree->puzzle->task->budget, &tree->parents, tree->states.count)) {
        return false;
    }
    for (uint32_t i = 0, at = 0; i < batch->source_count; i++) {
        for (; at < batch->sources[i].end; at++) {
            if (batch->indices[at] == work->with_parent) {
                *flex_array_u32(&tree->parents, work->with_parent++) = batch->sources[i].index;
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
    breadth_first work = {.with_parent = 1};
    flex_puzzle_tree *tree = &work.tree;
    const flex_sweep sweep = {.from = &tree->states,
                              .target = &tree->states,
                              .adds = true,
                              .prunes = true,
                              .admit = admit,
                              .visit = note_parents,
                              .user = &work};
    flex_tables_make_room(task);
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
