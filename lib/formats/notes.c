/* A record's notes as a list in the order of their plies. */
#include "core/caller.h"
#include "core/error.h"
#include "core/memory.h"
#include "formats/move_tree.h"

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

int32_t flex_check_note(uint32_t kind, const char *text, flex_error *error) {
    if (!text) {
        return flex_fail_null(error, "text");
    }
    return flex_is_note(kind, text)
               ? FLEX_OK
               : flex_fail(error, FLEX_ERROR_ARGUMENT, "\"%.48s\" is no note of kind %u", text,
                           (unsigned)kind);
}

/* A counting sort, which keeps the order within a ply. */
static int32_t sort_notes(const flex_record *record, flex_remarks *sorted, flex_error *error) {
    const flex_remarks *notes = &record->notes;
    const uint32_t plies = (uint32_t)flex_game_plies(record->game);
    uint32_t *places = flex_alloc_zeroed(record->context, (size_t)plies + 2, sizeof *places, error);
    if (!places) {
        return FLEX_ERROR_MEMORY;
    }
    flex_append_span(&sorted->texts, flex_buffer_span(&notes->texts));
    flex_append_span(&sorted->items, flex_buffer_span(&notes->items));
    const int32_t status =
        flex_buffer_status(sorted->texts.failed ? &sorted->texts : &sorted->items, error);
    for (uint32_t index = 0; index < flex_remark_count(notes); index++) {
        places[flex_remark_at(notes, index)->ply + 1]++;
    }
    for (uint32_t ply = 0; ply < plies; ply++) {
        places[ply + 1] += places[ply];
    }
    for (uint32_t index = 0; status == FLEX_OK && index < flex_remark_count(notes); index++) {
        const flex_remark *note = flex_remark_at(notes, index);
        *flex_remark_at(sorted, places[note->ply]++) = *note;
    }
    flex_free(record->context, places);
    return status;
}

static void free_listing(const flex_context *context, flex_remarks *listing) {
    if (listing) {
        flex_remarks_free(listing);
        flex_free(context, listing);
    }
}

int32_t flex_record_list_notes(const flex_record *record, const flex_remarks **notes,
                               flex_error *error) {
    *notes = record->out_of_order || record->tree_edited ? record->listing : &record->notes;
    if (*notes) {
        return FLEX_OK;
    }
    flex_remarks *made = flex_alloc_zeroed(record->context, 1, sizeof *made, error);
    if (!made) {
        return FLEX_ERROR_MEMORY;
    }
    *made = flex_no_remarks(record->context);
    const int32_t status = record->tree_edited ? flex_move_tree_list(record->tree, made, error)
                                               : sort_notes(record, made, error);
    flex_remarks *none = NULL;
    if (status < 0 ||
        !atomic_compare_exchange_strong(&((flex_record *)record)->listing, &none, made)) {
        free_listing(record->context, made);
    }
    *notes = record->listing;
    return status;
}

void flex_record_forget_listing(flex_record *record) {
    free_listing(record->context, atomic_exchange(&record->listing, NULL));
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
    if (record->tree) {
        return flex_record_add_node_note(record, flex_main_node(record->tree, ply), kind, text,
                                         error);
    }
    const uint32_t count = flex_remark_count(&record->notes);
    int32_t status = flex_check_note(kind, text, error);
    if (status == FLEX_OK &&
        (status = flex_record_push_note(record, ply, kind, flex_span_of(text), FLEX_ENCODING_KEEP,
                                        error)) == FLEX_OK) {
        record->out_of_order |= count && flex_remark_at(&record->notes, count - 1)->ply > ply;
        flex_record_forget_listing(record);
    }
    return status;
}

int32_t flex_note_out(const flex_remarks *notes, const flex_remark *kept, uint32_t ply,
                      flex_note *note, flex_error *error) {
    const flex_note full = {.kind = kept->kind,
                            .ply = ply,
                            .bytes = flex_remark_string(notes, kept->bytes),
                            .text = flex_remark_string(notes, kept->text)};
    return FLEX_WRITE_STRUCT(flex_note, note, &full, error);
}

int32_t flex_record_note(const flex_record *record, uint32_t index, flex_note *note,
                         flex_error *error) {
    const flex_remarks *notes = NULL;
    const int32_t status =
        record ? flex_record_list_notes(record, &notes, error) : flex_fail_null(error, "record");
    if (status < 0) {
        return status;
    }
    if (index >= flex_remark_count(notes)) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no note %u among %u",
                         (unsigned)index, (unsigned)flex_remark_count(notes));
    }
    const flex_remark *kept = flex_remark_at(notes, index);
    return flex_note_out(notes, kept, kept->ply, note, error);
}
