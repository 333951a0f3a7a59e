/* Counteract: pieces slide into the one empty point. */
#include "games/common/duel.h"

/* A move is the point that the piece leaves. */
enum { GROUP_COUNT = 1 };

FLEX_INLINE void find_groups(const void *config, const void *state, uint64_t *groups) {
    const duel *position = state;
    const uint64_t hole = duel_empty(config, position);
    groups[0] = hole ? position->own & flex_adjacent(hole) : position->own;
}

DEFINE_GROUP_HOOKS(find_groups, GROUP_COUNT, GROUP_COUNT)

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    *(duel *)next = duel_after(state, duel_empty(config, state) | flex_bit(move_cell(move)), 0);
    return FLEX_IRREVERSIBLE;
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    const uint64_t hole = duel_empty(config, state);
    if (hole) {
        flex_gesture_step(clicks, move_cell(move), flex_lowest(hole));
    } else {
        flex_gesture_click(clicks, move_cell(move));
    }
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    const duel_board *board = config;
    *(duel *)state = duel_of(position);
    const uint64_t hole = duel_empty(board, state);
    if (!hole && position->mover == 0 && position->pieces[0][0] == board->start[0]) {
        return FLEX_OK;
    }
    if (flex_count(hole) != 1) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("one-empty-point", "exactly one point is empty, except at the start"));
    }
    if (!(hole & board->start[position->mover ^ 1])) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("mover-by-empty-point",
                        "Second is to move exactly when the empty point is of a1's colour"));
    }
    const uint32_t army = flex_count(board->start[1]);
    return check_armies(position, army, army, error);
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)move;
    const duel *position = state;
    const uint64_t hole = duel_empty(config, position);
    if (!hole) {
        return explain_step(
            position->own, 0, bits, count,
            FLEX_PHRASE("take-off-first",
                        "the game begins by taking a piece off: name only its point"),
            error);
    }
    return explain_step(
        position->own, ~hole, bits, count,
        FLEX_PHRASE("slide-into-point", "only a piece next to the empty point can slide into it"),
        error);
}

static void prompt(const void *config, const void *state, flex_message *message) {
    if (!duel_empty(config, state)) {
        FLEX_SAY(message, FLEX_PHRASE("take-one-off",
                                      "begin by taking one of your own pieces off the board"));
    }
}

/* A piece that has slid stands on the wrong colour ever to slide again. So the empty point walks
 * over the unmoved pieces without visiting one twice. */
FLEX_INLINE uint64_t unmoved(const duel_board *board, const duel *position) {
    return (duel_army(position, 0) & board->start[0]) | (duel_army(position, 1) & board->start[1]);
}

/* The unmoved pieces that the empty point can still get to. */
static inline uint64_t in_play(const duel_board *board, const duel *position) {
    const uint64_t open = unmoved(board, position);
    return joined_cells(flex_adjacent(duel_empty(board, position)) & open, open);
}

/* Pairs of adjacent points, kept at the mover's end of each. */
typedef struct pairing {
    uint64_t single; /* the mover's pieces without a partner */
    uint64_t untried;
    uint8_t partner[64];
} pairing;

/* Finds `point` a partner among the mover's pieces, moving others on as need be, and returns it
 * as a bit; 0 if that cannot be done without leaving another point single. */
static uint64_t pair_up(pairing *pairs, uint32_t point) {
    uint64_t near = flex_adjacent(flex_bit(point)) & pairs->untried;
    pairs->untried &= ~near;
    near = near & pairs->single ? near & pairs->single : near;
    while (near) {
        const uint32_t piece = flex_pop(&near);
        if ((pairs->single & flex_bit(piece)) || pair_up(pairs, pairs->partner[piece])) {
            pairs->single &= ~flex_bit(piece);
            pairs->partner[piece] = (uint8_t)point;
            return flex_bit(piece);
        }
    }
    return 0;
}

/* The mover wins exactly when every largest pairing of the unmoved pieces and the empty point
 * gives that point a partner. Returns a move that wins, as a bit, or 0. */
static uint64_t winning_piece(const duel_board *board, const duel *position) {
    const uint64_t hole = duel_empty(board, position);
    const uint64_t live = hole ? in_play(board, position) : board->cells;
    const uint64_t own = live & position->own;
    pairing pairs = {own, 0, {0}};
    for (uint64_t others = live & position->other; others;) {
        pairs.untried = own;
        pair_up(&pairs, flex_pop(&others));
    }
    pairs.untried = own;
    return hole ? pair_up(&pairs, flex_lowest(hole)) : pairs.single;
}

static void theory(const void *config, const void *state, flex_theory *proved) {
    const uint64_t winner = winning_piece(config, state);
    prove_winner(proved, winner != 0, winner ? flex_lowest(winner) : FLEX_NO_MOVE,
                 "Cover as many of the unmoved pieces and the empty point as possible with "
                 "dominoes: the mover wins if every such cover includes the empty point, by "
                 "always sliding the other half of its domino.");
}

/* The winner wants few pieces left in play, the loser many. */
static inline int32_t evaluate(const void *config, const void *state) {
    const int32_t margin = 2000 - 20 * signed_count(in_play(config, state));
    return winning_piece(config, state) ? margin : -margin;
}

/* Moves that leave the fewest answers come first. */
static inline void rank_moves(const void *config, const void *state, const flex_move *moves,
                              uint32_t count, int32_t *ranks) {
    (void)config;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t near = flex_adjacent(flex_bit(move_cell(moves[i])));
        ranks[i] = -signed_count(near & ((const duel *)state)->other);
    }
}

static inline void canonical(const void *config, const void *state, void *least) {
    *(duel *)least = duel_least_image(config, state, IMAGES_ALL);
}

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    duel_board *board = config;
    const uint32_t size = (uint32_t)flex_setup_option(setup, "size");
    if (size % 2 == 0) {
        return FLEX_REFUSE(error, FLEX_ERROR_OPTION,
                           FLEX_PHRASE("odd-size", "size must be 3, 5 or 7, not {0}"),
                           flex_number(size).text);
    }
    duel_configure(setup, board, size, size, 0, FLEX_GRID_POINTS);
    board->start[0] = board->cells & FLEX_DARK_CELLS;
    board->start[1] = board->cells & ~FLEX_DARK_CELLS;
    setup->max_moves = flex_count(board->start[0]);
    setup->max_plies = size * size;
    /* Theory plays the won positions. In lost ones, tree search sets the better traps. */
    setup->style |= FLEX_STYLE_PREFER_MCTS;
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
    .interpret = interpret,
    .prompt = prompt,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .canonical = canonical,
    .theory = theory,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE duel
#include "kernels/instantiate.h"

static const flex_option options[] = {
    FLEX_INTEGER_OPTION("size", "7", 3, 7, "points along each side: 3, 5 or 7"),
};

FLEX_BUILTIN(counteract) = {
    FLEX_RULES_HEADER,
    .id = "counteract",
    .title = "Counteract",
    .original_name = "Contracarare",
    .source = FLEX_BOOKLET,
    .number = "4",
    .family = "blocking",
    .rules = "Every point starts with a piece on it, in a chequered pattern; First owns the "
             "corners. First opens by lifting one of his own pieces off the board.\n\n"
             "From then on, beginning with Second, the players take turns to slide one of their "
             "own pieces along a line into the empty point from a point next to it. Whoever has "
             "no piece next to the empty point loses.",
    FLEX_OPTIONS(options),
    .config_size = sizeof(duel_board),
    .configure = configure,
    .hooks = &hooks,
};
