/* The parts of a proof search's node that are compiled once for all games. */
#include "kernels/prove.h"

flex_bounds flex_prove_bounds_of(const flex_prove_run *run, const flex_proved *value,
                                 uint32_t ply) {
    const flex_question *question = &run->question;
    const int32_t win = flex_score_win(0, ply);
    if (question->is_goal) {
        const bool reached = value->at_least[question->hero] >= question->target;
        if (!reached && value->at_most[question->hero] >= question->target) {
            return (flex_bounds){1 - win, win - 1};
        }
        const int32_t score = reached == (value->mover == question->hero) ? win : -win;
        return (flex_bounds){score, score};
    }
    const int32_t least = flex_proved_floor(value);
    const int32_t most = flex_proved_ceiling(value);
    if (value->flags & FLEX_VALUE_BEST_PLIES && question->scale == FLEX_SCALE_DISTANCE &&
        value->plies < FLEX_SCORE_PLIES - FLEX_PROVE_MAX_PLIES) {
        const int32_t score = least * (win - (int32_t)value->plies);
        return (flex_bounds){score, score};
    }
    return (flex_bounds){least == FLEX_WORTH_LOSS ? 1 - win : least,
                         most == FLEX_WORTH_WIN ? win - 1 : most};
}

int32_t flex_prove_margin(flex_prove_run *run, const void *state, int32_t outcome, uint32_t mover) {
    const int64_t lead = flex_final_margin(run->engine->hooks, run->engine, state);
    const int64_t margin = mover ? -lead : lead;
    if ((margin > 0) - (margin < 0) != outcome || margin * outcome > FLEX_MAX_EVALUATION) {
        run->odd_margin = true;
        return outcome;
    }
    return (int32_t)margin;
}

flex_prove_key flex_prove_key_of(const flex_prove_run *run, const void *state) {
    const flex_engine *engine = run->engine;
    flex_any_state canonical;
    if (engine->hooks->canonical) {
        engine->hooks->canonical(engine->config, state, &canonical);
        state = &canonical;
    }
    return flex_prove_hash(run, state, engine->state_size);
}

/* Takes a child's bounds into the node's score. False if the move must still be searched. */
static bool settle(flex_prove_node *node, flex_move move, flex_bounds child, bool turns) {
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

static bool is_listed(const flex_prove_key *keys, uint32_t count, flex_prove_key key) {
    for (uint32_t i = 0; i < count; i++) {
        if (keys[i].hash == key.hash && keys[i].extra == key.extra) {
            return true;
        }
    }
    return false;
}

/* Plays each move. One that an ending or the probe settles goes into the score and is dropped. */
static void expand(flex_prove_run *run, flex_prove_node *node) {
    const flex_engine *engine = run->engine;
    const flex_hooks *hooks = engine->hooks;
    flex_move *moves = run->moves + node->first;
    int32_t *ranks = run->ranks + node->first;
    flex_prove_key *keys = run->keys + node->first;
    void *next = run->states + (size_t)node->ply * engine->state_size;
    uint64_t listed[4] = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < node->count && node->score < node->gamma; i++) {
        hooks->apply(engine->config, node->state, moves[i], next);
        run->nodes++;
        const uint32_t mover = hooks->mover(engine->config, next);
        const bool turns = !flex_same_side(&run->question, node->mover, mover);
        const flex_bounds known =
            flex_prove_static_bounds(hooks, run, next, mover, node->ply + 1,
                                     turns ? 1 - node->gamma : node->gamma, moves + node->count);
        if (settle(node, moves[i], known, turns)) {
            continue;
        }
        flex_prove_key key = flex_prove_key_of(run, next);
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
    node->expanded = true;
}

void flex_prove_probe_children(flex_prove_run *run, flex_prove_node *node) {
    expand(run, node);
    uint32_t kept = node->first;
    for (uint32_t at = kept; at < node->first + node->count && node->score < node->gamma; at++) {
        const flex_prove_key key = run->keys[at];
        const uint64_t data = flex_prove_find(&run->table, key);
        if (!data || !settle(node, run->moves[at], flex_prove_bounds(data, node->ply + 1),
                             flex_key_turns(key))) {
            run->keys[kept] = key;
            run->ranks[kept] = run->ranks[at];
            run->moves[kept++] = run->moves[at];
        }
    }
    node->count = kept - node->first;
}

void flex_prove_pick_shared(flex_prove_run *run, const flex_prove_node *node, uint32_t index) {
    const uint32_t at = node->first + index;
    flex_prove_pick(run, node, index);
    /* All threads help with the first move, which most often settles the node alone. */
    while (index && run->ranks[at] != INT32_MIN && flex_is_busy(run->busy, run->keys[at].hash)) {
        run->ranks[at] = INT32_MIN;
        flex_prove_pick(run, node, index);
    }
    flex_busy_mark(run->busy, run->keys[at].hash);
}

/* The work done lies in the top bits. */
static uint64_t worth_of(uint64_t data, uint32_t age) {
    (void)age;
    return data >> 4;
}

void flex_prove_store(flex_prove_run *run, flex_prove_key key, uint64_t payload, uint64_t nodes) {
    const flex_table_key full = flex_prove_table_key(key);
    bool own;
    flex_table_entry *entry =
        flex_table_victim(flex_table_bucket(&run->table, key.hash), full, worth_of, 0, &own);
    const uint64_t old = flex_entry_data(entry);
    uint64_t work = flex_highest(nodes + 1) + 1;
    work = own && old >> 58 > work ? old >> 58 : work;
    run->room -= !old;
    flex_entry_write(entry, key.hash, work << 58 | full.rest | payload);
}

static void credit(flex_prove_run *run, flex_move move, uint32_t mover, int32_t bonus) {
    enum { MOST = 16000 };
    int16_t *history = &run->history[flex_move_tag(move, mover)];
    *history = (int16_t)(*history + bonus - *history * flex_abs(bonus) / MOST);
}

void flex_prove_record(flex_prove_run *run, const flex_prove_node *node, flex_prove_key key,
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
        bounds = flex_prove_bounds(known, 0);
    }
    *(holds ? &bounds.lower : &bounds.upper) = flex_score_later(node->score, -(int32_t)node->ply);
    const uint64_t tag =
        holds || !known ? flex_move_tag(node->best, node->mover) : known >> 32 & 0xfff;
    flex_prove_store(run, key,
                     tag << 32 | (uint64_t)(uint16_t)bounds.upper << 16 | (uint16_t)bounds.lower,
                     nodes);
}
