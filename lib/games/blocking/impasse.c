/* Impasse: shared pieces, which First slides north and Second east. */
#include "games/common/duel.h"

typedef struct impasse_state {
    uint64_t pieces;
    uint64_t mover;
} impasse_state;

/* A move is the cell where the piece stops. */
enum { GROUP_COUNT = 1 };

FLEX_INLINE void find_groups(const void *config, const void *state, uint64_t *groups) {
    const impasse_state *position = state;
    const uint64_t empty = ((const duel_board *)config)->cells & ~position->pieces;
    groups[0] = position->mover ? slide(position->pieces, empty, EAST)
                                : slide(position->pieces, empty, NORTH);
}

DEFINE_GROUP_HOOKS(find_groups, GROUP_COUNT, GROUP_COUNT)

FLEX_INLINE uint32_t origin(const impasse_state *position, flex_move move) {
    return slider(position->pieces, move_cell(move), position->mover ? EAST : NORTH);
}

static void start(const void *config, void *state) {
    ((impasse_state *)state)->pieces = ((const duel_board *)config)->start[0];
}

static inline uint32_t mover(const void *config, const void *state) {
    (void)config;
    return (uint32_t)((const impasse_state *)state)->mover;
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    (void)config;
    const impasse_state *position = state;
    const uint64_t moved = flex_bit(origin(position, move)) | flex_bit(move_cell(move));
    *(impasse_state *)next = (impasse_state){position->pieces ^ moved, position->mover ^ 1};
    return FLEX_IRREVERSIBLE;
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    (void)config;
    flex_gesture_step(clicks, origin(state, move), move_cell(move));
}

static void get_position(const void *config, const void *state, flex_position *position) {
    (void)config;
    position->pieces[0][0] = ((const impasse_state *)state)->pieces;
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    const uint32_t limit = flex_count(((const duel_board *)config)->start[0]);
    const uint32_t count = flex_count(position->pieces[0][0]);
    if (count > limit) {
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("more-than-block",
                                       "{0} pieces stand on the board, but the block has only {1}"),
                           flex_number(count).text, flex_number(limit).text);
    }
    *(impasse_state *)state = (impasse_state){position->pieces[0][0], position->mover};
    return FLEX_OK;
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)config;
    (void)move;
    const impasse_state *position = state;
    return explain_step(
        position->pieces, position->pieces, bits, count,
        position->mover
            ? FLEX_PHRASE("slide-east", "East slides a piece east only, over empty cells")
            : FLEX_PHRASE("slide-north", "North slides a piece north only, over empty cells"),
        error);
}

/* How many more single steps First could make than Second, were each left to himself. */
FLEX_INLINE int32_t north_lead(const duel_board *board, uint64_t pieces) {
    uint64_t north = board->cells & ~pieces;
    uint64_t east = north;
    int32_t lead = 0;
    UNROLLED for (uint32_t distance = 1; distance < 8; distance++) {
        north = flex_south(north);
        east = flex_west(east);
        lead += signed_count(pieces & north) - signed_count(pieces & east);
    }
    return lead;
}

static inline int32_t evaluate(const void *config, const void *state) {
    const duel_board *board = config;
    const impasse_state *position = state;
    const uint64_t pieces = position->pieces;
    const uint64_t empty = board->cells & ~pieces;
    /* Steps on the last file are safer than others: Second cannot take their piece away. */
    const uint64_t north = slide(pieces, empty, NORTH) & (FLEX_FILE_A << (board->width - 1));
    const uint64_t east = slide(pieces, empty, EAST) & (FLEX_RANK_1 << 8 * (board->width - 1));
    const int32_t lead =
        50 * north_lead(board, pieces) + 10 * (signed_count(north) - signed_count(east));
    return position->mover ? -lead : lead;
}

DEFINE_RANK_BY_EVALUATION(impasse_state, -1)

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    const uint32_t size = (uint32_t)flex_setup_option(setup, "size");
    const uint32_t block = (uint32_t)flex_setup_option(setup, "block");
    if (block >= size) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_OPTION,
            FLEX_PHRASE("block-too-large", "block ({0}) must be less than size ({1})"),
            flex_number(block).text, flex_number(size).text);
    }
    *(duel_board *)config =
        (duel_board){flex_rectangle(size, size), {flex_rectangle(block, block), 0}, size, size, 0};
    flex_setup_grid(setup, size, size, 8, 0);
    flex_setup_piece(setup, FLEX_NOBODY, "piece", 'O', FLEX_SHAPE_DISC, FLEX_WOOD);
    flex_setup_name_player(setup, 0, "North");
    flex_setup_name_player(setup, 1, "East");
    setup->state_size = sizeof(impasse_state);
    setup->max_moves = size * (size - 1);
    /* Pieces set up anywhere are no further, all told, from the far corner than this. */
    setup->max_plies = 2 * block * block * (size - 1);
    return FLEX_OK;
}

static const flex_kernels kernels;
static const flex_hooks hooks = {
    .size = sizeof hooks,
    .kernels = &kernels,
    GROUP_HOOK_ENTRIES,
    .start = start,
    .mover = mover,
    .apply = apply,
    .gesture = gesture,
    .get_position = get_position,
    .set_position = set_position,
    .interpret = interpret,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE impasse_state
#include "kernels/instantiate.h"

static const flex_option options[] = {
    FLEX_INTEGER_OPTION("size", "8", 3, 8, "cells along each side of the board"),
    FLEX_INTEGER_OPTION("block", "4", 1, 7, "pieces along each side of the block; less than size"),
};

FLEX_BUILTIN(impasse) = {
    FLEX_RULES_HEADER,
    .id = "impasse",
    .title = "Impasse",
    .original_name = "Impas",
    .source = FLEX_BOOKLET,
    .number = "16",
    .family = "blocking",
    .rules = "The pieces belong to neither player, and start as a square block in the corner at "
             "a1. On your turn, slide any one of them in your own direction, as far as you like "
             "over empty cells. Whoever cannot move loses.\n\n"
             "Ruling: the first player slides north, the second east.",
    FLEX_OPTIONS(options),
    .config_size = sizeof(duel_board),
    .configure = configure,
    .hooks = &hooks,
};
