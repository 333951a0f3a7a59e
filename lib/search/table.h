/* The transposition table, which threads share without locks. */
#ifndef FLEX_SEARCH_TABLE_H
#define FLEX_SEARCH_TABLE_H

#include "kernels/step.h"
#include "search/score.h"

#include <stdatomic.h>

enum { FLEX_BOUND_LOWER = 1, FLEX_BOUND_UPPER = 2, FLEX_BOUND_EXACT = 3 };

enum {
    FLEX_MEMO_COMPLETE = 4,  /* the score owes nothing to a horizon or to the history */
    FLEX_MEMO_UNREDUCED = 8, /* every move was searched to the full depth */
    FLEX_MEMO_NO_MOVE = FLEX_MAX_MOVES
};

/* What a search found out about a position. */
typedef struct flex_memo {
    int32_t score;  /* with distances counted from that position */
    uint32_t move;  /* an index into its useful moves, or FLEX_MEMO_NO_MOVE */
    int32_t depth;  /* 1 to 255 */
    uint32_t flags; /* a FLEX_BOUND_ value and FLEX_MEMO_ bits */
} flex_memo;

/* `check` is the key xor the data, so a slot torn between two writers matches no key. */
typedef struct flex_memo_slot {
    _Atomic uint64_t check;
    _Atomic uint64_t data;
} flex_memo_slot;

enum { FLEX_MEMO_WAYS = FLEX_LINE_BYTES / sizeof(flex_memo_slot) };

typedef struct flex_memo_table {
    flex_memo_slot *slots;
    uint32_t lines;
    uint8_t age; /* goes up with each run */
} flex_memo_table;

/* From the top: 28 bits of score, 16 of move, 4 of flags, 8 of depth and 8 of age. */
static inline uint64_t flex_memo_pack(flex_memo memo, uint8_t age) {
    return (uint64_t)(memo.score + FLEX_SCORE_UNBOUNDED) << 36 | (uint64_t)memo.move << 20 |
           (uint64_t)memo.flags << 16 | (uint64_t)memo.depth << 8 | age;
}

static inline flex_memo flex_memo_unpack(uint64_t data) {
    return (flex_memo){(int32_t)(data >> 36) - FLEX_SCORE_UNBOUNDED,
                       (uint32_t)(data >> 20) & 0xffff, (int32_t)(data >> 8) & 0xff,
                       (uint32_t)(data >> 16) & 0xf};
}

/* The position's hash picks the line; its key may hold more, such as the plies left. */
static inline flex_memo_slot *flex_memo_line(const flex_memo_table *table, uint64_t hash) {
    return table->slots + (size_t)flex_below(hash, table->lines) * FLEX_MEMO_WAYS;
}

/* Without a match, the memo has no bound and no move. */
static inline flex_memo flex_memo_find(const flex_memo_slot *line, uint64_t key) {
    for (uint32_t way = 0; way < FLEX_MEMO_WAYS; way++) {
        const uint64_t data = atomic_load_explicit(&line[way].data, memory_order_relaxed);
        if ((atomic_load_explicit(&line[way].check, memory_order_relaxed) ^ data) == key) {
            return flex_memo_unpack(data);
        }
    }
    return (flex_memo){0, FLEX_MEMO_NO_MOVE, 0, 0};
}

/* Takes the position's own slot, or else the shallowest and oldest. */
static inline void flex_memo_store(flex_memo_slot *line, uint64_t key, flex_memo memo,
                                   uint8_t age) {
    flex_memo_slot *victim = line;
    int32_t least = INT32_MAX;
    for (uint32_t way = 0; way < FLEX_MEMO_WAYS; way++) {
        const uint64_t data = atomic_load_explicit(&line[way].data, memory_order_relaxed);
        const int32_t depth = flex_memo_unpack(data).depth;
        const int32_t worth = depth ? depth - 4 * (uint8_t)(age - data) : INT32_MIN;
        if ((atomic_load_explicit(&line[way].check, memory_order_relaxed) ^ data) == key) {
            if (worth > memo.depth + 2 && !(memo.flags & FLEX_MEMO_COMPLETE)) {
                return;
            }
            victim = &line[way];
            break;
        }
        if (worth < least) {
            least = worth;
            victim = &line[way];
        }
    }
    const uint64_t data = flex_memo_pack(memo, age);
    atomic_store_explicit(&victim->data, data, memory_order_relaxed);
    atomic_store_explicit(&victim->check, key ^ data, memory_order_relaxed);
}

#endif
