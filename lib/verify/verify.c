/* Choosing the sets of options to put on trial. */
#include "verify/trial.h"

#include "core/caller.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/name_parts.h"
#include "core/options.h"

#include <flex/verify.h>

enum { USUAL_PLIES = 500, MOST_ENDS = 256, LONGEST_VALUE = 64 };

typedef struct option_end {
    const char *name;
    char value[LONGEST_VALUE];
} option_end;

typedef struct examination {
    flex_context *context;
    flex_verify_settings settings;
    flex_poller poller;
    const char *base; /* the game's short name */
    option_end ends[MOST_ENDS];
    uint32_t end_count;
    int32_t passed;
} examination;

static int32_t run_trial(examination *exam, flex_game *game, flex_error *error) {
    const flex_engine *engine = flex_game_engine(game);
    flex_trial *trial = flex_alloc(
        exam->context, 1, sizeof *trial + (size_t)FLEX_MAX_MOVES * engine->state_size, error);
    if (!trial) {
        return FLEX_ERROR_MEMORY;
    }
    trial->game = game;
    trial->variant = game->variant;
    trial->engine = engine;
    trial->hooks = engine->hooks;
    trial->config = engine->config;
    trial->random = exam->settings.seed ^ flex_game_identity(game);
    trial->error = flex_blank_error();
    const bool passed = flex_check_play(trial, exam->settings.plies, &exam->poller) &&
                        flex_check_made_puzzles(trial);
    int32_t status = flex_engine_failure(engine, error);
    if (status == FLEX_OK && !passed) {
        status = flex_forward(error, trial->error.code, &trial->error);
    } else if (status == FLEX_OK && exam->poller.stopped) {
        status = flex_fail(error, FLEX_ERROR_STOPPED, "the conformance suite was stopped");
    }
    flex_free(exam->context, trial);
    exam->passed++;
    return status;
}

static void add_end(examination *exam, const flex_option *option, flex_span value) {
    if (exam->end_count < MOST_ENDS && value.length && value.length < LONGEST_VALUE) {
        option_end *end = &exam->ends[exam->end_count++];
        flex_writer text = flex_writer_on(end->value, sizeof end->value);
        end->name = option->name;
        flex_put_span(&text, value);
    }
}

static void add_integer_end(examination *exam, const flex_option *option, int32_t value) {
    char digits[16];
    (void)snprintf(digits, sizeof digits, "%d", (int)value);
    add_end(exam, option, flex_span_of(digits));
}

static void add_ends(examination *exam, const flex_option *option, const flex_layout *layout) {
    if (option->type == FLEX_OPTION_INTEGER) {
        add_integer_end(exam, option, option->min);
        add_integer_end(exam, option, option->max);
        if (option->flags & FLEX_OPTION_ZERO_IS_OFF) {
            add_integer_end(exam, option, 0);
        }
    } else if (option->type == FLEX_OPTION_LETTERS) {
        const flex_span all = flex_span_of(option->choices);
        add_end(exam, option, (flex_span){all.text, 1});
        add_end(exam, option, (flex_span){all.text + all.length - 1, 1});
        add_end(exam, option, all);
    } else if (option->type == FLEX_OPTION_FLAG || option->type == FLEX_OPTION_CHOICE) {
        flex_span rest =
            flex_span_of(option->type == FLEX_OPTION_FLAG ? "off|on" : option->choices);
        while (rest.text) {
            add_end(exam, option, flex_split(&rest, '|'));
        }
    } else if (!(option->flags & FLEX_OPTION_POSITION)) {
        uint32_t last = layout->site_count - 1;
        while (last && !flex_site_holds_pieces(&layout->sites[last])) {
            last--;
        }
        add_end(exam, option, flex_span_of(flex_site_name(layout, 0)));
        add_end(exam, option, flex_span_of(flex_site_name(layout, last)));
    }
}

static void put_assignment(flex_writer *text, flex_span option, flex_span value) {
    flex_put_assignment(text, (flex_assignment){option, value});
    flex_put_char(text, ',');
}

/* The game with one end, or two, in place of the base's values. */
static flex_game *game_with(const examination *exam, const option_end *end, const option_end *other,
                            flex_error *error) {
    char name[2 * FLEX_MAX_TEXT];
    flex_writer text = flex_writer_on(name, sizeof name);
    flex_span rest;
    flex_put_span(&text, flex_name_id(exam->base, &rest));
    flex_put(&text, ":");
    for (flex_assignment each; flex_next_assignment(&rest, &each);) {
        if (!flex_span_is(each.option, end->name) && !flex_span_is(each.option, other->name)) {
            put_assignment(&text, each.option, each.value);
        }
    }
    put_assignment(&text, flex_span_of(end->name), flex_span_of(end->value));
    if (other != end) {
        put_assignment(&text, flex_span_of(other->name), flex_span_of(other->value));
    }
    return flex_game_new(exam->context, name, error);
}

/* An end that the other options rule out is tried with each of their ends, until one allows it. */
static int32_t try_end(examination *exam, const option_end *end, flex_error *error) {
    flex_error inner = flex_blank_error();
    flex_game *game = game_with(exam, end, end, &inner);
    for (uint32_t i = 0; !game && inner.code == FLEX_ERROR_OPTION && i < exam->end_count; i++) {
        if (exam->ends[i].name != end->name) {
            game = game_with(exam, end, &exam->ends[i], &inner);
        }
    }
    if (!game) {
        return inner.code == FLEX_ERROR_OPTION ? FLEX_OK : flex_forward(error, inner.code, &inner);
    }
    const bool is_base = !strcmp(game->variant->names[FLEX_NAME_SHORT], exam->base);
    const int32_t status = is_base ? FLEX_OK : run_trial(exam, game, error);
    flex_game_free(game);
    return status;
}

int32_t flex_context_verify(flex_context *context, const char *name,
                            const flex_verify_settings *settings, flex_error *error) {
    examination exam = {.context = context};
    int32_t status = FLEX_READ_STRUCT(flex_verify_settings, &exam.settings, settings, error);
    if (status < 0 || (status = flex_check_bits(exam.settings.flags, FLEX_VERIFY_OPTION_ENDS,
                                                "flags", error)) < 0) {
        return status;
    }
    flex_error inner = flex_blank_error();
    flex_game *game = flex_game_new(context, name, &inner);
    if (!game) {
        return flex_forward(error, inner.code, &inner);
    }
    flex_limits limits;
    flex_limits_start(&limits, NULL, 0, exam.settings.progress, exam.settings.user);
    flex_poller_start(&exam.poller, &limits, true);
    exam.settings.plies = exam.settings.plies ? exam.settings.plies : USUAL_PLIES;
    exam.base = game->variant->names[FLEX_NAME_SHORT];
    const flex_rules *rules = game->variant->rules;
    for (uint32_t i = 0;
         exam.settings.flags & FLEX_VERIFY_OPTION_ENDS && i < flex_option_count(rules); i++) {
        add_ends(&exam, flex_option_at(rules, i), &game->variant->layout);
    }
    status = run_trial(&exam, game, error);
    for (uint32_t i = 0; status == FLEX_OK && i < exam.end_count; i++) {
        status = try_end(&exam, &exam.ends[i], error);
    }
    flex_game_free(game);
    return status < 0 ? status : exam.passed;
}
