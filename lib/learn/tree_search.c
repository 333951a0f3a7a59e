/* The calls of flex/tree_search.h: checking what the caller gives, and going through the trees. */
#include "core/caller.h"
#include "core/error.h"
#include "core/handle.h"
#include "learn/root.h"
#include "learn/simulation.h"

#include <float.h>

enum { USUAL_SIMULATIONS = 100, USUAL_MEMORY = 256 << 20 };

static int32_t check_range(double number, double most, const char *name, flex_error *error) {
    return number >= 0 && number <= most
               ? FLEX_OK
               : flex_fail(error, FLEX_ERROR_ARGUMENT, "`%s` must be from 0 to %.0f, not %g", name,
                           most, number);
}

static int32_t read_settings(flex_tree_search_settings *full,
                             const flex_tree_search_settings *given, flex_error *error) {
    const int32_t status = FLEX_READ_STRUCT(flex_tree_search_settings, full, given, error);
    if (status < 0) {
        return status;
    }
    if (flex_check_bits(full->flags, FLEX_TREE_SEARCH_FRESH, "flags", error) < 0 ||
        check_range(full->simulations, FLEX_MAX_SIMULATIONS, "simulations", error) < 0 ||
        check_range(full->exploration, 1e6, "exploration", error) < 0 ||
        check_range(full->noise, 1, "noise", error) < 0 ||
        check_range(full->noise_alpha, 1e6, "noise_alpha", error) < 0 ||
        check_range(full->temperature, 1e6, "temperature", error) < 0) {
        return FLEX_ERROR_ARGUMENT;
    }
    if (full->gumbel && (full->noise > 0 || full->temperature > 0)) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT,
                         "`gumbel` does its own sampling, so `noise` and `temperature` must be 0");
    }
    full->simulations = full->simulations ? full->simulations : USUAL_SIMULATIONS;
    full->memory_bytes = full->memory_bytes ? full->memory_bytes : USUAL_MEMORY;
    full->exploration = full->exploration > 0 ? full->exploration : 1.5;
    return FLEX_OK;
}

int32_t flex_batch_search_start(flex_batch *batch, const flex_tree_search_settings *settings,
                                flex_error *error) {
    flex_tree_search_settings full;
    int32_t status = flex_batch_check(batch, error);
    if (status < 0 || (status = read_settings(&full, settings, error)) < 0) {
        return status;
    }
    if (!batch->forest || batch->forest->settings.memory_bytes != full.memory_bytes) {
        flex_forest *made = NULL;
        if ((status = flex_forest_new(&batch->observer, batch->count, full.memory_bytes, &made,
                                      error)) < 0) {
            return status;
        }
        flex_forest_free(batch->forest);
        batch->forest = made;
    }
    flex_forest *forest = batch->forest;
    forest->settings = full;
    for (uint32_t i = 0; i < batch->count; i++) {
        flex_puct_tree *tree = &forest->trees[i];
        if (full.flags & FLEX_TREE_SEARCH_FRESH) {
            flex_forest_clear(forest, i);
        }
        flex_forest_compact(forest, tree);
        tree->simulations = 0;
        if (tree->used) {
            flex_root_prepare(forest, i);
        }
    }
    forest->waiting_count = 0;
    forest->is_searching = true;
    return FLEX_OK;
}

static int32_t check_searching(const flex_batch *batch, flex_error *error) {
    const int32_t status = flex_batch_check(batch, error);
    return status < 0 || (batch->forest && batch->forest->is_searching)
               ? status
               : flex_fail(error, FLEX_ERROR_ARGUMENT,
                           "no search has been started since the batch's games last changed");
}

int32_t flex_batch_search_leaves(flex_batch *batch, uint8_t *observations, uint8_t *masks,
                                 flex_error *error) {
    int32_t status = check_searching(batch, error);
    if (status < 0 || !observations) {
        return status < 0 ? status : flex_fail_null(error, "observations");
    }
    flex_forest *forest = batch->forest;
    uint32_t offsets[FLEX_TREES_TOGETHER];
    uint32_t count = 0;
    for (uint32_t i = 0; i < batch->count && status >= 0; i++) {
        const uint32_t place = i % FLEX_TREES_TOGETHER;
        if (!place) {
            const uint32_t left = batch->count - i;
            flex_descend_together(batch, i, left < FLEX_TREES_TOGETHER ? left : FLEX_TREES_TOGETHER,
                                  offsets);
        }
        if ((status = flex_simulate(batch, i, offsets[place], count, observations, masks, error)) >
            0) {
            forest->waiting[count++] = i;
        }
    }
    if (flex_engine_failure(&batch->observer.variant->engine, error) < 0) {
        status = FLEX_ERROR_HOOK;
    }
    forest->waiting_count = status < 0 ? 0 : count;
    return status < 0 ? status : (int32_t)count;
}

/* The index of the first number that is out of range or NaN, or `count`. */
static size_t first_outside(const float *numbers, size_t count, float low, float high) {
    size_t i = 0;
    while (i < count && numbers[i] >= low && numbers[i] <= high) {
        i++;
    }
    return i;
}

static int32_t check_answer(const flex_batch *batch, const float *priors, const float *values,
                            uint32_t value_count, flex_error *error) {
    const flex_spaces *spaces = &batch->observer.spaces;
    const size_t rows = batch->forest->waiting_count;
    if (value_count != 1 && value_count != spaces->players) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT,
                         "a position has 1 value, or one for each of the %u players, not %u",
                         (unsigned)spaces->players, (unsigned)value_count);
    }
    size_t at = first_outside(priors, rows * spaces->actions, 0, FLT_MAX);
    if (at < rows * spaces->actions) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT,
                         "the prior of action %u in row %u is %g; priors must be finite and not "
                         "negative, such as a softmax gives",
                         (unsigned)(at % spaces->actions), (unsigned)(at / spaces->actions),
                         (double)priors[at]);
    }
    /* A little beyond 1 is a network's rounding. */
    at = first_outside(values, rows * value_count, -1.01F, 1.01F);
    if (at < rows * value_count) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT,
                         "the value in row %u is %g; values must be from -1 to 1",
                         (unsigned)(at / value_count), (double)values[at]);
    }
    return FLEX_OK;
}

int32_t flex_batch_search_answer(flex_batch *batch, uint32_t count, const float *priors,
                                 const float *values, uint32_t value_count, flex_error *error) {
    int32_t status = check_searching(batch, error);
    if (status < 0 || !priors || !values) {
        return status < 0 ? status : flex_fail_null(error, priors ? "values" : "priors");
    }
    flex_forest *forest = batch->forest;
    if (count != forest->waiting_count) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "%u leaves are waiting for an answer, not %u",
                         (unsigned)forest->waiting_count, (unsigned)count);
    }
    if ((status = check_answer(batch, priors, values, value_count, error)) < 0) {
        return status;
    }
    for (size_t row = 0; row < forest->waiting_count; row++) {
        if (row + 4 < forest->waiting_count) {
            const flex_puct_tree *later = &forest->trees[forest->waiting[row + 4]];
            const flex_puct_tree *next = &forest->trees[forest->waiting[row + 2]];
            flex_puct_fetch(later, later->used);
            flex_puct_fetch(next, flex_puct_node_at(next, next->used)->parent);
            flex_puct_fetch(next, 0);
        }
        flex_simulation_answer(batch, forest->waiting[row],
                               priors + row * batch->observer.spaces.actions,
                               values + row * value_count, value_count);
    }
    forest->waiting_count = 0;
    return FLEX_OK;
}

static void clear_rows(void *array, size_t bytes) {
    if (array) {
        memset(array, 0, bytes);
    }
}

int32_t flex_batch_search_results(const flex_batch *batch, const flex_tree_search_results *results,
                                  flex_error *error) {
    flex_tree_search_results full;
    int32_t status = check_searching(batch, error);
    if (status < 0 ||
        (status = flex_check_output(results, "flex_tree_search_results", error)) < 0 ||
        (status = FLEX_READ_STRUCT(flex_tree_search_results, &full, results, error)) < 0) {
        return status;
    }
    for (uint32_t i = 0; i < batch->count; i++) {
        if (!batch->forest->trees[i].used) {
            return flex_fail(error, FLEX_ERROR_ARGUMENT, "the search has had no answer yet");
        }
    }
    const size_t cells = (size_t)batch->count * batch->observer.spaces.actions;
    clear_rows(full.visits, cells * sizeof *full.visits);
    clear_rows(full.policies, cells * sizeof *full.policies);
    clear_rows(full.action_values, cells * sizeof *full.action_values);
    for (uint32_t i = 0; i < batch->count; i++) {
        flex_root_report(batch, i, &full);
    }
    return FLEX_OK;
}
