/* What is special at the root of a search tree: noise, Gumbel sampling, and the choice of action.
 */
#ifndef FLEX_LEARN_ROOT_H
#define FLEX_LEARN_ROOT_H

#include "learn/batch.h"
#include "learn/forest.h"

/* Draws the noise of one search, once the root has its priors. */
void flex_root_prepare(flex_forest *forest, uint32_t index);

/* The edge that sequential halving visits next. */
uint32_t flex_root_select_gumbel(const flex_forest *forest, const flex_puct_tree *tree);

/* Fills one game's rows. */
void flex_root_report(const flex_batch *batch, uint32_t index,
                      const flex_tree_search_results *results);

#endif
