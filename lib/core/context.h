/* A context's games, as the rest of the core sees them. */
#ifndef FLEX_CORE_CONTEXT_H
#define FLEX_CORE_CONTEXT_H

#include "core/context_data.h"

#include <stdbool.h>

void flex_write_quiet_limit(flex_limit_text text, const flex_rules *rules);

/* `index` is below context->count. */
const flex_rules *flex_context_rules(const flex_context *context, uint32_t index);

const char *flex_context_quiet_limit(const flex_context *context, uint32_t index);

/* Takes the games from `count` on out again, newest first. */
void flex_context_drop(flex_context *context, uint32_t count, bool destroy);

/* Copies a foreign descriptor into `added`, or says what is wrong with it. */
int32_t flex_descriptor_read(flex_added_game *added, const flex_rules *rules, flex_error *error);

/* The same for a table of hooks. */
int32_t flex_hooks_read(flex_hooks *full, const flex_hooks *hooks, const char *id,
                        flex_error *error);

static inline uint32_t flex_min_players(const flex_rules *rules) {
    return rules->min_players ? rules->min_players : 2;
}

static inline uint32_t flex_max_players(const flex_rules *rules) {
    return rules->max_players ? rules->max_players : flex_min_players(rules);
}

/* Whether the game has the options `repetition` and `quiet-limit`. */
static inline bool flex_has_endless_rules(const flex_rules *rules) {
    return rules->quiet_limit && flex_max_players(rules) > 1;
}

#endif
