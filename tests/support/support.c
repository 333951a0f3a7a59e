#include "support/support.h"

flex_game *game_in(flex_context *home, const char *name, const char *position, const char *moves) {
    flex_game *game = flex_game_new(home, name, &error);
    ck_assert_msg(game != NULL, "%s: %s", name, error.message);
    if (position) {
        assert_ok(flex_game_set_position(game, position, &error));
    }
    if (moves) {
        ck_assert_msg(flex_game_play_text(game, moves, &error) == FLEX_OK, "%s: %s", name,
                      error.message);
    }
    return game;
}

flex_game *game_at(const char *name, const char *position, const char *moves) {
    return game_in(context, name, position, moves);
}

/* Check logs every assertion that passes, which is too slow for helpers called in loops. */
static int32_t must(int32_t status) {
    if (status < 0) {
        ck_abort_msg("%s", error.message);
    }
    return status;
}

const char *position_of(const flex_game *game) {
    static char text[FLEX_MAX_TEXT];
    must(flex_game_position(game, text, sizeof text, &error));
    return text;
}

const char *text_of(const flex_game *game, flex_move move) {
    static char text[FLEX_MAX_MOVE_TEXT];
    must(flex_game_move_text(game, move, text, sizeof text, &error));
    return text;
}

static int compare_texts(const void *a, const void *b) { return strcmp(a, b); }

const char *legal_moves_of(const flex_game *game) {
    static flex_move moves[FLEX_MAX_MOVES];
    static char texts[FLEX_MAX_MOVES][FLEX_MAX_MOVE_TEXT];
    static char joined[sizeof texts];
    const int32_t count = must(flex_game_moves(game, moves, FLEX_MAX_MOVES, &error));
    for (int32_t i = 0; i < count; i++) {
        must(flex_game_move_text(game, moves[i], texts[i], sizeof texts[i], &error));
    }
    qsort(texts, (size_t)count, sizeof texts[0], compare_texts);
    char *end = joined;
    *end = '\0';
    for (int32_t i = 0; i < count; i++) {
        end += sprintf(end, i ? " %s" : "%s", texts[i]);
    }
    return joined;
}

int move_count_of(const flex_game *game) { return must(flex_game_moves(game, NULL, 0, &error)); }

flex_outcome outcome_of(const flex_game *game) {
    flex_outcome outcome = FLEX_INIT(flex_outcome);
    must(flex_game_outcome(game, &outcome, &error));
    return outcome;
}

uint64_t perft_of(const flex_game *game, uint32_t depth) {
    uint64_t nodes = 0;
    must(flex_game_perft(game, depth, NULL, &nodes, &error));
    return nodes;
}

int play_at_random(flex_game *game, uint64_t *random, int plies) {
    int played = 0;
    flex_move move;
    for (; played < plies && flex_game_random_move(game, random, &move, NULL) == FLEX_OK;
         played++) {
        must(flex_game_play(game, move, &error));
    }
    return played;
}

static char *read_file(const char *folder, const char *path, size_t *size) {
    char full[FLEX_MAX_TEXT];
    ck_assert_int_lt(snprintf(full, sizeof full, "%s/%s", folder, path), sizeof full);
    FILE *file = fopen(full, "rb");
    if (!file) {
        return NULL;
    }
    ck_assert_int_eq(fseek(file, 0, SEEK_END), 0);
    const size_t length = (size_t)ftell(file);
    rewind(file);
    char *bytes = calloc(length + 1, 1);
    ck_assert_uint_eq(fread(bytes, 1, length, file), length);
    ck_assert_int_eq(fclose(file), 0);
    if (size) {
        *size = length;
    }
    return bytes;
}

char *read_test_file(const char *path, size_t *size) {
    char *bytes = read_file(TESTS_DIR, path, size);
    ck_assert_msg(bytes != NULL, "cannot read tests/%s", path);
    return bytes;
}

char *read_public_file(const char *path, size_t *size) {
    char *bytes = read_file(PUBLIC_DIR, path, size);
    ck_assert_msg(bytes != NULL, "cannot read ../shared/public/%s", path);
    return bytes;
}

char *next_field(char **rest, char separator) {
    char *field = *rest;
    if (!field || !*field) {
        return NULL;
    }
    char *end = strchr(field, separator);
    *rest = end ? end + 1 : NULL;
    if (end) {
        *end = '\0';
    }
    return field;
}

static void *count_and_allocate(void *user, void *block, size_t old_size, size_t new_size) {
    test_heap *heap = user;
    if (!new_size) {
        heap->bytes -= old_size;
        free(block);
        return NULL;
    }
    if (++heap->allocations == heap->refused) {
        return NULL;
    }
    heap->bytes += new_size;
    const size_t bytes = heap->bytes;
    if (bytes > heap->peak_bytes) {
        heap->peak_bytes = bytes;
    }
    return malloc(new_size);
}

flex_context *context_on(test_heap *heap) {
    const flex_context_settings settings = {
        .size = sizeof settings, .allocate = count_and_allocate, .user = heap};
    return flex_context_new(&settings, &error);
}
