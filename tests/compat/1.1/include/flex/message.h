/* Texts for the people who play: prompts, what a click is for, and translation. */
#ifndef FLEX_MESSAGE_H
#define FLEX_MESSAGE_H

#include <flex/game.h>

FLEX_BEGIN_DECLS

/** A text for a player. Its wording may change between releases; its key and the meaning of its
 * arguments do not. po/libflex.pot lists the keys. */
typedef struct flex_message {
    uint32_t size;
    char key[48];        /**< "must-pass"; empty where a game gave only a text */
    char arguments[464]; /**< what stands for {0}, {1}... in the key's text, parted by tabs */
    char text[500];      /**< in English, with the arguments filled in */
} flex_message;

/** Says what is special about this turn: why a pass is forced, that a capture is compulsory, what
 * a button means now. Returns 1, or 0 and an empty message for a plain turn or a finished game.
 * @since 1.1 */
FLEX_API int32_t flex_game_prompt(const flex_game *game, flex_message *message, flex_error *error);

/** Says what the last of `clicks` is for: "jump to e5". To explain a site that flex_game_click
 * offers, pass the clicks so far and that site. @since 1.1 */
FLEX_API int32_t flex_game_click_purpose(const flex_game *game, const uint16_t *clicks,
                                         uint32_t click_count, flex_message *message,
                                         flex_error *error);

/** The texts of one language. It never changes, so threads may share it. */
typedef struct flex_translation flex_translation;

/** Reads a gettext catalogue: the `length` bytes of a PO file in UTF-8. Fuzzy and plural entries
 * are left out. A damaged one is refused with its line. @since 1.1 */
FLEX_API flex_translation *flex_translation_new(flex_context *context, const char *catalogue,
                                                uint32_t length, flex_error *error);

/** Accepts NULL. @since 1.1 */
FLEX_API void flex_translation_free(flex_translation *translation);

/** Translates a message, an error or an outcome's reason by its `key` and `arguments`. Where the
 * catalogue lacks the key, it gives `english` as it is.
 *
 * With a NULL or empty `key` it looks up each paragraph of `english` instead, as for rules, titles,
 * options' help and the names of pieces and players, and fills in any `arguments`. `translation`
 * may be NULL for English. @since 1.1 */
FLEX_API int32_t flex_translate_text(const flex_translation *translation, const char *key,
                                     const char *arguments, const char *english, char *text,
                                     uint32_t capacity, flex_error *error);

FLEX_END_DECLS

#endif
