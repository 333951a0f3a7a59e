/* What a game's `configure` reads and fills: options, sizes and the board's description. Include
 * flex/rules.h.
 *
 * A call that is wrong (an unknown option, a bit used twice, too many of anything) is remembered
 * and fails flex_game_new with its cause, so `configure` need not check each one. Texts are
 * copied. */
#ifndef FLEX_SETUP_H
#define FLEX_SETUP_H

#include <flex/hooks.h>

FLEX_BEGIN_DECLS

typedef struct flex_setup flex_setup;

enum {
    FLEX_GRID_CHEQUERED = 1,       /**< a1's colour is dark */
    FLEX_GRID_CHEQUERED_LIGHT = 2, /**< a1's colour is light */
    FLEX_GRID_POINTS = 4,          /**< corners joined by lines, not tiles */
    FLEX_GRID_HOLES = 8,           /**< holes, not tiles */
    FLEX_GRID_RANK_1_ON_TOP = 16
};

/** A rectangle of sites a1, b1, ..., with captions. A site's bit is rank * stride + file, and its
 * place is x = file, y = height - 1 - rank, all counted from 0. */
typedef struct flex_grid {
    uint32_t size;
    uint32_t width, height; /**< up to 26 each */
    uint32_t stride;
    uint32_t flags; /**< FLEX_GRID_ bits */
    uint32_t reserved;
    const uint64_t *present;  /**< the bits that exist; NULL for all */
    const uint64_t *playable; /**< the bits that can hold a piece; NULL for all */
} flex_grid;

enum {
    FLEX_FIELD_INTEGER = 0, /**< from 0 to `max` */
    FLEX_FIELD_CHOICE = 1,  /**< the index of one of `choices`, which are parted by `|` */
    FLEX_FIELD_SITE = 2,    /**< a site's bit plus 1, or 0 for none */
    FLEX_FIELD_DERIVED = 3  /**< an integer that follows from the rest, so text leaves it out */
};

/** A number in flex_position beside the pieces. Position text has `name=value` unless it is 0. */
typedef struct flex_field {
    uint32_t size;
    uint32_t type; /**< a FLEX_FIELD_ value */
    const char *name;
    const char *choices;
    int32_t max;
    uint32_t reserved;
} flex_field;

/** The library's functions for `configure`. The inline functions below are the handy forms. */
typedef struct flex_setup_calls {
    uint32_t size;
    uint32_t reserved;
    /** An integer, a flag as 0 or 1, a choice's index, or letters as bits; 0 if unset. */
    int32_t (*option)(flex_setup *setup, const char *name);
    /** An option as text, or NULL if it is unset. */
    const char *(*option_text)(flex_setup *setup, const char *name);
    /** Writes a cell or cells option as FLEX_SITE_WORDS words of bits, once the sites are added,
     * and returns their number. */
    uint32_t (*option_cells)(flex_setup *setup, const char *name, uint64_t *bits);
    /** Gives an unset option the value that the other options imply. */
    void (*option_default)(flex_setup *setup, const char *name, const char *value);
    /** Says that an option does not apply, so that any value but its default is refused with
     * `reason`: "it needs players=1". */
    void (*option_unused)(flex_setup *setup, const char *name, const char *reason);
    void (*add_grid)(flex_setup *setup, const flex_grid *grid);
    /** Sites get their ids in the order in which they are added; `site->id` is not read. */
    void (*add_site)(flex_setup *setup, uint32_t bit, const flex_site *site);
    /** Gives a site a second name, which move texts may use too. */
    void (*label_site)(flex_setup *setup, uint32_t bit, const char *label);
    /** Makes a hand show as many of the `piece` as `field` holds. */
    void (*fill_hand)(flex_setup *setup, uint32_t bit, uint32_t piece, uint32_t field);
    /** Kinds of piece and fields are numbered from 0 in the order in which they are added. */
    void (*add_piece)(flex_setup *setup, const flex_piece *piece);
    void (*add_field)(flex_setup *setup, const flex_field *field);
    void (*add_line)(flex_setup *setup, const flex_board_line *line);
    void (*add_caption)(flex_setup *setup, const flex_caption *caption);
    /** `bits` is `words` words long; bits that are no site are ignored. */
    void (*add_region)(flex_setup *setup, uint32_t kind, int32_t owner, const uint64_t *bits,
                       uint32_t words);
    /** Players are First, Second... until named. Their colour is that of their first piece. */
    void (*name_player)(flex_setup *setup, uint32_t player, const char *name);
} flex_setup_calls;

enum {
    FLEX_STYLE_PRINT_LABELS = 1, /**< move texts use the sites' labels where they have them */
    FLEX_STYLE_PREFER_MCTS = 2,  /**< tree search plays this game better than alpha-beta */
    /** What `theory` proves is a way to stall, so the search plays without it and the solvers. */
    FLEX_STYLE_PLAY_UNPROVED = 4
};

struct flex_setup {
    uint32_t size;
    uint32_t players; /**< comes as the descriptor's `min_players` */
    const flex_setup_calls *calls;
    const void *user;        /**< the descriptor's */
    const flex_hooks *hooks; /**< comes as the descriptor's; some options may want others */
    uint32_t state_size;     /**< required */
    uint32_t compared_size;  /**< the leading bytes that repetition compares; 0 for all */
    uint32_t max_moves;      /**< required: a bound for every position that can be set up */
    uint32_t max_plies;      /**< a bound on the length of a game, or 0 */
    uint32_t traits;         /**< FLEX_TRAIT_ bits; a `quiet_limit` brings FLEX_TRAIT_ENDLESS */
    uint32_t style;          /**< FLEX_STYLE_ bits */
    uint64_t packed_limit;   /**< see the `pack` hook */
};

/** Colours that suit light and dark boards alike. */
enum {
    FLEX_BLACK = 0x26262b,
    FLEX_WHITE = 0xf4f1e8,
    FLEX_RED = 0xd6453d,
    FLEX_YELLOW = 0xf2c230,
    FLEX_BLUE = 0x2f6fd0,
    FLEX_GREEN = 0x2e9e5b,
    FLEX_PURPLE = 0x8e54c9,
    FLEX_ORANGE = 0xe8842c,
    FLEX_WOOD = 0xa8692f
};

static inline int32_t flex_setup_option(flex_setup *setup, const char *name) {
    return setup->calls->option(setup, name);
}

/** A cell or cells option as FLEX_SITE_WORDS words of bits, and their number. Add the sites first.
 */
static inline uint32_t flex_setup_cells(flex_setup *setup, const char *name, uint64_t *bits) {
    return setup->calls->option_cells(setup, name, bits);
}

static inline void flex_setup_name_player(flex_setup *setup, uint32_t player, const char *name) {
    setup->calls->name_player(setup, player, name);
}

static inline void flex_setup_grid(flex_setup *setup, uint32_t width, uint32_t height,
                                   uint32_t stride, uint32_t flags) {
    const flex_grid grid = {sizeof grid, width, height, stride, flags, 0, NULL, NULL};
    setup->calls->add_grid(setup, &grid);
}

static inline void flex_setup_site(flex_setup *setup, uint32_t bit, uint16_t kind, const char *name,
                                   float x, float y) {
    const flex_site site = {sizeof site, 0, kind, name, NULL, x, y, 0, 0, 0, 0};
    setup->calls->add_site(setup, bit, &site);
}

static inline void flex_setup_button(flex_setup *setup, uint32_t bit, const char *name) {
    flex_setup_site(setup, bit, FLEX_SITE_BUTTON, name, 0, 0);
}

static inline void flex_setup_piece(flex_setup *setup, int32_t owner, const char *name, char symbol,
                                    uint32_t shape, uint32_t colour) {
    const flex_piece piece = {sizeof piece, owner, name, (uint32_t)symbol, shape, colour, 0};
    setup->calls->add_piece(setup, &piece);
}

/** The usual pair: kind 0 is First's black `X`, kind 1 is Second's white `O`. */
static inline void flex_setup_two_armies(flex_setup *setup) {
    flex_setup_piece(setup, 0, "black piece", 'X', FLEX_SHAPE_DISC, FLEX_BLACK);
    flex_setup_piece(setup, 1, "white piece", 'O', FLEX_SHAPE_DISC, FLEX_WHITE);
}

static inline void flex_setup_field(flex_setup *setup, uint32_t type, const char *name, int32_t max,
                                    const char *choices) {
    const flex_field field = {sizeof field, type, name, choices, max, 0};
    setup->calls->add_field(setup, &field);
}

static inline void flex_setup_line(flex_setup *setup, int32_t owner, float x1, float y1, float x2,
                                   float y2) {
    const flex_board_line line = {sizeof line, owner, x1, y1, x2, y2};
    setup->calls->add_line(setup, &line);
}

/** A region on a board of up to 64 bits. */
static inline void flex_setup_region(flex_setup *setup, uint32_t kind, int32_t owner,
                                     uint64_t bits) {
    setup->calls->add_region(setup, kind, owner, &bits, 1);
}

FLEX_END_DECLS

#endif
