/* The inside of a context. */
#ifndef FLEX_CORE_CONTEXT_H
#define FLEX_CORE_CONTEXT_H

#include <flex/rules.h>

#include <stdatomic.h>
#include <stdbool.h>

/* The default of `quiet-limit` as text, for the catalogue to point at. */
typedef char flex_limit_text[12];

/* A built-in game as it is known once an added game has taken one of its names. */
typedef struct flex_renamed_game {
    uint32_t index;
    flex_rules rules;
} flex_renamed_game;

/* A registered descriptor, brought up to today's sizes. */
typedef struct flex_added_game {
    struct flex_added_game *previous;
    flex_rules rules;
    flex_option options[FLEX_MAX_OPTIONS];
    flex_limit_text quiet_limit;
    flex_renamed_game renamed[3]; /* at most one each for its id, alias and number */
    uint32_t renamed_count;
    void *library; /* on a plug-in's first game: the file to close after it */
} flex_added_game;

struct flex_context {
    atomic_uint references;
    flex_allocate_fn allocate; /* NULL for the C library's */
    void *user;
    const char *cpu_path;
    const flex_rules *const *builtins;
    uint32_t builtin_count;
    uint32_t count;
    flex_added_game *last_added;
    flex_limit_text builtin_quiet_limits[];
};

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
