/* Counting: perft and random games. */
#ifndef FLEX_COUNT_H
#define FLEX_COUNT_H

#include <flex/game.h>

FLEX_BEGIN_DECLS

enum { FLEX_MAX_PERFT_DEPTH = 128, FLEX_MAX_THREADS = 256 };

typedef struct flex_perft_settings {
    uint32_t size;
    uint32_t threads;     /**< 0 means 1 */
    uint64_t table_bytes; /**< for a hash table of counts; 0 for none */
    flex_progress_fn progress;
    void *user;
} flex_perft_settings;

/** Counts the sequences of exactly `depth` plies, without the endless-play rules. `settings` may
 * be NULL. Fails with FLEX_ERROR_STOPPED if the callback stops it. @since 1.0 */
FLEX_API int32_t flex_game_perft(const flex_game *game, uint32_t depth,
                                 const flex_perft_settings *settings, uint64_t *nodes,
                                 flex_error *error);

typedef struct flex_playout_settings {
    uint32_t size;
    uint32_t threads;   /**< 0 means 1; the totals do not depend on it */
    uint64_t games;     /**< 0 for as many as `seconds` allows, or 1 without that */
    uint64_t seed;      /**< each game's moves follow from this and its index alone */
    double seconds;     /**< 0 for no limit */
    uint32_t max_plies; /**< where a game is cut off, up to 1,000,000; 0 means 10,000 */
    uint32_t reserved;
    flex_progress_fn progress;
    void *user;
} flex_playout_settings;

typedef struct flex_playout_totals {
    uint32_t size;
    uint32_t reserved;
    uint64_t games;
    uint64_t plies;
    uint64_t wins[FLEX_MAX_PLAYERS];
    uint64_t draws;
    uint64_t solved;
    uint64_t failed;
    uint64_t truncated; /**< cut off at `max_plies` */
    double seconds;
} flex_playout_totals;

/** Plays uniformly random games from the position, under the endless-play rules. If the time or
 * the callback stops it, the totals are of the games that were finished. @since 1.0 */
FLEX_API int32_t flex_game_playouts(const flex_game *game, const flex_playout_settings *settings,
                                    flex_playout_totals *totals, flex_error *error);

/** A uniformly random legal move. `*random` is the generator's state: any number will do to
 * start with. Fails with FLEX_ERROR_ILLEGAL if the game is over. @since 1.0 */
FLEX_API int32_t flex_game_random_move(const flex_game *game, uint64_t *random, flex_move *move,
                                       flex_error *error);

FLEX_END_DECLS

#endif
