/* Rows of a table, as spreadsheets save them. */
#ifndef FLEX_FORMATS_TABLE_H
#define FLEX_FORMATS_TABLE_H

#include "core/text.h"

/* Takes the next field off a row, trimmed and unquoted. After the last, rest->text is NULL. */
flex_span flex_next_field(flex_span *rest);

/* Whether a row under `header` only adds to it, as a row of units does, and so is no header. */
bool flex_is_subheading(flex_span row, flex_span header);

#endif
