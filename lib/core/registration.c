/* Adding a caller's game to a context. */
#include "core/context.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/text.h"

/* A plug-in may be older than a built-in game that came after release 1.0, so that game gives up
 * the name. One that gives up its id goes by its number, which names it in every context. Returns
 * false if a game keeps the name. */
static bool free_name(const flex_context *context, flex_added_game *added, const char *name) {
    const int32_t holder = name ? flex_catalogue_find(context, name, NULL) : -1;
    if (holder < 0) {
        return true;
    }
    const uint32_t index = (uint32_t)holder;
    if (index < context->first_release_count || index >= context->builtin_count) {
        return false;
    }
    flex_rules rules = *flex_context_rules(context, index);
    for (uint32_t at = 0; at < added->renamed_count; at++) {
        rules = added->renamed[at].index == index ? added->renamed[at].rules : rules;
    }
    const flex_span taken = flex_span_of(name);
    rules.alias = flex_span_is(taken, rules.alias) ? NULL : rules.alias;
    rules.number = flex_span_is(taken, rules.number) ? NULL : rules.number;
    rules.id = flex_span_is(taken, rules.id) ? rules.number : rules.id;
    if (rules.id) {
        added->renamed[added->renamed_count++] = (flex_renamed_game){index, rules};
    }
    return rules.id != NULL;
}

static int32_t claim_names(const flex_context *context, flex_added_game *added, flex_error *error) {
    const char *const names[] = {added->rules.id, added->rules.alias};
    for (size_t at = 0; at < sizeof names / sizeof *names; at++) {
        if (!free_name(context, added, names[at])) {
            return flex_fail(error, FLEX_ERROR_PLUGIN, "there is already a game named \"%s\"",
                             names[at]);
        }
    }
    /* Numbers need not be unique: the first game that has one answers to it. */
    (void)free_name(context, added, added->rules.number);
    return FLEX_OK;
}

/* Starts the newest game once, so that a fault in its set-up shows when it is registered. */
static int32_t try_out(flex_context *context, const char *id, flex_error *error) {
    flex_error inner = flex_blank_error();
    flex_game *game = flex_game_new(context, id, &inner);
    flex_game_free(game);
    if (game) {
        return FLEX_OK;
    }
    return flex_forward(error, inner.code == FLEX_ERROR_OPTION ? FLEX_ERROR_PLUGIN : inner.code,
                        &inner);
}

int32_t flex_context_register(flex_context *context, const flex_rules *rules, flex_error *error) {
    if (!context || !rules) {
        return flex_fail_null(error, context ? "rules" : "context");
    }
    flex_added_game *added = flex_alloc_zeroed(context, 1, sizeof *added, error);
    if (!added) {
        return FLEX_ERROR_MEMORY;
    }
    int32_t status = flex_descriptor_read(added, rules, error);
    if (status < 0 || (status = claim_names(context, added, error)) < 0) {
        flex_free(context, added);
        return status;
    }
    flex_write_quiet_limit(added->quiet_limit, &added->rules);
    added->previous = context->last_added;
    context->last_added = added;
    const uint32_t index = context->count++;
    if ((status = try_out(context, added->rules.id, error)) < 0) {
        flex_context_drop(context, index, false);
        return status;
    }
    return (int32_t)index;
}
