/* A network in floating point, as it learns. */
#ifndef FLEX_LEARN_TRAIN_MODEL_H
#define FLEX_LEARN_TRAIN_MODEL_H

#include "core/symmetry.h"
#include "knowledge/network.h"
#include "learn/train/sample.h"

/* A weight of a tuple's table, with the squares of its gradients so far (AdaGrad). */
typedef struct flex_entry_weight {
    float weight, squares;
} flex_entry_weight;

typedef struct flex_model {
    const flex_context *context;
    flex_network_header header;
    uint32_t inputs;
    uint32_t row;   /* flex_shape_row, in whole vectors */
    uint32_t slots; /* the tuples, likewise */
    uint32_t symmetries;
    bool vectors; /* AVX2 may be used */
    /* The dense weights: for each side its rows and then its outputs, and last the weight of the
     * game's own term. They learn in batches, by Adam. */
    size_t side_size, dense_count;
    float *dense, *gradients, *means, *variances;
    float first_decay, second_decay;
    float own_unit; /* the own term that a weight of 1 makes an output of 1 */
    /* For each side and entry, a weight that all stages share and then one for each, if they
     * differ. */
    uint32_t layers;
    flex_entry_weight *entries;
    uint32_t *aliases; /* the entry that stands for all the images of one pattern */
    uint16_t *views;   /* each input, for each symmetry and mover */
    uint16_t *steps;   /* what each input adds to each tuple's index */
    uint16_t *active;  /* scratch for one sample's inputs */
    /* Running fits: the output against the own term, and the log-odds of a win against the output.
     */
    double own_squares, own_products;
    float confidence;
} flex_model;

/* The model has its header, and is otherwise zeroed. The weights are `start`'s, or random if that
 * is NULL. flex_model_free must follow even after a failure. */
int32_t flex_model_init(flex_model *model, const flex_context *context,
                        const flex_symmetries *symmetries, const flex_network *start,
                        uint64_t *random, flex_error *error);
void flex_model_free(flex_model *model);

/* Rounds the weights to a network for `game`, and brings the header's units up to date. */
flex_network *flex_model_export(flex_model *model, const flex_game *game, flex_error *error);

FLEX_INLINE float flex_within(float value, float low, float high) {
    const float floored = value > low ? value : low;
    return floored < high ? floored : high;
}

/* The bounds keep the header's `scale` in its range. */
FLEX_INLINE float flex_confidence(float fitted) { return flex_within(fitted, 0.1F, 20); }

static inline float *flex_model_rows(const flex_model *model, float *weights, uint32_t side) {
    return weights + side * model->side_size;
}

static inline float *flex_model_outputs(const flex_model *model, float *weights, uint32_t side) {
    return flex_model_rows(model, weights, side) + (size_t)(model->inputs + 1) * model->row;
}

static inline flex_entry_weight *flex_model_entry(const flex_model *model, uint32_t side,
                                                  uint32_t entry) {
    return model->entries +
           ((size_t)side * model->header.shape.entries + model->aliases[entry]) * model->layers;
}

#endif
