/* Connect Four as a string of file numbers on each line, which a score may follow. */
#include "formats/reader.h"
#include "formats/writing.h"

static const char gaps[] = " \t,;";

bool flex_is_columns_line(flex_span line) {
    return line.length && line.text[0] >= '1' && line.text[0] <= '8' &&
           strspn(line.text, "0123456789+- \t,;") >= line.length &&
           !memchr(line.text, '-', strcspn(line.text, gaps));
}

/* Of two words the second is a score; of more, all are moves. */
static flex_span split_off_score(flex_span *line) {
    const size_t first = strcspn(line->text, gaps);
    const char *second = line->text + first + strspn(line->text + first, gaps);
    const flex_span score = {second, strcspn(second, gaps)};
    int64_t value;
    if (second[score.length + strspn(second + score.length, gaps)] ||
        !flex_span_integer(score, &value)) {
        return flex_span_of("");
    }
    line->length = first;
    return score;
}

static int32_t read_record(flex_record_reader *reader, flex_record *record, flex_error *error) {
    flex_span line;
    int32_t status = flex_reader_game_line(reader, flex_is_columns_line, &line, error);
    if (status <= 0) {
        return status;
    }
    flex_game *game = flex_reader_game_among(reader, "connect-four", "logicon", error);
    const flex_span score = split_off_score(&line);
    status = game ? FLEX_OK : error->code;
    for (size_t at = 0; status == FLEX_OK && at < line.length; at++) {
        if (!strchr(gaps, line.text[at])) {
            status = flex_reader_play(reader, game, (char[]){line.text[at], '\0'}, error);
        }
    }
    if (status == FLEX_OK && score.length) {
        status =
            flex_record_push_tag(record, flex_span_of("Value"), score, reader->encoding, error);
    }
    status = status < 0 ? status : flex_record_finish(record, game, FLEX_RESULT_NONE, error);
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
    if (score && flex_span_integer(flex_span_of(score), &value)) {
        flex_append_char(out, ' ');
        flex_append(out, score);
    }
    flex_append_char(out, '\n');
    return FLEX_OK;
}

const flex_format flex_columns_format = {"columns", "c4", read_record, write_record, NULL};
