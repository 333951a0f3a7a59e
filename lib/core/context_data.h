/* What a context holds: the allocator and the games. */
#ifndef FLEX_CORE_CONTEXT_DATA_H
#define FLEX_CORE_CONTEXT_DATA_H

#include <flex/rules.h>

#include <stdatomic.h>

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
    uint32_t first_release_count; /* the built-in games that never give up a name come first */
    uint32_t count;
    flex_added_game *last_added;
    flex_limit_text builtin_quiet_limits[];
};

#endif
