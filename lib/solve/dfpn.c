#include "solve/dfpn.h"

enum {
    NUMBER_BITS = 22,
    LARGEST = (1 << NUMBER_BITS) - 1,
    UNLIMITED = 1 << 30,
    LONGEST_ENDLESS_LINE = 200
};

/* A node is settled when one of its numbers is 0; it then has a score too. */
typedef struct estimate {
    flex_proof_numbers numbers;
    int32_t score;
} estimate;

static estimate settled(int32_t score, int32_t gamma) {
    return (estimate){{score < gamma, score >= gamma}, score};
}

static flex_proof_numbers turned(flex_proof_numbers numbers, bool turns) {
    return turns ? (flex_proof_numbers){numbers.disproof, numbers.proof} : numbers;
}

static uint32_t least(uint32_t one, uint32_t other) { return one < other ? one : other; }

/* Numbers hold for one gamma only, and lie in the same bucket as the position's bounds. */
static flex_prove_key numbers_key(flex_prove_key key, int32_t gamma) {
    return (flex_prove_key){key.hash ^ ((uint32_t)gamma * 2 + 1) * UINT32_C(0x9e3779b1),
                            key.extra & FLEX_PROVE_EXTRA};
}

static void probe_numbers(flex_prove_run *run, const flex_prove_node *node, uint32_t at) {
    const bool turns = flex_key_turns(run->keys[at]);
    const uint64_t data = flex_prove_find(
        &run->table, numbers_key(run->keys[at], turns ? 1 - node->gamma : node->gamma));
    if (data) {
        run->numbers[at] =
            turned((flex_proof_numbers){data & LARGEST, data >> NUMBER_BITS & LARGEST}, turns);
    }
}

static void open_children(flex_prove_run *run, flex_prove_node *node) {
    const flex_engine *engine = run->engine;
    int32_t *ranks = run->ranks + node->first;
    if (engine->hooks->rank_moves) {
        engine->hooks->rank_moves(engine->config, node->state, run->moves + node->first,
                                  node->count, ranks);
    } else {
        memset(ranks, 0, node->count * sizeof *ranks);
    }
    flex_prove_probe_children(run, node);
    for (uint32_t i = 0; i < node->count && node->score < node->gamma; i++) {
        flex_prove_pick(run, node, i);
        /* A move that is ranked low is less likely to be the proof. */
        run->numbers[node->first + i] = (flex_proof_numbers){1 + flex_highest(i + 1), 1};
        probe_numbers(run, node, node->first + i);
    }
}

typedef struct choice {
    flex_proof_numbers numbers; /* the node's */
    uint32_t at;                /* the child to work on */
    uint32_t runner_up;         /* the next best child's proof number */
} choice;

/* The disproof is the largest child's plus one for each other child: a plain sum would count a
 * position once for every path to it. */
static choice choose(const flex_prove_run *run, const flex_prove_node *node) {
    choice chosen = {{LARGEST, 0}, node->first, UNLIMITED};
    uint32_t cheapest = UNLIMITED;
    for (uint32_t at = node->first; at < node->first + node->count; at++) {
        const flex_proof_numbers child = run->numbers[at];
        const uint32_t cost = run->busy && flex_is_busy(run->busy, run->keys[at].hash)
                                  ? 2 * child.proof + 1
                                  : child.proof;
        chosen.runner_up = least(chosen.runner_up, cost < cheapest ? cheapest : cost);
        chosen.at = cost < cheapest ? at : chosen.at;
        cheapest = least(cheapest, cost);
        chosen.numbers.proof = least(chosen.numbers.proof, child.proof);
        if (child.disproof > chosen.numbers.disproof) {
            chosen.numbers.disproof = child.disproof;
        }
    }
    chosen.numbers.disproof = least(chosen.numbers.disproof + node->count - 1, LARGEST);
    return chosen;
}

static void drop_child(flex_prove_run *run, flex_prove_node *node, uint32_t at) {
    const size_t after = node->first + --node->count - at;
    memmove(run->moves + at, run->moves + at + 1, after * sizeof *run->moves);
    memmove(run->keys + at, run->keys + at + 1, after * sizeof *run->keys);
    memmove(run->numbers + at, run->numbers + at + 1, after * sizeof *run->numbers);
}

/* Whether a line of an endless game has come back to a position, or has grown too long to follow.
 */
static bool goes_nowhere(const flex_prove_run *run, const flex_prove_node *node) {
    const size_t size = run->engine->state_size;
    for (uint32_t ply = 1; ply < node->ply; ply++) {
        if (!memcmp(run->states + (ply - 1) * size, node->state, size)) {
            return true;
        }
    }
    return node->ply >= LONGEST_ENDLESS_LINE;
}

/* Works on a node until it is settled or one of its numbers reaches the limit. */
static estimate descend(flex_prove_run *run, flex_prove_node node, flex_prove_key key,
                        flex_proof_numbers limit) {
    const flex_engine *engine = run->engine;
    const uint64_t known = flex_prove_find(&run->table, key);
    if (known && node.ply) {
        const flex_bounds bounds = flex_prove_bounds(known, node.ply);
        if (bounds.lower >= node.gamma || bounds.upper < node.gamma) {
            return settled(bounds.lower >= node.gamma ? bounds.lower : bounds.upper, node.gamma);
        }
    }
    if (engine->traits & FLEX_TRAIT_ENDLESS && goes_nowhere(run, &node)) {
        return settled(node.mover == run->question.hero ? -1 : 1, node.gamma);
    }
    node.count = flex_useful_moves(engine->hooks, engine, node.state, run->moves + node.first);
    node.score = -FLEX_SCORE_INFINITE;
    node.best = FLEX_NO_MOVE;
    if (flex_prove_halts(run, &node)) {
        return settled(0, 0);
    }
    const uint64_t nodes_before = run->nodes;
    open_children(run, &node);
    void *next = run->states + (size_t)node.ply * engine->state_size;
    while (node.count && node.score < node.gamma) {
        const choice chosen = choose(run, &node);
        if (run->halted || chosen.numbers.proof >= limit.proof ||
            chosen.numbers.disproof >= limit.disproof) {
            flex_prove_store(run, numbers_key(key, node.gamma),
                             (uint64_t)chosen.numbers.disproof << NUMBER_BITS |
                                 chosen.numbers.proof,
                             run->nodes - nodes_before);
            return (estimate){chosen.numbers, 0};
        }
        /* Staying until the child is clearly the worse saves going back and forth. */
        const flex_proof_numbers allowed = {
            least(limit.proof, chosen.runner_up + chosen.runner_up / 2 + 2),
            limit.disproof - (node.count - 1)};
        const flex_prove_key child_key = run->keys[chosen.at];
        const bool turns = flex_key_turns(child_key);
        engine->hooks->apply(engine->config, node.state, run->moves[chosen.at], next);
        run->nodes++;
        const flex_prove_node child = {.state = next,
                                       .ply = node.ply + 1,
                                       .mover = engine->hooks->mover(engine->config, next),
                                       .gamma = turns ? 1 - node.gamma : node.gamma,
                                       .first = node.first + node.count};
        if (run->busy) {
            flex_busy_mark(run->busy, child_key.hash);
        }
        const estimate reply = descend(run, child, child_key, turned(allowed, turns));
        if (run->busy) {
            flex_busy_clear(run->busy, child_key.hash);
        }
        if (run->halted) {
            probe_numbers(run, &node, chosen.at);
        } else if (reply.numbers.proof && reply.numbers.disproof) {
            run->numbers[chosen.at] = turned(reply.numbers, turns);
        } else {
            if ((turns ? -reply.score : reply.score) > node.score) {
                node.score = turns ? -reply.score : reply.score;
                node.best = run->moves[chosen.at];
            }
            drop_child(run, &node, chosen.at);
        }
    }
    flex_prove_record(run, &node, key, known, 0, run->nodes - nodes_before);
    return settled(node.score, node.gamma);
}

int32_t flex_dfpn(flex_prove_run *run, const void *state, int32_t gamma) {
    const flex_prove_node root = {.state = state,
                                  .mover = run->engine->hooks->mover(run->engine->config, state),
                                  .gamma = gamma};
    return descend(run, root, flex_prove_key_of(run, state),
                   (flex_proof_numbers){UNLIMITED, UNLIMITED})
        .score;
}
