/* A game handle's life, its moves and its outcome. */
#include "core/game.h"

#include "core/caller.h"
#include "core/error.h"
#include "core/memory.h"

flex_context *flex_game_context(const flex_game *game) { return game->variant->context; }

const flex_engine *flex_game_engine(const flex_game *game) { return &game->variant->engine; }

uint64_t flex_game_identity(const flex_game *game) { return game->variant->identity; }

const void *flex_game_state(const flex_game *game) {
    return flex_history_state(&game->history, flex_game_engine(game), game->history.plies);
}

flex_draw_history flex_game_draw_history(const flex_game *game) {
    const flex_history *history = &game->history;
    const flex_step *step = &history->steps[history->plies];
    return (flex_draw_history){history->hashes + step->first_repeatable,
                               history->plies - step->first_repeatable + 1, step->quiet_plies};
}

uint32_t flex_game_ending(const flex_game *game) {
    const flex_engine *engine = flex_game_engine(game);
    flex_move scratch[FLEX_MAX_MOVES];
    return flex_is_over(engine->hooks, engine, flex_game_state(game), scratch)
               ? FLEX_ENDING_RULES
               : flex_history_stall(&game->history, engine);
}

static flex_game *make_handle(flex_variant *variant, uint32_t plies, flex_error *error) {
    flex_game *game = flex_alloc_zeroed(variant->context, 1, sizeof *game, error);
    if (!game) {
        return NULL;
    }
    game->variant = flex_variant_retain(variant);
    if (flex_history_reserve(&game->history, variant->context, &variant->engine, plies, error) <
        0) {
        flex_game_free(game);
        return NULL;
    }
    return game;
}

flex_game *flex_game_new(flex_context *context, const char *name, flex_error *error) {
    flex_variant *variant = flex_variant_new(context, name, error);
    flex_game *game = variant ? make_handle(variant, 0, error) : NULL;
    flex_variant_free(variant);
    if (game && flex_game_reset(game, error) < 0) {
        flex_game_free(game);
        return NULL;
    }
    return game;
}

flex_game *flex_game_clone(const flex_game *game, flex_error *error) {
    if (!game) {
        flex_fail_null(error, "game");
        return NULL;
    }
    flex_game *clone = make_handle(game->variant, game->history.plies, error);
    if (clone) {
        flex_history_copy(&clone->history, &game->history, flex_game_engine(game));
    }
    return clone;
}

void flex_game_free(flex_game *game) {
    if (game) {
        flex_variant *variant = game->variant;
        flex_free(variant->context, game->history.steps);
        flex_free(variant->context, game);
        flex_variant_free(variant);
    }
}

int32_t flex_game_reset(flex_game *game, flex_error *error) {
    if (!game) {
        return flex_fail_null(error, "game");
    }
    flex_any_state state;
    const int32_t status = flex_variant_start(game->variant, &state, error);
    if (status == FLEX_OK) {
        flex_history_start(&game->history, flex_game_engine(game), &state);
    }
    return status;
}

int32_t flex_game_describe(const flex_game *game, flex_game_info *info, flex_error *error) {
    if (!game) {
        return flex_fail_null(error, "game");
    }
    const flex_engine *engine = flex_game_engine(game);
    const flex_game_info full = {.index = game->variant->index,
                                 .id = game->variant->rules->id,
                                 .players = engine->players,
                                 .max_moves = engine->max_moves,
                                 .traits = engine->traits,
                                 .repetition = engine->repetition,
                                 .quiet_limit = engine->quiet_limit,
                                 .max_plies = engine->max_plies};
    return FLEX_WRITE_STRUCT(flex_game_info, info, &full, error);
}

int32_t flex_game_mover(const flex_game *game) {
    return game ? flex_variant_mover(game->variant, flex_game_state(game), NULL)
                : FLEX_ERROR_ARGUMENT;
}

int32_t flex_game_plies(const flex_game *game) {
    return game ? (int32_t)game->history.plies : FLEX_ERROR_ARGUMENT;
}

uint64_t flex_game_hash(const flex_game *game) {
    return game ? game->history.hashes[game->history.plies] : 0;
}

static const char *stall_reason(uint32_t ending) {
    return ending == FLEX_ENDING_REPETITION
               ? FLEX_PHRASE("repetition", "the position was repeated")
               : FLEX_PHRASE("quiet-limit", "too many plies without progress");
}

int32_t flex_game_check_running(const flex_game *game, flex_error *error) {
    if (!game) {
        return flex_fail_null(error, "game");
    }
    const uint32_t ending = flex_history_stall(&game->history, flex_game_engine(game));
    if (!ending) {
        return FLEX_OK;
    }
    flex_error cause;
    FLEX_REFUSE(&cause, FLEX_ERROR_ILLEGAL, FLEX_GAME_OVER);
    return flex_fail_because(error, FLEX_ERROR_ILLEGAL, -1, &cause, "%s: %s", cause.message,
                             flex_phrase_text(stall_reason(ending)));
}

int32_t flex_game_moves(const flex_game *game, flex_move *moves, uint32_t capacity,
                        flex_error *error) {
    if (!game) {
        return flex_fail_null(error, "game");
    }
    flex_move all[FLEX_MAX_MOVES];
    const int32_t count =
        flex_game_check_running(game, NULL) < 0
            ? 0
            : flex_variant_moves(game->variant, flex_game_state(game), all, error);
    return count < 0 ? count
                     : flex_write_list(moves, capacity, all, (uint32_t)count, sizeof *all, error);
}

int32_t flex_game_check(const flex_game *game, flex_move move, flex_error *error) {
    const int32_t status = flex_game_check_running(game, error);
    return status < 0 ? status
                      : flex_variant_check(game->variant, flex_game_state(game), move, error);
}

static int32_t play_legal(flex_game *game, flex_move move, flex_error *error) {
    const flex_engine *engine = flex_game_engine(game);
    flex_history *history = &game->history;
    int32_t status =
        flex_history_reserve(history, flex_game_context(game), engine, history->plies + 1, error);
    if (status < 0) {
        return status;
    }
    const uint32_t effect =
        engine->hooks->apply(engine->config, flex_game_state(game), move,
                             flex_history_state(history, engine, history->plies + 1));
    if ((status = flex_engine_failure(engine, error)) == FLEX_OK) {
        flex_history_push(history, engine, move, effect);
    }
    return status;
}

int32_t flex_game_play(flex_game *game, flex_move move, flex_error *error) {
    const int32_t status = flex_game_check(game, move, error);
    return status < 0 ? status : play_legal(game, move, error);
}

int32_t flex_game_play_parsed(flex_game *game, flex_move move, flex_error *error) {
    /* Only a built-in game has kernels. A plug-in's parser may be wrong. */
    const bool trusted = flex_game_engine(game)->kernels != NULL;
    FLEX_ASSERT(!trusted || flex_game_check(game, move, NULL) == FLEX_OK);
    return trusted ? play_legal(game, move, error) : flex_game_play(game, move, error);
}

int32_t flex_game_undo(flex_game *game, uint32_t plies, flex_error *error) {
    if (!game) {
        return flex_fail_null(error, "game");
    }
    if (plies > game->history.plies) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "cannot undo %u of the %u plies played",
                         (unsigned)plies, (unsigned)game->history.plies);
    }
    for (; plies; plies--) {
        flex_history_pop(&game->history);
    }
    return FLEX_OK;
}

int32_t flex_game_outcome(const flex_game *game, flex_outcome *outcome, flex_error *error) {
    if (!game) {
        return flex_fail_null(error, "game");
    }
    const flex_engine *engine = flex_game_engine(game);
    const void *state = flex_game_state(game);
    const flex_step *step = &game->history.steps[game->history.plies];
    flex_outcome full = {.result = FLEX_RESULT_NONE,
                         .reason = "",
                         .ending = flex_game_ending(game),
                         .repetitions = step->repetitions,
                         .quiet_plies = step->quiet_plies};
    if (full.ending == FLEX_ENDING_RULES) {
        if (flex_variant_result(game->variant, state, &full.result, &full.reason, error) < 0) {
            return FLEX_ERROR_HOOK;
        }
    } else if (full.ending != FLEX_ENDING_NONE) {
        full.result = flex_endless_result(engine->hooks, engine, state);
        full.reason = stall_reason(full.ending);
    }
    full.reason_key = flex_phrase_key(full.reason);
    full.reason = flex_phrase_text(full.reason);
    if (engine->hooks->scores) {
        full.score_count = engine->players;
        engine->hooks->scores(engine->config, state, full.scores);
    }
    return flex_engine_failure(engine, error) < 0
               ? FLEX_ERROR_HOOK
               : FLEX_WRITE_STRUCT(flex_outcome, outcome, &full, error);
}
