/* The draw that either of two players can hold by walling off the tip of his camp.
 *
 * The wall is every cell from which a step or a jump enters the tip. Its owner must never run out
 * of other moves, and cannot while his spare pieces keep to the open area: however they stand
 * there, it takes more than the opponent's whole army to block all their moves within it. The tests
 * check that for every board where it is claimed. */
#ifndef FLEX_GAMES_RACES_HALMA_WALL_H
#define FLEX_GAMES_RACES_HALMA_WALL_H

#include "games/races/halma_moves.h"

FLEX_INLINE bool has_room_for_walls(const halma_rules *rules) {
    return rules->players == 2 && rules->usual_camps &&
           (halma_is_star(rules) ? rules->men == 10 : rules->men == 15 && halma_ranks(rules) >= 10);
}

FLEX_INLINE uint32_t tip_of(const halma_rules *rules, uint32_t player) {
    return player ? rules->last_cell : 0;
}

static bitboard wall_of(const halma_rules *rules, uint32_t player) {
    const uint32_t tip = tip_of(rules, player);
    bitboard wall = nothing;
    for (uint32_t direction = 0; direction < 8; direction++) {
        for (uint32_t steps = 1; steps <= 2 && flex_b256_has(rules->open[direction], tip);
             steps++) {
            wall = BITS(either)(wall, BITS(bit)(halma_along(HALMA_STRIDE, tip, direction, steps)));
        }
    }
    return wall;
}

/* Everywhere but the tip and the other points or corners, where pieces are easier to shut in. */
static bool is_open_area(const halma_rules *rules, uint32_t player, uint32_t cell) {
    const halma_cell place = rules->cells[player ? rules->last_cell - cell : cell];
    if (cell == tip_of(rules, player)) {
        return false;
    }
    if (halma_is_star(rules)) {
        return place.rank < 4 || (place.rank <= 12 && abs(place.file - 8) <= 4 &&
                                  abs(place.file + place.rank - 16) <= 4);
    }
    const int32_t last = rules->cells[rules->last_cell].file;
    return place.file + place.rank <= 2 * last - 2 && abs(place.file - place.rank) <= last - 2;
}

static inline bool holds_wall(const halma_rules *rules, const halma_state *now, uint32_t player) {
    const bitboard army = now->planes[player];
    if (BITS(has)(occupied_cells(now), tip_of(rules, player)) || BITS(count)(army) < rules->men) {
        return false;
    }
    const bitboard wall = wall_of(rules, player);
    bool holds = !BITS(any)(BITS(without)(wall, army));
    for (bitboard spare = BITS(without)(army, wall); holds && BITS(any)(spare);) {
        holds = is_open_area(rules, player, BITS(pop)(&spare));
    }
    return holds;
}

static flex_move waiting_move(const halma_rules *rules, const halma_state *now) {
    const uint32_t player = (uint32_t)now->mover;
    const bitboard wall = wall_of(rules, player);
    flex_move moves[FLEX_MAX_MOVES];
    const uint32_t count = list_moves(rules, now, moves);
    for (uint32_t i = 0; i < count; i++) {
        if (!BITS(has)(wall, halma_from(moves[i])) &&
            is_open_area(rules, player, halma_to(moves[i]))) {
            return moves[i];
        }
    }
    return FLEX_NO_MOVE;
}

static inline void theory(const void *config, const void *state, flex_theory *proved) {
    const halma_rules *rules = config;
    if (!has_room_for_walls(rules)) {
        return;
    }
    const char *method =
        "Empty the tip of your camp, hold every cell from which it can be entered, "
        "and move only your other pieces, away from the other corners: they are "
        "too many to be blocked, so your opponent never fills his goal.";
    if (holds_wall(rules, state, mover(rules, state))) {
        proved->at_least = FLEX_WORTH_DRAW;
        proved->move = waiting_move(rules, state);
        proved->method = method;
    }
    if (holds_wall(rules, state, !mover(rules, state))) {
        proved->at_most = FLEX_WORTH_DRAW;
        proved->method = method;
    }
}

#endif
