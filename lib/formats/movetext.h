/* What PDN and Othello's PGN share: tags, then numbered moves with comments and variations. */
#ifndef FLEX_FORMATS_MOVETEXT_H
#define FLEX_FORMATS_MOVETEXT_H

#include "formats/reader.h"

/* What one game's tags and tokens say, beside those that go into the record as they are. */
typedef struct flex_heading {
    char game_type[64];
    char variant[64];
    char result[64];
    char draw_rules[64];
    char fen[FLEX_MAX_TEXT];
    uint64_t first_line;
    const char *first_move; /* or NULL */
} flex_heading;

enum { FLEX_MOST_READINGS = 8 };

/* How one kind of game takes the moves of a script. */
typedef struct flex_dialect flex_dialect;

struct flex_dialect {
    int32_t (*play)(const flex_dialect *dialect, flex_record_reader *reader, flex_game *game,
                    const char *move, flex_error *error);
    /* `next_move`, which may be NULL, can show whose turn it is. */
    int32_t (*set_up)(const flex_dialect *dialect, flex_record_reader *reader, flex_game *game,
                      const char *fen, const char *next_move, flex_error *error);
    /* Counts the moves that an ambiguous text may mean, where the rest of the game may decide; or
     * NULL. */
    int32_t (*readings)(const flex_dialect *dialect, flex_game *game, const char *move,
                        flex_move *readings, flex_error *error);
    bool joins_hops; /* a move that starts where the last one ended goes on with it */
    const struct flex_pdn_notation *notation;
};

/* Reads the next game's tokens into the reader's script, and its tags. Returns 1, 0 or an error. */
int32_t flex_script_read(flex_record_reader *reader, flex_record *record, flex_heading *heading,
                         flex_error *error);

/* Plays the script's main line on `game`, adding the notes to `record` if there is one. An error
 * leaves its line and ply in the reader's place. A set-up starts the game anew, and what came
 * before it becomes a comment. */
int32_t flex_script_play(flex_record_reader *reader, const flex_dialect *dialect, flex_game *game,
                         flex_record *record, flex_error *error);

/* The rest of a game whose script turned out to be draughts, or Othello. */
int32_t flex_pdn_replay(flex_record_reader *reader, flex_record *record,
                        const flex_heading *heading, flex_error *error);
int32_t flex_pgn_replay(flex_record_reader *reader, flex_record *record,
                        const flex_heading *heading, flex_error *error);

/* The `read` of both formats: which of the two a game is in shows only from its moves. */
int32_t flex_movetext_read(flex_record_reader *reader, flex_record *record, flex_error *error);

void flex_write_tag(flex_buffer *out, const char *name, const char *value);

/* The record's tags, but for those that the format writes itself. */
void flex_write_tags(const flex_record *record, flex_buffer *out);

/* "1-0", "0-1", "1/2-1/2" or "*". */
const char *flex_result_mark(int32_t result);

/* Numbered moves with their notes. `spell` may rewrite each move's text, or empty it; `game` is
 * then at the position before the move. */
int32_t flex_write_movetext(const flex_record *record, flex_game *game,
                            void (*spell)(const flex_game *game, flex_move move, char *text),
                            flex_buffer *out, flex_error *error);

#endif
