#include "formats/reader.h"

#include "core/caller.h"
#include "core/error.h"
#include "core/file.h"
#include "core/memory.h"

static int64_t read_file(void *user, void *buffer, uint64_t capacity) {
    const size_t count = fread(buffer, 1, (size_t)capacity, user);
    return ferror((FILE *)user) ? -1 : (int64_t)count;
}

static int64_t read_memory(void *user, void *buffer, uint64_t capacity) {
    flex_span *rest = user;
    const size_t count = rest->length < capacity ? rest->length : (size_t)capacity;
    if (count) {
        memcpy(buffer, rest->text, count);
        *rest = (flex_span){rest->text + count, rest->length - count};
    }
    return (int64_t)count;
}

static int32_t take_callers_game(flex_record_reader *reader, const char *name, flex_error *error) {
    flex_error inner = flex_blank_error();
    flex_game *game = flex_game_new(reader->context, name, &inner);
    if (!game) {
        return flex_forward(error, inner.code, &inner);
    }
    flex_game_info info = FLEX_INIT(flex_game_info);
    flex_game_describe(game, &info, NULL);
    flex_game_free(game);
    reader->game_id = info.id;
    flex_append(&reader->game_name, name);
    return flex_buffer_status(&reader->game_name, error);
}

static int32_t open_input(flex_record_reader *reader, const flex_reader_settings *settings,
                          flex_error *error) {
    enum { RECOGNISED_BYTES = 1 << 16 };
    flex_source *source = &reader->source;
    if (settings->path) {
        if ((reader->file = flex_file_open(settings->path, error)) == NULL) {
            return FLEX_ERROR_IO;
        }
        flex_source_start(source, reader->context, read_file, reader->file);
    } else if (settings->read) {
        flex_source_start(source, reader->context, settings->read, settings->user);
    } else {
        reader->memory = (flex_span){settings->bytes, (size_t)settings->byte_count};
        flex_source_start(source, reader->context, read_memory, &reader->memory);
    }
    if (reader->place.format == FLEX_FORMAT_AUTO) {
        reader->place.format =
            flex_format_recognise(flex_source_peek(source, RECOGNISED_BYTES), reader->game_id);
    }
    const int32_t status = flex_source_status(source, error);
    return status == FLEX_OK && reader->place.format == FLEX_FORMAT_WTHOR && settings->path
               ? flex_name_tables_find(&reader->names, reader->context, settings->path, error)
               : status;
}

static int32_t set_up(flex_record_reader *reader, const flex_reader_settings *settings,
                      flex_error *error) {
    flex_context *context = reader->context;
    reader->place.format = settings->format;
    reader->encoding = settings->encoding;
    reader->moves_column = FLEX_COLUMN_NONE;
    reader->game_id = reader->separator = "";
    reader->name.context = reader->game_name.context = context;
    reader->plain.context = reader->value.context = reader->header.context = context;
    for (uint32_t slot = 0; slot < FLEX_READER_HANDLES; slot++) {
        reader->kept[slot].name.context = context;
    }
    reader->names.players = (flex_span){settings->players, (size_t)settings->player_bytes};
    reader->names.tournaments =
        (flex_span){settings->tournaments, (size_t)settings->tournament_bytes};
    flex_script_start(&reader->script, context);
    flex_script_start(&reader->next_script, context);
    flex_lexer_on_source(&reader->lexer, &reader->source);
    flex_append(&reader->name, settings->name   ? settings->name
                               : settings->path ? settings->path
                                                : "");
    int32_t status = flex_buffer_status(&reader->name, error);
    if (status == FLEX_OK && settings->game && settings->game[0]) {
        status = take_callers_game(reader, settings->game, error);
    }
    return status < 0 ? status : open_input(reader, settings, error);
}

flex_record_reader *flex_record_reader_new(flex_context *context,
                                           const flex_reader_settings *settings,
                                           flex_error *error) {
    flex_reader_settings full;
    if (!context || !settings) {
        flex_fail_null(error, context ? "settings" : "context");
        return NULL;
    }
    if (FLEX_READ_STRUCT(flex_reader_settings, &full, settings, error) < 0 ||
        !flex_format_at(full.format, error)) {
        return NULL;
    }
    if (full.encoding > FLEX_ENCODING_WINDOWS_1251 || (full.byte_count && !full.bytes) ||
        (full.player_bytes && !full.players) || (full.tournament_bytes && !full.tournaments)) {
        flex_fail(error, FLEX_ERROR_ARGUMENT,
                  "the settings have an unknown encoding, or a size for bytes that are null");
        return NULL;
    }
    flex_record_reader *reader = flex_alloc_zeroed(context, 1, sizeof *reader, error);
    if (!reader) {
        return NULL;
    }
    reader->context = flex_context_retain(context);
    if (set_up(reader, &full, error) < 0) {
        flex_record_reader_free(reader);
        return NULL;
    }
    return reader;
}

void flex_record_reader_free(flex_record_reader *reader) {
    if (!reader) {
        return;
    }
    flex_context *context = reader->context;
    for (uint32_t slot = 0; slot < FLEX_READER_HANDLES; slot++) {
        flex_buffer_free(&reader->kept[slot].name);
        flex_game_free(reader->kept[slot].game);
    }
    flex_buffer_free(&reader->name);
    flex_buffer_free(&reader->game_name);
    flex_buffer_free(&reader->plain);
    flex_buffer_free(&reader->value);
    flex_buffer_free(&reader->header);
    flex_script_free(&reader->script);
    flex_script_free(&reader->next_script);
    flex_name_tables_free(&reader->names);
    flex_source_free(&reader->source);
    if (reader->file) {
        (void)fclose(reader->file);
    }
    flex_free(context, reader);
    flex_context_free(context);
}

static int32_t report(const flex_record_reader *reader, int32_t status, const flex_error *cause,
                      flex_error *error) {
    const flex_reader_place *place = &reader->place;
    const flex_span name = flex_buffer_span(&reader->name);
    char where[sizeof error->message];
    flex_writer text = flex_writer_on(where, sizeof where);
    /* The end of a long path says the most. */
    flex_put(&text, name.text + (name.length > 120 ? name.length - 120 : 0));
    if (place->line) {
        flex_put(&text, name.length ? ":" : "line ");
        flex_put_integer(&text, (int64_t)place->line);
    }
    flex_put(&text, text.length ? ": " : "");
    if (place->number) {
        flex_put(&text, "game ");
        flex_put_integer(&text, (int64_t)place->number);
        if (flex_is_bad_move(status)) {
            flex_put(&text, ", ply ");
            flex_put_integer(&text, (int64_t)place->plies + 1);
        }
        flex_put(&text, ": ");
    }
    return flex_fail(error, status, "%s%s", where, cause->message);
}

int32_t flex_record_reader_next(flex_record_reader *reader, flex_record **record,
                                flex_error *error) {
    if (!reader || !record) {
        return flex_fail_null(error, reader ? "record" : "reader");
    }
    *record = NULL;
    if (reader->ended) {
        return 0;
    }
    flex_error cause = flex_blank_error();
    flex_record *read = flex_record_start(reader->context, &cause);
    int32_t status = read ? flex_format_at(reader->place.format, NULL)->read(reader, read, &cause)
                          : FLEX_ERROR_MEMORY;
    /* Input that ended early can look like any other fault, or like a whole game. */
    if (flex_source_status(&reader->source, &cause) < 0 ||
        flex_buffer_status(&reader->plain, &cause) < 0 ||
        flex_buffer_status(&reader->value, &cause) < 0 ||
        flex_buffer_status(&reader->header, &cause) < 0) {
        status = cause.code;
    }
    reader->ended |= status == 0 || status == FLEX_ERROR_IO || status == FLEX_ERROR_MEMORY;
    if (status == 0 && !reader->place.number && reader->saw_text) {
        status = flex_fail(&cause, FLEX_ERROR_FORMAT, "there is no game in any known format");
    }
    if (status > 0 && read) {
        reader->place.plies = (uint64_t)flex_game_plies(read->game);
        *record = read;
        return 1;
    }
    flex_record_free(read);
    return status < 0 ? report(reader, status, &cause, error) : 0;
}

int32_t flex_record_reader_place(const flex_record_reader *reader, flex_reader_place *place,
                                 flex_error *error) {
    return reader ? FLEX_WRITE_STRUCT(flex_reader_place, place, &reader->place, error)
                  : flex_fail_null(error, "reader");
}
