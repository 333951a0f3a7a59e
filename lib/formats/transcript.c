/* Othello transcripts: `f5d6c3`, alone on a line or in one column of a table. */
#include "core/error.h"
#include "formats/othello.h"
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

/* How many moves the text opens with; `*whole` says whether it holds nothing else. */
static uint32_t count_moves(flex_span text, bool *whole) {
    uint32_t count = 0;
    char move[MOVE_BYTES];
    while (!(*whole = !take_move(&text, move)) &&
           ((flex_lower(move[0]) >= 'a' && flex_lower(move[0]) <= 'h' && move[1] >= '1' &&
             move[1] <= '8' && !move[2]) ||
            flex_choice_index("pass|pa|--", flex_span_of(move)) >= 0)) {
        count++;
    }
    return count;
}

/* The line itself, or in a table the column that holds the moves. Commas and tabs may also part
 * the moves of one game, so a table needs a column of something else beside a run of moves. */
static flex_span moves_in(flex_span line) {
    flex_span best = line;
    uint32_t most = 0;
    bool has_other_column = false;
    for (flex_span rest = line; rest.text;) {
        const flex_span field = flex_next_field(&rest, FLEX_ANY_SEPARATOR);
        bool whole;
        const uint32_t count = count_moves(field, &whole);
        has_other_column |= !count && field.length && field.text[field.length - 1] != '.';
        best = count > most ? field : best;
        most = count > most ? count : most;
    }
    return has_other_column && most > 2 ? best : line;
}

static bool opens_a_game(flex_span moves) {
    char move[MOVE_BYTES];
    return take_move(&moves, move) && flex_choice_index("c4|d3|e6|f5", flex_span_of(move)) >= 0;
}

bool flex_is_transcript_line(flex_span line, bool any_first_move) {
    bool whole;
    const flex_span moves = moves_in(line);
    const uint32_t count = count_moves(moves, &whole);
    const bool has_joint = memchr(moves.text, ':', moves.length) || (count == 1 && !whole);
    return count && !has_joint && (any_first_move || opens_a_game(moves) || count > 8);
}

static bool is_game(flex_span line) { return flex_is_transcript_line(line, true); }

static int32_t play_moves(flex_record_reader *reader, flex_game *game, flex_span moves,
                          flex_error *error) {
    int32_t status = FLEX_OK;
    for (char move[MOVE_BYTES]; status == FLEX_OK && take_move(&moves, move);) {
        status = flex_othello_play(reader, game, move, error);
    }
    return status;
}

static void name_tag(flex_span heading, char name[FLEX_MAX_RECORD_TOKEN + 1]) {
    flex_writer writer = flex_writer_on(name, FLEX_MAX_RECORD_TOKEN + 1);
    for (flex_span word; (word = flex_next_word(&heading)).length;) {
        flex_put(&writer, writer.length ? "_" : "");
        flex_put_span(&writer, word);
    }
}

/* The other columns of a table become tags, under the names in its header. Their values come from
 * the line as it was saved: plain ASCII would spoil a name in Cyrillic. */
static int32_t take_columns(flex_record_reader *reader, flex_record *record, flex_span line,
                            flex_span moves, flex_error *error) {
    flex_span headings = flex_buffer_span(&reader->header);
    flex_span saved = flex_buffer_span(&reader->source.line);
    /* Trimming the plain line took off any empty fields before the first tab. */
    line.length += (size_t)(line.text - reader->plain.bytes);
    line.text = reader->plain.bytes;
    int32_t status = FLEX_OK;
    while (status == FLEX_OK && line.text && saved.text && headings.text) {
        char name[FLEX_MAX_RECORD_TOKEN + 1];
        name_tag(flex_next_field(&headings, reader->separator), name);
        const flex_span plain = flex_next_field(&line, reader->separator);
        const bool has_moves = plain.text <= moves.text && moves.text < plain.text + plain.length;
        flex_buffer_cut(&reader->value, 0);
        flex_append_field(&reader->value, flex_next_field(&saved, reader->separator));
        if (!has_moves && flex_is_tag_name(flex_span_of(name))) {
            status =
                flex_record_push_tag(record, flex_span_of(name), flex_buffer_span(&reader->value),
                                     reader->encoding, error);
        }
    }
    return status;
}

/* A game may run over several lines. A line goes on with it unless it is a game of its own: one
 * that opens as games do, and has more than a move or two or cannot follow. */
static bool continues(const flex_game *game, flex_span line) {
    bool whole;
    char move[MOVE_BYTES];
    const uint32_t count = count_moves(line, &whole);
    if (!count || line.text[line.length - 1] == ';' || moves_in(line).length != line.length ||
        flex_game_moves(game, NULL, 0, NULL) <= 0) {
        return false;
    }
    flex_span rest = line;
    take_move(&rest, move);
    return !opens_a_game(line) ||
           (count <= 2 && flex_game_parse_move(game, move, NULL, NULL) == FLEX_OK);
}

static int32_t read_record(flex_record_reader *reader, flex_record *record, flex_error *error) {
    flex_span line;
    int32_t status = flex_reader_game_line(reader, is_game, &line, error);
    if (status <= 0) {
        return status;
    }
    flex_game *game = flex_reader_game_among(reader, "othello", "reversi", error);
    if (!game) {
        return error->code;
    }
    const flex_span moves = moves_in(line);
    const bool in_table = moves.length != line.length;
    status = in_table ? take_columns(reader, record, line, moves, error) : FLEX_OK;
    status = status < 0 ? status : play_moves(reader, game, moves, error);
    if (status == FLEX_OK && !flex_game_plies(game)) {
        return flex_fail(error, FLEX_ERROR_FORMAT, "\"%.*s\" holds no move", FLEX_QUOTE(line));
    }
    while (!in_table && strcmp(flex_game_id(game), "reversi") != 0 &&
           (line = flex_reader_plain_line(reader)).text) {
        if (!continues(game, line)) {
            flex_source_unread_line(&reader->source);
            break;
        }
        if (status == FLEX_OK && (status = play_moves(reader, game, line, error)) < 0) {
            reader->place.line = reader->source.line_number;
        }
    }
    status = status < 0 ? status : flex_record_finish(record, game, FLEX_RESULT_NONE, error);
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

const flex_format flex_transcript_format = {"transcript", "txt", read_record, write_record, NULL};
