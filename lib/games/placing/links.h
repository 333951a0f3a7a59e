/* Paths on the grid of Network.
 *
 * A node is bit STRIDE * rank + file, and a link is named by its lower or left node. First's nodes
 * are the corners. Second cuts every path of First's exactly when his own sides, crossed rather
 * than followed, lead from the left of the board to its right: his nodes are the cells, with one
 * more file on either hand. So one set of functions serves both. */
#ifndef FLEX_GAMES_PLACING_LINKS_H
#define FLEX_GAMES_PLACING_LINKS_H

#include "games/builtin.h"

enum { STRIDE = 10, NODES = 9 * STRIDE, RIGHT_LINK = 128, NO_PATH = 99 };

/* As one number, a link to the right is its node plus RIGHT_LINK. */
typedef struct links {
    flex_b128 up, right;
} links;

/* The grid as one player sees it. */
typedef struct player_graph {
    links own, open;
    flex_b128 source, target;
} player_graph;

FLEX_INLINE links one_link(uint32_t link) {
    const flex_b128 node = flex_b128_bit(link % RIGHT_LINK);
    const flex_b128 none = {{0, 0}};
    return link < RIGHT_LINK ? (links){node, none} : (links){none, node};
}

FLEX_INLINE bool has_link(const links *set, uint32_t link) {
    return flex_b128_has(link < RIGHT_LINK ? set->up : set->right, link % RIGHT_LINK);
}

FLEX_INLINE links links_either(links a, links b) {
    return (links){flex_b128_either(a.up, b.up), flex_b128_either(a.right, b.right)};
}

FLEX_INLINE links links_without(links a, links b) {
    return (links){flex_b128_without(a.up, b.up), flex_b128_without(a.right, b.right)};
}

FLEX_INLINE uint32_t count_links(links set) {
    return flex_b128_count(set.up) + flex_b128_count(set.right);
}

FLEX_INLINE uint32_t list_links(links set, flex_move *list) {
    const uint32_t count = flex_b128_list(set.up, 0, list);
    return count + flex_b128_list(set.right, RIGHT_LINK, list + count);
}

/* Turns sides into the links of Second's that cross them, and back. */
FLEX_INLINE links crossing(links sides) {
    return (links){flex_b128_shift(sides.right, 1 - STRIDE), sides.up};
}

FLEX_INLINE links crossed(links cuts) {
    return (links){cuts.right, flex_b128_shift(cuts.up, STRIDE - 1)};
}

/* The links that have an end in `a` and the other in `b`. */
FLEX_INLINE links links_between(links set, flex_b128 a, flex_b128 b) {
    const flex_b128 up = flex_b128_either(flex_b128_both(a, flex_b128_shift(b, -STRIDE)),
                                          flex_b128_both(b, flex_b128_shift(a, -STRIDE)));
    const flex_b128 right = flex_b128_either(flex_b128_both(a, flex_b128_shift(b, -1)),
                                             flex_b128_both(b, flex_b128_shift(a, -1)));
    return (links){flex_b128_both(set.up, up), flex_b128_both(set.right, right)};
}

FLEX_INLINE flex_b128 step_along(flex_b128 nodes, flex_b128 starts, int32_t step) {
    return flex_b128_either(flex_b128_shift(flex_b128_both(nodes, starts), step),
                            flex_b128_both(flex_b128_shift(nodes, -step), starts));
}

/* `nodes`, and all that are one link away. */
FLEX_INLINE flex_b128 step_out(flex_b128 nodes, links set) {
    return flex_b128_either(nodes, flex_b128_either(step_along(nodes, set.up, STRIDE),
                                                    step_along(nodes, set.right, 1)));
}

FLEX_INLINE flex_b128 joined_nodes(flex_b128 nodes, links set) {
    for (;;) {
        const flex_b128 more = step_out(nodes, set);
        if (!flex_b128_any(flex_b128_toggle(more, nodes))) {
            return nodes;
        }
        nodes = more;
    }
}

FLEX_INLINE bool nodes_meet(flex_b128 a, flex_b128 b) {
    return flex_b128_any(flex_b128_both(a, b));
}

/* The fewest open links that complete a path from `from` to `to`, or NO_PATH. Writes the nodes
 * that each smaller number reaches. */
static inline uint32_t links_needed(const player_graph *grid, flex_b128 from, flex_b128 to,
                                    flex_b128 within[NODES]) {
    flex_b128 reached = joined_nodes(from, grid->own);
    uint32_t needed = 0;
    for (; !nodes_meet(reached, to); needed++) {
        within[needed] = reached;
        reached = joined_nodes(step_out(reached, grid->open), grid->own);
        if (!flex_b128_any(flex_b128_toggle(reached, within[needed]))) {
            return NO_PATH;
        }
    }
    return needed;
}

/* The paths that need the fewest open links. */
typedef struct short_paths {
    uint32_t needed;
    uint32_t bottlenecks; /* the steps at which all of them take the same link */
    links used;
} short_paths;

static inline short_paths find_short_paths(const player_graph *grid) {
    flex_b128 forward[NODES];
    short_paths found = {.needed = links_needed(grid, grid->source, grid->target, forward)};
    flex_b128 backward = grid->target;
    for (uint32_t step = found.needed == NO_PATH ? 0 : found.needed; step-- > 0;) {
        backward = joined_nodes(backward, grid->own);
        const links layer = links_between(grid->open, forward[step], backward);
        found.bottlenecks += count_links(layer) == 1;
        found.used = links_either(found.used, layer);
        backward = step_out(backward, layer);
    }
    return found;
}

#endif
