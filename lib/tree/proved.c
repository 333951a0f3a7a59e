#include "tree/proved.h"

#include "tree/score.h"

flex_proved flex_proved_nothing(uint32_t players, uint32_t mover) {
    flex_proved value;
    flex_proved_reset(&value, players, mover);
    return value;
}

void flex_proved_settle(flex_proved *value, int32_t result) {
    value->result = (int8_t)result;
    for (uint32_t player = 0; player < value->players; player++) {
        value->at_least[player] = value->at_most[player] = (int8_t)flex_outcome_for(result, player);
    }
}

void flex_proved_set_plies(flex_proved *value, uint32_t plies, bool are_best) {
    value->plies = plies;
    value->flags |= FLEX_VALUE_HAS_PLIES | (are_best ? FLEX_VALUE_BEST_PLIES : 0);
}

void flex_proved_set_margin(flex_proved *value, int32_t margin) {
    value->margin = margin;
    value->flags |= FLEX_VALUE_HAS_MARGIN;
}

flex_proved flex_proved_ending(const flex_engine *engine, const void *state, int32_t result) {
    flex_proved value =
        flex_proved_nothing(engine->players, engine->hooks->mover(engine->config, state));
    flex_proved_settle(&value, result);
    flex_proved_set_plies(&value, 0, true);
    if (flex_ends_with_margin(engine)) {
        const int32_t lead = flex_final_margin(engine->hooks, engine, state);
        flex_proved_set_margin(&value, value.mover ? -lead : lead);
    }
    return value;
}

flex_proved flex_proved_before(flex_proved after, uint32_t mover) {
    after.plies += after.flags & FLEX_VALUE_HAS_PLIES ? 1 : 0;
    after.margin = after.mover == mover ? after.margin : -after.margin;
    after.mover = (uint8_t)mover;
    return after;
}

flex_proved flex_proved_after(flex_proved before, uint32_t mover) {
    flex_proved after = flex_proved_before(before, mover);
    after.plies = before.flags & FLEX_VALUE_HAS_PLIES ? before.plies - 1 : 0;
    return after;
}

/* What was proved first stands, should a faulty theory contradict it. */
static void tighten(flex_proved *value, uint32_t player, int32_t at_least, int32_t at_most) {
    int8_t *least = &value->at_least[player];
    int8_t *most = &value->at_most[player];
    *least = (int8_t)flex_clamp(at_least, *least, *most);
    *most = (int8_t)flex_clamp(at_most, *least, *most);
}

void flex_proved_narrow(flex_proved *value, uint32_t player, int32_t at_least, int32_t at_most) {
    if (value->players == 1) {
        if (at_least == FLEX_WORTH_WIN || at_most != FLEX_WORTH_WIN) {
            flex_proved_settle(value, at_least == FLEX_WORTH_WIN ? FLEX_RESULT_SOLVED
                                                                 : FLEX_RESULT_FAILED);
        }
        return;
    }
    tighten(value, player, at_least, at_most);
    /* A solver may come here at every node, so two players go the short way. */
    if (value->players == 2) {
        const int8_t least = value->at_least[player];
        const int8_t most = value->at_most[player];
        value->at_least[!player] = (int8_t)-most;
        value->at_most[!player] = (int8_t)-least;
        if (least == most) {
            value->result = (int8_t)(least ? (int32_t)player ^ (least < 0) : FLEX_RESULT_DRAW);
        }
        return;
    }
    int32_t winner = FLEX_RESULT_NONE;
    uint32_t drawing = 0;
    for (uint32_t other = 0; other < value->players; other++) {
        if (other != player) {
            tighten(value, other, FLEX_WORTH_LOSS, -at_least);
        }
        drawing += value->at_least[other] == FLEX_WORTH_DRAW;
        winner = value->at_least[other] == FLEX_WORTH_WIN ? (int32_t)other : winner;
    }
    /* Two players who can each avoid losing leave no one a win. */
    if (winner >= 0 || drawing >= 2) {
        flex_proved_settle(value, winner >= 0 ? winner : FLEX_RESULT_DRAW);
    }
}

void flex_proved_merge(flex_proved *value, const flex_proved *other) {
    if (flex_proved_is_exact(other) && other->flags >= value->flags) {
        *value = *other;
    }
    for (uint32_t player = 0; player < value->players && !flex_proved_is_exact(value); player++) {
        flex_proved_narrow(value, player, other->at_least[player], other->at_most[player]);
    }
}

uint32_t flex_proved_kind(const flex_proved *value) {
    bool bounded = false;
    for (uint32_t player = 0; player < value->players; player++) {
        bounded |= value->at_most[player] - value->at_least[player] < 2;
    }
    return flex_proved_is_exact(value) ? FLEX_VALUE_EXACT
           : bounded                   ? FLEX_VALUE_BOUND
                                       : FLEX_VALUE_UNKNOWN;
}

flex_value flex_proved_export(const flex_proved *value) {
    const bool exact = flex_proved_is_exact(value);
    flex_value full = {.size = sizeof full,
                       .kind = flex_proved_kind(value),
                       .result = value->result,
                       .flags = value->flags,
                       .plies = value->flags & FLEX_VALUE_HAS_PLIES ? value->plies : 0,
                       .margin = value->flags & FLEX_VALUE_HAS_MARGIN ? value->margin : 0,
                       .evaluation = exact ? flex_proved_floor(value) * FLEX_MAX_EVALUATION : 0};
    for (uint32_t player = 0; player < value->players; player++) {
        full.at_least[player] = value->at_least[player];
        full.at_most[player] = value->at_most[player];
        full.expected[player] = exact ? (float)value->at_least[player] : 0;
    }
    return full;
}

flex_proved flex_proved_import(const flex_value *value, uint32_t players, uint32_t mover) {
    flex_proved proved = flex_proved_nothing(players, mover);
    for (uint32_t player = 0; player < players; player++) {
        proved.at_least[player] = (int8_t)value->at_least[player];
        proved.at_most[player] = (int8_t)value->at_most[player];
    }
    proved.result = (int8_t)value->result;
    proved.flags = (uint8_t)value->flags;
    proved.plies = value->plies;
    proved.margin = value->margin;
    return proved;
}
