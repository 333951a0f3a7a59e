/* What a person can type during `play`. */
#include "board.h"
#include "catalogue.h"
#include "input.h"
#include "language.h"
#include "output.h"
#include "records.h"
#include "table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void help(table *at, const char *argument);

static void moves(table *at, const char *argument) {
    (void)argument;
    print_legal_moves(at->game);
}

/* Lists what each click of a move is for, and the sites that it changes. */
static void explain(table *at, const char *text) {
    flex_error error = FLEX_INIT(flex_error);
    flex_message purpose = FLEX_INIT(flex_message);
    flex_site site = FLEX_INIT(flex_site);
    flex_move move;
    uint16_t sites[FLEX_MAX_SITES];
    if (flex_game_parse_move(at->game, text, &move, &error) < 0) {
        printf("%s.\n", translate_keyed(error.key, error.arguments, error.message));
        return;
    }
    const int32_t clicks = flex_game_move_clicks(at->game, move, sites, FLEX_MAX_SITES, NULL);
    for (int32_t made = 1; made <= clicks; made++) {
        if (flex_game_click_purpose(at->game, sites, (uint32_t)made, &purpose, NULL) == FLEX_OK) {
            printf("  %s\n", translate_keyed(purpose.key, purpose.arguments, purpose.text));
        }
    }
    const int32_t changes = flex_game_move_changes(at->game, move, sites, FLEX_MAX_SITES, NULL);
    printf("%s", changes > 0 ? translated("It changes:") : translated("It changes no piece."));
    for (int32_t i = 0; i < changes && flex_game_site(at->game, sites[i], &site, NULL) == FLEX_OK;
         i++) {
        printf(" %s", site.name);
    }
    putchar('\n');
}

static bool goes_on(const table *at) {
    if (has_ended(at)) {
        say("The game is over: there is no move.");
    }
    return !has_ended(at);
}

static flex_move think_for_person(table *at) {
    const referee *r = &at->referee;
    return think(at, FLEX_MAX_LEVEL,
                 r->time_control ? &r->clocks[flex_game_mover(at->game)] : NULL);
}

static void hint(table *at, const char *argument) {
    (void)argument;
    char text[FLEX_MAX_MOVE_TEXT];
    if (goes_on(at) &&
        flex_game_move_text(at->game, think_for_person(at), text, sizeof text, NULL) > 0) {
        say("Hint: {0}", text);
    }
}

static void go(table *at, const char *argument) {
    (void)argument;
    const flex_move move = goes_on(at) ? think_for_person(at) : FLEX_NO_MOVE;
    if (move != FLEX_NO_MOVE) {
        make_move(at, move, TRANSLATABLE("The computer plays {0} for you."));
    }
}

static void draw(table *at, const char *argument) {
    (void)argument;
    propose_draw(at);
}

static void give_up(table *at, const char *argument) {
    (void)argument;
    resign(at);
}

/* Takes back the computer's replies too, or it would only play them again. */
static void undo(table *at, const char *argument) {
    (void)argument;
    const uint32_t plies = (uint32_t)flex_game_plies(at->game);
    flex_ply ply = FLEX_INIT(flex_ply);
    if (at->referee.termination && at->seats.levels[flex_game_mover(at->game)] == SEAT_HUMAN) {
        reopen(at, false);
        say("The game goes on.");
        show_table(at);
        return;
    }
    for (uint32_t index = plies; index-- > 0;) {
        if (flex_game_history(at->game, index, &ply, NULL) == FLEX_OK &&
            at->seats.levels[ply.mover] == SEAT_HUMAN) {
            flex_game_undo(at->game, plies - index, NULL);
            reopen(at, false);
            say("Took back {0}.", ply.text);
            show_table(at);
            return;
        }
    }
    say("There is no move of yours to take back.");
}

static void board(table *at, const char *argument) {
    (void)argument;
    char position[FLEX_MAX_TEXT] = "";
    flex_game_position(at->game, position, sizeof position, NULL);
    show_table(at);
    print_legend(at->game);
    say("Position: {0}", position);
}

static void history(table *at, const char *argument) {
    (void)argument;
    flex_ply ply = FLEX_INIT(flex_ply);
    for (uint32_t index = 0; flex_game_history(at->game, index, &ply, NULL) == FLEX_OK; index++) {
        printf(index ? " %s" : "%s", ply.text);
    }
    puts(flex_game_plies(at->game) ? "" : translated("No move has been played."));
}

static void rules(table *at, const char *argument) {
    (void)argument;
    print_rules(at->call->context, at->game);
}

static void restart(table *at, const char *argument) {
    (void)argument;
    flex_game_undo(at->game, (uint32_t)flex_game_plies(at->game), NULL);
    reopen(at, true);
    show_table(at);
}

static void save(table *at, const char *path) {
    path = path[0] ? path : flag_text(at->call, "save");
    path = path ? path : flag_text(at->call, "resume");
    if (!path) {
        say("Name a file: save game.flex");
    } else if (save_table(at, path)) {
        say("Saved. To go on with it: flexplay play --resume {0}", path);
    }
}

static void quit(table *at, const char *argument) {
    (void)argument;
    at->leaving = true;
}

static const struct order {
    const char *name;
    const char *help;
    void (*obey)(table *at, const char *argument);
} orders[] = {
    {"moves", TRANSLATABLE("list the legal moves"), moves},
    {"explain", TRANSLATABLE("say what a move would do: explain MOVE"), explain},
    {"hint", TRANSLATABLE("ask the computer for a move"), hint},
    {"go", TRANSLATABLE("let the computer make this move"), go},
    {"undo", TRANSLATABLE("take back your last move"), undo},
    {"draw", TRANSLATABLE("offer a draw, or accept one"), draw},
    {"resign", TRANSLATABLE("give up the game"), give_up},
    {"board", TRANSLATABLE("draw the board again, with its legend and position text"), board},
    {"history", TRANSLATABLE("list the moves so far"), history},
    {"rules", TRANSLATABLE("show the rules"), rules},
    {"save", TRANSLATABLE("save the game: save FILE"), save},
    {"new", TRANSLATABLE("start again"), restart},
    {"help", TRANSLATABLE("show this list"), help},
    {"quit", TRANSLATABLE("leave the game"), quit},
    {0},
};

static void help(table *at, const char *argument) {
    (void)at;
    (void)argument;
    say("Type a move (Tab completes it), or:");
    for (const struct order *order = orders; order->name; order++) {
        printf("  %-8s %s\n", order->name, translated(order->help));
    }
}

static void obey(table *at, const char *line) {
    const size_t length = strcspn(line, " \t");
    /* A move comes first, in case a plug-in has one named like an order. */
    if (flex_game_parse_move(at->game, line, NULL, NULL) < 0) {
        for (const struct order *order = orders; order->name; order++) {
            if (strlen(order->name) == length && !strncasecmp(order->name, line, length)) {
                order->obey(at, line + length + strspn(line + length, " \t"));
                return;
            }
        }
    }
    flex_error error = FLEX_INIT(flex_error);
    flex_move move;
    if (flex_game_parse_move(at->game, line, &move, &error) < 0) {
        const bool malformed = error.code == FLEX_ERROR_MALFORMED;
        printf("%s.%s%s\n", translate_keyed(error.key, error.arguments, error.message),
               malformed ? " " : "", malformed ? translated("Type `help` for the commands.") : "");
    } else if (goes_on(at)) {
        make_move(at, move, NULL);
    }
}

void ask_person(table *at) {
    cJSON *words = legal_move_texts(at->game);
    char prompt[128];
    (void)snprintf(prompt, sizeof prompt, "%s> ",
                   !has_ended(at) ? player_name(at->game, flex_game_mover(at->game))
                                  : translated("undo, new or quit"));
    for (const struct order *order = orders; order->name; order++) {
        cJSON_AddItemToArray(words, cJSON_CreateString(order->name));
    }
    char *line = read_line(prompt, words);
    cJSON_Delete(words);
    if (!line) {
        putchar('\n');
        at->leaving = true;
    } else if (line[0]) {
        obey(at, line);
    }
    free(line);
}
