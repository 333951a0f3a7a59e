/* The positions from which the games of a match start. */
#ifndef FLEXPLAY_OPENINGS_H
#define FLEXPLAY_OPENINGS_H

#include "../command.h"

typedef struct openings {
    flex_game **games;
    uint32_t count;
} openings;

/* Reads a file of records if its ending names a format; otherwise each line is moves from `start`,
 * a position, or a position, the word `moves` and moves. False once the refusal is printed. */
bool read_openings(openings *list, const call *c, const char *path, const flex_game *start);

void free_openings(openings *list);

#endif
