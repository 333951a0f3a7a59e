/* The list of formats, and telling which one a file is in. */
#include "formats/format.h"

#include "core/error.h"
#include "formats/charset.h"
#include "formats/othello.h"

static const flex_format *const formats[] = {[FLEX_FORMAT_AUTO] = &flex_own_format,
                                             [FLEX_FORMAT_FLEX] = &flex_own_format,
                                             [FLEX_FORMAT_PDN] = &flex_pdn_format,
                                             [FLEX_FORMAT_PGN] = &flex_pgn_format,
                                             [FLEX_FORMAT_TRANSCRIPT] = &flex_transcript_format,
                                             [FLEX_FORMAT_GGF] = &flex_ggf_format,
                                             [FLEX_FORMAT_WTHOR] = &flex_wthor_format,
                                             [FLEX_FORMAT_OBF] = &flex_obf_format,
                                             [FLEX_FORMAT_COLUMNS] = &flex_columns_format};

enum { FORMAT_COUNT = sizeof formats / sizeof formats[0] };

const char *flex_format_name(uint32_t format) {
    return format && format < FORMAT_COUNT ? formats[format]->name : NULL;
}

const flex_format *flex_format_at(uint32_t format, flex_error *error) {
    if (format >= FORMAT_COUNT) {
        flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no format %u", (unsigned)format);
        return NULL;
    }
    return formats[format];
}

int32_t flex_format_find(const char *name, flex_error *error) {
    if (!name) {
        return flex_fail_null(error, "name");
    }
    char known[128];
    flex_writer list = flex_writer_on(known, sizeof known);
    for (int32_t format = 1; format < FORMAT_COUNT; format++) {
        if (flex_span_is(flex_span_of(name), formats[format]->name)) {
            return format;
        }
        flex_put(&list, format > 1 ? ", " : "");
        flex_put(&list, formats[format]->name);
    }
    return flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no format \"%.48s\"; there are %s", name,
                     known);
}

uint32_t flex_format_of_path(const char *path) {
    const char *dot = path ? strrchr(path, '.') : NULL;
    for (uint32_t format = 1; dot && format < FORMAT_COUNT; format++) {
        if (flex_span_is(flex_span_of(dot + 1), formats[format]->ending)) {
            return format;
        }
    }
    return FLEX_FORMAT_FLEX;
}

static bool opens_ggf_game(flex_span line) {
    const char *opening = strstr(line.text, "(;");
    return opening && strchr(opening, '[');
}

uint32_t flex_format_recognise(flex_span head, const char *game_id) {
    enum { LINES_SEEN = 40 };
    if (flex_is_wthor_header(head)) {
        return FLEX_FORMAT_WTHOR;
    }
    const bool othello = !strcmp(game_id, "othello") || !strcmp(game_id, "reversi");
    const bool drop = !strcmp(game_id, "connect-four") || !strcmp(game_id, "logicon");
    /* A title can look like a line of bare moves, so the formats with marks of their own win. */
    uint32_t bare = FLEX_FORMAT_AUTO;
    for (uint32_t seen = 0; head.length && seen < LINES_SEEN;) {
        char text[1024];
        const flex_span line = flex_take_plain_line(&head, text, sizeof text);
        seen += line.length > 0;
        if (flex_is_own_header(line)) {
            return FLEX_FORMAT_FLEX;
        }
        if (flex_starts_with_tag(line.text)) {
            return FLEX_FORMAT_PDN;
        }
        if (opens_ggf_game(line)) {
            return FLEX_FORMAT_GGF;
        }
        if (flex_opens_with_board(line)) {
            return FLEX_FORMAT_OBF;
        }
        if (bare != FLEX_FORMAT_TRANSCRIPT && (othello || !game_id[0]) &&
            flex_is_transcript_line(line, othello)) {
            bare = FLEX_FORMAT_TRANSCRIPT;
        } else if (!bare && (drop || !game_id[0]) && flex_is_columns_line(line)) {
            bare = FLEX_FORMAT_COLUMNS;
        }
    }
    return bare ? bare : drop ? FLEX_FORMAT_COLUMNS : FLEX_FORMAT_PDN;
}
