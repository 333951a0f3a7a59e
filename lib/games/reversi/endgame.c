/* Othello's exact solver: null-window searches that close in on the margin from a guess. `bound` is
 * as in last_moves.h. The same code, with ProbCut, makes the selective searches. */
#if defined(__GNUC__) && !defined(__clang__)
/* gcc would store a board as two words and load it as one vector, which stalls the processor. */
#pragma GCC optimize("no-tree-slp-vectorize")
#endif

#include "games/reversi/ordering.h"
#include "games/reversi/probcut.h"

#include <math.h>

/* The fewest empty cells at which each aid pays for itself. */
enum { TABLE_EMPTIES = 8, CHILD_PROBE_EMPTIES = 12, ESTIMATE_EMPTIES = 14, SHARING_EMPTIES = 13 };

static int32_t prove(solver *self, child_list *children, discs board, uint64_t moves, int32_t bound,
                     uint32_t empties);

static int32_t prove_pass(solver *self, child_list *children, discs board, int32_t bound,
                          uint32_t empties) {
    const uint64_t replies = discs_moves(discs_pass(board));
    return replies ? -prove(self, children, discs_pass(board), replies, -bound, empties)
                   : discs_final_margin(board);
}

/* Below TABLE_EMPTIES. */
static int32_t prove_near_end(solver *self, child_list *children, discs board, uint64_t moves,
                              int32_t bound, uint32_t empties) {
    if (!moves) {
        return prove_pass(self, children, board, bound, empties);
    }
    const int32_t ceiling = margin_ceiling(board, bound, empties);
    if (ceiling < bound) {
        return ceiling;
    }
    uint32_t count = list_children(children, board, moves);
    (void)flex_poll(self->poller, (int32_t)count); /* too little is left to break off */
    int32_t best = MARGIN_NONE;
    for (; count && best < bound; count--) {
        const child *next = &children->by_cell[take_cheapest(children->keys, count) & 63];
        best = larger(best, empties == LAST_MOVES + 1
                                ? -solve_five(next->board, -bound)
                                : -prove_near_end(self, children + 1, next->board, next->replies,
                                                  -bound, empties - 1));
    }
    return best;
}

typedef struct best_move {
    int32_t margin;
    uint32_t move;
} best_move;

FLEX_INLINE void try_child(solver *self, child_list *children, uint32_t cell, int32_t bound,
                           uint32_t empties, best_move *best) {
    const child *next = &children->by_cell[cell];
    const int32_t margin =
        -prove(self, children + 1, next->board, next->replies, -bound, empties - 1);
    if (margin > best->margin) {
        *best = (best_move){margin, cell};
    }
}

/* Searches the moves of a position that has some, `first` before any other is looked at. */
FLEX_INLINE best_move prove_moves(solver *self, child_list *children, discs board, uint64_t moves,
                                  uint32_t first, int32_t bound, uint32_t empties) {
    best_move best = {MARGIN_NONE, DISCS_PASS};
    if (first != DISCS_PASS && (moves & flex_bit(first))) {
        expand(children, board, first);
        try_child(self, children, first, bound, empties, &best);
        if (best.margin > bound) {
            return best;
        }
        moves ^= flex_bit(first);
    }
    uint32_t count = list_children(children, board, moves);
    for (uint32_t i = 0; empties > TABLE_EMPTIES && i < count; i++) {
        const discs next = children->by_cell[children->keys[i] & 63].board;
        FLEX_PREFETCH(table_bucket(&self->table, table_hash(next), empties - 1));
    }
    for (uint32_t i = 0; empties >= CHILD_PROBE_EMPTIES && i < count; i++) {
        const uint32_t cell = (uint32_t)children->keys[i] & 63;
        const discs next = children->by_cell[cell].board;
        const known_margin known = table_probe(&self->table, next, table_hash(next), empties - 1);
        if (-known.upper > bound && known.selectivity <= self->selectivity) {
            return (best_move){-known.upper, cell};
        }
    }
    if (empties >= ESTIMATE_EMPTIES && count > 1 && self->evaluator) {
        cost_by_estimate(self, children, count, board, bound, empties);
    }
    /* After the first move, a thread leaves for last what another is searching. */
    const bool sharing = self->busy && empties >= SHARING_EMPTIES;
    uint64_t put_off = 0;
    for (; count && best.margin < bound; count--) {
        const uint32_t cell = (uint32_t)take_cheapest(children->keys, count) & 63;
        if (!sharing || best.move == DISCS_PASS) {
            try_child(self, children, cell, bound, empties, &best);
            continue;
        }
        const uint64_t hash = table_hash(children->by_cell[cell].board);
        if (flex_is_busy(self->busy, hash)) {
            put_off |= flex_bit(cell);
            continue;
        }
        flex_busy_mark(self->busy, hash);
        try_child(self, children, cell, bound, empties, &best);
        flex_busy_clear(self->busy, hash);
    }
    while (put_off && best.margin < bound) {
        try_child(self, children, flex_pop(&put_off), bound, empties, &best);
    }
    return best;
}

/* The root is never cut, as it must name a move. */
static best_move prove_and_store(solver *self, child_list *children, discs board, uint64_t moves,
                                 int32_t bound, uint32_t empties, bool is_root) {
    const uint64_t hash = table_hash(board);
    const uint32_t selectivity = empties < PROBCUT_EMPTIES ? 0 : self->selectivity;
    known_margin known = table_probe(&self->table, board, hash, empties);
    if (known.selectivity > selectivity) {
        known = (known_margin){-64, 64, known.move, selectivity};
    } else if (known.lower > bound || known.upper < bound) {
        return (best_move){known.lower > bound ? known.lower : known.upper, known.move};
    }
    if (selectivity && !is_root) {
        const int32_t side = probcut(self, children, board, moves, bound, empties);
        if (side) {
            return (best_move){bound + side, DISCS_PASS};
        }
    }
    const best_move best = prove_moves(self, children, board, moves, known.move, bound, empties);
    /* Selective searches may contradict each other, and then the later one holds. */
    if (best.margin > bound) {
        known =
            (known_margin){best.margin, larger(known.upper, best.margin), best.move, selectivity};
    } else {
        known = (known_margin){-larger(-known.lower, -best.margin), best.margin, known.move,
                               selectivity};
    }
    if (!self->poller->stopped) {
        table_store(&self->table, board, hash, empties, known);
    }
    return best;
}

static int32_t prove(solver *self, child_list *children, discs board, uint64_t moves, int32_t bound,
                     uint32_t empties) {
    if (empties < TABLE_EMPTIES) {
        return empties <= LAST_MOVES ? solve_last_moves(board, bound, empties)
                                     : prove_near_end(self, children, board, moves, bound, empties);
    }
    if (flex_poll(self->poller, 1)) {
        return 0;
    }
    if (!moves) {
        return prove_pass(self, children, board, bound, empties);
    }
    const int32_t ceiling = margin_ceiling(board, bound, empties);
    return ceiling < bound
               ? ceiling
               : prove_and_store(self, children, board, moves, bound, empties, false).margin;
}

static uint64_t table_bytes(const flex_engine *engine, const void *state) {
    const reversi_config *rules = engine->config;
    const uint32_t empties = flex_count(discs_empty(((const reversi_state *)state)->board));
    const uint32_t bits = empties < 11 ? 12 : empties + 2;
    return rules->classic ? 0 : flex_bit(bits < 30 ? bits : 30);
}

/* Null-window searches that close in on the margin from a guess. Returns as `search` does. */
static int32_t close_in(solver *self, flex_exact_run *run, discs board, int32_t guess,
                        int32_t alpha, int32_t beta) {
    const uint64_t moves = discs_moves(board);
    const uint32_t empties = flex_count(discs_empty(board));
    int32_t lower = -64;
    int32_t upper = 64;
    guess--; /* whether the best move so far still holds is what a stopped search most needs */
    while (lower < upper && lower < beta && upper > alpha) {
        const int32_t least = larger(lower, alpha);
        const int32_t most = upper < beta ? upper : beta;
        const int32_t bound = flex_clamp(guess, least, most - 1) | 1;
        const best_move found =
            moves
                ? prove_and_store(self, run->workspace, board, moves, bound, empties, true)
                : (best_move){prove_pass(self, run->workspace, board, bound, empties), DISCS_PASS};
        if (run->poller->stopped) {
            break;
        }
        guess = found.margin;
        if (found.margin > bound) {
            lower = found.margin;
            run->best = found.move;
        } else {
            upper = found.margin;
        }
    }
    return upper <= alpha ? upper : lower;
}

/* The table's moves after the best one. */
static void read_line(const solver *self, flex_exact_run *run, discs board) {
    run->line_length = 0;
    for (flex_move move = run->best; move != FLEX_NO_MOVE;) {
        board = move == DISCS_PASS ? discs_pass(board) : discs_play(board, (uint32_t)move);
        const uint64_t moves = discs_moves(board);
        const uint32_t empties = flex_count(discs_empty(board));
        move =
            moves ? table_probe(&self->table, board, table_hash(board), empties).move : DISCS_PASS;
        const bool legal =
            moves ? move != DISCS_PASS && (moves >> move & 1) : discs_moves(discs_pass(board)) != 0;
        if (!legal || run->line_length == FLEX_SELECTIVE_LINE) {
            return;
        }
        run->line[run->line_length++] = move;
    }
}

/* A selective search costs little beside a proof, and leaves it a good first move for most
 * positions, and the likely margin. A longer proof is worth a second, less selective one. */
static bool prepares_proof(uint32_t selectivity, uint32_t empties) {
    return (selectivity == 4 && empties >= 15) || (selectivity == 2 && empties >= 22);
}

static int32_t search(flex_exact_run *run, const void *state, int32_t alpha, int32_t beta) {
    solver self = {table_open(run), run->poller, run->busy, run->evaluator, 0};
    const discs board = ((const reversi_state *)state)->board;
    const uint32_t empties = flex_count(discs_empty(board));
    int32_t guess = 0;
    if (self.evaluator) {
        const int32_t depth = (int32_t)at_most(empties / 4, 8);
        guess = estimate(&self, run->workspace, board, discs_moves(board), depth, -UNBOUNDED,
                         UNBOUNDED) /
                UNITS;
        /* A selective search starts from the last one's margin, which the table gives at once. */
        for (self.selectivity = FLEX_MOST_SELECTIVITY; self.selectivity > run->selectivity;
             self.selectivity--) {
            if (run->selectivity ? self.selectivity == run->selectivity + 1
                                 : prepares_proof(self.selectivity, empties)) {
                guess = close_in(&self, run, board, guess, alpha, beta);
            }
        }
    }
    self.selectivity = run->selectivity;
    const int32_t margin = close_in(&self, run, board, guess, alpha, beta);
    read_line(&self, run, board);
    return margin;
}

/* Selective searches play better than alpha-beta once there is about a tenth of the time that a
 * proof would take. */
static uint32_t selective_depth(const flex_engine *engine, const void *state, double seconds) {
    const uint32_t empties = flex_count(discs_empty(((const reversi_state *)state)->board));
    const double reach = fmin(28 + 1.1 * log2(seconds), 32);
    return table_bytes(engine, state) && empties > ESTIMATE_EMPTIES && empties <= reach ? empties
                                                                                        : 0;
}

const flex_exact_solver reversi_endgame = {.scale = FLEX_SCALE_MARGIN,
                                           .table_bytes = table_bytes,
                                           .search = search,
                                           .selective_depth = selective_depth};
