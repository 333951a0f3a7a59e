/* What the row-making games share: two armies on a square board, and windows along its lines.
 *
 * A window is a run of cells of some length in a rank, file or diagonal. A bitboard holds all the
 * windows of one direction at once, each as its lowest bit. */
#ifndef FLEX_GAMES_ROWS_ROWS_H
#define FLEX_GAMES_ROWS_ROWS_H

#include "games/builtin.h"

enum { ROW_DIRECTIONS = 4 };

typedef struct row_state {
    uint64_t mine; /* of the player to move */
    uint64_t theirs;
    uint64_t mover;
} row_state;

/* Opens the config of each of these games. */
typedef struct row_board {
    uint64_t cells;
    uint32_t size;
    uint32_t pieces; /* that each player has to place; 0 for no limit */
} row_board;

/* East, north, north-east and north-west. */
FLEX_INLINE uint32_t row_step(uint32_t direction) { return (0x7981U >> (4 * direction)) & 15; }

/* Moves `cells` along a direction, or against it for a negative `distance`. */
FLEX_INLINE uint64_t row_slide(uint64_t cells, uint32_t direction, int32_t distance) {
    const int32_t east = direction == 1 ? 0 : direction == 3 ? -1 : 1;
    return flex_translate(cells, east * distance, direction ? distance : 0);
}

/* The windows that lie wholly on `cells`, with those that run round the board's edge. */
FLEX_INLINE uint64_t row_runs(uint64_t cells, uint32_t direction, uint32_t length) {
    uint64_t runs = cells;
#pragma GCC unroll 8
    for (uint32_t place = 1; place < length; place++) {
        runs &= cells >> place * row_step(direction);
    }
    return runs;
}

static inline uint64_t row_windows(uint64_t board, uint32_t direction, uint32_t length) {
    return row_runs(board, direction, length) & row_slide(board, direction, 1 - (int32_t)length);
}

/* The cells of `windows`. */
FLEX_INLINE uint64_t row_cover(uint64_t windows, uint32_t direction, uint32_t length) {
    uint64_t cells = windows;
#pragma GCC unroll 8
    for (uint32_t place = 1; place < length; place++) {
        cells |= windows << place * row_step(direction);
    }
    return cells;
}

/* For each window, how many pieces it holds, as three binary digits. */
typedef struct row_counts {
    uint64_t ones, twos, fours;
} row_counts;

FLEX_INLINE row_counts row_count(uint64_t pieces, uint32_t direction, uint32_t length) {
    row_counts counts = {0, 0, 0};
#pragma GCC unroll 8
    for (uint32_t place = 0; place < length; place++) {
        const uint64_t held = pieces >> place * row_step(direction);
        const uint64_t carry = counts.ones & held;
        counts.ones ^= held;
        counts.fours |= counts.twos & carry;
        counts.twos ^= carry;
    }
    return counts;
}

/* The windows that hold just `count` pieces. */
FLEX_INLINE uint64_t row_holding(row_counts counts, uint32_t count) {
    return (count & 1 ? counts.ones : ~counts.ones) & (count & 2 ? counts.twos : ~counts.twos) &
           (count & 4 ? counts.fours : ~counts.fours);
}

FLEX_INLINE uint64_t row_empty(const row_board *board, const row_state *state) {
    return board->cells & ~(state->mine | state->theirs);
}

/* Adds `worth` to the entry of each of `cells`. */
FLEX_INLINE void row_credit(int32_t *worths, uint64_t cells, int32_t worth) {
    while (cells) {
        worths[flex_pop(&cells)] += worth;
    }
}

/* A move is the cell that a piece comes to, plus, unless it is placed, the one that it leaves. */
enum { ROW_FROM_BOARD = 1 << 12 };

FLEX_INLINE flex_move row_move(uint32_t from, uint32_t to) {
    return ROW_FROM_BOARD | from << 6 | to;
}

FLEX_INLINE uint32_t row_target(flex_move move) { return move & 63; }
FLEX_INLINE uint32_t row_origin(flex_move move) { return move >> 6 & 63; }

FLEX_INLINE uint64_t row_changed(flex_move move) {
    return flex_bit(row_target(move)) | (move >> 12) << row_origin(move);
}

/* The hooks that are the same for all. */

static inline void row_start(const void *config, void *state) {
    (void)config;
    (void)state;
}

FLEX_INLINE uint32_t row_mover(const void *config, const void *state) {
    (void)config;
    return (uint32_t)((const row_state *)state)->mover;
}

FLEX_INLINE uint32_t row_apply(const void *config, const void *state, flex_move move, void *next) {
    const row_state *now = state;
    (void)config;
    *(row_state *)next = (row_state){now->theirs, now->mine ^ row_changed(move), now->mover ^ 1};
    return move & ROW_FROM_BOARD ? FLEX_QUIET : FLEX_PROGRESS | FLEX_IRREVERSIBLE;
}

static inline void row_gesture(const void *config, const void *state, flex_move move,
                               flex_gesture *gesture) {
    (void)config;
    (void)state;
    if (move & ROW_FROM_BOARD) {
        flex_gesture_step(gesture, row_origin(move), row_target(move));
    } else {
        flex_gesture_click(gesture, row_target(move));
    }
}

/* Where pieces are limited, field n is what player n has in hand. */
static inline void row_get_position(const void *config, const void *state,
                                    flex_position *position) {
    const row_board *board = config;
    const row_state *now = state;
    position->pieces[now->mover][0] = now->mine;
    position->pieces[now->mover ^ 1][0] = now->theirs;
    for (uint32_t player = 0; board->pieces && player < 2; player++) {
        position->fields[player] =
            (int32_t)(board->pieces - flex_count(position->pieces[player][0]));
    }
}

static inline int32_t row_set_position(const void *config, const flex_position *position,
                                       void *state, flex_error *error) {
    const uint32_t limit = ((const row_board *)config)->pieces;
    const uint32_t mover = position->mover;
    const uint32_t first = flex_count(position->pieces[0][0]);
    const uint32_t second = flex_count(position->pieces[1][0]);
    if (limit && (first > limit || second > limit)) {
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("too-many-pieces", "a player has only {0} pieces"),
                           flex_number(limit).text);
    }
    if (first != second + mover && !(limit && first == limit && second == limit)) {
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("placing-turn-counts",
                                       "while pieces are placed, First must have as many as Second "
                                       "on his own turn, and one more on Second's"));
    }
    *(row_state *)state =
        (row_state){position->pieces[mover][0], position->pieces[mover ^ 1][0], mover};
    return FLEX_OK;
}

static inline void row_canonical(const void *config, const void *state, void *canonical) {
    const uint32_t size = ((const row_board *)config)->size;
    const row_state *now = state;
    row_state least = *now;
#pragma GCC unroll 8
    for (uint32_t which = 1; which < 8; which++) {
        const uint64_t mine = flex_symmetry(now->mine, which, size, size);
        if (mine <= least.mine) {
            const uint64_t theirs = flex_symmetry(now->theirs, which, size, size);
            if (mine < least.mine || theirs < least.theirs) {
                least.mine = mine;
                least.theirs = theirs;
            }
        }
    }
    *(row_state *)canonical = least;
}

#define ROW_COMMON_HOOKS                                                                           \
    .size = sizeof(flex_hooks), .start = row_start, .mover = row_mover, .apply = row_apply,        \
    .gesture = row_gesture, .get_position = row_get_position, .canonical = row_canonical

#endif
