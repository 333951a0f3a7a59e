/* The driver of Monte Carlo tree search. Each thread grows a tree of its own, and their roots are
 * added up at the end. */
#include "search/tree.h"
#include "tree/threads.h"

#include <math.h>

enum {
    FIRST_REPORT = 64, /* simulations */
    ONLY_MOVE_SIMULATIONS = 256,
    MOST_SIMULATIONS = INT32_MAX /* the counts have 32 bits */
};

typedef struct forest {
    flex_search_task *task;
    uint32_t ending;
    flex_tree trees[FLEX_MAX_THREADS];
} forest;

/* The tree that knows most about a root move: one with a proof, or else the first. */
static const flex_tree *best_tree(const forest *f, uint32_t trees, uint32_t origin) {
    for (uint32_t i = 0; i < trees; i++) {
        if (f->trees[i].twigs[1 + origin].result != FLEX_RESULT_NONE) {
            return &f->trees[i];
        }
    }
    return f->trees;
}

static void weigh(const forest *f, uint32_t trees, flex_candidate *candidate) {
    const flex_search_task *task = f->task;
    double visits = 0;
    double reward = 0;
    double all = 1;
    for (uint32_t i = 0; i < trees; i++) {
        const flex_twig *twig = &f->trees[i].twigs[1 + candidate->origin];
        visits += twig->visits;
        reward += (double)twig->reward * twig->visits;
        all += f->trees[i].twigs->visits;
    }
    if (visits > 0) {
        const float expected = (float)(2 * reward / visits - 1);
        flex_candidate_guess(candidate, flex_evaluation_of(expected));
        candidate->expected = expected;
    }
    /* The reward decides between moves that were tried equally often. */
    const double share = (visits + (visits > 0 ? reward / visits : 0)) / all;
    candidate->score = candidate->bias + (int32_t)(FLEX_MAX_EVALUATION * sqrt(share));
    /* Where random games almost never bring a mistake, the game's own order is the better guide. */
    if (task->hopes && 20 * (reward - 2) < visits) {
        candidate->score = -candidate->origin;
    }
    const flex_twig *twig = &best_tree(f, trees, candidate->origin)->twigs[1 + candidate->origin];
    flex_move_verdict verdict = flex_move_verdict_of(task, twig->result);
    if (twig->result != FLEX_RESULT_NONE) {
        verdict.flags = FLEX_VALUE_HAS_PLIES;
        verdict.plies = twig->plies + 1U;
        if (!task->past.partial) {
            flex_candidate_prove(candidate, verdict);
        }
    }
    if (candidate->verdict.at_least == FLEX_WORTH_WIN || candidate->verdict.plies == 1) {
        verdict = candidate->verdict;
    }
    if (flex_move_verdict_score(verdict)) {
        candidate->score = flex_move_verdict_score(verdict);
    }
}

/* A proved draw gets no more visits, so it is weighed against the favourite's reward. */
static void prefer_draw(const flex_search_task *task) {
    const flex_candidate *favourite = task->candidates;
    if (favourite->verdict.at_least > FLEX_WORTH_LOSS || favourite->expected > 0) {
        return;
    }
    for (uint32_t i = 1; i < task->count; i++) {
        flex_candidate *candidate = &task->candidates[i];
        if (candidate->verdict.result == FLEX_RESULT_DRAW && candidate->bias >= favourite->bias) {
            flex_candidates_choose(task, candidate);
            return;
        }
    }
}

/* Sorts the candidates by what the first `trees` trees say, and gives the best their lines. */
static void harvest(const forest *f, uint32_t trees) {
    const flex_search_task *task = f->task;
    for (uint32_t i = 0; i < task->count; i++) {
        weigh(f, trees, &task->candidates[i]);
    }
    flex_candidates_sort(task->candidates, task->count);
    prefer_draw(task);
    for (uint32_t i = 0; i < task->plan.lines; i++) {
        flex_candidate *candidate = &task->candidates[i];
        const flex_tree *tree = best_tree(f, trees, candidate->origin);
        flex_move line[FLEX_MAX_PLY];
        flex_candidate_follow(task, candidate, line,
                              flex_tree_line(tree, &tree->twigs[1 + candidate->origin], line));
    }
}

/* Updates the answer so far. FLEX_RUN_ONGOING, unless a limit has been reached. */
static uint32_t review(const forest *f) {
    flex_search_task *task = f->task;
    const flex_plan *plan = &task->plan;
    harvest(f, 1);
    if (plan->depth < FLEX_MAX_SEARCH_DEPTH) {
        if (task->candidates->length + 1U >= plan->depth) {
            return FLEX_RUN_DEPTH_LIMIT;
        }
        /* The line grows ever more slowly as the tree fills. */
        if (f->trees->full || f->trees->used > f->trees->room / 4 * 3) {
            return FLEX_RUN_MEMORY_LIMIT;
        }
    }
    return task->count == 1 && plan->hurries && f->trees->twigs->visits >= ONLY_MOVE_SIMULATIONS
               ? FLEX_RUN_FINISHED
               : FLEX_RUN_ONGOING;
}

static uint32_t grow(const forest *f, flex_tree *tree) {
    const flex_plan *plan = &f->task->plan;
    uint64_t next_review = FIRST_REPORT;
    for (uint64_t done = 1; flex_tree_simulate(tree); done++) {
        if (done >= plan->simulations || done == MOST_SIMULATIONS) {
            return FLEX_RUN_NODE_LIMIT;
        }
        if (tree == f->trees && done == next_review) {
            next_review += next_review / 2;
            const uint32_t ending = review(f);
            if (ending != FLEX_RUN_ONGOING) {
                return ending;
            }
        }
    }
    return !tree->searcher->stopped          ? FLEX_RUN_FINISHED
           : tree->searcher->poller->stopped ? FLEX_RUN_ONGOING
                                             : FLEX_RUN_NODE_LIMIT;
}

static void work(void *shared, uint32_t thread, flex_poller *poller) {
    forest *f = shared;
    flex_searcher_start(f->task, thread, poller);
    const uint32_t ending = grow(f, &f->trees[thread]);
    if (thread == 0) {
        f->ending = ending;
    }
    if (thread == 0 || ending == FLEX_RUN_FINISHED) {
        flex_limits_stop(&f->task->limits, FLEX_STOP_DONE);
    }
}

uint32_t flex_run_mcts(flex_search_task *task) {
    forest f;
    f.task = task;
    for (uint32_t thread = 0; thread < task->plan.threads; thread++) {
        flex_tree_start(&f.trees[thread], task, thread);
    }
    flex_run_threads(&task->limits, task->plan.threads, work, &f);
    harvest(&f, task->plan.threads);
    const bool helper_finished =
        f.ending == FLEX_RUN_ONGOING && atomic_load(&task->limits.stop) == FLEX_STOP_DONE;
    return helper_finished ? FLEX_RUN_FINISHED : f.ending;
}
