/* One uniformly random move of a game handle. */
#include "core/error.h"
#include "core/game.h"

#include <flex/count.h>

int32_t flex_game_random_move(const flex_game *game, uint64_t *random, flex_move *move,
                              flex_error *error) {
    if (!random || !move) {
        return flex_fail_null(error, random ? "move" : "random");
    }
    const int32_t status = flex_game_check_running(game, error);
    if (status < 0) {
        return status;
    }
    const flex_engine *engine = flex_game_engine(game);
    flex_move scratch[FLEX_MAX_MOVES];
    uint64_t advanced = *random;
    const flex_move picked = flex_pick_move(engine->hooks, engine, flex_game_state(game),
                                            flex_random(&advanced), scratch);
    if (flex_engine_failure(engine, error) < 0) {
        return FLEX_ERROR_HOOK;
    }
    if (picked == FLEX_NO_MOVE) {
        return flex_fail(error, FLEX_ERROR_ILLEGAL, "the game is over");
    }
    *random = advanced;
    *move = picked;
    return FLEX_OK;
}
