#include "formats/table.h"

flex_span flex_next_field(flex_span *rest) {
    size_t length = 0;
    for (bool quoted = false;
         length < rest->length && (quoted || !strchr(",;\t|", rest->text[length])); length++) {
        quoted ^= rest->text[length] == '"';
    }
    flex_span field = flex_trim((flex_span){rest->text, length});
    *rest = length < rest->length ? (flex_span){rest->text + length + 1, rest->length - length - 1}
                                  : (flex_span){NULL, 0};
    if (field.length >= 2 && field.text[0] == '"' && field.text[field.length - 1] == '"') {
        field = (flex_span){field.text + 1, field.length - 2};
    }
    return field;
}

typedef struct field_counts {
    uint32_t all;
    uint32_t named; /* those that open with a letter */
} field_counts;

static field_counts count_fields(flex_span row) {
    field_counts counts = {0, 0};
    for (; row.text; counts.all++) {
        const flex_span field = flex_next_field(&row);
        counts.named += field.length && flex_is_letter(field.text[0]);
    }
    return counts;
}

bool flex_is_subheading(flex_span row, flex_span header) {
    const field_counts above = count_fields(header);
    const field_counts below = count_fields(row);
    /* A title with one comma is as wide as a table of two columns. */
    return below.all == above.all && below.named + (below.all <= 2) <= above.named;
}
