/* The bitboard for which a source file compiles the halma headers. The file defines HALMA_BITS as
 * 64, 128 or 256 before its includes, and HALMA_FORWARD as 1 if pieces only advance diagonally. */
#ifndef FLEX_GAMES_RACES_HALMA_BITBOARD_H
#define FLEX_GAMES_RACES_HALMA_BITBOARD_H

#include "games/races/halma.h"

#ifndef HALMA_FORWARD
#define HALMA_FORWARD 0
#endif

/* BITS(both) is the function flex_b128_both or its like, and HALMA_EXPORT(name) is name_128. */
#if HALMA_BITS == 64
#define FLEX_WIDE halma_b64
#define FLEX_WIDE_WORDS 1
#include <flex/wide.h>
typedef halma_b64 bitboard;
#define BITS(verb) halma_b64_##verb
#define HALMA_EXPORT(name) FLEX_PATH(name##_64)
#define HALMA_STRIDE HALMA_STRIDE_64
#elif HALMA_BITS == 128
typedef flex_b128 bitboard;
#define BITS(verb) flex_b128_##verb
#define HALMA_EXPORT(name) FLEX_PATH(name##_128)
#define HALMA_STRIDE HALMA_STRIDE_128
#elif HALMA_BITS == 256
typedef flex_b256 bitboard;
#define BITS(verb) flex_b256_##verb
#define HALMA_EXPORT(name) FLEX_PATH(name##_256)
#define HALMA_STRIDE HALMA_STRIDE_256
#else
#error "define HALMA_BITS as 64, 128 or 256"
#endif

enum { WORDS = HALMA_BITS / 64 };

static const bitboard nothing;

/* The rules keep every set of cells in 256 bits, of which a smaller board uses the low words. */
FLEX_INLINE bitboard low_words(const flex_b256 *wide) {
    bitboard cells;
    memcpy(&cells, wide, sizeof cells);
    return cells;
}

#endif
