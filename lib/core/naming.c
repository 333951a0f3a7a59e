/* A game's name and options as text, and the names of the puzzles that it makes. */
#include "core/caller.h"
#include "core/error.h"
#include "core/game.h"
#include "core/name_parts.h"
#include "core/options.h"

int32_t flex_game_name(const flex_game *game, uint32_t style, char *text, uint32_t capacity,
                       flex_error *error) {
    if (!game) {
        return flex_fail_null(error, "game");
    }
    if (style > FLEX_NAME_FULL) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no name style %u", (unsigned)style);
    }
    return flex_write_text(text, capacity, game->variant->names[style], error);
}

int32_t flex_game_option(const flex_game *game, const char *option, char *text, uint32_t capacity,
                         flex_error *error) {
    if (!game || !option) {
        return flex_fail_null(error, game ? "option" : "game");
    }
    const flex_rules *rules = game->variant->rules;
    if (flex_option_find(rules, flex_span_of(option)) < 0) {
        return flex_fail(error, FLEX_ERROR_OPTION, "%s has no option \"%.48s\"", rules->id, option);
    }
    char found[FLEX_MAX_TEXT];
    flex_writer value = flex_writer_on(found, sizeof found);
    const flex_span given = flex_name_value(game->variant->names[FLEX_NAME_FULL], option);
    flex_put_span(&value, given.text ? given : flex_span_of(""));
    return flex_write_text(text, capacity, found, error);
}

int32_t flex_game_make_puzzle(const flex_game *game, uint32_t length, uint64_t seed, char *name,
                              uint32_t capacity, flex_error *error) {
    if (!game) {
        return flex_fail_null(error, "game");
    }
    const flex_engine *engine = flex_game_engine(game);
    const char *id = game->variant->rules->id;
    if (!engine->hooks->make_puzzle) {
        return flex_fail(error, FLEX_ERROR_UNSUPPORTED, "%s makes no puzzles", id);
    }
    if (!length) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "a puzzle's length is at least 1 move");
    }
    char text[2 * FLEX_MAX_TEXT] = {0};
    const int prefix = snprintf(text, FLEX_MAX_TEXT, "%s:", id);
    flex_error inner = flex_blank_error();
    int32_t status =
        engine->hooks->make_puzzle(engine->config, length, seed, text + prefix, &inner);
    if ((status = flex_engine_answer(engine, status, &inner, error)) < 0) {
        return status;
    }
    flex_variant *puzzle = flex_variant_new(flex_game_context(game), text, &inner);
    if (!puzzle) {
        return inner.code == FLEX_ERROR_MEMORY
                   ? flex_forward(error, inner.code, &inner)
                   : flex_fail(error, FLEX_ERROR_HOOK,
                               "`make_puzzle` wrote options that are refused: %.400s",
                               inner.message);
    }
    const int32_t needed = flex_write_text(name, capacity, puzzle->names[FLEX_NAME_SHORT], error);
    flex_variant_free(puzzle);
    return needed;
}
