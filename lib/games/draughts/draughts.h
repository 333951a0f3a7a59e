/* What the files of the draughts family share: the configured game, the state and the move.
 *
 *     forms.h, geometry.h             the table of forms, and the layouts of the boards
 *     generator.h                     move generation, on short_moves.h and captures.h
 *     evaluation.h, ordering.h        what the search needs
 *     specialise.h                    the hooks of one form, with its rules as constants
 *     general.c                       the hooks for any options, with huffing and optional capture
 *     simd_perft.h, simd_playouts.h   four boards at a time with AVX2
 *
 * The files that are declared at the end of this one are compiled once, whatever the processor. */
#ifndef FLEX_GAMES_DRAUGHTS_H
#define FLEX_GAMES_DRAUGHTS_H

#include "games/draughts/forms.h"

enum { LARGEST_ARMY = 20, MOST_SQUARES = 50 };
enum { FEATURES = 30, WEIGHT_UNIT = 4 /* to a point of evaluation */, SQUARE_BITS = 4 };

/* What each of the features in features.h is worth on a full board and on an empty one. */
typedef struct feature_weights {
    int16_t early[FEATURES];
    int16_t late[FEATURES];
} feature_weights;

typedef struct draughts_config {
    form rules;              /* the game's row, as the options have changed it */
    const flex_hooks *hooks; /* those that play it */
    feature_weights weights;
    uint64_t square_values[2][SQUARE_BITS]; /* of a man, by colour: one board for each bit */
    uint64_t start[2];                      /* by colour */
    uint32_t max_moves;
    bool giveaway;
    bool huffing;
    bool optional_capture;
    uint8_t squares;                   /* how many are numbered */
    uint8_t number_of[64];             /* 0 for a cell without one */
    uint8_t cell_of[MOST_SQUARES + 1]; /* by number */
} draughts_config;

/* In a file that defines DRAUGHTS_FORM the rules are constants, so tests of them cost nothing. */
FLEX_INLINE const form *rules_of(const draughts_config *config) {
#ifdef DRAUGHTS_FORM
    (void)config;
    return &forms[DRAUGHTS_FORM];
#else
    return &config->rules;
#endif
}

enum {
    BLACK_TO_MOVE = 1,
    HAD_KING = 2, /* shifted left by the colour; kept only for the double score */
    JUDGING = 8,  /* huffing: the last move was a fault */
    FORCED = 16,  /* huffing: a fault was taken back, and no other is allowed now */
    DRAWN = 32    /* the count of a drawn ending has run out */
};

/* `own` belongs to the player to move. */
typedef struct board {
    uint64_t own, enemy, kings, flags;
} board;

/* A fault is a move that misses a compulsory capture. This is what it takes to undo one. */
typedef struct fault {
    uint64_t taken;
    uint32_t taken_kings; /* one bit for each bit of `taken` */
    uint8_t from, to;
    uint8_t crowned;
    uint8_t first_king; /* it set HAD_KING */
} fault;

/* The state under the general hooks, and of the forms with drawn endings. That of the others is a
 * bare board. Repetition compares only the board. No game has both huffing and drawn endings. */
typedef struct full_state {
    board now;
    union {
        fault pending;       /* zero unless JUDGING */
        uint64_t plies_left; /* to the draw; zero outside a drawn ending */
    };
} full_state;

FLEX_INLINE int32_t popcount(uint64_t bits) { return (int32_t)flex_count(bits); }

FLEX_INLINE uint32_t colour_to_move(const board *at) { return at->flags & BLACK_TO_MOVE; }

FLEX_INLINE uint64_t army_of(const board *at, uint32_t colour) {
    return colour == colour_to_move(at) ? at->own : at->enemy;
}

/* Player 0 is the one who begins. */
FLEX_INLINE uint32_t player_of(const form *rules, uint32_t colour) {
    return colour ^ (uint32_t)rules->black_begins;
}

FLEX_INLINE uint32_t colour_of(const form *rules, uint32_t player) {
    return player_of(rules, player);
}

FLEX_INLINE uint32_t army_limit(const form *rules) {
    if (is_10x10(&rules->grid)) {
        return LARGEST_ARMY;
    }
    return rules->grid.orthogonal ? 16 : 12;
}

FLEX_INLINE uint64_t empty_cells(const form *rules, const board *at) {
    return rules->grid.cells ^ at->own ^ at->enemy;
}

FLEX_INLINE uint64_t crowning_rank(const form *rules, const board *at) {
    return far_rank(&rules->grid, colour_to_move(at));
}

/* A move has its start in the low byte and its end in the high one. Between them are the captured
 * pieces: the cells themselves, which on a diagonal board are never at the edge, or else one bit
 * for each of the enemy's pieces. */
enum {
    MOVE_CROWNS_ON_THE_WAY = 0x40, /* only where the end is not on the far rank */
    MOVE_IS_FAULT = 0x80
};

/* The answer to a fault, in the top two bits of a move. A huff has its cell as the start. */
typedef enum answer { NO_ANSWER, ACCEPT, FORCE, HUFF } answer;

FLEX_INLINE flex_move plain_move(uint32_t from, uint32_t to) { return from | (flex_move)to << 56; }
FLEX_INLINE flex_move answer_move(answer kind) { return (flex_move)kind << 62; }
FLEX_INLINE uint32_t move_from(flex_move move) { return move & 63; }
FLEX_INLINE uint32_t move_to(flex_move move) { return (move >> 56) & 63; }
FLEX_INLINE answer move_answer(flex_move move) { return (answer)(move >> 62); }
FLEX_INLINE uint64_t capture_bits(flex_move move) { return move & UINT64_C(0x00ffffffffffff00); }

FLEX_INLINE uint64_t move_taken(const form *rules, const board *at, flex_move move) {
    return rules->grid.orthogonal ? flex_deposit(capture_bits(move) >> 8, at->enemy)
                                  : capture_bits(move);
}

/* The buttons' bits follow the cells', in the order of the answers. */
FLEX_INLINE uint32_t answer_button(answer kind) { return 63 + (uint32_t)kind; }

/* The board before the pending fault. */
static inline board take_back(const full_state *state) {
    const board *now = &state->now;
    const fault *undone = &state->pending;
    const uint64_t from = flex_bit(undone->from);
    const uint64_t to = flex_bit(undone->to);
    const bool was_king = (now->kings & to) && !undone->crowned;
    const uint32_t offender = colour_to_move(now) ^ 1;
    const uint64_t dropped = JUDGING | (undone->first_king ? HAD_KING << offender : 0);
    return (board){.own = now->enemy ^ from ^ to,
                   .enemy = now->own | undone->taken,
                   .kings = (now->kings & ~to) | (was_king ? from : 0) |
                            flex_deposit(undone->taken_kings, undone->taken),
                   .flags = (now->flags ^ BLACK_TO_MOVE) & ~dropped};
}

/* setup.c. It keeps `setup->hooks` where they can play the options, and else chooses `general`. */
int32_t flex_draughts_configure(flex_setup *setup, draughts_config *config,
                                const flex_hooks *general, flex_error *error);

/* layout.c */
void flex_draughts_describe(flex_setup *setup, const draughts_config *config);

/* endings.c: how many plies this board may be played on before it is drawn, or NO_LIMIT. */
enum { LONGEST_ENDING = 32, SHORTEST_ENDING = 10 /* but for the Turkish */, NO_LIMIT = 255 };
uint32_t flex_draughts_ending_limit(const form *rules, uint64_t own, uint64_t enemy,
                                    uint64_t kings);

/* position.c */
void flex_draughts_start(const void *config, void *state);
int32_t flex_draughts_result(const void *config, const void *state, const char **reason);
void flex_draughts_scores(const void *config, const void *state, int32_t *scores);
void flex_draughts_add_fields(flex_setup *setup, const draughts_config *config);
void flex_draughts_get_position(const void *config, const void *state, flex_position *position);
int32_t flex_draughts_set_position(const void *config, const flex_position *position, void *state,
                                   flex_error *error);
/* How many plies of a drawn ending have been played. */
uint32_t flex_draughts_ending_plies(const draughts_config *config, const void *state);
/* Checks a described position and makes it a state. HAD_KING need not be given for a side that has
 * a king, and does not count a crowning by the pending fault. */
int32_t flex_draughts_build(const draughts_config *config, const full_state *described,
                            uint32_t ending_plies, void *state, flex_error *error);

/* fen.c */
void flex_draughts_format_position(const void *config, const void *state, char *text);
int32_t flex_draughts_parse_position(const void *config, const char *text, void *state,
                                     flex_error *error);

/* notation.c */
void flex_draughts_gesture(const void *config, const void *state, flex_move move,
                           flex_gesture *gesture);
int32_t flex_draughts_parse_move(const void *config, const void *state, const char *text,
                                 flex_move *move, flex_error *error);

/* messages.c */
void flex_draughts_prompt(const void *config, const void *state, flex_message *message);
void flex_draughts_click_purpose(const void *config, const void *state, flex_move move,
                                 uint32_t index, uint32_t bit, flex_message *message);
int32_t flex_draughts_interpret(const void *config, const void *state, const uint16_t *bits,
                                uint32_t count, flex_move *move, flex_error *error);

/* The hooks that are the same in every table. */
#define DRAUGHTS_SHARED_HOOKS                                                                      \
    .size = sizeof(flex_hooks), .start = flex_draughts_start, .result = flex_draughts_result,      \
    .gesture = flex_draughts_gesture, .get_position = flex_draughts_get_position,                  \
    .set_position = flex_draughts_set_position, .parse_move = flex_draughts_parse_move,            \
    .interpret = flex_draughts_interpret, .format_position = flex_draughts_format_position,        \
    .parse_position = flex_draughts_parse_position, .prompt = flex_draughts_prompt,                \
    .click_purpose = flex_draughts_click_purpose

#endif
