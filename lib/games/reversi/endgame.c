/* Othello's exact solver: null-window searches that close in on the margin from a guess. `bar` is
 * as in last_moves.h. */
#include "games/reversi/endgame_table.h"
#include "games/reversi/ordering.h"

/* The fewest empty cells at which each aid pays for itself. */
enum { TABLE_EMPTIES = 8, CHILD_PROBE_EMPTIES = 12, ESTIMATE_EMPTIES = 13, SHARING_EMPTIES = 13 };

typedef struct solver {
    endgame_table table;
    flex_poller *poller;
    bool shared;
} solver;

static int32_t prove(solver *self, brood *children, discs board, uint64_t moves, int32_t bar,
                     uint32_t empties);

static int32_t prove_pass(solver *self, brood *children, discs board, int32_t bar,
                          uint32_t empties) {
    const uint64_t replies = discs_moves(discs_pass(board));
    return replies ? -prove(self, children, discs_pass(board), replies, -bar, empties)
                   : discs_final_margin(board);
}

/* Below TABLE_EMPTIES. */
static int32_t prove_near_end(solver *self, brood *children, discs board, uint64_t moves,
                              int32_t bar, uint32_t empties) {
    if (!moves) {
        return prove_pass(self, children, board, bar, empties);
    }
    const int32_t ceiling = margin_ceiling(board, bar, empties);
    if (ceiling < bar) {
        return ceiling;
    }
    uint32_t count = list_children(children, board, moves);
    (void)flex_poll(self->poller, (int32_t)count); /* too little is left to break off */
    int32_t best = MARGIN_NONE;
    for (; count && best < bar; count--) {
        const child *next = &children->by_cell[take_cheapest(children->keys, count) & 63];
        best = larger(best, empties == LAST_MOVES + 1
                                ? -solve_five(next->board, -bar)
                                : -prove_near_end(self, children + 1, next->board, next->replies,
                                                  -bar, empties - 1));
    }
    return best;
}

typedef struct verdict {
    int32_t margin;
    uint32_t move;
} verdict;

FLEX_INLINE void try_child(solver *self, brood *children, uint32_t cell, int32_t bar,
                           uint32_t empties, verdict *best) {
    const child *next = &children->by_cell[cell];
    const int32_t margin =
        -prove(self, children + 1, next->board, next->replies, -bar, empties - 1);
    if (margin > best->margin) {
        *best = (verdict){margin, cell};
    }
}

/* Searches the moves of a position that has some, `first` before any other is looked at. */
FLEX_INLINE verdict prove_moves(solver *self, brood *children, discs board, uint64_t moves,
                                uint32_t first, int32_t bar, uint32_t empties) {
    verdict best = {MARGIN_NONE, DISCS_PASS};
    if (first != DISCS_PASS && (moves & flex_bit(first))) {
        bear(children, board, first);
        try_child(self, children, first, bar, empties, &best);
        if (best.margin > bar) {
            return best;
        }
        moves ^= flex_bit(first);
    }
    uint32_t count = list_children(children, board, moves);
    for (uint32_t i = 0; empties > LARGE_PART_EMPTIES && i < count; i++) {
        const discs next = children->by_cell[children->keys[i] & 63].board;
        __builtin_prefetch(table_slots(&self->table, table_hash(next), empties - 1));
    }
    for (uint32_t i = 0; empties >= CHILD_PROBE_EMPTIES && i < count; i++) {
        const uint32_t cell = (uint32_t)children->keys[i] & 63;
        const discs next = children->by_cell[cell].board;
        const int32_t assured =
            -table_probe(&self->table, next, table_hash(next), empties - 1).upper;
        if (assured > bar) {
            return (verdict){assured, cell};
        }
    }
    if (empties >= ESTIMATE_EMPTIES && count > 1) {
        cost_by_estimate(self->poller, children, count, board, bar, empties);
    }
    /* After the first move, a thread leaves for last what another is searching. */
    const bool sharing = self->shared && empties >= SHARING_EMPTIES;
    uint64_t put_off = 0;
    for (; count && best.margin < bar; count--) {
        const uint32_t cell = (uint32_t)take_cheapest(children->keys, count) & 63;
        if (!sharing || best.move == DISCS_PASS) {
            try_child(self, children, cell, bar, empties, &best);
            continue;
        }
        const uint64_t hash = table_hash(children->by_cell[cell].board);
        if (table_is_busy(&self->table, hash)) {
            put_off |= flex_bit(cell);
            continue;
        }
        table_mark(&self->table, hash, true);
        try_child(self, children, cell, bar, empties, &best);
        table_mark(&self->table, hash, false);
    }
    while (put_off && best.margin < bar) {
        try_child(self, children, flex_pop(&put_off), bar, empties, &best);
    }
    return best;
}

static verdict prove_and_store(solver *self, brood *children, discs board, uint64_t moves,
                               int32_t bar, uint32_t empties) {
    const uint64_t hash = table_hash(board);
    known_margin known = table_probe(&self->table, board, hash, empties);
    if (known.lower > bar || known.upper < bar) {
        return (verdict){known.lower > bar ? known.lower : known.upper, known.move};
    }
    const verdict best = prove_moves(self, children, board, moves, known.move, bar, empties);
    if (best.margin > bar) {
        known.lower = best.margin;
        known.move = best.move;
    } else {
        known.upper = best.margin;
    }
    if (!self->poller->stopped) {
        table_store(&self->table, board, hash, empties, known);
    }
    return best;
}

static int32_t prove(solver *self, brood *children, discs board, uint64_t moves, int32_t bar,
                     uint32_t empties) {
    if (empties < TABLE_EMPTIES) {
        return empties <= LAST_MOVES ? solve_last_moves(board, bar, empties)
                                     : prove_near_end(self, children, board, moves, bar, empties);
    }
    if (flex_poll(self->poller, 1)) {
        return 0;
    }
    if (!moves) {
        return prove_pass(self, children, board, bar, empties);
    }
    const int32_t ceiling = margin_ceiling(board, bar, empties);
    return ceiling < bar ? ceiling
                         : prove_and_store(self, children, board, moves, bar, empties).margin;
}

static uint64_t table_bytes(const flex_engine *engine, const void *state) {
    const reversi_config *rules = engine->config;
    const uint32_t empties = flex_count(discs_empty(((const reversi_state *)state)->board));
    const uint32_t bits = empties < 11 ? 12 : empties + 2;
    return rules->classic ? 0 : flex_bit(bits < 30 ? bits : 30);
}

static int32_t search(flex_exact_run *run, const void *state, int32_t alpha, int32_t beta) {
    solver self = {table_open(run), run->poller, run->threads > 1};
    const discs board = ((const reversi_state *)state)->board;
    const uint64_t moves = discs_moves(board);
    const uint32_t empties = flex_count(discs_empty(board));
    int32_t guess = 0;
    if (beta - alpha > 1) {
        const int32_t depth = empties < 30 ? (int32_t)empties / 2 - 3 : 12;
        guess = estimate(run->poller, run->workspace, board, moves, depth, -UNBOUNDED, UNBOUNDED) /
                UNITS;
    }
    int32_t lower = -64;
    int32_t upper = 64;
    while (lower < upper && lower < beta && upper > alpha && !run->poller->stopped) {
        const int32_t least = larger(lower, alpha);
        const int32_t most = upper < beta ? upper : beta;
        guess = larger(least, guess < most ? guess : most - 1);
        const int32_t bar = guess | 1;
        const verdict found =
            moves ? prove_and_store(&self, run->workspace, board, moves, bar, empties)
                  : (verdict){prove_pass(&self, run->workspace, board, bar, empties), DISCS_PASS};
        guess = found.margin;
        if (found.margin > bar) {
            lower = found.margin;
            run->best = found.move;
        } else {
            upper = found.margin;
        }
    }
    return upper <= alpha ? upper : lower;
}

const flex_exact_solver reversi_endgame = {FLEX_SCALE_MARGIN, table_bytes, search};
