/* The armies that a forward halma can come to, and the moves between them. An army is one player's
 * cells, turned so that he goes north. */
#ifndef FLEX_GAMES_RACES_PYRAMID_ARMIES_H
#define FLEX_GAMES_RACES_PYRAMID_ARMIES_H

#include "games/races/pyramid_theory.h"
#include "kernels/bitwise_solver.h"

enum {
    MOST_ARMIES = 1 << 21,
    STEP_ROOM = 2 * 32 + 2,    /* for one army's steps, and the two armies of the root */
    LEVELS = 7 * 32 + 1,       /* an army's level is the sum of its ranks */
    MOST_ARMY_MOVES = 16 * 32, /* a piece has two steps, and chains of up to three jumps */
    NO_HURDLE = 64
};

/* A move that is legal if the enemy is not on `to`, and is on `hurdle` unless that is NO_HURDLE.
 * A later jump of a chain also needs the last listed move with one jump fewer to be legal. */
typedef struct army_move {
    uint32_t target; /* the army after it */
    uint8_t from, to, hurdle;
    uint8_t earlier_jumps;
} army_move;

/* The armies are numbered from the highest level down, so that a move leads to an earlier one. */
typedef struct army_graph {
    uint32_t count;
    uint64_t *armies;
    uint32_t level_ends[LEVELS + 1]; /* a level begins where the one above it ends */
    uint32_t *move_starts;           /* by army, and one more */
    army_move *moves;
} army_graph;

static int compare_armies(const void *one, const void *other) {
    const uint64_t a = *(const uint64_t *)one;
    const uint64_t b = *(const uint64_t *)other;
    return (a < b) - (a > b);
}

static uint32_t army_number(const army_graph *graph, uint64_t army) {
    const uint32_t *ends = graph->level_ends + rank_sum(army);
    const uint64_t *found =
        bsearch(&army, graph->armies + ends[1], ends[0] - ends[1], sizeof army, compare_armies);
    return (uint32_t)(found - graph->armies);
}

/* Sorts them, drops those that repeat, and returns how many are left. */
static uint32_t sort_armies(uint64_t *armies, uint32_t count) {
    qsort(armies, count, sizeof *armies, compare_armies);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!kept || armies[i] != armies[kept - 1]) {
            armies[kept++] = armies[i];
        }
    }
    return kept;
}

/* Enough for every army of the dark cells and each of its steps, but at most MOST_ARMIES. */
static uint32_t room_for_armies(const halma_rules *rules, const halma_state *now) {
    const uint64_t cells = flex_count(rules->board.words[0] & FLEX_DARK_CELLS);
    uint64_t room = STEP_ROOM;
    for (uint32_t player = 0; player < 2; player++) {
        const uint64_t pieces = flex_count(now->planes[player].words[0]);
        uint64_t ways = 1;
        for (uint64_t placed = 0; placed < pieces; placed++) {
            ways = ways * (cells - placed) / (placed + 1);
        }
        room += ways * (2 * pieces + 1);
    }
    return room < MOST_ARMIES ? (uint32_t)room : MOST_ARMIES;
}

/* Steps reach every army that jumps do. The levels are stacked down from the end of the array, and
 * the next one is gathered at its start. */
static bool list_armies(flex_bitwise_run *run, army_graph *graph, const halma_state *now) {
    const halma_rules *rules = run->engine->config;
    const uint32_t capacity = room_for_armies(rules, now);
    uint64_t *room = run->reserve(run, capacity * sizeof *room);
    uint32_t first = capacity;
    for (uint32_t level = 0, count = 0; room && level < LEVELS; level++) {
        for (uint32_t player = 0; player < 2; player++) {
            room[count] = northbound(rules, now, player);
            count += rank_sum(room[count]) == (int32_t)level;
        }
        const uint32_t size = sort_armies(room, count);
        graph->level_ends[level] = first;
        first -= size;
        memmove(room + first, room, size * sizeof *room);
        count = 0;
        for (const uint64_t *army = room + first; army < room + first + size; army++) {
            if (count + STEP_ROOM > first || flex_poll(run->poller, 1)) {
                return false;
            }
            for (uint64_t pieces = *army; pieces;) {
                const uint64_t from = flex_bit(flex_pop(&pieces));
                for (uint64_t ends = one_step_on(from) & rules->board.words[0] & ~*army; ends;) {
                    room[count++] = *army ^ from ^ flex_bit(flex_pop(&ends));
                }
            }
        }
    }
    for (uint32_t level = 0; room && level < LEVELS; level++) {
        graph->level_ends[level] -= first;
    }
    graph->armies = room ? room + first : NULL;
    graph->count = capacity - first;
    return room != NULL;
}

/* Lists the moves that go on from where `so_far` ends, without their targets. */
static uint32_t list_onward(uint64_t board, uint64_t army, army_move so_far, army_move *list) {
    uint32_t count = 0;
    for (int32_t aside = -1; aside <= 1; aside += 2) {
        const uint64_t near = flex_translate(flex_bit(so_far.to), aside, 1) & board;
        const uint64_t far = flex_translate(near, aside, 1) & board & ~army;
        army_move move = so_far;
        if (near & ~army && so_far.to == so_far.from) {
            move.to = (uint8_t)flex_lowest(near);
            move.hurdle = NO_HURDLE;
            list[count++] = move;
        }
        if (far) {
            move.to = (uint8_t)flex_lowest(far);
            move.hurdle = (uint8_t)(near & army ? NO_HURDLE : flex_lowest(near));
            list[count++] = move;
            move.earlier_jumps++;
            count += list_onward(board, army, move, list + count);
        }
    }
    return count;
}

static uint32_t list_army_moves(const halma_rules *rules, uint64_t army, army_move *list) {
    uint32_t count = 0;
    for (uint64_t pieces = army; pieces;) {
        const uint8_t from = (uint8_t)flex_pop(&pieces);
        count += list_onward(rules->board.words[0], army, (army_move){.from = from, .to = from},
                             list + count);
    }
    return count;
}

/* For both armies of the state. False if they can come to too many, or the run must end. */
static bool make_army_graph(flex_bitwise_run *run, army_graph *graph, const halma_state *now) {
    const halma_rules *rules = run->engine->config;
    graph->move_starts = list_armies(run, graph, now)
                             ? run->reserve(run, (graph->count + 1) * sizeof *graph->move_starts)
                             : NULL;
    if (!graph->move_starts) {
        return false;
    }
    for (uint32_t number = 0; number < graph->count; number++) {
        army_move list[MOST_ARMY_MOVES];
        graph->move_starts[number + 1] =
            graph->move_starts[number] + list_army_moves(rules, graph->armies[number], list);
        if (flex_poll(run->poller, 1)) {
            return false;
        }
    }
    graph->moves =
        run->reserve(run, graph->move_starts[graph->count] * (uint64_t)sizeof(army_move));
    for (uint32_t number = 0; graph->moves && number < graph->count; number++) {
        const uint64_t army = graph->armies[number];
        army_move *list = graph->moves + graph->move_starts[number];
        for (uint32_t i = list_army_moves(rules, army, list); i--;) {
            list[i].target =
                army_number(graph, army ^ flex_bit(list[i].from) ^ flex_bit(list[i].to));
        }
        if (flex_poll(run->poller, 16)) {
            return false;
        }
    }
    return graph->moves != NULL;
}

#endif
