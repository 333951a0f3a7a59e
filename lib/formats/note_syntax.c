/* Which texts may be a note of each kind. */
#include "core/error.h"
#include "formats/record.h"

static bool is_variation(const char *text) {
    int32_t depth = 0;
    bool in_comment = false;
    for (const char *at = text; *at; at++) {
        if (in_comment || *at == '{') {
            in_comment = *at != '}';
        } else if (*at < ' ' || *at > '~' || strchr("[]}\"%", *at)) {
            return false;
        } else {
            depth += (*at == '(') - (*at == ')');
        }
        if (depth < 0 || depth >= FLEX_MAX_RECORD_NESTING) {
            return false;
        }
    }
    return *text && depth == 0 && !in_comment;
}

bool flex_is_note(uint32_t kind, const char *text) {
    if (kind == FLEX_NOTE_GLYPH) {
        const size_t length = *text == '$' ? strspn(text + 1, "0123456789") : strspn(text, "!?");
        return length && length < 10 && !text[length + (*text == '$')];
    }
    return kind == FLEX_NOTE_COMMENT || (kind == FLEX_NOTE_VARIATION && is_variation(text));
}

int32_t flex_check_note(uint32_t kind, const char *text, flex_error *error) {
    if (!text) {
        return flex_fail_null(error, "text");
    }
    return flex_is_note(kind, text)
               ? FLEX_OK
               : flex_fail(error, FLEX_ERROR_ARGUMENT, "\"%.48s\" is no note of kind %u", text,
                           (unsigned)kind);
}
