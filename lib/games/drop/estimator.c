#include "games/drop/estimator.h"

#include <math.h>
#include <string.h>

enum {
    FIRST_PART = 2 * 16, /* among a row's kinds */
    FIRST_CELL_INPUT = DROP_ROW_SLOTS * DROP_ROW_KINDS,
    FIRST_SPARES_INPUT = FIRST_CELL_INPUT + 64 * DROP_CELL_KINDS,
    MOST_INPUTS = 3 * 130 + 3 * 64 + 1, /* the largest board has 130 rows */
    GROUPS = DROP_WIDE_UNITS / DROP_LANES,
    BLOCK = 8 /* so many groups of lanes fit in the registers */
};
enum output { ODDS, SIZE, OUTPUTS };

static const float SIZE_UNIT = 4, LEAK = 0.05F, LN_2 = 0.693147F;
/* The upper layers take part in every step, and an input in few. */
static const float UPPER_RATE = 0.1F;

static const drop_sums ZEROS;

typedef struct input_list {
    uint32_t count;
    uint16_t at[MOST_INPUTS];
} input_list;

/* Lists the rows among `rows` that only one side has pieces in, each by the cells that he holds. */
FLEX_INLINE void list_open_rows(const drop_config *config, drop_goal goal, drop_rows rows,
                                input_list *list) {
    FLEX_UNROLL(2)
    for (uint32_t side = 0; side < 2; side++) {
        const uint64_t own = goal.pieces[side];
        const drop_rows open = drop_rows_both(drop_rows_both(rows, drop_rows_touching(own)),
                                              drop_rows_within(config, ~goal.pieces[!side]));
        FLEX_UNROLL(4)
        for (uint32_t direction = 0; direction < DROP_DIRECTIONS; direction++) {
            const uint32_t gap = drop_step(direction) - 1;
            for (uint64_t starts = drop_rows_along(open, direction); starts;) {
                const uint32_t start = flex_pop(&starts);
                const uint64_t bits = own >> start;
                const uint64_t held =
                    (bits & 1) | (bits >> gap & 2) | (bits >> 2 * gap & 4) | (bits >> 3 * gap & 8);
                list->at[list->count++] =
                    (uint16_t)((64 * direction + start) * DROP_ROW_KINDS + 16 * side + held);
            }
        }
    }
}

FLEX_INLINE void list_bits(uint64_t bits, uint32_t first, uint32_t stride, input_list *list) {
    while (bits) {
        list->at[list->count++] = (uint16_t)(first + stride * flex_pop(&bits));
    }
}

FLEX_INLINE void list_rows(drop_rows rows, uint32_t kind, input_list *list) {
    FLEX_UNROLL(4)
    for (uint32_t direction = 0; direction < DROP_DIRECTIONS; direction++) {
        list_bits(drop_rows_along(rows, direction), 64 * direction * DROP_ROW_KINDS + kind,
                  DROP_ROW_KINDS, list);
    }
}

/* The inputs that one move can change all over the board: the threats, and the rows that each side
 * would get if the attacker only followed. */
static void list_prospects(const drop_config *config, drop_goal goal, input_list *list) {
    const uint64_t attack = goal.pieces[DROP_ATTACKER];
    const uint64_t defence = goal.pieces[DROP_DEFENDER];
    const uint64_t taken = attack | defence;
    const uint64_t landings = drop_landings(config, taken);
    const uint64_t spares = landings & config->top_ranks;
    const uint64_t claims = config->top_ranks & ~(taken | spares);
    const uint64_t threats = drop_threats(config, attack, taken);
    const uint64_t left = ~(attack | claims | drop_all_above(config, threats & claims));
    const drop_rows begun = drop_rows_touching(attack);
    list->count = 0;
    list_rows(drop_rows_both(drop_rows_within(config, left), drop_rows_touching(defence)),
              FIRST_PART, list);
    list_rows(drop_rows_both(drop_rows_within(config, attack | claims), begun), FIRST_PART + 1,
              list);
    list_rows(drop_rows_both(drop_rows_within(config, attack | claims | spares),
                             drop_rows_both(begun, drop_rows_touching(spares))),
              FIRST_PART + 2, list);
    list_bits(threats, FIRST_CELL_INPUT + 64, 1, list);
    list_bits(drop_threats(config, defence, taken), FIRST_CELL_INPUT + 128, 1, list);
    list->at[list->count++] = (uint16_t)(FIRST_SPARES_INPUT + flex_count(spares));
}

/* The other inputs, as far as they lie in `rows` and `cells`. */
FLEX_INLINE void list_pieces(const drop_config *config, drop_goal goal, drop_rows rows,
                             uint64_t cells, input_list *list) {
    list->count = 0;
    list_open_rows(config, goal, rows, list);
    list_bits(drop_landings(config, drop_goal_taken(goal)) & cells, FIRST_CELL_INPUT, 1, list);
}

/* `to` may be `from`. */
FLEX_INLINE void add_inputs(const drop_estimator *estimator, const drop_sums *from,
                            const input_list *list, float sign, drop_sums *to) {
    for (uint32_t first = 0; first < GROUPS; first += BLOCK) {
        drop_lanes block[BLOCK];
        FLEX_UNROLL(8)
        for (uint32_t group = 0; group < BLOCK; group++) {
            block[group] = drop_lanes_all(0);
        }
        for (uint32_t i = 0; i < list->count; i++) {
            const drop_lanes *weights = estimator->inputs[list->at[i]].of + first;
            FLEX_UNROLL(8)
            for (uint32_t group = 0; group < BLOCK; group++) {
                block[group] = drop_lanes_add(block[group], weights[group]);
            }
        }
        FLEX_UNROLL(8)
        for (uint32_t group = 0; group < BLOCK; group++) {
            to->of[first + group] =
                drop_lanes_add_product(from->of[first + group], block[group], drop_lanes_all(sign));
        }
    }
}

FLEX_INLINE void add_scaled(drop_sums *to, const drop_sums *from, float scale) {
    FLEX_UNROLL(16)
    for (uint32_t group = 0; group < GROUPS; group++) {
        to->of[group] =
            drop_lanes_add_product(to->of[group], from->of[group], drop_lanes_all(scale));
    }
}

FLEX_INLINE float dot(const drop_sums *a, const drop_sums *b) {
    drop_lanes halves[2] = {drop_lanes_multiply(a->of[0], b->of[0]),
                            drop_lanes_multiply(a->of[1], b->of[1])};
    FLEX_UNROLL(16)
    for (uint32_t group = 2; group < GROUPS; group++) {
        halves[group % 2] = drop_lanes_add_product(halves[group % 2], a->of[group], b->of[group]);
    }
    return drop_lanes_total(drop_lanes_add(halves[0], halves[1]));
}

/* Zeroes the sums of the units that are not `active`, which may be `sums` itself. */
FLEX_INLINE void keep_active(drop_sums *sums, const drop_sums *active) {
    FLEX_UNROLL(16)
    for (uint32_t group = 0; group < GROUPS; group++) {
        sums->of[group] = drop_lanes_if_positive(active->of[group], sums->of[group]);
    }
}

static void fill_at_random(void *weights, size_t bytes, float spread, uint64_t *random) {
    for (size_t at = 0; at < bytes; at += sizeof(float)) {
        const float weight = (drop_uniform(random) - 0.5F) * spread;
        memcpy((char *)weights + at, &weight, sizeof weight);
    }
}

void FLEX_PATH(flex_drop_estimator_start)(drop_estimator *estimator, uint64_t *random) {
    fill_at_random(estimator->inputs, sizeof estimator->inputs, 0.1F, random);
    fill_at_random(estimator->upper, sizeof estimator->upper, 0.3F, random);
}

void FLEX_PATH(flex_drop_sum)(const drop_estimator *estimator, const drop_config *config,
                              drop_goal goal, drop_sums *sums) {
    input_list list;
    list_pieces(config, goal, drop_all_rows(config), UINT64_MAX, &list);
    add_inputs(estimator, &ZEROS, &list, 1, sums);
}

void FLEX_PATH(flex_drop_sum_after)(const drop_estimator *estimator, const drop_config *config,
                                    drop_goal goal, const drop_sums *sums, uint32_t cell,
                                    drop_sums *next) {
    const drop_rows through = drop_rows_touching(flex_bit(cell));
    input_list list;
    list_pieces(config, goal, through, flex_bit(cell), &list);
    add_inputs(estimator, sums, &list, -1, next);
    list_pieces(config, drop_goal_after(goal, cell), through, drop_above(flex_bit(cell)), &list);
    add_inputs(estimator, next, &list, 1, next);
}

typedef struct activations {
    drop_sums wide;
    float narrow[DROP_NARROW_UNITS];
    float outputs[OUTPUTS];
    input_list prospects;
} activations;

static void activate(const drop_estimator *estimator, const drop_config *config, drop_goal goal,
                     const drop_sums *sums, activations *now) {
    const drop_upper_layers *upper = &estimator->upper[goal.mover];
    list_prospects(config, goal, &now->prospects);
    add_inputs(estimator, sums, &now->prospects, 1, &now->wide);
    keep_active(&now->wide, &now->wide);
    for (uint32_t unit = 0; unit < DROP_NARROW_UNITS; unit++) {
        const float sum =
            dot(&now->wide, &upper->wide_to_narrow[unit]) + upper->narrow_biases[unit];
        now->narrow[unit] = sum > LEAK * sum ? sum : LEAK * sum;
    }
    for (uint32_t output = 0; output < OUTPUTS; output++) {
        float sum = dot(&now->wide, &upper->wide_to_output[output]) + upper->output_biases[output];
        for (uint32_t unit = 0; unit < DROP_NARROW_UNITS; unit++) {
            sum += now->narrow[unit] * upper->narrow_to_output[output][unit];
        }
        now->outputs[output] = sum;
    }
}

/* A number that is none becomes `least`, so the search ends whatever the weights have become. */
FLEX_INLINE float within(float least, float number, float most) {
    return number > least ? (number < most ? number : most) : least;
}

drop_estimate FLEX_PATH(flex_drop_estimate)(const drop_estimator *estimator,
                                            const drop_config *config, drop_goal goal,
                                            const drop_sums *sums) {
    activations now;
    activate(estimator, config, goal, sums, &now);
    return (drop_estimate){log2f(1 + exp2f(within(-20, -now.outputs[ODDS] / LN_2, 20))),
                           within(0, SIZE_UNIT * now.outputs[SIZE], 64)};
}

/* Corrects the upper layers for the `errors` of the outputs, and gives those of the first sums. */
static void correct_upper_layers(drop_upper_layers *upper, const activations *now,
                                 const float *errors, drop_sums *wide_errors) {
    *wide_errors = ZEROS;
    for (uint32_t unit = 0; unit < DROP_NARROW_UNITS; unit++) {
        float error = 0;
        for (uint32_t output = 0; output < OUTPUTS; output++) {
            error += errors[output] * upper->narrow_to_output[output][unit];
            upper->narrow_to_output[output][unit] +=
                UPPER_RATE * errors[output] * now->narrow[unit];
        }
        error *= now->narrow[unit] > 0 ? 1 : LEAK;
        add_scaled(wide_errors, &upper->wide_to_narrow[unit], error);
        add_scaled(&upper->wide_to_narrow[unit], &now->wide, UPPER_RATE * error);
        upper->narrow_biases[unit] += UPPER_RATE * error;
    }
    for (uint32_t output = 0; output < OUTPUTS; output++) {
        add_scaled(wide_errors, &upper->wide_to_output[output], errors[output]);
        add_scaled(&upper->wide_to_output[output], &now->wide, UPPER_RATE * errors[output]);
        upper->output_biases[output] += UPPER_RATE * errors[output];
    }
    keep_active(wide_errors, &now->wide);
}

static void correct_inputs(drop_estimator *estimator, const input_list *list,
                           const drop_sums *errors) {
    for (uint32_t i = 0; i < list->count; i++) {
        add_scaled(&estimator->inputs[list->at[i]], errors, 1);
    }
}

float FLEX_PATH(flex_drop_learn)(drop_estimator *estimator, const drop_config *config,
                                 drop_goal goal, float chance, float size, float rate) {
    input_list pieces;
    drop_sums sums;
    activations now;
    list_pieces(config, goal, drop_all_rows(config), UINT64_MAX, &pieces);
    add_inputs(estimator, &ZEROS, &pieces, 1, &sums);
    activate(estimator, config, goal, &sums, &now);
    const float miss = chance - 1 / (1 + expf(within(-20, -now.outputs[ODDS], 20)));
    /* A size counts as far as there is a proof to have one. */
    const float errors[OUTPUTS] = {
        rate * miss, rate * chance * within(-1, size / SIZE_UNIT - now.outputs[SIZE], 1)};
    correct_upper_layers(&estimator->upper[goal.mover], &now, errors, &sums);
    correct_inputs(estimator, &pieces, &sums);
    correct_inputs(estimator, &now.prospects, &sums);
    return fabsf(miss);
}
