/* The Go Text Protocol, version 2, as Quarry and GRhino speak it for Othello: cells have their
 * Othello names, and a pass need not be sent. */
#include "session.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool answer(session *s, const char *text) {
    session_say(s, "=%s %s\n\n", s->id, text);
    return true;
}

static void write_error(session *s, const char *message) {
    session_say(s, "?%s %s\n\n", s->id, message);
}

static const char *take_name(session *s, char **line) {
    char *kept = *line;
    for (const char *at = *line; *at; at++) {
        if (*at == '\t' || ((unsigned char)*at >= ' ' && *at != 0x7f)) {
            *kept++ = *at;
        }
    }
    *kept = '\0';
    /* GoGui's way to interrupt is a comment, since that needs no answer. */
    if (!strcmp(*line, "# interrupt")) {
        return "#";
    }
    (*line)[strcspn(*line, "#")] = '\0';
    const char *word = next_word(line);
    const bool is_id = word[0] && !word[strspn(word, "0123456789")] && strlen(word) < sizeof s->id;
    (void)snprintf(s->id, sizeof s->id, "%.*s", (int)sizeof s->id - 1, is_id ? word : "");
    return !is_id ? word : **line ? next_word(line) : "(none)";
}

#define CONSTANT_ANSWER(function, text)                                                            \
    static bool function(session *s, char *arguments) {                                            \
        (void)arguments;                                                                           \
        return answer(s, text);                                                                    \
    }

CONSTANT_ANSWER(protocol_version, "2")
CONSTANT_ANSWER(name, "libflex")
CONSTANT_ANSWER(version, flex_version_text())
CONSTANT_ANSWER(list_games, "Othello")
CONSTANT_ANSWER(acknowledge, "")

static bool quit(session *s, char *arguments) { return obey_quit(s, arguments) && answer(s, ""); }

static bool known_command(session *s, char *arguments) {
    const char *wanted = next_word(&arguments);
    const order *each = gtp_dialect.orders;
    while (each->name && strcmp(each->name, wanted) != 0) {
        each++;
    }
    return answer(s, each->name ? "true" : "false");
}

static bool list_commands(session *s, char *arguments) {
    (void)arguments;
    session_say(s, "=%s ", s->id);
    for (const order *each = gtp_dialect.orders; each->name; each++) {
        session_say(s, each->name[0] == '#' ? "" : "%s\n", each->name);
    }
    session_say(s, "\n");
    return true;
}

static bool set_game(session *s, char *arguments) {
    const char *game = next_word(&arguments);
    return !strcasecmp(game, "Othello") || !strcasecmp(game, "Reversi")
               ? answer(s, "")
               : session_refuse(s, "unsupported game");
}

/* Reads whole numbers from 0, and nothing more. */
static bool read_numbers(session *s, char *arguments, double *numbers, size_t count) {
    bool good = true;
    for (size_t i = 0; i < count; i++) {
        const char *word = next_word(&arguments);
        good &= word[0] && !word[strspn(word, "0123456789")] && strlen(word) < 10;
        numbers[i] = strtod(word, NULL);
    }
    return (good && !arguments[0]) || session_refuse(s, "syntax error");
}

/* The player's index, or -1. */
static int32_t read_colour(char **arguments) {
    const char *word = next_word(arguments);
    return !strcasecmp(word, "b") || !strcasecmp(word, "black")   ? 0
           : !strcasecmp(word, "w") || !strcasecmp(word, "white") ? 1
                                                                  : -1;
}

static bool clear_board(session *s, char *arguments) {
    if (!obey_new_game(s, arguments)) {
        return false;
    }
    s->state.clocks[0] = s->state.clocks[1] = s->state.full_clock;
    return answer(s, "");
}

static bool board_size(session *s, char *arguments) {
    double size;
    return read_numbers(s, arguments, &size, 1) &&
           (size == 8 ? clear_board(s, arguments) : session_refuse(s, "unacceptable size"));
}

static bool komi(session *s, char *arguments) {
    const char *word = next_word(&arguments);
    char *end;
    (void)strtod(word, &end);
    return end == word || *end ? session_refuse(s, "syntax error") : answer(s, "");
}

static bool is_over(const session *s) { return flex_game_moves(s->game, NULL, 0, NULL) <= 0; }

static bool make_move(session *s, flex_move move, bool implied) {
    if (flex_game_play(s->game, move, NULL) < 0) {
        return false;
    }
    s->state.implied[(flex_game_plies(s->game) - 1) % MOST_OTHELLO_PLIES] = implied;
    return true;
}

/* Whether it is that player's turn, once the other has made a pass that was not sent. */
static bool reach_turn(session *s, int32_t player) {
    return flex_game_mover(s->game) == player || make_move(s, forced_pass(s->game), true);
}

static void undo_implied_pass(session *s) {
    const int32_t plies = flex_game_plies(s->game);
    if (plies > flex_game_plies(s->start) && s->state.implied[(plies - 1) % MOST_OTHELLO_PLIES]) {
        s->state.implied[(plies - 1) % MOST_OTHELLO_PLIES] = false;
        flex_game_undo(s->game, 1, NULL);
    }
}

static bool play(session *s, char *arguments) {
    const int32_t player = read_colour(&arguments);
    const char *vertex = next_word(&arguments);
    if (player < 0 || !vertex[0] || arguments[0]) {
        return session_refuse(s, "syntax error");
    }
    if (is_over(s) && !strcasecmp(vertex, "pass")) {
        return answer(s, "");
    }
    flex_move move;
    const int32_t status = reach_turn(s, player)
                               ? flex_game_parse_move(s->game, vertex, &move, NULL)
                               : FLEX_ERROR_ILLEGAL;
    if (status == FLEX_OK && make_move(s, move, false)) {
        return answer(s, "");
    }
    undo_implied_pass(s);
    return session_refuse(s, status == FLEX_ERROR_MALFORMED ? "syntax error" : "illegal move");
}

static bool undo(session *s, char *arguments) {
    (void)arguments;
    if (flex_game_plies(s->game) == flex_game_plies(s->start)) {
        return session_refuse(s, "cannot undo");
    }
    flex_game_undo(s->game, 1, NULL);
    undo_implied_pass(s);
    return answer(s, "");
}

/* Time that is left of a period of byo-yomi is not carried over. */
static void start_period(flex_clock *clock) {
    clock->seconds = clock->period_seconds;
    clock->moves_to_go = clock->period_moves;
}

static bool generate(session *s, char *arguments, bool plays) {
    const int32_t player = read_colour(&arguments);
    if (player < 0 || arguments[0]) {
        return session_refuse(s, "syntax error");
    }
    if (is_over(s)) {
        return answer(s, "pass");
    }
    if (!reach_turn(s, player)) {
        return session_refuse(s, "it is not that colour's turn");
    }
    /* A move may run on from the main time into the first period. */
    flex_clock clock = s->state.clocks[player];
    if (!clock.moves_to_go && clock.seconds * clock.period_moves < 30 * clock.period_seconds) {
        start_period(&clock);
    }
    const flex_search_settings limits = {.clock = s->state.has_clocks ? &clock : NULL};
    flex_move found[2];
    if (!session_think(s, &limits, 0, found)) {
        undo_implied_pass(s);
        return false;
    }
    const int32_t advice = flex_search_advice(s->search, (uint32_t)player, NULL);
    const bool resigns =
        plays && s->state.may_resign && advice > 0 && (advice & FLEX_ADVICE_RESIGN);
    answer(s, resigns ? "resign" : protocol_move_text(GTP, s->game, found[0]));
    if (!plays || resigns || !make_move(s, found[0], false)) {
        undo_implied_pass(s);
        return true;
    }
    /* For a controller that does not send time_left. */
    flex_clock *own = &s->state.clocks[player];
    const bool ends_period = own->moves_to_go == 1;
    if ((flex_clock_charge(own, s->told_at, NULL) || ends_period) && own->period_moves) {
        start_period(own);
    }
    return true;
}

static bool generate_move(session *s, char *arguments) { return generate(s, arguments, true); }
static bool suggest_move(session *s, char *arguments) { return generate(s, arguments, false); }

static bool time_settings(session *s, char *arguments) {
    enum { MAIN, PERIOD, STONES };
    double numbers[3];
    if (!read_numbers(s, arguments, numbers, 3)) {
        return false;
    }
    session_state *state = &s->state;
    const bool has_periods = numbers[PERIOD] > 0 && numbers[STONES] > 0;
    /* A period without stones means that there is no limit. */
    state->has_clocks = has_periods || (numbers[PERIOD] == 0 && numbers[MAIN] > 0);
    state->full_clock = (flex_clock){.size = sizeof(flex_clock),
                                     .seconds = numbers[MAIN],
                                     .period_seconds = has_periods ? numbers[PERIOD] : 0,
                                     .period_moves = has_periods ? (uint32_t)numbers[STONES] : 0};
    if (has_periods && numbers[MAIN] == 0) {
        start_period(&state->full_clock);
    }
    state->clocks[0] = state->clocks[1] = state->full_clock;
    return answer(s, "");
}

static bool time_left(session *s, char *arguments) {
    const int32_t player = read_colour(&arguments);
    double numbers[2];
    if (player < 0 || !read_numbers(s, arguments, numbers, 2)) {
        return player < 0 ? session_refuse(s, "syntax error") : false;
    }
    flex_clock *clock = &s->state.clocks[player];
    clock->size = sizeof *clock;
    clock->seconds = numbers[0];
    clock->moves_to_go = (uint32_t)numbers[1];
    return answer(s, "");
}

static bool final_score(session *s, char *arguments) {
    (void)arguments;
    flex_outcome outcome = FLEX_INIT(flex_outcome);
    if (!is_over(s) || flex_game_outcome(s->game, &outcome, NULL) < 0) {
        return session_refuse(s, "cannot score");
    }
    char text[16];
    const int lead = outcome.scores[0] - outcome.scores[1];
    /* As in tournaments, the empty cells go to the winner. */
    const int empty = 64 - outcome.scores[0] - outcome.scores[1];
    (void)snprintf(text, sizeof text, "%c+%d", lead > 0 ? 'B' : 'W', abs(lead) + empty);
    return answer(s, lead ? text : "0");
}

static bool show_board(session *s, char *arguments) {
    (void)arguments;
    char cells[FLEX_MAX_TEXT] = "";
    flex_game_position(s->game, cells, sizeof cells, NULL);
    session_say(s, "=%s %c to move\n  a b c d e f g h", s->id, cells[65]);
    for (int cell = 0; cell < 64; cell++) {
        session_say(s, cell % 8 ? "" : "\n%d", cell / 8 + 1);
        session_say(s, " %c", cells[cell]);
    }
    session_say(s, "\n\n");
    return true;
}

static const order orders[] = {
    {"protocol_version", AFTERWARDS, protocol_version},
    {"name", AFTERWARDS, name},
    {"version", AFTERWARDS, version},
    {"known_command", AFTERWARDS, known_command},
    {"list_commands", AFTERWARDS, list_commands},
    {"quit", AFTERWARDS, quit},
    {"list_games", AFTERWARDS, list_games},
    {"set_game", AFTERWARDS, set_game},
    {"boardsize", AFTERWARDS, board_size},
    {"clear_board", AFTERWARDS, clear_board},
    {"komi", AFTERWARDS, komi},
    {"play", AFTERWARDS, play},
    {"genmove", NEXT_SEARCH, generate_move},
    {"reg_genmove", NEXT_SEARCH, suggest_move},
    {"undo", AFTERWARDS, undo},
    {"time_settings", AFTERWARDS, time_settings},
    {"time_left", AFTERWARDS, time_left},
    {"final_score", AFTERWARDS, final_score},
    {"showboard", AFTERWARDS, show_board},
    {"stop", STOPS_SEARCH, acknowledge},
    {"gogui-interrupt", AFTERWARDS, acknowledge},
    {"#", STOPS_SEARCH, obey_nothing},
    {0},
};

const dialect gtp_dialect = {GTP, orders, take_name, write_error, NULL};
