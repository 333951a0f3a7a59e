/* Text as people save it: 8-bit character sets, and typographic signs where ASCII was meant. */
#ifndef FLEX_FORMATS_CHARSET_H
#define FLEX_FORMATS_CHARSET_H

#include "formats/buffer.h"

/* In each of these, a NUL follows somewhere at or after the end of the text. */

/* Adds text as it is if it is UTF-8 or `encoding` is FLEX_ENCODING_KEEP; else as UTF-8. */
void flex_append_decoded(flex_buffer *buffer, flex_span text, uint32_t encoding);

/* Adds text as UTF-8, guessing at an 8-bit set, with a space for each control character. */
void flex_append_for_display(flex_buffer *buffer, flex_span text);

/* True if flex_append_for_display would add it unchanged. */
bool flex_is_fit_for_display(flex_span text);

/* One character of notation. */
typedef struct flex_plain {
    const char *ascii; /* what it stands for, which may be nothing; NULL to take it as it is */
    size_t length;     /* its bytes in the text */
} flex_plain;

flex_plain flex_read_plain(const char *text);

/* Adds text with each character as flex_read_plain takes it. */
void flex_append_plain(flex_buffer *buffer, flex_span text);

/* Takes the next line off `rest`, writes as much of it as fits in plain ASCII, and returns that
 * trimmed. */
flex_span flex_take_plain_line(flex_span *rest, char *text, size_t capacity);

#endif
