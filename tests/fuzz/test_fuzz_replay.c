/* Replays the fuzzers' corpus and every input that once found a fault. */
#include "fuzz.h"
#include "support/support.h"

static char place[100];

_Noreturn void fuzz_fail(const char *file, int line, const char *promise, const char *detail) {
    ck_abort_msg("%s breaks %s:%d: %s: %.1000s", place, file, line, promise, detail);
    abort();
}

/* Turns each `%XX` into its byte, in place. */
static fuzz_input decode(char *line) {
    size_t count = 0;
    for (const char *at = line; *at; at++) {
        const bool escaped = *at == '%' && at[1] && at[2];
        line[count++] = (char)(escaped ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at);
        at += escaped ? 2 : 0;
    }
    return (fuzz_input){(const uint8_t *)line, count};
}

static bool replay(const fuzz_target *target, char *line) {
    const fuzz_input input = decode(line);
    return target->run(input.count % 2 ? portable_context : context, input);
}

START_TEST(the_corpus_has_good_and_bad_inputs_and_does_no_harm) {
    char path[64];
    (void)snprintf(path, sizeof path, "fuzz/corpus/%s.txt", fuzz_targets[_i].name);
    char *file = read_test_file(path, NULL);
    int accepted = 0;
    int count = 0;
    for (char *rest = file, *line; (line = next_field(&rest, '\n')) != NULL;) {
        (void)snprintf(place, sizeof place, "%s:%d", path, ++count);
        accepted += replay(&fuzz_targets[_i], line);
    }
    free(file);
    ck_assert_int_ge(accepted, 5);
    ck_assert_int_ge(count - accepted, 5);
}
END_TEST

START_TEST(old_faults_stay_mended) {
    char *file = read_test_file("fuzz/faults.txt", NULL);
    int count = 0;
    for (char *rest = file, *line; (line = next_field(&rest, '\n')) != NULL;) {
        (void)snprintf(place, sizeof place, "fuzz/faults.txt:%d", ++count);
        const fuzz_target *target = fuzz_find_target(next_field(&line, ' '));
        ck_assert_msg(target && line, "%s has no target, or no input", place);
        replay(target, line);
    }
    free(file);
    ck_assert_int_gt(count, 0);
}
END_TEST

/* Without this the position fuzzer could quietly stop at some game's parser. */
START_TEST(edited_positions_get_past_every_parser) {
    for (uint32_t index = 0; index < (uint32_t)flex_catalogue_count(context); index++) {
        flex_entry entry = FLEX_INIT(flex_entry);
        assert_ok(flex_catalogue_entry(context, index, &entry, &error));
        (void)snprintf(place, sizeof place, "an edited position of %s", entry.id);
        bool accepted = false;
        for (uint8_t attempt = 0; !accepted && attempt < 255; attempt++) {
            enum { SWAP = 2 };
            const uint8_t rest[] = {'\n',    attempt,        0, 'e', attempt, 3, SWAP,
                                    attempt, 1 + attempt % 7};
            uint8_t bytes[64];
            const size_t length = (size_t)sprintf((char *)bytes, "%s", entry.id);
            memcpy(bytes + length, rest, sizeof rest);
            accepted = fuzz_positions(context, (fuzz_input){bytes, length + sizeof rest});
        }
        ck_assert_msg(accepted, "no edited position of %s was accepted", entry.id);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_corpus_has_good_and_bad_inputs_and_does_no_harm, 0,
                        FUZZ_TARGETS);
    tcase_add_test(tests, old_faults_stay_mended);
    tcase_add_test(tests, edited_positions_get_past_every_parser);
}
