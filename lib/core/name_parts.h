/* Taking apart a game's name: `id:option=value,option=value`. Every part comes trimmed. */
#ifndef FLEX_CORE_NAME_PARTS_H
#define FLEX_CORE_NAME_PARTS_H

#include "core/text.h"

typedef struct flex_assignment {
    flex_span option;
    flex_span value; /* its text is NULL where the `=` is missing */
} flex_assignment;

/* The id. `options`, which may be NULL, gets the rest for flex_next_assignment. */
flex_span flex_name_id(const char *name, flex_span *options);

/* Takes the next assignment off `options`, past any empty ones. False at the end. */
bool flex_next_assignment(flex_span *options, flex_assignment *assignment);

/* The value that a name gives an option; its text is NULL if it gives none. */
flex_span flex_name_value(const char *name, const char *option);

/* Writes `option=value`. */
void flex_put_assignment(flex_writer *text, flex_assignment assignment);

/* Writes `name` without the options in a list that `|` parts. */
void flex_put_name_without(flex_writer *text, const char *name, const char *left_out);

/* Turn any text into a value that a name can hold, and back: a space is `_`, a comma `+`, and `%XX`
 * any byte. Decoding fails on a `%` that is not followed by the digits of a byte other than 0. */
void flex_put_encoded(flex_writer *value, const char *text);
bool flex_put_decoded(flex_writer *text, flex_span value);

#endif
