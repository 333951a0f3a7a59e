#include "command.h"
#include "output.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const flag shared_flags[] = {
    {"position", "TEXT", "start from this position"},
    {"moves", "\"f5 d6\"", "play these moves first"},
    {"time", "SECONDS", "how long to think or count"},
    {"threads", "N", "threads to use (1, unless the command says otherwise)"},
    {"seed", "N", "the seed of everything random"},
    {"json", NULL, "print JSON"},
    {"plugin", "FILE", "load games from a plug-in; may be repeated"},
    {"portable", NULL, "leave the processor's vector instructions unused"},
    {0},
};

bool takes_shared_flag(const command *wanted, const flag *shared) {
    const unsigned bit = 1U << (shared - shared_flags);
    return bit > TAKES_JSON || (wanted->shared & bit);
}

static const flag *find_flag(const flag *flags, const char *name, size_t length) {
    for (; flags && flags->name; flags++) {
        if (strlen(flags->name) == length && !strncmp(flags->name, name, length)) {
            return flags;
        }
    }
    return NULL;
}

/* Returns how many words the flag took, or 0 once the fault is printed. */
static int read_flag(call *c, int count, char **words) {
    const char *name = words[0] + 2;
    const size_t length = strcspn(name, "=");
    const flag *known = find_flag(c->command->flags, name, length);
    const flag *shared = find_flag(shared_flags, name, length);
    const bool is_unused = !known && shared && !takes_shared_flag(c->command, shared);
    known = known ? known : shared;
    if (!known) {
        misuse("%s has no flag --%.*s; see flexplay %s --help", c->command->name, (int)length, name,
               c->command->name);
        return 0;
    }
    const bool joined = name[length] == '=';
    if (known->value ? !joined && count < 2 : joined) {
        misuse(known->value ? "--%s needs a value" : "--%s takes no value", known->name);
        return 0;
    }
    const char *value = !known->value ? "" : joined ? name + length + 1 : words[1];
    /* Release 1.0 took every shared flag with every command, so its scripts must still run. */
    if (is_unused) {
        (void)complain("warning: --%s has no effect on %s", known->name, c->command->name);
    } else {
        c->flags[c->flag_count++] = (struct given_flag){known->name, value};
    }
    return known->value && !joined ? 2 : 1;
}

int read_arguments(call *c, int count, char **words) {
    bool flags_ended = false;
    for (int at = 0, taken = 1; at < count; at += taken) {
        taken = 1;
        if (flags_ended || strncmp(words[at], "--", 2) != 0) {
            c->operands[c->operand_count++] = words[at];
        } else if (!words[at][2]) {
            flags_ended = true;
        } else if ((taken = read_flag(c, count - at, words + at)) == 0) {
            return EXIT_USAGE;
        }
    }
    const command *wanted = c->command;
    if (c->operand_count < wanted->min_operands || c->operand_count > wanted->max_operands) {
        return misuse("usage: flexplay %s %s [FLAGS]", wanted->name, wanted->operands);
    }
    /* A bad value is refused before any work is done. */
    time_flag(c, 0);
    threads_flag(c);
    seed_flag(c, 0);
    return EXIT_DONE;
}

const char *flag_text(const call *c, const char *name) {
    for (int i = c->flag_count; i-- > 0;) {
        if (!strcmp(c->flags[i].name, name)) {
            return c->flags[i].value;
        }
    }
    return NULL;
}

static uint64_t integer(const char *text, const char *dashes, const char *name, uint64_t min,
                        uint64_t max) {
    char *end;
    errno = 0;
    const uint64_t value = strtoull(text, &end, 10);
    if (text[0] < '0' || text[0] > '9' || *end || errno || value < min || value > max) {
        exit(misuse("%s%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"",
                    dashes, name, min, max, text));
    }
    return value;
}

uint64_t flag_integer(const call *c, const char *name, uint64_t absent, uint64_t min,
                      uint64_t max) {
    const char *text = flag_text(c, name);
    return text ? integer(text, "--", name, min, max) : absent;
}

uint64_t operand_integer(const call *c, int index, const char *name, uint64_t max) {
    return integer(c->operands[index], "", name, 0, max);
}

double time_flag(const call *c, double absent) {
    const char *text = flag_text(c, "time");
    if (!text) {
        return absent;
    }
    char *end;
    const double seconds = strtod(text, &end);
    if (*end || !(seconds > 0)) {
        exit(misuse("--time must be a number of seconds above 0, such as 0.5, not \"%s\"", text));
    }
    return seconds;
}

flex_game *open_game(const call *c) {
    flex_error error = FLEX_INIT(flex_error);
    const char *position = flag_text(c, "position");
    const char *moves = flag_text(c, "moves");
    flex_game *game = flex_game_new(c->context, c->operands[0], &error);
    if (!game || (position && flex_game_set_position(game, position, &error) < 0)) {
        refuse(&error);
    } else if (moves && flex_game_play_text(game, moves, &error) < 0) {
        int number = 1;
        for (int32_t at = 1; at <= error.offset; at++) {
            number += moves[at] > ' ' && moves[at - 1] <= ' ' && (size_t)at > strspn(moves, " ");
        }
        complain("move %d of --moves: %s", number, error.message);
    } else {
        return game;
    }
    flex_game_free(game);
    return NULL;
}
