/* The inside of a record. */
#ifndef FLEX_FORMATS_RECORD_H
#define FLEX_FORMATS_RECORD_H

#include "formats/buffer.h"

#include <flex/record.h>

/* A tag or a note. Its strings are offsets into the record's texts. */
typedef struct flex_remark {
    uint32_t name; /* a tag's */
    uint32_t kind; /* a note's */
    uint32_t ply;
    uint32_t bytes;
    uint32_t text;
} flex_remark;

struct flex_record {
    flex_context *context;
    flex_game *game; /* NULL while a reader is still filling it */
    int32_t result;
    flex_buffer texts;
    flex_buffer tags; /* of flex_remark */
    flex_buffer notes;
    char also_fits[192];
};

flex_record *flex_record_start(flex_context *context, flex_error *error);

/* FLEX_ERROR_LIMIT if a record cannot hold so many. */
int32_t flex_record_check_plies(uint64_t plies, flex_error *error);

/* Gives the record a copy of `game`. FLEX_RESULT_NONE takes the result from the game. */
int32_t flex_record_finish(flex_record *record, const flex_game *game, int32_t result,
                           flex_error *error);

/* These add at the end, unchecked but for the limits. `encoding` is a FLEX_ENCODING_ value. */
int32_t flex_record_push_tag(flex_record *record, flex_span name, flex_span value,
                             uint32_t encoding, flex_error *error);
int32_t flex_record_push_note(flex_record *record, uint32_t ply, uint32_t kind, flex_span text,
                              uint32_t encoding, flex_error *error);

bool flex_is_tag_name(flex_span name);

/* Whether text may be a note of that kind: no glyph or variation can break a file. */
bool flex_is_note(uint32_t kind, const char *text);

static inline uint32_t flex_remark_count(const flex_buffer *remarks) {
    return (uint32_t)(remarks->length / sizeof(flex_remark));
}

static inline flex_remark *flex_remark_at(const flex_buffer *remarks, uint32_t index) {
    return (flex_remark *)(void *)remarks->bytes + index;
}

static inline const char *flex_record_string(const flex_record *record, uint32_t offset) {
    return record->texts.bytes + offset;
}

/* The bytes of the first tag with this name, in either case; or NULL. */
const char *flex_record_find_tag(const flex_record *record, const char *name);

/* A FLEX_TERMINATION_ value. */
uint32_t flex_record_termination(const flex_record *record);

#endif
