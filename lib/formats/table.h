/* Rows of a table, as spreadsheets save them. */
#ifndef FLEX_FORMATS_TABLE_H
#define FLEX_FORMATS_TABLE_H

#include "formats/buffer.h"

/* In place of a table's own separator: whichever of them comes. */
#define FLEX_ANY_SEPARATOR ",;\t|"

/* Takes the next field off a row, trimmed and without its outer quotes. After the last, rest->text
 * is NULL. */
flex_span flex_next_field(flex_span *rest, const char *separators);

/* Adds a field's value, in which two quotes stand for one. */
void flex_append_field(flex_buffer *out, flex_span field);

/* The separator that parts a header into the most fields, as a text; empty if none does. */
const char *flex_separator_of(flex_span header);

/* Whether a row ends inside a quoted field, and so goes on in the next line. */
bool flex_ends_in_quotes(flex_span row, const char *separators);

/* Whether a row under `header` only adds to it, as a row of units does, and so is no header. */
bool flex_is_subheading(flex_span row, flex_span header);

#endif
