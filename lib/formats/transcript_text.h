/* The words of an Othello transcript, and telling its lines from other text. */
#ifndef FLEX_FORMATS_TRANSCRIPT_TEXT_H
#define FLEX_FORMATS_TRANSCRIPT_TEXT_H

#include "formats/rows.h"

enum { FLEX_CELL_BYTES = 8 };

/* Takes the next move off `rest`, past spaces, commas and move numbers. What is no move comes back
 * as it is, to be refused by name. False at the end. */
bool flex_take_cell(flex_span *rest, char move[FLEX_CELL_BYTES]);

/* Takes a closing `36-28`, `(1-0)` or Black's lead `+8` off the moves, and reads it as
 * flex_read_result does. */
int32_t flex_take_score(flex_span *moves, int64_t halves[2]);

/* How many moves the text opens with; 0 if it is too few to be sure, and other text follows. */
uint32_t flex_count_cells(flex_span text);

/* With slips or not, a game's letters are mostly those of cells. A title's are not. */
bool flex_is_meant_as_cells(flex_span text);

/* Takes any words, such as the players' names, off the front of a long run of moves. */
flex_span flex_take_label(flex_span *line);

/* Whether the first move is one of the four that can open a game. */
bool flex_opens_othello(flex_span moves);

extern const flex_row_style flex_transcript_rows;

#endif
