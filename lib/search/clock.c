#include "search/clock.h"

#include "core/caller.h"
#include "core/error.h"
#include "core/handle.h"

#include <math.h>

#define MOST_SECONDS 1e9

enum { USUAL_MOVES_TO_GO = 30, MOST_PERIOD_MOVES = 1000000 };

static bool is_time(double seconds) { return seconds >= 0 && seconds <= MOST_SECONDS; }

static int32_t read_clock(flex_clock *full, const flex_clock *clock, flex_error *error) {
    const int32_t status = FLEX_READ_STRUCT(flex_clock, full, clock, error);
    if (status == FLEX_OK && !(full->seconds >= 0 && isfinite(full->seconds) &&
                               is_time(full->increment) && is_time(full->period_seconds))) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT,
                         "a clock's times must be finite, and 0 or more");
    }
    return status;
}

/* Unlike strtod, it takes the same decimal point in every locale. NAN if there is no digit. */
static double read_number(const char **text) {
    double digits = 0;
    double divisor = 0; /* until the point */
    bool any = false;
    for (; (**text >= '0' && **text <= '9') || (**text == '.' && divisor == 0); ++*text) {
        any |= **text != '.';
        digits = **text == '.' ? digits : 10 * digits + (**text - '0');
        divisor = **text == '.' ? 1 : 10 * divisor;
    }
    return any ? digits / fmax(divisor, 1) : NAN;
}

int32_t flex_clock_parse(flex_clock *clock, const char *text, flex_error *error) {
    if (!clock || !text) {
        return flex_fail_null(error, clock ? "text" : "clock");
    }
    const char *at = text;
    flex_clock full = {.seconds = read_number(&at)};
    if (*at == '/' && full.seconds >= 1 && full.seconds <= MOST_PERIOD_MOVES &&
        full.seconds == floor(full.seconds)) {
        at++;
        full.moves_to_go = full.period_moves = (uint32_t)full.seconds;
        full.seconds = full.period_seconds = read_number(&at);
    }
    if (*at == '+') {
        at++;
        full.increment = read_number(&at);
    }
    if (*at || !(full.seconds > 0) || !is_time(full.seconds) || !is_time(full.increment)) {
        return flex_fail_at(error, FLEX_ERROR_ARGUMENT, (int32_t)(at - text),
                            "\"%.80s\" is no time control: give seconds above 0, as in 300, "
                            "60+0.5 or 40/120",
                            text);
    }
    return FLEX_WRITE_STRUCT(flex_clock, clock, &full, error);
}

int32_t flex_clock_charge(flex_clock *clock, double seconds, flex_error *error) {
    flex_clock full;
    int32_t status = clock ? read_clock(&full, clock, error) : flex_fail_null(error, "clock");
    if (!clock || status < 0) {
        return status;
    }
    if (!(seconds >= 0)) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "a move takes 0 seconds or more");
    }
    const bool late = seconds > full.seconds;
    full.seconds = late ? 0 : full.seconds - seconds + full.increment;
    if (!late && full.moves_to_go && --full.moves_to_go == 0) {
        full.seconds += full.period_seconds;
        full.moves_to_go = full.period_moves;
    }
    status = FLEX_WRITE_STRUCT(flex_clock, clock, &full, error);
    return status < 0 ? status : late;
}

/* Some time is kept back for the delays between the search and whoever measures it. With an
 * increment, a long game is played just above that reserve, and so it must be larger. Below the
 * reserve moves are nearly instant, which lets the increment fill it again. */
static double usable_seconds(const flex_clock *clock) {
    const double reserve = 0.1 + fmin(25 * clock->increment, 0.4);
    return fmax(fmax(clock->seconds - reserve, clock->seconds / 50), 1e-4);
}

/* Unlike flex_game_mover, it leaves a hook's failure for the search to report. */
static uint32_t mover_of(const flex_game *game) {
    const flex_engine *engine = flex_game_engine(game);
    return engine->hooks->mover(engine->config, flex_game_state(game)) % engine->players;
}

/* How many more moves the time must last for. */
static double moves_to_go(const flex_clock *clock, const flex_game *game) {
    flex_game_info info = FLEX_INIT(flex_game_info);
    flex_game_describe(game, &info, NULL);
    const double at_most = ((double)info.max_plies - flex_game_plies(game)) / info.players;
    const double moves =
        info.max_plies ? fmin(fmax(at_most, 3), USUAL_MOVES_TO_GO) : USUAL_MOVES_TO_GO;
    return clock->moves_to_go ? fmin(clock->moves_to_go, moves) : moves;
}

/* A steady choice gets three quarters of the target. A best move that keeps changing gets up to
 * three times that, and a falling value doubles it again. */
static void note_step(flex_timer *timer, flex_move best) {
    const float expected = flex_root_move_value(timer->moves->at).expected[timer->mover];
    if (timer->best == FLEX_NO_MOVE) {
        timer->best = best;
        timer->expected[0] = timer->expected[1] = expected;
    }
    /* Odd and even depths differ by who moves last, so like is compared with like. */
    const double fall = fmin(fmax(5 * (timer->expected[1] - expected), 0), 1);
    timer->changes = timer->changes / 2 + (best != timer->best);
    timer->stretch = 0.75 * (1 + timer->changes) * (1 + fall);
    timer->best = best;
    timer->expected[1] = timer->expected[0];
    timer->expected[0] = expected;
}

static bool has_had_its_time(flex_timer *timer, const flex_search_report *report) {
    if (report->method != FLEX_SEARCH_ALPHA_BETA) {
        note_step(timer, report->best);
        return report->seconds >= timer->target * fmax(timer->stretch, 1);
    }
    const bool between_depths = report->depth > timer->depth;
    if (between_depths) {
        timer->began = timer->depth ? timer->began : report->seconds;
        timer->depth = report->depth;
        note_step(timer, report->best);
    }
    /* Pondering counts once the tables have brought the search back to where it was. */
    const double credit = timer->depth >= timer->pondered.depth ? timer->pondered.seconds : 0;
    const double used = report->seconds - timer->began + credit;
    /* The next depth would take about as long as all before it, and half a depth is worth little.
     */
    return timer->depth && used >= timer->target * timer->stretch * (between_depths ? 0.65 : 2);
}

static int32_t check_time(void *user, const flex_progress *progress) {
    flex_timer *timer = user;
    if (timer->callback && timer->callback(timer->user, progress)) {
        return 1;
    }
    timer->expired |= has_had_its_time(timer, timer->report);
    return timer->expired;
}

int32_t flex_timer_start(flex_timer *timer, flex_search_settings *settings,
                         const flex_last_run *last, const flex_game *game, flex_error *error) {
    *timer = (flex_timer){0};
    flex_clock clock;
    const int32_t status = settings->clock ? read_clock(&clock, settings->clock, error) : FLEX_OK;
    /* A bad `seconds` is left for the search to refuse. */
    if (!settings->clock || status < 0 || !(settings->seconds >= 0)) {
        return status;
    }
    const double usable = usable_seconds(&clock);
    const double moves = moves_to_go(&clock, game);
    const double share = usable / moves + 0.6 * clock.increment;
    const double ceiling = usable * (clock.moves_to_go == 1 ? 0.8 : 0.3);
    const double maximum =
        fmin(fmin(4 * share, ceiling), settings->seconds > 0 ? settings->seconds : INFINITY);

    const bool pondered =
        last && last->identity == flex_game_identity(game) && last->hash == flex_game_hash(game);
    *timer = (flex_timer){.callback = settings->progress,
                          .user = settings->user,
                          .target = fmin(fmin(share, 0.6 * ceiling), maximum),
                          .maximum = maximum,
                          .pondered = pondered ? *last : (flex_last_run){0},
                          .best = FLEX_NO_MOVE,
                          .mover = mover_of(game)};
    settings->seconds = timer->target;
    settings->progress = check_time;
    settings->user = timer;
    return FLEX_OK;
}

void flex_timer_attach(flex_timer *timer, flex_reporter *reporter) {
    flex_limits *limits = &reporter->limits;
    timer->report = reporter->report;
    timer->moves = reporter->moves;
    limits->deadline = timer->maximum > 0 ? limits->started + timer->maximum : limits->deadline;
}

void flex_timer_finish(const flex_timer *timer, const flex_game *game, flex_search_report *report,
                       flex_last_run *last) {
    if (timer->expired && report->ending == FLEX_RUN_STOPPED) {
        report->ending = FLEX_RUN_TIME_LIMIT;
    }
    const bool counts = timer->maximum == 0 && report->method == FLEX_SEARCH_ALPHA_BETA;
    *last = (flex_last_run){.identity = flex_game_identity(game),
                            .hash = flex_game_hash(game),
                            .plies = (uint32_t)flex_game_plies(game),
                            .players = flex_game_engine(game)->players,
                            .mover = mover_of(game),
                            .quiet_plies = flex_game_draw_history(game).quiet_plies,
                            .depth = report->depth,
                            .seconds = counts ? report->seconds : 0};
}
