/* The hooks of general.c, by which only shaski and some options play. */
#ifndef FLEX_GAMES_DRAUGHTS_GENERAL_H
#define FLEX_GAMES_DRAUGHTS_GENERAL_H

#include "games/builtin.h"

/* A build that leaves shaski out is meant to be small. There these hooks have no kernels, no forced
 * inlining and one copy for all processors, which takes a quarter of the room. */
#if defined(FLEX_SUBSET) && !FLEX_HAS_shaski
#define GENERAL_IS_SMALL
#define GENERAL_PATH(name) name##_portable
#else
#define GENERAL_PATH(name) FLEX_PATH(name)
#endif

extern const flex_hooks FLEX_PATH(flex_draughts_general_hooks);
extern const flex_hooks GENERAL_PATH(flex_draughts_general_hooks);
extern const flex_hooks GENERAL_PATH(flex_draughts_general_scored_hooks);

#endif
