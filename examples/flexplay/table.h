/* A game being played in the terminal, and who sits where. */
#ifndef FLEXPLAY_TABLE_H
#define FLEXPLAY_TABLE_H

#include "command.h"
#include "seats.h"

#include <pthread.h>
#include <stdatomic.h>

/* What the rules do not keep: the clocks, an offer of a draw, and an end by other means. */
typedef struct referee {
    const char *time_control; /* NULL in a game without clocks */
    flex_clock clocks[FLEX_MAX_PLAYERS];
    double turn_began;
    uint32_t offers;      /* a bit for each player who wants a draw */
    int32_t next_offer;   /* the ply before which the computer makes no new offer */
    uint32_t termination; /* a FLEX_TERMINATION_ value */
    int32_t result;       /* once there is a termination */
} referee;

typedef struct ponderer {
    flex_game *game; /* a copy for the thread; NULL while there is none */
    pthread_t thread;
    atomic_bool stop;
} ponderer;

typedef struct table {
    const call *call;
    flex_game *game;
    flex_record *origin; /* the record that the game was resumed from, or NULL */
    flex_search *search;
    seating seats;
    referee referee;
    ponderer ponderer;
    uint64_t seed;
    bool leaving;
} table;

/* play.c */

/* Searches at a level, on `clock` unless that is NULL. FLEX_NO_MOVE once the failure is printed. */
flex_move think(table *at, uint32_t level, const flex_clock *clock);

/* The board, the last state of the game and whose turn it is. */
void show_table(const table *at);

/* prompt.c: reads one line from the person to move, and plays it or obeys it. */
void ask_person(table *at);

/* referee.c */

/* Sets the clocks from --clock, or else from the record that is resumed. Returns an exit status. */
int set_clocks(table *at);

static inline bool has_ended(const table *at) {
    return at->referee.termination || is_over(at->game);
}

/* Charges the mover's clock and plays the move, unless the time has run out. Prints `announcement`,
 * if any, with the move for {0} and the mover for {1}, and then the table. False once a failure is
 * printed. */
bool make_move(table *at, flex_move move, const char *announcement);

/* After the computer's search: resigns or offers a draw, if the search advises it. */
void follow_advice(table *at);

void resign(table *at);

/* The player to move offers a draw or accepts one, and the computer answers at once. */
void propose_draw(table *at);

/* After moves are taken back. `restarts` sets the clocks as at the start. */
void reopen(table *at, bool restarts);

/* The clocks, or how the game was ended. */
void print_referee(const table *at);

/* False once the refusal is printed. */
bool save_table(table *at, const char *path);

/* ponder.c: with --ponder, the search runs on another thread while a person thinks. */
void start_pondering(table *at);
void stop_pondering(table *at);

#endif
