/* The rotations and reflections that take a board onto itself, whatever the rules say. */
#ifndef FLEX_CORE_ISOMETRY_H
#define FLEX_CORE_ISOMETRY_H

#include "core/layout.h"

enum { FLEX_MAX_ISOMETRIES = 24 };

/* For each site id, the id of its image. Hands and buttons stay where they are. */
typedef struct flex_site_map {
    uint16_t to[FLEX_MAX_SITES];
} flex_site_map;

/* Writes up to FLEX_MAX_ISOMETRIES different maps and returns their number. The identity is first,
 * and rotations come before reflections. */
uint32_t flex_board_isometries(const flex_layout *layout, flex_site_map *maps);

/* `bits` and `image` are FLEX_SITE_WORDS words of the game's own bits, not of ids. */
void flex_map_bits(const flex_layout *layout, const flex_site_map *map, const uint64_t *bits,
                   uint64_t *image);

/* Moves the pieces, and the fields that name a site. */
void flex_map_position(const flex_layout *layout, const flex_site_map *map,
                       const flex_position *position, flex_position *image);

#endif
