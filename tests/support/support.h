/* What every suite shares. Each helper fails the test, with the library's message, if a call does.
 */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <flex/flex.h>

#include <check.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Each suite defines this. */
void add_tests(TCase *tests);

/* For add_tests: the size of the catalogue. */
int builtin_game_count(void);

/* Adds `rounds` of a test that reads ../shared/public/, or counts them as skipped without it. */
#define add_public_test(tests, test, rounds)                                                       \
    do {                                                                                           \
        if (!skips_public_test(#test, rounds)) {                                                   \
            tcase_add_loop_test(tests, test, 0, rounds);                                           \
        }                                                                                          \
    } while (0)
bool skips_public_test(const char *name, int rounds);

#define PUBLIC_DIR TESTS_DIR "/../../shared/public"

/* Made anew for each test. `error` is there for any call to fill. */
extern flex_context *context;
extern flex_context *portable_context;
extern flex_error error;

#define assert_ok(call) ck_assert_msg((call) >= 0, "%s: %s", #call, error.message)

/* The call must return `wanted` and leave `words` in the message. */
#define assert_fails(call, wanted, words)                                                          \
    do {                                                                                           \
        error = (flex_error)FLEX_INIT(flex_error);                                                 \
        ck_assert_int_eq(call, wanted);                                                            \
        assert_error(wanted, words);                                                               \
    } while (0)

#define assert_error(wanted, words)                                                                \
    ck_assert_msg(error.code == (wanted) && strstr(error.message, words),                          \
                  "got error %d \"%s\", not %d with \"%s\"", error.code, error.message, wanted,    \
                  words)

/* `position` and `moves` may be NULL. The caller frees the game. */
flex_game *game_at(const char *name, const char *position, const char *moves);
flex_game *game_in(flex_context *home, const char *name, const char *position, const char *moves);

/* These texts last until the next call of the same function. */
const char *position_of(const flex_game *game);
const char *text_of(const flex_game *game, flex_move move);
/* The legal moves' texts, sorted as strcmp does and parted by spaces. */
const char *legal_moves_of(const flex_game *game);

int move_count_of(const flex_game *game);
flex_outcome outcome_of(const flex_game *game);
uint64_t perft_of(const flex_game *game, uint32_t depth);

/* Plays up to `plies` random moves, and returns how many it could. */
int play_at_random(flex_game *game, uint64_t *random, int plies);

/* A file below tests/, with a NUL after it; the caller frees it. `size` may be NULL. */
char *read_test_file(const char *path, size_t *size);

/* The same below ../shared/public/, for a test that was added by add_public_test. */
char *read_public_file(const char *path, size_t *size);

/* Cuts the text up to the next `separator` off `*rest`; NULL once nothing is left. */
char *next_field(char **rest, char separator);

/* An allocator hook that counts, and refuses the allocation numbered `refused` (from 1). */
typedef struct test_heap {
    _Atomic size_t bytes;
    _Atomic size_t peak_bytes;
    _Atomic uint64_t allocations;
    uint64_t refused;
} test_heap;

flex_context *context_on(test_heap *heap);

#endif
