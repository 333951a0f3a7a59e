/* Flank: capture a piece by standing on both sides of it. */
#include "games/capturing/small_board.h"

/* A ban is the two points of a player's last step, which he may not take back. It is dropped once
 * that step is impossible anyway, so that positions which play alike are equal. */
typedef struct flank {
    small_duel pieces;
    uint32_t own_ban; /* repetition does not compare the bans */
    uint32_t other_ban;
} flank;

enum { GROUP_COUNT = 1, ARMY = 4 };

FLEX_INLINE void find_groups(const void *config, const void *state, uint64_t *groups) {
    (void)config;
    const flank *position = state;
    const uint32_t own = position->pieces.own;
    const uint32_t ban = position->own_ban;
    groups[0] = small_steps(own, small_empty(&position->pieces)) & ~small_steps(ban, ban);
}

DEFINE_GROUP_HOOKS(find_groups, GROUP_COUNT, GROUP_COUNT)

/* The pieces of `enemy` that lie between `point` and one of `army`. */
FLEX_INLINE uint32_t flanked(uint32_t point, uint32_t army, uint32_t enemy) {
    uint32_t between = 0;
    UNROLLED for (uint32_t way = NORTH; way <= WEST; way++) {
        between |= small_step(point, way) & small_step(army, way ^ 1);
    }
    return between & enemy;
}

/* The points from which a piece of `army` would capture. */
FLEX_INLINE uint32_t flanking_points(uint32_t army, uint32_t enemy) {
    uint32_t points = 0;
    UNROLLED for (uint32_t way = NORTH; way <= WEST; way++) {
        points |= small_step(small_step(army, way) & enemy, way);
    }
    return points;
}

FLEX_INLINE uint32_t step_points(flex_move move) {
    return 1U << small_target(move) | 1U << small_origin(move, 1);
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    (void)config;
    const flank *position = state;
    const uint32_t to = 1U << small_target(move);
    const uint32_t captured = flanked(to, position->pieces.own, position->pieces.other);
    const uint32_t ban = position->other_ban & (to | captured) ? 0 : position->other_ban;
    *(flank *)next = (flank){small_after(&position->pieces, step_points(move), captured), ban,
                             step_points(move)};
    return capture_effect(captured);
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    (void)config;
    (void)state;
    flex_gesture_step(clicks, small_origin(move, 1), small_target(move));
}

/* Each player has two fields: where his last step began, and where it ended. */
static void get_position(const void *config, const void *state, flex_position *position) {
    const flank *now = state;
    small_get_position(config, state, position);
    for (uint32_t player = 0; player < 2; player++) {
        const uint32_t ban = player == now->pieces.mover ? now->own_ban : now->other_ban;
        const uint64_t army = position->pieces[player][0];
        if (ban) {
            position->fields[2 * player] = (int32_t)flex_lowest(ban & ~army) + 1;
            position->fields[2 * player + 1] = (int32_t)flex_lowest(ban & army) + 1;
        }
    }
}

FLEX_INLINE uint32_t point_of(int32_t field) {
    return field >= 1 && field <= 16 ? 1U << (field - 1) : 0;
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    flank *now = state;
    const int32_t status = small_set_position(config, position, state, error);
    for (uint32_t player = 0; player < 2 && status == FLEX_OK; player++) {
        const uint32_t from = point_of(position->fields[2 * player]);
        const uint32_t to = point_of(position->fields[2 * player + 1]);
        const uint32_t piece = to & (uint32_t)position->pieces[player][0];
        if ((from | to) && !(small_adjacent(piece) & from & small_empty(&now->pieces))) {
            return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                               FLEX_PHRASE("last-step-fields",
                                           "from{0} and to{1} must name an empty point and a "
                                           "piece of that player's next to it"),
                               flex_number(player + 1).text, flex_number(player + 1).text);
        }
        *(player == position->mover ? &now->own_ban : &now->other_ban) = from | to;
    }
    return status;
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)config;
    (void)move;
    const flank *position = state;
    const bool banned = count == 2 && position->own_ban &&
                        (point_of(bits[0] + 1) | point_of(bits[1] + 1)) == position->own_ban;
    return explain_step(
        position->pieces.own, position->pieces.own | position->pieces.other, bits, count,
        banned ? FLEX_PHRASE("no-taking-back", "you may not take your last move straight back")
               : FLEX_PHRASE("line-step", "a piece steps along a line to the next point"),
        error);
}

static void prompt(const void *config, const void *state, flex_message *message) {
    (void)config;
    const flank *position = state;
    if (position->own_ban) {
        const uint32_t from = flex_lowest(position->own_ban & position->pieces.own);
        const uint32_t to = flex_lowest(position->own_ban & ~(uint32_t)position->pieces.own);
        FLEX_SAY(message, FLEX_PHRASE("step-barred", "you may not step back from {0} to {1}"),
                 cell_name(from + from / 4 * 4).text, cell_name(to + to / 4 * 4).text);
    }
}

FLEX_INLINE uint64_t capturing_steps(const flank *position) {
    uint64_t steps;
    find_groups(NULL, position, &steps);
    return steps & in_every_way(flanking_points(position->pieces.own, position->pieces.other));
}

static inline uint32_t noisy_moves(const void *config, const void *state, flex_move *moves) {
    (void)config;
    return flex_list_bits(capturing_steps(state), 0, moves);
}

FLEX_INLINE int32_t army_value(const flank *position, int32_t per_threat) {
    const uint32_t army = position->pieces.own;
    return 100 * signed_count(army) + 6 * (int32_t)count_group_moves(NULL, position) +
           4 * signed_count(army & SMALL_CENTRE) +
           per_threat * signed_count(capturing_steps(position));
}

static inline int32_t evaluate(const void *config, const void *state) {
    (void)config;
    const flank *position = state;
    const flank waiting = {small_after(&position->pieces, 0, 0), position->other_ban,
                           position->own_ban};
    return army_value(position, 30) - army_value(&waiting, 12);
}

static inline void rank_moves(const void *config, const void *state, const flex_move *moves,
                              uint32_t count, int32_t *ranks) {
    (void)config;
    const uint64_t capturing = capturing_steps(state);
    for (uint32_t i = 0; i < count; i++) {
        ranks[i] = (int32_t)(2 * (capturing >> moves[i] & 1)) +
                   (SMALL_CENTRE >> small_target(moves[i]) & 1);
    }
}

FLEX_INLINE uint64_t boards_of(const flank *position) {
    return position->own_ban | (uint64_t)position->other_ban << 16 |
           (uint64_t)position->pieces.own << 32 | (uint64_t)position->pieces.other << 48;
}

FLEX_INLINE flank flank_of(uint64_t boards, uint32_t mover) {
    return (flank){{(uint16_t)(boards >> 32), (uint16_t)(boards >> 48), mover},
                   (uint16_t)boards,
                   (uint16_t)(boards >> 16)};
}

static inline void canonical(const void *config, const void *state, void *least) {
    uint64_t images[8];
    small_mirrors(boards_of(state), images);
    small_mirrors(small_transpose(boards_of(state)), images + 4);
    uint64_t boards = images[0];
    UNROLLED for (uint32_t i = 1; i < 8; i++) { boards = lesser(boards, images[i]); }
    *(flank *)least = flank_of(boards, small_mover(config, state));
}

/* A ban has two bits or none, which leaves the parity of its bits to hold the mover. */
static inline uint64_t pack(const void *config, const void *state) {
    return boards_of(state) ^ small_mover(config, state);
}

static inline void unpack(const void *config, uint64_t packed, void *state) {
    (void)config;
    const uint32_t mover = flex_count(packed & SMALL_POINTS) & 1;
    *(flank *)state = flank_of(packed ^ mover, mover);
}

/* Lists no ban, and then each that `army` could be under and that touches `touched`. */
FLEX_INLINE uint32_t list_bans(uint32_t army, uint32_t empty, uint32_t touched, uint32_t *bans) {
    uint32_t count = 1;
    bans[0] = 0;
    for (uint64_t steps = touched ? small_steps(army, empty) : 0; steps;) {
        bans[count] = step_points(flex_pop(&steps));
        count += (bans[count] & touched) != 0;
    }
    return count;
}

/* Adds the positions before the other's last step, if it took `captured`. */
FLEX_INLINE flank *add_earlier(const flank *position, uint32_t captured, flank *before) {
    const uint32_t last_step = position->other_ban;
    const small_duel pieces = {(uint16_t)(position->pieces.other ^ last_step),
                               (uint16_t)(position->pieces.own | captured),
                               position->pieces.mover ^ 1};
    const uint32_t empty = small_empty(&pieces);
    const uint32_t lifting = position->own_ban ? 0 : (last_step & empty) | captured;
    uint32_t own_bans[4 * ARMY + 1];
    uint32_t other_bans[4 * ARMY + 1];
    const uint32_t own_count = list_bans(pieces.own, empty, SMALL_POINTS, own_bans);
    const uint32_t other_count = list_bans(pieces.other, empty, lifting, other_bans);
    other_bans[0] = position->own_ban;
    for (uint32_t i = 0; i < own_count; i++) {
        for (uint32_t j = 0; j < other_count && own_bans[i] != last_step; j++) {
            *before++ = (flank){pieces, own_bans[i], other_bans[j]};
        }
    }
    return before;
}

static inline uint32_t predecessors(const void *config, const void *state, void *states) {
    (void)config;
    const flank *position = state;
    const uint32_t own = position->pieces.own;
    const uint32_t other = position->pieces.other;
    const uint32_t to = position->other_ban & other;
    if (!to || (position->own_ban & position->other_ban) || flanked(to, other, own)) {
        return 0;
    }
    const uint32_t vacant =
        small_empty(&position->pieces) & ~position->own_ban & ~position->other_ban;
    const uint32_t victims = flanked(to, other, vacant);
    flank *before = add_earlier(position, 0, states);
    for (uint32_t captured = victims; captured; captured = (captured - 1) & victims) {
        if (flex_count(own | captured) <= ARMY) {
            before = add_earlier(position, captured, before);
        }
    }
    return (uint32_t)(before - (flank *)states);
}

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    static const char *const fields[4] = {"from1", "to1", "from2", "to2"};
    small_configure(setup, config, ARMY / 4);
    for (uint32_t field = 0; field < 4; field++) {
        flex_setup_field(setup, FLEX_FIELD_SITE, fields[field], 0, NULL);
    }
    setup->state_size = sizeof(flank);
    setup->compared_size = sizeof(small_duel);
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
    .get_position = get_position,
    .set_position = set_position,
    .interpret = interpret,
    .prompt = prompt,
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
#define KERNEL_STATE flank
#include "kernels/instantiate.h"

FLEX_BUILTIN(flank) = {
    FLEX_RULES_HEADER,
    .id = "flank",
    .title = "Flank",
    .original_name = "În flanc",
    .source = FLEX_BOOKLET,
    .number = "46",
    .family = "capturing",
    .rules = "Each player has four pieces. Ruling: they start on the two outer ranks. On your "
             "turn, step a piece along a line to the next point, which must be empty. You may not "
             "simply take back your own last move.\n\n"
             "The piece that has moved captures every single enemy piece that now stands directly "
             "between it and another of yours, on a rank or a file. Ruling: only the player who "
             "moves captures, so it is safe to step between two enemies.\n\n"
             "Whoever cannot move, or has no piece left, loses. A position counts as repeated "
             "whatever the last moves were.",
    .quiet_limit = 100,
    .config_size = sizeof(small_board),
    .configure = configure,
    .hooks = &hooks,
};
