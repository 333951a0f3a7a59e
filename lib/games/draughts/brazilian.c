/* The generator compiled for Brazilian draughts. */
#define DRAUGHTS_FORM BRAZILIAN
#define DRAUGHTS_HOOKS FLEX_PATH(flex_draughts_brazilian_hooks)
#define DRAUGHTS_STATE full_state
#include "games/draughts/specialise.h"
