/* What the blocking and capturing games share: two armies on a board of up to 8 by 8. */
#ifndef FLEX_GAMES_COMMON_DUEL_H
#define FLEX_GAMES_COMMON_DUEL_H

#include "games/common/directions.h"
#include "games/common/hook_parts.h"
#include "games/common/move_groups.h"

typedef struct duel {
    uint64_t own; /* the mover's pieces */
    uint64_t other;
    uint32_t mover;
    uint32_t phase; /* 0 for an ordinary turn */
} duel;

typedef struct duel_board {
    uint64_t cells; /* those that can hold a piece */
    uint64_t start[2];
    uint32_t width, height;
    uint32_t largest_army; /* that a position may have */
} duel_board;

/* The sites beside the board. */
enum { DUEL_BUTTON = 64, DUEL_HAND = 65 };

FLEX_INLINE uint64_t duel_army(const duel *position, uint32_t player) {
    return player == position->mover ? position->own : position->other;
}

FLEX_INLINE uint64_t duel_empty(const duel_board *board, const duel *position) {
    return board->cells & ~(position->own | position->other);
}

/* The cells of a square board that are at least `margin` away from its edge. */
FLEX_INLINE uint64_t inner_cells(const duel_board *board, uint32_t margin) {
    return flex_rectangle(board->width - 2 * margin, board->width - 2 * margin) << 9 * margin;
}

/* The position once the mover has toggled `moved` in his own pieces and taken `captured`. */
FLEX_INLINE duel duel_after(const duel *position, uint64_t moved, uint64_t captured) {
    return (duel){position->other & ~captured, position->own ^ moved, position->mover ^ 1, 0};
}

FLEX_INLINE uint32_t capture_effect(uint64_t captured) {
    return captured ? FLEX_PROGRESS | FLEX_IRREVERSIBLE : FLEX_QUIET;
}

FLEX_INLINE duel duel_least_image(const duel_board *board, const duel *position, uint32_t images) {
    duel least = *position;
    uint64_t image[2];
    least_image((const uint64_t[]){least.own, least.other}, images, board->width, board->height,
                image);
    least.own = image[0];
    least.other = image[1];
    return least;
}

/* Hooks. They fit any config that opens with a duel_board. */

static inline void duel_start(const void *config, void *state) {
    const duel_board *board = config;
    *(duel *)state = (duel){board->start[0], board->start[1], 0, 0};
}

static inline uint32_t duel_mover(const void *config, const void *state) {
    (void)config;
    return ((const duel *)state)->mover;
}

static inline void duel_get_position(const void *config, const void *state,
                                     flex_position *position) {
    (void)config;
    position->pieces[0][0] = duel_army(state, 0);
    position->pieces[1][0] = duel_army(state, 1);
}

static inline int32_t check_armies(const flex_position *position, uint32_t first_limit,
                                   uint32_t second_limit, flex_error *error) {
    for (uint32_t player = 0; player < 2; player++) {
        const uint32_t count = flex_count(position->pieces[player][0]);
        const uint32_t limit = player ? second_limit : first_limit;
        if (count > limit) {
            return FLEX_REFUSE(
                error, FLEX_ERROR_POSITION,
                player ? FLEX_PHRASE("second-too-many",
                                     "the second player has {0} pieces, but may have at most {1}")
                       : FLEX_PHRASE("first-too-many",
                                     "the first player has {0} pieces, but may have at most {1}"),
                flex_number(count).text, flex_number(limit).text);
        }
    }
    return FLEX_OK;
}

static inline duel duel_of(const flex_position *position) {
    const uint32_t mover = position->mover;
    return (duel){position->pieces[mover][0], position->pieces[mover ^ 1][0], mover, 0};
}

/* For games in which no army grows. */
static inline int32_t duel_set_position(const void *config, const flex_position *position,
                                        void *state, flex_error *error) {
    const duel_board *board = config;
    *(duel *)state = duel_of(position);
    return check_armies(position, board->largest_army, board->largest_army, error);
}

static inline void duel_count_pieces(const void *config, const void *state, int32_t *scores) {
    (void)config;
    scores[0] = signed_count(duel_army(state, 0));
    scores[1] = signed_count(duel_army(state, 1));
}

static inline int32_t duel_more_pieces(const void *config, const void *state, const char **reason) {
    (void)config;
    *reason =
        FLEX_PHRASE("pieces-counted", "the player to move has no move, and the pieces are counted");
    return flex_higher_score(signed_count(duel_army(state, 0)), signed_count(duel_army(state, 1)));
}

/* Lays out a board whose armies fill the `rows` outer ranks. */
static inline void duel_configure(flex_setup *setup, duel_board *board, uint32_t width,
                                  uint32_t height, uint32_t rows, uint32_t grid_flags) {
    const uint64_t home = rows ? flex_rectangle(width, rows) : 0;
    *board = (duel_board){flex_rectangle(width, height),
                          {home, flex_mirror_ranks(home, height)},
                          width,
                          height,
                          flex_count(home)};
    flex_setup_grid(setup, width, height, 8, grid_flags);
    flex_setup_two_armies(setup);
    setup->state_size = sizeof(duel);
}

/* Where the `start` option replaces our layout, its armies may be larger: up to half the board. */
static inline void duel_allow_larger_start(flex_setup *setup, duel_board *board) {
    if (setup->calls->option_text(setup, "start")) {
        board->largest_army = flex_count(board->cells) / 2;
    }
}

/* Lays out a chequered board, with play on those of its cells that are in `cells`. */
static inline void duel_configure_chessboard(flex_setup *setup, duel_board *board, uint32_t size,
                                             uint64_t cells, uint64_t first, uint64_t second) {
    cells &= flex_rectangle(size, size);
    *board = (duel_board){
        cells, {first & cells, second & cells}, size, size, flex_count(second & cells)};
    const uint64_t playable[FLEX_SITE_WORDS] = {cells};
    const flex_grid grid = {sizeof grid, size, size, 8, FLEX_GRID_CHEQUERED, 0, NULL, playable};
    setup->calls->add_grid(setup, &grid);
    setup->state_size = sizeof(duel);
}

#endif
