/* The command `moves`. */
#include "board.h"
#include "command.h"
#include "language.h"
#include "output.h"

#include <stdio.h>

static cJSON *position_json(const flex_game *game, const char *position,
                            const flex_outcome *outcome) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "position", position);
    cJSON_AddNumberToObject(json, "mover", flex_game_mover(game));
    cJSON_AddItemToObject(json, "moves", legal_move_texts(game));
    json_add_result(json, "result", outcome->result);
    if (outcome->ending != FLEX_ENDING_NONE) {
        cJSON_AddStringToObject(json, "reason", outcome->reason);
        cJSON_AddStringToObject(json, "reason_key", outcome->reason_key);
    }
    flex_message prompt = FLEX_INIT(flex_message);
    if (flex_game_prompt(game, &prompt, NULL) > 0) {
        cJSON *said = cJSON_AddObjectToObject(json, "prompt");
        cJSON_AddStringToObject(said, "key", prompt.key);
        json_add_words(said, "arguments", prompt.arguments, "\t");
        cJSON_AddStringToObject(said, "text", prompt.text);
    }
    if (outcome->score_count) {
        cJSON_AddItemToObject(json, "scores",
                              cJSON_CreateIntArray(outcome->scores, (int)outcome->score_count));
    }
    return json;
}

static int moves(const call *c) {
    flex_game *game = open_game(c);
    if (!game) {
        return EXIT_REFUSED;
    }
    flex_error error = FLEX_INIT(flex_error);
    flex_outcome outcome = FLEX_INIT(flex_outcome);
    char position[FLEX_MAX_TEXT];
    if (flex_game_position(game, position, sizeof position, &error) < 0 ||
        flex_game_outcome(game, &outcome, &error) < 0) {
        refuse(&error);
    } else if (json_flag(c)) {
        print_json(position_json(game, position, &outcome));
    } else {
        print_board(game);
        say("Position: {0}", position);
        print_status(game);
        print_legal_moves(game);
    }
    flex_game_free(game);
    return error.code == FLEX_OK ? EXIT_DONE : EXIT_REFUSED;
}

const command moves_command = {"moves",        "GAME", "the board and the legal moves", 1, 1,
                               language_flags, moves,  TAKES_START | TAKES_JSON};
