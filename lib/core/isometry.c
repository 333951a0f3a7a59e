#include "core/isometry.h"

#include <flex/board.h>
#include <flex/setup.h>

#include <math.h>
#include <string.h>

/* A twentieth of a cell, as coordinates such as those of a hexagon are rounded. */
static const double tolerance = FLEX_PLACE_UNIT / 20.0;

typedef struct point {
    double x, y;
} point;

typedef struct isometry {
    point centre;
    point turn; /* the cosine and the sine */
    bool mirrored;
} isometry;

static point offset_of(const flex_layout_site *site, point centre) {
    return (point){site->x - centre.x, site->y - centre.y};
}

static double length_of(point p) { return sqrt(p.x * p.x + p.y * p.y); }

static bool is_near(point p, double x, double y) {
    return fabs(p.x - x) < tolerance && fabs(p.y - y) < tolerance;
}

static point transform(const isometry *how, point p) {
    const double y = how->mirrored ? -p.y : p.y;
    return (point){p.x * how->turn.x - y * how->turn.y, p.x * how->turn.y + y * how->turn.x};
}

static uint32_t image_of(const flex_layout *layout, const isometry *how, uint32_t id) {
    const flex_layout_site *site = &layout->sites[id];
    const point place = transform(how, offset_of(site, how->centre));
    const point stroke = transform(how, (point){site->dx, site->dy});
    for (uint32_t image = 0; image < layout->site_count; image++) {
        const flex_layout_site *other = &layout->sites[image];
        if (other->kind == site->kind && !((other->flags ^ site->flags) & FLEX_SITE_INERT) &&
            is_near(place, other->x - how->centre.x, other->y - how->centre.y) &&
            (is_near(stroke, other->dx, other->dy) || is_near(stroke, -other->dx, -other->dy))) {
            return image;
        }
    }
    return FLEX_NO_SITE;
}

/* Maps the gates, or else the board. False unless they go onto themselves, one to one. */
static bool map_sites(const flex_layout *layout, const isometry *how, bool gates,
                      flex_site_map *map) {
    uint64_t taken[FLEX_SITE_WORDS] = {0};
    for (uint32_t id = 0; id < layout->site_count; id++) {
        const flex_layout_site *site = &layout->sites[id];
        if (gates ? site->kind == FLEX_SITE_GATE : flex_site_is_on_board(site)) {
            const uint32_t image = image_of(layout, how, id);
            if (image == FLEX_NO_SITE || flex_has_bit(taken, image)) {
                return false;
            }
            flex_set_bit(taken, image);
            map->to[id] = (uint16_t)image;
        }
    }
    return true;
}

/* Adds the map after the `count` that there are, if it is a new one. Returns their new number. */
static uint32_t add_map(const flex_layout *layout, const isometry *how, flex_site_map *maps,
                        uint32_t count) {
    flex_site_map board = maps[0];
    if (count == FLEX_MAX_ISOMETRIES || !map_sites(layout, how, false, &board)) {
        return count;
    }
    /* A gate that has no image, such as the one way off a board, serves every side alike. */
    maps[count] = board;
    if (!map_sites(layout, how, true, &maps[count])) {
        maps[count] = board;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!memcmp(&maps[i], &maps[count], sizeof *maps)) {
            return count;
        }
    }
    return count + 1;
}

static point centre_of(const flex_layout *layout) {
    point sum = {0, 0};
    uint32_t count = 0;
    for (uint32_t id = 0; id < layout->site_count; id++) {
        if (flex_site_is_on_board(&layout->sites[id])) {
            sum = (point){sum.x + layout->sites[id].x, sum.y + layout->sites[id].y};
            count++;
        }
    }
    return count ? (point){sum.x / count, sum.y / count} : sum;
}

/* An isometry keeps the centre, so it is fixed by where it takes one site that is farthest out. */
uint32_t flex_board_isometries(const flex_layout *layout, flex_site_map *maps) {
    for (uint32_t id = 0; id < FLEX_MAX_SITES; id++) {
        maps[0].to[id] = (uint16_t)id;
    }
    const point centre = centre_of(layout);
    point far = {0, 0};
    for (uint32_t id = 0; id < layout->site_count; id++) {
        const point p = offset_of(&layout->sites[id], centre);
        far = flex_site_is_on_board(&layout->sites[id]) && length_of(p) > length_of(far) ? p : far;
    }
    const double radius = length_of(far);
    uint32_t count = 1;
    for (uint32_t mirrored = 0; mirrored < 2 && radius > tolerance; mirrored++) {
        const point from = {far.x, mirrored ? -far.y : far.y};
        for (uint32_t id = 0; id < layout->site_count; id++) {
            const point to = offset_of(&layout->sites[id], centre);
            if (flex_site_is_on_board(&layout->sites[id]) && radius - length_of(to) < tolerance) {
                const double scale = radius * length_of(to);
                const point turn = {(from.x * to.x + from.y * to.y) / scale,
                                    (from.x * to.y - from.y * to.x) / scale};
                count = add_map(layout, &(isometry){centre, turn, mirrored}, maps, count);
            }
        }
    }
    return count;
}

static uint32_t map_bit(const flex_layout *layout, const flex_site_map *map, uint32_t bit) {
    const uint32_t id = flex_site_id(layout, bit);
    return id == FLEX_NO_SITE ? bit : layout->sites[map->to[id]].bit;
}

void flex_map_bits(const flex_layout *layout, const flex_site_map *map, const uint64_t *bits,
                   uint64_t *image) {
    memset(image, 0, FLEX_SITE_WORDS * sizeof *image);
    for (uint32_t word = 0; word < FLEX_SITE_WORDS; word++) {
        for (uint64_t left = bits[word]; left;) {
            flex_set_bit(image, map_bit(layout, map, 64 * word + flex_pop(&left)));
        }
    }
}

void flex_map_position(const flex_layout *layout, const flex_site_map *map,
                       const flex_position *position, flex_position *image) {
    *image = *position;
    for (uint32_t kind = 0; kind < layout->piece_count; kind++) {
        flex_map_bits(layout, map, position->pieces[kind], image->pieces[kind]);
    }
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].type == FLEX_FIELD_SITE && position->fields[i] > 0) {
            image->fields[i] = (int32_t)map_bit(layout, map, (uint32_t)position->fields[i] - 1) + 1;
        }
    }
}
