/* A game's symmetries: the isometries of its board under which its rules stay the same, with the
 * same player to move. No game declares them. Each isometry is tried on seeded random games, which
 * are played beside their images: clicks, positions, scores and results must all agree. */
#ifndef FLEX_CORE_SYMMETRY_H
#define FLEX_CORE_SYMMETRY_H

#include "core/isometry.h"
#include "core/variant.h"

typedef struct flex_symmetries {
    uint32_t count; /* at least 1: the identity is first */
    flex_site_map maps[FLEX_MAX_ISOMETRIES];
} flex_symmetries;

/* Takes some milliseconds, so keep the answer. Fails for memory, or with FLEX_ERROR_HOOK. */
int32_t flex_find_symmetries(const flex_variant *variant, flex_symmetries *found,
                             flex_error *error);

#endif
