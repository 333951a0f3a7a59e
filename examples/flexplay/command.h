/* A command of flexplay, and the arguments that it was given. */
#ifndef FLEXPLAY_COMMAND_H
#define FLEXPLAY_COMMAND_H

#include <flex/flex.h>

#include <stdbool.h>

enum { EXIT_DONE = 0, EXIT_REFUSED = 1, EXIT_USAGE = 2 };

typedef struct flag {
    const char *name;  /* without the dashes */
    const char *value; /* its name in the help; NULL for a switch */
    const char *help;
} flag;

/* What a command gets. */
typedef struct call {
    const struct command *command;
    flex_context *context; /* with every --plugin loaded */
    const char **operands;
    int operand_count;
    struct given_flag {
        const char *name;
        const char *value;
    } * flags;
    int flag_count;
} call;

/* The shared flags, in the order of `shared_flags`. A command warns of those that it does not name.
 */
enum {
    TAKES_POSITION = 1 << 0,
    TAKES_MOVES = 1 << 1,
    TAKES_TIME = 1 << 2,
    TAKES_THREADS = 1 << 3,
    TAKES_SEED = 1 << 4,
    TAKES_JSON = 1 << 5,
    TAKES_START = TAKES_POSITION | TAKES_MOVES,             /* what open_game reads */
    TAKES_SEARCH = TAKES_TIME | TAKES_THREADS | TAKES_SEED, /* what search_flags reads */
};

typedef struct command {
    const char *name;
    const char *operands; /* for the help: "GAME DEPTH" */
    const char *summary;
    int min_operands, max_operands;
    const flag *flags; /* beyond the shared ones; ends with {0}, or is NULL */
    int (*run)(const call *call);
    unsigned shared; /* TAKES_ bits */
} command;

#define COMMAND(name) extern const command name##_command;
#include "commands.h"
#undef COMMAND

/* One for each TAKES_ bit, then --plugin and --portable, which every command takes. */
extern const flag shared_flags[];

bool takes_shared_flag(const command *command, const flag *shared);

/* Sorts the words after the command's name into `call`, whose arrays have room for them all. */
int read_arguments(call *call, int count, char **words);

/* A flag's last value; "" for a switch that is on; NULL if it was not given. */
const char *flag_text(const call *call, const char *name);

/* These end the program with EXIT_USAGE if the value is no number or is out of range. */
uint64_t flag_integer(const call *call, const char *name, uint64_t absent, uint64_t min,
                      uint64_t max);
uint64_t operand_integer(const call *call, int index, const char *name, uint64_t max);
double time_flag(const call *call, double absent);

static inline bool json_flag(const call *c) { return flag_text(c, "json") != NULL; }

static inline uint32_t threads_flag(const call *c) {
    return (uint32_t)flag_integer(c, "threads", 1, 1, FLEX_MAX_THREADS);
}

static inline uint64_t seed_flag(const call *c, uint64_t absent) {
    return flag_integer(c, "seed", absent, 0, UINT64_MAX);
}

/* The game that operand 0 names, after --position and --moves; NULL once the refusal is printed. */
flex_game *open_game(const call *call);

static inline bool is_over(const flex_game *game) {
    return flex_game_moves(game, NULL, 0, NULL) <= 0;
}

#endif
