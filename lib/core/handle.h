/* What search, solvers and batches may see of a game handle. */
#ifndef FLEX_CORE_HANDLE_H
#define FLEX_CORE_HANDLE_H

#include "core/engine.h"

flex_context *flex_game_context(const flex_game *game);

/* Shared by the handle's clones, and alive as long as any of them. */
const flex_engine *flex_game_engine(const flex_game *game);

/* These two are valid until the handle changes. */
const void *flex_game_state(const flex_game *game);
flex_draw_history flex_game_draw_history(const flex_game *game);

/* flex_game_play, for a move that flex_game_parse_move has just given. */
int32_t flex_game_play_parsed(flex_game *game, flex_move move, flex_error *error);

/* A FLEX_ENDING_ value. */
uint32_t flex_game_ending(const flex_game *game);

/* Equal for handles of one context that have the same rules and options: what a table that
 * outlives a call was filled for. */
uint64_t flex_game_identity(const flex_game *game);

/* Asks the game's `failure` hook. FLEX_OK, or FLEX_ERROR_HOOK with `error` filled. */
int32_t flex_engine_failure(const flex_engine *engine, flex_error *error);

/* Passes on what a hook returned and wrote to `inner`, unless `failure` has something to say. */
int32_t flex_engine_answer(const flex_engine *engine, int32_t status, const flex_error *inner,
                           flex_error *error);

#endif
