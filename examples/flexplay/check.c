/* The command `check`. */
#include "command.h"
#include "output.h"
#include "progress.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int32_t progress_until(void *deadline, const flex_progress *progress) {
    return show_progress(NULL, progress) || seconds_now() > *(const double *)deadline;
}

static bool check_game(const call *c, const char *name, double deadline) {
    const flex_verify_settings settings = {.size = sizeof settings,
                                           .flags = FLEX_VERIFY_OPTION_ENDS,
                                           .seed = seed_flag(c, 0),
                                           .plies = flag_integer(c, "plies", 0, 1, UINT64_MAX),
                                           .progress = progress_until,
                                           .user = &deadline};
    flex_error error = FLEX_INIT(flex_error);
    const int32_t passed = seconds_now() > deadline
                               ? FLEX_ERROR_STOPPED
                               : flex_context_verify(c->context, name, &settings, &error);
    end_progress();
    if (passed == FLEX_ERROR_STOPPED) {
        exit(complain("the check of %s did not finish within --time", name));
    }
    if (json_flag(c) && error.code != FLEX_ERROR_UNKNOWN_GAME && error.code != FLEX_ERROR_OPTION) {
        cJSON *json = cJSON_CreateObject();
        cJSON_AddStringToObject(json, "game", name);
        cJSON_AddBoolToObject(json, "ok", passed >= 0);
        if (passed >= 0) {
            cJSON_AddNumberToObject(json, "option_sets", passed);
        } else {
            cJSON_AddStringToObject(json, "error", error.message);
        }
        print_json(json);
    } else if (passed >= 0) {
        printf("%s conforms with %d set%s of options\n", name, (int)passed, passed > 1 ? "s" : "");
    } else {
        refuse(&error);
    }
    return passed >= 0;
}

/* Without a name: the plug-ins' games, or with no plug-in, every game. */
static uint32_t first_unnamed(const call *c) {
    flex_context *plain = flag_text(c, "plugin") ? flex_context_new(NULL, NULL) : NULL;
    const uint32_t first = plain ? (uint32_t)flex_catalogue_count(plain) : 0;
    flex_context_free(plain);
    return first;
}

static int check(const call *c) {
    const double deadline = seconds_now() + time_flag(c, INFINITY);
    bool passed = true;
    for (int i = 0; i < c->operand_count; i++) {
        passed &= check_game(c, c->operands[i], deadline);
    }
    flex_entry entry = FLEX_INIT(flex_entry);
    for (uint32_t index = first_unnamed(c);
         !c->operand_count && flex_catalogue_entry(c->context, index, &entry, NULL) == FLEX_OK;
         index++) {
        passed &= check_game(c, entry.id, deadline);
    }
    return passed ? EXIT_DONE : EXIT_REFUSED;
}

static const flag flags[] = {{"plies", "N", "random plies for each set of options (500)"}, {0}};

const command check_command = {.name = "check",
                               .operands = "[GAME...]",
                               .summary = "run the conformance suite, as on a plug-in",
                               .max_operands = 1000,
                               .flags = flags,
                               .shared = TAKES_TIME | TAKES_SEED | TAKES_JSON,
                               .run = check};
