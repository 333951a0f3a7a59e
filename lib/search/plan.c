/* From the caller's settings to a plan: the method, the limits and the levels. */
#include "core/error.h"
#include "core/handle.h"
#include "search/task.h"
#include "tree/threads.h"

#include <math.h>

/* Whoever asks for a small depth expects every win within it to be seen. */
enum { FULL_WIDTH_DEPTH = 9 };

typedef struct level {
    uint32_t depth;
    int32_t quiescence;
    int32_t whim;
    uint32_t lapses; /* per cent of its moves */
    uint64_t nodes;
    uint64_t simulations;
} level;

/* A lower level errs as a person does: it looks less far ahead, misjudges close moves, and now and
 * then overlooks a threat. */
static const level levels[FLEX_MAX_LEVEL] = {
    {.depth = 1, .quiescence = 1, .whim = 350, .lapses = 50, .nodes = 100, .simulations = 6},
    {.depth = 1, .quiescence = 2, .whim = 170, .lapses = 20, .nodes = 500, .simulations = 20},
    {.depth = 2, .quiescence = 4, .whim = 120, .lapses = 6, .nodes = 1500, .simulations = 60},
    {.depth = 3, .quiescence = 8, .whim = 80, .nodes = 4000, .simulations = 160},
    {.depth = 4, .quiescence = 8, .whim = 50, .nodes = 10000, .simulations = 400},
    {.depth = 6, .quiescence = 16, .whim = 30, .nodes = 25000, .simulations = 1000},
    {.depth = 8, .quiescence = 16, .whim = 15, .nodes = 60000, .simulations = 3000},
    {.depth = 11, .quiescence = 16, .whim = 5, .nodes = 150000, .simulations = 8000},
    {.depth = 15, .quiescence = 16, .nodes = 500000, .simulations = 25000},
    {FLEX_MAX_SEARCH_DEPTH, .quiescence = 16, .nodes = UINT64_MAX, .simulations = UINT64_MAX},
};

static int32_t check(const flex_search_settings *settings, const flex_engine *engine,
                     flex_error *error) {
    if (settings->method > FLEX_SEARCH_RANDOM) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT,
                         "the search method %u is none that can be asked for", settings->method);
    }
    if (isnan(settings->seconds) || settings->seconds < 0) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "the time must be 0 seconds or more");
    }
    if (settings->level > FLEX_MAX_LEVEL) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "the level must be from 1 to %d, not %u",
                         FLEX_MAX_LEVEL, settings->level);
    }
    if (settings->depth > FLEX_MAX_SEARCH_DEPTH) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "the depth must be at most %d, not %u",
                         FLEX_MAX_SEARCH_DEPTH, settings->depth);
    }
    if (settings->method == FLEX_SEARCH_ALPHA_BETA && engine->players == 1) {
        return flex_fail(error, FLEX_ERROR_UNSUPPORTED,
                         "alpha-beta needs two players or more, and this is a puzzle");
    }
    return FLEX_OK;
}

static uint32_t best_method(const flex_engine *engine) {
    const flex_hooks *hooks = engine->hooks;
    if (engine->players == 1) {
        return FLEX_SEARCH_PUZZLE;
    }
    const bool evaluates = hooks->evaluate_players || (hooks->evaluate && engine->players == 2);
    return evaluates && !(engine->style & FLEX_STYLE_PREFER_MCTS) ? FLEX_SEARCH_ALPHA_BETA
                                                                  : FLEX_SEARCH_MCTS;
}

int32_t flex_plan_make(flex_plan *plan, const flex_search_settings *settings, const flex_game *game,
                       flex_error *error) {
    const flex_engine *engine = flex_game_engine(game);
    const int32_t status = check(settings, engine, error);
    if (status < 0) {
        return status;
    }
    const bool automatic = settings->method == FLEX_SEARCH_AUTO;
    const bool weakened = settings->level && settings->level < FLEX_MAX_LEVEL;
    const bool counted = settings->nodes || settings->depth;
    const level *strength = &levels[(weakened ? settings->level : FLEX_MAX_LEVEL) - 1];
    const bool proves = automatic && !weakened && !(engine->style & FLEX_STYLE_PLAY_UNPROVED);
    *plan = (flex_plan){
        .method = automatic ? best_method(engine) : settings->method,
        .threads = weakened ? 1 : flex_thread_count(engine, settings->threads),
        .lines = settings->lines ? settings->lines : 1,
        .depth = settings->depth ? settings->depth : FLEX_MAX_SEARCH_DEPTH,
        .seconds = settings->seconds > 0 || counted ? settings->seconds : 1,
        .nodes = settings->nodes ? settings->nodes : UINT64_MAX,
        .level_nodes = strength->nodes,
        .simulations = strength->simulations,
        .seed = settings->seed ^ flex_game_hash(game),
        .quiescence = strength->quiescence,
        .whim = strength->whim,
        .full_width =
            settings->depth && settings->depth <= FULL_WIDTH_DEPTH && engine->players == 2,
        .uses_theory = proves,
        .uses_solver = proves && !counted,
        .hurries = !counted && !isinf(settings->seconds),
        .fresh = weakened || settings->nodes,
    };
    if (isinf(plan->seconds)) {
        plan->seconds = 0;
    }
    if (plan->method == FLEX_SEARCH_ALPHA_BETA) {
        plan->lapses = flex_below(flex_random(&plan->seed), 100) < strength->lapses;
        const uint32_t depth = plan->lapses ? 1 : strength->depth;
        plan->depth = depth < plan->depth ? depth : plan->depth;
        plan->quiescence = plan->lapses ? 0 : plan->quiescence;
    }
    return FLEX_OK;
}
