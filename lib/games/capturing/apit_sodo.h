/* The captures of apit-sodo, and the fortress that no capture can touch. */
#ifndef FLEX_GAMES_CAPTURING_APIT_SODO_H
#define FLEX_GAMES_CAPTURING_APIT_SODO_H

#include "games/common/duel.h"

/* What a piece of `army` captures by stopping on `stop`. */
FLEX_INLINE uint64_t captures_from(uint64_t stop, uint64_t army, uint64_t enemy) {
    uint64_t captured = 0;
    UNROLLED for (uint32_t way = NORTH; way <= EAST; way += 2) {
        const uint64_t ahead = slide(stop, enemy, way);
        const uint64_t behind = slide(stop, enemy, way ^ 1);
        captured |= (behind | (step(ahead, way) & army)) ? ahead : 0;
        captured |= (ahead | (step(behind, way ^ 1) & army)) ? behind : 0;
    }
    return captured;
}

/* The cells from which a piece of `army` would capture. */
FLEX_INLINE uint64_t capturing_stops(uint64_t army, uint64_t enemy) {
    uint64_t stops =
        (flex_north(enemy) & flex_south(enemy)) | (flex_east(enemy) & flex_west(enemy));
    UNROLLED for (uint32_t way = NORTH; way <= WEST; way++) {
        stops |= step(slide(army, enemy, way), way);
    }
    return stops;
}

/* A fortress is an army with a step that it can make and take back for ever, out of the range
 * that the enemy can ever get to, and with nothing to capture from anywhere in that range before or
 * after the step. Returns such a step, or FLEX_NO_MOVE. */
static inline flex_move fortress_step(const duel_board *board, uint64_t army, uint64_t enemy) {
    const uint64_t range = joined_cells(enemy, board->cells & ~army);
    const uint64_t yard = board->cells & ~(army | range);
    if (!yard || (capturing_stops(range, army) & range)) {
        return FLEX_NO_MOVE;
    }
    const uint64_t sheltered = army & ~flex_adjacent(range);
    for (uint32_t way = NORTH; way <= WEST; way++) {
        for (uint64_t stops = step(sheltered, way) & yard; stops;) {
            const uint32_t to = flex_pop(&stops);
            const uint64_t stepped = army ^ flex_bit(to) ^ flex_bit(cell_behind(to, way));
            if (!(capturing_stops(range, stepped) & range)) {
                return group_move(way, to);
            }
        }
    }
    return FLEX_NO_MOVE;
}

/* An army that still fills its two ranks makes a fortress by a step forward on an outer file.
 * Returns the cells where such steps end. */
FLEX_INLINE uint64_t open_gates(const duel_board *board, const duel *position, uint32_t player) {
    const uint64_t home = board->start[player];
    const uint64_t gates = flex_adjacent(home) & (FLEX_FILE_A | FLEX_FILE_A << (board->width - 1));
    return duel_army(position, player) == home ? gates & duel_empty(board, position) : 0;
}

static inline void fortress_theory(const void *config, const void *state, flex_theory *proved) {
    const duel *position = state;
    const uint64_t gates = open_gates(config, position, position->mover);
    const flex_move holding = gates
                                  ? group_move(position->mover ? SOUTH : NORTH, flex_lowest(gates))
                                  : fortress_step(config, position->own, position->other);
    if (holding != FLEX_NO_MOVE) {
        proved->at_least = FLEX_WORTH_DRAW;
        proved->move = holding;
    }
    /* One move cannot close both gates. */
    if (flex_count(open_gates(config, position, position->mover ^ 1)) == 2 ||
        fortress_step(config, position->other, position->own) != FLEX_NO_MOVE) {
        proved->at_most = FLEX_WORTH_DRAW;
    }
    proved->method = "Step the front piece of an outer file one cell forward, then move the piece "
                     "behind it to and fro for ever: no enemy can get in, and every run of your "
                     "pieces ends at the edge or in your own yard, so none can be captured.";
}

#endif
