/* Template: the kernels for playing. It defines K_SEARCH_KERNELS as their address.
 *
 * They hold all that a search asks of a game at a node. Neither is recursive, so the locals of
 * inlined hooks are on the stack only once. */

#include "kernels/step.h"

static void K_NAME(step)(const flex_engine *engine, const void *from, flex_move move,
                         uint32_t wanted, flex_search_step *step) {
    const void *config = engine->config;
    void *state = step->state;
    step->effect = K_HOOKS->apply(config, from, move, state);
    step->mover = K_HOOKS->mover(config, state);
    if (wanted & (FLEX_STEP_HASH | FLEX_STEP_MOVES)) {
        step->hash = flex_hash_bytes(state, K_STATE_SIZE);
    }
    if (wanted & FLEX_STEP_MOVES) {
        /* The table's bucket arrives while the moves are generated. */
        FLEX_PREFETCH(flex_table_bucket(step->table, step->hash));
        step->count = flex_useful_moves(K_HOOKS, engine, state, step->moves);
        step->over = step->count == 0;
        return;
    }
    step->count = 0;
    step->forced = false;
    step->over = flex_is_over(K_HOOKS, engine, state, step->moves);
    if (step->over) {
        return;
    }
    if (K_HOOKS->noisy_moves && (wanted & FLEX_STEP_NOISY)) {
        const uint32_t noisy = K_HOOKS->noisy_moves(config, state, step->moves);
        step->count = noisy & ~(uint32_t)FLEX_FORCED;
        step->forced = noisy > FLEX_FORCED;
    }
    if (K_HOOKS->evaluate && (wanted & FLEX_STEP_EVALUATION) && !step->forced) {
        step->evaluation = K_HOOKS->evaluate(config, state);
    }
}

static void K_NAME(rollout)(const flex_engine *engine, flex_rollout *rollout) {
    const uint32_t quiet_limit = engine->quiet_limit ? engine->quiet_limit : UINT32_MAX;
    uint32_t quiet = rollout->quiet_plies;
    uint64_t random = rollout->random;
    uint32_t ply = 0;
    K_STATE state;
    memcpy(&state, rollout->state, K_STATE_SIZE);
    for (; ply < rollout->max_plies && quiet < quiet_limit; ply++) {
        const flex_move move =
            flex_pick_move(K_HOOKS, engine, &state, flex_random(&random), rollout->scratch);
        if (move == FLEX_NO_MOVE) {
            break;
        }
        rollout->played[flex_move_slot(move, K_HOOKS->mover(engine->config, &state))] =
            rollout->stamp;
        K_STATE next;
        quiet = K_HOOKS->apply(engine->config, &state, move, &next) & FLEX_PROGRESS ? 0 : quiet + 1;
        memcpy(&state, &next, K_STATE_SIZE);
    }
    memcpy(rollout->state, &state, K_STATE_SIZE);
    rollout->random = random;
    rollout->quiet_plies = quiet;
    rollout->plies = ply;
}

static const flex_search_kernels K_NAME(search_kernels) = {K_NAME(step), K_NAME(rollout)};

#define K_SEARCH_KERNELS (&K_NAME(search_kernels))
