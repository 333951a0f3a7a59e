/* Sets of cells on a board of up to 8 by 8. */
#ifndef FLEX_GAMES_COMMON_CELLS_H
#define FLEX_GAMES_COMMON_CELLS_H

#include "games/builtin.h"

typedef struct cell_text {
    char text[3];
} cell_text;

static inline cell_text cell_name(uint32_t cell) {
    return (cell_text){{(char)('a' + cell % 8), (char)('1' + cell / 8), '\0'}};
}

static inline cell_text file_name(uint32_t file) { return (cell_text){{(char)('a' + file), '\0'}}; }

FLEX_INLINE int32_t signed_count(uint64_t bits) { return (int32_t)flex_count(bits); }

/* The sum of the ranks of `cells`, counted from 0. */
FLEX_INLINE int32_t rank_sum(uint64_t cells) {
    return (int32_t)(flex_count(cells & UINT64_C(0xff00ff00ff00ff00)) +
                     2 * flex_count(cells & UINT64_C(0xffff0000ffff0000)) +
                     4 * flex_count(cells & UINT64_C(0xffffffff00000000)));
}

/* A bit for each file that holds one of `cells`. */
FLEX_INLINE uint64_t files_of(uint64_t cells) {
    cells |= cells >> 32;
    cells |= cells >> 16;
    return (cells | cells >> 8) & FLEX_RANK_1;
}

/* Slides some cells, at least one, as far south and west as they go. */
FLEX_INLINE uint64_t to_corner(uint64_t cells) {
    return cells >> (flex_lowest(cells) / 8 * 8 + flex_lowest(files_of(cells)));
}

/* `seeds`, and those of `cells` that a chain of adjacent ones joins to them. */
FLEX_INLINE uint64_t joined_cells(uint64_t seeds, uint64_t cells) {
    for (uint64_t known = 0; known != seeds;) {
        known = seeds;
        seeds |= flex_adjacent(seeds) & cells;
    }
    return seeds;
}

/* Sets of the images of flex_symmetry, one bit for each. */
enum { IMAGES_MIRROR = 0x02, IMAGES_RECTANGLE = 0x0e, IMAGES_DIAGONAL = 0x98, IMAGES_ALL = 0xfe };

/* Writes the least of two boards and their `images`, and returns which it is. */
FLEX_INLINE uint32_t least_image(const uint64_t boards[2], uint32_t images, uint32_t width,
                                 uint32_t height, uint64_t least[2]) {
    uint32_t chosen = 0;
    least[0] = boards[0];
    least[1] = boards[1];
    UNROLLED for (uint32_t which = 1; which < 8; which++) {
        if (!(images >> which & 1)) {
            continue;
        }
        const uint64_t first = flex_symmetry(boards[0], which, width, height);
        const uint64_t second = flex_symmetry(boards[1], which, width, height);
        if (first < least[0] || (first == least[0] && second < least[1])) {
            least[0] = first;
            least[1] = second;
            chosen = which;
        }
    }
    return chosen;
}

#endif
