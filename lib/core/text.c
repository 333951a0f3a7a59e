#include "core/text.h"

#include <inttypes.h>

size_t flex_read_utf8(const char *text, uint32_t *code) {
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char lead = (unsigned char)text[0];
    const size_t length = lead < 0x80 ? 1 : lead < 0xc0 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    *code = length > 1 ? lead & (0xffU >> length) : lead;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (text[i] & 0x3fU);
    }
    const bool surrogate = *code >= 0xd800 && *code < 0xe000;
    return *code >= lowest[length] && *code <= 0x10ffff && !surrogate ? length : 0;
}

size_t flex_write_utf8(char *text, uint32_t code) {
    const size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length; i-- > 1; code >>= 6) {
        text[i] = (char)(0x80 | (code & 0x3f));
    }
    text[0] = (char)(length > 1 ? (0xf00U >> length & 0xff) | code : code);
    return length;
}

flex_span flex_trim(flex_span span) {
    while (span.length && flex_is_space(span.text[0])) {
        span.text++;
        span.length--;
    }
    while (span.length && flex_is_space(span.text[span.length - 1])) {
        span.length--;
    }
    return span;
}

flex_span flex_split(flex_span *rest, char separator) {
    flex_span head = *rest;
    const char *found = memchr(head.text, separator, head.length);
    if (!found) {
        *rest = (flex_span){NULL, 0};
        return head;
    }
    head.length = (size_t)(found - head.text);
    *rest = (flex_span){found + 1, rest->length - head.length - 1};
    return head;
}

flex_span flex_next_word(flex_span *rest) {
    *rest = flex_trim(*rest);
    flex_span word = {rest->text, 0};
    while (word.length < rest->length && !flex_is_space(word.text[word.length])) {
        word.length++;
    }
    rest->text += word.length;
    rest->length -= word.length;
    return word;
}

static bool same_letters(flex_span a, flex_span b) {
    if (a.length != b.length) {
        return false;
    }
    for (size_t i = 0; i < a.length; i++) {
        if (flex_lower(a.text[i]) != flex_lower(b.text[i])) {
            return false;
        }
    }
    return true;
}

bool flex_span_is(flex_span span, const char *word) {
    return word && same_letters(span, flex_span_of(word));
}

bool flex_span_integer(flex_span span, int64_t *value) {
    const bool signed_ = span.length && (span.text[0] == '-' || span.text[0] == '+');
    const int64_t beyond = INT64_C(1) << 32;
    int64_t magnitude = 0;
    for (size_t i = signed_; i < span.length; i++) {
        if (!flex_is_digit(span.text[i])) {
            return false;
        }
        magnitude = magnitude * 10 + (span.text[i] - '0');
        magnitude = magnitude > beyond ? beyond : magnitude;
    }
    *value = signed_ && span.text[0] == '-' ? -magnitude : magnitude;
    return span.length > (size_t)signed_;
}

int32_t flex_choice_index(const char *choices, flex_span span) {
    flex_span rest = flex_span_of(choices);
    for (int32_t index = 0; rest.text; index++) {
        if (same_letters(flex_split(&rest, '|'), span)) {
            return index;
        }
    }
    return -1;
}

flex_span flex_choice_at(const char *choices, int32_t index) {
    flex_span rest = flex_span_of(choices);
    for (int32_t at = 0; rest.text; at++) {
        const flex_span choice = flex_split(&rest, '|');
        if (at == index) {
            return choice;
        }
    }
    return flex_span_of("");
}

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* Edit distance in quarters, where letters of the candidate before or after the typed text cost
 * one: `halma` and `english` should find the longer ids that hold them. */
static size_t distance(flex_span typed, flex_span candidate) {
    enum { LONGEST = 64, SLIP = 4 };
    const size_t rows = least(typed.length, LONGEST);
    const size_t columns = least(candidate.length, LONGEST);
    size_t costs[LONGEST + 1];
    for (size_t column = 0; column <= columns; column++) {
        costs[column] = column;
    }
    for (size_t row = 1; row <= rows; row++) {
        size_t diagonal = costs[0];
        costs[0] = row * SLIP;
        for (size_t column = 1; column <= columns; column++) {
            const bool same =
                flex_lower(typed.text[row - 1]) == flex_lower(candidate.text[column - 1]);
            const size_t replaced = diagonal + (same ? 0 : SLIP + SLIP / 2);
            diagonal = costs[column];
            costs[column] = least(replaced, least(diagonal + SLIP + SLIP / 2,
                                                  costs[column - 1] + (row == rows ? 1 : SLIP)));
        }
    }
    return costs[columns];
}

void flex_nearest_offer(flex_nearest *nearest, flex_span candidate) {
    const size_t apart = distance(nearest->typed, candidate);
    /* About one slip in three letters. */
    const bool near = apart <= 2 * nearest->typed.length + 2;
    if (near && (!nearest->best.text || apart < nearest->distance)) {
        nearest->best = candidate;
        nearest->distance = apart;
    }
}

flex_writer flex_writer_on(char *text, size_t capacity) {
    if (capacity) {
        text[0] = '\0';
    }
    return (flex_writer){text, capacity, 0};
}

void flex_put_span(flex_writer *writer, flex_span span) {
    if (writer->length < writer->capacity) {
        const size_t fitting = least(span.length, writer->capacity - writer->length - 1);
        memcpy(writer->text + writer->length, span.text, fitting);
        writer->text[writer->length + fitting] = '\0';
    }
    writer->length += span.length;
}

void flex_put(flex_writer *writer, const char *text) { flex_put_span(writer, flex_span_of(text)); }

void flex_put_char(flex_writer *writer, char c) { flex_put_span(writer, (flex_span){&c, 1}); }

void flex_put_integer(flex_writer *writer, int64_t value) {
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%" PRId64, value);
    flex_put(writer, digits);
}

flex_quoted flex_quote(flex_span span) {
    flex_quoted quoted;
    (void)snprintf(quoted.text, sizeof quoted.text, "%.*s", FLEX_QUOTE(span));
    return quoted;
}
