/* How the drop games' solver keeps its bounds in the transposition table.
 *
 * An entry holds its whole key, so no two positions are ever confused. Only the front of the memory
 * is used at first, and more as it fills, which keeps an easy position within the caches. */
#ifndef FLEX_GAMES_DROP_TABLE_H
#define FLEX_GAMES_DROP_TABLE_H

#include "games/drop/board.h"
#include "tree/table.h"

enum { FIRST_BUCKETS = 1 << 9, TABLE_GROWTH = 4 };

typedef struct drop_key {
    uint64_t cells; /* the mover's pieces, and a mark on top of each file */
    uint64_t full;  /* a bit for each file of eight pieces, which has no room for the mark */
} drop_key;

/* What is known of a position. A zero byte of `work` is an empty entry. */
typedef struct drop_facts {
    int8_t least, most;
    uint8_t best; /* a cell, or NO_CELL */
    uint8_t work; /* the logarithm of the nodes that it took */
    uint8_t full;
    uint8_t generation;
    uint8_t unused[2];
} drop_facts;

enum { NO_CELL = 64 };

/* The first bucket is the header: its first `check` is the number of buckets in use, and its first
 * `data` the number of entries that have been filled. */
typedef struct drop_table {
    flex_bucket *buckets;
    uint64_t mask;
    uint64_t capacity;
    uint32_t filled; /* since the last drop_table_grow */
    uint8_t generation;
} drop_table;

FLEX_INLINE uint64_t as_data(drop_facts facts) {
    uint64_t data;
    memcpy(&data, &facts, sizeof data);
    return data;
}

FLEX_INLINE drop_facts as_facts(uint64_t word) {
    drop_facts facts;
    memcpy(&facts, &word, sizeof facts);
    return facts;
}

FLEX_INLINE flex_bucket *drop_table_bucket(const drop_table *table, uint64_t cells) {
    const uint64_t index = flex_fold(cells, UINT64_C(0x9e3779b97f4a7c15)) >> 8 & table->mask;
    return &table->buckets[index + !index];
}

FLEX_INLINE flex_table_key drop_table_key(drop_key key) {
    return (flex_table_key){key.cells, as_data((drop_facts){.full = (uint8_t)key.full}),
                            as_data((drop_facts){.full = 0xff})};
}

/* What is known of the position, or `unknown`. */
FLEX_INLINE drop_facts drop_table_find(const drop_table *table, drop_key key, drop_facts unknown) {
    const uint64_t data =
        flex_table_probe(drop_table_bucket(table, key.cells), drop_table_key(key));
    return data ? as_facts(data) : unknown;
}

/* The entry that was least work goes first, and an old one sooner. */
FLEX_INLINE uint64_t drop_table_worth(uint64_t data, uint32_t generation) {
    return as_facts(data).work * (as_facts(data).generation == generation ? 4U : 2U);
}

FLEX_INLINE void drop_table_store(drop_table *table, drop_key key, drop_facts facts) {
    bool own;
    flex_table_entry *entry =
        flex_table_victim(drop_table_bucket(table, key.cells), drop_table_key(key),
                          drop_table_worth, table->generation, &own);
    facts.full = (uint8_t)key.full;
    facts.generation = table->generation;
    flex_entry_write(entry, key.cells, as_data(facts));
    table->filled += !own;
}

/* Moves the entries of the first `old` buckets to where the present mask wants them. */
static void spread_entries(const drop_table *table, uint64_t old) {
    for (uint64_t index = 1; index < old; index++) {
        for (uint32_t i = 0; i < FLEX_TABLE_WAYS; i++) {
            flex_table_entry *entry = &table->buckets[index].entries[i];
            const uint64_t facts = flex_entry_data(entry);
            const uint64_t cells = flex_entry_key(entry, facts);
            if (facts) {
                flex_entry_write(entry, 0, 0);
                flex_entry_write(&drop_table_bucket(table, cells)->entries[i], cells, facts);
            }
        }
    }
}

/* Grows the part in use if it is filling up, and takes note if another thread has. */
static void drop_table_grow(drop_table *table) {
    flex_table_entry *header = table->buckets->entries;
    const uint64_t filled = atomic_fetch_add(&header->data, table->filled) + table->filled;
    uint64_t used = atomic_load_explicit(&header->check, memory_order_relaxed);
    table->filled = 0;
    if (used < table->capacity && filled >= used * FLEX_TABLE_WAYS / 2) {
        const uint64_t old = used;
        const uint64_t wanted = used ? used * TABLE_GROWTH : FIRST_BUCKETS;
        const uint64_t grown = wanted < table->capacity ? wanted : table->capacity;
        if (atomic_compare_exchange_strong(&header->check, &used, grown)) {
            used = grown;
            table->mask = used - 1;
            spread_entries(table, old);
        }
    }
    table->mask = used - 1;
}

static drop_table drop_table_open(void *memory, uint64_t bytes, uint32_t generation) {
    drop_table table = {memory, 0, bytes / sizeof(flex_bucket), 0, (uint8_t)generation};
    drop_table_grow(&table);
    return table;
}

#endif
