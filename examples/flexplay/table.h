/* A game being played in the terminal, and who sits where. */
#ifndef FLEXPLAY_TABLE_H
#define FLEXPLAY_TABLE_H

#include "command.h"
#include "seats.h"

typedef struct table {
    const call *call;
    flex_game *game;
    flex_record *origin; /* the record that the game was resumed from, or NULL */
    flex_search *search;
    seating seats;
    uint64_t seed;
    bool leaving;
} table;

/* Searches at a level and writes the move's text; false once the failure is printed. */
bool think(table *at, uint32_t level, char text[FLEX_MAX_MOVE_TEXT]);

/* The board, the last state of the game and whose turn it is. */
void show_table(const table *at);

/* Reads one line from the person to move, and plays it or obeys it. */
void ask_person(table *at);

#endif
