/* A configured game as the hot loops see it, and the defaults for the hooks that it lacks. */
#ifndef FLEX_CORE_ENGINE_H
#define FLEX_CORE_ENGINE_H

#include "core/compiler.h"

#include <flex/board.h>
#include <flex/rules.h>

#include <stdbool.h>
#include <string.h>

#define FLEX_NO_MOVE_LEFT FLEX_PHRASE("no-move-left", "no move is left")

struct flex_kernels;

typedef struct flex_engine {
    const flex_hooks *hooks; /* of today's full size, whatever the plug-in's was */
    const void *config;
    const struct flex_kernels *kernels; /* the game's own, or NULL: then use the generic ones */
    uint32_t state_size;
    uint32_t compared_size;
    uint32_t max_moves;
    uint32_t max_plies;
    uint32_t players;
    uint32_t traits;
    uint32_t style;
    uint32_t repetition;  /* 0 when off */
    uint32_t quiet_limit; /* 0 when off */
    uint64_t packed_limit;
} flex_engine;

/* Room for the state of any game. */
typedef struct flex_any_state {
    uint64_t words[FLEX_MAX_STATE / 8];
} flex_any_state;

/* What the endless-play rules need of the moves that led to a position. */
typedef struct flex_draw_history {
    const uint64_t *hashes; /* of the positions that can stand again; the present one is last */
    uint32_t count;         /* at least 1 */
    uint32_t quiet_plies;
} flex_draw_history;

FLEX_INLINE uint64_t flex_fold(uint64_t a, uint64_t b) {
#if defined(__SIZEOF_INT128__) && !defined(__wasm__)
    __extension__ const unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
    uint64_t mixed = flex_random(&a) ^ b;
    return flex_random(&mixed);
#endif
}

/* `size` is a multiple of 8. */
FLEX_INLINE uint64_t flex_hash_bytes(const void *bytes, uint32_t size) {
    uint64_t hash = UINT64_C(0x6a09e667f3bcc909);
    for (uint32_t at = 0; at < size; at += 16) {
        uint64_t first;
        uint64_t second = 0;
        memcpy(&first, (const char *)bytes + at, 8);
        if (at + 8 < size) {
            memcpy(&second, (const char *)bytes + at + 8, 8);
        }
        hash = flex_fold(first ^ UINT64_C(0xbb67ae8584caa73b), second ^ hash);
    }
    return flex_fold(hash, UINT64_C(0x9e3779b97f4a7c15));
}

/* These take `hooks` beside the engine so that a kernel can pass its constant table, which the
 * compiler turns into direct calls. `scratch` has room for max_moves moves. */

FLEX_INLINE uint32_t flex_count_moves(const flex_hooks *hooks, const flex_engine *engine,
                                      const void *state, flex_move *scratch) {
    return hooks->count_moves ? hooks->count_moves(engine->config, state)
                              : hooks->moves(engine->config, state, scratch);
}

FLEX_INLINE bool flex_is_over(const flex_hooks *hooks, const flex_engine *engine, const void *state,
                              flex_move *scratch) {
    return hooks->is_over ? hooks->is_over(engine->config, state) != 0
                          : flex_count_moves(hooks, engine, state, scratch) == 0;
}

FLEX_INLINE flex_move flex_pick_move(const flex_hooks *hooks, const flex_engine *engine,
                                     const void *state, uint64_t random, flex_move *scratch) {
    if (hooks->random_move) {
        return hooks->random_move(engine->config, state, random);
    }
    const uint32_t count = hooks->moves(engine->config, state, scratch);
    return count ? scratch[flex_below(random, count)] : FLEX_NO_MOVE;
}

FLEX_INLINE uint32_t flex_useful_moves(const flex_hooks *hooks, const flex_engine *engine,
                                       const void *state, flex_move *moves) {
    return hooks->useful_moves ? hooks->useful_moves(engine->config, state, moves)
                               : hooks->moves(engine->config, state, moves);
}

/* The result of a position without moves. With three players or more, the one before the player
 * who cannot move wins. */
FLEX_INLINE int32_t flex_final_result(const flex_hooks *hooks, const flex_engine *engine,
                                      const void *state, const char **reason) {
    *reason = FLEX_NO_MOVE_LEFT;
    if (hooks->result) {
        return hooks->result(engine->config, state, reason);
    }
    const uint32_t mover = hooks->mover(engine->config, state);
    return (int32_t)(mover ? mover - 1 : engine->players - 1);
}

/* The result when an endless-play rule stops the game here. */
FLEX_INLINE int32_t flex_endless_result(const flex_hooks *hooks, const flex_engine *engine,
                                        const void *state) {
    if (!hooks->scores || !(engine->traits & FLEX_TRAIT_SCORED)) {
        return FLEX_RESULT_DRAW;
    }
    int32_t scores[FLEX_MAX_PLAYERS] = {0};
    hooks->scores(engine->config, state, scores);
    int32_t result = 0;
    int32_t best = scores[0];
    for (uint32_t player = 1; player < engine->players; player++) {
        if (scores[player] >= best) {
            result = scores[player] > best ? (int32_t)player : FLEX_RESULT_DRAW;
            best = scores[player];
        }
    }
    return result;
}

/* Player 0's lead in a finished two-player game; 0 without scores. */
FLEX_INLINE int32_t flex_final_margin(const flex_hooks *hooks, const flex_engine *engine,
                                      const void *state) {
    if (hooks->margin) {
        return hooks->margin(engine->config, state);
    }
    int32_t scores[FLEX_MAX_PLAYERS] = {0};
    if (hooks->scores) {
        hooks->scores(engine->config, state, scores);
    }
    return scores[0] - scores[1];
}

/* FLEX_WORTH_WIN, FLEX_WORTH_DRAW or FLEX_WORTH_LOSS. */
FLEX_INLINE int32_t flex_outcome_for(int32_t result, uint32_t player) {
    return result == FLEX_RESULT_DRAW                                  ? FLEX_WORTH_DRAW
           : result == (int32_t)player || result == FLEX_RESULT_SOLVED ? FLEX_WORTH_WIN
                                                                       : FLEX_WORTH_LOSS;
}

/* Whether a win can be larger or smaller, as flex_final_margin tells. */
FLEX_INLINE bool flex_ends_with_margin(const flex_engine *engine) {
    return engine->players == 2 && (engine->hooks->margin || engine->hooks->scores);
}

FLEX_INLINE flex_theory flex_ask_theory(const flex_hooks *hooks, const flex_engine *engine,
                                        const void *state) {
    flex_theory theory = {sizeof theory, FLEX_WORTH_LOSS, FLEX_WORTH_WIN, -1, NULL, FLEX_NO_MOVE};
    if (hooks->theory) {
        hooks->theory(engine->config, state, &theory);
    }
    return theory;
}

#endif
