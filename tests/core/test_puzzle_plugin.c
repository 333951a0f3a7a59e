/* A puzzle from outside, and what the conformance suite catches in one: a pawn steps either way
 * along a row, and must reach a1. */
#include <flex/board.h>
#include <flex/rules.h>

#include "support/support.h"

static enum { SOUND, BOUND_TOO_HIGH, PUZZLE_TOO_LONG, OPTION_LEFT_OUT, FLAWS } flaw;

typedef struct row {
    uint64_t start;
    uint64_t length;
} row;

static int32_t configure(flex_setup *setup, void *config, flex_error *why) {
    (void)why;
    const uint32_t length = (uint32_t)flex_setup_option(setup, "length");
    uint64_t start[FLEX_SITE_WORDS];
    flex_setup_grid(setup, length, 1, 32, 0);
    flex_setup_piece(setup, 0, "pawn", 'P', FLEX_SHAPE_DISC, FLEX_RED);
    flex_setup_name_player(setup, 0, "Walker");
    *(row *)config =
        (row){flex_setup_cells(setup, "start", start) ? flex_lowest(start[0]) : 1, length};
    setup->state_size = sizeof(uint64_t);
    setup->max_moves = 2;
    return FLEX_OK;
}

static uint32_t place(const void *config, const void *state) {
    (void)config;
    return (uint32_t) * (const uint64_t *)state;
}

static void start(const void *config, void *state) {
    *(uint64_t *)state = ((const row *)config)->start;
}

static uint32_t mover(const void *config, const void *state) {
    (void)config;
    (void)state;
    return 0;
}

static uint32_t moves(const void *config, const void *state, flex_move *list) {
    const uint32_t at = place(config, state);
    list[0] = at - 1;
    list[1] = at + 1;
    return !at ? 0 : at + 1 < ((const row *)config)->length ? 2 : 1;
}

static uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    (void)config;
    (void)state;
    *(uint64_t *)next = move;
    return FLEX_QUIET;
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    flex_gesture_step(clicks, place(config, state), (uint32_t)move);
}

static void get_position(const void *config, const void *state, flex_position *position) {
    position->pieces[0][0] = flex_bit(place(config, state));
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *why) {
    (void)config;
    if (flex_count(position->pieces[0][0]) != 1) {
        return flex_refuse(why, FLEX_ERROR_POSITION, "there is one pawn");
    }
    *(uint64_t *)state = flex_lowest(position->pieces[0][0]);
    return FLEX_OK;
}

static int32_t result(const void *config, const void *state, const char **reason) {
    (void)config;
    (void)state;
    *reason = "the pawn is home";
    return FLEX_RESULT_SOLVED;
}

static uint32_t distance_bound(const void *config, const void *state) {
    return place(config, state) * (flaw == BOUND_TOO_HIGH ? 2 : 1);
}

static int32_t make_puzzle(const void *config, uint32_t length, uint64_t seed, char *options,
                           flex_error *why) {
    (void)seed;
    const unsigned cells = (unsigned)((const row *)config)->length;
    if (length + 1 >= cells) {
        return flex_refuse(why, FLEX_ERROR_ARGUMENT, "the row is too short");
    }
    (void)sprintf(options, flaw == OPTION_LEFT_OUT ? "start=%c1" : "start=%c1,length=%u",
                  'a' + (int)length + (flaw == PUZZLE_TOO_LONG), cells);
    return FLEX_OK;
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
                                 .distance_bound = distance_bound,
                                 .make_puzzle = make_puzzle};

static const flex_option options[] = {FLEX_INTEGER_OPTION("length", "3", 3, 20, "Of the row."),
                                      FLEX_CELL_OPTION("start", NULL, "Where the pawn stands.")};

static const flex_rules walk = {
    FLEX_RULES_HEADER,          .id = "walk",           .title = "Walk",
    .min_players = 1,           FLEX_OPTIONS(options),  .quiet_limit = 50,
    .config_size = sizeof(row), .configure = configure, .hooks = &hooks};

static const flex_verify_settings every_end = {.size = sizeof every_end,
                                               .flags = FLEX_VERIFY_OPTION_ENDS};

START_TEST(a_sound_puzzle_conforms_and_has_no_endless_rules) {
    flaw = SOUND;
    flex_entry entry = FLEX_INIT(flex_entry);
    const int32_t index = flex_context_register(context, &walk, &error);
    assert_ok(flex_catalogue_entry(context, (uint32_t)index, &entry, &error));
    ck_assert_uint_eq(entry.option_count, 2);
    assert_ok(flex_context_verify(context, "walk", &every_end, &error));

    char name[FLEX_MAX_TEXT];
    flex_game_info info = FLEX_INIT(flex_game_info);
    flex_game *game = game_at("walk:length=9", NULL, NULL);
    assert_ok(flex_game_describe(game, &info, &error));
    ck_assert_uint_eq(info.traits, FLEX_TRAIT_ENDLESS | FLEX_TRAIT_MAKES_PUZZLES);
    assert_ok(flex_game_make_puzzle(game, 5, 0, name, sizeof name, &error));
    ck_assert_str_eq(name, "walk:length=9,start=f1");
    assert_fails(flex_game_make_puzzle(game, 0, 0, name, sizeof name, &error), FLEX_ERROR_ARGUMENT,
                 "at least 1 move");
    flex_game_free(game);
}
END_TEST

START_TEST(the_conformance_suite_catches_a_flaw) {
    static const char *const complaints[FLAWS] = {
        [BOUND_TOO_HIGH] = "`distance_bound` is 2 where 1 moves solve",
        [PUZZLE_TOO_LONG] = "walk:start=c1, which 1 moves do not solve",
        [OPTION_LEFT_OUT] = "`make_puzzle` wrote options that are refused"};
    flaw = _i;
    assert_ok(flex_context_register(context, &walk, &error));
    assert_fails(flex_context_verify(context, "walk", &every_end, &error), FLEX_ERROR_HOOK,
                 complaints[_i]);
}
END_TEST

START_TEST(a_puzzle_that_could_never_be_solved_is_refused) {
    flex_hooks lacking = hooks;
    flex_rules rules = walk;
    lacking.result = NULL;
    rules.hooks = &lacking;
    assert_fails(flex_context_register(context, &rules, &error), FLEX_ERROR_PLUGIN, "`result`");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_sound_puzzle_conforms_and_has_no_endless_rules);
    tcase_add_loop_test(tests, the_conformance_suite_catches_a_flaw, BOUND_TOO_HIGH, FLAWS);
    tcase_add_test(tests, a_puzzle_that_could_never_be_solved_is_refused);
}
