/* What the proof search's kernel shares with its driver: the question, the table and the nodes.
 *
 * Scores are for the player to move and lie on a scale of kernels/solve.h, but distances count from
 * the root. A bare 1 or -1 is a bound: won or lost, in some number of plies. */
#ifndef FLEX_KERNELS_PROOF_H
#define FLEX_KERNELS_PROOF_H

#include "core/engine.h"
#include "core/prefetch.h"
#include "kernels/solve.h"

#ifdef __GNUC__
#define FLEX_PROOF_FRAME() ((uintptr_t)__builtin_frame_address(0))
#else
#define FLEX_PROOF_FRAME() ((uintptr_t)0)
#endif

enum {
    FLEX_PROOF_MAX_PLIES = 512,    /* the deepest that the search goes */
    FLEX_PROOF_STACK = 160 << 10,  /* or less deep, if inlined hooks make its frames large */
    FLEX_PROOF_MAX_MARGIN = 20000, /* scores beyond it are distances */
    FLEX_PROOF_FARTHEST = 8000,    /* the longest distance that a score can hold */
    FLEX_PROOF_TAGS = 4096,
    FLEX_PROOF_WAYS = 4
};

/* What is asked of a position. It is always a contest of two sides: `hero` and everyone else. */
typedef struct flex_question {
    enum flex_scale scale; /* distance or margin */
    uint32_t hero;
    /* Makes a game that the hero wins by getting at least `target` and otherwise loses. It ends
     * as soon as theory tells which, so its distances are not those of the real game. */
    bool is_goal;
    int32_t target;
} flex_question;

/* The hash is 78 bits long, so that a chance match is out of reach of the longest search. */
typedef struct flex_proof_key {
    uint64_t hash;
    uint64_t extra; /* in place for an entry's data */
} flex_proof_key;

/* `lock` is the hash xor the data, so that a torn entry matches nothing. From the top, the data is
 * the work done (6 bits), the key's extra (14) and what was learned (44). */
typedef struct flex_proof_entry {
    _Atomic uint64_t lock;
    _Atomic uint64_t data;
} flex_proof_entry;

#define FLEX_PROOF_EXTRA (UINT64_C(0x3fff) << 44)

typedef struct flex_proof_table {
    flex_proof_entry *entries;
    uint64_t buckets; /* of FLEX_PROOF_WAYS entries; below 2^32 */
} flex_proof_table;

typedef struct flex_bounds {
    int32_t lower, upper;
} flex_bounds;

/* A node's moves still to try, which lie in the run's arrays from `first` on. */
typedef struct flex_proof_node {
    const void *state;
    uint32_t ply;
    uint32_t mover;
    int32_t gamma;
    uint32_t first;
    uint32_t count;
    bool surveyed; /* its children were looked up first, and have their keys in the run */
    int32_t score; /* the best so far */
    flex_move best;
} flex_proof_node;

/* One for each thread. */
typedef struct flex_proof_run {
    const flex_engine *engine;
    flex_poller *poller;
    flex_question question;
    uint64_t salt; /* keeps different questions apart in the table */
    flex_proof_table table;
    _Atomic uint64_t *busy; /* FLEX_PROOF_TAGS hashes being searched; NULL on one thread */
    uintptr_t first_frame;
    uint64_t nodes;
    uint64_t ticked; /* the nodes that the poller has heard of */
    uint64_t quota;  /* the search halts at so many nodes, */
    int64_t room;    /* and when it has filled so many entries, for the table to grow */
    bool halted;
    bool too_deep;
    bool odd_margin; /* some ending's margin did not fit its result or the scale */
    flex_move best;
    char *states; /* one for each ply */
    uint32_t capacity;
    flex_move *moves;
    int32_t *ranks;
    flex_proof_key *keys;
    struct flex_proof_numbers *numbers;
    uint32_t effort[FLEX_PROOF_MAX_PLIES]; /* the nodes that lately lay below one at each ply */
    int16_t history[FLEX_PROOF_TAGS];      /* how often a move has lately settled a node */
} flex_proof_run;

typedef struct flex_solve_kernels {
    /* A lower bound of at least `gamma`, or an upper bound below it; nothing once the run has
     * halted. The root, at ply 0, must be unfinished, and leaves its move in `best`. */
    int32_t (*prove)(flex_proof_run *run, const void *state, uint32_t ply, int32_t gamma,
                     uint32_t first);
} flex_solve_kernels;

/* The parts of a node that gain little from being compiled for each game; in solve/node.c. */

flex_bounds flex_proof_theory(const flex_proof_run *run, const flex_theory *theory, uint32_t mover,
                              uint32_t ply);
int32_t flex_proof_margin(flex_proof_run *run, const void *state, int32_t outcome, uint32_t mover);
/* Looks every child up before any is searched, and drops those that are known or symmetric. */
void flex_proof_survey(flex_proof_run *run, flex_proof_node *node);
/* Brings the next move to try to `index`, putting off those that other threads are on. */
void flex_proof_claim(flex_proof_run *run, const flex_proof_node *node, uint32_t index);
void flex_proof_release(flex_proof_run *run, const flex_proof_node *node, uint32_t index);
void flex_proof_store(flex_proof_run *run, flex_proof_key key, uint64_t learned, uint64_t nodes);
/* Records a node that `tried` moves and `nodes` nodes settled; `known` is what the table had. */
void flex_proof_close(flex_proof_run *run, const flex_proof_node *node, flex_proof_key key,
                      uint64_t known, uint32_t tried, uint64_t nodes);

FLEX_INLINE flex_proof_entry *flex_proof_bucket(const flex_proof_table *table, uint64_t hash) {
    return table->entries + ((hash >> 32) * table->buckets >> 32) * FLEX_PROOF_WAYS;
}

/* The data of a key's entry, or 0. */
FLEX_INLINE uint64_t flex_proof_find(const flex_proof_table *table, flex_proof_key key) {
    flex_proof_entry *bucket = flex_proof_bucket(table, key.hash);
    for (uint32_t way = 0; way < FLEX_PROOF_WAYS; way++) {
        const uint64_t data = atomic_load_explicit(&bucket[way].data, memory_order_relaxed);
        if ((atomic_load_explicit(&bucket[way].lock, memory_order_relaxed) ^ data) == key.hash &&
            (data & FLEX_PROOF_EXTRA) == key.extra) {
            return data;
        }
    }
    return 0;
}

/* The key of a state that is canonical already. Its bucket is fetched meanwhile. */
FLEX_INLINE flex_proof_key flex_proof_hash(const flex_proof_run *run, const void *state,
                                           uint32_t size) {
    uint64_t hash = run->salt;
    uint64_t extra = 0;
    for (uint32_t at = 0; at < size; at += 8) {
        uint64_t word;
        memcpy(&word, (const char *)state + at, 8);
        hash = flex_fold(hash ^ word, UINT64_C(0xd6e8feb86659fd93));
        extra = (extra ^ extra >> 29 ^ word) * UINT64_C(0xa0761d6478bd642f);
    }
    hash = flex_fold(hash, UINT64_C(0x9e3779b97f4a7c15));
    FLEX_PREFETCH(flex_proof_bucket(&run->table, hash));
    return (flex_proof_key){hash, extra >> 6 & FLEX_PROOF_EXTRA};
}

/* The same score for a root that lies `plies` further back. */
FLEX_INLINE int32_t flex_proof_delay(int32_t score, int32_t plies) {
    return score > FLEX_PROOF_MAX_MARGIN    ? score - plies
           : score < -FLEX_PROOF_MAX_MARGIN ? score + plies
                                            : score;
}

/* Alpha-beta learns a lower bound (16 bits), an upper bound (16) and its best move's tag (12). */
FLEX_INLINE flex_bounds flex_proof_bounds(uint64_t data, uint32_t ply) {
    return (flex_bounds){flex_proof_delay((int16_t)data, (int32_t)ply),
                         flex_proof_delay((int16_t)(data >> 16), (int32_t)ply)};
}

FLEX_INLINE uint32_t flex_proof_tag(flex_move move, uint32_t mover) {
    return (uint32_t)((move + 1) * UINT64_C(0x9e3779b97f4a7c15) >> 52) ^ mover;
}

FLEX_INLINE bool flex_same_side(const flex_question *question, uint32_t one, uint32_t other) {
    return (one == question->hero) == (other == question->hero);
}

/* What is known of a state without search; a finished game's bounds meet. `scratch` has room for
 * its moves. Theory is not asked once `gamma` is settled. */
FLEX_INLINE flex_bounds flex_proof_assess(const flex_hooks *game_hooks, flex_proof_run *run,
                                          const void *state, uint32_t mover, uint32_t ply,
                                          int32_t gamma, flex_move *scratch) {
    const flex_engine *engine = run->engine;
    const flex_question *question = &run->question;
    const int32_t win = FLEX_SCORE_WIN - (int32_t)ply;
    if (flex_is_over(game_hooks, engine, state, scratch)) {
        const char *reason;
        int32_t score =
            flex_outcome_for(flex_final_result(game_hooks, engine, state, &reason), question->hero);
        if (question->is_goal) {
            score = score >= question->target ? FLEX_WORTH_WIN : FLEX_WORTH_LOSS;
        }
        score = mover == question->hero ? score : -score;
        score = question->scale == FLEX_SCALE_MARGIN ? flex_proof_margin(run, state, score, mover)
                                                     : score * win;
        return (flex_bounds){score, score};
    }
    flex_bounds bounds = {1 - win, win - 1};
    if (game_hooks->distance_bound && engine->players == 1) {
        const uint32_t needed = game_hooks->distance_bound(engine->config, state);
        if (needed >= FLEX_UNSOLVABLE) {
            return (flex_bounds){-1, -1};
        }
        if (needed) {
            bounds.upper =
                win - (needed < FLEX_PROOF_FARTHEST ? (int32_t)needed : FLEX_PROOF_FARTHEST);
        }
    }
    if (game_hooks->theory &&
        (question->is_goal || (bounds.lower < gamma && gamma <= bounds.upper))) {
        const flex_theory theory = flex_ask_theory(game_hooks, engine, state);
        if (theory.at_least != FLEX_WORTH_LOSS || theory.at_most != FLEX_WORTH_WIN) {
            return flex_proof_theory(run, &theory, mover, ply);
        }
    }
    return bounds;
}

/* Whether the search must end before this node, whose moves are listed. Only a hook that failed or
 * broke its contract leaves it with none. */
FLEX_INLINE bool flex_proof_halts(flex_proof_run *run, const flex_proof_node *node) {
    run->too_deep = node->ply + 2 >= FLEX_PROOF_MAX_PLIES || !node->count ||
                    run->first_frame - FLEX_PROOF_FRAME() > FLEX_PROOF_STACK ||
                    node->first + node->count + run->engine->max_moves > run->capacity;
    const uint64_t unticked = run->nodes - run->ticked;
    run->ticked = run->nodes;
    run->halted = run->too_deep || run->nodes >= run->quota || run->room < 0 ||
                  flex_poll(run->poller, (int32_t)unticked);
    return run->halted;
}

/* Brings the highest rank from `index` on to `index`. */
FLEX_INLINE void flex_proof_pick(flex_proof_run *run, const flex_proof_node *node, uint32_t index) {
    flex_move *moves = run->moves + node->first;
    int32_t *ranks = run->ranks + node->first;
    uint32_t top = index;
    int32_t top_rank = ranks[index];
    for (uint32_t i = index + 1; i < node->count; i++) {
        top = ranks[i] > top_rank ? i : top;
        top_rank = ranks[i] > top_rank ? ranks[i] : top_rank;
    }
    const flex_move move = moves[top];
    moves[top] = moves[index];
    moves[index] = move;
    ranks[top] = ranks[index];
    ranks[index] = top_rank;
    if (node->surveyed) {
        flex_proof_key *keys = run->keys + node->first;
        const flex_proof_key key = keys[top];
        keys[top] = keys[index];
        keys[index] = key;
    }
}

#endif
