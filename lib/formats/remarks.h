/* A list of tags or of notes, with their texts. */
#ifndef FLEX_FORMATS_REMARKS_H
#define FLEX_FORMATS_REMARKS_H

#include "formats/buffer.h"

/* A tag or a note. Its strings are offsets into its list's texts. */
typedef struct flex_remark {
    uint32_t name; /* a tag's */
    uint32_t kind; /* a note's */
    uint32_t ply;
    uint32_t bytes;
    uint32_t text;
    uint32_t next; /* in a tree: the next note of its node, from 1; or 0 */
    bool leading;  /* in a tree: a comment that stood before the first move of a variation */
} flex_remark;

typedef struct flex_remarks {
    flex_buffer items;
    flex_buffer texts;
    size_t tidy_length; /* of the texts, when they last held nothing that was replaced */
} flex_remarks;

static inline flex_remarks flex_no_remarks(const flex_context *context) {
    return (flex_remarks){.items.context = context, .texts.context = context};
}

static inline uint32_t flex_remark_count(const flex_remarks *remarks) {
    return (uint32_t)(remarks->items.length / sizeof(flex_remark));
}

static inline flex_remark *flex_remark_at(const flex_remarks *remarks, uint32_t index) {
    return (flex_remark *)(void *)remarks->items.bytes + index;
}

static inline const char *flex_remark_string(const flex_remarks *remarks, uint32_t offset) {
    return remarks->texts.bytes + offset;
}

static inline void flex_remarks_cut(flex_remarks *remarks, uint32_t count) {
    flex_buffer_cut(&remarks->items, count * sizeof(flex_remark));
}

/* Adds one at the end, unchecked but for its length. `encoding` is a FLEX_ENCODING_ value. */
int32_t flex_remarks_push(flex_remarks *remarks, flex_remark remark, flex_span name,
                          flex_span value, uint32_t encoding, flex_error *error);

/* The same for a note, of which a list holds FLEX_MAX_RECORD_NOTES. */
int32_t flex_remarks_push_note(flex_remarks *notes, uint32_t ply, uint32_t kind, flex_span text,
                               uint32_t encoding, flex_error *error);

/* Now and then drops the texts that no item uses any more, so that editing does not fill the list.
 */
void flex_remarks_tidy(flex_remarks *remarks);

void flex_remarks_free(flex_remarks *remarks);

#endif
