/* The commands that PGN and PDN embed in comments, such as `[%clk 1:05:23]`. */
#ifndef FLEX_FORMATS_COMMANDS_H
#define FLEX_FORMATS_COMMANDS_H

#include "formats/buffer.h"

/* Takes the next command off a comment. False if there is none. */
bool flex_next_command(flex_span *comment, flex_span *name, flex_span *value);

/* `-2.39`, with a point or a comma, whatever the host's locale. */
bool flex_read_decimal(flex_span text, double *value);

/* `1:05:23`, `5:23` or `23.5`. */
bool flex_read_seconds(flex_span text, double *seconds);

/* Writes a number to the thousandth, without trailing zeros. */
void flex_put_decimal(flex_writer *out, double value);

/* Writes `h:mm:ss`, and any fraction of a second. */
void flex_put_clock(flex_writer *out, double seconds);

#endif
