/* What each format gives the reader and the writer. */
#ifndef FLEX_FORMATS_FORMAT_H
#define FLEX_FORMATS_FORMAT_H

#include "formats/record.h"

/* WTHOR's tables of names, which may be empty. */
typedef struct flex_name_tables {
    flex_span players;
    flex_span tournaments;
    flex_buffer loaded[2]; /* those that were found beside the file */
} flex_name_tables;

typedef struct flex_format {
    const char *name;
    const char *ending; /* of its files */
    /* Fills `record` with the next game and returns 1; 0 at the end. Before it returns an error, it
     * moves past the bad game. */
    int32_t (*read)(flex_record_reader *reader, flex_record *record, flex_error *error);
    /* Adds one game to `out`. */
    int32_t (*write)(const flex_record *record, const flex_name_tables *names, flex_buffer *out,
                     flex_error *error);
    /* A format with a header for the whole file: reserves it in an empty `out`, and fills it in
     * once the games are there. */
    void (*frame)(flex_buffer *out);
} flex_format;

extern const flex_format flex_own_format, flex_pdn_format, flex_pgn_format, flex_transcript_format,
    flex_ggf_format, flex_wthor_format, flex_obf_format, flex_columns_format;

/* NULL, with an error, for a number that is no format. FLEX_FORMAT_AUTO gives our own. */
const flex_format *flex_format_at(uint32_t format, flex_error *error);

uint32_t flex_format_of_path(const char *path);

/* Tells the format by how a file begins. `game_id` is that of the caller's game, or empty. */
uint32_t flex_format_recognise(flex_span head, const char *game_id);

/* Each says whether a line, in plain ASCII, is one of its format's. */
bool flex_is_own_header(flex_span line);
bool flex_is_transcript_line(flex_span line, bool any_first_move);
bool flex_is_columns_line(flex_span line);
bool flex_is_wthor_header(flex_span head);

/* Loads the tables that were not given from beside `path`, where they are to be had. */
int32_t flex_name_tables_find(flex_name_tables *names, const flex_context *context,
                              const char *path, flex_error *error);
void flex_name_tables_free(flex_name_tables *names);

#endif
