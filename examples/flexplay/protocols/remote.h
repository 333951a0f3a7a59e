/* Another program as a player: remote.c runs it, and clients.c speaks its protocol. */
#ifndef FLEXPLAY_REMOTE_H
#define FLEXPLAY_REMOTE_H

#include "channel.h"
#include "notation.h"

#include <sys/types.h>

enum { MOST_REMOTE_OPTIONS = 32 };

typedef struct remote {
    protocol spoken;
    const char *command; /* for the shell */
    struct remote_option {
        const char *name;
        const char *value;
    } options[MOST_REMOTE_OPTIONS];
    uint32_t option_count;
    double patience; /* the seconds that an answer may be late */
    flex_search_settings limits;
    const flex_clock *full_clock; /* as at the start of a game; NULL if it plays without one */

    pid_t process; /* 0 while it is not running */
    FILE *to;
    channel from;
    double deadline;
    const flex_game *standard; /* the game at its usual start */
    uint32_t told_plies;       /* GTP alone keeps the game between moves */
    const flex_clock *clocks;  /* the two players', during a move */
    uint32_t pings;
    char fault[640]; /* why the last call failed, as in "did not answer" */
} remote;

typedef enum remote_answer {
    REMOTE_MOVED,
    REMOTE_RESIGNED,
    REMOTE_FAILED /* see `fault`; the program has been ended */
} remote_answer;

/* Starts the program if it is not running, and readies it for a new game. */
bool remote_new_game(remote *engine, const flex_game *game);

remote_answer remote_move(remote *engine, const flex_game *game, const flex_clock *clocks,
                          flex_move *move);

/* Asks the program to quit, and kills it if it does not. */
void remote_close(remote *engine);

/* For clients.c. Each fails with `fault` set. */

bool remote_spawn(remote *engine);

/* Sends what was written to `to`, and allows `seconds` and the patience for the answer. */
void remote_flush(remote *engine, double seconds);

char *remote_line(remote *engine);

/* Skips lines up to one that begins with this word, and returns the rest of that. */
char *remote_await(remote *engine, const char *word);

#endif
