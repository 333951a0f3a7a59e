/* The pairing that draws Ano-nim.
 *
 * The ring has an even number of cells, so it splits into pairs of neighbours, in two ways, and any
 * three cells in a row hold a whole pair. A player who answers each piece within its pair never
 * lets the opponent have one. More generally he is safe while each row that the opponent could
 * still fill holds an empty pair. */
#ifndef FLEX_GAMES_ROWS_RING_PAIRING_H
#define FLEX_GAMES_ROWS_RING_PAIRING_H

#include "games/rows/k_in_a_row_rules.h"

/* A ring as the low `length` bits of a word, in order round the board. */
typedef struct ring {
    uint64_t own, empty;
    uint32_t length;
} ring;

FLEX_INLINE uint32_t ring_cell(uint32_t place, uint32_t size) {
    const uint32_t last = size - 1;
    const uint32_t along = place % last;
    const uint32_t cells[] = {along, 8 * along + last, 9 * last - along, 8 * (last - along)};
    return cells[place / last];
}

FLEX_INLINE uint64_t ring_unroll(uint64_t cells, uint32_t size) {
    const uint32_t last = size - 1;
    const uint64_t side = flex_bit(last) - 1;
    const uint64_t opposite = flex_symmetry(cells, 3, size, size);
    const uint64_t upright = flex_symmetry(cells, 5, size, size);
    const uint64_t downward = flex_symmetry(cells, 6, size, size);
    return (cells & side) | (upright & side) << last | (opposite & side) << 2 * last |
           (downward & side) << 3 * last;
}

/* Each place gets what stood `steps` further round. */
FLEX_INLINE uint64_t ring_turn(uint64_t places, uint32_t steps, uint32_t length) {
    return (places >> steps | places << (length - steps)) & (flex_bit(length) - 1);
}

/* The first places of the rows that the opponent could fill and that hold no empty pair. */
FLEX_INLINE uint64_t unguarded_rows(ring view, uint64_t pair_starts) {
    const uint64_t pairs = pair_starts & view.empty & ring_turn(view.empty, 1, view.length);
    const uint64_t guards = view.own | pairs;
    return ~(guards | ring_turn(guards, 1, view.length) | ring_turn(view.own, 2, view.length)) &
           (flex_bit(view.length) - 1);
}

/* The empty places that lie in all the rows that begin at `unguarded`. */
FLEX_INLINE uint64_t guarding_places(ring view, uint64_t unguarded) {
    uint64_t places = view.empty;
    while (unguarded && places) {
        places &= ring_turn(7, view.length - flex_pop(&unguarded), view.length);
    }
    return places;
}

static inline void ring_theory(const void *memory, const void *state, flex_theory *theory) {
    const k_row_config *config = memory;
    const row_state *now = state;
    if (!config->rules.ring) {
        return;
    }
    const uint32_t size = config->board.size;
    const uint64_t empty = ring_unroll(row_empty(&config->board, now), size);
    const ring mine = {ring_unroll(now->mine, size), empty, 4 * (size - 1)};
    const ring theirs = {ring_unroll(now->theirs, size), empty, mine.length};
    for (uint32_t way = 0; way < 2; way++) {
        const uint64_t pair_starts = UINT64_C(0x5555555555555555) << way;
        const uint64_t guards = guarding_places(mine, unguarded_rows(mine, pair_starts));
        if (guards) {
            theory->at_least = FLEX_WORTH_DRAW;
            theory->move = ring_cell(flex_lowest(guards), size);
        }
        if (!unguarded_rows(theirs, pair_starts)) {
            theory->at_most = FLEX_WORTH_DRAW;
        }
    }
    if (theory->at_least == FLEX_WORTH_DRAW || theory->at_most == FLEX_WORTH_DRAW) {
        theory->method = "Split the ring into pairs of neighbouring cells and answer each piece in "
                         "the other cell of its pair: any three in a row hold a whole pair, so the "
                         "opponent never gets them.";
    }
}

#endif
