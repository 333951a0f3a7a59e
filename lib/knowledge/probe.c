#include "knowledge/probe.h"

#include <flex/solve.h>

flex_knowledge flex_knowledge_in_use(const flex_knowledge *knowledge) {
    flex_knowledge in_use = {.theory = knowledge->theory};
    for (uint32_t i = 0; i < knowledge->count; i++) {
        if (!knowledge->sources[i].ready || *knowledge->sources[i].ready) {
            flex_knowledge_add(&in_use, knowledge->sources[i]);
        }
    }
    return in_use;
}

static void take_theory(const flex_theory *theory, flex_proof *proof) {
    flex_proved *value = &proof->value;
    flex_proved_narrow(value, value->mover, theory->at_least, theory->at_most);
    if (flex_proved_is_exact(value) && value->result != FLEX_RESULT_DRAW && theory->plies >= 0) {
        flex_proved_set_plies(value, (uint32_t)theory->plies, true);
    }
    proof->method = FLEX_SOLVER_THEORY;
    proof->theory = theory->method;
    proof->best = theory->move;
}

bool flex_probe_sources(const flex_engine *engine, const flex_knowledge *knowledge,
                        const void *state, const flex_theory *theory, flex_move *scratch,
                        flex_proof *proof) {
    flex_proof_reset(proof, engine, state);
    bool known = theory != NULL;
    if (theory) {
        take_theory(theory, proof);
    }
    for (uint32_t i = 0; i < knowledge->count; i++) {
        const flex_source *source = &knowledge->sources[i];
        known |= source->probe(source->store, engine, state, scratch, proof);
    }
    return known;
}
