/* Perft with AVX2, breadth first. Each ply has a queue of boards, which is emptied into the next
 * once it is long enough, so the vectors are always full and little branches on a single board. */
#ifndef FLEX_GAMES_DRAUGHTS_SIMD_PERFT_H
#define FLEX_GAMES_DRAUGHTS_SIMD_PERFT_H

#include "games/draughts/simd_captures.h"
#include "games/draughts/simd_queue.h"

/* What the flying kings of a board can do. */
typedef struct king_moves {
    vector step_counts; /* in bytes */
    vector captures;    /* not zero where there is one */
} king_moves;

FLEX_INLINE king_moves find_king_moves(const form *rules, const vector_board *at) {
    const vector kings = vector_flying_kings(rules, at);
    const vector empty = vector_empty(rules, at);
    king_moves found = {{0}, {0}};
    if (!rules->flying_kings || all_zero(kings)) {
        return found;
    }
    FOR_EACH_DIRECTION(index) {
        const vector reach = vector_slide(rules, kings, empty, index, true);
        const vector victims = vector_shift(rules, reach, index, 1) & at->enemy;
        found.step_counts += count_in_bytes(reach ^ kings);
        found.captures |= vector_shift(rules, victims, index, 1) & empty;
    }
    return found;
}

/* The moves of the boards with multiple captures or captures by a flying king. */
static inline uint64_t count_hard_boards(const draughts_config *config, const queue *boards,
                                         selection *hard) {
    selection hardest; /* by their places in `hard` */
    hardest.count = 0;
    vector sums = {0};
    pad(hard);
    for (uint32_t first = 0; first < hard->count; first += LANES) {
        const vector_board at = selected_boards(boards, hard, first);
        const capture_count found = count_captures(rules_of(config), &at);
        sums += found.moves & is_zero(found.hard);
        select_lanes(&hardest, first, vector_any(found.hard));
    }
    uint64_t nodes = lane_sum(sums);
    for (uint32_t i = 0; i < hardest.count; i++) {
        const board at = queued_board(boards, hard->indices[hardest.indices[i]]);
        nodes += count_chains(config, at, capturers(rules_of(config), &at));
    }
    return nodes;
}

static inline uint64_t count_last_ply(const draughts_config *config, const queue *boards,
                                      uint32_t count) {
    const form *rules = rules_of(config);
    selection hard;
    hard.count = 0;
    vector sums = {0};
    for (uint32_t first = 0; first < count; first += LANES) {
        const vector_board at = queued_boards(boards, first);
        const simple_moves found = find_simple_moves(rules, &at);
        const king_moves kings = find_king_moves(rules, &at);
        const vector simple = is_zero(found.hard | kings.captures);
        vector counts = count_in_bytes(found.moves.first) + (kings.step_counts & found.stepping);
        if (is_10x10(&rules->grid)) {
            counts += count_in_bytes(found.moves.second);
        }
        sums += add_bytes(counts) & simple;
        select_lanes(&hard, first, ~simple);
    }
    return lane_sum(sums) + count_hard_boards(config, boards, &hard);
}

static inline uint64_t drain(flex_perft_run *run, queue *boards);

/* The queue that is being filled. Its count is kept here, where it can stay in a register. */
typedef struct expansion {
    flex_perft_run *run;
    queue *children;
    uint32_t count;
    uint64_t nodes; /* the leaves that were counted when it was full */
} expansion;

FLEX_INLINE void drain_if_full(expansion *out) {
    if (out->count >= QUEUE_FULL) {
        out->children->count = out->count;
        out->nodes += drain(out->run, out->children);
        out->count = 0;
    }
}

/* Plays one move in each lane where `wanted` is not zero. */
FLEX_INLINE void add_children(expansion *out, const vector_board *at, vector wanted, vector ends,
                              vector taken) {
    const vector_board next = vector_play(rules_of(out->run->engine->config), at, ends, taken);
    out->count = enqueue_lanes(out->children, out->count, &next, lane_set(vector_any(wanted)));
    drain_if_full(out);
}

/* Plays the moves in one word of a set. */
FLEX_INLINE void expand_word(expansion *out, const vector_board *at, vector word, bool second,
                             bool stepping) {
    const form *rules = rules_of(out->run->engine->config);
    for (; !all_zero(word); word &= word - 1) {
        const vector_move_set one = second ? (vector_move_set){.second = word & -word}
                                           : (vector_move_set){.first = word & -word};
        const vector_diagonals jump = vector_unpack_jumps(rules, one);
        if (stepping) {
            add_children(out, at, word, vector_step_ends(rules, one), (vector){0});
        } else {
            add_children(out, at, word, vector_jump_ends(rules, jump), vector_both(jump));
        }
    }
}

FLEX_INLINE void expand_set(expansion *out, const vector_board *at, vector_move_set set,
                            bool stepping) {
    expand_word(out, at, set.first, false, stepping);
    if (is_10x10(&rules_of(out->run->engine->config)->grid)) {
        expand_word(out, at, set.second, true, stepping);
    }
}

FLEX_INLINE void expand_king_steps(expansion *out, const vector_board *at) {
    const form *rules = rules_of(out->run->engine->config);
    for (vector kings = vector_flying_kings(rules, at); !all_zero(kings); kings &= kings - 1) {
        const vector from = kings & -kings;
        vector targets = {0};
        FOR_EACH_DIRECTION(index) {
            targets |= vector_slide(rules, from, vector_empty(rules, at), index, true);
        }
        for (targets ^= from; !all_zero(targets); targets &= targets - 1) {
            add_children(out, at, targets, from | (targets & -targets), (vector){0});
        }
    }
}

FLEX_INLINE void expand_hard_board(expansion *out, const board *at, flex_move *moves) {
    const draughts_config *config = out->run->engine->config;
    for (uint32_t count = list_chains(config, at, capturers(rules_of(config), at), moves);
         count--;) {
        board next;
        move_piece(config, at, moves[count], &next);
        out->count = enqueue(out->children, out->count, &next);
        drain_if_full(out);
    }
}

/* A board has many steps but few jumps, so sorting the two kinds apart keeps the lanes busy. */
static inline uint64_t expand(flex_perft_run *run, queue *boards, uint32_t count) {
    const draughts_config *config = run->engine->config;
    const form *rules = rules_of(config);
    selection steppers, jumpers, hard;
    steppers.count = jumpers.count = hard.count = 0;
    for (uint32_t first = 0; first < count; first += LANES) {
        const vector_board at = queued_boards(boards, first);
        const simple_moves found = find_simple_moves(rules, &at);
        const vector simple = is_zero(found.hard | find_king_moves(rules, &at).captures);
        select_lanes(&steppers, first, simple & found.stepping);
        select_lanes(&jumpers, first, simple & ~found.stepping);
        select_lanes(&hard, first, ~simple);
    }
    expansion out = {run, boards - 1, boards[-1].count, 0};
    pad(&steppers);
    pad(&jumpers);
    for (uint32_t first = 0; first < steppers.count; first += LANES) {
        const vector_board at = selected_boards(boards, &steppers, first);
        expand_set(&out, &at, vector_short_steps(rules, &at), true);
        if (rules->flying_kings) {
            expand_king_steps(&out, &at);
        }
    }
    for (uint32_t first = 0; first < jumpers.count; first += LANES) {
        const vector_board at = selected_boards(boards, &jumpers, first);
        expand_set(&out, &at, vector_pack_jumps(rules, vector_short_jumps(rules, &at)), false);
    }
    for (uint32_t i = 0; i < hard.count; i++) {
        const board at = queued_board(boards, hard.indices[i]);
        expand_hard_board(&out, &at, run->moves + (size_t)(boards->depth - 1) * config->max_moves);
    }
    out.children->count = out.count;
    return out.nodes;
}

/* Empties a queue, and returns the leaves that were counted meanwhile. */
static inline uint64_t drain(flex_perft_run *run, queue *boards) {
    uint32_t count = boards->count;
    while (count % LANES) {
        count = enqueue(boards, count, &(board){0});
    }
    boards->count = 0;
    if (flex_poll(run->poller, (int32_t)count)) {
        return 0;
    }
    return boards->depth == 1 ? count_last_ply(run->engine->config, boards, count)
                              : expand(run, boards, count);
}

static inline uint64_t perft_by_queues(flex_perft_run *run, const board *root, uint32_t depth) {
    queue *queues = run->workspace;
    for (uint32_t left = 1; left <= depth; left++) {
        open_queue(&queues[left - 1], (colour_to_move(root) + depth - left) & BLACK_TO_MOVE, left);
    }
    queues[depth - 1].count = enqueue(&queues[depth - 1], 0, root);
    uint64_t nodes = 0;
    while (depth--) {
        nodes += drain(run, &queues[depth]);
    }
    return nodes;
}

/* The queues do not count the plies of a drawn ending, so they get only the subtrees in which no
 * count can run out. */
static inline uint64_t perft_with_endings(flex_perft_run *run, const full_state *state,
                                          uint32_t depth) {
    const void *config = run->engine->config;
    if (state->now.flags & DRAWN) {
        return 0;
    }
    if (depth <= SHORTEST_ENDING && (!state->plies_left || depth <= state->plies_left)) {
        return perft_by_queues(run, &state->now, depth);
    }
    flex_move *moves = run->moves;
    const uint32_t count = list_moves(config, state, moves);
    uint64_t nodes = 0;
    run->moves += count;
    for (uint32_t i = 0; i < count && !flex_poll(run->poller, 1); i++) {
        full_state next;
        move_and_count(config, state, moves[i], &next);
        nodes += perft_with_endings(run, &next, depth - 1);
    }
    run->moves = moves;
    return nodes;
}

static inline uint64_t simd_perft(flex_perft_run *run, const void *state, uint32_t depth) {
    return rules_of(run->engine->config)->drawn_endings ? perft_with_endings(run, state, depth)
                                                        : perft_by_queues(run, state, depth);
}

#endif
