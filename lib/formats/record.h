/* The inside of a record. */
#ifndef FLEX_FORMATS_RECORD_H
#define FLEX_FORMATS_RECORD_H

#include "formats/remarks.h"

#include <flex/record.h>

#include <stdatomic.h>

/* A record's notes have two forms. Files give a list, in which a variation is a text, and most
 * callers need no more. The tree is made from the list when it is first asked for; once it has been
 * edited, the list is made from it instead. Threads may share a const record, so what is made on
 * demand is published in one atomic step. */
struct flex_record {
    flex_context *context;
    flex_game *game; /* NULL while a reader is still filling it */
    int32_t result;
    flex_remarks tags;
    flex_remarks notes; /* as they were added; empty once the tree has been edited */
    bool out_of_order;  /* `notes` is not sorted by ply */
    bool tree_edited;
    _Atomic(struct flex_move_tree *) tree;
    _Atomic(flex_remarks *) listing; /* the notes by ply, where `notes` will not do */
    char also_fits[192];
};

flex_record *flex_record_start(flex_context *context, flex_error *error);

/* Gives the record a copy of `game`. FLEX_RESULT_NONE takes the result from the game. */
int32_t flex_record_finish(flex_record *record, const flex_game *game, int32_t result,
                           flex_error *error);

/* These add at the end, unchecked but for the limits. `encoding` is a FLEX_ENCODING_ value. */
int32_t flex_record_push_tag(flex_record *record, flex_span name, flex_span value,
                             uint32_t encoding, flex_error *error);

static inline int32_t flex_record_push_note(flex_record *record, uint32_t ply, uint32_t kind,
                                            flex_span text, uint32_t encoding, flex_error *error) {
    return flex_remarks_push_note(&record->notes, ply, kind, text, encoding, error);
}

/* The notes in the order of their plies, until the record changes. */
int32_t flex_record_list_notes(const flex_record *record, const flex_remarks **notes,
                               flex_error *error);

void flex_record_forget_listing(flex_record *record);

/* Gives the caller one note of a list. */
int32_t flex_note_out(const flex_remarks *notes, const flex_remark *kept, uint32_t ply,
                      flex_note *note, flex_error *error);

bool flex_is_tag_name(flex_span name);

/* Whether text may be a note of that kind: no glyph or variation can break a file. */
bool flex_is_note(uint32_t kind, const char *text);

/* The same for a caller's text, which may be NULL. */
int32_t flex_check_note(uint32_t kind, const char *text, flex_error *error);

/* The bytes of the first tag with this name, in either case; or NULL. */
const char *flex_record_find_tag(const flex_record *record, const char *name);

/* A FLEX_TERMINATION_ value. */
uint32_t flex_record_termination(const flex_record *record);

#endif
