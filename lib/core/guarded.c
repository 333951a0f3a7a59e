/* Calling a game's hooks and checking their answers, for everything outside the hot loops. */
#include "core/error.h"
#include "core/handle.h"
#include "core/variant.h"

int32_t flex_engine_failure(const flex_engine *engine, flex_error *error) {
    if (!engine->hooks->failure) {
        return FLEX_OK;
    }
    flex_error inner = flex_blank_error();
    return engine->hooks->failure(engine->config, &inner) < 0
               ? flex_forward(error, FLEX_ERROR_HOOK, &inner)
               : FLEX_OK;
}

int32_t flex_engine_answer(const flex_engine *engine, int32_t status, const flex_error *inner,
                           flex_error *error) {
    if (flex_engine_failure(engine, error) < 0) {
        return FLEX_ERROR_HOOK;
    }
    return status < 0 ? flex_forward(error, status, inner) : FLEX_OK;
}

static int32_t check_answer(const flex_variant *variant, bool usable, const char *complaint,
                            flex_error *error) {
    if (flex_engine_failure(&variant->engine, error) < 0) {
        return FLEX_ERROR_HOOK;
    }
    return usable ? FLEX_OK
                  : flex_fail(error, FLEX_ERROR_HOOK, "%s: %s", variant->rules->id, complaint);
}

int32_t flex_variant_start(const flex_variant *variant, void *state, flex_error *error) {
    if (variant->start) {
        memcpy(state, variant->start, variant->engine.state_size);
        return FLEX_OK;
    }
    memset(state, 0, variant->engine.state_size);
    variant->engine.hooks->start(variant->engine.config, state);
    return flex_engine_failure(&variant->engine, error);
}

int32_t flex_variant_mover(const flex_variant *variant, const void *state, flex_error *error) {
    const flex_engine *engine = &variant->engine;
    const uint32_t mover = engine->hooks->mover(engine->config, state);
    return check_answer(variant, mover < engine->players, "`mover` gave no player of the game",
                        error) < 0
               ? FLEX_ERROR_HOOK
               : (int32_t)mover;
}

int32_t flex_variant_moves(const flex_variant *variant, const void *state, flex_move *moves,
                           flex_error *error) {
    const flex_engine *engine = &variant->engine;
    const uint32_t count = engine->hooks->moves(engine->config, state, moves);
    return check_answer(variant, count <= engine->max_moves, "`moves` gave more than `max_moves`",
                        error) < 0
               ? FLEX_ERROR_HOOK
               : (int32_t)count;
}

int32_t flex_variant_check(const flex_variant *variant, const void *state, flex_move move,
                           flex_error *error) {
    flex_move moves[FLEX_MAX_MOVES];
    const int32_t count = flex_variant_moves(variant, state, moves, error);
    for (int32_t i = 0; i < count; i++) {
        if (moves[i] == move) {
            return FLEX_OK;
        }
    }
    return count < 0
               ? count
               : flex_fail_phrase(
                     error, FLEX_ERROR_ILLEGAL, -1,
                     count ? FLEX_PHRASE("not-legal", "that is none of this position's legal moves")
                           : FLEX_GAME_OVER);
}

int32_t flex_variant_result(const flex_variant *variant, const void *state, int32_t *result,
                            const char **reason, flex_error *error) {
    const flex_engine *engine = &variant->engine;
    *result = flex_final_result(engine->hooks, engine, state, reason);
    const bool usable = engine->players == 1
                            ? *result == FLEX_RESULT_SOLVED || *result == FLEX_RESULT_FAILED
                            : *result == FLEX_RESULT_DRAW || (uint32_t)*result < engine->players;
    return check_answer(variant, usable && *reason,
                        "`result` must give a player or a draw, or in a puzzle solved or failed",
                        error);
}

int32_t flex_variant_position(const flex_variant *variant, const void *state,
                              flex_position *position, flex_error *error) {
    const int32_t mover = flex_variant_mover(variant, state, error);
    *position = (flex_position){.size = sizeof *position, .mover = (uint32_t)mover};
    if (mover < 0) {
        return mover;
    }
    variant->engine.hooks->get_position(variant->engine.config, state, position);
    return flex_engine_failure(&variant->engine, error);
}

int32_t flex_variant_position_after(const flex_variant *variant, const void *state, flex_move move,
                                    flex_position *position, flex_error *error) {
    flex_any_state next;
    variant->engine.hooks->apply(variant->engine.config, state, move, &next);
    return flex_engine_failure(&variant->engine, error) < 0
               ? FLEX_ERROR_HOOK
               : flex_variant_position(variant, &next, position, error);
}

static bool bits_to_ids(const flex_layout *layout, uint16_t *sites, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if ((sites[i] = (uint16_t)flex_site_id(layout, sites[i])) == FLEX_NO_SITE) {
            return false;
        }
    }
    return true;
}

int32_t flex_variant_gesture(const flex_variant *variant, const void *state, flex_move move,
                             uint32_t way, flex_gesture *gesture, flex_error *error) {
    memset(gesture, 0, offsetof(flex_gesture, clicks));
    gesture->size = sizeof *gesture;
    gesture->way = way;
    variant->engine.hooks->gesture(variant->engine.config, state, move, gesture);
    gesture->way_count += !gesture->way_count;
    const bool usable = gesture->form <= FLEX_FORM_RANGE &&
                        gesture->click_count - 1 < FLEX_MAX_CLICKS - 1 &&
                        gesture->path_count <= FLEX_MAX_PATH &&
                        bits_to_ids(&variant->layout, gesture->clicks, gesture->click_count) &&
                        bits_to_ids(&variant->layout, gesture->path, gesture->path_count);
    return check_answer(variant, usable,
                        "`gesture` gave no click, too many, or a bit that is no site", error);
}
