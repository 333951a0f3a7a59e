/* Games of a network against itself, for samples, and against another, for a score. */
#ifndef FLEX_LEARN_TRAIN_SELF_PLAY_H
#define FLEX_LEARN_TRAIN_SELF_PLAY_H

#include "knowledge/inference.h"
#include "learn/train/sample.h"
#include "tree/limits.h"

enum { FLEX_SELF_PLAY_PLIES = 400 };

/* What one thread needs to play by one network. */
typedef struct flex_agent flex_agent;

flex_agent *flex_agent_new(const flex_game *game, flex_network *network, uint32_t nodes,
                           flex_error *error);
void flex_agent_free(flex_agent *agent);

/* The most that one game's packet can take. */
static inline uint32_t flex_packet_limit(const flex_shape *shape) {
    return (uint32_t)sizeof(flex_packet) + FLEX_SELF_PLAY_PLIES * flex_sample_bytes(shape);
}

/* The next two need an `error` that is blank. */

/* Plays one game, and returns the bytes of its packet, or an error. The packet lasts until the next
 * game. Once the poller has stopped there is none. */
int32_t flex_self_play(flex_agent *agent, uint64_t seed, flex_poller *poller, const void **packet,
                       flex_error *error);

/* Plays one opening from both sides, and returns `agent`'s half points, from 0 to 4, or an error.
 */
int32_t flex_play_pair(flex_agent *agent, flex_agent *opponent, uint64_t seed, flex_poller *poller,
                       flex_error *error);

#endif
