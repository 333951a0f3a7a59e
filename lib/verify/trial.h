/* One game under the conformance suite. */
#ifndef FLEX_VERIFY_TRIAL_H
#define FLEX_VERIFY_TRIAL_H

#include "core/game.h"
#include "tree/limits.h"

#include <flex/count.h>

typedef struct flex_trial {
    flex_game *game;
    const flex_variant *variant;
    const flex_engine *engine;
    const flex_hooks *hooks;
    const void *config;
    uint64_t random;
    flex_error error; /* the first broken contract, or the first call that failed */

    /* The position under test. */
    const void *state;
    uint32_t count;
    flex_move moves[FLEX_MAX_MOVES];

    flex_move other_moves[FLEX_MAX_MOVES];
    int32_t ranks[FLEX_MAX_MOVES];
    uint64_t states[]; /* room for FLEX_MAX_MOVES */
} flex_trial;

/* Each check returns false once `error` is filled. */

/* Records a broken contract, with the game and the position. */
FLEX_PRINTF(2, 3) void flex_trial_fail(flex_trial *trial, const char *format, ...);

#define REQUIRE(trial, condition, ...)                                                             \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            flex_trial_fail(trial, __VA_ARGS__);                                                   \
            return false;                                                                          \
        }                                                                                          \
    } while (0)

/* Makes `state` the position under test, and lists its moves. */
bool flex_trial_enter(flex_trial *trial, const void *state);

bool flex_trial_has_move(const flex_trial *trial, flex_move move);

static inline bool flex_trial_same(const flex_trial *trial, const void *a, const void *b) {
    return !memcmp(a, b, trial->engine->state_size);
}

static inline uint32_t flex_trial_below(flex_trial *trial, uint32_t limit) {
    return flex_below(flex_random(&trial->random), limit);
}

/* The position's moves, ending and pieces, and the optional hooks against the required ones. */
bool flex_check_rules(flex_trial *trial);
bool flex_check_knowledge(flex_trial *trial);

/* Its text, and the texts and clicks of its moves. */
bool flex_check_notation(flex_trial *trial);

/* If `game` is a solved puzzle, `distance_bound` along its history. */
bool flex_check_solution(flex_trial *trial, const flex_game *game);

/* Short puzzles from `make_puzzle` must be solvable in their length. */
bool flex_check_made_puzzles(flex_trial *trial);

/* Plays from the start, and now and then from a position that is set up at random. */
bool flex_check_play(flex_trial *trial, uint64_t plies, flex_poller *poller);

#endif
