/* The games of list.h that this build has. Whoever includes this defines FLEX_GAME. */
#ifdef FLEX_SUBSET
#include "games/subset.h"
FLEX_SUBSET_GAMES
#else
#define FLEX_FIRST_RELEASE_COUNT 63
#include "games/list.h"
#endif
