#include "formats/charset.h"

#include <flex/record.h>

static uint32_t decode_byte(unsigned char byte, uint32_t encoding) {
    static const uint16_t western[32] = {
        0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    static const uint16_t cyrillic[64] = {
        0x0402, 0x0403, 0x201a, 0x0453, 0x201e, 0x2026, 0x2020, 0x2021, 0x20ac, 0x2030, 0x0409,
        0x2039, 0x040a, 0x040c, 0x040b, 0x040f, 0x0452, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0xfffd, 0x2122, 0x0459, 0x203a, 0x045a, 0x045c, 0x045b, 0x045f, 0x00a0,
        0x040e, 0x045e, 0x0408, 0x00a4, 0x0490, 0x00a6, 0x00a7, 0x0401, 0x00a9, 0x0404, 0x00ab,
        0x00ac, 0x00ad, 0x00ae, 0x0407, 0x00b0, 0x00b1, 0x0406, 0x0456, 0x0491, 0x00b5, 0x00b6,
        0x00b7, 0x0451, 0x2116, 0x0454, 0x00bb, 0x0458, 0x0405, 0x0455, 0x0457};
    if (byte < 0x80) {
        return byte;
    }
    if (encoding == FLEX_ENCODING_WINDOWS_1251) {
        return byte < 0xc0 ? cyrillic[byte - 0x80] : byte + 0x350U;
    }
    return byte < 0xa0 ? western[byte - 0x80] : byte;
}

static bool is_utf8(flex_span text, bool controls_allowed) {
    for (size_t at = 0, length; at < text.length; at += length) {
        uint32_t code;
        length = flex_read_utf8(text.text + at, &code);
        if (!length || at + length > text.length || (!controls_allowed && flex_is_control(code))) {
            return false;
        }
    }
    return true;
}

bool flex_is_fit_for_display(flex_span text) { return is_utf8(text, false); }

/* Cyrillic words are all high bytes, where a western word has one or two among plain letters. */
static uint32_t guess_encoding(flex_span text) {
    size_t run = 0;
    for (size_t at = 0; at < text.length && run < 3; at++) {
        run = (unsigned char)text.text[at] >= 0xc0 ? run + 1 : 0;
    }
    return run == 3 ? FLEX_ENCODING_WINDOWS_1251 : FLEX_ENCODING_LATIN_1;
}

static void append_code(flex_buffer *buffer, uint32_t code) {
    char bytes[4];
    flex_append_bytes(buffer, bytes, flex_write_utf8(bytes, code));
}

void flex_append_decoded(flex_buffer *buffer, flex_span text, uint32_t encoding) {
    if (encoding == FLEX_ENCODING_KEEP || is_utf8(text, true)) {
        flex_append_span(buffer, text);
        return;
    }
    for (size_t at = 0; at < text.length; at++) {
        append_code(buffer, decode_byte((unsigned char)text.text[at], encoding));
    }
}

void flex_append_for_display(flex_buffer *buffer, flex_span text) {
    const bool utf8 = is_utf8(text, true);
    const uint32_t encoding = utf8 ? FLEX_ENCODING_KEEP : guess_encoding(text);
    for (size_t at = 0; at < text.length;) {
        uint32_t code = decode_byte((unsigned char)text.text[at], encoding);
        at += utf8 ? flex_read_utf8(text.text + at, &code) : 1;
        append_code(buffer, flex_is_control(code) ? ' ' : code);
    }
}

static const char *meant_by(uint32_t code) {
    static const struct {
        uint16_t first, last;
        const char *ascii;
    } signs[] = {
        {0x00a0, 0x00a0, " "},
        {0x2000, 0x200a, " "},
        {0x202f, 0x202f, " "},
        {0x3000, 0x3000, " "},
        {0x200b, 0x200f, ""},
        {0x2060, 0x2060, ""},
        {0xfeff, 0xfeff, ""},
        {0x00ad, 0x00ad, ""},
        {0x2010, 0x2015, "-"},
        {0x2212, 0x2212, "-"},
        {0x201c, 0x201f, "\""},
        {0x00ab, 0x00ab, "\""},
        {0x00bb, 0x00bb, "\""},
        {0x00d7, 0x00d7, "x"},
        {0x2026, 0x2026, "..."},
        {0x00bd, 0x00bd, "1/2"},
        /* Cyrillic letters that look like a file's, or like the capture sign. */
        {0x0430, 0x0430, "a"},
        {0x0441, 0x0441, "c"},
        {0x0435, 0x0435, "e"},
        {0x0445, 0x0445, "x"},
    };
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        if (code >= signs[i].first && code <= signs[i].last) {
            return signs[i].ascii;
        }
    }
    return NULL;
}

flex_plain flex_read_plain(const char *text) {
    uint32_t code;
    const size_t length = flex_read_utf8(text, &code);
    if (length == 1) {
        return (flex_plain){NULL, 1};
    }
    return length ? (flex_plain){meant_by(code), length}
                  : (flex_plain){meant_by(decode_byte((unsigned char)*text, FLEX_ENCODING_LATIN_1)),
                                 1};
}

void flex_append_plain(flex_buffer *buffer, flex_span text) {
    for (size_t at = 0; at < text.length;) {
        const flex_plain next = flex_read_plain(text.text + at);
        flex_append_span(buffer, next.ascii ? flex_span_of(next.ascii)
                                            : (flex_span){text.text + at, next.length});
        at += next.length;
    }
}

flex_span flex_take_plain_line(flex_span *rest, char *text, size_t capacity) {
    flex_writer line = flex_writer_on(text, capacity);
    size_t at = 0;
    while (at < rest->length && rest->text[at] != '\n' && rest->text[at] != '\r') {
        const flex_plain next = flex_read_plain(rest->text + at);
        flex_put_span(&line, next.ascii ? flex_span_of(next.ascii)
                                        : (flex_span){rest->text + at, next.length});
        at += next.length;
    }
    at = at < rest->length ? at + 1 : rest->length;
    *rest = (flex_span){rest->text + at, rest->length - at};
    return flex_trim(flex_span_of(text));
}
