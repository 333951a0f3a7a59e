/* The command `puzzle`. */
#include "board.h"
#include "command.h"
#include "output.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

static int puzzle(const call *c) {
    const uint32_t length = (uint32_t)operand_integer(c, 1, "MOVES", UINT32_MAX);
    const uint64_t seed = seed_flag(c, (uint64_t)time(NULL) % 1000000);
    flex_game *model = open_game(c);
    if (!model) {
        return EXIT_REFUSED;
    }
    flex_error error = FLEX_INIT(flex_error);
    char name[FLEX_MAX_TEXT];
    char position[FLEX_MAX_TEXT];
    flex_game *game = flex_game_make_puzzle(model, length, seed, name, sizeof name, &error) < 0
                          ? NULL
                          : flex_game_new(c->context, name, &error);
    flex_game_free(model);
    if (!game || flex_game_position(game, position, sizeof position, &error) < 0) {
        refuse(&error);
    } else if (json_flag(c)) {
        cJSON *json = cJSON_CreateObject();
        cJSON_AddStringToObject(json, "game", name);
        cJSON_AddStringToObject(json, "position", position);
        json_add_count(json, "seed", seed);
        print_json(json);
    } else {
        print_board(game);
        printf("Solvable in %u moves (--seed %" PRIu64 "). To try it:\nflexplay play %s\n",
               (unsigned)length, seed, name);
    }
    flex_game_free(game);
    return error.code == FLEX_OK ? EXIT_DONE : EXIT_REFUSED;
}

const command puzzle_command = {.name = "puzzle",
                                .operands = "GAME MOVES",
                                .summary = "make a puzzle that is solvable in MOVES",
                                .min_operands = 2,
                                .max_operands = 2,
                                .shared = TAKES_SEED | TAKES_JSON,
                                .run = puzzle};
