/* Crossing. Every piece keeps to its own track, so a position is how far each has come. */
#include "games/races/crossing_bitwise.h"

FLEX_INLINE uint32_t step_of(uint64_t player) { return player ? 1 : 8; }

FLEX_INLINE uint64_t ahead(const crossing_rules *rules, uint64_t player, uint64_t cells) {
    return rules->board & (player ? flex_east(cells) : flex_north(cells));
}

FLEX_INLINE uint64_t behind(uint64_t player, uint64_t cells) {
    return player ? flex_west(cells) : flex_south(cells);
}

/* Where the piece on `cell` began. */
FLEX_INLINE uint64_t track_start(uint64_t player, uint32_t cell) {
    return flex_bit(cell & (player ? 56 : 7));
}

/* A move of two cells is listed only where it differs from that of one. */
enum { ONE_CELL, TWO_CELLS, GROUP_COUNT };

FLEX_INLINE void find_groups(const void *config, const void *state, uint64_t *groups) {
    const crossing_rules *rules = config;
    const race_state *now = state;
    const uint64_t enemy = now->pieces[!now->mover];
    const uint64_t own = enemy ? now->pieces[now->mover] : 0;
    groups[ONE_CELL] = own;
    groups[TWO_CELLS] = own & behind(now->mover, rules->board & ~enemy);
}

DEFINE_GROUP_HOOKS(find_groups, GROUP_COUNT, GROUP_COUNT)

static void start(const void *config, void *state) {
    memcpy(state, ((const crossing_rules *)config)->starts, 2 * sizeof(uint64_t));
}

/* The cell where the piece stops, or nothing if it leaves the board. */
FLEX_INLINE uint64_t end_of(const crossing_rules *rules, const race_state *now, flex_move move) {
    const uint64_t one = ahead(rules, now->mover, flex_bit(move_cell(move)));
    return move_group(move) == TWO_CELLS ? ahead(rules, now->mover, one) : one;
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    const race_state *now = state;
    const uint64_t to = end_of(config, now, move);
    const uint64_t met = to & now->pieces[!now->mover];
    *(race_state *)next = race_after(now, flex_bit(move_cell(move)) | to,
                                     met ? met | track_start(!now->mover, flex_lowest(met)) : 0);
    return to ? FLEX_QUIET : FLEX_PROGRESS | FLEX_IRREVERSIBLE;
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    const uint64_t to = end_of(config, state, move);
    flex_gesture_step(clicks, move_cell(move), to ? flex_lowest(to) : RACE_GATE);
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    const race_state *now = state;
    (void)config;
    (void)move;
    if (count != 2 || bits[0] >= 64 || !(now->pieces[now->mover] & flex_bit(bits[0]))) {
        return FLEX_DECLINED;
    }
    return FLEX_REFUSE(
        error, FLEX_ERROR_ILLEGAL,
        now->mover
            ? FLEX_PHRASE("advance-east",
                          "a piece goes one or two cells east, and stops on an enemy that it meets")
            : FLEX_PHRASE(
                  "advance-north",
                  "a piece goes one or two cells north, and stops on an enemy that it meets"));
}

static void click_purpose(const void *config, const void *state, flex_move move, uint32_t index,
                          uint32_t bit, flex_message *message) {
    (void)config;
    (void)move;
    const race_state *now = state;
    if (index && bit < 64 && now->pieces[!now->mover] & flex_bit(bit)) {
        FLEX_SAY(message, FLEX_PHRASE("click-send-back", "send the piece on {0} back to its start"),
                 cell_name(bit).text);
    }
}

static inline int32_t result(const void *config, const void *state, const char **reason) {
    (void)config;
    *reason = FLEX_PHRASE("all-across", "all pieces are across");
    return ((const race_state *)state)->pieces[0] != 0;
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    const crossing_rules *rules = config;
    for (uint32_t player = 0; player < 2; player++) {
        uint64_t unused = rules->starts[player];
        for (uint64_t pieces = position->pieces[player][0]; pieces;) {
            const uint64_t track = track_start(player, flex_pop(&pieces));
            if (!(unused & track)) {
                return FLEX_REFUSE(
                    error, FLEX_ERROR_POSITION,
                    player
                        ? FLEX_PHRASE(
                              "one-on-each-rank",
                              "Second may have one piece on each rank of his camp, and no others")
                        : FLEX_PHRASE(
                              "one-on-each-file",
                              "First may have one piece on each file of his camp, and no others"));
            }
            unused ^= track;
        }
    }
    return race_set_position(position, 0, rules->tracks, state, error);
}

/* In hundredths of a move, for an army that goes north. A piece with an enemy one or two cells to
 * its west may be sent back, which costs more the further it has come. */
FLEX_INLINE int32_t distance_to_goal(const crossing_rules *rules, uint64_t own, uint64_t enemy,
                                     uint32_t danger) {
    const uint64_t coming = flex_east(enemy);
    const uint64_t attacked = own & (coming | flex_east(coming & ~own));
    uint32_t cost = 0;
    for (uint32_t digit = 0; digit < 3; digit++) {
        cost += (100U << digit) * flex_count(own & rules->moves_left[digit]);
    }
    if (attacked) {
        cost += danger * (flex_highest(attacked) / 8);
    }
    return (int32_t)cost;
}

static inline int32_t evaluate(const void *config, const void *state) {
    enum { CAN_FLEE = 10, CAN_BE_TAKEN = 30 };
    const race_state *now = state;
    const int32_t lead =
        distance_to_goal(config, flex_transpose(now->pieces[1]), flex_transpose(now->pieces[0]),
                         now->mover ? CAN_FLEE : CAN_BE_TAKEN) -
        distance_to_goal(config, now->pieces[0], now->pieces[1],
                         now->mover ? CAN_BE_TAKEN : CAN_FLEE);
    return 50 + (now->mover ? -lead : lead);
}

DEFINE_RANK_BY_EVALUATION(race_state, -1)

/* Only victims that lose more than the two cells that the mover can gain, so that these run out. */
static uint32_t noisy_moves(const void *config, const void *state, flex_move *moves) {
    const race_state *now = state;
    const uint64_t far_on = now->mover ? UINT64_C(0xffffffffff000000) : 0xf8 * FLEX_FILE_A;
    const uint64_t one_short = behind(now->mover, now->pieces[!now->mover] & far_on);
    uint64_t groups[GROUP_COUNT];
    find_groups(config, now, groups);
    groups[ONE_CELL] &= one_short;
    groups[TWO_CELLS] &= behind(now->mover, one_short);
    return list_groups(groups, GROUP_COUNT, moves);
}

/* A digit for each track: 0 once its piece is across, else 1 + the cells that it has come. */
static uint64_t pack(const void *config, const void *state) {
    const crossing_rules *rules = config;
    const race_state *now = state;
    const uint64_t eastward[2] = {flex_transpose(now->pieces[0]), now->pieces[1]};
    uint64_t packed = 0;
    for (uint32_t player = 0; player < 2; player++) {
        for (uint32_t track = 1; track <= rules->tracks; track++) {
            const uint64_t cells = eastward[player] >> 8 * track & FLEX_RANK_1;
            packed = packed * (rules->size + 1) + flex_highest(2 * cells + 1);
        }
    }
    return 2 * packed + now->mover;
}

static void unpack(const void *config, uint64_t packed, void *state) {
    const crossing_rules *rules = config;
    uint64_t eastward[2] = {0, 0};
    uint64_t digits = packed / 2;
    for (uint32_t player = 2; player--;) {
        for (uint32_t track = rules->tracks; track; track--, digits /= rules->size + 1) {
            eastward[player] |= flex_bit((uint32_t)(digits % (rules->size + 1))) >> 1 << 8 * track;
        }
    }
    *(race_state *)state = (race_state){{flex_transpose(eastward[0]), eastward[1]}, packed % 2};
}

/* Adds the states where the piece that is now on `to` (nothing: across) stood on `near`, the last
 * cell of its way, or on the cell before that. `now` already has any victim put back. */
static uint32_t add_starts(const race_state *now, uint64_t to, uint64_t near, race_state *earlier) {
    uint32_t count = 0;
    for (uint64_t from = near; count < 2 && from & ~now->pieces[now->mover];
         from = behind(!now->mover, from)) {
        earlier[count++] = race_after(now, 0, from | to);
    }
    return count;
}

static uint32_t predecessors(const void *config, const void *state, void *states) {
    const crossing_rules *rules = config;
    const race_state *now = state;
    const uint64_t player = !now->mover;
    const uint64_t enemy = now->pieces[now->mover];
    race_state *earlier = states;
    uint32_t count = 0;
    for (uint64_t starts = enemy ? rules->starts[player] : 0; starts;) {
        const uint32_t first = flex_pop(&starts);
        const uint64_t to = now->pieces[player] & (player ? FLEX_RANK_1 : FLEX_FILE_A) << first;
        const uint64_t last = flex_bit(first + (rules->size - 1) * step_of(player));
        const uint64_t near = to ? behind(player, to) : last;
        count += add_starts(now, to, near, earlier + count);
        const uint64_t returned = to ? enemy & track_start(now->mover, flex_lowest(to)) : 0;
        if (returned) {
            race_state met = *now;
            met.pieces[now->mover] ^= returned | to;
            count += add_starts(&met, to, near, earlier + count);
        }
    }
    return count;
}

static const flex_kernels kernels;
static const flex_hooks hooks = {
    RACE_HOOKS,   .kernels = &kernels, .interpret = interpret,       .noisy_moves = noisy_moves,
    .pack = pack, .unpack = unpack,    .predecessors = predecessors, .click_purpose = click_purpose,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE race_state
#define KERNEL_BITWISE analysis
#include "kernels/instantiate.h"

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    crossing_rules *rules = config;
    const uint32_t size = (uint32_t)flex_setup_option(setup, "size");
    uint64_t far_sides[2];
    rules->size = size;
    rules->board = flex_rectangle(size, size);
    race_add_board(setup, size, true, far_sides);
    race_add_goals(setup, far_sides);
    rules->starts[0] = flex_rectangle(size - 2, 1) << 1;
    rules->starts[1] = flex_transpose(rules->starts[0]);
    const uint64_t inner[2] = {rules->starts[0], rules->starts[1]};
    race_read_cells(setup, "camp1", "camp2", rules->starts);
    /* A piece on the other's first line could stand where one of his must return to. */
    if (rules->starts[0] & ~(FLEX_RANK_1 - 1) || rules->starts[1] & ~(FLEX_FILE_A - 1)) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_OPTION,
            FLEX_PHRASE("camp-off-edge",
                        "camp1 must lie on rank 1 and camp2 on file a, and neither may hold a1"));
    }
    /* Leaving out the last line where it is unused makes tables smaller. */
    rules->tracks =
        rules->starts[0] & ~inner[0] || rules->starts[1] & ~inner[1] ? size - 1 : size - 2;
    for (uint32_t rank = 0; rank < size; rank++) {
        for (uint32_t digit = 0; digit < 3; digit++) {
            rules->moves_left[digit] |= ((size - rank + 1) / 2 >> digit & 1) * FLEX_RANK_1
                                        << 8 * rank;
        }
    }
    setup->max_moves = 2 * rules->tracks;
    setup->packed_limit = 2;
    for (uint32_t track = 0; track < 2 * rules->tracks; track++) {
        setup->packed_limit *= size + 1;
    }
    for (int32_t player = 0; player < 2; player++) {
        flex_setup_region(setup, FLEX_REGION_CAMP, player, rules->starts[player]);
    }
    return FLEX_OK;
}

static const flex_option options[] = {
    FLEX_INTEGER_OPTION("size", "8", 4, 8, "the side of the board"),
    FLEX_CELLS_OPTION("camp1", NULL,
                      "the cells of rank 1 where First's pieces start and are sent back to"),
    FLEX_CELLS_OPTION("camp2", NULL,
                      "the cells of file a where Second's pieces start and are sent back to"),
};

FLEX_BUILTIN(crossing) = {
    RACE_HEADER,
    .id = "crossing",
    .title = "Crossing",
    .original_name = "Traversare",
    .number = "7",
    .rules = "Advance one of your pieces by one or two cells. If it meets an enemy piece it stops "
             "on that cell, and the enemy goes back to where it started. A piece that passes the "
             "far edge leaves the board, and whoever has no piece left wins.\n\n"
             "Ruling: First starts on the bottom rank and goes north, Second on the first file and "
             "goes east, and the corners start empty.",
    FLEX_OPTIONS(options),
    .config_size = sizeof(crossing_rules),
    .configure = configure,
    .hooks = &hooks,
};
