/* The checkpoint of a bit-parallel analysis, in the format of docs/solving.md. */
#ifndef FLEX_SOLVE_BITWISE_FILE_H
#define FLEX_SOLVE_BITWISE_FILE_H

#include "solve/bitwise_work.h"

int32_t flex_checkpoint_write(const flex_bitwise_work *work, const flex_game *game,
                              const char *path, flex_error *error);

/* Into work that is planned and has no slice solved. A file that is not there leaves it so. */
int32_t flex_checkpoint_read(flex_bitwise_work *work, const char *path, flex_error *error);

#endif
