/* Files by their UTF-8 paths, and replacing one without ever leaving half of it. */
#ifndef FLEX_CORE_FILE_H
#define FLEX_CORE_FILE_H

#include <flex/context.h>

#include <stdbool.h>
#include <stdio.h>

/* NULL, with FLEX_ERROR_IO and the cause, if it cannot be read. */
FILE *flex_file_open(const char *path, flex_error *error);

/* Not there at all, as against unreadable. */
bool flex_file_is_missing(const char *path);

/* The contents, for flex_free. Of a file with over `most` bytes, it may give only some more. */
uint8_t *flex_file_read(const flex_context *context, const char *path, size_t most, size_t *count,
                        flex_error *error);

/* Replaces the file whole, or not at all. */
int32_t flex_file_write(const char *path, const void *bytes, size_t count, flex_error *error);

/* A new file beside the target, which takes the target's place once it is whole. */
typedef struct flex_replacement {
    FILE *file; /* NULL unless one is under way */
    char target[FLEX_MAX_TEXT];
    char temporary[FLEX_MAX_TEXT + 32]; /* empty while the new file has no name */
    bool direct; /* the target is a device or a pipe, and is written as it is */
} flex_replacement;

int32_t flex_replacement_begin(flex_replacement *replacement, const char *path, flex_error *error);

/* If this fails, the target is as it was. */
int32_t flex_replacement_commit(flex_replacement *replacement, flex_error *error);

/* Harmless where none is under way. */
void flex_replacement_abandon(flex_replacement *replacement);

#endif
