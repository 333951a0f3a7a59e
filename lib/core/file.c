#ifndef _WIN32
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): the switch for POSIX and O_TMPFILE
#endif

#include "core/file.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

typedef struct wide_path {
    wchar_t text[FLEX_MAX_TEXT + 32];
} wide_path;

static const wchar_t *widen(wide_path *wide, const char *path) {
    const int room = (int)(sizeof wide->text / sizeof *wide->text);
    return flex_widen_path(path, wide->text, room) ? wide->text : L"";
}

static FILE *open_to_read(const char *path) {
    wide_path wide;
    return _wfopen(widen(&wide, path), L"rb");
}

static FILE *create_new(const char *path) {
    wide_path wide;
    const int descriptor = _wopen(widen(&wide, path), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY,
                                  _S_IREAD | _S_IWRITE);
    return descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
}

static bool settle_target(flex_replacement *replacement) { return replacement != NULL; }

static bool may_replace(const char *target) { return target != NULL; }

static void copy_permissions(FILE *file, const char *target) {
    (void)file;
    (void)target;
}

static bool reach_disk(FILE *file) { return _commit(_fileno(file)) == 0; }

static bool move_over(const char *from, const char *to) {
    wide_path wide[2];
    errno = EACCES;
    return MoveFileExW(widen(&wide[0], from), widen(&wide[1], to), MOVEFILE_REPLACE_EXISTING);
}

static void remove_file(const char *path) {
    wide_path wide;
    (void)_wremove(widen(&wide, path));
}

#else
#include <limits.h>
#include <unistd.h>

#ifdef __wasi__ /* WASI has neither permissions nor absolute paths. */
#define fchmod(descriptor, mode) ((void)(descriptor), 0)
#define realpath(path, real) NULL
#endif

static FILE *open_to_read(const char *path) { return fopen(path, "rbe"); }

static FILE *create_new(const char *path) { return fopen(path, "wbxe"); }

static bool may_replace(const char *target) { return access(target, W_OK) == 0 || errno == ENOENT; }

static void copy_permissions(FILE *file, const char *target) {
    struct stat old;
    if (stat(target, &old) == 0) {
        (void)fchmod(fileno(file), old.st_mode & 0777);
    }
}

/* Follows a link, so that the link stays. False for what cannot be replaced, such as a device. */
static bool settle_target(flex_replacement *replacement) {
    struct stat old;
    char real[PATH_MAX];
    if (stat(replacement->target, &old) == 0 && !S_ISREG(old.st_mode)) {
        return false;
    }
    if (realpath(replacement->target, real) && strlen(real) < sizeof replacement->target) {
        memcpy(replacement->target, real, strlen(real) + 1);
    }
    return true;
}

static bool reach_disk(FILE *file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }

static bool move_over(const char *from, const char *to) { return rename(from, to) == 0; }

static void remove_file(const char *path) { (void)remove(path); }

#endif

#if defined(__linux__) && defined(O_TMPFILE)

/* A file without a name vanishes with the process, however that ends. NULL where the file system
 * has no such files, or /proc is not there to name one later. */
static FILE *create_nameless(const char *target) {
    char folder[FLEX_MAX_TEXT];
    const char *slash = strrchr(target, '/');
    (void)snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash + 1 - target) : 0, target);
    const int descriptor = access("/proc/self/fd", X_OK) == 0
                               ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)
                               : -1;
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!file && descriptor >= 0) {
        (void)close(descriptor);
    }
    return file;
}

static bool give_name(FILE *file, const char *path) {
    char link[32];
    (void)snprintf(link, sizeof link, "/proc/self/fd/%d", fileno(file));
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

#else
#define create_nameless(target) NULL
#define give_name(file, path) false
#endif

/* Finds a free name beside the target, for the nameless file or else for a new one. */
static bool name_temporary(flex_replacement *replacement) {
    const unsigned first_number = (unsigned)(uint64_t)(flex_now() * 1e6);
    errno = EEXIST;
    for (unsigned attempt = 0; errno == EEXIST && attempt < 100; attempt++) {
        (void)snprintf(replacement->temporary, sizeof replacement->temporary, "%s.%x.tmp",
                       replacement->target, first_number + attempt);
        if (replacement->file ? give_name(replacement->file, replacement->temporary)
                              : (replacement->file = create_new(replacement->temporary)) != NULL) {
            return true;
        }
    }
    replacement->temporary[0] = '\0';
    return false;
}

static int32_t fail_on(const char *verb, const char *path, flex_error *error) {
    return flex_fail(error, FLEX_ERROR_IO, "cannot %s %.300s: %s", verb, path, strerror(errno));
}

bool flex_file_is_missing(const char *path) {
    FILE *file = open_to_read(path);
    if (file) {
        (void)fclose(file);
    }
    return !file && errno == ENOENT;
}

FILE *flex_file_open(const char *path, flex_error *error) {
    FILE *file = open_to_read(path);
    if (!file) {
        fail_on("read", path, error);
        return NULL;
    }
    /* A folder opens like a file, and fails only when it is read. */
    const int first = getc(file);
    if (ferror(file)) {
        fail_on("read", path, error);
        (void)fclose(file);
        return NULL;
    }
    (void)ungetc(first, file);
    return file;
}

uint8_t *flex_file_read(const flex_context *context, const char *path, size_t most, size_t *count,
                        flex_error *error) {
    FILE *file = flex_file_open(path, error);
    if (!file) {
        return NULL;
    }
    uint8_t *bytes = NULL;
    bool failed = false;
    *count = 0;
    for (size_t room = 1 << 18; !failed && (!bytes || (!feof(file) && *count <= most));
         room = room > most / 2 ? most + 1 : 2 * room) {
        uint8_t *larger = flex_resize(context, bytes, room, 1, error);
        bytes = larger ? larger : bytes;
        *count += larger ? fread(bytes + *count, 1, room - *count, file) : 0;
        failed = !larger || (ferror(file) && fail_on("read", path, error) < 0);
    }
    (void)fclose(file);
    if (failed) {
        flex_free(context, bytes);
        return NULL;
    }
    return bytes;
}

int32_t flex_file_write(const char *path, const void *bytes, size_t count, flex_error *error) {
    flex_replacement replacement;
    const int32_t status = flex_replacement_begin(&replacement, path, error);
    if (!replacement.file) {
        return status;
    }
    /* Committing finds out whether this failed. */
    (void)fwrite(bytes, 1, count, replacement.file);
    return flex_replacement_commit(&replacement, error);
}

int32_t flex_replacement_begin(flex_replacement *replacement, const char *path, flex_error *error) {
    replacement->file = NULL;
    replacement->temporary[0] = '\0';
    if (strlen(path) >= sizeof replacement->target) {
        errno = ENAMETOOLONG;
        return fail_on("write", path, error);
    }
    memcpy(replacement->target, path, strlen(path) + 1);
    replacement->direct = !settle_target(replacement);
    if (replacement->direct) {
        replacement->file = fopen(path, "wb");
    } else if (may_replace(replacement->target) &&
               ((replacement->file = create_nameless(replacement->target)) != NULL ||
                name_temporary(replacement))) {
        copy_permissions(replacement->file, replacement->target);
    }
    return replacement->file ? FLEX_OK : fail_on("write", path, error);
}

int32_t flex_replacement_commit(flex_replacement *replacement, flex_error *error) {
    FILE *file = replacement->file;
    const bool direct = replacement->direct;
    const bool written = fflush(file) == 0 && !ferror(file) &&
                         (direct || (reach_disk(file) &&
                                     (replacement->temporary[0] || name_temporary(replacement))));
    const int cause = errno;
    replacement->file = NULL;
    if (fclose(file) == 0 && written &&
        (direct || move_over(replacement->temporary, replacement->target))) {
        return FLEX_OK;
    }
    errno = written ? errno : cause;
    fail_on("write", replacement->target, error);
    if (replacement->temporary[0]) {
        remove_file(replacement->temporary);
    }
    return FLEX_ERROR_IO;
}

void flex_replacement_abandon(flex_replacement *replacement) {
    if (replacement->file) {
        (void)fclose(replacement->file);
        replacement->file = NULL;
        if (replacement->temporary[0]) {
            remove_file(replacement->temporary);
        }
    }
}
