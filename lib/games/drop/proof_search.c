/* As in proof-number search, each position has the size of the proof that it still needs: the sum
 * over the defender's moves, and that of the attacker's best. It also has a risk of being refuted,
 * which is backed up by minimax. So a bad move is given up long before it could be refuted. */
#include "games/drop/proof_search.h"

#include <math.h>
#include <string.h>

enum { LEAST_VISIT = 12 /* nodes; less would not pay for the way down */ };

/* A size of 0 is proved, and an infinite one refuted. */
typedef struct numbers {
    float size; /* in nodes */
    float risk;
    float work; /* the nodes searched so far */
} numbers;

static const numbers PROVED = {0, 0, 0}, REFUTED = {INFINITY, 0, 0};

FLEX_INLINE enum drop_verdict verdict_of(numbers known) {
    return known.size == 0 ? DROP_PROVED : isinf(known.size) ? DROP_REFUTED : DROP_OPEN;
}

FLEX_INLINE numbers numbers_of(enum drop_verdict verdict) {
    return verdict == DROP_PROVED ? PROVED : REFUTED;
}

/* An entry's data has the top bits of the three numbers, the round, and 14 more bits of the key. */
enum { NUMBER_BITS = 15, ROUND_SHIFT = 3 * NUMBER_BITS, ROUNDS = 32, KEY_SHIFT = ROUND_SHIFT + 5 };

FLEX_INLINE uint64_t pack(float number, uint32_t place) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return (uint64_t)(bits << 1 >> (32 - NUMBER_BITS)) << place * NUMBER_BITS;
}

FLEX_INLINE float unpack(uint64_t data, uint32_t place) {
    const uint32_t bits = (uint32_t)(data >> place * NUMBER_BITS) << (32 - NUMBER_BITS) >> 1;
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* The pieces that can still be part of a four. The others only fill their cells. */
FLEX_INLINE uint64_t live_pieces(const drop_config *config, uint64_t own, uint64_t other) {
    const drop_rows rows = drop_rows_within(config, ~other);
    const drop_rows two = drop_rows_either(rows, drop_forth(rows, 1));
    return own & drop_gather(drop_rows_either(two, drop_forth(two, 2)));
}

/* Positions have one key if they are mirror images, or differ only in the colours of dead pieces.
 */
FLEX_INLINE flex_table_key key_of(const drop_config *config, drop_goal goal) {
    const uint64_t words[] = {drop_goal_taken(goal),
                              live_pieces(config, goal.pieces[0], goal.pieces[1]),
                              live_pieces(config, goal.pieces[1], goal.pieces[0])};
    int32_t mirrors = 0;
    for (uint32_t i = 0; i < 3 && !mirrors; i++) {
        const uint64_t image = drop_mirror(config, words[i]);
        mirrors = (image < words[i]) - (image > words[i]);
    }
    uint64_t word = goal.mover;
    uint64_t rest = 0;
    for (uint32_t i = 0; i < 3; i++) {
        word = flex_random(&word) ^ (mirrors > 0 ? drop_mirror(config, words[i]) : words[i]);
        rest += word;
    }
    const uint64_t mask = UINT64_MAX << KEY_SHIFT;
    return (flex_table_key){flex_random(&word), flex_random(&rest) & mask, mask};
}

/* What an older estimator guessed is not worth keeping. */
FLEX_INLINE bool look_up(const drop_proof_search *search, flex_table_key key, numbers *known) {
    const uint64_t data = flex_table_probe(flex_table_bucket(&search->table, key.word), key);
    *known = (numbers){unpack(data, 0), unpack(data, 1), unpack(data, 2)};
    return data && (verdict_of(*known) != DROP_OPEN ||
                    (search->round - (uint32_t)(data >> ROUND_SHIFT)) % ROUNDS < 2);
}

FLEX_INLINE uint64_t work_of_entry(uint64_t data, uint32_t round) {
    (void)round;
    return data >> 2 * NUMBER_BITS & (flex_bit(NUMBER_BITS) - 1);
}

static void store(const drop_proof_search *search, flex_table_key key, numbers known) {
    bool own;
    flex_entry_write(flex_table_victim(flex_table_bucket(&search->table, key.word), key,
                                       work_of_entry, search->round, &own),
                     key.word,
                     pack(known.size, 0) | pack(known.risk, 1) | pack(known.work, 2) |
                         (uint64_t)(search->round % ROUNDS) << ROUND_SHIFT | key.rest);
}

typedef struct child {
    flex_table_key key;
    numbers known;
    float rank; /* the least is searched next */
    uint32_t cell;
} child;

typedef struct family {
    uint32_t count;
    child at[DROP_MAX_FILES];
} family;

/* The defender's move that is likeliest to refute, for its size, goes first. */
static float rank_of(uint32_t mover, numbers known) {
    if (verdict_of(known) != DROP_OPEN) {
        return verdict_of(known) == mover ? -INFINITY : INFINITY;
    }
    const float size = log2f(known.size);
    return mover == DROP_ATTACKER ? drop_estimate_cost((drop_estimate){known.risk, size})
                                  : 0.7F * size - log2f(exp2f(known.risk) - 0.999999F);
}

/* Lists the distinct moves that may serve the mover, or just one that is known to. */
static void find_children(const drop_proof_search *search, drop_goal goal, const drop_sums *sums,
                          family *children) {
    const drop_config *config = search->config;
    children->count = 0;
    for (uint64_t cells = drop_goal_moves(config, goal); cells;) {
        const uint32_t cell = flex_pop(&cells);
        const drop_goal next = drop_goal_after(goal, cell);
        const enum drop_verdict verdict = drop_goal_at_sight(config, next);
        if (verdict == goal.mover) {
            *children = (family){1, {{.known = numbers_of(verdict), .cell = cell}}};
            return;
        }
        const flex_table_key key = key_of(config, next);
        FLEX_PREFETCH(flex_table_bucket(&search->table, key.word));
        bool wanted = verdict == DROP_OPEN;
        for (const child *other = children->at; other < children->at + children->count; other++) {
            wanted &= other->key.word != key.word || other->key.rest != key.rest;
        }
        children->at[children->count] = (child){.key = key, .cell = cell};
        children->count += wanted;
    }
    uint64_t unknown = 0;
    for (uint32_t i = 0; i < children->count; i++) {
        if (!look_up(search, children->at[i].key, &children->at[i].known)) {
            unknown |= flex_bit(i);
        } else if (verdict_of(children->at[i].known) == goal.mover) {
            *children = (family){1, {children->at[i]}};
            return;
        }
    }
    while (unknown) {
        child *each = &children->at[flex_pop(&unknown)];
        drop_sums next;
        FLEX_PATH(flex_drop_sum_after)(search->estimator, config, goal, sums, each->cell, &next);
        const drop_estimate estimate = FLEX_PATH(flex_drop_estimate)(
            search->estimator, config, drop_goal_after(goal, each->cell), &next);
        each->known = (numbers){exp2f(estimate.size), estimate.risk, 0};
    }
}

/* The parent's numbers, without its work. `best` is its first child in rank, or NULL. */
static numbers back_up(uint32_t mover, const family *children, const child *best) {
    if (!best) {
        return numbers_of((enum drop_verdict) !mover);
    }
    numbers sum = {mover == DROP_ATTACKER ? best->known.size : 0, best->known.risk, 0};
    for (const child *each = children->at; each < children->at + children->count; each++) {
        if (mover == DROP_DEFENDER) {
            sum.size += each->known.size;
        }
        if (verdict_of(each->known) == DROP_OPEN &&
            (each->known.risk < sum.risk) == (mover == DROP_ATTACKER)) {
            sum.risk = each->known.risk;
        }
    }
    return sum;
}

/* The child of the least rank, or NULL. `second` gets the next rank. */
static child *first_in_rank(family *children, float *second) {
    child *best = NULL;
    *second = INFINITY;
    for (child *each = children->at; each < children->at + children->count; each++) {
        const child *other = each;
        if (!best || each->rank < best->rank) {
            other = best;
            best = each;
        }
        *second = other && other->rank < *second ? other->rank : *second;
    }
    return best;
}

/* A visit ends at so many of the search's nodes, or once the risk has passed this one. */
typedef struct visit_limits {
    uint64_t nodes;
    float risk;
} visit_limits;

/* Visits get longer as a move gets more work, so little is spent on going up and down. The attacker
 * leaves a move when it has half the chance that would make it as dear as his next best. */
static visit_limits limits_for(const drop_proof_search *search, uint32_t mover, const child *best,
                               float second, visit_limits parent) {
    const float length = LEAST_VISIT + best->known.work / 2 + best->known.size / 4;
    const float risk_weight = drop_estimate_cost((drop_estimate){.risk = 1});
    const float risk = best->known.risk + (second - best->rank) / risk_weight + 1;
    return (visit_limits){length < (float)(parent.nodes - search->nodes)
                              ? search->nodes + (uint64_t)length
                              : parent.nodes,
                          mover == DROP_ATTACKER && risk < parent.risk ? risk : parent.risk};
}

/* Searches the position that `self` leads to, and brings its numbers up to date. */
static void visit(drop_proof_search *search, drop_goal goal, const drop_sums *sums, child *self,
                  visit_limits limits) {
    const uint64_t began = search->nodes++;
    flex_poll(search->poller, 1);
    uint32_t steps;
    family children;
    children.count = 0;
    if (self->known.work > 0 || drop_goal_by_zugzwang(search->config, goal, &steps) == DROP_OPEN) {
        find_children(search, goal, sums, &children);
    }
    for (child *each = children.at; each < children.at + children.count; each++) {
        each->rank = rank_of(goal.mover, each->known);
    }
    for (;;) {
        float second;
        child *best = first_in_rank(&children, &second);
        numbers known = back_up(goal.mover, &children, best);
        if (verdict_of(known) != DROP_OPEN || search->nodes >= limits.nodes ||
            search->poller->stopped || (known.risk > limits.risk && search->nodes > began + 1)) {
            known.work = self->known.work + (float)(search->nodes - began);
            store(search, self->key, self->known = known);
            search->best = best ? best->cell : FLEX_NO_MOVE;
            return;
        }
        drop_sums next;
        FLEX_PATH(flex_drop_sum_after)
        (search->estimator, search->config, goal, sums, best->cell, &next);
        visit(search, drop_goal_after(goal, best->cell), &next, best,
              limits_for(search, goal.mover, best, second, limits));
        best->rank = rank_of(goal.mover, best->known);
    }
}

enum drop_verdict FLEX_PATH(flex_drop_search_proof)(drop_proof_search *search, drop_goal root,
                                                    uint64_t nodes) {
    child self = {.key = key_of(search->config, root)};
    drop_sums sums;
    FLEX_PATH(flex_drop_sum)(search->estimator, search->config, root, &sums);
    visit(search, root, &sums, &self, (visit_limits){search->nodes + nodes, INFINITY});
    search->risk = self.known.risk;
    return verdict_of(self.known);
}
