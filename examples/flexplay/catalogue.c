/* The commands `list` and `rules`. */
#include "catalogue.h"

#include "board.h"
#include "command.h"
#include "output.h"

#include <stdio.h>
#include <strings.h>

static const char *const type_names[] = {"integer", "flag", "choice", "cell", "cells", "letters"};

static cJSON *option_json(const flex_option *option) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", option->name);
    cJSON_AddStringToObject(
        json, "type", option->flags & FLEX_OPTION_POSITION ? "position" : type_names[option->type]);
    if (option->default_value) {
        cJSON_AddStringToObject(json, "default", option->default_value);
    }
    if (option->type == FLEX_OPTION_INTEGER) {
        cJSON_AddNumberToObject(json, "min", option->min);
        cJSON_AddNumberToObject(json, "max", option->max);
    }
    if (option->flags & FLEX_OPTION_ZERO_IS_OFF) {
        cJSON_AddTrueToObject(json, "zero_is_off");
    }
    if (option->choices[0]) {
        json_add_words(json, "choices", option->choices,
                       option->type == FLEX_OPTION_LETTERS ? "" : "|");
    }
    cJSON_AddStringToObject(json, "help", option->help);
    return json;
}

static cJSON *entry_json(const flex_context *context, uint32_t index) {
    flex_entry entry = FLEX_INIT(flex_entry);
    flex_catalogue_entry(context, index, &entry, NULL);
    const char *const texts[][2] = {
        {"id", entry.id},         {"alias", entry.alias},
        {"title", entry.title},   {"original_name", entry.original_name},
        {"source", entry.source}, {"number", entry.number},
        {"family", entry.family}};
    cJSON *json = cJSON_CreateObject();
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        if (texts[i][1][0]) {
            cJSON_AddStringToObject(json, texts[i][0], texts[i][1]);
        }
    }
    cJSON_AddNumberToObject(json, "min_players", entry.min_players);
    cJSON_AddNumberToObject(json, "max_players", entry.max_players);
    cJSON *options = cJSON_AddArrayToObject(json, "options");
    flex_option option = FLEX_INIT(flex_option);
    for (uint32_t i = 0; flex_catalogue_option(context, index, i, &option, NULL) == FLEX_OK; i++) {
        cJSON_AddItemToArray(options, option_json(&option));
    }
    return json;
}

static int list(const call *c) {
    const uint32_t count = (uint32_t)flex_catalogue_count(c->context);
    if (json_flag(c)) {
        cJSON *json = cJSON_CreateArray();
        for (uint32_t index = 0; index < count; index++) {
            cJSON_AddItemToArray(json, entry_json(c->context, index));
        }
        print_json(json);
        return EXIT_DONE;
    }
    printf("%3s  %-21s %-10s %-8s %s\n", "No.", "Id", "Family", "Players", "Title");
    for (uint32_t index = 0; index < count; index++) {
        flex_entry entry = FLEX_INIT(flex_entry);
        char players[32];
        flex_catalogue_entry(c->context, index, &entry, NULL);
        (void)snprintf(players, sizeof players, "%u-%u", (unsigned)entry.min_players,
                       (unsigned)entry.max_players);
        printf("%3s  %-21s %-10s %-8.*s %s\n", entry.number, entry.id, entry.family,
               entry.min_players == entry.max_players ? 1 : 3, players, entry.title);
    }
    return EXIT_DONE;
}

static void print_option(const flex_game *game, const flex_option *option) {
    char value[FLEX_MAX_TEXT];
    printf("  %s: ", option->name);
    if (option->type == FLEX_OPTION_INTEGER) {
        printf("%s%d to %d", option->flags & FLEX_OPTION_ZERO_IS_OFF ? "0 or " : "",
               (int)option->min, (int)option->max);
    } else if (option->flags & FLEX_OPTION_POSITION) {
        printf("a position");
    } else if (option->type == FLEX_OPTION_LETTERS) {
        printf("any of the letters %s", option->choices);
    } else {
        printf("%s", option->type == FLEX_OPTION_FLAG     ? "on|off"
                     : option->type == FLEX_OPTION_CHOICE ? option->choices
                     : option->type == FLEX_OPTION_CELL   ? "a cell"
                                                          : "cells joined by +");
    }
    if (flex_game_option(game, option->name, value, sizeof value, NULL) > 0) {
        printf(" (now %s)", value);
    }
    putchar('\n');
    print_wrapped(option->help, 6);
}

static uint32_t index_of(const flex_game *game) {
    flex_game_info info = FLEX_INIT(flex_game_info);
    flex_game_describe(game, &info, NULL);
    return info.index;
}

void print_rules(const flex_context *context, const flex_game *game) {
    const uint32_t index = index_of(game);
    flex_entry entry = FLEX_INIT(flex_entry);
    flex_catalogue_entry(context, index, &entry, NULL);
    const bool renamed =
        entry.original_name[0] && strcasecmp(entry.original_name, entry.title) != 0;
    printf(renamed ? "%s (%s)\n" : "%s%s\n", entry.title, renamed ? entry.original_name : "");
    if (entry.source[0]) {
        printf(entry.number[0] ? "%s, game %s\n" : "%s%s\n", entry.source, entry.number);
    }
    putchar('\n');
    print_wrapped(entry.rules, 0);
    flex_option option = FLEX_INIT(flex_option);
    for (uint32_t i = 0; flex_catalogue_option(context, index, i, &option, NULL) == FLEX_OK; i++) {
        if (!i) {
            printf("\nOptions, written %s:%s=VALUE,...\n", entry.id, option.name);
        }
        print_option(game, &option);
    }
}

static int rules(const call *c) {
    flex_game *game = open_game(c);
    if (!game) {
        return EXIT_REFUSED;
    }
    char position[FLEX_MAX_TEXT] = "";
    flex_game_position(game, position, sizeof position, NULL);
    if (json_flag(c)) {
        flex_entry entry = FLEX_INIT(flex_entry);
        flex_catalogue_entry(c->context, index_of(game), &entry, NULL);
        cJSON *json = entry_json(c->context, index_of(game));
        cJSON_AddStringToObject(json, "rules", entry.rules);
        cJSON_AddStringToObject(json, "position", position);
        print_json(json);
    } else {
        print_rules(c->context, game);
        putchar('\n');
        print_board(game);
        print_legend(game);
        print_status(game);
        printf("Position: %s\n", position);
    }
    flex_game_free(game);
    return EXIT_DONE;
}

const command list_command = {"list", "", "the catalogue of games", 0, 0, NULL, list, TAKES_JSON};
const command rules_command = {"rules",
                               "GAME",
                               "a game's rules, options and start position",
                               1,
                               1,
                               NULL,
                               rules,
                               TAKES_START | TAKES_JSON};
