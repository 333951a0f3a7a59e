/* Reading a game's result as files write it. */
#ifndef FLEX_FORMATS_RESULT_H
#define FLEX_FORMATS_RESULT_H

#include <stdint.h>

/* Reads `1-0`, `1/2:1/2`, `34-30`...; `numbers` gets twice each side's figure. */
int32_t flex_read_result(const char *text, int64_t numbers[2]);

#endif
