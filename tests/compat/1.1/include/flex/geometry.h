/* All that a front-end needs to draw and play any game without knowing it.
 *
 * A site is anything that holds a piece or takes a click. Ids run from 0 without gaps and are
 * stable. Neighbouring cells are 1 apart; x grows to the right and y downward, as on a screen. */
#ifndef FLEX_GEOMETRY_H
#define FLEX_GEOMETRY_H

#include <flex/game.h>

FLEX_BEGIN_DECLS

enum {
    FLEX_SITE_CELL = 0,   /**< a square tile */
    FLEX_SITE_CORNER = 1, /**< a point where lines or tiles meet */
    FLEX_SITE_HOLE = 2,   /**< a round hole, as on peg boards and the star */
    FLEX_SITE_SIDE = 3,   /**< a stroke from (x - dx, y - dy) to (x + dx, y + dy) */
    FLEX_SITE_HAND = 4,   /**< a pile of like pieces beside the board */
    FLEX_SITE_GATE = 5,   /**< a place beside the board where pieces enter or leave */
    FLEX_SITE_BUTTON = 6  /**< `pass`, `done`, `commit`...; it has no place */
};

enum {
    FLEX_SITE_DARK = 1, /**< the darker tile of a chequered board */
    FLEX_SITE_INERT = 2 /**< drawn, but never holds a piece */
};

typedef struct flex_site {
    uint32_t size;
    uint16_t id;
    uint16_t kind;     /**< a FLEX_SITE_ kind */
    const char *name;  /**< "d4", as move texts have it */
    const char *label; /**< a second name, such as a draughts square's number; or empty */
    float x, y;
    float dx, dy;
    uint32_t flags; /**< FLEX_SITE_DARK, FLEX_SITE_INERT */
    uint32_t reserved;
} flex_site;

/** Draw a shape that you do not know as a disc. */
enum {
    FLEX_SHAPE_DISC = 0,
    FLEX_SHAPE_KING = 1,
    FLEX_SHAPE_SQUARE = 2,
    FLEX_SHAPE_DIAMOND = 3,
    FLEX_SHAPE_TRIANGLE_UP = 4,
    FLEX_SHAPE_TRIANGLE_DOWN = 5,
    FLEX_SHAPE_RING = 6,
    FLEX_SHAPE_CROSS = 7,
    FLEX_SHAPE_BAR = 8, /**< lies along its side, and level on any other site */
    FLEX_SHAPE_PEG = 9,
    FLEX_SHAPE_POISON = 10,
    FLEX_SHAPE_MARKED = 11 /**< a disc with a dot: the piece that the rules single out now */
};

enum { FLEX_NOBODY = -1 };

/** A kind of piece. */
typedef struct flex_piece {
    uint32_t size;
    int32_t owner;    /**< a player's index, or FLEX_NOBODY */
    const char *name; /**< "black king" */
    uint32_t symbol;  /**< the ASCII character that stands for it in text */
    uint32_t shape;   /**< a FLEX_SHAPE_ value */
    uint32_t colour;  /**< 0xRRGGBB */
    uint32_t reserved;
} flex_piece;

typedef struct flex_player {
    uint32_t size;
    uint32_t colour;  /**< 0xRRGGBB */
    const char *name; /**< "Black", "Fox", "First" */
} flex_player;

/** A line drawn under the pieces. */
typedef struct flex_board_line {
    uint32_t size;
    int32_t owner; /**< the player in whose colour it is drawn, or FLEX_NOBODY */
    float x1, y1, x2, y2;
} flex_board_line;

/** A file's letter or a rank's number in the margin, centred on its place. */
typedef struct flex_caption {
    uint32_t size;
    float x, y;
    uint32_t reserved;
    const char *text;
} flex_caption;

enum {
    FLEX_REGION_CAMP = 0, /**< where a player starts */
    FLEX_REGION_GOAL = 1  /**< what a player must reach, or where he scores */
};

/** Sites to tint. A site may be in several regions. */
typedef struct flex_region {
    uint32_t size;
    uint32_t kind; /**< a FLEX_REGION_ value */
    int32_t owner; /**< a player's index, or FLEX_NOBODY */
    uint32_t reserved;
    uint8_t sites[FLEX_MAX_SITES]; /**< by id: 1 for a member */
} flex_region;

typedef struct flex_geometry {
    uint32_t size;
    uint32_t site_count;
    uint32_t piece_count;
    uint32_t line_count;
    uint32_t caption_count;
    uint32_t region_count;
    uint32_t commit;                /**< the id of the `commit` button, which every game has */
    float left, top, right, bottom; /**< a box round all that is drawn */
} flex_geometry;

/** The size of the board's description, which never changes during a game. @since 1.0 */
FLEX_API int32_t flex_game_geometry(const flex_game *game, flex_geometry *geometry,
                                    flex_error *error);

/** Describes one of the `site_count` sites. @since 1.0 */
FLEX_API int32_t flex_game_site(const flex_game *game, uint32_t id, flex_site *site,
                                flex_error *error);

/** Describes one of the `piece_count` kinds of piece. @since 1.0 */
FLEX_API int32_t flex_game_piece(const flex_game *game, uint32_t index, flex_piece *piece,
                                 flex_error *error);

/** A player's name and colour. @since 1.0 */
FLEX_API int32_t flex_game_player(const flex_game *game, uint32_t index, flex_player *player,
                                  flex_error *error);

/** Describes one of the `line_count` lines that are drawn. @since 1.0 */
FLEX_API int32_t flex_game_board_line(const flex_game *game, uint32_t index, flex_board_line *line,
                                      flex_error *error);

/** Describes one of the `caption_count` captions. @since 1.0 */
FLEX_API int32_t flex_game_caption(const flex_game *game, uint32_t index, flex_caption *caption,
                                   flex_error *error);

/** Describes one of the `region_count` regions. @since 1.0 */
FLEX_API int32_t flex_game_region(const flex_game *game, uint32_t index, flex_region *region,
                                  flex_error *error);

/** What stands on each site, by id: the kind of piece (-1 for none) and how many, which only a
 * hand has more than one of. `counts` may be NULL. Returns the number of sites. @since 1.0 */
FLEX_API int32_t flex_game_board(const flex_game *game, int16_t *pieces, uint16_t *counts,
                                 uint32_t capacity, flex_error *error);

/** Takes the clicks of a move so far (none at first) and writes the sites that may be clicked
 * next. When the clicks complete a move, there are none, and `move` gets it; until then it gets
 * FLEX_NO_MOVE. A move that begins another ends with a click on `commit`. Clicks that lead to no
 * move fail with FLEX_ERROR_ILLEGAL. @since 1.0 */
FLEX_API int32_t flex_game_click(const flex_game *game, const uint16_t *clicks,
                                 uint32_t click_count, uint16_t *next, uint32_t capacity,
                                 flex_move *move, flex_error *error);

/** Clicks that make a legal move, with the `commit` if it needs one. @since 1.0 */
FLEX_API int32_t flex_game_move_clicks(const flex_game *game, flex_move move, uint16_t *clicks,
                                       uint32_t capacity, flex_error *error);

/** The sites that the moving piece visits, start and end included, to animate a legal move. A
 * move that only places, takes or turns pieces has none: compare the boards. @since 1.0 */
FLEX_API int32_t flex_game_move_path(const flex_game *game, flex_move move, uint16_t *path,
                                     uint32_t capacity, flex_error *error);

/** The sites whose contents a legal move changes, hands included: those where flex_game_board will
 * differ. @since 1.1 */
FLEX_API int32_t flex_game_move_changes(const flex_game *game, flex_move move, uint16_t *sites,
                                        uint32_t capacity, flex_error *error);

FLEX_END_DECLS

#endif
