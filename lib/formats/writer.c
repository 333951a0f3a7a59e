/* Writing records to memory, a stream or a file. */
#include "core/caller.h"
#include "core/error.h"
#include "core/file.h"
#include "core/memory.h"
#include "formats/format.h"

struct flex_record_writer {
    flex_context *context;
    const flex_format *format;
    flex_write_fn write;
    void *user;
    flex_name_tables names;
    flex_buffer pending; /* one record, or all of them where the format has a header */
    bool closed;         /* finished, or its output failed */
    flex_replacement replacement;
};

/* Leaves `out` as it was if the record cannot be written. */
static int32_t add_record(const flex_format *format, const flex_record *record,
                          const flex_name_tables *names, flex_buffer *out, flex_error *error) {
    const size_t before = out->length;
    const flex_remarks *notes = NULL;
    int32_t status = flex_record_list_notes(record, &notes, error);
    if (status == FLEX_OK) {
        const flex_record listed = {.context = record->context,
                                    .game = record->game,
                                    .result = record->result,
                                    .tags = record->tags,
                                    .notes = *notes};
        status = format->write(&listed, names, out, error);
    }
    if (status < 0 || (status = flex_buffer_status(out, error)) < 0) {
        flex_buffer_cut(out, before);
        out->failed = false;
    }
    return status;
}

int32_t flex_record_write(const flex_record *record, uint32_t format, char *bytes,
                          uint32_t capacity, flex_error *error) {
    if (!record) {
        return flex_fail_null(error, "record");
    }
    const flex_format *chosen = flex_format_at(format, error);
    if (!chosen) {
        return FLEX_ERROR_ARGUMENT;
    }
    const flex_name_tables no_names = {0};
    flex_buffer out = {.context = record->context};
    if (chosen->frame) {
        chosen->frame(&out);
    }
    int32_t status = add_record(chosen, record, &no_names, &out, error);
    if (status == FLEX_OK) {
        if (chosen->frame) {
            chosen->frame(&out);
        }
        flex_write_text(bytes, capacity, "", NULL);
        status = flex_write_list(bytes, capacity, out.bytes, (uint32_t)out.length + 1, 1, error);
    }
    flex_buffer_free(&out);
    return status < 0 ? status : status - 1;
}

static int32_t write_to_file(void *user, const void *bytes, uint64_t count) {
    return fwrite(bytes, 1, (size_t)count, user) != count;
}

static int32_t open_output(flex_record_writer *writer, const char *path, flex_error *error) {
    int32_t status = FLEX_OK;
    if (writer->format->frame) {
        writer->format->frame(&writer->pending);
        status = flex_buffer_status(&writer->pending, error);
    }
    if (status < 0 || !path) {
        return status;
    }
    if (writer->format == &flex_wthor_format &&
        (status = flex_name_tables_find(&writer->names, writer->context, path, error)) < 0) {
        return status;
    }
    status = flex_replacement_begin(&writer->replacement, path, error);
    writer->write = write_to_file;
    writer->user = writer->replacement.file;
    return status;
}

flex_record_writer *flex_record_writer_new(flex_context *context,
                                           const flex_writer_settings *settings,
                                           flex_error *error) {
    flex_writer_settings full;
    if (!context || !settings) {
        flex_fail_null(error, context ? "settings" : "context");
        return NULL;
    }
    if (FLEX_READ_STRUCT(flex_writer_settings, &full, settings, error) < 0) {
        return NULL;
    }
    if ((!full.path && !full.write) || (full.player_bytes && !full.players) ||
        (full.tournament_bytes && !full.tournaments)) {
        flex_fail(
            error, FLEX_ERROR_ARGUMENT,
            "the settings lack both `path` and `write`, or have a size for bytes that are null");
        return NULL;
    }
    const flex_format *format =
        flex_format_at(full.format ? full.format : flex_format_of_path(full.path), error);
    flex_record_writer *writer =
        format ? flex_alloc_zeroed(context, 1, sizeof *writer, error) : NULL;
    if (!writer) {
        return NULL;
    }
    writer->pending.context = writer->context = flex_context_retain(context);
    writer->format = format;
    writer->write = full.write;
    writer->user = full.user;
    writer->names.players = (flex_span){full.players, (size_t)full.player_bytes};
    writer->names.tournaments = (flex_span){full.tournaments, (size_t)full.tournament_bytes};
    if (open_output(writer, full.path, error) < 0) {
        flex_record_writer_free(writer);
        return NULL;
    }
    return writer;
}

static int32_t flush(flex_record_writer *writer, flex_error *error) {
    const flex_span pending = flex_buffer_span(&writer->pending);
    writer->closed =
        pending.length && writer->write(writer->user, pending.text, pending.length) != 0;
    flex_buffer_cut(&writer->pending, 0);
    if (writer->closed && writer->replacement.file) {
        /* The file remembers its failure, so this only cleans up and names the cause. */
        return flex_replacement_commit(&writer->replacement, error);
    }
    return writer->closed ? flex_fail(error, FLEX_ERROR_IO, "the output could not be written")
                          : FLEX_OK;
}

static int32_t check_open(const flex_record_writer *writer, flex_error *error) {
    if (!writer) {
        return flex_fail_null(error, "writer");
    }
    return writer->closed ? flex_fail(error, FLEX_ERROR_ARGUMENT,
                                      "the writer is finished, or its output failed")
                          : FLEX_OK;
}

int32_t flex_record_writer_add(flex_record_writer *writer, const flex_record *record,
                               flex_error *error) {
    int32_t status = record ? check_open(writer, error) : flex_fail_null(error, "record");
    if (status == FLEX_OK) {
        status = add_record(writer->format, record, &writer->names, &writer->pending, error);
    }
    return status < 0 || writer->format->frame ? status : flush(writer, error);
}

int32_t flex_record_writer_finish(flex_record_writer *writer, flex_error *error) {
    int32_t status = check_open(writer, error);
    if (status < 0) {
        return status;
    }
    if (writer->format->frame) {
        writer->format->frame(&writer->pending);
    }
    status = flush(writer, error);
    writer->closed = true;
    return status == FLEX_OK && writer->replacement.file
               ? flex_replacement_commit(&writer->replacement, error)
               : status;
}

void flex_record_writer_free(flex_record_writer *writer) {
    if (writer) {
        flex_context *context = writer->context;
        flex_replacement_abandon(&writer->replacement);
        flex_name_tables_free(&writer->names);
        flex_buffer_free(&writer->pending);
        flex_free(context, writer);
        flex_context_free(context);
    }
}
