/* The transposition table, which threads share without locks.
 *
 * An entry is a 64-bit key and 64 bits of data, which each user packs in its own way. The key is
 * stored xored with the data, so an entry that two threads have torn matches nothing. Data of 0
 * marks an empty entry. A user whose key is longer keeps the rest in some bits of the data. */
#ifndef FLEX_TREE_TABLE_H
#define FLEX_TREE_TABLE_H

#include "core/engine.h"

#include <stdatomic.h>

enum { FLEX_TABLE_WAYS = 4 };

typedef struct flex_table_entry {
    _Atomic uint64_t check;
    _Atomic uint64_t data;
} flex_table_entry;

/* One cache line. */
typedef struct flex_bucket {
    flex_table_entry entries[FLEX_TABLE_WAYS];
} flex_bucket;

typedef struct flex_table {
    flex_bucket *buckets;
    uint32_t count;
} flex_table;

typedef struct flex_table_key {
    uint64_t word;
    uint64_t rest; /* what the data must hold under `mask` */
    uint64_t mask;
} flex_table_key;

/* How much an entry is worth keeping, below 2^61. The lowest is replaced. */
typedef uint64_t (*flex_table_worth)(uint64_t data, uint32_t age);

/* `memory` is zeroed and aligned to a cache line. */
FLEX_INLINE flex_table flex_table_in(void *memory, uint64_t bytes) {
    const uint64_t count = bytes / sizeof(flex_bucket);
    return (flex_table){memory, count < UINT32_MAX ? (uint32_t)count : UINT32_MAX};
}

/* The hash's top half picks the bucket. */
FLEX_INLINE flex_bucket *flex_table_bucket(const flex_table *table, uint64_t hash) {
    return table->buckets + flex_below(hash, table->count);
}

FLEX_INLINE uint64_t flex_entry_data(const flex_table_entry *entry) {
    return atomic_load_explicit(&entry->data, memory_order_relaxed);
}

/* `data` is what was read from the entry. */
FLEX_INLINE uint64_t flex_entry_key(const flex_table_entry *entry, uint64_t data) {
    return atomic_load_explicit(&entry->check, memory_order_relaxed) ^ data;
}

FLEX_INLINE bool flex_entry_matches(const flex_table_entry *entry, uint64_t data,
                                    flex_table_key key) {
    return flex_entry_key(entry, data) == key.word && (data & key.mask) == key.rest;
}

FLEX_INLINE void flex_entry_write(flex_table_entry *entry, uint64_t word, uint64_t data) {
    atomic_store_explicit(&entry->data, data, memory_order_relaxed);
    atomic_store_explicit(&entry->check, word ^ data, memory_order_relaxed);
}

/* The key's data, or 0. */
FLEX_INLINE uint64_t flex_table_probe(const flex_bucket *bucket, flex_table_key key) {
    FLEX_UNROLL(4)
    for (uint32_t way = 0; way < FLEX_TABLE_WAYS; way++) {
        const uint64_t data = flex_entry_data(&bucket->entries[way]);
        if (flex_entry_matches(&bucket->entries[way], data, key)) {
            return data;
        }
    }
    return 0;
}

/* Where to store: the key's own entry, which sets `*own`, or else the one of least worth. */
FLEX_INLINE flex_table_entry *flex_table_victim(flex_bucket *bucket, flex_table_key key,
                                                flex_table_worth worth_of_entry, uint32_t age,
                                                bool *own) {
    /* The way rides in the low bits, so that the choice needs no branch. */
    uint64_t least = UINT64_MAX;
    FLEX_UNROLL(4)
    for (uint32_t way = 0; way < FLEX_TABLE_WAYS; way++) {
        const uint64_t data = flex_entry_data(&bucket->entries[way]);
        const uint64_t price = flex_entry_matches(&bucket->entries[way], data, key)
                                   ? 0
                                   : worth_of_entry(data, age) + 1;
        least = price * FLEX_TABLE_WAYS + way < least ? price * FLEX_TABLE_WAYS + way : least;
    }
    *own = least < FLEX_TABLE_WAYS;
    return &bucket->entries[least % FLEX_TABLE_WAYS];
}

/* Copies the entries of `count` buckets into a larger table, for keys that are their own hashes.
 * Returns how many found room. */
uint64_t flex_table_rehash(const flex_table *to, const flex_bucket *from, uint64_t count);

#endif
