/* Monte Carlo tree search: UCT with rapid action values, and proofs carried up from the endings.
 * The tree has no transpositions, so each node has one history and its proof holds in full. */
#include "search/mcts_tree.h"

#include "kernels/kernels.h"
#include "knowledge/evaluation.h"
#include "knowledge/probe.h"

#include <math.h>

enum {
    ROLLOUT_PLIES = 400,
    LINE_VISITS = 8 /* a move with fewer is no part of a line */
};

static const float EXPLORATION = 0.5F;
static const float RAVE_VISITS =
    60; /* at this many of its own, a move's RAVE value counts for half */
static const float PRIOR_VISITS = 8;    /* the weight of the game's rank */
static const float MARGIN_SHARE = 0.1F; /* of the reward */

static flex_mcts_node new_node(flex_move move, int32_t result, float prior) {
    return (flex_mcts_node){
        .move = move, .rave_visits = PRIOR_VISITS, .rave_reward = prior, .result = (int8_t)result};
}

void flex_mcts_start(flex_mcts_tree *tree, flex_worker *worker, const flex_plan *plan,
                     const flex_root_moves *moves, void *memory, uint64_t bytes, uint32_t thread) {
    const flex_hooks *hooks = worker->engine->hooks;
    const uint64_t room = bytes / sizeof(flex_mcts_node) / plan->threads;
    /* Random play gets nowhere in a game that need not end, so an evaluation stands in for it. */
    const bool evaluates = (hooks->evaluate || hooks->evaluate_players) &&
                           (worker->engine->traits & FLEX_TRAIT_ENDLESS);
    *tree = (flex_mcts_tree){.worker = worker,
                             .nodes = (flex_mcts_node *)memory + thread * room,
                             .used = 1 + moves->count,
                             .swindles = plan->swindles,
                             .lines = plan->lines,
                             .room = (uint32_t)(room < INT32_MAX ? room : INT32_MAX),
                             .rollout = {.scratch = worker->frames->step.moves,
                                         .played = worker->played,
                                         .random = flex_playout_seed(plan->seed, thread),
                                         .max_plies = evaluates ? 0 : ROLLOUT_PLIES}};
    tree->nodes[0] = new_node(FLEX_NO_MOVE, FLEX_RESULT_NONE, 0);
    tree->nodes[0].children = 1;
    tree->nodes[0].count = (uint16_t)moves->count;
    for (uint32_t i = 0; i < moves->count; i++) {
        const flex_root_move *move = &moves->at[i];
        const float rank = hooks->rank_moves ? (float)i / (float)moves->count : 0.5F;
        /* Moves that theory knows to lose are still searched, for the one that resists best. */
        const int32_t result = move->proved.plies == 1 ? move->proved.result : FLEX_RESULT_NONE;
        tree->nodes[1 + i] = new_node(move->move, result, 0.7F - 0.4F * rank);
        tree->choices += move->bias == moves->at->bias || plan->lines > 1;
    }
}

/* A node is proved when its mover has a win, or when all his moves are proved and leave him no
 * say in who else wins. */
static void prove(const flex_mcts_tree *tree, flex_mcts_node *node, uint32_t mover) {
    const flex_mcts_node *children = &tree->nodes[node->children];
    const flex_mcts_node *best = NULL;
    int32_t best_score = INT32_MIN;
    bool open = false;
    bool mixed = false;
    for (uint32_t i = 0; i < node->count; i++) {
        const flex_mcts_node *child = &children[i];
        open |= child->result == FLEX_RESULT_NONE;
        mixed |= child->result != children->result;
        const int32_t brings = flex_outcome_for(child->result, mover);
        const int32_t score =
            brings * 1000 + (brings == FLEX_WORTH_WIN ? -child->plies : child->plies);
        if (child->result != FLEX_RESULT_NONE && score > best_score) {
            best = child;
            best_score = score;
        }
    }
    /* An opponent who may err is trusted only to see a win in one. */
    const flex_root *root = tree->worker->root;
    if (tree->swindles && mover != root->player && best && best->result == (int32_t)mover &&
        best->plies > 0 && (open || mixed)) {
        return;
    }
    if (best && (flex_outcome_for(best->result, mover) == FLEX_WORTH_WIN ||
                 (!open && (!mixed || tree->worker->engine->players == 2)))) {
        node->result = best->result;
        node->plies = (uint8_t)(best->plies + 1);
    }
}

/* The fuller the tree, the more visits a node needs before it gets children. */
static bool should_expand(const flex_mcts_tree *tree, const flex_mcts_node *node,
                          const flex_frame *frame) {
    const uint32_t needed = frame->ply == 1 ? 0 : 2U << (uint64_t)tree->used * 10 / tree->room;
    return node->visits >= needed && frame->ply + 1 < FLEX_MAX_PLY && !tree->full;
}

static void expand(flex_mcts_tree *tree, flex_mcts_node *node, flex_frame *frame) {
    flex_worker *worker = tree->worker;
    const flex_engine *engine = worker->engine;
    flex_move *moves = frame->step.moves + engine->max_moves;
    int32_t *ranks = (int32_t *)worker->frames->keys;
    const uint32_t count = flex_useful_moves(engine->hooks, engine, frame->step.state, moves);
    tree->full = count > tree->room - tree->used;
    if (tree->full || count == 0) {
        return;
    }
    memset(ranks, 0, count * sizeof *ranks);
    if (engine->hooks->rank_moves) {
        engine->hooks->rank_moves(engine->config, frame->step.state, moves, count, ranks);
    }
    int32_t low = ranks[0];
    int32_t high = ranks[0];
    for (uint32_t i = 1; i < count; i++) {
        low = ranks[i] < low ? ranks[i] : low;
        high = ranks[i] > high ? ranks[i] : high;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (flex_worker_must_stop(worker, 1)) {
            return;
        }
        const float rank =
            high > low ? ((float)ranks[i] - (float)low) / ((float)high - (float)low) : 0.5F;
        tree->nodes[tree->used + i] =
            new_node(moves[i], flex_worker_play(worker, frame, moves[i]), 0.3F + 0.4F * rank);
    }
    node->children = tree->used;
    node->count = (uint16_t)count;
    tree->used += count;
    prove(tree, node, frame->step.mover);
}

/* The child that most deserves a simulation. Proved ones come last. Below the root a proved draw
 * mostly competes, so that it shows in the parent's reward, but not always, or the rest would never
 * be proved. */
static flex_mcts_node *select_child(const flex_mcts_tree *tree, const flex_mcts_node *node,
                                    uint32_t count) {
    const float exploration = EXPLORATION * sqrtf(0.7F * (float)flex_highest(node->visits + 2ULL));
    flex_mcts_node *children = &tree->nodes[node->children];
    const bool draws_compete = node != tree->nodes && node->visits % 4 != 0;
    flex_mcts_node *best = children;
    float best_priority = -2;
    for (flex_mcts_node *child = children; child < children + count; child++) {
        const float visits = (float)child->visits;
        const float bonus = exploration / sqrtf(visits + 1);
        const float weight = visits / (visits + RAVE_VISITS * child->rave_visits /
                                                    (child->rave_visits + RAVE_VISITS));
        const float priority =
            child->result == FLEX_RESULT_NONE
                ? child->rave_reward + weight * (child->reward - child->rave_reward) + bonus
            : child->result == FLEX_RESULT_DRAW && draws_compete ? 0.5F + bonus
                                                                 : -visits / (visits + 1);
        if (priority > best_priority) {
            best = child;
            best_priority = priority;
        }
    }
    return best;
}

static void reward_result(const flex_root *root, int32_t result, const void *state,
                          float *rewards) {
    const flex_engine *engine = root->engine;
    for (uint32_t player = 0; player < engine->players; player++) {
        rewards[player] = 0.5F + 0.5F * (float)flex_outcome_for(result, player);
    }
    if (root->margins && state) {
        const float lead = (float)flex_final_margin(engine->hooks, engine, state);
        rewards[0] += MARGIN_SHARE * (0.5F + 0.5F * lead / (fabsf(lead) + 8) - rewards[0]);
        rewards[1] = 1 - rewards[0];
    }
}

static void roll_out(flex_mcts_tree *tree, const flex_frame *frame, float *rewards) {
    const flex_root *root = tree->worker->root;
    const flex_engine *engine = root->engine;
    flex_rollout *rollout = &tree->rollout;
    const void *state = rollout->state = frame->step.state;
    const char *reason;
    rollout->quiet_plies = frame->quiet;
    tree->worker->kernels->rollout(engine, rollout);
    flex_worker_must_stop(tree->worker, rollout->plies);
    if (flex_is_over(engine->hooks, engine, state, rollout->scratch)) {
        reward_result(root, flex_final_result(engine->hooks, engine, state, &reason), state,
                      rewards);
    } else if (engine->quiet_limit && rollout->quiet_plies >= engine->quiet_limit) {
        reward_result(root, flex_endless_result(engine->hooks, engine, state), state, rewards);
    } else {
        for (uint32_t player = 0; player < engine->players; player++) {
            rewards[player] =
                0.5F + 0.5F * flex_expectation(flex_evaluate_for(engine, state, player));
        }
    }
}

static void back_up(flex_mcts_tree *tree, flex_mcts_node **path, uint32_t length,
                    const float *rewards) {
    uint32_t *played = tree->rollout.played;
    const uint32_t stamp = tree->rollout.stamp;
    for (uint32_t ply = length; ply > 0; ply--) {
        flex_mcts_node *node = path[ply];
        flex_mcts_node *parent = path[ply - 1];
        const uint32_t mover = tree->worker->frames[ply - 1].step.mover;
        node->visits++;
        node->reward += (rewards[mover] - node->reward) / (float)node->visits;
        played[flex_move_slot(node->move, mover)] = stamp;
        flex_mcts_node *children = &tree->nodes[parent->children];
        for (flex_mcts_node *sibling = children; sibling < children + parent->count; sibling++) {
            if (played[flex_move_slot(sibling->move, mover)] == stamp) {
                sibling->rave_visits++;
                sibling->rave_reward +=
                    (rewards[mover] - sibling->rave_reward) / sibling->rave_visits;
            }
        }
        if (node->result != FLEX_RESULT_NONE && ply > 1) {
            prove(tree, parent, mover);
        }
    }
    path[0]->visits++;
}

static bool is_settled(const flex_mcts_tree *tree) {
    const flex_root *root = tree->worker->root;
    uint32_t wins = 0;
    uint32_t open = 0;
    for (uint32_t i = 1; i <= tree->choices; i++) {
        wins += flex_outcome_for(tree->nodes[i].result, root->player) == FLEX_WORTH_WIN;
        open += tree->nodes[i].result == FLEX_RESULT_NONE;
    }
    return open == 0 || wins >= tree->lines;
}

/* The next node down, in a swindle: the opponent moves at random. */
static flex_mcts_node *random_child(flex_mcts_tree *tree, const flex_mcts_node *node) {
    return &tree->nodes[node->children +
                        flex_below(flex_random(&tree->rollout.random), node->count)];
}

/* The probe tells when the mistake has been made. */
static void spot_mistake(const flex_root *root, flex_mcts_node *node,
                         const flex_search_step *step) {
    flex_proof proof;
    if (step->mover == root->player &&
        flex_probe(root->engine->hooks, root->engine, &(flex_knowledge){.theory = true},
                   step->state, NULL, &proof) &&
        flex_proved_floor(&proof.value) == FLEX_WORTH_WIN) {
        node->result = (int8_t)root->player;
    }
}

bool flex_mcts_simulate(flex_mcts_tree *tree) {
    flex_worker *worker = tree->worker;
    flex_frame *frame = worker->frames;
    flex_mcts_node *path[FLEX_MAX_PLY + 1];
    flex_mcts_node *node = path[0] = path[1] = tree->nodes;
    if (node->visits == 0 && is_settled(tree)) {
        return false;
    }
    tree->rollout.stamp++;
    while (node->count && node->result == FLEX_RESULT_NONE) {
        const flex_root *root = worker->root;
        node = tree->swindles && frame->step.mover != root->player
                   ? random_child(tree, node)
                   : select_child(tree, node, frame->ply ? node->count : tree->choices);
        flex_worker_play(worker, frame++, node->move);
        path[frame->ply] = node;
        if (tree->swindles && node->visits == 0 && node->result == FLEX_RESULT_NONE) {
            spot_mistake(root, node, &frame->step);
        }
        if (!node->count && node->result == FLEX_RESULT_NONE && should_expand(tree, node, frame)) {
            expand(tree, node, frame);
        }
    }
    float rewards[FLEX_MAX_PLAYERS] = {0};
    if (node->result == FLEX_RESULT_NONE) {
        roll_out(tree, frame, rewards);
    } else {
        reward_result(worker->root, node->result, node->count ? NULL : frame->step.state, rewards);
    }
    back_up(tree, path, frame->ply, rewards);
    if (path[1]->result != FLEX_RESULT_NONE && is_settled(tree)) {
        return false;
    }
    return !flex_worker_must_stop(worker, frame->ply);
}

/* Where visits are spread evenly, the most visited move is so by chance. */
static bool stands_out(const flex_mcts_node *node, const flex_mcts_node *child) {
    return child->visits >= LINE_VISITS && (uint64_t)child->visits * (node->count + 1U) * 2 >=
                                               (uint64_t)node->visits * (node->count > 1 ? 3 : 0);
}

uint32_t flex_mcts_line(const flex_mcts_tree *tree, const flex_mcts_node *node, flex_move *line) {
    uint32_t length = 0;
    while (node->count) {
        const flex_mcts_node *children = &tree->nodes[node->children];
        const flex_mcts_node *best = NULL;
        for (const flex_mcts_node *child = children; child < children + node->count; child++) {
            const bool fits =
                node->result == FLEX_RESULT_NONE
                    ? stands_out(node, child)
                    : child->result == node->result && child->plies + 1 == node->plies;
            best = fits && (!best || child->visits > best->visits) ? child : best;
        }
        if (!best) {
            break;
        }
        line[length++] = best->move;
        node = best;
    }
    return length;
}
