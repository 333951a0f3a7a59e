/* The halmas on boards of up to 8 by 8. */
#define HALMA_BITS 64
#include "games/races/halma_hooks.h"
