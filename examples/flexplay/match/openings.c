#include "openings.h"

#include "../output.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int32_t fail(flex_error *error, int32_t code, const char *message) {
    (void)snprintf(error->message, sizeof error->message, "%s", message);
    return error->code = code;
}

/* Adds a copy of `start` to the list. */
static flex_game *add_opening(openings *list, const flex_game *start, flex_error *error) {
    if (!(list->count & (list->count - 1))) {
        flex_game **grown =
            realloc(list->games, (2 * (size_t)list->count + 1) * sizeof(flex_game *));
        if (!grown) {
            fail(error, FLEX_ERROR_MEMORY, "out of memory");
            return NULL;
        }
        list->games = grown;
    }
    return list->games[list->count++] = flex_game_clone(start, error);
}

static int32_t check_open(const flex_game *game, flex_error *error) {
    return is_over(game) ? fail(error, FLEX_ERROR_ILLEGAL, "the game is over already") : FLEX_OK;
}

static int32_t play_line(flex_game *game, char *line, flex_error *error) {
    char *moves = strstr(line, " moves ");
    if (moves) {
        *moves = '\0';
        return flex_game_set_position(game, line, error) < 0
                   ? error->code
                   : flex_game_play_text(game, moves + strlen(" moves "), error);
    }
    const int32_t status = flex_game_play_text(game, line, error);
    return status < 0 && flex_game_set_position(game, line, NULL) == FLEX_OK ? FLEX_OK : status;
}

/* Moves and positions are ASCII, so a byte-order mark and the zero bytes of UTF-16 can just go. */
static char *trim(char *line, size_t length) {
    size_t kept = 0;
    for (size_t at = 0; at < length; at++) {
        if (line[at] && (kept || !strchr(" \t\xef\xbb\xbf\xff\xfe", line[at]))) {
            line[kept++] = line[at];
        }
    }
    while (kept && strchr(" \t\r\n", line[kept - 1])) {
        kept--;
    }
    line[kept] = '\0';
    return line;
}

static bool read_lines(openings *list, const char *path, const flex_game *start) {
    FILE *file = fopen(path, "rb");
    flex_error error = FLEX_INIT(flex_error);
    char *line = NULL;
    size_t capacity = 0;
    bool good = true;
    ssize_t length;
    for (unsigned number = 1; file && good && (length = getline(&line, &capacity, file)) >= 0;
         number++) {
        if (!trim(line, (size_t)length)[0] || !strncmp(line, "# ", 2) || !strcmp(line, "#")) {
            continue;
        }
        const bool has_bare_return = strchr(line, '\r') != NULL;
        flex_game *game = add_opening(list, start, &error);
        good = game && !has_bare_return && play_line(game, line, &error) >= 0 &&
               check_open(game, &error) >= 0;
        if (!good) {
            complain("%s, line %u: %s", path, number,
                     has_bare_return ? "lines must end in LF or CR LF" : error.message);
        }
    }
    if (!file || ferror(file)) {
        good = !complain("cannot read %s: %s", path, strerror(errno));
    }
    free(line);
    if (file) {
        (void)fclose(file);
    }
    return good;
}

/* The moves are played again, since the match's game may have other options than the record's. */
static int32_t copy_moves(flex_game *game, const flex_game *recorded, flex_error *error) {
    char position[FLEX_MAX_TEXT];
    flex_ply ply = FLEX_INIT(flex_ply);
    int32_t status = flex_game_position_at(recorded, 0, position, sizeof position, error);
    status = status < 0 ? status : flex_game_set_position(game, position, error);
    for (uint32_t i = 0; status >= 0 && flex_game_history(recorded, i, &ply, NULL) == FLEX_OK;
         i++) {
        status = flex_game_play_text(game, ply.text, error);
    }
    return status < 0 ? status : check_open(game, error);
}

static bool read_records(openings *list, const call *c, const char *path, const flex_game *start) {
    const flex_reader_settings settings = {
        .size = sizeof settings, .path = path, .game = c->operands[0]};
    flex_error error = FLEX_INIT(flex_error);
    flex_record_reader *reader = flex_record_reader_new(c->context, &settings, &error);
    int32_t status = reader ? 1 : error.code;
    flex_record *record;
    while (status > 0 && (status = flex_record_reader_next(reader, &record, &error)) > 0) {
        flex_game *game = add_opening(list, start, &error);
        if (!game || copy_moves(game, flex_record_game(record), &error) < 0) {
            complain("%s, game %" PRIu32 ": %s", path, list->count, error.message);
            status = 0;
        }
        flex_record_free(record);
    }
    flex_record_reader_free(reader);
    if (status < 0) {
        refuse(&error);
    }
    return error.code == FLEX_OK;
}

bool read_openings(openings *list, const call *c, const char *path, const flex_game *start) {
    const char *ending = strrchr(path, '.');
    const bool good = ending && flex_format_find(ending + 1, NULL) > 0
                          ? read_records(list, c, path, start)
                          : read_lines(list, path, start);
    if (good && !list->count) {
        complain("%s holds no opening", path);
    }
    return good && list->count;
}

void free_openings(openings *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        flex_game_free(list->games[i]);
    }
    free(list->games);
}
