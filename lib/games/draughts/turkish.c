/* The generator compiled for Turkish draughts with crowning=at-once. */
#define DRAUGHTS_FORM TURKISH
#define DRAUGHTS_HOOKS FLEX_PATH(flex_draughts_turkish_hooks)
#define DRAUGHTS_STATE board
#include "games/draughts/specialise.h"
