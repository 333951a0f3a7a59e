#include "output.h"

#include "command.h"
#include "language.h"
#include "progress.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_message(const char *format, va_list arguments) {
    char text[2048];
    (void)vsnprintf(text, sizeof text, format, arguments);
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0) {
            at[0] = at[1] = '?';
        }
        *at = *at < ' ' || *at == 0x7f ? '?' : *at;
    }
    end_progress();
    (void)fflush(stdout);
    (void)fprintf(stderr, "flexplay: %s\n", text);
}

int complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    return EXIT_REFUSED;
}

int misuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    return EXIT_USAGE;
}

int refuse(const flex_error *error) {
    return complain("%s", translate_keyed(error->key, error->arguments, error->message));
}

void check_output(void) {
    if (ferror(stdout)) {
        exit(complain("cannot write the output: %s", strerror(errno)));
    }
}

void print_wrapped(const char *text, int indent) {
    int column = 0;
    while (*(text += strspn(text, " "))) {
        const int length = (int)strcspn(text, " \n");
        if (!length || (column && column + 1 + length > 80)) {
            putchar('\n');
            column = 0;
        }
        if (length) {
            column += printf("%*s%.*s", column ? 1 : indent, "", length, text);
        }
        text += length ? length : 1;
    }
    if (column) {
        putchar('\n');
    }
}

void print_json(cJSON *json) {
    char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    end_progress();
    if (!text) {
        exit(complain("out of memory"));
    }
    puts(text);
    check_output();
    cJSON_free(text);
}

void json_add_count(cJSON *object, const char *key, uint64_t count) {
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%" PRIu64, count);
    cJSON_AddRawToObject(object, key, digits);
}

void json_add_words(cJSON *object, const char *key, const char *text, const char *separator) {
    cJSON *array = cJSON_AddArrayToObject(object, key);
    while (*(text += strspn(text, separator))) {
        char word[FLEX_MAX_TEXT];
        const size_t length = separator[0] ? strcspn(text, separator) : 1;
        (void)snprintf(word, sizeof word, "%.*s", (int)length, text);
        cJSON_AddItemToArray(array, cJSON_CreateString(word));
        text += length;
    }
}

void json_add_result(cJSON *object, const char *key, int32_t result) {
    if (result >= 0) {
        cJSON_AddNumberToObject(object, key, result);
    } else if (result == FLEX_RESULT_NONE) {
        cJSON_AddNullToObject(object, key);
    } else {
        cJSON_AddStringToObject(object, key,
                                result == FLEX_RESULT_DRAW     ? "draw"
                                : result == FLEX_RESULT_SOLVED ? "solved"
                                                               : "failed");
    }
}

void json_add_details(cJSON *object, const flex_value *value) {
    if (value->flags & FLEX_VALUE_HAS_PLIES) {
        cJSON_AddNumberToObject(object, "plies", value->plies);
        cJSON_AddBoolToObject(object, "optimal", (value->flags & FLEX_VALUE_BEST_PLIES) != 0);
    }
    if (value->flags & FLEX_VALUE_HAS_MARGIN) {
        cJSON_AddNumberToObject(object, "margin", value->margin);
    }
}

char *line_text(const flex_game *game, const flex_move *line, uint32_t count) {
    const int32_t length = flex_game_line_text(game, line, count, NULL, 0, NULL);
    char *text = length < 0 ? NULL : malloc((size_t)length + 1);
    if (text) {
        flex_game_line_text(game, line, count, text, (uint32_t)length + 1, NULL);
    }
    return text;
}

void json_add_line(cJSON *object, const char *key, const flex_game *game, const flex_move *line,
                   uint32_t count) {
    char *text = line_text(game, line, count);
    json_add_words(object, key, text ? text : "", " ");
    free(text);
}

static int compare_naturally(const void *first, const void *second) {
    const char *a = first;
    const char *b = second;
    for (; *a && *b; a++, b++) {
        const size_t a_digits = strspn(a, "0123456789");
        const size_t b_digits = strspn(b, "0123456789");
        if (a_digits && b_digits && a_digits != b_digits) {
            return a_digits < b_digits ? -1 : 1;
        }
        if (*a != *b) {
            break;
        }
    }
    return *a - *b;
}

cJSON *legal_move_texts(const flex_game *game) {
    static flex_move moves[FLEX_MAX_MOVES];
    static char texts[FLEX_MAX_MOVES][FLEX_MAX_MOVE_TEXT];
    const int32_t count = flex_game_moves(game, moves, FLEX_MAX_MOVES, NULL);
    for (int32_t i = 0; i < count; i++) {
        flex_game_move_text(game, moves[i], texts[i], sizeof texts[i], NULL);
    }
    qsort(texts, count > 0 ? (size_t)count : 0, sizeof texts[0], compare_naturally);
    cJSON *array = cJSON_CreateArray();
    for (int32_t i = 0; i < count; i++) {
        cJSON_AddItemToArray(array, cJSON_CreateString(texts[i]));
    }
    return array;
}

const char *player_name(const flex_game *game, int32_t player) {
    flex_player found = FLEX_INIT(flex_player);
    return flex_game_player(game, (uint32_t)player, &found, NULL) == FLEX_OK
               ? translated(found.name)
               : "?";
}

const char *result_text(const flex_game *game, int32_t result) {
    if (result < 0) {
        return result == FLEX_RESULT_DRAW     ? translated("Draw")
               : result == FLEX_RESULT_SOLVED ? translated("Solved")
               : result == FLEX_RESULT_FAILED ? translated("Failed")
                                              : translated("Unknown");
    }
    return translated("Win for {0}", player_name(game, result));
}

const char *termination_name(uint32_t termination) {
    static const char *const names[] = {NULL,   "resignation", "agreement",
                                        "time", "forfeit",     "adjudication"};
    return termination <= FLEX_TERMINATION_ADJUDICATION ? names[termination] : NULL;
}

const char *ending_name(uint32_t ending) {
    static const char *const names[] = {"running", "finished", "time",    "nodes",
                                        "depth",   "memory",   "stopped", "undecided"};
    return ending <= FLEX_RUN_UNDECIDED ? names[ending] : "unknown";
}
