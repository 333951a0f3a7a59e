/* Stepping a batch. Hooks are asked for their failure once a step, not once a call; their answers
 * are checked only as far as memory safety needs. */
#include "learn/batch.h"

#include "core/caller.h"
#include "core/clicks.h"
#include "core/engine.h"
#include "core/error.h"
#include "core/game.h"

static int32_t follow_clicks(flex_batch *batch, flex_slot *slot, uint32_t move_count,
                             flex_move *move, flex_error *error) {
    flex_click_state found;
    if (flex_follow_clicks(batch->observer.variant, flex_slot_state(batch, slot), batch->moves,
                           move_count, flex_slot_part(slot, batch->at.clicks), slot->click_count,
                           &found, error) < 0) {
        return FLEX_ERROR_HOOK;
    }
    memcpy(slot->legal, found.next, batch->legal_words * sizeof *found.next);
    *move = found.move;
    return FLEX_OK;
}

/* False unless every move is a single click. */
static bool keep_shortcuts(const flex_batch *batch, flex_slot *slot, uint32_t count) {
    const flex_variant *variant = batch->observer.variant;
    const void *state = flex_slot_state(batch, slot);
    const flex_move *moves = batch->moves;
    uint8_t *ranks = flex_slot_part(slot, batch->at.ranks);
    flex_move *shortcuts = flex_slot_part(slot, batch->at.shortcuts);
    uint64_t legal[FLEX_SITE_WORDS] = {0};
    flex_gesture gesture;
    for (uint32_t i = 0; i < count; i++) {
        memset(&gesture, 0, offsetof(flex_gesture, clicks));
        gesture.size = sizeof gesture;
        variant->engine.hooks->gesture(variant->engine.config, state, moves[i], &gesture);
        if (gesture.click_count != 1 || gesture.way_count > 1) {
            return false;
        }
        const uint32_t action = flex_site_id(&variant->layout, gesture.clicks[0]);
        if (action == FLEX_NO_SITE) {
            return false;
        }
        flex_set_bit(legal, action);
        ranks[action] = (uint8_t)i;
        shortcuts[i] = moves[i];
    }
    for (uint32_t word = 0; word < batch->legal_words; word++) {
        slot->legal[word] = legal[word];
    }
    return true;
}

int32_t flex_batch_enter(flex_batch *batch, flex_slot *slot, flex_error *error) {
    const flex_variant *variant = batch->observer.variant;
    const flex_engine *engine = &variant->engine;
    const void *state = flex_slot_state(batch, slot);
    const uint32_t mover = engine->hooks->mover(engine->config, state);
    if (batch->actions) {
        slot->mover = (uint8_t)mover;
        return batch->actions->legal(engine->config, state, slot->legal);
    }
    const uint32_t count = engine->hooks->moves(engine->config, state, batch->moves);
    if (mover >= engine->players || count > engine->max_moves) {
        return flex_fail(error, FLEX_ERROR_HOOK,
                         "%s: `mover` gave no player, or `moves` more than `max_moves`",
                         variant->rules->id);
    }
    slot->mover = (uint8_t)mover;
    slot->click_count = 0;
    slot->has_shortcuts = count <= FLEX_MAX_SHORTCUTS && keep_shortcuts(batch, slot, count);
    flex_move none;
    return slot->has_shortcuts || follow_clicks(batch, slot, count, &none, error) == FLEX_OK
               ? (int32_t)count
               : FLEX_ERROR_HOOK;
}

static void restart(flex_batch *batch, uint32_t index) {
    flex_slot *slot = flex_batch_slot(batch, index);
    memcpy(slot, flex_batch_slot(batch, batch->count), batch->at.clicks);
    if (batch->histories) {
        flex_history_start(&batch->histories[index], &batch->observer.variant->engine,
                           flex_slot_state(batch, slot));
    }
}

static void observe(flex_batch *batch, uint32_t index, uint8_t *observations) {
    flex_slot *slot = flex_batch_slot(batch, index);
    const flex_view view = {flex_slot_state(batch, slot),
                            batch->histories ? &batch->histories[index] : NULL,
                            flex_slot_part(slot, batch->at.clicks), slot->click_count, slot->mover};
    flex_observe(&batch->observer, &view,
                 observations + (size_t)index * batch->observer.spaces.observation_bytes);
}

static void show(flex_batch *batch, uint32_t index, const flex_batch_arrays *arrays) {
    const flex_slot *slot = flex_batch_slot(batch, index);
    const uint32_t actions = batch->observer.spaces.actions;
    if (arrays->observations) {
        observe(batch, index, arrays->observations);
    }
    if (arrays->masks) {
        flex_spread_bits(slot->legal, actions, arrays->masks + (size_t)index * actions);
    }
    if (arrays->movers) {
        arrays->movers[index] = slot->mover;
    }
}

static void clear_endings(const flex_batch *batch, const flex_batch_arrays *arrays) {
    if (arrays->rewards) {
        memset(arrays->rewards, 0, sizeof(float) * batch->count * batch->observer.spaces.players);
    }
    if (arrays->terminated) {
        memset(arrays->terminated, 0, batch->count);
    }
    if (arrays->truncated) {
        memset(arrays->truncated, 0, batch->count);
    }
}

/* FLEX_RESULT_NONE is a game that was cut off. */
static void finish(flex_batch *batch, uint32_t index, int32_t result,
                   const flex_batch_arrays *arrays) {
    const uint32_t players = batch->observer.spaces.players;
    uint8_t *flags = result == FLEX_RESULT_NONE ? arrays->truncated : arrays->terminated;
    if (flags) {
        flags[index] = 1;
    }
    if (arrays->rewards && result != FLEX_RESULT_NONE) {
        for (uint32_t player = 0; player < players; player++) {
            arrays->rewards[(size_t)index * players + player] =
                (float)flex_outcome_for(result, player);
        }
    }
    if (arrays->final_observations) {
        observe(batch, index, arrays->final_observations);
    }
    restart(batch, index);
}

/* `*move` is FLEX_NO_MOVE while the move needs more clicks. */
static int32_t click(flex_batch *batch, flex_slot *slot, uint32_t action, flex_move *move,
                     flex_error *error) {
    if (batch->actions) {
        const void *config = batch->observer.variant->engine.config;
        *move = batch->actions->move(config, flex_slot_state(batch, slot), action);
        return FLEX_OK;
    }
    if (slot->has_shortcuts) {
        const uint8_t *ranks = flex_slot_part(slot, batch->at.ranks);
        const flex_move *shortcuts = flex_slot_part(slot, batch->at.shortcuts);
        *move = shortcuts[ranks[action]];
        return FLEX_OK;
    }
    uint16_t *clicks = flex_slot_part(slot, batch->at.clicks);
    clicks[slot->click_count++] = (uint16_t)action;
    const int32_t count = flex_variant_moves(batch->observer.variant, flex_slot_state(batch, slot),
                                             batch->moves, error);
    return count < 0 ? count : follow_clicks(batch, slot, (uint32_t)count, move, error);
}

/* True if an endless-play rule stops the game. What can never count again is forgotten. */
static bool remember(flex_history *history, const flex_engine *engine, const void *state,
                     flex_move move, uint32_t effect) {
    if (effect == (FLEX_PROGRESS | FLEX_IRREVERSIBLE)) {
        flex_history_start(history, engine, state);
    } else {
        memcpy(flex_history_state(history, engine, history->plies + 1), state, engine->state_size);
        flex_history_push(history, engine, move, effect);
    }
    return flex_history_stall(history, engine) != FLEX_ENDING_NONE;
}

/* Returns 1 if the game ends, and 0 if not. */
static int32_t play(flex_batch *batch, uint32_t index, flex_move move,
                    const flex_batch_arrays *arrays, flex_error *error) {
    const flex_variant *variant = batch->observer.variant;
    const flex_engine *engine = &variant->engine;
    flex_slot *slot = flex_batch_slot(batch, index);
    const void *before = flex_slot_state(batch, slot);
    slot->side ^= 1;
    slot->plies++;
    void *state = flex_slot_state(batch, slot);
    const uint32_t effect = engine->hooks->apply(engine->config, before, move, state);
    const bool stalled =
        batch->histories && remember(&batch->histories[index], engine, state, move, effect);
    const int32_t count = flex_batch_enter(batch, slot, error);
    int32_t result = FLEX_RESULT_NONE;
    const char *reason;
    if (count < 0 || (!count && flex_variant_result(variant, state, &result, &reason, error) < 0)) {
        return FLEX_ERROR_HOOK;
    }
    if (count && stalled) {
        result = flex_endless_result(engine->hooks, engine, state);
    }
    if (result == FLEX_RESULT_NONE && slot->plies < batch->max_plies) {
        return 0;
    }
    finish(batch, index, result, arrays);
    return 1;
}

/* Whatever can be refused is refused here, before any game moves. */
static int32_t admit(flex_batch *batch, const int32_t *actions, flex_error *error) {
    const flex_variant *variant = batch->observer.variant;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t action = (uint32_t)actions[i];
        flex_batch_fetch_ahead(batch, i, 32, 1);
        if (action >= variant->layout.site_count) {
            return flex_fail(error, FLEX_ERROR_ILLEGAL,
                             "game %u: there is no action %d, as they run from 0 to %u",
                             (unsigned)i, (int)actions[i],
                             (unsigned)variant->layout.site_count - 1);
        }
        if (!flex_has_bit(flex_batch_slot(batch, i)->legal, action)) {
            return flex_fail(error, FLEX_ERROR_ILLEGAL, "game %u: action %u (%s) is not legal",
                             (unsigned)i, (unsigned)action,
                             flex_site_name(&variant->layout, action));
        }
    }
    int32_t status = FLEX_OK;
    for (uint32_t i = 0; batch->histories && status == FLEX_OK && i < batch->count; i++) {
        flex_history *history = &batch->histories[i];
        status = flex_history_reserve(history, variant->context, &variant->engine,
                                      history->plies + 1, error);
    }
    return status;
}

static int32_t conclude(flex_batch *batch, int32_t status, flex_error *error) {
    batch->needs_reset =
        flex_engine_failure(&batch->observer.variant->engine, error) < 0 || status < 0;
    return batch->needs_reset ? FLEX_ERROR_HOOK : status;
}

int32_t flex_batch_reset(flex_batch *batch, const flex_batch_arrays *arrays, flex_error *error) {
    if (!batch) {
        return flex_fail_null(error, "batch");
    }
    flex_batch_arrays full;
    const int32_t status = FLEX_READ_STRUCT(flex_batch_arrays, &full, arrays, error);
    if (status < 0) {
        return status;
    }
    clear_endings(batch, &full);
    for (uint32_t i = 0; i < batch->count; i++) {
        restart(batch, i);
        show(batch, i, &full);
    }
    return conclude(batch, FLEX_OK, error);
}

int32_t flex_batch_step(flex_batch *batch, const int32_t *actions, const flex_batch_arrays *arrays,
                        flex_error *error) {
    if (!batch || !actions) {
        return flex_fail_null(error, batch ? "actions" : "batch");
    }
    if (batch->needs_reset) {
        return flex_fail(error, FLEX_ERROR_HOOK, "a hook has failed, so the batch must be reset");
    }
    flex_batch_arrays full;
    int32_t status = FLEX_READ_STRUCT(flex_batch_arrays, &full, arrays, error);
    if (status < 0 || (status = admit(batch, actions, error)) < 0) {
        return status;
    }
    clear_endings(batch, &full);
    int32_t ended = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        flex_batch_fetch_ahead(batch, i, 3, batch->actions ? 1 : 5);
        flex_move move = FLEX_NO_MOVE;
        status = click(batch, flex_batch_slot(batch, i), (uint32_t)actions[i], &move, error);
        if (status == FLEX_OK && move != FLEX_NO_MOVE) {
            status = play(batch, i, move, &full, error);
        }
        if (status < 0) {
            return conclude(batch, status, error);
        }
        ended += status;
        show(batch, i, &full);
    }
    return conclude(batch, ended, error);
}
