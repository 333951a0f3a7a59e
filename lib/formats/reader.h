/* The inside of a record reader, and what the formats share of reading. */
#ifndef FLEX_FORMATS_READER_H
#define FLEX_FORMATS_READER_H

#include "formats/format.h"
#include "formats/lexer.h"
#include "formats/source.h"

/* The spare one is for trying something beside the game that is being read. */
enum { FLEX_READER_HANDLES = 12, FLEX_SPARE_HANDLE = FLEX_READER_HANDLES - 1 };

enum { FLEX_COLUMN_NONE = -1, FLEX_COLUMN_UNCLEAR = -2 };

/* A game that is kept from record to record, since making one costs more than replaying it. */
typedef struct flex_kept_game {
    flex_buffer name;
    flex_game *game;
} flex_kept_game;

struct flex_record_reader {
    flex_context *context;
    flex_reader_place place;
    uint32_t encoding;
    bool ended;
    bool saw_text; /* a line that was skipped as a title */
    flex_buffer name;
    flex_buffer game_name; /* the caller's word, or empty */
    const char *game_id;   /* its id, or empty */

    FILE *file;
    flex_span memory;
    flex_source source;
    flex_name_tables names;
    flex_kept_game kept[FLEX_READER_HANDLES];

    /* What one format or another keeps between games. */
    flex_buffer plain;     /* a line in plain ASCII */
    flex_buffer value;     /* a quoted or bracketed text, without its escapes */
    flex_buffer header;    /* the title that may name a table's columns */
    const char *separator; /* of its columns, or empty */
    int32_t moves_column;  /* from 0, or a FLEX_COLUMN_ value */
    size_t offset;         /* into the line, of the next game */
    uint32_t games_left;
    uint32_t year;
    uint32_t depth;
    uint32_t candidates; /* bits for the kinds of draughts that every game so far has fitted */
    flex_lexer lexer;
    flex_script script;
    flex_script next_script; /* comments that were read ahead, and open the next game */
};

/* Counts a game that begins on the present line. */
void flex_reader_begin_game(flex_record_reader *reader);

bool flex_option_is_on(const flex_game *game, const char *option);

/* A game with only those rules for draws that `name` names. Real games go on past a repetition or a
 * drawn ending that nobody claimed. */
flex_game *flex_game_without_unnamed_rules(flex_context *context, const char *name,
                                           flex_error *error);

/* The named game at its start, without the endless-play rules unless the name has them. It is the
 * reader's, and `slot` says which of its kept games to use. */
flex_game *flex_reader_game(flex_record_reader *reader, uint32_t slot, const char *name,
                            flex_error *error);

/* The caller's game if its id is one of the two, else the first of them. */
flex_game *flex_reader_game_among(flex_record_reader *reader, const char *id, const char *other_id,
                                  flex_error *error);

static inline bool flex_is_bad_move(int32_t status) {
    return status == FLEX_ERROR_ILLEGAL || status == FLEX_ERROR_AMBIGUOUS ||
           status == FLEX_ERROR_MALFORMED;
}

/* Plays one move, and notes in `place` how far the game came. */
int32_t flex_reader_play(flex_record_reader *reader, flex_game *game, const char *move,
                         flex_error *error);

/* The present line in plain ASCII, trimmed and closed with a NUL. */
flex_span flex_reader_make_plain(flex_record_reader *reader);

/* Moves to the next line that is not blank, and gives it in plain ASCII, trimmed and closed with a
 * NUL. At the end, its text is NULL. */
flex_span flex_reader_plain_line(flex_record_reader *reader);

/* FLEX_ERROR_LIMIT if the present line was too long to read. */
int32_t flex_reader_check_line(const flex_record_reader *reader, flex_error *error);

#endif
