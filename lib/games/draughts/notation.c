/* Moves as clicks and text, and the reasons why a move is illegal. */
#include "games/draughts/captures.h"
#include "games/draughts/text.h"

static flex_move without_fault(flex_move move) { return move & ~(flex_move)MOVE_IS_FAULT; }

static void visit_paths(const draughts_config *config, const board *at, uint32_t from,
                        path_visitor visit, void *user) {
    capture_search search = {.config = config, .at = at, .visit = visit, .user = user};
    search_captures(&search, from);
}

/* Finds among the paths of one move the `wanted`th, or else the first of the highest precedence. */
typedef struct path_choice {
    flex_move move;
    uint32_t wanted;
    uint32_t count;
    uint32_t index;
    capture_path chosen;
} path_choice;

enum { BEST_PATH = INT32_MAX };

static void choose_path(void *user, const capture_path *path) {
    path_choice *choice = user;
    if (path->move != choice->move) {
        return;
    }
    const bool better = choice->wanted == BEST_PATH && path->precedence > choice->chosen.precedence;
    if (choice->count == 0 || choice->count == choice->wanted || better) {
        choice->chosen = *path;
        choice->index = choice->count;
    }
    choice->count++;
}

static path_choice find_path(const draughts_config *config, const board *at, flex_move move,
                             uint32_t wanted) {
    path_choice choice = {.move = without_fault(move), .wanted = wanted};
    visit_paths(config, at, move_from(move), choose_path, &choice);
    return choice;
}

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

/* Finds the captures, proper or not, that pass through the cells that a player named. */
typedef struct path_match {
    const uint16_t *cells;
    uint32_t count;
    flex_move exact;   /* the one with just these landings */
    capture_path fit;  /* one that has them among others, and the same end; or of length 0 */
    flex_move further; /* one that begins with them and goes on */
} path_match;

static void match_path(void *user, const capture_path *path) {
    path_match *match = user;
    uint32_t matched = 0;
    uint32_t next = 0;
    while (next < path->length && matched < match->count) {
        matched += path->cells[next++] == match->cells[matched];
    }
    if (matched < match->count) {
        return;
    }
    if (path->length == match->count) {
        match->exact = path->move;
    }
    if (move_to(path->move) != match->cells[match->count - 1]) {
        match->further = path->move;
    } else if (match->fit.length == 0 || path->precedence > match->fit.precedence) {
        match->fit = *path;
    }
}

static path_match match_paths(const draughts_config *config, const board *at, const uint16_t *cells,
                              uint32_t count) {
    path_match match = {
        .cells = cells, .count = count, .exact = FLEX_NO_MOVE, .further = FLEX_NO_MOVE};
    visit_paths(config, at, cells[0], match_path, &match);
    return match;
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

static char *write_capture(const draughts_config *config, const board *at, flex_move move,
                           char *end) {
    const capture_path path = find_path(config, at, move, BEST_PATH).chosen;
    for (uint32_t i = 0; i < path.length; i++) {
        end = append(append(end, i ? "x" : ""), name_cell(config, path.cells[i]).text);
    }
    return end;
}

/* Refuses with `reason` and the first few of `captures`. */
static int32_t refuse_for(const draughts_config *config, const board *at, const char *reason,
                          const flex_move *captures, uint32_t count, flex_error *error) {
    enum { SHOWN = 4 };
    char list[SHOWN * (4 * LARGEST_ARMY + 8) + 8] = "";
    char *end = list;
    for (uint32_t i = 0; i < count && i < SHOWN; i++) {
        end = write_capture(config, at, captures[i], append(end, i ? " or " : ""));
    }
    return flex_refuse(error, FLEX_ERROR_ILLEGAL, "%s: %s%s", reason, list,
                       count > SHOWN ? " or another" : "");
}

static const char *broken_priority(uint32_t precedence, uint32_t best) {
    const uint32_t differing = precedence ^ best;
    if (differing & MOST_PIECES) {
        return "the capture must take the most pieces";
    }
    if (differing & WITH_A_KING) {
        return "the capture must be made with a king";
    }
    return differing & MOST_KINGS ? "the capture must take the most kings"
                                  : "the capture must take a king soonest";
}

static int32_t explain_answer(const draughts_config *config, const uint16_t *bits, uint32_t count,
                              flex_error *error) {
    if (count == 2 && bits[0] == answer_button(HUFF) && bits[1] < NO_CELL) {
        return flex_refuse(error, FLEX_ERROR_ILLEGAL,
                           "no piece on %s could have made a proper capture",
                           name_cell(config, bits[1]).text);
    }
    return flex_refuse(error, FLEX_ERROR_ILLEGAL,
                       "the last move was a fault: answer accept, force, or huff- and a cell");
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
        return rules->grid.orthogonal ? "pieces move along ranks and files"
                                      : "pieces move diagonally";
    }
    if (!king && (colour_to_move(at) == WHITE ? ranks < 0 : ranks > 0) &&
        !(victim && rules->men_capture_backward)) {
        return victim ? "a man cannot capture backward" : "a man cannot move backward";
    }
    if (!king && rules->men_spare_kings && (victim & at->kings)) {
        return "a man cannot capture a king";
    }
    if (squared <= 2) {
        return NULL;
    }
    return king && rules->flying_kings
               ? "the king's way is blocked"
               : "a piece moves one cell at a time, unless it jumps an enemy";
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
                       ? flex_refuse(error, FLEX_ERROR_ILLEGAL, "there is no fault to judge")
                       : FLEX_DECLINED;
        }
    }
    if (count < 2 || !(at->own & flex_bit(bits[0]))) {
        return FLEX_DECLINED;
    }
    const path_match match = match_paths(game, at, bits, count);
    if (!match.fit.length && match.further != FLEX_NO_MOVE) {
        return refuse_for(game, at, "the capture must go on", &match.further, 1, error);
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
        const char *reason = match.fit.length ? broken_priority(match.fit.precedence, best)
                                              : "a capture is compulsory";
        return refuse_for(game, at, reason, moves, legal, error);
    }
    const char *reason = count > 2 ? "no capture takes that path" : NULL;
    if (count == 2 && (empty_cells(&game->rules, at) & flex_bit(bits[1]))) {
        reason = explain_step(&game->rules, at, bits[0], bits[1]);
    }
    return reason ? flex_refuse(error, FLEX_ERROR_ILLEGAL, "%s", reason) : FLEX_DECLINED;
}
