/* How the boards are laid out in 64 bits, and how pieces are shifted about on them.
 *
 * On a board of up to 8 by 8, a cell is bit 8 * rank + file. The 50 dark cells of the 10 by 10
 * board are bits 4 + (11 * rank + file) / 2. In both layouts a diagonal step is one shift, and a
 * step off the side lands on a bit that is no playing cell. */
#ifndef FLEX_GAMES_DRAUGHTS_GEOMETRY_H
#define FLEX_GAMES_DRAUGHTS_GEOMETRY_H

#include "games/builtin.h"

enum { WHITE, BLACK };
enum { NO_CELL = 64 };

typedef struct geometry {
    uint64_t cells; /* those that are played on */
    uint64_t centre;
    uint64_t top_rank;
    uint8_t top_to_bottom; /* the shift from the top rank to the bottom one */
    uint8_t size;
    bool orthogonal; /* Turkish: moves run along ranks and files, and victims leave at once */
} geometry;

#define A1_COLOUR FLEX_DARK_CELLS
#define B1_COLOUR (~FLEX_DARK_CELLS)
#define CENTRE_8 UINT64_C(0x00003c3c3c3c0000)

#define GRID_8(played)                                                                             \
    .cells = (played), .centre = CENTRE_8, .top_rank = FLEX_RANK_8, .top_to_bottom = 56, .size = 8
#define GRID_10                                                                                    \
    .cells = UINT64_C(0x07dffbff7feffdf0), .centre = UINT64_C(0x000071ce39c70000),                 \
    .top_rank = UINT64_C(0x07c0000000000000), .top_to_bottom = 50, .size = 10

FLEX_INLINE bool is_10x10(const geometry *grid) { return grid->size == 10; }

/* The shifts for a step north-east and north-west. */
FLEX_INLINE uint32_t rising_shift(const geometry *grid) { return is_10x10(grid) ? 6 : 9; }
FLEX_INLINE uint32_t falling_shift(const geometry *grid) { return is_10x10(grid) ? 5 : 7; }

/* Where a colour's men are crowned. */
FLEX_INLINE uint64_t far_rank(const geometry *grid, uint32_t colour) {
    return grid->top_rank >> (grid->top_to_bottom * colour);
}

FLEX_INLINE uint32_t file_of(const geometry *grid, uint32_t cell) {
    return is_10x10(grid) ? 2 * (cell - 4) % 11 : cell % 8;
}

FLEX_INLINE uint32_t rank_of(const geometry *grid, uint32_t cell) {
    return is_10x10(grid) ? 2 * (cell - 4) / 11 : cell / 8;
}

/* The playing cell at a file and rank, or NO_CELL. */
static inline uint32_t cell_at(const geometry *grid, uint32_t file, uint32_t rank) {
    if (file >= grid->size || rank >= grid->size || (is_10x10(grid) && (file + rank) % 2)) {
        return NO_CELL;
    }
    const uint32_t cell = is_10x10(grid) ? 4 + (11 * rank + file) / 2 : 8 * rank + file;
    return grid->cells & flex_bit(cell) ? cell : NO_CELL;
}

/* Directions are numbered 0 to 3: north-east, north-west, south-west and south-east, or north,
 * east, south and west. The loop is unrolled so that each one's shift is a constant. */
#define FOR_EACH_DIRECTION(name)                                                                   \
    _Pragma("GCC unroll 4") for (uint32_t name = 0; (name) < 4; (name)++)

enum { ALL_DIRECTIONS = 15, OPPOSITE = 2 /* by exclusive or */ };

typedef struct direction {
    uint32_t rotation;
    uint64_t onto; /* leaves out the bits that a step would reach by wrapping round the board */
} direction;

FLEX_INLINE direction direction_of(const geometry *grid, uint32_t index) {
    static const direction directions[3][4] = {
        {{9, ~(FLEX_FILE_A | FLEX_RANK_1)},
         {7, ~(FLEX_FILE_H | FLEX_RANK_1)},
         {64 - 9, ~(FLEX_FILE_H | FLEX_RANK_8)},
         {64 - 7, ~(FLEX_FILE_A | FLEX_RANK_8)}},
        {{8, ~FLEX_RANK_1}, {1, ~FLEX_FILE_A}, {64 - 8, ~FLEX_RANK_8}, {64 - 1, ~FLEX_FILE_H}},
        {{6, UINT64_MAX}, {5, UINT64_MAX}, {64 - 6, UINT64_MAX}, {64 - 5, UINT64_MAX}}};
    return directions[is_10x10(grid) ? 2 : grid->orthogonal][index];
}

/* One bit for each direction in which a man steps. */
FLEX_INLINE uint32_t man_directions(const geometry *grid, uint32_t colour) {
    return grid->orthogonal ? 10U | 1U << (2 * colour) : 3U << (2 * colour);
}

FLEX_INLINE uint64_t rotate(uint64_t bits, uint32_t by) {
    return bits << (by & 63) | bits >> (-by & 63);
}

FLEX_INLINE uint64_t step(uint64_t bits, direction way) {
    return rotate(bits, way.rotation) & way.onto;
}

/* `bits` and all that they reach in up to seven steps over `empty` (a Kogge-Stone fill). That is
 * enough for any part of a capture. */
FLEX_INLINE uint64_t slide(uint64_t bits, uint64_t empty, direction way) {
    empty &= way.onto;
    bits |= empty & rotate(bits, way.rotation);
    empty &= rotate(empty, way.rotation);
    bits |= empty & rotate(bits, 2 * way.rotation);
    empty &= rotate(empty, 2 * way.rotation);
    return bits | (empty & rotate(bits, 4 * way.rotation));
}

/* The same to any distance. */
FLEX_INLINE uint64_t slide_far(const geometry *grid, uint64_t bits, uint64_t empty, direction way) {
    bits = slide(bits, empty, way);
    return is_10x10(grid) ? bits | (empty & step(empty, way) & rotate(bits, 2 * way.rotation))
                          : bits;
}

#endif
