/* Lehman's theorem for the Shannon switching game.
 *
 * Merge the nodes that a player has joined. If some set of nodes holds both his ends and has two
 * spanning trees with no link in common, he connects them although his opponent is to move: he
 * mends each cut in one tree with a link of the other. Every link that he takes merges two nodes of
 * the set, so he needs fewer pieces than it has nodes. With the move, he may imagine one link from
 * end to end that has just been cut. Where there is no such set, his opponent stops him.
 *
 * The set is found by the pebble game. Each node has two pebbles, and a link is kept if three can
 * be brought to its ends; one then covers it. Where three cannot, the nodes that the search came to
 * are the smallest set round those ends that the kept links span twice. */
#ifndef FLEX_GAMES_PLACING_LEHMAN_H
#define FLEX_GAMES_PLACING_LEHMAN_H

#include "games/placing/links.h"

enum { SOURCE = 0, TARGET = 1, MAX_LINKS = 144 };

typedef struct pebble_game {
    uint8_t covered[NODES];  /* how many of a node's two pebbles lie on links */
    uint8_t heads[NODES][2]; /* where those links lead */
    flex_b128 searched;      /* by the last search that failed */
} pebble_game;

typedef struct kept_link {
    uint8_t link, from, to;
} kept_link;

typedef struct lehman_plan {
    uint32_t pieces; /* enough to connect, or NO_PATH */
    uint32_t link;   /* the one to take, for a player who has the move */
} lehman_plan;

FLEX_INLINE void uncover(pebble_game *game, uint32_t node, uint32_t head) {
    if (game->heads[node][0] == head) {
        game->heads[node][0] = game->heads[node][1];
    }
    game->covered[node]--;
}

FLEX_INLINE void cover(pebble_game *game, uint32_t node, uint32_t head) {
    game->heads[node][game->covered[node]++] = (uint8_t)head;
}

/* Brings a free pebble from another node to `a` or `b`, by turning the links on its way round. */
static inline bool fetch_pebble(pebble_game *game, uint32_t a, uint32_t b) {
    uint8_t queue[NODES] = {(uint8_t)a, (uint8_t)b};
    uint8_t came_from[NODES];
    flex_b128 seen = flex_b128_either(flex_b128_bit(a), flex_b128_bit(b));
    for (uint32_t next = 0, count = 2; next < count; next++) {
        const uint32_t tail = queue[next];
        for (uint32_t i = 0; i < game->covered[tail]; i++) {
            uint32_t node = game->heads[tail][i];
            if (flex_b128_has(seen, node)) {
                continue;
            }
            came_from[node] = (uint8_t)tail;
            if (game->covered[node] < 2) {
                for (; node != a && node != b; node = came_from[node]) {
                    cover(game, node, came_from[node]);
                    uncover(game, came_from[node], node);
                }
                return true;
            }
            seen = flex_b128_either(seen, flex_b128_bit(node));
            queue[count++] = (uint8_t)node;
        }
    }
    game->searched = seen;
    return false;
}

/* Whether the kept links already span twice some set that holds both nodes. */
static inline bool doubly_spanned(pebble_game *game, uint32_t a, uint32_t b) {
    while (game->covered[a] + game->covered[b] > 1) {
        if (!fetch_pebble(game, a, b)) {
            return true;
        }
    }
    return false;
}

/* Gives the nodes that a player has joined one number. */
static inline void merge_nodes(const player_graph *grid, uint8_t merged[NODES]) {
    const links all = links_either(grid->own, grid->open);
    flex_b128 rest = joined_nodes(flex_b128_either(grid->source, grid->target), all);
    memset(merged, SOURCE, NODES);
    for (uint32_t number = SOURCE; flex_b128_any(rest); number++) {
        flex_b128 group = number == SOURCE ? grid->source : grid->target;
        if (number > TARGET) {
            group = flex_b128_bit(flex_b128_select(rest, 0));
        }
        group = joined_nodes(group, grid->own);
        rest = flex_b128_without(rest, group);
        while (flex_b128_any(group)) {
            merged[flex_b128_pop(&group)] = (uint8_t)number;
        }
    }
}

/* Offers the open links file by file, so that the set found stays in as few files as it can. */
static inline uint32_t keep_links(pebble_game *game, const player_graph *grid, kept_link *kept) {
    uint8_t merged[NODES];
    merge_nodes(grid, merged);
    uint32_t count = 0;
    for (uint32_t column = 0; column < 2 * STRIDE; column++) {
        const uint32_t step = column % 2 ? 1 : STRIDE;
        for (uint32_t node = column / 2; node + step < NODES; node += STRIDE) {
            const kept_link link = {(uint8_t)(node + column % 2 * RIGHT_LINK), merged[node],
                                    merged[node + step]};
            if (link.from != link.to && has_link(&grid->open, link.link) &&
                !doubly_spanned(game, link.from, link.to)) {
                cover(game, link.from, link.to);
                kept[count++] = link;
            }
        }
    }
    return count;
}

FLEX_INLINE bool leads_to(const pebble_game *game, uint32_t node, uint32_t head) {
    return (game->covered[node] > 0 && game->heads[node][0] == head) ||
           (game->covered[node] > 1 && game->heads[node][1] == head);
}

/* The ends are not joined yet. */
static inline lehman_plan plan_connection(const player_graph *grid, bool has_move) {
    pebble_game game = {0};
    kept_link kept[MAX_LINKS];
    if (has_move) {
        cover(&game, SOURCE, TARGET);
    }
    const uint32_t count = keep_links(&game, grid, kept);
    lehman_plan plan = {NO_PATH, 0};
    if (!doubly_spanned(&game, SOURCE, TARGET)) {
        return plan;
    }
    const flex_b128 set = game.searched;
    plan.pieces = flex_b128_count(set) - 1;
    if (!has_move) {
        return plan;
    }
    /* Cut the imagined link. One whose ends are then no longer doubly spanned mends the set. */
    const uint32_t tail = leads_to(&game, SOURCE, TARGET) ? SOURCE : TARGET;
    uncover(&game, tail, tail ^ 1);
    for (uint32_t i = 0; i < count; i++) {
        if (flex_b128_has(set, kept[i].from) && flex_b128_has(set, kept[i].to) &&
            !doubly_spanned(&game, kept[i].from, kept[i].to)) {
            plan.link = kept[i].link;
            break;
        }
    }
    return plan;
}

#endif
