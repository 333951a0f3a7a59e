/* Reading Othello in the form of chess's PGN. */
#include "formats/movetext.h"
#include "formats/othello.h"
#include "formats/result.h"

/* One word may hold several moves: `f5d6c3`. */
static int32_t play(const flex_dialect *dialect, flex_record_reader *reader, flex_game *game,
                    const char *word, flex_error *error) {
    (void)dialect;
    int32_t status = FLEX_OK;
    for (; status == FLEX_OK && flex_is_letter(word[0]) && flex_is_digit(word[1]) &&
           flex_is_letter(word[2]);
         word += 2) {
        status = flex_othello_play(reader, game, (char[]){word[0], word[1], '\0'}, error);
    }
    return status < 0 ? status : flex_othello_play(reader, game, word, error);
}

static int32_t set_up(const flex_dialect *dialect, flex_record_reader *reader, flex_game *game,
                      const char *fen, const char *next_move, flex_error *error) {
    (void)dialect;
    (void)reader;
    (void)next_move;
    return flex_othello_set_up(game, flex_span_of(fen), error);
}

int32_t flex_pgn_replay(flex_record_reader *reader, flex_record *record,
                        const flex_heading *heading, flex_error *error) {
    static const flex_dialect dialect = {.play = play, .set_up = set_up};
    flex_game *game = flex_reader_game_among(reader, "othello", "reversi", error);
    int32_t status = game ? FLEX_OK : error->code;
    if (status == FLEX_OK && heading->fen[0]) {
        status = flex_othello_set_up(game, flex_span_of(heading->fen), error);
    }
    if (status < 0 || (status = flex_script_play(reader, &dialect, game, record, error)) < 0) {
        return status;
    }
    int64_t halves[2];
    const int32_t result = flex_read_result(heading->result, halves);
    return flex_othello_finish_with(record, game, result, halves, error);
}
