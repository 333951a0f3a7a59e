/* The exact solver of the drop games, which solver.c defines. */
#ifndef FLEX_GAMES_DROP_SOLVER_H
#define FLEX_GAMES_DROP_SOLVER_H

#include "games/builtin.h"
#include "kernels/exact_solver.h"

extern const flex_exact_solver FLEX_PATH(flex_drop_solver);

#endif
