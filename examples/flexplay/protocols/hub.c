/* Fabien Letouzey's Hub protocol for draughts, version 2. */
#include "session.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Cuts up `name=value name="a value" flag`, and sets `values` for those among the `count` `names`.
 * The protocol wants the others ignored. */
static bool read_pairs(session *s, char *rest, const char *const *names, char **values,
                       size_t count) {
    memset((void *)values, 0, count * sizeof *values);
    while (*(rest += strspn(rest, " \t"))) {
        const char *name = rest;
        char *value = rest += strcspn(rest, "= \t");
        if (*rest == '=') {
            *rest++ = '\0';
            const bool quoted = *rest == '"';
            value = rest + quoted;
            rest = value + strcspn(value, quoted ? "\"" : " \t");
            if (quoted && !*rest) {
                return session_refuse(s, "a quote is not closed");
            }
        }
        if (*rest) {
            *rest++ = '\0';
        }
        for (size_t i = 0; i < count; i++) {
            values[i] = strcmp(name, names[i]) != 0 ? values[i] : value;
        }
    }
    return true;
}

static bool hub(session *s, char *arguments) {
    (void)arguments;
    session_say(s, "id name=libflex version=%s author=\"the libflex maintainers\"\n",
                flex_version_text());
    const engine_option *option;
    unsigned value;
    for (uint32_t i = 0; (option = session_option(s, i, &value)) != NULL; i++) {
        session_say(s, "param name=");
        for (const char *letter = option->name; *letter; letter++) {
            session_say(s, "%c", tolower(*letter));
        }
        session_say(s, " value=%u type=int min=%u max=%u\n", value, option->least, option->most);
    }
    session_say(s, "wait\n");
    return true;
}

static bool set_parameter(session *s, char *arguments) {
    char *values[2];
    return read_pairs(s, arguments, (const char *[]){"name", "value"}, values, 2) &&
           (values[0] && values[1] ? session_set_option(s, values[0], values[1])
                                   : session_refuse(s, "set-param needs a name and a value"));
}

static bool init(session *s, char *arguments) {
    (void)arguments;
    session_say(s, "ready\n");
    return true;
}

static bool ping(session *s, char *arguments) {
    (void)arguments;
    session_say(s, "pong\n");
    return true;
}

static bool position(session *s, char *arguments) {
    char *values[3];
    if (!read_pairs(s, arguments, (const char *[]){"pos", "moves", "start"}, values, 3)) {
        return false;
    }
    if (!values[0] && !values[1] && !values[2]) {
        return session_refuse(s, "pos needs pos=POSITION");
    }
    flex_game *game = session_new_game(s);
    if (game && values[0] && hub_set_position(game, values[0], &s->error) < 0) {
        flex_game_free(game);
        game = NULL;
    }
    return session_take_game(s, game, values[1]);
}

/* The limits of one search may come on several lines. */
static bool level(session *s, char *arguments) {
    enum { DEPTH, NODES, MOVE_TIME, MOVES, TIME, INC, INFINITE, KEYS };
    static const char *const names[KEYS] = {"depth", "nodes", "move-time", "moves",
                                            "time",  "inc",   "infinite"};
    static const double least[KEYS] = {1, 1, 0, 0, -1e9, 0};
    char *texts[KEYS];
    double values[KEYS] = {0};
    bool good = read_pairs(s, arguments, names, texts, KEYS);
    for (size_t key = 0; good && key < INFINITE; key++) {
        good = !texts[key] || session_number(s, names[key], texts[key], least[key],
                                             key == NODES ? 1e18 : 1e9, &values[key]);
    }
    if (!good) {
        return false;
    }
    session_state *state = &s->state;
    flex_search_settings *limits = &state->limits;
    if (state->limits_are_used) {
        *limits = (flex_search_settings){0};
        state->limits_are_used = state->has_clocks = false;
    }
    limits->depth =
        texts[DEPTH] ? (uint32_t)fmin(values[DEPTH], FLEX_MAX_SEARCH_DEPTH) : limits->depth;
    limits->nodes = texts[NODES] ? (uint64_t)values[NODES] : limits->nodes;
    limits->seconds = texts[INFINITE]    ? INFINITY
                      : texts[MOVE_TIME] ? fmax(values[MOVE_TIME], 1e-3)
                                         : limits->seconds;
    if (texts[TIME]) {
        /* Hub adds the increment before the move. */
        state->clocks[0] = (flex_clock){.size = sizeof(flex_clock),
                                        .moves_to_go = (uint32_t)values[MOVES],
                                        .seconds = fmax(values[TIME] + values[INC], 0),
                                        .increment = values[INC]};
    }
    state->has_clocks = (state->has_clocks || texts[TIME]) && !texts[INFINITE];
    return true;
}

static bool go(session *s, char *arguments) {
    char *modes[3];
    if (!read_pairs(s, arguments, (const char *[]){"think", "ponder", "analyze"}, modes, 3)) {
        return false;
    }
    if (!modes[0] && !modes[1] && !modes[2]) {
        return session_refuse(s, "go needs think, ponder or analyze");
    }
    flex_search_settings limits = s->state.limits;
    limits.clock = s->state.has_clocks ? s->state.clocks : NULL;
    flex_move answer[2];
    if (!session_think(s, &limits, modes[1] ? THINK_PONDERS : 0, answer)) {
        session_say(s, "done\n");
        return false;
    }
    s->state.limits_are_used = true;
    session_say(s, "done move=%s", protocol_move_text(HUB, s->game, answer[0]));
    const char *reply = session_reply_text(s, answer);
    session_say(s, reply ? " ponder=%s\n" : "\n", reply);
    return true;
}

static void write_line(session *s, const flex_search_report *report, uint32_t index,
                       const flex_value *value) {
    session_say(s, "info depth=%" PRIu32, report->depth);
    session_say(s, report->lines > 1 ? " multipv=%" PRIu32 : "", index + 1);
    session_say(s, value->kind != FLEX_VALUE_UNKNOWN ? " score=%.2f" : "",
                value->evaluation / 100.0);
    session_say(s, " nodes=%" PRIu64 " time=%.3f nps=%.1f pv=\"", report->nodes, report->seconds,
                (double)report->nodes / fmax(report->seconds, 1e-6) / 1e6);
    session_write_moves(s, index, " ");
    session_say(s, "\"\n");
}

static void write_error(session *s, const char *message) {
    session_say(s, "error message=\"%s\"\n", message);
}

static const order orders[] = {
    {"hub", AFTERWARDS, hub},
    {"set-param", AFTERWARDS, set_parameter},
    {"init", AFTERWARDS, init},
    {"new-game", AFTERWARDS, obey_new_game},
    {"pos", AFTERWARDS, position},
    {"level", AFTERWARDS, level},
    {"go", NEXT_SEARCH, go},
    {"ping", AT_ONCE, ping},
    {"ponder-hit", AT_ONCE, obey_ponder_hit},
    {"stop", STOPS_SEARCH, obey_nothing},
    {"quit", STOPS_SEARCH, obey_quit},
    {0},
};

const dialect hub_dialect = {HUB, orders, take_first_word, write_error, write_line};
