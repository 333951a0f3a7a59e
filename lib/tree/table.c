#include "tree/table.h"

static bool insert(const flex_table *table, uint64_t key, uint64_t data) {
    flex_table_entry *entries = flex_table_bucket(table, key)->entries;
    for (uint32_t way = 0; way < FLEX_TABLE_WAYS; way++) {
        if (!flex_entry_data(&entries[way])) {
            flex_entry_write(&entries[way], key, data);
            return true;
        }
    }
    return false;
}

uint64_t flex_table_rehash(const flex_table *to, const flex_bucket *from, uint64_t count) {
    uint64_t copied = 0;
    for (const flex_bucket *bucket = from; bucket < from + count; bucket++) {
        for (uint32_t way = 0; way < FLEX_TABLE_WAYS; way++) {
            const uint64_t data = flex_entry_data(&bucket->entries[way]);
            copied += data && insert(to, flex_entry_key(&bucket->entries[way], data), data);
        }
    }
    return copied;
}
