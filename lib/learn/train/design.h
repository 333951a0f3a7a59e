/* The header of a new network: its shape and its units, fitted to the game. */
#ifndef FLEX_LEARN_TRAIN_DESIGN_H
#define FLEX_LEARN_TRAIN_DESIGN_H

#include "core/symmetry.h"
#include "knowledge/network_file.h"

#include <flex/train.h>

/* The settings have their defaults filled in. */
int32_t flex_design_network(flex_network_header *header, const flex_game *game,
                            const flex_symmetries *symmetries, const flex_train_settings *settings,
                            flex_error *error);

#endif
