#include "core/options.h"

#include "core/error.h"
#include "core/name_parts.h"

static const flex_option endless_options[] = {
    {.size = sizeof(flex_option),
     .name = "repetition",
     .help = "The game ends when a position has stood this many times; 0 turns the rule off.",
     .default_value = "3",
     .min = 2,
     .max = 100,
     .flags = FLEX_OPTION_ZERO_IS_OFF},
    {.size = sizeof(flex_option),
     .name = "quiet-limit",
     .help = "The game ends after this many plies in a row without progress; 0 turns the rule off.",
     .min = 1,
     .max = 100000,
     .flags = FLEX_OPTION_ZERO_IS_OFF},
};

static const flex_option start_option = {
    .size = sizeof(flex_option),
    .type = FLEX_OPTION_CELLS,
    .name = "start",
    .help = "The position in which the game starts, as text with _ for a space and + for a comma.",
    .flags = FLEX_OPTION_POSITION};

static uint32_t count_before_start(const flex_rules *rules) {
    return rules->option_count + (flex_has_endless_rules(rules) ? 2 : 0);
}

/* A plug-in may have had an option of that name before the library did. */
int32_t flex_start_option(const flex_rules *rules) {
    for (uint32_t index = 0; index < rules->option_count; index++) {
        if (!strcmp(rules->options[index].name, start_option.name)) {
            return -1;
        }
    }
    return (int32_t)count_before_start(rules);
}

uint32_t flex_option_count(const flex_rules *rules) {
    return count_before_start(rules) + (flex_start_option(rules) >= 0);
}

const flex_option *flex_option_at(const flex_rules *rules, uint32_t index) {
    if (index < rules->option_count) {
        return &rules->options[index];
    }
    return index < count_before_start(rules) ? &endless_options[index - rules->option_count]
                                             : &start_option;
}

int32_t flex_option_find(const flex_rules *rules, flex_span name) {
    for (uint32_t index = 0; index < flex_option_count(rules); index++) {
        if (flex_span_is(name, flex_option_at(rules, index)->name)) {
            return (int32_t)index;
        }
    }
    return -1;
}

const char *flex_option_default(const flex_context *context, uint32_t game, uint32_t option) {
    const flex_rules *rules = flex_context_rules(context, game);
    return flex_option_at(rules, option) == &endless_options[1]
               ? flex_context_quiet_limit(context, game)
               : flex_option_at(rules, option)->default_value;
}

static int32_t refuse_choice(const char *id, const flex_option *option, flex_span typed,
                             int32_t offset, flex_error *error) {
    char choices[300];
    flex_writer list = flex_writer_on(choices, sizeof choices);
    flex_nearest nearest = {.typed = typed};
    for (flex_span rest = flex_span_of(option->choices); rest.text;) {
        const flex_span choice = flex_split(&rest, '|');
        flex_nearest_offer(&nearest, choice);
        flex_put_span(&list, choice);
        flex_put(&list, rest.text ? ", " : "");
    }
    const char *phrase =
        typed.length > 2 && flex_is_letter(typed.text[0])
            ? FLEX_PHRASE("option-misspelt-choice",
                          "{0}: `{1}` must be one of {3} (the nearest is {4}), not \"{2}\"")
            : FLEX_PHRASE("option-choice", "{0}: `{1}` must be one of {3}, not \"{2}\"");
    return flex_fail_phrase(error, FLEX_ERROR_OPTION, offset, phrase, id, option->name,
                            flex_quote(typed).text, choices, flex_quote(nearest.best).text);
}

static int32_t refuse_value(const char *id, const flex_option *option, flex_span typed,
                            int32_t offset, flex_error *error) {
    static const char *const phrases[] = {
        [FLEX_OPTION_FLAG] =
            FLEX_PHRASE("option-flag", "{0}: `{1}` must be on or off, not \"{2}\""),
        [FLEX_OPTION_CELL] =
            FLEX_PHRASE("option-cell", "{0}: `{1}` must be a cell, such as d4, not \"{2}\""),
        [FLEX_OPTION_CELLS] =
            FLEX_PHRASE("option-cells", "{0}: `{1}` must be cells, such as c4+d4+e4, not \"{2}\""),
        [FLEX_OPTION_LETTERS] = FLEX_PHRASE(
            "option-letters", "{0}: `{1}` must be one or more of the letters {3}, not \"{2}\""),
    };
    if (option->type == FLEX_OPTION_CHOICE) {
        return refuse_choice(id, option, typed, offset, error);
    }
    if (option->type != FLEX_OPTION_INTEGER) {
        return flex_fail_phrase(error, FLEX_ERROR_OPTION, offset, phrases[option->type], id,
                                option->name, flex_quote(typed).text,
                                option->type == FLEX_OPTION_LETTERS ? option->choices : NULL);
    }
    const char *phrase =
        option->flags & FLEX_OPTION_ZERO_IS_OFF
            ? FLEX_PHRASE("option-range-or-0",
                          "{0}: `{1}` must be 0 or from {3} to {4}, not \"{2}\"")
            : FLEX_PHRASE("option-range", "{0}: `{1}` must be from {3} to {4}, not \"{2}\"");
    return flex_fail_phrase(error, FLEX_ERROR_OPTION, offset, phrase, id, option->name,
                            flex_quote(typed).text, flex_number(option->min).text,
                            flex_number(option->max).text);
}

static bool read_letters(const char *letters, flex_span text, int32_t *number,
                         flex_writer *stored) {
    *number = 0;
    for (size_t at = 0; at < text.length; at++) {
        int32_t index = 0;
        while (letters[index] && flex_lower(letters[index]) != flex_lower(text.text[at])) {
            index++;
        }
        if (!letters[index]) {
            return false;
        }
        *number |= 1 << index;
    }
    for (int32_t index = 0; letters[index]; index++) {
        if (*number >> index & 1) {
            flex_put_char(stored, letters[index]);
        }
    }
    return *number != 0;
}

static bool read_value(const flex_option *option, flex_span text, int32_t *number,
                       flex_writer *stored) {
    int64_t integer = 0;
    if (option == &start_option) {
        /* It is checked once the game is configured. */
        flex_put_span(stored, text);
        return true;
    }
    switch (option->type) {
    case FLEX_OPTION_INTEGER:
        if (!flex_span_integer(text, &integer) ||
            ((integer < option->min || integer > option->max) &&
             !(integer == 0 && option->flags & FLEX_OPTION_ZERO_IS_OFF))) {
            return false;
        }
        *number = (int32_t)integer;
        flex_put_integer(stored, integer);
        return true;
    case FLEX_OPTION_FLAG:
    case FLEX_OPTION_CHOICE: {
        const char *choices = option->type == FLEX_OPTION_FLAG ? "off|on" : option->choices;
        *number = flex_choice_index(choices, text);
        flex_put_span(stored, flex_choice_at(choices, *number));
        return *number >= 0;
    }
    case FLEX_OPTION_LETTERS:
        return read_letters(option->choices, text, number, stored);
    default:
        /* Cells are checked once the board is known. */
        *number = 0;
        for (size_t at = 0; at < text.length; at++) {
            if (text.text[at] <= ' ' || text.text[at] == '"') {
                return false;
            }
            flex_put_char(stored, flex_lower(text.text[at]));
        }
        return text.length > 0;
    }
}

int32_t flex_options_set(flex_option_values *options, uint32_t index, flex_span text,
                         flex_error *error) {
    const flex_option *option = flex_option_at(options->rules, index);
    flex_option_value *value = &options->values[index];
    flex_writer stored =
        flex_writer_on(options->texts + options->used, sizeof options->texts - options->used);
    int32_t number = 0;
    if (!read_value(option, text, &number, &stored)) {
        return refuse_value(options->rules->id, option, text, value->offset, error);
    }
    if (stored.length + 1 >= stored.capacity) {
        return flex_fail_at(error, FLEX_ERROR_LIMIT, value->offset, "%s: the options are too long",
                            options->rules->id);
    }
    value->is_default = value->offset < 0 || (value->text && !strcmp(value->text, stored.text));
    value->text = stored.text;
    value->number = number;
    options->used += stored.length + 1;
    return FLEX_OK;
}

static int32_t refuse_unknown(const flex_rules *rules, flex_span key, int32_t offset,
                              flex_error *error) {
    char names[300];
    flex_writer list = flex_writer_on(names, sizeof names);
    flex_nearest nearest = {.typed = key};
    for (uint32_t index = 0; index < flex_option_count(rules); index++) {
        const char *name = flex_option_at(rules, index)->name;
        flex_nearest_offer(&nearest, flex_span_of(name));
        flex_put(&list, index ? ", " : "");
        flex_put(&list, name);
    }
    if (!nearest.best.text) {
        return flex_fail_at(error, FLEX_ERROR_OPTION, offset,
                            "%s has no option \"%.*s\". It has: %s", rules->id, FLEX_QUOTE(key),
                            names);
    }
    return flex_fail_phrase(
        error, FLEX_ERROR_OPTION, offset,
        FLEX_PHRASE("unknown-option", "{0} has no option \"{1}\"; did you mean {2}? It has: {3}"),
        rules->id, flex_quote(key).text, flex_quote(nearest.best).text, names);
}

static int32_t read_assignment(flex_option_values *options, flex_assignment assignment,
                               const char *name, flex_error *error) {
    const flex_rules *rules = options->rules;
    const flex_span key = assignment.option;
    const int32_t offset = (int32_t)(key.text - name);
    const int32_t index = flex_option_find(rules, key);
    if (index < 0) {
        return refuse_unknown(rules, key, offset, error);
    }
    if (!assignment.value.text || options->values[index].offset >= 0) {
        return flex_fail_phrase(
            error, FLEX_ERROR_OPTION, offset,
            assignment.value.text
                ? FLEX_PHRASE("option-twice", "{0}: `{1}` is given twice")
                : FLEX_PHRASE("option-without-value", "{0}: `{1}` needs `=` and a value"),
            rules->id, flex_quote(key).text);
    }
    options->values[index].offset = offset;
    return flex_options_set(options, (uint32_t)index, assignment.value, error);
}

int32_t flex_options_read(flex_option_values *options, const flex_context *context, uint32_t game,
                          const char *name, flex_error *error) {
    options->rules = flex_context_rules(context, game);
    options->used = 0;
    int32_t status = FLEX_OK;
    for (uint32_t index = 0; index < flex_option_count(options->rules) && status >= 0; index++) {
        const char *initial = flex_option_default(context, game, index);
        options->values[index] = (flex_option_value){.offset = -1, .is_default = true};
        status = initial ? flex_options_set(options, index, flex_span_of(initial), error) : FLEX_OK;
    }
    flex_span rest;
    flex_name_id(name, &rest);
    for (flex_assignment each; status >= 0 && flex_next_assignment(&rest, &each);) {
        status = read_assignment(options, each, name, error);
    }
    return status;
}

void flex_options_write(const flex_option_values *options, uint32_t style, flex_writer *name) {
    flex_put(name, options->rules->id);
    char separator = ':';
    for (uint32_t index = 0; index < flex_option_count(options->rules); index++) {
        const flex_option_value *value = &options->values[index];
        if (value->text && !value->unused && (style == FLEX_NAME_FULL || !value->is_default)) {
            flex_put_char(name, separator);
            const char *option = flex_option_at(options->rules, index)->name;
            flex_put_assignment(name,
                                (flex_assignment){flex_span_of(option), flex_span_of(value->text)});
            separator = ',';
        }
    }
}
