#include "core/name_parts.h"

flex_span flex_name_id(const char *name, flex_span *options) {
    flex_span rest = flex_span_of(name);
    const flex_span id = flex_trim(flex_split(&rest, ':'));
    if (options) {
        *options = rest;
    }
    return id;
}

bool flex_next_assignment(flex_span *options, flex_assignment *assignment) {
    while (options->text) {
        flex_span rest = flex_trim(flex_split(options, ','));
        if (rest.length) {
            assignment->option = flex_trim(flex_split(&rest, '='));
            assignment->value = rest.text ? flex_trim(rest) : rest;
            return true;
        }
    }
    return false;
}

flex_span flex_name_value(const char *name, const char *option) {
    flex_span options;
    flex_name_id(name, &options);
    for (flex_assignment each; flex_next_assignment(&options, &each);) {
        if (flex_span_is(each.option, option)) {
            return each.value;
        }
    }
    return (flex_span){NULL, 0};
}

void flex_put_assignment(flex_writer *text, flex_assignment assignment) {
    flex_put_span(text, assignment.option);
    flex_put_char(text, '=');
    flex_put_span(text, assignment.value);
}

void flex_put_name_without(flex_writer *text, const char *name, const char *left_out) {
    flex_span options;
    flex_put_span(text, flex_name_id(name, &options));
    char separator = ':';
    for (flex_assignment each; flex_next_assignment(&options, &each);) {
        if (flex_choice_index(left_out, each.option) < 0) {
            flex_put_char(text, separator);
            flex_put_assignment(text, each);
            separator = ',';
        }
    }
}

static const char hex_digits[] = "0123456789abcdef";

void flex_put_encoded(flex_writer *value, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at == ' ' || *at == ',') {
            flex_put_char(value, *at == ' ' ? '_' : '+');
        } else if (*at < ' ' || *at > '~' || strchr("_+%\"'\\", *at)) {
            flex_put(value, (const char[]){'%', hex_digits[*at / 16], hex_digits[*at % 16], '\0'});
        } else {
            flex_put_char(value, (char)*at);
        }
    }
}

static int hex_digit_at(flex_span value, size_t at) {
    const char *digit = at < value.length ? strchr(hex_digits, flex_lower(value.text[at])) : NULL;
    return digit && *digit ? (int)(digit - hex_digits) : -1;
}

bool flex_put_decoded(flex_writer *text, flex_span value) {
    for (size_t at = 0; at < value.length; at++) {
        const char c = value.text[at];
        if (c != '%') {
            flex_put_char(text, (char)(c == '_' ? ' ' : c == '+' ? ',' : c));
            continue;
        }
        const int high = hex_digit_at(value, ++at);
        const int low = hex_digit_at(value, ++at);
        if (high < 0 || low < 0 || high + low == 0) {
            return false;
        }
        flex_put_char(text, (char)(16 * high + low));
    }
    return true;
}
