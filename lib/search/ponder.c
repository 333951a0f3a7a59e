/* Thinking on the opponent's time. */
#include "core/caller.h"
#include "core/error.h"
#include "core/handle.h"
#include "search/last_run.h"

#include <math.h>

/* Whether the game has gone along `line` since the last run. */
static bool has_followed(const flex_last_run *last, const flex_game *game, const flex_move *line,
                         uint32_t length) {
    const uint32_t plies = (uint32_t)flex_game_plies(game);
    flex_ply ply = FLEX_INIT(flex_ply);
    bool same = last->identity == flex_game_identity(game) && plies > last->plies &&
                plies - last->plies < length;
    for (uint32_t at = last->plies; same && at < plies; at++) {
        same = flex_game_history(game, at, &ply, NULL) == FLEX_OK &&
               ply.move == line[at - last->plies];
    }
    return same;
}

/* Plays the replies that the last run expected, up to its own player's next turn, and returns the
 * first. If they do not lead to such a turn, it plays none. */
static flex_move play_expected(const flex_search *search, flex_game *game) {
    flex_move line[FLEX_MAX_SEARCH_LINE];
    const int32_t length = flex_search_line(search, 0, line, FLEX_MAX_SEARCH_LINE, NULL);
    const flex_last_run *last = flex_search_last_run(search);
    if (!last || length < 2 || !has_followed(last, game, line, (uint32_t)length)) {
        return FLEX_NO_MOVE;
    }
    const uint32_t first = (uint32_t)flex_game_plies(game) - last->plies;
    uint32_t next = first;
    while (flex_game_mover(game) != (int32_t)last->mover && next < (uint32_t)length &&
           flex_game_play(game, line[next], NULL) == FLEX_OK) {
        next++;
    }
    if (next > first && flex_game_mover(game) == (int32_t)last->mover &&
        flex_game_moves(game, NULL, 0, NULL) > 0) {
        return line[first];
    }
    flex_game_undo(game, next - first, NULL);
    return FLEX_NO_MOVE;
}

int32_t flex_search_ponder(flex_search *search, const flex_game *game,
                           const flex_search_settings *settings, flex_move *expected,
                           flex_error *error) {
    if (!search || !game) {
        return flex_fail_null(error, search ? "game" : "search");
    }
    flex_search_settings full;
    int32_t status = FLEX_READ_STRUCT(flex_search_settings, &full, settings, error);
    flex_error inner = flex_blank_error();
    flex_game *ahead = status < 0 ? NULL : flex_game_clone(game, &inner);
    if (!ahead) {
        return status < 0 ? status : flex_forward(error, inner.code, &inner);
    }
    full.size = sizeof full;
    full.seconds = INFINITY;
    full.clock = NULL;
    full.move_count = 0;
    const flex_move reply = play_expected(search, ahead);
    status = flex_search_run(search, ahead, &full, NULL, error);
    flex_game_free(ahead);
    if (status == FLEX_OK && expected) {
        *expected = reply;
    }
    return status;
}
