/* Playing a proved value out, move by move. */
#ifndef FLEX_SOLVE_BEST_LINE_H
#define FLEX_SOLVE_BEST_LINE_H

#include "solve/line.h"
#include "solve/task.h"

/* Goes on with a line that holds the proof's best move. False if a limit cut it short. */
bool flex_solve_line(flex_task *task, const void *state, const flex_proof *proof,
                     flex_line_of_play *line);

#endif
