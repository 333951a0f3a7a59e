#include "formats/othello.h"

#include "formats/result.h"
#include "formats/writing.h"

int32_t flex_othello_play(flex_record_reader *reader, flex_game *game, const char *move,
                          flex_error *error) {
    flex_move only = FLEX_NO_MOVE;
    char text[8] = "";
    const int32_t count = flex_game_moves(game, &only, 1, NULL);
    const bool must_pass =
        count == 1 && flex_game_move_text(game, only, text, sizeof text, NULL) > 2;
    if (flex_choice_index("pass|pa|--", flex_span_of(move)) >= 0) {
        /* Some programs write the passes that show the game to be over. */
        return count ? flex_reader_play(reader, game, "pass", error) : FLEX_OK;
    }
    const int32_t status = must_pass ? flex_game_play(game, only, error) : FLEX_OK;
    return status < 0 ? status : flex_reader_play(reader, game, move, error);
}

/* `X`, `O` or `-`; anything else comes back as it is. */
static char plain_symbol(char symbol) {
    const char c = flex_lower(symbol);
    return (char)(c == 'x' || c == '*' || c == 'b' ? 'X'
                  : c == 'o' || c == 'w'           ? 'O'
                  : c == '.'                       ? '-'
                                                   : c);
}

flex_span flex_take_board(flex_span *text) {
    size_t at = 0;
    uint32_t symbols = 0;
    bool has_letter = false; /* so it is no rule under a title */
    for (; at < text->length && symbols < 65; at++) {
        const char c = plain_symbol(text->text[at]);
        if (c == 'X' || c == 'O' || c == '-') {
            has_letter |= flex_is_letter(text->text[at]);
            symbols++;
        } else if (!flex_is_space(c) && c != '/' && c != '"' && !(symbols == 64 && c == ',')) {
            break;
        }
    }
    if (symbols < 64 || !has_letter) {
        return (flex_span){NULL, 0};
    }
    const flex_span board = {text->text, at};
    *text = (flex_span){text->text + at, text->length - at};
    return board;
}

/* Edax's FEN is chess's: rank 8 first, digits for empty cells, `p` for Black and `P` for White. */
static bool expand_fen(flex_span text, char position[67]) {
    flex_span ranks = flex_next_word(&text);
    const flex_span side = flex_next_word(&text);
    for (size_t rank = 8; rank-- > 0;) {
        const flex_span cells = ranks.text ? flex_split(&ranks, '/') : flex_span_of("");
        size_t file = 0;
        for (size_t at = 0; at < cells.length; at++) {
            const char c = cells.text[at];
            const size_t count = flex_is_digit(c) ? (size_t)(c - '0') : flex_lower(c) == 'p';
            if (!count || file + count > 8) {
                return false;
            }
            memset(position + 8 * rank + file, c == 'p' ? 'X' : c == 'P' ? 'O' : '-', count);
            file += count;
        }
        if (file < 8) {
            return false;
        }
    }
    memcpy(position + 64, flex_span_is(side, "b") ? " X" : " O", 3);
    return !ranks.text && flex_choice_index("b|w", side) >= 0;
}

bool flex_is_othello_fen(flex_span text) {
    char position[67];
    return expand_fen(text, position);
}

int32_t flex_othello_set_up(flex_game *game, flex_span text, flex_error *error) {
    char position[72];
    if (!expand_fen(text, position)) {
        flex_writer writer = flex_writer_on(position, sizeof position);
        for (size_t at = 0; at < text.length; at++) {
            if (!flex_is_space(text.text[at]) && !strchr("/\",;", text.text[at])) {
                flex_put(&writer, writer.length == 64 ? " " : "");
                flex_put_char(&writer, plain_symbol(text.text[at]));
            }
        }
    }
    return flex_game_set_position(game, position, error);
}

int32_t flex_othello_final_score(const flex_game *game) {
    flex_outcome outcome = FLEX_INIT(flex_outcome);
    if (flex_game_outcome(game, &outcome, NULL) < 0 || outcome.ending == FLEX_ENDING_NONE) {
        return -1;
    }
    return outcome.result == 0   ? 64 - outcome.scores[1]
           : outcome.result == 1 ? outcome.scores[0]
                                 : 32;
}

int32_t flex_othello_finish(flex_record *record, const flex_game *game, int64_t black,
                            int64_t white, flex_error *error) {
    if (black < 0 || white < 0 || black + white == 0) {
        return flex_record_finish(record, game, FLEX_RESULT_NONE, error);
    }
    int32_t status = FLEX_OK;
    if ((black != flex_othello_final_score(game) || black + white != 64) &&
        !flex_record_find_tag(record, "Score")) {
        char score[48];
        flex_writer text = flex_writer_on(score, sizeof score);
        flex_put_integer(&text, black);
        flex_put_char(&text, '-');
        flex_put_integer(&text, white);
        status = flex_record_push_tag(record, flex_span_of("Score"), flex_span_of(score),
                                      FLEX_ENCODING_KEEP, error);
    }
    return status < 0 ? status
                      : flex_record_finish(
                            record, game, black == white ? FLEX_RESULT_DRAW : black < white, error);
}

int32_t flex_othello_finish_with(flex_record *record, const flex_game *game, int32_t result,
                                 const int64_t halves[2], flex_error *error) {
    const bool counts_discs = result != FLEX_RESULT_NONE && halves[0] + halves[1] > 4;
    return counts_discs ? flex_othello_finish(record, game, halves[0] / 2, halves[1] / 2, error)
                        : flex_record_finish(record, game, result, error);
}

int32_t flex_othello_recorded_score(const flex_record *record) {
    const char *tag = flex_record_find_tag(record, "Score");
    int64_t halves[2];
    if (tag && flex_read_result(tag, halves) == record->result &&
        record->result != FLEX_RESULT_NONE && halves[0] >= 0 && halves[1] >= 0 &&
        halves[0] + halves[1] <= 128) {
        return (int32_t)(record->result == 0   ? 64 - halves[1] / 2
                         : record->result == 1 ? halves[0] / 2
                                               : 32);
    }
    const int32_t score = flex_othello_final_score(record->game);
    return score >= 0 && flex_higher_score(score, 64 - score) == record->result ? score : -1;
}

int32_t flex_othello_require_full_board(const flex_record *record, const char *format,
                                        flex_error *error) {
    char size[4] = "";
    flex_game_option(record->game, "size", size, sizeof size, NULL);
    return size[0] == '8' ? FLEX_OK
                          : flex_cannot_hold(format, record->game, "it is for 8 by 8", error);
}

int32_t flex_othello_require(const flex_record *record, const char *format, flex_error *error) {
    return strcmp(flex_game_id(record->game), "othello") != 0
               ? flex_cannot_hold(format, record->game, "it is for othello", error)
               : flex_othello_require_full_board(record, format, error);
}
