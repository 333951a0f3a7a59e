/* One thread's tree for Monte Carlo tree search. */
#ifndef FLEX_SEARCH_MCTS_TREE_H
#define FLEX_SEARCH_MCTS_TREE_H

#include "search/root_moves.h"

/* Rewards run from 0 to 1, for the player who made `move`. */
typedef struct flex_mcts_node {
    flex_move move;
    uint32_t children; /* the index of the first */
    uint32_t visits;
    float reward;      /* the mean */
    float rave_visits; /* the simulations through the parent that had this move later on */
    float rave_reward; /* their mean */
    uint16_t count;    /* of children; 0 until it is expanded */
    int8_t result;     /* FLEX_RESULT_NONE until it is proved */
    uint8_t plies;     /* from its position to the proved end */
} flex_mcts_node;

/* The root is node 0, and its children are the root moves, by their origin. */
typedef struct flex_mcts_tree {
    flex_worker *worker;
    flex_mcts_node *nodes;
    uint32_t used;
    uint32_t room;
    uint32_t choices; /* how many of the root's children are searched */
    bool full;
    bool swindles; /* as in the plan */
    uint32_t lines;
    flex_rollout rollout;
} flex_mcts_tree;

/* Makes the root of a thread's tree in `memory`. The moves are in the order of their origins. */
void flex_mcts_start(flex_mcts_tree *tree, flex_worker *worker, const flex_plan *plan,
                     const flex_root_moves *moves, void *memory, uint64_t bytes, uint32_t thread);

/* Runs one simulation. False if every choice is proved, or the worker has stopped. */
bool flex_mcts_simulate(flex_mcts_tree *tree);

/* Writes the play that follows a node, as far as visits or proofs support it, and returns its
 * length. */
uint32_t flex_mcts_line(const flex_mcts_tree *tree, const flex_mcts_node *node, flex_move *line);

#endif
