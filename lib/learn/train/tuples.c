#include "learn/train/tuples.h"

#include "core/error.h"
#include "tree/score.h"

/* More tuples would cost more time than they bring. */
enum { MOST_LINES = 44, MOST_TUPLES = 64, LONGEST_LINE = 8, PLACE_SLACK = 4 };

typedef struct builder {
    flex_shape *shape;
    const flex_layout *layout;
    const flex_symmetries *symmetries;
} builder;

static bool is_covered(const flex_shape *shape, const flex_tuple *tuple, uint32_t first) {
    for (const flex_tuple *other = shape->tuples + first;
         other < shape->tuples + shape->tuple_count; other++) {
        uint32_t shared = 0;
        for (uint32_t i = 0; i < tuple->length * other->length; i++) {
            shared += tuple->sites[i / other->length] == other->sites[i % other->length];
        }
        if (shared >= tuple->length) {
            return true;
        }
    }
    return false;
}

/* Adds a tuple with its images, or returns false if they would make more than `most`. */
static bool add(const builder *b, flex_tuple tuple, uint32_t most) {
    flex_shape *shape = b->shape;
    const uint32_t first = shape->tuple_count;
    tuple.table = shape->entries;
    for (uint32_t symmetry = 0; symmetry < b->symmetries->count; symmetry++) {
        flex_tuple image = tuple;
        for (uint32_t i = 0; i < tuple.length; i++) {
            image.sites[i] = b->symmetries->maps[symmetry].to[tuple.sites[i]];
        }
        if (is_covered(shape, &image, first)) {
            continue;
        }
        if (shape->tuple_count >= most ||
            tuple.table + flex_tuple_entries(shape, &tuple) > FLEX_MAX_TABLE_ENTRIES) {
            shape->tuple_count = first;
            return false;
        }
        shape->tuples[shape->tuple_count++] = image;
    }
    shape->entries += flex_tuple_entries(shape, &tuple);
    return true;
}

static void add_if_new(const builder *b, const flex_tuple *tuple, uint32_t most) {
    if (tuple->length >= 3 && !is_covered(b->shape, tuple, 0)) {
        add(b, *tuple, most);
    }
}

static const flex_layout_site *playable(const builder *b, uint32_t id) {
    return flex_site_holds_pieces(&b->layout->sites[id]) ? &b->layout->sites[id] : NULL;
}

static uint32_t site_at(const builder *b, int32_t x, int32_t y) {
    for (uint32_t id = 0; id < b->shape->sites; id++) {
        const flex_layout_site *site = playable(b, id);
        if (site && flex_abs(site->x - x) <= PLACE_SLACK && flex_abs(site->y - y) <= PLACE_SLACK) {
            return id;
        }
    }
    return FLEX_NO_SITE;
}

/* The square of the distance between two sites, or 0 unless both are playable. */
static int64_t gap_between(const builder *b, uint32_t one, uint32_t other) {
    const flex_layout_site *from = playable(b, one);
    const flex_layout_site *to = playable(b, other);
    return from && to ? (int64_t)(to->x - from->x) * (to->x - from->x) +
                            (int64_t)(to->y - from->y) * (to->y - from->y)
                      : 0;
}

/* The line that begins with these two sites, in overlapping pieces if it is too long. */
static void add_line(const builder *b, uint32_t first, uint32_t second, uint32_t length) {
    const flex_layout_site *sites = b->layout->sites;
    const int32_t dx = sites[second].x - sites[first].x;
    const int32_t dy = sites[second].y - sites[first].y;
    if (site_at(b, sites[first].x - dx, sites[first].y - dy) != FLEX_NO_SITE) {
        return;
    }
    uint16_t line[FLEX_MAX_SITES];
    uint32_t count = 0;
    for (uint32_t id = first; id != FLEX_NO_SITE && count < FLEX_MAX_SITES;
         id = site_at(b, sites[id].x + dx, sites[id].y + dy)) {
        line[count++] = (uint16_t)id;
    }
    flex_tuple tuple = {.length = count < length ? count : length};
    for (uint32_t start = 0; start < count && 2 * count >= length; start += (length + 1) / 2) {
        memcpy(tuple.sites, line + (start + tuple.length < count ? start : count - tuple.length),
               tuple.length * sizeof *line);
        add_if_new(b, &tuple, MOST_LINES);
    }
}

static int64_t least_gap(const builder *b) {
    const uint32_t sites = b->shape->sites;
    int64_t nearest = INT32_MAX;
    for (uint32_t pair = 0; pair < sites * sites; pair++) {
        const int64_t gap = gap_between(b, pair / sites, pair % sites);
        nearest = gap > 4 * PLACE_SLACK * PLACE_SLACK && gap < nearest ? gap : nearest;
    }
    return nearest;
}

/* A line joins nearest neighbours or, on a square grid, diagonal ones. */
static void add_lines(const builder *b, uint32_t length) {
    const uint32_t sites = b->shape->sites;
    const int64_t nearest = least_gap(b);
    /* On a board of every other cell, the nearest are the diagonal ones already. */
    const int64_t reach =
        nearest > FLEX_PLACE_UNIT * FLEX_PLACE_UNIT * 3 / 2 ? nearest * 5 / 4 : nearest * 9 / 4;
    for (uint32_t pair = 0; pair < sites * sites; pair++) {
        const int64_t gap = gap_between(b, pair / sites, pair % sites);
        if (pair / sites < pair % sites && gap >= nearest && gap <= reach) {
            add_line(b, pair / sites, pair % sites, length);
        }
    }
}

/* The sites in a square of `side` cells. False if there are more than `length`. */
static bool block_at(const builder *b, int32_t left, int32_t top, int32_t side, uint32_t length,
                     flex_tuple *tuple) {
    *tuple = (flex_tuple){0};
    for (uint32_t id = 0; id < b->shape->sites; id++) {
        const flex_layout_site *site = playable(b, id);
        const int32_t width = side * FLEX_PLACE_UNIT - PLACE_SLACK;
        if (site && site->x >= left && site->x < left + width && site->y >= top &&
            site->y < top + width) {
            if (tuple->length == length) {
                return false;
            }
            tuple->sites[tuple->length++] = (uint16_t)id;
        }
    }
    return true;
}

/* The largest squares that fit, overlapping by half; and then those between them. */
static void add_blocks(const builder *b, uint32_t length) {
    int32_t low[2] = {INT16_MAX, INT16_MAX};
    int32_t high[2] = {INT16_MIN, INT16_MIN};
    for (uint32_t id = 0; id < b->shape->sites; id++) {
        for (uint32_t axis = 0; axis < 2 && playable(b, id); axis++) {
            const int32_t place = axis ? b->layout->sites[id].y : b->layout->sites[id].x;
            low[axis] = place < low[axis] ? place : low[axis];
            high[axis] = place > high[axis] ? place : high[axis];
        }
    }
    const uint32_t before = b->shape->tuple_count;
    for (int32_t side = 4; side >= 2 && b->shape->tuple_count == before; side--) {
        const int32_t span = (side - 1) * FLEX_PLACE_UNIT;
        for (int32_t step = 2 * FLEX_PLACE_UNIT; step >= FLEX_PLACE_UNIT; step /= 2) {
            const uint32_t most = step > FLEX_PLACE_UNIT ? MOST_TUPLES : MOST_TUPLES / 4;
            for (int32_t top = low[1]; top + span <= high[1]; top += step) {
                for (int32_t left = low[0]; left + span <= high[0]; left += step) {
                    flex_tuple tuple;
                    if (block_at(b, left, top, side, length, &tuple) &&
                        2 * tuple.length >= length - 1) {
                        add_if_new(b, &tuple, most);
                    }
                }
            }
        }
    }
}

/* Square blocks fit a board whose sites lie whole cells apart. */
static bool is_grid(const builder *b) {
    const flex_layout_site *first = NULL;
    for (uint32_t id = 0; id < b->shape->sites; id++) {
        const flex_layout_site *site = playable(b, id);
        first = first ? first : site;
        if (site &&
            (flex_abs(site->y - first->y) + PLACE_SLACK) % FLEX_PLACE_UNIT > 2 * PLACE_SLACK) {
            return false;
        }
    }
    return true;
}

/* Each site with its nearest neighbours, the largest such groups first. */
static void add_neighbourhoods(const builder *b, uint32_t length) {
    const int64_t reach = least_gap(b) * 5 / 4;
    for (uint32_t size = length; size >= 3; size--) {
        for (uint32_t id = 0; id < b->shape->sites; id++) {
            flex_tuple tuple = {.length = 1, .sites = {(uint16_t)id}};
            for (uint32_t other = 0; other < b->shape->sites && tuple.length < length; other++) {
                const int64_t gap = gap_between(b, id, other);
                if (gap && gap <= reach) {
                    tuple.sites[tuple.length++] = (uint16_t)other;
                }
            }
            if (tuple.length == size) {
                add_if_new(b, &tuple, MOST_TUPLES);
            }
        }
    }
}

void flex_tuples_of_board(flex_shape *shape, const flex_layout *layout,
                          const flex_symmetries *symmetries, uint32_t length) {
    const builder b = {shape, layout, symmetries};
    shape->tuple_count = shape->entries = 0;
    if (is_grid(&b)) {
        add_lines(&b, length < LONGEST_LINE ? length : LONGEST_LINE);
        add_blocks(&b, length);
    } else {
        add_neighbourhoods(&b, length);
        add_lines(&b, length < LONGEST_LINE ? length : LONGEST_LINE);
    }
}

int32_t flex_tuples_of_text(flex_shape *shape, const flex_layout *layout,
                            const flex_symmetries *symmetries, const char *text,
                            flex_error *error) {
    const builder b = {shape, layout, symmetries};
    shape->tuple_count = shape->entries = 0;
    flex_tuple tuple = {0};
    for (const char *at = text;; at++) {
        const int length = (int)strcspn(at, " ,\t\r\n");
        const uint32_t id = length ? flex_site_find(layout, (flex_span){at, (size_t)length}) : 0;
        if (length && (id >= shape->sites || !playable(&b, id))) {
            return flex_fail_at(error, FLEX_ERROR_ARGUMENT, (int32_t)(at - text),
                                "a tuple names \"%.*s\", which is no site that holds pieces",
                                length, at);
        }
        if (length && tuple.length == FLEX_MAX_TUPLE_SITES) {
            return flex_fail_at(error, FLEX_ERROR_ARGUMENT, (int32_t)(at - text),
                                "a tuple has at most %d sites", FLEX_MAX_TUPLE_SITES);
        }
        for (uint32_t i = 0; length && i < tuple.length; i++) {
            if (tuple.sites[i] == id) {
                return flex_fail_at(error, FLEX_ERROR_ARGUMENT, (int32_t)(at - text),
                                    "a tuple names %.*s twice", length, at);
            }
        }
        if (length) {
            tuple.sites[tuple.length++] = (uint16_t)id;
        }
        at += length;
        if (tuple.length && (*at == ',' || !*at)) {
            if (!add(&b, tuple, FLEX_MAX_TUPLES)) {
                return flex_fail(error, FLEX_ERROR_ARGUMENT,
                                 "with their images, there are over %d tuples or %d patterns",
                                 FLEX_MAX_TUPLES, FLEX_MAX_TABLE_ENTRIES);
            }
            tuple = (flex_tuple){0};
        }
        if (!*at) {
            return FLEX_OK;
        }
    }
}
