/* Queues of boards, stored so that four can be read or written at a time. */
#ifndef FLEX_GAMES_DRAUGHTS_SIMD_QUEUE_H
#define FLEX_GAMES_DRAUGHTS_SIMD_QUEUE_H

#include "games/draughts/simd.h"

/* The last place of a queue always holds an empty board. */
enum { QUEUE_FULL = 248, QUEUE_ROOM = QUEUE_FULL + 2 * LANES, VACANT = QUEUE_ROOM - 1 };

/* Boards with the same player to move. */
typedef struct queue {
    _Alignas(64) uint64_t own[QUEUE_ROOM];
    uint64_t enemy[QUEUE_ROOM];
    uint64_t kings[QUEUE_ROOM];
    uint64_t flags;
    uint32_t count;
    uint32_t depth; /* the plies left; the queue before this one has one fewer */
} queue;

_Static_assert(FLEX_MAX_PERFT_DEPTH * sizeof(queue) <= FLEX_WORKSPACE_BYTES, "one for each ply");

FLEX_INLINE void open_queue(queue *boards, uint32_t colour, uint32_t depth) {
    boards->own[VACANT] = boards->enemy[VACANT] = boards->kings[VACANT] = 0;
    boards->flags = colour;
    boards->count = 0;
    boards->depth = depth;
}

FLEX_INLINE vector_board queued_boards(const queue *boards, uint32_t first) {
    return (vector_board){*(const vector *)&boards->own[first],
                          *(const vector *)&boards->enemy[first],
                          *(const vector *)&boards->kings[first], broadcast(boards->flags)};
}

FLEX_INLINE board queued_board(const queue *boards, uint32_t index) {
    return (board){boards->own[index], boards->enemy[index], boards->kings[index], boards->flags};
}

/* Writes a board at `count`, and returns the new count. */
FLEX_INLINE uint32_t enqueue(queue *boards, uint32_t count, const board *at) {
    boards->own[count] = at->own;
    boards->enemy[count] = at->enemy;
    boards->kings[count] = at->kings;
    return count + 1;
}

/* The lanes of each set, lowest first, padded with 0. */
#define FOR_EACH_LANE_SET(entry)                                                                   \
    entry(0, 0, 0, 0), entry(0, 0, 0, 0), entry(1, 0, 0, 0), entry(0, 1, 0, 0), entry(2, 0, 0, 0), \
        entry(0, 2, 0, 0), entry(1, 2, 0, 0), entry(0, 1, 2, 0), entry(3, 0, 0, 0),                \
        entry(0, 3, 0, 0), entry(1, 3, 0, 0), entry(0, 1, 3, 0), entry(2, 3, 0, 0),                \
        entry(0, 2, 3, 0), entry(1, 2, 3, 0), entry(0, 1, 2, 3)
#define AS_BYTES(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)
#define AS_HALVES(a, b, c, d)                                                                      \
    { 2 * (a), 2 * (a) + 1, 2 * (b), 2 * (b) + 1, 2 * (c), 2 * (c) + 1, 2 * (d), 2 * (d) + 1 }

static const uint32_t lanes_of_set[1 << LANES] = {FOR_EACH_LANE_SET(AS_BYTES)};
static const int_vector halves_of_set[1 << LANES] = {FOR_EACH_LANE_SET(AS_HALVES)};

FLEX_INLINE void store_lanes(uint64_t *words, vector bits, uint32_t set) {
    const int_vector packed = __builtin_ia32_permvarsi256((int_vector)bits, halves_of_set[set]);
    memcpy(words, &packed, sizeof packed);
}

/* Writes the lanes in `set` from `count` on, and returns the new count. */
FLEX_INLINE uint32_t enqueue_lanes(queue *boards, uint32_t count, const vector_board *at,
                                   uint32_t set) {
    store_lanes(&boards->own[count], at->own, set);
    store_lanes(&boards->enemy[count], at->enemy, set);
    store_lanes(&boards->kings[count], at->kings, set);
    return count + flex_count(set);
}

/* Some of the boards of a queue. */
typedef struct selection {
    uint32_t count;
    uint8_t indices[QUEUE_ROOM];
} selection;

FLEX_INLINE void select_lanes(selection *some, uint32_t first, vector wanted) {
    const uint32_t set = lane_set(wanted);
    const uint32_t indices = lanes_of_set[set] + first * 0x01010101;
    memcpy(&some->indices[some->count], &indices, sizeof indices);
    some->count += flex_count(set);
}

/* Fills the last lanes with the vacant board. */
FLEX_INLINE void pad(selection *some) { memset(&some->indices[some->count], VACANT, LANES); }

FLEX_INLINE vector gather(const uint64_t *words, const uint8_t *indices) {
    return (vector){words[indices[0]], words[indices[1]], words[indices[2]], words[indices[3]]};
}

FLEX_INLINE vector_board selected_boards(const queue *boards, const selection *some,
                                         uint32_t first) {
    const uint8_t *indices = &some->indices[first];
    return (vector_board){gather(boards->own, indices), gather(boards->enemy, indices),
                          gather(boards->kings, indices), broadcast(boards->flags)};
}

#endif
