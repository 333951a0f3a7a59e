#include "formats/remarks.h"

#include "core/error.h"
#include "formats/charset.h"

#include <flex/record.h>

/* The value may be one of the list's own strings, which must outlast their buffer's growth. */
int32_t flex_remarks_push(flex_remarks *remarks, flex_remark remark, flex_span name,
                          flex_span value, uint32_t encoding, flex_error *error) {
    if (value.length > FLEX_MAX_RECORD_TEXT || remarks->texts.length > FLEX_MAX_RECORD_BYTES) {
        return flex_fail(error, FLEX_ERROR_LIMIT,
                         "a tag or a note has at most %d bytes, and a record %d in all",
                         FLEX_MAX_RECORD_TEXT, FLEX_MAX_RECORD_BYTES);
    }
    flex_buffer *texts = &remarks->texts;
    flex_buffer old = {.context = texts->context};
    const size_t before = texts->length;
    /* Decoding triples a byte at most, and the value may be stored twice. */
    const size_t most = name.length + 6 * value.length + 4;
    if (before + most >= texts->capacity) {
        flex_buffer grown = old;
        if (!flex_buffer_grow(&grown, before + most)) {
            return flex_buffer_status(&grown, error);
        }
        flex_append_span(&grown, flex_buffer_span(texts));
        old = *texts;
        *texts = grown;
    }
    remark.name = flex_append_string(texts, name);
    remark.bytes = remark.text = (uint32_t)texts->length;
    flex_append_decoded(texts, value, encoding);
    const flex_span stored = {texts->bytes + remark.bytes, texts->length - remark.bytes};
    flex_append_char(texts, '\0');
    if (!flex_is_fit_for_display(stored)) {
        remark.text = (uint32_t)texts->length;
        flex_append_for_display(texts, stored);
        flex_append_char(texts, '\0');
    }
    flex_buffer_free(&old);
    flex_append_bytes(&remarks->items, &remark, sizeof remark);
    const int32_t status = flex_buffer_status(&remarks->items, error);
    remarks->items.failed = false;
    flex_buffer_cut(texts, status < 0 ? before : SIZE_MAX);
    return status;
}

int32_t flex_remarks_push_note(flex_remarks *notes, uint32_t ply, uint32_t kind, flex_span text,
                               uint32_t encoding, flex_error *error) {
    if (flex_remark_count(notes) >= FLEX_MAX_RECORD_NOTES) {
        return flex_fail(error, FLEX_ERROR_LIMIT, "a record has at most %d notes",
                         FLEX_MAX_RECORD_NOTES);
    }
    return flex_remarks_push(notes, (flex_remark){.kind = kind, .ply = ply}, flex_span_of(""), text,
                             encoding, error);
}

static uint32_t move_string(const flex_remarks *remarks, uint32_t offset, flex_buffer *to) {
    return flex_append_string(to, flex_span_of(flex_remark_string(remarks, offset)));
}

void flex_remarks_tidy(flex_remarks *remarks) {
    enum { SLACK = 1 << 12 };
    flex_buffer tidy = {.context = remarks->texts.context};
    if (remarks->texts.length < 2 * remarks->tidy_length + SLACK ||
        !flex_buffer_grow(&tidy, remarks->texts.length + 2 * (size_t)flex_remark_count(remarks))) {
        return;
    }
    for (uint32_t index = 0; index < flex_remark_count(remarks); index++) {
        flex_remark *remark = flex_remark_at(remarks, index);
        const bool shared = remark->text == remark->bytes;
        remark->name = move_string(remarks, remark->name, &tidy);
        remark->bytes = move_string(remarks, remark->bytes, &tidy);
        remark->text = shared ? remark->bytes : move_string(remarks, remark->text, &tidy);
    }
    flex_buffer_free(&remarks->texts);
    remarks->texts = tidy;
    remarks->tidy_length = tidy.length;
}

void flex_remarks_free(flex_remarks *remarks) {
    flex_buffer_free(&remarks->items);
    flex_buffer_free(&remarks->texts);
}
