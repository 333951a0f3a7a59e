/* Template: uniformly random games. */
#include "tree/repetitions.h"

/* Plays one game and returns its result, or FLEX_RESULT_NONE if it is cut off. */
FLEX_INLINE int32_t K_NAME(playout)(flex_playout_run *run, uint64_t random, uint32_t *plies) {
    const flex_engine *engine = run->engine;
    const uint32_t repetition = engine->repetition;
    const uint32_t quiet_limit = engine->quiet_limit ? engine->quiet_limit : UINT32_MAX;
    const uint32_t max_plies = run->max_plies;
    const bool endless = repetition || engine->quiet_limit;
    uint32_t quiet = run->history.quiet_plies;
    /* A position reached by an irreversible move is hashed only if a reversible one follows. */
    bool uncounted = false;
    bool stalled = false;
    const char *reason;
    K_STATE state;
    memcpy(&state, run->start, K_STATE_SIZE);
    if (repetition) {
        flex_repetitions_clear(&run->seen);
        for (uint32_t i = 0; i < run->history.count; i++) {
            flex_repetitions_add(&run->seen, run->history.hashes[i]);
        }
    }
    for (uint32_t ply = 0;; ply++) {
        const flex_move move =
            flex_pick_move(K_HOOKS, engine, &state, flex_random(&random), run->moves);
        *plies = ply;
        if (move == FLEX_NO_MOVE) {
            return flex_final_result(K_HOOKS, engine, &state, &reason);
        }
        if (stalled) {
            return flex_endless_result(K_HOOKS, engine, &state);
        }
        if (ply == max_plies || ((ply & 255) == 255 && flex_poll(run->poller, 256))) {
            return FLEX_RESULT_NONE;
        }
        K_STATE next;
        const uint32_t effect = K_HOOKS->apply(engine->config, &state, move, &next);
        if (endless) {
            quiet = effect & FLEX_PROGRESS ? 0 : quiet + 1;
            stalled = quiet >= quiet_limit;
            if (effect & FLEX_IRREVERSIBLE) {
                uncounted = true;
            } else if (repetition) {
                if (uncounted) {
                    flex_repetitions_clear(&run->seen);
                    flex_repetitions_add(&run->seen, K_REPETITION_HASH(&state));
                    uncounted = false;
                }
                stalled |= flex_repetitions_add(&run->seen, K_REPETITION_HASH(&next)) >= repetition;
            }
        }
        memcpy(&state, &next, K_STATE_SIZE);
    }
}

static inline void K_NAME(playouts)(flex_playout_run *run, uint64_t first, uint64_t count) {
    for (uint64_t i = 0; i < count; i++) {
        uint32_t plies;
        const int32_t result =
            K_NAME(playout)(run, flex_playout_seed(run->seed, first + i), &plies);
        if (flex_poll(run->poller, (int32_t)(plies & 255) + 1)) {
            return;
        }
        flex_playout_tally(&run->totals, result, plies);
    }
}
