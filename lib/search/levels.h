/* The levels. A lower one errs as a person does: it looks less far ahead, misjudges close moves,
 * and now and then overlooks a threat. */
#ifndef FLEX_SEARCH_LEVELS_H
#define FLEX_SEARCH_LEVELS_H

#include <stdint.h>

typedef struct flex_level {
    uint32_t depth;
    int32_t quiescence;
    int32_t noise;     /* per cent of the gap between the best move and the median one */
    uint32_t careless; /* per cent of its moves, in which it looks at no reply */
    uint64_t nodes;
    uint64_t simulations;
} flex_level;

/* `level` runs from 1 to FLEX_MAX_LEVEL. */
const flex_level *flex_level_of(uint32_t level);

#endif
