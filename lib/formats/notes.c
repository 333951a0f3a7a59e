/* A record's notes as a list in the order of their plies. */
#include "core/caller.h"
#include "core/error.h"
#include "core/memory.h"
#include "formats/move_tree.h"
#include "formats/record.h"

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
