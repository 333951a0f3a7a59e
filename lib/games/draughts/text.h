/* Reading and writing cells, which moves and positions both do. */
#ifndef FLEX_GAMES_DRAUGHTS_TEXT_H
#define FLEX_GAMES_DRAUGHTS_TEXT_H

#include "games/draughts/draughts.h"

typedef struct short_text {
    char text[4];
} short_text;

/* Said of a FEN, and of a position that is given piece by piece. */
#define ARMY_LIMIT FLEX_PHRASE("army-limit", "too many pieces: a side has at most {0}")
#define UNCROWNED_MAN                                                                              \
    FLEX_PHRASE("uncrowned-man", "the man on {0} is on its far rank, so it must be a king")

/* For numbers below 100. */
static inline short_text name_number(uint32_t number) {
    if (number >= 10) {
        return (short_text){{(char)('0' + number / 10), (char)('0' + number % 10)}};
    }
    return (short_text){{(char)('0' + number)}};
}

static inline short_text name_coordinates(uint32_t file, uint32_t rank) {
    const short_text digits = name_number(rank + 1);
    return (short_text){{(char)('a' + file), digits.text[0], digits.text[1]}};
}

/* The square's number where it has one. */
static inline short_text name_cell(const draughts_config *config, uint32_t cell) {
    const geometry *grid = &config->rules.grid;
    return config->number_of[cell] ? name_number(config->number_of[cell])
                                   : name_coordinates(file_of(grid, cell), rank_of(grid, cell));
}

static inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/* Not tolower, which heeds the locale. */
static inline char lower_case(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

/* Reads up to two digits and moves `*text` past them. It is 0 if there are none. */
static inline uint32_t read_number(const char **text) {
    uint32_t number = 0;
    for (uint32_t digits = 0; digits < 2 && is_digit(**text); digits++) {
        number = 10 * number + (uint32_t)(*(*text)++ - '0');
    }
    return number;
}

/* Reads a playing cell's name or number and moves `*text` past it, or returns NO_CELL. */
static inline uint32_t read_cell(const draughts_config *config, const char **text) {
    const char *at = *text;
    const char file = lower_case(at[0]);
    uint32_t cell;
    if (file >= 'a' && file <= 'z' && at[1] != '0') {
        at++;
        cell = cell_at(&config->rules.grid, (uint32_t)(file - 'a'), read_number(&at) - 1);
    } else {
        const uint32_t number = read_number(&at);
        cell = number >= 1 && number <= config->squares ? config->cell_of[number] : NO_CELL;
    }
    if (cell == NO_CELL || is_digit(*at)) {
        return NO_CELL;
    }
    *text = at;
    return cell;
}

/* Copies `words` to `end`, where the caller has room, and returns the new end. */
static inline char *append(char *end, const char *words) {
    const size_t length = strlen(words);
    memcpy(end, words, length + 1);
    return end + length;
}

#endif
