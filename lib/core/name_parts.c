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
