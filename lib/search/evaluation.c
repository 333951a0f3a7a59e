/* Guessing at a position by whatever hooks the game has, and what a guess makes one expect. */
#include "search/task.h"

/* The evaluation at which a win is three times as likely as a loss. */
static const float DECISIVE = 150;

float flex_expectation(int32_t evaluation) {
    return (float)evaluation / ((float)flex_score_size(evaluation) + DECISIVE);
}

int32_t flex_evaluation_of(float expectation) {
    return (int32_t)(DECISIVE * expectation /
                     (1.01F - (expectation < 0 ? -expectation : expectation)));
}

/* A player's own figure against the mean of the others'. */
static int64_t lead_of(const int32_t *figures, uint32_t players, uint32_t player, int64_t scale) {
    int64_t others = 0;
    for (uint32_t other = 0; other < players; other++) {
        others += other == player ? 0 : figures[other];
    }
    return scale * figures[player] - (players > 1 ? scale * others / (players - 1) : 0);
}

int32_t flex_evaluate_for(const flex_engine *engine, const void *state, uint32_t player) {
    const flex_hooks *hooks = engine->hooks;
    int32_t figures[FLEX_MAX_PLAYERS] = {0};
    int64_t value = 0;
    if (hooks->evaluate_players && (engine->players > 2 || !hooks->evaluate)) {
        hooks->evaluate_players(engine->config, state, figures);
        value = lead_of(figures, engine->players, player, 1);
    } else if (hooks->evaluate) {
        value = hooks->evaluate(engine->config, state);
        value = hooks->mover(engine->config, state) == player ? value : -value;
    } else if (hooks->scores) {
        hooks->scores(engine->config, state, figures);
        value = lead_of(figures, engine->players, player, 100);
    }
    return value > FLEX_MAX_EVALUATION    ? FLEX_MAX_EVALUATION
           : value < -FLEX_MAX_EVALUATION ? -FLEX_MAX_EVALUATION
                                          : (int32_t)value;
}
