/* A record's tags. */
#include "core/caller.h"
#include "core/error.h"
#include "formats/record.h"

int32_t flex_record_push_tag(flex_record *record, flex_span name, flex_span value,
                             uint32_t encoding, flex_error *error) {
    if (flex_remark_count(&record->tags) >= FLEX_MAX_RECORD_TAGS) {
        return flex_fail(error, FLEX_ERROR_LIMIT, "a record has at most %d tags",
                         FLEX_MAX_RECORD_TAGS);
    }
    return flex_remarks_push(&record->tags, (flex_remark){0}, name, value, encoding, error);
}

bool flex_is_tag_name(flex_span name) {
    for (size_t at = 0; at < name.length; at++) {
        const char c = name.text[at];
        if (!flex_is_letter(c) && !(at && (flex_is_digit(c) || c == '_'))) {
            return false;
        }
    }
    return name.length && name.length <= FLEX_MAX_RECORD_TOKEN;
}

static uint32_t tag_index(const flex_record *record, const char *name) {
    uint32_t index = 0;
    while (index < flex_remark_count(&record->tags) &&
           !flex_span_is(
               flex_span_of(name),
               flex_remark_string(&record->tags, flex_remark_at(&record->tags, index)->name))) {
        index++;
    }
    return index;
}

const char *flex_record_find_tag(const flex_record *record, const char *name) {
    const uint32_t index = tag_index(record, name);
    return index < flex_remark_count(&record->tags)
               ? flex_remark_string(&record->tags, flex_remark_at(&record->tags, index)->bytes)
               : NULL;
}

int32_t flex_record_set_tag(flex_record *record, const char *name, const char *value,
                            flex_error *error) {
    if (!record || !name) {
        return flex_fail_null(error, record ? "name" : "record");
    }
    if (!flex_is_tag_name(flex_span_of(name))) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT,
                         "a tag's name is a letter, then letters, digits or _; not \"%.48s\"",
                         name);
    }
    flex_remarks *tags = &record->tags;
    const uint32_t count = flex_remark_count(tags);
    const uint32_t index = tag_index(record, name);
    const int32_t status =
        !value          ? FLEX_OK
        : index < count ? flex_remarks_push(tags, (flex_remark){0}, flex_span_of(name),
                                            flex_span_of(value), FLEX_ENCODING_KEEP, error)
                        : flex_record_push_tag(record, flex_span_of(name), flex_span_of(value),
                                               FLEX_ENCODING_KEEP, error);
    if (status == FLEX_OK && index < count) {
        flex_remark *old = flex_remark_at(tags, index);
        memmove(old, value ? flex_remark_at(tags, count) : old + 1,
                (value ? 1 : count - index - 1) * sizeof *old);
        flex_remarks_cut(tags, flex_remark_count(tags) - 1);
        flex_remarks_tidy(tags);
    }
    return status;
}

int32_t flex_record_tag(const flex_record *record, uint32_t index, flex_tag *tag,
                        flex_error *error) {
    if (!record) {
        return flex_fail_null(error, "record");
    }
    const flex_remarks *tags = &record->tags;
    if (index >= flex_remark_count(tags)) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no tag %u among %u", (unsigned)index,
                         (unsigned)flex_remark_count(tags));
    }
    const flex_remark *kept = flex_remark_at(tags, index);
    const flex_tag full = {.name = flex_remark_string(tags, kept->name),
                           .bytes = flex_remark_string(tags, kept->bytes),
                           .text = flex_remark_string(tags, kept->text)};
    return FLEX_WRITE_STRUCT(flex_tag, tag, &full, error);
}
