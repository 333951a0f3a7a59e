/* How a game words its reasons, refusals and prompts so that they can be translated. Include
 * flex/rules.h. */
#ifndef FLEX_PHRASE_H
#define FLEX_PHRASE_H

#include <flex/message.h>

#include <stdio.h>

FLEX_BEGIN_DECLS

/** An English text with a key of up to 47 lower-case letters, digits and hyphens, as one
 * `const char *`. In the text, {0} to {9} stand for arguments. Wherever a phrase is wanted, a plain
 * text will do too, and has no key. */
#define FLEX_PHRASE(key, text) "\004" key "\0" text

static inline const char *flex_phrase_key(const char *phrase) {
    return phrase[0] == '\004' ? phrase + 1 : "";
}

static inline const char *flex_phrase_text(const char *phrase) {
    if (phrase[0] == '\004') {
        while (*phrase++) {
        }
    }
    return phrase;
}

/** A number as an argument: `flex_number(count).text`. */
typedef struct flex_number_text {
    char text[24];
} flex_number_text;

static inline flex_number_text flex_number(int64_t number) {
    flex_number_text digits;
    (void)snprintf(digits.text, sizeof digits.text, "%lld", (long long)number);
    return digits;
}

/** Writes a phrase and its arguments to `message`. `words` is the phrase, then its arguments, then
 * NULL. FLEX_SAY and FLEX_REFUSE are the handy forms. */
static inline void flex_say_words(flex_message *message, const char *const *words) {
    size_t length = 0;
    for (size_t i = 1; words[i] && length + 1 < sizeof message->arguments; i++) {
        if (i > 1) {
            message->arguments[length++] = '\t';
        }
        for (const char *at = words[i]; *at && length + 1 < sizeof message->arguments; at++) {
            message->arguments[length++] = (char)(*at == '\t' ? '?' : *at);
        }
    }
    message->arguments[length] = '\0';
    (void)snprintf(message->key, sizeof message->key, "%s", flex_phrase_key(words[0]));

    size_t count = 0;
    while (words[count + 1]) {
        count++;
    }
    length = 0;
    for (const char *at = flex_phrase_text(words[0]); *at && length + 1 < sizeof message->text;) {
        if (at[0] != '{' || at[1] < '0' || (size_t)(at[1] - '0') >= count || at[2] != '}') {
            message->text[length++] = *at++;
            continue;
        }
        const char *argument = words[1 + at[1] - '0'];
        while (*argument && length + 1 < sizeof message->text) {
            message->text[length++] = *argument++;
        }
        at += 3;
    }
    message->text[length] = '\0';
}

/** The same for the `error` that a hook was given. Returns `code`. */
static inline int32_t flex_refuse_words(flex_error *error, int32_t code, const char *const *words) {
    flex_message said;
    flex_say_words(&said, words);
    (void)snprintf(error->message, sizeof error->message, "%s", said.text);
    (void)snprintf(error->key, sizeof error->key, "%s", said.key);
    (void)snprintf(error->arguments, sizeof error->arguments, "%s", said.arguments);
    error->code = code;
    return code;
}

#define FLEX_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/** `FLEX_SAY(message, FLEX_PHRASE("must-jump", "you must jump {0}"), "d4")` */
#define FLEX_SAY(message, ...) flex_say_words(message, FLEX_WORDS(__VA_ARGS__))

/** `return FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL, FLEX_PHRASE("occupied", "{0} is occupied"),
 * "d4")`
 */
#define FLEX_REFUSE(error, code, ...) flex_refuse_words(error, code, FLEX_WORDS(__VA_ARGS__))

FLEX_END_DECLS

#endif
