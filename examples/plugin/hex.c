/* Hex as a plug-in, on a board that is no grid. It has no `evaluate`: docs/training.md shows how it
 * learns one. */
#include <flex/board.h>
#include <flex/rules.h>

typedef struct config {
    uint64_t board;
    uint64_t edges[2][2]; /* the two that each player must join */
} config;

typedef struct position {
    uint64_t stones[2];
    uint64_t mover;
} position;

static int32_t configure(flex_setup *setup, void *block, flex_error *error) {
    (void)error;
    const uint32_t size = (uint32_t)flex_setup_option(setup, "size");
    const uint64_t rank = flex_rectangle(size, 1);
    const uint64_t file = flex_rectangle(1, size);
    *(config *)block = (config){flex_rectangle(size, size),
                                {{rank, rank << 8 * (size - 1)}, {file, file << (size - 1)}}};
    setup->state_size = sizeof(position);
    setup->max_moves = setup->max_plies = size * size;
    for (uint32_t y = 0; y < size; y++) {
        for (uint32_t x = 0; x < size; x++) {
            const char name[] = {(char)('a' + x), (char)('1' + y), '\0'};
            flex_setup_site(setup, 8 * y + x, FLEX_SITE_HOLE, name, (float)x + (float)y / 2,
                            0.8660254F * (float)(size - 1 - y));
        }
    }
    flex_setup_two_armies(setup);
    return FLEX_OK;
}

static void start(const void *block, void *state) {
    (void)block;
    *(position *)state = (position){{0, 0}, 0};
}

static uint32_t mover(const void *block, const void *state) {
    (void)block;
    return (uint32_t)((const position *)state)->mover;
}

static int has_joined(const config *game, const position *now, uint64_t player) {
    uint64_t reached = now->stones[player] & game->edges[player][0];
    for (uint64_t before = 0; reached != before;) {
        before = reached;
        reached |= now->stones[player] & (flex_adjacent(reached) | flex_north(flex_west(reached)) |
                                          flex_south(flex_east(reached)));
    }
    return (reached & game->edges[player][1]) != 0;
}

/* Whoever has no move has lost. A full board always has a chain. */
static uint32_t moves(const void *block, const void *state, flex_move *list) {
    const position *now = state;
    const uint64_t empty = ((const config *)block)->board & ~(now->stones[0] | now->stones[1]);
    return has_joined(block, now, 1 - now->mover) ? 0 : flex_list_bits(empty, 0, list);
}

static uint32_t apply(const void *block, const void *state, flex_move move, void *next) {
    (void)block;
    position after = *(const position *)state;
    after.stones[after.mover] |= flex_bit((uint32_t)move);
    after.mover ^= 1;
    *(position *)next = after;
    return FLEX_PROGRESS | FLEX_IRREVERSIBLE;
}

static void gesture(const void *block, const void *state, flex_move move, flex_gesture *clicks) {
    (void)block;
    (void)state;
    flex_gesture_click(clicks, (uint32_t)move);
}

static void get_position(const void *block, const void *state, flex_position *parts) {
    (void)block;
    parts->pieces[0][0] = ((const position *)state)->stones[0];
    parts->pieces[1][0] = ((const position *)state)->stones[1];
}

static int32_t set_position(const void *block, const flex_position *parts, void *state,
                            flex_error *error) {
    const position given = {{parts->pieces[0][0], parts->pieces[1][0]}, parts->mover};
    if (has_joined(block, &given, given.mover)) {
        return flex_refuse(error, FLEX_ERROR_POSITION, "the player to move has won already");
    }
    *(position *)state = given;
    return FLEX_OK;
}

static const flex_hooks hooks = {
    .size = sizeof hooks,
    .start = start,
    .mover = mover,
    .moves = moves,
    .apply = apply,
    .gesture = gesture,
    .get_position = get_position,
    .set_position = set_position,
};

static const flex_option options[] = {
    FLEX_INTEGER_OPTION("size", "7", 2, 8, "The number of cells along a side."),
};

static const flex_rules hex = {
    FLEX_RULES_HEADER,
    .id = "hex",
    .title = "Hex",
    .family = "placing",
    .rules = "Place a stone on an empty cell. First wins with a chain from the bottom to the top, "
             "and Second with one from the left to the right. There is no swap rule.",
    FLEX_OPTIONS(options),
    .config_size = sizeof(config),
    .configure = configure,
    .hooks = &hooks,
};

int32_t flex_plugin_entry(const flex_host *host) { return host->add_game(host, &hex); }
