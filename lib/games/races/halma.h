/* The rules of one halma, whatever the width of its bitboards.
 *
 * A cell's bit is rank * stride + file. The star is the same grid without the north-east diagonal,
 * each row set half a cell to the right of the one below. */
#ifndef FLEX_GAMES_HALMA_H
#define FLEX_GAMES_HALMA_H

#include "games/builtin.h"

#include <stdlib.h>

enum { HALMA_STRIDE_64 = 8, HALMA_STRIDE_128 = 11, HALMA_STRIDE_256 = 16 };

/* Sets of directions: east, north, north-west and north-east, each followed by its opposite. */
enum {
    HALMA_STRAIGHT = 0x0f,
    HALMA_SOUTH = 0x08,
    HALMA_NORTH = 0x04,
    HALMA_DIAGONALLY_UP = 0x50,
    HALMA_DIAGONALLY_DOWN = 0xa0,
    HALMA_SIX_WAYS = 0x3f,
    HALMA_EIGHT_WAYS = 0xff
};

/* A move is 256 * start + end. The pass is also the bit of its button. */
enum { HALMA_PASS = 1 << 16, HALMA_PASS_BUTTON = 256 };

/* Ranks, files and the two kinds of diagonal of a board up to 17 across. */
enum { HALMA_SPAN = 17, HALMA_LINES = 2 * HALMA_SPAN + 2 * (2 * HALMA_SPAN - 1) };

/* For each line, a bit for every place where a jump cannot land: a piece, or off the board. */
typedef struct halma_lines {
    uint32_t blocked[HALMA_LINES];
} halma_lines;

typedef struct halma_cell {
    uint8_t file, rank;
    uint8_t cost[FLEX_MAX_PLAYERS]; /* about 10 for each step still to go */
} halma_cell;

typedef struct halma_rules {
    flex_b256 board;
    flex_b256 open[8]; /* the cells with a neighbour in each direction */
    flex_b256 goals[FLEX_MAX_PLAYERS];
    uint16_t stride;
    uint16_t last_cell; /* a half turn takes cell i to last_cell - i */
    uint8_t players;
    uint8_t armies; /* as many as players, but two for one player with `exchange` */
    uint8_t men;
    uint8_t directions;
    uint8_t advancing;    /* the directions that do not lower a cell's level */
    uint8_t max_landings; /* of one piece's chains, which keep to one of four lattices */
    bool mirror_jumps;
    bool retreat;
    bool steps; /* or only jumps */
    bool symmetric;
    bool usual_camps; /* no `camp` was given */
    halma_cell cells[];
} halma_rules;

#define HALMA_CONFIG_SIZE(cell_count) (sizeof(halma_rules) + (cell_count) * sizeof(halma_cell))

/* With mirror jumps, the lines of the empty board follow the cells. */
#define HALMA_MIRROR_CONFIG_SIZE (HALMA_CONFIG_SIZE(256) + sizeof(halma_lines))

FLEX_INLINE const halma_lines *halma_edges(const halma_rules *rules) {
    return (const halma_lines *)((const char *)rules + HALMA_CONFIG_SIZE(256));
}

/* A row of the table of rules. */
enum { HALMA_STAR, HALMA_SQUARE, HALMA_WEDGE, HALMA_PLATONIC };
typedef struct halma_variant {
    uint32_t layout;
    uint32_t first_file; /* of a wedge, which is a triangle of dark cells on rank 1 */
    bool forward;        /* pieces only advance diagonally */
} halma_variant;

#define HALMA_CAMP_OPTION                                                                          \
    FLEX_CELLS_OPTION("camp", NULL,                                                                \
                      "First's camp, in place of the usual one; the other camps and the goals "    \
                      "are the same shape, turned")

FLEX_INLINE int32_t halma_step(int32_t stride, uint32_t direction) {
    const int32_t forward[4] = {1, stride, stride - 1, stride + 1};
    return direction % 2 ? -forward[direction / 2] : forward[direction / 2];
}

FLEX_INLINE flex_move halma_move(uint32_t from, uint32_t to) { return UINT64_C(256) * from + to; }
FLEX_INLINE uint32_t halma_from(flex_move move) { return (uint32_t)(move >> 8) & 255; }
FLEX_INLINE uint32_t halma_to(flex_move move) { return (uint32_t)move & 255; }

FLEX_INLINE bool halma_is_star(const halma_rules *rules) {
    return rules->directions == HALMA_SIX_WAYS;
}

FLEX_INLINE void halma_mark(flex_b256 *cells, uint32_t cell) {
    cells->words[cell / 64] |= flex_bit(cell % 64);
}

FLEX_INLINE int32_t halma_ranks(const halma_rules *rules) {
    return rules->cells[rules->last_cell].rank + 1;
}

/* How far on a cell is for First, as `retreat` measures it. */
FLEX_INLINE int32_t halma_level(const halma_rules *rules, uint32_t cell) {
    return rules->cells[cell].rank + (halma_is_star(rules) ? 0 : rules->cells[cell].file);
}

/* A cell's image in the line from First's camp to his goal. Cell 0 is the tip of that camp. */
FLEX_INLINE uint32_t halma_image(const halma_rules *rules, uint32_t cell) {
    const uint32_t file = rules->cells[cell].file;
    const uint32_t rank = rules->cells[cell].rank;
    return halma_is_star(rules) ? cell + 2U * rules->cells[0].file - 2 * file - rank
                                : file * rules->stride + rank;
}

/* The steps between two cells on an empty board. */
FLEX_INLINE int32_t halma_distance(const halma_rules *rules, uint32_t a, uint32_t b) {
    const int32_t files = rules->cells[a].file - rules->cells[b].file;
    const int32_t ranks = rules->cells[a].rank - rules->cells[b].rank;
    const int32_t longer = abs(files) > abs(ranks) ? abs(files) : abs(ranks);
    const int32_t slanted = halma_is_star(rules) ? abs(files + ranks) : 0;
    return longer > slanted ? longer : slanted;
}

/* Reads the options of the variant in `setup->user`, and describes its board. */
int32_t FLEX_PATH(flex_halma_lay_out)(flex_setup *setup, halma_rules *rules, flex_error *error);

/* Finds each army's goal and the cells' costs on a board that is laid out, or refuses the camps.
 * `seats` has a digit for each army: its point or corner, clockwise from First's. */
int32_t FLEX_PATH(flex_halma_find_goals)(flex_setup *setup, halma_rules *rules, const char *seats,
                                         flex_error *error);

/* Each chooses the hooks and the state's size for a board that fits its bitboards. */
void FLEX_PATH(flex_halma_choose_hooks_64)(flex_setup *setup, const halma_rules *rules);
void FLEX_PATH(flex_halma_choose_hooks_128)(flex_setup *setup, const halma_rules *rules);
void FLEX_PATH(flex_halma_choose_hooks_256)(flex_setup *setup, const halma_rules *rules);
extern const flex_hooks FLEX_PATH(flex_halma_hooks_64);
extern const flex_hooks FLEX_PATH(flex_halma_hooks_128);
extern const flex_hooks FLEX_PATH(flex_halma_hooks_256);

#define HALMA_MOVES_TEXT                                                                           \
    "A move is one step to an empty neighbouring cell, or a chain of jumps, which you may stop "   \
    "at any point. A chain never lands twice on one cell or on its start. Nothing is captured. "   \
    "Ruling: a player with no move passes.\n\n"
#define HALMA_SHORT_JUMP_TEXT                                                                      \
    "A short jump passes one neighbouring piece, of any colour, to the empty cell just beyond. "
#define HALMA_MIRROR_JUMP_TEXT                                                                     \
    "A mirror jump passes one piece of any colour, at any distance along a line, and lands as "    \
    "far beyond it; all other cells on the way must be empty. "
#define HALMA_FILLED_GOAL_TEXT                                                                     \
    "Ruling, so that staying at home does not pay: you win when, after your own move or pass, "    \
    "every cell of your goal is occupied and at least one holds a piece of yours."

#endif
