/* Telling which format a file is in by how it begins. */
#include "formats/charset.h"
#include "formats/format.h"
#include "formats/othello.h"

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
