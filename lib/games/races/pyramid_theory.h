/* Evaluation and theory of the forward halmas. Second's pieces are turned half a turn, so that both
 * armies go north to the same goal. */
#ifndef FLEX_GAMES_RACES_PYRAMID_THEORY_H
#define FLEX_GAMES_RACES_PYRAMID_THEORY_H

#include "games/common/hook_parts.h"
#include "games/races/halma_moves.h"

enum { TRAP_SIDE = 4, TRAPS = TRAP_SIDE * TRAP_SIDE };

/* A piece never leaves the cells that lie beyond a diagonal of either kind. If such a trap holds
 * more pieces than goal cells, the surplus can never arrive; by Hall's theorem all others can. */
typedef struct goal_traps {
    uint64_t cells[TRAPS];
    uint8_t room[TRAPS];
} goal_traps;

/* The traps, and so the theory, are worked out for the usual goals of the full board. Elsewhere the
 * traps stay empty. */
FLEX_INLINE bool has_known_goal(const halma_rules *rules) {
    return rules->usual_camps && rules->last_cell == 63;
}

/* They follow the cells in the config. */
FLEX_INLINE const goal_traps *traps_of(const halma_rules *rules) {
    return (const goal_traps *)((const char *)rules + HALMA_CONFIG_SIZE(64));
}

static void find_traps(halma_rules *rules) {
    goal_traps *traps = (goal_traps *)traps_of(rules);
    const uint64_t goal = rules->goals[0].words[0];
    const int32_t last_file = (int32_t)flex_highest(goal) % 8;
    for (int32_t trap = 0; trap < TRAPS; trap++) {
        for (int32_t cell = 0; cell < 64; cell++) {
            const int32_t reach = 7 - cell / 8;
            const bool caught = cell % 8 + reach < 2 * (trap % TRAP_SIDE) ||
                                cell % 8 - reach > last_file - 2 * (trap / TRAP_SIDE);
            traps->cells[trap] |= (uint64_t)caught << cell;
        }
        traps->room[trap] = (uint8_t)flex_count(traps->cells[trap] & goal);
    }
}

FLEX_INLINE uint64_t half_turn(const halma_rules *rules, uint64_t cells) {
    return flex_symmetry(cells, 3, 8, 8) >> (63 - rules->last_cell);
}

FLEX_INLINE uint64_t northbound(const halma_rules *rules, const halma_state *now, uint64_t player) {
    const uint64_t pieces = now->planes[player].words[0];
    return player ? half_turn(rules, pieces) : pieces;
}

FLEX_INLINE int32_t lost_pieces(const halma_rules *rules, uint64_t army) {
    const goal_traps *traps = traps_of(rules);
    int32_t lost = 0;
    for (uint32_t trap = 0; trap < TRAPS; trap++) {
        const int32_t surplus = (int32_t)flex_count(army & traps->cells[trap]) - traps->room[trap];
        lost = surplus > lost ? surplus : lost;
    }
    return lost;
}

FLEX_INLINE uint64_t one_step_on(uint64_t cells) {
    return flex_north(flex_east(cells) | flex_west(cells));
}

/* Whether a piece of First's can still come to where one of Second's stands. */
FLEX_INLINE bool armies_can_meet(const halma_state *now) {
    uint64_t ahead = now->planes[0].words[0];
    for (uint32_t step = 0; step < 7; step++) {
        ahead |= one_step_on(ahead);
    }
    return ahead & now->planes[1].words[0];
}

/* The landings of the jumps that `army` has over `hurdles`. */
FLEX_INLINE uint64_t jump_landings(uint64_t army, uint64_t hurdles) {
    return ~hurdles &
           (flex_east(flex_east(army << 8) & hurdles) | flex_west(flex_west(army << 8) & hurdles))
               << 8;
}

/* In twentieths of a move. */
FLEX_INLINE int32_t distance_to_goal(const halma_rules *rules, uint64_t army, uint64_t occupied) {
    const uint64_t landings = jump_landings(army, occupied);
    const uint32_t lagging = flex_count(army & UINT16_MAX) + flex_count(army & UINT32_MAX);
    return 10 * (7 * (int32_t)flex_count(army) - rank_sum(army)) +
           3 * (int32_t)flex_count(army & ~rules->goals[0].words[0]) + 2 * (int32_t)lagging -
           2 * (int32_t)flex_count(landings) -
           5 * (int32_t)flex_count(jump_landings(landings, occupied));
}

/* The traps along one side that have no room to spare for the pieces still on their way. */
FLEX_INLINE int32_t full_traps(const halma_rules *rules, uint64_t army, uint32_t stride) {
    const goal_traps *traps = traps_of(rules);
    int32_t full = 0;
    for (uint32_t trap = stride; trap < stride * TRAP_SIDE; trap += stride) {
        const uint64_t caught = army & traps->cells[trap];
        full += flex_count(caught) >= traps->room[trap] && caught & ~rules->goals[0].words[0];
    }
    return full;
}

/* While the armies can still meet, haste is a fault: whoever runs out of waiting moves before his
 * goal is vacated must push a piece past its place. Only afterwards is it a race. */
FLEX_INLINE int32_t worth(const halma_rules *rules, uint64_t army, uint64_t occupied,
                          bool can_meet) {
    const uint64_t on_edge = army & ~rules->goals[0].words[0] & (FLEX_FILE_A | FLEX_FILE_H);
    return (can_meet ? 4 : -5) * distance_to_goal(rules, army, occupied) -
           700 * lost_pieces(rules, army) - 30 * (int32_t)flex_count(on_edge) -
           50 * (full_traps(rules, army, 1) + full_traps(rules, army, TRAP_SIDE)) +
           10 * (int32_t)flex_count(one_step_on(army) & ~occupied);
}

static inline int32_t evaluate(const void *config, const void *state) {
    const halma_state *now = state;
    const uint64_t occupied = occupied_cells(now).words[0];
    const bool can_meet = armies_can_meet(now);
    const int32_t lead =
        worth(config, northbound(config, now, 0), occupied, can_meet) -
        worth(config, northbound(config, now, 1), half_turn(config, occupied), can_meet);
    return (can_meet ? -20 : 25) + (now->mover ? -lead : lead);
}

DEFINE_RANK_BY_EVALUATION(halma_state, -1)

/* How many moves an army that is alone and has lost no piece needs. */
typedef struct span {
    int32_t least, most;
} span;

FLEX_INLINE span moves_to_finish(const halma_rules *rules, uint64_t army) {
    const uint64_t goal = rules->goals[0].words[0];
    if (flex_count(army) < rules->men) {
        return (span){0, INT32_MAX};
    }
    return (span){(int32_t)flex_count(army & ~goal), rank_sum(goal) - rank_sum(army)};
}

static inline void theory(const void *config, const void *state, flex_theory *proved) {
    const halma_rules *rules = config;
    const halma_state *now = state;
    if (!has_known_goal(rules) || armies_can_meet(now)) {
        return;
    }
    const uint64_t own = northbound(config, now, now->mover);
    const uint64_t other = northbound(config, now, !now->mover);
    const int32_t own_lost = lost_pieces(rules, own);
    const int32_t other_lost = lost_pieces(rules, other);
    int32_t lead;
    if (own_lost && other_lost) {
        lead = (int32_t)flex_count(own) - own_lost - ((int32_t)flex_count(other) - other_lost);
    } else if (own_lost || other_lost) {
        lead = other_lost - own_lost;
    } else {
        const span mine = moves_to_finish(rules, own);
        const span his = moves_to_finish(rules, other);
        lead = (mine.most <= his.least) - (his.most < mine.least);
        if (!lead) {
            return;
        }
    }
    proved->at_least = proved->at_most = (lead > 0) - (lead < 0);
    proved->method = "The armies have passed each other, so it only remains to count the pieces "
                     "that can still find a place in each goal, and the moves that they need.";
}

#endif
