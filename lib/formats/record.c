#include "formats/record.h"

#include "core/caller.h"
#include "core/error.h"
#include "core/handle.h"
#include "core/memory.h"
#include "formats/move_tree.h"
#include "formats/ply_limit.h"

flex_record *flex_record_start(flex_context *context, flex_error *error) {
    flex_record *record = flex_alloc_zeroed(context, 1, sizeof *record, error);
    if (record) {
        record->context = flex_context_retain(context);
        record->tags = record->notes = flex_no_remarks(context);
    }
    return record;
}

int32_t flex_record_finish(flex_record *record, const flex_game *game, int32_t result,
                           flex_error *error) {
    flex_outcome outcome = {.size = sizeof outcome, .result = result};
    if (flex_record_check_plies((uint64_t)flex_game_plies(game), error) < 0) {
        return FLEX_ERROR_LIMIT;
    }
    if (result == FLEX_RESULT_NONE && flex_game_outcome(game, &outcome, error) < 0) {
        return FLEX_ERROR_HOOK;
    }
    record->result = outcome.result;
    record->game = flex_game_clone(game, error);
    return record->game ? FLEX_OK : FLEX_ERROR_MEMORY;
}

flex_record *flex_record_new(const flex_game *game, flex_error *error) {
    if (!game) {
        flex_fail_null(error, "game");
        return NULL;
    }
    flex_record *record = flex_record_start(flex_game_context(game), error);
    if (record && flex_record_finish(record, game, FLEX_RESULT_NONE, error) < 0) {
        flex_record_free(record);
        return NULL;
    }
    return record;
}

void flex_record_free(flex_record *record) {
    if (record) {
        flex_context *context = record->context;
        flex_game_free(record->game);
        flex_remarks_free(&record->tags);
        flex_remarks_free(&record->notes);
        flex_record_forget_listing(record);
        flex_move_tree_free(record->tree);
        flex_free(context, record);
        flex_context_free(context);
    }
}

const flex_game *flex_record_game(const flex_record *record) {
    return record ? record->game : NULL;
}

int32_t flex_record_describe(const flex_record *record, flex_record_info *info, flex_error *error) {
    if (!record) {
        return flex_fail_null(error, "record");
    }
    const flex_record_info full = {.result = record->result,
                                   .tag_count = flex_remark_count(&record->tags),
                                   .note_count = record->tree_edited
                                                     ? record->tree->listed
                                                     : flex_remark_count(&record->notes),
                                   .also_fits = record->also_fits,
                                   .termination = flex_record_termination(record)};
    return FLEX_WRITE_STRUCT(flex_record_info, info, &full, error);
}

int32_t flex_record_set_result(flex_record *record, int32_t result, flex_error *error) {
    if (!record) {
        return flex_fail_null(error, "record");
    }
    const int32_t players = (int32_t)flex_game_engine(record->game)->players;
    const bool possible = players == 1
                              ? result == FLEX_RESULT_SOLVED || result == FLEX_RESULT_FAILED
                              : result >= FLEX_RESULT_DRAW && result < players;
    if (!possible && result != FLEX_RESULT_NONE) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "that is no result of a game for %d",
                         (int)players);
    }
    record->result = result;
    return FLEX_OK;
}
