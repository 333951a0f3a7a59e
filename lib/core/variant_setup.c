/* Making a variant from a game's name. */
#include "core/variant.h"

#include "core/error.h"
#include "core/handle.h"
#include "core/memory.h"
#include "core/name_parts.h"
#include "core/notation.h"
#include "core/setup.h"

static uint32_t endless_rule(const flex_draft *draft, const char *name) {
    const flex_rules *rules = draft->options.rules;
    if (!flex_has_endless_rules(rules)) {
        return 0;
    }
    const flex_option_value *value =
        &draft->options.values[flex_option_find(rules, flex_span_of(name))];
    return value->unused ? 0 : (uint32_t)value->number;
}

static flex_engine make_engine(const flex_draft *draft, const flex_hooks *hooks, void *config) {
    const flex_setup *setup = &draft->setup;
    const uint32_t derived = FLEX_TRAIT_HAS_SCORES | FLEX_TRAIT_MAKES_PUZZLES;
    return (flex_engine){
        .hooks = hooks,
        .config = config,
        .kernels = hooks->kernels,
        .state_size = setup->state_size,
        .compared_size = setup->compared_size ? setup->compared_size : setup->state_size,
        .max_moves = setup->max_moves,
        .max_plies = setup->max_plies,
        .players = setup->players,
        .traits = (setup->traits & ~derived) | (hooks->scores ? FLEX_TRAIT_HAS_SCORES : 0) |
                  (hooks->make_puzzle ? FLEX_TRAIT_MAKES_PUZZLES : 0),
        .style = setup->style,
        .repetition = endless_rule(draft, "repetition"),
        .quiet_limit = endless_rule(draft, "quiet-limit"),
        .packed_limit = setup->packed_limit};
}

static uint64_t hash_text(const char *text) {
    uint64_t hash = 0;
    for (; *text; text++) {
        hash ^= (unsigned char)*text;
        hash = flex_random(&hash);
    }
    return hash;
}

/* One block holds the variant, a foreign game's hooks, the layout and the names. */
static flex_variant *assemble(flex_context *context, uint32_t index, const flex_draft *draft,
                              void *config, flex_error *error) {
    const flex_rules *rules = draft->options.rules;
    const flex_hooks *hooks = draft->setup.hooks;
    const size_t hooks_bytes = index < context->builtin_count ? 0 : (sizeof *hooks + 7) / 8 * 8;
    flex_hooks foreign;
    if (hooks_bytes && flex_hooks_read(&foreign, hooks, rules->id, error) < 0) {
        return NULL;
    }
    if (hooks_bytes && draft->setup.players == 1 && !foreign.result) {
        flex_fail(error, FLEX_ERROR_PLUGIN, "%s is a puzzle, so it needs the hook `result`",
                  rules->id);
        return NULL;
    }
    flex_writer full_name = flex_writer_on(NULL, 0);
    flex_writer short_name = flex_writer_on(NULL, 0);
    flex_options_write(&draft->options, FLEX_NAME_FULL, &full_name);
    flex_options_write(&draft->options, FLEX_NAME_SHORT, &short_name);
    if (full_name.length >= FLEX_MAX_TEXT) {
        flex_fail(error, FLEX_ERROR_LIMIT, "%s: the options are too long", rules->id);
        return NULL;
    }
    const size_t name_bytes[] = {
        [FLEX_NAME_SHORT] = short_name.length + 1, [FLEX_NAME_FULL] = full_name.length + 1};
    flex_layout layout;
    const size_t layout_bytes = flex_layout_pack(&layout, &draft->layout, NULL);
    flex_variant *variant = flex_alloc(
        context, 1, sizeof *variant + hooks_bytes + layout_bytes + name_bytes[0] + name_bytes[1],
        error);
    if (!variant) {
        return NULL;
    }
    char *rest = (char *)(variant + 1);
    atomic_init(&variant->references, 1);
    atomic_init(&variant->planes, NULL);
    variant->index = index;
    variant->context = flex_context_retain(context);
    variant->rules = rules;
    variant->start = NULL;
    variant->engine =
        make_engine(draft, hooks_bytes ? memcpy(rest, &foreign, sizeof foreign) : hooks, config);
    rest += hooks_bytes;
    rest += flex_layout_pack(&variant->layout, &draft->layout, rest);
    for (uint32_t style = 0; style < 2; style++) {
        flex_writer name = flex_writer_on(rest, name_bytes[style]);
        flex_options_write(&draft->options, style, &name);
        variant->names[style] = rest;
        rest += name_bytes[style];
    }
    variant->identity = hash_text(variant->names[FLEX_NAME_FULL]);
    return variant;
}

/* All but the `start` option. */
static flex_variant *configure(flex_context *context, const char *name, flex_error *error) {
    const int32_t index = flex_catalogue_find(context, name, error);
    if (index < 0) {
        return NULL;
    }
    if (strlen(name) >= FLEX_MAX_TEXT) {
        flex_fail(error, FLEX_ERROR_LIMIT, "a game's name has at most %d bytes", FLEX_MAX_TEXT - 1);
        return NULL;
    }
    flex_draft draft;
    if (flex_options_read(&draft.options, context, (uint32_t)index, name, error) < 0) {
        return NULL;
    }
    void *config = flex_alloc_zeroed(context, 1, draft.options.rules->config_size, error);
    flex_variant *variant = config && flex_draft_configure(&draft, config, error) == FLEX_OK
                                ? assemble(context, (uint32_t)index, &draft, config, error)
                                : NULL;
    if (!variant) {
        flex_free(context, config);
    }
    return variant;
}

/* Sets the variant's start from the option's `value`, and writes the game's name with that position
 * in its one stored spelling, or without it where it is the game's own start. */
static int32_t read_start(flex_variant *variant, flex_span value, flex_writer *name,
                          flex_error *error) {
    char text[FLEX_MAX_TEXT];
    flex_writer decoded = flex_writer_on(text, sizeof text);
    if (!flex_put_decoded(&decoded, value)) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE(
                "start-escape",
                "a percent sign must be followed by two hexadecimal digits, other than 00"));
    }
    flex_any_state usual;
    flex_any_state given;
    int32_t status = flex_variant_start(variant, &usual, error);
    if (status < 0 || (status = flex_parse_position(variant, text, &given, error)) < 0 ||
        (status = flex_format_position(variant, &given, text, error)) < 0) {
        return status;
    }
    flex_put_name_without(name, variant->names[FLEX_NAME_SHORT], "start");
    const uint32_t size = variant->engine.state_size;
    if (!memcmp(&usual, &given, size)) {
        return FLEX_OK;
    }
    flex_put(name, strchr(name->text, ':') ? ",start=" : ":start=");
    flex_put_encoded(name, text);
    if (name->length >= name->capacity) {
        return flex_fail(error, FLEX_ERROR_LIMIT, "%s: the options are too long",
                         variant->rules->id);
    }
    if (!(variant->start = flex_alloc(variant->context, 1, size, error))) {
        return FLEX_ERROR_MEMORY;
    }
    memcpy(variant->start, &given, size);
    return FLEX_OK;
}

/* `respelt` has room for FLEX_MAX_TEXT, and is left empty if `name` gives no start. */
static flex_variant *configure_with_start(flex_context *context, const char *name, char *respelt,
                                          flex_error *error) {
    flex_writer writer = flex_writer_on(respelt, FLEX_MAX_TEXT);
    flex_variant *variant = configure(context, name, error);
    const flex_span value = variant ? flex_name_value(name, "start") : (flex_span){NULL, 0};
    if (!value.text || flex_start_option(variant->rules) < 0) {
        return variant;
    }
    flex_error inner = flex_blank_error();
    const int32_t status = read_start(variant, value, &writer, &inner);
    if (status == FLEX_OK) {
        return variant;
    }
    if (status == FLEX_ERROR_POSITION) {
        flex_fail_because(error, FLEX_ERROR_OPTION, (int32_t)(value.text - name), &inner,
                          "%s: `start` is no position of this game: %.400s", variant->rules->id,
                          inner.message);
    } else {
        flex_forward(error, status, &inner);
    }
    flex_variant_free(variant);
    return NULL;
}

/* A position can be read only by a configured game, so a start that is not in its stored spelling
 * takes a second round. */
flex_variant *flex_variant_new(flex_context *context, const char *name, flex_error *error) {
    char respelt[2][FLEX_MAX_TEXT];
    flex_variant *variant = configure_with_start(context, name, respelt[0], error);
    if (!variant || !respelt[0][0] || !strcmp(respelt[0], variant->names[FLEX_NAME_SHORT])) {
        return variant;
    }
    flex_variant_free(variant);
    return configure_with_start(context, respelt[0], respelt[1], error);
}
