/* The generator compiled for international draughts. */
#define DRAUGHTS_FORM INTERNATIONAL
#define DRAUGHTS_HOOKS FLEX_PATH(flex_draughts_international_hooks)
#define DRAUGHTS_STATE full_state
#include "games/draughts/specialise.h"
