/* The worth of a position, and why a run ended, as searches and solvers report them. */
#ifndef FLEX_VALUE_H
#define FLEX_VALUE_H

#include <flex/base.h>

FLEX_BEGIN_DECLS

enum {
    FLEX_VALUE_UNKNOWN = 0,
    FLEX_VALUE_GUESS = 1, /**< only `expected` and `evaluation` mean anything */
    FLEX_VALUE_BOUND = 2, /**< `at_least` or `at_most` proves something, but not the result */
    FLEX_VALUE_EXACT = 3  /**< `result` is proved */
};

/** What a game brings one player. A solved puzzle is a win, a failed one a loss. */
enum { FLEX_WORTH_LOSS = -1, FLEX_WORTH_DRAW = 0, FLEX_WORTH_WIN = 1 };

enum {
    FLEX_VALUE_HAS_PLIES = 1,  /**< `plies` is the length of some line that forces the result */
    FLEX_VALUE_BEST_PLIES = 2, /**< and it is proved that the winner hurries, the loser delays */
    FLEX_VALUE_HAS_MARGIN = 4  /**< `margin` is proved */
};

typedef struct flex_value {
    uint32_t size;
    uint32_t kind;      /**< FLEX_VALUE_UNKNOWN, _GUESS, _BOUND or _EXACT */
    int32_t result;     /**< the winner's index or a FLEX_RESULT_ value; NONE unless exact */
    uint32_t flags;     /**< FLEX_VALUE_HAS_PLIES, _BEST_PLIES, _HAS_MARGIN */
    uint32_t plies;     /**< to the end of the game */
    int32_t margin;     /**< the final lead in score of the player to move */
    int32_t evaluation; /**< for the player to move, where about 100 is one piece */
    int32_t at_least[FLEX_MAX_PLAYERS]; /**< proved for each player: a FLEX_WORTH_ value */
    int32_t at_most[FLEX_MAX_PLAYERS];
    float expected[FLEX_MAX_PLAYERS]; /**< for each player, from -1 (a loss) to 1 (a win) */
} flex_value;

/** Why a run of a search or a solver ended. */
enum {
    FLEX_RUN_ONGOING = 0,  /**< it has not: seen in a callback, and in a trainer's report */
    FLEX_RUN_FINISHED = 1, /**< all that was wanted is known, or no work would change the move */
    FLEX_RUN_TIME_LIMIT = 2,
    FLEX_RUN_NODE_LIMIT = 3,
    FLEX_RUN_DEPTH_LIMIT = 4,
    FLEX_RUN_MEMORY_LIMIT = 5, /**< the handle's limit, or the allocator's refusal */
    FLEX_RUN_STOPPED = 6,      /**< by flex_search_stop, flex_solver_stop or the callback */
    FLEX_RUN_UNDECIDED = 7     /**< a solver's method has proved all that it can */
};

FLEX_END_DECLS

#endif
