/* Search: choosing a move in any game, at any level, and hints for puzzles. */
#ifndef FLEX_SEARCH_H
#define FLEX_SEARCH_H

#include <flex/clock.h>
#include <flex/game.h>
#include <flex/value.h>

FLEX_BEGIN_DECLS

/** Owns the tables of a search. Reuse it from move to move; it serves any game of its context.
 * One thread at a time may use it, but any thread may call flex_search_stop. */
typedef struct flex_search flex_search;

enum {
    FLEX_MAX_LEVEL = 10,
    FLEX_MAX_SEARCH_DEPTH = 100,
    FLEX_MAX_SEARCH_LINE = 128 /**< moves in one line */
};

enum {
    FLEX_SEARCH_AUTO = 0,       /**< whatever suits the game, solvers and theory included */
    FLEX_SEARCH_ALPHA_BETA = 1, /**< for two players or more */
    FLEX_SEARCH_MCTS = 2,       /**< Monte Carlo tree search, for any number of players */
    FLEX_SEARCH_RANDOM = 3,     /**< a uniformly random legal move */
    /* These are only reported, as what FLEX_SEARCH_AUTO came to. */
    FLEX_SEARCH_THEORY = 4,   /**< the game's theory knows a winning move */
    FLEX_SEARCH_SOLVER = 5,   /**< a solver proved the position */
    FLEX_SEARCH_PUZZLE = 6,   /**< a beam search for a hint */
    FLEX_SEARCH_BOOK = 7,     /**< the opening book has a move. @since 1.1 */
    FLEX_SEARCH_TABLEBASE = 8 /**< the tablebase knows a winning move. @since 1.1 */
};

/** The search ends at the first limit that it meets. With no `seconds`, `nodes`, `depth` or
 * `clock`, it takes up to one second. For a search that runs until it is stopped, give INFINITY
 * seconds. */
typedef struct flex_search_settings {
    uint32_t size;
    uint32_t method; /**< FLEX_SEARCH_AUTO, _ALPHA_BETA, _MCTS or _RANDOM */
    double seconds;  /**< 0 for no limit */
    /** 0 for no limit. A search with this limit starts from empty tables, so on one thread the
     * same position, history, settings and memory limit always give the same answer. */
    uint64_t nodes;
    uint64_t seed; /**< varies the choice among equal moves, and the lower levels' mistakes */
    /** In plies, up to FLEX_MAX_SEARCH_DEPTH; 0 for no limit. With two players and a limit of up to
     * 9, alpha-beta follows every line that far; otherwise it cuts unpromising lines short. */
    uint32_t depth;
    uint32_t level;   /**< 1 (for a child) to FLEX_MAX_LEVEL (full strength), which 0 means too */
    uint32_t threads; /**< 0 means 1 */
    uint32_t lines;   /**< how many of the best moves get a line and a value; 0 means 1 */
    /** Also called whenever a depth is finished. It may read the search, but not run, clear or
     * free it. Stopping by it is no error: the best move so far comes back. */
    flex_progress_fn progress;
    void *user;
    /** The mover's clock, or NULL. The search takes a share of it: more where its choice is
     * unsteady, and less where it has pondered this position. It does not charge the clock.
     * @since 1.1 */
    const flex_clock *clock;
    /** The legal moves to choose among, if `move_count` is not 0. @since 1.1 */
    const flex_move *moves;
    uint32_t move_count;
    uint32_t reserved;
} flex_search_settings;

typedef struct flex_search_report {
    uint32_t size;
    uint32_t method; /**< the FLEX_SEARCH_ method that gave the move; never _AUTO */
    flex_move best;  /**< always a legal move: the first of line 0 */
    uint64_t nodes;
    double seconds;
    uint32_t depth;  /**< the last that alpha-beta finished, or else the length of line 0 */
    uint32_t ending; /**< a FLEX_RUN_ value; a level's limits count as the caller's do */
    uint32_t lines;  /**< as many as were asked for, unless there are fewer legal moves */
    uint32_t reserved;
} flex_search_report;

/** Makes a search that never holds more than `memory_bytes`: 0 means 64 MB, and the least is 1 MB.
 * Tables are allocated when a run needs them, and no larger than it can fill. @since 1.0 */
FLEX_API flex_search *flex_search_new(flex_context *context, uint64_t memory_bytes,
                                      flex_error *error);

/** Accepts NULL. @since 1.0 */
FLEX_API void flex_search_free(flex_search *search);

/** Chooses a move for the player to move, minding the history and the endless-play rules.
 * `settings` and `report` may be NULL. Fails with FLEX_ERROR_ILLEGAL if the game is over.
 * @since 1.0 */
FLEX_API int32_t flex_search_run(flex_search *search, const flex_game *game,
                                 const flex_search_settings *settings, flex_search_report *report,
                                 flex_error *error);

/** Thinks on the opponent's time, so that the next run finds its work in the tables. Call it once
 * the move of the last run is played. It searches the position after the reply that that run
 * expected, and `expected` (which may be NULL) gets the reply; if there is none, it searches
 * `game` itself and gives FLEX_NO_MOVE. It ignores `seconds`, `clock` and `moves`, and runs until
 * it is stopped or has nothing left to find. @since 1.1 */
FLEX_API int32_t flex_search_ponder(flex_search *search, const flex_game *game,
                                    const flex_search_settings *settings, flex_move *expected,
                                    flex_error *error);

/** Makes the run in progress return its best move so far. Safe from any thread and from a signal
 * handler. Returns 1 if it ended a run, and 0 if there was none to end: a run that has yet to begin
 * is not affected. @since 1.0 */
FLEX_API int32_t flex_search_stop(flex_search *search);

/** Forgets what earlier runs learnt and reported, and frees the tables. @since 1.0 */
FLEX_API int32_t flex_search_clear(flex_search *search, flex_error *error);

/* The next three tell of the last run or, inside its callback, of the run so far. They fail with
 * FLEX_ERROR_ARGUMENT where there is none. */

/** The report, as flex_search_run gives it. @since 1.0 */
FLEX_API int32_t flex_search_describe(const flex_search *search, flex_search_report *report,
                                      flex_error *error);

/** The play that is expected after one of the best moves, that move first; see
 * flex_game_line_text. Line 0 is the move chosen, and the rest follow from best to worst.
 * @since 1.0 */
FLEX_API int32_t flex_search_line(const flex_search *search, uint32_t index, flex_move *moves,
                                  uint32_t capacity, flex_error *error);

/** What the searched position is worth if that line's first move is played. It is exact only
 * where it is proved. @since 1.0 */
FLEX_API int32_t flex_search_value(const flex_search *search, uint32_t index, flex_value *value,
                                   flex_error *error);

enum {
    FLEX_ADVICE_ACCEPT_DRAW = 1, /**< the player stands worse, or has no prospect of a win */
    FLEX_ADVICE_OFFER_DRAW = 2,  /**< a draw is proved, or the game has long been level and quiet */
    FLEX_ADVICE_RESIGN = 4       /**< a loss is proved, or all but certain */
};

/** What `player` should do about the position of the last finished run, as FLEX_ADVICE_ bits. It
 * never advises an offer or a resignation in the first 20 plies. To keep how a game ended, see
 * flex_record_set_termination. @since 1.1 */
FLEX_API int32_t flex_search_advice(const flex_search *search, uint32_t player, flex_error *error);

FLEX_END_DECLS

#endif
