/* Reinforcement learning: observations, and thousands of games stepped in one call.
 *
 * An action is a click, so it is the id of a site, and a move may take several. In layout 1, an
 * observation is these bytes, one part after the other:
 *
 *     planes * cells  for each kind of piece, 1 where it stands; then a plane for each site that
 *                     the position singles out. The cells are the sites of the board, by id.
 *     actions         for each site, the number (from 1) of its last click in this move, or 0
 *     players         1 for the player to move
 *     counters        the position's other numbers, as its text lists them; the plies counted
 *                     towards `quiet-limit`; the earlier times counted towards `repetition`.
 *                     Each stops at 255.
 *
 * Layout 2 is for convolutional networks. It leaves out the actions that are never legal, and shows
 * the board from the mover's side as planes of `height` rows and `width` columns: the pieces, with
 * the mover's in the planes of player 0; the sites that the position singles out; the clicks of
 * this move, if a move can have several; the sites that can hold a piece; a plane for each player
 * after the first, filled with 1 on his turn; and a plane filled with each counter.
 *
 * A layout never changes. docs/learning.md has more. */
#ifndef FLEX_BATCH_H
#define FLEX_BATCH_H

#include <flex/game.h>

FLEX_BEGIN_DECLS

/** Wherever a layout is asked for, 0 means FLEX_LAYOUT_1 in every release. */
enum { FLEX_LAYOUT_1 = 1, FLEX_LAYOUT_2 = 2 };

enum { FLEX_MAX_BATCH = 1 << 24, FLEX_MAX_SYMMETRIES = 24 };

/** The sizes of a game's actions and observations, which depend on its options alone. */
typedef struct flex_spaces {
    uint32_t size;
    uint32_t layout;
    uint32_t actions;
    uint32_t observation_bytes;
    uint32_t planes;
    uint32_t cells;
    uint32_t players;
    uint32_t counters;
    uint32_t height; /**< of a plane in layout 2, and else 0. @since 1.1 */
    uint32_t width;  /**< likewise */
} flex_spaces;

/** Fails with FLEX_ERROR_VERSION for a layout of a later release. @since 1.0 */
FLEX_API int32_t flex_game_spaces(const flex_game *game, uint32_t layout, flex_spaces *spaces,
                                  flex_error *error);

/** What a batch would show of this game after the clicks of an unfinished move (none at first).
 * Returns the observation's size. Clicks are site ids in every layout. @since 1.0 */
FLEX_API int32_t flex_game_observe(const flex_game *game, uint32_t layout, const uint16_t *clicks,
                                   uint32_t click_count, uint8_t *observation, uint32_t capacity,
                                   flex_error *error);

/** For each action of the player to move, the id of the site that it clicks. Returns the number of
 * actions. flex_game_click says which sites may be clicked. @since 1.1 */
FLEX_API int32_t flex_game_action_sites(const flex_game *game, uint32_t layout, uint16_t *sites,
                                        uint32_t capacity, flex_error *error);

/** The rotations and reflections that leave the rules as they are, the identity first. Each is a
 * permutation of the `cells` of a plane and then one of the `actions`, which give the image of
 * each. Returns how many numbers that makes in all. They are found by playing seeded random games
 * beside their images, which takes some milliseconds. @since 1.1 */
FLEX_API int32_t flex_game_symmetries(const flex_game *game, uint32_t layout,
                                      uint16_t *permutations, uint32_t capacity, flex_error *error);

/** Many games of the same rules. One thread at a time may use it. */
typedef struct flex_batch flex_batch;

/** Each game keeps its moves, for flex_batch_game and flex_batch_final_game. */
enum { FLEX_BATCH_KEEP_MOVES = 1 };

typedef struct flex_batch_settings {
    uint32_t size;
    uint32_t count; /**< of games, up to FLEX_MAX_BATCH; 0 means 1 */
    uint32_t layout;
    uint32_t max_plies; /**< where a game is cut off; 0 means 10,000 */
    uint32_t flags;     /**< FLEX_BATCH_ bits. @since 1.1 */
} flex_batch_settings;

/** The caller's arrays, each with a row for every game. One that is NULL is not filled. */
typedef struct flex_batch_arrays {
    uint32_t size;
    uint32_t reserved;
    uint8_t *observations; /**< rows of `observation_bytes` */
    uint8_t *masks;        /**< rows of `actions`: 1 for a legal one */
    uint8_t *movers;
    float *rewards;      /**< rows of `players`: 1 for a win or a solution, -1 for a loss, else 0 */
    uint8_t *terminated; /**< 1 where the rules ended the game, the endless-play rules included */
    uint8_t *truncated;  /**< 1 where it was cut off at `max_plies` */
    /** The last observation of each game that ended either way; other rows are left alone. */
    uint8_t *final_observations;
    /** An input: only the games with a byte other than 0 are stepped or reset, though all rows are
     * filled. NULL means every game. @since 1.1 */
    const uint8_t *where;
} flex_batch_arrays;

/** Every game starts, and starts again, from the position of `game`, without its history.
 * `settings` may be NULL. Fails with FLEX_ERROR_ILLEGAL if that game is over. @since 1.0 */
FLEX_API flex_batch *flex_batch_new(const flex_game *game, const flex_batch_settings *settings,
                                    flex_error *error);

/** A batch whose games stand exactly as these do. Search trees are not copied. @since 1.1 */
FLEX_API flex_batch *flex_batch_clone(const flex_batch *batch, flex_error *error);

/** Accepts NULL. @since 1.0 */
FLEX_API void flex_batch_free(flex_batch *batch);

/** Starts every game again and fills `arrays`, which may be NULL. @since 1.0 */
FLEX_API int32_t flex_batch_reset(flex_batch *batch, const flex_batch_arrays *arrays,
                                  flex_error *error);

/** Takes one action in each game and fills `arrays`, which may be NULL. A game that ends starts
 * again at once: its rewards and ending are the old game's, the rest is the new one's. Returns how
 * many ended. One illegal action fails the call with FLEX_ERROR_ILLEGAL, and no game moves. After
 * FLEX_ERROR_HOOK, the batch must be reset. @since 1.0 */
FLEX_API int32_t flex_batch_step(flex_batch *batch, const int32_t *actions,
                                 const flex_batch_arrays *arrays, flex_error *error);

/** Writes a uniformly random legal action for each game. `*random` is the generator's state.
 * @since 1.0 */
FLEX_API int32_t flex_batch_random_actions(const flex_batch *batch, uint64_t *random,
                                           int32_t *actions, flex_error *error);

/** Puts one game at the position of `game`, which has the batch's rules, options and context, and
 * is not over. Its history counts for the endless-play rules, and `max_plies` counts from here.
 * When it ends, it starts again from the batch's own start. @since 1.1 */
FLEX_API int32_t flex_batch_set_game(flex_batch *batch, uint32_t index, const flex_game *game,
                                     flex_error *error);

/** A new handle at the position of one game, without the clicks of an unfinished move. It has the
 * game's moves only with FLEX_BATCH_KEEP_MOVES. The caller frees it. @since 1.0 */
FLEX_API flex_game *flex_batch_game(const flex_batch *batch, uint32_t index, flex_error *error);

/** The same for the game that last ended at this index. Fails with FLEX_ERROR_ARGUMENT if none has,
 * or without FLEX_BATCH_KEEP_MOVES. @since 1.1 */
FLEX_API flex_game *flex_batch_final_game(const flex_batch *batch, uint32_t index,
                                          flex_error *error);

FLEX_END_DECLS

#endif
