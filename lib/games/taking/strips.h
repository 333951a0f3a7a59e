/* The moves of the games that take or fill several cells of one rank or file. A move is the set of
 * its cells. */
#ifndef FLEX_GAMES_TAKING_STRIPS_H
#define FLEX_GAMES_TAKING_STRIPS_H

#include "games/taking/cell_set.h"

typedef struct strip_rules {
    uint32_t longest; /* cells in one move; 0 for a whole line */
    uint32_t side;    /* of the board, where no option gives it */
    bool gaps;        /* on three by three cells: a move may skip the middle of its line */
    bool ring;        /* only the border is used */
    bool fills;       /* pieces are placed, not taken */
    bool misere;
    const char *too_far; /* why cells that are all there make no move */
} strip_rules;

enum { MAX_STRIPS = 15, MIRRORS = 3 };

typedef struct strips {
    strip_rules rules;
    uint32_t width, height;
    uint64_t board;
    uint64_t clashing[MIRRORS]; /* the cells that one move can take together with their image */
} strips;

/* Every place where one pattern of cells fits. */
typedef struct strip {
    uint64_t pattern;
    uint64_t places;
} strip;

FLEX_INLINE uint32_t find_strips(const strips *game, uint64_t cells, strip found[MAX_STRIPS]) {
    strip across = {1, cells};
    strip up = across;
    uint32_t count = 0;
    found[count++] = across;
    for (uint32_t length = 2; length <= game->rules.longest; length++) {
        across = (strip){across.pattern << 1 | 1, cells & flex_west(across.places)};
        up = (strip){up.pattern << 8 | 1, cells & flex_south(up.places)};
        found[count++] = across;
        found[count++] = up;
    }
    if (game->rules.gaps) {
        found[count++] = (strip){0x5, cells & cells >> 2};
        found[count++] = (strip){0x10001, cells & cells >> 16};
    }
    return count;
}

static inline uint32_t strip_moves(const void *config, const void *state, flex_move *list) {
    strip found[MAX_STRIPS];
    const uint32_t kinds = find_strips(config, ((const cell_set *)state)->cells, found);
    uint32_t count = 0;
    for (uint32_t i = 0; i < kinds; i++) {
        for (uint64_t places = found[i].places; places;) {
            list[count++] = found[i].pattern << flex_pop(&places);
        }
    }
    return count;
}

FLEX_INLINE uint32_t count_places(const strip *found, uint32_t kinds) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < kinds; i++) {
        count += flex_count(found[i].places);
    }
    return count;
}

static inline uint32_t count_strip_moves(const void *config, const void *state) {
    strip found[MAX_STRIPS];
    return count_places(found, find_strips(config, ((const cell_set *)state)->cells, found));
}

static inline flex_move random_strip_move(const void *config, const void *state, uint64_t random) {
    strip found[MAX_STRIPS];
    const uint32_t kinds = find_strips(config, ((const cell_set *)state)->cells, found);
    uint32_t rank = flex_below(random, count_places(found, kinds));
    for (uint32_t i = 0; i < kinds; i++) {
        if (rank < flex_count(found[i].places)) {
            return found[i].pattern << flex_select(found[i].places, rank);
        }
        rank -= flex_count(found[i].places);
    }
    return FLEX_NO_MOVE;
}

/* Whether some cells, at least one, can be taken in one move. */
static inline bool is_strip(const strips *game, uint64_t cells) {
    if (flex_count(cells) > game->rules.longest) {
        return false;
    }
    strip found[MAX_STRIPS];
    const uint32_t kinds = find_strips(game, cells, found);
    for (uint32_t i = 0; i < kinds; i++) {
        if (found[i].places && found[i].pattern << flex_lowest(cells) == cells) {
            return true;
        }
    }
    return false;
}

#endif
