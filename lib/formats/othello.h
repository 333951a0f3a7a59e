/* What Othello's formats share. */
#ifndef FLEX_FORMATS_OTHELLO_H
#define FLEX_FORMATS_OTHELLO_H

#include "formats/reader.h"

/* Plays a cell or a pass (`pass`, `PA`, `--`), after any pass that was left out. */
int32_t flex_othello_play(flex_record_reader *reader, flex_game *game, const char *move,
                          flex_error *error);

/* Sets up 64 cells and the side to move, in the symbols of any of the formats, with any spaces;
 * or a FEN as Edax writes it. */
int32_t flex_othello_set_up(flex_game *game, flex_span text, flex_error *error);

/* Takes 64 cells and the side to move off the start of a text. The result's text is NULL if they
 * are not there. */
flex_span flex_take_board(flex_span *text);

static inline bool flex_opens_with_board(flex_span text) {
    return flex_take_board(&text).text != NULL;
}

bool flex_is_othello_fen(flex_span text);

/* The `read` of transcripts and of OBF, since one file may have lines of both. */
int32_t flex_transcript_read(flex_record_reader *reader, flex_record *record, flex_error *error);

/* Black's discs at the end, with the empty cells given to the winner; -1 if it is not over. */
int32_t flex_othello_final_score(const flex_game *game);

/* Finishes a record whose file gives Black's and White's figures, or -1 for none. They become the
 * tag Score, unless the board shows the same. */
int32_t flex_othello_finish(flex_record *record, const flex_game *game, int64_t black,
                            int64_t white, flex_error *error);

/* The same for what flex_read_result gave, which may count discs or only say who won. */
int32_t flex_othello_finish_with(flex_record *record, const flex_game *game, int32_t result,
                                 const int64_t halves[2], flex_error *error);

/* Black's figure from the tag Score, or else from the board; -1 if neither has one. */
int32_t flex_othello_recorded_score(const flex_record *record);

/* FLEX_OK if the record is of Othello. */
int32_t flex_othello_require(const flex_record *record, const char *format, flex_error *error);

/* For a record of Othello or Reversi. */
int32_t flex_othello_require_full_board(const flex_record *record, const char *format,
                                        flex_error *error);

#endif
