/* Positions of Reversi and Othello, taken apart and as text: the cells from a1, b1 to h8, the side
 * to move and, in Reversi, the discs that Black and White have in hand. */
#include "games/common/cells.h"
#include "games/reversi/state.h"

static const char symbols[] = "XO";
static const char spaces[] = " \t\r\n";

static uint32_t other_hand(const reversi_config *rules, const reversi_state *now) {
    return reversi_other_hand(now) - flex_count(~rules->cells);
}

void reversi_get_position(const void *config, const void *state, flex_position *position) {
    const reversi_config *rules = config;
    const reversi_state *now = state;
    position->pieces[0][0] = reversi_discs_of(now, 0);
    position->pieces[1][0] = reversi_discs_of(now, 1);
    if (rules->classic) {
        position->fields[reversi_mover(now)] = (int32_t)reversi_own_hand(now);
        position->fields[!reversi_mover(now)] = (int32_t)other_hand(rules, now);
    }
}

int32_t reversi_set_position(const void *config, const flex_position *position, void *state,
                             flex_error *error) {
    const reversi_config *rules = config;
    const uint32_t mover = position->mover;
    const discs board = {position->pieces[mover][0], position->pieces[!mover][0]};
    const uint64_t empty = discs_empty(board) & rules->cells;
    uint32_t hand = 0;
    if (rules->classic) {
        const int32_t held = position->fields[0] + position->fields[1];
        if (held != (int32_t)flex_count(empty)) {
            return FLEX_REFUSE(
                error, FLEX_ERROR_POSITION,
                FLEX_PHRASE(
                    "hands-misfit",
                    "the hands hold {0} discs, but must hold one for each of the {1} empty cells"),
                flex_number(held).text, flex_number(flex_count(empty)).text);
        }
        if ((empty & rules->centre) && ((board.own | board.other) & ~rules->centre)) {
            return FLEX_REFUSE(
                error, FLEX_ERROR_POSITION,
                FLEX_PHRASE("centre-not-filled",
                            "the four central cells must be filled before any other cell"));
        }
        hand = (uint32_t)position->fields[mover];
    }
    *(reversi_state *)state = (reversi_state){board, mover + 2 * hand};
    return FLEX_OK;
}

void reversi_format_position(const void *config, const void *state, char *text) {
    const reversi_config *rules = config;
    const reversi_state *now = state;
    const uint32_t length = flex_count(rules->cells);
    memset(text, '-', length);
    for (uint32_t player = 0; player < 2; player++) {
        for (uint64_t cells = flex_extract(reversi_discs_of(now, player), rules->cells); cells;) {
            text[flex_pop(&cells)] = symbols[player];
        }
    }
    const uint32_t mover = reversi_mover(now);
    const unsigned hands[2] = {reversi_own_hand(now), other_hand(rules, now)};
    if (rules->classic) {
        (void)snprintf(text + length, FLEX_MAX_TEXT - length, " %c %u %u", symbols[mover],
                       hands[mover], hands[!mover]);
    } else {
        (void)snprintf(text + length, FLEX_MAX_TEXT - length, " %c", symbols[mover]);
    }
}

/* The player whom a character stands for, also as other Othello programs write it; or -1. */
static int32_t player_of(char symbol) {
    if (symbol == 'X' || symbol == 'x' || symbol == '*') {
        return 0;
    }
    return symbol == 'O' || symbol == 'o' ? 1 : -1;
}

static int32_t expected(flex_error *error, const char *text, const char *at, const char *phrase,
                        int32_t number) {
    error->offset = (int32_t)(at - text);
    return FLEX_REFUSE(error, FLEX_ERROR_POSITION, phrase, flex_number(number).text);
}

static const char *skip_spaces(const char *at) { return at + strspn(at, spaces); }

int32_t reversi_parse_position(const void *config, const char *text, void *state,
                               flex_error *error) {
    const reversi_config *rules = config;
    flex_position position = FLEX_INIT(flex_position);
    const char *at = skip_spaces(text);
    const int32_t length = signed_count(rules->cells);
    for (uint64_t cells = rules->cells; cells; at++) {
        const uint32_t cell = flex_pop(&cells);
        at = cell % 8 ? at : skip_spaces(at);
        const int32_t player = player_of(*at);
        if (player >= 0) {
            position.pieces[player][0] |= flex_bit(cell);
        } else if (*at != '-' && *at != '.') {
            error->offset = (int32_t)(at - text);
            return FLEX_REFUSE(
                error, FLEX_ERROR_POSITION,
                FLEX_PHRASE("expected-disc",
                            "expected X, O or - for {0}: a position starts with {1} cells"),
                cell_name(cell).text, flex_number(length).text);
        }
    }
    const char *side = skip_spaces(at);
    if (side == at || player_of(*side) < 0) {
        return expected(
            error, text, side,
            FLEX_PHRASE("expected-side",
                        "expected a space and the side to move, X or O, after the {0} cells"),
            length);
    }
    position.mover = (uint32_t)player_of(*side);
    at = side + 1;
    for (uint32_t player = 0; rules->classic && player < 2; player++) {
        const char *number = skip_spaces(at);
        int32_t *hand = &position.fields[player];
        for (at = number; *at >= '0' && *at <= '9' && *hand <= length / 2; at++) {
            *hand = 10 * *hand + (*at - '0');
        }
        if (at == number || *hand > length / 2) {
            return expected(
                error, text, number,
                player ? FLEX_PHRASE("expected-white-hand",
                                     "expected the number of discs in White's hand, 0 to {0}")
                       : FLEX_PHRASE("expected-black-hand",
                                     "expected the number of discs in Black's hand, 0 to {0}"),
                length / 2);
        }
    }
    at = skip_spaces(at);
    at = skip_spaces(at + (*at == ';'));
    if (*at) {
        return expected(error, text, at,
                        FLEX_PHRASE("expected-end", "expected the end of the position"), 0);
    }
    return reversi_set_position(config, &position, state, error);
}
