/* The exact solver of wolf and lambs.
 *
 * To show that a careless lamb's move loses takes a huge search, and a proof that the lambs win
 * needs none. So the lambs are first held to a tight flock that loses nobody, and then given more
 * and more freedom. A win under any discipline is a win; only the last, which forbids nothing,
 * proves a loss. */
#ifndef FLEX_GAMES_BLOCKING_WOLF_SOLVER_H
#define FLEX_GAMES_BLOCKING_WOLF_SOLVER_H

#include "games/blocking/chase_judge.h"
#include "kernels/solve.h"

typedef struct discipline {
    uint32_t most_ahead; /* ranks from the hindmost lamb to one that has just moved */
    uint32_t fewest_lambs;
} discipline;

static const discipline disciplines[] = {{3, 12}, {4, 12}, {3, 11}, {3, 10}, {4, 10},
                                         {3, 8},  {4, 7},  {4, 4},  {7, 0}};

/* An entry is a packed position with the lambs to move, and in the top byte, which packing leaves
 * free, LAMBS_WIN or the number of disciplines under which they fail. */
enum { DISCIPLINES = sizeof disciplines / sizeof disciplines[0], LAMBS_WIN = 0xff, WAYS = 4 };

FLEX_INLINE _Atomic uint64_t *bucket_for(const flex_exact_run *run, uint64_t key) {
    const uint64_t buckets = run->table_bytes / (WAYS * sizeof(uint64_t));
    return (_Atomic uint64_t *)run->table + WAYS * (flex_hash_bytes(&key, 8) & (buckets - 1));
}

FLEX_INLINE uint32_t recall(const flex_exact_run *run, uint64_t key) {
    _Atomic uint64_t *bucket = bucket_for(run, key);
    for (uint32_t way = 0; way < WAYS; way++) {
        const uint64_t entry = atomic_load_explicit(&bucket[way], memory_order_relaxed);
        if (entry << 8 == key << 8) {
            return (uint32_t)(entry >> 56);
        }
    }
    return 0;
}

/* The newest entry comes first, and pushes out its own old form or else the oldest. */
FLEX_INLINE void remember(const flex_exact_run *run, uint64_t key, uint64_t verdict) {
    _Atomic uint64_t *bucket = bucket_for(run, key);
    uint64_t entry = key | verdict << 56;
    for (uint32_t way = 0; way < WAYS && (way == 0 || entry << 8 != key << 8); way++) {
        const uint64_t older = atomic_load_explicit(&bucket[way], memory_order_relaxed);
        atomic_store_explicit(&bucket[way], entry, memory_order_relaxed);
        entry = older;
    }
}

/* Takes the move with the highest rank out of the first `count`. */
FLEX_INLINE flex_move take_best(flex_move *moves, int32_t *ranks, uint32_t count) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++) {
        best = ranks[i] > ranks[best] ? i : best;
    }
    const flex_move move = moves[best];
    moves[best] = moves[count - 1];
    ranks[best] = ranks[count - 1];
    return move;
}

static bool lambs_win(flex_exact_run *run, const duel *position, uint32_t level);

/* A move that wins for the mover, where the lambs lose by breaking their discipline. */
static flex_move winning_move(flex_exact_run *run, const duel *position, uint32_t level) {
    flex_move moves[MAX_MOVES];
    int32_t ranks[MAX_MOVES];
    uint32_t count = list_moves(run->engine->config, position, moves);
    for (uint32_t i = count; position->mover && i-- > 0;) {
        const uint32_t hindmost = flex_lowest(chase_after(position, moves[i]).other) / 8;
        if (move_cell(moves[i]) / 8 > hindmost + disciplines[level].most_ahead) {
            moves[i] = moves[--count];
        }
    }
    chase_rank_moves(run->engine->config, position, moves, count, ranks);
    for (uint32_t i = 0; run->thread && i < count; i++) {
        ranks[i] += (int32_t)(move_cell(moves[i]) * run->thread % 7);
    }
    for (; count && !flex_poll(run->poller, 1); count--) {
        const flex_move move = take_best(moves, ranks, count);
        const duel next = chase_after(position, move);
        if (lambs_win(run, &next, level) == (position->mover == 1)) {
            return move;
        }
    }
    return FLEX_NO_MOVE;
}

static bool lambs_win(flex_exact_run *run, const duel *position, uint32_t level) {
    const uint64_t lambs = duel_army(position, 1);
    if (has_escaped(run->engine->config, duel_army(position, 0), lambs)) {
        return false;
    }
    if (position->mover == 0) {
        return winning_move(run, position, level) == FLEX_NO_MOVE;
    }
    const uint64_t key = pack(NULL, position);
    const uint32_t known = recall(run, key);
    if (known > level || flex_count(lambs) < disciplines[level].fewest_lambs) {
        return known == LAMBS_WIN;
    }
    const bool wins = winning_move(run, position, level) != FLEX_NO_MOVE;
    if (!run->poller->stopped) {
        remember(run, key, wins ? LAMBS_WIN : level + 1);
    }
    return wins;
}

static int32_t solve_wolf(flex_exact_run *run, const void *state, int32_t alpha, int32_t beta) {
    (void)alpha;
    (void)beta;
    const duel *position = state;
    for (uint32_t level = 0; level < DISCIPLINES; level++) {
        run->best = winning_move(run, position, level);
        if ((run->best != FLEX_NO_MOVE) == (position->mover == 1)) {
            break;
        }
    }
    return run->best != FLEX_NO_MOVE ? FLEX_WORTH_WIN : FLEX_WORTH_LOSS;
}

/* The fox's game is small enough for the general solvers. */
static uint64_t wolf_table_bytes(const flex_engine *engine, const void *state) {
    const uint32_t lambs = flex_count(duel_army(state, 1));
    return ((const chase_rules *)engine->config)->is_wolf ? UINT64_C(1) << (14 + lambs) : 0;
}

static const flex_exact_solver wolf_solver = {FLEX_SCALE_RESULT, wolf_table_bytes, solve_wolf};

#endif
