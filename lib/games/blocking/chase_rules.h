/* A lone runner against a flock that only steps north: the wolf and the fox. */
#ifndef FLEX_GAMES_BLOCKING_CHASE_RULES_H
#define FLEX_GAMES_BLOCKING_CHASE_RULES_H

#include "games/common/duel.h"

/* The runner is the first player. While the wolf has still to be placed, his army is empty. */
typedef struct chase_rules {
    duel_board board;
    uint64_t top_rank;
    bool is_wolf; /* he captures, and need only get past the flock */
} chase_rules;

/* A move is the cell where it ends, in bits 0 to 5. The flock's also has a group, 0 for north-east
 * and 1 for north-west. The runner's has the cells that he captures, none of which is that low. */
#define CHASE_CAPTURED (~UINT64_C(0xff))

FLEX_INLINE uint32_t flock_origin(flex_move move) {
    return move_cell(move) - 9 + 2 * move_group(move);
}

FLEX_INLINE uint64_t ranks_below(uint32_t cell) { return flex_bit(cell & 56) - 1; }

FLEX_INLINE bool has_escaped(const chase_rules *rules, uint64_t runner, uint64_t flock) {
    if (!rules->is_wolf) {
        return runner & FLEX_RANK_1;
    }
    return runner && !(flock & ranks_below(flex_lowest(runner)));
}

/* Where pieces on `from` land by jumping one of `prey`. */
FLEX_INLINE uint64_t jump_landings(uint64_t from, uint64_t prey, uint64_t empty) {
    uint64_t reached = 0;
    UNROLLED for (uint32_t direction = NORTH_EAST; direction < 8; direction++) {
        reached |= step(step(from, direction) & prey, direction);
    }
    return reached & empty;
}

FLEX_INLINE duel chase_after(const duel *position, flex_move move) {
    const uint64_t to = flex_bit(move_cell(move));
    return position->mover ? duel_after(position, to | flex_bit(flock_origin(move)), 0)
                           : duel_after(position, to ^ position->own, move & CHASE_CAPTURED);
}

/* Twelve lambs have two steps each. The cells on which the wolf can land are 8, joined by 9 jumps
 * with two independent rings, so at most 4 sets of captures lead to each. */
enum { MAX_MOVES = 32, MAX_JUMPS = 9 };

FLEX_INLINE uint64_t landings_of(uint32_t wolf, uint64_t prey, uint64_t empty) {
    return jump_landings(flex_bit(wolf), prey, empty);
}

/* Adds every way to finish a capture. Both ways round a ring are the same move. */
static uint32_t add_captures(uint32_t wolf, uint64_t prey, uint64_t empty, uint64_t captured,
                             flex_move *moves, uint32_t count) {
    uint64_t onward = landings_of(wolf, prey & ~captured, empty);
    if (!onward) {
        for (uint32_t i = 0; i < count; i++) {
            if (moves[i] == (captured | wolf)) {
                return count;
            }
        }
        moves[count++] = captured | wolf;
    }
    while (onward) {
        const uint32_t to = flex_pop(&onward);
        count = add_captures(to, prey, empty, captured | flex_bit((wolf + to) / 2), moves, count);
    }
    return count;
}

FLEX_INLINE bool must_capture(const chase_rules *rules, const duel *position) {
    return rules->is_wolf && position->mover == 0 &&
           jump_landings(position->own, position->other, rules->board.cells & ~position->other) &&
           !has_escaped(rules, position->own, position->other);
}

static inline uint32_t list_captures(const chase_rules *rules, const duel *position,
                                     flex_move *moves) {
    return add_captures(flex_lowest(position->own), position->other,
                        rules->board.cells & ~position->other, 0, moves, 0);
}

/* The moves where nothing must be captured. */
enum { GROUP_COUNT = 2 };

FLEX_INLINE void find_groups(const void *config, const void *state, uint64_t *groups) {
    const duel *position = state;
    const uint64_t own = position->own;
    const uint64_t empty = duel_empty(config, position);
    groups[0] = groups[1] = 0;
    if (has_escaped(config, duel_army(position, 0), duel_army(position, 1))) {
        return;
    }
    if (position->mover) {
        groups[0] = step(own, NORTH_EAST) & empty;
        groups[1] = step(own, NORTH_WEST) & empty;
    } else {
        groups[0] = (own ? flex_diagonal(own) : ((const chase_rules *)config)->top_rank) & empty;
    }
}

DEFINE_GROUP_HOOKS(find_groups, GROUP_COUNT, GROUP_COUNT)

static inline uint32_t list_moves(const void *config, const void *state, flex_move *moves) {
    return must_capture(config, state) ? list_captures(config, state, moves)
                                       : list_group_moves(config, state, moves);
}

/* Each pair of ranks has one dark cell on each file, so the flock folds into alternate bytes. */
#define ODD_RANKS UINT64_C(0x00ff00ff00ff00ff)

static inline uint64_t pack(const void *config, const void *state) {
    (void)config;
    const duel *position = state;
    const uint64_t runner = duel_army(position, 0);
    const uint64_t flock = duel_army(position, 1);
    const uint64_t place = runner ? flex_lowest(runner) + 1 : 0;
    return ((flock | flock >> 8) & ODD_RANKS) | place << 8 | (uint64_t)position->mover << 15;
}

static inline void unpack(const void *config, uint64_t packed, void *state) {
    (void)config;
    const uint32_t place = (uint32_t)packed >> 8 & 127;
    const uint64_t runner = place ? flex_bit(place - 1) : 0;
    const uint64_t flock = ((packed & ODD_RANKS) * 0x101) & FLEX_DARK_CELLS;
    *(duel *)state = packed >> 15 & 1 ? (duel){flock, runner, 1, 0} : (duel){runner, flock, 0, 0};
}

#endif
