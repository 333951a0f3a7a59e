/* The conformance suite, which every game must pass. */
#ifndef FLEX_VERIFY_H
#define FLEX_VERIFY_H

#include <flex/context.h>

FLEX_BEGIN_DECLS

enum {
    FLEX_VERIFY_OPTION_ENDS = 1 /**< also try both ends of each option's range, and each choice */
};

typedef struct flex_verify_settings {
    uint32_t size;
    uint32_t flags; /**< FLEX_VERIFY_ bits */
    uint64_t seed;
    uint64_t plies; /**< of random play for each set of options; 0 means 500 */
    flex_progress_fn progress;
    void *user;
} flex_verify_settings;

/** Plays the named game at random and holds every hook to its contract. Returns how many sets of
 * options passed, or FLEX_ERROR_HOOK with the broken contract and the position. `settings` may be
 * NULL. @since 1.0 */
FLEX_API int32_t flex_context_verify(flex_context *context, const char *name,
                                     const flex_verify_settings *settings, flex_error *error);

FLEX_END_DECLS

#endif
