/* Tiuc-tiuc: Nim, with the gaps between facing pieces as its heaps. */
#include "games/common/duel.h"

/* A move is the cell where the piece stops. */
enum { GROUP_COUNT = 1 };

/* Each file has one piece of each player, so this is the gaps. */
FLEX_INLINE uint64_t gaps(const duel_board *board, const duel *position) {
    return slide(duel_army(position, 0), duel_empty(board, position), NORTH);
}

FLEX_INLINE void find_groups(const void *config, const void *state, uint64_t *groups) {
    groups[0] = gaps(config, state);
}

DEFINE_GROUP_HOOKS(find_groups, GROUP_COUNT, GROUP_COUNT)

FLEX_INLINE uint64_t file_of(uint32_t cell) { return FLEX_FILE_A << (cell & 7); }

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    (void)config;
    const duel *position = state;
    const uint32_t to = move_cell(move);
    *(duel *)next = duel_after(position, (position->own & file_of(to)) | flex_bit(to), 0);
    return FLEX_IRREVERSIBLE;
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    (void)config;
    const uint32_t to = move_cell(move);
    flex_gesture_step(clicks, flex_lowest(((const duel *)state)->own & file_of(to)), to);
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    for (uint32_t file = 0; file < ((const duel_board *)config)->width; file++) {
        const uint64_t first = position->pieces[0][0] & file_of(file);
        const uint64_t second = position->pieces[1][0] & file_of(file);
        if (flex_count(first) != 1 || flex_count(second) != 1 || first > second) {
            return FLEX_REFUSE(
                error, FLEX_ERROR_POSITION,
                FLEX_PHRASE("facing-pair",
                            "file {0} must hold one piece of each player, First's the lower"),
                file_name(file).text);
        }
    }
    *(duel *)state = duel_of(position);
    return FLEX_OK;
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)move;
    return explain_step(
        ((const duel *)state)->own, ~duel_empty(config, state), bits, count,
        FLEX_PHRASE("slide-toward-enemy",
                    "a piece slides along its file toward the enemy, and never past him"),
        error);
}

FLEX_INLINE uint32_t nim_sum(uint64_t open) {
    uint32_t sum = 0;
    UNROLLED for (uint32_t file = 0; file < 8; file++) { sum ^= flex_count(open & file_of(file)); }
    return sum;
}

/* The size of the gap that a move to `to` leaves. */
FLEX_INLINE uint32_t gap_left(uint64_t open, uint32_t mover, uint32_t to) {
    const uint64_t below = flex_bit(to) - 1;
    return flex_count(open & file_of(to) & (mover ? below : ~below << 1));
}

FLEX_INLINE bool cancels(uint64_t open, uint32_t mover, uint32_t to, uint32_t sum) {
    return (flex_count(open & file_of(to)) ^ gap_left(open, mover, to)) == sum;
}

static void theory(const void *config, const void *state, flex_theory *proved) {
    const uint64_t open = gaps(config, state);
    const uint32_t sum = nim_sum(open);
    prove_winner(proved, sum != 0, FLEX_NO_MOVE,
                 "The gaps between facing pieces are heaps of Nim: move so that their sizes, "
                 "added in binary without carrying, come to zero.");
    for (uint64_t cells = sum ? open : 0; cells && proved->move == FLEX_NO_MOVE;) {
        const uint32_t to = flex_pop(&cells);
        if (cancels(open, duel_mover(config, state), to, sum)) {
            proved->move = to;
        }
    }
}

/* The winner wants small gaps, the loser large ones. */
static inline int32_t evaluate(const void *config, const void *state) {
    const uint64_t open = gaps(config, state);
    const int32_t margin = 2000 - 20 * signed_count(open);
    return nim_sum(open) ? margin : -margin;
}

static inline void rank_moves(const void *config, const void *state, const flex_move *moves,
                              uint32_t count, int32_t *ranks) {
    const uint64_t open = gaps(config, state);
    const uint32_t sum = nim_sum(open);
    const uint32_t mover = duel_mover(config, state);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t to = move_cell(moves[i]);
        ranks[i] = 8 * cancels(open, mover, to, sum) + (int32_t)gap_left(open, mover, to);
    }
}

/* Only the sizes of the gaps matter: First's pieces go home, and the gaps are sorted. */
static inline void canonical(const void *config, const void *state, void *least) {
    const duel_board *board = config;
    const uint64_t open = gaps(board, state);
    uint32_t files_with[8] = {0};
    for (uint32_t file = 0; file < board->width; file++) {
        files_with[flex_count(open & file_of(file))]++;
    }
    uint64_t second = 0;
    for (uint32_t gap = 0, file = 0; gap < 7; file += files_with[gap++]) {
        second |= files_with[gap] ? (flex_bit(files_with[gap]) - 1) << (8 * gap + 8 + file) : 0;
    }
    *(duel *)least = duel_mover(config, state) ? (duel){second, board->start[0], 1, 0}
                                               : (duel){board->start[0], second, 0, 0};
}

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    const uint32_t width = (uint32_t)flex_setup_option(setup, "width");
    const uint32_t height = (uint32_t)flex_setup_option(setup, "height");
    duel_configure(setup, config, width, height, 1, 0);
    setup->max_moves = setup->max_plies = width * (height - 2);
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
    FLEX_INTEGER_OPTION("width", "8", 1, 8, "files"),
    FLEX_INTEGER_OPTION("height", "8", 3, 8, "ranks"),
};

FLEX_BUILTIN(tiuc_tiuc) = {
    FLEX_RULES_HEADER,
    .id = "tiuc-tiuc",
    .title = "Tiuc-tiuc",
    .original_name = "Tiuc-tiuc",
    .source = FLEX_BOOKLET,
    .number = "19",
    .family = "blocking",
    .rules = "First's pieces line the bottom rank and Second's the top one. On your turn, slide "
             "one of yours along its file toward the enemy piece, as far as you like over empty "
             "cells. Nothing goes back and nothing jumps. Whoever cannot move loses.",
    FLEX_OPTIONS(options),
    .config_size = sizeof(duel_board),
    .configure = configure,
    .hooks = &hooks,
};
