/* The halmas whose pieces only advance: pyramid and forward-halma. */
#define HALMA_BITS 64
#define HALMA_FORWARD 1
#include "games/races/halma_notation.h"
#include "games/races/pyramid_bitwise.h"

static inline void scores(const void *config, const void *state, int32_t *arrived) {
    const halma_rules *rules = config;
    const halma_state *now = state;
    for (uint32_t player = 0; player < 2; player++) {
        arrived[player] =
            (int32_t)flex_count(now->planes[player].words[0] & rules->goals[player].words[0]);
    }
}

static inline int32_t result(const void *config, const void *state, const char **reason) {
    if (has_arrived(config, state)) {
        *reason = FLEX_PHRASE("all-in-goal", "all pieces are in the goal");
        return (int32_t)last_mover(config, state);
    }
    int32_t arrived[2];
    scores(config, state, arrived);
    *reason = FLEX_PHRASE("both-blocked", "neither player can move");
    return flex_higher_score(arrived[0], arrived[1]);
}

/* The mover, the dark cells that are occupied, and which of those pieces are Second's. */
static uint64_t pack(const void *config, const void *state) {
    const halma_state *now = state;
    const uint64_t occupied = occupied_cells(now).words[0];
    (void)config;
    return now->mover | flex_extract(occupied, FLEX_DARK_CELLS) << 1 |
           flex_extract(now->planes[1].words[0], occupied) << 33;
}

static void unpack(const void *config, uint64_t packed, void *state) {
    const uint64_t occupied = flex_deposit(packed >> 1 & UINT32_MAX, FLEX_DARK_CELLS);
    const uint64_t second = flex_deposit(packed >> 33, occupied);
    (void)config;
    *(halma_state *)state = (halma_state){{{{occupied ^ second}}, {{second}}}, packed & 1};
}

static const flex_kernels kernels;
static const flex_hooks hooks = {
    HALMA_BASIC_HOOKS, .kernels = &kernels,  .result = result,
    .scores = scores,  .evaluate = evaluate, .rank_moves = rank_moves,
    .pack = pack,      .unpack = unpack,     .theory = theory,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE halma_state
#define KERNEL_BITWISE analysis
#include "kernels/instantiate.h"

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    const halma_rules *rules = config;
    const int32_t status = FLEX_PATH(flex_halma_lay_out)(setup, config, error);
    if (status == FLEX_OK && has_known_goal(rules)) {
        find_traps(config);
    }
    setup->state_size = sizeof(halma_state);
    /* Two steps and nine landings for each piece; seven moves each, and a pass before any. */
    setup->max_moves = 11U * rules->men;
    setup->max_plies = 2 * 7 * 2U * rules->men;
    return status;
}

#define FORWARD_HEADER                                                                             \
    FLEX_RULES_HEADER, .source = FLEX_BOOKLET, .family = "races",                                  \
                       .config_size = HALMA_CONFIG_SIZE(64) + sizeof(goal_traps),                  \
                       .configure = configure, .hooks = &hooks

#define FORWARD_TEXT                                                                               \
    HALMA_MOVES_TEXT HALMA_SHORT_JUMP_TEXT                                                         \
        "Steps and jumps go diagonally forward only, so a piece can overshoot its place.\n\n"      \
        "You win when all your pieces are in the goal. Ruling: when neither player can move, "     \
        "whoever has more pieces in his goal wins."

static const halma_variant ten = {.layout = HALMA_WEDGE, .first_file = 0, .forward = true};
static const halma_variant six = {.layout = HALMA_WEDGE, .first_file = 2, .forward = true};

static const flex_option ten_options[] = {
    FLEX_INTEGER_OPTION("size", "8", 4, 8, "cells along each side of the board"),
    HALMA_CAMP_OPTION};
static const flex_option six_options[] = {
    FLEX_INTEGER_OPTION("size", "8", 5, 8, "cells along each side of the board"),
    HALMA_CAMP_OPTION};

FLEX_BUILTIN(pyramid) = {
    FORWARD_HEADER,
    .id = "pyramid",
    .title = "Pyramid",
    .original_name = "Piramida",
    .number = "29",
    .rules = "Race your pyramid of ten pieces to the cells where your opponent's "
             "began. On boards of 6 and 7 it has six pieces, and on smaller ones "
             "three.\n\n" FORWARD_TEXT,
    FLEX_OPTIONS(ten_options),
    .user = &ten,
};

FLEX_BUILTIN(forward_halma) = {
    FORWARD_HEADER,
    .id = "forward-halma",
    .title = "Forward halma",
    .original_name = "Halma, varianta",
    .number = "31",
    .rules = "Race your six pieces to the cells where your opponent's began. Ruling: First starts "
             "on c1, e1, g1, d2, f2 and e3, and Second opposite. On boards of 5 and 6, each has "
             "three pieces.\n\n" FORWARD_TEXT,
    FLEX_OPTIONS(six_options),
    .user = &six,
};
