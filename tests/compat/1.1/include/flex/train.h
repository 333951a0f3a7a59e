/* Teaching a two-player game a network by self-play. The game needs only the required hooks.
 * docs/training.md describes the method. */
#ifndef FLEX_TRAIN_H
#define FLEX_TRAIN_H

#include <flex/network.h>

FLEX_BEGIN_DECLS

/** Holds a network that is being trained. One thread uses it at a time. */
typedef struct flex_trainer flex_trainer;

/** Training ends at the first limit that it meets, and slows its learning as that comes near. With
 * neither `seconds` nor `games` it takes a minute. */
typedef struct flex_train_settings {
    uint32_t size;
    uint32_t threads; /**< for self-play; 0 means 1. Each of them calls the context's allocator */
    double seconds;   /**< 0 for no limit */
    uint64_t games;   /**< 0 for no limit. With it alone and one thread, a seed repeats */
    uint64_t seed;
    uint32_t nodes; /**< searched for each move of self-play; 0 means 100 */
    /* The next four shape a new network. One that is trained further can only gain units. */
    uint32_t hidden;    /**< units, a multiple of 16 up to 256; 0 means 64 */
    uint32_t stages;    /**< phases of the game by the number of pieces, up to 16; 0 means 4 */
    uint32_t max_bytes; /**< the size of the file that the tuples must fit; 0 means 200,000 */
    /** Groups of up to ten sites whose patterns get weights: "a1 b1 c1, a1 b2". Their turned and
     * mirrored images are added. NULL takes the board's lines and blocks, and "" none. */
    const char *tuples;
    /** A file that gets the network from time to time and at the end, never half written; or NULL.
     */
    const char *checkpoint;
    /** Its `nodes` are games. It may call flex_trainer_describe. Stopping by it is no error. */
    flex_progress_fn progress;
    void *user;
} flex_train_settings;

typedef struct flex_train_report {
    uint32_t size;
    uint32_t ending;    /**< FLEX_RUN_ONGOING, _FINISHED or _STOPPED */
    uint64_t games;     /**< of self-play, with those that taught the network before */
    uint64_t positions; /**< that this trainer has learnt from */
    double seconds;     /**< since the trainer was made */
    double fraction;    /**< of the training that is done, from 0 to 1 */
    /** Of the latest version against the one before, from 0 to 1; negative until it is known. */
    double score;
    uint32_t round_games; /**< how many games flex_trainer_learn should get next, */
    uint32_t round_nodes; /**< and the nodes for each of their moves */
} flex_train_report;

/** A trainer for the game's rules and options; self-play begins at its start position. `network` is
 * NULL, or one to train further: a checkpoint goes on where its run was cut off, and a finished
 * network begins a new run. `settings` may be NULL. Fails with FLEX_ERROR_UNSUPPORTED unless the
 * game has two players. @since 1.1 */
FLEX_API flex_trainer *flex_trainer_new(const flex_game *game, const flex_network *network,
                                        const flex_train_settings *settings, flex_error *error);

/** Accepts NULL. @since 1.1 */
FLEX_API void flex_trainer_free(flex_trainer *trainer);

/** Plays and learns until a limit is reached or the callback stops it. @since 1.1 */
FLEX_API int32_t flex_trainer_run(flex_trainer *trainer, flex_error *error);

/** @since 1.1 */
FLEX_API int32_t flex_trainer_describe(const flex_trainer *trainer, flex_train_report *report,
                                       flex_error *error);

/** The network as it stands, for the caller to free. @since 1.1 */
FLEX_API flex_network *flex_trainer_network(flex_trainer *trainer, flex_error *error);

/* In place of flex_trainer_run, the next two let other processes or machines do the playing. */

/** Plays `games` games by the network with `nodes` nodes a move, or fewer if `samples` is full, and
 * returns how many bytes it has written there. A game takes a few kilobytes. The bytes are for
 * flex_trainer_learn of the same release, and are not for storing. @since 1.1 */
FLEX_API int32_t flex_network_self_play(flex_network *network, const flex_game *game,
                                        uint32_t games, uint32_t nodes, uint64_t seed,
                                        void *samples, uint32_t capacity, flex_error *error);

/** Learns from what one or more calls of flex_network_self_play wrote, one after the other, and
 * writes the checkpoint when it is due. Fails with FLEX_ERROR_FORMAT if the bytes are damaged or
 * were played by a network of another shape. @since 1.1 */
FLEX_API int32_t flex_trainer_learn(flex_trainer *trainer, const void *samples, uint64_t count,
                                    flex_error *error);

FLEX_END_DECLS

#endif
