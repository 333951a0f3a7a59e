/* The search trees of a batch. Each has an equal block of memory, in which its nodes lie in the
 * order of their making, so that a child always comes after its parent. */
#ifndef FLEX_LEARN_FOREST_H
#define FLEX_LEARN_FOREST_H

#include "core/engine.h"
#include "learn/observer.h"

#include <flex/tree_search.h>

/* Totals and values are for the mover of the node. A result is FLEX_RESULT_NONE until it is proved.
 */

typedef struct flex_puct_edge {
    float prior;
    float total;
    uint32_t visits;
    uint32_t child; /* an offset in the tree, or 0 for none */
    uint16_t site;
    int16_t result;
} flex_puct_edge;

/* Its state follows its edges. */
typedef struct flex_puct_node {
    float value; /* the network's */
    float total;
    uint32_t visits;
    uint32_t parent;
    uint16_t parent_edge;
    uint16_t edge_count;
    int8_t result;
    uint8_t mover;
    uint8_t effect;        /* of the move that led here */
    bool follows_move : 1; /* or else a click that did not complete one */
    bool is_kept : 1;      /* a mark for compacting */
    flex_puct_edge edges[];
} flex_puct_node;

/* What only the present search knows of one of the root's edges. */
typedef struct flex_root_edge {
    float noisy_prior; /* with Gumbel noise, a logit */
    uint32_t visits;
} flex_root_edge;

typedef struct flex_puct_tree {
    char *nodes;
    flex_root_edge *root_edges;
    uint32_t root; /* 0 during a search */
    uint32_t used; /* bytes; 0 without a root. A leaf that waits for its answer lies just beyond */
    uint32_t simulations; /* of the present search */
} flex_puct_tree;

typedef struct flex_forest {
    const flex_context *context;
    flex_tree_search_settings settings; /* with the defaults filled in */
    char *memory;
    uint32_t *waiting; /* the games whose leaves were handed out */
    uint32_t waiting_count;
    uint32_t state_size;
    uint32_t room;     /* `used` stays within this, which leaves space for one more node */
    bool is_searching; /* from a start until a game changes */
    flex_puct_tree trees[];
} flex_forest;

int32_t flex_forest_new(const flex_observer *observer, uint32_t count, uint64_t memory_bytes,
                        flex_forest **made, flex_error *error);

/* These two accept NULL. */
void flex_forest_free(flex_forest *forest);
void flex_forest_clear(flex_forest *forest, uint32_t index);

/* Makes the child after this click the root. */
void flex_forest_advance(flex_forest *forest, uint32_t index, uint32_t site);

/* Moves the root's subtree to offset 0, dropping the newest nodes if it takes over half the room.
 */
void flex_forest_compact(const flex_forest *forest, flex_puct_tree *tree);

static inline flex_puct_node *flex_puct_node_at(const flex_puct_tree *tree, uint32_t offset) {
    return (flex_puct_node *)(tree->nodes + offset);
}

/* The trees lie too far apart for the processor to see what is coming. */
FLEX_INLINE void flex_puct_fetch(const flex_puct_tree *tree, uint32_t offset) {
    for (size_t line = 0; line < 4; line++) {
        FLEX_PREFETCH(tree->nodes + offset + 64 * line);
    }
}

static inline uint32_t flex_puct_state_offset(uint32_t edge_count) {
    return (uint32_t)(sizeof(flex_puct_node) + edge_count * sizeof(flex_puct_edge) + 7) / 8 * 8;
}

static inline void *flex_puct_state(flex_puct_node *node) {
    return (char *)node + flex_puct_state_offset(node->edge_count);
}

static inline uint32_t flex_puct_node_bytes(const flex_forest *forest, uint32_t edge_count) {
    return flex_puct_state_offset(edge_count) + forest->state_size;
}

/* The exact value of an edge where it is proved, else its mean, else `unvisited`. */
static inline float flex_puct_edge_value(const flex_puct_node *node, const flex_puct_edge *edge,
                                         float unvisited) {
    return edge->result != FLEX_RESULT_NONE ? (float)flex_outcome_for(edge->result, node->mover)
           : edge->visits                   ? edge->total / (float)edge->visits
                                            : unvisited;
}

#endif
