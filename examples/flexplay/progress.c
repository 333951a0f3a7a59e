#include "progress.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t interrupt_seen;
static bool bar_drawn;

static void note_interrupt(int number) { interrupt_seen = number; }

void catch_interrupt(void) {
    struct sigaction action = {.sa_handler = note_interrupt};
    sigaction(SIGINT, &action, NULL);
}

bool interrupted(void) { return interrupt_seen != 0; }

void forget_interrupt(void) { interrupt_seen = 0; }

double seconds_now(void) {
    struct timespec moment = {0, 0};
    clock_gettime(CLOCK_MONOTONIC, &moment);
    return (double)moment.tv_sec + (double)moment.tv_nsec * 1e-9;
}

int32_t show_progress(void *note, const flex_progress *progress) {
    enum { WIDTH = 30 };
    static double drawn_at;

    const bool due = progress->seconds < drawn_at || progress->seconds > drawn_at + 0.1;
    if (progress->seconds >= 1 && due && isatty(STDERR_FILENO)) {
        const int filled = (int)(progress->fraction * WIDTH);
        (void)fputs("\r\033[K", stderr);
        if (progress->fraction >= 0) {
            (void)fprintf(stderr, "[%-*.*s] ", WIDTH, filled, "##############################");
        }
        if (progress->depth) {
            (void)fprintf(stderr, "depth %u, ", (unsigned)progress->depth);
        }
        if (note) {
            (void)fputs(note, stderr);
        } else {
            (void)fprintf(stderr, "%.1f M nodes", (double)progress->nodes / 1e6);
        }
        (void)fprintf(stderr, ", %.0f s", progress->seconds);
        drawn_at = progress->seconds;
        bar_drawn = true;
    }
    return interrupted();
}

void end_progress(void) {
    if (bar_drawn) {
        (void)fputs("\r\033[K", stderr);
        bar_drawn = false;
    }
}
