/* The parts of a proof search's node that are compiled once for all games. */
#include "solve/node.h"

#include "kernels/template.h"

#include "kernels/solve_set.h"

const flex_solve_kernels *flex_solve_kernels_of(const flex_engine *engine) {
    return engine->kernels && engine->kernels->solve ? engine->kernels->solve : K_SOLVE_KERNELS;
}

static flex_bounds goal_bounds(const flex_proof_run *run, const flex_theory *theory, uint32_t mover,
                               int32_t win) {
    const flex_question *question = &run->question;
    const bool is_hero = mover == question->hero;
    const int32_t at_least = is_hero                     ? theory->at_least
                             : run->engine->players == 2 ? -theory->at_most
                                                         : FLEX_WORTH_LOSS;
    const int32_t at_most = is_hero ? theory->at_most : -theory->at_least;
    if (at_least < question->target && at_most >= question->target) {
        return (flex_bounds){1 - win, win - 1};
    }
    const int32_t score = (at_least >= question->target) == is_hero ? win : -win;
    return (flex_bounds){score, score};
}

flex_bounds flex_proof_theory(const flex_proof_run *run, const flex_theory *theory, uint32_t mover,
                              uint32_t ply) {
    const int32_t win = FLEX_SCORE_WIN - (int32_t)ply;
    if (run->question.is_goal) {
        return goal_bounds(run, theory, mover, win);
    }
    if (theory->at_least == theory->at_most && run->question.scale == FLEX_SCALE_DISTANCE &&
        theory->plies >= 0 && theory->plies < FLEX_PROOF_FARTHEST) {
        const int32_t score = theory->at_least * (win - theory->plies);
        return (flex_bounds){score, score};
    }
    return (flex_bounds){theory->at_least == FLEX_WORTH_LOSS ? 1 - win : theory->at_least,
                         theory->at_most == FLEX_WORTH_WIN ? win - 1 : theory->at_most};
}

int32_t flex_proof_margin(flex_proof_run *run, const void *state, int32_t outcome, uint32_t mover) {
    const int64_t lead = flex_final_margin(run->engine->hooks, run->engine, state);
    const int64_t margin = mover ? -lead : lead;
    if ((margin > 0) - (margin < 0) != outcome || margin * outcome > FLEX_PROOF_MAX_MARGIN) {
        run->odd_margin = true;
        return outcome;
    }
    return (int32_t)margin;
}

flex_proof_key flex_proof_key_of(const flex_proof_run *run, const void *state) {
    const flex_engine *engine = run->engine;
    flex_any_state canonical;
    if (engine->hooks->canonical) {
        engine->hooks->canonical(engine->config, state, &canonical);
        state = &canonical;
    }
    return flex_proof_hash(run, state, engine->state_size);
}

/* Takes a child's bounds into the node's score. False if the move must still be searched. */
static bool settle(flex_proof_node *node, flex_move move, flex_bounds child, bool turns) {
    const flex_bounds own = turns ? (flex_bounds){-child.upper, -child.lower} : child;
    if (own.lower < node->gamma && own.upper >= node->gamma) {
        return false;
    }
    const int32_t score = own.lower >= node->gamma ? own.lower : own.upper;
    if (score > node->score) {
        node->score = score;
        node->best = move;
    }
    return true;
}

static bool is_listed(const flex_proof_key *keys, uint32_t count, flex_proof_key key) {
    for (uint32_t i = 0; i < count; i++) {
        if (keys[i].hash == key.hash && keys[i].extra == key.extra) {
            return true;
        }
    }
    return false;
}

void flex_proof_expand(flex_proof_run *run, flex_proof_node *node) {
    const flex_engine *engine = run->engine;
    const flex_hooks *hooks = engine->hooks;
    flex_move *moves = run->moves + node->first;
    int32_t *ranks = run->ranks + node->first;
    flex_proof_key *keys = run->keys + node->first;
    void *next = run->states + (size_t)node->ply * engine->state_size;
    uint64_t listed[4] = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < node->count && node->score < node->gamma; i++) {
        hooks->apply(engine->config, node->state, moves[i], next);
        run->nodes++;
        const uint32_t mover = hooks->mover(engine->config, next);
        const bool turns = !flex_same_side(&run->question, node->mover, mover);
        const flex_bounds known =
            flex_proof_assess(hooks, run, next, mover, node->ply + 1,
                              turns ? 1 - node->gamma : node->gamma, moves + node->count);
        if (settle(node, moves[i], known, turns)) {
            continue;
        }
        flex_proof_key key = flex_proof_key_of(run, next);
        key.extra |= turns;
        uint64_t *word = &listed[key.hash >> 6 & 3];
        if (*word & flex_bit(key.hash & 63) && is_listed(keys, kept, key)) {
            continue;
        }
        *word |= flex_bit(key.hash & 63);
        keys[kept] = key;
        ranks[kept] = ranks[i];
        if (!hooks->rank_moves && turns) {
            /* The fewer the replies, the smaller the proof. */
            ranks[kept] -=
                1024 * (int32_t)flex_count_moves(hooks, engine, next, moves + node->count);
        }
        moves[kept++] = moves[i];
    }
    node->count = kept;
    node->surveyed = true;
}

void flex_proof_survey(flex_proof_run *run, flex_proof_node *node) {
    flex_proof_expand(run, node);
    uint32_t kept = node->first;
    for (uint32_t at = kept; at < node->first + node->count && node->score < node->gamma; at++) {
        const flex_proof_key key = run->keys[at];
        const uint64_t data = flex_proof_find(&run->table, flex_key_plain(key));
        if (!data || !settle(node, run->moves[at], flex_proof_bounds(data, node->ply + 1),
                             flex_key_turns(key))) {
            run->keys[kept] = key;
            run->ranks[kept] = run->ranks[at];
            run->moves[kept++] = run->moves[at];
        }
    }
    node->count = kept - node->first;
}

void flex_proof_claim(flex_proof_run *run, const flex_proof_node *node, uint32_t index) {
    const uint32_t at = node->first + index;
    flex_proof_pick(run, node, index);
    /* All threads help with the first move, which most often settles the node alone. */
    while (index && run->ranks[at] != INT32_MIN && flex_is_busy(run, run->keys[at])) {
        run->ranks[at] = INT32_MIN;
        flex_proof_pick(run, node, index);
    }
    atomic_store_explicit(flex_busy_slot(run, run->keys[at]), run->keys[at].hash,
                          memory_order_relaxed);
}

void flex_proof_release(flex_proof_run *run, const flex_proof_node *node, uint32_t index) {
    atomic_store_explicit(flex_busy_slot(run, run->keys[node->first + index]), 0,
                          memory_order_relaxed);
}

void flex_proof_store(flex_proof_run *run, flex_proof_key key, uint64_t learned, uint64_t nodes) {
    flex_proof_entry *bucket = flex_proof_bucket(&run->table, key.hash);
    flex_proof_entry *victim = bucket;
    uint64_t work = flex_highest(nodes + 1) + 1;
    uint64_t least = UINT64_MAX;
    for (flex_proof_entry *entry = bucket; entry < bucket + FLEX_PROOF_WAYS; entry++) {
        const uint64_t data = atomic_load_explicit(&entry->data, memory_order_relaxed);
        if ((atomic_load_explicit(&entry->lock, memory_order_relaxed) ^ data) == key.hash) {
            victim = entry;
            least = data;
            work = data >> 58 > work ? data >> 58 : work;
            break;
        }
        victim = data < least ? entry : victim;
        least = data < least ? data : least;
    }
    run->room -= !least;
    const uint64_t data = work << 58 | key.extra | learned;
    atomic_store_explicit(&victim->data, data, memory_order_relaxed);
    atomic_store_explicit(&victim->lock, key.hash ^ data, memory_order_relaxed);
}

static void credit(flex_proof_run *run, flex_move move, uint32_t mover, int32_t bonus) {
    enum { MOST = 16000 };
    int16_t *history = &run->history[flex_proof_tag(move, mover)];
    *history = (int16_t)(*history + bonus - *history * (bonus < 0 ? -bonus : bonus) / MOST);
}

void flex_proof_close(flex_proof_run *run, const flex_proof_node *node, flex_proof_key key,
                      uint64_t known, uint32_t tried, uint64_t nodes) {
    const bool holds = node->score >= node->gamma;
    if (holds && tried) {
        const int32_t height = (int32_t)flex_highest(nodes) + 1;
        credit(run, node->best, node->mover, 4 * height * height);
        for (uint32_t i = 0; i + 1 < tried; i++) {
            credit(run, run->moves[node->first + i], node->mover, -4 * height * height);
        }
    }
    uint32_t *effort = &run->effort[node->ply];
    *effort = (7 * *effort + (uint32_t)(nodes < 1U << 16 ? nodes : 1U << 16) + 4) / 8;
    run->best = node->best;

    flex_bounds bounds = {-FLEX_SCORE_WIN, FLEX_SCORE_WIN};
    if (known) {
        bounds = flex_proof_bounds(known, 0);
    }
    *(holds ? &bounds.lower : &bounds.upper) = flex_proof_delay(node->score, -(int32_t)node->ply);
    const uint64_t tag =
        holds || !known ? flex_proof_tag(node->best, node->mover) : known >> 32 & 0xfff;
    flex_proof_store(run, key,
                     tag << 32 | (uint64_t)(uint16_t)bounds.upper << 16 | (uint16_t)bounds.lower,
                     nodes);
}
