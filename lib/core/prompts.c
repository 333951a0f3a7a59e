/* What a turn asks of a player, and what each click is for. A game's hook speaks first; the rest is
 * read off the moves' gestures. */
#include "core/caller.h"
#include "core/clicks.h"
#include "core/error.h"
#include "core/game.h"

static int32_t hand_over(const flex_game *game, flex_message *said, flex_message *message,
                         flex_error *error) {
    said->key[sizeof said->key - 1] = '\0';
    said->arguments[sizeof said->arguments - 1] = '\0';
    said->text[sizeof said->text - 1] = '\0';
    flex_make_printable(said->key, '\0');
    flex_make_printable(said->arguments, '\t');
    flex_make_printable(said->text, '\0');
    return flex_engine_failure(flex_game_engine(game), error) < 0
               ? FLEX_ERROR_HOOK
               : FLEX_WRITE_STRUCT(flex_message, message, said, error);
}

static bool is_pass(const flex_layout *layout, uint32_t id) {
    return layout->sites[id].kind == FLEX_SITE_BUTTON &&
           !strcmp(flex_site_name(layout, id), "pass");
}

static int32_t usual_prompt(const flex_game *game, const flex_move *moves, int32_t count,
                            flex_message *said, flex_error *error) {
    flex_gesture gesture;
    for (int32_t i = 0; i < count; i++) {
        if (flex_variant_gesture(game->variant, flex_game_state(game), moves[i], 0, &gesture,
                                 error) < 0) {
            return FLEX_ERROR_HOOK;
        }
        if (count == 1 && is_pass(&game->variant->layout, gesture.clicks[0])) {
            FLEX_SAY(said, FLEX_PHRASE("must-pass", "you have no move, so you must pass"));
        }
        if (gesture.form != FLEX_FORM_CAPTURE) {
            return FLEX_OK;
        }
    }
    FLEX_SAY(said, FLEX_PHRASE("must-capture", "you must capture"));
    return FLEX_OK;
}

int32_t flex_game_prompt(const flex_game *game, flex_message *message, flex_error *error) {
    flex_move moves[FLEX_MAX_MOVES];
    const int32_t count = flex_game_moves(game, moves, FLEX_MAX_MOVES, error);
    if (count < 0) {
        return count;
    }
    const flex_engine *engine = flex_game_engine(game);
    flex_message said = FLEX_INIT(flex_message);
    if (count && engine->hooks->prompt) {
        engine->hooks->prompt(engine->config, flex_game_state(game), &said);
    }
    int32_t status =
        count && !said.text[0] ? usual_prompt(game, moves, count, &said, error) : FLEX_OK;
    if (status < 0 || (status = hand_over(game, &said, message, error)) < 0) {
        return status;
    }
    return said.text[0] != '\0';
}

/* `before` and `after` are the kinds of piece on the site, or -1. */
static const char *lone_click_purpose(int32_t before, int32_t after) {
    if (before < 0) {
        return after < 0 ? FLEX_PHRASE("click-choose", "choose {0}")
                         : FLEX_PHRASE("click-place", "place a piece on {0}");
    }
    return after < 0         ? FLEX_PHRASE("click-take", "take the piece on {0}")
           : after != before ? FLEX_PHRASE("click-turn", "turn over the piece on {0}")
                             : FLEX_PHRASE("click-select", "select the piece on {0}");
}

static const char *usual_purpose(const flex_layout *layout, uint32_t form, uint32_t index,
                                 uint32_t id, int32_t before, int32_t after) {
    switch (layout->sites[id].kind) {
    case FLEX_SITE_BUTTON:
        return is_pass(layout, id) ? FLEX_PHRASE("click-pass", "pass the turn")
                                   : FLEX_PHRASE("click-choose", "choose {0}");
    case FLEX_SITE_HAND:
        return FLEX_PHRASE("click-hand", "take a piece from the pile {0}");
    case FLEX_SITE_GATE:
        return index ? FLEX_PHRASE("click-off", "move the piece off the board")
                     : FLEX_PHRASE("click-drop", "drop a piece into {0}");
    default:
        break;
    }
    switch (form) {
    case FLEX_FORM_STEP:
        return !index       ? FLEX_PHRASE("click-from", "move the piece on {0}")
               : before < 0 ? FLEX_PHRASE("click-to", "move to {0}")
                            : FLEX_PHRASE("click-capture-on", "capture the piece on {0}");
    case FLEX_FORM_CAPTURE:
        return index ? FLEX_PHRASE("click-jump", "jump to {0}")
                     : FLEX_PHRASE("click-capture-with", "capture with the piece on {0}");
    case FLEX_FORM_RANGE:
        return index ? FLEX_PHRASE("click-range-end", "end the rectangle at {0}")
                     : FLEX_PHRASE("click-range-start", "begin a rectangle at {0}");
    default:
        return lone_click_purpose(before, after);
    }
}

/* The last click is on a site of the game's own, and the clicks begin a legal move. */
static int32_t explain_click(const flex_game *game, const uint16_t *clicks, uint32_t count,
                             flex_message *said, flex_error *error) {
    const flex_variant *variant = game->variant;
    const flex_layout *layout = &variant->layout;
    const void *state = flex_game_state(game);
    const uint32_t id = clicks[count - 1];
    flex_move move;
    flex_gesture gesture = {0};
    flex_position before;
    flex_position after;
    if (flex_find_gesture(game, clicks, count, &move, &gesture, error) < 0) {
        return FLEX_ERROR_HOOK;
    }
    if (move == FLEX_NO_MOVE) {
        return flex_fail(error, FLEX_ERROR_HOOK, "%s: the same position gave other moves",
                         variant->rules->id);
    }
    if (variant->engine.hooks->click_purpose) {
        variant->engine.hooks->click_purpose(variant->engine.config, state, move, count - 1,
                                             layout->sites[id].bit, said);
    }
    if (said->text[0]) {
        return FLEX_OK;
    }
    if (flex_variant_position(variant, state, &before, error) < 0 ||
        flex_variant_position_after(variant, state, move, &after, error) < 0) {
        return FLEX_ERROR_HOOK;
    }
    const flex_layout_site *site = &layout->sites[id];
    const bool labelled = site->label && variant->engine.style & FLEX_STYLE_PRINT_LABELS;
    FLEX_SAY(said,
             usual_purpose(layout, gesture.form, count - 1, id, flex_piece_on(layout, &before, id),
                           flex_piece_on(layout, &after, id)),
             layout->texts + (labelled ? site->label : site->name));
    return FLEX_OK;
}

int32_t flex_game_click_purpose(const flex_game *game, const uint16_t *clicks, uint32_t click_count,
                                flex_message *message, flex_error *error) {
    int32_t status = flex_game_click(game, clicks, click_count, NULL, 0, NULL, error);
    if (status < 0) {
        return status;
    }
    if (!click_count) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no click to explain");
    }
    flex_message said = FLEX_INIT(flex_message);
    if (clicks[click_count - 1] == game->variant->layout.site_count - 1) {
        FLEX_SAY(&said, FLEX_PHRASE("click-commit", "end the move here"));
    } else if ((status = explain_click(game, clicks, click_count, &said, error)) < 0) {
        return status;
    }
    return hand_over(game, &said, message, error);
}
