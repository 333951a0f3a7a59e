/* Ataxx as a plug-in: a game with passes, scores and endless play. It has no `evaluate`:
 * docs/training.md shows how it learns one. */
#include <flex/board.h>
#include <flex/rules.h>

enum { SIZE = 7, PASS = 64, CLONE = 64 * 64 };

typedef struct position {
    uint64_t stones[2];
    uint64_t mover;
} position;

static int32_t configure(flex_setup *setup, void *block, flex_error *error) {
    (void)block;
    (void)error;
    setup->state_size = sizeof(position);
    setup->max_moves = 240 + 48; /* the pairs of cells that are two apart, and the clones */
    flex_setup_grid(setup, SIZE, SIZE, 8, 0);
    flex_setup_button(setup, PASS, "pass");
    flex_setup_two_armies(setup);
    return FLEX_OK;
}

static void start(const void *block, void *state) {
    (void)block;
    *(position *)state = (position){{flex_bit(6) | flex_bit(48), flex_bit(0) | flex_bit(54)}, 0};
}

static uint32_t mover(const void *block, const void *state) {
    (void)block;
    return (uint32_t)((const position *)state)->mover;
}

static uint64_t around(uint64_t cells) {
    return cells | flex_adjacent(cells) | flex_diagonal(cells);
}

/* A clone is CLONE plus its cell, and a jump 64 times its first cell plus its last. */
static uint32_t moves(const void *block, const void *state, flex_move *list) {
    (void)block;
    const position *now = state;
    const uint64_t own = now->stones[now->mover];
    const uint64_t other = now->stones[1 - now->mover];
    const uint64_t empty = flex_rectangle(SIZE, SIZE) & ~(own | other);
    if (!own || !other || !empty) {
        return 0;
    }
    uint32_t count = flex_list_bits(around(own) & empty, CLONE, list);
    for (uint64_t rest = own; rest;) {
        const uint32_t from = flex_pop(&rest);
        const uint64_t near = around(flex_bit(from));
        count += flex_list_bits(around(near) & ~near & empty, 64 * (flex_move)from, list + count);
    }
    if (count == 0) {
        list[count++] = CLONE + PASS;
    }
    return count;
}

static uint32_t apply(const void *block, const void *state, flex_move move, void *next) {
    (void)block;
    position after = *(const position *)state;
    if (move != CLONE + PASS) {
        const uint64_t to = flex_bit(move % 64);
        const uint64_t turned = around(to) & after.stones[1 - after.mover];
        after.stones[after.mover] ^=
            to | turned | (move < CLONE ? flex_bit((uint32_t)move / 64) : 0);
        after.stones[1 - after.mover] ^= turned;
    }
    after.mover ^= 1;
    *(position *)next = after;
    return move >= CLONE && move != CLONE + PASS ? FLEX_PROGRESS | FLEX_IRREVERSIBLE : FLEX_QUIET;
}

static void gesture(const void *block, const void *state, flex_move move, flex_gesture *clicks) {
    (void)block;
    (void)state;
    if (move >= CLONE) {
        flex_gesture_click(clicks, (uint32_t)move - CLONE);
    } else {
        flex_gesture_step(clicks, (uint32_t)move / 64, move % 64);
    }
}

static void get_position(const void *block, const void *state, flex_position *parts) {
    (void)block;
    parts->pieces[0][0] = ((const position *)state)->stones[0];
    parts->pieces[1][0] = ((const position *)state)->stones[1];
}

static int32_t set_position(const void *block, const flex_position *parts, void *state,
                            flex_error *error) {
    (void)block;
    (void)error;
    *(position *)state = (position){{parts->pieces[0][0], parts->pieces[1][0]}, parts->mover};
    return FLEX_OK;
}

static void scores(const void *block, const void *state, int32_t *counts) {
    (void)block;
    counts[0] = (int32_t)flex_count(((const position *)state)->stones[0]);
    counts[1] = (int32_t)flex_count(((const position *)state)->stones[1]);
}

static int32_t result(const void *block, const void *state, const char **reason) {
    int32_t counts[2];
    scores(block, state, counts);
    *reason = "more stones";
    return flex_higher_score(counts[0], counts[1]);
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
    .result = result,
    .scores = scores,
};

static const flex_rules ataxx = {
    FLEX_RULES_HEADER,
    .id = "ataxx",
    .title = "Ataxx",
    .family = "capturing",
    .rules = "Put a new stone beside one of yours, or jump with one to a cell two away. The enemy "
             "stones beside it become yours. Pass if you cannot move. When the board is full or "
             "one side has no stones, whoever has more wins.",
    .quiet_limit = 100,
    .configure = configure,
    .hooks = &hooks,
};

int32_t flex_plugin_entry(const flex_host *host) { return host->add_game(host, &ataxx); }
