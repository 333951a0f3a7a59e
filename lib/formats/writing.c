#include "formats/writing.h"

#include "core/error.h"
#include "core/handle.h"
#include "core/name_parts.h"

const char *flex_game_id(const flex_game *game) {
    flex_game_info info = FLEX_INIT(flex_game_info);
    flex_game_describe(game, &info, NULL);
    return info.id;
}

int32_t flex_unusual_start(const flex_game *game, const char *usual, char *position,
                           flex_error *error) {
    char usual_position[FLEX_MAX_TEXT];
    flex_error inner = flex_blank_error();
    flex_game *fresh = flex_game_new(flex_game_context(game), usual, &inner);
    const bool known = fresh &&
                       flex_game_position(fresh, usual_position, FLEX_MAX_TEXT, &inner) >= 0 &&
                       flex_game_position_at(game, 0, position, FLEX_MAX_TEXT, &inner) >= 0;
    flex_game_free(fresh);
    return known ? strcmp(position, usual_position) != 0 : flex_forward(error, inner.code, &inner);
}

int32_t flex_cannot_hold(const char *format, const flex_game *game, const char *why,
                         flex_error *error) {
    return flex_fail(error, FLEX_ERROR_UNSUPPORTED,
                     "the %s format cannot hold this game of %s: %s; the flex format holds any",
                     format, flex_game_id(game), why);
}

int32_t flex_require_usual_start(const flex_record *record, const char *format, const char *id,
                                 const char *other_id, flex_error *error) {
    const char *own = flex_game_id(record->game);
    char text[FLEX_MAX_TEXT];
    if (strcmp(own, id) != 0 && strcmp(own, other_id) != 0) {
        (void)snprintf(text, sizeof text, "it is for %s", id);
        return flex_cannot_hold(format, record->game, text, error);
    }
    char name[FLEX_MAX_TEXT];
    flex_writer usual = flex_writer_on(name, sizeof name);
    flex_game_name(record->game, FLEX_NAME_FULL, text, sizeof text, NULL);
    flex_put_name_without(&usual, text, "start");
    const int32_t unusual = flex_unusual_start(record->game, name, text, error);
    return unusual > 0 ? flex_cannot_hold(format, record->game, "it has no start position", error)
                       : unusual;
}

int32_t flex_require_bare_moves(const flex_record *record, const char *format, const char *id,
                                const char *other_id, flex_error *error) {
    const int32_t status = flex_require_usual_start(record, format, id, other_id, error);
    return status == FLEX_OK && !flex_game_plies(record->game)
               ? flex_cannot_hold(format, record->game, "it needs a move", error)
               : status;
}

void flex_append_tamed(flex_buffer *out, const char *text, char forbidden, char substitute) {
    while (*text) {
        uint32_t code;
        const size_t length = flex_read_utf8(text, &code);
        if (length && flex_is_control(code)) {
            flex_append_char(out, ' ');
        } else {
            flex_append_bytes(out, *text == forbidden ? &substitute : text, length ? length : 1);
        }
        text += length ? length : 1;
    }
}

void flex_append_gap(flex_buffer *out, size_t next_length) {
    enum { WIDTH = 80 };
    size_t column = 0;
    while (column < out->length && column < WIDTH && out->bytes[out->length - column - 1] != '\n') {
        column++;
    }
    if (column) {
        flex_append_char(out, column + 1 + next_length > WIDTH ? '\n' : ' ');
    }
}

void flex_append_comment(flex_buffer *out, const char *text) {
    flex_append_char(out, '{');
    flex_append_tamed(out, text, '}', ')');
    flex_append_char(out, '}');
}
