/* Ricochet: pieces slide until something stops them. */
#include "games/common/directions.h"
#include "games/races/race_state.h"

enum { MEN = 9, GROUP_COUNT = 4 };

/* a6 to c8 for First, f1 to h3 for Second. */
FLEX_INLINE uint64_t goal_of(uint64_t player) {
    return player ? UINT64_C(0x0000000000e0e0e0) : UINT64_C(0x0707070000000000);
}

FLEX_INLINE uint64_t open_to(const race_state *now, uint64_t player) {
    return ~(now->pieces[0] | now->pieces[1] | goal_of(!player));
}

FLEX_INLINE bool has_arrived(const race_state *now, uint64_t player) {
    return !(now->pieces[player] & ~goal_of(player));
}

FLEX_INLINE void find_groups(const void *config, const void *state, uint64_t *groups) {
    const race_state *now = state;
    const uint64_t own = has_arrived(now, 0) || has_arrived(now, 1) ? 0 : now->pieces[now->mover];
    const uint64_t open = open_to(now, now->mover);
    (void)config;
    UNROLLED for (uint32_t way = NORTH; way <= WEST; way++) {
        groups[way] = own & step(open, way ^ 1);
    }
}

DEFINE_GROUP_HOOKS(find_groups, GROUP_COUNT, GROUP_COUNT)

static void start(const void *config, void *state) {
    (void)config;
    /* The diagonals from b1 and from a2, with d4 and g7 for First and b2 and e5 for Second. */
    *(race_state *)state =
        (race_state){{UINT64_C(0x00c0402018080402), UINT64_C(0x4020101804020300)}, 0};
}

/* Works out the slides both ways along the piece's line, which saves a branch. */
FLEX_INLINE uint32_t end_of(const race_state *now, flex_move move) {
    const uint32_t from = move_cell(move);
    const uint32_t direction = move_group(move);
    const uint64_t line = direction < EAST ? FLEX_FILE_A << from % 8 : FLEX_RANK_1 << (from & 56);
    const uint64_t stops = line & ~open_to(now, now->mover);
    const uint64_t above = UINT64_MAX << from << 1;
    const uint64_t rising = line & above & ((stops & above) - 1) & ~stops;
    const uint64_t lower_stops = stops & (flex_bit(from) - 1);
    const uint64_t falling = line & ~stops & UINT64_MAX << flex_highest(lower_stops | 1);
    return direction % 2 ? flex_lowest(falling | flex_bit(63)) : flex_highest(rising | 1);
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    (void)config;
    *(race_state *)next =
        race_after(state, flex_bit(move_cell(move)) | flex_bit(end_of(state, move)), 0);
    return FLEX_QUIET;
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    (void)config;
    flex_gesture_step(clicks, move_cell(move), end_of(state, move));
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    const race_state *now = state;
    (void)config;
    (void)move;
    return explain_step(
        now->pieces[now->mover], 0, bits, count,
        FLEX_PHRASE("ricochet-slide", "a piece slides along a rank or file until a piece, the edge "
                                      "or the opponent's goal stops it"),
        error);
}

static inline int32_t result(const void *config, const void *state, const char **reason) {
    const uint32_t player = race_mover(config, state);
    const bool arrived = has_arrived(state, 0) || has_arrived(state, 1);
    *reason =
        arrived ? FLEX_PHRASE("all-in-goal", "all pieces are in the goal") : FLEX_NO_MOVE_LEFT;
    return (int32_t)(arrived && !has_arrived(state, !player) ? player : !player);
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    (void)config;
    if (position->pieces[0][0] & goal_of(1) || position->pieces[1][0] & goal_of(0)) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("in-enemy-goal", "no piece may stand in the opponent's goal"));
    }
    return race_set_position(position, 1, MEN, state, error);
}

/* `cells` and all that they reach by sliding over `open`, in fewer steps than `slide` takes. */
FLEX_INLINE uint64_t swept(uint64_t cells, uint64_t open, uint32_t direction) {
    open &= landings(direction);
    UNROLLED for (int32_t span = 1; span < 8; span *= 2) {
        cells |= open & flex_shift(cells, span * stride_of(direction));
        open &= flex_shift(open, span * stride_of(direction));
    }
    return cells;
}

/* The cells, open or not, from which one slide ends on one of `targets`. */
FLEX_INLINE uint64_t one_slide_from(uint64_t targets, uint64_t open) {
    uint64_t starts = 0;
#pragma GCC unroll 4
    for (uint32_t back = 0; back < 4; back++) {
        const uint64_t stopping = targets & open & ~step(open, back);
        starts |= step(swept(stopping, open, back), back);
    }
    return starts;
}

/* Pieces in the goal, the deeper the better so that they leave no gaps, and the others by the
 * slides that they need to get there as the board stands. */
FLEX_INLINE int32_t progress(const race_state *now, uint32_t player) {
    static const uint8_t nearer[4] = {30, 15, 10, 5};
    const uint64_t goal = goal_of(player);
    const uint64_t own = now->pieces[player];
    const uint64_t open = open_to(now, player);
    const uint64_t corner = flex_bit(player ? 7 : 56);
    uint32_t worth = 190 * flex_count(own & goal);
    uint64_t deep = corner;
    for (uint32_t ring = 0; ring < 4; ring++, deep |= flex_adjacent(deep)) {
        worth += 8 * flex_count(own & goal & deep);
    }
    uint64_t near = goal;
    for (uint32_t slides = 0; slides < 4; slides++) {
        near |= one_slide_from(near, open);
        worth += nearer[slides] * flex_count(own & ~goal & near);
    }
    return (int32_t)worth - 250 * (int32_t)flex_count(own);
}

static inline int32_t evaluate(const void *config, const void *state) {
    const int32_t lead = progress(state, 0) - progress(state, 1);
    return 25 + (race_mover(config, state) ? -lead : lead);
}

static inline void rank_moves(const void *config, const void *state, const flex_move *moves,
                              uint32_t count, int32_t *ranks) {
    const race_state *now = state;
    const uint64_t goal = goal_of(now->mover);
    const uint64_t near = goal | one_slide_from(goal, open_to(now, now->mover));
    (void)config;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t from = move_cell(moves[i]);
        const uint32_t to = end_of(now, moves[i]);
        ranks[i] = (int32_t)((goal >> to & 1) + (near >> to & 1)) -
                   (int32_t)((goal >> from & 1) + (near >> from & 1));
    }
}

static const flex_kernels kernels;
static const flex_hooks hooks = {RACE_HOOKS, .kernels = &kernels, .interpret = interpret};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE race_state
#include "kernels/instantiate.h"

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    (void)config;
    (void)error;
    flex_setup_grid(setup, 8, 8, 8, FLEX_GRID_CHEQUERED);
    flex_setup_two_armies(setup);
    for (uint32_t player = 0; player < 2; player++) {
        flex_setup_region(setup, FLEX_REGION_GOAL, (int32_t)player, goal_of(player));
    }
    setup->state_size = sizeof(race_state);
    setup->max_moves = 4 * MEN;
    return FLEX_OK;
}

FLEX_BUILTIN(ricochet) = {
    RACE_HEADER,
    .id = "ricochet",
    .title = "Ricochet",
    .original_name = "Ricoșeu",
    .number = "5",
    .rules = "Slide one of your pieces along a rank or a file, by at least one cell. It stops only "
             "before another piece, the edge or your opponent's goal. Bring all nine pieces into "
             "your own goal to win. A player who cannot move loses.\n\n"
             "Ruling: the pieces start along the long diagonal as shown; First's goal is a6 to c8, "
             "and Second's f1 to h3.",
    .configure = configure,
    .hooks = &hooks,
};
