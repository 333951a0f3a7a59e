/* Reading a gettext catalogue, and looking texts up in it. */
#include "core/caller.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/text.h"

/* The entries lie one after another, each as its three parts with a NUL after each. A catalogue has
 * hundreds and a player reads a few texts in a turn, so they are searched in order. */
struct flex_translation {
    flex_context *context;
    size_t length;
    char entries[];
};

/* The parts of an entry, in the order of the file. */
enum { KEY, ENGLISH, TRANSLATED, PLURAL, BETWEEN_ENTRIES };

typedef struct po_reader {
    flex_translation *translation;
    size_t entry_start;
    uint32_t part; /* the one being read */
    bool left_out;
} po_reader;

static void put(po_reader *reader, char c) {
    reader->translation->entries[reader->translation->length++] = c;
}

/* Returns what is wrong with the line, or NULL. So do the functions below. */
static const char *read_string(po_reader *reader, flex_span quoted) {
    if (quoted.length < 2 || quoted.text[0] != '"' || quoted.text[quoted.length - 1] != '"') {
        return "a text must stand between double quotes";
    }
    const char *end = quoted.text + quoted.length - 1;
    for (const char *at = quoted.text + 1; at < end;) {
        /* The closing quote ends any character, so this never reads past the line. */
        uint32_t code;
        const size_t length = flex_read_utf8(at, &code);
        if (!length || flex_is_control(code) || code == '"') {
            return length ? "a text holds a control character or a bare quote"
                          : "the text is not UTF-8";
        }
        if (code == '\\') {
            static const char escapes[] = "n\nt\t\"\"\\\\";
            size_t i = 0;
            while (escapes[i] && escapes[i] != at[1]) {
                i += 2;
            }
            if (!escapes[i] || at + 1 == end) {
                return "a backslash must be followed by n, t, a quote or a backslash";
            }
            put(reader, escapes[i + 1]);
            at += 2;
            continue;
        }
        for (const char *next = at + length; at < next; at++) {
            put(reader, *at);
        }
    }
    return NULL;
}

static const char *end_entry(po_reader *reader) {
    flex_translation *translation = reader->translation;
    if (reader->part == BETWEEN_ENTRIES) {
        return NULL;
    }
    if (reader->part < TRANSLATED) {
        return "an entry lacks its msgstr";
    }
    if (reader->left_out || !translation->entries[translation->length - 1]) {
        translation->length = reader->entry_start;
    } else {
        put(reader, '\0');
    }
    *reader = (po_reader){translation, translation->length, BETWEEN_ENTRIES, false};
    return NULL;
}

static const char *begin_part(po_reader *reader, flex_span keyword) {
    const int32_t part = flex_choice_index("msgctxt|msgid|msgstr|msgid_plural", keyword);
    if (reader->part == PLURAL && keyword.length > 7 && !memcmp(keyword.text, "msgstr[", 7)) {
        return NULL;
    }
    if (part < 0) {
        return "expected msgctxt, msgid or msgstr";
    }
    if (part <= ENGLISH && reader->part >= TRANSLATED) {
        end_entry(reader);
    }
    const bool begins = reader->part == BETWEEN_ENTRIES;
    if (part <= ENGLISH ? !begins && (part == KEY || reader->part != KEY)
                        : reader->part != ENGLISH) {
        return "an entry is a msgctxt if it has one, a msgid, and a msgstr, in that order";
    }
    if (part != KEY) {
        put(reader, '\0');
    }
    reader->part = (uint32_t)part;
    reader->left_out |= part == PLURAL;
    return NULL;
}

static const char *read_line(po_reader *reader, flex_span line) {
    if (!line.length) {
        return NULL;
    }
    if (line.text[0] == '#') {
        const char *fault = end_entry(reader);
        const bool is_obsolete = line.length > 1 && line.text[1] == '~';
        const bool has_flags = flex_span_is(flex_split(&line, ','), "#");
        while (has_flags && line.text) {
            reader->left_out |= flex_span_is(flex_trim(flex_split(&line, ',')), "fuzzy");
        }
        /* The flags before an obsolete entry are its own. */
        reader->left_out &= !is_obsolete;
        return fault;
    }
    const char *fault = NULL;
    if (line.text[0] != '"') {
        fault = begin_part(reader, flex_next_word(&line));
    } else if (reader->part == BETWEEN_ENTRIES) {
        fault = "expected msgctxt or msgid";
    }
    return fault ? fault : read_string(reader, flex_trim(line));
}

flex_translation *flex_translation_new(flex_context *context, const char *catalogue,
                                       uint32_t length, flex_error *error) {
    if (!context || !catalogue) {
        flex_fail_null(error, context ? "catalogue" : "context");
        return NULL;
    }
    /* Each NUL that is stored replaces a longer keyword. */
    flex_translation *translation =
        flex_alloc(context, 1, sizeof *translation + (uint64_t)length, error);
    if (!translation) {
        return NULL;
    }
    translation->context = flex_context_retain(context);
    translation->length = 0;
    po_reader reader = {translation, 0, BETWEEN_ENTRIES, false};
    const size_t mark = length >= 3 && !memcmp(catalogue, "\xef\xbb\xbf", 3) ? 3 : 0;
    flex_span rest = {catalogue + mark, length - mark};
    const char *fault = NULL;
    uint32_t line = 0;
    for (; rest.text && !fault; line++) {
        const flex_span text = flex_trim(flex_split(&rest, '\n'));
        fault = text.length && memchr(text.text, '\r', text.length)
                    ? "lines must end in LF or CR LF, not in CR alone"
                    : read_line(&reader, text);
    }
    if (fault || (fault = end_entry(&reader))) {
        flex_fail(error, FLEX_ERROR_FORMAT, "line %u of the catalogue: %s", (unsigned)line, fault);
        flex_translation_free(translation);
        return NULL;
    }
    return translation;
}

void flex_translation_free(flex_translation *translation) {
    if (translation) {
        flex_context *context = translation->context;
        flex_free(context, translation);
        flex_context_free(context);
    }
}

/* The translation of `key`, or for an empty key that of `english`; NULL if there is none. */
static const char *look_up(const flex_translation *translation, const char *key,
                           flex_span english) {
    for (size_t at = 0; translation && at < translation->length;) {
        const char *parts[TRANSLATED + 1];
        for (uint32_t part = KEY; part <= TRANSLATED; part++) {
            parts[part] = translation->entries + at;
            at += strlen(parts[part]) + 1;
        }
        const bool same_english = english.length &&
                                  !strncmp(parts[ENGLISH], english.text, english.length) &&
                                  !parts[ENGLISH][english.length];
        if (!strcmp(parts[KEY], key) && (key[0] || same_english)) {
            return parts[TRANSLATED];
        }
    }
    return NULL;
}

/* A placeholder without an argument stays as it is. */
static void put_filled(flex_writer *writer, flex_span text, const char *arguments) {
    for (size_t at = 0; at < text.length; at++) {
        flex_span argument = {NULL, 0};
        if (arguments && text.text[at] == '{' && at + 2 < text.length &&
            flex_is_digit(text.text[at + 1]) && text.text[at + 2] == '}') {
            flex_span rest = flex_span_of(arguments);
            for (char index = '0'; index <= text.text[at + 1]; index++) {
                argument = rest.text ? flex_split(&rest, '\t') : rest;
            }
        }
        flex_put_span(writer, argument.text ? argument : (flex_span){text.text + at, 1});
        at += argument.text ? 2 : 0;
    }
}

static void put_paragraphs(flex_writer *writer, const flex_translation *translation,
                           const char *english, const char *arguments) {
    for (const char *at = english; at;) {
        const char *end = strstr(at, "\n\n");
        const flex_span paragraph = end ? (flex_span){at, (size_t)(end - at)} : flex_span_of(at);
        const char *found = look_up(translation, "", paragraph);
        put_filled(writer, found ? flex_span_of(found) : paragraph, arguments);
        flex_put(writer, end ? "\n\n" : "");
        at = end ? end + 2 : NULL;
    }
}

int32_t flex_translate_text(const flex_translation *translation, const char *key,
                            const char *arguments, const char *english, char *text,
                            uint32_t capacity, flex_error *error) {
    if (!english || (capacity && !text)) {
        return flex_fail_null(error, english ? "text" : "english");
    }
    flex_writer writer = flex_writer_on(text, capacity);
    if (key && key[0]) {
        const char *found = look_up(translation, key, flex_span_of(""));
        put_filled(&writer, flex_span_of(found ? found : english), found ? arguments : NULL);
    } else {
        put_paragraphs(&writer, translation, english, arguments && arguments[0] ? arguments : NULL);
    }
    if (writer.length > INT32_MAX) {
        flex_writer_on(text, capacity);
        return flex_fail(error, FLEX_ERROR_LIMIT, "the translation is too long to write");
    }
    return flex_end_text(FLEX_OK, writer.length, text, capacity, error);
}
