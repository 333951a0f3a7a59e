/* Template: perft, with the last ply counted rather than played. */

static inline uint64_t K_NAME(perft_below)(flex_perft_run *run, const void *state, uint32_t depth,
                                           flex_move *moves) {
    const flex_engine *engine = run->engine;
    const uint32_t count = K_HOOKS->moves(engine->config, state, moves);
    if (flex_poll(run->poller, (int32_t)count)) {
        return 0;
    }
    uint64_t nodes = 0;
    if (depth == 2) {
        for (uint32_t i = 0; i < count; i++) {
            K_STATE next;
            K_HOOKS->apply(engine->config, state, moves[i], &next);
            nodes += flex_count_moves(K_HOOKS, engine, &next, moves + count);
        }
        return nodes;
    }
    for (uint32_t i = 0; i < count; i++) {
        K_STATE next;
        K_HOOKS->apply(engine->config, state, moves[i], &next);
        nodes += K_NAME(perft_below)(run, &next, depth - 1, moves + count);
    }
    return nodes;
}

static inline uint64_t K_NAME(perft)(flex_perft_run *run, const void *state, uint32_t depth) {
    const flex_engine *engine = run->engine;
    return depth == 1 ? flex_count_moves(K_HOOKS, engine, state, run->moves)
                      : K_NAME(perft_below)(run, state, depth, run->moves);
}
