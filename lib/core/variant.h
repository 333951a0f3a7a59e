/* A game with its options settled: all that a handle shares with its clones, and never changes. */
#ifndef FLEX_CORE_VARIANT_H
#define FLEX_CORE_VARIANT_H

#include "core/engine.h"
#include "core/layout.h"

#include <stdatomic.h>

#define FLEX_GAME_OVER FLEX_PHRASE("game-over", "the game is over")

typedef struct flex_variant {
    atomic_uint references;
    uint32_t index; /* in the catalogue */
    flex_context *context;
    const flex_rules *rules;
    flex_engine engine;
    flex_layout layout;
    const char *names[2]; /* by FLEX_NAME_ style */
    uint64_t identity;
    struct flex_planes *_Atomic planes; /* one block, which lib/learn adds on first use */
    void *start; /* the state that the `start` option gives, or NULL for the game's own */
} flex_variant;

flex_variant *flex_variant_new(flex_context *context, const char *name, flex_error *error);
flex_variant *flex_variant_retain(flex_variant *variant);
void flex_variant_free(flex_variant *variant);

/* The calls below check what a hook gave, and fail with FLEX_ERROR_HOOK if it cannot be used. */

int32_t flex_variant_start(const flex_variant *variant, void *state, flex_error *error);
int32_t flex_variant_mover(const flex_variant *variant, const void *state, flex_error *error);

/* The number of legal moves; `moves` has room for FLEX_MAX_MOVES. */
int32_t flex_variant_moves(const flex_variant *variant, const void *state, flex_move *moves,
                           flex_error *error);

/* FLEX_OK, or FLEX_ERROR_ILLEGAL. */
int32_t flex_variant_check(const flex_variant *variant, const void *state, flex_move move,
                           flex_error *error);

/* The result of a position without moves, in `*result`. */
int32_t flex_variant_result(const flex_variant *variant, const void *state, int32_t *result,
                            const char **reason, flex_error *error);

int32_t flex_variant_position(const flex_variant *variant, const void *state,
                              flex_position *position, flex_error *error);

/* The position after a legal move. */
int32_t flex_variant_position_after(const flex_variant *variant, const void *state, flex_move move,
                                    flex_position *position, flex_error *error);

/* One way of clicking a legal move, with site ids in place of bits and `way_count` at least 1. */
int32_t flex_variant_gesture(const flex_variant *variant, const void *state, flex_move move,
                             uint32_t way, flex_gesture *gesture, flex_error *error);

#endif
