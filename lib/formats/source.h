/* A reader's input as lines or bytes, whatever its line ends, and with UTF-16 turned into UTF-8. */
#ifndef FLEX_FORMATS_SOURCE_H
#define FLEX_FORMATS_SOURCE_H

#include "formats/buffer.h"

#include <flex/record.h>

enum { FLEX_SOURCE_CHUNK = 1 << 14 };

typedef struct flex_source {
    flex_read_fn read;
    void *user;
    flex_buffer window; /* what was read and decoded; the part before `start` is used up */
    size_t start;
    bool drained;
    bool broken; /* `read` failed */
    enum { FLEX_BYTES, FLEX_UTF16_LOW_FIRST, FLEX_UTF16_HIGH_FIRST } units;
    unsigned char raw[FLEX_SOURCE_CHUNK + 4];
    size_t raw_count; /* the start of a UTF-16 character, which waits for its end */

    flex_buffer line; /* the last one, without its end; a NUL or Ctrl-Z in it becomes a space */
    uint64_t line_number;
    bool line_too_long; /* so `line` is empty */
    bool line_unread;
} flex_source;

/* Reads the first bytes, to tell the encoding. */
void flex_source_start(flex_source *source, const flex_context *context, flex_read_fn read,
                       void *user);
void flex_source_free(flex_source *source);

/* The next `count` bytes without using them up, or fewer at the end. */
flex_span flex_source_peek(flex_source *source, size_t count);

static inline void flex_source_skip(flex_source *source, size_t count) { source->start += count; }

/* Moves to the next line; false at the end. */
bool flex_source_next_line(flex_source *source);

/* Adds a space and the next line to the present one. False at the end. */
bool flex_source_join_line(flex_source *source);

/* Makes the next call give the same line again. */
static inline void flex_source_unread_line(flex_source *source) { source->line_unread = true; }

/* FLEX_OK, or why the input ended early. */
int32_t flex_source_status(const flex_source *source, flex_error *error);

#endif
