#include "formats/rows.h"

#include "core/error.h"
#include "formats/charset.h"
#include "formats/result.h"
#include "formats/table.h"

#include <flex/geometry.h>

enum { MOST_COLUMNS = 256, SAMPLED_ROWS = 40, SAMPLED_BYTES = 1 << 16, SAMPLED_WIDTH = 1024 };

/* A table's row runs on while a field's quote is open. False if that is never closed. */
static bool complete_row(flex_record_reader *reader, flex_span *line) {
    enum { MOST_LINES = 100 };
    flex_source *source = &reader->source;
    for (uint32_t lines = 1;
         reader->separator[0] &&
         flex_ends_in_quotes(flex_buffer_span(&source->line), reader->separator);
         lines++) {
        if (lines == MOST_LINES || !flex_source_join_line(source)) {
            return false;
        }
        *line = flex_reader_make_plain(reader);
    }
    return true;
}

static bool has_word(flex_span text, const char *words) {
    for (size_t start = 0; start < text.length; start++) {
        for (size_t length = 1; length <= 12 && start + length <= text.length; length++) {
            if (flex_choice_index(words, (flex_span){text.text + start, length}) >= 0) {
                return true;
            }
        }
    }
    return false;
}

static bool names_moves(flex_span heading) {
    return heading.length < 32 && has_word(heading, "moves|transcript|sequence|kifu") &&
           !has_word(heading, "num|count|total");
}

static bool names_an_id(flex_span heading) {
    return flex_choice_index("id|#|n|no|no.|nr|index|number|game_id|game id|gameid", heading) >= 0;
}

static bool is_header(flex_span line) {
    const char *separator = flex_separator_of(line);
    while (separator[0] && line.text) {
        if (names_moves(flex_next_field(&line, separator))) {
            return true;
        }
    }
    return false;
}

/* What the first rows hold in one column. */
typedef struct column {
    uint32_t total, most; /* of moves */
    bool has_other_text;
    bool named; /* as the moves, by the header */
} column;

typedef struct survey {
    column columns[MOST_COLUMNS];
    uint32_t best;
    bool header_follows;
} survey;

static void survey_row(survey *s, const flex_row_style *style, flex_span row,
                       const char *separator) {
    for (column *at = s->columns; row.text && at < s->columns + MOST_COLUMNS; at++) {
        const flex_span field = flex_next_field(&row, separator);
        const uint32_t count = style->count_moves(field);
        at->total += count;
        at->most = count > at->most ? count : at->most;
        at->has_other_text |= !count && field.length && field.text[field.length - 1] != '.';
    }
}

/* Without a name for it, a column is the moves only beside a column of something else, since the
 * separator may also stand between the moves of one game. */
static int32_t unnamed_column(const survey *s, const flex_row_style *style) {
    const uint32_t most = s->columns[s->best].most;
    bool in_table = false;
    for (uint32_t index = 0; index < MOST_COLUMNS; index++) {
        const column *other = &s->columns[index];
        if (index != s->best && style->digits && other->most > 2 && !other->has_other_text) {
            return FLEX_COLUMN_UNCLEAR;
        }
        in_table |=
            index != s->best && (other->has_other_text ? most > 1U + style->digits
                                                       : style->digits && other->most && most > 2);
    }
    return in_table ? (int32_t)s->best : FLEX_COLUMN_NONE;
}

/* One row cannot tell an id from a short game, so the rows below it are looked at too. */
static void survey_table(survey *s, flex_record_reader *reader, const flex_row_style *style,
                         flex_span row, const char *separator, flex_span header) {
    survey_row(s, style, row, separator);
    flex_span rest = flex_source_peek(&reader->source, SAMPLED_BYTES);
    for (uint32_t rows = 0; rest.length && rows < SAMPLED_ROWS;) {
        char text[SAMPLED_WIDTH];
        if (flex_take_plain_line(&rest, text, sizeof text).length) {
            s->header_follows |= rows++ < 3 && is_header(flex_span_of(text));
            survey_row(s, style, flex_span_of(text), separator);
        }
    }
    bool has_id = false;
    for (uint32_t index = 0, highest = 0; index < MOST_COLUMNS; index++) {
        column *at = &s->columns[index];
        const bool headed = header.text != NULL;
        const flex_span heading = headed ? flex_next_field(&header, separator) : header;
        if (headed && (names_an_id(heading) || (!index && !heading.length))) {
            *at = (column){0};
            has_id = true;
        }
        at->named = headed && names_moves(heading);
        const uint32_t rank = 2 * at->total + at->named + (at->named && at->total ? 1U << 30 : 0);
        s->best = rank > highest ? index : s->best;
        highest = rank > highest ? rank : highest;
    }
    /* Beside an id, even the shortest games stand in a table. */
    column *best = &s->columns[s->best];
    best->named |= has_id && best->total && unnamed_column(s, style) != FLEX_COLUMN_UNCLEAR;
}

static flex_span field_at(flex_span row, const char *separator, uint32_t index) {
    flex_span field = flex_next_field(&row, separator);
    for (; index && row.text; index--) {
        field = flex_next_field(&row, separator);
    }
    return index ? flex_span_of("") : field;
}

/* Connect Four's moves and their score, which its reader parts by itself. */
static bool is_pair_of_numbers(flex_span row, const char *separator) {
    int64_t number;
    return flex_span_integer(field_at(row, separator, 1), &number) &&
           !field_at(row, separator, 2).length;
}

/* Says whether a line is the first game, and if so settles whether the file is a table. */
static bool is_first_game(flex_record_reader *reader, const flex_row_style *style, flex_span line) {
    reader->moves_column = FLEX_COLUMN_NONE;
    if (!style->count_moves) {
        return style->is_game(line);
    }
    /* Untrimmed, since a tab at the start closes an empty field. */
    const flex_span row = flex_buffer_span(&reader->plain);
    const bool under_header = reader->separator[0] && strstr(row.text, reader->separator);
    const char *separator = under_header ? reader->separator : flex_separator_of(row);
    survey s = {0};
    survey_table(&s, reader, style, row, separator,
                 under_header ? flex_buffer_span(&reader->header) : (flex_span){NULL, 0});
    const bool named = s.columns[s.best].named;
    if (!named && style->is_never_a_row && style->is_never_a_row(line)) {
        reader->separator = "";
        return true;
    }
    const flex_span moves = field_at(row, separator, s.best);
    const int32_t found = named ? (int32_t)s.best : unnamed_column(&s, style);
    if (is_header(row) || (!named && s.header_follows && !style->count_moves(line))) {
        return false;
    }
    /* Under a header, only a row of units is no game. */
    const bool is_data = named && (moves.length ? has_word(moves, "0|1|2|3|4|5|6|7|8|9")
                                                : flex_is_digit(row.text[0]));
    const bool whole =
        !separator[0] || found == FLEX_COLUMN_NONE ||
        (style->digits && !named && found == 0 && is_pair_of_numbers(row, separator));
    if (!is_data && !style->is_game(whole ? line : moves)) {
        return false;
    }
    flex_buffer_cut(&reader->header, under_header ? SIZE_MAX : 0);
    reader->separator = whole ? "" : separator;
    reader->moves_column = whole ? FLEX_COLUMN_NONE : found;
    return true;
}

static void take_title(flex_record_reader *reader, flex_span line) {
    reader->saw_text = true;
    if (is_header(line) || !flex_is_subheading(line, flex_buffer_span(&reader->header))) {
        flex_buffer_cut(&reader->header, 0);
        flex_append_span(&reader->header, flex_buffer_span(&reader->plain));
        reader->separator = flex_separator_of(line);
    }
}

/* A header's first column may be called `#`. Files that were joined repeat the header, and
 * a spreadsheet may close with a row of totals. */
static bool is_passed_over(const flex_record_reader *reader, flex_span line) {
    const bool remark = line.text[0] == '%' || line.text[0] == '#' || !strncmp(line.text, "```", 3);
    const bool in_table = reader->place.number && flex_reader_in_table(reader);
    const bool sums_up = in_table && flex_choice_index("total|totals|sum",
                                                       field_at(line, reader->separator, 0)) >= 0;
    return sums_up || !line.text[strspn(line.text, ",; \t\"")] ||
           (remark &&
            !(line.text[1] && strchr(FLEX_ANY_SEPARATOR, line.text[1]) && is_header(line))) ||
           (in_table && reader->header.length &&
            !strcmp(reader->plain.bytes, reader->header.bytes));
}

/* A separator in a name without quotes shifts the columns. Moves that look like nothing else are
 * found all the same. */
static int32_t column_in(const flex_record_reader *reader, const flex_row_style *style,
                         flex_span row) {
    int32_t found = reader->moves_column;
    if (style->digits || style->is_game(field_at(row, reader->separator, (uint32_t)found))) {
        return found;
    }
    for (int32_t index = 0; row.text; index++) {
        found = style->count_moves(flex_next_field(&row, reader->separator)) > 2 ? index : found;
    }
    return found;
}

/* The line is cut as it was saved, since typographic quotes do not guard a separator. */
static flex_span moves_of_row(flex_record_reader *reader, const flex_row_style *style) {
    const flex_span row = flex_buffer_span(&reader->source.line);
    flex_buffer_cut(&reader->plain, 0);
    flex_append_plain(&reader->plain,
                      field_at(row, reader->separator, (uint32_t)column_in(reader, style, row)));
    return flex_buffer_span(&reader->plain);
}

int32_t flex_reader_next_row(flex_record_reader *reader, const flex_row_style *style,
                             flex_span *moves, flex_error *error) {
    while ((*moves = flex_reader_plain_line(reader)).text) {
        if (moves->length && is_passed_over(reader, *moves)) {
            continue;
        }
        const uint64_t first_line = reader->source.line_number;
        const bool complete = complete_row(reader, moves);
        if (complete && !reader->place.number && moves->length &&
            !is_first_game(reader, style, *moves)) {
            take_title(reader, *moves);
            continue;
        }
        flex_reader_begin_game(reader);
        reader->place.line = first_line;
        if (!complete) {
            return flex_fail(error, FLEX_ERROR_FORMAT, "a quote is still open on line %llu",
                             (unsigned long long)reader->source.line_number);
        }
        if (reader->moves_column == FLEX_COLUMN_UNCLEAR) {
            return flex_fail(error, FLEX_ERROR_FORMAT,
                             "two columns could be the moves; add a header that calls one `moves`");
        }
        *moves = flex_reader_in_table(reader) ? moves_of_row(reader, style) : *moves;
        return flex_reader_check_line(reader, error) < 0 ? FLEX_ERROR_LIMIT : 1;
    }
    return 0;
}

/* `Elo (Black)` becomes `Elo_Black`, and a heading without Latin letters `Column3`. */
static void name_tag(flex_span heading, int32_t index, flex_writer *name) {
    bool gap = false;
    for (size_t at = 0; at < heading.length; at++) {
        const char c = heading.text[at];
        const bool kept = flex_is_letter(c) || (name->length && (flex_is_digit(c) || c == '_'));
        if (kept) {
            flex_put(name, gap ? "_" : "");
            flex_put_char(name, c);
        }
        gap = !kept && name->length;
    }
    if (heading.length && !name->length) {
        flex_put(name, "Column");
        flex_put_integer(name, index + 1);
    }
}

/* The values come from the line as it was saved: plain ASCII would spoil a name in Cyrillic. */
int32_t flex_reader_take_columns(flex_record_reader *reader, flex_record *record,
                                 flex_error *error) {
    flex_span headings = flex_buffer_span(&reader->header);
    flex_span row = flex_buffer_span(&reader->source.line);
    int32_t status = FLEX_OK;
    for (int32_t index = 0; status == FLEX_OK && row.text && headings.text; index++) {
        char name[FLEX_MAX_RECORD_TOKEN + 1];
        flex_writer text = flex_writer_on(name, sizeof name);
        name_tag(flex_next_field(&headings, reader->separator), index, &text);
        flex_buffer_cut(&reader->value, 0);
        flex_append_field(&reader->value, flex_next_field(&row, reader->separator));
        if (name[0] && index != reader->moves_column) {
            status =
                flex_record_push_tag(record, flex_span_of(name), flex_buffer_span(&reader->value),
                                     reader->encoding, error);
        }
    }
    return status;
}

static int32_t result_in(const char *value, const flex_game *game, int64_t halves[2]) {
    char text[64];
    flex_span rest = flex_span_of(value ? value : "");
    const flex_span plain = flex_take_plain_line(&rest, text, sizeof text);
    flex_player player = FLEX_INIT(flex_player);
    for (uint32_t index = 0; flex_game_player(game, index, &player, NULL) == FLEX_OK; index++) {
        if (flex_span_is(plain, player.name)) {
            halves[0] = halves[1] = 0;
            return (int32_t)index;
        }
    }
    return flex_read_result(plain.text, halves);
}

int32_t flex_row_result(const flex_record *record, const flex_game *game, int64_t halves[2]) {
    static const char *const names[] = {"Result", "Score", "Winner"};
    int32_t result = FLEX_RESULT_NONE;
    for (size_t i = 0; i < sizeof names / sizeof *names && result == FLEX_RESULT_NONE; i++) {
        result = result_in(flex_record_find_tag(record, names[i]), game, halves);
    }
    return result;
}
