/* Files of one game a line: the titles above the games, and tables with a column of moves. */
#ifndef FLEX_FORMATS_ROWS_H
#define FLEX_FORMATS_ROWS_H

#include "formats/reader.h"

/* How a format's games are told from other text. */
typedef struct flex_row_style {
    /* Whether text is meant as a game, though it may have a slip in it. */
    bool (*is_game)(flex_span text);
    /* How many moves the text holds; 0 if it holds anything else. NULL for a format without tables.
     */
    uint32_t (*count_moves)(flex_span text);
    /* Whether a line is a game as a whole, whatever separators it has; may be NULL. */
    bool (*is_never_a_row)(flex_span line);
    bool digits; /* its moves look like the numbers in other columns */
} flex_row_style;

/* Moves to the next game's line and returns 1, or 0 at the end. `moves` gets that line in plain
 * ASCII, closed with a NUL; in a table, only its moves. */
int32_t flex_reader_next_row(flex_record_reader *reader, const flex_row_style *style,
                             flex_span *moves, flex_error *error);

static inline bool flex_reader_in_table(const flex_record_reader *reader) {
    return reader->moves_column >= 0;
}

/* Makes tags of the row's other columns, under the names in the table's header. */
int32_t flex_reader_take_columns(flex_record_reader *reader, flex_record *record,
                                 flex_error *error);

/* The result in a row's column Result, Score or Winner, with `halves` as flex_read_result gives it.
 */
int32_t flex_row_result(const flex_record *record, const flex_game *game, int64_t halves[2]);

#endif
