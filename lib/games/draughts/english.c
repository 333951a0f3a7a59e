/* The generator compiled for English draughts. */
#define DRAUGHTS_FORM ENGLISH
#define DRAUGHTS_HOOKS FLEX_PATH(flex_draughts_english_hooks)
#define DRAUGHTS_STATE board
#include "games/draughts/specialise.h"
