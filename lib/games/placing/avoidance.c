/* Avoid the squares, Triplet and First pentomino. */
#include "games/common/hook_parts.h"
#include "games/placing/figures.h"

typedef struct position {
    uint64_t pieces[2]; /* the mover's, then his opponent's */
    uint64_t safe[2];   /* the empty cells where each can place without losing */
} position;

/* Both `safe` boards of a lost game. No other position with a piece has them. */
#define FIGURE_MADE UINT64_MAX

FLEX_INLINE bool figure_made(const position *at) { return (at->safe[0] & at->pieces[1]) != 0; }

FLEX_INLINE uint64_t playable(const avoidance *game, const position *at) {
    return figure_made(at) ? 0 : game->board & ~(at->pieces[0] | at->pieces[1]);
}

static void start(const void *config, void *state) {
    position *at = state;
    at->safe[0] = at->safe[1] = ((const avoidance *)config)->board;
}

static inline uint32_t mover(const void *config, const void *state) {
    (void)config;
    const position *at = state;
    return flex_count(at->pieces[0] | at->pieces[1]) & 1;
}

CELL_MOVE_HOOKS(playable)

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    const position *at = state;
    const uint64_t placed = flex_bit((uint32_t)move);
    position after = {{at->pieces[1], at->pieces[0] | placed}, {FIGURE_MADE, FIGURE_MADE}};
    if (at->safe[0] & placed) {
        const uint64_t open = at->safe[0] ^ placed;
        after.safe[0] = at->safe[1] & ~placed;
        after.safe[1] = open ^ newly_barred(config, at->pieces[0], (uint32_t)move, open);
    }
    *(position *)next = after;
    return FLEX_PROGRESS | FLEX_IRREVERSIBLE;
}

static int32_t result(const void *config, const void *state, const char **reason) {
    static const char *const figures[] = {
        [SQUARE] = FLEX_PHRASE("square-made", "four on the corners of a square"),
        [THREE_ON_QUEEN_LINE] = FLEX_PHRASE("three-on-a-line", "three on a line"),
        [THREE_ON_ANY_LINE] = FLEX_PHRASE("three-on-a-line", "three on a line"),
        [ANY_PENTOMINO] = FLEX_PHRASE("pentomino-made", "a forbidden pentomino"),
        [SOME_PENTOMINOES] = FLEX_PHRASE("pentomino-made", "a forbidden pentomino")};
    if (!figure_made(state)) {
        *reason = FLEX_PHRASE("board-full", "the board is full");
        return FLEX_RESULT_DRAW;
    }
    *reason = figures[((const avoidance *)config)->figure];
    return (int32_t)mover(config, state);
}

static void get_position(const void *config, const void *state, flex_position *out) {
    const position *at = state;
    const uint32_t player = mover(config, state);
    out->pieces[player][0] = at->pieces[0];
    out->pieces[!player][0] = at->pieces[1];
}

/* The cells where the owner of `pieces` could safely place, or FIGURE_MADE. */
static uint64_t safe_cells(const avoidance *game, uint64_t pieces, uint64_t enemies) {
    uint64_t safe = game->board & ~enemies;
    for (uint64_t older = 0; older != pieces;) {
        const uint32_t cell = flex_lowest(pieces & ~older);
        if (!(safe & flex_bit(cell))) {
            return FIGURE_MADE;
        }
        safe ^= flex_bit(cell);
        safe ^= newly_barred(game, older, cell, safe);
        older |= flex_bit(cell);
    }
    return safe;
}

static int32_t set_position(const void *config, const flex_position *in, void *state,
                            flex_error *error) {
    position *at = state;
    if (flex_count(in->pieces[0][0]) != flex_count(in->pieces[1][0]) + in->mover) {
        return refuse_piece_counts(error);
    }
    at->pieces[0] = in->pieces[in->mover][0];
    at->pieces[1] = in->pieces[!in->mover][0];
    at->safe[0] = safe_cells(config, at->pieces[0], at->pieces[1]);
    at->safe[1] = safe_cells(config, at->pieces[1], at->pieces[0]);
    if (figure_made(at)) {
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("mover-has-lost", "the player to move has lost already"));
    }
    if (at->safe[1] & at->pieces[1]) {
        at->safe[0] = FIGURE_MADE;
    }
    return FLEX_OK;
}

/* Cells that a player (0 for the mover) could all fill safely, chosen greedily, and first among
 * those that his opponent cannot use. */
static inline uint64_t reserve_of(const avoidance *game, const position *at, uint32_t player) {
    uint64_t reserve = 0;
    for (uint64_t open = at->safe[player]; open;) {
        const uint64_t exclusive = open & ~at->safe[!player];
        const uint32_t cell = flex_lowest(exclusive ? exclusive : open);
        open ^= flex_bit(cell);
        open ^= newly_barred(game, at->pieces[player] | reserve, cell, open);
        reserve |= flex_bit(cell);
    }
    return reserve;
}

/* Whoever runs out of safe cells first loses. */
static inline int32_t evaluate(const void *config, const void *state) {
    const position *at = state;
    int32_t room[2];
    for (uint32_t player = 0; player < 2; player++) {
        const uint64_t reserve = reserve_of(config, at, player);
        room[player] =
            (int32_t)(40 * flex_count(reserve) + 30 * flex_count(reserve & ~at->safe[!player]) +
                      20 * flex_count(at->safe[player]));
    }
    return at->safe[0] ? room[0] - room[1] - 40 : -FLEX_MAX_EVALUATION / 2;
}

static inline void rank_moves(const void *config, const void *state, const flex_move *list,
                              uint32_t count, int32_t *ranks) {
    const position *at = state;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t placed = flex_bit((uint32_t)list[i]);
        if (!(at->safe[0] & placed)) {
            ranks[i] = -1000;
            continue;
        }
        const uint64_t barred =
            newly_barred(config, at->pieces[0], (uint32_t)list[i], at->safe[0] ^ placed);
        ranks[i] = (at->safe[1] & placed ? 3 : 0) - 2 * (int32_t)flex_count(barred);
    }
}

static inline uint32_t useful_moves(const void *config, const void *state, flex_move *list) {
    const uint64_t open = playable(config, state);
    const uint64_t safe = open & ((const position *)state)->safe[0];
    return flex_list_bits(safe ? safe : open & (0 - open), 0, list);
}

static inline void canonical(const void *config, const void *state, void *out) {
    const uint32_t size = ((const avoidance *)config)->size;
    const position *at = state;
    position least = *at;
    const uint32_t which = least_image(at->pieces, IMAGES_ALL, size, size, least.pieces);
    if (!figure_made(at)) {
        least.safe[0] = flex_symmetry(at->safe[0], which, size, size);
        least.safe[1] = flex_symmetry(at->safe[1], which, size, size);
    }
    *(position *)out = least;
}

/* A mirror of an even board pairs all its cells. While Second's pieces are the image of First's, he
 * can only make a figure that First has made before him. An odd board has no such mirror. */
static inline void prove_by_mirror(const avoidance *game, const position *at, flex_theory *proved) {
    static const char *const methods[] = {
        "Second answers each piece with its image from left to right, so First is the first to "
        "make any figure.",
        "Second answers each piece with its image from top to bottom, so First is the first to "
        "make any figure.",
        "Second answers each piece with its image through the centre, so First is the first to "
        "make any figure."};
    const int32_t gain = game->never_drawn ? FLEX_WORTH_WIN : FLEX_WORTH_DRAW;
    for (uint32_t mirror = 3; mirror > 0 && game->size % 2 == 0; mirror--) {
        const uint64_t image = flex_symmetry(at->pieces[1], mirror, game->size, game->size);
        if (at->pieces[0] & ~image) {
            continue;
        }
        const uint64_t unanswered = image ^ at->pieces[0];
        if (unanswered) {
            proved->at_least = gain;
            proved->move = flex_lowest(unanswered);
        } else {
            proved->at_most = -gain;
        }
        proved->method = methods[mirror - 1];
        return;
    }
}

/* What a player secures by keeping to his reserve, and taking first the cells of it that his
 * opponent can use too. Writes the one to begin with. */
static inline int32_t secured_by_reserve(const avoidance *game, const position *at, uint32_t player,
                                         flex_move *first) {
    const uint64_t contested = at->safe[!player];
    const uint32_t head_start = !player;
    const uint32_t turns = (flex_count(playable(game, at)) + head_start) / 2;
    const uint64_t reserve = reserve_of(game, at, player);
    const uint32_t seized = (flex_count(reserve & contested) + head_start) / 2;
    const uint32_t sure_moves = flex_count(reserve & ~contested) + seized;
    const uint32_t enemy_moves = flex_count(contested) - seized;
    if (reserve) {
        *first = flex_lowest(reserve & contested ? reserve & contested : reserve);
    }
    if (sure_moves >= enemy_moves + head_start &&
        enemy_moves < flex_count(playable(game, at)) - turns) {
        return FLEX_WORTH_WIN;
    }
    return sure_moves >= turns ? FLEX_WORTH_DRAW : FLEX_WORTH_LOSS;
}

static inline void theory(const void *config, const void *state, flex_theory *proved) {
    static const char method[] = "Set aside cells that can all be filled safely, and take first "
                                 "those that the opponent can use too: they last long enough.";
    prove_by_mirror(config, state, proved);
    for (uint32_t player = 0; player < 2 && proved->at_least < proved->at_most; player++) {
        flex_move first = FLEX_NO_MOVE;
        const int32_t secured = secured_by_reserve(config, state, player, &first);
        if (!player && secured > proved->at_least) {
            proved->at_least = secured;
            proved->move = first;
            proved->method = method;
        } else if (player && -secured < proved->at_most) {
            proved->at_most = -secured;
            proved->method = method;
        }
    }
}

static const flex_kernels kernels;
static const flex_hooks hooks = {
    .size = sizeof hooks,
    .kernels = &kernels,
    .start = start,
    .mover = mover,
    CELL_MOVE_ENTRIES,
    .apply = apply,
    .get_position = get_position,
    .set_position = set_position,
    .result = result,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .useful_moves = useful_moves,
    .canonical = canonical,
    .theory = theory,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE position
#include "kernels/instantiate.h"

static int32_t describe(flex_setup *setup, avoidance *game, enum figure figure) {
    game->figure = figure;
    game->size = (uint32_t)flex_setup_option(setup, "size");
    game->board = flex_rectangle(game->size, game->size);
    setup->state_size = sizeof(position);
    setup->max_moves = setup->max_plies = game->size * game->size;
    flex_setup_grid(setup, game->size, game->size, 8, 0);
    flex_setup_two_armies(setup);
    return FLEX_OK;
}

static int32_t configure_squares(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    /* The tests try every way of filling 7 by 7 cells. */
    ((avoidance *)config)->never_drawn = flex_setup_option(setup, "size") >= 7;
    return describe(setup, config, SQUARE);
}

static int32_t configure_triplet(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    /* A full rank of five cells holds three pieces of one player. */
    ((avoidance *)config)->never_drawn = flex_setup_option(setup, "size") >= 5;
    return describe(setup, config,
                    flex_setup_option(setup, "slopes") ? THREE_ON_ANY_LINE : THREE_ON_QUEEN_LINE);
}

/* Lists each different way of turning and mirroring a pentomino. */
static void forbid(avoidance *game, uint64_t cells) {
    uint64_t images[8];
    for (uint32_t which = 0; which < 8; which++) {
        uint64_t image = images[which] = to_corner(flex_symmetry(cells, which, 8, 8));
        uint32_t first = 0;
        while (images[first] != image) {
            first++;
        }
        if (first == which) {
            pentomino *shape = &game->pentominoes[game->pentomino_count++];
            shape->width = (uint8_t)(flex_highest(files_of(image)) + 1);
            shape->height = (uint8_t)(flex_highest(image) / 8 + 1);
            for (uint32_t k = 0; k < PENTOMINO_CELLS; k++) {
                shape->offsets[k] = (uint8_t)flex_pop(&image);
            }
        }
    }
}

#define PENTOMINO_LETTERS "FILNPTUVWXYZ"

static int32_t configure_pentomino(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    /* In the order of their letters, a byte for each rank. */
    static const uint32_t shapes[PENTOMINO_KINDS] = {0x060302, 0x1f,     0x010f, 0x0c07,
                                                     0x0307,   0x070202, 0x0507, 0x010107,
                                                     0x010306, 0x020702, 0x020f, 0x030206};
    const uint32_t chosen = (uint32_t)flex_setup_option(setup, "shapes");
    setup->style |= FLEX_STYLE_PREFER_MCTS;
    for (uint64_t rest = chosen; rest;) {
        forbid(config, shapes[flex_pop(&rest)]);
    }
    return describe(setup, config,
                    flex_count(chosen) == PENTOMINO_KINDS ? ANY_PENTOMINO : SOME_PENTOMINOES);
}

#define AVOIDANCE_GAME                                                                             \
    FLEX_RULES_HEADER, .source = FLEX_BOOKLET, .family = "placing",                                \
                       .config_size = sizeof(avoidance), .hooks = &hooks
#define TAKE_TURNS "The players take turns to put a piece of their own on an empty cell. "
#define FULL_BOARD " If the board fills up and nobody has lost, the game is a draw."

static const flex_option squares_options[] = {
    FLEX_INTEGER_OPTION("size", "8", 3, 8, "cells along each side of the board")};

FLEX_BUILTIN(avoid_squares) = {
    AVOIDANCE_GAME,
    .id = "avoid-squares",
    .title = "Avoid the squares",
    .original_name = "Jocul evitării pătratelor",
    .number = "1",
    .rules = TAKE_TURNS "You lose as soon as four of your pieces mark the corners of a square. It "
                        "may be of any size, and tilted at any angle." FULL_BOARD,
    FLEX_OPTIONS(squares_options),
    .configure = configure_squares,
};

static const flex_option triplet_options[] = {
    FLEX_CHOICE_OPTION("slopes", "queen", "queen|any",
                       "the lines that count: ranks, files and diagonals, or every straight line"),
    FLEX_INTEGER_OPTION("size", "8", 3, 8, "cells along each side of the board")};

FLEX_BUILTIN(triplet) = {
    AVOIDANCE_GAME,
    .id = "triplet",
    .title = "Triplet",
    .original_name = "Triplet",
    .number = "6",
    .rules = TAKE_TURNS "You lose as soon as three of your pieces lie on one line, however far "
                        "apart and whatever stands between them." FULL_BOARD "\n\n"
                        "Ruling: the lines are the ranks, files and diagonals. With slopes=any, "
                        "every straight line through the centres of cells counts.",
    FLEX_OPTIONS(triplet_options),
    .configure = configure_triplet,
};

static const flex_option pentomino_options[] = {
    FLEX_LETTERS_OPTION("shapes", PENTOMINO_LETTERS, PENTOMINO_LETTERS,
                        "the forbidden pentominoes, by their usual letters"),
    FLEX_INTEGER_OPTION("size", "8", 4, 8, "cells along each side of the board")};

FLEX_BUILTIN(first_pentomino) = {
    AVOIDANCE_GAME,
    .id = "first-pentomino",
    .title = "First pentomino",
    .original_name = "Primul pentaminou",
    .number = "21",
    .rules = TAKE_TURNS "A pentomino is five cells joined by their sides. You lose as soon as any "
                        "five of your pieces form a forbidden one, turned or mirrored in any way. "
                        "All twelve are forbidden unless you choose fewer, so no group of yours "
                        "may grow past four." FULL_BOARD,
    FLEX_OPTIONS(pentomino_options),
    .configure = configure_pentomino,
};
