/* The Universal Game Interface, which is chess's UCI for any game of two players. */
#include "session.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

static bool ugi(session *s, char *arguments) {
    (void)arguments;
    session_say(s, "id name libflex %s\nid author the libflex maintainers\n", flex_version_text());
    const engine_option *option;
    unsigned value;
    for (uint32_t i = 0; (option = session_option(s, i, &value)) != NULL; i++) {
        session_say(s, "option name %s type spin default %u min %u max %u\n", option->name, value,
                    option->least, option->most);
    }
    session_say(s, "option name Ponder type check default false\nugiok\n");
    return true;
}

static bool is_ready(session *s, char *arguments) {
    (void)arguments;
    session_say(s, "readyok\n");
    return true;
}

static bool set_option(session *s, char *arguments) {
    const bool named = !strcmp(next_word(&arguments), "name");
    const char *name = next_word(&arguments);
    if (!named || strcmp(next_word(&arguments), "value") != 0) {
        return session_refuse(s, "write: setoption name NAME value VALUE");
    }
    const char *value = next_word(&arguments);
    if (strcasecmp(name, "Ponder") != 0) {
        return session_set_option(s, name, value);
    }
    if (strcmp(value, "true") != 0 && strcmp(value, "false") != 0) {
        return session_refuse(s, "Ponder is true or false");
    }
    s->state.may_ponder = value[0] == 't';
    return true;
}

/* Ends `text` before the word `moves`, and returns what follows that; NULL if it is not there. */
static char *cut_at_moves(char *text) {
    for (char *at = text; (at = strstr(at, "moves")) != NULL; at++) {
        if ((at == text || strchr(" \t", at[-1])) && strchr(" \t", at[strlen("moves")])) {
            *at = '\0';
            return at + strlen("moves");
        }
    }
    return NULL;
}

static bool position(session *s, char *arguments) {
    const char *kind = next_word(&arguments);
    char *moves = cut_at_moves(arguments);
    const bool is_text = !strcmp(kind, "fen");
    if (!is_text && (strcmp(kind, "startpos") != 0 || arguments[0])) {
        return session_refuse(s, "write: position startpos|fen TEXT [moves MOVE...]");
    }
    flex_game *game = session_new_game(s);
    if (game && is_text && flex_game_set_position(game, arguments, &s->error) < 0) {
        flex_game_free(game);
        game = NULL;
    }
    return session_take_game(s, game, moves);
}

static bool query(session *s, char *arguments) {
    const char *question = next_word(&arguments);
    flex_outcome outcome = FLEX_INIT(flex_outcome);
    flex_game_outcome(s->game, &outcome, NULL);
    const bool over = outcome.result != FLEX_RESULT_NONE;
    const char *result = !over                ? "none"
                         : outcome.result < 0 ? "draw"
                         : outcome.result     ? "p2win"
                                              : "p1win";
    const char *answer = !strcmp(question, "result")     ? result
                         : !strcmp(question, "gameover") ? (over ? "true" : "false")
                         : !strcmp(question, "p1turn")
                             ? (flex_game_mover(s->game) ? "false" : "true")
                             : NULL;
    if (!answer) {
        return session_refuse(s, "a query is gameover, p1turn or result");
    }
    session_say(s, "response %s\n", answer);
    return true;
}

enum { P1TIME, P2TIME, P1INC, P2INC, MOVESTOGO, MOVETIME, DEPTH, NODES, LIMITS };

static const struct limit {
    const char *name;
    double least, most;
} known_limits[LIMITS] = {
    /* A controller may let a clock run a little below zero. */
    {"p1time", -1e12, 1e12}, {"p2time", -1e12, 1e12}, {"p1inc", 0, 1e12}, {"p2inc", 0, 1e12},
    {"movestogo", 0, 1e9},   {"movetime", 0, 1e12},   {"depth", 1, 1e9},  {"nodes", 1, 1e18}};

typedef struct request {
    double values[LIMITS];
    bool given[LIMITS];
    bool infinite, ponders;
    uint32_t move_count;
    flex_move moves[FLEX_MAX_MOVES];
} request;

static bool read_request(session *s, char *arguments, request *asked) {
    bool lists_moves = false;
    for (const char *word; *(word = next_word(&arguments));) {
        size_t key = 0;
        while (key < LIMITS && strcmp(word, known_limits[key].name) != 0) {
            key++;
        }
        if (key < LIMITS) {
            asked->given[key] = true;
            if (!session_number(s, word, next_word(&arguments), known_limits[key].least,
                                known_limits[key].most, &asked->values[key])) {
                return false;
            }
        } else if (!strcmp(word, "infinite")) {
            asked->infinite = true;
        } else if (!strcmp(word, "ponder")) {
            asked->ponders = true;
        } else if (!strcmp(word, "searchmoves")) {
            lists_moves = true;
        } else if (!lists_moves || asked->move_count == FLEX_MAX_MOVES) {
            return session_refuse(s, "go has no '%.40s'", word);
        } else if (flex_game_parse_move(s->game, word, &asked->moves[asked->move_count++],
                                        &s->error) < 0) {
            return session_refuse(s, "%s", s->error.message);
        }
    }
    return true;
}

static bool go(session *s, char *arguments) {
    request asked = {.move_count = 0};
    if (!read_request(s, arguments, &asked)) {
        return false;
    }
    const bool second = flex_game_mover(s->game) == 1;
    const double *values = asked.values;
    const flex_clock clock = {.size = sizeof clock,
                              .moves_to_go = (uint32_t)values[MOVESTOGO],
                              .seconds = fmax(values[P1TIME + second], 0) / 1e3,
                              .increment = values[P1INC + second] / 1e3};
    const flex_search_settings limits = {
        .seconds = asked.infinite          ? INFINITY
                   : asked.given[MOVETIME] ? fmax(values[MOVETIME], 1) / 1e3
                                           : 0,
        .nodes = (uint64_t)values[NODES],
        .depth = (uint32_t)fmin(values[DEPTH], FLEX_MAX_SEARCH_DEPTH),
        .clock = asked.given[P1TIME + second] && !asked.infinite ? &clock : NULL,
        .moves = asked.moves,
        .move_count = asked.move_count};
    flex_move answer[2];
    if (!session_think(s, &limits, THINK_WAITS | (asked.ponders ? THINK_PONDERS : 0), answer)) {
        session_say(s,
                    "bestmove 0000\n"); /* UCI's null move, so that the controller does not wait */
        return false;
    }
    session_say(s, "bestmove %s", protocol_move_text(UGI, s->game, answer[0]));
    /* Not every controller can read this part, so it must be asked for. */
    const char *reply = s->state.may_ponder ? session_reply_text(s, answer) : NULL;
    session_say(s, reply ? " ponder %s\n" : "\n", reply);
    return true;
}

static void write_line(session *s, const flex_search_report *report, uint32_t index,
                       const flex_value *value) {
    session_say(s, "info depth %" PRIu32, report->depth);
    session_say(s, report->lines > 1 ? " multipv %" PRIu32 : "", index + 1);
    if (value->result >= 0 && (value->flags & FLEX_VALUE_HAS_PLIES)) {
        const int moves = (int)(value->plies + 1) / 2;
        session_say(s, " score mate %d",
                    value->result == flex_game_mover(s->game) ? moves : -moves);
    } else if (value->kind != FLEX_VALUE_UNKNOWN) {
        session_say(s, " score cp %d", (int)value->evaluation);
    }
    session_say(s, " time %.0f nodes %" PRIu64 " nps %.0f pv ", 1e3 * report->seconds,
                report->nodes, (double)report->nodes / fmax(report->seconds, 1e-6));
    session_write_moves(s, index, " ");
    session_say(s, "\n");
}

static void write_error(session *s, const char *message) {
    session_say(s, "info string error: %s\n", message);
}

static const order orders[] = {
    {"ugi", AFTERWARDS, ugi},
    {"isready", AT_ONCE, is_ready},
    {"setoption", AFTERWARDS, set_option},
    {"uginewgame", AFTERWARDS, obey_new_game},
    {"position", AFTERWARDS, position},
    {"query", AFTERWARDS, query},
    {"go", NEXT_SEARCH, go},
    {"ponderhit", AT_ONCE, obey_ponder_hit},
    {"stop", STOPS_SEARCH, obey_nothing},
    {"quit", STOPS_SEARCH, obey_quit},
    {0},
};

const dialect ugi_dialect = {UGI, orders, take_first_word, write_error, write_line};
