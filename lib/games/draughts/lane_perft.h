/* Perft in lanes. Each ply has a queue of boards, which is emptied into the next once it is long
 * enough, so the lanes are always full and nothing branches on a single board. */
#ifndef FLEX_GAMES_DRAUGHTS_LANE_PERFT_H
#define FLEX_GAMES_DRAUGHTS_LANE_PERFT_H

#include "games/draughts/lanes.h"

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

FLEX_INLINE lane_board queued_lanes(const queue *boards, uint32_t first) {
    return (lane_board){*(const lanes *)&boards->own[first], *(const lanes *)&boards->enemy[first],
                        *(const lanes *)&boards->kings[first], in_every_lane(boards->flags)};
}

FLEX_INLINE board queued_board(const queue *boards, uint32_t index) {
    return (board){boards->own[index], boards->enemy[index], boards->kings[index], boards->flags};
}

FLEX_INLINE void enqueue(queue *boards, const board *at) {
    boards->own[boards->count] = at->own;
    boards->enemy[boards->count] = at->enemy;
    boards->kings[boards->count++] = at->kings;
}

/* Each byte of an entry is the next lane of the set that is its index. */
static const uint32_t lanes_of_set[1 << LANES] = {0,     0,       1,       0x100,    2,     0x200,
                                                  0x201, 0x20100, 3,       0x300,    0x301, 0x30100,
                                                  0x302, 0x30200, 0x30201, 0x3020100};

/* Writes the lanes in `set` from `count` on, and returns the new count. */
FLEX_INLINE uint32_t enqueue_lanes(queue *boards, uint32_t count, const lane_board *at,
                                   uint32_t set) {
    const lanes kept = (lanes)_mm256_cvtepu8_epi64(_mm_cvtsi32_si128((int)lanes_of_set[set]));
    const __m256i halves = (__m256i)(kept << 1 | kept << 33 | flex_bit(32));
    _mm256_storeu_si256((void *)&boards->own[count],
                        _mm256_permutevar8x32_epi32((__m256i)at->own, halves));
    _mm256_storeu_si256((void *)&boards->enemy[count],
                        _mm256_permutevar8x32_epi32((__m256i)at->enemy, halves));
    _mm256_storeu_si256((void *)&boards->kings[count],
                        _mm256_permutevar8x32_epi32((__m256i)at->kings, halves));
    return count + flex_count(set);
}

/* Some of the boards of a queue. */
typedef struct selection {
    uint32_t count;
    uint8_t indices[QUEUE_ROOM];
} selection;

FLEX_INLINE void select_lanes(selection *some, uint32_t first, lanes wanted) {
    const uint32_t set = lane_set(wanted);
    const uint32_t indices = lanes_of_set[set] + first * 0x01010101;
    memcpy(&some->indices[some->count], &indices, sizeof indices);
    some->count += flex_count(set);
}

/* Fills the last lanes with the vacant board. */
FLEX_INLINE void pad(selection *some) { memset(&some->indices[some->count], VACANT, LANES); }

FLEX_INLINE lanes gather(const uint64_t *words, const uint8_t *indices) {
    return (lanes){words[indices[0]], words[indices[1]], words[indices[2]], words[indices[3]]};
}

FLEX_INLINE lane_board selected_lanes(const queue *boards, const selection *some, uint32_t first) {
    const uint8_t *indices = &some->indices[first];
    return (lane_board){gather(boards->own, indices), gather(boards->enemy, indices),
                        gather(boards->kings, indices), in_every_lane(boards->flags)};
}

/* Finds the captures of the boards that have just one second jump and no third, which is most of
 * those with any. Then each first jump starts one move. */
FLEX_INLINE lane_moves find_double_jumps(const variant *rules, const lane_board *at) {
    const lanes empty = ~(at->own | at->enemy);
    const lanes first = lane_short_jumps(rules, at);
    const lanes landings = lane_jump_ends(rules, first) & empty;
    const lanes second = lane_onward_jumps(rules, at, landings);
    const lanes ends = lane_jump_ends(rules, second);
    lanes hard = (second & (second - 1)) | (lane_onward_jumps(rules, at, ends) & ~second) |
                 ((landings | ends) & lane_crowning_cells(rules, at)) | is_zero(second);
    if (rules->flying) {
        hard |= at->own & at->kings;
    }
    if (!rules->priority) {
        return (lane_moves){.choices = first, .simple = is_zero(hard)};
    }
    /* Only the jumps that lead to the second one count. Men here capture forward only. */
    const lanes north = lane_northbound(at);
    const lanes upper_end = ends & (ends - 1);
    const lanes junction = upper_end ^ (ends & north);
    const lanes leading = lane_jumps_over(at->own & north, at->own & ~north, at->enemy, junction);
    const lanes involved = leading | second;
    hard |= at->kings & (at->own | involved | involved >> 1);
    return (lane_moves){.choices = leading, .simple = is_zero(hard)};
}

FLEX_INLINE uint64_t lane_sum(lanes sums) { return sums[0] + sums[1] + sums[2] + sums[3]; }

FLEX_INLINE uint64_t count_leftovers(const draughts_config *config, const queue *boards,
                                     selection *left) {
    selection hardest; /* by their places in `left` */
    hardest.count = 0;
    lanes sums = {0};
    pad(left);
    for (uint32_t first = 0; first < left->count; first += LANES) {
        const lane_board at = selected_lanes(boards, left, first);
        const lane_moves found = find_double_jumps(rules_of(config), &at);
        sums += count_in_lanes(found.choices & found.simple);
        select_lanes(&hardest, first, ~found.simple);
    }
    uint64_t nodes = lane_sum(sums);
    for (uint32_t i = 0; i < hardest.count; i++) {
        const board at = queued_board(boards, left->indices[hardest.indices[i]]);
        nodes += count_proper(config, &at);
    }
    return nodes;
}

static uint64_t count_last_ply(const draughts_config *config, const queue *boards, uint32_t count) {
    selection left;
    left.count = 0;
    lanes sums = {0};
    for (uint32_t first = 0; first < count; first += LANES) {
        const lane_board at = queued_lanes(boards, first);
        const lane_moves found = find_lane_moves(rules_of(config), &at);
        sums += count_in_lanes(found.choices & found.simple);
        select_lanes(&left, first, ~found.simple);
    }
    return lane_sum(sums) + count_leftovers(config, boards, &left);
}

static uint64_t drain(flex_perft_run *run, queue *boards);

static uint64_t expand_leftovers(flex_perft_run *run, queue *boards, const selection *left) {
    const draughts_config *config = run->engine->config;
    flex_move *moves = run->moves + (size_t)(boards->depth - 1) * config->max_moves;
    queue *children = boards - 1;
    uint64_t nodes = 0;
    for (uint32_t i = 0; i < left->count; i++) {
        const board at = queued_board(boards, left->indices[i]);
        for (uint32_t count = list_proper(config, &at, moves); count--;) {
            board next;
            play(config, &at, moves[count], &next);
            enqueue(children, &next);
            nodes += children->count >= QUEUE_FULL ? drain(run, children) : 0;
        }
    }
    return nodes;
}

/* Plays all `choices`, which are all steps or all jumps, into the children's queue. */
FLEX_INLINE uint64_t expand_lanes(flex_perft_run *run, queue *children, uint32_t *queued,
                                  const lane_board *at, lanes choices, bool stepping) {
    const variant *rules = rules_of(run->engine->config);
    uint64_t nodes = 0;
    for (uint32_t set; (set = lane_set(~is_zero(choices))); choices &= choices - 1) {
        lanes quiet;
        const lane_board next = play_in_lanes(rules, at, choices & -choices,
                                              in_every_lane(stepping ? UINT64_MAX : 0), &quiet);
        *queued = enqueue_lanes(children, *queued, &next, set);
        if (*queued >= QUEUE_FULL) {
            children->count = *queued;
            nodes += drain(run, children);
            *queued = 0;
        }
    }
    return nodes;
}

/* A board has many steps but few jumps, so sorting the two kinds apart keeps the lanes busy. */
static uint64_t expand(flex_perft_run *run, queue *boards, uint32_t count) {
    const variant *rules = rules_of(run->engine->config);
    selection steppers, jumpers, left;
    steppers.count = jumpers.count = left.count = 0;
    for (uint32_t first = 0; first < count; first += LANES) {
        const lane_board at = queued_lanes(boards, first);
        const lane_moves found = find_lane_moves(rules, &at);
        select_lanes(&steppers, first, found.simple & found.stepping);
        select_lanes(&jumpers, first, found.simple & ~found.stepping);
        select_lanes(&left, first, ~found.simple);
    }
    queue *children = boards - 1;
    uint32_t queued = children->count;
    uint64_t nodes = 0;
    pad(&steppers);
    pad(&jumpers);
    for (uint32_t first = 0; first < steppers.count; first += LANES) {
        const lane_board at = selected_lanes(boards, &steppers, first);
        nodes += expand_lanes(run, children, &queued, &at, lane_short_steps(rules, &at), true);
    }
    for (uint32_t first = 0; first < jumpers.count; first += LANES) {
        const lane_board at = selected_lanes(boards, &jumpers, first);
        nodes += expand_lanes(run, children, &queued, &at, lane_short_jumps(rules, &at), false);
    }
    children->count = queued;
    return nodes + expand_leftovers(run, boards, &left);
}

/* Empties a queue, and returns the leaves that this brought to light. */
static uint64_t drain(flex_perft_run *run, queue *boards) {
    while (boards->count % LANES) {
        enqueue(boards, &(board){0});
    }
    const uint32_t count = boards->count;
    boards->count = 0;
    if (flex_poll(run->poller, (int32_t)count)) {
        return 0;
    }
    return boards->depth == 1 ? count_last_ply(run->engine->config, boards, count)
                              : expand(run, boards, count);
}

static uint64_t perft_in_lanes(flex_perft_run *run, const void *state, uint32_t depth) {
    queue *queues = run->workspace;
    for (uint32_t left = 1; left <= depth; left++) {
        queue *boards = &queues[left - 1];
        boards->own[VACANT] = boards->enemy[VACANT] = boards->kings[VACANT] = 0;
        boards->flags = (colour_to_move(state) + depth - left) & BLACK_TO_MOVE;
        boards->count = 0;
        boards->depth = left;
    }
    enqueue(&queues[depth - 1], state);
    uint64_t nodes = 0;
    while (depth--) {
        nodes += drain(run, &queues[depth]);
    }
    return nodes;
}

#endif
