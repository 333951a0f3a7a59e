/* Connect Four as a string of file numbers on each line, which a score may follow. */
#include "core/error.h"
#include "formats/rows.h"
#include "formats/table.h"
#include "formats/writing.h"

/* No board has so many cells that a score has three digits. */
enum { HIGHEST_SCORE = 99 };

static const char gaps[] = " \t,;\"";

/* A spreadsheet takes the moves for a number, and may write `4453.0` or `4.453`. */
static flex_span without_fraction(flex_span text) {
    size_t end = text.length;
    while (end && text.text[end - 1] == '0') {
        end--;
    }
    const bool has_fraction = end > 1 && end < text.length && strchr(".,", text.text[end - 1]);
    return (flex_span){text.text, has_fraction ? end - 1 : text.length};
}

static bool is_gap(flex_span text, size_t at) {
    return strchr(gaps, text.text[at]) ||
           (text.text[at] == '.' && at && strspn(text.text + at + 1, "0123456789") == 3);
}

static uint32_t count_moves(flex_span text) {
    uint32_t count = 0;
    text = without_fraction(text);
    for (size_t at = 0; at < text.length; at++) {
        const bool is_file = text.text[at] >= '1' && text.text[at] <= '8';
        if (!is_file && !is_gap(text, at)) {
            return 0;
        }
        count += is_file;
    }
    return count;
}

/* With slips or not, a game is mostly digits. A date is a title. */
static bool is_game(flex_span line) {
    size_t digits = 0;
    size_t letters = 0;
    for (size_t at = 0; at < line.length; at++) {
        if (at && flex_is_digit(line.text[at - 1]) && strchr("-./:", line.text[at])) {
            return false;
        }
        digits += flex_is_digit(line.text[at]);
        letters += flex_is_letter(line.text[at]);
    }
    return digits > 2 * letters;
}

bool flex_is_columns_line(flex_span line) {
    bool found = line.length && line.text[0] >= '1' && line.text[0] <= '8' &&
                 strspn(line.text, "0123456789+- \t,;") >= line.length &&
                 !memchr(line.text, '-', strcspn(line.text, gaps));
    while (!found && line.text) {
        found = count_moves(flex_next_field(&line, FLEX_ANY_SEPARATOR)) > 1;
    }
    return found;
}

/* Of two words the second is a score; of more, all are moves. */
static int32_t take_score(flex_record *record, flex_span *line, flex_error *error) {
    const size_t start = strspn(line->text, gaps);
    const size_t first = start + strcspn(line->text + start, gaps);
    const char *second = line->text + first + strspn(line->text + first, gaps);
    const flex_span score = {second, strcspn(second, gaps)};
    int64_t value;
    if (second[score.length + strspn(second + score.length, gaps)] ||
        !flex_span_integer(score, &value)) {
        return FLEX_OK;
    }
    if (value > HIGHEST_SCORE || value < -HIGHEST_SCORE) {
        return flex_fail(
            error, FLEX_ERROR_FORMAT,
            "%.*s is too large for a score; join it to the moves, or add a header with "
            "commas that calls one column `moves`",
            FLEX_QUOTE(score));
    }
    line->length = first;
    return flex_record_push_tag(record, flex_span_of("Value"), score, FLEX_ENCODING_KEEP, error);
}

/* A score is the tag Value in a table too. */
static int32_t take_columns(flex_record_reader *reader, flex_record *record, flex_error *error) {
    const int32_t status = flex_reader_take_columns(reader, record, error);
    const char *score = flex_record_find_tag(record, "Score");
    int64_t value;
    return status == FLEX_OK && score && flex_span_integer(flex_span_of(score), &value) &&
                   !flex_record_find_tag(record, "Value")
               ? flex_record_set_tag(record, "Value", score, error)
               : status;
}

static int32_t read_record(flex_record_reader *reader, flex_record *record, flex_error *error) {
    static const flex_row_style style = {is_game, count_moves, NULL, true};
    flex_span moves;
    int32_t status = flex_reader_next_row(reader, &style, &moves, error);
    if (status <= 0) {
        return status;
    }
    flex_game *game = flex_reader_game_among(reader, "connect-four", "logicon", error);
    status = !game                          ? error->code
             : flex_reader_in_table(reader) ? take_columns(reader, record, error)
                                            : take_score(record, &moves, error);
    moves = without_fraction(moves);
    for (size_t at = 0; status == FLEX_OK && at < moves.length; at++) {
        if (!is_gap(moves, at)) {
            status = flex_reader_play(reader, game, (char[]){moves.text[at], '\0'}, error);
        }
    }
    if (status == FLEX_OK && !flex_game_plies(game)) {
        return flex_fail(error, FLEX_ERROR_FORMAT, "\"%.*s\" holds no move", FLEX_QUOTE(moves));
    }
    status = status < 0 ? status
                        : flex_record_finish(record, game,
                                             flex_row_result(record, game, (int64_t[2]){0}), error);
    return status < 0 ? status : 1;
}

static int32_t write_record(const flex_record *record, const flex_name_tables *names,
                            flex_buffer *out, flex_error *error) {
    (void)names;
    const int32_t status =
        flex_require_bare_moves(record, "columns", "connect-four", "logicon", error);
    if (status < 0) {
        return status;
    }
    flex_ply ply = FLEX_INIT(flex_ply);
    for (uint32_t index = 0; flex_game_history(record->game, index, &ply, NULL) == FLEX_OK;
         index++) {
        flex_append_char(out, (char)(ply.text[0] - 'a' + '1'));
    }
    const char *score = flex_record_find_tag(record, "Value");
    int64_t value;
    if (score && flex_span_integer(flex_span_of(score), &value) && value >= -HIGHEST_SCORE &&
        value <= HIGHEST_SCORE) {
        flex_append_char(out, ' ');
        flex_append(out, score);
    }
    flex_append_char(out, '\n');
    return FLEX_OK;
}

const flex_format flex_columns_format = {"columns", "c4", read_record, write_record, NULL};
