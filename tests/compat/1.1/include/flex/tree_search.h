/* AlphaZero's tree search in all the games of a batch at once, with the caller's network.
 *
 *     flex_batch_search_start(batch, &settings, &error);
 *     while ((count = flex_batch_search_leaves(batch, observations, masks, &error)) > 0) {
 *         my_network(count, observations, masks, priors, values);
 *         flex_batch_search_answer(batch, count, priors, values, 1, &error);
 *     }
 *     flex_batch_search_results(batch, &results, &error);
 *     flex_batch_step(batch, results.actions, &arrays, &error);
 *
 * The trees branch on the batch's actions, so a move of several clicks is several levels deep. A
 * step keeps the subtree below each action for the next search. A search may be given up at any
 * point, and a call that fails leaves the trees sound. docs/learning.md has more. */
#ifndef FLEX_TREE_SEARCH_H
#define FLEX_TREE_SEARCH_H

#include <flex/batch.h>

FLEX_BEGIN_DECLS

enum { FLEX_MAX_SIMULATIONS = 1 << 24 };

/** Drops what earlier searches left in the trees, as is right after the network has changed. */
enum { FLEX_TREE_SEARCH_FRESH = 1 };

typedef struct flex_tree_search_settings {
    uint32_t size;
    uint32_t simulations; /**< to add to each tree, up to FLEX_MAX_SIMULATIONS; 0 means 100 */
    /** For all the trees together; 0 means 256 MiB. A full tree goes on searching without growing.
     * A change of this setting drops the trees. */
    uint64_t memory_bytes;
    uint64_t seed;
    double exploration; /**< PUCT's constant; 0 means 1.5 */
    double noise;       /**< the share of Dirichlet noise in the root's priors, from 0 to 1 */
    double noise_alpha; /**< its concentration; 0 means 10 divided by the legal actions */
    /** An action is drawn by its visits to the power 1 / temperature; 0 takes the most visited. */
    double temperature;
    uint32_t
        temperature_plies; /**< the temperature is 0 after so many moves of a game; 0 for never */
    /** If not 0, the root samples so many actions with Gumbel noise, and narrows them down by
     * sequential halving. That takes the place of `noise` and `temperature`, which must be 0. */
    uint32_t gumbel;
    uint32_t flags; /**< FLEX_TREE_SEARCH_ bits */
    uint32_t reserved;
} flex_tree_search_settings;

/** The caller's arrays, each with a row for every game. One that is NULL is not filled. Values are
 * for the player to move, from -1 to 1. */
typedef struct flex_tree_search_results {
    uint32_t size;
    uint32_t reserved;
    int32_t *actions; /**< the one to take */
    uint32_t *visits; /**< rows of `actions`; they include those of a subtree that was kept */
    /** Rows of `actions`, to train the priors on: the shares of the visits, or with `gumbel` the
     * improved policy. An action that is proved worse than another gets 0. */
    float *policies;
    float
        *action_values; /**< rows of `actions`; an estimate where unvisited, and 0 where illegal */
    float *values;
    uint8_t *proved; /**< 1 where the value is exact; such a search stops early */
} flex_tree_search_results;

/** Begins a search from where the games stand. `settings` may be NULL. @since 1.1 */
FLEX_API int32_t flex_batch_search_start(flex_batch *batch,
                                         const flex_tree_search_settings *settings,
                                         flex_error *error);

/** Searches each tree until it needs a position evaluated, and writes these positions to the first
 * rows of the arrays, which have a row for every game. `masks` may be NULL. Returns their number,
 * which is 0 once the search is complete. @since 1.1 */
FLEX_API int32_t flex_batch_search_leaves(flex_batch *batch, uint8_t *observations, uint8_t *masks,
                                          flex_error *error);

/** Takes a row of priors and a row of values for each of those `count` positions. Priors are
 * weights, not logits: the legal ones are scaled to a sum of 1, and count as equal if all are 0.
 * `value_count` is 1, for the value to the player to move, or the number of players, for a value to
 * each in turn from that one. A number that is not finite or out of its range fails the call with
 * FLEX_ERROR_ARGUMENT, and no row is taken. @since 1.1 */
FLEX_API int32_t flex_batch_search_answer(flex_batch *batch, uint32_t count, const float *priors,
                                          const float *values, uint32_t value_count,
                                          flex_error *error);

/** What the search has found so far. It may be asked at any time after the first answer, until a
 * game of the batch changes. @since 1.1 */
FLEX_API int32_t flex_batch_search_results(const flex_batch *batch,
                                           const flex_tree_search_results *results,
                                           flex_error *error);

FLEX_END_DECLS

#endif
