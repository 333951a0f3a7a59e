#include "solve/verdict.h"

#include "core/engine.h"

flex_verdict flex_verdict_blank(const flex_task *task, const void *state) {
    const flex_engine *engine = task->engine;
    flex_verdict verdict = {.value = {.size = sizeof(flex_value), .result = FLEX_RESULT_NONE},
                            .players = engine->players,
                            .mover = engine->hooks->mover(engine->config, state),
                            .best = FLEX_NO_MOVE};
    for (uint32_t player = 0; player < engine->players; player++) {
        verdict.value.at_least[player] = FLEX_WORTH_LOSS;
        verdict.value.at_most[player] = FLEX_WORTH_WIN;
    }
    return verdict;
}

void flex_verdict_settle(flex_verdict *verdict, int32_t result) {
    flex_value *value = &verdict->value;
    value->kind = FLEX_VALUE_EXACT;
    value->result = result;
    for (uint32_t player = 0; player < verdict->players; player++) {
        value->at_least[player] = value->at_most[player] = flex_outcome_for(result, player);
        value->expected[player] = (float)value->at_least[player];
    }
    value->evaluation = value->at_least[verdict->mover] * FLEX_MAX_EVALUATION;
}

void flex_verdict_set_plies(flex_verdict *verdict, uint32_t plies, bool are_best) {
    verdict->value.plies = plies;
    verdict->value.flags |= FLEX_VALUE_HAS_PLIES | (are_best ? FLEX_VALUE_BEST_PLIES : 0);
}

static void tighten(flex_value *value, uint32_t player, int32_t at_least, int32_t at_most) {
    if (at_least > value->at_least[player]) {
        value->at_least[player] = at_least;
        value->kind = FLEX_VALUE_BOUND;
    }
    if (at_most < value->at_most[player]) {
        value->at_most[player] = at_most;
        value->kind = FLEX_VALUE_BOUND;
    }
}

void flex_verdict_narrow(flex_verdict *verdict, uint32_t player, int32_t at_least,
                         int32_t at_most) {
    flex_value *value = &verdict->value;
    if (verdict->players == 1) {
        if (at_least == FLEX_WORTH_WIN || at_most != FLEX_WORTH_WIN) {
            flex_verdict_settle(verdict, at_least == FLEX_WORTH_WIN ? FLEX_RESULT_SOLVED
                                                                    : FLEX_RESULT_FAILED);
        }
        return;
    }
    tighten(value, player, at_least, at_most);
    for (uint32_t other = 0; other < verdict->players; other++) {
        if (other != player) {
            tighten(value, other, verdict->players == 2 ? -at_most : FLEX_WORTH_LOSS, -at_least);
        }
    }
    uint32_t drawing = 0;
    for (uint32_t other = 0; other < verdict->players; other++) {
        drawing += value->at_least[other] == FLEX_WORTH_DRAW;
        if (value->at_least[other] == FLEX_WORTH_WIN) {
            flex_verdict_settle(verdict, (int32_t)other);
            return;
        }
    }
    /* Two players who can each avoid losing leave no one a win. */
    if (drawing >= 2) {
        flex_verdict_settle(verdict, FLEX_RESULT_DRAW);
    }
}

flex_verdict flex_verdict_at_sight(flex_task *task, const void *state) {
    const flex_engine *engine = task->engine;
    flex_verdict verdict = flex_verdict_blank(task, state);
    const int32_t result = flex_task_result(task, state);
    if (result != FLEX_RESULT_NONE) {
        flex_verdict_settle(&verdict, result);
        flex_verdict_set_plies(&verdict, 0, true);
        if (flex_ends_with_margin(engine)) {
            const int32_t lead = flex_final_margin(engine->hooks, engine, state);
            verdict.value.margin = verdict.mover ? -lead : lead;
            verdict.value.flags |= FLEX_VALUE_HAS_MARGIN;
        }
        return verdict;
    }
    const flex_theory theory = flex_ask_theory(engine->hooks, engine, state);
    flex_verdict_narrow(&verdict, verdict.mover, theory.at_least, theory.at_most);
    if (verdict.value.kind != FLEX_VALUE_UNKNOWN) {
        verdict.method = FLEX_SOLVER_THEORY;
        verdict.theory = theory.method;
        verdict.best = theory.move;
        if (verdict.value.result != FLEX_RESULT_DRAW && flex_verdict_is_exact(&verdict) &&
            theory.plies >= 0) {
            flex_verdict_set_plies(&verdict, (uint32_t)theory.plies, true);
        }
    } else if (engine->players == 1 && engine->hooks->distance_bound &&
               engine->hooks->distance_bound(engine->config, state) >= FLEX_UNSOLVABLE) {
        verdict.method = FLEX_SOLVER_THEORY;
        flex_verdict_settle(&verdict, FLEX_RESULT_FAILED);
    }
    return verdict;
}

flex_value flex_verdict_of_move(const flex_verdict *after, uint32_t mover) {
    flex_value value = after->value;
    value.plies += value.flags & FLEX_VALUE_HAS_PLIES ? 1 : 0;
    value.margin = after->mover == mover ? value.margin : -value.margin;
    if (flex_verdict_is_exact(after)) {
        value.evaluation = value.at_least[mover] * FLEX_MAX_EVALUATION;
    }
    return value;
}
