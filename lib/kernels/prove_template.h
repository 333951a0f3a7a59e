/* Template: alpha-beta to the end of the game, with a null window. It defines K_SOLVE_KERNELS. */
#include "kernels/prove.h"

static int32_t K_NAME(prove)(flex_prove_run *run, const void *state, uint32_t ply, int32_t gamma,
                             uint32_t first) {
    const flex_engine *engine = run->engine;
    flex_move *moves = run->moves + first;
    const uint32_t mover = K_HOOKS->mover(engine->config, state);

    /* 1. Endings and the probe. */
    if (ply) {
        const flex_bounds known =
            flex_prove_static_bounds(K_HOOKS, run, state, mover, ply, gamma, moves);
        if (known.lower >= gamma || known.upper < gamma) {
            return known.lower >= gamma ? known.lower : known.upper;
        }
    }

    /* 2. The transposition table, and the limits. */
    void *next = run->states + (size_t)ply * K_STATE_SIZE;
    if (K_HOOKS->canonical) {
        K_HOOKS->canonical(engine->config, state, next);
    }
    const flex_prove_key key =
        flex_prove_hash(run, K_HOOKS->canonical ? next : state, K_STATE_SIZE);
    flex_prove_node node = {.state = state,
                            .ply = ply,
                            .mover = mover,
                            .gamma = gamma,
                            .first = first,
                            .count = flex_useful_moves(K_HOOKS, engine, state, moves),
                            .score = -FLEX_SCORE_INFINITE,
                            .best = FLEX_NO_MOVE};
    const uint64_t data = flex_prove_find(&run->table, key);
    if (data && ply) {
        const flex_bounds known = flex_prove_bounds(data, ply);
        if (known.lower >= gamma || known.upper < gamma) {
            return known.lower >= gamma ? known.lower : known.upper;
        }
    }
    if (flex_prove_halts(run, &node)) {
        return 0;
    }

    /* 3. Move ordering. The table's move comes first; then the game's ranks decide, and history
     * breaks ties. */
    int32_t *ranks = run->ranks + first;
    if (K_HOOKS->rank_moves) {
        K_HOOKS->rank_moves(engine->config, state, moves, node.count, ranks);
    }
    const uint32_t favourite = data ? (uint32_t)(data >> 32) % FLEX_PROVE_TAGS : UINT32_MAX;
    for (uint32_t i = 0; i < node.count; i++) {
        const uint32_t tag = flex_move_tag(moves[i], mover);
        const uint32_t rank = K_HOOKS->rank_moves ? (uint32_t)ranks[i] << 10 : 0;
        ranks[i] = tag == favourite ? INT32_MAX / 4 * 3
                                    : (int32_t)(rank + (uint32_t)(run->history[tag] / 32));
    }
    if (!ply || run->effort[ply] > 2 * node.count) {
        flex_prove_probe_children(run, &node);
    }

    /* 4. The moves, until one reaches gamma. */
    const bool shared = node.expanded && run->busy;
    const uint64_t nodes_before = run->nodes;
    uint32_t tried = 0;
    for (; tried < node.count && node.score < gamma; tried++) {
        if (shared) {
            flex_prove_pick_shared(run, &node, tried);
        } else {
            flex_prove_pick(run, &node, tried);
        }
        K_HOOKS->apply(engine->config, state, moves[tried], next);
        run->nodes++;
        const bool again =
            flex_same_side(&run->question, mover, K_HOOKS->mover(engine->config, next));
        const int32_t reply =
            K_NAME(prove)(run, next, ply + 1, again ? gamma : 1 - gamma, first + node.count);
        if (shared) {
            flex_busy_clear(run->busy, run->keys[first + tried].hash);
        }
        if (run->halted) {
            return 0;
        }
        if ((again ? reply : -reply) > node.score) {
            node.score = again ? reply : -reply;
            node.best = moves[tried];
        }
    }
    flex_prove_record(run, &node, key, data, tried, run->nodes - nodes_before);
    return node.score;
}

static const flex_solve_kernels K_NAME(solve_kernels) = {.prove = K_NAME(prove)};

#define K_SOLVE_KERNELS (&K_NAME(solve_kernels))
