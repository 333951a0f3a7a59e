#include "core/clicks.h"

#include "core/caller.h"
#include "core/error.h"
#include "core/game.h"

static bool contains(const uint16_t *sites, uint32_t count, uint32_t site) {
    for (uint32_t i = 0; i < count; i++) {
        if (sites[i] == site) {
            return true;
        }
    }
    return false;
}

static bool begins_with(const flex_gesture *gesture, const uint16_t *clicks, uint32_t count) {
    if (count > gesture->click_count) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const bool fits = gesture->form == FLEX_FORM_SET
                              ? contains(gesture->clicks, gesture->click_count, clicks[i]) &&
                                    !contains(clicks, i, clicks[i])
                              : gesture->clicks[i] == clicks[i];
        if (!fits) {
            return false;
        }
    }
    return true;
}

static void add_next(const flex_gesture *gesture, const uint16_t *clicks, uint32_t count,
                     uint64_t *next) {
    if (gesture->form != FLEX_FORM_SET) {
        flex_set_bit(next, gesture->clicks[count]);
        return;
    }
    for (uint32_t i = 0; i < gesture->click_count; i++) {
        if (!contains(clicks, count, gesture->clicks[i])) {
            flex_set_bit(next, gesture->clicks[i]);
        }
    }
}

int32_t flex_follow_clicks(const flex_variant *variant, const void *state, const flex_move *moves,
                           uint32_t move_count, const uint16_t *clicks, uint32_t click_count,
                           flex_click_state *found, flex_error *error) {
    const uint32_t commit = variant->layout.site_count - 1;
    const bool committed = click_count && clicks[click_count - 1] == commit;
    const uint32_t count = click_count - committed;
    bool goes_on = false;
    *found = (flex_click_state){.move = FLEX_NO_MOVE};
    for (uint32_t i = 0; i < move_count; i++) {
        for (uint32_t way = 0, ways = 1; way < ways; way++) {
            flex_gesture gesture;
            if (flex_variant_gesture(variant, state, moves[i], way, &gesture, error) < 0) {
                return FLEX_ERROR_HOOK;
            }
            ways = way ? ways : gesture.way_count;
            if (!begins_with(&gesture, clicks, count)) {
                continue;
            }
            if (gesture.click_count == count) {
                found->move = moves[i];
            } else if (!committed) {
                add_next(&gesture, clicks, count, found->next);
                goes_on = true;
            }
        }
    }
    if (goes_on && found->move != FLEX_NO_MOVE) {
        flex_set_bit(found->next, commit);
        found->move = FLEX_NO_MOVE;
    }
    return FLEX_OK;
}

int32_t flex_find_gesture(const flex_game *game, const uint16_t *clicks, uint32_t click_count,
                          flex_move *move, flex_gesture *gesture, flex_error *error) {
    flex_move moves[FLEX_MAX_MOVES];
    const int32_t count = flex_game_moves(game, moves, FLEX_MAX_MOVES, error);
    *move = FLEX_NO_MOVE;
    for (int32_t i = 0; i < count; i++) {
        for (uint32_t way = 0, ways = 1; way < ways; way++) {
            flex_gesture tried;
            if (flex_variant_gesture(game->variant, flex_game_state(game), moves[i], way, &tried,
                                     error) < 0) {
                return FLEX_ERROR_HOOK;
            }
            ways = way ? ways : tried.way_count;
            if (begins_with(&tried, clicks, click_count)) {
                *move = moves[i];
                *gesture = tried;
                if (tried.click_count > click_count) {
                    return FLEX_OK;
                }
            }
        }
    }
    return count < 0 ? count : FLEX_OK;
}

static int32_t follow(const flex_game *game, const uint16_t *clicks, uint32_t click_count,
                      flex_click_state *found, flex_error *error) {
    flex_move moves[FLEX_MAX_MOVES];
    const int32_t count = flex_game_moves(game, moves, FLEX_MAX_MOVES, error);
    return count < 0 ? count
                     : flex_follow_clicks(game->variant, flex_game_state(game), moves,
                                          (uint32_t)count, clicks, click_count, found, error);
}

int32_t flex_game_click(const flex_game *game, const uint16_t *clicks, uint32_t click_count,
                        uint16_t *next, uint32_t capacity, flex_move *move, flex_error *error) {
    if (!game || (click_count && !clicks)) {
        return flex_fail_null(error, game ? "clicks" : "game");
    }
    const flex_layout *layout = &game->variant->layout;
    for (uint32_t i = 0; i < click_count; i++) {
        if (clicks[i] >= layout->site_count) {
            return flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no site %u among %u",
                             (unsigned)clicks[i], (unsigned)layout->site_count);
        }
    }
    flex_click_state found = {.move = FLEX_NO_MOVE};
    if (follow(game, clicks, click_count, &found, error) < 0) {
        return FLEX_ERROR_HOOK;
    }
    uint16_t sites[FLEX_MAX_SITES];
    uint32_t count = 0;
    for (uint32_t word = 0; word < FLEX_SITE_WORDS; word++) {
        while (found.next[word]) {
            sites[count++] = (uint16_t)(64 * word + flex_pop(&found.next[word]));
        }
    }
    if (click_count && !count && found.move == FLEX_NO_MOVE) {
        return flex_fail_phrase(
            error, FLEX_ERROR_ILLEGAL, -1,
            FLEX_PHRASE("no-such-clicks", "no legal move has these clicks, up to {0}"),
            flex_site_name(layout, clicks[click_count - 1]));
    }
    if (move) {
        *move = found.move;
    }
    return flex_write_list(next, capacity, sites, count, sizeof *sites, error);
}

static int32_t checked_gesture(const flex_game *game, flex_move move, flex_gesture *gesture,
                               flex_error *error) {
    const int32_t status = flex_game_check(game, move, error);
    return status < 0 ? status
                      : flex_variant_gesture(game->variant, flex_game_state(game), move, 0, gesture,
                                             error);
}

int32_t flex_game_move_clicks(const flex_game *game, flex_move move, uint16_t *clicks,
                              uint32_t capacity, flex_error *error) {
    flex_gesture gesture = {0};
    flex_click_state found = {.move = FLEX_NO_MOVE};
    int32_t status = checked_gesture(game, move, &gesture, error);
    if (status < 0 ||
        (status = follow(game, gesture.clicks, gesture.click_count, &found, error)) < 0) {
        return status;
    }
    if (found.move == FLEX_NO_MOVE) {
        gesture.clicks[gesture.click_count++] = (uint16_t)(game->variant->layout.site_count - 1);
    }
    return flex_write_list(clicks, capacity, gesture.clicks, gesture.click_count, sizeof *clicks,
                           error);
}

int32_t flex_game_move_path(const flex_game *game, flex_move move, uint16_t *path,
                            uint32_t capacity, flex_error *error) {
    flex_gesture gesture = {0};
    const int32_t status = checked_gesture(game, move, &gesture, error);
    if (status < 0) {
        return status;
    }
    const bool follows_clicks =
        !gesture.path_count && gesture.form != FLEX_FORM_SET && gesture.form != FLEX_FORM_RANGE &&
        game->variant->layout.sites[gesture.clicks[0]].kind != FLEX_SITE_BUTTON;
    return flex_write_list(path, capacity, follows_clicks ? gesture.clicks : gesture.path,
                           follows_clicks ? gesture.click_count : gesture.path_count, sizeof *path,
                           error);
}

int32_t flex_game_move_changes(const flex_game *game, flex_move move, uint16_t *sites,
                               uint32_t capacity, flex_error *error) {
    flex_position before;
    flex_position after;
    int32_t status = flex_game_check(game, move, error);
    if (status < 0 ||
        (status = flex_variant_position(game->variant, flex_game_state(game), &before, error)) <
            0 ||
        (status = flex_variant_position_after(game->variant, flex_game_state(game), move, &after,
                                              error)) < 0) {
        return status;
    }
    const flex_layout *layout = &game->variant->layout;
    uint16_t changed[FLEX_MAX_SITES];
    uint32_t count = 0;
    for (uint32_t id = 0; id < layout->site_count; id++) {
        const flex_layout_site *site = &layout->sites[id];
        if (flex_piece_on(layout, &before, id) != flex_piece_on(layout, &after, id) ||
            (site->hand_piece &&
             before.fields[site->hand_field] != after.fields[site->hand_field])) {
            changed[count++] = (uint16_t)id;
        }
    }
    return flex_write_list(sites, capacity, changed, count, sizeof *changed, error);
}
