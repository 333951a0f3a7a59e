/* Finding the move that a text names, or saying why there is none. */
#include "core/error.h"
#include "core/handle.h"
#include "core/notation.h"

/* The sites that a text names. */
typedef struct spelling {
    uint16_t ids[FLEX_MAX_PATH];
    uint32_t count;
    bool has_plus;
    bool has_other_joint;
} spelling;

typedef struct parser {
    const flex_variant *variant;
    const void *state;
    const char *text;
    spelling named;
    flex_move moves[FLEX_MAX_MOVES];
    uint32_t count;
} parser;

static size_t prefix_length(const char *text, const char *name) {
    size_t length = 0;
    while (name[length] && flex_lower(name[length]) == flex_lower(text[length])) {
        length++;
    }
    return name[length] ? 0 : length;
}

static bool is_movers_hand(const parser *p, const flex_layout_site *site) {
    return site->hand_piece && p->variant->layout.pieces[site->hand_piece - 1].owner ==
                                   flex_variant_mover(p->variant, p->state, NULL);
}

/* The longest name or label that `text` starts with. Players' hands may share a name. */
static size_t read_site(const parser *p, const char *text, uint16_t *id) {
    const flex_layout *layout = &p->variant->layout;
    size_t longest = 0;
    for (uint32_t at = 0; at + 1 < layout->site_count; at++) {
        const flex_layout_site *site = &layout->sites[at];
        if (!site->label && flex_lower(layout->texts[site->name]) != flex_lower(*text)) {
            continue;
        }
        const size_t by_name = prefix_length(text, layout->texts + site->name);
        const size_t by_label = prefix_length(text, layout->texts + site->label);
        const size_t length = by_name > by_label ? by_name : by_label;
        if (length > longest || (length && length == longest && is_movers_hand(p, site))) {
            longest = length;
            *id = (uint16_t)at;
        }
    }
    return longest;
}

/* Returns the offset of the first thing that is no site or joint, or -1. */
static int32_t read_sites(parser *p) {
    spelling *named = &p->named;
    const char *at = p->text;
    for (;;) {
        const size_t length =
            named->count < FLEX_MAX_PATH ? read_site(p, at, &named->ids[named->count]) : 0;
        if (!length || flex_is_digit(at[length])) {
            return (int32_t)(at - p->text);
        }
        named->count++;
        at += length;
        if (!*at) {
            return -1;
        }
        /* `c3d4` needs no joint, but `abc` is not three moves' worth of files. */
        const bool joint = strchr("+-xX:@", *at) != NULL;
        if (!joint && !flex_is_digit(at[-1])) {
            return (int32_t)(at - length - p->text);
        }
        named->has_plus |= *at == '+';
        named->has_other_joint |= *at != '+';
        at += joint;
    }
}

static bool same_sites(const spelling *named, const uint16_t *sites, uint32_t count) {
    return named->count == count && !memcmp(named->ids, sites, count * sizeof *sites);
}

static bool same_set(const spelling *named, const flex_gesture *gesture) {
    uint64_t sites[2][FLEX_SITE_WORDS] = {{0}};
    for (uint32_t i = 0; i < gesture->click_count && named->count == gesture->click_count; i++) {
        flex_set_bit(sites[0], named->ids[i]);
        flex_set_bit(sites[1], gesture->clicks[i]);
    }
    return named->count == gesture->click_count && !memcmp(sites[0], sites[1], sizeof sites[0]);
}

static bool skips_landings(const spelling *named, const flex_gesture *gesture) {
    const uint32_t last = gesture->click_count - 1;
    if (named->count < 2 || named->ids[0] != gesture->clicks[0] ||
        named->ids[named->count - 1] != gesture->clicks[last]) {
        return false;
    }
    uint32_t matched = 1;
    for (uint32_t i = 1; i < last && matched + 1 < named->count; i++) {
        matched += named->ids[matched] == gesture->clicks[i];
    }
    return matched + 1 == named->count;
}

enum { FIT_NONE, FIT_LOOSE, FIT_EXACT };

static int32_t gesture_fit(const spelling *named, const flex_gesture *gesture) {
    if (gesture->form == FLEX_FORM_SET) {
        return !named->has_other_joint && same_set(named, gesture) ? FIT_EXACT : FIT_NONE;
    }
    if (named->has_plus) {
        return FIT_NONE;
    }
    if (same_sites(named, gesture->clicks, gesture->click_count)) {
        return FIT_EXACT;
    }
    return same_sites(named, gesture->path, gesture->path_count) ||
                   (gesture->form == FLEX_FORM_CAPTURE && skips_landings(named, gesture))
               ? FIT_LOOSE
               : FIT_NONE;
}

/* The best fit over a move's ways, or an error. */
static int32_t move_fit(const parser *p, flex_move move, flex_error *error) {
    flex_gesture gesture = {.way_count = 1};
    int32_t best = FIT_NONE;
    for (uint32_t way = 0, ways = 1; way < ways && best != FIT_EXACT; way++) {
        if (flex_variant_gesture(p->variant, p->state, move, way, &gesture, error) < 0) {
            return FLEX_ERROR_HOOK;
        }
        ways = way ? ways : gesture.way_count;
        const int32_t fit = gesture_fit(&p->named, &gesture);
        best = fit > best ? fit : best;
    }
    return best;
}

static void list_moves(const parser *p, int32_t least_fit, flex_writer *list) {
    for (uint32_t i = 0; i < p->count; i++) {
        char text[FLEX_MAX_MOVE_TEXT];
        if ((least_fit == FIT_NONE || move_fit(p, p->moves[i], NULL) >= least_fit) &&
            flex_format_move(p->variant, p->state, p->moves[i], text, NULL) == FLEX_OK) {
            flex_put(list, list->length ? ", " : "");
            flex_put(list, text);
        }
    }
}

/* FLEX_OK, an error, or FLEX_DECLINED if no legal move fits. */
static int32_t match_sites(const parser *p, flex_move *move, flex_error *error) {
    uint32_t loose = 0;
    for (uint32_t i = 0; i < p->count; i++) {
        const int32_t fit = move_fit(p, p->moves[i], error);
        if (fit < 0) {
            return fit;
        }
        *move = fit == FIT_NONE ? *move : p->moves[i];
        if (fit == FIT_EXACT) {
            return FLEX_OK;
        }
        loose += fit == FIT_LOOSE;
    }
    if (loose <= 1) {
        return loose ? FLEX_OK : FLEX_DECLINED;
    }
    char candidates[sizeof error->message];
    flex_writer list = flex_writer_on(candidates, sizeof candidates);
    list_moves(p, FIT_LOOSE, &list);
    return flex_fail_phrase(error, FLEX_ERROR_AMBIGUOUS, 0,
                            FLEX_PHRASE("ambiguous", "{0} is ambiguous: it may be {1}"), p->text,
                            candidates);
}

static int32_t match_printed(const parser *p, flex_move *move, flex_error *error) {
    for (uint32_t i = 0; p->variant->engine.hooks->format_move && i < p->count; i++) {
        char text[FLEX_MAX_MOVE_TEXT];
        if (flex_format_move(p->variant, p->state, p->moves[i], text, error) < 0) {
            return FLEX_ERROR_HOOK;
        }
        if (flex_span_is(flex_span_of(text), p->text)) {
            *move = p->moves[i];
            return FLEX_OK;
        }
    }
    return FLEX_DECLINED;
}

static int32_t refuse_illegal(const parser *p, const flex_error *cause, flex_error *error) {
    return flex_fail_because(error, FLEX_ERROR_ILLEGAL, cause->offset < 0 ? 0 : cause->offset,
                             cause, "%s is illegal: %.400s", p->text, cause->message);
}

/* Passes on the answer of `parse_move` or `interpret`. */
static int32_t move_answer(const parser *p, int32_t status, flex_error *inner, flex_error *error) {
    inner->offset = inner->offset < 0 ? 0 : inner->offset;
    const int32_t answer = flex_engine_answer(&p->variant->engine, status, inner, error);
    if (answer == FLEX_ERROR_ILLEGAL && inner->message[0]) {
        return refuse_illegal(p, inner, error);
    }
    return answer < 0 ? answer : status ? FLEX_DECLINED : FLEX_OK;
}

static int32_t ask_game(const parser *p, flex_move *move, flex_error *error) {
    const flex_engine *engine = &p->variant->engine;
    if (!engine->hooks->interpret) {
        return FLEX_DECLINED;
    }
    uint16_t bits[FLEX_MAX_PATH];
    for (uint32_t i = 0; i < p->named.count; i++) {
        bits[i] = p->variant->layout.sites[p->named.ids[i]].bit;
    }
    flex_error inner = flex_blank_error();
    const int32_t status =
        engine->hooks->interpret(engine->config, p->state, bits, p->named.count, move, &inner);
    return move_answer(p, status, &inner, error);
}

enum { STANDS_EMPTY = 1, STANDS_OWN = 2, STANDS_FOREIGN = 4, STANDS_PIECE = 6 };

static uint32_t standing(const flex_layout *layout, const flex_position *position, uint32_t id) {
    const int32_t kind = flex_piece_on(layout, position, id);
    if (kind < 0) {
        return flex_site_is_on_board(&layout->sites[id]) ? STANDS_EMPTY : 0;
    }
    const int32_t owner = layout->pieces[kind].owner;
    return owner == FLEX_NOBODY || owner == (int32_t)position->mover ? STANDS_OWN : STANDS_FOREIGN;
}

/* A move typed in square numbers is answered in them. */
static const char *name_as_typed(const parser *p, uint32_t id) {
    const flex_layout *layout = &p->variant->layout;
    const char *label = layout->texts + layout->sites[id].label;
    return flex_is_digit(p->text[0]) && label[0] ? label : flex_site_name(layout, id);
}

/* Knowing no rules, it finds what the text does at either end that no legal move does. */
static int32_t explain(const parser *p, flex_error *error) {
    const flex_layout *layout = &p->variant->layout;
    flex_position position;
    if (flex_variant_position(p->variant, p->state, &position, error) < 0) {
        return FLEX_ERROR_HOOK;
    }
    uint32_t starts = 0;
    uint32_t ends = 0;
    for (uint32_t i = 0; i < p->count; i++) {
        flex_gesture gesture;
        if (flex_variant_gesture(p->variant, p->state, p->moves[i], 0, &gesture, error) < 0) {
            return FLEX_ERROR_HOOK;
        }
        starts |= standing(layout, &position, gesture.clicks[0]);
        ends |= standing(layout, &position, gesture.clicks[gesture.click_count - 1]);
    }
    const uint32_t first = p->named.ids[0];
    const uint32_t last = p->named.ids[p->named.count - 1];
    const uint32_t start = starts & STANDS_PIECE ? standing(layout, &position, first) & ~starts : 0;
    flex_error cause = flex_blank_error();
    if (start & (STANDS_EMPTY | STANDS_FOREIGN)) {
        FLEX_REFUSE(&cause, FLEX_ERROR_ILLEGAL,
                    FLEX_PHRASE("no-own-piece", "no piece of yours stands on {0}"),
                    name_as_typed(p, first));
    } else if (ends == STANDS_EMPTY && standing(layout, &position, last) & STANDS_PIECE &&
               (p->named.count > 1 || !(starts & STANDS_PIECE))) {
        FLEX_REFUSE(&cause, FLEX_ERROR_ILLEGAL, FLEX_PHRASE("occupied", "{0} is occupied"),
                    name_as_typed(p, last));
    } else if (p->count <= 12) {
        char moves[300];
        flex_writer list = flex_writer_on(moves, sizeof moves);
        list_moves(p, FIT_NONE, &list);
        FLEX_REFUSE(&cause, FLEX_ERROR_ILLEGAL,
                    p->count > 1 ? FLEX_PHRASE("legal-moves-are", "the legal moves are {0}")
                                 : FLEX_PHRASE("only-move-is", "the only legal move is {0}"),
                    moves);
    } else {
        FLEX_REFUSE(&cause, FLEX_ERROR_ILLEGAL,
                    FLEX_PHRASE("no-such-move", "the rules allow no such move here"));
    }
    return refuse_illegal(p, &cause, error);
}

static int32_t refuse_malformed(const parser *p, int32_t offset, flex_error *error) {
    char example[FLEX_MAX_MOVE_TEXT] = "";
    if (p->count && flex_format_move(p->variant, p->state, p->moves[0], example, error) < 0) {
        return FLEX_ERROR_HOOK;
    }
    return flex_fail_phrase(
        error, FLEX_ERROR_MALFORMED, offset,
        p->count ? FLEX_PHRASE("malformed", "\"{0}\" is no move of {1}, whose moves look like {2}")
                 : FLEX_PHRASE("malformed-at-end", "\"{0}\" is no move of {1}"),
        flex_quote(flex_span_of(p->text)).text, p->variant->rules->id, example);
}

static int32_t parse(parser *p, flex_move *move, flex_error *error) {
    const flex_engine *engine = &p->variant->engine;
    int32_t status = FLEX_DECLINED;
    if (engine->hooks->parse_move) {
        flex_error inner = flex_blank_error();
        status = engine->hooks->parse_move(engine->config, p->state, p->text, move, &inner);
        status = move_answer(p, status, &inner, error);
    }
    if (status != FLEX_DECLINED ||
        (status = flex_variant_moves(p->variant, p->state, p->moves, error)) < 0) {
        return status;
    }
    p->count = (uint32_t)status;
    if ((status = match_printed(p, move, error)) != FLEX_DECLINED) {
        return status;
    }
    const int32_t junk = read_sites(p);
    if (junk >= 0) {
        return refuse_malformed(p, junk, error);
    }
    if (!p->count) {
        flex_error cause = flex_blank_error();
        FLEX_REFUSE(&cause, FLEX_ERROR_ILLEGAL, FLEX_GAME_OVER);
        return refuse_illegal(p, &cause, error);
    }
    if ((status = match_sites(p, move, error)) != FLEX_DECLINED ||
        (status = ask_game(p, move, error)) != FLEX_DECLINED) {
        return status;
    }
    return explain(p, error);
}

int32_t flex_parse_move(const flex_variant *variant, const void *state, flex_span text,
                        flex_move *move, flex_error *error) {
    char copy[FLEX_MAX_MOVE_TEXT];
    if (text.length >= sizeof copy) {
        return flex_fail_phrase(error, FLEX_ERROR_MALFORMED, 0,
                                FLEX_PHRASE("move-too-long", "\"{0}...\" is too long for a move"),
                                flex_quote(text).text);
    }
    memcpy(copy, text.text, text.length);
    copy[text.length] = '\0';
    parser p;
    p.variant = variant;
    p.state = state;
    p.text = copy;
    p.named.count = 0;
    p.named.has_plus = p.named.has_other_joint = false;
    flex_move found = FLEX_NO_MOVE;
    const int32_t status = parse(&p, &found, error);
    if (status == FLEX_OK) {
        *move = found;
    }
    return status;
}
