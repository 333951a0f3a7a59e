/* Evaluating positions by a network, in integers that are the same on every processor.
 *
 * The sums of the last position are kept for each mover, and only the inputs that differ are added
 * and taken away. A search's positions come close one after another, so this costs about as much as
 * following each move, and needs no stack. */
#ifndef FLEX_KNOWLEDGE_INFERENCE_H
#define FLEX_KNOWLEDGE_INFERENCE_H

#include "knowledge/network.h"

/* One for each thread. */
typedef struct flex_evaluator {
    const flex_network *network;
    /* The learned term of a position, for its mover. No two kinds may share a bit of `inputs`. */
    int32_t (*evaluate)(struct flex_evaluator *evaluator, uint32_t mover, const uint64_t *inputs);
    int16_t sums[2][FLEX_MAX_SUMS];
    uint64_t summed[2][FLEX_MAX_INPUT_WORDS];
    flex_position position;
} flex_evaluator;

void flex_evaluator_start(flex_evaluator *evaluator, const flex_network *network);

/* Writes a state's inputs, as struct flex_network describes them. */
void flex_read_inputs(flex_evaluator *evaluator, const flex_engine *engine, const void *state,
                      uint32_t mover, uint64_t *inputs);

/* The whole evaluation, from the learned term and the game's `own`. */
FLEX_INLINE int32_t flex_add_own_term(const flex_network *network, int32_t learned, int32_t own) {
    const int64_t sum = learned + (int64_t)own * network->header.own_weight / FLEX_INPUT_ONE;
    return sum > FLEX_MAX_EVALUATION    ? FLEX_MAX_EVALUATION
           : sum < -FLEX_MAX_EVALUATION ? -FLEX_MAX_EVALUATION
                                        : (int32_t)sum;
}

/* The same for an unfinished state. */
int32_t flex_evaluate_by_network(flex_evaluator *evaluator, const flex_engine *engine,
                                 const void *state, uint32_t mover, int32_t own);

#endif
