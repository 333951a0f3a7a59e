/* The contracts that show only along a puzzle's solution, which random play seldom finds. */
#include "verify/trial.h"

#include "core/error.h"

enum { LONGEST_MADE = 3, MOST_NODES = 5000 };

static bool is_solved(const flex_game *game) {
    flex_outcome outcome = FLEX_INIT(flex_outcome);
    return flex_game_outcome(game, &outcome, NULL) == FLEX_OK &&
           outcome.result == FLEX_RESULT_SOLVED;
}

bool flex_check_solution(flex_trial *t, const flex_game *game) {
    const flex_engine *engine = flex_game_engine(game);
    if (!engine->hooks->distance_bound || !is_solved(game)) {
        return true;
    }
    const flex_history *history = &game->history;
    for (uint32_t left = 0; left <= history->plies; left++) {
        const void *state = flex_history_state(history, engine, history->plies - left);
        const uint32_t bound = engine->hooks->distance_bound(engine->config, state);
        REQUIRE(t, bound <= left, "`distance_bound` is %u where %u moves solve the puzzle",
                (unsigned)bound, (unsigned)left);
    }
    return true;
}

enum { UNSOLVED, SOLVED, GAVE_UP };

/* Uses no optional hook, since those are on trial. A solution stays in the game's history. */
static int32_t solve_within(flex_trial *t, flex_game *game, uint32_t length, uint32_t *nodes) {
    if (is_solved(game)) {
        return SOLVED;
    }
    for (int32_t i = 0; length; i++) {
        const int32_t count = flex_game_moves(game, t->other_moves, FLEX_MAX_MOVES, &t->error);
        if (i >= count || ++*nodes > MOST_NODES) {
            return count < 0 ? count : i >= count ? UNSOLVED : GAVE_UP;
        }
        int32_t found = flex_game_play(game, t->other_moves[i], &t->error);
        found = found < 0 ? found : solve_within(t, game, length - 1, nodes);
        if (found != UNSOLVED) {
            return found;
        }
        flex_game_undo(game, 1, NULL);
    }
    return UNSOLVED;
}

static bool check_made(flex_trial *t, const char *name, uint32_t length) {
    flex_game *puzzle = flex_game_new(flex_game_context(t->game), name, &t->error);
    if (!puzzle) {
        return false;
    }
    uint32_t nodes = 0;
    const int32_t found = solve_within(t, puzzle, length, &nodes);
    const bool sound = found >= 0 && (found != SOLVED || flex_check_solution(t, puzzle));
    flex_game_free(puzzle);
    REQUIRE(t, found != UNSOLVED, "`make_puzzle` gives %.160s, which %u moves do not solve", name,
            (unsigned)length);
    return sound;
}

bool flex_check_made_puzzles(flex_trial *t) {
    t->state = NULL;
    for (uint32_t length = 1; t->hooks->make_puzzle && length <= LONGEST_MADE; length++) {
        char name[FLEX_MAX_TEXT];
        flex_error refusal = flex_blank_error();
        const int32_t status = flex_game_make_puzzle(t->game, length, flex_random(&t->random), name,
                                                     sizeof name, &refusal);
        if (status == FLEX_ERROR_HOOK || status == FLEX_ERROR_MEMORY) {
            flex_forward(&t->error, status, &refusal);
            return false;
        }
        if (status >= 0 && !check_made(t, name, length)) {
            return false;
        }
    }
    return true;
}
