/* Messages, JSON, and the texts of moves and results. */
#ifndef FLEXPLAY_OUTPUT_H
#define FLEXPLAY_OUTPUT_H

#include <flex/flex.h>

#include <cjson/cJSON.h>
#include <stdbool.h>

#ifdef __GNUC__
#define PRINTF_LIKE __attribute__((format(printf, 1, 2)))
#else
#define PRINTF_LIKE
#endif

/* Each prints a line to standard error, with no control characters. The first two return
 * EXIT_REFUSED, the last EXIT_USAGE. */
int refuse(const flex_error *error);
PRINTF_LIKE int complain(const char *format, ...);
PRINTF_LIKE int misuse(const char *format, ...);

/* Ends the program, naming the cause, if the last writes to standard output failed. */
void check_output(void);

/* Prints paragraphs folded to 80 columns, with `indent` spaces before each line. */
void print_wrapped(const char *text, int indent);

/* Prints one line and deletes `json`. */
void print_json(cJSON *json);

/* All 64 bits, which a JSON library's double would round. */
void json_add_count(cJSON *object, const char *key, uint64_t count);

/* The parts of `text` between separators as an array; with an empty `separator`, its characters. */
void json_add_words(cJSON *object, const char *key, const char *text, const char *separator);

/* The winner's index, "draw", "solved", "failed" or null. */
void json_add_result(cJSON *object, const char *key, int32_t result);

/* "plies" with "optimal", and "margin", where the value has them. */
void json_add_details(cJSON *object, const flex_value *value);

/* Moves that are legal one after the other, as an array of their texts. */
void json_add_line(cJSON *object, const char *key, const flex_game *game, const flex_move *line,
                   uint32_t count);

/* The same as text, which the caller frees; NULL if memory runs out. */
char *line_text(const flex_game *game, const flex_move *line, uint32_t count);

/* The texts of the legal moves in reading order (a2 before a10), as a JSON array. */
cJSON *legal_move_texts(const flex_game *game);

const char *player_name(const flex_game *game, int32_t player);

/* "Win for Black", "Draw", "Solved" or "Failed". Like a player's name, it lasts as long as a text
 * of language.h. */
const char *result_text(const flex_game *game, int32_t result);

/* "resignation", "agreement", "time", "forfeit" or "adjudication"; NULL for none. */
const char *termination_name(uint32_t termination);

/* The JSON word for a FLEX_RUN_ value. */
const char *ending_name(uint32_t ending);

#endif
