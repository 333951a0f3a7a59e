/* The commands `list` and `rules`. */
#include "catalogue.h"

#include "board.h"
#include "command.h"
#include "language.h"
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

/* What printf's widths count beyond the characters of a UTF-8 text. */
static int continuation_bytes(const char *text) {
    int count = 0;
    for (; *text; text++) {
        count += (*text & 0xc0) == 0x80;
    }
    return count;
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
    printf("%3s  %-21s %-10s %-8s %s\n", translated("No."), translated("Id"), translated("Family"),
           translated("Players"), translated("Title"));
    for (uint32_t index = 0; index < count; index++) {
        flex_entry entry = FLEX_INIT(flex_entry);
        char players[32];
        flex_catalogue_entry(c->context, index, &entry, NULL);
        (void)snprintf(players, sizeof players, "%u-%u", (unsigned)entry.min_players,
                       (unsigned)entry.max_players);
        const char *family = translated(entry.family);
        printf("%3s  %-21s %-*s %-8.*s %s\n", entry.number, entry.id,
               10 + continuation_bytes(family), family,
               entry.min_players == entry.max_players ? 1 : 3, players, translated(entry.title));
    }
    return EXIT_DONE;
}

static void print_option(const flex_game *game, const flex_option *option) {
    char value[FLEX_MAX_TEXT];
    printf("  %s: ", option->name);
    if (option->type == FLEX_OPTION_INTEGER) {
        const char *range = option->flags & FLEX_OPTION_ZERO_IS_OFF
                                ? TRANSLATABLE("0 or {0} to {1}")
                                : TRANSLATABLE("{0} to {1}");
        printf("%s",
               translated(range, flex_number(option->min).text, flex_number(option->max).text));
    } else if (option->flags & FLEX_OPTION_POSITION) {
        printf("%s", translated("a position"));
    } else if (option->type == FLEX_OPTION_LETTERS) {
        printf("%s", translated("any of the letters {0}", option->choices));
    } else {
        printf("%s", option->type == FLEX_OPTION_FLAG     ? "on|off"
                     : option->type == FLEX_OPTION_CHOICE ? option->choices
                     : option->type == FLEX_OPTION_CELL   ? translated("a cell")
                                                          : translated("cells joined by +"));
    }
    if (flex_game_option(game, option->name, value, sizeof value, NULL) > 0) {
        printf(" %s", translated("(now {0})", value));
    }
    putchar('\n');
    print_wrapped(translated(option->help), 6);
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
    const char *title = translated(entry.title);
    const bool renamed = entry.original_name[0] && strcasecmp(entry.original_name, title) != 0;
    printf(renamed ? "%s (%s)\n" : "%s%s\n", title, renamed ? entry.original_name : "");
    if (entry.source[0]) {
        const char *source = translated(entry.source);
        puts(entry.number[0] ? translated("{0}, game {1}", source, entry.number) : source);
    }
    putchar('\n');
    print_wrapped(translated(entry.rules), 0);
    flex_option option = FLEX_INIT(flex_option);
    for (uint32_t i = 0; flex_catalogue_option(context, index, i, &option, NULL) == FLEX_OK; i++) {
        if (!i) {
            putchar('\n');
            say("Options, written {0}:{1}=VALUE,...", entry.id, option.name);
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
        say("Position: {0}", position);
    }
    flex_game_free(game);
    return EXIT_DONE;
}

const command list_command = {"list", "",        "the catalogue of games", 0, 0, language_flags,
                              list,   TAKES_JSON};
const command rules_command = {"rules",
                               "GAME",
                               "a game's rules, options and start position",
                               1,
                               1,
                               language_flags,
                               rules,
                               TAKES_START | TAKES_JSON};
