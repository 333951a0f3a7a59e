/* The paths by which a capture can be made, for naming it and for explaining it. */
#ifndef FLEX_GAMES_DRAUGHTS_PATHS_H
#define FLEX_GAMES_DRAUGHTS_PATHS_H

#include "games/draughts/captures.h"

static inline flex_move without_fault(flex_move move) { return move & ~(flex_move)MOVE_IS_FAULT; }

static inline void visit_paths(const draughts_config *config, const board *at, uint32_t from,
                               path_visitor visit, void *user) {
    capture_search search = {.config = config, .at = at, .visit = visit, .user = user};
    search_captures(&search, from);
}

/* Finds among the paths of one move the `wanted`th, or else the first of the highest precedence. */
typedef struct path_choice {
    flex_move move;
    uint32_t wanted;
    uint32_t count;
    uint32_t index;
    capture_path chosen;
} path_choice;

enum { BEST_PATH = INT32_MAX };

static inline void choose_path(void *user, const capture_path *path) {
    path_choice *choice = user;
    if (path->move != choice->move) {
        return;
    }
    const bool better = choice->wanted == BEST_PATH && path->precedence > choice->chosen.precedence;
    if (choice->count == 0 || choice->count == choice->wanted || better) {
        choice->chosen = *path;
        choice->index = choice->count;
    }
    choice->count++;
}

static inline path_choice find_path(const draughts_config *config, const board *at, flex_move move,
                                    uint32_t wanted) {
    path_choice choice = {.move = without_fault(move), .wanted = wanted};
    visit_paths(config, at, move_from(move), choose_path, &choice);
    return choice;
}

/* Finds the captures, proper or not, that pass through the cells that a player named. */
typedef struct path_match {
    const uint16_t *cells;
    uint32_t count;
    flex_move exact;   /* the one with just these landings */
    capture_path fit;  /* one that has them among others, and the same end; or of length 0 */
    flex_move further; /* one that begins with them and goes on */
} path_match;

static inline void match_path(void *user, const capture_path *path) {
    path_match *match = user;
    uint32_t matched = 0;
    uint32_t next = 0;
    while (next < path->length && matched < match->count) {
        matched += path->cells[next++] == match->cells[matched];
    }
    if (matched < match->count) {
        return;
    }
    if (path->length == match->count) {
        match->exact = path->move;
    }
    if (move_to(path->move) != match->cells[match->count - 1]) {
        match->further = path->move;
    } else if (match->fit.length == 0 || path->precedence > match->fit.precedence) {
        match->fit = *path;
    }
}

static inline path_match match_paths(const draughts_config *config, const board *at,
                                     const uint16_t *cells, uint32_t count) {
    path_match match = {
        .cells = cells, .count = count, .exact = FLEX_NO_MOVE, .further = FLEX_NO_MOVE};
    visit_paths(config, at, cells[0], match_path, &match);
    return match;
}

#endif
