/* What a person can type during `play`. */
#include "board.h"
#include "catalogue.h"
#include "input.h"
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

static bool goes_on(const table *at) {
    if (has_ended(at)) {
        puts("The game is over: there is no move.");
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
        printf("Hint: %s\n", text);
    }
}

static void go(table *at, const char *argument) {
    (void)argument;
    const flex_move move = goes_on(at) ? think_for_person(at) : FLEX_NO_MOVE;
    if (move != FLEX_NO_MOVE) {
        make_move(at, move, "The computer", " for you.");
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
        puts("The game goes on.");
        show_table(at);
        return;
    }
    for (uint32_t index = plies; index-- > 0;) {
        if (flex_game_history(at->game, index, &ply, NULL) == FLEX_OK &&
            at->seats.levels[ply.mover] == SEAT_HUMAN) {
            flex_game_undo(at->game, plies - index, NULL);
            reopen(at, false);
            printf("Took back %s.\n", ply.text);
            show_table(at);
            return;
        }
    }
    puts("There is no move of yours to take back.");
}

static void board(table *at, const char *argument) {
    (void)argument;
    char position[FLEX_MAX_TEXT] = "";
    flex_game_position(at->game, position, sizeof position, NULL);
    show_table(at);
    print_legend(at->game);
    printf("Position: %s\n", position);
}

static void history(table *at, const char *argument) {
    (void)argument;
    flex_ply ply = FLEX_INIT(flex_ply);
    for (uint32_t index = 0; flex_game_history(at->game, index, &ply, NULL) == FLEX_OK; index++) {
        printf(index ? " %s" : "%s", ply.text);
    }
    puts(flex_game_plies(at->game) ? "" : "No move has been played.");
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
        puts("Name a file: save game.flex");
    } else if (save_table(at, path)) {
        printf("Saved. To go on with it: flexplay play --resume %s\n", path);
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
    {"moves", "list the legal moves", moves},
    {"hint", "ask the computer for a move", hint},
    {"go", "let the computer make this move", go},
    {"undo", "take back your last move", undo},
    {"draw", "offer a draw, or accept one", draw},
    {"resign", "give up the game", give_up},
    {"board", "draw the board again, with its legend and position text", board},
    {"history", "list the moves so far", history},
    {"rules", "show the rules", rules},
    {"save", "save the game: save FILE", save},
    {"new", "start again", restart},
    {"help", "show this list", help},
    {"quit", "leave the game", quit},
    {0},
};

static void help(table *at, const char *argument) {
    (void)at;
    (void)argument;
    puts("Type a move (Tab completes it), or:");
    for (const struct order *order = orders; order->name; order++) {
        printf("  %-8s %s\n", order->name, order->help);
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
        printf("%s.%s\n", error.message,
               error.code == FLEX_ERROR_MALFORMED ? " Type `help` for the commands." : "");
    } else if (goes_on(at)) {
        make_move(at, move, NULL, NULL);
    }
}

void ask_person(table *at) {
    cJSON *words = legal_move_texts(at->game);
    char prompt[128];
    (void)snprintf(prompt, sizeof prompt, "%s> ",
                   !has_ended(at) ? player_name(at->game, flex_game_mover(at->game))
                                  : "undo, new or quit");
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
