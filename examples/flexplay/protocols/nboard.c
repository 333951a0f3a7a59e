/* Chris Welty's NBoard protocol for Othello, version 2. */
#include "session.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WHOLE_GAME = 60 };

static bool nboard(session *s, char *arguments) {
    double version;
    if (!session_number(s, "nboard", next_word(&arguments), 1, 1e9, &version)) {
        return false;
    }
    session_say(s, "set myname libflex\n");
    return true;
}

/* GGF's `hours:minutes:seconds`, of which the first two may be missing. */
static double read_duration(const char *text, char **end) {
    double seconds = strtod(text, end);
    while (**end == ':') {
        seconds = 60 * seconds + strtod(*end + 1, end);
    }
    return seconds >= 0 ? fmin(seconds, 1e9) : 0;
}

/* Charges the time of a move that is written `F5/evaluation/time`. */
static void charge(flex_clock *clock, const char *move) {
    for (int part = 0; part < 2; part++) {
        move += strcspn(move, "/]");
        move += *move == '/';
    }
    char *end;
    flex_clock_charge(clock, read_duration(move, &end), NULL);
}

/* The record's reader has checked the game, and only its times are read here: TI[time/increment]
 * for both players or TB and TW for each, less what the moves took. */
static void read_clocks(session_state *state, const char *game) {
    state->clocks[0] = state->clocks[1] = (flex_clock)FLEX_INIT(flex_clock);
    state->has_clocks = false;
    for (const char *key = game; key; key = strchr(key, ']')) {
        key += strspn(key, "](; \t");
        for (int player = 0; player < 2; player++) {
            flex_clock *clock = &state->clocks[player];
            if (!strncmp(key, "TI[", 3) || !strncmp(key, player ? "TW[" : "TB[", 3)) {
                char *end;
                clock->seconds = read_duration(key + 3, &end);
                clock->increment = *end == '/' ? read_duration(end + 1, &end) : 0;
                state->has_clocks |= clock->seconds > 0;
            } else if (!strncmp(key, player ? "W[" : "B[", 2)) {
                charge(clock, key);
            }
        }
    }
}

static bool set_game(session *s, const char *text) {
    const flex_reader_settings settings = {.size = sizeof settings,
                                           .format = FLEX_FORMAT_GGF,
                                           .bytes = text,
                                           .byte_count = strlen(text),
                                           .name = "the game"};
    flex_record_reader *reader = flex_record_reader_new(s->context, &settings, &s->error);
    flex_record *record = NULL;
    const int32_t status = reader ? flex_record_reader_next(reader, &record, &s->error) : -1;
    flex_game *game = status > 0 ? flex_game_clone(flex_record_game(record), &s->error) : NULL;
    flex_record_free(record);
    flex_record_reader_free(reader);
    if (status == 0 || (game && protocol_is_only_for(NBOARD, game))) {
        flex_game_free(game);
        return session_refuse(s, "set game needs a game of Othello in GGF");
    }
    if (!session_take_game(s, game, NULL)) {
        return false;
    }
    read_clocks(&s->state, text);
    return true;
}

static bool set(session *s, char *arguments) {
    const char *what = next_word(&arguments);
    double number;
    if (!strcmp(what, "game")) {
        return set_game(s, arguments);
    }
    if (!strcmp(what, "contempt")) { /* It is for draws in a book. */
        return session_number(s, what, next_word(&arguments), -1e6, 1e6, &number);
    }
    if (strcmp(what, "depth") != 0) {
        return session_refuse(s, "only game, depth and contempt can be set");
    }
    if (!session_number(s, what, next_word(&arguments), 1, 1e9, &number)) {
        return false;
    }
    s->state.limits.depth = number < WHOLE_GAME ? (uint32_t)number : 0;
    return true;
}

static bool move(session *s, char *arguments) {
    const int32_t mover = flex_game_mover(s->game);
    char text[8];
    flex_move found;
    (void)snprintf(text, sizeof text, "%.*s", (int)strcspn(arguments, "/ \t"), arguments);
    if (protocol_parse_move(NBOARD, s->game, text, &found, &s->error) < 0 ||
        flex_game_play(s->game, found, &s->error) < 0) {
        return session_refuse(s, "%s", s->error.message);
    }
    charge(&s->state.clocks[mover == 1], arguments);
    return true;
}

static double discs_of(const flex_value *value) {
    return value->flags & FLEX_VALUE_HAS_MARGIN ? value->margin
                                                : fmax(-64, fmin(value->evaluation / 100.0, 64));
}

static void write_line(session *s, const flex_search_report *report, uint32_t index,
                       const flex_value *value) {
    if (value->kind != FLEX_VALUE_UNKNOWN) {
        session_say(s, "search ");
        session_write_moves(s, index, "-");
        session_say(s, " %.2f 0 ", discs_of(value));
        session_say(s,
                    value->kind != FLEX_VALUE_EXACT        ? "%" PRIu32 "\n"
                    : value->flags & FLEX_VALUE_HAS_MARGIN ? "100%%\n"
                                                           : "100%%W\n",
                    report->depth);
    }
    if (index + 1 == report->lines) {
        session_say(s, "nodestats %" PRIu64 " %.3f\n", report->nodes, report->seconds);
    }
}

static bool hint(session *s, char *arguments) {
    flex_search_settings limits = s->state.limits;
    flex_move answer[2];
    double lines;
    if (!session_number(s, "hint", next_word(&arguments), 1, 1e9, &lines)) {
        return false;
    }
    limits.lines = (uint32_t)lines;
    return session_think(s, &limits, 0, answer);
}

static bool go(session *s, char *arguments) {
    (void)arguments;
    flex_search_settings limits = s->state.limits;
    limits.clock = s->state.has_clocks ? &s->state.clocks[flex_game_mover(s->game) == 1] : NULL;
    flex_move answer[2];
    if (!session_think(s, &limits, 0, answer)) {
        session_say(s, "=== PA\n");
        return false;
    }
    flex_value value = FLEX_INIT(flex_value);
    flex_search_value(s->search, 0, &value, NULL);
    session_say(s, "=== %s/", protocol_move_text(NBOARD, s->game, answer[0]));
    session_say(s, value.kind == FLEX_VALUE_UNKNOWN ? "" : "%.2f", discs_of(&value));
    session_say(s, "/%.3f\n", s->told_at);
    return true;
}

static bool ping(session *s, char *arguments) {
    double number;
    if (!session_number(s, "ping", next_word(&arguments), INT32_MIN, INT32_MAX, &number)) {
        return false;
    }
    session_say(s, "pong %.0f\n", number);
    return true;
}

static bool learn(session *s, char *arguments) {
    (void)arguments;
    session_say(s, "learned\n");
    return true;
}

/* Each position's value is for the player to move in it. */
static bool analyze(session *s, char *arguments) {
    (void)arguments;
    flex_search_settings settings = session_settings(s, &(flex_search_settings){0});
    settings.progress = session_listen;
    session_begin(s, false);
    flex_analysis *analysis = flex_analysis_new(s->search, s->game, &settings, &s->error);
    if (!analysis) {
        return s->stopping || session_refuse(s, "%s", s->error.message);
    }
    flex_outcome outcome = FLEX_INIT(flex_outcome);
    flex_value value = FLEX_INIT(flex_value);
    const int plies = flex_game_plies(s->game);
    const bool second = flex_game_mover(s->game) == 1;
    if (flex_game_outcome(s->game, &outcome, NULL) == FLEX_OK &&
        outcome.result != FLEX_RESULT_NONE) {
        session_say(s, "analysis %d %d\n", plies, outcome.scores[second] - outcome.scores[!second]);
    }
    for (int ply = plies; ply-- > 0;) {
        flex_analysis_ply(analysis, (uint32_t)ply, NULL, &value, NULL, NULL);
        session_say(s, "analysis %d %.2f\n", ply, discs_of(&value));
    }
    flex_analysis_free(analysis);
    return true;
}

/* The protocol has no errors, so a person is told in the status line. */
static void write_error(session *s, const char *message) {
    session_say(s, "status error: %s\n", message);
}

static const order orders[] = {
    {"nboard", AFTERWARDS, nboard},
    {"set", AFTERWARDS, set},
    {"move", AFTERWARDS, move},
    {"hint", AFTERWARDS, hint},
    {"go", AFTERWARDS, go},
    {"analyze", AFTERWARDS, analyze},
    {"learn", AFTERWARDS, learn},
    {"ping", STOPS_SEARCH, ping},
    {"stop", STOPS_SEARCH, obey_nothing},
    {"quit", STOPS_SEARCH, obey_quit},
    {0},
};

const dialect nboard_dialect = {NBOARD, orders, take_first_word, write_error, write_line};
