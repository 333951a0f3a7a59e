#include "core/memory.h"

#include "core/context_data.h"
#include "core/error.h"
#include "core/system.h"

#include <stdlib.h>
#include <string.h>

/* AddressSanitizer is told of the slack after a block, which would hide a short overrun. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#endif
#endif
#ifndef ASAN_POISON_MEMORY_REGION
#define ASAN_POISON_MEMORY_REGION(start, bytes) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes) ((void)0)
#endif

/* Stands just before each block. */
typedef struct header {
    uint64_t bytes;
    uint32_t offset; /* of the block in what the allocator gave */
    uint32_t slack;  /* what the allocator gave beyond `bytes` */
} header;

static void *allocate(const flex_context *context, uint64_t count, uint64_t size,
                      uint32_t alignment, bool zeroed, flex_error *error) {
    const uint32_t slack = (uint32_t)sizeof(header) + alignment - 8;
    const uint64_t most = PTRDIFF_MAX - slack;
    char *raw = NULL;
    if (!size || count <= most / size) {
        const size_t total = (size_t)(count * size) + slack;
        if (!context->allocate) {
            raw = zeroed ? calloc(1, total) : malloc(total);
        } else if ((raw = context->allocate(context->user, NULL, 0, total)) != NULL && zeroed) {
            memset(raw, 0, total);
        }
    }
    if (!raw) {
        flex_fail(error, FLEX_ERROR_MEMORY, "out of memory: %.0f bytes could not be had",
                  (double)count * (double)size);
        return NULL;
    }
    const uint32_t padding = (uint32_t)(0 - ((uintptr_t)raw + sizeof(header))) & (alignment - 1);
    const header head = {count * size, padding + (uint32_t)sizeof head, slack};
    memcpy(raw + padding, &head, sizeof head);
    ASAN_POISON_MEMORY_REGION(raw + head.offset + head.bytes, head.slack - head.offset);
    return raw + head.offset;
}

static header header_of(const void *block) {
    header head;
    memcpy(&head, (const char *)block - sizeof head, sizeof head);
    return head;
}

void *flex_alloc(const flex_context *context, uint64_t count, uint64_t size, flex_error *error) {
    return allocate(context, count, size, 16, false, error);
}

void *flex_alloc_zeroed(const flex_context *context, uint64_t count, uint64_t size,
                        flex_error *error) {
    return allocate(context, count, size, 16, true, error);
}

void *flex_alloc_table(const flex_context *context, uint64_t count, uint64_t size,
                       flex_error *error) {
    void *table = allocate(context, count, size, 64, true, error);
    if (table && !context->allocate) {
        flex_advise_table(table, (size_t)(count * size));
    }
    return table;
}

void *flex_resize(const flex_context *context, void *block, uint64_t count, uint64_t size,
                  flex_error *error) {
    void *resized = flex_alloc(context, count, size, error);
    if (resized && block) {
        const uint64_t old_bytes = header_of(block).bytes;
        memcpy(resized, block, (size_t)(old_bytes < count * size ? old_bytes : count * size));
        flex_free(context, block);
    }
    return resized;
}

void flex_free(const flex_context *context, void *block) {
    if (!block) {
        return;
    }
    const header head = header_of(block);
    char *raw = (char *)block - head.offset;
    ASAN_UNPOISON_MEMORY_REGION((char *)block + head.bytes, head.slack - head.offset);
    if (context->allocate) {
        context->allocate(context->user, raw, (size_t)head.bytes + head.slack, 0);
    } else {
        free(raw);
    }
}
