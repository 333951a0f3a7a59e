#include "solve/bitwise_file.h"

#include "core/error.h"
#include "core/file.h"
#include "core/stream.h"

#include <inttypes.h>

enum { FORMAT_VERSION = 1, BUFFER_WORDS = 512 };

#define MAGIC UINT64_C(0x5354494258454c46) /* FLEXBITS */

/* Changes with the slices and the questions, and so with the game's options and the root. */
static uint64_t fingerprint(const flex_bitwise_work *work) {
    uint64_t print = 0;
    for (uint32_t i = 0; i < work->run.slice_count * FLEX_SLICE_PLANES; i++) {
        const flex_bit_plane *plane = flex_plane_at(&work->run, i);
        print = flex_mix(flex_mix(print, plane->words), plane->last_user);
    }
    for (uint32_t i = 0; i < work->sample.count; i++) {
        print = flex_mix(flex_mix(print, work->sample.questions[i].slice),
                         work->sample.questions[i].index);
    }
    return print;
}

static bool is_still_needed(const flex_bitwise_work *work, const flex_bit_plane *plane) {
    return plane->last_user >= work->solved;
}

/* The words go through a buffer, to be little-endian on any processor. */
static size_t buffered_words(const flex_bit_plane *plane, uint64_t done) {
    return plane->words - done < BUFFER_WORDS ? (size_t)(plane->words - done) : BUFFER_WORDS;
}

static void write_plane(flex_stream *stream, const flex_bit_plane *plane) {
    for (uint64_t done = 0; done < plane->words && !stream->failed; done += BUFFER_WORDS) {
        uint8_t bytes[8 * BUFFER_WORDS];
        const size_t count = buffered_words(plane, done);
        for (size_t i = 0; i < count; i++) {
            flex_encode_number(bytes + 8 * i, plane->bits[done + i], 8);
        }
        flex_stream_put(stream, bytes, 8 * count);
    }
}

static void read_plane(flex_stream *stream, flex_bit_plane *plane) {
    for (uint64_t done = 0; done < plane->words && !stream->failed; done += BUFFER_WORDS) {
        uint8_t bytes[8 * BUFFER_WORDS];
        const size_t count = buffered_words(plane, done);
        flex_stream_get(stream, bytes, 8 * count);
        for (size_t i = 0; i < count; i++) {
            plane->bits[done + i] = flex_decode_number(bytes + 8 * i, 8);
        }
    }
}

int32_t flex_checkpoint_write(const flex_bitwise_work *work, const flex_game *game,
                              const char *path, flex_error *error) {
    flex_replacement replacement;
    const int32_t status = flex_replacement_begin(&replacement, path, error);
    if (status < 0) {
        return status;
    }
    char name[FLEX_MAX_TEXT];
    flex_game_name(game, FLEX_NAME_SHORT, name, sizeof name, NULL);
    flex_stream stream = {.file = replacement.file};
    flex_stream_start(&stream);
    flex_put_number(&stream, MAGIC, 8);
    flex_put_number(&stream, FORMAT_VERSION, 4);
    flex_put_number(&stream, work->solved, 4);
    flex_put_number(&stream, fingerprint(work), 8);
    flex_put_number(&stream, strlen(name), 4);
    flex_stream_put(&stream, name, strlen(name));
    flex_put_number(&stream, ~stream.sum, 4);
    for (uint32_t i = 0; i < work->sample.count; i++) {
        flex_put_number(&stream, work->sample.questions[i].is_lost, 1);
    }
    for (uint32_t i = 0; i < work->solved * FLEX_SLICE_PLANES; i++) {
        if (is_still_needed(work, flex_plane_at(&work->run, i))) {
            write_plane(&stream, flex_plane_at(&work->run, i));
        }
    }
    flex_put_number(&stream, ~stream.sum, 4);
    if (stream.failed) {
        flex_replacement_abandon(&replacement);
        return flex_fail(error, FLEX_ERROR_IO, "%s could not be written in full", path);
    }
    return flex_replacement_commit(&replacement, error);
}

static int32_t check_sum(flex_stream *stream, const char *path, flex_error *error) {
    const uint32_t sum = ~stream->sum;
    return flex_get_number(stream, 4) == sum && !stream->failed
               ? FLEX_OK
               : flex_fail(error, FLEX_ERROR_FORMAT, "the checkpoint %s is %s", path,
                           stream->failed ? "cut short" : "damaged");
}

static int32_t read_header(flex_stream *stream, flex_bitwise_work *work, const char *path,
                           flex_error *error) {
    if (flex_get_number(stream, 8) != MAGIC) {
        return flex_fail(error, FLEX_ERROR_FORMAT, "%s is no checkpoint of a solver", path);
    }
    const uint64_t version = flex_get_number(stream, 4);
    if (version > FORMAT_VERSION) {
        return flex_fail(error, FLEX_ERROR_VERSION,
                         "the checkpoint %s is of format %" PRIu64
                         ", and this libflex reads up to %d",
                         path, version, FORMAT_VERSION);
    }
    const uint64_t solved = flex_get_number(stream, 4);
    const uint64_t print = flex_get_number(stream, 8);
    const uint64_t length = flex_get_number(stream, 4);
    char name[FLEX_MAX_TEXT] = "";
    flex_stream_get(stream, name, length < sizeof name ? (size_t)length : 0);
    const int32_t status = check_sum(stream, path, error);
    if (status < 0) {
        return status;
    }
    if (print != fingerprint(work) || solved > work->run.slice_count) {
        return flex_fail(error, FLEX_ERROR_FORMAT,
                         "the checkpoint %s is for another game or position; it was made for %s",
                         path, name);
    }
    work->solved = (uint32_t)solved;
    return FLEX_OK;
}

static int32_t read_work(flex_stream *stream, flex_bitwise_work *work, const char *path,
                         flex_error *error) {
    for (uint32_t i = 0; i < work->sample.count; i++) {
        work->sample.questions[i].is_lost = flex_get_number(stream, 1) != 0;
    }
    for (uint32_t i = 0; i < work->solved * FLEX_SLICE_PLANES && !stream->failed; i++) {
        flex_bit_plane *plane = flex_plane_at(&work->run, i);
        if (!is_still_needed(work, plane)) {
            continue;
        }
        if (!flex_plane_take(work->task->budget, plane)) {
            return flex_fail(error, FLEX_ERROR_MEMORY, "there is no memory to read %s", path);
        }
        read_plane(stream, plane);
    }
    const int32_t status = check_sum(stream, path, error);
    flex_get_number(stream, 1);
    return status < 0 || stream->failed
               ? status
               : flex_fail(error, FLEX_ERROR_FORMAT, "other bytes follow the checkpoint in %s",
                           path);
}

int32_t flex_checkpoint_read(flex_bitwise_work *work, const char *path, flex_error *error) {
    if (flex_file_is_missing(path)) {
        return FLEX_OK;
    }
    flex_stream stream = {.file = flex_file_open(path, error)};
    if (!stream.file) {
        return FLEX_ERROR_IO;
    }
    flex_stream_start(&stream);
    int32_t status = read_header(&stream, work, path, error);
    status = status < 0 ? status : read_work(&stream, work, path, error);
    (void)fclose(stream.file);
    return status;
}
