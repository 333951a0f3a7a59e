/* What the formats share of writing. */
#ifndef FLEX_FORMATS_WRITING_H
#define FLEX_FORMATS_WRITING_H

#include "formats/record.h"

const char *flex_game_id(const flex_game *game);

/* Writes the position where the history starts into FLEX_MAX_TEXT bytes. Returns 1 if it is not the
 * start of the game `usual`, 0 if it is, or an error. */
int32_t flex_unusual_start(const flex_game *game, const char *usual, char *position,
                           flex_error *error);

/* The error for a game that a format cannot hold. */
int32_t flex_cannot_hold(const char *format, const flex_game *game, const char *why,
                         flex_error *error);

/* FLEX_OK if the record's game has one of the two ids and starts where that game does. */
int32_t flex_require_usual_start(const flex_record *record, const char *format, const char *id,
                                 const char *other_id, flex_error *error);

/* The same for a format of moves alone, where a game without any would be a blank line. */
int32_t flex_require_bare_moves(const flex_record *record, const char *format, const char *id,
                                const char *other_id, flex_error *error);

/* Adds text with a space for each control character, and `substitute` for each `forbidden`. */
void flex_append_tamed(flex_buffer *out, const char *text, char forbidden, char substitute);

/* Adds a comment in braces, which nothing in it can close. */
void flex_append_comment(flex_buffer *out, const char *text);

/* Adds a space before the next word, or a line end where it would pass 80 columns. */
void flex_append_gap(flex_buffer *out, size_t next_length);

#endif
