/* A batch's life, and what can be asked of it between steps. */
#include "learn/batch.h"

#include "core/caller.h"
#include "core/error.h"
#include "core/game.h"
#include "core/memory.h"
#include "learn/forest.h"

enum { USUAL_MAX_PLIES = 10000 };

static void plan_slot(flex_batch *batch, const flex_engine *engine) {
    batch->legal_words = (batch->observer.variant->layout.site_count + 63) / 64;
    batch->at.states = (uint32_t)sizeof(flex_slot) + 8 * batch->legal_words;
    batch->at.shortcuts = batch->at.states + 2 * engine->state_size;
    batch->actions = engine->kernels ? engine->kernels->actions : NULL;
    if (batch->actions) {
        batch->slot_bytes = batch->at.clicks = batch->at.shortcuts;
        return;
    }
    batch->max_shortcuts =
        engine->max_moves < FLEX_MAX_SHORTCUTS ? engine->max_moves : FLEX_MAX_SHORTCUTS;
    batch->at.clicks = batch->at.shortcuts + (uint32_t)sizeof(flex_shortcut) * batch->max_shortcuts;
    /* An odd number of cache lines keeps the slots from crowding into a few sets. */
    batch->slot_bytes = ((batch->at.clicks + 2 * FLEX_MAX_CLICKS + 63) / 64 | 1) * 64;
}

static uint32_t history_count(const flex_batch *batch) {
    const flex_engine *engine = flex_game_engine(batch->start);
    return flex_batch_keeps_moves(batch)               ? 2 * batch->count
           : engine->repetition || engine->quiet_limit ? batch->count
                                                       : 0;
}

static int32_t allocate(flex_batch *batch, flex_error *error) {
    const flex_context *context = flex_game_context(batch->start);
    const flex_engine *engine = flex_game_engine(batch->start);
    plan_slot(batch, engine);
    batch->slots = flex_alloc_table(context, batch->count + 2, batch->slot_bytes, error);
    batch->moves = flex_alloc(context, FLEX_MAX_MOVES, sizeof *batch->moves, error);
    if (!batch->slots || !batch->moves) {
        return FLEX_ERROR_MEMORY;
    }
    const uint32_t histories = history_count(batch);
    if (!histories) {
        return FLEX_OK;
    }
    batch->histories = flex_alloc_zeroed(context, histories, sizeof *batch->histories, error);
    int32_t status = batch->histories ? FLEX_OK : FLEX_ERROR_MEMORY;
    for (uint32_t i = 0; status == FLEX_OK && i < histories; i++) {
        status = flex_history_reserve(&batch->histories[i], context, engine, 1, error);
    }
    return status;
}

static int32_t set_slot(flex_batch *batch, flex_slot *slot, const flex_game *game,
                        flex_error *error) {
    const flex_engine *engine = flex_game_engine(game);
    slot->plies = 0;
    slot->has_no_past = false;
    memcpy(flex_slot_state(batch, slot), flex_game_state(game), engine->state_size);
    const int32_t status = flex_slot_enter(batch, slot, error);
    if (flex_engine_failure(engine, error) < 0) {
        return FLEX_ERROR_HOOK;
    }
    return status ? status : flex_fail(error, FLEX_ERROR_ILLEGAL, "the game is over");
}

/* Leaves `copy` as it was if there is no memory. */
static int32_t copy_history(const flex_batch *batch, flex_history *copy,
                            const flex_history *history, flex_error *error) {
    const flex_variant *variant = batch->observer.variant;
    const int32_t status =
        flex_history_reserve(copy, variant->context, &variant->engine, history->plies, error);
    if (status == FLEX_OK) {
        memset(copy->buckets, 0, copy->capacity * sizeof *copy->buckets);
        flex_history_copy(copy, history, &variant->engine);
    }
    return status;
}

static int32_t prepare(flex_batch *batch, flex_error *error) {
    const flex_game *game = batch->start;
    int32_t status =
        flex_observer_start(&batch->observer, game->variant, batch->settings.layout, error);
    if (status < 0 || (status = flex_game_check_running(game, error)) < 0 ||
        (status = allocate(batch, error)) < 0) {
        return status;
    }
    status = set_slot(batch, flex_batch_slot(batch, batch->count), game, error);
    return status < 0 ? status : flex_batch_reset(batch, NULL, error);
}

flex_batch *flex_batch_new(const flex_game *game, const flex_batch_settings *settings,
                           flex_error *error) {
    flex_batch_settings full;
    if (!game) {
        flex_fail_null(error, "game");
        return NULL;
    }
    if (FLEX_READ_STRUCT(flex_batch_settings, &full, settings, error) < 0 ||
        flex_check_bits(full.flags, FLEX_BATCH_KEEP_MOVES, "flags", error) < 0) {
        return NULL;
    }
    if (full.count > FLEX_MAX_BATCH) {
        flex_fail(error, FLEX_ERROR_LIMIT, "a batch has at most %d games", FLEX_MAX_BATCH);
        return NULL;
    }
    flex_game *start = flex_game_clone(game, error);
    flex_batch *batch =
        start ? flex_alloc_zeroed(flex_game_context(game), 1, sizeof *batch, error) : NULL;
    if (!batch) {
        flex_game_free(start);
        return NULL;
    }
    batch->start = start;
    full.size = sizeof full;
    full.max_plies = full.max_plies ? full.max_plies : USUAL_MAX_PLIES;
    batch->settings = full;
    batch->count = full.count ? full.count : 1;
    if (prepare(batch, error) < 0) {
        flex_batch_free(batch);
        return NULL;
    }
    return batch;
}

/* The histories of ended games hold nothing until one has ended, and that one has a move. */
static bool is_empty(const flex_batch *batch, uint32_t history) {
    return history >= batch->count && !batch->histories[history].plies;
}

flex_batch *flex_batch_clone(const flex_batch *batch, flex_error *error) {
    flex_batch *clone = flex_batch_check(batch, error) < 0
                            ? NULL
                            : flex_batch_new(batch->start, &batch->settings, error);
    for (uint32_t i = 0; clone && i < batch->count; i++) {
        flex_slot_copy(batch, flex_batch_slot(clone, i), flex_batch_slot(batch, i));
    }
    for (uint32_t i = 0; clone && i < history_count(batch); i++) {
        if (!is_empty(batch, i) &&
            copy_history(batch, &clone->histories[i], &batch->histories[i], error) < 0) {
            flex_batch_free(clone);
            return NULL;
        }
    }
    return clone;
}

void flex_batch_free(flex_batch *batch) {
    if (!batch) {
        return;
    }
    flex_game *start = batch->start;
    const flex_context *context = flex_game_context(start);
    for (uint32_t i = 0; batch->histories && i < history_count(batch); i++) {
        flex_free(context, batch->histories[i].steps);
    }
    flex_forest_free(batch->forest);
    flex_free(context, batch->histories);
    flex_free(context, batch->moves);
    flex_free(context, batch->slots);
    flex_free(context, batch);
    flex_game_free(start);
}

/* The place of the set bit that has `rank` others below it, found without a branch: this file is
 * compiled for processors that can neither count nor deposit bits. */
static uint32_t select_bit(uint64_t bits, uint64_t running_counts, uint32_t rank) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    const uint64_t tops = ones << 7;
    const uint32_t shift = flex_lowest(~((rank * ones | tops) - running_counts) & tops) - 7;
    const uint32_t within = rank - (uint32_t)(running_counts << 8 >> shift & 255);
    const uint64_t single = (bits >> shift & 255) * ones & UINT64_C(0x8040201008040201);
    const uint64_t counts = (((single + ~tops) & tops) >> 7) * ones;
    return shift + flex_lowest(~((within * ones | tops) - counts) & tops) / 8;
}

/* In each byte, how many bits are set in it and those below. */
static uint64_t count_by_bytes(uint64_t bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    return ((bits + (bits >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f)) * UINT64_C(0x0101010101010101);
}

static uint32_t random_site(const flex_batch *batch, const flex_slot *slot, uint64_t random) {
    uint64_t counts[FLEX_SITE_WORDS] = {0};
    uint32_t total = 0;
    for (uint32_t word = 0; word < batch->legal_words; word++) {
        counts[word] = count_by_bytes(slot->legal[word]);
        total += (uint32_t)(counts[word] >> 56);
    }
    uint32_t rank = flex_below(random, total);
    for (uint32_t word = 0; word < batch->legal_words; word++) {
        if (rank < counts[word] >> 56) {
            return 64 * word + select_bit(slot->legal[word], counts[word], rank);
        }
        rank -= (uint32_t)(counts[word] >> 56);
    }
    return 0;
}

int32_t flex_batch_random_actions(const flex_batch *batch, uint64_t *random, int32_t *actions,
                                  flex_error *error) {
    if (!batch || !random || !actions) {
        return flex_fail_null(error, !batch ? "batch" : random ? "actions" : "random");
    }
    uint64_t state = *random;
    for (uint32_t i = 0; i < batch->count; i++) {
        flex_batch_fetch_ahead(batch, i, 12, 1);
        const flex_slot *slot = flex_batch_slot(batch, i);
        const uint32_t site = random_site(batch, slot, flex_random(&state));
        actions[i] = (int32_t)flex_site_action(&batch->observer, slot->mover, site);
    }
    *random = state;
    return FLEX_OK;
}

static int32_t check_index(const flex_batch *batch, uint32_t index, flex_error *error) {
    if (!batch) {
        return flex_fail_null(error, "batch");
    }
    return index < batch->count
               ? FLEX_OK
               : flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no game %u among %u",
                           (unsigned)index, (unsigned)batch->count);
}

int32_t flex_batch_set_game(flex_batch *batch, uint32_t index, const flex_game *game,
                            flex_error *error) {
    int32_t status = check_index(batch, index, error);
    if (status < 0 || (status = flex_batch_check(batch, error)) < 0 ||
        (status = flex_game_check_running(game, error)) < 0) {
        return status;
    }
    const flex_variant *own = batch->observer.variant;
    if (game->variant->context != own->context || game->variant->identity != own->identity) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "the batch plays %.200s, not %.200s%s",
                         own->names[FLEX_NAME_SHORT], game->variant->names[FLEX_NAME_SHORT],
                         game->variant->context == own->context ? "" : " of another context");
    }
    if ((status = set_slot(batch, flex_batch_scratch(batch), game, error)) < 0 ||
        (batch->histories &&
         (status = copy_history(batch, &batch->histories[index], &game->history, error)) < 0)) {
        return status;
    }
    flex_slot_copy(batch, flex_batch_slot(batch, index), flex_batch_scratch(batch));
    flex_forest_clear(batch->forest, index);
    return FLEX_OK;
}

static flex_game *game_with_moves(const flex_batch *batch, uint32_t history, flex_error *error) {
    flex_game *game = flex_game_clone(batch->start, error);
    if (game && copy_history(batch, &game->history, &batch->histories[history], error) < 0) {
        flex_game_free(game);
        return NULL;
    }
    return game;
}

flex_game *flex_batch_game(const flex_batch *batch, uint32_t index, flex_error *error) {
    if (check_index(batch, index, error) < 0) {
        return NULL;
    }
    if (flex_batch_keeps_moves(batch) && !batch->needs_reset) {
        return game_with_moves(batch, index, error);
    }
    flex_game *game = flex_game_clone(batch->start, error);
    if (game) {
        flex_slot *slot = flex_batch_slot(batch, batch->needs_reset ? batch->count : index);
        flex_history_start(&game->history, flex_game_engine(game), flex_slot_state(batch, slot));
    }
    return game;
}

flex_game *flex_batch_final_game(const flex_batch *batch, uint32_t index, flex_error *error) {
    if (check_index(batch, index, error) < 0) {
        return NULL;
    }
    if (!flex_batch_keeps_moves(batch)) {
        flex_fail(error, FLEX_ERROR_ARGUMENT, "this batch was not asked to keep its games' moves");
        return NULL;
    }
    if (is_empty(batch, batch->count + index)) {
        flex_fail(error, FLEX_ERROR_ARGUMENT, "game %u has not ended yet", (unsigned)index);
        return NULL;
    }
    return game_with_moves(batch, batch->count + index, error);
}
