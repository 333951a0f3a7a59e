/* How Platonic Halma's moves are clicked, written and read. */
#include "games/races/platonic.h"

static void lift_piece(halma_jumper *jumper, const halma_rules *rules, const platonic_state *now,
                       uint32_t from) {
    const flex_b128 occupied = platonic_occupied(now);
    halma_lift_piece(jumper, rules, occupied.words, 2, from,
                     platonic_directions(now->mover, platonic_shape_on(now, from)));
}

static void trace(const halma_rules *rules, const platonic_state *now, flex_move move,
                  flex_gesture *gesture) {
    halma_jumper jumper;
    lift_piece(&jumper, rules, now, halma_from(move));
    if (platonic_shape_on(now, jumper.from) == CIRCLE) {
        FLEX_PATH(flex_platonic_trace_circle)(&jumper, platonic_targets(rules, now), move, gesture);
    } else {
        FLEX_PATH(flex_halma_trace)(&jumper, halma_to(move), gesture);
    }
}

void FLEX_PATH(flex_platonic_gesture)(const void *config, const void *state, flex_move move,
                                      flex_gesture *gesture) {
    const platonic_state *now = state;
    if (move == HALMA_PASS) {
        flex_gesture_click(gesture, HALMA_PASS_BUTTON);
        return;
    }
    if (move & PLACING) {
        gesture->form = FLEX_FORM_DROP;
        flex_gesture_click(gesture, FIRST_HAND + SHAPES * (uint32_t)now->mover + halma_from(move));
        flex_gesture_click(gesture, halma_to(move));
        return;
    }
    flex_gesture_step(gesture, halma_from(move), halma_to(move));
    uint32_t victims[2];
    const uint32_t hit_count = platonic_victims(config, now, move, victims);
    for (uint32_t i = 0; i < hit_count; i++) {
        flex_gesture_click(gesture, victims[i]);
    }
    if (halma_distance(config, halma_from(move), halma_to(move)) > 1) {
        trace(config, now, move, gesture);
    }
}

static char *write_cell(char *text, const char *joint, uint32_t cell) {
    return text + snprintf(text, 8, "%s%c%u", joint, (char)('a' + cell % PLATONIC_STRIDE),
                           (unsigned)(cell / PLATONIC_STRIDE + 1));
}

void FLEX_PATH(flex_platonic_format_move)(const void *config, const void *state, flex_move move,
                                          char *text) {
    static const char *const placings[SHAPES] = {"S@", "D@", "T@", "C@"};
    if (move == HALMA_PASS) {
        memcpy(text, "pass", sizeof "pass");
    } else if (move & PLACING) {
        write_cell(text, placings[halma_from(move)], halma_to(move));
    } else {
        text = write_cell(write_cell(text, "", halma_from(move)), "-", halma_to(move));
        uint32_t victims[2];
        const uint32_t hit_count = platonic_victims(config, state, move, victims);
        for (uint32_t i = 0; i < hit_count; i++) {
            text = write_cell(text, "x", victims[i]);
        }
    }
}

/* Start and end name a circle's move together with its hits, or where only one set of hits fits. */
static int32_t only_chain(const halma_rules *rules, const platonic_state *now, halma_jumper *jumper,
                          uint32_t to, uint32_t named, flex_move *move, flex_error *error) {
    flex_b128 ends[4];
    halma_lines lines = jumper->lines;
    halma_toggle(&lines, rules->cells[jumper->from]);
    FLEX_PATH(flex_platonic_circle_chains)(rules, now, &lines, jumper->from, ends);
    char texts[2][FLEX_MAX_MOVE_TEXT];
    uint32_t found = 0;
    for (uint64_t hits = 0; hits < 4 && found < 2; hits++) {
        if (flex_b128_has(ends[hits], to) && (!named || hits == named)) {
            *move = halma_move(jumper->from, to) | hits << HIT_SHIFT;
            FLEX_PATH(flex_platonic_format_move)(rules, now, *move, texts[found++]);
        }
    }
    if (found > 1) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_AMBIGUOUS,
            FLEX_PHRASE("ambiguous-hits",
                        "the move is ambiguous: name the circles that it hits, as in {0} or {1}"),
            texts[0], texts[1]);
    }
    return found ? FLEX_OK : FLEX_DECLINED;
}

/* `path` is a full path or just its ends; `named` is the hits written after it. */
static int32_t read_chain(const halma_rules *rules, const platonic_state *now, const uint16_t *path,
                          uint32_t count, uint32_t named, flex_move *move, flex_error *error) {
    const bool circle = platonic_shape_on(now, path[0]) == CIRCLE;
    halma_jumper jumper;
    lift_piece(&jumper, rules, now, path[0]);
    int32_t status = FLEX_DECLINED;
    if (circle && count == 2) {
        status = only_chain(rules, now, &jumper, path[1], named, move, error);
    }
    if (status != FLEX_DECLINED) {
        return status;
    }
    status = FLEX_PATH(flex_halma_check_chain)(&jumper, path, count, error);
    uint64_t hits = 0;
    for (uint32_t i = 1; status == FLEX_OK && circle && i < count; i++) {
        hits |= platonic_hit_on(platonic_targets(rules, now), (path[i - 1] + path[i]) / 2U);
    }
    if (named && named != hits && (status == FLEX_OK || count == 2)) {
        return FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL,
                           FLEX_PHRASE("wrong-hits", "that chain does not hit just those circles"));
    }
    *move = halma_move(path[0], path[count - 1]) | hits << HIT_SHIFT;
    return status;
}

int32_t FLEX_PATH(flex_platonic_interpret)(const void *config, const void *state,
                                           const uint16_t *bits, uint32_t count, flex_move *move,
                                           flex_error *error) {
    const halma_rules *rules = config;
    const platonic_state *now = state;
    if (platonic_is_placing(now)) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_ILLEGAL,
            FLEX_PHRASE("place-shapes-first",
                        "first place two pieces of each shape on empty cells of your camp"));
    }
    for (uint32_t i = 0; i < count; i++) {
        if (bits[i] > rules->last_cell) {
            return FLEX_DECLINED;
        }
    }
    uint32_t named = 0;
    while (count > 2 && platonic_hit_on(platonic_targets(rules, now), bits[count - 1])) {
        named |= platonic_hit_on(platonic_targets(rules, now), bits[--count]);
    }
    if (count < 2 || !flex_b128_has(now->armies[now->mover], bits[0])) {
        return FLEX_DECLINED;
    }
    if (flex_b128_has(platonic_goal(rules, now->mover), bits[0])) {
        return FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL,
                           FLEX_PHRASE("stays-in-goal", "a piece in its goal never moves again"));
    }
    if (!flex_b128_has(platonic_inner_files(rules), bits[count - 1])) {
        return FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL,
                           FLEX_PHRASE("ends-on-outer-file", "a move may not end on file a or j"));
    }
    return read_chain(rules, now, bits, count, named, move, error);
}
