/* The bitboards of more than 64 cells. Include flex/board.h, which reads this file once for
 * flex_b128 and once for flex_b256: `both` below is flex_b128_both and flex_b256_both. */
#ifdef FLEX_WIDE

#define FLEX_WIDE_JOIN(type, verb) type##_##verb
#define FLEX_WIDE_NAME(type, verb) FLEX_WIDE_JOIN(type, verb)
#define FLEX_WIDE_FN(verb) FLEX_WIDE_NAME(FLEX_WIDE, verb)
#if defined(__GNUC__)
#define FLEX_EACH_WORD _Pragma("GCC unroll 4") for (uint32_t i = 0; i < FLEX_WIDE_WORDS; i++)
#else
#define FLEX_EACH_WORD for (uint32_t i = 0; i < FLEX_WIDE_WORDS; i++)
#endif

typedef struct FLEX_WIDE {
    uint64_t words[FLEX_WIDE_WORDS];
} FLEX_WIDE;

FLEX_INLINE FLEX_WIDE FLEX_WIDE_FN(bit)(uint32_t index) {
    FLEX_WIDE board;
    FLEX_EACH_WORD { board.words[i] = (uint64_t)(index / 64 == i) << (index % 64); }
    return board;
}

FLEX_INLINE uint32_t FLEX_WIDE_FN(has)(FLEX_WIDE board, uint32_t index) {
    return (uint32_t)(board.words[index / 64] >> (index % 64)) & 1;
}

FLEX_INLINE FLEX_WIDE FLEX_WIDE_FN(both)(FLEX_WIDE a, FLEX_WIDE b) {
    FLEX_EACH_WORD { a.words[i] &= b.words[i]; }
    return a;
}

FLEX_INLINE FLEX_WIDE FLEX_WIDE_FN(either)(FLEX_WIDE a, FLEX_WIDE b) {
    FLEX_EACH_WORD { a.words[i] |= b.words[i]; }
    return a;
}

FLEX_INLINE FLEX_WIDE FLEX_WIDE_FN(toggle)(FLEX_WIDE a, FLEX_WIDE b) {
    FLEX_EACH_WORD { a.words[i] ^= b.words[i]; }
    return a;
}

FLEX_INLINE FLEX_WIDE FLEX_WIDE_FN(without)(FLEX_WIDE a, FLEX_WIDE b) {
    FLEX_EACH_WORD { a.words[i] &= ~b.words[i]; }
    return a;
}

FLEX_INLINE uint32_t FLEX_WIDE_FN(any)(FLEX_WIDE board) {
    uint64_t bits = 0;
    FLEX_EACH_WORD { bits |= board.words[i]; }
    return bits != 0;
}

FLEX_INLINE uint32_t FLEX_WIDE_FN(count)(FLEX_WIDE board) {
    uint32_t count = 0;
    FLEX_EACH_WORD { count += flex_count(board.words[i]); }
    return count;
}

/** Shifts up by a positive `step` and down by a negative one; it is 1 to 63 either way. */
FLEX_INLINE FLEX_WIDE FLEX_WIDE_FN(shift)(FLEX_WIDE board, int32_t step) {
    FLEX_WIDE shifted;
    FLEX_EACH_WORD {
        const uint64_t below = i > 0 ? board.words[i - 1] : 0;
        const uint64_t above = i + 1 < FLEX_WIDE_WORDS ? board.words[i + 1] : 0;
        shifted.words[i] = step > 0 ? board.words[i] << step | below >> (64 - step)
                                    : board.words[i] >> -step | above << (64 + step);
    }
    return shifted;
}

/** Removes the lowest bit and returns its index; the board is not empty. */
FLEX_INLINE uint32_t FLEX_WIDE_FN(pop)(FLEX_WIDE *board) {
    uint32_t i = 0;
    while (i + 1 < FLEX_WIDE_WORDS && !board->words[i]) {
        i++;
    }
    return 64 * i + flex_pop(&board->words[i]);
}

/** The index of the set bit that has `rank` set bits below it. */
FLEX_INLINE uint32_t FLEX_WIDE_FN(select)(FLEX_WIDE board, uint32_t rank) {
    uint32_t i = 0;
    while (i + 1 < FLEX_WIDE_WORDS && rank >= flex_count(board.words[i])) {
        rank -= flex_count(board.words[i++]);
    }
    return 64 * i + flex_select(board.words[i], rank);
}

/** Writes one move for each bit, `base` plus its index, and returns how many. */
FLEX_INLINE uint32_t FLEX_WIDE_FN(list)(FLEX_WIDE board, flex_move base, flex_move *moves) {
    uint32_t count = 0;
    FLEX_EACH_WORD {
        count += flex_list_bits(board.words[i], base + UINT64_C(64) * i, moves + count);
    }
    return count;
}

#undef FLEX_EACH_WORD
#undef FLEX_WIDE_FN
#undef FLEX_WIDE_NAME
#undef FLEX_WIDE_JOIN
#undef FLEX_WIDE_WORDS
#undef FLEX_WIDE

#endif
