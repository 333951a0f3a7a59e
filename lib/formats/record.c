#include "formats/record.h"

#include "core/caller.h"
#include "core/error.h"
#include "core/handle.h"
#include "core/memory.h"
#include "formats/move_tree.h"

flex_record *flex_record_start(flex_context *context, flex_error *error) {
    flex_record *record = flex_alloc_zeroed(context, 1, sizeof *record, error);
    if (record) {
        record->context = flex_context_retain(context);
        record->tags = record->notes = flex_no_remarks(context);
    }
    return record;
}

int32_t flex_record_check_plies(uint64_t plies, flex_error *error) {
    return plies > FLEX_MAX_RECORD_PLIES
               ? flex_fail(error, FLEX_ERROR_LIMIT, "a record has at most %d plies",
                           FLEX_MAX_RECORD_PLIES)
               : FLEX_OK;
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

int32_t flex_record_push_tag(flex_record *record, flex_span name, flex_span value,
                             uint32_t encoding, flex_error *error) {
    if (flex_remark_count(&record->tags) >= FLEX_MAX_RECORD_TAGS) {
        return flex_fail(error, FLEX_ERROR_LIMIT, "a record has at most %d tags",
                         FLEX_MAX_RECORD_TAGS);
    }
    return flex_remarks_push(&record->tags, (flex_remark){0}, name, value, encoding, error);
}

bool flex_is_tag_name(flex_span name) {
    for (size_t at = 0; at < name.length; at++) {
        const char c = name.text[at];
        if (!flex_is_letter(c) && !(at && (flex_is_digit(c) || c == '_'))) {
            return false;
        }
    }
    return name.length && name.length <= FLEX_MAX_RECORD_TOKEN;
}

static uint32_t tag_index(const flex_record *record, const char *name) {
    uint32_t index = 0;
    while (index < flex_remark_count(&record->tags) &&
           !flex_span_is(
               flex_span_of(name),
               flex_remark_string(&record->tags, flex_remark_at(&record->tags, index)->name))) {
        index++;
    }
    return index;
}

const char *flex_record_find_tag(const flex_record *record, const char *name) {
    const uint32_t index = tag_index(record, name);
    return index < flex_remark_count(&record->tags)
               ? flex_remark_string(&record->tags, flex_remark_at(&record->tags, index)->bytes)
               : NULL;
}

int32_t flex_record_set_tag(flex_record *record, const char *name, const char *value,
                            flex_error *error) {
    if (!record || !name) {
        return flex_fail_null(error, record ? "name" : "record");
    }
    if (!flex_is_tag_name(flex_span_of(name))) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT,
                         "a tag's name is a letter, then letters, digits or _; not \"%.48s\"",
                         name);
    }
    flex_remarks *tags = &record->tags;
    const uint32_t count = flex_remark_count(tags);
    const uint32_t index = tag_index(record, name);
    const int32_t status =
        !value          ? FLEX_OK
        : index < count ? flex_remarks_push(tags, (flex_remark){0}, flex_span_of(name),
                                            flex_span_of(value), FLEX_ENCODING_KEEP, error)
                        : flex_record_push_tag(record, flex_span_of(name), flex_span_of(value),
                                               FLEX_ENCODING_KEEP, error);
    if (status == FLEX_OK && index < count) {
        flex_remark *old = flex_remark_at(tags, index);
        memmove(old, value ? flex_remark_at(tags, count) : old + 1,
                (value ? 1 : count - index - 1) * sizeof *old);
        flex_remarks_cut(tags, flex_remark_count(tags) - 1);
        flex_remarks_tidy(tags);
    }
    return status;
}

int32_t flex_record_tag(const flex_record *record, uint32_t index, flex_tag *tag,
                        flex_error *error) {
    if (!record) {
        return flex_fail_null(error, "record");
    }
    const flex_remarks *tags = &record->tags;
    if (index >= flex_remark_count(tags)) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no tag %u among %u", (unsigned)index,
                         (unsigned)flex_remark_count(tags));
    }
    const flex_remark *kept = flex_remark_at(tags, index);
    const flex_tag full = {.name = flex_remark_string(tags, kept->name),
                           .bytes = flex_remark_string(tags, kept->bytes),
                           .text = flex_remark_string(tags, kept->text)};
    return FLEX_WRITE_STRUCT(flex_tag, tag, &full, error);
}
