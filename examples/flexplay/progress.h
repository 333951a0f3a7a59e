/* Showing how far a long call has come, and stopping it by Ctrl-C. */
#ifndef FLEXPLAY_PROGRESS_H
#define FLEXPLAY_PROGRESS_H

#include <flex/flex.h>

#include <stdbool.h>

/* Makes Ctrl-C set a flag, which `interrupted` reads and `show_progress` obeys. */
void catch_interrupt(void);
bool interrupted(void);
void forget_interrupt(void);

/* A flex_progress_fn. After a second it draws a bar on standard error, if that is a terminal;
 * `end_progress` wipes it. `note` is NULL, or a text to show in place of the nodes. */
int32_t show_progress(void *note, const flex_progress *progress);
void end_progress(void);

/* On a clock that never goes back. */
double seconds_now(void);

#endif
