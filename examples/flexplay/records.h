/* Going through a file of records, and saving one. */
#ifndef FLEXPLAY_RECORDS_H
#define FLEXPLAY_RECORDS_H

#include "command.h"

#define READING_FLAGS                                                                              \
    {"game", "GAME", "the game, where the file does not say"},                                     \
        {"from", "FORMAT",                                                                         \
         "flex, pdn, pgn, transcript, ggf, wtb, obf or columns (by the content)"},                 \
    {                                                                                              \
        "encoding", "NAME", "turn 8-bit text into UTF-8: latin-1 or windows-1251 (bytes are kept)" \
    }

/* Gets each game of a file: a record, which it may keep by returning true, or an error. */
typedef bool (*record_visitor)(void *user, flex_record *record, const flex_error *error,
                               const flex_reader_place *place);

/* Reads `path`, or standard input for `-`. EXIT_REFUSED if it cannot be read, holds no game, or has
 * a bad one. */
int visit_records(const call *call, const char *path, record_visitor visit, void *user);

/* Writes to `path`, or standard output for `-`; NULL once the refusal is printed. */
flex_record_writer *open_writer(const call *call, const char *path, uint32_t format);

bool is_same_file(const char *path, const char *other_path);

/* Whether it is a regular file that is not empty. */
bool has_content(const char *path);

/* The format that a flag names, or FLEX_FORMAT_AUTO. A wrong name ends the program. */
uint32_t format_flag(const call *call, const char *name);

/* The one game of a file; NULL once the refusal is printed. */
flex_record *load_record(const call *call, const char *path);

/* The text of a tag; NULL if there is none, or `record` is NULL. */
const char *find_tag(const flex_record *record, const char *name);

/* Saves a game with the tags of the record that it came from (which may be NULL), that record's
 * notes as far as the moves are the same, and what `describe` adds. False once the refusal is
 * printed. */
bool save_game(const call *call, const char *path, const flex_game *game, const flex_record *origin,
               void (*describe)(const void *user, flex_record *record, flex_error *error),
               const void *user);

#endif
