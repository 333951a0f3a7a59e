/* Bit-parallel retrograde analysis of crossing.
 *
 * The game is the same for both players with the board transposed, so it is enough to find where
 * one of them, the attacker, wins. A piece on the last cell of its track can meet nobody, and only
 * holds a waiting move. So an army's class is the tracks that are still contested and the number of
 * its waiting moves, and a slice is a pair of classes. Within a class an army is a number, with a
 * digit for how far each piece has come.
 *
 * A plane has a row for each army of the defender, with a bit for each of the attacker. So the
 * attacker's moves shift a row, and the defender's lead to another. A bit that would put two pieces
 * on one cell holds the value after the hit, so that a hit is a move like any other. */
#ifndef FLEX_GAMES_RACES_CROSSING_BITWISE_H
#define FLEX_GAMES_RACES_CROSSING_BITWISE_H

#include "games/races/crossing_rules.h"
#include "kernels/bitwise_solver.h"

enum { MOST_TRACKS = 6, MOST_CLASSES = 256, ROW_STEP = 4 /* words; a vector's worth */ };

/* Where the attacker wins, by the player to move. */
enum { DEFENDER_MOVES, ATTACKER_MOVES };

/* The inner loop's fixed length lets gcc make vector code of it at -O2. */
#define FOR_WORDS(w, count)                                                                        \
    for (size_t first = 0; first < (count); first += ROW_STEP)                                     \
        for (size_t w = first, left = ROW_STEP; left; left--, (w)++)

typedef struct army_class {
    uint32_t tracks; /* bit i is track i, from 1 */
    uint32_t waiting;
} army_class;

/* A row's length and masks, for so many contested tracks. */
typedef struct row_shape {
    uint32_t words;
    uint64_t *all;
    uint64_t *with[MOST_TRACKS][MOST_TRACKS + 1]; /* by digit and its value */
    uint64_t *below_top[MOST_TRACKS];
    uint64_t *none;
} row_shape;

typedef struct crossing_plan {
    uint32_t top; /* the highest value of a digit, and the last track */
    uint32_t strides[MOST_TRACKS + 1];
    uint32_t class_count;
    army_class classes[MOST_CLASSES];                    /* each after those that it leads to */
    uint16_t numbers[2 << MOST_TRACKS][MOST_TRACKS + 1]; /* 1 + a class's place there, or 0 */
    row_shape shapes[MOST_TRACKS + 1];
    uint64_t *scratch[4]; /* rows, with a row's length to either side for shifts to read */
    uint8_t *is_due;      /* by row */
} crossing_plan;

/* The digit of a track that is contested. */
FLEX_INLINE uint32_t digit_of(army_class kind, uint32_t track) {
    return flex_count(kind.tracks & (flex_bit(track) - 1));
}

static army_class classify(const crossing_plan *plan, const race_state *now, uint64_t player,
                           uint32_t *army) {
    const uint64_t eastward = player ? now->pieces[1] : flex_transpose(now->pieces[0]);
    army_class kind = {0, 0};
    *army = 0;
    for (uint64_t pieces = eastward; pieces;) {
        const uint32_t cell = flex_pop(&pieces);
        if (cell % 8 > plan->top) {
            kind.waiting++;
        } else {
            *army += cell % 8 * plan->strides[flex_count(kind.tracks)];
            kind.tracks |= 1U << cell / 8;
        }
    }
    return kind;
}

/* The classes that one move leads to. */
static uint32_t next_classes(army_class kind, army_class *next) {
    uint32_t count = 0;
    for (uint64_t tracks = kind.tracks; tracks;) {
        const uint32_t rest = kind.tracks ^ 1U << flex_pop(&tracks);
        next[count++] = (army_class){rest, kind.waiting};
        next[count++] = (army_class){rest, kind.waiting + 1};
    }
    if (kind.waiting) {
        next[count++] = (army_class){kind.tracks, kind.waiting - 1};
    }
    return count;
}

/* Depth first, since a class is then soon followed by those that need it. */
static void add_class(crossing_plan *plan, army_class kind) {
    army_class next[2 * MOST_TRACKS + 1];
    if (!plan->numbers[kind.tracks][kind.waiting]) {
        for (uint32_t i = 0, count = next_classes(kind, next); i < count; i++) {
            add_class(plan, next[i]);
        }
        plan->classes[plan->class_count++] = kind;
        plan->numbers[kind.tracks][kind.waiting] = (uint16_t)plan->class_count;
    }
}

FLEX_INLINE uint32_t slice_of(const crossing_plan *plan, army_class attacker, army_class defender) {
    return (plan->numbers[attacker.tracks][attacker.waiting] - 1U) * plan->class_count +
           plan->numbers[defender.tracks][defender.waiting] - 1U;
}

static bool make_shape(flex_bitwise_run *run, crossing_plan *plan, uint32_t digits) {
    row_shape *shape = &plan->shapes[digits];
    const uint32_t values = plan->top + 1;
    shape->words = (plan->strides[digits] + 64 * ROW_STEP - 1) / (64 * ROW_STEP) * ROW_STEP;
    uint64_t *row = run->reserve(run, (2 + digits * (values + 1)) * UINT64_C(8) * shape->words);
    if (!row) {
        return false;
    }
    shape->none = row;
    shape->all = row += shape->words;
    for (uint32_t digit = 0; digit < digits; digit++) {
        shape->below_top[digit] = row += shape->words;
        for (uint32_t value = 0; value < values; value++) {
            shape->with[digit][value] = row += shape->words;
        }
    }
    for (uint32_t army = 0; army < plan->strides[digits]; army++) {
        shape->all[army / 64] |= flex_bit(army % 64);
        for (uint32_t digit = 0, rest = army; digit < digits; digit++, rest /= values) {
            shape->with[digit][rest % values][army / 64] |= flex_bit(army % 64);
            shape->below_top[digit][army / 64] |= (uint64_t)(rest % values < plan->top)
                                                  << army % 64;
        }
    }
    return true;
}

static void plan_slice(flex_bitwise_run *run, const crossing_plan *plan, uint32_t number) {
    const army_class attacker = plan->classes[number / plan->class_count];
    const army_class defender = plan->classes[number % plan->class_count];
    const uint64_t rows = plan->strides[flex_count(defender.tracks)];
    flex_bit_slice *slice = &run->slices[number];
    slice->positions = rows * plan->strides[flex_count(attacker.tracks)];
    slice->planes[0].words = slice->planes[1].words =
        rows * plan->shapes[flex_count(attacker.tracks)].words;
    army_class next[2 * MOST_TRACKS + 1];
    for (uint32_t i = next_classes(attacker, next); i--;) {
        flex_plane_serves(&run->slices[slice_of(plan, next[i], defender)].planes[DEFENDER_MOVES],
                          number);
    }
    for (uint32_t i = next_classes(defender, next); i--;) {
        flex_plane_serves(&run->slices[slice_of(plan, attacker, next[i])].planes[ATTACKER_MOVES],
                          number);
    }
}

static bool plan_slices(flex_bitwise_run *run, const void *state) {
    const crossing_rules *rules = run->engine->config;
    crossing_plan *plan = rules->tracks == rules->size - 2 ? run->reserve(run, sizeof *plan) : NULL;
    if (!plan) {
        return false;
    }
    run->plan = plan;
    plan->top = rules->tracks;
    for (uint32_t digits = 0; digits <= plan->top; digits++) {
        plan->strides[digits] = digits ? plan->strides[digits - 1] * (plan->top + 1) : 1;
        if (!make_shape(run, plan, digits)) {
            return false;
        }
    }
    for (uint32_t player = 0, army; player < 2; player++) {
        add_class(plan, classify(plan, state, player, &army));
    }
    const size_t words = plan->shapes[plan->top].words + ROW_STEP;
    uint64_t *scratch = run->reserve(run, 9 * words * sizeof *scratch);
    run->slice_count = plan->class_count * plan->class_count;
    run->slices = run->reserve(run, run->slice_count * sizeof *run->slices);
    plan->is_due = run->reserve(run, plan->strides[plan->top]);
    if (!scratch || !run->slices || !plan->is_due) {
        return false;
    }
    for (size_t i = 0; i < 4; i++) {
        plan->scratch[i] = scratch + (2 * i + 1) * words;
    }
    for (uint32_t number = 0; number < run->slice_count; number++) {
        plan_slice(run, plan, number);
    }
    return true;
}

/* Operations on rows. A shifted row is read from `by` bits further on. */

static void keep_if_both(uint64_t *restrict row, const uint64_t *one, const uint64_t *two,
                         const uint64_t *two_barred, uint32_t words) {
    FOR_WORDS(w, words) { row[w] &= one[w] & (two[w] | two_barred[w]); }
}

static void add_row(uint64_t *restrict row, const uint64_t *more, uint32_t words) {
    FOR_WORDS(w, words) { row[w] |= more[w]; }
}

static void blend_rows(uint64_t *restrict row, const uint64_t *other, const uint64_t *where,
                       uint32_t words) {
    FOR_WORDS(w, words) { row[w] ^= (row[w] ^ other[w]) & where[w]; }
}

/* The row and its shift, which has only the bits of `where` that are not `barred`. */
static void join_shifted(uint64_t *restrict joined, const uint64_t *restrict row, uint32_t by,
                         const uint64_t *restrict where, const uint64_t *restrict barred,
                         uint32_t words) {
    const uint64_t *from = row + by / 64;
    FOR_WORDS(w, words) {
        joined[w] = row[w] | (flex_bits_at(from + w, by % 64) & where[w] & ~barred[w]);
    }
}

static void add_shifted(uint64_t *restrict row, const uint64_t *shifted, uint32_t by,
                        const uint64_t *where, uint32_t words) {
    const uint64_t *from = shifted + by / 64;
    FOR_WORDS(w, words) { row[w] |= flex_bits_at(from + w, by % 64) & where[w]; }
}

static void add_spread(uint64_t *restrict row, const uint64_t *packed, const uint64_t *where,
                       uint32_t words) {
    uint64_t place = 0;
    for (uint32_t w = 0; w < words; w++) {
        if (where[w]) {
            row[w] |= flex_spread_bits(packed, &place, where[w]);
        }
    }
}

/* True if that changed it. */
static bool store_row(uint64_t *row, const uint64_t *found, uint32_t words) {
    const bool differs = memcmp(row, found, words * sizeof *row) != 0;
    if (differs) {
        memcpy(row, found, words * sizeof *row);
    }
    return differs;
}

/* One digit of the defender's army. */
typedef struct defender_digit {
    uint32_t track;
    uint32_t progress;
    uint32_t others;          /* the army's number without this digit */
    const uint64_t *exits[2]; /* the planes after the piece has reached its last cell, or left */
} defender_digit;

/* One row of the slice that is being solved. */
typedef struct row_work {
    const flex_bitwise_run *run;
    const crossing_plan *plan;
    const row_shape *shape;
    army_class attacker, defender;
    uint64_t *planes[FLEX_SLICE_PLANES];
    uint32_t row;
    uint32_t digit_count;
    defender_digit digits[MOST_TRACKS];
} row_work;

FLEX_INLINE uint64_t *row_of(const row_work *at, army_class attacker, army_class defender,
                             uint32_t plane, uint32_t row) {
    return at->run->slices[slice_of(at->plan, attacker, defender)].planes[plane].bits +
           (size_t)row * at->plan->shapes[flex_count(attacker.tracks)].words;
}

FLEX_INLINE uint64_t *own_row(const row_work *at, uint32_t plane, uint32_t row) {
    return at->planes[plane] + (size_t)row * at->shape->words;
}

/* The attacker's armies that have a piece so far along the track of a defender's digit. */
FLEX_INLINE const uint64_t *standing_at(const row_work *at, uint32_t digit, uint32_t progress) {
    return at->attacker.tracks >> progress & 1
               ? at->shape->with[digit_of(at->attacker, progress)][at->digits[digit].track]
               : at->shape->none;
}

FLEX_INLINE const uint64_t *after_advance(const row_work *at, uint32_t digit, uint32_t cells) {
    const defender_digit *piece = &at->digits[digit];
    const uint32_t reached = piece->progress + cells;
    return reached <= at->plan->top
               ? own_row(at, ATTACKER_MOVES, at->row + cells * at->plan->strides[digit])
               : piece->exits[reached - at->plan->top - 1] +
                     (size_t)piece->others * at->shape->words;
}

/* Also finds the bits that put two pieces on one cell. */
static void try_defences(const row_work *at, uint64_t *won, uint64_t *shared) {
    const uint32_t words = at->shape->words;
    const army_class waited = {at->defender.tracks, at->defender.waiting - 1};
    memcpy(won,
           at->defender.waiting ? row_of(at, at->attacker, waited, ATTACKER_MOVES, at->row)
                                : at->shape->all,
           words * sizeof *won);
    for (uint32_t digit = 0; digit < at->digit_count; digit++) {
        keep_if_both(won, after_advance(at, digit, 1), after_advance(at, digit, 2),
                     standing_at(at, digit, at->digits[digit].progress + 1), words);
    }
    memset(shared, 0, words * sizeof *shared);
    for (uint32_t digit = 0; digit < at->digit_count; digit++) {
        const uint64_t *hits = standing_at(at, digit, at->digits[digit].progress);
        if (hits != at->shape->none) {
            const uint32_t sent_back =
                at->row - at->digits[digit].progress * at->plan->strides[digit];
            blend_rows(won, own_row(at, DEFENDER_MOVES, sent_back), hits, words);
            add_row(shared, hits, words);
        }
    }
}

/* The attacker's moves into other slices, which need be tried only once. */
static void try_exits(const row_work *at, uint64_t *won) {
    const army_class own = at->attacker;
    const uint32_t top = at->plan->top;
    const uint32_t words = at->shape->words;
    const uint32_t barred =
        at->defender.tracks >> top & 1 ? at->digits[at->digit_count - 1].progress : 0;
    if (own.waiting) {
        const army_class waited = {own.tracks, own.waiting - 1};
        add_row(won, row_of(at, waited, at->defender, DEFENDER_MOVES, at->row), words);
    }
    for (uint64_t tracks = own.tracks; tracks;) {
        const uint32_t track = flex_pop(&tracks);
        uint64_t *const *with = at->shape->with[digit_of(own, track)];
        army_class next = {own.tracks ^ 1U << track, own.waiting};
        add_spread(won, row_of(at, next, at->defender, DEFENDER_MOVES, at->row), with[top], words);
        next.waiting++;
        const uint64_t *on_last_cell = row_of(at, next, at->defender, DEFENDER_MOVES, at->row);
        add_spread(won, on_last_cell, with[top], words);
        if (track != barred) {
            add_spread(won, on_last_cell, with[top - 1], words);
        }
    }
}

static void try_attacks(const row_work *at, uint64_t *won, const uint64_t *after,
                        const uint64_t *shared, uint64_t *scratch) {
    const row_shape *shape = at->shape;
    const uint32_t *strides = at->plan->strides;
    for (uint32_t digit = 0; digit < flex_count(at->attacker.tracks); digit++) {
        /* A piece that has come one cell may stop, or go on if it has met nobody. */
        join_shifted(scratch, after, strides[digit], shape->below_top[digit], shared, shape->words);
        add_shifted(won, scratch, strides[digit], shape->below_top[digit], shape->words);
    }
    for (uint32_t digit = 0; digit < at->digit_count; digit++) {
        const uint64_t *hits = standing_at(at, digit, at->digits[digit].progress);
        if (hits != shape->none) {
            const uint32_t back = at->digits[digit].track *
                                  strides[digit_of(at->attacker, at->digits[digit].progress)];
            memset(scratch, 0, shape->words * sizeof *scratch);
            add_shifted(scratch, won - back / 64 - 1, 64 - back % 64, hits, shape->words);
            blend_rows(won, scratch, hits, shape->words);
        }
    }
}

/* True if a row that this pass has left behind is due again, since the attacker's hit leads here.
 */
static bool solve_row(const row_work *at, bool is_first) {
    const crossing_plan *plan = at->plan;
    const uint32_t words = at->shape->words;
    uint64_t *const *scratch = plan->scratch;
    try_defences(at, scratch[0], scratch[1]);
    const bool changed = store_row(own_row(at, DEFENDER_MOVES, at->row), scratch[0], words);
    if (!changed && !is_first) {
        return false;
    }
    uint64_t *attacks = own_row(at, ATTACKER_MOVES, at->row);
    memcpy(scratch[2], attacks, words * sizeof *attacks);
    if (is_first) {
        try_exits(at, scratch[2]);
    }
    try_attacks(at, scratch[2], scratch[0], scratch[1], scratch[3]);
    const bool gained = store_row(attacks, scratch[2], words);
    bool needs_pass = false;
    for (uint32_t digit = 0; digit < at->digit_count; digit++) {
        for (uint32_t cells = 1; gained && cells <= 2 && cells <= at->digits[digit].progress;
             cells++) {
            plan->is_due[at->row - cells * plan->strides[digit]] = true;
        }
        for (uint64_t tracks = changed && !at->digits[digit].progress ? at->attacker.tracks : 0;
             tracks;) {
            plan->is_due[at->row + flex_pop(&tracks) * plan->strides[digit]] = needs_pass = true;
        }
    }
    return needs_pass;
}

static void solve_slice(flex_bitwise_run *run, uint32_t number) {
    const crossing_plan *plan = run->plan;
    row_work at = {.run = run,
                   .plan = plan,
                   .attacker = plan->classes[number / plan->class_count],
                   .defender = plan->classes[number % plan->class_count]};
    at.shape = &plan->shapes[flex_count(at.attacker.tracks)];
    for (uint32_t plane = 0; plane < FLEX_SLICE_PLANES; plane++) {
        at.planes[plane] = run->slices[number].planes[plane].bits;
    }
    for (uint64_t tracks = at.defender.tracks; tracks;) {
        defender_digit *piece = &at.digits[at.digit_count++];
        piece->track = flex_pop(&tracks);
        for (uint32_t left = 0; left < 2; left++) {
            const army_class next = {at.defender.tracks ^ 1U << piece->track,
                                     at.defender.waiting + !left};
            piece->exits[left] = row_of(&at, at.attacker, next, ATTACKER_MOVES, 0);
        }
    }
    const uint32_t rows = plan->strides[at.digit_count];
    const bool has_won = !at.attacker.tracks && !at.attacker.waiting;
    for (uint32_t row = 0; has_won && row < rows; row++) {
        *own_row(&at, DEFENDER_MOVES, row) = 1;
    }
    memset(plan->is_due, true, rows);
    bool needs_pass = !has_won && (at.defender.tracks || at.defender.waiting);
    for (bool is_first = true; needs_pass; is_first = false) {
        needs_pass = false;
        for (at.row = rows; at.row--;) {
            if (!plan->is_due[at.row]) {
                continue;
            }
            if (flex_poll(run->poller, (int32_t)at.shape->words)) {
                return;
            }
            plan->is_due[at.row] = false;
            for (uint32_t digit = 0, higher = at.row, lower = 0; digit < at.digit_count; digit++) {
                defender_digit *piece = &at.digits[digit];
                piece->progress = higher % (plan->top + 1);
                higher /= plan->top + 1;
                piece->others = higher * plan->strides[digit] + lower;
                lower += piece->progress * plan->strides[digit];
            }
            needs_pass |= solve_row(&at, is_first);
        }
    }
}

static flex_bit_address locate_bit(const flex_bitwise_run *run, const void *state) {
    const crossing_plan *plan = run->plan;
    const race_state *now = state;
    uint32_t row;
    uint32_t column;
    const army_class defender = classify(plan, now, now->mover, &row);
    const army_class attacker = classify(plan, now, !now->mover, &column);
    const uint64_t row_bits = UINT64_C(64) * plan->shapes[flex_count(attacker.tracks)].words;
    return (flex_bit_address){slice_of(plan, attacker, defender), row * row_bits + column};
}

static bool is_lost(const flex_bitwise_run *run, flex_bit_address address) {
    return flex_bits_at(run->slices[address.slice].planes[DEFENDER_MOVES].bits, address.index) & 1;
}

static const flex_bitwise_solver analysis = {plan_slices, solve_slice, locate_bit, is_lost,
                                             "camps that leave the corners empty"};

#endif
