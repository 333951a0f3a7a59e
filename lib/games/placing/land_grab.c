/* Land grab: First claims cells, and Second spoils them with posts on their corners. */
#include "games/common/hook_parts.h"
#include "games/placing/land_weights.h"

/* Corners are a flex_b128. Word 0 has each cell's south-west corner, and word 1 the nine corners of
 * the ninth line from the bottom, then the other eight of the ninth line from the left. */
enum { TOP_RIM = 64, RIGHT_RIM = TOP_RIM + 9, CORNERS = RIGHT_RIM + 8 };

/* The bits of the sites, which are the moves too. */
enum { FIRST_CORNER = 64, PASS = FIRST_CORNER + CORNERS, HAND };

typedef struct land {
    uint64_t board;
    flex_b128 corners;
    uint64_t touched[CORNERS]; /* the cells at each corner */
    uint32_t size;
    uint32_t pieces;
} land;

typedef struct position {
    uint64_t claimed;
    uint64_t free;
    uint64_t posts;
    uint32_t rim_posts;
    uint32_t mover;
} position;

FLEX_INLINE flex_b128 corners_of(uint64_t cells) {
    const uint64_t wide = cells | flex_east(cells);
    const uint64_t top = cells >> 56;
    const uint64_t right = ((cells & FLEX_FILE_H) * UINT64_C(0x0002040810204081)) >> 56;
    return (flex_b128){
        {wide | flex_north(wide), top | top << 1 | ((right | right << 1) & FLEX_RANK_1) << 9}};
}

FLEX_INLINE flex_b128 posts_of(const position *at) {
    return (flex_b128){{at->posts, at->rim_posts}};
}

FLEX_INLINE flex_b128 open_corners(const land *game, const position *at) {
    return flex_b128_without(game->corners,
                             flex_b128_either(posts_of(at), corners_of(at->claimed)));
}

FLEX_INLINE int32_t pieces_left(const land *game, const position *at) {
    return (int32_t)game->pieces - (int32_t)flex_count(at->claimed);
}

static void start(const void *config, void *state) {
    ((position *)state)->free = ((const land *)config)->board;
}

static inline uint32_t mover(const void *config, const void *state) {
    (void)config;
    return ((const position *)state)->mover;
}

static inline uint32_t is_over(const void *config, const void *state) {
    const position *at = state;
    return at->mover ? !pieces_left(config, at) : !at->free;
}

static inline uint32_t moves(const void *config, const void *state, flex_move *list) {
    const position *at = state;
    if (!at->mover) {
        return flex_list_bits(at->free, 0, list);
    }
    if (is_over(config, state)) {
        return 0;
    }
    list[0] = PASS;
    const uint32_t count = flex_b128_list(open_corners(config, at), FIRST_CORNER, list);
    return count ? count : 1;
}

static inline uint32_t count_moves(const void *config, const void *state) {
    const position *at = state;
    if (!at->mover) {
        return flex_count(at->free);
    }
    const uint32_t count = flex_b128_count(open_corners(config, at));
    return is_over(config, state) ? 0 : count + !count;
}

static inline flex_move random_move(const void *config, const void *state, uint64_t random) {
    const position *at = state;
    if (!at->mover) {
        return flex_random_bit(at->free, random);
    }
    if (is_over(config, state)) {
        return FLEX_NO_MOVE;
    }
    const flex_b128 open = open_corners(config, at);
    const uint32_t count = flex_b128_count(open);
    return count ? FIRST_CORNER + flex_b128_select(open, flex_below(random, count)) : PASS;
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    position after = *(const position *)state;
    if (move < FIRST_CORNER) {
        after.claimed |= flex_bit((uint32_t)move);
        after.free &= ~after.claimed;
    } else if (move != PASS) {
        const flex_b128 post = flex_b128_bit((uint32_t)move - FIRST_CORNER);
        after.posts |= post.words[0];
        after.rim_posts |= (uint32_t)post.words[1];
        after.free &= ~((const land *)config)->touched[move - FIRST_CORNER];
    }
    after.mover ^= 1;
    *(position *)next = after;
    return FLEX_PROGRESS | FLEX_IRREVERSIBLE;
}

static inline int32_t result(const void *config, const void *state, const char **reason) {
    *reason = mover(config, state) ? FLEX_PHRASE("all-pieces-placed", "all the pieces are placed")
                                   : FLEX_PHRASE("no-free-cell", "no cell is free");
    return !mover(config, state);
}

static void get_position(const void *config, const void *state, flex_position *out) {
    const position *at = state;
    out->pieces[0][0] = at->claimed;
    out->pieces[1][1] = at->posts;
    out->pieces[1][2] = at->rim_posts;
    out->fields[0] = pieces_left(config, at);
}

static int32_t set_position(const void *config, const flex_position *in, void *state,
                            flex_error *error) {
    const land *game = config;
    position at = {in->pieces[0][0], game->board, in->pieces[1][1], (uint32_t)in->pieces[1][2],
                   in->mover};
    if (in->pieces[0][1] | in->pieces[0][2] | in->pieces[1][0]) {
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("cells-and-corners",
                                       "First's pieces stand on cells, and Second's on corners"));
    }
    if (pieces_left(game, &at) < !at.mover) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("past-last-piece", "the game ends as soon as First has placed pieces={0}"),
            flex_number(game->pieces).text);
    }
    for (flex_b128 rest = posts_of(&at); flex_b128_any(rest);) {
        at.free &= ~game->touched[flex_b128_pop(&rest)];
    }
    if (at.claimed & ~at.free) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("cell-and-corner", "{0} has a piece on it and one on a corner"),
            cell_name(flex_lowest(at.claimed & ~at.free)).text);
    }
    at.free ^= at.claimed;
    *(position *)state = at;
    return FLEX_OK;
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)move;
    const position *at = state;
    if (count != 1 || bits[0] > PASS) {
        return FLEX_DECLINED;
    }
    if (at->mover != (bits[0] >= FIRST_CORNER)) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_ILLEGAL,
            at->mover ? FLEX_PHRASE("place-on-corner", "Second places on a corner, such as a1*")
                      : FLEX_PHRASE("place-on-cell", "First places on a cell, such as a1"));
    }
    if (bits[0] == PASS) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_ILLEGAL,
            FLEX_PHRASE("corner-still-free", "Second may not pass while a corner is free"));
    }
    if (!at->mover) {
        return (at->free | at->claimed) & flex_bit(bits[0])
                   ? FLEX_DECLINED
                   : FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL,
                                 FLEX_PHRASE("corner-taken", "a piece stands on a corner of {0}"),
                                 cell_name(bits[0]).text);
    }
    const uint64_t near = ((const land *)config)->touched[bits[0] - FIRST_CORNER] & at->claimed;
    return near ? FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL,
                              FLEX_PHRASE("corner-touches", "that corner touches the piece on {0}"),
                              cell_name(flex_lowest(near)).text)
                : FLEX_DECLINED;
}

static void prompt(const void *config, const void *state, flex_message *message) {
    if (mover(config, state) && !flex_b128_any(open_corners(config, state))) {
        FLEX_SAY(message, FLEX_PHRASE("no-free-corner", "no corner is free, so you must pass"));
    }
}

/* The sixteenths of a cell by which First's sure share is more than he can win without. */
FLEX_INLINE int32_t surplus(const land *game, const position *at, weighing *weights) {
    *weights = weigh_land(at->free, at->claimed, at->mover);
    return weights->total - WHOLE_WEIGHT * (pieces_left(game, at) - 1);
}

/* The weights foresee best play. Against any other, the bare number of free cells tells more. */
static inline int32_t evaluate(const void *config, const void *state) {
    const position *at = state;
    weighing weights;
    const int32_t spare_cells = (int32_t)flex_count(at->free) - 4 * pieces_left(config, at);
    const int32_t value = 4 * surplus(config, at, &weights) + 16 * spare_cells;
    return at->mover ? -value : value;
}

DEFINE_RANK_BY_EVALUATION(position, -1)

/* A post that spoils no free cell is never better than one that does. */
static inline uint32_t useful_moves(const void *config, const void *state, flex_move *list) {
    const position *at = state;
    const flex_b128 spoiling = flex_b128_both(open_corners(config, at), corners_of(at->free));
    if (!at->mover || is_over(config, state)) {
        return moves(config, state, list);
    }
    return flex_b128_any(spoiling) ? flex_b128_list(spoiling, FIRST_CORNER, list)
                                   : moves(config, state, list) != 0;
}

static inline void theory(const void *config, const void *state, flex_theory *proved) {
    const position *at = state;
    weighing weights;
    if ((int32_t)flex_count(at->free) < pieces_left(config, at)) {
        prove_winner(proved, at->mover, random_move(config, state, 0),
                     "Fewer cells are free than First has pieces left.");
    } else if (surplus(config, at, &weights) > 0) {
        prove_winner(proved, !at->mover, flex_lowest(weights.lightest),
                     "Weigh the free cells so that those at any open corner weigh at most 1/2, "
                     "1/4, 1/8 and 1/16. First takes a lightest cell each turn, so a round "
                     "removes at most 1, and the total outlasts his pieces.");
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
    .interpret = interpret,
    .prompt = prompt,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .useful_moves = useful_moves,
    .theory = theory,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE position
#include "kernels/instantiate.h"

static void add_corner(flex_setup *setup, land *game, uint32_t file, uint32_t rank) {
    const uint32_t corner =
        rank == 8 ? TOP_RIM + file : (file == 8 ? RIGHT_RIM + rank : 8 * rank + file);
    const char name[] = {(char)('a' + file), (char)('1' + rank), '*', '\0'};
    game->touched[corner] =
        game->board & flex_translate(flex_rectangle(2, 2), (int32_t)file - 1, (int32_t)rank - 1);
    flex_setup_site(setup, FIRST_CORNER + corner, FLEX_SITE_CORNER, name, (float)file - 0.5F,
                    (float)(game->size - rank) - 0.5F);
}

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    land *game = config;
    const uint32_t size = game->size = (uint32_t)flex_setup_option(setup, "size");
    game->pieces = (uint32_t)flex_setup_option(setup, "pieces");
    game->board = flex_rectangle(size, size);
    game->corners = corners_of(game->board);
    setup->state_size = sizeof(position);
    setup->max_moves = (size + 1) * (size + 1);
    setup->max_plies = 2 * game->pieces;
    flex_setup_grid(setup, size, size, 8, 0);
    for (uint32_t rank = 0; rank <= size; rank++) {
        for (uint32_t file = 0; file <= size; file++) {
            add_corner(setup, game, file, rank);
        }
    }
    flex_setup_piece(setup, 0, "claim", 'X', FLEX_SHAPE_SQUARE, FLEX_GREEN);
    flex_setup_piece(setup, 1, "post", 'O', FLEX_SHAPE_PEG, FLEX_RED);
    flex_setup_field(setup, FLEX_FIELD_DERIVED, "left", (int32_t)game->pieces, NULL);
    add_hand(setup, HAND, (float)size + 0.5F, (float)size - 1);
    flex_setup_button(setup, PASS, "pass");
    return FLEX_OK;
}

static const flex_option options[] = {
    FLEX_INTEGER_OPTION("pieces", "16", 1, 32, "pieces that First must place to win"),
    FLEX_INTEGER_OPTION("size", "8", 3, 8, "cells along each side of the board")};

FLEX_BUILTIN(land_grab) = {
    FLEX_RULES_HEADER,
    .id = "land-grab",
    .title = "Land grab",
    .original_name = "Acaparare",
    .source = FLEX_BOOKLET,
    .number = "14",
    .family = "placing",
    .rules = "First places his pieces on cells, and Second places his on the corners of cells. A "
             "cell is free while no piece stands on it or on any of its corners. A corner is free "
             "while no piece stands on it or on any cell that it touches. A corner is named after "
             "the cell to its upper right, with a star: a1* is the board's bottom left corner.\n\n"
             "First wins by placing all his pieces, 16 unless you choose another number. He loses "
             "if no cell is free on his turn.\n\n"
             "Ruling: the corners on the border can be used too. Ruling: Second passes when no "
             "corner is free.",
    FLEX_OPTIONS(options),
    .config_size = sizeof(land),
    .configure = configure,
    .hooks = &hooks,
};
