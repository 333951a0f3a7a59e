/* Reading GGF. */
#include "core/error.h"
#include "formats/charset.h"
#include "formats/commands.h"
#include "formats/ggf.h"

typedef struct reading {
    flex_record_reader *reader;
    flex_record *record;
    flex_game *game;
    double margin; /* for Black */
    bool has_margin;
    flex_error *error;
} reading;

/* The next byte of the input, with a space for each line end; NUL at the end. */
static char next_byte(flex_record_reader *reader) {
    const flex_span line = flex_buffer_span(&reader->source.line);
    if (reader->offset < line.length) {
        return line.text[reader->offset++];
    }
    reader->offset = 0;
    return flex_source_next_line(&reader->source) ? ' ' : '\0';
}

static char peek_byte(const flex_record_reader *reader) {
    return flex_buffer_span(&reader->source.line).text[reader->offset];
}

static int32_t read_result(reading *r, flex_span value) {
    r->has_margin = flex_read_decimal(flex_split(&value, ':'), &r->margin);
    const int32_t termination =
        value.text ? flex_choice_index(FLEX_GGF_TERMINATIONS, flex_trim(value)) : 0;
    return termination > 0 ? flex_record_set_termination(r->record, (uint32_t)termination, r->error)
                           : FLEX_OK;
}

/* With komi a margin may be no count of discs. It is then kept in the tag Margin. */
static int32_t finish(const reading *r) {
    int64_t discs = r->margin > 64 ? 64 : r->margin < -64 ? -64 : (int64_t)r->margin;
    if (!r->has_margin || r->margin == (double)(int64_t)r->margin) {
        /* Servers write odd margins too, where the empty cells were not given to the winner. */
        discs += discs % 2;
        return flex_othello_finish(r->record, r->game, r->has_margin ? 32 + discs / 2 : -1,
                                   32 - discs / 2, r->error);
    }
    char text[32];
    flex_writer margin = flex_writer_on(text, sizeof text);
    flex_put_decimal(&margin, r->margin);
    const int32_t status = flex_record_set_tag(r->record, "Margin", text, r->error);
    return status < 0 ? status : flex_record_finish(r->record, r->game, r->margin < 0, r->error);
}

/* `f5/2.39/20.97` has the mover's evaluation and the seconds that the move took. They become a
 * comment of PGN's commands, whose evaluation is the first player's. */
static int32_t keep_figures(const reading *r, flex_span figures, bool white) {
    char text[96];
    flex_writer comment = flex_writer_on(text, sizeof text);
    double figure;
    if (figures.text && flex_read_decimal(flex_split(&figures, '/'), &figure)) {
        flex_put(&comment, "[%eval ");
        flex_put_decimal(&comment, white ? -figure : figure);
        flex_put(&comment, "]");
    }
    if (figures.text && flex_read_seconds(figures, &figure)) {
        flex_put(&comment, comment.length ? " [%emt " : "[%emt ");
        flex_put_clock(&comment, figure);
        flex_put(&comment, "]");
    }
    return comment.length ? flex_record_push_note(r->record, (uint32_t)flex_game_plies(r->game),
                                                  FLEX_NOTE_COMMENT, flex_span_of(text),
                                                  FLEX_ENCODING_KEEP, r->error)
                          : FLEX_OK;
}

static int32_t read_move(const reading *r, flex_span value, bool white) {
    char move[FLEX_MAX_MOVE_TEXT];
    flex_writer text = flex_writer_on(move, sizeof move);
    flex_put_span(&text, flex_trim(flex_split(&value, '/')));
    const int32_t before = flex_game_plies(r->game);
    const int32_t mover = flex_game_mover(r->game);
    const int32_t status = flex_othello_play(r->reader, r->game, move, r->error);
    const int32_t played = flex_game_plies(r->game) - before;
    if (status < 0 || !played) {
        return status;
    }
    /* Two plies were played if a pass was left out. */
    if ((mover + played - 1) % 2 != white) {
        return flex_fail(r->error, FLEX_ERROR_ILLEGAL, "%s[%s] is illegal: it is %s's turn",
                         white ? "W" : "B", move, white ? "Black" : "White");
    }
    return keep_figures(r, value, white);
}

/* SGF has the same brackets, but gives its version and numbers its games. Its variations would look
 * like further games, so the reading ends here. */
static int32_t refuse_sgf(const reading *r) {
    r->reader->ended = true;
    return flex_fail(r->error, FLEX_ERROR_UNSUPPORTED,
                     "the file is in SGF, which libflex does not read; save the game as GGF, PGN "
                     "or a transcript");
}

static int32_t take_property(reading *r, flex_span name, flex_span raw) {
    flex_buffer *plain = &r->reader->plain;
    flex_buffer_cut(plain, 0);
    flex_append_plain(plain, raw);
    flex_span value = flex_trim(flex_buffer_span(plain));
    if (flex_span_is(name, "B") || flex_span_is(name, "W")) {
        return read_move(r, value, flex_span_is(name, "W"));
    }
    int64_t number;
    if (flex_choice_index("FF|GM|SZ", name) >= 0 && flex_span_integer(value, &number)) {
        return refuse_sgf(r);
    }
    if (flex_span_is(name, "GM") || flex_span_is(name, "TY") || flex_span_is(name, "BO")) {
        const bool played =
            flex_span_is(name, "GM")
                ? flex_choice_index("othello|reversi", value) >= 0
                : strcspn(value.text, "0123456789") == strcspn(value.text, "8") &&
                      strspn(value.text + strcspn(value.text, "8"), "0123456789") == 1 &&
                      !(flex_span_is(name, "TY") && strpbrk(value.text, "aA"));
        if (!played) {
            return flex_fail(r->error, FLEX_ERROR_UNSUPPORTED,
                             "libflex plays Othello on 8x8, not %.*s[%.*s]", FLEX_QUOTE(name),
                             FLEX_QUOTE(value));
        }
        flex_next_word(&value);
        if (flex_span_is(name, "BO") && flex_game_plies(r->game)) {
            return flex_fail(r->error, FLEX_ERROR_FORMAT, "BO must come before the moves");
        }
        return flex_span_is(name, "BO") ? flex_othello_set_up(r->game, value, r->error) : FLEX_OK;
    }
    if (flex_span_is(name, "RE")) {
        return read_result(r, value);
    }
    if (flex_span_is(name, "C")) {
        return flex_record_push_note(r->record, (uint32_t)flex_game_plies(r->game),
                                     FLEX_NOTE_COMMENT, raw, r->reader->encoding, r->error);
    }
    const int32_t known = flex_choice_index(FLEX_GGF_PROPERTIES, name);
    return flex_record_push_tag(r->record, known < 0 ? name : flex_choice_at(FLEX_GGF_TAGS, known),
                                raw, r->reader->encoding, r->error);
}

/* Reads up to the closing bracket into the reader's `value`. */
static bool read_value(flex_record_reader *reader) {
    flex_buffer_cut(&reader->value, 0);
    for (char c; (c = next_byte(reader)) != '\0';) {
        if (c == ']') {
            return true;
        }
        if (c == '\\' && (peek_byte(reader) == ']' || peek_byte(reader) == '\\')) {
            c = next_byte(reader);
        }
        if (reader->value.length <= FLEX_MAX_RECORD_TEXT) {
            flex_append_char(&reader->value, c);
        }
    }
    return false;
}

static bool opens_game(const flex_record_reader *reader, char c) {
    return c == '(' && peek_byte(reader) == ';';
}

/* Reads to the game's end even after a fault. */
static int32_t read_properties(reading *r) {
    flex_record_reader *reader = r->reader;
    char name[FLEX_MAX_RECORD_TOKEN + 2];
    flex_writer letters = flex_writer_on(name, sizeof name);
    int32_t status = FLEX_OK;
    for (char c; (c = next_byte(reader)) != '\0';) {
        if (c == ')') {
            return status;
        }
        if (opens_game(reader, c)) {
            reader->offset--;
            break;
        }
        if (c == '[') {
            const uint64_t line = reader->source.line_number;
            if (read_value(reader) && status == FLEX_OK) {
                status =
                    flex_is_tag_name(flex_span_of(name))
                        ? take_property(r, flex_span_of(name), flex_buffer_span(&reader->value))
                        : flex_fail(r->error, FLEX_ERROR_FORMAT,
                                    "a value lacks its property's name");
                reader->place.line = status < 0 ? line : reader->place.line;
            }
            letters = flex_writer_on(name, sizeof name);
        } else if (flex_is_letter(c) || flex_is_digit(c) || c == '_') {
            flex_put_char(&letters, c);
        }
    }
    return status < 0 ? status
                      : flex_fail(r->error, FLEX_ERROR_FORMAT, "the game lacks its closing ;)");
}

int32_t flex_ggf_read(flex_record_reader *reader, flex_record *record, flex_error *error) {
    for (char c; !opens_game(reader, c = next_byte(reader));) {
        if (!c) {
            return 0;
        }
        if (reader->source.line_too_long) {
            flex_reader_begin_game(reader);
            return flex_reader_check_line(reader, error);
        }
        reader->saw_text |= !flex_is_space(c);
    }
    flex_reader_begin_game(reader);
    reading r = {reader, record, flex_reader_game(reader, 0, "othello", error), 0, false, error};
    int32_t status = r.game ? read_properties(&r) : error->code;
    status = status < 0 ? status : finish(&r);
    return status < 0 ? status : 1;
}
