/* Inline bitboard helpers for games. In a board of up to 8 by 8, bit 8 * rank + file is a cell. */
#ifndef FLEX_BOARD_H
#define FLEX_BOARD_H

#include <flex/base.h>

#if defined(__BMI2__) && defined(__x86_64__) && defined(__clang__)
#include <immintrin.h>
#elif defined(__BMI2__) && defined(__x86_64__)
#include <x86gprintrin.h>
#endif

#if defined(__GNUC__)
#define FLEX_INLINE static inline __attribute__((always_inline, unused))
#else
#define FLEX_INLINE static inline
#endif

#define FLEX_FILE_A UINT64_C(0x0101010101010101)
#define FLEX_FILE_H UINT64_C(0x8080808080808080)
#define FLEX_RANK_1 UINT64_C(0x00000000000000ff)
#define FLEX_RANK_8 UINT64_C(0xff00000000000000)
#define FLEX_DARK_CELLS UINT64_C(0xaa55aa55aa55aa55)

FLEX_INLINE uint64_t flex_bit(uint32_t index) { return UINT64_C(1) << index; }

FLEX_INLINE uint32_t flex_count(uint64_t bits) {
#if defined(__GNUC__) && (defined(__POPCNT__) || !defined(__x86_64__))
    return (uint32_t)__builtin_popcountll(bits);
#else
    bits -= (bits >> 1) & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + ((bits >> 2) & UINT64_C(0x3333333333333333));
    return (uint32_t)((((bits + (bits >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f)) * FLEX_FILE_A) >> 56);
#endif
}

/** The index of the lowest bit; `bits` is not 0. */
FLEX_INLINE uint32_t flex_lowest(uint64_t bits) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(bits);
#else
    return flex_count(~bits & (bits - 1));
#endif
}

/** The index of the highest bit; `bits` is not 0. */
FLEX_INLINE uint32_t flex_highest(uint64_t bits) {
#if defined(__GNUC__)
    return 63U ^ (uint32_t)__builtin_clzll(bits);
#else
    for (uint32_t span = 1; span < 64; span *= 2) {
        bits |= bits >> span;
    }
    return flex_count(bits) - 1;
#endif
}

/** Removes the lowest bit and returns its index. */
FLEX_INLINE uint32_t flex_pop(uint64_t *bits) {
    const uint32_t index = flex_lowest(*bits);
    *bits &= *bits - 1;
    return index;
}

/** Spreads the low bits of `packed` over the set bits of `mask`. */
FLEX_INLINE uint64_t flex_deposit(uint64_t packed, uint64_t mask) {
#if defined(__BMI2__) && defined(__x86_64__)
    return _pdep_u64(packed, mask);
#else
    uint64_t bits = 0;
    for (; mask && packed; mask &= mask - 1, packed >>= 1) {
        bits |= mask & (0 - mask) & (0 - (packed & 1));
    }
    return bits;
#endif
}

/** Gathers the bits under `mask` into the low end. */
FLEX_INLINE uint64_t flex_extract(uint64_t bits, uint64_t mask) {
#if defined(__BMI2__) && defined(__x86_64__)
    return _pext_u64(bits, mask);
#else
    uint64_t packed = 0;
    for (bits &= mask; bits; bits &= bits - 1) {
        packed |= flex_bit(flex_count(mask & ~bits & (bits - 1)));
    }
    return packed;
#endif
}

/** The index of the set bit that has `rank` set bits below it. */
FLEX_INLINE uint32_t flex_select(uint64_t bits, uint32_t rank) {
#if defined(__BMI2__) && defined(__x86_64__)
    return flex_lowest(_pdep_u64(flex_bit(rank), bits));
#else
    for (; rank; rank--) {
        bits &= bits - 1;
    }
    return flex_lowest(bits);
#endif
}

/** Shifts up by a positive `step` and down by a negative one, without masking. */
FLEX_INLINE uint64_t flex_shift(uint64_t bits, int32_t step) {
    return step >= 0 ? bits << step : bits >> -step;
}

FLEX_INLINE uint64_t flex_north(uint64_t bits) { return bits << 8; }
FLEX_INLINE uint64_t flex_south(uint64_t bits) { return bits >> 8; }
FLEX_INLINE uint64_t flex_east(uint64_t bits) { return (bits & ~FLEX_FILE_H) << 1; }
FLEX_INLINE uint64_t flex_west(uint64_t bits) { return (bits & ~FLEX_FILE_A) >> 1; }

/** Moves every cell by up to 7 files east and ranks north; what leaves the 8 by 8 is lost. */
FLEX_INLINE uint64_t flex_translate(uint64_t bits, int32_t files, int32_t ranks) {
    const uint64_t kept = files >= 0 ? 0xffU >> files : (0xffU << -files) & 0xffU;
    return flex_shift(bits & (kept * FLEX_FILE_A), 8 * ranks + files);
}

/** The cells that share a side with one of `bits`. */
FLEX_INLINE uint64_t flex_adjacent(uint64_t bits) {
    return flex_north(bits) | flex_south(bits) | flex_east(bits) | flex_west(bits);
}

/** The cells that share only a corner with one of `bits`. */
FLEX_INLINE uint64_t flex_diagonal(uint64_t bits) {
    const uint64_t beside = flex_east(bits) | flex_west(bits);
    return flex_north(beside) | flex_south(beside);
}

/** The `width` by `height` cells at a1; each is 1 to 8. */
FLEX_INLINE uint64_t flex_rectangle(uint32_t width, uint32_t height) {
    return ((flex_bit(width) - 1) * FLEX_FILE_A) >> (64 - 8 * height);
}

/** Swaps the bits under `mask` with those `distance` above them. */
FLEX_INLINE uint64_t flex_swap_bits(uint64_t bits, uint64_t mask, uint32_t distance) {
    const uint64_t differing = ((bits >> distance) ^ bits) & mask;
    return bits ^ differing ^ (differing << distance);
}

/** Mirrors a board that is `width` wide, east for west. */
FLEX_INLINE uint64_t flex_mirror_files(uint64_t bits, uint32_t width) {
    bits = flex_swap_bits(bits, UINT64_C(0x5555555555555555), 1);
    bits = flex_swap_bits(bits, UINT64_C(0x3333333333333333), 2);
    return flex_swap_bits(bits, UINT64_C(0x0f0f0f0f0f0f0f0f), 4) >> (8 - width);
}

/** Mirrors a board that is `height` high, north for south. */
FLEX_INLINE uint64_t flex_mirror_ranks(uint64_t bits, uint32_t height) {
#if defined(__GNUC__)
    bits = __builtin_bswap64(bits);
#else
    bits = flex_swap_bits(bits, UINT64_C(0x00ff00ff00ff00ff), 8);
    bits = flex_swap_bits(bits, UINT64_C(0x0000ffff0000ffff), 16);
    bits = bits << 32 | bits >> 32;
#endif
    return bits >> (64 - 8 * height);
}

/** Mirrors in the diagonal through a1. */
FLEX_INLINE uint64_t flex_transpose(uint64_t bits) {
    bits = flex_swap_bits(bits, UINT64_C(0x00aa00aa00aa00aa), 7);
    bits = flex_swap_bits(bits, UINT64_C(0x0000cccc0000cccc), 14);
    return flex_swap_bits(bits, UINT64_C(0x00000000f0f0f0f0), 28);
}

/** One of a board's images: 0 to 3 are the identity and the mirrors of any rectangle (1 files,
 * 2 ranks, 3 both); 4 to 7 are those transposed, for a square. */
FLEX_INLINE uint64_t flex_symmetry(uint64_t bits, uint32_t which, uint32_t width, uint32_t height) {
    bits = which & 1 ? flex_mirror_files(bits, width) : bits;
    bits = which & 2 ? flex_mirror_ranks(bits, height) : bits;
    return which & 4 ? flex_transpose(bits) : bits;
}

/** Writes one move for each bit, `base` plus its index, and returns how many. */
FLEX_INLINE uint32_t flex_list_bits(uint64_t bits, flex_move base, flex_move *moves) {
    uint32_t count = 0;
    while (bits) {
        moves[count++] = base + flex_pop(&bits);
    }
    return count;
}

/** SplitMix64, the generator behind everything that is stable from a seed. */
FLEX_INLINE uint64_t flex_random(uint64_t *state) {
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/** Scales the high half of `random` to a number below `limit`. */
FLEX_INLINE uint32_t flex_below(uint64_t random, uint32_t limit) {
    return (uint32_t)(((random >> 32) * limit) >> 32);
}

/** The index of a uniformly random bit, as a move; FLEX_NO_MOVE if there is none. */
FLEX_INLINE flex_move flex_random_bit(uint64_t bits, uint64_t random) {
    return bits ? flex_select(bits, flex_below(random, flex_count(bits))) : FLEX_NO_MOVE;
}

/* Wide boards: flex_b128 and flex_b256, each with the functions of flex/wide.h. */
#define FLEX_WIDE flex_b128
#define FLEX_WIDE_WORDS 2
#include <flex/wide.h>
#define FLEX_WIDE flex_b256
#define FLEX_WIDE_WORDS 4
#include <flex/wide.h>

#endif
