/* Marginal: both players extend one chain of pieces, each toward his own two edges. */
#include "games/common/hook_parts.h"

typedef struct marginal {
    uint64_t board;
    uint64_t centre;
    uint64_t edges[2]; /* where each player scores */
    uint32_t size;
    int8_t pull[64]; /* how much nearer a cell is to First's edges than to Second's */
} marginal;

typedef struct position {
    uint64_t placed;
    uint64_t head; /* the piece just placed, if any */
} position;

enum { OLDER_PIECE, HEAD_PIECE };

FLEX_INLINE uint64_t playable(const marginal *game, const position *at) {
    return at->head ? flex_adjacent(at->head) & game->board & ~at->placed : game->centre;
}

FLEX_INLINE int32_t first_lead(const marginal *game, uint64_t placed) {
    return (int32_t)flex_count(placed & game->edges[0]) -
           (int32_t)flex_count(placed & game->edges[1]);
}

static void start(const void *config, void *state) {
    (void)config;
    *(position *)state = (position){0, 0};
}

static inline uint32_t mover(const void *config, const void *state) {
    (void)config;
    return flex_count(((const position *)state)->placed) & 1;
}

CELL_MOVE_HOOKS(playable)

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    (void)config;
    const uint64_t head = flex_bit((uint32_t)move);
    *(position *)next = (position){((const position *)state)->placed | head, head};
    return FLEX_PROGRESS | FLEX_IRREVERSIBLE;
}

static inline void scores(const void *config, const void *state, int32_t *points) {
    const marginal *game = config;
    for (uint32_t player = 0; player < 2; player++) {
        points[player] =
            (int32_t)flex_count(((const position *)state)->placed & game->edges[player]);
    }
}

static inline int32_t result(const void *config, const void *state, const char **reason) {
    *reason = FLEX_PHRASE("chain-stuck", "the chain cannot go on");
    return flex_higher_score(first_lead(config, ((const position *)state)->placed), 0);
}

static void get_position(const void *config, const void *state, flex_position *out) {
    (void)config;
    const position *at = state;
    out->pieces[OLDER_PIECE][0] = at->placed ^ at->head;
    out->pieces[HEAD_PIECE][0] = at->head;
}

static int32_t set_position(const void *config, const flex_position *in, void *state,
                            flex_error *error) {
    position *at = state;
    at->head = in->pieces[HEAD_PIECE][0];
    at->placed = in->pieces[OLDER_PIECE][0] | at->head;
    if (at->placed && flex_count(at->head) != 1) {
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("one-last-piece",
                                       "exactly one piece must be marked as the last one placed"));
    }
    if (mover(config, at) != in->mover) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("mover-by-parity",
                        "First is to move exactly when the number of pieces is even"));
    }
    return FLEX_OK;
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)config;
    (void)move;
    const position *at = state;
    if (count != 1 || bits[0] >= 64 || at->placed & flex_bit(bits[0])) {
        return FLEX_DECLINED;
    }
    if (!at->head) {
        return FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL,
                           FLEX_PHRASE("start-in-centre",
                                       "the first piece goes on one of the four central cells"));
    }
    return FLEX_REFUSE(
        error, FLEX_ERROR_ILLEGAL,
        FLEX_PHRASE("next-to-last", "the piece must go next to the last one, on {0}"),
        cell_name(flex_lowest(at->head)).text);
}

static void prompt(const void *config, const void *state, flex_message *message) {
    (void)config;
    if (!((const position *)state)->head) {
        FLEX_SAY(message,
                 FLEX_PHRASE("begin-chain", "begin the chain on one of the four central cells"));
    }
}

/* The empty cells that the chain can still come to. */
FLEX_INLINE uint64_t in_reach(const marginal *game, const position *at) {
    return joined_cells(playable(game, at), game->board & ~at->placed);
}

static inline int32_t evaluate(const void *config, const void *state) {
    const marginal *game = config;
    const position *at = state;
    const int32_t value = 100 * first_lead(game, at->placed) +
                          30 * first_lead(game, in_reach(game, at)) +
                          (at->head ? 25 * game->pull[flex_lowest(at->head)] : 0);
    return mover(config, state) ? -value : value;
}

static inline void rank_moves(const void *config, const void *state, const flex_move *list,
                              uint32_t count, int32_t *ranks) {
    const marginal *game = config;
    const int32_t sign = mover(config, state) ? -1 : 1;
    for (uint32_t i = 0; i < count; i++) {
        ranks[i] = sign * (game->pull[list[i]] + 4 * first_lead(game, flex_bit((uint32_t)list[i])));
    }
}

/* Transposing would swap the players' edges, so only the mirrors count. */
static inline void canonical(const void *config, const void *state, void *out) {
    const uint32_t size = ((const marginal *)config)->size;
    const position *at = state;
    uint64_t least[2];
    least_image((const uint64_t[]){at->placed, at->head}, IMAGES_RECTANGLE, size, size, least);
    *(position *)out = (position){least[0], least[1]};
}

static inline void theory(const void *config, const void *state, flex_theory *proved) {
    const marginal *game = config;
    const position *at = state;
    const uint64_t own = game->edges[mover(config, state)];
    const uint64_t other = game->edges[!mover(config, state)];
    const int32_t lead =
        (int32_t)flex_count(at->placed & own) - (int32_t)flex_count(at->placed & other);
    const uint64_t reach = in_reach(game, at);
    const int32_t least = lead - (int32_t)flex_count(reach & other & ~own);
    const int32_t most = lead + (int32_t)flex_count(reach & own & ~other);
    if (least >= 0 || most <= 0) {
        proved->at_least = (least > 0) - (least < 0);
        proved->at_most = (most > 0) - (most < 0);
        proved->move = flex_lowest(playable(game, at));
        proved->method = "Too few edge cells are left within the chain's reach to turn the score.";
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
    .scores = scores,
    .interpret = interpret,
    .prompt = prompt,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .canonical = canonical,
    .theory = theory,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE position
#include "kernels/instantiate.h"

static uint32_t from_edge(uint32_t line, uint32_t size) {
    return line < size / 2 ? line : size - 1 - line;
}

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    marginal *game = config;
    const uint32_t size = game->size = (uint32_t)flex_setup_option(setup, "size");
    if (size % 2) {
        return refuse_odd_size(size, error);
    }
    game->board = flex_rectangle(size, size);
    game->centre = flex_rectangle(2, 2) << 9 * (size / 2 - 1);
    game->edges[0] = game->board & ~(flex_rectangle(size, size - 2) << 8);
    game->edges[1] = flex_transpose(game->edges[0]);
    for (uint64_t rest = game->board; rest;) {
        const uint32_t cell = flex_pop(&rest);
        game->pull[cell] =
            (int8_t)((int32_t)from_edge(cell % 8, size) - (int32_t)from_edge(cell / 8, size));
    }
    setup->state_size = sizeof(position);
    setup->max_moves = 4;
    setup->max_plies = size * size;
    flex_setup_grid(setup, size, size, 8, 0);
    flex_setup_piece(setup, FLEX_NOBODY, "piece", 'O', FLEX_SHAPE_DISC, FLEX_WOOD);
    flex_setup_piece(setup, FLEX_NOBODY, "last piece", 'X', FLEX_SHAPE_MARKED, FLEX_WOOD);
    flex_setup_region(setup, FLEX_REGION_GOAL, 0, game->edges[0]);
    flex_setup_region(setup, FLEX_REGION_GOAL, 1, game->edges[1]);
    return FLEX_OK;
}

static const flex_option options[] = {
    FLEX_INTEGER_OPTION("size", "8", 4, 8, "cells along each side of the board: 4, 6 or 8")};

FLEX_BUILTIN(marginal) = {
    FLEX_RULES_HEADER,
    .id = "marginal",
    .title = "Marginal",
    .original_name = "Marginal",
    .source = FLEX_BOOKLET,
    .number = "8",
    .family = "placing",
    .rules = "The players take turns to add a piece to one chain, which belongs to neither. It "
             "starts on one of the four central cells. Each later piece goes on an empty cell that "
             "shares a side with the piece placed just before it. The game ends when there is no "
             "such cell.\n\n"
             "First gets a point for each piece on the bottom or top rank, and Second for each on "
             "the leftmost or rightmost file. A piece in a corner counts for both. The higher "
             "score wins, and equal scores draw.",
    FLEX_OPTIONS(options),
    .config_size = sizeof(marginal),
    .configure = configure,
    .hooks = &hooks,
};
