/* The forms of draughts, as rows of one table. */
#ifndef FLEX_GAMES_DRAUGHTS_FORMS_H
#define FLEX_GAMES_DRAUGHTS_FORMS_H

#include "games/draughts/geometry.h"

/* A capture's precedence is one number whose fields, from the top, are the Italian priorities. A
 * form's `priorities` masks out the ones that it lacks. */
enum {
    MOST_PIECES = 0x1f000000,
    WITH_A_KING = 0x00800000,
    MOST_KINGS = 0x001f0000,
    KINGS_SOONEST = 0x0000ffff
};

/* The corner at which the PDN square numbers start. */
typedef enum numbering { UNNUMBERED, FROM_TOP_LEFT, FROM_BOTTOM_RIGHT } numbering;

/* The trained weights in weights.h. Forms that are played alike share them. */
typedef enum weight_set {
    NO_WEIGHTS,
    ENGLISH_WEIGHTS,
    SPANISH_WEIGHTS,
    ITALIAN_WEIGHTS,
    RUSSIAN_WEIGHTS,
    TURKISH_WEIGHTS,
    WEIGHT_SETS
} weight_set;

/* Whose list of drawn endings applies; see endings.c. */
typedef enum ending_list {
    NO_ENDINGS,
    INTERNATIONAL_ENDINGS,
    BRAZILIAN_ENDINGS,
    POOL_ENDINGS,
    TURKISH_ENDINGS
} ending_list;

typedef struct form {
    geometry grid;
    uint32_t priorities;
    numbering numbers;
    weight_set weights;
    ending_list endings;
    bool drawn_endings; /* the list is in force */
    bool black_begins;
    bool corner_start;
    bool men_capture_backward;
    bool men_spare_kings;
    bool flying_kings;
    bool crown_at_once; /* a man that reaches the far rank in mid-capture goes on as a king */
    bool double_score;
} form;

enum {
    ENGLISH,
    DIAGONAL,
    SPANISH,
    ITALIAN,
    SHASKI,
    RUSSIAN,
    TURKISH,
    INTERNATIONAL,
    BRAZILIAN,
    POOL
};

static const form forms[] = {
    [ENGLISH] = {.grid = {GRID_8(A1_COLOUR)},
                 .numbers = FROM_TOP_LEFT,
                 .weights = ENGLISH_WEIGHTS,
                 .black_begins = true},
    [DIAGONAL] = {.grid = {GRID_8(A1_COLOUR)},
                  .numbers = FROM_TOP_LEFT,
                  .weights = ENGLISH_WEIGHTS,
                  .black_begins = true,
                  .corner_start = true},
    [SPANISH] = {.grid = {GRID_8(B1_COLOUR)},
                 .priorities = MOST_PIECES | MOST_KINGS,
                 .numbers = FROM_BOTTOM_RIGHT,
                 .weights = SPANISH_WEIGHTS,
                 .flying_kings = true},
    [ITALIAN] = {.grid = {GRID_8(B1_COLOUR)},
                 .priorities = MOST_PIECES | WITH_A_KING | MOST_KINGS | KINGS_SOONEST,
                 .numbers = FROM_TOP_LEFT,
                 .weights = ITALIAN_WEIGHTS,
                 .men_spare_kings = true,
                 .double_score = true},
    [SHASKI] = {.grid = {GRID_8(B1_COLOUR)}, .weights = ENGLISH_WEIGHTS, .crown_at_once = true},
    [RUSSIAN] = {.grid = {GRID_8(A1_COLOUR)},
                 .weights = RUSSIAN_WEIGHTS,
                 .men_capture_backward = true,
                 .flying_kings = true,
                 .crown_at_once = true},
    [TURKISH] = {.grid = {GRID_8(UINT64_MAX), .orthogonal = true},
                 .priorities = MOST_PIECES,
                 .weights = TURKISH_WEIGHTS,
                 .endings = TURKISH_ENDINGS,
                 .flying_kings = true,
                 .crown_at_once = true},
    [INTERNATIONAL] = {.grid = {GRID_10},
                       .priorities = MOST_PIECES,
                       .numbers = FROM_TOP_LEFT,
                       .endings = INTERNATIONAL_ENDINGS,
                       .drawn_endings = true,
                       .men_capture_backward = true,
                       .flying_kings = true},
    [BRAZILIAN] = {.grid = {GRID_8(A1_COLOUR)},
                   .priorities = MOST_PIECES,
                   .endings = BRAZILIAN_ENDINGS,
                   .drawn_endings = true,
                   .men_capture_backward = true,
                   .flying_kings = true},
    [POOL] = {.grid = {GRID_8(A1_COLOUR)},
              .numbers = FROM_TOP_LEFT,
              .endings = POOL_ENDINGS,
              .drawn_endings = true,
              .black_begins = true,
              .men_capture_backward = true,
              .flying_kings = true},
};

#endif
