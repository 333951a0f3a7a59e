/* What solvers need of the halmas for one player. */
#ifndef FLEX_GAMES_RACES_HALMA_SOLO_H
#define FLEX_GAMES_RACES_HALMA_SOLO_H

#include "games/races/halma_moves.h"

static uint32_t distance_bound(const void *config, const void *state) {
    return BITS(count)(outside_goal(config, state, 0)) +
           BITS(count)(outside_goal(config, state, 1));
}

/* Any step or chain can be made in reverse. */
static uint32_t predecessors(const void *config, const void *state, void *states) {
    halma_state *earlier = states;
    flex_move moves[FLEX_MAX_MOVES];
    move_sets sets;
    halma_lines lines;
    find_move_sets(config, state, 0, true, &sets, &lines);
    const uint32_t candidates = list_piece_moves(&sets, &lines, moves);
    uint32_t count = 0;
    for (uint32_t i = 0; i < candidates; i++) {
        apply(config, state, moves[i], &earlier[count]);
        count += !has_arrived(config, &earlier[count]);
    }
    return count;
}

/* A position packs as its pieces' cell numbers in order. Each has a field for its army and its low
 * bits; above all those, its high bits are kept as the distance from the piece before, in unary. */
typedef struct packing {
    uint32_t low_bits;
    uint32_t field_bits;
    uint32_t unary_at;
    uint32_t total_bits;
} packing;

FLEX_INLINE packing packing_of(const halma_rules *rules) {
    const uint32_t cells = BITS(count)(low_words(&rules->board));
    const uint32_t pieces = (uint32_t)rules->men * rules->armies;
    const uint32_t low_bits = flex_highest(cells / pieces);
    const uint32_t field_bits = low_bits + rules->armies - 1;
    return (packing){low_bits, field_bits, pieces * field_bits,
                     pieces * (field_bits + 1) + ((cells - 1) >> low_bits)};
}

static bool fits_a_word(const halma_rules *rules) { return packing_of(rules).total_bits <= 64; }

static uint64_t pack(const void *config, const void *state) {
    const halma_rules *rules = config;
    const halma_state *now = state;
    const packing layout = packing_of(rules);
    const bitboard occupied = occupied_cells(now);
    uint64_t packed = 0;
    uint32_t piece = 0;
    uint32_t cells_below = 0;
    for (uint32_t word = 0; word < WORDS; word++) {
        const uint64_t board = rules->board.words[word];
        for (uint64_t rest = occupied.words[word]; rest; piece++) {
            const uint32_t bit = flex_pop(&rest);
            const uint32_t number = cells_below + flex_count(board & (flex_bit(bit) - 1));
            const uint64_t army = now->planes[1].words[word] >> bit & 1;
            const uint64_t low = number & (flex_bit(layout.low_bits) - 1);
            packed |= (low | army << layout.low_bits) << piece * layout.field_bits;
            packed |= flex_bit(layout.unary_at + piece + (number >> layout.low_bits));
        }
        cells_below += flex_count(board);
    }
    return packed;
}

static void unpack(const void *config, uint64_t packed, void *state) {
    const halma_rules *rules = config;
    const packing layout = packing_of(rules);
    memset(state, 0, sizeof(halma_state));
    uint64_t unary = packed >> layout.unary_at;
    for (uint32_t piece = 0; unary; piece++) {
        const uint32_t field =
            (uint32_t)(packed >> piece * layout.field_bits & (flex_bit(layout.field_bits) - 1));
        const uint32_t number =
            (flex_pop(&unary) - piece) << layout.low_bits | (field & ((1U << layout.low_bits) - 1));
        put_piece(state, field >> layout.low_bits, BITS(select)(low_words(&rules->board), number));
    }
}

#endif
