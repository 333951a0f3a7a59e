/* The generator compiled for Russian draughts. */
#define DRAUGHTS_FORM RUSSIAN
#define DRAUGHTS_HOOKS FLEX_PATH(flex_draughts_russian_hooks)
#define DRAUGHTS_STATE board
#include "games/draughts/specialise.h"
