/* Using whatever the library accepted. */
#include "fuzz.h"

enum { SAMPLED_MOVES = 3, PLIES = 4, NODES = 150, LEAST_MEMORY = 1 << 20 };

static flex_game_info info_of(const flex_game *game) {
    flex_game_info info = FLEX_INIT(flex_game_info);
    REQUIRE(flex_game_describe(game, &info, &fuzz_error) == FLEX_OK);
    return info;
}

static void check_move(const flex_game *game, flex_move move) {
    char text[FLEX_MAX_MOVE_TEXT];
    uint16_t sites[FLEX_MAX_PATH];
    flex_move found = FLEX_NO_MOVE;
    REQUIRE(flex_game_move_text(game, move, text, sizeof text, &fuzz_error) > 0);
    REQUIRE(flex_game_parse_move(game, text, &found, &fuzz_error) == FLEX_OK);
    REQUIRE_THAT(found == move, text);
    REQUIRE(flex_game_move_path(game, move, sites, FLEX_MAX_PATH, &fuzz_error) >= 0);
    const int32_t clicks = flex_game_move_clicks(game, move, sites, FLEX_MAX_CLICKS, &fuzz_error);
    REQUIRE(clicks > 0 && clicks <= FLEX_MAX_CLICKS);
    REQUIRE(flex_game_click(game, sites, (uint32_t)clicks, NULL, 0, &found, &fuzz_error) == 0);
    REQUIRE_THAT(found == move, text);
}

static void check_position(const flex_game *game) {
    char text[FLEX_MAX_TEXT];
    char again[FLEX_MAX_TEXT];
    int16_t pieces[FLEX_MAX_SITES];
    flex_game *copy = flex_game_clone(game, &fuzz_error);
    REQUIRE(flex_game_position(game, text, sizeof text, &fuzz_error) > 0);
    REQUIRE(flex_game_set_position(copy, text, &fuzz_error) == FLEX_OK);
    REQUIRE(flex_game_position(copy, again, sizeof again, &fuzz_error) > 0);
    REQUIRE_THAT(!strcmp(text, again), text);
    REQUIRE_THAT(flex_game_hash(copy) == flex_game_hash(game), text);
    REQUIRE(flex_game_board(game, pieces, NULL, FLEX_MAX_SITES, &fuzz_error) > 0);
    flex_game_free(copy);
}

/* Returns how many legal moves there are. */
static int32_t check_moves(const flex_game *game, flex_move *moves) {
    const flex_game_info info = info_of(game);
    flex_outcome outcome = FLEX_INIT(flex_outcome);
    const int32_t count = flex_game_moves(game, moves, FLEX_MAX_MOVES, &fuzz_error);
    REQUIRE(count >= 0 && (uint32_t)count <= info.max_moves);
    REQUIRE(flex_game_outcome(game, &outcome, &fuzz_error) == FLEX_OK);
    REQUIRE((count == 0) == (outcome.result != FLEX_RESULT_NONE));
    REQUIRE(outcome.result < (int32_t)info.players);
    REQUIRE((uint32_t)flex_game_mover(game) < info.players);
    uint64_t counted = 0;
    REQUIRE(flex_game_perft(game, 1, NULL, &counted, &fuzz_error) == FLEX_OK);
    REQUIRE(counted == (uint64_t)count || outcome.ending > FLEX_ENDING_RULES);
    return count;
}

void exercise_play(const flex_game *game) {
    static flex_move moves[FLEX_MAX_MOVES];
    const flex_playout_settings settings = {.size = sizeof settings, .max_plies = 40};
    flex_playout_totals totals = FLEX_INIT(flex_playout_totals);
    REQUIRE(flex_game_playouts(game, &settings, &totals, &fuzz_error) == FLEX_OK);
    check_position(game);
    flex_game *copy = flex_game_clone(game, &fuzz_error);
    uint64_t random = flex_game_hash(game);
    uint32_t plies = 0;
    for (int32_t count; plies < PLIES && (count = check_moves(copy, moves)) > 0; plies++) {
        flex_move move;
        for (int i = 0; !plies && i < SAMPLED_MOVES; i++) {
            check_move(copy, moves[(count - 1) * i / (SAMPLED_MOVES - 1)]);
        }
        REQUIRE(flex_game_random_move(copy, &random, &move, &fuzz_error) == FLEX_OK);
        REQUIRE(flex_game_play(copy, move, &fuzz_error) == FLEX_OK);
    }
    check_position(copy);
    REQUIRE(flex_game_undo(copy, plies, &fuzz_error) == FLEX_OK);
    REQUIRE(flex_game_hash(copy) == flex_game_hash(game));
    flex_game_free(copy);
}

flex_value exercise_solver(flex_solver *solver, const flex_game *game, uint32_t method,
                           uint32_t wanted) {
    static flex_move line[FLEX_MAX_MOVES];
    const flex_solve_settings settings = {
        .size = sizeof settings, .nodes = NODES, .method = method, .wanted = wanted};
    flex_value value = FLEX_INIT(flex_value);
    if (flex_solver_run(solver, game, &settings, &value, NULL, &fuzz_error) < 0) {
        REQUIRE(method != FLEX_SOLVER_AUTO && fuzz_error.code == FLEX_ERROR_UNSUPPORTED);
        return value;
    }
    const int32_t length = flex_solver_line(solver, line, FLEX_MAX_MOVES, &fuzz_error);
    REQUIRE(length >= 0);
    REQUIRE(length > FLEX_MAX_MOVES ||
            flex_game_line_text(game, line, (uint32_t)length, NULL, 0, &fuzz_error) >= 0);
    REQUIRE(value.result < (int32_t)info_of(game).players);
    return value;
}

static flex_value exercise_search(flex_context *home, const flex_game *game, uint32_t method) {
    const flex_search_settings settings = {
        .size = sizeof settings, .method = method, .nodes = NODES};
    flex_search_report report = FLEX_INIT(flex_search_report);
    flex_value value = FLEX_INIT(flex_value);
    flex_search *search = flex_search_new(home, LEAST_MEMORY, &fuzz_error);
    if (flex_search_run(search, game, &settings, &report, &fuzz_error) == FLEX_OK) {
        REQUIRE(flex_game_check(game, report.best, &fuzz_error) == FLEX_OK);
        REQUIRE(flex_search_value(search, 0, &value, &fuzz_error) == FLEX_OK);
    } else {
        REQUIRE(!flex_game_moves(game, NULL, 0, NULL) ||
                (method == FLEX_SEARCH_ALPHA_BETA && info_of(game).players == 1));
    }
    flex_search_free(search);
    return value;
}

void exercise_thought(flex_context *home, const flex_game *game, uint32_t choice) {
    const flex_value searched = exercise_search(home, game, choice % FLEX_SEARCH_RANDOM);
    choice /= FLEX_SEARCH_RANDOM;
    flex_solver *solver = flex_solver_new(home, LEAST_MEMORY, &fuzz_error);
    const flex_value solved = exercise_solver(solver, game, choice % (FLEX_SOLVER_BEAM + 1),
                                              choice / (FLEX_SOLVER_BEAM + 1) % 64);
    flex_solver_free(solver);
    /* Only the search minds the endless-play rules. */
    const flex_game_info info = info_of(game);
    if (searched.kind == FLEX_VALUE_EXACT && solved.kind == FLEX_VALUE_EXACT &&
        !(info.traits & FLEX_TRAIT_ENDLESS) && info.players <= 2) {
        REQUIRE(searched.result == solved.result);
    }
}
