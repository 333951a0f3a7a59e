/* Opening books: moves that were worked out beforehand. Some built-in games come with one, which
 * searches use unasked. docs/books.md shows how to make one for any two-player game. */
#ifndef FLEX_BOOK_H
#define FLEX_BOOK_H

#include <flex/network.h>

FLEX_BEGIN_DECLS

/** Never changes, so any number of searches and threads may share it. It serves the game that it
 * was made for, with any `start`, `repetition`, `quiet-limit` and `drawn-endings`. */
typedef struct flex_book flex_book;

/** Reads a book for `game`, and copies the bytes. Fails with FLEX_ERROR_FORMAT if they are damaged
 * or are another game's, and with FLEX_ERROR_VERSION if their format is newer. @since 1.1 */
FLEX_API flex_book *flex_book_load(const flex_game *game, const void *bytes, uint64_t count,
                                   flex_error *error);

/** flex_book_load, from a file. @since 1.1 */
FLEX_API flex_book *flex_book_load_file(const flex_game *game, const char *path, flex_error *error);

/** Writes the book's file to `bytes` and returns the size needed, as flex.h lays down for lists.
 * @since 1.1 */
FLEX_API int32_t flex_book_save(const flex_book *book, void *bytes, uint32_t capacity,
                                flex_error *error);

/** Accepts NULL. A search that uses the book keeps it alive. @since 1.1 */
FLEX_API void flex_book_free(flex_book *book);

/** Makes the search play from this book in place of the built-in one, or with NULL from none. A run
 * on a game that the book does not serve then fails with FLEX_ERROR_ARGUMENT.
 *
 * No book is used below full strength, for several `lines`, for a choice of `moves`, for INFINITY
 * seconds, by FLEX_SEARCH_RANDOM or in the analysis of a game. A built-in book is also left out
 * where the run has a limit of `nodes` or `depth`, or names a `method`. @since 1.1 */
FLEX_API int32_t flex_search_use_book(flex_search *search, flex_book *book, flex_error *error);

/** Growth ends at the first limit that it meets. With neither `seconds` nor `positions` it takes up
 * to a minute. */
typedef struct flex_book_settings {
    uint32_t size;
    uint32_t threads;   /**< 0 means 1 */
    double seconds;     /**< 0 for no limit */
    uint64_t positions; /**< how many to add; 0 for no limit. With it alone, one thread repeats */
    uint64_t memory_bytes; /**< for the solver's table, or the search's; 0 means their default */
    /** For each search; 0 means 500,000. A solved book leaves out the positions that the solver
     * settles within so many nodes, and keeps its first figure when it is extended. */
    uint32_t nodes;
    /** 1 makes a solved book, whose moves are proved; the game must be one that always ends. A book
     * that is extended stays of its kind. */
    uint32_t solve;
    uint32_t plies; /**< a solved book covers every opening of so many plies, for both sides */
    uint32_t reserved;
    flex_network *network; /**< to search by, or NULL for the built-in one */
    /** A file that gets the book from time to time and at the end, never half written; or NULL. */
    const char *checkpoint;
    /** Its `nodes` are the book's positions, and its `depth` is the length of the line in hand.
     * Stopping by it is no error. */
    flex_progress_fn progress;
    void *user;
} flex_book_settings;

typedef struct flex_book_report {
    uint32_t size;
    /** FLEX_RUN_FINISHED if nothing is left to add, _NODE_LIMIT for the limit of `positions`, or
     * _TIME_LIMIT, _MEMORY_LIMIT or _STOPPED. */
    uint32_t ending;
    uint64_t positions; /**< in the book; turned and mirrored forms count as one */
    uint64_t added;     /**< by this call */
    double seconds;
} flex_book_report;

/** Makes a book of the lines that begin at the game's position, for the caller to free. It starts
 * with all that `book` holds, or with nothing if that is NULL. `settings` and `report` may be NULL.
 * Fails with FLEX_ERROR_UNSUPPORTED unless the game has two players. @since 1.1 */
FLEX_API flex_book *flex_book_grow(const flex_game *game, const flex_book *book,
                                   const flex_book_settings *settings, flex_book_report *report,
                                   flex_error *error);

FLEX_END_DECLS

#endif
