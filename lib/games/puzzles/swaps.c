/* The swaps: light and dark pieces change places through one empty cell. A square board has at most
 * 7 files, so file h keeps shifts from wrapping; the row is just bits 0 to 14. */
#include "games/puzzles/solitaire.h"

#include <stdlib.h>

enum { SQUARE, CORNERS, ROW };
enum { EAST = 1, WEST = 2, NORTH = 4, SOUTH = 8 };
enum { LIGHT, DARK };

typedef struct swap_rules {
    uint64_t board;
    uint64_t homes[2];   /* each is the other colour's goal */
    uint64_t open[4][2]; /* by direction and colour: all cells if it may move so, else none */
    uint32_t shape;
    uint32_t width, height;
} swap_rules;

typedef struct swap_state {
    uint64_t pieces[2];
} swap_state;

FLEX_INLINE int32_t step_of(uint32_t direction) {
    static const int8_t steps[4] = {1, -1, 8, -8};
    return steps[direction];
}

FLEX_INLINE uint64_t hole_of(const swap_rules *rules, const swap_state *now) {
    return rules->board ^ now->pieces[LIGHT] ^ now->pieces[DARK];
}

FLEX_INLINE bool is_solved(const swap_rules *rules, const swap_state *now) {
    return now->pieces[LIGHT] == rules->homes[DARK] && now->pieces[DARK] == rules->homes[LIGHT];
}

/* The pieces that can enter the hole, or with `backwards` those that can have just left it. */
FLEX_INLINE uint64_t movers(const swap_rules *rules, const swap_state *now, bool backwards) {
    const uint64_t hole = hole_of(rules, now);
    uint64_t found = 0;
#pragma GCC unroll 4
    for (uint32_t direction = 0; direction < 4; direction++) {
        const int32_t away = backwards ? step_of(direction) : -step_of(direction);
        const uint64_t beside = flex_shift(hole, away);
        for (uint32_t colour = 0; colour < 2; colour++) {
            const uint64_t beyond = flex_shift(beside & now->pieces[!colour], away);
            found |= (beside | beyond) & now->pieces[colour] & rules->open[direction][colour];
        }
    }
    return found;
}

/* There is one hole, so a move is just its start cell. */
enum { GROUP_COUNT = 1 };

FLEX_INLINE void find_groups(const void *config, const void *state, uint64_t *groups) {
    groups[0] = is_solved(config, state) ? 0 : movers(config, state, false);
}

DEFINE_GROUP_HOOKS(find_groups, GROUP_COUNT, GROUP_COUNT)

static void start(const void *config, void *state) {
    memcpy(state, ((const swap_rules *)config)->homes, sizeof(swap_state));
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    const swap_rules *rules = config;
    const swap_state *now = state;
    const uint64_t both_ends = flex_bit((uint32_t)move) | hole_of(rules, now);
    const uint64_t light = both_ends & (0 - (now->pieces[LIGHT] >> move & 1));
    *(swap_state *)next =
        (swap_state){{now->pieces[LIGHT] ^ light, now->pieces[DARK] ^ both_ends ^ light}};
    return rules->shape == SQUARE ? FLEX_QUIET : FLEX_IRREVERSIBLE;
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    flex_gesture_step(clicks, (uint32_t)move, flex_lowest(hole_of(config, state)));
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    static const char *const ways[] = {
        [SQUARE] = FLEX_PHRASE(
            "swap-move", "a piece steps to the adjacent cell or jumps one of the other colour"),
        [CORNERS] = FLEX_PHRASE("swap-corners-move",
                                "a piece steps to the adjacent cell or jumps one of the other "
                                "colour; light moves only north or east, dark only south or west"),
        [ROW] =
            FLEX_PHRASE("swap-row-move", "a piece steps to the adjacent cell or jumps one of the "
                                         "other colour; light moves only east, dark only west"),
    };
    const swap_rules *rules = config;
    (void)move;
    if (count != 2 || bits[1] != flex_lowest(hole_of(rules, state)) || bits[0] == bits[1]) {
        return FLEX_DECLINED;
    }
    return FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL, ways[rules->shape]);
}

static int32_t result(const void *config, const void *state, const char **reason) {
    return puzzle_result(is_solved(config, state),
                         FLEX_PHRASE("colours-swapped", "the colours have changed places"), reason);
}

static void get_position(const void *config, const void *state, flex_position *position) {
    (void)config;
    for (uint32_t colour = 0; colour < 2; colour++) {
        position->pieces[colour][0] = ((const swap_state *)state)->pieces[colour];
    }
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    const uint32_t men = flex_count(((const swap_rules *)config)->homes[LIGHT]);
    for (uint32_t colour = 0; colour < 2; colour++) {
        if (flex_count(position->pieces[colour][0]) != men) {
            return FLEX_REFUSE(
                error, FLEX_ERROR_POSITION,
                FLEX_PHRASE("colour-counts", "there must be {0} pieces of each colour"),
                flex_number(men).text);
        }
        ((swap_state *)state)->pieces[colour] = position->pieces[colour][0];
    }
    return FLEX_OK;
}

/* What is left to do, counted at each line between two files or two ranks. */
typedef struct remaining_work {
    uint32_t crossings; /* pieces that must still cross such a line */
    uint32_t steps;     /* moves that must be steps, as jumps keep a piece on odd or even lines */
    bool overshot;      /* a piece would have to go a way that it may not */
} remaining_work;

FLEX_INLINE void add_axis(const swap_rules *rules, const swap_state *now, uint32_t forward,
                          uint64_t first_line, uint32_t lines, remaining_work *work) {
    for (uint32_t colour = 0; colour < 2; colour++) {
        int32_t behind = 0;
        int32_t on_odd_lines = 0;
        uint64_t line = first_line;
        for (uint32_t i = 0; i < lines; i++, line <<= step_of(forward)) {
            const int32_t surplus = (int32_t)flex_count(now->pieces[colour] & line) -
                                    (int32_t)flex_count(rules->homes[!colour] & line);
            behind += surplus;
            on_odd_lines += i % 2 ? surplus : 0;
            work->crossings += (uint32_t)abs(behind);
            work->overshot |= behind && !rules->open[forward + (behind < 0)][colour];
        }
        work->steps += (uint32_t)abs(on_odd_lines);
    }
}

static inline remaining_work measure(const swap_rules *rules, const swap_state *now) {
    remaining_work work = {0, 0, false};
    add_axis(rules, now, 0, rules->shape == ROW ? 1 : FLEX_FILE_A, rules->width, &work);
    if (rules->shape != ROW) {
        add_axis(rules, now, 2, FLEX_RANK_1, rules->height, &work);
    }
    return work;
}

static inline uint32_t distance_bound(const void *config, const void *state) {
    const remaining_work work = measure(config, state);
    return work.overshot ? (uint32_t)FLEX_UNSOLVABLE : (work.crossings + work.steps + 1) / 2;
}

/* Pieces advance by jumping, so those that still have to move should meet the other colour. */
static inline int32_t evaluate(const void *config, const void *state) {
    const swap_rules *rules = config;
    const swap_state *now = state;
    const remaining_work work = measure(rules, now);
    const uint64_t hole = hole_of(rules, now);
    const uint64_t misplaced =
        (now->pieces[LIGHT] & ~rules->homes[DARK]) | (now->pieces[DARK] & ~rules->homes[LIGHT]);
    return -(int32_t)(30 * work.crossings + 10 * work.steps + 20 * flex_count(misplaced) +
                      (misplaced && !(flex_adjacent(hole) & misplaced) ? 10 : 0) +
                      (work.overshot ? 2000 : 0));
}

DEFINE_RANK_BY_EVALUATION(swap_state, 1)

FLEX_INLINE uint64_t half_turn(const swap_rules *rules, uint64_t bits) {
    return flex_symmetry(bits, 3, 8, 8) >> (63 - flex_highest(rules->board));
}

FLEX_INLINE swap_state lesser(swap_state a, swap_state b) {
    const uint32_t colour = a.pieces[LIGHT] == b.pieces[LIGHT];
    return a.pieces[colour] < b.pieces[colour] ? a : b;
}

/* A half turn with the colours exchanged keeps every swap as it is. */
FLEX_INLINE swap_state lesser_turn(const swap_rules *rules, swap_state now) {
    return lesser(now, (swap_state){{half_turn(rules, now.pieces[DARK]),
                                     half_turn(rules, now.pieces[LIGHT])}});
}

static inline void canonical(const void *config, const void *state, void *least) {
    const swap_rules *rules = config;
    const swap_state *now = state;
    swap_state best = lesser_turn(rules, *now);
    if (rules->shape == CORNERS) {
        const swap_state mirrored = {
            {flex_transpose(now->pieces[LIGHT]), flex_transpose(now->pieces[DARK])}};
        best = lesser(best, lesser_turn(rules, mirrored));
    }
    *(swap_state *)least = best;
}

/* The hole's place, then the colours of the other cells but the last, which follows from them. */
FLEX_INLINE uint32_t colour_bits(const swap_rules *rules) { return flex_count(rules->board) - 2; }

static inline uint64_t pack(const void *config, const void *state) {
    const swap_rules *rules = config;
    const swap_state *now = state;
    const uint64_t hole = hole_of(rules, now);
    const uint64_t colours = flex_extract(now->pieces[LIGHT], rules->board ^ hole);
    return (uint64_t)flex_count(rules->board & (hole - 1)) << colour_bits(rules) |
           (colours & (flex_bit(colour_bits(rules)) - 1));
}

static inline void unpack(const void *config, uint64_t packed, void *state) {
    const swap_rules *rules = config;
    const uint32_t width = colour_bits(rules);
    const uint64_t full = rules->board ^ flex_bit(flex_select(rules->board, packed >> width));
    uint64_t colours = packed & (flex_bit(width) - 1);
    colours |= (uint64_t)(flex_count(colours) < flex_count(rules->homes[LIGHT])) << width;
    const uint64_t light = flex_deposit(colours, full);
    *(swap_state *)state = (swap_state){{light, full ^ light}};
}

static inline uint32_t predecessors(const void *config, const void *state, void *states) {
    swap_state *earlier = states;
    uint32_t count = 0;
    for (uint64_t pieces = movers(config, state, true); pieces;) {
        apply(config, state, flex_pop(&pieces), &earlier[count]);
        count += !is_solved(config, &earlier[count]);
    }
    return count;
}

static const flex_kernels kernels;
static const flex_hooks hooks = {
    .size = sizeof hooks,
    .kernels = &kernels,
    GROUP_HOOK_ENTRIES,
    .start = start,
    .mover = sole_mover,
    .apply = apply,
    .gesture = gesture,
    .get_position = get_position,
    .set_position = set_position,
    .result = result,
    .interpret = interpret,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .canonical = canonical,
    .pack = pack,
    .unpack = unpack,
    .predecessors = predecessors,
    .distance_bound = distance_bound,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE swap_state
#include "kernels/instantiate.h"

/* Finishes the rules from the board and light's ways. Light fills the cells before the middle one,
 * and dark moves the opposite ways. */
static int32_t lay_out(flex_setup *setup, swap_rules *rules, uint32_t light_ways) {
    const uint64_t middle = flex_bit(flex_highest(rules->board) / 2);
    rules->homes[LIGHT] = rules->board & (middle - 1);
    rules->homes[DARK] = half_turn(rules, rules->homes[LIGHT]);
    for (uint32_t direction = 0; direction < 4; direction++) {
        const uint64_t cells = light_ways >> direction & 1 ? rules->board : 0;
        rules->open[direction][LIGHT] = cells;
        rules->open[direction ^ 1][DARK] = cells;
    }
    const flex_grid grid = {
        sizeof grid, rules->width,  rules->height, rules->shape == ROW ? 16 : 8, 0,
        0,           &rules->board, NULL};
    setup->calls->add_grid(setup, &grid);
    flex_setup_piece(setup, 0, "light piece", 'O', FLEX_SHAPE_DISC, FLEX_WHITE);
    flex_setup_piece(setup, 0, "dark piece", 'X', FLEX_SHAPE_DISC, FLEX_BLACK);
    setup->state_size = sizeof(swap_state);
    setup->max_moves = 8;
    setup->packed_limit = (uint64_t)flex_count(rules->board) << colour_bits(rules);
    if (rules->shape == SQUARE) {
        setup->traits |= FLEX_TRAIT_ENDLESS;
    } else {
        /* Every move takes a piece nearer to its far corner. */
        setup->max_plies = flex_count(rules->board) * (rules->width + rules->height - 2);
    }
    return FLEX_OK;
}

static int32_t configure_square(flex_setup *setup, void *config, flex_error *error) {
    const uint32_t size = 3 + 2 * (uint32_t)flex_setup_option(setup, "size");
    (void)error;
    *(swap_rules *)config = (swap_rules){
        .board = flex_rectangle(size, size), .shape = SQUARE, .width = size, .height = size};
    return lay_out(setup, config, EAST | WEST | NORTH | SOUTH);
}

static int32_t configure_corners(flex_setup *setup, void *config, flex_error *error) {
    const uint32_t block = (uint32_t)flex_setup_option(setup, "block");
    const uint64_t square = flex_rectangle(block, block);
    (void)error;
    *(swap_rules *)config = (swap_rules){.board = square | square << 9 * (block - 1),
                                         .shape = CORNERS,
                                         .width = 2 * block - 1,
                                         .height = 2 * block - 1};
    return lay_out(setup, config, EAST | NORTH);
}

static int32_t configure_row(flex_setup *setup, void *config, flex_error *error) {
    const uint32_t length = 2 * (uint32_t)flex_setup_option(setup, "men") + 1;
    (void)error;
    *(swap_rules *)config =
        (swap_rules){.board = flex_bit(length) - 1, .shape = ROW, .width = length, .height = 1};
    return lay_out(setup, config, EAST);
}

#define SWAP_HEADER PUZZLE_HEADER, .config_size = sizeof(swap_rules), .hooks = &hooks
#define SWAP_MOVES                                                                                 \
    "Make the light and the dark pieces change places, in as few moves as you can. Move any "      \
    "piece, of either colour and in any order, into the one empty cell: by a step from an "        \
    "adjacent cell, or by a jump along a rank or a file over one piece of the other colour. "      \
    "Nothing is captured.\n\n"

static const flex_option square_options[] = {
    FLEX_CHOICE_OPTION("size", "5", "3|5|7", "the side of the board")};

FLEX_BUILTIN(swap_square) = {
    SWAP_HEADER,
    .id = "swap-square",
    .title = "Square swap",
    .number = "S8",
    .rules = SWAP_MOVES "Pieces move in all four directions, and the centre starts empty.\n\n"
                        "Ruling: light fills the ranks below the centre and the cells to its left, "
                        "and dark the rest.",
    FLEX_OPTIONS(square_options),
    .configure = configure_square,
};

static const flex_option corner_options[] = {
    FLEX_INTEGER_OPTION("block", "3", 3, 4, "the side of each of the two squares")};

FLEX_BUILTIN(swap_corners) = {
    SWAP_HEADER,
    .id = "swap-corners",
    .title = "Corner swap",
    .number = "S9",
    .rules = SWAP_MOVES "Two squares share one corner cell, which starts empty. Light fills the "
                        "lower one and moves only north or east; dark fills the upper one and "
                        "moves only south or west. The puzzle has failed when nothing can move.",
    FLEX_OPTIONS(corner_options),
    .configure = configure_corners,
};

static const flex_option row_options[] = {
    FLEX_INTEGER_OPTION("men", "4", 1, 7, "the number of pieces of each colour")};

FLEX_BUILTIN(swap_row) = {
    SWAP_HEADER,
    .id = "swap-row",
    .title = "Row swap",
    .number = "S10",
    .rules = SWAP_MOVES "The board is one rank with the empty cell in its middle. Light starts on "
                        "the left and moves only east, dark on the right and only west. The puzzle "
                        "has failed when nothing can move.",
    FLEX_OPTIONS(row_options),
    .configure = configure_row,
};
