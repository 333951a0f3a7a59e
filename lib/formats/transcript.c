/* Othello transcripts: `f5d6c3`, alone on a line, after a board, or in one column of a table. */
#include "core/error.h"
#include "formats/charset.h"
#include "formats/othello.h"
#include "formats/table.h"
#include "formats/transcript_text.h"
#include "formats/writing.h"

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
    int64_t halves[2];
    const int32_t result = flex_take_score(&moves, halves);
    r->closed = result != FLEX_RESULT_NONE;
    if (r->closed) {
        r->result = result;
        memcpy(r->halves, halves, sizeof halves);
    }
    for (char move[FLEX_CELL_BYTES]; status == FLEX_OK && flex_take_cell(&moves, move);) {
        status = flex_othello_play(r->reader, r->game, move, r->error);
    }
    return status;
}

static int32_t read_line(reading *r, flex_span line) {
    const flex_span label = flex_take_label(&line);
    const int32_t status = label.length
                               ? flex_record_push_note(r->record, 0, FLEX_NOTE_COMMENT, label,
                                                       r->reader->encoding, r->error)
                               : FLEX_OK;
    return status < 0 ? status : play_line(r, line);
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
    if (flex_is_meant_as_cells(rest) && !(rest.length > 2 && rest.text[2] == ':')) {
        return play_line(r, rest);
    }
    r->closed = true;
    return flex_record_push_tag(r->record, flex_span_of("MoveScores"), rest, r->reader->encoding,
                                r->error);
}

/* How many of a line's moves are legal. The game ends as it was. */
static int32_t count_legal(const reading *r, flex_game *game, flex_span line) {
    const flex_reader_place place = r->reader->place;
    const int32_t plies = flex_game_plies(game);
    flex_error refusal = flex_blank_error();
    int32_t count = 0;
    for (char move[FLEX_CELL_BYTES];
         flex_take_cell(&line, move) &&
         flex_othello_play(r->reader, game, move, &refusal) == FLEX_OK;) {
        count++;
    }
    flex_game_undo(game, (uint32_t)(flex_game_plies(game) - plies), NULL);
    r->reader->place = place;
    return refusal.code == FLEX_ERROR_MEMORY ? flex_forward(r->error, refusal.code, &refusal)
                                             : count;
}

/* A board in another column is where the moves start, if the first is legal there. It cannot be on
 * the board where they end. */
static int32_t take_other_field(reading *r, flex_span field, flex_span moves) {
    const flex_span board = flex_take_board(&field);
    if (board.text && flex_othello_set_up(r->game, board, NULL) == FLEX_OK) {
        const int32_t legal = count_legal(r, r->game, moves);
        return legal < 0 ? legal : legal ? FLEX_OK : flex_game_reset(r->game, r->error);
    }
    /* Without a header, a result is told from a date by its sum. */
    int64_t halves[2];
    const bool is_pair = field.length && flex_is_digit(field.text[0]);
    const int32_t result =
        is_pair && !r->reader->header.length ? flex_take_score(&field, halves) : FLEX_RESULT_NONE;
    if (result != FLEX_RESULT_NONE && !field.length &&
        (halves[0] + halves[1] == 2 || halves[0] + halves[1] == 128)) {
        r->result = result;
        memcpy(r->halves, halves, sizeof halves);
    }
    return FLEX_OK;
}

static int32_t read_row(reading *r, flex_span moves) {
    int32_t status = flex_reader_take_columns(r->reader, r->record, r->error);
    r->result = flex_row_result(r->record, r->game, r->halves);
    for (flex_span row = flex_buffer_span(&r->reader->source.line);
         status == FLEX_OK && row.text;) {
        status = take_other_field(r, flex_next_field(&row, r->reader->separator), moves);
    }
    return status < 0 ? status : play_line(r, moves);
}

static bool next_line_is_a_sequel(flex_record_reader *reader) {
    char text[256];
    flex_span rest = flex_source_peek(&reader->source, sizeof text);
    flex_span line = flex_span_of("");
    while (rest.length && !line.length) {
        line = flex_take_plain_line(&rest, text, sizeof text);
    }
    return flex_count_cells(line) && !flex_opens_othello(line);
}

/* Whether a line goes on with the game. One that could also open a game is whichever makes more of
 * it legal. In a tie it goes on if the lines around it are wrapped, after a bare board, or if it is
 * too short to be a game. A `;` marks it as a game of its own. */
static int32_t continues(const reading *r, flex_span line, bool wrapped, bool faulty) {
    flex_span moves = line;
    if (flex_take_score(&moves, (int64_t[2]){0}) != FLEX_RESULT_NONE && !moves.length) {
        return true;
    }
    if (flex_game_moves(r->game, NULL, 0, NULL) <= 0 || flex_opens_with_board(line) ||
        flex_take_label(&moves).length ||
        !(flex_is_meant_as_cells(line) || flex_choice_index("pass|pa|--", line) >= 0) ||
        line.text[line.length - 1] == ';') {
        return false;
    }
    if (!flex_opens_othello(moves)) {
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
    const int32_t count = (int32_t)flex_count_cells(moves);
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
    flex_span moves;
    int32_t status = flex_reader_next_row(reader, &flex_transcript_rows, &moves, error);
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
                        : read_line(&r, moves);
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
    int32_t status = flex_require_bare_moves(record, "transcript", "othello", "reversi", error);
    if (status < 0 || (status = flex_othello_require_full_board(record, "transcript", error)) < 0) {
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
