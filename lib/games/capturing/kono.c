/* Four-field kono: jump your own piece to land on the enemy's. */
#include "games/capturing/small_board.h"

/* Steps end on empty points and jumps on enemies, so one group holds both. */
enum { GROUP_COUNT = 1, ARMY = 8 };

FLEX_INLINE uint64_t jumps(uint32_t army, uint32_t targets) {
    return step_every_way(small_steps(army, army)) & in_every_way(targets);
}

FLEX_INLINE void find_groups(const void *config, const void *state, uint64_t *groups) {
    (void)config;
    const small_duel *position = state;
    groups[0] =
        small_steps(position->own, small_empty(position)) | jumps(position->own, position->other);
}

DEFINE_GROUP_HOOKS(find_groups, GROUP_COUNT, GROUP_COUNT)

FLEX_INLINE uint32_t captures(const small_duel *position, flex_move move) {
    return position->other >> small_target(move) & 1;
}

FLEX_INLINE uint32_t origin(const small_duel *position, flex_move move) {
    return small_origin(move, 1 + captures(position, move));
}

static inline uint64_t pack(const void *config, const void *state) {
    (void)config;
    const small_duel *position = state;
    return position->own | (uint64_t)position->other << 16 | (uint64_t)position->mover << 32;
}

static inline void unpack(const void *config, uint64_t packed, void *state) {
    (void)config;
    *(small_duel *)state =
        (small_duel){(uint16_t)packed, (uint16_t)(packed >> 16), (uint32_t)(packed >> 32)};
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    /* Written as one word, since that is how it is hashed and turned next. */
    const uint64_t packed = pack(config, state);
    const uint64_t to = flex_bit(small_target(move));
    const uint64_t own = (packed & SMALL_POINTS) ^ to ^ flex_bit(origin(state, move));
    const uint64_t other = packed >> 16 & SMALL_POINTS & ~to;
    unpack(config, other | own << 16 | (packed >> 32 ^ 1) << 32, next);
    return capture_effect(captures(state, move));
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    (void)config;
    flex_gesture_step(clicks, origin(state, move), small_target(move));
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)config;
    (void)move;
    const small_duel *position = state;
    return explain_step(position->own, position->own, bits, count,
                        FLEX_PHRASE("kono-move", "a piece steps to an adjacent empty point, or "
                                                 "jumps one piece of its own side onto an enemy"),
                        error);
}

static inline uint32_t noisy_moves(const void *config, const void *state, flex_move *moves) {
    (void)config;
    const small_duel *position = state;
    return flex_list_bits(jumps(position->own, position->other), 0, moves);
}

FLEX_INLINE int32_t army_value(uint32_t army, uint32_t enemy, int32_t per_threat) {
    return 100 * signed_count(army) + per_threat * signed_count(jumps(army, enemy)) +
           6 * signed_count(small_steps(army, SMALL_POINTS ^ army ^ enemy)) +
           3 * signed_count(jumps(army, ~army & SMALL_POINTS));
}

static inline int32_t evaluate(const void *config, const void *state) {
    (void)config;
    const small_duel *position = state;
    return army_value(position->own, position->other, 20) -
           army_value(position->other, position->own, 10);
}

static inline void rank_moves(const void *config, const void *state, const flex_move *moves,
                              uint32_t count, int32_t *ranks) {
    (void)config;
    for (uint32_t i = 0; i < count; i++) {
        ranks[i] =
            (int32_t)(2 * captures(state, moves[i])) + (SMALL_CENTRE >> small_target(moves[i]) & 1);
    }
}

static inline void canonical(const void *config, const void *state, void *least) {
    const uint64_t packed = pack(config, state);
    const uint64_t armies = (uint32_t)packed;
    uint64_t images[4];
    small_mirrors(armies | small_transpose(armies) << 32, images);
    uint64_t smallest = armies;
    UNROLLED for (uint32_t i = 0; i < 4; i++) {
        smallest = lesser(smallest, lesser((uint32_t)images[i], images[i] >> 32));
    }
    unpack(config, packed ^ armies ^ smallest, least);
}

static inline uint32_t predecessors(const void *config, const void *state, void *states) {
    (void)config;
    const small_duel *position = state;
    const uint32_t empty = small_empty(position);
    small_duel *before = states;
    /* A move taken back looks like one made, but that a jump ends on an empty point. */
    for (uint64_t back = small_steps(position->other, empty); back;) {
        const flex_move move = flex_pop(&back);
        const uint32_t moved = 1U << small_target(move) | 1U << small_origin(move, 1);
        *before++ =
            (small_duel){(uint16_t)(position->other ^ moved), position->own, position->mover ^ 1};
    }
    for (uint64_t back = flex_count(position->own) < ARMY ? jumps(position->other, empty) : 0;
         back;) {
        const flex_move move = flex_pop(&back);
        const uint32_t victim = 1U << small_origin(move, 2);
        *before++ = (small_duel){(uint16_t)(position->other ^ victim ^ 1U << small_target(move)),
                                 (uint16_t)(position->own | victim), position->mover ^ 1};
    }
    return (uint32_t)(before - (small_duel *)states);
}

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    small_configure(setup, config, ARMY / 4);
    setup->state_size = sizeof(small_duel);
    return FLEX_OK;
}

static const flex_kernels kernels;
static const flex_hooks hooks = {
    .size = sizeof hooks,
    .kernels = &kernels,
    GROUP_HOOK_ENTRIES,
    .start = small_start,
    .mover = small_mover,
    .apply = apply,
    .gesture = gesture,
    .get_position = small_get_position,
    .set_position = small_set_position,
    .interpret = interpret,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .noisy_moves = noisy_moves,
    .canonical = canonical,
    .pack = pack,
    .unpack = unpack,
    .predecessors = predecessors,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE small_duel
#include "kernels/instantiate.h"

FLEX_BUILTIN(kono) = {
    FLEX_RULES_HEADER,
    .id = "kono",
    .title = "Four-field kono",
    .original_name = "Ko-no în patru",
    .source = FLEX_BOOKLET,
    .number = "45",
    .family = "capturing",
    .rules = "The board starts full, with each army on its own half. On your turn, either step a "
             "piece along a line to the next point, if that is empty, or capture: jump along a "
             "line over one piece of your own and land on an enemy piece just behind it. You "
             "never have to capture.\n\n"
             "Whoever cannot move, or has no piece left, loses.",
    .quiet_limit = 100,
    .config_size = sizeof(small_board),
    .configure = configure,
    .hooks = &hooks,
};
