/* What the files of Reversi and Othello share. */
#ifndef FLEX_GAMES_REVERSI_STATE_H
#define FLEX_GAMES_REVERSI_STATE_H

#include "games/builtin.h"
#include "games/reversi/discs.h"
#include "kernels/exact_solver.h"

enum { REVERSI_HAND = 32, REVERSI_MAX_MOVES = 64, REVERSI_MAX_PLIES = 128 };

typedef struct reversi_config {
    /* The game of the booklet: the board starts empty and each player has discs for half of it. */
    bool classic;
    uint32_t size;
    uint64_t cells, centre;
    uint64_t corners, edge; /* only on a small board */
} reversi_config;

typedef struct reversi_state {
    discs board;
    /* The mover, plus twice the discs in his hand (0 in Othello). The other player holds a disc for
     * each empty cell beyond those. */
    uint64_t turn;
} reversi_state;

FLEX_INLINE uint32_t reversi_mover(const reversi_state *state) { return state->turn & 1; }

FLEX_INLINE uint32_t reversi_own_hand(const reversi_state *state) {
    return (uint32_t)(state->turn >> 1);
}

FLEX_INLINE uint32_t reversi_other_hand(const reversi_state *state) {
    return flex_count(discs_empty(state->board)) - reversi_own_hand(state);
}

FLEX_INLINE uint64_t reversi_discs_of(const reversi_state *state, uint32_t player) {
    return player == reversi_mover(state) ? state->board.own : state->board.other;
}

static inline void reversi_scores(const void *config, const void *state, int32_t *counts) {
    (void)config;
    counts[0] = (int32_t)flex_count(reversi_discs_of(state, 0));
    counts[1] = (int32_t)flex_count(reversi_discs_of(state, 1));
}

FLEX_INLINE int32_t reversi_result(int32_t lead, const char **reason) {
    *reason =
        lead ? FLEX_PHRASE("more-discs", "more discs") : FLEX_PHRASE("equal-discs", "equal discs");
    return flex_higher_score(lead, 0);
}

/* messages.c. `placements` are the cells where the mover may place a disc. */
#define reversi_explain FLEX_PATH(flex_reversi_explain)
#define reversi_prompt FLEX_PATH(flex_reversi_prompt)
int32_t reversi_explain(const reversi_config *rules, const reversi_state *now, uint64_t placements,
                        const uint16_t *bits, uint32_t count, flex_error *error);
void reversi_prompt(const void *config, const void *state, flex_message *message);

/* position.c */
#define reversi_get_position FLEX_PATH(flex_reversi_get_position)
#define reversi_set_position FLEX_PATH(flex_reversi_set_position)
#define reversi_format_position FLEX_PATH(flex_reversi_format_position)
#define reversi_parse_position FLEX_PATH(flex_reversi_parse_position)
void reversi_get_position(const void *config, const void *state, flex_position *position);
int32_t reversi_set_position(const void *config, const flex_position *position, void *state,
                             flex_error *error);
void reversi_format_position(const void *config, const void *state, char *text);
int32_t reversi_parse_position(const void *config, const char *text, void *state,
                               flex_error *error);

/* endgame.c, for Othello alone. */
#define reversi_endgame FLEX_PATH(flex_othello_endgame)
extern const flex_exact_solver reversi_endgame;

#ifdef __AVX2__
/* lanes.c, for Othello alone. The random games are never cut off. */
uint64_t flex_othello_perft_in_lanes(flex_perft_run *run, discs board, uint32_t depth);
void flex_othello_playouts_in_lanes(flex_playout_run *run, uint64_t first, uint64_t count);
#endif

#endif
