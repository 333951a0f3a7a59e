/* What the score of a root move proves. */
#ifndef FLEX_SEARCH_ROOT_PROOF_H
#define FLEX_SEARCH_ROOT_PROOF_H

#include "search/alpha_beta.h"

/* For the exact `score` of the move that the searcher has just searched to `depth`. */
static inline flex_proved flex_proved_by_score(const flex_searcher *searcher, int32_t score,
                                               uint32_t depth) {
    const flex_root *root = searcher->root;
    const uint32_t taint = searcher->worker->frames[1].taint;
    const bool complete = !(taint & FLEX_TAINT_GUESS);
    const bool two_players = root->engine->players == 2;
    flex_proved value = flex_proved_nothing(root->engine->players, root->player);
    if (root->partial || (!complete && !flex_score_is_proof(score)) ||
        (!two_players && score < 0)) {
        return value;
    }
    flex_proved_narrow(&value, root->player, flex_sign(score),
                       two_players ? flex_sign(score) : FLEX_WORTH_WIN);
    /* Where the margin comes first, the loser may have a longer way to a worse loss. */
    if (flex_score_is_end(score) && !root->margins) {
        const uint32_t plies = flex_score_plies(score);
        const bool in_full = searcher->unreduced && !searcher->cramped && depth >= plies;
        flex_proved_set_plies(&value, plies, !root->draw_rules && (complete || in_full));
    }
    if (root->margins && !taint) {
        flex_proved_set_margin(
            &value, flex_score_is_end(score) ? flex_sign(score) * flex_score_margin(score) : 0);
    }
    return value;
}

#endif
