/* The halmas on the star and on squares of 12 to 16. */
#define HALMA_BITS 256
#include "games/races/halma_hooks.h"
