/* The moves that a search chooses among, and what is known of each. */
#ifndef FLEX_SEARCH_ROOT_MOVES_H
#define FLEX_SEARCH_ROOT_MOVES_H

#include "search/plan.h"
#include "search/worker.h"
#include "tree/score.h"

/* More than any two guesses differ by. */
enum { FLEX_ROOT_PENALTY = 50000 };

typedef struct flex_root_move {
    flex_move move;
    flex_move *line;    /* what follows the move */
    flex_proved proved; /* under the history */
    int32_t rank;       /* what the list is sorted by: see flex_root_move_rank */
    int32_t bias;       /* a level's noise, less a penalty for giving up a proved result */
    int32_t clear_lead; /* a score that lifts the penalty for risking a sure draw */
    float expected;     /* from -1 to 1 */
    int16_t evaluation;
    uint16_t length;    /* of `line` */
    uint16_t origin;    /* its place when the method began */
    int8_t ideal_least; /* the mover's bounds, were it not for the history */
    int8_t ideal_most;
    bool guessed; /* `evaluation` and `expected` are set */
    bool waiting; /* still to be searched at this depth */
    bool settled; /* no deeper search can change its place */
} flex_root_move;

/* Best first. Room for each move's line follows the list, unless `line_room` is 0. */
typedef struct flex_root_moves {
    flex_root_move *at;
    uint32_t count;
    uint32_t line_room;
} flex_root_moves;

static inline uint64_t flex_root_moves_bytes(uint32_t count, uint32_t line_room) {
    return count * (sizeof(flex_root_move) + line_room * sizeof(flex_move));
}

/* How many moves a search with these settings chooses among. It refuses a game that is over. */
int32_t flex_root_moves_count(const flex_game *game, const flex_search_settings *settings,
                              flex_error *error);

/* Fills the list, in the game's order of preference, and values the moves that end the game. */
void flex_root_moves_list(const flex_root_moves *moves, flex_worker *worker, const flex_plan *plan,
                          flex_limits *limits);

void flex_root_moves_copy(const flex_root_moves *to, const flex_root_moves *from);
void flex_root_moves_sort(const flex_root_moves *moves);
/* Moves the one at `index` up past those with a lower rank. */
void flex_root_moves_promote(const flex_root_moves *moves, uint32_t index);
/* Puts it first, whatever its rank. */
void flex_root_moves_choose(const flex_root_moves *moves, flex_root_move *chosen);
flex_root_move *flex_root_moves_find(const flex_root_moves *moves, flex_move move);

void flex_root_move_guess(flex_root_move *move, int32_t evaluation, float expected);
void flex_root_move_follow(const flex_root_moves *moves, flex_root_move *move,
                           const flex_move *line, uint32_t length);
flex_value flex_root_move_value(const flex_root_move *move);

/* A guess ranks as its score plus the move's bias, and a proof lies beyond all of those. */
int32_t flex_root_move_rank(const flex_root_move *move, int32_t score);
/* The highest score that would rank no higher than `rank`. */
int32_t flex_root_move_score(const flex_root_move *move, int32_t rank);
/* The rank of a proved win or loss; 0 for any other value. */
int32_t flex_proved_rank(const flex_proved *value);

#endif
