/* Memory that counts against a solver's limit. Only the caller's thread takes or frees it. */
#ifndef FLEX_SOLVE_BUDGET_H
#define FLEX_SOLVE_BUDGET_H

#include <flex/context.h>

#include <stdbool.h>

typedef struct flex_budget {
    flex_context *context;
    uint64_t limit;
    uint64_t used;
    uint64_t peak;
    struct flex_poller *poller; /* during a run: lets a stop cut short the growth of a large set */
    bool refused;               /* some request has failed during this run */
    bool over_limit;            /* and the limit was the cause, not the allocator */
} flex_budget;

typedef struct flex_block {
    void *bytes;
    uint64_t size;
} flex_block;

static inline uint64_t flex_budget_left(const flex_budget *budget) {
    return budget->limit - budget->used;
}

/* Fills an empty block with zeroed bytes that are aligned to a cache line. */
bool flex_budget_take(flex_budget *budget, flex_block *block, uint64_t size);

/* Leaves the block empty, as it may be already. */
void flex_budget_give(flex_budget *budget, flex_block *block);

enum { FLEX_ARRAY_CHUNKS = 512 };

/* An array that grows by chunks, so that it can fill the budget without ever being held twice. */
typedef struct flex_array {
    uint32_t item_size;
    uint32_t shift; /* a chunk holds 1 << shift items; the first one grows to that */
    uint32_t chunk_count;
    uint64_t capacity;
    char **chunks;
} flex_array;

flex_array flex_array_make(const flex_budget *budget, uint32_t item_size);

/* Makes room for `count` items; new ones are zero. */
bool flex_array_reserve(flex_budget *budget, flex_array *array, uint64_t count);

/* Leaves the array empty and ready for use. */
void flex_array_free(flex_budget *budget, flex_array *array);

static inline void *flex_array_at(const flex_array *array, uint32_t index) {
    return array->chunks[index >> array->shift] +
           (size_t)(index & ((UINT32_C(1) << array->shift) - 1)) * array->item_size;
}

static inline uint32_t *flex_array_u32(const flex_array *array, uint32_t index) {
    return flex_array_at(array, index);
}

static inline uint64_t *flex_array_u64(const flex_array *array, uint32_t index) {
    return flex_array_at(array, index);
}

#endif
