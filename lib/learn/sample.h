/* Which kinds of site a game's moves click, as seeded random games show it. Going by kinds, and not
 * by single sites, keeps a site that is seldom clicked from being missed. */
#ifndef FLEX_LEARN_SAMPLE_H
#define FLEX_LEARN_SAMPLE_H

#include "core/variant.h"

/* Sets of flex_site_class values. */
typedef struct flex_click_sample {
    uint32_t clicked;
    uint32_t continued; /* clicked in a move that is not yet complete */
} flex_click_sample;

/* One bit for each kind of site, with inert sites and the commit button as kinds of their own. */
static inline uint32_t flex_site_class(const flex_layout_site *site) {
    return 1U << (site->bit == FLEX_NO_SITE       ? FLEX_SITE_BUTTON + 1
                  : site->flags & FLEX_SITE_INERT ? FLEX_SITE_BUTTON + 2
                                                  : site->kind);
}

int32_t flex_sample_clicks(const flex_variant *variant, flex_click_sample *sample,
                           flex_error *error);

#endif
