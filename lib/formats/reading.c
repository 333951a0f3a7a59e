/* What the formats share of reading. */
#include "formats/reader.h"

#include "core/error.h"
#include "core/handle.h"
#include "core/name_parts.h"
#include "formats/charset.h"
#include "formats/ply_limit.h"

void flex_reader_begin_game(flex_record_reader *reader) {
    reader->place.number++;
    reader->place.line = reader->source.line_number;
    reader->place.plies = 0;
}

bool flex_option_is_on(const flex_game *game, const char *option) {
    char value[8] = "";
    flex_game_option(game, option, value, sizeof value, NULL);
    return !strcmp(value, "on");
}

flex_game *flex_game_without_unnamed_rules(flex_context *context, const char *name,
                                           flex_error *error) {
    flex_game *game = flex_game_new(context, name, error);
    flex_game_info info = FLEX_INIT(flex_game_info);
    const bool endings = game && flex_option_is_on(game, "drawn-endings") &&
                         !flex_name_value(name, "drawn-endings").text;
    if (!game || flex_game_describe(game, &info, NULL) < 0 ||
        !(info.repetition || info.quiet_limit || endings)) {
        return game;
    }
    flex_game_free(game);
    char relaxed[FLEX_MAX_TEXT + 64];
    (void)snprintf(relaxed, sizeof relaxed, "%s%s%s%s%s", name, strchr(name, ':') ? "," : ":",
                   endings ? "drawn-endings=off," : "",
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
                     : flex_game_without_unnamed_rules(reader->context, name, error);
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
    return status < 0 ? status : flex_game_play_parsed(game, parsed, error);
}

flex_span flex_reader_make_plain(flex_record_reader *reader) {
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
        const flex_span line = flex_reader_make_plain(reader);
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
