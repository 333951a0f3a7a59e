/* Filling the caller's error. */
#ifndef FLEX_CORE_ERROR_H
#define FLEX_CORE_ERROR_H

#include <flex/hooks.h>

#include <stdbool.h>

/* Fills `error`, which may be NULL, and returns `code`. Control characters and broken UTF-8 in the
 * message become `?`, so the caller's text may be quoted in it. */
FLEX_PRINTF(4, 5)
int32_t flex_fail_at(flex_error *error, int32_t code, int32_t offset, const char *format, ...);

#define flex_fail(error, code, ...) flex_fail_at(error, code, -1, __VA_ARGS__)

/* The error for a missing argument: `if (!game) return flex_fail_null(error, "game");` */
static inline int32_t flex_fail_null(flex_error *error, const char *argument) {
    flex_fail(error, FLEX_ERROR_ARGUMENT, "the argument `%s` is null", argument);
    return FLEX_ERROR_ARGUMENT;
}

/* An error to hand to a hook, which may write to all of it. */
flex_error flex_blank_error(void);

/* Passes on what a hook or an inner call wrote to `inner`, and returns `code`. */
int32_t flex_forward(flex_error *error, int32_t code, const flex_error *inner);

#endif
