/* A context's life, and adding games to it. */
#include "core/context.h"

#include "core/caller.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/system.h"
#include "core/text.h"
#include "games/tables.h"

static void write_quiet_limit(flex_limit_text text, const flex_rules *rules) {
    (void)snprintf(text, sizeof(flex_limit_text), "%u", (unsigned)rules->quiet_limit);
}

flex_context *flex_context_new(const flex_context_settings *settings, flex_error *error) {
    flex_context_settings full;
    if (FLEX_READ_STRUCT(flex_context_settings, &full, settings, error) < 0 ||
        flex_check_bits(full.flags, FLEX_CONTEXT_PORTABLE, "flags", error) < 0) {
        return NULL;
    }
    flex_context draft = {.references = 1,
                          .allocate = full.allocate,
                          .user = full.user,
                          .cpu_path = "portable",
                          .builtins = flex_portable_games,
                          .builtin_count = flex_builtin_count,
                          .count = flex_builtin_count};
#ifdef FLEX_HAVE_AVX2
    if (!(full.flags & FLEX_CONTEXT_PORTABLE) && flex_cpu_has_avx2()) {
        draft.cpu_path = "avx2";
        draft.builtins = flex_avx2_games;
    }
#endif
    flex_context *context =
        flex_alloc(&draft, 1, sizeof draft + draft.count * sizeof(flex_limit_text), error);
    if (context) {
        memcpy(context, &draft, sizeof draft);
        for (uint32_t index = 0; index < draft.count; index++) {
            write_quiet_limit(context->builtin_quiet_limits[index], draft.builtins[index]);
        }
    }
    return context;
}

flex_context *flex_context_retain(flex_context *context) {
    atomic_fetch_add(&context->references, 1);
    return context;
}

void flex_context_free(flex_context *context) {
    if (context && atomic_fetch_sub(&context->references, 1) == 1) {
        flex_context_drop(context, context->builtin_count, true);
        flex_free(context, context);
    }
}

const char *flex_context_cpu_path(const flex_context *context) {
    return context ? context->cpu_path : "";
}

static const flex_added_game *added_at(const flex_context *context, uint32_t index) {
    const flex_added_game *added = context->last_added;
    for (uint32_t at = context->count - 1; at > index; at--) {
        added = added->previous;
    }
    return added;
}

const flex_rules *flex_context_rules(const flex_context *context, uint32_t index) {
    if (index >= context->builtin_count) {
        return &added_at(context, index)->rules;
    }
    for (const flex_added_game *added = context->last_added; added; added = added->previous) {
        for (uint32_t at = added->renamed_count; at-- > 0;) {
            if (added->renamed[at].index == index) {
                return &added->renamed[at].rules;
            }
        }
    }
    return context->builtins[index];
}

const char *flex_context_quiet_limit(const flex_context *context, uint32_t index) {
    return index < context->builtin_count ? context->builtin_quiet_limits[index]
                                          : added_at(context, index)->quiet_limit;
}

void flex_context_drop(flex_context *context, uint32_t count, bool destroy) {
    for (; context->count > count; context->count--) {
        flex_added_game *added = context->last_added;
        context->last_added = added->previous;
        if (destroy && added->rules.destroy) {
            added->rules.destroy(added->rules.user);
        }
        if (added->library) {
            flex_library_close(added->library);
        }
        flex_free(context, added);
    }
}

/* A plug-in may be older than a built-in game that came after release 1.0, so that game gives up
 * the name. One that gives up its id goes by its number, which names it in every context. Returns
 * false if a game keeps the name. */
static bool free_name(const flex_context *context, flex_added_game *added, const char *name) {
    const int32_t holder = name ? flex_catalogue_find(context, name, NULL) : -1;
    if (holder < 0) {
        return true;
    }
    const uint32_t index = (uint32_t)holder;
    if (index < flex_first_release_count || index >= context->builtin_count) {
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
    write_quiet_limit(added->quiet_limit, &added->rules);
    added->previous = context->last_added;
    context->last_added = added;
    const uint32_t index = context->count++;
    if ((status = try_out(context, added->rules.id, error)) < 0) {
        flex_context_drop(context, index, false);
        return status;
    }
    return (int32_t)index;
}
