/* The clock, the processor, threads and shared objects: POSIX, Win32, or absent (FLEX_NO_THREADS,
 * FLEX_NO_LOADER). */
#ifndef FLEX_CORE_SYSTEM_H
#define FLEX_CORE_SYSTEM_H

#include <flex/base.h>

#include <stdbool.h>

/* Seconds on a clock that never goes back. */
double flex_now(void);

/* Gives the processor away for a moment. */
void flex_nap(void);

/* Asks for large pages under a big table, whose random probes would otherwise miss the TLB. */
void flex_advise_table(void *table, size_t bytes);

#ifdef _WIN32
/* A path is UTF-8. One that is not is taken to be in the ANSI code page, as main's arguments are.
 */
bool flex_widen_path(const char *path, wchar_t *wide, int capacity);
#endif

#ifdef FLEX_HAVE_AVX2
/* Whether it has every instruction that the games' AVX2 copy is compiled for, at full speed. */
bool flex_cpu_has_avx2(void);
#endif

typedef struct flex_thread {
    void (*run)(void *argument);
    void *argument;
    uintptr_t handle;
} flex_thread;

/* False if no thread can be had. `thread` stays in place until it is joined. */
bool flex_thread_start(flex_thread *thread, void (*run)(void *argument), void *argument);
void flex_thread_join(flex_thread *thread);

typedef void (*flex_symbol)(void);

/* NULL, with the cause in `error`, if the file cannot be loaded. */
void *flex_library_open(const char *path, flex_error *error);
flex_symbol flex_library_symbol(void *library, const char *name);
void flex_library_close(void *library);

#endif
