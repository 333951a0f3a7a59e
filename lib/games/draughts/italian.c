/* The generator compiled for Italian draughts. */
#define DRAUGHTS_FORM ITALIAN
#define DRAUGHTS_HOOKS FLEX_PATH(flex_draughts_italian_hooks)
#define DRAUGHTS_STATE board
#include "games/draughts/specialise.h"
