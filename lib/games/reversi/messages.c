/* Why a move of Reversi or Othello is illegal, and the prompts for turns that are not plain. */
#include "games/common/cells.h"
#include "games/reversi/state.h"

#define CENTRE_FIRST                                                                               \
    FLEX_PHRASE("centre-first", "the first four discs go on the four central cells")
#define NO_DISC_LEFT FLEX_PHRASE("no-disc-left", "you have no disc left, and must pass")

/* The phrase for a turn that only Reversi has, or NULL. */
static const char *classic_turn(const reversi_config *rules, const reversi_state *now) {
    if (!rules->classic) {
        return NULL;
    }
    return discs_empty(now->board) & rules->centre ? CENTRE_FIRST
           : reversi_own_hand(now)                 ? NULL
                                                   : NO_DISC_LEFT;
}

int32_t reversi_explain(const reversi_config *rules, const reversi_state *now, uint64_t placements,
                        const uint16_t *bits, uint32_t count, flex_error *error) {
    if (count != 1 || bits[0] > DISCS_PASS) {
        return FLEX_DECLINED;
    }
    const uint32_t cell = bits[0];
    if (cell == DISCS_PASS) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_ILLEGAL,
            FLEX_PHRASE("pass-without-placing", "you may pass only when you cannot place a disc"));
    }
    if (!(discs_empty(now->board) & flex_bit(cell))) {
        return FLEX_DECLINED;
    }
    if (classic_turn(rules, now)) {
        return FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL, classic_turn(rules, now));
    }
    return FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL,
                       placements
                           ? FLEX_PHRASE("turns-nothing", "{0} turns no disc")
                           : FLEX_PHRASE("turns-nothing-must-pass",
                                         "{0} turns no disc; no cell does, so you must pass"),
                       cell_name(cell).text);
}

void reversi_prompt(const void *config, const void *state, flex_message *message) {
    const reversi_config *rules = config;
    const reversi_state *now = state;
    const char *phrase = classic_turn(rules, now);
    if (phrase) {
        FLEX_SAY(message, phrase);
    } else if (!(discs_moves(now->board) & rules->cells)) {
        FLEX_SAY(message, FLEX_PHRASE("no-turning-move", "no cell turns a disc, so you must pass"));
    }
}
