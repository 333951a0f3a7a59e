/* What the two programs of 1.1 share. */
#ifndef EXPECT_H
#define EXPECT_H

#include <flex/flex.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static flex_error error = FLEX_INIT(flex_error);
static const char *subject = "";

#define EXPECT(condition)                                                                          \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            printf("%s: %s failed: %s\n", subject, #condition, error.message);                     \
            exit(EXIT_FAILURE);                                                                    \
        }                                                                                          \
    } while (0)

#endif
