/* The targets for what a player types: names, moves and positions. */
#include "fuzz.h"

static void check_name(flex_context *home, const flex_game *game, uint32_t style) {
    char name[FLEX_MAX_TEXT];
    char full[2][FLEX_MAX_TEXT];
    REQUIRE(flex_game_name(game, style, name, sizeof name, &fuzz_error) > 0);
    flex_game *again = flex_game_new(home, name, &fuzz_error);
    REQUIRE(again);
    flex_game_name(game, FLEX_NAME_FULL, full[0], FLEX_MAX_TEXT, NULL);
    flex_game_name(again, FLEX_NAME_FULL, full[1], FLEX_MAX_TEXT, NULL);
    REQUIRE_THAT(!strcmp(full[0], full[1]) && flex_game_hash(again) == flex_game_hash(game), name);
    flex_game_free(again);
}

/* A line with a name, and one with an option to ask about. */
bool fuzz_names(flex_context *home, fuzz_input input) {
    char *name = take_line(&input);
    char *option = take_line(&input);
    flex_game *game = flex_game_new(home, name, &fuzz_error);
    const bool accepted = game != NULL;
    if (accepted) {
        char text[FLEX_MAX_TEXT];
        REQUIRE(flex_catalogue_find(home, name, &fuzz_error) >= 0);
        check_name(home, game, FLEX_NAME_SHORT);
        check_name(home, game, FLEX_NAME_FULL);
        exercise_play(game);
        if (flex_game_option(game, option, text, sizeof text, &fuzz_error) < 0) {
            require_refusal(option);
        }
        if (flex_game_make_puzzle(game, take_byte(&input), 1, text, sizeof text, NULL) > 0) {
            flex_game *puzzle = flex_game_new(home, text, &fuzz_error);
            REQUIRE(puzzle);
            flex_game_free(puzzle);
        }
    } else {
        require_refusal(name);
    }
    flex_game_free(game);
    free(option);
    free(name);
    return accepted;
}

static bool try_text(flex_game *game, const char *text) {
    flex_move move;
    const bool named = flex_game_parse_move(game, text, &move, &fuzz_error) == FLEX_OK;
    if (named) {
        REQUIRE(flex_game_check(game, move, &fuzz_error) == FLEX_OK);
    } else {
        require_refusal(text);
    }
    if (flex_game_play_text(game, text, &fuzz_error) == FLEX_OK) {
        return true;
    }
    require_refusal(text);
    return false;
}

static bool try_edited_text(flex_game *game, flex_move legal, fuzz_input edits) {
    char text[FLEX_MAX_TEXT] = "pass";
    flex_game_move_text(game, legal, text, sizeof text, NULL);
    edit_text(game, text, edits);
    return try_text(game, text);
}

static bool try_number(flex_game *game, flex_move move, fuzz_input flips) {
    while (flips.count) {
        move ^= UINT64_C(1) << take_byte(&flips) % 64;
    }
    const bool legal = flex_game_check(game, move, NULL) == FLEX_OK;
    uint16_t sites[FLEX_MAX_PATH];
    REQUIRE((flex_game_move_text(game, move, NULL, 0, NULL) >= 0) == legal);
    REQUIRE((flex_game_move_clicks(game, move, sites, FLEX_MAX_PATH, NULL) >= 0) == legal);
    REQUIRE((flex_game_move_path(game, move, sites, FLEX_MAX_PATH, NULL) >= 0) == legal);
    REQUIRE((flex_game_play(game, move, NULL) == FLEX_OK) == legal);
    return legal;
}

/* An even byte clicks a site that was offered, an odd one any site. */
static bool try_clicks(flex_game *game, fuzz_input choices) {
    uint16_t clicks[FLEX_MAX_CLICKS + 2];
    uint16_t next[FLEX_MAX_SITES];
    for (uint32_t count = 0; count <= FLEX_MAX_CLICKS; count++) {
        flex_move move;
        const int32_t offered =
            flex_game_click(game, clicks, count, next, FLEX_MAX_SITES, &move, &fuzz_error);
        if (offered < 0) {
            require_refusal(NULL);
            return false;
        }
        if (move != FLEX_NO_MOVE) {
            REQUIRE(flex_game_play(game, move, &fuzz_error) == FLEX_OK);
            return true;
        }
        REQUIRE(offered || !count);
        const uint8_t choice = take_byte(&choices);
        clicks[count] = (uint16_t)(choice % 2 || !offered ? choice / 2 * (choice % 4 == 1 ? 1 : 5)
                                                          : next[choice / 2 % offered]);
    }
    fuzz_fail(__FILE__, __LINE__, "a move has at most FLEX_MAX_CLICKS clicks", "");
}

/* A game, an opening, and a line for each attempt: `~` edits a legal move's text, `^` flips bits
 * of a legal move, `@` clicks, and any other line is a text as it stands. */
bool fuzz_moves(flex_context *home, fuzz_input input) {
    enum { MOST_ATTEMPTS = 16 };
    flex_game *game = take_game(home, &input);
    take_opening(game, &input);
    bool accepted = false;
    for (uint64_t attempt = 0; input.count && attempt < MOST_ATTEMPTS; attempt++) {
        char *line = take_line(&input);
        fuzz_input rest = {(const uint8_t *)line, strlen(line)};
        const uint8_t kind = take_byte(&rest);
        const uint64_t hash = flex_game_hash(game);
        const int32_t plies = flex_game_plies(game);
        uint64_t random = attempt;
        flex_move legal = 0;
        flex_game_random_move(game, &random, &legal, NULL);
        const bool played = kind == '~'   ? try_edited_text(game, legal, rest)
                            : kind == '^' ? try_number(game, legal, rest)
                            : kind == '@' ? try_clicks(game, rest)
                                          : try_text(game, line);
        REQUIRE(played || (hash == flex_game_hash(game) && plies == flex_game_plies(game)));
        accepted = accepted || played;
        free(line);
    }
    flex_ply ply = FLEX_INIT(flex_ply);
    const int32_t plies = flex_game_plies(game);
    REQUIRE(!plies || flex_game_history(game, (uint32_t)plies - 1, &ply, &fuzz_error) == FLEX_OK);
    flex_game_free(game);
    return accepted;
}

/* A game, two bytes that choose how to search and solve, and then either `=` and a position, or
 * another byte, an opening, and edits to the text of the position that it reaches. */
bool fuzz_positions(flex_context *home, fuzz_input input) {
    flex_game *game = take_game(home, &input);
    uint32_t choice = take_byte(&input);
    choice |= (uint32_t)take_byte(&input) << 8;
    char edited[FLEX_MAX_TEXT];
    if (take_byte(&input) != '=') {
        take_opening(game, &input);
        REQUIRE(flex_game_position(game, edited, sizeof edited, &fuzz_error) > 0);
        edit_text(game, edited, input);
        input = (fuzz_input){(const uint8_t *)edited, strlen(edited)};
    }
    char *text = take_line(&input);
    const uint64_t hash = flex_game_hash(game);
    const bool accepted = flex_game_set_position(game, text, &fuzz_error) == FLEX_OK;
    if (accepted) {
        exercise_play(game);
        exercise_thought(home, game, choice);
    } else {
        require_refusal(text);
        REQUIRE(hash == flex_game_hash(game));
    }
    free(text);
    flex_game_free(game);
    return accepted;
}
