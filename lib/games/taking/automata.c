/* Cellular automata: taking a piece from three by three cells inverts its neighbours. */
#include "games/taking/cell_set.h"

typedef struct automata {
    uint32_t pieces; /* placed before the taking starts */
    uint32_t seed;
} automata;

typedef struct position {
    uint64_t pieces;
    uint32_t unplaced;
    uint32_t mover;
} position;

#define BOARD UINT64_C(0x070707)

enum { SIDE = 3, CELLS = SIDE * SIDE, HAND = 64, UNPLACED_FIELD = 0 };

FLEX_INLINE uint64_t playable(const automata *game, const position *at) {
    (void)game;
    return at->unplaced ? BOARD ^ at->pieces : at->pieces;
}

FLEX_INLINE uint64_t after_taking(uint64_t pieces, uint32_t cell) {
    /* By rank and file: the cell itself, and those that it inverts. */
    static const uint32_t changed[SIDE][SIDE] = {{0x000303, 0x000007, 0x000606},
                                                 {0x010101, 0x020702, 0x040404},
                                                 {0x030300, 0x070000, 0x060600}};
    return pieces == flex_bit(cell) ? 0 : pieces ^ changed[cell / 8][cell % 8];
}

static void start(const void *config, void *state) {
    const automata *game = config;
    position *at = state;
    at->unplaced = game->pieces;
    /* Seeds are public: this must place the same pieces in every release. */
    for (uint64_t random = game->seed; game->seed && at->unplaced; at->unplaced--) {
        const uint64_t empty = BOARD ^ at->pieces;
        at->pieces |=
            flex_bit(flex_select(empty, flex_below(flex_random(&random), flex_count(empty))));
    }
}

static inline uint32_t mover(const void *config, const void *state) {
    (void)config;
    return ((const position *)state)->mover;
}

CELL_MOVE_HOOKS(playable)

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    (void)config;
    const position *at = state;
    if (at->unplaced) {
        *(position *)next =
            (position){at->pieces | flex_bit((uint32_t)move), at->unplaced - 1, !at->mover};
        return FLEX_PROGRESS | FLEX_IRREVERSIBLE;
    }
    const uint64_t pieces = after_taking(at->pieces, (uint32_t)move);
    *(position *)next = (position){pieces, 0, !at->mover};
    return flex_count(pieces) == flex_count(at->pieces) ? FLEX_QUIET : FLEX_PROGRESS;
}

static inline int32_t result(const void *config, const void *state, const char **reason) {
    *reason = FLEX_PHRASE("board-empty", "the board is empty");
    return (int32_t)mover(config, state);
}

static void get_position(const void *config, const void *state, flex_position *out) {
    (void)config;
    const position *at = state;
    out->pieces[0][0] = at->pieces;
    out->fields[UNPLACED_FIELD] = (int32_t)at->unplaced;
}

static int32_t set_position(const void *config, const flex_position *in, void *state,
                            flex_error *error) {
    const automata *game = config;
    const position at = {in->pieces[0][0], (uint32_t)in->fields[UNPLACED_FIELD], in->mover};
    if (at.unplaced && flex_count(at.pieces) + at.unplaced != game->pieces) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("unplaced-count",
                        "the placed and the unplaced pieces must add up to cells={0}"),
            flex_number(game->pieces).text);
    }
    *(position *)state = at;
    return FLEX_OK;
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)config;
    (void)move;
    if (count != 1 || bits[0] >= HAND || ((const position *)state)->unplaced) {
        return FLEX_DECLINED;
    }
    return FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL,
                       FLEX_PHRASE("empty-after-placing", "{0} is empty, and the placing is over"),
                       cell_name(bits[0]).text);
}

static void prompt(const void *config, const void *state, flex_message *message) {
    (void)config;
    const uint32_t unplaced = ((const position *)state)->unplaced;
    if (unplaced) {
        FLEX_SAY(message, FLEX_PHRASE("place-from-hand", "place a piece; left to place: {0}"),
                 flex_number(unplaced).text);
    }
}

/* How many takings do not lose at once. */
FLEX_INLINE int32_t safe_takings(uint64_t pieces) {
    int32_t count = 0;
    for (uint64_t rest = pieces; rest;) {
        count += after_taking(pieces, flex_pop(&rest)) != 0;
    }
    return count;
}

static inline int32_t evaluate(const void *config, const void *state) {
    (void)config;
    const position *at = state;
    if (at->unplaced) {
        return 0;
    }
    const int32_t safe = safe_takings(at->pieces);
    return safe ? 10 * (safe - 4) : -1000;
}

static inline void rank_moves(const void *config, const void *state, const flex_move *list,
                              uint32_t count, int32_t *ranks) {
    for (uint32_t i = 0; i < count; i++) {
        position after;
        apply(config, state, list[i], &after);
        ranks[i] = after.pieces ? -evaluate(config, &after) : -2000;
    }
}

static inline void canonical(const void *config, const void *state, void *out) {
    (void)config;
    position least = *(const position *)state;
    least.pieces = least_cells(least.pieces, SIDE, SIDE);
    *(position *)out = least;
}

static inline uint64_t pack(const void *config, const void *state) {
    (void)config;
    const position *at = state;
    return flex_extract(at->pieces, BOARD) << 2 | (uint64_t)(at->unplaced != 0) << 1 | at->mover;
}

static inline void unpack(const void *config, uint64_t packed, void *state) {
    const uint32_t pieces = ((const automata *)config)->pieces;
    const uint32_t placed = flex_count(packed >> 2);
    *(position *)state =
        (position){flex_deposit(packed >> 2, BOARD),
                   packed & 2 && placed < pieces ? pieces - placed : 0, (uint32_t)(packed & 1)};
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
    .canonical = canonical,
    .pack = pack,
    .unpack = unpack,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE position
#include "kernels/instantiate.h"

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    automata *game = config;
    game->pieces = (uint32_t)flex_setup_option(setup, "cells");
    game->seed = (uint32_t)flex_setup_option(setup, "seed");
    setup->state_size = sizeof(position);
    setup->max_moves = CELLS;
    setup->packed_limit = 4 << CELLS;
    setup->traits |= FLEX_TRAIT_IMPARTIAL | FLEX_TRAIT_MISERE;
    flex_setup_grid(setup, SIDE, SIDE, 8, 0);
    flex_setup_piece(setup, FLEX_NOBODY, "piece", 'O', FLEX_SHAPE_DISC, FLEX_GREEN);
    flex_setup_field(setup, FLEX_FIELD_INTEGER, "unplaced", (int32_t)game->pieces, NULL);
    add_hand(setup, HAND, SIDE + 0.5F, 1);
    return FLEX_OK;
}

static const flex_option options[] = {
    FLEX_INTEGER_OPTION("cells", "4", 1, CELLS, "pieces that are placed before the taking starts"),
    FLEX_INTEGER_OPTION("seed", "0", 0, INT32_MAX,
                        "places those pieces at random; with 0 the players place them")};

FLEX_BUILTIN(cellular_automata) = {
    FLEX_RULES_HEADER,
    .id = "cellular-automata",
    .title = "Cellular automata",
    .original_name = "Automate celulare",
    .source = FLEX_BOOKLET,
    .number = "48",
    .family = "taking",
    .rules =
        "The board has three by three cells, and the pieces belong to neither player. The players "
        "first take turns to place them, one at a time. Ruling: four are placed in all.\n\n"
        "After that, a turn takes one piece and inverts some other cells, filling the empty ones "
        "and emptying the full ones. A corner inverts the three cells round it. The middle of a "
        "side inverts the two corners of that side. The centre inverts the middles of all four "
        "sides. You lose if the board is empty after your taking, or after the inverting.\n\n"
        "With a seed other than 0 the pieces are placed at random, and First takes first. A seed "
        "gives the same position on every platform and in every release: it starts the generator "
        "SplitMix64, and the high 32 bits of each number, as a fraction of 2^32, choose among the "
        "empty cells in the order a1, b1, ... c3.",
    FLEX_OPTIONS(options),
    .quiet_limit = 100,
    .config_size = sizeof(automata),
    .configure = configure,
    .hooks = &hooks,
};
