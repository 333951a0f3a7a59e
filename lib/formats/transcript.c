/* Othello transcripts: `f5d6c3`, alone on a line, after a board, or in one column of a table. */
#include "core/error.h"
#include "formats/charset.h"
#include "formats/movetext.h"
#include "formats/othello.h"
#include "formats/rows.h"
#include "formats/table.h"
#include "formats/writing.h"

enum { MOVE_BYTES = 8 };

static bool starts_with(flex_span text, const char *word) {
    return text.length >= strlen(word) && flex_span_is((flex_span){text.text, strlen(word)}, word);
}

static bool starts_with_cell(flex_span text) {
    return text.length >= 2 && flex_is_letter(text.text[0]) && flex_is_digit(text.text[1]);
}

/* Takes the next move off `rest`, past spaces, commas and move numbers. What is no move comes back
 * as it is, to be refused by name. False at the end. */
static bool take_move(flex_span *rest, char move[MOVE_BYTES]) {
    while (rest->length && strchr(" \t,;\".0123456789", rest->text[0])) {
        *rest = (flex_span){rest->text + 1, rest->length - 1};
    }
    size_t length = starts_with(*rest, "pass") ? 4 : rest->length < 2 ? rest->length : 2;
    /* `a10` is no cell, but `a1 0` could be a cell and a number. */
    length += starts_with_cell(*rest) && rest->length > 2 && flex_is_digit(rest->text[2]) &&
              !memchr(rest->text, '.', rest->length < 6 ? rest->length : 6);
    memcpy(move, rest->text, length);
    move[length] = '\0';
    *rest = (flex_span){rest->text + length, rest->length - length};
    return length > 0;
}

static bool is_cell(const char *text) {
    return flex_lower(text[0]) >= 'a' && flex_lower(text[0]) <= 'h' && text[1] >= '1' &&
           text[1] <= '8';
}

/* Takes a closing `36-28`, `(1-0)` or Black's lead `+8` off the moves, and reads it as
 * flex_read_result does. */
static int32_t take_score(flex_span *moves, int64_t halves[2]) {
    size_t end = moves->length;
    while (end && strchr(" \t,;\")", moves->text[end - 1])) {
        end--;
    }
    size_t start = end;
    while (start && strchr("0123456789+-:/ ", moves->text[start - 1]) &&
           !(start > 1 && starts_with_cell((flex_span){moves->text + start - 2, 2}))) {
        start--;
    }
    while (start < end && strchr(": ", moves->text[start])) {
        start++;
    }
    char text[24];
    flex_writer score = flex_writer_on(text, sizeof text);
    flex_put_span(&score, (flex_span){moves->text + start, end - start});
    int64_t lead;
    int32_t result = flex_read_result(text, halves);
    result = halves[0] + halves[1] <= 128 ? result : FLEX_RESULT_NONE;
    if ((text[0] == '+' || text[0] == '-') && flex_span_integer(flex_span_of(text), &lead) &&
        lead >= -64 && lead <= 64) {
        halves[0] = 64 + lead + lead % 2;
        halves[1] = 128 - halves[0];
        result = lead ? lead < 0 : FLEX_RESULT_DRAW;
    }
    while (result != FLEX_RESULT_NONE && start && strchr(" \t:(", moves->text[start - 1])) {
        start--;
    }
    moves->length = result == FLEX_RESULT_NONE ? moves->length : start;
    return result;
}

/* How many moves the text opens with; `*whole` says whether it holds nothing else but a score. */
static uint32_t count_leading_moves(flex_span text, bool *whole) {
    uint32_t count = 0;
    char move[MOVE_BYTES];
    take_score(&text, (int64_t[2]){0});
    while (!(*whole = !take_move(&text, move)) &&
           ((is_cell(move) && !move[2]) ||
            (count && flex_choice_index("pass|pa|--", flex_span_of(move)) >= 0))) {
        count++;
    }
    return count;
}

static uint32_t count_moves(flex_span text) {
    bool whole;
    const uint32_t count = count_leading_moves(text, &whole);
    return whole || count > 2 ? count : 0;
}

/* With slips or not, a game's letters are mostly those of cells. A title's are not. */
static bool is_meant_as_moves(flex_span text) {
    size_t letters = 0;
    size_t cells = 0;
    for (size_t at = 0; at < text.length; at++) {
        letters += flex_is_letter(text.text[at]);
        cells += starts_with_cell((flex_span){text.text + at, text.length - at});
    }
    return count_moves(text) || (cells > 1 && 2 * cells >= letters);
}

static bool is_game(flex_span line) {
    return flex_opens_with_board(line) || is_meant_as_moves(line);
}

static bool is_never_a_row(flex_span line) {
    bool whole;
    flex_span moves = line;
    return flex_opens_with_board(line) ||
           (starts_with_cell(line) && take_score(&moves, (int64_t[2]){0}) != FLEX_RESULT_NONE &&
            count_leading_moves(line, &whole) && whole);
}

static bool opens_a_game(flex_span moves) {
    char move[MOVE_BYTES];
    return take_move(&moves, move) && flex_choice_index("c4|d3|e6|f5", flex_span_of(move)) >= 0;
}

/* Draughts has cell names too, but with signs between them, and other first moves. */
static bool is_surely_moves(flex_span text, bool any_first_move) {
    bool whole;
    const uint32_t count = count_leading_moves(text, &whole);
    take_score(&text, (int64_t[2]){0});
    return (count > 1 || (count && whole)) && !memchr(text.text, ':', text.length) &&
           (any_first_move || opens_a_game(text) || count > 8);
}

bool flex_is_transcript_line(flex_span line, bool any_first_move) {
    bool found = is_surely_moves(line, any_first_move);
    while (!found && line.text) {
        found = is_surely_moves(flex_next_field(&line, FLEX_ANY_SEPARATOR), any_first_move);
    }
    return found;
}

typedef struct reading {
    flex_record_reader *reader;
    flex_record *record;
    flex_game *game;
    int32_t result;
    int64_t halves[2];
    bool closed; /* by a score, so no later line goes on with it */
    flex_error *error;
} reading;

static int32_t play_line(reading *r, flex_span moves) {
    int32_t status = FLEX_OK;
    r->result = take_score(&moves, r->halves);
    r->closed = r->result != FLEX_RESULT_NONE;
    for (char move[MOVE_BYTES]; status == FLEX_OK && take_move(&moves, move);) {
        status = flex_othello_play(r->reader, r->game, move, r->error);
    }
    return status;
}

/* After a board come moves, or OBF's scored moves (`f5:+2`), or a remark. */
static int32_t read_board(reading *r, flex_span board, flex_span rest) {
    while (rest.length && strchr(" \t;,\"", rest.text[0])) {
        rest = (flex_span){rest.text + 1, rest.length - 1};
    }
    const int32_t status = flex_othello_set_up(r->game, board, r->error);
    if (status < 0 || !rest.length) {
        return status;
    }
    if (is_meant_as_moves(rest) && !(rest.length > 2 && rest.text[2] == ':')) {
        return play_line(r, rest);
    }
    r->closed = true;
    return flex_record_push_tag(r->record, flex_span_of("MoveScores"), rest, r->reader->encoding,
                                r->error);
}

/* Moves that cannot open a game start from the board in another column. */
static int32_t read_row(reading *r, flex_span moves) {
    int32_t status = flex_reader_take_columns(r->reader, r->record, r->error);
    for (flex_span row = flex_buffer_span(&r->reader->source.line);
         status == FLEX_OK && row.text;) {
        flex_span field = flex_next_field(&row, r->reader->separator);
        const flex_span board = flex_take_board(&field);
        if (board.text && count_moves(moves) && !opens_a_game(moves)) {
            status = flex_othello_set_up(r->game, board, r->error);
            break;
        }
    }
    if (status == FLEX_OK && (status = play_line(r, moves)) == FLEX_OK && !r->closed) {
        r->result = flex_row_result(r->record, r->game, r->halves);
    }
    return status;
}

/* How many of a line's moves are legal. The game ends as it was. */
static int32_t count_legal(const reading *r, flex_game *game, flex_span line) {
    const flex_reader_place place = r->reader->place;
    const int32_t plies = flex_game_plies(game);
    flex_error refusal = flex_blank_error();
    int32_t count = 0;
    for (char move[MOVE_BYTES];
         take_move(&line, move) && flex_othello_play(r->reader, game, move, &refusal) == FLEX_OK;) {
        count++;
    }
    flex_game_undo(game, (uint32_t)(flex_game_plies(game) - plies), NULL);
    r->reader->place = place;
    return refusal.code == FLEX_ERROR_MEMORY ? flex_forward(r->error, refusal.code, &refusal)
                                             : count;
}

static bool next_line_is_a_sequel(flex_record_reader *reader) {
    char text[256];
    flex_span rest = flex_source_peek(&reader->source, sizeof text);
    flex_span line = flex_span_of("");
    while (rest.length && !line.length) {
        line = flex_take_plain_line(&rest, text, sizeof text);
    }
    return count_moves(line) && !opens_a_game(line);
}

/* Whether a line goes on with the game. One that could also open a game is whichever makes more of
 * it legal. In a tie it goes on if the lines around it are wrapped, after a bare board, or if it is
 * too short to be a game. A `;` marks it as a game of its own. */
static int32_t continues(const reading *r, flex_span line, bool wrapped, bool faulty) {
    flex_span moves = line;
    if (take_score(&moves, (int64_t[2]){0}) != FLEX_RESULT_NONE && !moves.length) {
        return true;
    }
    if (flex_game_moves(r->game, NULL, 0, NULL) <= 0 || flex_opens_with_board(line) ||
        !(is_meant_as_moves(line) || flex_choice_index("pass|pa|--", line) >= 0) ||
        line.text[line.length - 1] == ';') {
        return false;
    }
    if (!opens_a_game(moves)) {
        /* A first move that was mistyped must not take the game above with it. */
        const int32_t legal = faulty || wrapped ? 1 : count_legal(r, r->game, moves);
        return legal < 0 ? legal : legal > 0;
    }
    flex_game *fresh = flex_reader_game(r->reader, FLEX_SPARE_HANDLE, "othello", r->error);
    const int32_t as_new = fresh ? count_legal(r, fresh, moves) : FLEX_ERROR_MEMORY;
    const int32_t as_sequel = faulty ? 0 : count_legal(r, r->game, moves);
    if (as_new < 0 || as_sequel < 0) {
        return FLEX_ERROR_MEMORY;
    }
    const int32_t count = (int32_t)count_moves(moves);
    if (faulty) {
        return wrapped && as_new < 3 && as_new < count;
    }
    return as_sequel != as_new ? as_sequel > as_new
                               : wrapped || !flex_game_plies(r->game) || count <= 2 ||
                                     next_line_is_a_sequel(r->reader);
}

/* Reads a wrapped game's further lines, also past a fault. */
static int32_t read_sequel(reading *r, int32_t status) {
    flex_record_reader *reader = r->reader;
    flex_span line;
    for (bool wrapped = false;
         !r->closed && status != FLEX_ERROR_MEMORY && (line = flex_reader_plain_line(reader)).text;
         wrapped = true) {
        const int32_t goes_on = continues(r, line, wrapped, status < 0);
        if (goes_on <= 0) {
            flex_source_unread_line(&reader->source);
            return goes_on < 0 ? goes_on : status;
        }
        if (status == FLEX_OK && (status = play_line(r, line)) < 0) {
            reader->place.line = reader->source.line_number;
        }
    }
    return status;
}

int32_t flex_transcript_read(flex_record_reader *reader, flex_record *record, flex_error *error) {
    static const flex_row_style style = {is_game, count_moves, is_never_a_row, false};
    flex_span moves;
    int32_t status = flex_reader_next_row(reader, &style, &moves, error);
    if (status <= 0) {
        return status;
    }
    const bool in_table = flex_reader_in_table(reader);
    const flex_span board = flex_take_board(&moves);
    reading r = {.reader = reader, .record = record, .result = FLEX_RESULT_NONE, .error = error};
    r.game = board.text ? flex_reader_game(reader, 0, "othello", error)
                        : flex_reader_game_among(reader, "othello", "reversi", error);
    if (!r.game) {
        return error->code;
    }
    status = board.text ? read_board(&r, board, moves)
             : in_table ? read_row(&r, moves)
                        : play_line(&r, moves);
    if (status == FLEX_OK && !board.text && !flex_game_plies(r.game)) {
        return flex_fail(error, FLEX_ERROR_FORMAT, "\"%.*s\" holds no move", FLEX_QUOTE(moves));
    }
    if (!in_table && !strcmp(flex_game_id(r.game), "othello")) {
        status = read_sequel(&r, status);
    }
    status =
        status < 0 ? status : flex_othello_finish_with(record, r.game, r.result, r.halves, error);
    return status < 0 ? status : 1;
}

static int32_t write_record(const flex_record *record, const flex_name_tables *names,
                            flex_buffer *out, flex_error *error) {
    (void)names;
    const int32_t status =
        flex_require_bare_moves(record, "transcript", "othello", "reversi", error);
    if (status < 0) {
        return status;
    }
    const uint32_t plies = (uint32_t)flex_game_plies(record->game);
    flex_ply ply = FLEX_INIT(flex_ply);
    for (uint32_t index = 0; flex_game_history(record->game, index, &ply, NULL) == FLEX_OK;
         index++) {
        flex_append(out, flex_is_digit(ply.text[1]) || index + 1 == plies ? ply.text : "");
    }
    /* The sign keeps so short a game from reading as the next moves of the one before. */
    flex_append(out, plies <= 2 ? ";\n" : "\n");
    return FLEX_OK;
}

const flex_format flex_transcript_format = {"transcript", "txt", flex_transcript_read, write_record,
                                            NULL};
