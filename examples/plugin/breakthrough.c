/* Breakthrough as a plug-in. It has no `evaluate`: docs/training.md shows how it learns one. */
#include <flex/board.h>
#include <flex/rules.h>

typedef struct position {
    uint64_t pawns[2];
    uint64_t mover;
} position;

static int32_t configure(flex_setup *setup, void *block, flex_error *error) {
    (void)block;
    (void)error;
    setup->state_size = sizeof(position);
    setup->max_moves = 3 * 16;
    flex_setup_grid(setup, 8, 8, 8, FLEX_GRID_CHEQUERED);
    flex_setup_two_armies(setup);
    return FLEX_OK;
}

static void start(const void *block, void *state) {
    (void)block;
    *(position *)state = (position){{UINT64_C(0xffff), UINT64_C(0xffff) << 48}, 0};
}

static uint32_t mover(const void *block, const void *state) {
    (void)block;
    return (uint32_t)((const position *)state)->mover;
}

/* A move is 64 times its first cell, plus its last. Whoever has none has lost. */
static uint32_t moves(const void *block, const void *state, flex_move *list) {
    (void)block;
    const position *now = state;
    if (now->pawns[0] & FLEX_RANK_8 || now->pawns[1] & FLEX_RANK_1) {
        return 0;
    }
    const uint64_t own = now->pawns[now->mover];
    const int32_t forward = now->mover ? -1 : 1;
    uint32_t count = 0;
    for (int32_t aside = -1; aside <= 1; aside++) {
        const uint64_t blocked = aside ? own : now->pawns[0] | now->pawns[1];
        for (uint64_t ends = flex_translate(own, aside, forward) & ~blocked; ends;) {
            const int32_t end = (int32_t)flex_pop(&ends);
            list[count++] = 64 * (flex_move)(end - 8 * forward - aside) + (flex_move)end;
        }
    }
    return count;
}

static uint32_t apply(const void *block, const void *state, flex_move move, void *next) {
    (void)block;
    position after = *(const position *)state;
    after.pawns[after.mover] ^= flex_bit((uint32_t)move / 64) | flex_bit(move % 64);
    after.mover ^= 1;
    after.pawns[after.mover] &= ~flex_bit(move % 64);
    *(position *)next = after;
    return FLEX_PROGRESS | FLEX_IRREVERSIBLE;
}

static void gesture(const void *block, const void *state, flex_move move, flex_gesture *clicks) {
    (void)block;
    (void)state;
    clicks->form = FLEX_FORM_STEP;
    flex_gesture_click(clicks, (uint32_t)move / 64);
    flex_gesture_click(clicks, move % 64);
}

static void get_position(const void *block, const void *state, flex_position *parts) {
    (void)block;
    parts->pieces[0][0] = ((const position *)state)->pawns[0];
    parts->pieces[1][0] = ((const position *)state)->pawns[1];
}

static int32_t set_position(const void *block, const flex_position *parts, void *state,
                            flex_error *error) {
    (void)block;
    const position given = {{parts->pieces[0][0], parts->pieces[1][0]}, parts->mover};
    if (flex_count(given.pawns[0]) > 16 || flex_count(given.pawns[1]) > 16) {
        return flex_refuse(error, FLEX_ERROR_POSITION, "a player has at most 16 pawns");
    }
    if (given.pawns[given.mover] & (given.mover ? FLEX_RANK_1 : FLEX_RANK_8)) {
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

static const flex_rules breakthrough = {
    FLEX_RULES_HEADER,
    .id = "breakthrough",
    .title = "Breakthrough",
    .family = "capturing",
    .rules = "Move a pawn one cell forward, straight or diagonally. It captures only diagonally. "
             "Whoever reaches the far rank, or takes the last pawn, wins.",
    .configure = configure,
    .hooks = &hooks,
};

int32_t flex_plugin_entry(const flex_host *host) { return host->add_game(host, &breakthrough); }
