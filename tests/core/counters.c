#include "core/counters.h"

#include <flex/board.h>

typedef struct row {
    uint32_t left;
    uint16_t mover;
    uint16_t spare;
} row;

static counters *game_of(const void *config) { return *(counters *const *)config; }

static int has(const void *config, flaw wanted) { return game_of(config)->flaw == wanted; }

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    *(const void **)config = setup->user;
    setup->state_size = has(config, FLAW_STATE_SIZE) ? 12 : sizeof(row);
    setup->max_moves = has(config, FLAW_MAX_MOVES) ? 0 : has(config, FLAW_TOO_MANY_MOVES) ? 1 : 2;
    setup->max_plies = has(config, FLAW_LENGTH) ? 2 : 7;
    setup->players += (uint32_t)has(config, FLAW_PLAYERS);
    setup->traits = FLEX_TRAIT_IMPARTIAL | FLEX_TRAIT_ONE_THREAD;
    flex_setup_option(setup, has(config, FLAW_UNKNOWN_OPTION) ? "colour" : "spare");
    flex_setup_grid(setup, has(config, FLAW_WIDE_GRID) ? 27 : 7, 1, 32, 0);
    flex_setup_site(setup, has(config, FLAW_BIT_TWICE) ? 3 : 40, FLEX_SITE_HAND,
                    has(config, FLAW_SITE_NAME) ? "a pile" : "pile",
                    has(config, FLAW_FAR_SITE) ? 200 : 8, 0);
    if (has(config, FLAW_EMPTY_HAND)) {
        setup->calls->fill_hand(setup, 40, 0, 3);
    }
    flex_setup_piece(setup, FLEX_NOBODY, "counter", 'o', FLEX_SHAPE_DISC, FLEX_WOOD);
    flex_setup_piece(setup, FLEX_NOBODY, "other", has(config, FLAW_SYMBOL_TWICE) ? 'o' : 'x',
                     FLEX_SHAPE_DISC, FLEX_WOOD);
    return has(config, FLAW_REFUSES_DEFAULTS) ? flex_refuse(error, FLEX_ERROR_OPTION, "never")
                                              : FLEX_OK;
}

static void start(const void *config, void *state) {
    (void)config;
    *(row *)state = (row){7, 0, 0};
}

static uint32_t mover(const void *config, const void *state) {
    (void)config;
    return ((const row *)state)->mover;
}

static uint32_t count_moves(const void *config, const void *state) {
    const uint32_t left = ((const row *)state)->left;
    return left < 2 || (left == 4 && has(config, FLAW_COUNT)) ? left : 2;
}

static uint32_t moves(const void *config, const void *state, flex_move *list) {
    const uint32_t left = ((const row *)state)->left;
    list[0] = 1;
    list[1] = has(config, FLAW_MOVE_TWICE) ? 1 : 2;
    return left < 2 ? left : 2;
}

static flex_move random_move(const void *config, const void *state, uint64_t random) {
    const uint32_t count = ((const row *)state)->left < 2 ? ((const row *)state)->left : 2;
    return !count ? FLEX_NO_MOVE : has(config, FLAW_BIASED) ? 1 : 1 + flex_below(random, count);
}

static uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    const row *now = state;
    row *after = next;
    game_of(config)->failed |= has(config, FLAW_FAILS_IN_APPLY) && now->left < 6;
    after->left = now->left - (uint32_t)move;
    after->mover = !now->mover;
    if (!has(config, FLAW_UNWRITTEN)) {
        after->spare = (uint16_t)has(config, FLAW_HIDDEN_STATE);
    }
    return FLEX_PROGRESS | FLEX_IRREVERSIBLE;
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    const uint32_t taken = has(config, FLAW_SAME_CLICKS) ? 1 : (uint32_t)move;
    flex_gesture_click(clicks,
                       has(config, FLAW_NO_SUCH_SITE) ? 20 : ((const row *)state)->left - taken);
}

static void get_position(const void *config, const void *state, flex_position *position) {
    position->pieces[0][0] =
        (flex_bit(((const row *)state)->left) - 1) | (uint64_t)has(config, FLAW_STRAY_PIECE) << 9;
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    (void)config;
    (void)error;
    *(row *)state = (row){flex_count(position->pieces[0][0]), (uint16_t)position->mover, 0};
    return FLEX_OK;
}

static int32_t result(const void *config, const void *state, const char **reason) {
    *reason = "the last counter is taken";
    return has(config, FLAW_RESULT) ? 5 : !mover(config, state);
}

static int32_t failure(const void *config, flex_error *error) {
    const int failed = game_of(config)->failed;
    game_of(config)->failed = 0;
    return failed ? flex_refuse(error, FLEX_ERROR_HOOK, "the row fell over") : FLEX_OK;
}

static int32_t evaluate(const void *config, const void *state) {
    (void)state;
    return has(config, FLAW_EVALUATION) ? FLEX_MAX_EVALUATION + 1 : 0;
}

static uint64_t pack(const void *config, const void *state) {
    return 2 * ((const row *)state)->left + (has(config, FLAW_PACK) ? 0 : mover(config, state));
}

static void unpack(const void *config, uint64_t packed, void *state) {
    (void)config;
    *(row *)state = (row){(uint32_t)packed / 2, packed % 2, 0};
}

static void theory(const void *config, const void *state, flex_theory *proved) {
    if (has(config, FLAW_THEORY) && ((const row *)state)->left > 1) {
        proved->at_least = FLEX_WORTH_WIN;
        proved->move = 1;
    }
}

const flex_hooks counters_hooks = {.size = sizeof counters_hooks,
                                   .start = start,
                                   .mover = mover,
                                   .moves = moves,
                                   .apply = apply,
                                   .gesture = gesture,
                                   .get_position = get_position,
                                   .set_position = set_position,
                                   .result = result,
                                   .failure = failure,
                                   .count_moves = count_moves,
                                   .random_move = random_move,
                                   .evaluate = evaluate,
                                   .pack = pack,
                                   .unpack = unpack,
                                   .theory = theory};

static void destroy(const void *user) { ((counters *)user)->destroyed++; }

flex_rules counters_rules(counters *game) {
    static const flex_option options[] = {FLEX_FLAG_OPTION("spare", "off", "Changes nothing.")};
    return (flex_rules){FLEX_RULES_HEADER,
                        .id = "counters",
                        .title = "Counters",
                        FLEX_OPTIONS(options),
                        .config_size = sizeof(counters *),
                        .configure = configure,
                        .hooks = &counters_hooks,
                        .user = game,
                        .destroy = destroy};
}
