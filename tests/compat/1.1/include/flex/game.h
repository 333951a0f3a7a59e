/* The game handle: rules, options, a position and the moves that led to it. */
#ifndef FLEX_GAME_H
#define FLEX_GAME_H

#include <flex/context.h>

FLEX_BEGIN_DECLS

/** One game in progress. */
typedef struct flex_game flex_game;

/** Starts a game named `id` or `id:option=value,option=value`. @since 1.0 */
FLEX_API flex_game *flex_game_new(flex_context *context, const char *name, flex_error *error);

/** An independent copy, history included. @since 1.0 */
FLEX_API flex_game *flex_game_clone(const flex_game *game, flex_error *error);

/** Accepts NULL. @since 1.0 */
FLEX_API void flex_game_free(flex_game *game);

/** Returns to the game's start position, or that of its `start` option, with no history. @since 1.0
 */
FLEX_API int32_t flex_game_reset(flex_game *game, flex_error *error);

/** What a game is, once its options are known. */
enum {
    FLEX_TRAIT_ENDLESS = 1,       /**< play can go on for ever, but for the endless-play rules */
    FLEX_TRAIT_SCORED = 2,        /**< endless play goes to the higher score, not to a draw */
    FLEX_TRAIT_IMPARTIAL = 4,     /**< two players alternate, and have the same moves */
    FLEX_TRAIT_MISERE = 8,        /**< impartial, and whoever moves last loses */
    FLEX_TRAIT_ONE_THREAD = 16,   /**< its hooks are called on the caller's thread alone */
    FLEX_TRAIT_HAS_SCORES = 32,   /**< set by the library for a game with a `scores` hook */
    FLEX_TRAIT_MAKES_PUZZLES = 64 /**< set by the library where flex_game_make_puzzle works */
};

typedef struct flex_game_info {
    uint32_t size;
    uint32_t index; /**< in the catalogue */
    const char *id;
    uint32_t players;     /**< 1 for a puzzle */
    uint32_t max_moves;   /**< no position has more legal moves */
    uint32_t traits;      /**< FLEX_TRAIT_ bits */
    uint32_t repetition;  /**< 0 where the rule is off or does not apply */
    uint32_t quiet_limit; /**< likewise */
    uint32_t max_plies;   /**< no game is longer, or 0 where that is not known */
} flex_game_info;

/** What the game is, under its options. @since 1.0 */
FLEX_API int32_t flex_game_describe(const flex_game *game, flex_game_info *info, flex_error *error);

enum {
    FLEX_NAME_SHORT = 0, /**< only the options that differ from their defaults */
    FLEX_NAME_FULL = 1   /**< every option that applies and is set: the form to store */
};

/** A name that flex_game_new turns into the same game. @since 1.0 */
FLEX_API int32_t flex_game_name(const flex_game *game, uint32_t style, char *text,
                                uint32_t capacity, flex_error *error);

/** The value of one option as text; empty if it is unset or does not apply. @since 1.0 */
FLEX_API int32_t flex_game_option(const flex_game *game, const char *option, char *text,
                                  uint32_t capacity, flex_error *error);

/** The player to move, from 0; in a finished game, the one who would be. @since 1.0 */
FLEX_API int32_t flex_game_mover(const flex_game *game);

/** The legal moves, in no stable order. A game has none exactly when it is over. @since 1.0 */
FLEX_API int32_t flex_game_moves(const flex_game *game, flex_move *moves, uint32_t capacity,
                                 flex_error *error);

/** FLEX_OK if `move` is legal, else FLEX_ERROR_ILLEGAL. For the rules' own reason, check the
 * move's text with flex_game_parse_move. @since 1.0 */
FLEX_API int32_t flex_game_check(const flex_game *game, flex_move move, flex_error *error);

/** Finds the legal move that `text` names, in either case; `move` may be NULL to only check. Fails
 * with FLEX_ERROR_MALFORMED, FLEX_ERROR_ILLEGAL and the reason, or FLEX_ERROR_AMBIGUOUS and the
 * candidates. @since 1.0 */
FLEX_API int32_t flex_game_parse_move(const flex_game *game, const char *text, flex_move *move,
                                      flex_error *error);

/** The text of a legal move. @since 1.0 */
FLEX_API int32_t flex_game_move_text(const flex_game *game, flex_move move, char *text,
                                     uint32_t capacity, flex_error *error);

/** The texts of all legal moves, parted by spaces, in the order of flex_game_moves. @since 1.0 */
FLEX_API int32_t flex_game_moves_text(const flex_game *game, char *text, uint32_t capacity,
                                      flex_error *error);

/** The texts of moves that are legal one after the other, parted by spaces. The endless-play
 * rules are not applied. @since 1.0 */
FLEX_API int32_t flex_game_line_text(const flex_game *game, const flex_move *line, uint32_t count,
                                     char *text, uint32_t capacity, flex_error *error);

/** Checks a move and plays it. @since 1.0 */
FLEX_API int32_t flex_game_play(flex_game *game, flex_move move, flex_error *error);

/** Plays the moves in `text`, parted by white space: all of them, or none. @since 1.0 */
FLEX_API int32_t flex_game_play_text(flex_game *game, const char *text, flex_error *error);

/** Takes back the last `plies` moves. @since 1.0 */
FLEX_API int32_t flex_game_undo(flex_game *game, uint32_t plies, flex_error *error);

/** How many moves the history holds. @since 1.0 */
FLEX_API int32_t flex_game_plies(const flex_game *game);

/** One move of the history. */
typedef struct flex_ply {
    uint32_t size;
    uint32_t mover;
    flex_move move; /**< valid again once the game is undone to that ply */
    char text[FLEX_MAX_MOVE_TEXT];
} flex_ply;

/** The move at `index` of the history, from 0. @since 1.0 */
FLEX_API int32_t flex_game_history(const flex_game *game, uint32_t index, flex_ply *ply,
                                   flex_error *error);

/** The position as text, which holds the whole state but for the history. @since 1.0 */
FLEX_API int32_t flex_game_position(const flex_game *game, char *text, uint32_t capacity,
                                    flex_error *error);

/** The position as it stood after `plies` moves; 0 gives the one where the history starts.
 * @since 1.0 */
FLEX_API int32_t flex_game_position_at(const flex_game *game, uint32_t plies, char *text,
                                       uint32_t capacity, flex_error *error);

/** Sets up a position and clears the history. @since 1.0 */
FLEX_API int32_t flex_game_set_position(flex_game *game, const char *text, flex_error *error);

/** A hash of the position, equal for positions that count as a repetition. It may change between
 * releases and platforms, so do not store it. 0 for a NULL handle. @since 1.0 */
FLEX_API uint64_t flex_game_hash(const flex_game *game);

enum {
    FLEX_ENDING_NONE = 0,
    FLEX_ENDING_RULES = 1, /**< the game's own rules; `reason` says which */
    FLEX_ENDING_REPETITION = 2,
    FLEX_ENDING_QUIET_LIMIT = 3
};

typedef struct flex_outcome {
    uint32_t size;
    int32_t result;                   /**< the winner's index or a FLEX_RESULT_ value */
    const char *reason;               /**< "four in a row"; empty while the game goes on */
    uint32_t ending;                  /**< a FLEX_ENDING_ value */
    uint32_t score_count;             /**< the number of players, or 0 for a game without scores */
    int32_t scores[FLEX_MAX_PLAYERS]; /**< as they stand, finished or not */
    uint32_t repetitions;             /**< how often this position has stood, now included */
    uint32_t quiet_plies;             /**< plies since the last one that made progress */
    const char *reason_key; /**< a stable key for `reason`, as in flex_message. @since 1.1 */
} flex_outcome;

/** Whether the game is over, how, and the scores. @since 1.0 */
FLEX_API int32_t flex_game_outcome(const flex_game *game, flex_outcome *outcome, flex_error *error);

/** Makes a puzzle that is solvable in `length` moves, by playing backwards from this game's goal,
 * and writes its name for flex_game_new; `game` stays as it is. The same arguments give the same
 * puzzle in every release and on every platform (the generator is SplitMix64). @since 1.0 */
FLEX_API int32_t flex_game_make_puzzle(const flex_game *game, uint32_t length, uint64_t seed,
                                       char *name, uint32_t capacity, flex_error *error);

FLEX_END_DECLS

#endif
