/* Domineering as a plug-in, with only the hooks that every game needs. */
#include <flex/board.h>
#include <flex/rules.h>

typedef struct config {
    uint64_t board;
} config;

/* Whole words leave no padding, so equal positions are equal bytes. */
typedef struct position {
    uint64_t covered[2];
    uint64_t mover;
} position;

static int32_t configure(flex_setup *setup, void *block, flex_error *error) {
    const uint32_t width = (uint32_t)flex_setup_option(setup, "width");
    const uint32_t height = (uint32_t)flex_setup_option(setup, "height");
    if (width * height < 2) {
        return flex_refuse(error, FLEX_ERROR_OPTION, "`width` and `height` cannot both be 1");
    }
    ((config *)block)->board = flex_rectangle(width, height);
    setup->state_size = sizeof(position);
    setup->max_moves = width * height;
    flex_setup_grid(setup, width, height, 8, 0);
    flex_setup_piece(setup, 0, "upright half", 'V', FLEX_SHAPE_SQUARE, FLEX_BLUE);
    flex_setup_piece(setup, 1, "level half", 'H', FLEX_SHAPE_SQUARE, FLEX_RED);
    flex_setup_name_player(setup, 0, "Vertical");
    flex_setup_name_player(setup, 1, "Horizontal");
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

/* A move is the bit of a domino's lower or left cell. */
static uint32_t moves(const void *block, const void *state, flex_move *list) {
    const position *now = state;
    const uint64_t empty = ((const config *)block)->board & ~(now->covered[0] | now->covered[1]);
    return flex_list_bits(empty & (now->mover ? flex_west(empty) : flex_south(empty)), 0, list);
}

static uint32_t other_half(const position *now, flex_move move) {
    return (uint32_t)move + (now->mover ? 1 : 8);
}

static uint32_t apply(const void *block, const void *state, flex_move move, void *next) {
    (void)block;
    position after = *(const position *)state;
    after.covered[after.mover] |= flex_bit((uint32_t)move) | flex_bit(other_half(state, move));
    after.mover ^= 1;
    *(position *)next = after;
    return FLEX_PROGRESS | FLEX_IRREVERSIBLE;
}

/* Two clicks in either order, which also makes the text `a1+a2`. */
static void gesture(const void *block, const void *state, flex_move move, flex_gesture *clicks) {
    (void)block;
    flex_gesture_click(clicks, (uint32_t)move);
    flex_gesture_click(clicks, other_half(state, move));
}

static void get_position(const void *block, const void *state, flex_position *parts) {
    (void)block;
    parts->pieces[0][0] = ((const position *)state)->covered[0];
    parts->pieces[1][0] = ((const position *)state)->covered[1];
}

static int32_t set_position(const void *block, const flex_position *parts, void *state,
                            flex_error *error) {
    (void)block;
    if (flex_count(parts->pieces[0][0]) % 2 || flex_count(parts->pieces[1][0]) % 2) {
        return flex_refuse(error, FLEX_ERROR_POSITION, "a domino covers two cells");
    }
    *(position *)state = (position){{parts->pieces[0][0], parts->pieces[1][0]}, parts->mover};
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
    FLEX_INTEGER_OPTION("width", "6", 1, 8, "The number of files."),
    FLEX_INTEGER_OPTION("height", "6", 1, 8, "The number of ranks."),
};

static const flex_rules domineering = {
    FLEX_RULES_HEADER,
    .id = "domineering",
    .title = "Domineering",
    .family = "placing",
    .rules = "Cover two empty cells with a domino: Vertical lays his upright, Horizontal level. "
             "Whoever has no room left loses.",
    FLEX_OPTIONS(options),
    .config_size = sizeof(config),
    .configure = configure,
    .hooks = &hooks,
};

int32_t flex_plugin_entry(const flex_host *host) { return host->add_game(host, &domineering); }
