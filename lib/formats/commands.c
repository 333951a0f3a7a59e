#include "formats/commands.h"

bool flex_next_command(flex_span *comment, flex_span *name, flex_span *value) {
    while (comment->text) {
        flex_split(comment, '[');
        if (comment->text && comment->length && comment->text[0] == '%') {
            *value = flex_split(comment, ']');
            *name = flex_next_word(value);
            *name = (flex_span){name->text + 1, name->length - 1};
            *value = flex_trim(*value);
            return comment->text != NULL;
        }
    }
    return false;
}

bool flex_read_decimal(flex_span text, double *value) {
    enum { LONGEST = 24 };
    text = flex_trim(text);
    const bool negative = text.length && text.text[0] == '-';
    double digits = 0;
    double scale = 0; /* until the point */
    bool any = false;
    for (size_t at = negative || (text.length && text.text[0] == '+'); at < text.length; at++) {
        const char c = text.text[at];
        if (at < LONGEST && flex_is_digit(c)) {
            digits = 10 * digits + (c - '0');
            scale *= 10;
            any = true;
        } else if ((c == '.' || c == ',') && scale == 0) {
            scale = 1;
        } else {
            return false;
        }
    }
    *value = (negative ? -digits : digits) / (scale > 0 ? scale : 1);
    return any && *value > -1e9 && *value < 1e9;
}

bool flex_read_seconds(flex_span text, double *seconds) {
    *seconds = 0;
    for (int parts = 0; text.text; parts++) {
        double part;
        if (parts == 3 || !flex_read_decimal(flex_split(&text, ':'), &part) || part < 0) {
            return false;
        }
        *seconds = 60 * *seconds + part;
    }
    return *seconds < 1e9;
}

static int64_t thousandths_of(double value) {
    return (int64_t)((value < 0 ? -value : value) * 1000 + 0.5);
}

static void put_fraction(flex_writer *out, int64_t thousandths) {
    flex_put(out, thousandths ? "." : "");
    for (; thousandths; thousandths = thousandths % 100 * 10) {
        flex_put_char(out, (char)('0' + thousandths / 100));
    }
}

void flex_put_decimal(flex_writer *out, double value) {
    const int64_t thousandths = thousandths_of(value);
    flex_put(out, value < 0 && thousandths ? "-" : "");
    flex_put_integer(out, thousandths / 1000);
    put_fraction(out, thousandths % 1000);
}

void flex_put_clock(flex_writer *out, double seconds) {
    const int64_t thousandths = thousandths_of(seconds);
    flex_put_integer(out, thousandths / 3600000);
    for (int64_t unit = 60000; unit >= 1000; unit /= 60) {
        flex_put(out, thousandths / unit % 60 < 10 ? ":0" : ":");
        flex_put_integer(out, thousandths / unit % 60);
    }
    put_fraction(out, thousandths % 1000);
}
