/* The worth of a board for the player to move. */
#ifndef FLEX_GAMES_DRAUGHTS_EVALUATION_H
#define FLEX_GAMES_DRAUGHTS_EVALUATION_H

#include "games/draughts/features.h"

enum { DRAWISH_DIVISOR = 4 };

/* On a diagonal board, one flying king holds off three pieces. */
FLEX_INLINE bool is_drawish(const draughts_config *config, const board *at) {
    const form *rules = rules_of(config);
    return rules->flying_kings && !rules->grid.orthogonal && !config->giveaway &&
           (at->own & at->kings) && (at->enemy & at->kings) && popcount(at->own) <= 3 &&
           popcount(at->enemy) <= 3;
}

/* The features times their trained weights, tapered from a full board to an empty one. */
FLEX_INLINE int32_t weigh_features(const draughts_config *config, const board *at) {
    const form *rules = rules_of(config);
    int32_t features[FEATURES];
    measure(rules, at, features);
    int32_t early = 0;
    int32_t late = 0;
    _Pragma("GCC unroll 32") for (uint32_t i = 0; i < FEATURES; i++) {
        early += features[i] * config->weights.early[i];
        late += features[i] * config->weights.late[i];
    }
    const int32_t phase = game_phase(rules, at);
    return (early * phase + late * (FULL_BOARD - phase)) / (FULL_BOARD * WEIGHT_UNIT);
}

/* Material and a piece-square table, for the forms and boards that have no trained weights. */
FLEX_INLINE int32_t weigh_material(const draughts_config *config, const board *at) {
    const uint64_t *own_values = config->square_values[colour_to_move(at)];
    const uint64_t *enemy_values = config->square_values[colour_to_move(at) ^ 1];
    const int32_t lead = popcount(at->own) - popcount(at->enemy);
    const int32_t king_lead = popcount(at->own & at->kings) - popcount(at->enemy & at->kings);
    /* A lead counts for more as the board empties, so that the side that is ahead exchanges. */
    int32_t value = lead * (120 - popcount(at->own | at->enemy)) +
                    king_lead * (rules_of(config)->flying_kings ? 180 : 50);
    UNROLLED for (uint32_t bit = 0; bit < SQUARE_BITS; bit++) {
        value += (2 << bit) * (popcount(at->own & ~at->kings & own_values[bit]) -
                               popcount(at->enemy & ~at->kings & enemy_values[bit]));
    }
    return config->giveaway ? -value / 4 : value;
}

static inline int32_t evaluate(const void *config, const void *state) {
    const int32_t value =
        rules_of(config)->weights ? weigh_features(config, state) : weigh_material(config, state);
    return is_drawish(config, state) ? value / DRAWISH_DIVISOR : value;
}

#endif
