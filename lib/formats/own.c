/* libflex's own record: a keyword and its value on each line. */
#include "core/error.h"
#include "formats/rows.h"
#include "formats/writing.h"

enum { VERSION = 1 };

static const char note_keywords[] = "comment|glyph|variation";

/* By -1 - result. */
static const char result_words[] = "unfinished|draw|solved|failed";

bool flex_is_own_header(flex_span line) {
    return flex_span_is(flex_next_word(&line), "libflex") &&
           flex_span_is(flex_next_word(&line), "record") && flex_trim(line).length &&
           flex_is_digit(flex_trim(line).text[0]);
}

typedef struct reading {
    flex_record_reader *reader;
    flex_record *record;
    flex_game *game;
    bool started; /* a position, a move or a note was read */
    flex_error *error;
} reading;

#define DAMAGED(r, ...) flex_fail((r)->error, FLEX_ERROR_FORMAT, __VA_ARGS__)

static int hex_digit(char c) {
    return flex_is_digit(c)                               ? c - '0'
           : flex_lower(c) >= 'a' && flex_lower(c) <= 'f' ? flex_lower(c) - 'a' + 10
                                                          : -1;
}

/* Reads the string between the first and the last quote of the line as it was saved. */
static int32_t read_string(reading *r, flex_span *string) {
    flex_buffer *value = &r->reader->value;
    const flex_span quoted = flex_between_quotes(flex_buffer_span(&r->reader->source.line));
    if (!quoted.text) {
        return DAMAGED(r, "this line needs its text in double quotes");
    }
    flex_buffer_cut(value, 0);
    for (const char *at = quoted.text, *end = at + quoted.length; at < end; at++) {
        const bool escape = *at == '\\' && at + 1 < end;
        if (escape && flex_lower(at[1]) == 'x' && end - at > 3 && hex_digit(at[2]) >= 0 &&
            hex_digit(at[3]) >= 0 && hex_digit(at[2]) + hex_digit(at[3]) > 0) {
            flex_append_char(value, (char)(16 * hex_digit(at[2]) + hex_digit(at[3])));
            at += 3;
        } else {
            at += escape && (at[1] == '\\' || at[1] == '"');
            flex_append_char(value, *at);
        }
    }
    *string = flex_buffer_span(value);
    return FLEX_OK;
}

static int32_t read_moves(reading *r, flex_span rest) {
    for (flex_span word; (word = flex_next_word(&rest)).length;) {
        char move[FLEX_MAX_MOVE_TEXT + 1];
        flex_writer text = flex_writer_on(move, sizeof move);
        flex_put_span(&text, word);
        const int32_t status = flex_reader_play(r->reader, r->game, move, r->error);
        if (status < 0) {
            return status;
        }
    }
    return FLEX_OK;
}

static int32_t read_note(reading *r, uint32_t kind) {
    flex_span text = flex_span_of("");
    if (read_string(r, &text) < 0) {
        return FLEX_ERROR_FORMAT;
    }
    return flex_is_note(kind, text.text)
               ? flex_record_push_note(r->record, (uint32_t)flex_game_plies(r->game), kind, text,
                                       r->reader->encoding, r->error)
               : DAMAGED(r, "\"%.*s\" is no %s", FLEX_QUOTE(text),
                         kind == FLEX_NOTE_GLYPH ? "glyph" : "variation");
}

static int32_t read_tag(reading *r, flex_span rest) {
    const flex_span name = flex_next_word(&rest);
    flex_span value = flex_span_of("");
    if (!flex_is_tag_name(name)) {
        return DAMAGED(r, "\"%.*s\" is no name for a tag", FLEX_QUOTE(name));
    }
    return read_string(r, &value) < 0
               ? FLEX_ERROR_FORMAT
               : flex_record_push_tag(r->record, name, value, r->reader->encoding, r->error);
}

static int32_t read_result(reading *r, flex_span word) {
    int64_t result = -1 - flex_choice_index(result_words, word);
    const bool named = result < 0 || (flex_span_integer(word, &result) && result >= 0 &&
                                      result < FLEX_MAX_PLAYERS);
    const int32_t status = flex_record_finish(r->record, r->game, FLEX_RESULT_DRAW, r->error);
    if (status < 0) {
        return status;
    }
    return named && flex_record_set_result(r->record, (int32_t)result, NULL) == FLEX_OK
               ? 1
               : DAMAGED(r, "\"%.*s\" is no result of this game", FLEX_QUOTE(word));
}

/* Returns 1 after the record's last line. */
static int32_t read_line(reading *r, flex_span rest) {
    const flex_span keyword = flex_next_word(&rest);
    const int32_t note_kind = flex_choice_index(note_keywords, keyword);
    rest = flex_trim(rest);
    if (flex_span_is(keyword, "tag")) {
        return read_tag(r, rest);
    }
    if (!r->game) {
        if (!flex_span_is(keyword, "game")) {
            return DAMAGED(r, "the line `game` must come before `%.*s`", FLEX_QUOTE(keyword));
        }
        r->game = flex_reader_game(r->reader, 0, rest.text, r->error);
        return r->game ? FLEX_OK : r->error->code;
    }
    const bool started = r->started;
    r->started = true;
    if (flex_span_is(keyword, "position") && !started) {
        return flex_game_set_position(r->game, rest.text, r->error);
    }
    if (flex_span_is(keyword, "moves")) {
        return read_moves(r, rest);
    }
    if (note_kind >= 0) {
        return read_note(r, (uint32_t)note_kind);
    }
    return flex_span_is(keyword, "result")
               ? read_result(r, rest)
               : DAMAGED(r, "no line may begin with \"%.*s\" here", FLEX_QUOTE(keyword));
}

static int32_t check_version(reading *r, flex_span header) {
    int64_t version = 0;
    flex_next_word(&header);
    flex_next_word(&header);
    header = flex_trim(header);
    const flex_span major = {header.text, strspn(header.text, "0123456789")};
    flex_span_integer(major, &version);
    if (version > VERSION) {
        return flex_fail(r->error, FLEX_ERROR_VERSION,
                         "the record is in format %.*s, and libflex %s reads up to %d: it needs a "
                         "newer libflex",
                         FLEX_QUOTE(header), flex_version_text(), VERSION);
    }
    return version == VERSION && major.length == header.length
               ? FLEX_OK
               : DAMAGED(r, "\"%.*s\" is no version of the format", FLEX_QUOTE(header));
}

static int32_t read_record(flex_record_reader *reader, flex_record *record, flex_error *error) {
    static const flex_row_style style = {.is_game = flex_is_own_header};
    flex_span line;
    int32_t status = flex_reader_next_row(reader, &style, &line, error);
    if (status == 0) {
        return 0;
    }
    reading r = {reader, record, NULL, false, error};
    if (status > 0) {
        status = flex_is_own_header(line)
                     ? check_version(&r, line)
                     : DAMAGED(&r, "a record must open with `libflex record 1`");
    }
    while (status <= 0 && (line = flex_reader_plain_line(reader)).text) {
        if (flex_is_own_header(line)) {
            flex_source_unread_line(&reader->source);
            break;
        }
        if (status == 0 && (!line.length || line.text[0] != '#')) {
            status = line.length ? read_line(&r, line) : flex_reader_check_line(reader, error);
            reader->place.line = status < 0 ? reader->source.line_number : reader->place.line;
        }
    }
    return status ? status : DAMAGED(&r, "the record is cut short: it lacks its `result` line");
}

static void append_string(flex_buffer *out, const char *text) {
    flex_append(out, " \"");
    while (*text) {
        uint32_t code;
        const size_t length = flex_read_utf8(text, &code);
        const bool control = length && flex_is_control(code);
        for (const char *end = text + (length ? length : 1); text < end; text++) {
            char escaped[8];
            (void)snprintf(escaped, sizeof escaped,
                           control                         ? "\\x%02x"
                           : *text == '"' || *text == '\\' ? "\\%c"
                                                           : "%c",
                           (unsigned char)*text);
            flex_append(out, escaped);
        }
    }
    flex_append(out, "\"\n");
}

static int32_t append_moves(const flex_record *record, flex_buffer *out, flex_error *error) {
    const uint32_t plies = (uint32_t)flex_game_plies(record->game);
    uint32_t next_note = 0;
    size_t column = 0;
    for (uint32_t index = 0; index <= plies; index++) {
        flex_ply ply = {.size = sizeof ply};
        if (index < plies && flex_game_history(record->game, index, &ply, error) < 0) {
            return FLEX_ERROR_HOOK;
        }
        const uint32_t first_note = next_note;
        while (next_note < flex_remark_count(&record->notes) &&
               flex_remark_at(&record->notes, next_note)->ply == index) {
            next_note++;
        }
        if (column &&
            (first_note < next_note || index == plies || column + strlen(ply.text) >= 80)) {
            flex_append_char(out, '\n');
            column = 0;
        }
        for (uint32_t at = first_note; at < next_note; at++) {
            const flex_remark *note = flex_remark_at(&record->notes, at);
            flex_append_span(out, flex_choice_at(note_keywords, (int32_t)note->kind));
            append_string(out, flex_remark_string(&record->notes, note->bytes));
        }
        if (index < plies) {
            const size_t before = out->length;
            flex_append(out, column ? " " : "moves ");
            flex_append(out, ply.text);
            column += out->length - before;
        }
    }
    return FLEX_OK;
}

static int32_t write_record(const flex_record *record, const flex_name_tables *names,
                            flex_buffer *out, flex_error *error) {
    (void)names;
    char name[FLEX_MAX_TEXT];
    char position[FLEX_MAX_TEXT];
    flex_game_name(record->game, FLEX_NAME_FULL, name, sizeof name, NULL);
    const int32_t unusual = flex_unusual_start(record->game, name, position, error);
    if (unusual < 0) {
        return unusual;
    }
    flex_append(out, "libflex record ");
    flex_append_integer(out, VERSION);
    flex_append(out, "\ngame ");
    flex_append(out, name);
    if (unusual) {
        flex_append(out, "\nposition ");
        flex_append_tamed(out, position, '\0', '\0');
    }
    flex_append_char(out, '\n');
    for (uint32_t index = 0; index < flex_remark_count(&record->tags); index++) {
        const flex_remark *tag = flex_remark_at(&record->tags, index);
        flex_append(out, "tag ");
        flex_append(out, flex_remark_string(&record->tags, tag->name));
        append_string(out, flex_remark_string(&record->tags, tag->bytes));
    }
    const int32_t status = append_moves(record, out, error);
    flex_append(out, "result ");
    if (record->result >= 0) {
        flex_append_integer(out, record->result);
    } else {
        flex_append_span(out, flex_choice_at(result_words, -1 - record->result));
    }
    flex_append(out, "\n\n");
    return status;
}

const flex_format flex_own_format = {"flex", "flex", read_record, write_record, NULL};
