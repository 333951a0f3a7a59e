/* The generator compiled for pool checkers. */
#define DRAUGHTS_FORM POOL
#define DRAUGHTS_HOOKS FLEX_PATH(flex_draughts_pool_hooks)
#define DRAUGHTS_STATE full_state
#include "games/draughts/specialise.h"
