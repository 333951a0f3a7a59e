/* Legal moves as a few bitboards, called groups: usually one for each direction. A move is a group
 * and one of its cells, which the game takes as the cell where the move starts or where it ends. */
#ifndef FLEX_GAMES_COMMON_MOVE_GROUPS_H
#define FLEX_GAMES_COMMON_MOVE_GROUPS_H

#include "games/builtin.h"

FLEX_INLINE flex_move group_move(uint32_t group, uint32_t cell) { return group * 64 + cell; }
FLEX_INLINE uint32_t move_group(flex_move move) { return (uint32_t)move >> 6; }
FLEX_INLINE uint32_t move_cell(flex_move move) { return (uint32_t)move & 63; }

FLEX_INLINE uint32_t list_groups(const uint64_t *groups, uint32_t group_count, flex_move *moves) {
    uint32_t count = 0;
    UNROLLED for (uint32_t group = 0; group < group_count; group++) {
        count += flex_list_bits(groups[group], group_move(group, 0), moves + count);
    }
    return count;
}

FLEX_INLINE uint32_t count_groups(const uint64_t *groups, uint32_t group_count) {
    uint32_t count = 0;
    UNROLLED for (uint32_t group = 0; group < group_count; group++) {
        count += flex_count(groups[group]);
    }
    return count;
}

FLEX_INLINE bool groups_are_empty(const uint64_t *groups, uint32_t group_count) {
    uint64_t any = 0;
    UNROLLED for (uint32_t group = 0; group < group_count; group++) { any |= groups[group]; }
    return !any;
}

/* A uniformly random move. `before` has room for a number for each group. */
FLEX_INLINE flex_move pick_from_groups(const uint64_t *groups, uint32_t group_count,
                                       uint32_t *before, uint64_t random) {
    uint32_t count = 0;
    UNROLLED for (uint32_t group = 0; group < group_count; group++) {
        before[group] = count;
        count += flex_count(groups[group]);
    }
    if (!count) {
        return FLEX_NO_MOVE;
    }
    /* Counted rather than searched, since no branch on a random number can be predicted. */
    const uint32_t index = flex_below(random, count);
    uint32_t chosen = 0;
    UNROLLED for (uint32_t group = 1; group < group_count; group++) {
        chosen += before[group] <= index;
    }
    return group_move(chosen, flex_select(groups[chosen], index - before[chosen]));
}

/* Defines the hooks that list, count and pick moves, for a game whose `find(config, state, groups)`
 * writes `size` groups. The first `used` of them count, and that may depend on `config`.
 * GROUP_HOOK_ENTRIES puts the hooks in the game's table. */
#define DEFINE_GROUP_HOOKS(find, size, used)                                                       \
    static inline uint32_t list_group_moves(const void *config, const void *state,                 \
                                            flex_move *moves) {                                    \
        uint64_t groups[size];                                                                     \
        find(config, state, groups);                                                               \
        return list_groups(groups, used, moves);                                                   \
    }                                                                                              \
    static inline uint32_t count_group_moves(const void *config, const void *state) {              \
        uint64_t groups[size];                                                                     \
        find(config, state, groups);                                                               \
        return count_groups(groups, used);                                                         \
    }                                                                                              \
    static inline uint32_t has_no_group_move(const void *config, const void *state) {              \
        uint64_t groups[size];                                                                     \
        find(config, state, groups);                                                               \
        return groups_are_empty(groups, used);                                                     \
    }                                                                                              \
    static inline flex_move random_group_move(const void *config, const void *state,               \
                                              uint64_t random) {                                   \
        uint64_t groups[size];                                                                     \
        uint32_t before[size];                                                                     \
        find(config, state, groups);                                                               \
        return pick_from_groups(groups, used, before, random);                                     \
    }

#define GROUP_HOOK_ENTRIES                                                                         \
    .moves = list_group_moves, .count_moves = count_group_moves, .is_over = has_no_group_move,     \
    .random_move = random_group_move

#endif
