/* Runs the one suite that a test program defines. */
#include "support/support.h"

#include <sys/stat.h>

/* What Meson and Automake count as a skip. */
enum { EXIT_SKIPPED = 77 };

static int skipped;

flex_context *context;
flex_context *portable_context;
flex_error error;

int builtin_game_count(void) {
    flex_context *counted = flex_context_new(NULL, NULL);
    const int games = flex_catalogue_count(counted);
    flex_context_free(counted);
    return games;
}

bool skips_public_test(const char *name, int rounds) {
    struct stat folder;
    if (stat(PUBLIC_DIR, &folder) == 0) {
        return false;
    }
    printf("Skipped %s (%d): ../shared/public/ is absent\n", name, rounds);
    (void)fflush(stdout);
    skipped += rounds;
    return true;
}

static void make_contexts(void) {
    const flex_context_settings portable = {.size = sizeof portable,
                                            .flags = FLEX_CONTEXT_PORTABLE};
    error = (flex_error)FLEX_INIT(flex_error);
    context = flex_context_new(NULL, &error);
    portable_context = flex_context_new(&portable, &error);
    ck_assert(context && portable_context);
}

static void free_contexts(void) {
    flex_context_free(context);
    flex_context_free(portable_context);
}

int main(int argument_count, char **arguments) {
    const char *slash = argument_count ? strrchr(arguments[0], '/') : NULL;
    Suite *suite = suite_create(slash ? slash + 1 : "libflex");
    TCase *tests = tcase_create("all");
    /* No test depends on timing; meson's own limit catches one that hangs. */
    tcase_set_timeout(tests, 0);
    tcase_add_checked_fixture(tests, make_contexts, free_contexts);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const bool passed =
        srunner_ntests_run(runner) + skipped > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    /* A suite counts as passed only if all of it ran. */
    return !passed ? EXIT_FAILURE : skipped ? EXIT_SKIPPED : EXIT_SUCCESS;
}
