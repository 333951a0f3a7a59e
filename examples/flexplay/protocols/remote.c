#include "remote.h"

#include "../progress.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* The program gets a process group of its own, so that Ctrl-C reaches only the referee, and all
 * that its shell starts can be ended together. */
static int start_shell(remote *engine, int input, int output) {
    char *const words[] = {"sh", "-c", (char *)engine->command, NULL};
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGPIPE);
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    const int failure =
        posix_spawn(&engine->process, "/bin/sh", &files, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

static void close_if_open(int file) {
    if (file >= 0) {
        close(file);
    }
}

bool remote_spawn(remote *engine) {
    int down[2] = {-1, -1};
    int up[2] = {-1, -1};
    (void)signal(SIGPIPE, SIG_IGN);
    engine->to = open_pipe(down) && open_pipe(up) ? fdopen(down[1], "w") : NULL;
    const int failure = engine->to ? start_shell(engine, down[0], up[1]) : errno;
    close_if_open(down[0]);
    close_if_open(up[1]);
    if (engine->to && !failure) {
        engine->from = (channel){.file = up[0]};
        return true;
    }
    close_if_open(up[0]);
    if (engine->to) {
        (void)fclose(engine->to);
    } else {
        close_if_open(down[1]);
    }
    engine->process = 0;
    (void)snprintf(engine->fault, sizeof engine->fault, "could not be run: %s", strerror(failure));
    return false;
}

void remote_close(remote *engine) {
    if (!engine->process) {
        return;
    }
    /* A program that has stopped reading must not block the referee. */
    (void)fcntl(fileno(engine->to), F_SETFL, O_NONBLOCK);
    (void)fputs("quit\n", engine->to);
    (void)fclose(engine->to);
    const double deadline = seconds_now() + 0.5;
    while (channel_read(&engine->from, deadline - seconds_now()) && seconds_now() < deadline) {
    }
    kill(-engine->process, SIGKILL);
    while (waitpid(engine->process, NULL, 0) < 0 && errno == EINTR) {
    }
    close(engine->from.file);
    channel_free(&engine->from);
    engine->process = 0;
}

void remote_flush(remote *engine, double seconds) {
    (void)fflush(engine->to);
    engine->deadline = seconds_now() + seconds + engine->patience;
}

char *remote_line(remote *engine) {
    const double left = engine->deadline - seconds_now();
    char *line = left > 0 && !interrupted() ? channel_read(&engine->from, left) : NULL;
    if (!line) {
        (void)snprintf(engine->fault, sizeof engine->fault, "%s",
                       engine->from.ended ? "has exited" : "did not answer in time");
    }
    return line;
}

char *remote_await(remote *engine, const char *word) {
    char *line = remote_line(engine);
    while (line && strcmp(next_word(&line), word) != 0) {
        line = remote_line(engine);
    }
    return line;
}
