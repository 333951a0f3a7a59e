/* Phalanx: rows of pieces march along their own line. */
#include "games/common/duel.h"

/* A move is the tail's cell. Its group is 8 for each cell of advance beyond the first (a line has
 * no room for more than three), 4 for a march toward a1, and the axis. */
enum { AXES = 4, GROUP_COUNT = 3 * 2 * AXES };

static const uint64_t axis_strides[AXES] = {8, 1, 9, 7};

FLEX_INLINE uint64_t shift_back(uint64_t bits, uint64_t distance, bool down) {
    return down ? bits << distance : bits >> distance;
}

/* One loop without branches, which compilers turn into vector code. */
FLEX_INLINE void find_tails(uint64_t own, uint64_t empty, uint64_t targets, bool down,
                            uint64_t *groups) {
    static const uint64_t can_go_on[2][AXES] = {
        {UINT64_MAX, ~FLEX_FILE_H, ~FLEX_FILE_H, ~FLEX_FILE_A},
        {UINT64_MAX, ~FLEX_FILE_A, ~FLEX_FILE_A, ~FLEX_FILE_H}};
    for (size_t axis = 0; axis < AXES; axis++) {
        const uint64_t stride = axis_strides[axis];
        const uint64_t inside = can_go_on[down][axis];
        /* The pieces with at least one, two and four of their own straight ahead. */
        const uint64_t behind_1 = own & inside & shift_back(own, stride, down);
        const uint64_t behind_2 = behind_1 & shift_back(behind_1, stride, down);
        const uint64_t behind_4 = behind_2 & shift_back(behind_2, 2 * stride, down);
        uint64_t long_enough = behind_1;
        uint64_t stops = targets;
        UNROLLED for (size_t advance = 0; advance < 3; advance++) {
            const uint64_t has_room = inside & shift_back(stops, stride, down);
            uint64_t rows = own & has_room;
            rows |= behind_1 & shift_back(rows, stride, down);
            rows |= behind_2 & shift_back(rows, 2 * stride, down);
            rows |= behind_4 & shift_back(rows, 4 * stride, down);
            groups[2 * AXES * advance + axis] = rows & long_enough;
            long_enough &= shift_back(long_enough, stride, down);
            stops = has_room & empty;
        }
    }
}

/* The moves whose head stops on one of `targets`. */
FLEX_INLINE void find_marches(const duel *position, uint64_t targets, uint64_t *groups) {
    const uint64_t empty = ~(position->own | position->other);
    find_tails(position->own, empty, targets, false, groups);
    find_tails(position->own, empty, targets, true, groups + AXES);
}

FLEX_INLINE void find_groups(const void *config, const void *state, uint64_t *groups) {
    find_marches(state, ((const duel_board *)config)->cells & ~((const duel *)state)->own, groups);
}

DEFINE_GROUP_HOOKS(find_groups, GROUP_COUNT, GROUP_COUNT)

/* The cells that a move changes for the mover: as many left at the tail as entered at the head. */
FLEX_INLINE uint64_t march(uint64_t own, flex_move move) {
    /* Cells a stride apart, from a1 up and from h8 down. */
    static const uint64_t rays[2][AXES] = {
        {FLEX_FILE_A, FLEX_RANK_1, UINT64_C(0x8040201008040201), UINT64_C(0x0002040810204081)},
        {FLEX_FILE_H, FLEX_RANK_8, UINT64_C(0x8040201008040201), UINT64_C(0x8102040810204000)}};
    const uint32_t tail = move_cell(move);
    const uint32_t axis = move_group(move) % AXES;
    const uint32_t span = move_group(move) / (2 * AXES) * (uint32_t)axis_strides[axis];
    const uint64_t block = rays[0][axis] & (flex_bit(span + 1) - 1);
    const uint32_t above = flex_lowest((rays[0][axis] << tail & ~own) | flex_bit(63));
    const uint32_t below = flex_highest((rays[1][axis] >> (63 - tail) & ~own) | 1);
    const uint32_t down = move_group(move) / AXES % 2;
    return (block << (tail - down * span)) | (block << (above + down * (below - span - above)));
}

static inline uint32_t noisy_moves(const void *config, const void *state, flex_move *moves) {
    (void)config;
    uint64_t groups[GROUP_COUNT];
    find_marches(state, ((const duel *)state)->other, groups);
    return list_groups(groups, GROUP_COUNT, moves);
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    (void)config;
    const duel *position = state;
    const uint64_t changed = march(position->own, move);
    *(duel *)next = duel_after(position, changed, changed);
    return capture_effect(changed & position->other);
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    (void)config;
    const uint64_t changed = march(((const duel *)state)->own, move);
    const uint32_t tail = move_cell(move);
    flex_gesture_step(clicks, tail, flex_lowest(changed) + flex_highest(changed) - tail);
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)config;
    (void)move;
    return explain_step(
        ((const duel *)state)->own, 0, bits, count,
        FLEX_PHRASE("phalanx-move",
                    "name the tail of a row of two or more, and the cell where its head stops: on "
                    "the same line, over empty cells, by fewer cells than it has pieces"),
        error);
}

static void click_purpose(const void *config, const void *state, flex_move move, uint32_t index,
                          uint32_t bit, flex_message *message) {
    (void)config;
    (void)move;
    const char *head =
        ((const duel *)state)->other & flex_bit(bit)
            ? FLEX_PHRASE("click-head-captures", "capture the piece on {0} with the head")
            : FLEX_PHRASE("click-head", "stop the head on {0}");
    FLEX_SAY(message,
             index ? head : FLEX_PHRASE("click-tail", "march the phalanx whose tail is on {0}"),
             cell_name(bit).text);
}

/* Room to march, rows to march with and enemies under attack. */
FLEX_INLINE int32_t army_value(const duel_board *board, uint64_t army, uint64_t enemy,
                               int32_t per_threat) {
    const uint64_t empty = board->cells & ~(army | enemy);
    const uint64_t centre = inner_cells(board, board->width > 5 ? 2 : 1);
    uint64_t attacked = 0;
    int32_t links = 0;
    UNROLLED for (uint32_t way = 0; way < 8; way++) {
        const uint64_t pairs = army & step(army, way);
        const uint64_t triples = army & step(pairs, way);
        attacked |= step(pairs | (step(triples, way) & empty), way);
        links += way & 1 ? signed_count(pairs) : 0;
    }
    return 100 * signed_count(army) + 2 * links + 2 * signed_count(attacked & empty) +
           4 * signed_count(army & centre) + per_threat * signed_count(attacked & enemy);
}

static inline int32_t evaluate(const void *config, const void *state) {
    const duel *position = state;
    return army_value(config, position->own, position->other, 20) -
           army_value(config, position->other, position->own, 10);
}

static inline void rank_moves(const void *config, const void *state, const flex_move *moves,
                              uint32_t count, int32_t *ranks) {
    const duel *position = state;
    const uint64_t inner = inner_cells(config, 1);
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t changed = march(position->own, moves[i]);
        ranks[i] = 100 * signed_count(changed & position->other) +
                   signed_count((changed ^ position->own) & inner);
    }
}

static inline void canonical(const void *config, const void *state, void *least) {
    *(duel *)least = duel_least_image(config, state, IMAGES_ALL);
}

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    duel_board *board = config;
    const uint32_t size = (uint32_t)flex_setup_option(setup, "size");
    duel_configure(setup, board, size, size, 2, 0);
    duel_allow_larger_start(setup, board);
    /* A line gives at most 5 moves for every 2 pieces on it, and each piece is on 4 lines. */
    setup->max_moves = board->largest_army * 4 * 5 / 2;
    setup->traits |= FLEX_TRAIT_SCORED;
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
    .set_position = duel_set_position,
    .result = duel_more_pieces,
    .scores = duel_count_pieces,
    .interpret = interpret,
    .click_purpose = click_purpose,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .noisy_moves = noisy_moves,
    .canonical = canonical,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE duel
#include "kernels/instantiate.h"

static const flex_option options[] = {
    FLEX_INTEGER_OPTION("size", "8", 4, 8, "cells along each side of the board")};

FLEX_BUILTIN(phalanx) = {
    FLEX_RULES_HEADER,
    .id = "phalanx",
    .title = "Phalanx",
    .original_name = "Falanga",
    .source = FLEX_BOOKLET,
    .number = "9",
    .family = "capturing",
    .rules = "Each army fills the two ranks on its side. Pieces move only as a phalanx: two or "
             "more of your own that touch in a rank, a file or a diagonal. Ruling: it may be just "
             "part of a longer row.\n\n"
             "A phalanx marches along its own line, either way, by fewer cells than it has pieces. "
             "Its head crosses only empty cells, but may stop on an enemy piece, and captures it. "
             "To move, name the cell that the tail leaves and the cell where the head stops.\n\n"
             "The game ends when the player to move cannot. Ruling: whoever then has more pieces "
             "wins, and the quiet limit takes the place of the players' agreement to stop.",
    FLEX_OPTIONS(options),
    .quiet_limit = 100,
    .config_size = sizeof(duel_board),
    .configure = configure,
    .hooks = &hooks,
};
