/* A tablebase's files: resuming, sharing out the work, limits, and what is refused. */
#include "core/folder.h"
#include "tablebases.h"

#define GAME "english-draughts"
#define TWO_KINGS_WIN "B:WK32:BK1,K2"
#define SETTINGS(...)                                                                              \
    (&(flex_tablebase_settings){.size = sizeof(flex_tablebase_settings), __VA_ARGS__})

static char folder[80];
static char two_kings[FLEX_MAX_TEXT]; /* the file of that position's slice */

static int32_t remove_file(void *user, const char *path, flex_error *failure) {
    (void)user;
    (void)failure;
    return remove(path);
}

static void clear_folder(void) {
    flex_folder_visit(folder, "", remove_file, NULL, NULL);
    (void)remove(folder);
}

static flex_game *start_in(const char *name) {
    (void)sprintf(folder, "tablebase-%s.tmp", name);
    assert_ok(flex_folder_join(two_kings, folder, "0-0-2-1.flextb", &error));
    clear_folder();
    return game_at(GAME, TWO_KINGS_WIN, NULL);
}

static flex_tablebase_report build(const flex_game *game, uint32_t pieces,
                                   const flex_tablebase_settings *settings) {
    flex_tablebase_report report = FLEX_INIT(flex_tablebase_report);
    error = (flex_error)FLEX_INIT(flex_error);
    flex_tablebase_free(flex_tablebase_build(game, pieces, folder, settings, &report, &error));
    return report;
}

static void assert_folder_is_whole(const flex_game *game) {
    flex_tablebase *tablebases[2] = {flex_tablebase_open(game, folder, 0, &error),
                                     tablebase_of(game, 3, NULL)};
    size_t sizes[2];
    uint8_t *bytes[2] = {bytes_of(tablebases[0], sizes), bytes_of(tablebases[1], sizes + 1)};
    ck_assert(sizes[0] == sizes[1] && !memcmp(bytes[0], bytes[1], sizes[0]));
    ck_assert_int_eq(result_in(tablebases[0], game, NULL), 0);
    for (int i = 0; i < 2; i++) {
        free(bytes[i]);
        flex_tablebase_free(tablebases[i]);
    }
}

static void flip_byte(const char *path, long at) {
    FILE *file = fopen(path, "r+b");
    ck_assert(file && !fseek(file, at, SEEK_SET));
    const int byte = getc(file);
    ck_assert(!fseek(file, at, SEEK_SET) && putc(byte ^ 1, file) != EOF && !fclose(file));
}

static int32_t stop_at_four(void *user, const flex_progress *progress) {
    double *fraction = user;
    ck_assert(progress->fraction >= *fraction && progress->fraction <= 1);
    *fraction = progress->fraction;
    return progress->depth == 4;
}

START_TEST(a_build_resumes_and_a_missing_slice_is_unknown) {
    flex_game *game = start_in("resumed");
    double fraction = 0;
    build(game, 4, SETTINGS(.progress = stop_at_four, .user = &fraction));
    assert_error(FLEX_ERROR_STOPPED, "stopped");
    flex_tablebase_report report = build(game, 3, NULL);
    ck_assert(fraction > 0 && report.slices == 9 && report.built == 0);
    clear_folder();
    ck_assert_uint_eq(build(game, 2, NULL).built, 3);
    ck_assert_uint_eq(build(game, 3, NULL).built, 6);
    ck_assert_int_eq(remove(two_kings), 0);
    flex_tablebase *partial = flex_tablebase_open(game, folder, 0, &error);
    flex_move best = 0;
    ck_assert(result_in(partial, game, &best) == FLEX_RESULT_NONE && best == FLEX_NO_MOVE);
    flex_tablebase_free(partial);
    ck_assert_uint_eq(build(game, 3, NULL).built, 1);
    assert_folder_is_whole(game);
    clear_folder();
    flex_game_free(game);
}
END_TEST

START_TEST(the_parts_of_the_stages_make_the_whole) {
    flex_game *game = start_in("shared");
    uint32_t built = 0;
    for (uint32_t stage = 1, stages = 1; stage <= stages; stage++) {
        for (uint32_t part = 2; part--;) {
            const flex_tablebase_report report =
                build(game, 3, SETTINGS(.stage = stage, .parts = 2, .part = part));
            ck_assert_uint_le(report.built, 1);
            built += report.built;
            stages = report.stages;
        }
    }
    ck_assert_uint_eq(built, 9);
    assert_folder_is_whole(game);
    clear_folder();
    flex_game_free(game);
}
END_TEST

START_TEST(the_memory_limit_holds) {
    test_heap heap = {0};
    flex_context *home = context_on(&heap);
    flex_game *game = game_in(home, GAME, NULL, NULL);
    const flex_tablebase_settings *small = SETTINGS(.memory_bytes = 4 << 20);
    ck_assert(!flex_tablebase_build(game, 4, NULL, small, NULL, &error));
    assert_error(FLEX_ERROR_LIMIT, "MB of memory, and the limit is 4 MB");
    flex_tablebase *tablebase = flex_tablebase_build(game, 3, NULL, small, NULL, &error);
    ck_assert_msg(tablebase, "%s", error.message);
    ck_assert_uint_le(heap.peak_bytes, 4 << 20);
    flex_tablebase_free(tablebase);
    flex_game_free(game);
    flex_context_free(home);
}
END_TEST

START_TEST(a_damaged_or_foreign_file_is_refused_by_name) {
    flex_game *game = start_in("damaged");
    flex_game *other = game_at(GAME ":flying-kings=on", NULL, NULL);
    build(game, 3, NULL);
    ck_assert(!flex_tablebase_open(other, two_kings, 0, &error));
    assert_error(FLEX_ERROR_FORMAT,
                 "0-0-2-1.flextb is for english-draughts, not for english-draughts:flying-kings");
    build(other, 3, NULL);
    assert_error(FLEX_ERROR_FORMAT, "is for english-draughts, not");

    /* Damage that comes after the opening makes a block unknown, never wrong. */
    flex_tablebase *early = flex_tablebase_open(game, folder, 0, &error);
    flip_byte(two_kings, 80);
    ck_assert_int_eq(result_in(early, game, NULL), FLEX_RESULT_NONE);
    uint8_t bytes[8192];
    assert_fails(flex_tablebase_save(early, bytes, sizeof bytes, &error), FLEX_ERROR_IO,
                 "0-0-2-1.flextb has changed");
    ck_assert(!flex_tablebase_open(game, folder, 0, &error));
    assert_error(FLEX_ERROR_FORMAT, "0-0-2-1.flextb is damaged");
    flip_byte(two_kings, 80);
    ck_assert_int_eq(result_in(early, game, NULL), 0);
    flip_byte(two_kings, 9);
    ck_assert(!flex_tablebase_open(game, folder, 0, &error));
    assert_error(FLEX_ERROR_VERSION, "0-0-2-1.flextb is of format 257");
    ck_assert(!flex_tablebase_build(game, 2, two_kings, NULL, NULL, &error));
    assert_error(FLEX_ERROR_IO, "cannot make the folder");
    flex_tablebase_free(early);
    clear_folder();
    ck_assert(!flex_tablebase_open(game, folder, 0, &error));
    assert_error(FLEX_ERROR_IO, folder);
    ck_assert(!flex_tablebase_open(game, ".", 0, &error));
    assert_error(FLEX_ERROR_IO, "holds no slice");
    flex_game_free(other);
    flex_game_free(game);
}
END_TEST

START_TEST(every_changed_byte_and_every_cut_is_noticed) {
    flex_game *game = game_at(GAME, NULL, NULL);
    flex_tablebase_report report = FLEX_INIT(flex_tablebase_report);
    flex_tablebase *tablebase =
        flex_tablebase_build(game, 2, NULL, SETTINGS(.stage = 1), &report, &error);
    size_t size;
    uint8_t *bytes = bytes_of(tablebase, &size);
    ck_assert_uint_eq(report.slices, 1);
    for (size_t at = 0; at < size; at++) {
        ck_assert(!flex_tablebase_load(game, bytes, at, 0, &error));
        ck_assert_int_eq(error.code, FLEX_ERROR_FORMAT);
        bytes[at] ^= 4;
        ck_assert(!flex_tablebase_load(game, bytes, size, 0, &error));
        ck_assert(at < 12 || strstr(error.message, "damaged"));
        bytes[at] ^= 4;
    }
    ck_assert_int_eq(flex_tablebase_save(tablebase, bytes, size - 1, &error), size);
    assert_error(FLEX_ERROR_BUFFER, "the buffer holds");
    free(bytes);
    flex_tablebase_free(tablebase);
    flex_game_free(game);
}
END_TEST

static void assert_refused(const char *name, uint32_t pieces,
                           const flex_tablebase_settings *settings, int32_t code,
                           const char *words) {
    flex_game *game = name ? game_at(name, NULL, NULL) : NULL;
    ck_assert(!flex_tablebase_build(game, pieces, NULL, settings, NULL, &error));
    assert_error(code, words);
    flex_game_free(game);
}

START_TEST(bad_arguments_are_refused) {
    assert_refused(NULL, 2, NULL, FLEX_ERROR_ARGUMENT, "`game`");
    assert_refused(GAME, 0, NULL, FLEX_ERROR_ARGUMENT, "1 to 24 pieces");
    assert_refused(GAME, 25, NULL, FLEX_ERROR_ARGUMENT, "1 to 24 pieces");
    assert_refused(GAME, 20, NULL, FLEX_ERROR_LIMIT, "need over");
    assert_refused(GAME, 2, SETTINGS(.part = 1), FLEX_ERROR_ARGUMENT, "no part 1 of 1");
    assert_refused("peg-solitaire", 2, NULL, FLEX_ERROR_UNSUPPORTED, "two players, not 1");
    assert_refused("tic-tac-toe", 2, NULL, FLEX_ERROR_LIMIT, "leads to 3 pieces");
    flex_game *game = game_at(GAME, NULL, NULL);
    flex_tablebase *tablebase = tablebase_of(game, 2, NULL);
    flex_value value = FLEX_INIT(flex_value);
    ck_assert(!flex_tablebase_build(game, 2, NULL, NULL, &(flex_tablebase_report){0}, &error));
    assert_error(FLEX_ERROR_ARGUMENT, "flex_tablebase_report");
    ck_assert(!flex_tablebase_open(game, NULL, 0, &error));
    assert_error(FLEX_ERROR_ARGUMENT, "`path`");
    ck_assert(!flex_tablebase_load(game, NULL, 9, 0, &error));
    assert_error(FLEX_ERROR_ARGUMENT, "`bytes`");
    ck_assert(!flex_tablebase_open(NULL, "", 0, NULL) &&
              !flex_tablebase_load(NULL, "", 0, 0, NULL));
    assert_fails(flex_tablebase_save(NULL, NULL, 0, &error), FLEX_ERROR_ARGUMENT, "`tablebase`");
    assert_fails(flex_tablebase_save(tablebase, NULL, 9, &error), FLEX_ERROR_ARGUMENT, "`bytes`");
    assert_fails(flex_tablebase_probe(NULL, game, &value, NULL, &error), FLEX_ERROR_ARGUMENT,
                 "`tablebase`");
    assert_fails(flex_tablebase_probe(tablebase, game, NULL, NULL, &error), FLEX_ERROR_ARGUMENT,
                 "flex_value");
    flex_tablebase_free(NULL);
    flex_tablebase_free(tablebase);
    flex_game_free(game);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_build_resumes_and_a_missing_slice_is_unknown);
    tcase_add_test(tests, the_parts_of_the_stages_make_the_whole);
    tcase_add_test(tests, the_memory_limit_holds);
    tcase_add_test(tests, a_damaged_or_foreign_file_is_refused_by_name);
    tcase_add_test(tests, every_changed_byte_and_every_cut_is_noticed);
    tcase_add_test(tests, bad_arguments_are_refused);
}
