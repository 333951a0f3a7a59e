/* The board of the drop games. A file is one byte, so bit 8 * file + rank is a cell. */
#ifndef FLEX_GAMES_DROP_BOARD_H
#define FLEX_GAMES_DROP_BOARD_H

#include "games/builtin.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

#define DROP_FLOOR UINT64_C(0x0101010101010101)
#define DROP_ODD_RANKS UINT64_C(0x5555555555555555)

enum { DROP_DIRECTIONS = 4, DROP_MAX_FILES = 8 };

typedef struct drop_config {
    uint64_t starts[DROP_DIRECTIONS]; /* the lowest bit of each row of four */
    uint64_t board;
    uint64_t first_ranks; /* the ranks that fall to First in the last file to be filled */
    uint64_t top_ranks;   /* the top rank and every second one below it */
    uint32_t width, height, cells;
    uint8_t centrality[64]; /* how many rows of four hold a cell */
} drop_config;

/* The number of pieces tells whose turn it is. A move is the cell where the piece lands. */
typedef struct drop_state {
    uint64_t mine; /* of the player to move */
    uint64_t theirs;
} drop_state;

/* North, east, north-east and south-east. */
FLEX_INLINE uint32_t drop_step(uint32_t direction) { return (0x7981U >> (4 * direction)) & 15; }

/* The lowest empty cell of each file. */
FLEX_INLINE uint64_t drop_landings(const drop_config *config, uint64_t taken) {
    return (taken << 1 | DROP_FLOOR) & ~taken & config->board;
}

/* The cells just below `cells`. */
FLEX_INLINE uint64_t drop_below(uint64_t cells) { return (cells & ~DROP_FLOOR) >> 1; }

/* The cells just above `cells`, on a board of the full height. */
FLEX_INLINE uint64_t drop_above(uint64_t cells) { return cells << 1 & ~DROP_FLOOR; }

/* `cells` and all that is above them. */
FLEX_INLINE uint64_t drop_upward(uint64_t cells) {
    cells |= drop_above(cells);
    cells |= cells << 2 & 0xfc * DROP_FLOOR;
    return cells | (cells << 4 & 0xf0 * DROP_FLOOR);
}

/* `cells` and all that is below them. */
FLEX_INLINE uint64_t drop_downward(uint64_t cells) {
    cells |= drop_below(cells);
    cells |= cells >> 2 & 0x3f * DROP_FLOOR;
    return cells | (cells >> 4 & 0x0f * DROP_FLOOR);
}

/* The row of four whose lowest bit is `start`. */
FLEX_INLINE uint64_t drop_row(uint32_t direction, uint32_t start) {
    const uint64_t two = flex_bit(start) | flex_bit(start + drop_step(direction));
    return two | two << 2 * drop_step(direction);
}

/* A set of rows of four is a bitboard for each direction, with each row as its lowest bit. */
#ifdef __AVX2__

typedef __m256i drop_rows;

FLEX_INLINE __m256i drop_steps(int64_t times) {
    return _mm256_setr_epi64x(times, 8 * times, 9 * times, 7 * times);
}

FLEX_INLINE drop_rows drop_all_rows(const drop_config *config) {
    return _mm256_loadu_si256((const __m256i *)config->starts);
}

FLEX_INLINE drop_rows drop_spread(uint64_t cells) { return _mm256_set1_epi64x((int64_t)cells); }

FLEX_INLINE uint64_t drop_gather(drop_rows rows) {
    const __m128i half = _mm256_castsi256_si128(rows) | _mm256_extracti128_si256(rows, 1);
    return (uint64_t)_mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
}

FLEX_INLINE drop_rows drop_back(drop_rows rows, uint32_t steps) {
    return _mm256_srlv_epi64(rows, drop_steps(steps));
}

FLEX_INLINE drop_rows drop_forth(drop_rows rows, uint32_t steps) {
    return _mm256_sllv_epi64(rows, drop_steps(steps));
}

FLEX_INLINE uint64_t drop_rows_along(drop_rows rows, uint32_t direction) {
    return (uint64_t)rows[direction];
}

FLEX_INLINE drop_rows drop_rows_both(drop_rows a, drop_rows b) { return a & b; }
FLEX_INLINE drop_rows drop_rows_either(drop_rows a, drop_rows b) { return a | b; }
FLEX_INLINE drop_rows drop_rows_except(drop_rows a, drop_rows b) { return a & ~b; }
FLEX_INLINE bool drop_any_rows(drop_rows rows) { return !_mm256_testz_si256(rows, rows); }

FLEX_INLINE uint32_t drop_count_rows(drop_rows rows) {
    return flex_count((uint64_t)rows[0]) + flex_count((uint64_t)rows[1]) +
           flex_count((uint64_t)rows[2]) + flex_count((uint64_t)rows[3]);
}

#else

typedef struct drop_rows {
    uint64_t along[DROP_DIRECTIONS];
} drop_rows;

#define DROP_EACH(a, operation, b)                                                                 \
    (drop_rows) {                                                                                  \
        {                                                                                          \
            (a).along[0] operation(b).along[0], (a).along[1] operation(b).along[1],                \
                (a).along[2] operation(b).along[2], (a).along[3] operation(b).along[3]             \
        }                                                                                          \
    }

FLEX_INLINE drop_rows drop_steps(uint64_t times) {
    return (drop_rows){{times, 8 * times, 9 * times, 7 * times}};
}

FLEX_INLINE drop_rows drop_all_rows(const drop_config *config) {
    return (drop_rows){
        {config->starts[0], config->starts[1], config->starts[2], config->starts[3]}};
}

FLEX_INLINE drop_rows drop_spread(uint64_t cells) {
    return (drop_rows){{cells, cells, cells, cells}};
}

FLEX_INLINE uint64_t drop_gather(drop_rows rows) {
    return rows.along[0] | rows.along[1] | rows.along[2] | rows.along[3];
}

FLEX_INLINE drop_rows drop_back(drop_rows rows, uint32_t steps) {
    return DROP_EACH(rows, >>, drop_steps(steps));
}

FLEX_INLINE drop_rows drop_forth(drop_rows rows, uint32_t steps) {
    return DROP_EACH(rows, <<, drop_steps(steps));
}

FLEX_INLINE uint64_t drop_rows_along(drop_rows rows, uint32_t direction) {
    return rows.along[direction];
}

FLEX_INLINE drop_rows drop_rows_both(drop_rows a, drop_rows b) { return DROP_EACH(a, &, b); }
FLEX_INLINE drop_rows drop_rows_either(drop_rows a, drop_rows b) { return DROP_EACH(a, |, b); }
FLEX_INLINE drop_rows drop_rows_except(drop_rows a, drop_rows b) { return DROP_EACH(a, &~, b); }
FLEX_INLINE bool drop_any_rows(drop_rows rows) { return drop_gather(rows) != 0; }

FLEX_INLINE uint32_t drop_count_rows(drop_rows rows) {
    return flex_count(rows.along[0]) + flex_count(rows.along[1]) + flex_count(rows.along[2]) +
           flex_count(rows.along[3]);
}

#endif

/* The rows that lie wholly on `cells`. */
FLEX_INLINE drop_rows drop_rows_within(const drop_config *config, uint64_t cells) {
    const drop_rows two = drop_rows_both(drop_spread(cells), drop_back(drop_spread(cells), 1));
    return drop_rows_both(drop_rows_both(two, drop_all_rows(config)), drop_back(two, 2));
}

/* The rows that hold one of `cells`, among bits that are no row. */
FLEX_INLINE drop_rows drop_rows_touching(uint64_t cells) {
    const drop_rows two = drop_rows_either(drop_spread(cells), drop_back(drop_spread(cells), 1));
    return drop_rows_either(two, drop_back(two, 2));
}

FLEX_INLINE bool drop_has_four(const drop_config *config, uint64_t pieces) {
    return drop_any_rows(drop_rows_within(config, pieces));
}

/* The cells, taken or not, that make a row of four with three of `pieces`. */
FLEX_INLINE uint64_t drop_completions(const drop_config *config, uint64_t pieces) {
    const drop_rows first = drop_spread(pieces);
    const drop_rows second = drop_back(first, 1);
    const drop_rows third = drop_back(first, 2);
    const drop_rows fourth = drop_back(first, 3);
    const drop_rows low = drop_rows_both(drop_rows_both(first, second), drop_all_rows(config));
    const drop_rows high = drop_rows_both(drop_rows_both(third, fourth), drop_all_rows(config));
    return drop_gather(drop_rows_either(
        drop_rows_either(drop_rows_both(high, second), drop_forth(drop_rows_both(high, first), 1)),
        drop_rows_either(drop_forth(drop_rows_both(low, fourth), 2),
                         drop_forth(drop_rows_both(low, third), 3))));
}

/* The empty cells that would give `pieces` four in a row. */
FLEX_INLINE uint64_t drop_threats(const drop_config *config, uint64_t pieces, uint64_t taken) {
    return drop_completions(config, pieces) & ~taken;
}

/* The landings after which the opponent, who has `threats`, cannot win at once. */
FLEX_INLINE uint64_t drop_safe_landings(uint64_t landings, uint64_t threats) {
    const uint64_t forced = landings & threats;
    if (forced & (forced - 1)) {
        return 0;
    }
    return (forced ? forced : landings) & ~drop_below(threats);
}

FLEX_INLINE uint64_t drop_mirror(const drop_config *config, uint64_t cells) {
    return flex_mirror_ranks(cells, config->width);
}

#endif
