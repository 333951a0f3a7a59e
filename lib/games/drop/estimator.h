/* A small neural network that guesses how a drop game's goal will turn out: the chance of a proof,
 * and its size if there is one. It only guides the search, so no result depends on it. */
#ifndef FLEX_GAMES_DROP_ESTIMATOR_H
#define FLEX_GAMES_DROP_ESTIMATOR_H

#include "games/drop/float_lanes.h"
#include "games/drop/goal.h"

enum {
    DROP_ROW_SLOTS = DROP_DIRECTIONS * 64,
    DROP_ROW_KINDS = 2 * 16 + 3, /* which cells one side holds, and three parts in zugzwang */
    DROP_CELL_KINDS = 3,         /* a landing, and a threat of either side */
    DROP_INPUTS = DROP_ROW_SLOTS * DROP_ROW_KINDS + 64 * DROP_CELL_KINDS + DROP_MAX_FILES + 1,
    DROP_WIDE_UNITS = 128,
    DROP_NARROW_UNITS = 16
};

typedef struct drop_sums {
    drop_lanes of[DROP_WIDE_UNITS / DROP_LANES];
} drop_sums;

/* The layers after the first. Both of the outputs see both of the hidden layers. */
typedef struct drop_upper_layers {
    drop_sums wide_to_narrow[DROP_NARROW_UNITS], wide_to_output[2];
    float narrow_to_output[2][DROP_NARROW_UNITS];
    float narrow_biases[DROP_NARROW_UNITS], output_biases[2];
} drop_upper_layers;

typedef struct drop_estimator {
    drop_sums inputs[DROP_INPUTS];
    drop_upper_layers upper[2]; /* by mover */
} drop_estimator;

/* Both are logarithms to the base 2. */
typedef struct drop_estimate {
    float risk; /* of 1 over the chance */
    float size;
} drop_estimate;

/* The attacker plays the move for which this is least: a proof may be 16 times as large if it is
 * twice as likely. */
FLEX_INLINE float drop_estimate_cost(drop_estimate estimate) {
    return estimate.size + 4 * estimate.risk;
}

/* From 0 up to 1. */
FLEX_INLINE float drop_uniform(uint64_t *random) {
    return (float)(flex_random(random) >> 40) / (1 << 24);
}

void FLEX_PATH(flex_drop_estimator_start)(drop_estimator *estimator, uint64_t *random);

/* The first layer's sums over the inputs that a move changes few of. */
void FLEX_PATH(flex_drop_sum)(const drop_estimator *estimator, const drop_config *config,
                              drop_goal goal, drop_sums *sums);

/* The same after the move to `cell`, from those of `goal`. */
void FLEX_PATH(flex_drop_sum_after)(const drop_estimator *estimator, const drop_config *config,
                                    drop_goal goal, const drop_sums *sums, uint32_t cell,
                                    drop_sums *next);

drop_estimate FLEX_PATH(flex_drop_estimate)(const drop_estimator *estimator,
                                            const drop_config *config, drop_goal goal,
                                            const drop_sums *sums);

/* One step of gradient descent towards `chance` and `size`. Returns how far off the chance was. */
float FLEX_PATH(flex_drop_learn)(drop_estimator *estimator, const drop_config *config,
                                 drop_goal goal, float chance, float size, float rate);

#endif
