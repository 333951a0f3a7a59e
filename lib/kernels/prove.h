/* The proof search: alpha-beta to the end of the game, with a null window. Its node function is
 * in prove_template.h, and is compiled for each game; here is what that shares with df-pn and with
 * the driver, solve/prover.c. Distances in scores count from the root. */
#ifndef FLEX_KERNELS_PROVE_H
#define FLEX_KERNELS_PROVE_H

#include "core/engine.h"
#include "kernels/exact_solver.h"
#include "knowledge/probe.h"
#include "tree/table.h"

#ifdef __GNUC__
#define FLEX_PROVE_FRAME() ((uintptr_t)__builtin_frame_address(0))
#else
#define FLEX_PROVE_FRAME() ((uintptr_t)0)
#endif

enum {
    FLEX_PROVE_MAX_PLIES = 512,   /* the deepest that the search goes */
    FLEX_PROVE_STACK = 160 << 10, /* or less deep, if inlined hooks make its frames large */
    FLEX_PROVE_TAGS = 4096
};

/* What is asked of a position. There are always two sides: `hero` and everyone else. */
typedef struct flex_question {
    enum flex_scale scale; /* distance or margin */
    uint32_t hero;
    /* Makes a game that the hero wins by getting at least `target` and otherwise loses. It ends
     * as soon as the probe tells which, so its distances are not those of the real game. */
    bool is_goal;
    int32_t target;
} flex_question;

/* The hash is 78 bits long, so that a chance match is out of reach of the longest search. */
typedef struct flex_prove_key {
    uint64_t hash;
    uint64_t extra; /* in place for an entry's data */
} flex_prove_key;

/* From the top, an entry's data is the work done (6 bits), the key's extra (14) and a payload (44).
 */
#define FLEX_PROVE_EXTRA (UINT64_C(0x3fff) << 44)

typedef struct flex_bounds {
    int32_t lower, upper;
} flex_bounds;

/* A node's moves still to try, which lie in the run's arrays from `first` on. */
typedef struct flex_prove_node {
    const void *state;
    uint32_t ply;
    uint32_t mover;
    int32_t gamma;
    uint32_t first;
    uint32_t count;
    bool expanded; /* its children were looked up first, and have their keys in the run */
    int32_t score; /* the best so far */
    flex_move best;
} flex_prove_node;

/* One for each thread. */
typedef struct flex_prove_run {
    const flex_engine *engine;
    flex_poller *poller;
    flex_question question;
    uint64_t salt; /* keeps different questions apart in the table */
    flex_table table;
    flex_busy *busy; /* NULL on one thread */
    flex_knowledge knowledge;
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
    flex_prove_key *keys;
    struct flex_proof_numbers *numbers;
    uint32_t effort[FLEX_PROVE_MAX_PLIES]; /* the nodes that lately lay below one at each ply */
    int16_t history[FLEX_PROVE_TAGS];      /* how often a move has lately settled a node */
} flex_prove_run;

typedef struct flex_solve_kernels {
    /* A lower bound of at least `gamma`, or an upper bound below it; nothing once the run has
     * halted. The root, at ply 0, must be unfinished, and leaves its move in `best`. */
    int32_t (*prove)(flex_prove_run *run, const void *state, uint32_t ply, int32_t gamma,
                     uint32_t first);
} flex_solve_kernels;

/* The parts of a node that gain little from being compiled for each game. */

flex_bounds flex_prove_bounds_of(const flex_prove_run *run, const flex_proved *value, uint32_t ply);
/* The key of any state, whose bucket is fetched meanwhile. */
flex_prove_key flex_prove_key_of(const flex_prove_run *run, const void *state);
int32_t flex_prove_margin(flex_prove_run *run, const void *state, int32_t outcome, uint32_t mover);
/* Enhanced transposition cut-offs: plays every move before any is searched, and drops those that
 * are known or symmetric. The rest get their keys; see flex_key_turns. */
void flex_prove_probe_children(flex_prove_run *run, flex_prove_node *node);
/* Brings the next move to try to `index`, putting off those that other threads are on. */
void flex_prove_pick_shared(flex_prove_run *run, const flex_prove_node *node, uint32_t index);

void flex_prove_store(flex_prove_run *run, flex_prove_key key, uint64_t payload, uint64_t nodes);
/* Records a node that `tried` moves and `nodes` nodes settled; `known` is what the table had. */
void flex_prove_record(flex_prove_run *run, const flex_prove_node *node, flex_prove_key key,
                       uint64_t known, uint32_t tried, uint64_t nodes);

/* The lowest bit of a child's `extra` says that the turn passes to the other side. */
FLEX_INLINE bool flex_key_turns(flex_prove_key key) { return key.extra & 1; }

FLEX_INLINE flex_table_key flex_prove_table_key(flex_prove_key key) {
    return (flex_table_key){key.hash, key.extra & FLEX_PROVE_EXTRA, FLEX_PROVE_EXTRA};
}

/* The data of a key's entry, or 0. */
FLEX_INLINE uint64_t flex_prove_find(const flex_table *table, flex_prove_key key) {
    return flex_table_probe(flex_table_bucket(table, key.hash), flex_prove_table_key(key));
}

/* The key of a state that is canonical already. Its bucket is fetched meanwhile. */
FLEX_INLINE flex_prove_key flex_prove_hash(const flex_prove_run *run, const void *state,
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
    FLEX_PREFETCH(flex_table_bucket(&run->table, hash));
    return (flex_prove_key){hash, extra >> 6 & FLEX_PROVE_EXTRA};
}

/* Alpha-beta's payload is a lower bound (16 bits), an upper bound (16) and its best move's tag
 * (12). */
FLEX_INLINE flex_bounds flex_prove_bounds(uint64_t data, uint32_t ply) {
    return (flex_bounds){flex_score_later((int16_t)data, (int32_t)ply),
                         flex_score_later((int16_t)(data >> 16), (int32_t)ply)};
}

FLEX_INLINE uint32_t flex_move_tag(flex_move move, uint32_t mover) {
    return (uint32_t)((move + 1) * UINT64_C(0x9e3779b97f4a7c15) >> 52) ^ mover;
}

FLEX_INLINE bool flex_same_side(const flex_question *question, uint32_t one, uint32_t other) {
    return (one == question->hero) == (other == question->hero);
}

/* What is known of a state without search; a finished game's bounds meet. `scratch` has room for
 * its moves. The probe is not asked once `gamma` is settled. */
FLEX_INLINE flex_bounds flex_prove_static_bounds(const flex_hooks *game_hooks, flex_prove_run *run,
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
        score = question->scale == FLEX_SCALE_MARGIN ? flex_prove_margin(run, state, score, mover)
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
            bounds.upper = win - (needed < FLEX_SCORE_PLIES ? (int32_t)needed : FLEX_SCORE_PLIES);
        }
    }
    flex_proof proof;
    if ((question->is_goal || (bounds.lower < gamma && gamma <= bounds.upper)) &&
        flex_probe(game_hooks, engine, &run->knowledge, state, NULL, &proof)) {
        return flex_prove_bounds_of(run, &proof.value, ply);
    }
    return bounds;
}

/* Whether the search must end before this node, whose moves are listed. Only a hook that failed or
 * broke its contract leaves it with none. */
FLEX_INLINE bool flex_prove_halts(flex_prove_run *run, const flex_prove_node *node) {
    run->too_deep = node->ply + 2 >= FLEX_PROVE_MAX_PLIES || !node->count ||
                    run->first_frame - FLEX_PROVE_FRAME() > FLEX_PROVE_STACK ||
                    node->first + node->count + run->engine->max_moves > run->capacity;
    const uint64_t unticked = run->nodes - run->ticked;
    run->ticked = run->nodes;
    run->halted = run->too_deep || run->nodes >= run->quota || run->room < 0 ||
                  flex_poll(run->poller, (int32_t)unticked);
    return run->halted;
}

/* Brings the highest rank from `index` on to `index`. */
FLEX_INLINE void flex_prove_pick(flex_prove_run *run, const flex_prove_node *node, uint32_t index) {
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
    if (node->expanded) {
        flex_prove_key *keys = run->keys + node->first;
        const flex_prove_key key = keys[top];
        keys[top] = keys[index];
        keys[index] = key;
    }
}

#endif
