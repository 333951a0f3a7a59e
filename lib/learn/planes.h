/* The plan of layout 2: the board as a rectangle, seen from each player's side. */
#ifndef FLEX_LEARN_PLANES_H
#define FLEX_LEARN_PLANES_H

#include "core/isometry.h"
#include "core/variant.h"

/* What one player sees. The tables hold FLEX_NO_SITE where a site has no cell or no action. */
typedef struct flex_player_view {
    flex_site_map turn; /* where each site is shown */
    uint16_t cell_of[FLEX_MAX_SITES];
    uint16_t action_of[FLEX_MAX_SITES];
    uint16_t site_of[FLEX_MAX_SITES]; /* by action */
    uint8_t plane_of[FLEX_MAX_PIECES];
} flex_player_view;

typedef struct flex_planes {
    uint32_t height, width, actions;
    uint32_t click_planes;
    uint16_t click_plane_of[FLEX_MAX_SITES]; /* among those, or FLEX_NO_SITE */
    uint64_t usable[FLEX_SITE_WORDS];        /* by id: the sites that have an action */
    uint8_t *board; /* the plane of the sites that can hold a piece; it follows the views */
    flex_player_view views[]; /* by player; player 0's is not turned */
} flex_planes;

/* Made on first use, and then kept by the variant. */
int32_t flex_variant_planes(flex_variant *variant, const flex_planes **planes, flex_error *error);

#endif
