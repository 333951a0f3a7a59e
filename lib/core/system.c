#ifndef _WIN32
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's switch for POSIX
#endif

#include "core/system.h"

#include "core/error.h"

#include <string.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <time.h>
#ifdef __linux__
#include <sys/mman.h>
#endif
#ifndef FLEX_NO_THREADS
#include <pthread.h>
#endif
#ifndef FLEX_NO_LOADER
#include <dlfcn.h>
#endif
#endif

enum { THREAD_STACK_BYTES = 1 << 20 };

#ifdef _WIN32

double flex_now(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}

void flex_nap(void) { Sleep(1); }

bool flex_widen_path(const char *path, wchar_t *wide, int capacity) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, capacity) ||
           MultiByteToWideChar(CP_ACP, 0, path, -1, wide, capacity);
}

#else

double flex_now(void) {
    struct timespec now = {0, 0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void flex_nap(void) {
    const struct timespec moment = {0, 50000};
    nanosleep(&moment, NULL);
}

#endif

void flex_advise_table(void *table, size_t bytes) {
#if defined(__linux__) && defined(MADV_HUGEPAGE)
    const size_t large_page = (size_t)2 << 20;
    const size_t skipped = (0 - (uintptr_t)table) & (large_page - 1);
    if (bytes >= 2 * large_page) {
        (void)madvise((char *)table + skipped, (bytes - skipped) & ~(large_page - 1),
                      MADV_HUGEPAGE);
    }
#else
    (void)table;
    (void)bytes;
#endif
}

#if defined(FLEX_NO_THREADS)

bool flex_thread_start(flex_thread *thread, void (*run)(void *argument), void *argument) {
    *thread = (flex_thread){run, argument, 0};
    return false;
}

void flex_thread_join(flex_thread *thread) { (void)thread; }

#elif defined(_WIN32)

static DWORD WINAPI thread_main(void *argument) {
    const flex_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

bool flex_thread_start(flex_thread *thread, void (*run)(void *argument), void *argument) {
    *thread = (flex_thread){run, argument, 0};
    thread->handle = (uintptr_t)CreateThread(NULL, THREAD_STACK_BYTES, thread_main, thread,
                                             STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != 0;
}

void flex_thread_join(flex_thread *thread) {
    WaitForSingleObject((HANDLE)thread->handle, INFINITE);
    CloseHandle((HANDLE)thread->handle);
}

#else

_Static_assert(sizeof(pthread_t) <= sizeof(uintptr_t), "a thread's handle must fit flex_thread");

static void *thread_main(void *argument) {
    const flex_thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

bool flex_thread_start(flex_thread *thread, void (*run)(void *argument), void *argument) {
    *thread = (flex_thread){run, argument, 0};
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    /* Some C libraries start threads on far less. */
    (void)pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    pthread_t handle;
    const bool started = pthread_create(&handle, &attributes, thread_main, thread) == 0;
    pthread_attr_destroy(&attributes);
    if (started) {
        memcpy(&thread->handle, &handle, sizeof handle);
    }
    return started;
}

void flex_thread_join(flex_thread *thread) {
    pthread_t handle;
    memcpy(&handle, &thread->handle, sizeof handle);
    pthread_join(handle, NULL);
}

#endif

#if defined(FLEX_NO_LOADER)

void *flex_library_open(const char *path, flex_error *error) {
    flex_fail(error, FLEX_ERROR_UNSUPPORTED, "cannot load %s: this build has no loader", path);
    return NULL;
}

flex_symbol flex_library_symbol(void *library, const char *name) {
    (void)library;
    (void)name;
    return NULL;
}

void flex_library_close(void *library) { (void)library; }

#elif defined(_WIN32)

void *flex_library_open(const char *path, flex_error *error) {
    wchar_t given[FLEX_MAX_TEXT];
    wchar_t full[FLEX_MAX_TEXT];
    HMODULE library = NULL;
    /* A full path keeps Windows from searching its folders for a file of that name. The flag makes
     * it look beside the plug-in for the DLLs that the plug-in needs. */
    if (flex_widen_path(path, given, FLEX_MAX_TEXT) &&
        GetFullPathNameW(given, FLEX_MAX_TEXT, full, NULL) - 1 < FLEX_MAX_TEXT - 1) {
        library = LoadLibraryExW(full, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    }
    if (!library) {
        flex_fail(error, FLEX_ERROR_PLUGIN, "cannot load %s: Windows error %lu", path,
                  GetLastError());
    }
    return library;
}

flex_symbol flex_library_symbol(void *library, const char *name) {
    return (flex_symbol)GetProcAddress(library, name);
}

void flex_library_close(void *library) { FreeLibrary(library); }

#else

void *flex_library_open(const char *path, flex_error *error) {
    /* Without a slash, dlopen would search the system's folders rather than this one. */
    char local[FLEX_MAX_TEXT];
    const int length = snprintf(local, sizeof local, "%s%s", strchr(path, '/') ? "" : "./", path);
    if (length < 0 || length >= (int)sizeof local) {
        flex_fail(error, FLEX_ERROR_PLUGIN, "cannot load the plug-in: its path is too long");
        return NULL;
    }
    void *library = dlopen(local, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        flex_fail(error, FLEX_ERROR_PLUGIN, "cannot load the plug-in: %s", dlerror());
    }
    return library;
}

flex_symbol flex_library_symbol(void *library, const char *name) {
    void *address = dlsym(library, name);
    flex_symbol symbol;
    memcpy(&symbol, &address, sizeof symbol);
    return symbol;
}

void flex_library_close(void *library) { dlclose(library); }

#endif

#ifdef FLEX_HAVE_AVX2
#include <cpuid.h>

static bool has_lzcnt(void) {
    unsigned unused[3];
    unsigned features = 0;
    return __get_cpuid(0x80000001, &unused[0], &unused[1], &features, &unused[2]) &&
           (features & bit_LZCNT);
}

/* Before Zen 3 (family 19h), AMD's processors and Hygon's copy of them run PEXT and PDEP in
 * microcode, in up to hundreds of cycles. */
static bool has_slow_pext(void) {
    enum { AMD = 0x68747541, HYGON = 0x6f677948 }; /* "Auth", "Hygo" */
    unsigned unused[3];
    unsigned vendor = 0;
    unsigned signature = 0;
    __get_cpuid(0, &unused[0], &vendor, &unused[1], &unused[2]);
    __get_cpuid(1, &signature, &unused[0], &unused[1], &unused[2]);
    const unsigned family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    return (vendor == AMD || vendor == HYGON) && family < 0x19;
}

bool flex_cpu_has_avx2(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt") && has_lzcnt() &&
           !has_slow_pext();
}
#endif
