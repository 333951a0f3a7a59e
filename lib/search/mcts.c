/* The driver of Monte Carlo tree search. Each thread grows a tree of its own, and their roots are
 * added up at the end. */
#include "knowledge/evaluation.h"
#include "search/mcts_tree.h"
#include "search/methods.h"
#include "tree/threads.h"

#include <math.h>

enum {
    FIRST_REPORT = 64, /* simulations */
    ONLY_MOVE_SIMULATIONS = 256,
    MOST_SIMULATIONS = INT32_MAX /* the counts have 32 bits */
};

typedef struct mcts_run {
    const flex_root *root;
    const flex_plan *plan;
    const flex_root_moves *moves;
    uint32_t ending;
    flex_mcts_tree trees[FLEX_MAX_THREADS];
} mcts_run;

/* The tree that knows most about a root move: one with a proof, or else the first. */
static const flex_mcts_tree *best_tree(const mcts_run *run, uint32_t trees, uint32_t origin) {
    for (uint32_t i = 0; i < trees; i++) {
        if (run->trees[i].nodes[1 + origin].result != FLEX_RESULT_NONE) {
            return &run->trees[i];
        }
    }
    return run->trees;
}

/* The mean result, drawn toward an even game by about one standard error, so that a few visits
 * claim no more than they show. */
static float supported(double mean, double visits) {
    return (float)(mean * sqrt(visits) / (sqrt(visits) + 1));
}

static void rank_root_move(const mcts_run *run, uint32_t trees, flex_root_move *move) {

    double visits = 0;
    double reward = 0;
    double all = 1;
    for (uint32_t i = 0; i < trees; i++) {
        const flex_mcts_node *node = &run->trees[i].nodes[1 + move->origin];
        visits += node->visits;
        reward += (double)node->reward * node->visits;
        all += run->trees[i].nodes->visits;
    }
    if (visits > 0) {
        const float expected = supported(2 * reward / visits - 1, visits);
        flex_root_move_guess(move, flex_evaluation_of(expected), expected);
    }
    /* The reward decides between moves that were tried equally often. */
    const double share = (visits + (visits > 0 ? reward / visits : 0)) / all;
    move->rank = move->bias + (int32_t)(FLEX_MAX_EVALUATION * sqrt(share));
    /* Where random games almost never bring a mistake, the game's own order is the better guide. */
    if (run->plan->swindles && 20 * (reward - 2) < visits) {
        move->rank = -move->origin;
    }
    const flex_mcts_node *node = &best_tree(run, trees, move->origin)->nodes[1 + move->origin];
    flex_proved proved = flex_proved_nothing(run->root->engine->players, run->root->player);
    if (node->result != FLEX_RESULT_NONE) {
        flex_proved_settle(&proved, node->result);
        flex_proved_set_plies(&proved, node->plies + 1U, false);
        if (!run->root->partial) {
            flex_proved_merge(&move->proved, &proved);
        }
    }
    if (flex_proved_floor(&move->proved) == FLEX_WORTH_WIN || move->proved.plies == 1) {
        proved = move->proved;
    }
    if (flex_proved_rank(&proved)) {
        move->rank = flex_proved_rank(&proved);
    }
}

/* A proved draw gets no more visits, so it is weighed against the favourite's reward. */
static void prefer_draw(const flex_root_moves *moves) {
    const flex_root_move *favourite = moves->at;
    if (flex_proved_floor(&favourite->proved) > FLEX_WORTH_LOSS || favourite->expected > 0) {
        return;
    }
    for (uint32_t i = 1; i < moves->count; i++) {
        flex_root_move *move = &moves->at[i];
        if (move->proved.result == FLEX_RESULT_DRAW && move->bias >= favourite->bias) {
            flex_root_moves_choose(moves, move);
            return;
        }
    }
}

/* Sorts the root moves by what the first `trees` trees say, and gives the best their lines. */
static void sort_root_moves(const mcts_run *run, uint32_t trees) {

    for (uint32_t i = 0; i < run->moves->count; i++) {
        rank_root_move(run, trees, &run->moves->at[i]);
    }
    flex_root_moves_sort(run->moves);
    prefer_draw(run->moves);
    for (uint32_t i = 0; i < run->plan->lines; i++) {
        flex_root_move *move = &run->moves->at[i];
        const flex_mcts_tree *tree = best_tree(run, trees, move->origin);
        flex_move line[FLEX_MAX_PLY];
        flex_root_move_follow(run->moves, move, line,
                              flex_mcts_line(tree, &tree->nodes[1 + move->origin], line));
    }
}

/* Updates the answer so far. FLEX_RUN_ONGOING, unless a limit has been reached. */
static uint32_t review(const mcts_run *run) {

    const flex_plan *plan = run->plan;
    sort_root_moves(run, 1);
    if (plan->depth < FLEX_MAX_SEARCH_DEPTH) {
        if (run->moves->at->length + 1U >= plan->depth) {
            return FLEX_RUN_DEPTH_LIMIT;
        }
        /* The line grows ever more slowly as the tree fills. */
        if (run->trees->full || run->trees->used > run->trees->room / 4 * 3) {
            return FLEX_RUN_MEMORY_LIMIT;
        }
    }
    return run->moves->count == 1 && plan->hurries &&
                   run->trees->nodes->visits >= ONLY_MOVE_SIMULATIONS
               ? FLEX_RUN_FINISHED
               : FLEX_RUN_ONGOING;
}

static uint32_t grow(const mcts_run *run, flex_mcts_tree *tree) {
    const flex_plan *plan = run->plan;
    uint64_t next_review = FIRST_REPORT;
    for (uint64_t done = 1; flex_mcts_simulate(tree); done++) {
        if (done >= plan->simulations || done == MOST_SIMULATIONS) {
            return FLEX_RUN_NODE_LIMIT;
        }
        if (tree == run->trees && done == next_review) {
            next_review += next_review / 2;
            const uint32_t ending = review(run);
            if (ending != FLEX_RUN_ONGOING) {
                return ending;
            }
        }
    }
    return tree->worker->stopped ? flex_worker_ending(tree->worker) : FLEX_RUN_FINISHED;
}

static void work(void *shared, uint32_t thread, flex_poller *poller) {
    mcts_run *run = shared;
    flex_worker_start(run->trees[thread].worker, poller, flex_plan_nodes_per_thread(run->plan));
    const uint32_t ending = grow(run, &run->trees[thread]);
    if (thread == 0) {
        run->ending = ending;
    }
    if (thread == 0 || ending == FLEX_RUN_FINISHED) {
        flex_limits_stop(poller->limits, FLEX_STOP_DONE);
    }
}

uint32_t flex_run_mcts(const flex_root *root, const flex_plan *plan, flex_search_memory *memory,
                       flex_reporter *reporter) {
    /* The trees take the place of any table. */
    memory->tt = (flex_tt){0};
    mcts_run run;
    run.root = root;
    run.plan = plan;
    run.moves = &memory->moves;
    for (uint32_t thread = 0; thread < plan->threads; thread++) {
        flex_mcts_start(&run.trees[thread], memory->workers[thread], plan, run.moves,
                        memory->arena.bytes, memory->arena.size, thread);
    }
    flex_run_threads(&reporter->limits, plan->threads, work, &run);
    sort_root_moves(&run, plan->threads);
    const bool helper_finished =
        run.ending == FLEX_RUN_ONGOING && atomic_load(&reporter->limits.stop) == FLEX_STOP_DONE;
    return helper_finished ? FLEX_RUN_FINISHED : run.ending;
}
