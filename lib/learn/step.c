/* Stepping a batch. Hooks are asked for their failure once a step, not once a call; their answers
 * are checked only as far as memory safety needs. */
#include "learn/batch.h"

#include "core/caller.h"
#include "core/engine.h"
#include "core/error.h"
#include "core/game.h"
#include "learn/forest.h"

static flex_history *history_of(const flex_batch *batch, uint32_t index) {
    return batch->histories && !flex_batch_slot(batch, index)->has_no_past
               ? &batch->histories[index]
               : NULL;
}

static bool is_chosen(const flex_batch_arrays *arrays, uint32_t index) {
    return !arrays->where || arrays->where[index];
}

static void restart(flex_batch *batch, uint32_t index) {
    flex_slot *slot = flex_batch_slot(batch, index);
    flex_slot_copy(batch, slot, flex_batch_slot(batch, batch->count));
    slot->has_no_past = !flex_batch_keeps_moves(batch);
    if (!slot->has_no_past) {
        flex_history_start(&batch->histories[index], &batch->observer.variant->engine,
                           flex_slot_state(batch, slot));
    }
    flex_forest_clear(batch->forest, index);
}

static void show(flex_batch *batch, uint32_t index, const flex_batch_arrays *arrays) {
    flex_slot *slot = flex_batch_slot(batch, index);
    flex_slot_show(batch, slot, history_of(batch, index), index, arrays->observations,
                   arrays->masks);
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
    flex_slot_show(batch, flex_batch_slot(batch, index), history_of(batch, index), index,
                   arrays->final_observations, NULL);
    if (flex_batch_keeps_moves(batch)) {
        const flex_history ended = batch->histories[index];
        batch->histories[index] = batch->histories[batch->count + index];
        batch->histories[batch->count + index] = ended;
    }
    restart(batch, index);
}

/* What can never count again is forgotten, unless the moves are kept. */
static void remember(const flex_batch *batch, uint32_t index, const void *before, flex_move move,
                     uint32_t effect) {
    const flex_engine *engine = &batch->observer.variant->engine;
    flex_slot *slot = flex_batch_slot(batch, index);
    flex_history *history = &batch->histories[index];
    if (effect == (FLEX_PROGRESS | FLEX_IRREVERSIBLE) && !flex_batch_keeps_moves(batch)) {
        slot->has_no_past = true;
        return;
    }
    if (slot->has_no_past) {
        flex_history_start(history, engine, before);
        slot->has_no_past = false;
    }
    memcpy(flex_history_state(history, engine, history->plies + 1), flex_slot_state(batch, slot),
           engine->state_size);
    flex_history_push(history, engine, move, effect);
}

/* Returns 1 if the game ends, and 0 if not. */
static int32_t play(flex_batch *batch, uint32_t index, flex_move move,
                    const flex_batch_arrays *arrays, flex_error *error) {
    flex_slot *slot = flex_batch_slot(batch, index);
    const void *before = flex_slot_state(batch, slot);
    const uint32_t effect = flex_slot_apply(batch, slot, move);
    if (batch->histories) {
        remember(batch, index, before, move, effect);
    }
    int32_t result;
    const int32_t status = flex_slot_judge(batch, slot, history_of(batch, index), &result, error);
    if (status < 0) {
        return status;
    }
    if (result == FLEX_RESULT_NONE && slot->plies < batch->settings.max_plies) {
        return 0;
    }
    finish(batch, index, result, arrays);
    return 1;
}

/* Whatever can be refused is refused here, before any game moves. */
static int32_t admit(flex_batch *batch, const int32_t *actions, const flex_batch_arrays *arrays,
                     flex_error *error) {
    const flex_variant *variant = batch->observer.variant;
    const uint32_t action_count = batch->observer.spaces.actions;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t action = (uint32_t)actions[i];
        const flex_slot *slot = flex_batch_slot(batch, i);
        flex_batch_fetch_ahead(batch, i, 32, 1);
        if (!is_chosen(arrays, i)) {
            continue;
        }
        if (action >= action_count) {
            return flex_fail(error, FLEX_ERROR_ILLEGAL,
                             "game %u: there is no action %d, as they run from 0 to %u",
                             (unsigned)i, (int)actions[i], (unsigned)action_count - 1);
        }
        const uint32_t site = flex_action_site(&batch->observer, slot->mover, action);
        if (!flex_has_bit(slot->legal, site)) {
            return flex_fail(error, FLEX_ERROR_ILLEGAL, "game %u: action %u (%s) is not legal",
                             (unsigned)i, (unsigned)action, flex_site_name(&variant->layout, site));
        }
    }
    int32_t status = FLEX_OK;
    for (uint32_t i = 0; batch->histories && status == FLEX_OK && i < batch->count; i++) {
        flex_history *history = &batch->histories[i];
        if (history->plies + 1 >= history->capacity) {
            status = flex_history_reserve(history, variant->context, &variant->engine,
                                          history->plies + 1, error);
        }
    }
    return status;
}

static int32_t conclude(flex_batch *batch, int32_t status, flex_error *error) {
    if (flex_engine_failure(&batch->observer.variant->engine, error) < 0) {
        status = FLEX_ERROR_HOOK;
    }
    batch->needs_reset = status < 0;
    return status;
}

int32_t flex_batch_check(const flex_batch *batch, flex_error *error) {
    if (!batch) {
        return flex_fail_null(error, "batch");
    }
    return batch->needs_reset
               ? flex_fail(error, FLEX_ERROR_HOOK, "a hook has failed, so the batch must be reset")
               : FLEX_OK;
}

int32_t flex_batch_reset(flex_batch *batch, const flex_batch_arrays *arrays, flex_error *error) {
    if (!batch) {
        return flex_fail_null(error, "batch");
    }
    flex_batch_arrays full;
    int32_t status = FLEX_READ_STRUCT(flex_batch_arrays, &full, arrays, error);
    if (status < 0 || (full.where && (status = flex_batch_check(batch, error)) < 0)) {
        return status;
    }
    clear_endings(batch, &full);
    for (uint32_t i = 0; i < batch->count; i++) {
        if (is_chosen(&full, i)) {
            restart(batch, i);
        }
        show(batch, i, &full);
    }
    return conclude(batch, FLEX_OK, error);
}

/* Asks for the parts of a game that lie away from the head of its slot. A history is a block of its
 * own, of which a move touches four places. */
FLEX_INLINE void fetch_far_parts(const flex_batch *batch, uint32_t index) {
    FLEX_PREFETCH(flex_slot_part(flex_batch_slot(batch, index), batch->at.clicks));
    const flex_history *history = history_of(batch, index);
    if (history) {
        const flex_engine *engine = &batch->observer.variant->engine;
        FLEX_PREFETCH(&history->steps[history->plies + 1]);
        FLEX_PREFETCH(&history->hashes[history->plies + 1]);
        FLEX_PREFETCH(flex_history_state(history, engine, history->plies + 1));
        FLEX_PREFETCH(history->buckets);
    }
}

/* Returns 1 if the game ends, and 0 if not. */
static int32_t act(flex_batch *batch, uint32_t index, uint32_t action,
                   const flex_batch_arrays *arrays, flex_error *error) {
    flex_slot *slot = flex_batch_slot(batch, index);
    const uint32_t site = flex_action_site(&batch->observer, slot->mover, action);
    flex_move move = FLEX_NO_MOVE;
    if (batch->forest) {
        flex_forest_advance(batch->forest, index, site);
    }
    const int32_t status = flex_slot_click(batch, slot, site, &move, error);
    return status < 0 || move == FLEX_NO_MOVE ? status : play(batch, index, move, arrays, error);
}

int32_t flex_batch_step(flex_batch *batch, const int32_t *actions, const flex_batch_arrays *arrays,
                        flex_error *error) {
    if (!batch || !actions) {
        return flex_fail_null(error, batch ? "actions" : "batch");
    }
    flex_batch_arrays full;
    int32_t status = flex_batch_check(batch, error);
    if (status < 0 || (status = FLEX_READ_STRUCT(flex_batch_arrays, &full, arrays, error)) < 0 ||
        (status = admit(batch, actions, &full, error)) < 0) {
        return status;
    }
    clear_endings(batch, &full);
    int32_t ended = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        flex_batch_fetch_ahead(batch, i, 4, batch->actions ? 1 : 5);
        if (!batch->actions && i + 2 < batch->count) {
            fetch_far_parts(batch, i + 2);
        }
        status = is_chosen(&full, i) ? act(batch, i, (uint32_t)actions[i], &full, error) : 0;
        if (status < 0) {
            return conclude(batch, status, error);
        }
        ended += status;
        show(batch, i, &full);
    }
    return conclude(batch, ended, error);
}
