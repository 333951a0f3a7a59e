/* One-two, Nim-cross, Margi-nim and Tac-tix. Filling empty cells is the same as taking full ones,
 * so the state holds whichever a move can use. */
#include "games/taking/strips.h"

static void start(const void *config, void *state) {
    ((cell_set *)state)->cells = ((const strips *)config)->board;
}

static inline uint32_t is_over(const void *config, const void *state) {
    (void)config;
    return !((const cell_set *)state)->cells;
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    (void)config;
    return toggle_cells(state, move, next);
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    (void)config;
    (void)state;
    while (move) {
        flex_gesture_click(clicks, flex_pop(&move));
    }
}

static inline int32_t result(const void *config, const void *state, const char **reason) {
    const strip_rules *rules = &((const strips *)config)->rules;
    *reason = rules->fills ? FLEX_PHRASE("board-full", "the board is full")
                           : FLEX_PHRASE("last-piece-taken", "the last piece is taken");
    return (int32_t)(cell_set_mover(config, state) ^ !rules->misere);
}

/* Turns the cells that a move can use into those that hold a piece, and back. */
static uint64_t as_pieces(const strips *game, uint64_t cells) {
    return game->rules.fills ? game->board ^ cells : cells;
}

static void get_position(const void *config, const void *state, flex_position *out) {
    out->pieces[0][0] = as_pieces(config, ((const cell_set *)state)->cells);
}

static int32_t set_position(const void *config, const flex_position *in, void *state,
                            flex_error *error) {
    (void)error;
    *(cell_set *)state = (cell_set){as_pieces(config, in->pieces[0][0]), in->mover};
    return FLEX_OK;
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)move;
    const strips *game = config;
    uint64_t named = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (bits[i] >= 64 || named & flex_bit(bits[i])) {
            return FLEX_DECLINED;
        }
        named |= flex_bit(bits[i]);
    }
    const uint64_t missing = named & ~((const cell_set *)state)->cells;
    if (missing) {
        return FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL,
                           game->rules.fills ? FLEX_PHRASE("occupied", "{0} is occupied")
                                             : FLEX_PHRASE("empty", "{0} is empty"),
                           cell_name(flex_lowest(missing)).text);
    }
    if (!named || is_strip(game, named)) {
        return FLEX_DECLINED;
    }
    return FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL, game->rules.too_far);
}

/* Lone cells only pass the turn, so once nothing else is left their number decides. Until then,
 * the player who can break up the last group chooses that number. */
static inline int32_t evaluate(const void *config, const void *state) {
    const strips *game = config;
    const uint64_t cells = ((const cell_set *)state)->cells;
    const uint32_t joining_moves = count_strip_moves(config, state) - flex_count(cells);
    if (!joining_moves) {
        return (flex_count(cells) & 1) != game->rules.misere ? 1000 : -1000;
    }
    return joining_moves == 1 ? 1000 : 0;
}

/* Moves that leave the least to play with settle the game soonest. */
static inline void rank_moves(const void *config, const void *state, const flex_move *list,
                              uint32_t count, int32_t *ranks) {
    (void)config;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t left = ((const cell_set *)state)->cells ^ list[i];
        ranks[i] = -(int32_t)(flex_count(left) + flex_count(left & flex_west(left)) +
                              flex_count(left & flex_south(left)));
    }
}

static inline void canonical(const void *config, const void *state, void *out) {
    const strips *game = config;
    const cell_set *at = state;
    *(cell_set *)out = (cell_set){least_cells(at->cells, game->width, game->height), at->mover};
}

static inline uint32_t parts(const void *config, const void *state, void *states) {
    const strips *game = config;
    const cell_set *at = state;
    cell_set *found = states;
    uint32_t count = 0;
    for (uint64_t rest = at->cells; rest;) {
        const uint64_t part = game->rules.gaps ? rest : joined_cells(rest & (0 - rest), rest);
        uint64_t least = least_cells(part, game->width, game->height);
        /* A part of a ring would leave the ring if it slid. */
        for (uint32_t which = 0; which < 8 && !game->rules.ring; which++) {
            const uint64_t image = to_corner(flex_symmetry(part, which, 8, 8));
            least = image < least && !(image & ~game->board) ? image : least;
        }
        found[count++] = (cell_set){least, 0};
        rest ^= part;
    }
    return count;
}

/* In a position that is its own image, and where no move meets its own image, the player who is
 * not to move can answer every move, and so makes the last. */
static inline void theory(const void *config, const void *state, flex_theory *proved) {
    static const char *const methods[MIRRORS] = {
        "Leave the board its own image from left to right, then mirror every move.",
        "Leave the board its own image from top to bottom, then mirror every move.",
        "Leave the board its own image through the centre, then mirror every move."};
    const strips *game = config;
    const uint64_t cells = ((const cell_set *)state)->cells;
    for (uint32_t mirror = MIRRORS; mirror > 0 && !game->rules.misere; mirror--) {
        const uint64_t image = flex_symmetry(cells, mirror, game->width, game->height);
        const uint64_t unpaired = cells & (~image | game->clashing[mirror - 1]);
        if (!unpaired || is_strip(game, unpaired)) {
            prove_winner(proved, unpaired != 0, unpaired, methods[mirror - 1]);
            return;
        }
    }
}

static const flex_kernels kernels;
static const flex_hooks hooks = {
    .size = sizeof hooks,
    .kernels = &kernels,
    .start = start,
    .mover = cell_set_mover,
    .moves = strip_moves,
    .apply = apply,
    .gesture = gesture,
    .get_position = get_position,
    .set_position = set_position,
    .result = result,
    .interpret = interpret,
    .count_moves = count_strip_moves,
    .is_over = is_over,
    .random_move = random_strip_move,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .canonical = canonical,
    .parts = parts,
    .theory = theory,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE cell_set
#include "kernels/instantiate.h"

/* Any two cells of a move make a move too, in all the games that use the mirrors. */
static void find_clashes(strips *game) {
    for (uint32_t mirror = 1; mirror <= MIRRORS; mirror++) {
        for (uint64_t rest = game->board; rest;) {
            const uint64_t cell = flex_bit(flex_pop(&rest));
            if (is_strip(game, cell | flex_symmetry(cell, mirror, game->width, game->height))) {
                game->clashing[mirror - 1] |= cell;
            }
        }
    }
}

static int32_t describe(flex_setup *setup, strips *game, uint32_t width, uint32_t height) {
    game->rules = *(const strip_rules *)setup->user;
    game->width = width;
    game->height = height;
    game->board = flex_rectangle(width, height);
    if (game->rules.ring) {
        game->board ^= flex_rectangle(width - 2, height - 2) << 9;
    }
    if (!game->rules.longest) {
        game->rules.longest = width;
    }
    find_clashes(game);
    const cell_set full = {game->board, 0};
    setup->state_size = sizeof(cell_set);
    setup->max_moves = count_strip_moves(game, &full);
    setup->max_plies = flex_count(game->board);
    setup->traits |= FLEX_TRAIT_IMPARTIAL | (game->rules.misere ? FLEX_TRAIT_MISERE : 0);
    const uint64_t playable[FLEX_SITE_WORDS] = {game->board};
    const flex_grid grid = {.size = sizeof grid,
                            .width = width,
                            .height = height,
                            .stride = 8,
                            .flags = game->rules.fills ? 0 : FLEX_GRID_POINTS,
                            .playable = playable};
    setup->calls->add_grid(setup, &grid);
    flex_setup_piece(setup, FLEX_NOBODY, "piece", 'O', FLEX_SHAPE_DISC, FLEX_WOOD);
    return FLEX_OK;
}

static int32_t configure_square(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    const uint32_t fixed = ((const strip_rules *)setup->user)->side;
    const uint32_t side = fixed ? fixed : (uint32_t)flex_setup_option(setup, "size");
    return describe(setup, config, side, side);
}

static int32_t configure_rectangle(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    return describe(setup, config, (uint32_t)flex_setup_option(setup, "width"),
                    (uint32_t)flex_setup_option(setup, "height"));
}

#define STRIP_GAME                                                                                 \
    FLEX_RULES_HEADER, .source = FLEX_BOOKLET, .config_size = sizeof(strips), .hooks = &hooks

static const strip_rules one_two = {
    .longest = 2,
    .fills = true,
    .too_far = FLEX_PHRASE("one-or-two-cells", "a move fills one cell, or two that share a side")};

static const flex_option one_two_options[] = {
    FLEX_INTEGER_OPTION("width", "8", 1, 8, "files of the board"),
    FLEX_INTEGER_OPTION("height", "8", 1, 8, "ranks of the board")};

FLEX_BUILTIN(one_two) = {
    STRIP_GAME,
    .id = "one-two",
    .title = "One-two",
    .original_name = "Un-doi",
    .number = "17",
    .family = "placing",
    .rules = "The pieces belong to neither player. On your turn, put one on an empty cell, or two "
             "on empty cells that share a side. You win by filling the last cell of the board.",
    FLEX_OPTIONS(one_two_options),
    .configure = configure_rectangle,
    .user = &one_two,
};

static const strip_rules nim_cross = {
    .longest = 3,
    .side = 3,
    .gaps = true,
    .fills = true,
    .too_far = FLEX_PHRASE("one-line-of-cells", "the cells must lie on one rank or one file")};

FLEX_BUILTIN(nim_cross) = {
    STRIP_GAME,
    .id = "nim-cross",
    .title = "Nim-cross",
    .original_name = "Nim-cros",
    .number = "40",
    .family = "placing",
    .rules = "The board has three by three cells, and the pieces belong to neither player. On your "
             "turn, choose a rank or a file and fill one, two or three of its empty cells, whether "
             "or not they touch. You win by filling the last cell of the board.",
    .configure = configure_square,
    .user = &nim_cross,
};

static const strip_rules margi_nim = {
    .longest = 2,
    .ring = true,
    .too_far = FLEX_PHRASE("one-or-two-pieces", "a move takes one piece, or two neighbours")};

static const flex_option margi_nim_options[] = {
    FLEX_INTEGER_OPTION("size", "4", 3, 8, "points along each side of the board")};

FLEX_BUILTIN(margi_nim) = {
    STRIP_GAME,
    .id = "margi-nim",
    .title = "Margi-nim",
    .original_name = "Margi-nim",
    .number = "47",
    .family = "taking",
    .rules = "A piece stands on every point of the board's border, and none belongs to either "
             "player. On your turn, take one piece, or two that stand on neighbouring points. You "
             "win by taking the last piece.",
    FLEX_OPTIONS(margi_nim_options),
    .configure = configure_square,
    .user = &margi_nim,
};

static const strip_rules tac_tix = {
    .misere = true,
    .too_far = FLEX_PHRASE("one-unbroken-line",
                           "the pieces must lie on one rank or one file, without a gap")};

static const flex_option tac_tix_options[] = {
    FLEX_INTEGER_OPTION("size", "4", 2, 8, "points along each side of the board")};

FLEX_BUILTIN(tac_tix) = {
    STRIP_GAME,
    .id = "tac-tix",
    .title = "Tac-tix",
    .original_name = "Tac-tix",
    .number = "49",
    .family = "taking",
    .rules = "A piece stands on every point, and none belongs to either player. On your turn, take "
             "as many pieces as you like, at least one, from one rank or one file. They must stand "
             "side by side without a gap, but you need not take a whole run. You lose if you take "
             "the last piece.",
    FLEX_OPTIONS(tac_tix_options),
    .configure = configure_square,
    .user = &tac_tix,
};
