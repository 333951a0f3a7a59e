/* A game here is one line of a proof. The attacker picks the cheapest move, and the defender picks
 * each move about as often as its share of the proof. Each position then learns from all its moves
 * by TD(lambda): the defender's sizes add up, and the attacker needs only one. */
#include "games/drop/self_play.h"

#include <math.h>

enum {
    LEAST_RESTARTS = 1000,
    OPENING_PLIES = 10, /* most games share these, so they are not learnt from every time */
    STEPS_PER_NODE = 50 /* of zugzwang, for the same time */
};

static const float RATE = 0.02F, LAMBDA = 0.7F, RESTART_SHARE = 0.75F;
static const float RANDOM_MOVES[2] = {[DROP_DEFENDER] = 0.08F, [DROP_ATTACKER] = 0.04F};

typedef struct target {
    float chance, size;
} target;

typedef struct ply {
    drop_goal goal;
    uint32_t count, played;
    target moves[DROP_MAX_FILES];
} ply;

/* Estimates the ply's moves, plays one, and moves the sums on. The defender's choice is the more
 * random, the higher `temperature` is. */
static drop_goal play_move(drop_learner *learner, const drop_config *config, ply *now,
                           drop_sums *sums, float temperature) {
    drop_sums after[DROP_MAX_FILES];
    drop_goal next[DROP_MAX_FILES] = {0};
    float best = -INFINITY;
    now->count = now->played = 0;
    for (uint64_t cells = drop_goal_moves(config, now->goal); cells; now->count++) {
        const uint32_t i = now->count;
        const uint32_t cell = flex_pop(&cells);
        next[i] = drop_goal_after(now->goal, cell);
        FLEX_PATH(flex_drop_sum_after)
        (&learner->estimator, config, now->goal, sums, cell, &after[i]);
        const drop_estimate estimate =
            FLEX_PATH(flex_drop_estimate)(&learner->estimator, config, next[i], &after[i]);
        now->moves[i] = (target){exp2f(-estimate.risk), estimate.size};
        const float luck = drop_uniform(&learner->random);
        /* With Gumbel noise, the highest is a sample in proportion to the powers of 2. */
        const float appeal = now->goal.mover == DROP_ATTACKER
                                 ? luck - drop_estimate_cost(estimate)
                                 : drop_estimate_cost(estimate) - temperature * log2f(-logf(luck));
        now->played = appeal > best ? i : now->played;
        best = appeal > best ? appeal : best;
    }
    if (drop_uniform(&learner->random) < RANDOM_MOVES[now->goal.mover]) {
        now->played = flex_below(flex_random(&learner->random), now->count);
    }
    *sums = after[now->played];
    return next[now->played];
}

/* A ply's target, given that of the position that was played to. */
static target back_up(ply *now, target next) {
    target *played = &now->moves[now->played];
    played->size += LAMBDA * next.chance * (next.size - played->size);
    played->chance += LAMBDA * (next.chance - played->chance);
    const bool attacks = now->goal.mover == DROP_ATTACKER;
    float chance = attacks ? 0 : 1;
    float nodes = 0;
    float least = INFINITY;
    for (const target *move = now->moves; move < now->moves + now->count; move++) {
        const float cost =
            attacks ? drop_estimate_cost((drop_estimate){-log2f(move->chance), move->size}) : 0;
        chance = (move->chance > chance) == attacks ? move->chance : chance;
        nodes = !attacks ? nodes + exp2f(move->size) : cost < least ? exp2f(move->size) : nodes;
        least = cost < least ? cost : least;
    }
    return (target){chance, log2f(1 + nodes)};
}

/* The board and its mirror image are learnt alike. Returns how far off the chance was. */
static float learn(drop_learner *learner, const drop_config *config, drop_goal goal, target wanted,
                   float rate) {
    if (flex_random(&learner->random) & 1) {
        goal.pieces[0] = drop_mirror(config, goal.pieces[0]);
        goal.pieces[1] = drop_mirror(config, goal.pieces[1]);
    }
    return FLEX_PATH(flex_drop_learn)(&learner->estimator, config, goal, wanted.chance, wanted.size,
                                      rate);
}

/* Returns the plies that it played. */
static uint32_t play_game(drop_learner *learner, const drop_config *config, drop_goal goal,
                          bool from_root, float rate) {
    const float temperature = flex_random(&learner->random) & 1 ? 1 : 2.5F;
    ply plies[64];
    uint32_t count = 0;
    uint32_t steps = 0;
    drop_sums sums;
    enum drop_verdict verdict;
    FLEX_PATH(flex_drop_sum)(&learner->estimator, config, goal, &sums);
    while ((verdict = drop_goal_at_sight(config, goal)) == DROP_OPEN &&
           (verdict = drop_goal_by_zugzwang(config, goal, &steps)) == DROP_OPEN) {
        plies[count].goal = goal;
        goal = play_move(learner, config, &plies[count++], &sums, temperature);
        steps = 0;
    }
    target wanted = {(float)(verdict == DROP_PROVED), log2f(1 + (float)steps / STEPS_PER_NODE)};
    learn(learner, config, goal, wanted, rate);
    for (uint32_t i = count; i--;) {
        wanted = back_up(&plies[i], wanted);
        if (from_root && i < OPENING_PLIES &&
            flex_below(flex_random(&learner->random), OPENING_PLIES - i)) {
            continue;
        }
        const float miss = learn(learner, config, plies[i].goal, wanted, rate);
        if (i > 0 && drop_uniform(&learner->random) < miss) {
            learner->restarts[learner->restart_count++ % DROP_RESTARTS] = plies[i].goal;
        }
    }
    return count;
}

void FLEX_PATH(flex_drop_self_play)(drop_learner *learner, const drop_config *config,
                                    drop_goal root, uint64_t games, flex_poller *poller) {
    if (!learner->random) {
        FLEX_PATH(flex_drop_estimator_start)(&learner->estimator, &learner->random);
    }
    for (uint64_t left = games; left && !poller->stopped; left--) {
        const uint32_t restarts = learner->restart_count < DROP_RESTARTS
                                      ? (uint32_t)learner->restart_count
                                      : DROP_RESTARTS;
        const bool from_root =
            restarts < LEAST_RESTARTS || drop_uniform(&learner->random) >= RESTART_SHARE;
        const drop_goal start =
            from_root ? root
                      : learner->restarts[flex_below(flex_random(&learner->random), restarts)];
        const float rate = RATE * (float)left / (float)games;
        flex_poll(poller, 1 + (int32_t)play_game(learner, config, start, from_root, rate));
    }
}
