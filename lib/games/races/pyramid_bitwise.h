/* Bit-parallel retrograde analysis of the forward halmas.
 *
 * The game is the same for both players with the board turned, so it is enough to find where one of
 * them, the attacker, wins. A slice has a row for each of up to 256 of his armies that are on one
 * level, with a bit for each army of the defender. The attacker's moves lead to the rows of earlier
 * slices. The slice is then transposed, so that a defender's move is tried against all 256 at once.
 *
 * Only the rows with the defender to move are kept, and those without the bits that would put two
 * pieces on one cell, which are three quarters of all in forward-halma. */
#ifndef FLEX_GAMES_RACES_PYRAMID_BITWISE_H
#define FLEX_GAMES_RACES_PYRAMID_BITWISE_H

#include "games/races/pyramid_armies.h"

enum {
    COLUMN_WORDS = 4,
    SLICE_ROWS = 64 * COLUMN_WORDS,
    CHUNK_WORDS = 128, /* of a row, done at a time so as to stay in the fastest cache */
    MOST_JUMPS = 3
};

#define FOR_COLUMN(w) for (uint32_t w = 0; w < COLUMN_WORDS; w++)
#define FOR_CHUNK(w) for (uint32_t w = 0; w < CHUNK_WORDS; w++)

/* A bit for each row of a slice. */
typedef struct column {
    uint64_t words[COLUMN_WORDS];
} column;

/* A part of a row. */
typedef struct chunk {
    uint64_t words[CHUNK_WORDS];
} chunk;

/* For each cell as the attacker sees it, the defender's armies that stand there. NO_HURDLE has all
 * of them. */
typedef chunk defender_cells[NO_HURDLE + 1];

typedef struct row_place {
    uint32_t slice;
    uint32_t word; /* where the row begins in its plane */
} row_place;

typedef struct halma_plan {
    army_graph graph;
    uint32_t chunks;          /* in a row */
    defender_cells *standing; /* by chunk */
    row_place *places;        /* by army */
    uint32_t *first_rows;     /* by slice, and one more */
    /* For the slice that is being solved. */
    chunk *won;      /* its rows: with the attacker to move at first, and then with the defender */
    chunk *blocked;  /* where the attacker has no move */
    column *columns; /* by the defender's army: where the attacker wins if he is to move */
    chunk apart, legal[MOST_JUMPS + 1];
    uint64_t read[MOST_ARMY_MOVES]; /* how far each move's row has been read */
} halma_plan;

/* The defender's armies that share no cell with `army`. */
FLEX_INLINE void find_apart(chunk *restrict apart, const chunk *standing, uint64_t army) {
    *apart = standing[NO_HURDLE];
    while (army) {
        const chunk *there = &standing[flex_pop(&army)];
        FOR_CHUNK(w) { apart->words[w] &= ~there->words[w]; }
    }
}

/* How many bits of an army's row are kept before that of the defender's army `end`. */
static uint32_t kept_before(const halma_plan *plan, uint64_t army, uint32_t end) {
    uint32_t count = 0;
    for (uint32_t part = 0; end; part++) {
        chunk apart;
        find_apart(&apart, plan->standing[part], army);
        uint32_t w = 0;
        for (; w < CHUNK_WORDS && end >= 64; w++, end -= 64) {
            count += flex_count(apart.words[w]);
        }
        if (w < CHUNK_WORDS) {
            return count + flex_count(apart.words[w] & (flex_bit(end) - 1));
        }
    }
    return count;
}

static bool cut_slices(flex_bitwise_run *run, halma_plan *plan) {
    const army_graph *graph = &plan->graph;
    for (uint32_t number = 0; number < graph->count; number++) {
        const uint64_t army = graph->armies[number];
        if (number == graph->level_ends[rank_sum(army) + 1] ||
            number == plan->first_rows[run->slice_count - 1] + SLICE_ROWS) {
            plan->first_rows[run->slice_count++] = number;
        }
        flex_bit_slice *slice = &run->slices[run->slice_count - 1];
        const uint32_t kept = kept_before(plan, army, graph->count);
        plan->places[number] = (row_place){run->slice_count - 1, (uint32_t)slice->planes[0].words};
        slice->positions += kept;
        slice->planes[0].words += kept / 64 + 1;
        for (uint32_t i = graph->move_starts[number]; i < graph->move_starts[number + 1]; i++) {
            flex_plane_serves(run->slices[plan->places[graph->moves[i].target].slice].planes,
                              run->slice_count - 1);
        }
        if (flex_poll(run->poller, (int32_t)plan->chunks)) {
            return false;
        }
    }
    plan->first_rows[run->slice_count] = graph->count;
    return true;
}

static bool plan_slices(flex_bitwise_run *run, const void *state) {
    halma_plan *plan = run->plan = run->reserve(run, sizeof *plan);
    if (!plan || !make_army_graph(run, &plan->graph, state)) {
        return false;
    }
    const uint64_t count = plan->graph.count;
    const uint64_t most_slices = count / SLICE_ROWS + LEVELS;
    const uint64_t chunks = (count + 64 * CHUNK_WORDS - 1) / (64 * CHUNK_WORDS);
    plan->chunks = (uint32_t)chunks;
    plan->standing = run->reserve(run, chunks * sizeof *plan->standing);
    plan->places = run->reserve(run, count * sizeof *plan->places);
    plan->first_rows = run->reserve(run, (most_slices + 1) * sizeof *plan->first_rows);
    plan->won = run->reserve(run, SLICE_ROWS * chunks * sizeof(chunk));
    plan->blocked = run->reserve(run, SLICE_ROWS * chunks * sizeof(chunk));
    plan->columns = run->reserve(run, (count + 64) * sizeof(column));
    run->slices = run->reserve(run, most_slices * sizeof *run->slices);
    if (!plan->standing || !plan->places || !plan->first_rows || !plan->won || !plan->blocked ||
        !plan->columns || !run->slices) {
        return false;
    }
    for (uint32_t number = 0; number < count; number++) {
        chunk *standing = plan->standing[number / 64 / CHUNK_WORDS];
        const uint32_t w = number / 64 % CHUNK_WORDS;
        standing[NO_HURDLE].words[w] |= flex_bit(number % 64);
        for (uint64_t cells = half_turn(run->engine->config, plan->graph.armies[number]); cells;) {
            standing[flex_pop(&cells)].words[w] |= flex_bit(number % 64);
        }
    }
    return cut_slices(run, plan);
}

FLEX_INLINE const uint64_t *kept_row(const flex_bitwise_run *run, uint32_t army) {
    const row_place place = ((const halma_plan *)run->plan)->places[army];
    return run->slices[place.slice].planes[0].bits + place.word;
}

FLEX_INLINE void find_legal(chunk *restrict legal, chunk *restrict blocked, const chunk *so_far,
                            const chunk *hurdle, const chunk *landing) {
    FOR_CHUNK(w) {
        legal->words[w] = so_far->words[w] & hurdle->words[w] & ~landing->words[w];
        blocked->words[w] &= ~legal->words[w];
    }
}

static void try_attacks(const flex_bitwise_run *run, halma_plan *plan, uint32_t number, chunk *won,
                        chunk *blocked) {
    const uint64_t army = plan->graph.armies[number];
    const army_move *moves = plan->graph.moves + plan->graph.move_starts[number];
    const uint32_t count = plan->graph.move_starts[number + 1] - plan->graph.move_starts[number];
    memset(plan->read, 0, count * sizeof *plan->read);
    for (uint32_t part = 0; part < plan->chunks; part++, won++, blocked++) {
        const chunk *standing = plan->standing[part];
        find_apart(plan->legal, standing, army);
        *blocked = plan->legal[0];
        memset(won, 0, sizeof *won);
        for (uint32_t i = 0; i < count; i++) {
            const army_move move = moves[i];
            if (i == 0 || move.from != moves[i - 1].from) {
                find_apart(&plan->apart, standing, army ^ flex_bit(move.from));
            }
            chunk *legal = &plan->legal[move.earlier_jumps + 1];
            find_legal(legal, blocked, legal - 1, &standing[move.hurdle], &standing[move.to]);
            const uint64_t *after = kept_row(run, move.target);
            uint64_t read = plan->read[i];
            FOR_CHUNK(w) {
                const uint64_t kept = plan->apart.words[w] & ~standing[move.to].words[w];
                won->words[w] |= flex_spread_bits(after, &read, kept) & legal->words[w];
            }
            plan->read[i] = read;
        }
    }
}

FLEX_INLINE void swap_bits(column *restrict low, column *restrict high, uint32_t side,
                           uint64_t mask) {
    FOR_COLUMN(w) {
        const uint64_t differs = (low->words[w] >> side ^ high->words[w]) & mask;
        low->words[w] ^= differs << side;
        high->words[w] ^= differs;
    }
}

FLEX_INLINE void swap_blocks(column *tile, uint32_t side, uint64_t mask) {
    for (uint32_t i = 0; i < 64; i = (i + side + 1) & ~side) {
        swap_bits(&tile[i], &tile[i + side], side, mask);
    }
}

/* Transposes the squares of 64 by 64 bits that lie side by side in 64 columns. */
static void transpose_tile(column *tile) {
    swap_blocks(tile, 32, UINT64_C(0x00000000ffffffff));
    swap_blocks(tile, 16, UINT64_C(0x0000ffff0000ffff));
    swap_blocks(tile, 8, UINT64_C(0x00ff00ff00ff00ff));
    swap_blocks(tile, 4, UINT64_C(0x0f0f0f0f0f0f0f0f));
    swap_blocks(tile, 2, UINT64_C(0x3333333333333333));
    swap_blocks(tile, 1, UINT64_C(0x5555555555555555));
}

FLEX_INLINE uint64_t *word_of(const halma_plan *plan, chunk *rows, uint32_t row, uint32_t word) {
    return &rows[row * plan->chunks + word / CHUNK_WORDS].words[word % CHUNK_WORDS];
}

/* The columns of one word of the rows. */
static void read_tile(const halma_plan *plan, chunk *rows, uint32_t word, column *tile) {
    uint64_t any = 0;
    for (uint32_t row = 0; row < SLICE_ROWS; row++) {
        any |= tile[row % 64].words[row / 64] = *word_of(plan, rows, row, word);
    }
    if (any) {
        transpose_tile(tile);
    }
}

/* The attacker's armies of a slice. */
typedef struct attackers {
    column standing[NO_HURDLE + 1]; /* by cell, as the defender sees it */
    column ahead_of[32 + 1];        /* those that have more than so many pieces in the goal */
    column arrived;
    column legal[MOST_JUMPS + 1]; /* all, and then where a chain is legal so far */
} attackers;

static void describe_attackers(attackers *them, const halma_rules *rules, const uint64_t *armies,
                               uint32_t count) {
    memset(them, 0, sizeof *them);
    for (uint32_t row = 0; row < count; row++) {
        const uint64_t bit = flex_bit(row % 64);
        them->standing[NO_HURDLE].words[row / 64] |= bit;
        for (uint64_t cells = half_turn(rules, armies[row]); cells;) {
            them->standing[flex_pop(&cells)].words[row / 64] |= bit;
        }
        for (uint32_t fewer = flex_count(armies[row] & rules->goals[0].words[0]); fewer--;) {
            them->ahead_of[fewer].words[row / 64] |= bit;
        }
        them->arrived.words[row / 64] |= armies[row] & ~rules->goals[0].words[0] ? 0 : bit;
    }
    them->legal[0] = them->standing[NO_HURDLE];
}

/* Columns are passed by their addresses: gcc copies a struct in halves, and a vector that is read
 * from those stalls the processor. */
FLEX_INLINE void try_defence(column *restrict legal, column *restrict moves,
                             column *restrict escapes, const column *so_far, const column *hurdle,
                             const column *landing, const column *after) {
    FOR_COLUMN(w) {
        legal->words[w] = so_far->words[w] & hurdle->words[w] & ~landing->words[w];
        moves->words[w] |= legal->words[w];
        escapes->words[w] |= legal->words[w] & ~after->words[w];
    }
}

/* Turns where the attacker is blocked into where he wins with the defender's army `number` to move.
 * Also completes `attacks`, that army's column, with the attacker's passes. */
FLEX_INLINE void try_defences(const halma_plan *plan, attackers *them, uint64_t goal,
                              uint32_t number, column *restrict found, column *restrict attacks) {
    const army_graph *graph = &plan->graph;
    column moves = {{0}};
    column escapes = {{0}};
    const army_move *end = graph->moves + graph->move_starts[number + 1];
    for (const army_move *move = graph->moves + graph->move_starts[number]; move < end; move++) {
        column *legal = &them->legal[move->earlier_jumps + 1];
        try_defence(legal, &moves, &escapes, legal - 1, &them->standing[move->hurdle],
                    &them->standing[move->to], &plan->columns[move->target]);
    }
    const uint64_t plays_on = graph->armies[number] & ~goal ? UINT64_MAX : 0;
    const column *ahead = &them->ahead_of[flex_count(graph->armies[number] & goal)];
    FOR_COLUMN(w) {
        const uint64_t blocked = found->words[w];
        const uint64_t without_move = (blocked & ahead->words[w]) | (attacks->words[w] & plays_on);
        found->words[w] = them->arrived.words[w] | (moves.words[w] & ~escapes.words[w]) |
                          (~moves.words[w] & without_move);
        attacks->words[w] = (attacks->words[w] | (blocked & found->words[w])) & plays_on;
    }
}

static void keep_row(const halma_plan *plan, uint64_t army, const chunk *row, uint64_t *kept) {
    uint64_t place = 0;
    for (uint32_t part = 0; part < plan->chunks; part++) {
        chunk apart;
        find_apart(&apart, plan->standing[part], army);
        FOR_CHUNK(w) {
            const uint64_t bits = flex_extract(row[part].words[w], apart.words[w]);
            kept[place / 64] |= bits << place % 64;
            kept[place / 64 + 1] = bits >> 1 >> (63 - place % 64);
            place += flex_count(apart.words[w]);
        }
    }
}

static void solve_slice(flex_bitwise_run *run, uint32_t slice) {
    const halma_rules *rules = run->engine->config;
    halma_plan *plan = run->plan;
    const army_graph *graph = &plan->graph;
    const uint32_t first = plan->first_rows[slice];
    const uint32_t rows = plan->first_rows[slice + 1] - first;
    for (uint32_t row = 0; row < rows && !flex_poll(run->poller, (int32_t)plan->chunks); row++) {
        try_attacks(run, plan, first + row, plan->won + row * plan->chunks,
                    plan->blocked + row * plan->chunks);
    }
    attackers them;
    describe_attackers(&them, rules, graph->armies + first, rows);
    for (uint32_t word = 0; 64 * word < graph->count && !flex_poll(run->poller, 1); word++) {
        column tile[64];
        read_tile(plan, plan->won, word, plan->columns + 64 * word);
        read_tile(plan, plan->blocked, word, tile);
        for (uint32_t i = 0; i < 64 && 64 * word + i < graph->count; i++) {
            try_defences(plan, &them, rules->goals[0].words[0], 64 * word + i, &tile[i],
                         &plan->columns[64 * word + i]);
        }
        transpose_tile(tile);
        for (uint32_t row = 0; row < rows; row++) {
            *word_of(plan, plan->won, row, word) = tile[row % 64].words[row / 64];
        }
    }
    for (uint32_t row = 0; row < rows && !flex_poll(run->poller, (int32_t)plan->chunks); row++) {
        keep_row(plan, graph->armies[first + row], plan->won + row * plan->chunks,
                 run->slices[slice].planes[0].bits + plan->places[first + row].word);
    }
}

/* The index has the attacker's army above the defender's. */
static flex_bit_address locate_bit(const flex_bitwise_run *run, const void *state) {
    const halma_plan *plan = run->plan;
    const halma_state *now = state;
    const uint64_t attacker =
        army_number(&plan->graph, northbound(run->engine->config, now, !now->mover));
    const uint32_t defender =
        army_number(&plan->graph, northbound(run->engine->config, now, now->mover));
    return (flex_bit_address){plan->places[attacker].slice, attacker << 32 | defender};
}

static bool is_lost(const flex_bitwise_run *run, flex_bit_address address) {
    const halma_plan *plan = run->plan;
    const uint32_t attacker = (uint32_t)(address.index >> 32);
    const uint32_t place = kept_before(plan, plan->graph.armies[attacker], (uint32_t)address.index);
    return flex_bits_at(kept_row(run, attacker), place) & 1;
}

static const flex_bitwise_solver analysis = {
    plan_slices, solve_slice, locate_bit, is_lost,
    "armies that can stand in no more than about a million ways"};

#endif
