/* The methods that choose among the root's moves. Each leaves the memory's list sorted, and returns
 * why it ended, or FLEX_RUN_ONGOING if the reporter's limits stopped it. */
#ifndef FLEX_SEARCH_METHODS_H
#define FLEX_SEARCH_METHODS_H

#include "search/memory.h"
#include "search/progress.h"

/* deepening.c */
uint32_t flex_run_alpha_beta(const flex_root *root, const flex_plan *plan,
                             flex_search_memory *memory, flex_reporter *reporter);

/* mcts.c */
uint32_t flex_run_mcts(const flex_root *root, const flex_plan *plan, flex_search_memory *memory,
                       flex_reporter *reporter);

/* hint.c */
uint32_t flex_run_hint(const flex_game *game, const flex_root *root, const flex_plan *plan,
                       flex_search_memory *memory, flex_reporter *reporter);

#endif
