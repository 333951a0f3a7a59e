/* One thread's tree for Monte Carlo tree search. */
#ifndef FLEX_SEARCH_TREE_H
#define FLEX_SEARCH_TREE_H

#include "search/searcher.h"

/* Rewards run from 0 to 1, for the player who made `move`. */
typedef struct flex_twig {
    flex_move move;
    uint32_t children; /* the index of the first */
    uint32_t visits;
    float reward;     /* the mean */
    float kin_visits; /* the simulations through the parent that had this move later on */
    float kin_reward; /* their mean */
    uint16_t count;   /* of children; 0 until it is expanded */
    int8_t result;    /* FLEX_RESULT_NONE until it is proved */
    uint8_t plies;    /* from its position to the proved end */
} flex_twig;

/* The root is twig 0, and its children are the candidates, by their origin. */
typedef struct flex_tree {
    flex_searcher *searcher;
    flex_twig *twigs;
    uint32_t used;
    uint32_t room;
    uint32_t choices; /* how many of the root's children are searched */
    bool full;
    flex_rollout rollout;
} flex_tree;

/* Plants the root. The candidates must still be in the order of their origins. */
void flex_tree_start(flex_tree *tree, const flex_search_task *task, uint32_t thread);

/* Runs one simulation. False if every choice is proved, or the searcher has stopped. */
bool flex_tree_simulate(flex_tree *tree);

/* Writes the most trusted play that follows a twig, and returns its length. */
uint32_t flex_tree_line(const flex_tree *tree, const flex_twig *twig, flex_move *line);

#endif
