/* One game of a batch, click by click. A game's action kernels are the fastest way; then come the
 * shortcuts; moves that fit neither are listed again after each click. */
#include "core/clicks.h"
#include "core/error.h"
#include "learn/batch.h"

enum { CLICK_BITS = 10, CLICK_MASK = (1 << CLICK_BITS) - 1, MOST_CLICKS = 64 / CLICK_BITS };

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

/* 0 for clicks that are too many, that may come in any order, or that name no site. */
static uint64_t pack_clicks(const flex_layout *layout, const flex_gesture *gesture) {
    if (gesture->click_count > (gesture->form == FLEX_FORM_SET ? 1 : MOST_CLICKS)) {
        return 0;
    }
    uint64_t packed = 0;
    for (uint32_t i = gesture->click_count; i--;) {
        const uint32_t id = flex_site_id(layout, gesture->clicks[i]);
        if (id == FLEX_NO_SITE) {
            return 0;
        }
        packed = packed << CLICK_BITS | (id + 1);
    }
    return packed;
}

static void clear_legal(const flex_batch *batch, flex_slot *slot) {
    /* Most boards need two words at most, for which a call of memset would cost more. */
    slot->legal[0] = slot->legal[batch->legal_words - 1] = 0;
    for (uint32_t word = 2; word < batch->legal_words; word++) {
        slot->legal[word - 1] = 0;
    }
}

/* Returns their number, or 0 unless every way of every move fits. */
static uint32_t keep_shortcuts(const flex_batch *batch, flex_slot *slot, uint32_t move_count) {
    const flex_variant *variant = batch->observer.variant;
    const void *state = flex_slot_state(batch, slot);
    flex_shortcut *shortcuts = flex_slot_part(slot, batch->at.shortcuts);
    uint32_t count = 0;
    flex_gesture gesture;
    clear_legal(batch, slot);
    for (uint32_t i = 0; i < move_count; i++) {
        const flex_move move = batch->moves[i];
        for (uint32_t way = 0, ways = 1; way < ways; way++) {
            memset(&gesture, 0, offsetof(flex_gesture, clicks));
            gesture.size = sizeof gesture;
            gesture.way = way;
            variant->engine.hooks->gesture(variant->engine.config, state, move, &gesture);
            ways = way ? ways : gesture.way_count;
            const uint64_t clicks = pack_clicks(&variant->layout, &gesture);
            if (!clicks || count == batch->max_shortcuts) {
                return 0;
            }
            flex_set_bit(slot->legal, (uint32_t)(clicks & CLICK_MASK) - 1);
            shortcuts[count++] = (flex_shortcut){clicks, move};
        }
    }
    return count;
}

/* Keeps the shortcuts that begin with this click, less that click. */
static flex_move follow_shortcuts(const flex_batch *batch, flex_slot *slot, uint32_t site) {
    const uint32_t commit = batch->observer.variant->layout.site_count - 1;
    const uint64_t wanted = site == commit ? 0 : site + 1;
    flex_shortcut *shortcuts = flex_slot_part(slot, batch->at.shortcuts);
    uint32_t kept = 0;
    for (uint32_t i = 0, count = slot->shortcut_count; i < count; i++) {
        const flex_shortcut one = shortcuts[i];
        shortcuts[kept] = (flex_shortcut){one.clicks >> CLICK_BITS, one.move};
        kept += (one.clicks & CLICK_MASK) == wanted;
    }
    slot->shortcut_count = kept;
    clear_legal(batch, slot);
    bool goes_on = false;
    for (uint32_t i = 0; i < kept; i++) {
        const uint32_t next = shortcuts[i].clicks & CLICK_MASK;
        flex_set_bit(slot->legal, next ? next - 1 : commit);
        goes_on |= next != 0;
    }
    return goes_on ? FLEX_NO_MOVE : shortcuts[0].move;
}

/* Layout 2 goes by a sample of games, which a very rare kind of move could escape. */
static int32_t check_actions(const flex_batch *batch, const flex_slot *slot, flex_error *error) {
    const flex_variant *variant = batch->observer.variant;
    for (uint32_t word = 0; batch->observer.planes && word < batch->legal_words; word++) {
        const uint64_t lacking = slot->legal[word] & ~batch->observer.planes->usable[word];
        if (lacking) {
            return flex_fail(error, FLEX_ERROR_UNSUPPORTED,
                             "%s: layout 2 has no action for a click on %s; use layout 1",
                             variant->rules->id,
                             flex_site_name(&variant->layout, 64 * word + flex_lowest(lacking)));
        }
    }
    return FLEX_OK;
}

int32_t flex_slot_enter(flex_batch *batch, flex_slot *slot, flex_error *error) {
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
    slot->shortcut_count = keep_shortcuts(batch, slot, count);
    flex_move none;
    if (!slot->shortcut_count && follow_clicks(batch, slot, count, &none, error) < 0) {
        return FLEX_ERROR_HOOK;
    }
    return check_actions(batch, slot, error) < 0 ? FLEX_ERROR_UNSUPPORTED : (int32_t)count;
}

int32_t flex_slot_judge(flex_batch *batch, flex_slot *slot, const flex_history *history,
                        int32_t *result, flex_error *error) {
    const flex_variant *variant = batch->observer.variant;
    const flex_engine *engine = &variant->engine;
    const int32_t count = flex_slot_enter(batch, slot, error);
    const char *reason;
    *result = FLEX_RESULT_NONE;
    if (count <= 0) {
        return count ? count
                     : flex_variant_result(variant, flex_slot_state(batch, slot), result, &reason,
                                           error);
    }
    if (history && flex_history_stall(history, engine) != FLEX_ENDING_NONE) {
        *result = flex_endless_result(engine->hooks, engine, flex_slot_state(batch, slot));
    }
    return FLEX_OK;
}

int32_t flex_slot_click(flex_batch *batch, flex_slot *slot, uint32_t site, flex_move *move,
                        flex_error *error) {
    const flex_variant *variant = batch->observer.variant;
    if (batch->actions) {
        *move = batch->actions->move(variant->engine.config, flex_slot_state(batch, slot), site);
        return FLEX_OK;
    }
    uint16_t *clicks = flex_slot_part(slot, batch->at.clicks);
    clicks[slot->click_count++] = (uint16_t)site;
    if (slot->shortcut_count) {
        *move = follow_shortcuts(batch, slot, site);
    } else {
        const int32_t count =
            flex_variant_moves(variant, flex_slot_state(batch, slot), batch->moves, error);
        if (count < 0 || follow_clicks(batch, slot, (uint32_t)count, move, error) < 0) {
            return FLEX_ERROR_HOOK;
        }
    }
    return *move == FLEX_NO_MOVE ? check_actions(batch, slot, error) : FLEX_OK;
}

void flex_slot_copy(const flex_batch *batch, flex_slot *copy, flex_slot *slot) {
    memcpy(copy, slot, batch->at.shortcuts + slot->shortcut_count * sizeof(flex_shortcut));
    memcpy(flex_slot_part(copy, batch->at.clicks), flex_slot_part(slot, batch->at.clicks),
           slot->click_count * sizeof(uint16_t));
}

void flex_slot_show(flex_batch *batch, flex_slot *slot, const flex_history *history, size_t row,
                    uint8_t *observations, uint8_t *masks) {
    const flex_spaces *spaces = &batch->observer.spaces;
    if (observations) {
        const flex_view view = {flex_slot_state(batch, slot), history,
                                flex_slot_part(slot, batch->at.clicks), slot->click_count,
                                slot->mover};
        flex_observe(&batch->observer, &view, observations + row * spaces->observation_bytes);
    }
    if (masks) {
        flex_write_mask(&batch->observer, slot->mover, slot->legal, masks + row * spaces->actions);
    }
}
