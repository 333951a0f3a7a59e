/* Steps and slides in the eight directions of a board of up to 8 by 8. */
#ifndef FLEX_GAMES_COMMON_DIRECTIONS_H
#define FLEX_GAMES_COMMON_DIRECTIONS_H

#include "games/builtin.h"

/* Directions, numbered so that `direction ^ 1` is the opposite one. */
enum { NORTH, SOUTH, EAST, WEST, NORTH_EAST, SOUTH_WEST, NORTH_WEST, SOUTH_EAST };

/* What one step adds to a cell's bit. */
FLEX_INLINE int32_t stride_of(uint32_t direction) {
    static const int32_t strides[8] = {8, -8, 1, -1, 9, -9, 7, -7};
    return strides[direction];
}

FLEX_INLINE uint32_t cell_behind(uint32_t cell, uint32_t direction) {
    return cell - (uint32_t)stride_of(direction);
}

/* The cells of the 8 by 8 on which a step can land. */
FLEX_INLINE uint64_t landings(uint32_t direction) {
    static const uint64_t wrapped[8] = {0,           0,           FLEX_FILE_A, FLEX_FILE_H,
                                        FLEX_FILE_A, FLEX_FILE_H, FLEX_FILE_H, FLEX_FILE_A};
    return ~wrapped[direction];
}

FLEX_INLINE uint64_t step(uint64_t bits, uint32_t direction) {
    return flex_shift(bits, stride_of(direction)) & landings(direction);
}

/* The cells of `open` that lie in an unbroken run of them next to one of `bits`. */
FLEX_INLINE uint64_t slide(uint64_t bits, uint64_t open, uint32_t direction) {
    const int32_t stride = stride_of(direction);
    open &= landings(direction);
    bits = flex_shift(bits, stride) & open;
    bits |= flex_shift(bits, stride) & open;
    open &= flex_shift(open, stride);
    bits |= flex_shift(bits, 2 * stride) & open;
    open &= flex_shift(open, 2 * stride);
    return bits | (flex_shift(bits, 4 * stride) & open);
}

/* The piece that gets to `to` by a step or a slide along a rank or file. */
FLEX_INLINE uint32_t slider(uint64_t pieces, uint32_t to, uint32_t direction) {
    const uint64_t line = pieces & (direction < EAST ? FLEX_FILE_A << (to & 7) : UINT64_MAX);
    const uint64_t below = flex_bit(to) - 1;
    const uint32_t lower = flex_highest((line & below) | 1);
    const uint32_t higher = flex_lowest((line & ~below) | flex_bit(63));
    return direction & 1 ? higher : lower;
}

#endif
