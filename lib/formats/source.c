#include "formats/source.h"

#include "core/error.h"

static uint32_t unit_at(const flex_source *source, size_t at) {
    const bool high_first = source->units == FLEX_UTF16_HIGH_FIRST;
    return source->raw[at + high_first] | (uint32_t)source->raw[at + !high_first] << 8;
}

/* Moves the whole characters of `raw` to the window. */
static void decode(flex_source *source) {
    size_t at = 0;
    if (source->units == FLEX_BYTES) {
        flex_append_bytes(&source->window, source->raw, at = source->raw_count);
    }
    for (; at + 2 <= source->raw_count; at += 2) {
        uint32_t code = unit_at(source, at);
        if (code >> 10 == 0xd800 >> 10 && at + 4 > source->raw_count) {
            break;
        }
        if (code >> 10 == 0xd800 >> 10 && unit_at(source, at + 2) >> 10 == 0xdc00 >> 10) {
            at += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit_at(source, at) & 0x3ff));
        }
        char bytes[4];
        const bool unpaired = code >> 11 == 0xd800 >> 11;
        flex_append_bytes(&source->window, bytes, flex_write_utf8(bytes, unpaired ? 0xfffd : code));
    }
    memmove(source->raw, source->raw + at, source->raw_count -= at);
}

static void read_raw(flex_source *source) {
    const int64_t count =
        source->read(source->user, source->raw + source->raw_count, FLEX_SOURCE_CHUNK);
    source->broken = count < 0 || count > FLEX_SOURCE_CHUNK;
    source->drained = source->broken || count == 0;
    source->raw_count += source->drained ? 0 : (size_t)count;
}

static bool refill(flex_source *source) {
    if (source->drained || source->window.failed) {
        return false;
    }
    if (source->start) {
        const size_t left = source->window.length - source->start;
        memmove(source->window.bytes, source->window.bytes + source->start, left);
        flex_buffer_cut(&source->window, left);
        source->start = 0;
    }
    read_raw(source);
    decode(source);
    return true;
}

void flex_source_start(flex_source *source, const flex_context *context, flex_read_fn read,
                       void *user) {
    source->read = read;
    source->user = user;
    source->window.context = source->line.context = context;
    while (source->raw_count < 4 && !source->drained) {
        read_raw(source);
    }
    /* Without a byte-order mark, UTF-16 shows by the empty half of two ASCII characters. */
    const unsigned char *first = source->raw;
    const bool long_enough = source->raw_count >= 4;
    if ((first[0] == 0xff && first[1] == 0xfe) ||
        (long_enough && first[0] && !first[1] && first[2] && !first[3])) {
        source->units = FLEX_UTF16_LOW_FIRST;
    } else if ((first[0] == 0xfe && first[1] == 0xff) ||
               (long_enough && !first[0] && first[1] && !first[2] && first[3])) {
        source->units = FLEX_UTF16_HIGH_FIRST;
    }
    decode(source);
    const flex_span head = flex_source_peek(source, 3);
    if (head.length == 3 && !memcmp(head.text, "\xef\xbb\xbf", 3)) {
        flex_source_skip(source, 3);
    }
}

void flex_source_free(flex_source *source) {
    flex_buffer_free(&source->window);
    flex_buffer_free(&source->line);
}

flex_span flex_source_peek(flex_source *source, size_t count) {
    while (source->window.length - source->start < count && refill(source)) {
    }
    const size_t left = source->window.length - source->start;
    return (flex_span){flex_buffer_span(&source->window).text + source->start,
                       left < count ? left : count};
}

/* Adds the input's next line to `line`. */
static bool read_line(flex_source *source) {
    source->line_number++;
    for (flex_span next; (next = flex_source_peek(source, 1)).length;) {
        if (*next.text == '\n' || *next.text == '\r') {
            next = *next.text == '\r' ? flex_source_peek(source, 2) : next;
            flex_source_skip(source, 1 + (next.length == 2 && next.text[1] == '\n'));
            break;
        }
        const flex_span plain = {next.text, strcspn(next.text, "\n\r\x1a")};
        flex_append_span(&source->line, plain.length ? plain : flex_span_of(" "));
        flex_source_skip(source, plain.length ? plain.length : 1);
        source->line_too_long |= source->line.length > FLEX_MAX_RECORD_LINE;
        flex_buffer_cut(&source->line, source->line_too_long ? 0 : SIZE_MAX);
    }
    return !source->line.failed;
}

bool flex_source_next_line(flex_source *source) {
    if (source->line_unread) {
        source->line_unread = false;
        return true;
    }
    flex_buffer_cut(&source->line, 0);
    source->line_too_long = false;
    return flex_source_peek(source, 1).length && read_line(source);
}

bool flex_source_join_line(flex_source *source) {
    if (!flex_source_peek(source, 1).length) {
        return false;
    }
    flex_append_char(&source->line, ' ');
    return read_line(source);
}

int32_t flex_source_status(const flex_source *source, flex_error *error) {
    if (source->broken) {
        return flex_fail(error, FLEX_ERROR_IO, "the input could not be read to its end");
    }
    return flex_buffer_status(source->window.failed ? &source->window : &source->line, error);
}
