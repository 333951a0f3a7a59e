/* Reading lines from another program, with a limit on the wait. */
#ifndef FLEXPLAY_CHANNEL_H
#define FLEXPLAY_CHANNEL_H

#include <stdbool.h>
#include <stddef.h>

/* A longer line is dropped, and read as CHANNEL_LONG_LINE, which is no command in any protocol. */
enum { CHANNEL_MAX_LINE = 1 << 20 };
#define CHANNEL_LONG_LINE "(line-too-long)"

/* Start one as `{.file = descriptor}`. */
typedef struct channel {
    int file;
    char *bytes;
    size_t start, end; /* of what has been read and not yet taken */
    bool dropping;     /* inside a line that is too long */
    bool ended;
} channel;

/* The next line without its ending, which lasts until the next call. NULL if none came within
 * `seconds`, a signal came first, or the input has ended. */
char *channel_read(channel *from, double seconds);

/* Frees the buffer, and leaves the file open. */
void channel_free(channel *from);

/* Cuts the next word off `*rest`, in place. It is empty at the end of the line. */
char *next_word(char **rest);

#endif
