/* Going through a game for its mistakes. */
#ifndef FLEX_ANALYSIS_H
#define FLEX_ANALYSIS_H

#include <flex/search.h>

FLEX_BEGIN_DECLS

/** What was found for each ply of one game. It never changes, so threads may share it. */
typedef struct flex_analysis flex_analysis;

/** Analyses every move of the game's history, from the last to the first: by a solver as far back
 * as one answers, and from there by `search`. The limits in `settings` (which may be NULL) are for
 * each ply, and with none that is 0.2 seconds; `lines`, `clock` and `moves` are not used. The
 * solver may take as much memory again as the search. If `progress` stops the analysis, the call
 * fails with FLEX_ERROR_STOPPED. @since 1.1 */
FLEX_API flex_analysis *flex_analysis_new(flex_search *search, const flex_game *game,
                                          const flex_search_settings *settings, flex_error *error);

/** Accepts NULL. @since 1.1 */
FLEX_API void flex_analysis_free(flex_analysis *analysis);

enum {
    FLEX_MARK_NONE = 0,
    FLEX_MARK_INACCURACY = 1, /**< `?!`: it keeps a proved result, but with a worse margin */
    FLEX_MARK_MISTAKE = 2,    /**< `?`: it loses an eighth of a point, or 2/5 of the odds */
    FLEX_MARK_BLUNDER = 3     /**< `??`: it loses three tenths, or spoils a proved result */
};

enum {
    FLEX_PLY_PROVED = 1,   /**< both of its values are exact */
    FLEX_PLY_ONLY_MOVE = 2 /**< there was no other legal move */
};

/** One move of the game, beside the best one. @since 1.1 */
typedef struct flex_ply_analysis {
    uint32_t size;
    uint32_t mover;
    flex_move move; /**< like `best`, valid once the game is undone to this ply */
    flex_move best; /**< the same as `move`, unless another is better */
    float loss;    /**< the mover's expected score that it gave up, where a win is 1 and a loss 0 */
    uint32_t mark; /**< a FLEX_MARK_ value */
    uint32_t flags; /**< FLEX_PLY_ bits */
    uint32_t reserved;
} flex_ply_analysis;

/** The ply at `index` of the history, from 0. `best` and `played` get what the position before it
 * is worth if the best move is made, and if the game's move is. Any of the three may be NULL.
 * @since 1.1 */
FLEX_API int32_t flex_analysis_ply(const flex_analysis *analysis, uint32_t index,
                                   flex_ply_analysis *ply, flex_value *best, flex_value *played,
                                   flex_error *error);

/** The play that is expected after that ply's best move, that move first: up to
 * FLEX_MAX_SEARCH_LINE moves. @since 1.1 */
FLEX_API int32_t flex_analysis_line(const flex_analysis *analysis, uint32_t index, flex_move *moves,
                                    uint32_t capacity, flex_error *error);

FLEX_END_DECLS

#endif
