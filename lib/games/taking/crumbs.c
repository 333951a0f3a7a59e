/* Crumbs, which is Chomp above a rank of poisoned pieces. The state holds the other pieces. */
#include "games/taking/cell_set.h"

typedef struct crumbs {
    uint64_t poisoned;
    uint64_t edible;
} crumbs;

enum { CRUMB, POISONED_CRUMB };

/* The arms that run north and east from the poisoned a2. */
#define NORTH_ARM (FLEX_FILE_A << 16)
#define EAST_ARM UINT64_C(0xfe00)

FLEX_INLINE uint64_t playable(const crumbs *game, const cell_set *at) {
    (void)game;
    return at->cells;
}

/* The cells that are neither west nor south of `cell`. */
FLEX_INLINE uint64_t bite(uint32_t cell) {
    return (((FLEX_RANK_1 << cell % 8) & FLEX_RANK_1) * FLEX_FILE_A) << (cell & 56);
}

static void start(const void *config, void *state) {
    ((cell_set *)state)->cells = ((const crumbs *)config)->edible;
}

CELL_MOVE_HOOKS(playable)

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    (void)config;
    return toggle_cells(state, ((const cell_set *)state)->cells & bite((uint32_t)move), next);
}

static inline int32_t result(const void *config, const void *state, const char **reason) {
    *reason = FLEX_PHRASE("only-poison-left", "only poisoned pieces are left");
    return !cell_set_mover(config, state);
}

static void get_position(const void *config, const void *state, flex_position *out) {
    out->pieces[CRUMB][0] = ((const cell_set *)state)->cells;
    out->pieces[POISONED_CRUMB][0] = ((const crumbs *)config)->poisoned;
}

static int32_t set_position(const void *config, const flex_position *in, void *state,
                            flex_error *error) {
    const crumbs *game = config;
    const uint64_t cells = in->pieces[CRUMB][0];
    if (in->pieces[POISONED_CRUMB][0] != game->poisoned) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("poison-moved", "the poisoned pieces must be those of rank 1 and a2"));
    }
    const uint64_t holes = (flex_west(cells) | flex_south(cells)) & game->edible & ~cells;
    if (holes) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("hole-in-crumbs", "{0} cannot be empty with a piece north or east of it"),
            cell_name(flex_lowest(holes)).text);
    }
    *(cell_set *)state = (cell_set){cells, in->mover};
    return FLEX_OK;
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)state;
    (void)move;
    if (count != 1 || bits[0] >= 64) {
        return FLEX_DECLINED;
    }
    const bool poisoned = (((const crumbs *)config)->poisoned & flex_bit(bits[0])) != 0;
    return FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL,
                       poisoned ? FLEX_PHRASE("poisoned", "{0} is poisoned")
                                : FLEX_PHRASE("empty", "{0} is empty"),
                       cell_name(bits[0]).text);
}

/* Whether a position is one of those where the opponent has an answer to every bite: two bare arms
 * of one length, or two lines of which the outer is one piece shorter. */
FLEX_INLINE bool is_balanced(uint64_t cells) {
    const uint32_t north = flex_count(cells & NORTH_ARM);
    const uint32_t east = flex_count(cells & EAST_ARM);
    const uint32_t inner = flex_count(cells) - north - east;
    return (!inner && north == east) || (north == 1 && inner + 1 == east) ||
           (east == 1 && inner + 1 == north);
}

FLEX_INLINE flex_move balancing_bite(uint64_t cells) {
    /* Only these leave two arms or two lines, unless there are no more than that already. */
    const uint64_t cuts = flex_bit(17) | flex_bit(24) | flex_bit(10);
    for (uint64_t rest = (cells & cuts) == cuts ? cuts : cells; rest;) {
        const uint32_t cell = flex_pop(&rest);
        if (is_balanced(cells & ~bite(cell))) {
            return cell;
        }
    }
    return FLEX_NO_MOVE;
}

static inline void theory(const void *config, const void *state, flex_theory *proved) {
    (void)config;
    const uint64_t cells = ((const cell_set *)state)->cells;
    const flex_move move = balancing_bite(cells);
    if (move != FLEX_NO_MOVE || is_balanced(cells)) {
        prove_winner(proved, move != FLEX_NO_MOVE, move,
                     "Leave two bare arms of one length, or two lines of which the outer is one "
                     "piece shorter, and restore that after every bite.");
    }
}

/* Nearly every position that is not balanced is won. */
static inline int32_t evaluate(const void *config, const void *state) {
    (void)config;
    const uint64_t cells = ((const cell_set *)state)->cells;
    if (is_balanced(cells)) {
        return -1000;
    }
    return balancing_bite(cells) != FLEX_NO_MOVE ? 1000 : 0;
}

/* Large bites first: what they leave is soonest settled. */
static inline void rank_moves(const void *config, const void *state, const flex_move *list,
                              uint32_t count, int32_t *ranks) {
    (void)config;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t left = ((const cell_set *)state)->cells & ~bite((uint32_t)list[i]);
        ranks[i] = is_balanced(left) ? 100 : -(int32_t)flex_count(left);
    }
}

static const flex_kernels kernels;
static const flex_hooks hooks = {
    .size = sizeof hooks,
    .kernels = &kernels,
    .start = start,
    .mover = cell_set_mover,
    CELL_MOVE_ENTRIES,
    .apply = apply,
    .get_position = get_position,
    .set_position = set_position,
    .result = result,
    .interpret = interpret,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .theory = theory,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE cell_set
#include "kernels/instantiate.h"

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    crumbs *game = config;
    const uint32_t width = (uint32_t)flex_setup_option(setup, "width");
    const uint32_t height = (uint32_t)flex_setup_option(setup, "height");
    game->poisoned = flex_rectangle(width, 1) | flex_bit(8);
    game->edible = flex_rectangle(width, height) ^ game->poisoned;
    setup->state_size = sizeof(cell_set);
    setup->max_moves = setup->max_plies = flex_count(game->edible);
    setup->traits |= FLEX_TRAIT_IMPARTIAL;
    flex_setup_grid(setup, width, height, 8, 0);
    flex_setup_piece(setup, FLEX_NOBODY, "crumb", 'O', FLEX_SHAPE_DISC, FLEX_WOOD);
    flex_setup_piece(setup, FLEX_NOBODY, "poisoned crumb", 'X', FLEX_SHAPE_POISON, FLEX_PURPLE);
    return FLEX_OK;
}

static const flex_option options[] = {
    FLEX_INTEGER_OPTION("width", "8", 2, 8, "files of the board"),
    FLEX_INTEGER_OPTION("height", "8", 3, 8, "ranks of the board, the poisoned one included")};

FLEX_BUILTIN(crumbs) = {
    FLEX_RULES_HEADER,
    .id = "crumbs",
    .title = "Crumbs",
    .original_name = "Fărîmițe",
    .source = FLEX_BOOKLET,
    .number = "15",
    .family = "taking",
    .rules = "The board starts full. The pieces of rank 1 and the one on a2 are poisoned. On your "
             "turn, choose any other piece and take it, together with every piece that is neither "
             "to the left of it nor below it.\n\n"
             "Ruling: a poisoned piece cannot be chosen, and you lose when no other is left for "
             "you. That makes it the game of Chomp, on the board without its first rank.",
    FLEX_OPTIONS(options),
    .config_size = sizeof(crumbs),
    .configure = configure,
    .hooks = &hooks,
};
