/* Looking games up in a context. */
#include "core/caller.h"
#include "core/context.h"
#include "core/error.h"
#include "core/name_parts.h"
#include "core/options.h"

int32_t flex_catalogue_count(const flex_context *context) {
    return context ? (int32_t)context->count : FLEX_ERROR_ARGUMENT;
}

int32_t flex_catalogue_find(const flex_context *context, const char *name, flex_error *error) {
    if (!context || !name) {
        return flex_fail_null(error, context ? "name" : "context");
    }
    const flex_span id = flex_name_id(name, NULL);
    for (uint32_t index = 0; id.length && index < context->count; index++) {
        const flex_rules *rules = flex_context_rules(context, index);
        if (flex_span_is(id, rules->id) || flex_span_is(id, rules->alias) ||
            flex_span_is(id, rules->number)) {
            return (int32_t)index;
        }
    }
    flex_nearest nearest = {.typed = id};
    for (uint32_t index = 0; error && index < context->count; index++) {
        const flex_rules *rules = flex_context_rules(context, index);
        flex_nearest_offer(&nearest, flex_span_of(rules->id));
        if (rules->alias) {
            flex_nearest_offer(&nearest, flex_span_of(rules->alias));
        }
    }
    const int32_t offset = (int32_t)(id.text - name);
    int64_t number;
    if (!id.length || !nearest.best.text || flex_span_integer(id, &number)) {
        return flex_fail_phrase(error, FLEX_ERROR_UNKNOWN_GAME, offset,
                                FLEX_PHRASE("unknown-game", "there is no game \"{0}\""),
                                flex_quote(id).text);
    }
    return flex_fail_phrase(
        error, FLEX_ERROR_UNKNOWN_GAME, offset,
        FLEX_PHRASE("misspelt-game", "there is no game \"{0}\"; did you mean {1}?"),
        flex_quote(id).text, flex_quote(nearest.best).text);
}

static const flex_rules *rules_at(const flex_context *context, uint32_t index, flex_error *error) {
    if (!context) {
        flex_fail_null(error, "context");
        return NULL;
    }
    if (index >= context->count) {
        flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no game %u in a catalogue of %u",
                  (unsigned)index, (unsigned)context->count);
        return NULL;
    }
    return flex_context_rules(context, index);
}

static const char *or_empty(const char *text) { return text ? text : ""; }

int32_t flex_catalogue_entry(const flex_context *context, uint32_t index, flex_entry *entry,
                             flex_error *error) {
    const flex_rules *rules = rules_at(context, index, error);
    if (!rules) {
        return FLEX_ERROR_ARGUMENT;
    }
    const flex_entry full = {.option_count = flex_option_count(rules),
                             .id = rules->id,
                             .alias = or_empty(rules->alias),
                             .title = rules->title,
                             .original_name = or_empty(rules->original_name),
                             .source = or_empty(rules->source),
                             .number = or_empty(rules->number),
                             .family = or_empty(rules->family),
                             .rules = or_empty(rules->rules),
                             .min_players = flex_min_players(rules),
                             .max_players = flex_max_players(rules)};
    return FLEX_WRITE_STRUCT(flex_entry, entry, &full, error);
}

int32_t flex_catalogue_option(const flex_context *context, uint32_t index, uint32_t option_index,
                              flex_option *option, flex_error *error) {
    const flex_rules *rules = rules_at(context, index, error);
    if (!rules) {
        return FLEX_ERROR_ARGUMENT;
    }
    if (option_index >= flex_option_count(rules)) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "%s has no option %u", rules->id,
                         (unsigned)option_index);
    }
    flex_option full = *flex_option_at(rules, option_index);
    full.help = or_empty(full.help);
    full.choices = or_empty(full.choices);
    full.default_value = flex_option_default(context, index, option_index);
    return FLEX_WRITE_STRUCT(flex_option, option, &full, error);
}
