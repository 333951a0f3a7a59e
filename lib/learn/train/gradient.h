/* Stochastic gradient descent on a model. */
#ifndef FLEX_LEARN_TRAIN_GRADIENT_H
#define FLEX_LEARN_TRAIN_GRADIENT_H

#include "learn/train/model.h"

enum { FLEX_BATCH_SAMPLES = 256 };

/* One step on FLEX_BATCH_SAMPLES samples, each in a random one of the board's symmetries. `rate`
 * scales the step, and is 1 at the start of training. */
void flex_model_learn(flex_model *model, const flex_sample *const *samples, float rate,
                      uint64_t *random);

#endif
