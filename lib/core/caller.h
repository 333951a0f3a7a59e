/* Taking in and handing back the caller's structs and buffers, as flex.h lays down. */
#ifndef FLEX_CORE_CALLER_H
#define FLEX_CORE_CALLER_H

#include <flex/base.h>

/* Copies a caller's size-first struct into `full`, zeroing what an older caller lacks; NULL gives
 * all defaults. A newer caller's struct is refused only if it uses a field unknown here. */
int32_t flex_read_struct(void *full, size_t full_size, const void *given, const char *type,
                         flex_error *error);

/* Refuses bits outside `known`, so that a later release can give them a meaning. */
int32_t flex_check_bits(uint32_t bits, uint32_t known, const char *field, flex_error *error);

/* Checks a caller's struct for output before any work is done. */
int32_t flex_check_output(const void *given, const char *type, flex_error *error);

/* Copies as much of `full` as the caller's struct holds, keeping its size. */
int32_t flex_write_struct(void *given, const void *full, size_t full_size, const char *type,
                          flex_error *error);

#define FLEX_READ_STRUCT(type, full, given, error)                                                 \
    flex_read_struct(full, sizeof(type), given, #type, error)
#define FLEX_WRITE_STRUCT(type, given, full, error)                                                \
    flex_write_struct(given, full, sizeof(type), #type, error)

/* The error for a caller's buffer that is too short. */
void flex_fail_short(flex_error *error, uint32_t capacity, uint32_t needed);

/* Hand a text or a list to the caller's buffer, and return the size needed. */
int32_t flex_write_text(char *buffer, uint32_t capacity, const char *text, flex_error *error);
int32_t flex_write_list(void *buffer, uint32_t capacity, const void *items, uint32_t count,
                        size_t item_size, flex_error *error);

/* The same for a call that wrote `length` bytes straight into the buffer, as far as they fit. */
int32_t flex_end_text(int32_t status, size_t length, char *text, uint32_t capacity,
                      flex_error *error);

#endif
