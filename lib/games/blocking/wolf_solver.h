/* The exact solver of wolf and lambs.
 *
 * To show that a careless lamb's move loses takes a huge search, and a proof that the lambs win
 * needs none. So the lambs are first held to a tight flock that loses nobody, and then given more
 * and more freedom. A win under any discipline is a win; only the last, which forbids nothing,
 * proves a loss. */
#ifndef FLEX_GAMES_BLOCKING_WOLF_SOLVER_H
#define FLEX_GAMES_BLOCKING_WOLF_SOLVER_H

#include "games/blocking/chase_evaluation.h"
#include "kernels/exact_solver.h"
#include "tree/table.h"

typedef struct discipline {
    uint32_t most_ahead; /* ranks from the hindmost lamb to one that has just moved */
    uint32_t fewest_lambs;
} discipline;

static const discipline disciplines[] = {{3, 12}, {4, 12}, {3, 11}, {3, 10}, {4, 10},
                                         {3, 8},  {4, 7},  {4, 4},  {7, 0}};

/* An entry's key is a packed position with the lambs to move. Its data holds the number of lambs,
 * over a byte that is LAMBS_WIN or the number of disciplines under which they fail. */
enum { DISCIPLINES = sizeof disciplines / sizeof disciplines[0], LAMBS_WIN = 0xff };

FLEX_INLINE flex_bucket *bucket_for(const flex_exact_run *run, flex_table_key key) {
    const flex_table table = flex_table_in(run->table, run->table_bytes);
    return flex_table_bucket(&table, flex_hash_bytes(&key.word, 8));
}

FLEX_INLINE uint64_t worth_of(uint64_t data, uint32_t age) {
    (void)age;
    return data >> 8;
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
    const flex_table_key key = {.word = pack(NULL, position)};
    flex_bucket *bucket = bucket_for(run, key);
    const uint32_t known = flex_table_probe(bucket, key) & 0xff;
    if (known > level || flex_count(lambs) < disciplines[level].fewest_lambs) {
        return known == LAMBS_WIN;
    }
    const bool wins = winning_move(run, position, level) != FLEX_NO_MOVE;
    if (!run->poller->stopped) {
        bool own;
        flex_entry_write(flex_table_victim(bucket, key, worth_of, 0, &own), key.word,
                         flex_count(lambs) << 8 | (wins ? LAMBS_WIN : level + 1));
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

static const flex_exact_solver wolf_solver = {
    .scale = FLEX_SCALE_RESULT, .table_bytes = wolf_table_bytes, .search = solve_wolf};

#endif
