#include "knowledge/solution.h"

static flex_proof *find(const flex_solution *solution, const flex_engine *engine,
                        const void *state) {
    const uint64_t hash = flex_hash_bytes(state, engine->state_size);
    for (uint32_t i = 0; i < solution->count; i++) {
        if (solution->positions[i].hash == hash) {
            return &solution->positions[i].proof;
        }
    }
    return NULL;
}

/* A move goes with the value that it keeps, so the proof that says more gives both. */
static void take_in(flex_proof *known, const flex_proof *other) {
    const bool says_more =
        flex_proved_is_exact(&other->value)
            ? other->value.flags >= known->value.flags
            : flex_proved_floor(&other->value) > flex_proved_floor(&known->value);
    flex_proved_merge(&known->value, &other->value);
    if (says_more) {
        known->best = other->best;
        known->method = other->method;
    }
}

void flex_solution_keep(flex_solution *solution, const flex_engine *engine, const void *state,
                        const flex_proof *proof) {
    flex_proof *known = find(solution, engine, state);
    if (known) {
        take_in(known, proof);
    } else if (solution->count < solution->capacity) {
        solution->positions[solution->count++] =
            (flex_solved_position){flex_hash_bytes(state, engine->state_size), *proof};
    }
}

void flex_solution_keep_line(flex_solution *solution, const flex_engine *engine, const void *state,
                             flex_proof proof, const flex_move *line, uint32_t length) {
    flex_proved *value = &proof.value;
    flex_any_state states[2];
    memcpy(states, state, engine->state_size);
    for (uint32_t ply = 0; ply < length && ply < FLEX_SOLUTION_PLIES; ply++) {
        proof.best = line[ply];
        flex_solution_keep(solution, engine, &states[ply % 2], &proof);
        engine->hooks->apply(engine->config, &states[ply % 2], line[ply], &states[1 - ply % 2]);
        const uint32_t mover = engine->hooks->mover(engine->config, &states[1 - ply % 2]);
        value->margin = mover == value->mover ? value->margin : -value->margin;
        value->mover = (uint8_t)mover;
        /* The distance holds along the line only if the line was chosen for it. */
        if (value->plies == length - ply && !(value->flags & FLEX_VALUE_HAS_MARGIN) &&
            (engine->players == 1 || value->flags & FLEX_VALUE_BEST_PLIES)) {
            value->plies--;
        } else {
            value->flags &= FLEX_VALUE_HAS_MARGIN;
            value->plies = 0;
        }
    }
}

uint32_t flex_solution_line(const flex_solution *solution, const flex_engine *engine,
                            const void *state, flex_move *line, uint32_t capacity) {
    flex_any_state states[2];
    memcpy(states, state, engine->state_size);
    uint32_t ply = 0;
    for (; ply < capacity && ply < solution->count; ply++) {
        const flex_proof *proof = find(solution, engine, &states[ply % 2]);
        if (!proof || proof->best == FLEX_NO_MOVE) {
            break;
        }
        line[ply] = proof->best;
        engine->hooks->apply(engine->config, &states[ply % 2], line[ply], &states[1 - ply % 2]);
    }
    return ply;
}

static bool probe(const void *store, const flex_engine *engine, const void *state,
                  flex_move *scratch, flex_proof *proof) {
    (void)scratch;
    const flex_proof *kept = find(store, engine, state);
    if (kept) {
        take_in(proof, kept);
    }
    return kept != NULL;
}

flex_source flex_solution_source(const flex_solution *solution) {
    return (flex_source){probe, solution, NULL};
}
