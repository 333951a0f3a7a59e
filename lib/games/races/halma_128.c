/* The halmas on squares of 9 to 11. */
#define HALMA_BITS 128
#include "games/races/halma_hooks.h"
