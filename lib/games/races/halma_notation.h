/* How the halmas' moves are clicked and read, and their positions set up. */
#ifndef FLEX_GAMES_RACES_HALMA_NOTATION_H
#define FLEX_GAMES_RACES_HALMA_NOTATION_H

#include "games/races/halma_moves.h"

static void lift_piece(halma_jumper *jumper, const halma_rules *rules, const halma_state *now,
                       uint32_t from) {
    const bitboard occupied = occupied_cells(now);
    halma_lift_piece(jumper, rules, occupied.words, WORDS, from,
                     directions_of(rules, (uint32_t)now->mover));
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    if (move == HALMA_PASS) {
        flex_gesture_click(clicks, HALMA_PASS_BUTTON);
        return;
    }
    flex_gesture_step(clicks, halma_from(move), halma_to(move));
    if (halma_distance(config, halma_from(move), halma_to(move)) > 1) {
        halma_jumper jumper;
        lift_piece(&jumper, config, state, halma_from(move));
        FLEX_PATH(flex_halma_trace)(&jumper, halma_to(move), clicks);
    }
}

static int32_t interpret(const void *config, const void *state, const uint16_t *path,
                         uint32_t count, flex_move *move, flex_error *error) {
    const halma_rules *rules = config;
    const halma_state *now = state;
    if (count == 1 && path[0] == HALMA_PASS_BUTTON) {
        return FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL,
                           FLEX_PHRASE("pass-without-move", "only a player with no move may pass"));
    }
    if (count < 2 || path[0] > rules->last_cell || path[count - 1] > rules->last_cell) {
        return FLEX_DECLINED;
    }
    const uint32_t from = path[0];
    const uint32_t to = path[count - 1];
    const bitboard occupied = occupied_cells(now);
    const bitboard own = is_solo(rules) ? occupied : army_cells(rules, now, (uint32_t)now->mover);
    if (!BITS(has)(own, from) || (count == 2 && BITS(has)(occupied, to))) {
        return FLEX_DECLINED;
    }
    if (!rules->retreat &&
        !BITS(any)(without_retreats(rules, from, BITS(has)(now->planes[1], from), BITS(bit)(to)))) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_ILLEGAL,
            FLEX_PHRASE("no-retreat",
                        "with retreat=off a move may not end further back than it began"));
    }
    if (!rules->steps && count == 2 && halma_distance(rules, from, to) == 1) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_ILLEGAL,
            FLEX_PHRASE("jumps-only", "with steps=off a piece moves only by jumping"));
    }
    halma_jumper jumper;
    lift_piece(&jumper, rules, now, from);
    const int32_t status = FLEX_PATH(flex_halma_check_chain)(&jumper, path, count, error);
    if (status == FLEX_OK) {
        *move = halma_move(from, to);
    }
    return status;
}

static void get_position(const void *config, const void *state, flex_position *position) {
    const halma_rules *rules = config;
    for (uint32_t army = 0; army < rules->armies; army++) {
        const bitboard cells = army_cells(rules, state, army);
        memcpy(position->pieces[army], &cells, sizeof cells);
    }
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    const halma_rules *rules = config;
    for (uint32_t army = 0; army < rules->armies; army++) {
        bitboard cells;
        memcpy(&cells, position->pieces[army], sizeof cells);
        if (!BITS(any)(cells) || BITS(count)(cells) > rules->men) {
            return FLEX_REFUSE(
                error, FLEX_ERROR_POSITION,
                FLEX_PHRASE("halma-army-size", "each army must have 1 to {0} pieces"),
                flex_number(rules->men).text);
        }
        if (HALMA_FORWARD && cells.words[0] & ~FLEX_DARK_CELLS) {
            return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                               FLEX_PHRASE("dark-cells-only", "pieces stand on dark cells only"));
        }
        while (BITS(any)(cells)) {
            put_piece(state, army, BITS(pop)(&cells));
        }
    }
    ((halma_state *)state)->mover = position->mover;
    return FLEX_OK;
}

#define HALMA_BASIC_HOOKS                                                                          \
    .size = sizeof(flex_hooks), .start = start, .mover = mover, .moves = list_moves,               \
    .apply = apply, .gesture = gesture, .get_position = get_position,                              \
    .set_position = set_position, .interpret = interpret, .count_moves = count_moves,              \
    .is_over = is_over, .random_move = random_move

#endif
