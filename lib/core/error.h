/* Filling the caller's error. */
#ifndef FLEX_CORE_ERROR_H
#define FLEX_CORE_ERROR_H

#include <flex/hooks.h>

#include <stdbool.h>

/* Turns broken UTF-8, and every control character but `kept`, into `?`. */
void flex_make_printable(char *text, char kept);

/* Fills `error`, which may be NULL, and returns `code`. The message is made printable, so the
 * caller's text may be quoted in it. The key and its arguments are those of `cause`, if any. */
FLEX_PRINTF(5, 6)
int32_t flex_fail_because(flex_error *error, int32_t code, int32_t offset, const flex_error *cause,
                          const char *format, ...);

#define flex_fail_at(error, code, offset, ...)                                                     \
    flex_fail_because(error, code, offset, NULL, __VA_ARGS__)
#define flex_fail(error, code, ...) flex_fail_at(error, code, -1, __VA_ARGS__)

/* The same from a FLEX_PHRASE and its arguments, for what a player may be shown. */
int32_t flex_fail_words(flex_error *error, int32_t code, int32_t offset, const char *const *words);
#define flex_fail_phrase(error, code, offset, ...)                                                 \
    flex_fail_words(error, code, offset, FLEX_WORDS(__VA_ARGS__))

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
