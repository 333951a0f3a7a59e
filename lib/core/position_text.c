/* Position text. Unless a game has its own, it is a character for each site of the board in the
 * order of their ids, with `/` between rows; the mover's index; and `name=value` for each field
 * that is not 0. */
#include "core/error.h"
#include "core/handle.h"
#include "core/notation.h"

static void write_field(const flex_layout *layout, const flex_layout_field *field, int32_t value,
                        flex_writer *writer) {
    flex_put_char(writer, ' ');
    flex_put(writer, layout->texts + field->name);
    flex_put_char(writer, '=');
    const uint32_t id = flex_site_id(layout, (uint32_t)value - 1);
    if (field->type == FLEX_FIELD_CHOICE) {
        flex_put_span(writer, flex_choice_at(layout->texts + field->choices, value));
    } else if (field->type == FLEX_FIELD_SITE && id != FLEX_NO_SITE) {
        flex_put(writer, flex_site_name(layout, id));
    } else {
        flex_put_integer(writer, value);
    }
}

static void write_position(const flex_layout *layout, const flex_position *position,
                           flex_writer *writer) {
    const flex_layout_site *previous = NULL;
    for (uint32_t id = 0; id < layout->site_count; id++) {
        const flex_layout_site *site = &layout->sites[id];
        if (flex_site_is_on_board(site)) {
            const int32_t kind = flex_piece_on(layout, position, id);
            flex_put(writer, previous && previous->y != site->y ? "/" : "");
            flex_put_char(writer, (char)(kind < 0 ? '.' : layout->pieces[kind].symbol));
            previous = site;
        }
    }
    flex_put(writer, previous ? " " : "/ ");
    flex_put_integer(writer, position->mover);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].type != FLEX_FIELD_DERIVED && position->fields[i]) {
            write_field(layout, &layout->fields[i], position->fields[i], writer);
        }
    }
}

int32_t flex_format_position(const flex_variant *variant, const void *state, char *text,
                             flex_error *error) {
    const flex_engine *engine = &variant->engine;
    flex_writer writer = flex_writer_on(text, FLEX_MAX_TEXT);
    if (engine->hooks->format_position) {
        engine->hooks->format_position(engine->config, state, text);
        text[FLEX_MAX_TEXT - 1] = '\0';
        return flex_engine_failure(engine, error);
    }
    flex_position position;
    const int32_t status = flex_variant_position(variant, state, &position, error);
    if (status == FLEX_OK) {
        write_position(&variant->layout, &position, &writer);
    }
    return status;
}

typedef struct reader {
    const flex_variant *variant;
    const char *text;
    flex_position position;
    flex_error *error;
} reader;

#define REFUSE(r, at, ...)                                                                         \
    flex_fail_phrase((r)->error, FLEX_ERROR_POSITION, (int32_t)((at) - (r)->text), __VA_ARGS__)

/* The other case is taken too, unless it means another piece. */
static int32_t kind_of(const flex_layout *layout, char symbol) {
    int32_t found = -1;
    for (uint32_t kind = 0; kind < layout->piece_count; kind++) {
        if (layout->pieces[kind].symbol == symbol) {
            return (int32_t)kind;
        }
        found =
            flex_lower(layout->pieces[kind].symbol) == flex_lower(symbol) ? (int32_t)kind : found;
    }
    return found;
}

static int32_t read_piece(reader *r, const char *at, uint32_t id) {
    const flex_layout *layout = &r->variant->layout;
    if (*at == '.' || *at == '-') {
        return FLEX_OK;
    }
    const int32_t kind = kind_of(layout, *at);
    if (kind < 0) {
        char symbols[FLEX_MAX_PIECES + 1] = {0};
        for (uint32_t i = 0; i < layout->piece_count; i++) {
            symbols[i] = layout->pieces[i].symbol;
        }
        return REFUSE(
            r, at,
            FLEX_PHRASE("unknown-piece", "'{0}' on {1} is none of the pieces {2}, nor . for empty"),
            flex_quote((flex_span){at, 1}).text, flex_site_name(layout, id), symbols);
    }
    if (!flex_site_holds_pieces(&layout->sites[id])) {
        return REFUSE(r, at, FLEX_PHRASE("unplayable-site", "no piece can stand on {0}"),
                      flex_site_name(layout, id));
    }
    flex_set_bit(r->position.pieces[kind], layout->sites[id].bit);
    return FLEX_OK;
}

static int32_t read_board(reader *r, flex_span board) {
    const flex_layout *layout = &r->variant->layout;
    size_t given = 0;
    size_t wanted = 0;
    for (size_t at = 0; at < board.length; at++) {
        given += board.text[at] != '/';
    }
    for (uint32_t id = 0; id < layout->site_count; id++) {
        wanted += flex_site_is_on_board(&layout->sites[id]);
    }
    if (given != wanted) {
        return REFUSE(
            r, board.text,
            FLEX_PHRASE("board-length", "the board must have {0} characters, and \"{1}\" has {2}"),
            flex_number((int64_t)wanted).text, flex_quote(board).text,
            flex_number((int64_t)given).text);
    }
    const char *at = board.text;
    for (uint32_t id = 0; id < layout->site_count; id++) {
        if (flex_site_is_on_board(&layout->sites[id])) {
            at += strspn(at, "/");
            if (read_piece(r, at++, id) < 0) {
                return FLEX_ERROR_POSITION;
            }
        }
    }
    return FLEX_OK;
}

/* The field's value, or -1. */
static int64_t read_value(const flex_layout *layout, const flex_layout_field *field,
                          flex_span text) {
    int64_t value = -1;
    if (field->type == FLEX_FIELD_CHOICE) {
        return flex_choice_index(layout->texts + field->choices, text);
    }
    if (field->type == FLEX_FIELD_SITE) {
        const uint32_t id = flex_site_find(layout, text);
        return id != FLEX_NO_SITE && flex_site_holds_pieces(&layout->sites[id])
                   ? layout->sites[id].bit + 1
                   : -1;
    }
    return flex_span_integer(text, &value) && value <= field->max ? value : -1;
}

static int32_t read_field(reader *r, flex_span word) {
    const flex_layout *layout = &r->variant->layout;
    flex_span text = word;
    const flex_span name = flex_split(&text, '=');
    for (uint32_t i = 0; text.text && i < layout->field_count; i++) {
        const flex_layout_field *field = &layout->fields[i];
        if (field->type == FLEX_FIELD_DERIVED || !flex_span_is(name, layout->texts + field->name)) {
            continue;
        }
        const int64_t value = read_value(layout, field, text);
        if (r->position.fields[i]) {
            return REFUSE(r, word.text, FLEX_PHRASE("field-twice", "`{0}` is given twice"),
                          flex_quote(name).text);
        }
        if (value >= 0) {
            r->position.fields[i] = (int32_t)value;
            return FLEX_OK;
        }
        if (field->type == FLEX_FIELD_INTEGER) {
            return REFUSE(r, text.text, FLEX_PHRASE("field-range", "`{0}` must be from 0 to {1}"),
                          flex_quote(name).text, flex_number(field->max).text);
        }
        return REFUSE(r, text.text,
                      field->type == FLEX_FIELD_SITE
                          ? FLEX_PHRASE("field-site", "`{0}` must be a site of the board")
                          : FLEX_PHRASE("field-choice", "`{0}` must be {1}"),
                      flex_quote(name).text, layout->texts + field->choices);
    }
    return REFUSE(r, word.text,
                  FLEX_PHRASE("unknown-field", "\"{0}\" is no field of this game's positions"),
                  flex_quote(word).text);
}

static int32_t read_position(reader *r) {
    flex_span rest = flex_span_of(r->text);
    if (read_board(r, flex_next_word(&rest)) < 0) {
        return FLEX_ERROR_POSITION;
    }
    const uint32_t players = r->variant->engine.players;
    flex_span word = flex_next_word(&rest);
    int64_t mover = 0;
    if ((word.length || players > 1) &&
        (!flex_span_integer(word, &mover) || mover < 0 || mover >= players)) {
        return REFUSE(r, word.text,
                      FLEX_PHRASE("mover-missing",
                                  "the board must be followed by the player to move, 0 to {0}"),
                      flex_number(players - 1).text);
    }
    r->position.mover = (uint32_t)mover;
    while ((word = flex_next_word(&rest)).length) {
        if (read_field(r, word) < 0) {
            return FLEX_ERROR_POSITION;
        }
    }
    return FLEX_OK;
}

static int32_t compare_positions(const flex_layout *layout, const flex_position *given,
                                 const flex_position *kept, flex_error *error) {
    for (uint32_t id = 0; id < layout->site_count; id++) {
        if (flex_piece_on(layout, given, id) != flex_piece_on(layout, kept, id)) {
            return flex_fail_phrase(
                error, FLEX_ERROR_POSITION, -1,
                FLEX_PHRASE("site-misfit", "what stands on {0} does not fit the rest"),
                flex_site_name(layout, id));
        }
    }
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].type != FLEX_FIELD_DERIVED && given->fields[i] != kept->fields[i]) {
            return flex_fail_phrase(error, FLEX_ERROR_POSITION, -1,
                                    FLEX_PHRASE("field-misfit", "`{0}` does not fit the rest"),
                                    layout->texts + layout->fields[i].name);
        }
    }
    if (given->mover != kept->mover) {
        return flex_fail_phrase(
            error, FLEX_ERROR_POSITION, -1,
            FLEX_PHRASE("mover-misfit", "with these pieces, player {0} is to move"),
            flex_number(kept->mover).text);
    }
    return FLEX_OK;
}

int32_t flex_build_position(const flex_variant *variant, const flex_position *position, void *state,
                            flex_error *error) {
    const flex_engine *engine = &variant->engine;
    flex_error inner = flex_blank_error();
    flex_position kept;
    memset(state, 0, engine->state_size);
    int32_t status = engine->hooks->set_position(engine->config, position, state, &inner);
    if ((status = flex_engine_answer(engine, status, &inner, error)) < 0 ||
        (status = flex_variant_position(variant, state, &kept, error)) < 0) {
        return status;
    }
    return compare_positions(&variant->layout, position, &kept, error);
}

int32_t flex_parse_position(const flex_variant *variant, const char *text, void *state,
                            flex_error *error) {
    const flex_engine *engine = &variant->engine;
    const flex_span trimmed = flex_trim(flex_span_of(text));
    if (trimmed.length >= FLEX_MAX_TEXT) {
        return flex_fail_phrase(error, FLEX_ERROR_POSITION, -1,
                                FLEX_PHRASE("position-too-long", "it is longer than {0} bytes"),
                                flex_number(FLEX_MAX_TEXT - 1).text);
    }
    if (engine->hooks->parse_position) {
        char copy[FLEX_MAX_TEXT];
        flex_writer writer = flex_writer_on(copy, sizeof copy);
        flex_put_span(&writer, trimmed);
        flex_error inner = flex_blank_error();
        memset(state, 0, engine->state_size);
        const int32_t status = engine->hooks->parse_position(engine->config, copy, state, &inner);
        inner.offset += inner.offset < 0 ? 0 : (int32_t)(trimmed.text - text);
        return flex_engine_answer(engine, status, &inner, error);
    }
    reader r = {variant, text, {.size = sizeof r.position}, error};
    const int32_t status = read_position(&r);
    return status < 0 ? status : flex_build_position(variant, &r.position, state, error);
}
