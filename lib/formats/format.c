/* The list of formats. */
#include "formats/format.h"

#include "core/error.h"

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
