/* The names by which a kernel template reaches the game that it is compiled for. They expect a
 * `const flex_engine *engine` in scope. Without KERNEL_HOOKS the kernel is the generic one, which
 * calls through the descriptor. kernels/template_end.h takes the names away again. */

#define K_JOIN(prefix, name) prefix##_##name
#define K_EXPAND(prefix, name) K_JOIN(prefix, name)

#ifdef KERNEL_HOOKS
#define K_NAME(name) K_EXPAND(KERNEL_NAME, name)
#define K_HOOKS (&KERNEL_HOOKS)
#define K_STATE KERNEL_STATE
#define K_STATE_SIZE ((uint32_t)sizeof(KERNEL_STATE))
#else
#define K_NAME(name) K_EXPAND(generic, name)
#define K_HOOKS (engine->hooks)
#define K_STATE flex_any_state
#define K_STATE_SIZE (engine->state_size)
#endif

/* The hash that repetition compares, as flex_draw_history holds them. */
#define K_REPETITION_HASH(state)                                                                   \
    (engine->compared_size >= K_STATE_SIZE ? flex_hash_bytes(state, K_STATE_SIZE)                  \
                                           : flex_hash_bytes(state, engine->compared_size))
