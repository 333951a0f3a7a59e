#include "channel.h"

#include "../progress.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *take_line(channel *from) {
    char *line = from->bytes + from->start;
    const size_t held = from->end - from->start;
    const char *newline = memchr(line, '\n', held);
    if (!newline && !(from->ended && held)) {
        return NULL;
    }
    size_t length = newline ? (size_t)(newline - line) : held;
    from->start += length + (newline != NULL);
    length -= length && line[length - 1] == '\r';
    for (size_t at = 0; at < length; at++) {
        /* A NUL would hide the rest of the line. */
        line[at] = (char)(line[at] ? line[at] : '\1');
    }
    line[length] = '\0';
    if (from->dropping) {
        static char substitute[sizeof CHANNEL_LONG_LINE];
        from->dropping = false;
        return memcpy(substitute, CHANNEL_LONG_LINE, sizeof substitute);
    }
    return line;
}

/* Returns false if nothing more can be read now. */
static bool read_more(channel *from, double seconds) {
    memmove(from->bytes, from->bytes + from->start, from->end - from->start);
    from->end -= from->start;
    from->start = 0;
    if (from->end == CHANNEL_MAX_LINE) {
        from->dropping = true;
        from->end = 0;
    }
    struct pollfd waiting = {.fd = from->file, .events = POLLIN};
    if (poll(&waiting, 1, seconds > 1e6 ? -1 : (int)ceil(1e3 * fmax(seconds, 0))) < 1) {
        return false;
    }
    const ssize_t count = read(from->file, from->bytes + from->end, CHANNEL_MAX_LINE - from->end);
    from->end += count > 0 ? (size_t)count : 0;
    from->ended = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    return true;
}

char *channel_read(channel *from, double seconds) {
    from->bytes = from->bytes ? from->bytes : malloc(CHANNEL_MAX_LINE + 1);
    if (!from->bytes) {
        from->ended = true;
        return NULL;
    }
    const double deadline = seconds_now() + seconds;
    char *line = take_line(from);
    for (double left = seconds; !line && !from->ended && left >= 0 && read_more(from, left);
         left = deadline - seconds_now()) {
        line = take_line(from);
    }
    return line;
}

void channel_free(channel *from) {
    free(from->bytes);
    *from = (channel){.file = from->file};
}

char *next_word(char **rest) {
    char *word = *rest + strspn(*rest, " \t");
    char *end = word + strcspn(word, " \t");
    *rest = end + strspn(end, " \t");
    *end = '\0';
    return word;
}
