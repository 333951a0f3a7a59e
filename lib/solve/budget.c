#include "solve/budget.h"

#include "core/memory.h"

#include <flex/board.h>

#include <string.h>

bool flex_budget_take(flex_budget *budget, flex_block *block, uint64_t size) {
    size = size ? size : 1;
    void *bytes =
        size <= flex_budget_left(budget) ? flex_alloc_table(budget->context, size, 1, NULL) : NULL;
    if (!bytes) {
        budget->refused = true;
        budget->over_limit |= size > flex_budget_left(budget);
        return false;
    }
    *block = (flex_block){bytes, size};
    budget->used += size;
    budget->peak = budget->used > budget->peak ? budget->used : budget->peak;
    return true;
}

void flex_budget_give(flex_budget *budget, flex_block *block) {
    flex_free(budget->context, block->bytes);
    budget->used -= block->size;
    *block = (flex_block){NULL, 0};
}

flex_array flex_array_make(const flex_budget *budget, uint32_t item_size) {
    /* A chunk is between 1/256 and 1/128 of the budget. */
    const uint32_t shift = flex_highest(budget->limit / 128 / item_size | 1);
    return (flex_array){.item_size = item_size, .shift = shift < 24 ? shift : 24};
}

static void free_chunk(flex_budget *budget, const flex_array *array, uint32_t chunk) {
    flex_block block = {array->chunks[chunk],
                        array->capacity / array->chunk_count * array->item_size};
    flex_budget_give(budget, &block);
}

static bool grow(flex_budget *budget, flex_array *array, uint64_t wanted) {
    const uint64_t full = UINT64_C(1) << array->shift;
    const bool replaces = array->capacity < full;
    uint64_t items = replaces ? 256 : full;
    while (items < wanted && items < full) {
        items *= 4;
    }
    items = items < full ? items : full;
    flex_block block;
    if (array->chunk_count == FLEX_ARRAY_CHUNKS ||
        !flex_budget_take(budget, &block, items * array->item_size)) {
        return false;
    }
    if (replaces && array->chunk_count) {
        memcpy(block.bytes, array->chunks[0], (size_t)array->capacity * array->item_size);
        free_chunk(budget, array, 0);
        array->chunk_count = 0;
        array->capacity = 0;
    }
    array->chunks[array->chunk_count++] = block.bytes;
    array->capacity += items;
    return true;
}

bool flex_array_reserve(flex_budget *budget, flex_array *array, uint64_t count) {
    if (count <= array->capacity) {
        return true;
    }
    if (!array->chunks) {
        flex_block block;
        if (!flex_budget_take(budget, &block, FLEX_ARRAY_CHUNKS * sizeof(char *))) {
            return false;
        }
        array->chunks = (char **)block.bytes;
    }
    while (array->capacity < count) {
        if (count > UINT32_MAX || !grow(budget, array, count)) {
            budget->refused = true;
            return false;
        }
    }
    return true;
}

void flex_array_free(flex_budget *budget, flex_array *array) {
    if (array->chunks) {
        for (uint32_t chunk = 0; chunk < array->chunk_count; chunk++) {
            free_chunk(budget, array, chunk);
        }
        flex_block block = {(void *)array->chunks, FLEX_ARRAY_CHUNKS * sizeof(char *)};
        flex_budget_give(budget, &block);
    }
    *array = (flex_array){.item_size = array->item_size, .shift = array->shift};
}
