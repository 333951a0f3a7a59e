#include "formats/record.h"

#include "core/caller.h"
#include "core/error.h"
#include "core/handle.h"
#include "core/memory.h"
#include "formats/charset.h"

flex_record *flex_record_start(flex_context *context, flex_error *error) {
    flex_record *record = flex_alloc_zeroed(context, 1, sizeof *record, error);
    if (record) {
        record->context = flex_context_retain(context);
        record->texts.context = record->tags.context = record->notes.context = context;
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
        flex_buffer_free(&record->texts);
        flex_buffer_free(&record->tags);
        flex_buffer_free(&record->notes);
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
                                   .note_count = flex_remark_count(&record->notes),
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

/* The value may be one of the record's own strings, which must outlast their buffer's growth. */
static int32_t push_remark(flex_record *record, flex_buffer *remarks, flex_remark remark,
                           flex_span name, flex_span value, uint32_t encoding, flex_error *error) {
    if (value.length > FLEX_MAX_RECORD_TEXT || record->texts.length > FLEX_MAX_RECORD_BYTES) {
        return flex_fail(error, FLEX_ERROR_LIMIT,
                         "a tag or a note has at most %d bytes, and a record %d in all",
                         FLEX_MAX_RECORD_TEXT, FLEX_MAX_RECORD_BYTES);
    }
    flex_buffer *texts = &record->texts;
    flex_buffer old = {.context = record->context};
    const size_t before = texts->length;
    /* Decoding triples a byte at most, and the value may be stored twice. */
    const size_t most = name.length + 6 * value.length + 4;
    if (before + most >= texts->capacity) {
        flex_buffer grown = old;
        if (!flex_buffer_grow(&grown, before + most)) {
            return flex_buffer_status(&grown, error);
        }
        flex_append_span(&grown, flex_buffer_span(texts));
        old = *texts;
        *texts = grown;
    }
    remark.name = flex_append_string(texts, name);
    remark.bytes = remark.text = (uint32_t)texts->length;
    flex_append_decoded(texts, value, encoding);
    const flex_span stored = {texts->bytes + remark.bytes, texts->length - remark.bytes};
    flex_append_char(texts, '\0');
    if (!flex_is_fit_for_display(stored)) {
        remark.text = (uint32_t)texts->length;
        flex_append_for_display(texts, stored);
        flex_append_char(texts, '\0');
    }
    flex_buffer_free(&old);
    flex_append_bytes(remarks, &remark, sizeof remark);
    const int32_t status = flex_buffer_status(remarks, error);
    remarks->failed = false;
    flex_buffer_cut(texts, status < 0 ? before : SIZE_MAX);
    return status;
}

int32_t flex_record_push_tag(flex_record *record, flex_span name, flex_span value,
                             uint32_t encoding, flex_error *error) {
    if (flex_remark_count(&record->tags) >= FLEX_MAX_RECORD_TAGS) {
        return flex_fail(error, FLEX_ERROR_LIMIT, "a record has at most %d tags",
                         FLEX_MAX_RECORD_TAGS);
    }
    return push_remark(record, &record->tags, (flex_remark){0}, name, value, encoding, error);
}

int32_t flex_record_push_note(flex_record *record, uint32_t ply, uint32_t kind, flex_span text,
                              uint32_t encoding, flex_error *error) {
    if (flex_remark_count(&record->notes) >= FLEX_MAX_RECORD_NOTES) {
        return flex_fail(error, FLEX_ERROR_LIMIT, "a record has at most %d notes",
                         FLEX_MAX_RECORD_NOTES);
    }
    return push_remark(record, &record->notes, (flex_remark){.kind = kind, .ply = ply},
                       flex_span_of(""), text, encoding, error);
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

static bool is_variation(const char *text) {
    int32_t depth = 0;
    bool in_comment = false;
    for (const char *at = text; *at; at++) {
        if (in_comment || *at == '{') {
            in_comment = *at != '}';
        } else if (*at < ' ' || *at > '~' || strchr("[]}\"%", *at)) {
            return false;
        } else {
            depth += (*at == '(') - (*at == ')');
        }
        if (depth < 0 || depth >= FLEX_MAX_RECORD_NESTING) {
            return false;
        }
    }
    return *text && depth == 0 && !in_comment;
}

bool flex_is_note(uint32_t kind, const char *text) {
    if (kind == FLEX_NOTE_GLYPH) {
        const size_t length = *text == '$' ? strspn(text + 1, "0123456789") : strspn(text, "!?");
        return length && length < 10 && !text[length + (*text == '$')];
    }
    return kind == FLEX_NOTE_COMMENT || (kind == FLEX_NOTE_VARIATION && is_variation(text));
}

static uint32_t tag_index(const flex_record *record, const char *name) {
    uint32_t index = 0;
    while (index < flex_remark_count(&record->tags) &&
           !flex_span_is(flex_span_of(name),
                         flex_record_string(record, flex_remark_at(&record->tags, index)->name))) {
        index++;
    }
    return index;
}

const char *flex_record_find_tag(const flex_record *record, const char *name) {
    const uint32_t index = tag_index(record, name);
    return index < flex_remark_count(&record->tags)
               ? flex_record_string(record, flex_remark_at(&record->tags, index)->bytes)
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
    flex_buffer *tags = &record->tags;
    const uint32_t count = flex_remark_count(tags);
    const uint32_t index = tag_index(record, name);
    const int32_t status =
        !value          ? FLEX_OK
        : index < count ? push_remark(record, tags, (flex_remark){0}, flex_span_of(name),
                                      flex_span_of(value), FLEX_ENCODING_KEEP, error)
                        : flex_record_push_tag(record, flex_span_of(name), flex_span_of(value),
                                               FLEX_ENCODING_KEEP, error);
    if (status == FLEX_OK && index < count) {
        flex_remark *old = flex_remark_at(tags, index);
        memmove(old, value ? flex_remark_at(tags, count) : old + 1,
                (value ? 1 : count - index - 1) * sizeof *old);
        flex_buffer_cut(tags, tags->length - sizeof *old);
    }
    return status;
}

int32_t flex_record_add_note(flex_record *record, uint32_t ply, uint32_t kind, const char *text,
                             flex_error *error) {
    if (!record || !text) {
        return flex_fail_null(error, record ? "text" : "record");
    }
    if (ply > (uint32_t)flex_game_plies(record->game)) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no ply %u in a record of %d",
                         (unsigned)ply, (int)flex_game_plies(record->game));
    }
    if (!flex_is_note(kind, text)) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "\"%.48s\" is no note of kind %u", text,
                         (unsigned)kind);
    }
    const int32_t status =
        flex_record_push_note(record, ply, kind, flex_span_of(text), FLEX_ENCODING_KEEP, error);
    for (uint32_t index = flex_remark_count(&record->notes); status == FLEX_OK && --index;) {
        flex_remark *note = flex_remark_at(&record->notes, index);
        const flex_remark added = *note;
        if (note[-1].ply <= ply) {
            break;
        }
        note[0] = note[-1];
        note[-1] = added;
    }
    return status;
}

static const flex_remark *remark_or_fail(const flex_record *record, bool tag, uint32_t index,
                                         flex_error *error) {
    if (!record) {
        flex_fail_null(error, "record");
        return NULL;
    }
    const flex_buffer *remarks = tag ? &record->tags : &record->notes;
    if (index >= flex_remark_count(remarks)) {
        flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no %s %u among %u", tag ? "tag" : "note",
                  (unsigned)index, (unsigned)flex_remark_count(remarks));
        return NULL;
    }
    return flex_remark_at(remarks, index);
}

int32_t flex_record_tag(const flex_record *record, uint32_t index, flex_tag *tag,
                        flex_error *error) {
    const flex_remark *kept = remark_or_fail(record, true, index, error);
    if (!kept) {
        return FLEX_ERROR_ARGUMENT;
    }
    const flex_tag full = {.name = flex_record_string(record, kept->name),
                           .bytes = flex_record_string(record, kept->bytes),
                           .text = flex_record_string(record, kept->text)};
    return FLEX_WRITE_STRUCT(flex_tag, tag, &full, error);
}

int32_t flex_record_note(const flex_record *record, uint32_t index, flex_note *note,
                         flex_error *error) {
    const flex_remark *kept = remark_or_fail(record, false, index, error);
    if (!kept) {
        return FLEX_ERROR_ARGUMENT;
    }
    const flex_note full = {.kind = kept->kind,
                            .ply = kept->ply,
                            .bytes = flex_record_string(record, kept->bytes),
                            .text = flex_record_string(record, kept->text)};
    return FLEX_WRITE_STRUCT(flex_note, note, &full, error);
}
