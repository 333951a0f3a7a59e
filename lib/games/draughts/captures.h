/* The depth-first search for multiple captures, under any rules. */
#ifndef FLEX_GAMES_DRAUGHTS_CAPTURES_H
#define FLEX_GAMES_DRAUGHTS_CAPTURES_H

#include "games/draughts/draughts.h"

FLEX_INLINE uint32_t man_capture_directions(const form *rules, uint32_t colour) {
    return rules->men_capture_backward ? ALL_DIRECTIONS : man_directions(&rules->grid, colour);
}

/* The pieces that can begin a capture. */
FLEX_INLINE uint64_t capturers(const form *rules, const board *at) {
    const uint64_t empty = empty_cells(rules, at);
    const uint64_t kings = at->own & at->kings;
    const uint64_t open_to_men = rules->men_spare_kings ? ~at->kings : UINT64_MAX;
    const uint32_t men_go = man_capture_directions(rules, colour_to_move(at));
    const bool flying = rules->flying_kings && kings;
    uint64_t found = 0;
    FOR_EACH_DIRECTION(index) {
        const direction back = direction_of(&rules->grid, index ^ OPPOSITE);
        const uint64_t exposed = step(empty, back) & at->enemy;
        found |=
            step(exposed & open_to_men, back) & at->own & (0 - (uint64_t)(men_go >> index & 1));
        found |= step(flying ? slide(exposed, empty, back) : exposed, back) & kings;
    }
    return found;
}

/* One way of making a complete capture, whether or not the priorities allow it. */
typedef struct capture_path {
    flex_move move;
    uint32_t precedence;
    uint32_t length;
    uint8_t cells[LARGEST_ARMY + 1]; /* the start and every landing */
} capture_path;

typedef void (*path_visitor)(void *user, const capture_path *path);

/* The search either hands every path to `visit`, or lists the `moves` of the highest precedence. */
typedef struct capture_search {
    const draughts_config *config;
    const board *at;
    path_visitor visit;
    void *user;
    flex_move *moves;
    uint32_t count;
    uint32_t first_of_piece; /* only the moves from here on can be duplicates of the next */
    uint32_t priorities;
    uint32_t best_precedence;
    capture_path path;
} capture_search;

/* A capture under way. */
typedef struct chain {
    uint64_t empty;
    uint64_t taken;
    uint32_t precedence;
    uint32_t length;
    uint32_t directions; /* those in which the next jump may go, if the piece can */
    bool king;
} chain;

FLEX_INLINE void keep_capture(capture_search *search, flex_move move, uint32_t precedence) {
    if (precedence < search->best_precedence) {
        return;
    }
    if (precedence > search->best_precedence) {
        search->best_precedence = precedence;
        search->count = search->first_of_piece = 0;
    }
    for (uint32_t i = search->first_of_piece; i < search->count; i++) {
        if (search->moves[i] == move) {
            return;
        }
    }
    if (search->count < search->config->max_moves) {
        search->moves[search->count++] = move;
    }
}

FLEX_INLINE void end_chain(capture_search *search, const chain *done, uint32_t to) {
    const form *rules = rules_of(search->config);
    const board *at = search->at;
    const uint32_t from = search->path.cells[0];
    flex_move move = plain_move(from, to);
    move |= rules->grid.orthogonal ? flex_extract(done->taken, at->enemy) << 8 : done->taken;
    if (rules->crown_at_once && done->king && !(at->kings & flex_bit(from)) &&
        !(crowning_rank(rules, at) & flex_bit(to))) {
        move |= MOVE_CROWNS_ON_THE_WAY;
    }
    if (search->moves) {
        keep_capture(search, move, done->precedence & search->priorities);
        return;
    }
    search->path.move = move;
    search->path.precedence = done->precedence & rules->priorities;
    search->path.length = done->length + 1;
    search->path.cells[done->length] = (uint8_t)to;
    search->visit(search->user, &search->path);
}

/* The chain after a jump in direction `index`, before the landing is chosen. */
FLEX_INLINE chain after_jump(const form *rules, const board *at, const chain *so_far,
                             uint64_t victim, uint32_t index) {
    const uint32_t for_a_king = (MOST_KINGS & -MOST_KINGS) + (0x8000U >> so_far->length);
    chain next = *so_far;
    next.taken |= victim;
    next.length++;
    next.precedence += (MOST_PIECES & -MOST_PIECES) + (victim & at->kings ? for_a_king : 0);
    if (rules->grid.orthogonal) {
        next.empty |= victim;
        next.directions = ALL_DIRECTIONS ^ 1U << (index ^ OPPOSITE);
    }
    return next;
}

/* The cells from which the piece could make its next jump, by direction. */
typedef struct takeoffs {
    uint64_t cells[4];
} takeoffs;

FLEX_INLINE takeoffs find_takeoffs(const form *rules, const board *at, const chain *so_far) {
    const bool flies = rules->flying_kings && so_far->king;
    const uint64_t spared = rules->men_spare_kings && !so_far->king ? at->kings : 0;
    const uint64_t targets = at->enemy & ~(so_far->taken | spared);
    takeoffs found;
    FOR_EACH_DIRECTION(index) {
        const direction back = direction_of(&rules->grid, index ^ OPPOSITE);
        const uint64_t exposed = step(so_far->empty, back) & targets;
        found.cells[index] = step(flies ? slide(exposed, so_far->empty, back) : exposed, back);
    }
    return found;
}

FLEX_INLINE uint64_t all_takeoffs(const takeoffs *from) {
    return from->cells[0] | from->cells[1] | from->cells[2] | from->cells[3];
}

/* The directions in which the piece can jump from `cell`, one bit each. */
FLEX_INLINE uint32_t open_directions(const form *rules, const board *at, const chain *so_far,
                                     const takeoffs *from, uint32_t cell) {
    uint32_t open = 0;
    FOR_EACH_DIRECTION(index) { open |= (uint32_t)(from->cells[index] >> cell & 1) << index; }
    return open & so_far->directions &
           (so_far->king ? ALL_DIRECTIONS : man_capture_directions(rules, colour_to_move(at)));
}

/* Follows the jumps from `cell` in the `open` directions to their ends. */
static inline void extend_chain(capture_search *search, const chain *so_far, uint32_t cell,
                                uint64_t open) {
    const form *rules = rules_of(search->config);
    const board *at = search->at;
    const bool flies = rules->flying_kings && so_far->king;
    search->path.cells[so_far->length] = (uint8_t)cell;
    while (open) {
        const uint32_t index = flex_pop(&open);
        const direction way = direction_of(&rules->grid, index);
        const uint64_t run_up = flies ? slide(flex_bit(cell), so_far->empty, way) : flex_bit(cell);
        const uint64_t victim = step(run_up, way) & ~so_far->empty;
        const uint64_t beyond = step(victim, way);
        uint64_t landings = flies ? slide(beyond, so_far->empty, way) : beyond;
        chain next = after_jump(rules, at, so_far, victim, index);
        next.king |= rules->crown_at_once && (beyond & crowning_rank(rules, at));
        const takeoffs from = find_takeoffs(rules, at, &next);
        bool goes_on = false;
        for (uint64_t untried = landings & all_takeoffs(&from); untried;) {
            const uint32_t landing = flex_pop(&untried);
            const uint32_t onward = open_directions(rules, at, &next, &from, landing);
            if (onward) {
                goes_on = true;
                extend_chain(search, &next, landing, onward);
            }
        }
        while (!goes_on && landings) {
            end_chain(search, &next, flex_pop(&landings));
        }
    }
}

/* Searches the captures of the piece on `cell`. */
static inline void search_captures(capture_search *search, uint32_t cell) {
    const form *rules = rules_of(search->config);
    const bool king = (search->at->kings >> cell) & 1;
    const chain start = {.empty = empty_cells(rules, search->at) | flex_bit(cell),
                         .precedence = king ? WITH_A_KING : 0,
                         .directions = ALL_DIRECTIONS,
                         .king = king};
    const takeoffs from = find_takeoffs(rules, search->at, &start);
    extend_chain(search, &start, cell, open_directions(rules, search->at, &start, &from, cell));
}

/* Lists the captures that the priorities allow; `pieces` holds all that can begin one. */
static inline uint32_t list_chains(const draughts_config *config, const board *at, uint64_t pieces,
                                   flex_move *moves) {
    capture_search search = {
        .config = config, .at = at, .moves = moves, .priorities = rules_of(config)->priorities};
    while (pieces) {
        search.first_of_piece = search.count;
        search_captures(&search, flex_pop(&pieces));
    }
    return search.count;
}

#endif
