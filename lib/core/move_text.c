/* Writing moves. */
#include "core/error.h"
#include "core/handle.h"
#include "core/notation.h"

int32_t flex_format_move(const flex_variant *variant, const void *state, flex_move move, char *text,
                         flex_error *error) {
    const flex_engine *engine = &variant->engine;
    flex_writer writer = flex_writer_on(text, FLEX_MAX_MOVE_TEXT);
    if (engine->hooks->format_move) {
        engine->hooks->format_move(engine->config, state, move, text);
        text[FLEX_MAX_MOVE_TEXT - 1] = '\0';
        return flex_engine_failure(engine, error);
    }
    flex_gesture gesture;
    if (flex_variant_gesture(variant, state, move, 0, &gesture, error) < 0) {
        return FLEX_ERROR_HOOK;
    }
    for (uint32_t i = 0; i < gesture.click_count; i++) {
        const flex_layout_site *site = &variant->layout.sites[gesture.clicks[i]];
        const bool labelled = site->label && engine->style & FLEX_STYLE_PRINT_LABELS;
        if (i) {
            flex_put_char(&writer, "+-x@:"[gesture.form]);
        }
        flex_put(&writer, variant->layout.texts + (labelled ? site->label : site->name));
    }
    return writer.length < FLEX_MAX_MOVE_TEXT
               ? FLEX_OK
               : flex_fail(error, FLEX_ERROR_HOOK, "%s: a move's text is longer than %d bytes",
                           variant->rules->id, FLEX_MAX_MOVE_TEXT - 1);
}
