/* A plug-in as it was written for 1.1: two tokens walk round a ring of five holes, and whoever
 * lands on the other wins. It has phrases in its refusal, its result, its prompt and its clicks. */
#include <flex/board.h>
#include <flex/rules.h>

enum { HOLES = 5, WAIT = 100 };

typedef struct ring {
    uint8_t places[2];
    uint8_t mover;
    uint8_t waits_left;
    uint8_t unused[4];
} ring;

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    *(int32_t *)config = flex_setup_option(setup, "waits");
    setup->state_size = sizeof(ring);
    setup->max_moves = 3;
    flex_setup_grid(setup, HOLES, 1, 8, FLEX_GRID_HOLES);
    flex_setup_button(setup, WAIT, "wait");
    flex_setup_two_armies(setup);
    flex_setup_field(setup, FLEX_FIELD_INTEGER, "waits", 3, NULL);
    return FLEX_OK;
}

static void start(const void *config, void *state) {
    *(ring *)state = (ring){{0, 3}, 0, (uint8_t) * (const int32_t *)config, {0}};
}

static uint32_t mover(const void *config, const void *state) {
    (void)config;
    return ((const ring *)state)->mover;
}

static uint32_t moves(const void *config, const void *state, flex_move *list) {
    const ring *now = state;
    (void)config;
    list[0] = (now->places[now->mover] + 1U) % HOLES;
    list[1] = (now->places[now->mover] + 2U) % HOLES;
    list[2] = WAIT;
    return now->places[0] == now->places[1] ? 0 : now->waits_left ? 3 : 2;
}

static uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    ring after = *(const ring *)state;
    (void)config;
    if (move == WAIT) {
        after.waits_left--;
    } else {
        after.places[after.mover] = (uint8_t)move;
    }
    after.mover ^= 1;
    *(ring *)next = after;
    return move == WAIT ? FLEX_PROGRESS | FLEX_IRREVERSIBLE : FLEX_QUIET;
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    if (move == WAIT) {
        flex_gesture_click(clicks, WAIT);
    } else {
        flex_gesture_step(clicks, ((const ring *)state)->places[mover(config, state)],
                          (uint32_t)move);
    }
}

static void get_position(const void *config, const void *state, flex_position *position) {
    const ring *now = state;
    (void)config;
    position->pieces[!now->mover][0] = flex_bit(now->places[!now->mover]);
    position->pieces[now->mover][0] =
        flex_bit(now->places[now->mover]) & ~position->pieces[!now->mover][0];
    position->fields[0] = now->waits_left;
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    const uint64_t other = position->pieces[!position->mover][0];
    const uint64_t own = position->pieces[position->mover][0];
    ring *built = state;
    (void)config;
    if (!other) {
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("token-missing", "whoever moved last needs his token"));
    }
    built->mover = (uint8_t)position->mover;
    built->places[built->mover] = (uint8_t)flex_lowest(own ? own : other);
    built->places[!built->mover] = (uint8_t)flex_lowest(other);
    built->waits_left = (uint8_t)position->fields[0];
    return FLEX_OK;
}

static int32_t result(const void *config, const void *state, const char **reason) {
    *reason = FLEX_PHRASE("token-caught", "caught");
    return !mover(config, state);
}

static void prompt(const void *config, const void *state, flex_message *message) {
    (void)config;
    FLEX_SAY(message, FLEX_PHRASE("waits-left", "turns to skip: {0}"),
             flex_number(((const ring *)state)->waits_left).text);
}

static void click_purpose(const void *config, const void *state, flex_move move, uint32_t index,
                          uint32_t bit, flex_message *message) {
    (void)config;
    (void)state;
    if (move == WAIT && index == 0 && bit == WAIT) {
        FLEX_SAY(message, FLEX_PHRASE("skip-turn", "skip this turn"));
    }
}

static const flex_hooks hooks = {.size = sizeof hooks,
                                 .start = start,
                                 .mover = mover,
                                 .moves = moves,
                                 .apply = apply,
                                 .gesture = gesture,
                                 .get_position = get_position,
                                 .set_position = set_position,
                                 .result = result,
                                 .prompt = prompt,
                                 .click_purpose = click_purpose};

static const flex_option options[] = {
    FLEX_INTEGER_OPTION("waits", "1", 0, 3, "Turns that may be skipped.")};

static const flex_rules rules = {FLEX_RULES_HEADER,      .id = "ring-chase",
                                 .title = "Ring chase",  FLEX_OPTIONS(options),
                                 .quiet_limit = 20,      .config_size = sizeof(int32_t),
                                 .configure = configure, .hooks = &hooks};

int32_t flex_plugin_entry(const flex_host *host) { return host->add_game(host, &rules); }
