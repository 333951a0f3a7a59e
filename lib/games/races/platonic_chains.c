/* The chains of Platonic Halma's circles, where the way taken matters because circles are hit on
 * it. */
#include "games/races/platonic.h"

/* A chain keeps to one lattice of 5 by 5 cells. */
enum { MAX_NODES = 25 };

/* The cells that a circle can reach, numbered from its own, and the jumps between them. */
typedef struct jump_graph {
    uint8_t cells[MAX_NODES];
    uint32_t jumps[MAX_NODES];      /* a bit for each node that one jump reaches */
    uint32_t hitting[2][MAX_NODES]; /* those of them that pass the lower or the higher target */
    uint32_t count;
    bool has_hits;
} jump_graph;

/* `lines` has the circle lifted. */
static void map_jumps(const halma_rules *rules, const halma_lines *lines, flex_b128 targets,
                      uint32_t from, jump_graph *graph) {
    uint8_t nodes[128] = {0}; /* 1 + each cell's number */
    *graph = (jump_graph){.cells = {(uint8_t)from}, .count = 1};
    nodes[from] = 1;
    for (uint32_t node = 0; node < graph->count; node++) {
        const uint32_t at = graph->cells[node];
#pragma GCC unroll 8
        for (uint32_t direction = 0; direction < 8; direction++) {
            const uint32_t hurdle = halma_hurdle(lines, rules->cells[at], direction);
            if (!hurdle) {
                continue;
            }
            const uint32_t to = halma_along(PLATONIC_STRIDE, at, direction, 2 * hurdle);
            if (!nodes[to]) {
                graph->cells[graph->count++] = (uint8_t)to;
                nodes[to] = (uint8_t)graph->count;
            }
            const uint32_t landing = 1U << (nodes[to] - 1);
            const uint32_t hit = platonic_hit_on(targets, (at + to) / 2);
            graph->jumps[node] |= landing;
            if (hit) {
                graph->hitting[hit - 1][node] |= landing;
                graph->has_hits = true;
            }
        }
    }
}

FLEX_INLINE uint32_t hits_between(const jump_graph *graph, uint32_t node, uint32_t next) {
    return (graph->hitting[0][node] >> next & 1) | (graph->hitting[1][node] >> next & 1) << 1;
}

/* No cell may be landed on twice, so a flood will not do: a dead end behind a circle would seem to
 * let every chain hit it. Fifteen pieces make few loops, so there are few chains to follow. */
static void follow_chains(const jump_graph *graph, uint32_t node, uint32_t visited, uint32_t hits,
                          uint32_t ends[4]) {
    ends[hits] |= 1U << node;
    for (uint64_t onward = graph->jumps[node] & ~visited; onward;) {
        const uint32_t next = flex_pop(&onward);
        follow_chains(graph, next, visited | 1U << next, hits | hits_between(graph, node, next),
                      ends);
    }
}

void FLEX_PATH(flex_platonic_circle_chains)(const halma_rules *rules, const platonic_state *now,
                                            halma_lines *lines, uint32_t from, flex_b128 ends[4]) {
    jump_graph graph;
    halma_toggle(lines, rules->cells[from]);
    map_jumps(rules, lines, platonic_targets(rules, now), from, &graph);
    halma_toggle(lines, rules->cells[from]);
    uint32_t nodes[4] = {0};
    if (graph.has_hits) {
        follow_chains(&graph, 0, 1, 0, nodes);
    } else {
        nodes[0] = (1U << graph.count) - 1;
    }
    for (uint32_t hits = 0; hits < 4; hits++) {
        ends[hits] = (flex_b128){{0, 0}};
        for (uint64_t rest = nodes[hits] & ~1U; rest;) {
            ends[hits] = flex_b128_either(ends[hits], flex_b128_bit(graph.cells[flex_pop(&rest)]));
        }
    }
}

/* Extends `path`, which has come to `node`, by just `jumps` more so that it makes
 * `move`; false if it cannot be done. */
static bool find_chain(const jump_graph *graph, uint32_t node, uint32_t visited, uint32_t hits,
                       uint32_t jumps, flex_move move, uint16_t *path) {
    *path = graph->cells[node];
    if (!jumps) {
        return graph->cells[node] == halma_to(move) && hits == move >> HIT_SHIFT;
    }
    for (uint64_t onward = graph->jumps[node] & ~visited; onward;) {
        const uint32_t next = flex_pop(&onward);
        if (find_chain(graph, next, visited | 1U << next, hits | hits_between(graph, node, next),
                       jumps - 1, move, path + 1)) {
            return true;
        }
    }
    return false;
}

void FLEX_PATH(flex_platonic_trace_circle)(const halma_jumper *jumper, flex_b128 targets,
                                           flex_move move, flex_gesture *gesture) {
    jump_graph graph;
    map_jumps(jumper->rules, &jumper->lines, targets, jumper->from, &graph);
    for (uint32_t jumps = 1; jumps < graph.count && !gesture->path_count; jumps++) {
        gesture->path_count =
            find_chain(&graph, 0, 1, 0, jumps, move, gesture->path) ? jumps + 1 : 0;
    }
}
