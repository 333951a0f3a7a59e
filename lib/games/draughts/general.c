/* The hooks for any options: the generator with its rules read at run time, and on top of it
 * huffing and optional capture. They read past the board only while it is JUDGING or in `apply`. */
#include "games/draughts/general.h"

#if !defined(GENERAL_IS_SMALL) || !defined(FLEX_PATH_AVX2)

#ifdef GENERAL_IS_SMALL
#undef FLEX_INLINE
#undef UNROLLED
#define FLEX_INLINE static inline
#define UNROLLED
#endif

#include "games/draughts/evaluation.h"
#include "games/draughts/ordering.h"

static uint32_t list_answers(const draughts_config *config, const full_state *state,
                             flex_move *moves) {
    const board before = take_back(state);
    const uint32_t proper = list_moves(config, &before, moves);
    uint64_t huffable = 0;
    for (uint32_t i = 0; i < proper; i++) {
        huffable |= flex_bit(move_from(moves[i]));
    }
    moves[0] = answer_move(ACCEPT);
    moves[1] = answer_move(FORCE);
    return 2 + flex_list_bits(huffable, answer_move(HUFF), moves + 2);
}

/* Adds the steps and the lesser captures to the `proper` captures in `moves`, and returns the new
 * count. With huffing they are faults. */
static uint32_t add_other_moves(const draughts_config *config, const board *at, flex_move *moves,
                                uint32_t proper) {
    enum { MOST_STEPS = 4 * 64 }; /* one for each cell and direction */
    const form *rules = &config->rules;
    flex_move steps[MOST_STEPS];
    const uint32_t step_count = list_steps(rules, at, steps);
    capture_search search = {.config = config, .at = at, .moves = moves, .count = proper};
    for (uint32_t i = 0; i < step_count && search.count < config->max_moves; i++) {
        moves[search.count++] = steps[i];
    }
    for (uint64_t pieces = rules->priorities ? capturers(rules, at) : 0; pieces;) {
        search_captures(&search, flex_pop(&pieces));
    }
    for (uint32_t i = proper; i < search.count && config->huffing; i++) {
        moves[i] |= MOVE_IS_FAULT;
    }
    return search.count;
}

static bool may_miss_capture(const draughts_config *config, const board *at) {
    return (config->huffing || config->optional_capture) && !(at->flags & (FORCED | DRAWN));
}

static uint32_t general_moves(const void *config, const void *state, flex_move *moves) {
    const board *at = state;
    if (at->flags & JUDGING) {
        return list_answers(config, state, moves);
    }
    const uint32_t count = list_moves(config, at, moves);
    return may_miss_capture(config, at) && count && capture_bits(moves[0])
               ? add_other_moves(config, at, moves, count)
               : count;
}

static uint32_t answer_fault(const full_state *state, flex_move move, board *next) {
    if (move_answer(move) == ACCEPT) {
        *next = state->now;
        next->flags ^= JUDGING;
        return FLEX_QUIET;
    }
    const uint64_t huffed = move_answer(move) == HUFF ? flex_bit(move_from(move)) : 0;
    *next = take_back(state);
    next->own &= ~huffed;
    next->kings &= ~huffed;
    next->flags |= FORCED;
    return flex_count(huffed) == flex_count(state->pending.taken) ? FLEX_QUIET : FLEX_PROGRESS;
}

static fault record_fault(const form *rules, const board *before, flex_move move,
                          const board *after) {
    const uint64_t taken = move_taken(rules, before, move);
    return (fault){.taken = taken,
                   .taken_kings = (uint32_t)flex_extract(before->kings, taken),
                   .from = (uint8_t)move_from(move),
                   .to = (uint8_t)move_to(move),
                   .crowned =
                       (after->kings >> move_to(move) & 1) > (before->kings >> move_from(move) & 1),
                   .first_king = ((after->flags ^ before->flags) & (3 * HAD_KING)) != 0};
}

static uint32_t general_apply(const void *config, const void *state, flex_move move, void *next) {
    const draughts_config *game = config;
    full_state *after = next;
    if (move_answer(move)) {
        after->pending = (fault){0};
        return answer_fault(state, move, &after->now);
    }
    const uint32_t effect = move_and_count(config, state, move, after);
    after->now.flags &= ~(uint64_t)FORCED;
    if (move & MOVE_IS_FAULT) {
        after->pending = record_fault(&game->rules, state, move, &after->now);
        after->now.flags |= JUDGING;
        return effect & FLEX_PROGRESS;
    }
    /* The board after a faulty capture that was taken back may yet come about. */
    return game->huffing && game->rules.priorities ? effect & FLEX_PROGRESS : effect;
}

/* Whether the moves may be other than the generator's. */
static bool has_other_moves(const draughts_config *config, const board *at) {
    return may_miss_capture(config, at) &&
           ((at->flags & JUDGING) || can_capture(&config->rules, at));
}

static uint32_t general_count_moves(const void *config, const void *state) {
    if (!has_other_moves(config, state)) {
        return count_moves(config, state);
    }
    flex_move moves[FLEX_MAX_MOVES];
    return general_moves(config, state, moves);
}

static uint32_t general_is_over(const void *config, const void *state) {
    return !(((const board *)state)->flags & JUDGING) && is_over(config, state);
}

static flex_move general_random_move(const void *config, const void *state, uint64_t random) {
    if (!has_other_moves(config, state)) {
        return random_move(config, state, random);
    }
    flex_move moves[FLEX_MAX_MOVES];
    const uint32_t count = general_moves(config, state, moves);
    return count ? moves[flex_below(random, count)] : FLEX_NO_MOVE;
}

/* A fault can always be answered by `force`, so it is never better than a proper capture. */
static uint32_t general_noisy_moves(const void *config, const void *state, flex_move *moves) {
    const draughts_config *game = config;
    if (((const board *)state)->flags & JUDGING) {
        return list_answers(config, state, moves) + FLEX_FORCED;
    }
    const uint32_t count = noisy_moves(config, state, moves);
    return game->optional_capture ? count % FLEX_FORCED : count;
}

#ifdef GENERAL_IS_SMALL
#define GENERAL_KERNELS NULL
#else
static const flex_kernels kernels;
#define GENERAL_KERNELS (&kernels)
#endif

#define GENERAL_HOOKS                                                                              \
    DRAUGHTS_SHARED_HOOKS, .kernels = GENERAL_KERNELS, .mover = mover, .moves = general_moves,     \
                           .apply = general_apply, .count_moves = general_count_moves,             \
                           .is_over = general_is_over, .random_move = general_random_move,         \
                           .evaluate = evaluate, .rank_moves = rank_moves,                         \
                           .noisy_moves = general_noisy_moves

/* The two share their kernels: without the double score, `scores` leaves both at 0. */
const flex_hooks FLEX_PATH(flex_draughts_general_hooks) = {GENERAL_HOOKS};
const flex_hooks FLEX_PATH(flex_draughts_general_scored_hooks) = {GENERAL_HOOKS,
                                                                  .scores = flex_draughts_scores};

#ifndef GENERAL_IS_SMALL
#define KERNEL_NAME kernels
#define KERNEL_HOOKS FLEX_PATH(flex_draughts_general_scored_hooks)
#define KERNEL_STATE full_state
#include "kernels/instantiate.h"
#endif

#endif
