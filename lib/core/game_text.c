/* The handle's calls that take or give the text of a move or a position. */
#include "core/caller.h"
#include "core/error.h"
#include "core/game.h"
#include "core/notation.h"

int32_t flex_game_move_text(const flex_game *game, flex_move move, char *text, uint32_t capacity,
                            flex_error *error) {
    char written[FLEX_MAX_MOVE_TEXT];
    int32_t status = flex_game_check(game, move, error);
    if (status == FLEX_OK) {
        status = flex_format_move(game->variant, flex_game_state(game), move, written, error);
    }
    return status < 0 ? status : flex_write_text(text, capacity, written, error);
}

static int32_t write_line(const flex_game *game, const flex_move *line, uint32_t count,
                          flex_writer *writer, flex_error *error) {
    const flex_engine *engine = flex_game_engine(game);
    flex_any_state states[2];
    const void *state = flex_game_state(game);
    for (uint32_t i = 0; i < count; i++) {
        char written[FLEX_MAX_MOVE_TEXT];
        int32_t status = flex_variant_check(game->variant, state, line[i], error);
        if (status < 0 ||
            (status = flex_format_move(game->variant, state, line[i], written, error)) < 0) {
            return status;
        }
        flex_put(writer, i ? " " : "");
        flex_put(writer, written);
        engine->hooks->apply(engine->config, state, line[i], &states[i % 2]);
        state = &states[i % 2];
    }
    return flex_engine_failure(engine, error);
}

int32_t flex_game_line_text(const flex_game *game, const flex_move *line, uint32_t count,
                            char *text, uint32_t capacity, flex_error *error) {
    if (!game || (count && !line) || (capacity && !text)) {
        return flex_fail_null(error, !game ? "game" : count && !line ? "line" : "text");
    }
    if (count > INT32_MAX / FLEX_MAX_MOVE_TEXT) {
        return flex_fail(error, FLEX_ERROR_LIMIT, "a line of %u moves is too long to write",
                         (unsigned)count);
    }
    flex_writer writer = flex_writer_on(text, capacity);
    const int32_t status = write_line(game, line, count, &writer, error);
    return flex_end_text(status, writer.length, text, capacity, error);
}

int32_t flex_game_moves_text(const flex_game *game, char *text, uint32_t capacity,
                             flex_error *error) {
    if (capacity && !text) {
        return flex_fail_null(error, "text");
    }
    flex_move moves[FLEX_MAX_MOVES];
    flex_writer writer = flex_writer_on(text, capacity);
    const int32_t count = flex_game_moves(game, moves, FLEX_MAX_MOVES, error);
    int32_t status = count < 0 ? count : FLEX_OK;
    for (int32_t i = 0; i < count && status == FLEX_OK; i++) {
        char written[FLEX_MAX_MOVE_TEXT];
        status = flex_format_move(game->variant, flex_game_state(game), moves[i], written, error);
        if (i) {
            flex_put_char(&writer, ' ');
        }
        flex_put(&writer, written);
    }
    return flex_end_text(status, writer.length, text, capacity, error);
}

int32_t flex_game_history(const flex_game *game, uint32_t index, flex_ply *ply, flex_error *error) {
    if (!game) {
        return flex_fail_null(error, "game");
    }
    if (index >= game->history.plies) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no move %u in a history of %u",
                         (unsigned)index, (unsigned)game->history.plies);
    }
    const void *state = flex_history_state(&game->history, flex_game_engine(game), index);
    const int32_t mover = flex_variant_mover(game->variant, state, error);
    flex_ply full = {.mover = (uint32_t)mover, .move = game->history.steps[index + 1].move};
    if (mover < 0 || flex_format_move(game->variant, state, full.move, full.text, error) < 0) {
        return FLEX_ERROR_HOOK;
    }
    return FLEX_WRITE_STRUCT(flex_ply, ply, &full, error);
}

/* `word` is part of `text`, from whose start the error's offset counts. */
static int32_t parse_word(const flex_game *game, const char *text, flex_span word, flex_move *move,
                          flex_error *error) {
    flex_error inner = flex_blank_error();
    int32_t status = flex_parse_move(game->variant, flex_game_state(game), word, move, &inner);
    if (status != FLEX_ERROR_MALFORMED && status != FLEX_ERROR_HOOK &&
        flex_game_check_running(game, &inner) < 0) {
        status = FLEX_ERROR_ILLEGAL;
    }
    if (status == FLEX_OK) {
        return FLEX_OK;
    }
    inner.offset = (inner.offset < 0 ? 0 : inner.offset) + (int32_t)(word.text - text);
    return flex_forward(error, status, &inner);
}

int32_t flex_game_parse_move(const flex_game *game, const char *text, flex_move *move,
                             flex_error *error) {
    if (!game || !text) {
        return flex_fail_null(error, game ? "text" : "game");
    }
    flex_move found = FLEX_NO_MOVE;
    const int32_t status = parse_word(game, text, flex_trim(flex_span_of(text)), &found, error);
    if (status == FLEX_OK && move) {
        *move = found;
    }
    return status;
}

int32_t flex_game_play_text(flex_game *game, const char *text, flex_error *error) {
    if (!game || !text) {
        return flex_fail_null(error, game ? "text" : "game");
    }
    const uint32_t before = game->history.plies;
    flex_span rest = flex_span_of(text);
    for (flex_span word; (word = flex_next_word(&rest)).length;) {
        flex_move move = FLEX_NO_MOVE;
        int32_t status = parse_word(game, text, word, &move, error);
        if (status < 0 || (status = flex_game_play(game, move, error)) < 0) {
            flex_game_undo(game, game->history.plies - before, NULL);
            return status;
        }
    }
    return FLEX_OK;
}

int32_t flex_game_set_position(flex_game *game, const char *text, flex_error *error) {
    if (!game || !text) {
        return flex_fail_null(error, game ? "text" : "game");
    }
    flex_any_state state;
    flex_error inner = flex_blank_error();
    const int32_t status = flex_parse_position(game->variant, text, &state, &inner);
    if (status == FLEX_ERROR_POSITION) {
        return flex_fail_because(error, status, inner.offset, &inner, "no position of %s: %.440s",
                                 game->variant->rules->id, inner.message);
    }
    if (status < 0) {
        return flex_forward(error, status, &inner);
    }
    flex_history_start(&game->history, flex_game_engine(game), &state);
    return FLEX_OK;
}

int32_t flex_game_position_at(const flex_game *game, uint32_t plies, char *text, uint32_t capacity,
                              flex_error *error) {
    if (!game) {
        return flex_fail_null(error, "game");
    }
    if (plies > game->history.plies) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no ply %u in a history of %u",
                         (unsigned)plies, (unsigned)game->history.plies);
    }
    char written[FLEX_MAX_TEXT];
    const void *state = flex_history_state(&game->history, flex_game_engine(game), plies);
    const int32_t status = flex_format_position(game->variant, state, written, error);
    return status < 0 ? status : flex_write_text(text, capacity, written, error);
}

int32_t flex_game_position(const flex_game *game, char *text, uint32_t capacity,
                           flex_error *error) {
    return flex_game_position_at(game, game ? game->history.plies : 0, text, capacity, error);
}
