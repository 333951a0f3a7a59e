#include "formats/samples.h"

#include <stdarg.h>

enum { ROOM = 1 << 18 };

static void append(char *text, const char *format, ...) {
    const size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + length, ROOM - length, format, arguments);
    va_end(arguments);
}

flex_record_reader *reader_of(const char *bytes, size_t count, const char *game) {
    const flex_reader_settings settings = {
        .size = sizeof settings, .bytes = bytes, .byte_count = count, .name = "in", .game = game};
    flex_record_reader *reader = flex_record_reader_new(context, &settings, &error);
    if (!reader) {
        ck_abort_msg("%s", error.message);
    }
    return reader;
}

flex_record *record_of(const char *text) {
    flex_record_reader *reader = reader_of(text, strlen(text), NULL);
    flex_record *record = NULL;
    ck_assert_msg(flex_record_reader_next(reader, &record, &error) == 1, "%s", error.message);
    flex_record_reader_free(reader);
    return record;
}

const char *summary_of(const flex_record *record) {
    static char text[ROOM];
    const flex_game *game = flex_record_game(record);
    flex_game_info about = FLEX_INIT(flex_game_info);
    flex_record_info info = FLEX_INIT(flex_record_info);
    flex_ply ply = FLEX_INIT(flex_ply);
    flex_tag tag = FLEX_INIT(flex_tag);
    flex_note note = FLEX_INIT(flex_note);
    flex_game_describe(game, &about, NULL);
    flex_record_describe(record, &info, NULL);
    (void)snprintf(text, ROOM, "%s|", about.id);
    for (uint32_t i = 0; flex_game_history(game, i, &ply, NULL) == FLEX_OK; i++) {
        append(text, i ? " %s" : "%s", ply.text);
    }
    append(text, "|%d", (int)info.result);
    for (uint32_t i = 0; flex_record_tag(record, i, &tag, NULL) == FLEX_OK; i++) {
        append(text, "|%s=%s", tag.name, tag.text);
    }
    for (uint32_t i = 0; flex_record_note(record, i, &note, NULL) == FLEX_OK; i++) {
        append(text, note.kind == FLEX_NOTE_VARIATION ? "|%u:(%s)" : "|%u:%s", (unsigned)note.ply,
               note.text);
        info.note_count--;
    }
    if (info.note_count) {
        append(text, "|the count of notes is wrong");
    }
    return text;
}

const char *reading_of(const char *bytes, size_t count, const char *game) {
    static char text[ROOM];
    flex_record_reader *reader = reader_of(bytes, count, game);
    flex_record *record;
    text[0] = '\0';
    for (int32_t status; (status = flex_record_reader_next(reader, &record, &error)) != 0;) {
        append(text, "%s", text[0] ? "\n" : "");
        if (status < 0) {
            append(text, "error %d: %s", (int)status, error.message);
        } else {
            append(text, "%s", summary_of(record));
        }
        flex_record_free(record);
    }
    flex_record_reader_free(reader);
    return text;
}

const char *written_as(const flex_record *record, uint32_t format, size_t *count) {
    static char bytes[ROOM];
    const int32_t length = flex_record_write(record, format, bytes, sizeof bytes, &error);
    if (length < 0) {
        ck_abort_msg("%s", error.message);
    }
    if (count) {
        *count = (size_t)length;
    }
    return bytes;
}

void assert_reads_back(const flex_record *record, uint32_t format) {
    static char read[ROOM];
    size_t count;
    const char *bytes = written_as(record, format, &count);
    (void)snprintf(read, sizeof read, "%s", reading_of(bytes, count, NULL));
    if (strcmp(read, summary_of(record)) != 0) {
        ck_abort_msg("%.1500s\nreads back as %.1500s", summary_of(record), read);
    }
}
