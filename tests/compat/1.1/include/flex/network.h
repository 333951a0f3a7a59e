/* Networks: evaluations that a game has learnt by playing itself. Some built-in games come with
 * one, which searches use unasked. docs/training.md shows how to make one for any other game. */
#ifndef FLEX_NETWORK_H
#define FLEX_NETWORK_H

#include <flex/search.h>

FLEX_BEGIN_DECLS

/** Never changes, so any number of searches and threads may share it. It serves the game that it
 * was trained for, with any `start`, `repetition`, `quiet-limit` and `drawn-endings`. */
typedef struct flex_network flex_network;

/** Reads a network for `game`, and copies the bytes. Fails with FLEX_ERROR_FORMAT if they are
 * damaged or are another game's, and with FLEX_ERROR_VERSION if their format is newer. @since 1.1
 */
FLEX_API flex_network *flex_network_load(const flex_game *game, const void *bytes, uint64_t count,
                                         flex_error *error);

/** flex_network_load, from a file. @since 1.1 */
FLEX_API flex_network *flex_network_load_file(const flex_game *game, const char *path,
                                              flex_error *error);

/** Writes the network's file to `bytes` and returns the size needed, as flex.h lays down for lists.
 * @since 1.1 */
FLEX_API int32_t flex_network_save(const flex_network *network, void *bytes, uint32_t capacity,
                                   flex_error *error);

/** Accepts NULL. A search or a trainer that uses the network keeps it alive. @since 1.1 */
FLEX_API void flex_network_free(flex_network *network);

/** Makes the search play by this network in place of the built-in one, or with NULL by the game's
 * own `evaluate` alone. It forgets what earlier runs learnt. A run on a game that the network does
 * not serve then fails with FLEX_ERROR_ARGUMENT. @since 1.1 */
FLEX_API int32_t flex_search_use_network(flex_search *search, flex_network *network,
                                         flex_error *error);

FLEX_END_DECLS

#endif
