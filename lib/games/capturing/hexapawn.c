/* Hexapawn: chess pawns race for the far rank. */
#include "games/common/duel.h"

/* Straight on, and the captures toward the east and the west. */
enum { STRAIGHT, EASTWARD, WESTWARD, GROUP_COUNT };

FLEX_INLINE uint64_t forward(uint64_t bits, uint32_t player) {
    return player ? flex_south(bits) : flex_north(bits);
}

FLEX_INLINE bool has_arrived(const duel_board *board, const duel *position, uint32_t player) {
    return duel_army(position, player) & board->start[player ^ 1];
}

FLEX_INLINE void find_groups(const void *config, const void *state, uint64_t *groups) {
    const duel *position = state;
    const bool over = has_arrived(config, position, position->mover ^ 1);
    const uint64_t ahead = over ? 0 : forward(position->own, position->mover);
    groups[STRAIGHT] = ahead & duel_empty(config, position);
    groups[EASTWARD] = flex_east(ahead) & position->other;
    groups[WESTWARD] = flex_west(ahead) & position->other;
}

DEFINE_GROUP_HOOKS(find_groups, GROUP_COUNT, GROUP_COUNT)

FLEX_INLINE uint32_t origin(const duel *position, flex_move move) {
    const uint32_t group = move_group(move);
    return cell_behind(move_cell(move), position->mover ? SOUTH : NORTH) + (group == WESTWARD) -
           (group == EASTWARD);
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    (void)config;
    const uint64_t to = flex_bit(move_cell(move));
    *(duel *)next = duel_after(state, to | flex_bit(origin(state, move)), to);
    return FLEX_IRREVERSIBLE;
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    (void)config;
    flex_gesture_step(clicks, origin(state, move), move_cell(move));
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    const duel set = duel_of(position);
    if (has_arrived(config, &set, set.mover)) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("already-arrived", "the player to move has already reached the far rank"));
    }
    return duel_set_position(config, position, state, error);
}

static inline int32_t result(const void *config, const void *state, const char **reason) {
    const uint32_t winner = duel_mover(config, state) ^ 1;
    *reason = has_arrived(config, state, winner)
                  ? FLEX_PHRASE("pawn-arrived", "a pawn has reached the far rank")
                  : FLEX_NO_MOVE_LEFT;
    return (int32_t)winner;
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)config;
    (void)move;
    const duel *position = state;
    return explain_step(position->own, position->own, bits, count,
                        FLEX_PHRASE("pawn-step", "a pawn steps straight forward to an empty cell, "
                                                 "or captures one cell diagonally forward"),
                        error);
}

static inline uint32_t noisy_moves(const void *config, const void *state, flex_move *moves) {
    uint64_t groups[GROUP_COUNT];
    find_groups(config, state, groups);
    groups[STRAIGHT] &= ((const duel_board *)config)->start[duel_mover(config, state) ^ 1];
    return list_groups(groups, GROUP_COUNT, moves);
}

/* For an army that goes north: its pawns, its spare steps, and its best pawn that no enemy can
 * stop. */
FLEX_INLINE int32_t army_value(const duel_board *board, uint64_t army, uint64_t enemy) {
    const uint64_t attacked = flex_south(flex_east(enemy) | flex_west(enemy));
    const uint64_t guarded = attacked | slide(attacked | enemy, UINT64_MAX, SOUTH);
    const uint64_t passed = army & ~guarded;
    const uint64_t spare = slide(army, board->cells & ~(army | enemy | attacked), NORTH);
    const int32_t to_go = passed ? (int32_t)(board->height - flex_highest(passed) / 8) : 16;
    return 100 * signed_count(army) + 4 * signed_count(spare) - 60 * to_go;
}

static inline int32_t evaluate(const void *config, const void *state) {
    const duel_board *board = config;
    const uint64_t first = duel_army(state, 0);
    const uint64_t second = duel_army(state, 1);
    const int32_t lead = army_value(board, first, second) -
                         army_value(board, flex_mirror_ranks(second, board->height),
                                    flex_mirror_ranks(first, board->height));
    return duel_mover(config, state) ? -lead : lead;
}

static inline void rank_moves(const void *config, const void *state, const flex_move *moves,
                              uint32_t count, int32_t *ranks) {
    for (uint32_t i = 0; i < count; i++) {
        duel next;
        apply(config, state, moves[i], &next);
        const uint64_t attacked = forward(flex_east(next.own) | flex_west(next.own), next.mover);
        ranks[i] = -evaluate(config, &next) - 80 * (int32_t)(attacked >> move_cell(moves[i]) & 1);
    }
}

static inline void canonical(const void *config, const void *state, void *least) {
    *(duel *)least = duel_least_image(config, state, IMAGES_MIRROR);
}

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    duel_board *board = config;
    const uint32_t width = (uint32_t)flex_setup_option(setup, "width");
    const uint32_t height = (uint32_t)flex_setup_option(setup, "height");
    duel_configure(setup, board, width, height, 1, FLEX_GRID_CHEQUERED);
    flex_setup_region(setup, FLEX_REGION_GOAL, 0, board->start[1]);
    flex_setup_region(setup, FLEX_REGION_GOAL, 1, board->start[0]);
    setup->max_moves = 3 * width;
    setup->max_plies = 2 * width * (height - 2) + 1;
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
    .set_position = set_position,
    .result = result,
    .interpret = interpret,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .noisy_moves = noisy_moves,
    .canonical = canonical,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE duel
#include "kernels/instantiate.h"

static const flex_option options[] = {
    FLEX_INTEGER_OPTION("width", "3", 3, 8, "files"),
    FLEX_INTEGER_OPTION("height", "3", 3, 8, "ranks"),
};

FLEX_BUILTIN(hexapawn) = {
    FLEX_RULES_HEADER,
    .id = "hexapawn",
    .title = "Hexapawn",
    .original_name = "Hexa",
    .source = FLEX_BOOKLET,
    .number = "50",
    .family = "capturing",
    .rules = "Each player has a row of pawns on the rank nearest to him. A pawn steps one cell "
             "straight ahead if that cell is empty, or captures an enemy one cell diagonally "
             "ahead and takes its place.\n\n"
             "You win by bringing a pawn to the far rank, or by leaving your opponent without a "
             "move.",
    FLEX_OPTIONS(options),
    .config_size = sizeof(duel_board),
    .configure = configure,
    .hooks = &hooks,
};
