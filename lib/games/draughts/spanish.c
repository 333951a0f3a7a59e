/* The generator compiled for Spanish draughts. */
#define DRAUGHTS_FORM SPANISH
#define DRAUGHTS_HOOKS FLEX_PATH(flex_draughts_spanish_hooks)
#define DRAUGHTS_STATE board
#include "games/draughts/specialise.h"
