/* Monte Carlo tree search: UCT with rapid action values, and proofs carried up from the endings.
 * The tree has no transpositions, so each twig has one history and its proof holds in full. */
#include "search/tree.h"

#include <math.h>

enum { ROLLOUT_PLIES = 400 };

static const float EXPLORATION = 0.5F;
static const float KIN_VISITS = 60;     /* at this many of its own, a move's kin count for half */
static const float PRIOR_VISITS = 8;    /* the weight of the game's rank */
static const float MARGIN_SHARE = 0.1F; /* of the reward */

static flex_twig new_twig(flex_move move, int32_t result, float prior) {
    return (flex_twig){
        .move = move, .kin_visits = PRIOR_VISITS, .kin_reward = prior, .result = (int8_t)result};
}

void flex_tree_start(flex_tree *tree, const flex_search_task *task, uint32_t thread) {
    const flex_block *arena = &task->search->arena;
    const flex_hooks *hooks = task->engine->hooks;
    const uint64_t room = arena->size / sizeof(flex_twig) / task->plan.threads;
    flex_searcher *searcher = task->searchers[thread];
    /* Random play gets nowhere in a game that need not end, so an evaluation stands in for it. */
    const bool evaluates =
        (hooks->evaluate || hooks->evaluate_players) && (task->engine->traits & FLEX_TRAIT_ENDLESS);
    *tree = (flex_tree){.searcher = searcher,
                        .twigs = (flex_twig *)arena->bytes + thread * room,
                        .used = 1 + task->count,
                        .room = (uint32_t)(room < INT32_MAX ? room : INT32_MAX),
                        .rollout = {.scratch = searcher->frames->step.moves,
                                    .played = searcher->played,
                                    .random = flex_playout_seed(task->plan.seed, thread),
                                    .max_plies = evaluates ? 0 : ROLLOUT_PLIES}};
    tree->twigs[0] = new_twig(FLEX_NO_MOVE, FLEX_RESULT_NONE, 0);
    tree->twigs[0].children = 1;
    tree->twigs[0].count = (uint16_t)task->count;
    for (uint32_t i = 0; i < task->count; i++) {
        const flex_candidate *candidate = &task->candidates[i];
        const float rank = hooks->rank_moves ? (float)i / (float)task->count : 0.5F;
        /* Moves that theory knows to lose are still searched, for the one that resists best. */
        const int32_t result =
            candidate->verdict.plies == 1 ? candidate->verdict.result : FLEX_RESULT_NONE;
        tree->twigs[1 + i] = new_twig(candidate->move, result, 0.7F - 0.4F * rank);
        tree->choices += candidate->bias == task->candidates->bias || task->plan.lines > 1;
    }
}

/* A twig is proved when its mover has a win, or when all his moves are proved and leave him no
 * say in who else wins. */
static void prove(const flex_tree *tree, flex_twig *twig, uint32_t mover) {
    const flex_twig *children = &tree->twigs[twig->children];
    const flex_twig *best = NULL;
    int32_t best_score = INT32_MIN;
    bool open = false;
    bool mixed = false;
    for (uint32_t i = 0; i < twig->count; i++) {
        const flex_twig *child = &children[i];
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
    const flex_search_task *task = tree->searcher->task;
    if (task->hopes && mover != task->player && best && best->result == (int32_t)mover &&
        best->plies > 0 && (open || mixed)) {
        return;
    }
    if (best && (flex_outcome_for(best->result, mover) == FLEX_WORTH_WIN ||
                 (!open && (!mixed || tree->searcher->engine->players == 2)))) {
        twig->result = best->result;
        twig->plies = (uint8_t)(best->plies + 1);
    }
}

/* The fuller the tree, the more visits a twig needs before it gets children. */
static bool is_ripe(const flex_tree *tree, const flex_twig *twig, const flex_frame *frame) {
    const uint32_t needed = frame->ply == 1 ? 0 : 2U << (uint64_t)tree->used * 10 / tree->room;
    return twig->visits >= needed && frame->ply + 1 < FLEX_MAX_PLY && !tree->full;
}

static void expand(flex_tree *tree, flex_twig *twig, flex_frame *frame) {
    flex_searcher *searcher = tree->searcher;
    const flex_engine *engine = searcher->engine;
    flex_move *moves = frame->step.moves + engine->max_moves;
    int32_t *ranks = (int32_t *)searcher->frames->keys;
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
        if (flex_searcher_tick(searcher, 1)) {
            return;
        }
        const float rank =
            high > low ? ((float)ranks[i] - (float)low) / ((float)high - (float)low) : 0.5F;
        tree->twigs[tree->used + i] =
            new_twig(moves[i], flex_path_play(searcher->task, frame, moves[i]), 0.3F + 0.4F * rank);
    }
    twig->children = tree->used;
    twig->count = (uint16_t)count;
    tree->used += count;
    prove(tree, twig, frame->step.mover);
}

/* The child that most deserves a simulation. Proved ones come last. Below the root a proved draw
 * mostly competes, so that it shows in the parent's reward, but not always, or the rest would never
 * be proved. */
static flex_twig *select_child(const flex_tree *tree, const flex_twig *twig, uint32_t count) {
    const float reach = EXPLORATION * sqrtf(0.7F * (float)flex_highest(twig->visits + 2ULL));
    flex_twig *children = &tree->twigs[twig->children];
    const bool draws_compete = twig != tree->twigs && twig->visits % 4 != 0;
    flex_twig *best = children;
    float best_urge = -2;
    for (flex_twig *child = children; child < children + count; child++) {
        const float visits = (float)child->visits;
        const float bonus = reach / sqrtf(visits + 1);
        const float trust =
            visits / (visits + KIN_VISITS * child->kin_visits / (child->kin_visits + KIN_VISITS));
        const float urge =
            child->result == FLEX_RESULT_NONE
                ? child->kin_reward + trust * (child->reward - child->kin_reward) + bonus
            : child->result == FLEX_RESULT_DRAW && draws_compete ? 0.5F + bonus
                                                                 : -visits / (visits + 1);
        if (urge > best_urge) {
            best = child;
            best_urge = urge;
        }
    }
    return best;
}

static void reward_result(const flex_search_task *task, int32_t result, const void *state,
                          float *rewards) {
    const flex_engine *engine = task->engine;
    for (uint32_t player = 0; player < engine->players; player++) {
        rewards[player] = 0.5F + 0.5F * (float)flex_outcome_for(result, player);
    }
    if (task->margins && state) {
        const float lead = (float)flex_final_margin(engine->hooks, engine, state);
        rewards[0] += MARGIN_SHARE * (0.5F + 0.5F * lead / (fabsf(lead) + 8) - rewards[0]);
        rewards[1] = 1 - rewards[0];
    }
}

static void roll_out(flex_tree *tree, const flex_frame *frame, float *rewards) {
    const flex_search_task *task = tree->searcher->task;
    const flex_engine *engine = task->engine;
    flex_rollout *rollout = &tree->rollout;
    const void *state = rollout->state = frame->step.state;
    const char *reason;
    rollout->quiet_plies = frame->quiet;
    task->kernels->rollout(engine, rollout);
    flex_searcher_tick(tree->searcher, rollout->plies);
    if (flex_is_over(engine->hooks, engine, state, rollout->scratch)) {
        reward_result(task, flex_final_result(engine->hooks, engine, state, &reason), state,
                      rewards);
    } else if (engine->quiet_limit && rollout->quiet_plies >= engine->quiet_limit) {
        reward_result(task, flex_endless_result(engine->hooks, engine, state), state, rewards);
    } else {
        for (uint32_t player = 0; player < engine->players; player++) {
            rewards[player] =
                0.5F + 0.5F * flex_expectation(flex_evaluate_for(engine, state, player));
        }
    }
}

static void back_up(flex_tree *tree, flex_twig **path, uint32_t length, const float *rewards) {
    uint32_t *played = tree->rollout.played;
    const uint32_t stamp = tree->rollout.stamp;
    for (uint32_t ply = length; ply > 0; ply--) {
        flex_twig *twig = path[ply];
        flex_twig *parent = path[ply - 1];
        const uint32_t mover = tree->searcher->frames[ply - 1].step.mover;
        twig->visits++;
        twig->reward += (rewards[mover] - twig->reward) / (float)twig->visits;
        played[flex_move_slot(twig->move, mover)] = stamp;
        flex_twig *children = &tree->twigs[parent->children];
        for (flex_twig *kin = children; kin < children + parent->count; kin++) {
            if (played[flex_move_slot(kin->move, mover)] == stamp) {
                kin->kin_visits++;
                kin->kin_reward += (rewards[mover] - kin->kin_reward) / kin->kin_visits;
            }
        }
        if (twig->result != FLEX_RESULT_NONE && ply > 1) {
            prove(tree, parent, mover);
        }
    }
    path[0]->visits++;
}

static bool is_settled(const flex_tree *tree) {
    const flex_search_task *task = tree->searcher->task;
    uint32_t wins = 0;
    uint32_t open = 0;
    for (uint32_t i = 1; i <= tree->choices; i++) {
        wins += flex_outcome_for(tree->twigs[i].result, task->player) == FLEX_WORTH_WIN;
        open += tree->twigs[i].result == FLEX_RESULT_NONE;
    }
    return open == 0 || wins >= task->plan.lines;
}

/* The next twig down, in a search that hopes for a mistake: the opponent moves at random. */
static flex_twig *random_child(flex_tree *tree, const flex_twig *twig) {
    return &tree->twigs[twig->children +
                        flex_below(flex_random(&tree->rollout.random), twig->count)];
}

/* Theory tells when the mistake has been made. */
static void spot_mistake(const flex_search_task *task, flex_twig *twig,
                         const flex_search_step *step) {
    if (step->mover == task->player &&
        flex_ask_theory(task->engine->hooks, task->engine, step->state).at_least ==
            FLEX_WORTH_WIN) {
        twig->result = (int8_t)task->player;
    }
}

bool flex_tree_simulate(flex_tree *tree) {
    flex_searcher *searcher = tree->searcher;
    flex_frame *frame = searcher->frames;
    flex_twig *path[FLEX_MAX_PLY + 1];
    flex_twig *twig = path[0] = path[1] = tree->twigs;
    if (twig->visits == 0 && is_settled(tree)) {
        return false;
    }
    tree->rollout.stamp++;
    while (twig->count && twig->result == FLEX_RESULT_NONE) {
        const flex_search_task *task = searcher->task;
        twig = task->hopes && frame->step.mover != task->player
                   ? random_child(tree, twig)
                   : select_child(tree, twig, frame->ply ? twig->count : tree->choices);
        flex_path_play(task, frame++, twig->move);
        path[frame->ply] = twig;
        if (task->hopes && twig->visits == 0 && twig->result == FLEX_RESULT_NONE) {
            spot_mistake(task, twig, &frame->step);
        }
        if (!twig->count && twig->result == FLEX_RESULT_NONE && is_ripe(tree, twig, frame)) {
            expand(tree, twig, frame);
        }
    }
    float rewards[FLEX_MAX_PLAYERS] = {0};
    if (twig->result == FLEX_RESULT_NONE) {
        roll_out(tree, frame, rewards);
    } else {
        reward_result(searcher->task, twig->result, twig->count ? NULL : frame->step.state,
                      rewards);
    }
    back_up(tree, path, frame->ply, rewards);
    if (path[1]->result != FLEX_RESULT_NONE && is_settled(tree)) {
        return false;
    }
    return !flex_searcher_tick(searcher, frame->ply);
}

uint32_t flex_tree_line(const flex_tree *tree, const flex_twig *twig, flex_move *line) {
    uint32_t length = 0;
    while (twig->count) {
        const flex_twig *children = &tree->twigs[twig->children];
        const flex_twig *best = NULL;
        for (const flex_twig *child = children; child < children + twig->count; child++) {
            const bool fits =
                twig->result == FLEX_RESULT_NONE
                    ? child->visits > 0
                    : child->result == twig->result && child->plies + 1 == twig->plies;
            best = fits && (!best || child->visits > best->visits) ? child : best;
        }
        if (!best) {
            break;
        }
        line[length++] = best->move;
        twig = best;
    }
    return length;
}
