#include "core/caller.h"

#include "core/error.h"

#include <string.h>

static uint32_t size_of(const void *given) {
    uint32_t size;
    memcpy(&size, given, sizeof size);
    return size;
}

int32_t flex_check_output(const void *given, const char *type, flex_error *error) {
    enum { LARGEST_STRUCT = 1 << 14 };
    if (!given) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "the %s is null", type);
    }
    const uint32_t size = size_of(given);
    if (size < 2 * sizeof size || size > LARGEST_STRUCT || size % sizeof size) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT,
                         "the %s gives its size as %u; start it from FLEX_INIT(%s)", type,
                         (unsigned)size, type);
    }
    return FLEX_OK;
}

int32_t flex_read_struct(void *full, size_t full_size, const void *given, const char *type,
                         flex_error *error) {
    memset(full, 0, full_size);
    if (given) {
        if (flex_check_output(given, type, error) < 0) {
            return FLEX_ERROR_ARGUMENT;
        }
        const size_t size = size_of(given);
        for (size_t at = full_size; at < size; at++) {
            if (((const unsigned char *)given)[at]) {
                return flex_fail(error, FLEX_ERROR_VERSION,
                                 "the %s sets a field from a newer libflex than %s", type,
                                 flex_version_text());
            }
        }
        memcpy(full, given, size < full_size ? size : full_size);
    }
    const uint32_t own_size = (uint32_t)full_size;
    memcpy(full, &own_size, sizeof own_size);
    return FLEX_OK;
}

int32_t flex_check_bits(uint32_t bits, uint32_t known, const char *field, flex_error *error) {
    return bits & ~known ? flex_fail(error, FLEX_ERROR_ARGUMENT,
                                     "`%s` has bits that this libflex does not know", field)
                         : FLEX_OK;
}

int32_t flex_write_struct(void *given, const void *full, size_t full_size, const char *type,
                          flex_error *error) {
    if (flex_check_output(given, type, error) < 0) {
        return FLEX_ERROR_ARGUMENT;
    }
    const size_t size = size_of(given);
    const size_t shared = size < full_size ? size : full_size;
    memcpy((char *)given + sizeof(uint32_t), (const char *)full + sizeof(uint32_t),
           shared - sizeof(uint32_t));
    memset((char *)given + shared, 0, size - shared);
    return FLEX_OK;
}

void flex_fail_short(flex_error *error, uint32_t capacity, uint32_t needed) {
    flex_fail(error, FLEX_ERROR_BUFFER, "the buffer holds %u, and %u are needed",
              (unsigned)capacity, (unsigned)needed);
}

int32_t flex_write_list(void *buffer, uint32_t capacity, const void *items, uint32_t count,
                        size_t item_size, flex_error *error) {
    if (!buffer) {
        return capacity ? flex_fail(error, FLEX_ERROR_ARGUMENT, "the buffer is null")
                        : (int32_t)count;
    }
    if (count > capacity) {
        flex_fail_short(error, capacity, count);
    } else if (count) {
        memcpy(buffer, items, count * item_size);
    }
    return (int32_t)count;
}

int32_t flex_write_text(char *buffer, uint32_t capacity, const char *text, flex_error *error) {
    if (buffer && capacity) {
        buffer[0] = '\0';
    }
    const int32_t bytes =
        flex_write_list(buffer, capacity, text, (uint32_t)strlen(text) + 1, 1, error);
    return bytes < 0 ? bytes : bytes - 1;
}

int32_t flex_end_text(int32_t status, size_t length, char *text, uint32_t capacity,
                      flex_error *error) {
    if (capacity && (status < 0 || length >= capacity)) {
        text[0] = '\0';
    }
    if (status == FLEX_OK && text && length >= capacity) {
        flex_fail_short(error, capacity, (uint32_t)length + 1);
    }
    return status < 0 ? status : (int32_t)length;
}
