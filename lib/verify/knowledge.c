/* The contracts of the optional hooks for playing and solving. */
#include "verify/trial.h"

#include "core/engine.h"

#include <stdlib.h>

enum { LARGEST_RANK = 1000000 };

static void *state_at(flex_trial *t, uint32_t index) {
    return (char *)t->states + (size_t)index * t->engine->state_size;
}

static uint32_t count_at(flex_trial *t, const void *state) {
    return t->hooks->moves(t->config, state, t->other_moves);
}

static bool are_legal(const flex_trial *t, uint32_t count) {
    for (uint32_t i = 0; i < count && count <= t->count; i++) {
        if (!flex_trial_has_move(t, t->other_moves[i])) {
            return false;
        }
    }
    return count <= t->count;
}

static bool check_playing(flex_trial *t) {
    const flex_hooks *hooks = t->hooks;
    int32_t values[FLEX_MAX_PLAYERS] = {0};
    if (hooks->evaluate_players) {
        hooks->evaluate_players(t->config, t->state, values);
    }
    for (uint32_t player = 0; player < FLEX_MAX_PLAYERS; player++) {
        REQUIRE(t, llabs(values[player]) <= FLEX_MAX_EVALUATION,
                "`evaluate_players` is past FLEX_MAX_EVALUATION");
    }
    REQUIRE(t,
            !hooks->evaluate || llabs(hooks->evaluate(t->config, t->state)) <= FLEX_MAX_EVALUATION,
            "`evaluate` is past FLEX_MAX_EVALUATION");
    if (hooks->rank_moves) {
        memset(t->ranks, 0x7f, t->count * sizeof *t->ranks);
        hooks->rank_moves(t->config, t->state, t->moves, t->count, t->ranks);
        for (uint32_t i = 0; i < t->count; i++) {
            REQUIRE(t, llabs(t->ranks[i]) <= LARGEST_RANK,
                    "`rank_moves` leaves a move unranked, or ranks it past a million");
        }
    }
    if (hooks->noisy_moves) {
        const uint32_t noisy = hooks->noisy_moves(t->config, t->state, t->other_moves);
        REQUIRE(t, noisy != FLEX_FORCED && are_legal(t, noisy & ~(uint32_t)FLEX_FORCED),
                "`noisy_moves` gives an illegal move, or forces one of none");
    }
    return true;
}

static bool check_useful_moves(flex_trial *t) {
    const uint32_t useful = flex_useful_moves(t->hooks, t->engine, t->state, t->other_moves);
    REQUIRE(t, !t->hooks->useful_moves || ((useful > 0) == (t->count > 0) && are_legal(t, useful)),
            "`useful_moves` must give some of the legal moves");
    return true;
}

static bool check_theory(flex_trial *t, const flex_theory *theory) {
    REQUIRE(t,
            FLEX_WORTH_LOSS <= theory->at_least && theory->at_least <= theory->at_most &&
                theory->at_most <= FLEX_WORTH_WIN,
            "`theory` gives bounds that cross");
    if (theory->move == FLEX_NO_MOVE) {
        return true;
    }
    REQUIRE(t, flex_trial_has_move(t, theory->move), "`theory` gives an illegal move");
    flex_any_state next;
    t->hooks->apply(t->config, t->state, theory->move, &next);
    const uint32_t mover = t->hooks->mover(t->config, t->state);
    int32_t most = FLEX_WORTH_WIN;
    if (!count_at(t, &next)) {
        const char *reason;
        const int32_t result = flex_final_result(t->hooks, t->engine, &next, &reason);
        most = flex_outcome_for(result, mover);
    } else if (t->engine->players <= 2) {
        const flex_theory after = flex_ask_theory(t->hooks, t->engine, &next);
        most = t->hooks->mover(t->config, &next) == mover ? after.at_most : -after.at_least;
    }
    REQUIRE(t, most >= theory->at_least, "the move of `theory` does not keep what it promises");
    return true;
}

static bool check_canonical(flex_trial *t) {
    flex_any_state once;
    flex_any_state twice;
    memset(&once, 0xa5, sizeof once);
    memset(&twice, 0, sizeof twice);
    t->hooks->canonical(t->config, t->state, &once);
    t->hooks->canonical(t->config, &once, &twice);
    REQUIRE(t, flex_trial_same(t, &once, &twice), "`canonical` changes a canonical state");
    REQUIRE(t,
            t->hooks->mover(t->config, &once) == t->hooks->mover(t->config, t->state) &&
                count_at(t, &once) == t->count,
            "`canonical` changes the mover or the number of moves");
    return true;
}

static bool check_packing(flex_trial *t) {
    const uint64_t packed = t->hooks->pack(t->config, t->state);
    REQUIRE(t, !t->engine->packed_limit || packed < t->engine->packed_limit,
            "`pack` is past `packed_limit`");
    if (t->hooks->unpack) {
        flex_any_state unpacked;
        memset(&unpacked, 0xa5, sizeof unpacked);
        t->hooks->unpack(t->config, packed, &unpacked);
        REQUIRE(t, flex_trial_same(t, &unpacked, t->state), "`unpack` does not undo `pack`");
    }
    return true;
}

static bool leads_to(flex_trial *t, const void *from, const void *to) {
    const uint32_t count = count_at(t, from);
    for (uint32_t i = 0; i < count; i++) {
        flex_any_state next;
        t->hooks->apply(t->config, from, t->other_moves[i], &next);
        if (flex_trial_same(t, &next, to)) {
            return true;
        }
    }
    return false;
}

static bool check_predecessors(flex_trial *t, const void *next) {
    const uint32_t count = t->hooks->predecessors(t->config, next, t->states);
    bool found = false;
    for (uint32_t i = 0; i < count && count <= FLEX_MAX_MOVES; i++) {
        found |= flex_trial_same(t, state_at(t, i), t->state);
    }
    REQUIRE(t, found, "`predecessors` misses this position after one of its moves");
    REQUIRE(t, leads_to(t, state_at(t, flex_trial_below(t, count)), next),
            "after a move, `predecessors` gives a state from which no move leads there");
    return true;
}

static bool check_parts(flex_trial *t) {
    const uint32_t count = t->hooks->parts(t->config, t->state, t->states);
    uint32_t moves = 0;
    for (uint32_t i = 0; i < count && count <= FLEX_MAX_PARTS; i++) {
        moves += count_at(t, state_at(t, i));
    }
    REQUIRE(t, moves == t->count, "the `parts` have %u moves in all, and the position %u",
            (unsigned)moves, (unsigned)t->count);
    return true;
}

bool flex_check_knowledge(flex_trial *t) {
    const flex_hooks *hooks = t->hooks;
    if (!check_useful_moves(t) || (hooks->canonical && !check_canonical(t)) ||
        (hooks->pack && !check_packing(t))) {
        return false;
    }
    if (!t->count) {
        return true;
    }
    const flex_theory theory = flex_ask_theory(hooks, t->engine, t->state);
    flex_any_state next;
    hooks->apply(t->config, t->state, t->moves[flex_trial_below(t, t->count)], &next);
    return check_playing(t) && check_theory(t, &theory) && (!hooks->parts || check_parts(t)) &&
           (!hooks->predecessors || check_predecessors(t, &next));
}
