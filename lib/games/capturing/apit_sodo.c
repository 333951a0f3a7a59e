/* Apit-sodo: rooks that capture by closing a run in, or by landing between two. */
#include "games/capturing/apit_sodo.h"

enum { GROUP_COUNT = 4 };

FLEX_INLINE void find_groups(const void *config, const void *state, uint64_t *groups) {
    const duel *position = state;
    UNROLLED for (uint32_t way = 0; way < GROUP_COUNT; way++) {
        groups[way] = slide(position->own, duel_empty(config, position), way);
    }
}

DEFINE_GROUP_HOOKS(find_groups, GROUP_COUNT, GROUP_COUNT)

FLEX_INLINE uint32_t origin(const duel *position, flex_move move) {
    return slider(position->own, move_cell(move), move_group(move));
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    (void)config;
    const duel *position = state;
    const uint64_t stop = flex_bit(move_cell(move));
    const uint64_t captured = captures_from(stop, position->own, position->other);
    *(duel *)next = duel_after(position, stop | flex_bit(origin(position, move)), captured);
    return capture_effect(captured);
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    (void)config;
    flex_gesture_step(clicks, origin(state, move), move_cell(move));
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)move;
    return explain_step(
        ((const duel *)state)->own, ~duel_empty(config, state), bits, count,
        FLEX_PHRASE("rook-slide", "a piece slides along a rank or a file, over empty cells"),
        error);
}

static inline uint32_t noisy_moves(const void *config, const void *state, flex_move *moves) {
    const duel *position = state;
    const uint64_t stops = capturing_stops(position->own, position->other);
    uint64_t groups[GROUP_COUNT];
    find_groups(config, state, groups);
    UNROLLED for (uint32_t way = 0; way < GROUP_COUNT; way++) { groups[way] &= stops; }
    return list_groups(groups, GROUP_COUNT, moves);
}

FLEX_INLINE int32_t army_value(const duel_board *board, const duel *position, int32_t per_threat) {
    uint64_t groups[GROUP_COUNT];
    find_groups(board, position, groups);
    const uint64_t reach = groups[NORTH] | groups[SOUTH] | groups[EAST] | groups[WEST];
    const uint64_t threats = reach & capturing_stops(position->own, position->other);
    return 100 * signed_count(position->own) + signed_count(reach) +
           per_threat * signed_count(threats);
}

/* The side that leads must close in on what is left, which wins only when it is hemmed in. */
FLEX_INLINE int32_t encirclement(const duel_board *board, uint64_t hunters, uint64_t prey) {
    const uint64_t next_to = flex_adjacent(prey) & board->cells & ~prey;
    return 4 * signed_count(hunters & next_to) - 6 * signed_count(next_to & ~hunters) +
           2 * signed_count(hunters & flex_adjacent(next_to));
}

static inline int32_t evaluate(const void *config, const void *state) {
    const duel *position = state;
    const duel waiting = duel_after(position, 0, 0);
    const int32_t lead = signed_count(position->own) - signed_count(position->other);
    const int32_t value = army_value(config, position, 25) - army_value(config, &waiting, 12);
    if (lead > 3) {
        return value + 100 + encirclement(config, position->own, position->other);
    }
    return lead < -3 ? value - 100 - encirclement(config, position->other, position->own) : value;
}

static inline void rank_moves(const void *config, const void *state, const flex_move *moves,
                              uint32_t count, int32_t *ranks) {
    (void)config;
    const duel *position = state;
    const uint64_t stops = capturing_stops(position->own, position->other);
    const uint64_t next_to = flex_adjacent(position->other);
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t stop = flex_bit(move_cell(moves[i]));
        ranks[i] = stop & stops
                       ? 100 * signed_count(captures_from(stop, position->own, position->other))
                       : signed_count(stop & next_to);
    }
}

static inline void canonical(const void *config, const void *state, void *least) {
    *(duel *)least = duel_least_image(config, state, IMAGES_ALL);
}

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    duel_board *board = config;
    const uint32_t size = (uint32_t)flex_setup_option(setup, "size");
    duel_configure(setup, board, size, size, 2, 0);
    duel_allow_larger_start(setup, board);
    setup->max_moves = board->largest_army * 2 * (size - 1);
    return FLEX_OK;
}

static const flex_kernels kernels;
static const flex_hooks hooks = {
    .size = sizeof hooks,
    .kernels = &kernels,
    GROUP_HOOK_ENTRIES,
    .start = duel_start,
    .mover = duel_mover,
    .apply = apply,
    .gesture = gesture,
    .get_position = duel_get_position,
    .set_position = duel_set_position,
    .interpret = interpret,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .noisy_moves = noisy_moves,
    .canonical = canonical,
    .theory = fortress_theory,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE duel
#include "kernels/instantiate.h"

static const flex_option options[] = {
    FLEX_INTEGER_OPTION("size", "8", 5, 8, "cells along each side of the board")};

FLEX_BUILTIN(apit_sodo) = {
    FLEX_RULES_HEADER,
    .id = "apit-sodo",
    .title = "Apit-sodo",
    .original_name = "Apit-sodo",
    .source = FLEX_BOOKLET,
    .number = "20",
    .family = "capturing",
    .rules = "Each army fills the two ranks on its side. On your turn, slide one piece along a "
             "rank or a file, as far as you like over empty cells.\n\n"
             "Where it stops, it captures along its rank and its file, in two ways and all at "
             "once. Apit: it takes an unbroken run of enemy pieces that lies between it and "
             "another piece of yours. Sodo: if it has stopped between two enemy pieces, it takes "
             "both, with the unbroken runs behind them. Only the piece that moves captures, so it "
             "is safe to move between enemies.\n\n"
             "Whoever cannot move, or has no piece left, loses.",
    FLEX_OPTIONS(options),
    .quiet_limit = 100,
    .config_size = sizeof(duel_board),
    .configure = configure,
    .hooks = &hooks,
};
