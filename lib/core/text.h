/* Building and comparing text, whatever the host's locale. */
#ifndef FLEX_CORE_TEXT_H
#define FLEX_CORE_TEXT_H

#include <flex/hooks.h>

#include <stdbool.h>
#include <string.h>

/* A piece of a longer text. */
typedef struct flex_span {
    const char *text;
    size_t length;
} flex_span;

/* For `%.*s`: no more of a caller's text than a message can spare. */
#define FLEX_QUOTE(span) (int)((span).length < 48 ? (span).length : 48), (span).text

/* The same as a phrase's argument: `flex_quote(span).text`. */
typedef struct flex_quoted {
    char text[49];
} flex_quoted;

flex_quoted flex_quote(flex_span span);

static inline bool flex_is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static inline bool flex_is_digit(char c) { return c >= '0' && c <= '9'; }
static inline char flex_lower(char c) { return (char)(c >= 'A' && c <= 'Z' ? c + 'a' - 'A' : c); }
static inline bool flex_is_letter(char c) { return flex_lower(c) >= 'a' && flex_lower(c) <= 'z'; }
static inline flex_span flex_span_of(const char *text) { return (flex_span){text, strlen(text)}; }

/* What could move a terminal's cursor or reorder a line. */
static inline bool flex_is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

/* The length of the UTF-8 character at `text`, which ends with a NUL, or 0 if it is not valid. */
size_t flex_read_utf8(const char *text, uint32_t *code);

/* Writes up to 4 bytes, and returns how many. */
size_t flex_write_utf8(char *text, uint32_t code);

flex_span flex_trim(flex_span span);

/* Takes what comes before the first `separator` off `rest`. With none left, it takes all and sets
 * rest->text to NULL. */
flex_span flex_split(flex_span *rest, char separator);

/* Takes the next run of anything but white space off `rest`; empty at the end. */
flex_span flex_next_word(flex_span *rest);

/* Equal but for case. A NULL `word` equals nothing. */
bool flex_span_is(flex_span span, const char *word);

/* Digits with an optional sign. A number too large for 32 bits comes back clamped just past them.
 */
bool flex_span_integer(flex_span span, int64_t *value);

/* The index of `span` among choices parted by `|`, or -1; and the choice at an index, or empty. */
int32_t flex_choice_index(const char *choices, flex_span span);
flex_span flex_choice_at(const char *choices, int32_t index);

/* Keeps the candidate that the fewest slips of the finger turn into `typed`. `best.text` stays NULL
 * while none is near. */
typedef struct flex_nearest {
    flex_span typed;
    flex_span best;
    size_t distance;
} flex_nearest;

void flex_nearest_offer(flex_nearest *nearest, flex_span candidate);

/* Text that is cut at its capacity, and stays closed with a NUL, while `length` goes on counting.
 */
typedef struct flex_writer {
    char *text;
    size_t capacity;
    size_t length;
} flex_writer;

flex_writer flex_writer_on(char *text, size_t capacity);
void flex_put_span(flex_writer *writer, flex_span span);
void flex_put(flex_writer *writer, const char *text);
void flex_put_char(flex_writer *writer, char c);
void flex_put_integer(flex_writer *writer, int64_t value);

#endif
