#include "search/plan.h"

#include "core/error.h"
#include "search/levels.h"
#include "tree/threads.h"

#include <math.h>

/* Whoever asks for a small depth expects every win within it to be seen. */
enum { FULL_WIDTH_DEPTH = 9 };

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

int32_t flex_plan_make(flex_plan *plan, const flex_search_settings *settings, const flex_root *root,
                       uint64_t hash, flex_error *error) {
    const flex_engine *engine = root->engine;
    const uint32_t move_count = root->move_count;
    const int32_t status = check(settings, engine, error);
    if (status < 0) {
        return status;
    }
    const bool automatic = settings->method == FLEX_SEARCH_AUTO;
    const bool weakened = settings->level && settings->level < FLEX_MAX_LEVEL;
    const bool counted = settings->nodes || settings->depth;
    const flex_level *strength = flex_level_of(weakened ? settings->level : FLEX_MAX_LEVEL);
    const uint32_t lines = settings->lines ? settings->lines : 1;
    const bool hurries = !counted && !isinf(settings->seconds) && settings->move_count != 1;
    const bool proves = automatic && !weakened && !(engine->style & FLEX_STYLE_PLAY_UNPROVED);
    *plan = (flex_plan){
        .method = !automatic      ? settings->method
                  : root->network ? FLEX_SEARCH_ALPHA_BETA
                                  : best_method(engine),
        .threads = weakened ? 1 : flex_thread_count(engine, settings->threads),
        .lines = lines < move_count ? lines : move_count,
        .depth = settings->depth ? settings->depth : FLEX_MAX_SEARCH_DEPTH,
        .seconds = settings->seconds > 0 || counted ? settings->seconds : 1,
        .nodes = settings->nodes ? settings->nodes : UINT64_MAX,
        .level_nodes = strength->nodes,
        .simulations = strength->simulations,
        .seed = settings->seed ^ hash,
        .only_moves = settings->moves,
        .only_count = settings->move_count,
        .quiescence = strength->quiescence,
        .noise = strength->noise,
        .full_width =
            settings->depth && settings->depth <= FULL_WIDTH_DEPTH && engine->players == 2,
        .uses_theory = proves,
        .uses_solver = proves && !counted && !(hurries && move_count == 1),
        .hurries = hurries,
        .fresh = weakened || settings->nodes,
    };
    if (isinf(plan->seconds)) {
        plan->seconds = 0;
    }
    if (plan->method == FLEX_SEARCH_ALPHA_BETA) {
        plan->careless = flex_below(flex_random(&plan->seed), 100) < strength->careless;
        const uint32_t depth = plan->careless ? 1 : strength->depth;
        plan->depth = depth < plan->depth ? depth : plan->depth;
        plan->quiescence = plan->careless ? 0 : plan->quiescence;
    }
    return FLEX_OK;
}
