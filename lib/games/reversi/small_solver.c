/* The exact solver of Othello on the small boards: MTD(f) on the margin. Margins are even, so a
 * null window is one odd `bound`. A search returns a margin that the mover is sure of if that is
 * above the bound, and else one that he cannot beat. */
#include "games/reversi/small_board.h"
#include "tree/table.h"

/* The fewest empty cells at which each aid pays for itself. */
enum { SORT_EMPTIES = 5, TABLE_EMPTIES = 8, EVALUATE_EMPTIES = 10, LOOK_AHEAD_EMPTIES = 14 };
enum { MOST_CELLS = 36, INFINITE = 30000 };

typedef struct solver {
    const reversi_config *rules;
    flex_table table;
    flex_poller *poller;
} solver;

typedef struct child {
    discs board;
    uint64_t replies;
    int32_t cost;
    uint32_t cell;
} child;

/* Alpha-beta on the evaluation, to order moves by. */
static int32_t look_ahead(const reversi_config *rules, discs board, uint64_t moves, uint32_t depth,
                          int32_t alpha, int32_t beta) {
    if (!depth || !moves) {
        return small_value(rules, board, moves);
    }
    while (moves && alpha < beta) {
        const discs next = discs_play(board, flex_pop(&moves));
        const int32_t value =
            -look_ahead(rules, next, small_moves(rules, next), depth - 1, -beta, -alpha);
        alpha = value > alpha ? value : alpha;
    }
    return alpha;
}

/* Lists the moves, cheapest first: few replies, and far from the end a good evaluation too. */
static uint32_t list_children(const reversi_config *rules, discs board, uint64_t moves,
                              uint32_t first, uint32_t empties, child *children) {
    const uint32_t depth =
        empties < LOOK_AHEAD_EMPTIES ? 0 : (empties - LOOK_AHEAD_EMPTIES) / 2 + 1;
    uint32_t count = 0;
    for (; moves; count++) {
        child next = {.cell = flex_pop(&moves)};
        next.board = discs_play(board, next.cell);
        next.replies = small_moves(rules, next.board);
        next.cost =
            90 * (int32_t)(flex_count(next.replies) + flex_count(next.replies & rules->corners));
        if (next.cell == first) {
            next.cost = -INFINITE;
        } else if (empties >= EVALUATE_EMPTIES) {
            next.cost += look_ahead(rules, next.board, next.replies, depth, -INFINITE, INFINITE);
        } else {
            next.cost -= 100 * (int32_t)(rules->corners >> next.cell & 1);
        }
        uint32_t at = count;
        for (; at && children[at - 1].cost > next.cost; at--) {
            children[at] = children[at - 1];
        }
        children[at] = next;
    }
    return count;
}

/* From the top, an entry's data is the rest of the key, then a byte each for the empty cells, 1 +
 * the best move, and the two bounds as distances from the widest, so that 0 reads as no entry. */
typedef struct known_margin {
    int32_t lower, upper;
    uint32_t move;
} known_margin;

/* A small board fits in 46 bits, so the key is the whole position. */
FLEX_INLINE flex_table_key key_of(discs board) {
    return (flex_table_key){board.own | board.other << 46, board.other >> 18 << 32,
                            UINT64_MAX << 32};
}

FLEX_INLINE uint64_t worth_of(uint64_t data, uint32_t age) {
    (void)age;
    return data >> 24 & 0xff;
}

FLEX_INLINE known_margin probe(const flex_bucket *bucket, discs board) {
    const uint64_t data = flex_table_probe(bucket, key_of(board));
    return (known_margin){(int32_t)(data & 0xff) - MOST_CELLS,
                          MOST_CELLS - (int32_t)(data >> 8 & 0xff),
                          (uint32_t)(data >> 16 & 0xff) - 1};
}

FLEX_INLINE void store(flex_bucket *bucket, discs board, uint32_t empties, known_margin known) {
    const flex_table_key key = key_of(board);
    bool own;
    flex_entry_write(flex_table_victim(bucket, key, worth_of, 0, &own), key.word,
                     key.rest | empties << 24 | (known.move + 1) << 16 |
                         (uint32_t)(MOST_CELLS - known.upper) << 8 |
                         (uint32_t)(MOST_CELLS + known.lower));
}

static int32_t prove(const solver *self, discs board, uint64_t moves, int32_t bound,
                     uint32_t empties);

static int32_t prove_unsorted(const solver *self, discs board, uint64_t moves, int32_t bound,
                              uint32_t empties) {
    int32_t best = -INFINITE;
    while (moves && best < bound) {
        const discs next = discs_play(board, flex_pop(&moves));
        const int32_t margin =
            empties == 1 ? -disc_lead(next)
                         : -prove(self, next, small_moves(self->rules, next), -bound, empties - 1);
        best = margin > best ? margin : best;
    }
    return best;
}

static int32_t prove(const solver *self, discs board, uint64_t moves, int32_t bound,
                     uint32_t empties) {
    if (!moves) {
        const uint64_t replies = small_moves(self->rules, discs_pass(board));
        return replies ? -prove(self, discs_pass(board), replies, -bound, empties)
                       : small_margin(self->rules, board);
    }
    if (empties < SORT_EMPTIES) {
        return prove_unsorted(self, board, moves, bound, empties);
    }
    if (flex_poll(self->poller, 1)) {
        return 0;
    }
    flex_bucket *bucket =
        empties < TABLE_EMPTIES
            ? NULL
            : flex_table_bucket(&self->table, flex_hash_bytes(&board, sizeof board));
    known_margin known =
        bucket ? probe(bucket, board) : (known_margin){-MOST_CELLS, MOST_CELLS, UINT32_MAX};
    if (known.lower > bound || known.upper < bound) {
        return known.lower > bound ? known.lower : known.upper;
    }
    child children[MOST_CELLS];
    const uint32_t count = list_children(self->rules, board, moves, known.move, empties, children);
    int32_t best = -INFINITE;
    for (const child *next = children; next < children + count && best < bound; next++) {
        const int32_t margin = -prove(self, next->board, next->replies, -bound, empties - 1);
        known.move = margin > bound ? next->cell : known.move;
        best = margin > best ? margin : best;
    }
    *(best > bound ? &known.lower : &known.upper) = best;
    if (bucket && !self->poller->stopped) {
        store(bucket, board, empties, known);
    }
    return best;
}

static uint64_t table_bytes(const flex_engine *engine, const void *state) {
    const reversi_config *rules = engine->config;
    const uint32_t empties = flex_count(small_empty(rules, ((const reversi_state *)state)->board));
    return rules->classic ? 0 : flex_bit(empties < 12 ? 12 : empties < 29 ? empties : 29);
}

static int32_t search(flex_exact_run *run, const void *state, int32_t alpha, int32_t beta) {
    const solver self = {run->engine->config, flex_table_in(run->table, run->table_bytes),
                         run->poller};
    const discs board = ((const reversi_state *)state)->board;
    const uint32_t empties = flex_count(small_empty(self.rules, board));
    int32_t lower = -MOST_CELLS;
    int32_t upper = MOST_CELLS;
    for (int32_t guess = 0;
         lower < upper && lower < beta && upper > alpha && !run->poller->stopped;) {
        const int32_t least = lower > alpha ? lower : alpha;
        const int32_t most = (upper < beta ? upper : beta) - 1;
        const int32_t bound = (guess > most ? most : guess < least ? least : guess) | 1;
        guess = prove(&self, board, small_moves(self.rules, board), bound, empties);
        *(guess > bound ? &lower : &upper) = guess;
    }
    return upper <= alpha ? upper : lower;
}

const flex_exact_solver FLEX_PATH(flex_small_othello_solver) = {
    .scale = FLEX_SCALE_MARGIN, .table_bytes = table_bytes, .search = search};
