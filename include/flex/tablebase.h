/* Endgame tablebases: who wins each position of a two-player game with few pieces, and how. Their
 * values take no account of repetition or the quiet limit. docs/tablebases.md shows their use. */
#ifndef FLEX_TABLEBASE_H
#define FLEX_TABLEBASE_H

#include <flex/search.h>
#include <flex/solve.h>

FLEX_BEGIN_DECLS

/** A set of slices, each of which holds the positions with one material. Its answers never change,
 * and any number of searches, solvers and threads may share it. It serves the game that it was
 * built for, with any `start`, `repetition` and `quiet-limit`. */
typedef struct flex_tablebase flex_tablebase;

typedef struct flex_tablebase_settings {
    uint32_t size;
    uint32_t threads;      /**< 0 means 1 */
    uint64_t memory_bytes; /**< for the slice being solved and those that it reads; 0 means 1 GB */
    /** The next three let several processes fill one folder. The slices of a stage need only those
     * of earlier stages. 0 builds all the stages, and a number from 1 only that one. */
    uint32_t stage;
    uint32_t parts; /**< how many share the stage; 0 means 1 */
    uint32_t part;  /**< which of them this call is, from 0 */
    uint32_t reserved;
    flex_progress_fn progress; /**< its `depth` is the number of pieces being worked on */
    void *user;
} flex_tablebase_settings;

/** Covers all the slices of up to the pieces asked for, whichever call built them. */
typedef struct flex_tablebase_report {
    uint32_t size;
    uint32_t stages;
    uint32_t slices;
    uint32_t built;     /**< the slices that this call has added */
    uint64_t positions; /**< in draughts, one that only swaps the colours of another is left out */
    uint64_t wins;      /**< for the player to move */
    uint64_t draws;
    uint64_t losses;
    uint64_t bytes; /**< of the files */
    double seconds;
    /** The most plies that a win needs to reach its next capture or other irreversible move. With a
     * `quiet-limit` of at least this, every win can be finished. */
    uint32_t longest;
    uint32_t reserved;
} flex_tablebase_report;

/** Solves all positions with up to `pieces` pieces on the board, and returns their tablebase. Each
 * slice goes to a file in `folder` as soon as it is solved, and the slices that are there already
 * are kept, so the same call resumes after any failure. With a NULL `folder` the slices stay in
 * memory. `settings` and `report` may be NULL. Fails with FLEX_ERROR_UNSUPPORTED unless the game
 * has two players, with FLEX_ERROR_LIMIT if a slice is over the memory limit or a move leads to
 * more pieces, and with FLEX_ERROR_STOPPED if the callback stops it. @since 1.1 */
FLEX_API flex_tablebase *flex_tablebase_build(const flex_game *game, uint32_t pieces,
                                              const char *folder,
                                              const flex_tablebase_settings *settings,
                                              flex_tablebase_report *report, flex_error *error);

/** Opens a folder of slices, a file of flex_tablebase_save or a table of flex_solver_save_file.
 * Slices are checked now, and later read in blocks through a cache of `cache_bytes`; 0 means 64 MB.
 * A solver's table is held whole. Fails with FLEX_ERROR_FORMAT if a file is damaged or is another
 * game's, with FLEX_ERROR_VERSION if its format is newer, and with FLEX_ERROR_IO if there is none.
 * @since 1.1 */
FLEX_API flex_tablebase *flex_tablebase_open(const flex_game *game, const char *path,
                                             uint64_t cache_bytes, flex_error *error);

/** flex_tablebase_open, from the bytes of one file, or of several slices one after the other. It
 * copies them. @since 1.1 */
FLEX_API flex_tablebase *flex_tablebase_load(const flex_game *game, const void *bytes,
                                             uint64_t count, uint64_t cache_bytes,
                                             flex_error *error);

/** Writes all the slices to `bytes` and returns the size needed, as flex.h lays down for lists.
 * @since 1.1 */
FLEX_API int64_t flex_tablebase_save(const flex_tablebase *tablebase, void *bytes,
                                     uint64_t capacity, flex_error *error);

/** Accepts NULL. A search or a solver that uses the tablebase keeps it alive. @since 1.1 */
FLEX_API void flex_tablebase_free(flex_tablebase *tablebase);

/** Looks up the game's position; one whose slice is missing is FLEX_VALUE_UNKNOWN. `best`, which
 * may be NULL, gets a move that keeps the value, or FLEX_NO_MOVE. The winner's moves lead to the
 * end of the game. @since 1.1 */
FLEX_API int32_t flex_tablebase_probe(const flex_tablebase *tablebase, const flex_game *game,
                                      flex_value *value, flex_move *best, flex_error *error);

/** Makes the search ask this tablebase at its full level, or with NULL none. It forgets what
 * earlier runs learnt. A run on a game that the tablebase does not serve then fails with
 * FLEX_ERROR_ARGUMENT. @since 1.1 */
FLEX_API int32_t flex_search_use_tablebase(flex_search *search, flex_tablebase *tablebase,
                                           flex_error *error);

/** The same for a solver, which keeps what it has proved. @since 1.1 */
FLEX_API int32_t flex_solver_use_tablebase(flex_solver *solver, flex_tablebase *tablebase,
                                           flex_error *error);

FLEX_END_DECLS

#endif
