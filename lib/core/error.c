#include "core/error.h"

#include "core/text.h"

void flex_make_printable(char *text, char kept) {
    while (*text) {
        uint32_t code;
        const size_t length = flex_read_utf8(text, &code);
        if (*text != kept && (!length || flex_is_control(code))) {
            memset(text, '?', length ? length : 1);
        }
        text += length ? length : 1;
    }
}

flex_error flex_blank_error(void) {
    flex_error error;
    error.size = sizeof error;
    error.code = FLEX_OK;
    error.offset = -1;
    error.message[0] = error.key[0] = error.arguments[0] = '\0';
    return error;
}

/* `cause`, which may be NULL, has the key and the arguments. */
static void fill_error(flex_error *error, int32_t code, int32_t offset, const flex_error *cause,
                       const char *format, va_list arguments) {
    flex_error full = {.size = error->size, .code = code, .offset = offset};
    (void)vsnprintf(full.message, sizeof full.message, format, arguments);
    flex_make_printable(full.message, '\0');
    /* A zeroed struct is taken as 1.0's, so that forgetting FLEX_INIT does not hide the message. */
    const size_t size = full.size ? full.size : offsetof(flex_error, key);
    const size_t room = size < sizeof full ? size : sizeof full;
    if (room > offsetof(flex_error, message) && room < offsetof(flex_error, key)) {
        full.message[room - offsetof(flex_error, message) - 1] = '\0';
    }
    if (cause && room == sizeof full) {
        (void)snprintf(full.key, sizeof full.key, "%.*s", (int)sizeof full.key - 1, cause->key);
        (void)snprintf(full.arguments, sizeof full.arguments, "%.*s",
                       (int)sizeof full.arguments - 1, cause->arguments);
        flex_make_printable(full.key, '\0');
        flex_make_printable(full.arguments, '\t');
    }
    memcpy(error, &full, room);
}

int32_t flex_fail_because(flex_error *error, int32_t code, int32_t offset, const flex_error *cause,
                          const char *format, ...) {
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        fill_error(error, code, offset, cause, format, arguments);
        va_end(arguments);
    }
    return code;
}

int32_t flex_fail_words(flex_error *error, int32_t code, int32_t offset, const char *const *words) {
    if (!error) {
        return code;
    }
    flex_error cause;
    flex_refuse_words(&cause, code, words);
    return flex_fail_because(error, code, offset, &cause, "%s", cause.message);
}

int32_t flex_forward(flex_error *error, int32_t code, const flex_error *inner) {
    const char *message = inner->message[0] ? inner->message : flex_status_text(code);
    return flex_fail_because(error, code, inner->offset, inner, "%.*s",
                             (int)sizeof inner->message - 1, message);
}

const char *flex_status_text(int32_t code) {
    static const char *const texts[] = {
        [-FLEX_ERROR_ARGUMENT] = "bad argument",
        [-FLEX_ERROR_MEMORY] = "out of memory",
        [-FLEX_ERROR_BUFFER] = "buffer too short",
        [-FLEX_ERROR_UNKNOWN_GAME] = "unknown game",
        [-FLEX_ERROR_OPTION] = "bad option",
        [-FLEX_ERROR_POSITION] = "bad position",
        [-FLEX_ERROR_MALFORMED] = "malformed move",
        [-FLEX_ERROR_ILLEGAL] = "illegal move",
        [-FLEX_ERROR_AMBIGUOUS] = "ambiguous move",
        [-FLEX_ERROR_PLUGIN] = "plug-in refused",
        [-FLEX_ERROR_HOOK] = "a hook of the game failed",
        [-FLEX_ERROR_UNSUPPORTED] = "not supported",
        [-FLEX_ERROR_STOPPED] = "stopped",
        [-FLEX_ERROR_IO] = "cannot read or write",
        [-FLEX_ERROR_FORMAT] = "damaged file",
        [-FLEX_ERROR_VERSION] = "needs a newer libflex",
        [-FLEX_ERROR_LIMIT] = "past a limit",
    };
    const int32_t known = (int32_t)(sizeof texts / sizeof *texts);
    return code >= 0 ? "no error" : code > -known ? texts[-code] : "unknown error";
}
