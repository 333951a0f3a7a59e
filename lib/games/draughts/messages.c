/* Words for players: why a move is illegal, what a turn asks for, and what a click means. */
#include "games/draughts/paths.h"
#include "games/draughts/text.h"

static char *write_capture(const draughts_config *config, const board *at, flex_move move,
                           char *end) {
    const capture_path path = find_path(config, at, move, BEST_PATH).chosen;
    for (uint32_t i = 0; i < path.length; i++) {
        end = append(append(end, i ? "x" : ""), name_cell(config, path.cells[i]).text);
    }
    return end;
}

/* Refuses with `reason`, whose argument is the first few of `captures`. */
static int32_t refuse_for(const draughts_config *config, const board *at, const char *reason,
                          const flex_move *captures, uint32_t count, flex_error *error) {
    enum { SHOWN = 4 };
    char list[SHOWN * (4 * LARGEST_ARMY + 8) + 8] = "";
    char *end = list;
    for (uint32_t i = 0; i < count && i < SHOWN; i++) {
        end = write_capture(config, at, captures[i], append(end, i ? ", " : ""));
    }
    append(end, count > SHOWN ? ", ..." : "");
    return FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL, reason, list);
}

static const char *broken_priority(uint32_t precedence, uint32_t best) {
    const uint32_t differing = precedence ^ best;
    if (differing & MOST_PIECES) {
        return FLEX_PHRASE("take-most-pieces", "the capture must take the most pieces: {0}");
    }
    if (differing & WITH_A_KING) {
        return FLEX_PHRASE("take-with-king", "the capture must be made with a king: {0}");
    }
    return differing & MOST_KINGS
               ? FLEX_PHRASE("take-most-kings", "the capture must take the most kings: {0}")
               : FLEX_PHRASE("take-king-soonest", "the capture must take a king soonest: {0}");
}

static int32_t explain_answer(const draughts_config *config, const uint16_t *bits, uint32_t count,
                              flex_error *error) {
    if (count == 2 && bits[0] == answer_button(HUFF) && bits[1] < NO_CELL) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_ILLEGAL,
            FLEX_PHRASE("nothing-to-huff", "no piece on {0} could have made a proper capture"),
            name_cell(config, bits[1]).text);
    }
    return FLEX_REFUSE(
        error, FLEX_ERROR_ILLEGAL,
        FLEX_PHRASE("answer-fault",
                    "the last move was a fault: answer accept, force, or huff- and a cell"));
}

/* Why a piece cannot go straight from one cell to another, or NULL if its way of moving allows. */
static const char *explain_step(const form *rules, const board *at, uint32_t from, uint32_t to) {
    const bool king = at->kings & flex_bit(from);
    const int32_t files = (int32_t)file_of(&rules->grid, to) - (int32_t)file_of(&rules->grid, from);
    const int32_t ranks = (int32_t)rank_of(&rules->grid, to) - (int32_t)rank_of(&rules->grid, from);
    const int32_t squared = files * files + ranks * ranks;
    const bool jumps = squared == (rules->grid.orthogonal ? 4 : 8);
    const uint64_t victim = jumps ? at->enemy & flex_bit((from + to) / 2) : 0;
    if (rules->grid.orthogonal ? files && ranks : files * files != ranks * ranks) {
        return rules->grid.orthogonal
                   ? FLEX_PHRASE("move-orthogonally", "pieces move along ranks and files")
                   : FLEX_PHRASE("move-diagonally", "pieces move diagonally");
    }
    if (!king && (colour_to_move(at) == WHITE ? ranks < 0 : ranks > 0) &&
        !(victim && rules->men_capture_backward)) {
        return victim ? FLEX_PHRASE("man-captures-forward", "a man cannot capture backward")
                      : FLEX_PHRASE("man-moves-forward", "a man cannot move backward");
    }
    if (!king && rules->men_spare_kings && (victim & at->kings)) {
        return FLEX_PHRASE("man-spares-king", "a man cannot capture a king");
    }
    if (squared <= 2) {
        return NULL;
    }
    return king && rules->flying_kings
               ? FLEX_PHRASE("king-blocked", "the king's way is blocked")
               : FLEX_PHRASE("step-or-jump",
                             "a piece moves one cell at a time, unless it jumps an enemy");
}

int32_t flex_draughts_interpret(const void *config, const void *state, const uint16_t *bits,
                                uint32_t count, flex_move *move, flex_error *error) {
    (void)move;
    const draughts_config *game = config;
    const board *at = state;
    if (at->flags & JUDGING) {
        return explain_answer(game, bits, count, error);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (bits[i] >= NO_CELL) {
            return bits[i] <= answer_button(HUFF)
                       ? FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL,
                                     FLEX_PHRASE("no-fault", "there is no fault to judge"))
                       : FLEX_DECLINED;
        }
    }
    if (count < 2 || !(at->own & flex_bit(bits[0]))) {
        return FLEX_DECLINED;
    }
    const path_match match = match_paths(game, at, bits, count);
    if (!match.fit.length && match.further != FLEX_NO_MOVE) {
        return refuse_for(game, at, FLEX_PHRASE("capture-goes-on", "the capture must go on: {0}"),
                          &match.further, 1, error);
    }
    flex_move moves[FLEX_MAX_MOVES];
    const uint32_t legal = game->hooks->moves(config, state, moves);
    const bool must_capture = legal && !game->optional_capture && capture_bits(moves[0]) &&
                              !(moves[legal - 1] & MOVE_IS_FAULT);
    for (uint32_t i = 0; i < legal && match.fit.length; i++) {
        if (without_fault(moves[i]) == match.fit.move) {
            return FLEX_DECLINED;
        }
    }
    if (must_capture) {
        const uint32_t best = find_path(game, at, moves[0], BEST_PATH).chosen.precedence;
        const char *reason =
            match.fit.length ? broken_priority(match.fit.precedence, best)
                             : FLEX_PHRASE("capture-compulsory", "a capture is compulsory: {0}");
        return refuse_for(game, at, reason, moves, legal, error);
    }
    const char *reason =
        count > 2 ? FLEX_PHRASE("no-capture-path", "no capture takes that path") : NULL;
    if (count == 2 && (empty_cells(&game->rules, at) & flex_bit(bits[1]))) {
        reason = explain_step(&game->rules, at, bits[0], bits[1]);
    }
    return reason ? FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL, reason) : FLEX_DECLINED;
}

/* The lowest precedence among the captures that are visited. */
static void note_lowest(void *user, const capture_path *path) {
    uint32_t *lowest = user;
    *lowest = path->precedence < *lowest ? path->precedence : *lowest;
}

/* Names the first priority that rules a capture out, if any does. */
static const char *capture_prompt(const draughts_config *config, const board *at,
                                  flex_move proper) {
    const uint32_t best = find_path(config, at, proper, BEST_PATH).chosen.precedence;
    uint32_t lowest = best;
    for (uint64_t pieces = capturers(&config->rules, at); pieces;) {
        visit_paths(config, at, flex_pop(&pieces), note_lowest, &lowest);
    }
    const uint32_t differing = lowest ^ best;
    if (!differing) {
        return FLEX_PHRASE("must-capture", "you must capture");
    }
    if (differing & MOST_PIECES) {
        return FLEX_PHRASE("must-capture-most", "you must capture as many pieces as you can");
    }
    if (differing & WITH_A_KING) {
        return FLEX_PHRASE("must-capture-with-king", "you must capture with a king");
    }
    return differing & MOST_KINGS
               ? FLEX_PHRASE("must-capture-kings", "you must capture as many kings as you can")
               : FLEX_PHRASE("must-capture-king-soonest",
                             "you must capture a king as early in the move as you can");
}

void flex_draughts_prompt(const void *config, const void *state, flex_message *message) {
    const draughts_config *game = config;
    const board *at = state;
    flex_move moves[FLEX_MAX_MOVES];
    game->hooks->moves(config, state, moves);
    const bool must_capture = capture_bits(moves[0]) && !game->optional_capture;
    if (at->flags & JUDGING) {
        FLEX_SAY(message, FLEX_PHRASE("judge-fault",
                                      "your opponent missed a capture: accept the move, force him "
                                      "to capture, or huff a piece that should have captured"));
    } else if (must_capture && game->huffing && !(at->flags & FORCED)) {
        FLEX_SAY(message,
                 FLEX_PHRASE("should-capture", "you should capture; if you do not, your opponent "
                                               "may force you to, or huff your piece"));
    } else if (must_capture) {
        FLEX_SAY(message, capture_prompt(game, at, moves[0]));
    } else if (game->rules.drawn_endings && ((const full_state *)state)->plies_left) {
        const uint64_t own_moves = (((const full_state *)state)->plies_left + 1) / 2;
        FLEX_SAY(message,
                 FLEX_PHRASE("ending-count", "this ending will be drawn; moves left to you: {0}"),
                 flex_number((int64_t)own_moves).text);
    }
}

void flex_draughts_click_purpose(const void *config, const void *state, flex_move move,
                                 uint32_t index, uint32_t bit, flex_message *message) {
    (void)state;
    if (move_answer(move) == ACCEPT) {
        FLEX_SAY(message, FLEX_PHRASE("click-accept", "let the move stand, and make your own"));
    } else if (move_answer(move) == FORCE) {
        FLEX_SAY(message,
                 FLEX_PHRASE("click-force", "take the move back, and make your opponent capture"));
    } else if (move_answer(move) == HUFF && index == 0) {
        FLEX_SAY(message,
                 FLEX_PHRASE("click-huff",
                             "take the move back, and remove a piece that should have captured"));
    } else if (move_answer(move) == HUFF) {
        FLEX_SAY(
            message,
            FLEX_PHRASE("click-huff-piece", "huff the piece that could have captured from {0}"),
            name_cell(config, bit).text);
    }
}
