/* Moves as clicks and as text. */
#include "games/draughts/paths.h"
#include "games/draughts/text.h"

void flex_draughts_gesture(const void *config, const void *state, flex_move move,
                           flex_gesture *gesture) {
    if (move_answer(move) == HUFF) {
        flex_gesture_step(gesture, answer_button(HUFF), move_from(move));
    } else if (move_answer(move)) {
        flex_gesture_click(gesture, answer_button(move_answer(move)));
    } else if (!capture_bits(move)) {
        flex_gesture_step(gesture, move_from(move), move_to(move));
    } else {
        /* Way 0 is the best path, and the others keep their order. */
        path_choice choice = find_path(config, state, move, BEST_PATH);
        if (gesture->way) {
            choice = find_path(config, state, move, gesture->way - (gesture->way <= choice.index));
        }
        gesture->form = FLEX_FORM_CAPTURE;
        gesture->way_count = choice.count;
        for (uint32_t i = 0; i < choice.chosen.length; i++) {
            flex_gesture_click(gesture, choice.chosen.cells[i]);
        }
    }
}

/* Reads cells joined by `-`, `x` or `:`. Returns their number, or 0 for any other text. */
static uint32_t read_cells(const draughts_config *config, const char *text, uint16_t *cells,
                           bool *says_capture) {
    for (uint32_t count = 0; count <= LARGEST_ARMY; text++) {
        cells[count] = (uint16_t)read_cell(config, &text);
        if (cells[count++] == NO_CELL) {
            return 0;
        }
        if (*text == '\0') {
            return count;
        }
        if (lower_case(*text) == 'x' || *text == ':') {
            *says_capture = true;
        } else if (*text != '-') {
            return 0;
        }
    }
    return 0;
}

/* Settles the usual spellings of a legal move, and leaves all else to the library. */
int32_t flex_draughts_parse_move(const void *config, const void *state, const char *text,
                                 flex_move *move, flex_error *error) {
    (void)error;
    const draughts_config *game = config;
    const board *at = state;
    uint16_t cells[LARGEST_ARMY + 1];
    bool says_capture = false;
    const uint32_t count = read_cells(config, text, cells, &says_capture);
    if (count < 2 || (at->flags & JUDGING) || !(at->own & flex_bit(cells[0]))) {
        return FLEX_DECLINED;
    }
    const flex_move ends = plain_move(cells[0], cells[count - 1]);
    const flex_move wanted = count == 2 ? ends : match_paths(config, at, cells, count).exact;
    const flex_move compared = count == 2 ? plain_move(63, 63) : without_fault(FLEX_NO_MOVE);
    flex_move moves[FLEX_MAX_MOVES];
    const uint32_t legal = game->hooks->moves(config, state, moves);
    uint32_t fits[2] = {0, 0}; /* plain moves, captures */
    flex_move found[2] = {FLEX_NO_MOVE, FLEX_NO_MOVE};
    for (uint32_t i = 0; i < legal; i++) {
        if ((moves[i] & compared) == wanted) {
            const bool capture = capture_bits(moves[i]) != 0;
            fits[capture]++;
            found[capture] = moves[i];
        }
    }
    /* Where capturing is not enforced, a step and a capture can share their ends: then the sign
     * decides. */
    const bool capture = fits[says_capture] ? says_capture : !says_capture;
    if (fits[capture] != 1) {
        return FLEX_DECLINED;
    }
    *move = found[capture];
    return FLEX_OK;
}
