#include "games/reversi/small_board.h"

#include "games/common/hook_parts.h"

FLEX_INLINE uint32_t other_hand(const reversi_config *rules, const reversi_state *now) {
    return rules->classic ? flex_count(small_empty(rules, now->board)) - reversi_own_hand(now) : 0;
}

FLEX_INLINE reversi_state after_passing(const reversi_config *rules, const reversi_state *now) {
    return (reversi_state){discs_pass(now->board),
                           !reversi_mover(now) + 2 * other_hand(rules, now)};
}

FLEX_INLINE uint64_t placements(const reversi_config *rules, const reversi_state *now) {
    const uint64_t open_centre = rules->classic ? discs_empty(now->board) & rules->centre : 0;
    if (rules->classic && !reversi_own_hand(now)) {
        return 0;
    }
    return open_centre ? open_centre : small_moves(rules, now->board);
}

static void start(const void *config, void *state) {
    const reversi_config *rules = config;
    const uint64_t black = rules->centre & ~FLEX_DARK_CELLS;
    *(reversi_state *)state = rules->classic ? (reversi_state){{0, 0}, flex_count(rules->cells)}
                                             : (reversi_state){{black, rules->centre ^ black}, 0};
}

static inline uint32_t mover(const void *config, const void *state) {
    (void)config;
    return reversi_mover(state);
}

static inline uint32_t moves(const void *config, const void *state, flex_move *list) {
    const uint64_t cells = placements(config, state);
    if (cells) {
        return flex_list_bits(cells, 0, list);
    }
    const reversi_state passed = after_passing(config, state);
    list[0] = DISCS_PASS;
    return placements(config, &passed) != 0;
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    reversi_state after = after_passing(config, state);
    if (move != DISCS_PASS) {
        after.board = discs_play(((const reversi_state *)state)->board, (uint32_t)move);
    }
    *(reversi_state *)next = after;
    return FLEX_PROGRESS | FLEX_IRREVERSIBLE;
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)move;
    return reversi_explain(config, state, placements(config, state), bits, count, error);
}

static inline int32_t margin(const void *config, const void *state) {
    return small_margin(config, (discs){reversi_discs_of(state, 0), reversi_discs_of(state, 1)});
}

static inline int32_t result(const void *config, const void *state, const char **reason) {
    return reversi_result(margin(config, state), reason);
}

static inline int32_t evaluate(const void *config, const void *state) {
    return small_value(config, ((const reversi_state *)state)->board, placements(config, state));
}

DEFINE_RANK_BY_EVALUATION(reversi_state, -1)

static inline void canonical(const void *config, const void *state, void *least) {
    const uint32_t size = ((const reversi_config *)config)->size;
    const reversi_state *now = state;
    uint64_t image[2];
    least_image((const uint64_t[]){now->board.own, now->board.other}, IMAGES_ALL, size, size,
                image);
    *(reversi_state *)least = (reversi_state){{image[0], image[1]}, now->turn};
}

static const flex_kernels kernels;
static const flex_hooks hooks = {
    .size = sizeof hooks,
    .kernels = &kernels,
    .start = start,
    .mover = mover,
    .moves = moves,
    .apply = apply,
    .gesture = click_move,
    .get_position = reversi_get_position,
    .set_position = reversi_set_position,
    .result = result,
    .scores = reversi_scores,
    .margin = margin,
    .interpret = interpret,
    .prompt = reversi_prompt,
    .format_position = reversi_format_position,
    .parse_position = reversi_parse_position,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .canonical = canonical,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE reversi_state
#define KERNEL_SOLVE FLEX_PATH(flex_small_othello_solver)
#include "kernels/instantiate.h"

void FLEX_PATH(flex_reversi_use_small_board)(flex_setup *setup, reversi_config *rules) {
    const uint64_t ends = 1 | flex_bit(rules->size - 1);
    rules->corners = ends | ends << 8 * (rules->size - 1);
    rules->edge = rules->cells & ~(flex_rectangle(rules->size - 2, rules->size - 2) << 9);
    setup->hooks = &hooks;
}
