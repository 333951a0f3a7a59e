/* The part of Check that the suites use, for targets that have no package of it; see .ci/ports.
 * Tests run in one process, and the first failure ends it. */
#ifndef TESTS_STAND_IN_CHECK_H
#define TESTS_STAND_IN_CHECK_H

#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CK_ENV, CK_MOST_FIXTURES = 8, CK_MOST_TESTS = 128 };

/* A program has one suite with one case, so the three are one thing. */
typedef struct TCase {
    struct {
        void (*set_up)(void);
        void (*tear_down)(void);
    } fixtures[CK_MOST_FIXTURES];
    struct {
        const char *name;
        void (*run)(int);
        int first;
        int end;
    } tests[CK_MOST_TESTS];
    int fixture_count;
    int test_count;
    int passed;
} TCase, *Suite, SRunner;

_Noreturn static inline void ck_fail_at(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("%s:%d: FAILED: ", file, line);
    vprintf(format, arguments);
    va_end(arguments);
    printf("\n");
    exit(EXIT_FAILURE);
}

#define START_TEST(name) static void name(int _i __attribute__((unused)))
#define END_TEST

#define ck_abort_msg(...) ck_fail_at(__FILE__, __LINE__, __VA_ARGS__)
#define ck_assert_msg(truth, ...) ((truth) ? (void)0 : ck_abort_msg(__VA_ARGS__))
#define ck_assert(truth) ck_assert_msg(truth, "%s", #truth)

#define CK_COMPARE(type, format, a, relation, b, truth)                                            \
    do {                                                                                           \
        type ck_a = (a);                                                                           \
        type ck_b = (b);                                                                           \
        ck_assert_msg(truth, "%s: not " format " %s " format, #a, ck_a, #relation, ck_b);          \
    } while (0)
#define CK_INT(a, relation, b) CK_COMPARE(long long, "%lld", a, relation, b, ck_a relation ck_b)
#define CK_UINT(a, relation, b)                                                                    \
    CK_COMPARE(unsigned long long, "%llu", a, relation, b, ck_a relation ck_b)
#define CK_STR(a, relation, b)                                                                     \
    CK_COMPARE(const char *, "%s", a, relation, b, ck_a &&ck_b &&strcmp(ck_a, ck_b) relation 0)

#define ck_assert_int_eq(a, b) CK_INT(a, ==, b)
#define ck_assert_int_ne(a, b) CK_INT(a, !=, b)
#define ck_assert_int_lt(a, b) CK_INT(a, <, b)
#define ck_assert_int_le(a, b) CK_INT(a, <=, b)
#define ck_assert_int_gt(a, b) CK_INT(a, >, b)
#define ck_assert_int_ge(a, b) CK_INT(a, >=, b)
#define ck_assert_uint_eq(a, b) CK_UINT(a, ==, b)
#define ck_assert_uint_ne(a, b) CK_UINT(a, !=, b)
#define ck_assert_uint_lt(a, b) CK_UINT(a, <, b)
#define ck_assert_uint_le(a, b) CK_UINT(a, <=, b)
#define ck_assert_uint_gt(a, b) CK_UINT(a, >, b)
#define ck_assert_uint_ge(a, b) CK_UINT(a, >=, b)
#define ck_assert_str_eq(a, b) CK_STR(a, ==, b)
#define ck_assert_str_ne(a, b) CK_STR(a, !=, b)
#define ck_assert_ptr_eq(a, b) ck_assert((const void *)(a) == (const void *)(b))
#define ck_assert_ptr_ne(a, b) ck_assert((const void *)(a) != (const void *)(b))
#define ck_assert_ptr_null(a) ck_assert_ptr_eq(a, NULL)
#define ck_assert_ptr_nonnull(a) ck_assert_ptr_ne(a, NULL)
#define ck_assert_mem_eq(a, b, bytes) ck_assert(memcmp(a, b, bytes) == 0)
#define ck_assert_double_eq_tol(a, b, tolerance) ck_assert(fabs((double)(a) - (b)) < (tolerance))
#define ck_assert_float_eq_tol ck_assert_double_eq_tol
#define ck_assert_float_gt(a, b) CK_COMPARE(double, "%g", a, >, b, ck_a > ck_b)

static inline void ck_add_test(TCase *all, const char *name, void (*run)(int), int first, int end) {
    ck_assert(all->test_count < CK_MOST_TESTS);
    all->tests[all->test_count].name = name;
    all->tests[all->test_count].run = run;
    all->tests[all->test_count].first = first;
    all->tests[all->test_count++].end = end;
}

static inline void tcase_add_checked_fixture(TCase *all, void (*set_up)(void),
                                             void (*tear_down)(void)) {
    ck_assert(all->fixture_count < CK_MOST_FIXTURES);
    all->fixtures[all->fixture_count].set_up = set_up;
    all->fixtures[all->fixture_count++].tear_down = tear_down;
}

static inline void srunner_run_all(SRunner *all, int verbosity) {
    (void)verbosity;
    for (int test = 0; test < all->test_count; test++) {
        printf("%s\n", all->tests[test].name);
        (void)fflush(stdout);
        for (int round = all->tests[test].first; round < all->tests[test].end; round++) {
            for (int i = 0; i < all->fixture_count; i++) {
                all->fixtures[i].set_up();
            }
            all->tests[test].run(round);
            for (int i = all->fixture_count; i--;) {
                if (all->fixtures[i].tear_down) {
                    all->fixtures[i].tear_down();
                }
            }
            all->passed++;
        }
    }
    printf("100%%: Checks: %d\n", all->passed);
}

#define tcase_add_loop_test(all, test, first, end) ck_add_test(all, #test, test, first, end)
#define tcase_add_test(all, test) ck_add_test(all, #test, test, 0, 1)
#define tcase_create(name) (&(TCase){.passed = 0})
#define tcase_set_timeout(all, seconds) ((void)0)
#define suite_create(name) ((void)(name), &(TCase *){NULL})
#define suite_add_tcase(suite, all) (*(suite) = (all))
#define srunner_create(suite) (*(suite))
#define srunner_ntests_run(runner) ((runner)->passed)
#define srunner_ntests_failed(runner) 0
#define srunner_free(runner) ((void)0)

#endif
