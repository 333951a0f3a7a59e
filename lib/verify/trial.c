#include "verify/trial.h"

#include "core/error.h"
#include "core/notation.h"

void flex_trial_fail(flex_trial *trial, const char *format, ...) {
    if (trial->error.code == FLEX_ERROR_MEMORY) {
        return;
    }
    char what[300];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    char position[FLEX_MAX_TEXT] = "";
    if (trial->state) {
        flex_format_position(trial->variant, trial->state, position, NULL);
    }
    flex_fail(&trial->error, FLEX_ERROR_HOOK, "%.120s: %s%s%.330s",
              trial->variant->names[FLEX_NAME_SHORT], what, position[0] ? "; at " : "", position);
}

bool flex_trial_enter(flex_trial *trial, const void *state) {
    trial->state = state;
    const int32_t count = flex_variant_moves(trial->variant, state, trial->moves, &trial->error);
    REQUIRE(trial, count >= 0, "%s", trial->error.message);
    trial->count = (uint32_t)count;
    return true;
}

bool flex_trial_has_move(const flex_trial *trial, flex_move move) {
    for (uint32_t i = 0; i < trial->count; i++) {
        if (trial->moves[i] == move) {
            return true;
        }
    }
    return false;
}
