/* How a game is played: the hooks of a rule descriptor. Include flex/rules.h.
 *
 * A state is up to FLEX_MAX_STATE plain bytes, a multiple of 8 and aligned to 8. Equal positions
 * must be equal bytes, so leave no padding. Hooks are pure functions of `config` and a state, may
 * run on several threads at once, and never get an output that overlaps an input.
 *
 * Hooks name a site by its `bit`: a number below FLEX_MAX_SITES that the game gives it in
 * `configure`, usually its place in the game's bitboards. Applications never see these. */
#ifndef FLEX_HOOKS_H
#define FLEX_HOOKS_H

#include <flex/geometry.h>
#include <flex/phrase.h>
#include <flex/value.h>

#include <stdarg.h>
#include <stdio.h>

FLEX_BEGIN_DECLS

enum {
    FLEX_MAX_STATE = 512,
    FLEX_MAX_PIECES = 32, /**< kinds of piece */
    FLEX_MAX_FIELDS = 32,
    FLEX_SITE_WORDS = FLEX_MAX_SITES / 64,
    FLEX_MAX_EVALUATION = 20000,
    FLEX_MAX_PARTS = 64
};

/** What `apply` says of a move. */
enum {
    FLEX_QUIET = 0,
    FLEX_PROGRESS = 1,    /**< it restarts the count for `quiet-limit` */
    FLEX_IRREVERSIBLE = 2 /**< no earlier position can ever stand again; only saves time */
};

/** A position taken apart. From it the library draws boards, reads and writes position text, and
 * makes observations for learning. */
typedef struct flex_position {
    uint32_t size;
    uint32_t mover;
    uint64_t pieces[FLEX_MAX_PIECES][FLEX_SITE_WORDS]; /**< for each kind, the bits it stands on */
    int32_t fields[FLEX_MAX_FIELDS];                   /**< the rest: phase, pieces in hand... */
} flex_position;

/** How a move's clicks are joined into its text. */
enum {
    FLEX_FORM_SET = 0,     /**< `d4`, `a1+b1`, `pass`; the clicks may come in any order */
    FLEX_FORM_STEP = 1,    /**< `a1-b2`, `c8-off` */
    FLEX_FORM_CAPTURE = 2, /**< `c3xe5xg7`; text may skip landings where one move still fits */
    FLEX_FORM_DROP = 3,    /**< `S@b1` */
    FLEX_FORM_RANGE = 4    /**< `a3:c1` */
};

/** A move as a player makes it. No two legal moves may have the same clicks. */
typedef struct flex_gesture {
    uint32_t size;
    uint32_t form;        /**< a FLEX_FORM_ value */
    uint32_t way;         /**< in: which way of clicking the move is wanted; 0 is the one printed */
    uint32_t way_count;   /**< out, where there are several, as for a ring of captures */
    uint32_t click_count; /**< 1 to FLEX_MAX_CLICKS - 1 */
    uint32_t path_count;  /**< 0 makes the clicks the path of a step, a capture or a drop */
    uint16_t clicks[FLEX_MAX_CLICKS];
    uint16_t path[FLEX_MAX_PATH];
} flex_gesture;

/** What `theory` has proved of a position, for the player to move. It comes filled with what is
 * always true: at least a loss, at most a win, no move, no distance. */
typedef struct flex_theory {
    uint32_t size;
    int32_t at_least;   /**< a FLEX_WORTH_ value */
    int32_t at_most;    /**< likewise */
    int32_t plies;      /**< to the end under best play, or -1 */
    const char *method; /**< a sentence that states the method; it must outlast the game */
    flex_move move;     /**< one that keeps `at_least`, or FLEX_NO_MOVE */
} flex_theory;

enum {
    FLEX_DECLINED = 1,        /**< from `parse_move` or `interpret`: leave it to the library */
    FLEX_FORCED = 1 << 30,    /**< added to the count of `noisy_moves`: one must be played */
    FLEX_UNSOLVABLE = 1 << 30 /**< from `distance_bound` */
};

typedef struct flex_hooks {
    uint32_t size;
    uint32_t reserved;
    const void *kernels; /**< private to built-in games; a plug-in leaves it NULL */

    /* Required. */

    /** Writes the start position to `state`, which comes zeroed. */
    void (*start)(const void *config, void *state);
    /** The player to move; in a finished game, the one who would be. */
    uint32_t (*mover)(const void *config, const void *state);
    /** Writes the legal moves and returns their number, which is 0 exactly when the game is over.
     * A pass is a move. The endless-play rules are the library's affair. */
    uint32_t (*moves)(const void *config, const void *state, flex_move *moves);
    /** Writes every byte of the state after a legal move. Returns FLEX_PROGRESS and
     * FLEX_IRREVERSIBLE as they hold, which only a game that can go on for ever need know. */
    uint32_t (*apply)(const void *config, const void *state, flex_move move, void *next);
    /** Says how a legal move is clicked, which also gives its text. The counts come zeroed. */
    void (*gesture)(const void *config, const void *state, flex_move move, flex_gesture *gesture);
    /** Takes a state apart. `position` comes zeroed, with `mover` set. */
    void (*get_position)(const void *config, const void *state, flex_position *position);
    /** Builds a state, which comes zeroed, or returns flex_refuse(error, FLEX_ERROR_POSITION, ...)
     * for one that would break a limit of the game. The library has checked the mover, the sites
     * and the fields' ranges, and refuses the position unless `get_position` gives it back. */
    int32_t (*set_position)(const void *config, const flex_position *position, void *state,
                            flex_error *error);

    /* Endings. */

    /** The result of a finished game (a player's index or a FLEX_RESULT_ value), and in `*reason`
     * a few lasting words, best as a FLEX_PHRASE without arguments: "four in a row". A puzzle needs
     * it. Without it, the player before the one who cannot move wins. */
    int32_t (*result)(const void *config, const void *state, const char **reason);
    /** Each player's score as it stands. */
    void (*scores)(const void *config, const void *state, int32_t *scores);
    /** Player 0's lead in a finished game, where it is not the difference of the scores. */
    int32_t (*margin)(const void *config, const void *state);

    /* Text, where what the library makes of gestures and positions will not do. Writers get
     * FLEX_MAX_MOVE_TEXT or FLEX_MAX_TEXT bytes, and close the text with a NUL. */

    void (*format_move)(const void *config, const void *state, flex_move move, char *text);
    /** Sees a move's text first. Returns FLEX_OK with a legal move, an error or FLEX_DECLINED. */
    int32_t (*parse_move)(const void *config, const void *state, const char *text, flex_move *move,
                          flex_error *error);
    /** Gets the sites that a text names when they are no legal move's clicks. Returns FLEX_OK with
     * the move that they mean all the same, FLEX_ERROR_ILLEGAL with the reason ("a capture is
     * compulsory: 11x18"), or FLEX_DECLINED. */
    int32_t (*interpret)(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error);
    void (*format_position)(const void *config, const void *state, char *text);
    /** Reads what `format_position` writes into `state`, which comes zeroed, or refuses it. */
    int32_t (*parse_position)(const void *config, const char *text, void *state, flex_error *error);

    /** For hooks that can fail. One that does remembers it and answers harmlessly (no moves, an
     * unchanged state). The library asks here before it trusts what it got; return FLEX_OK, or
     * fill `error`, forget the failure and return FLEX_ERROR_HOOK. */
    int32_t (*failure)(const void *config, flex_error *error);

    /* Speed. */

    /** What `moves` would return. */
    uint32_t (*count_moves)(const void *config, const void *state);
    /** Nonzero exactly when `moves` would return 0. */
    uint32_t (*is_over)(const void *config, const void *state);
    /** A legal move, each as likely as any other over uniform `random`, or FLEX_NO_MOVE. */
    flex_move (*random_move)(const void *config, const void *state, uint64_t random);

    /* Knowledge for playing. */

    /** How good an unfinished position is for the player to move, within FLEX_MAX_EVALUATION
     * either way; about 100 is one piece. In a puzzle, higher is nearer to a solution. */
    int32_t (*evaluate)(const void *config, const void *state);
    /** How far on each player is, on the same scale, for games of three or more. */
    void (*evaluate_players)(const void *config, const void *state, int32_t *values);
    /** Gives each move a rank, within a million either way; higher ones are tried first. */
    void (*rank_moves)(const void *config, const void *state, const flex_move *moves,
                       uint32_t count, int32_t *ranks);
    /** The captures and like moves to try before trusting `evaluate`. Returns their number, plus
     * FLEX_FORCED if the player has no other move worth playing. */
    uint32_t (*noisy_moves)(const void *config, const void *state, flex_move *moves);
    /** Like `moves`, but may leave out moves that are proved no better, in result, distance and
     * margin, than one that it keeps. */
    uint32_t (*useful_moves)(const void *config, const void *state, flex_move *moves);

    /* Knowledge for solving. */

    /** Writes the one state that stands for all the turned and mirrored forms of `state`. It has
     * the same mover and value, and as many moves. */
    void (*canonical)(const void *config, const void *state, void *canonical);
    /** A number that differs for every state, below `setup->packed_limit` if that is not 0. */
    uint64_t (*pack)(const void *config, const void *state);
    /** Writes every byte of the state that packs to `packed`. */
    void (*unpack)(const void *config, uint64_t packed, void *state);
    /** Writes the states, at most FLEX_MAX_MOVES, from which one move leads here. */
    uint32_t (*predecessors)(const void *config, const void *state, void *states);
    /** Splits an impartial position into at most FLEX_MAX_PARTS states, so that every move is in
     * one part and leaves the others alone. Moving like parts to one place saves work. */
    uint32_t (*parts)(const void *config, const void *state, void *states);
    /** No more than the moves that a puzzle still needs, or FLEX_UNSOLVABLE. */
    uint32_t (*distance_bound)(const void *config, const void *state);
    /** Narrows `theory` to what is proved of an unfinished position. Solvers may ask at every node,
     * so give up early where the method does not apply. */
    void (*theory)(const void *config, const void *state, flex_theory *theory);
    /** Writes the options (up to FLEX_MAX_TEXT bytes, as after a name's colon) of a puzzle that is
     * solvable in `length` moves, from 1, or refuses. An option that it leaves out has its default,
     * not this game's value. */
    int32_t (*make_puzzle)(const void *config, uint32_t length, uint64_t seed, char *options,
                           flex_error *error);

    /* Words for players; write them with FLEX_SAY. Where a hook leaves `message` empty, the library
     * says what it can tell from the moves' gestures. */

    /** Says what is special about the turn in an unfinished position. @since 1.1 */
    void (*prompt)(const void *config, const void *state, flex_message *message);
    /** Says what the click on `bit` is for, which has `index` clicks of `move` before it.
     * @since 1.1 */
    void (*click_purpose)(const void *config, const void *state, flex_move move, uint32_t index,
                          uint32_t bit, flex_message *message);
} flex_hooks;

#if defined(__MINGW32__) && !defined(__clang__)
#define FLEX_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define FLEX_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define FLEX_PRINTF(text, first)
#endif

/** Fills the `error` that a hook was given, which is never NULL, and returns `code`. Unlike
 * FLEX_REFUSE, it gives the error no key. */
FLEX_PRINTF(3, 4)
static inline int32_t flex_refuse(flex_error *error, int32_t code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->key[0] = error->arguments[0] = '\0';
    error->code = code;
    return code;
}

/** Adds one click to a gesture. */
static inline void flex_gesture_click(flex_gesture *gesture, uint32_t bit) {
    gesture->clicks[gesture->click_count++] = (uint16_t)bit;
}

/** The gesture `from-to`. */
static inline void flex_gesture_step(flex_gesture *gesture, uint32_t from, uint32_t to) {
    gesture->form = FLEX_FORM_STEP;
    flex_gesture_click(gesture, from);
    flex_gesture_click(gesture, to);
}

/** The result of a two-player game that the higher score wins. */
static inline int32_t flex_higher_score(int32_t first, int32_t second) {
    return first == second ? (int32_t)FLEX_RESULT_DRAW : (int32_t)(first < second);
}

FLEX_END_DECLS

#endif
