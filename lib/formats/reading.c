/* What the formats share of reading. */
#include "formats/reader.h"

#include "core/error.h"
#include "core/name_parts.h"
#include "formats/charset.h"
#include "formats/table.h"

void flex_reader_begin_game(flex_record_reader *reader) {
    reader->place.number++;
    reader->place.line = reader->source.line_number;
    reader->place.plies = 0;
}

/* Real games go on past a repetition that nobody claimed. */
static flex_game *game_without_unnamed_rules(flex_context *context, const char *name,
                                             flex_error *error) {
    flex_game *game = flex_game_new(context, name, error);
    flex_game_info info = FLEX_INIT(flex_game_info);
    if (!game || flex_game_describe(game, &info, NULL) < 0 ||
        !(info.repetition || info.quiet_limit)) {
        return game;
    }
    flex_game_free(game);
    char relaxed[FLEX_MAX_TEXT + 32];
    (void)snprintf(relaxed, sizeof relaxed, "%s%s%s%s", name, strchr(name, ':') ? "," : ":",
                   flex_name_value(name, "repetition").text ? "" : "repetition=0,",
                   flex_name_value(name, "quiet-limit").text ? "" : "quiet-limit=0");
    return flex_game_new(context, relaxed, error);
}

flex_game *flex_reader_game(flex_record_reader *reader, uint32_t slot, const char *name,
                            flex_error *error) {
    flex_kept_game *kept = &reader->kept[slot];
    if (kept->game && !strcmp(kept->name.bytes, name)) {
        return flex_game_reset(kept->game, error) == FLEX_OK ? kept->game : NULL;
    }
    flex_game_free(kept->game);
    flex_buffer_cut(&kept->name, 0);
    flex_append(&kept->name, name);
    kept->game = flex_buffer_status(&kept->name, error) < 0
                     ? NULL
                     : game_without_unnamed_rules(reader->context, name, error);
    return kept->game;
}

flex_game *flex_reader_game_among(flex_record_reader *reader, const char *id, const char *other_id,
                                  flex_error *error) {
    const bool callers = !strcmp(reader->game_id, id) || !strcmp(reader->game_id, other_id);
    return flex_reader_game(reader, 0, callers ? reader->game_name.bytes : id, error);
}

int32_t flex_reader_play(flex_record_reader *reader, flex_game *game, const char *move,
                         flex_error *error) {
    reader->place.plies = (uint64_t)flex_game_plies(game);
    if (flex_record_check_plies(reader->place.plies + 1, error) < 0) {
        return FLEX_ERROR_LIMIT;
    }
    flex_move parsed = FLEX_NO_MOVE;
    const int32_t status = flex_game_parse_move(game, move, &parsed, error);
    return status < 0 ? status : flex_game_play(game, parsed, error);
}

static flex_span make_plain(flex_record_reader *reader) {
    flex_buffer_cut(&reader->plain, 0);
    flex_append_plain(&reader->plain, flex_buffer_span(&reader->source.line));
    const flex_span line = flex_trim(flex_buffer_span(&reader->plain));
    if (line.length) {
        flex_buffer_cut(&reader->plain, (size_t)(line.text - reader->plain.bytes) + line.length);
    }
    return line;
}

flex_span flex_reader_plain_line(flex_record_reader *reader) {
    while (flex_source_next_line(&reader->source)) {
        const flex_span line = make_plain(reader);
        if (line.length || reader->source.line_too_long) {
            return line;
        }
    }
    return (flex_span){NULL, 0};
}

int32_t flex_reader_check_line(const flex_record_reader *reader, flex_error *error) {
    return reader->source.line_too_long
               ? flex_fail(error, FLEX_ERROR_LIMIT, "a line has at most %d bytes",
                           FLEX_MAX_RECORD_LINE)
               : FLEX_OK;
}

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
        *line = make_plain(reader);
    }
    return true;
}

static void take_title(flex_record_reader *reader, flex_span line) {
    reader->saw_text = true;
    if (!flex_is_subheading(line, flex_buffer_span(&reader->header))) {
        flex_buffer_cut(&reader->header, 0);
        flex_append_span(&reader->header, flex_buffer_span(&reader->plain));
        reader->separator = flex_separator_of(line);
    }
}

int32_t flex_reader_game_line(flex_record_reader *reader, bool (*is_game)(flex_span line),
                              flex_span *line, flex_error *error) {
    while ((*line = flex_reader_plain_line(reader)).text) {
        const bool remark = line->length && (line->text[0] == '%' || line->text[0] == '#');
        const bool empty_row = line->length && !line->text[strspn(line->text, ",; \t")];
        if (remark || empty_row) {
            continue;
        }
        const uint64_t first_line = reader->source.line_number;
        const bool complete = complete_row(reader, line);
        if (complete && !reader->place.number && line->length && !is_game(*line)) {
            take_title(reader, *line);
            continue;
        }
        flex_reader_begin_game(reader);
        reader->place.line = first_line;
        if (!complete) {
            return flex_fail(error, FLEX_ERROR_FORMAT, "a quote is still open on line %llu",
                             (unsigned long long)reader->source.line_number);
        }
        return flex_reader_check_line(reader, error) < 0 ? FLEX_ERROR_LIMIT : 1;
    }
    return 0;
}
