/* Time management, against a scripted search on a scripted clock. */
#include "core/handle.h"
#include "search/clock.h"
#include "support/support.h"

typedef enum course { STEADY, CHANGING, FALLING, WILD, PONDERED } course;

/* How long a search takes whose every depth adds a fifth to its time. */
static double seconds_taken(const flex_game *game, const flex_clock *clock, course kind) {
    flex_search_settings settings = {.size = sizeof settings, .clock = clock};
    flex_timer timer;
    const flex_last_run last = {.identity = flex_game_identity(game),
                                .hash = kind == PONDERED ? flex_game_hash(game) : 0,
                                .depth = 20,
                                .seconds = 100};
    ck_assert(flex_timer_start(&timer, &settings, &last, game, NULL) == FLEX_OK);
    flex_search_report scripted = {.method = FLEX_SEARCH_ALPHA_BETA, .seconds = 1e-4};
    flex_root_move best = {.proved = flex_proved_nothing(2, 0)};
    const flex_root_moves moves = {&best, 1, 0};
    flex_timer_attach(&timer, &(flex_reporter){.report = &scripted, .moves = &moves});
    do {
        scripted.depth++;
        scripted.seconds *= 1.2;
        scripted.best = kind == CHANGING || kind == WILD ? scripted.depth % 2 : 0;
        best.expected = kind == FALLING || kind == WILD ? -0.1F * (float)scripted.depth : 0;
    } while (scripted.seconds < timer.maximum && !settings.progress(settings.user, NULL));
    return scripted.seconds < timer.maximum ? scripted.seconds : timer.maximum;
}

START_TEST(an_unsteady_choice_gets_more_time_and_a_pondered_one_less) {
    flex_game *game = game_at("english-draughts", NULL, NULL);
    const flex_clock clock = {.size = sizeof clock, .seconds = 60};
    const double steady = seconds_taken(game, &clock, STEADY);
    ck_assert(steady > 0.5 && steady < 2);
    ck_assert(seconds_taken(game, &clock, CHANGING) > 2 * steady);
    ck_assert(seconds_taken(game, &clock, FALLING) > 1.5 * steady);
    ck_assert(seconds_taken(game, &clock, PONDERED) < steady / 10);
    const flex_clock last_move = {.size = sizeof clock, .seconds = 60, .moves_to_go = 1};
    ck_assert(seconds_taken(game, &last_move, STEADY) > 10 * steady);
    flex_game_free(game);
}
END_TEST

static const char *const controls[] = {"1+0.01", "60", "40/2", "1/0.5", "0.2+0.1"};

START_TEST(the_clock_outlasts_a_long_game_of_slow_moves) {
    enum { MOVES = 150 };
    const double delay = 0.0005;
    flex_game *game = game_at("english-draughts", NULL, NULL);
    flex_clock clock = FLEX_INIT(flex_clock);
    assert_ok(flex_clock_parse(&clock, controls[_i], &error));
    for (int move = 0; move < MOVES; move++) {
        const double seconds = seconds_taken(game, &clock, _i == 1 && move % 4 ? STEADY : WILD);
        ck_assert_msg(flex_clock_charge(&clock, seconds + delay, &error) == 0, "%s, move %d",
                      controls[_i], move);
    }
    flex_game_free(game);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_unsteady_choice_gets_more_time_and_a_pondered_one_less);
    tcase_add_loop_test(tests, the_clock_outlasts_a_long_game_of_slow_moves, 0, COUNT_OF(controls));
}
