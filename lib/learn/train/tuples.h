/* Choosing a network's tuples. Both calls replace those that the shape has, and give a tuple's
 * turned and mirrored images one table. */
#ifndef FLEX_LEARN_TRAIN_TUPLES_H
#define FLEX_LEARN_TRAIN_TUPLES_H

#include "core/symmetry.h"
#include "knowledge/network_shape.h"

/* The board's straight lines, and its square blocks or else each site with its neighbours, of up to
 * `length` sites. */
void flex_tuples_of_board(flex_shape *shape, const flex_layout *layout,
                          const flex_symmetries *symmetries, uint32_t length);

/* Those that a text names, as flex_train_settings has it. */
int32_t flex_tuples_of_text(flex_shape *shape, const flex_layout *layout,
                            const flex_symmetries *symmetries, const char *text, flex_error *error);

#endif
