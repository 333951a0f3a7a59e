/* The controller's end of each protocol. */
#include "remote.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct client {
    bool (*greet)(remote *engine);
    bool (*new_game)(remote *engine);
    /* Returns the engine's move as text. `walker` is a copy of the game, taken back to its start.
     */
    char *(*ask)(remote *engine, const flex_game *game, flex_game *walker);
} client;

static void say(remote *engine, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(engine->to, format, arguments);
    va_end(arguments);
}

/* Ends the line that is being written, and waits for the answer that begins with `word`. */
static char *exchange(remote *engine, const char *line, const char *word, double seconds) {
    say(engine, "%s\n", line);
    remote_flush(engine, seconds);
    return remote_await(engine, word);
}

static void send_options(remote *engine, const char *format) {
    for (uint32_t i = 0; i < engine->option_count; i++) {
        say(engine, format, engine->options[i].name, engine->options[i].value);
    }
}

/* Plays the game's next move on `walker`, and returns its text; NULL once it has caught up. */
static const char *step(const remote *engine, const flex_game *game, flex_game *walker) {
    flex_ply ply = FLEX_INIT(flex_ply);
    if (flex_game_history(game, (uint32_t)flex_game_plies(walker), &ply, NULL) < 0) {
        return NULL;
    }
    const char *text = protocol_move_text(engine->spoken, walker, ply.move);
    return flex_game_play(walker, ply.move, NULL) == FLEX_OK ? text : NULL;
}

static bool is_standard(const remote *engine, const flex_game *walker) {
    return flex_game_hash(walker) == flex_game_hash(engine->standard);
}

/* NULL if the engine plays without one. */
static const flex_clock *own_clock(const remote *engine, const flex_game *game) {
    return engine->full_clock ? &engine->clocks[flex_game_mover(game)] : NULL;
}

static double thinking_time(const remote *engine, const flex_game *game) {
    return engine->full_clock ? own_clock(engine, game)->seconds : engine->limits.seconds;
}

/* UGI */

static bool ugi_greet(remote *engine) {
    if (!exchange(engine, "ugi", "ugiok", 0)) {
        return false;
    }
    send_options(engine, "setoption name %s value %s\n");
    return exchange(engine, "isready", "readyok", 0);
}

static bool ugi_new_game(remote *engine) {
    return exchange(engine, "uginewgame\nisready", "readyok", 0);
}

static char *ugi_ask(remote *engine, const flex_game *game, flex_game *walker) {
    const flex_search_settings *limits = &engine->limits;
    char position[FLEX_MAX_TEXT] = "";
    flex_game_position(walker, position, sizeof position, NULL);
    say(engine, is_standard(engine, walker) ? "position startpos" : "position fen %s", position);
    say(engine, flex_game_plies(game) ? " moves" : "");
    for (const char *move; (move = step(engine, game, walker)) != NULL;) {
        say(engine, " %s", move);
    }
    say(engine, "\ngo");
    const flex_clock *clock = own_clock(engine, game);
    if (clock) {
        const flex_clock *both = engine->clocks;
        say(engine, " p1time %.0f p2time %.0f p1inc %.0f p2inc %.0f", floor(1e3 * both[0].seconds),
            floor(1e3 * both[1].seconds), 1e3 * both[0].increment, 1e3 * both[1].increment);
        say(engine, clock->moves_to_go ? " movestogo %" PRIu32 : "", clock->moves_to_go);
    }
    say(engine, limits->seconds > 0 ? " movetime %.0f" : "", fmax(1, 1e3 * limits->seconds));
    say(engine, limits->depth ? " depth %" PRIu32 : "", limits->depth);
    say(engine, limits->nodes ? " nodes %" PRIu64 : "", limits->nodes);
    char *answer = exchange(engine, "", "bestmove", thinking_time(engine, game));
    return answer ? next_word(&answer) : NULL;
}

/* GTP */

/* Ends the command that is being written, and returns the first line of a good answer. */
static char *gtp_exchange(remote *engine, const char *line, double seconds) {
    say(engine, "%s\n", line);
    remote_flush(engine, seconds);
    char *answer = remote_line(engine);
    while (answer && answer[0] != '=' && answer[0] != '?') {
        answer = remote_line(engine);
    }
    if (answer && answer[0] == '?') {
        (void)snprintf(engine->fault, sizeof engine->fault, "refused a command: %.200s", answer);
        return NULL;
    }
    return answer ? answer + 1 : NULL;
}

static bool gtp_greet(remote *engine) {
    for (uint32_t i = 0; i < engine->option_count; i++) {
        say(engine, "%s ", engine->options[i].name);
        if (!gtp_exchange(engine, engine->options[i].value, 0)) {
            return false;
        }
    }
    return gtp_exchange(engine, "boardsize 8", 0);
}

static bool gtp_new_game(remote *engine) {
    engine->told_plies = 0;
    const flex_clock *clock = engine->full_clock;
    if (clock && !clock->moves_to_go) {
        say(engine, "time_settings %.0f 0 0", ceil(clock->seconds));
    } else if (clock || engine->limits.seconds > 0) {
        say(engine, "time_settings 0 %.0f %" PRIu32,
            ceil(clock ? clock->seconds : engine->limits.seconds), clock ? clock->moves_to_go : 1);
    } else {
        return gtp_exchange(engine, "clear_board", 0);
    }
    return gtp_exchange(engine, "", 0) && gtp_exchange(engine, "clear_board", 0);
}

static const char *gtp_colour(const flex_game *game) {
    return flex_game_mover(game) ? "white" : "black";
}

static char *gtp_ask(remote *engine, const flex_game *game, flex_game *walker) {
    static char pass[] = "pass";
    if (forced_pass(game) != FLEX_NO_MOVE) {
        return pass;
    }
    while (flex_game_plies(walker) < flex_game_plies(game)) {
        const bool is_news = (uint32_t)flex_game_plies(walker) >= engine->told_plies &&
                             forced_pass(walker) == FLEX_NO_MOVE;
        const char *colour = gtp_colour(walker);
        const char *move = step(engine, game, walker);
        say(engine, is_news && move ? "play %s " : "", colour);
        if (!move || (is_news && !gtp_exchange(engine, move, 0))) {
            return NULL;
        }
    }
    engine->told_plies = (uint32_t)flex_game_plies(game) + 1;
    const flex_clock *clock = own_clock(engine, game);
    if (clock) {
        say(engine, "time_left %s %.0f %" PRIu32, gtp_colour(game), floor(clock->seconds),
            clock->moves_to_go);
        if (!gtp_exchange(engine, "", 0)) {
            return NULL;
        }
    }
    say(engine, "genmove ");
    char *answer = gtp_exchange(engine, gtp_colour(game), ceil(thinking_time(engine, game)));
    return answer ? next_word(&answer) : NULL;
}

/* NBoard */

static bool nboard_ping(remote *engine) {
    say(engine, "ping %" PRIu32, ++engine->pings);
    char *answer = exchange(engine, "", "pong", 0);
    while (answer && strtoul(answer, NULL, 10) != engine->pings) {
        answer = remote_await(engine, "pong");
    }
    return answer != NULL;
}

static bool nboard_greet(remote *engine) {
    enum { WHOLE_GAME = 60 };
    say(engine, "nboard 2\nset depth %" PRIu32 "\n",
        engine->limits.depth ? engine->limits.depth : WHOLE_GAME);
    send_options(engine, "set %s %s\n");
    return nboard_ping(engine);
}

static char *nboard_ask(remote *engine, const flex_game *game, flex_game *walker) {
    char board[FLEX_MAX_TEXT] = "";
    flex_game_position(walker, board, sizeof board, NULL);
    for (char *disc = board; (disc = strchr(disc, 'X')) != NULL;) {
        *disc = '*';
    }
    say(engine, "set game (;GM[Othello]PC[flexplay]PB[Black]PW[White]RE[?]TI[%.3f]TY[8]BO[8 %s]",
        engine->full_clock ? thinking_time(engine, game) : 0, board);
    for (const char *move; (move = step(engine, game, walker)) != NULL;) {
        say(engine, "%c[%s]", flex_game_mover(walker) ? 'B' : 'W', move);
    }
    say(engine, ";)\n");
    char *answer = exchange(engine, "go", "===", thinking_time(engine, game));
    if (answer) {
        answer[strcspn(answer, "/ ")] = '\0';
    }
    return answer;
}

/* Hub */

static bool hub_greet(remote *engine) {
    if (!exchange(engine, "hub", "wait", 0)) {
        return false;
    }
    send_options(engine, "set-param name=%s value=\"%s\"\n");
    return exchange(engine, "init", "ready", 0);
}

static bool hub_new_game(remote *engine) { return exchange(engine, "new-game\nping", "pong", 0); }

static char *hub_ask(remote *engine, const flex_game *game, flex_game *walker) {
    const flex_search_settings *limits = &engine->limits;
    say(engine, "pos pos=");
    hub_write_position(engine->to, walker);
    for (const char *move; (move = step(engine, game, walker)) != NULL;) {
        say(engine, flex_game_plies(walker) == 1 ? " moves=\"%s" : " %s", move);
    }
    say(engine, flex_game_plies(game) ? "\"\nlevel" : "\nlevel");
    const flex_clock *clock = own_clock(engine, game);
    if (clock) {
        /* Hub adds the increment before the move. */
        const double increment = fmin(clock->increment, clock->seconds);
        say(engine, clock->moves_to_go ? " moves=%" PRIu32 : "", clock->moves_to_go);
        say(engine, " time=%.3f inc=%.3f", clock->seconds - increment, increment);
    }
    say(engine, limits->seconds > 0 ? " move-time=%.3f" : "", fmax(1e-3, limits->seconds));
    say(engine, limits->depth ? " depth=%" PRIu32 : "", limits->depth);
    say(engine, limits->nodes ? " nodes=%" PRIu64 : "", limits->nodes);
    char *answer = exchange(engine, "\ngo think", "done", thinking_time(engine, game));
    char *move = answer ? strstr(answer, "move=") : NULL;
    if (!move) {
        return answer;
    }
    move += strlen("move=");
    move += *move == '"';
    move[strcspn(move, "\" ")] = '\0';
    return move;
}

static const client clients[PROTOCOLS] = {[UGI] = {ugi_greet, ugi_new_game, ugi_ask},
                                          [GTP] = {gtp_greet, gtp_new_game, gtp_ask},
                                          [NBOARD] = {nboard_greet, nboard_ping, nboard_ask},
                                          [HUB] = {hub_greet, hub_new_game, hub_ask}};

static flex_game *rewound(remote *engine, const flex_game *game) {
    flex_game *walker = flex_game_clone(game, NULL);
    flex_game_undo(walker, (uint32_t)flex_game_plies(game), NULL);
    (void)snprintf(engine->fault, sizeof engine->fault,
                   "could not be told the game: out of memory");
    return walker;
}

bool remote_new_game(remote *engine, const flex_game *game) {
    const client *speaker = &clients[engine->spoken];
    flex_game *walker = rewound(engine, game);
    bool ready = walker != NULL;
    if (ready && engine->spoken == GTP && !is_standard(engine, walker)) {
        (void)snprintf(engine->fault, sizeof engine->fault,
                       "speaks GTP, which cannot set up a position: give moves instead");
        ready = false;
    }
    flex_game_free(walker);
    ready = ready && (engine->process || (remote_spawn(engine) && speaker->greet(engine))) &&
            speaker->new_game(engine);
    if (!ready) {
        remote_close(engine);
    }
    return ready;
}

remote_answer remote_move(remote *engine, const flex_game *game, const flex_clock *clocks,
                          flex_move *move) {
    engine->clocks = clocks;
    flex_error error = FLEX_INIT(flex_error);
    flex_game *walker = rewound(engine, game);
    const char *text = walker ? clients[engine->spoken].ask(engine, game, walker) : NULL;
    flex_game_free(walker);
    if (text && !strcasecmp(text, "resign")) {
        return REMOTE_RESIGNED;
    }
    if (text && protocol_parse_move(engine->spoken, game, text, move, &error) == FLEX_OK) {
        return REMOTE_MOVED;
    }
    if (text) {
        (void)snprintf(engine->fault, sizeof engine->fault, "played \"%.80s\": %s", text,
                       error.message);
    }
    remote_close(engine);
    return REMOTE_FAILED;
}
