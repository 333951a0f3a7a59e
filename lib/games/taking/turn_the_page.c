/* Turn the page, a coin-turning game. The state holds the light pieces, and a move is the set of
 * cells that it turns. */
#include "games/taking/cell_set.h"

enum { LONGEST = 3, RECTANGLES = LONGEST * LONGEST, DARK_PIECE = 0, LIGHT_PIECE = 1 };

typedef struct page {
    uint64_t board;
    uint64_t rectangles[RECTANGLES]; /* each shape, at a1 */
    uint64_t corners[RECTANGLES];    /* where its south-east cell can lie */
    uint64_t nimber_bits[2];         /* the cells whose nimber has bit 0, and bit 1 */
    uint32_t size;
} page;

FLEX_INLINE uint64_t rectangle_at(const page *game, uint32_t shape, uint32_t corner) {
    return game->rectangles[shape] << (corner - shape % LONGEST);
}

static void start(const void *config, void *state) {
    ((cell_set *)state)->cells = ((const page *)config)->board & ~FLEX_DARK_CELLS;
}

static inline uint32_t moves(const void *config, const void *state, flex_move *list) {
    const page *game = config;
    uint32_t count = 0;
    for (uint32_t shape = 0; shape < RECTANGLES; shape++) {
        for (uint64_t rest = ((const cell_set *)state)->cells & game->corners[shape]; rest;) {
            list[count++] = rectangle_at(game, shape, flex_pop(&rest));
        }
    }
    return count;
}

static inline uint32_t count_moves(const void *config, const void *state) {
    uint32_t count = 0;
    for (uint32_t shape = 0; shape < RECTANGLES; shape++) {
        count +=
            flex_count(((const cell_set *)state)->cells & ((const page *)config)->corners[shape]);
    }
    return count;
}

static inline uint32_t is_over(const void *config, const void *state) {
    (void)config;
    return !((const cell_set *)state)->cells;
}

static inline flex_move random_move(const void *config, const void *state, uint64_t random) {
    const page *game = config;
    uint32_t rank = flex_below(random, count_moves(config, state));
    for (uint32_t shape = 0; shape < RECTANGLES; shape++) {
        const uint64_t corners = ((const cell_set *)state)->cells & game->corners[shape];
        if (rank < flex_count(corners)) {
            return rectangle_at(game, shape, flex_select(corners, rank));
        }
        rank -= flex_count(corners);
    }
    return FLEX_NO_MOVE;
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    (void)config;
    return toggle_cells(state, move, next);
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    (void)config;
    (void)state;
    const uint32_t south_west = flex_lowest(move);
    const uint32_t north_east = flex_highest(move);
    flex_gesture_click(clicks, (north_east & 56) | south_west % 8);
    if (south_west != north_east) {
        clicks->form = FLEX_FORM_RANGE;
        flex_gesture_click(clicks, (south_west & 56) | north_east % 8);
    }
}

static inline int32_t result(const void *config, const void *state, const char **reason) {
    *reason = FLEX_PHRASE("all-dark", "the board is all dark");
    return !cell_set_mover(config, state);
}

static void get_position(const void *config, const void *state, flex_position *out) {
    out->pieces[LIGHT_PIECE][0] = ((const cell_set *)state)->cells;
    out->pieces[DARK_PIECE][0] = ((const page *)config)->board ^ out->pieces[LIGHT_PIECE][0];
}

static int32_t set_position(const void *config, const flex_position *in, void *state,
                            flex_error *error) {
    const uint64_t light = in->pieces[LIGHT_PIECE][0];
    const uint64_t empty = ((const page *)config)->board & ~(light | in->pieces[DARK_PIECE][0]);
    if (empty) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("board-not-full", "the board must be full, but {0} is empty"),
            cell_name(flex_lowest(empty)).text);
    }
    *(cell_set *)state = (cell_set){light, in->mover};
    return FLEX_OK;
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)config;
    (void)move;
    if (count < 1 || count > 2 || bits[0] >= 64 || bits[count - 1] >= 64) {
        return FLEX_DECLINED;
    }
    const uint32_t corner = bits[count - 1];
    const int32_t east = (int32_t)(corner % 8) - bits[0] % 8;
    const int32_t south = bits[0] / 8 - (int32_t)(corner / 8);
    if (east < 0 || south < 0) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_ILLEGAL,
            FLEX_PHRASE("corner-order", "name the north-west cell first, then the south-east one"));
    }
    if (east >= LONGEST || south >= LONGEST) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_ILLEGAL,
            FLEX_PHRASE("rectangle-too-large", "the rectangle is larger than 3 by 3"));
    }
    if (((const cell_set *)state)->cells & flex_bit(corner)) {
        return FLEX_DECLINED;
    }
    return FLEX_REFUSE(
        error, FLEX_ERROR_ILLEGAL,
        FLEX_PHRASE("corner-not-light", "the south-east piece, on {0}, must be light"),
        cell_name(corner).text);
}

FLEX_INLINE uint32_t nim_sum(const page *game, uint64_t cells) {
    return (flex_count(cells & game->nimber_bits[0]) & 1) |
           (flex_count(cells & game->nimber_bits[1]) & 1) << 1;
}

static inline int32_t evaluate(const void *config, const void *state) {
    return nim_sum(config, ((const cell_set *)state)->cells) ? 1000 : -1000;
}

/* Winning moves first, and then those that leave the fewest moves, which shortens the game. */
FLEX_INLINE int32_t rank_move(const page *game, uint64_t light, flex_move move) {
    const cell_set after = {light ^ move, 0};
    return (nim_sum(game, after.cells) ? 0 : 1000) - (int32_t)count_moves(game, &after);
}

static inline void rank_moves(const void *config, const void *state, const flex_move *list,
                              uint32_t count, int32_t *ranks) {
    for (uint32_t i = 0; i < count; i++) {
        ranks[i] = rank_move(config, ((const cell_set *)state)->cells, list[i]);
    }
}

static inline void theory(const void *config, const void *state, flex_theory *proved) {
    const uint64_t light = ((const cell_set *)state)->cells;
    const uint32_t sum = nim_sum(config, light);
    flex_move list[64 * RECTANGLES];
    flex_move best = FLEX_NO_MOVE;
    int32_t best_rank = 0;
    for (uint32_t i = sum ? moves(config, state, list) : 0; i-- > 0;) {
        const int32_t rank =
            nim_sum(config, list[i]) == sum ? rank_move(config, light, list[i]) : 0;
        if (rank > best_rank) {
            best_rank = rank;
            best = list[i];
        }
    }
    prove_winner(proved, sum != 0, best,
                 "Number the files from the west and the ranks from the north 1, 2, 1, 2..., give "
                 "each light piece the nim-product of its two numbers, and leave a nim-sum of 0.");
}

/* The one symmetry is the mirror in the diagonal from north-west to south-east. */
static inline void canonical(const void *config, const void *state, void *out) {
    const uint32_t size = ((const page *)config)->size;
    const cell_set *at = state;
    const uint64_t image = flex_symmetry(at->cells, 7, size, size);
    *(cell_set *)out = (cell_set){image < at->cells ? image : at->cells, at->mover};
}

static const flex_kernels kernels;
static const flex_hooks hooks = {
    .size = sizeof hooks,
    .kernels = &kernels,
    .start = start,
    .mover = cell_set_mover,
    .moves = moves,
    .apply = apply,
    .gesture = gesture,
    .get_position = get_position,
    .set_position = set_position,
    .result = result,
    .interpret = interpret,
    .count_moves = count_moves,
    .is_over = is_over,
    .random_move = random_move,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .canonical = canonical,
    .theory = theory,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE cell_set
#include "kernels/instantiate.h"

/* On a single line the nimbers run 1, 2, 1, 2..., and by the tartan theorem a cell's nimber is the
 * nim-product of those of its file and its rank: 1, 2 or 3 as none, one or both are 2. */
static void find_nimbers(page *game) {
    for (uint64_t rest = game->board; rest;) {
        const uint32_t cell = flex_pop(&rest);
        const uint32_t nimber = 1 + cell % 2 + (game->size - 1 - cell / 8) % 2;
        game->nimber_bits[0] |= (uint64_t)(nimber & 1) << cell;
        game->nimber_bits[1] |= (uint64_t)(nimber >> 1) << cell;
    }
}

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    page *game = config;
    const uint32_t size = game->size = (uint32_t)flex_setup_option(setup, "size");
    game->board = flex_rectangle(size, size);
    for (uint32_t shape = 0; shape < RECTANGLES; shape++) {
        const uint32_t west = shape % LONGEST;
        const uint32_t north = shape / LONGEST;
        game->rectangles[shape] = flex_rectangle(west + 1, north + 1);
        if (west < size && north < size) {
            game->corners[shape] = flex_rectangle(size - west, size - north) << west;
        }
    }
    find_nimbers(game);
    const cell_set all_light = {game->board, 0};
    setup->state_size = sizeof(cell_set);
    setup->max_moves = count_moves(game, &all_light);
    setup->traits |= FLEX_TRAIT_IMPARTIAL;
    flex_setup_grid(setup, size, size, 8, FLEX_GRID_CHEQUERED);
    flex_setup_piece(setup, FLEX_NOBODY, "dark piece", 'X', FLEX_SHAPE_DISC, FLEX_BLACK);
    flex_setup_piece(setup, FLEX_NOBODY, "light piece", 'O', FLEX_SHAPE_DISC, FLEX_WHITE);
    return FLEX_OK;
}

static const flex_option options[] = {
    FLEX_INTEGER_OPTION("size", "8", 2, 8, "cells along each side of the board")};

FLEX_BUILTIN(turn_the_page) = {
    FLEX_RULES_HEADER,
    .id = "turn-the-page",
    .title = "Turn the page",
    .original_name = "Întoarce foaia",
    .source = FLEX_BOOKLET,
    .number = "37",
    .family = "taking",
    .rules = "Every cell holds a piece with a dark and a light side, and at the start each shows "
             "the colour of its cell. On your turn, choose a rectangle on the board, at most three "
             "cells wide and three high, whose bottom right piece is light, and turn over all its "
             "pieces. You win by leaving the whole board dark.\n\n"
             "Name the rectangle by its top left and bottom right cells, as in a3:c1, or name a "
             "single cell.",
    FLEX_OPTIONS(options),
    .config_size = sizeof(page),
    .configure = configure,
    .hooks = &hooks,
};
