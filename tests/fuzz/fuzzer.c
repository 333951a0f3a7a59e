/* libFuzzer's entry point, for the target that FLEX_FUZZ_TARGET names. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

_Noreturn void fuzz_fail(const char *file, int line, const char *promise, const char *detail) {
    (void)fprintf(stderr, "%s:%d: broken promise: %s\n%s\n", file, line, promise, detail);
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    static const fuzz_target *target;
    static flex_context *homes[2];
    if (!target) {
        const flex_context_settings portable = {.size = sizeof portable,
                                                .flags = FLEX_CONTEXT_PORTABLE};
        homes[0] = flex_context_new(NULL, NULL);
        homes[1] = flex_context_new(&portable, NULL);
        target = fuzz_find_target(getenv("FLEX_FUZZ_TARGET"));
        REQUIRE_THAT(target, "set FLEX_FUZZ_TARGET to a target's name");
    }
    fuzz_error = (flex_error)FLEX_INIT(flex_error);
    target->run(homes[count % 2], (fuzz_input){bytes, count});
    return 0;
}
