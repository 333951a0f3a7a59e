/* Who plays each side: a person, or the computer at a level. */
#ifndef FLEXPLAY_SEATS_H
#define FLEXPLAY_SEATS_H

#include "command.h"

enum { SEAT_HUMAN = 0 };

/* The tag in which a saved game keeps its seats, as --seats takes them. */
#define SEATS_TAG "Seats"

typedef struct seating {
    uint32_t players;
    uint32_t levels[FLEX_MAX_PLAYERS]; /* SEAT_HUMAN, or the computer's level */
} seating;

/* The seats of the record that `game` was resumed from (which may be NULL), as --level and --seats
 * change them. Returns an exit status. */
int choose_seats(const call *call, const flex_game *game, const flex_record *origin,
                 seating *seats);

/* "human,3". The text lasts until the next call. */
const char *seats_text(const seating *seats);

#endif
