/* What clenci, ricochet and crossing share: two armies that race on a board of up to 8 by 8. A
 * move is the cell where it starts, in a group. */
#ifndef FLEX_GAMES_RACES_RACE_STATE_H
#define FLEX_GAMES_RACES_RACE_STATE_H

#include "games/common/hook_parts.h"
#include "games/common/move_groups.h"

#define RACE_HEADER                                                                                \
    FLEX_RULES_HEADER, .source = FLEX_BOOKLET, .family = "races", .quiet_limit = 1000

enum { RACE_GATE = 64 };

typedef struct race_state {
    uint64_t pieces[2];
    uint64_t mover;
} race_state;

static inline uint32_t race_mover(const void *config, const void *state) {
    (void)config;
    return (uint32_t)((const race_state *)state)->mover;
}

/* The state after the mover's and his opponent's pieces change at these cells. */
FLEX_INLINE race_state race_after(const race_state *now, uint64_t own, uint64_t other) {
    return (race_state){
        {now->pieces[0] ^ (now->mover ? other : own), now->pieces[1] ^ (now->mover ? own : other)},
        !now->mover};
}

static inline void race_get_position(const void *config, const void *state,
                                     flex_position *position) {
    (void)config;
    position->pieces[0][0] = ((const race_state *)state)->pieces[0];
    position->pieces[1][0] = ((const race_state *)state)->pieces[1];
}

/* Refuses a position where a player has too few or too many pieces, or neither has any. */
static inline int32_t race_set_position(const flex_position *position, uint32_t least,
                                        uint32_t most, race_state *now, flex_error *error) {
    *now = (race_state){{position->pieces[0][0], position->pieces[1][0]}, position->mover};
    for (uint32_t player = 0; player < 2; player++) {
        const uint32_t count = flex_count(now->pieces[player]);
        if (count < least || count > most) {
            return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                               FLEX_PHRASE("army-size", "each player must have {0} to {1} pieces"),
                               flex_number(least).text, flex_number(most).text);
        }
    }
    if (!(now->pieces[0] | now->pieces[1])) {
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("board-empty", "the board is empty"));
    }
    return FLEX_OK;
}

/* Each player's cells from the options `first` and `second`, where they are set. */
static inline void race_read_cells(flex_setup *setup, const char *first, const char *second,
                                   uint64_t cells[2]) {
    for (uint32_t player = 0; player < 2; player++) {
        const uint64_t given = option_cells(setup, player ? second : first);
        cells[player] = given ? given : cells[player];
    }
}

#define RACE_GOAL_OPTIONS                                                                          \
    FLEX_CELLS_OPTION("goal1", NULL, "First's goal, in place of the usual one"),                   \
        FLEX_CELLS_OPTION("goal2", NULL, "Second's goal, in place of the usual one")

static inline void race_add_goals(flex_setup *setup, const uint64_t goals[2]) {
    flex_setup_region(setup, FLEX_REGION_GOAL, 0, goals[0]);
    flex_setup_region(setup, FLEX_REGION_GOAL, 1, goals[1]);
}

/* A board that First crosses northward and Second eastward, with or without a way off. Writes their
 * far sides. */
static inline void race_add_board(flex_setup *setup, uint32_t size, bool gate,
                                  uint64_t far_sides[2]) {
    const uint64_t board = flex_rectangle(size, size);
    flex_setup_grid(setup, size, size, 8, FLEX_GRID_CHEQUERED);
    flex_setup_two_armies(setup);
    far_sides[0] = board & FLEX_RANK_1 << 8 * (size - 1);
    far_sides[1] = board & FLEX_FILE_A << (size - 1);
    if (gate) {
        /* Beyond the corner where the two far sides meet. */
        flex_setup_site(setup, RACE_GATE, FLEX_SITE_GATE, "off", (float)size, -1);
    }
    setup->state_size = sizeof(race_state);
}

#define RACE_HOOKS                                                                                 \
    .size = sizeof(flex_hooks), GROUP_HOOK_ENTRIES, .start = start, .mover = race_mover,           \
    .apply = apply, .gesture = gesture, .get_position = race_get_position,                         \
    .set_position = set_position, .result = result, .evaluate = evaluate, .rank_moves = rank_moves

#endif
