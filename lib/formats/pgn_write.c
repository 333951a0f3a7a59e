/* Writing Othello in the form of chess's PGN. */
#include "formats/movetext.h"
#include "formats/othello.h"
#include "formats/writing.h"

/* A pass is left out, as the form's users do, unless the record ends with it. */
static void spell(const flex_game *game, flex_move move, char *text) {
    (void)game;
    (void)move;
    if (flex_is_digit(text[1])) {
        text[0] = (char)(text[0] - 'a' + 'A');
    } else {
        text[0] = '\0';
    }
}

static int32_t write_record(const flex_record *record, const flex_name_tables *names,
                            flex_buffer *out, flex_error *error) {
    (void)names;
    char position[FLEX_MAX_TEXT];
    int32_t status = flex_othello_require(record, "pgn", error);
    if (status < 0 || (status = flex_unusual_start(record->game, "othello", position, error)) < 0) {
        return status;
    }
    const int32_t plies = flex_game_plies(record->game);
    const int32_t score = flex_othello_recorded_score(record);
    char result[32];
    (void)snprintf(result, sizeof result, "%d-%d", (int)score, 64 - (int)score);
    flex_write_tags(record, out);
    flex_write_tag(out, "Result", score < 0 ? flex_result_mark(record->result) : result);
    if (status || !plies) {
        flex_write_tag(out, "FEN", position);
    }
    flex_append_char(out, '\n');
    flex_game *game = flex_game_clone(record->game, error);
    if (!game) {
        return FLEX_ERROR_MEMORY;
    }
    flex_game_undo(game, (uint32_t)plies, NULL);
    status = flex_write_movetext(record, game, spell, out, error);
    flex_game_free(game);
    flex_ply last = FLEX_INIT(flex_ply);
    flex_game_history(record->game, (uint32_t)plies - 1, &last, NULL);
    flex_append_gap(out, 6);
    flex_append(out, !strcmp(last.text, "pass") ? "pass *\n\n" : "*\n\n");
    return status;
}

const flex_format flex_pgn_format = {"pgn", "pgn", flex_movetext_read, write_record, NULL};
