/* A game's options: those it declares, then `repetition` and `quiet-limit` if it is endless, and
 * then `start`. */
#ifndef FLEX_CORE_OPTIONS_H
#define FLEX_CORE_OPTIONS_H

#include "core/context.h"
#include "core/text.h"

uint32_t flex_option_count(const flex_rules *rules);
const flex_option *flex_option_at(const flex_rules *rules, uint32_t index);

/* The option's index, or -1. */
int32_t flex_option_find(const flex_rules *rules, flex_span name);

/* The index of the library's `start`, or -1 if the game declares one of its own. */
int32_t flex_start_option(const flex_rules *rules);

/* The default as text, or NULL. Use this rather than the field, which `quiet-limit` lacks. */
const char *flex_option_default(const flex_context *context, uint32_t game, uint32_t option);

typedef struct flex_option_value {
    const char *text; /* in its one stored spelling; NULL if unset */
    int32_t number;
    int32_t offset;  /* in the game's name, or -1 if it was not given there */
    bool is_default; /* so the short name leaves it out */
    bool unused;
} flex_option_value;

typedef struct flex_option_values {
    const flex_rules *rules;
    flex_option_value values[FLEX_MAX_OPTIONS + 3];
    char texts[3 * FLEX_MAX_TEXT];
    size_t used;
} flex_option_values;

/* Reads what follows the colon in `name`, over the defaults. */
int32_t flex_options_read(flex_option_values *options, const flex_context *context, uint32_t game,
                          const char *name, flex_error *error);

/* Checks one value and stores it. */
int32_t flex_options_set(flex_option_values *options, uint32_t index, flex_span text,
                         flex_error *error);

/* The game's name in a FLEX_NAME_ style. */
void flex_options_write(const flex_option_values *options, uint32_t style, flex_writer *name);

#endif
