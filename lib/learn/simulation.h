/* The simulations of one search tree: down by PUCT to a leaf, and back up with its value. */
#ifndef FLEX_LEARN_SIMULATION_H
#define FLEX_LEARN_SIMULATION_H

#include "learn/batch.h"
#include "learn/forest.h"

enum { FLEX_TREES_TOGETHER = 16 };

/* Takes up to FLEX_TREES_TOGETHER trees down by turns, so that each node is fetched from memory
 * while the other trees are worked on. Writes the offset of the node that each simulation goes on
 * from. */
void flex_descend_together(const flex_batch *batch, uint32_t first, uint32_t count,
                           uint32_t *offsets);

/* Simulates until a leaf needs the network, and returns 1 with it shown in this row; or returns 0
 * when the tree's search is complete. The tree does not count the leaf until it is answered. */
int32_t flex_simulate(flex_batch *batch, uint32_t index, uint32_t offset, size_t row,
                      uint8_t *observations, uint8_t *masks, flex_error *error);

/* Takes the network's row for the leaf, as flex_batch_search_answer describes it. */
void flex_simulation_answer(flex_batch *batch, uint32_t index, const float *priors,
                            const float *values, uint32_t value_count);

#endif
