/* A context's life, and its list of games. */
#include "core/context.h"

#include "core/caller.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/system.h"
#include "core/text.h"
#include "games/tables.h"

void flex_write_quiet_limit(flex_limit_text text, const flex_rules *rules) {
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
                          .first_release_count = flex_first_release_count,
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
            flex_write_quiet_limit(context->builtin_quiet_limits[index], draft.builtins[index]);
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
