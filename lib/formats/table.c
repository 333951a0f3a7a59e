#include "formats/table.h"

/* A quote guards separators only in a field that opens with one. */
static flex_span take_field(flex_span *rest, const char *separators, bool *quoted) {
    size_t length = 0;
    while (length < rest->length && rest->text[length] == ' ') {
        length++;
    }
    const bool opens_with_quote = length < rest->length && rest->text[length] == '"';
    for (*quoted = false;
         length < rest->length && (*quoted || !strchr(separators, rest->text[length])); length++) {
        *quoted ^= opens_with_quote && rest->text[length] == '"';
    }
    const flex_span field = flex_trim((flex_span){rest->text, length});
    *rest = length < rest->length ? (flex_span){rest->text + length + 1, rest->length - length - 1}
                                  : (flex_span){NULL, 0};
    return field;
}

flex_span flex_next_field(flex_span *rest, const char *separators) {
    bool quoted;
    const flex_span field = take_field(rest, separators, &quoted);
    return field.length >= 2 && field.text[0] == '"' && field.text[field.length - 1] == '"'
               ? (flex_span){field.text + 1, field.length - 2}
               : field;
}

void flex_append_field(flex_buffer *out, flex_span field) {
    for (size_t at = 0; at < field.length; at++) {
        at += field.text[at] == '"' && at + 1 < field.length && field.text[at + 1] == '"';
        flex_append_char(out, field.text[at]);
    }
}

bool flex_ends_in_quotes(flex_span row, const char *separators) {
    bool quoted = false;
    while (row.text) {
        take_field(&row, separators, &quoted);
    }
    return quoted;
}

typedef struct field_counts {
    uint32_t all;
    uint32_t named; /* those that open with a letter */
} field_counts;

static field_counts count_fields(flex_span row, const char *separators) {
    field_counts counts = {0, 0};
    for (; row.text; counts.all++) {
        const flex_span field = flex_next_field(&row, separators);
        counts.named += field.length && flex_is_letter(field.text[0]);
    }
    return counts;
}

const char *flex_separator_of(flex_span header) {
    static const char separators[][2] = {"\t", ";", "|", ","};
    const char *best = "";
    uint32_t most = 1;
    for (size_t i = 0; i < sizeof separators / sizeof *separators; i++) {
        const uint32_t count = count_fields(header, separators[i]).all;
        best = count > most ? separators[i] : best;
        most = count > most ? count : most;
    }
    return best;
}

bool flex_is_subheading(flex_span row, flex_span header) {
    const field_counts above = count_fields(header, FLEX_ANY_SEPARATOR);
    const field_counts below = count_fields(row, FLEX_ANY_SEPARATOR);
    /* A title with one comma is as wide as a table of two columns. */
    return below.all == above.all && below.named + (below.all <= 2) <= above.named;
}
