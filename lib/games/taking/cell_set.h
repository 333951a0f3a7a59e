/* The state of the impartial games whose position is one set of cells. */
#ifndef FLEX_GAMES_TAKING_CELL_SET_H
#define FLEX_GAMES_TAKING_CELL_SET_H

#include "games/common/hook_parts.h"

typedef struct cell_set {
    uint64_t cells; /* those that a move can use */
    uint64_t mover;
} cell_set;

static inline uint32_t cell_set_mover(const void *config, const void *state) {
    (void)config;
    return (uint32_t)((const cell_set *)state)->mover;
}

/* Writes the state after a move that takes or turns the `changed` cells. */
FLEX_INLINE uint32_t toggle_cells(const cell_set *at, uint64_t changed, cell_set *next) {
    *next = (cell_set){at->cells ^ changed, at->mover ^ 1};
    return FLEX_PROGRESS | FLEX_IRREVERSIBLE;
}

/* The least of the images of some cells on a rectangle. */
FLEX_INLINE uint64_t least_cells(uint64_t cells, uint32_t width, uint32_t height) {
    const uint64_t boards[2] = {cells, 0};
    uint64_t least[2];
    if (width == height) {
        least_image(boards, IMAGES_ALL, width, height, least);
    } else {
        least_image(boards, IMAGES_RECTANGLE, width, height, least);
    }
    return least[0];
}

#endif
