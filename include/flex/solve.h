/* Exact solvers: who wins with best play, and how a puzzle is solved. They prove or answer
 * "unknown"; they never guess. docs/solving.md describes the methods. */
#ifndef FLEX_SOLVE_H
#define FLEX_SOLVE_H

#include <flex/game.h>
#include <flex/value.h>

FLEX_BEGIN_DECLS

/** Holds the solvers' tables, which it keeps between positions of one game, and the answer of the
 * last run. One thread uses it at a time, but for flex_solver_stop. */
typedef struct flex_solver flex_solver;

/** A solver that takes memory as it needs it, up to `memory_bytes`: 0 means 1 GB, and the least
 * is 1 MB. @since 1.0 */
FLEX_API flex_solver *flex_solver_new(flex_context *context, uint64_t memory_bytes,
                                      flex_error *error);

/** Accepts NULL. @since 1.0 */
FLEX_API void flex_solver_free(flex_solver *solver);

/** Forgets everything learned or loaded. Running on another game does the same. @since 1.0 */
FLEX_API int32_t flex_solver_clear(flex_solver *solver, flex_error *error);

/** Ends the run in progress, from any thread or a signal handler; that run returns what it has
 * proved so far. Returns 1 if it ended a run, and 0 if there was none to end: a run that has yet to
 * begin is not affected. @since 1.0 */
FLEX_API int32_t flex_solver_stop(flex_solver *solver);

enum {
    FLEX_SOLVER_AUTO = 0,          /**< whichever fit the game; in a report, none was needed */
    FLEX_SOLVER_THEORY = 1,        /**< the game's own theory, and no search */
    FLEX_SOLVER_SEARCH = 2,        /**< alpha-beta; in an endless game, for a forced end */
    FLEX_SOLVER_PROOF_NUMBERS = 3, /**< proof-number search, for narrow, deep wins */
    FLEX_SOLVER_RETROGRADE = 4,    /**< a table of every position that can follow */
    FLEX_SOLVER_GRUNDY = 5,        /**< Sprague-Grundy values, for impartial games */
    FLEX_SOLVER_DEPTH_FIRST = 6,   /**< puzzles: backtracking, or IDA* for the shortest */
    FLEX_SOLVER_BREADTH_FIRST = 7, /**< puzzles: layer by layer */
    FLEX_SOLVER_BEAM = 8,          /**< puzzles: only the most promising positions of each layer */
    FLEX_SOLVER_TABLEBASE = 9,     /**< the tablebase in use, and no search. @since 1.1 */
    FLEX_SOLVER_BITWISE = 10 /**< bit-parallel retrograde analysis of some races. @since 1.1 */
};

/** A FLEX_SOLVER_ value's lasting name, such as "retrograde"; NULL for any other. @since 1.0 */
FLEX_API const char *flex_solver_method_name(uint32_t method);

/** What is wanted beyond the result and a move that keeps it, or any solution of a puzzle. The
 * result comes first, and stands even if a limit ends the run before the rest is known. */
enum {
    FLEX_SOLVE_DISTANCE = 1, /**< the plies with best play; a puzzle's shortest solution */
    FLEX_SOLVE_MARGIN = 2,   /**< the final lead with best play, in a game with scores that ends */
    FLEX_SOLVE_LINE = 4,     /**< a line to the end of the game, not just its first move */
    FLEX_SOLVE_MOVES = 8,    /**< the value of every legal move */
    FLEX_SOLVE_COUNT = 16,   /**< how many solutions a puzzle has */
    FLEX_SOLVE_DETAILS = 32  /**< the margin or else the distance, and the line, at modest cost */
};

typedef struct flex_solve_settings {
    uint32_t size;
    uint32_t threads;   /**< 0 means 1 */
    double seconds;     /**< 0 for no limit */
    uint64_t nodes;     /**< about as many as may be searched; 0 for no limit */
    uint32_t method;    /**< a FLEX_SOLVER_ value */
    uint32_t wanted;    /**< FLEX_SOLVE_ bits; those that do not apply to the game are ignored */
    uint32_t max_plies; /**< puzzles: the longest solution that will do; 0 for any */
    uint32_t reserved;
    flex_progress_fn progress; /**< it may stop the solver, but make no other call on it */
    void *user;
    /** For FLEX_SOLVER_BITWISE, which it chooses: a file that gets the work so far every few
     * minutes and at the end, never half written, and from which a later run goes on; or NULL.
     * @since 1.1 */
    const char *checkpoint;
    const void *reserved_pointer; /* so that the struct ends without padding on any target */
} flex_solve_settings;

enum {
    FLEX_REPORT_IGNORES_HISTORY = 1, /**< the value takes no account of repetition or quiet limit */
    FLEX_REPORT_HAS_SOLUTIONS = 2,   /**< `solutions` is the count */
    FLEX_REPORT_OVERFLOW = 4,        /**< there are more solutions than `solutions` can hold */
    FLEX_REPORT_SHORTEST_ONLY = 8,   /**< moves can be undone, so only the shortest are counted */
    FLEX_REPORT_HAS_GRUNDY = 16      /**< `grundy` is the position's Sprague-Grundy value */
};

typedef struct flex_solve_report {
    uint32_t size;
    uint32_t method;       /**< the FLEX_SOLVER_ that proved the value, or was tried last */
    uint32_t ending;       /**< a FLEX_RUN_ value */
    uint32_t flags;        /**< FLEX_REPORT_ bits */
    flex_move best;        /**< a move that keeps the value, or FLEX_NO_MOVE */
    uint64_t nodes;        /**< searched in this run */
    uint64_t positions;    /**< in the table or the layers, up to symmetry; 0 for other methods */
    uint64_t solutions;    /**< sequences of moves; UINT64_MAX on overflow */
    uint64_t memory_bytes; /**< the most that the solver held during the run */
    double seconds;
    uint32_t depth; /**< plies or layers searched in full, where the method has them */
    uint32_t grundy;
    uint32_t line_length; /**< how many moves flex_solver_line gives */
    uint32_t move_count;  /**< what flex_solver_move_value gives: 0 without FLEX_SOLVE_MOVES */
    char theory[512];     /**< the game's own statement of its method, if one applies here */
} flex_solve_report;

/** Solves the game's position. `settings` and `report` may be NULL. Reaching a limit is no error:
 * `value` is then FLEX_VALUE_UNKNOWN or _BOUND, or lacks a detail, and the report says why. With
 * three players or more, a player's `at_least` is what he can force against all the others, and
 * the value is exact only if one can force a win or each a draw. Fails with FLEX_ERROR_UNSUPPORTED
 * if a method that was asked for does not fit the game, and with FLEX_ERROR_LIMIT if
 * FLEX_SOLVER_BITWISE is known to need more memory. @since 1.0 */
FLEX_API int32_t flex_solver_run(flex_solver *solver, const flex_game *game,
                                 const flex_solve_settings *settings, flex_value *value,
                                 flex_solve_report *report, flex_error *error);

/** The last run's line of best play, or the puzzle's solution, for flex_game_line_text. It may
 * stop short of the end if the game is endless or a limit was reached. @since 1.0 */
FLEX_API int32_t flex_solver_line(const flex_solver *solver, flex_move *moves, uint32_t capacity,
                                  flex_error *error);

/** After a run with FLEX_SOLVE_MOVES, the legal move at `index` and what the position is worth if
 * it is played: `plies` counts the move itself, and `margin` is for the player who makes it. A move
 * that the run did not reach is FLEX_VALUE_UNKNOWN. @since 1.0 */
FLEX_API int32_t flex_solver_move_value(const flex_solver *solver, uint32_t index, flex_move *move,
                                        flex_value *value, flex_error *error);

/** Writes the solver's retrograde table to `bytes` and returns the size needed, as flex.h lays
 * down for lists. Fails with FLEX_ERROR_UNSUPPORTED if no run has finished one. @since 1.0 */
FLEX_API int64_t flex_solver_save(const flex_solver *solver, void *bytes, uint64_t capacity,
                                  flex_error *error);

/** Takes a table that was saved, on any platform of the same byte order, for the same game and
 * options. Fails with FLEX_ERROR_FORMAT if it is damaged or another game's, FLEX_ERROR_VERSION if
 * its format is newer, and FLEX_ERROR_LIMIT if it is over the solver's memory. @since 1.0 */
FLEX_API int32_t flex_solver_load(flex_solver *solver, const flex_game *game, const void *bytes,
                                  uint64_t count, flex_error *error);

/** flex_solver_save, to a file. @since 1.0 */
FLEX_API int32_t flex_solver_save_file(const flex_solver *solver, const char *path,
                                       flex_error *error);

/** flex_solver_load, from a file. @since 1.0 */
FLEX_API int32_t flex_solver_load_file(flex_solver *solver, const flex_game *game, const char *path,
                                       flex_error *error);

FLEX_END_DECLS

#endif
