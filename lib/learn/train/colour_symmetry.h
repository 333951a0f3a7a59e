/* Whether Second plays the same game as First on a turned or mirrored board, so that one set of
 * weights serves both. */
#ifndef FLEX_LEARN_TRAIN_COLOUR_SYMMETRY_H
#define FLEX_LEARN_TRAIN_COLOUR_SYMMETRY_H

#include "core/variant.h"
#include "knowledge/network_shape.h"

/* Sets the shape's `sides`, and its mirror maps if that is 1. */
int32_t flex_find_colour_symmetry(const flex_variant *variant, flex_shape *shape,
                                  flex_error *error);

#endif
