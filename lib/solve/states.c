#include "solve/states.h"

/* Look-ups go in groups, so that their cache misses overlap. */
enum { GROUP = 64, CHECK_EVERY = 1 << 15, MAX_BITS = 31 };

flex_states flex_states_make(const flex_budget *budget, const flex_engine *engine) {
    const uint32_t words = flex_key_words(engine);
    return (flex_states){.words = words, .keys = flex_array_make(budget, words * 8)};
}

void flex_states_seal(flex_budget *budget, flex_states *states) {
    flex_budget_give(budget, &states->slots);
    states->bits = 0;
}

void flex_states_free(flex_budget *budget, flex_states *states) {
    flex_states_seal(budget, states);
    flex_array_free(budget, &states->keys);
    states->count = 0;
}

static uint32_t slot_mask(const flex_states *states) { return (UINT32_C(1) << states->bits) - 1; }

static uint32_t home(const flex_states *states, uint64_t hash) {
    return (uint32_t)(hash >> (64 - states->bits));
}

static uint32_t tag_of(const flex_states *states, uint64_t hash) {
    return (uint32_t)(hash >> 32) << states->bits;
}

/* False if the poller, which may be NULL, stops it, or if the keys crowd together as only those of
 * a forged table can. */
static bool fill_slots(flex_states *states, flex_poller *poller) {
    uint32_t *slots = states->slots.bytes;
    const uint32_t mask = slot_mask(states);
    int64_t patience = 100 * (int64_t)states->count + (1 << 20);
    for (uint32_t first = 0; first < states->count; first += GROUP) {
        const uint32_t count = states->count - first < GROUP ? states->count - first : GROUP;
        uint64_t hashes[GROUP];
        for (uint32_t i = 0; i < count; i++) {
            hashes[i] = flex_key_hash(flex_states_key(states, first + i), states->words);
            FLEX_PREFETCH(&slots[home(states, hashes[i])]);
        }
        for (uint32_t i = 0; i < count; i++) {
            uint32_t at = home(states, hashes[i]);
            for (; slots[at]; patience--) {
                at = (at + 1) & mask;
            }
            slots[at] = tag_of(states, hashes[i]) | (first + i + 1);
        }
        if (patience < 0 ||
            (poller && first % CHECK_EVERY == CHECK_EVERY - GROUP && flex_poll_now(poller))) {
            return false;
        }
    }
    return true;
}

void flex_states_reindex(flex_states *states, uint32_t count) {
    memset(states->slots.bytes, 0, (size_t)states->slots.size);
    states->count = count;
    fill_slots(states, NULL);
}

bool flex_states_reserve(flex_budget *budget, flex_states *states, uint32_t more) {
    const uint64_t needed = (uint64_t)states->count + more;
    if (!flex_array_reserve(budget, &states->keys, needed)) {
        return false;
    }
    /* Slots are kept under 5/8 full while memory is plentiful, and under 7/8 to the last. */
    const uint64_t eighth = states->slots.size / sizeof(uint32_t) / 8;
    const bool is_tight = flex_budget_left(budget) < 3 * states->slots.size;
    if (eighth && needed <= eighth * (is_tight ? 7 : 5)) {
        return true;
    }
    uint32_t bits = states->bits < 8 ? 8 : states->bits + 1;
    bits += bits < 24 && flex_budget_left(budget) >> bits >= 256;
    while (needed > (UINT64_C(7) << bits) / 8) {
        bits++;
    }
    flex_states_seal(budget, states);
    if (bits > MAX_BITS || !flex_budget_take(budget, &states->slots, UINT64_C(4) << bits)) {
        budget->refused = true;
        return false;
    }
    states->bits = bits;
    if (!fill_slots(states, budget->poller)) {
        flex_states_seal(budget, states);
    }
    return states->bits;
}

void flex_states_get(const flex_states *states, const flex_engine *engine, uint32_t index,
                     void *state) {
    const uint64_t *key = flex_states_key(states, index);
    if (flex_packs(engine)) {
        engine->hooks->unpack(engine->config, *key, state);
    } else {
        memcpy(state, key, engine->state_size);
    }
}

/* The first slot from `at` on that is empty or bears the tag. */
FLEX_INLINE uint32_t scan(const uint32_t *slots, uint32_t mask, uint32_t at, uint32_t tag) {
    while (slots[at] && (slots[at] & ~mask) != tag) {
        at = (at + 1) & mask;
    }
    return at;
}

FLEX_INLINE bool keys_equal(const uint64_t *one, const uint64_t *other, uint32_t words) {
    uint64_t difference = 0;
    for (uint32_t i = 0; i < words; i++) {
        difference |= one[i] ^ other[i];
    }
    return !difference;
}

/* Returns the set's new count. `words` is a constant where keys are short. */
FLEX_INLINE uint32_t locate_group(const flex_states *shared, const uint64_t *keys, uint32_t count,
                                  uint32_t *indices, bool adds, uint32_t words) {
    /* A copy, which the compiler knows that no store changes. */
    flex_states states = *shared;
    states.keys.item_size = words * 8;
    uint32_t *slots = states.slots.bytes;
    const uint32_t mask = slot_mask(&states);
    uint32_t places[GROUP];
    uint32_t tags[GROUP];
    uint32_t open[GROUP];
    uint32_t open_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        open[open_count] = i;
        open_count += indices[i] == FLEX_ABSENT;
    }
    for (uint32_t i = 0; i < open_count; i++) {
        const uint64_t hash = flex_key_hash(keys + open[i] * words, words);
        places[i] = home(&states, hash);
        tags[i] = tag_of(&states, hash);
        FLEX_PREFETCH(&slots[places[i]]);
    }
    for (uint32_t i = 0; i < open_count; i++) {
        places[i] = scan(slots, mask, places[i], tags[i]);
        const uint32_t number = slots[places[i]] & mask;
        FLEX_PREFETCH(flex_states_key(&states, number - (number != 0)));
    }
    for (uint32_t i = 0; i < open_count; i++) {
        const uint64_t *key = keys + open[i] * words;
        uint32_t at = scan(slots, mask, places[i], tags[i]);
        while (slots[at] &&
               !keys_equal(flex_states_key(&states, (slots[at] & mask) - 1), key, words)) {
            at = scan(slots, mask, (at + 1) & mask, tags[i]);
        }
        if (adds && !slots[at]) {
            memcpy(flex_states_key(&states, states.count), key, words * sizeof *key);
            slots[at] = tags[i] | ++states.count;
        }
        indices[open[i]] = (slots[at] & mask) - 1;
    }
    return states.count;
}

static uint32_t locate(const flex_states *states, const uint64_t *keys, uint32_t count,
                       uint32_t *indices, bool adds) {
    count = count < GROUP ? count : GROUP;
    switch (states->words) {
    case 1:
        return locate_group(states, keys, count, indices, adds, 1);
    case 2:
        return locate_group(states, keys, count, indices, adds, 2);
    default:
        return locate_group(states, keys, count, indices, adds, states->words);
    }
}

void flex_states_find(const flex_states *states, const uint64_t *keys, uint32_t count,
                      uint32_t *indices) {
    for (uint32_t at = 0; states->bits && states->count && at < count; at += GROUP) {
        locate(states, keys + (size_t)at * states->words, count - at, indices + at, false);
    }
}

void flex_states_add(flex_states *states, const uint64_t *keys, uint32_t count, uint32_t *indices) {
    for (uint32_t at = 0; at < count; at += GROUP) {
        states->count =
            locate(states, keys + (size_t)at * states->words, count - at, indices + at, true);
    }
}

uint32_t flex_states_index(const flex_states *states, const flex_engine *engine,
                           const void *state) {
    flex_any_state key;
    uint32_t index = FLEX_ABSENT;
    memset(&key, 0, states->keys.item_size);
    flex_key_make(engine, state, key.words);
    flex_states_find(states, key.words, 1, &index);
    return index;
}

uint32_t flex_states_insert(flex_budget *budget, flex_states *states, const flex_engine *engine,
                            const void *state) {
    flex_any_state key;
    uint32_t index = FLEX_ABSENT;
    if (flex_states_reserve(budget, states, 1)) {
        memset(&key, 0, states->keys.item_size);
        flex_key_make(engine, state, key.words);
        flex_states_add(states, key.words, 1, &index);
    }
    return index;
}
