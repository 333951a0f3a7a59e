/* Turning a variation's text into nodes, and the nodes back into text. */
#include "core/error.h"
#include "formats/move_tree.h"
#include "formats/reader.h"
#include "formats/writing.h"

static flex_span take(flex_span *rest, size_t length) {
    const flex_span taken = {rest->text, length};
    *rest = (flex_span){rest->text + length, rest->length - length};
    return taken;
}

/* A comment or a variation with its brackets, which flex_is_note has checked; a glyph; or a word.
 */
static flex_span take_part(flex_span *rest) {
    *rest = flex_trim(*rest);
    const char *text = rest->text;
    size_t length = rest->length > 0;
    if (length && (*text == '{' || *text == '(')) {
        bool in_comment = *text == '{';
        for (uint32_t depth = !in_comment; length < rest->length && (depth || in_comment);
             length++) {
            in_comment = in_comment ? text[length] != '}' : text[length] == '{';
            depth += (uint32_t)(!in_comment * ((text[length] == '(') - (text[length] == ')')));
        }
    } else if (length) {
        const bool marks = *text == '!' || *text == '?';
        while (length < rest->length &&
               (marks ? strchr("!?", text[length]) != NULL : !strchr(" {(!?$", text[length]))) {
            length++;
        }
    }
    return take(rest, length);
}

static flex_span inside(flex_span part) { return (flex_span){part.text + 1, part.length - 2}; }

static bool is_glyph(flex_span part) {
    char text[16];
    flex_writer copy = flex_writer_on(text, sizeof text);
    flex_put_span(&copy, part);
    return flex_is_note(FLEX_NOTE_GLYPH, text);
}

static flex_span without_move_number(flex_span word) {
    flex_span rest = word;
    while (rest.length && flex_is_digit(rest.text[0])) {
        take(&rest, 1);
    }
    const size_t undotted = rest.length;
    while (rest.length && rest.text[0] == '.') {
        take(&rest, 1);
    }
    return rest.length < undotted ? rest : word;
}

static int32_t add_leading_comments(flex_move_tree *tree, uint32_t node, flex_span text,
                                    flex_error *error) {
    int32_t status = FLEX_OK;
    for (flex_span part; status == FLEX_OK && (part = take_part(&text)).length;) {
        if (part.text[0] == '{' &&
            (status = flex_move_tree_push_note(tree, node, FLEX_NOTE_COMMENT, inside(part),
                                               error)) == FLEX_OK) {
            flex_remark_at(&tree->notes, flex_move_node_at(tree, node)->last_note - 1)->leading =
                true;
        }
    }
    return status;
}

/* Adds a line below `fork`. A text that is no legal play fails as a bad move. */
static int32_t add_line(flex_move_tree *tree, uint32_t fork, flex_span text, flex_error *error) {
    uint32_t at = fork;
    int32_t status = FLEX_OK;
    flex_span rest = text;
    for (flex_span part; status >= 0 && (part = take_part(&rest)).length;) {
        const char first = part.text[0];
        if (first == '{') {
            status = at == fork ? FLEX_OK
                                : flex_move_tree_push_note(tree, at, FLEX_NOTE_COMMENT,
                                                           inside(part), error);
        } else if (at != fork && first == '(' && part.length > 2) {
            status = flex_move_tree_add_note(tree, at, FLEX_NOTE_VARIATION, inside(part), error);
        } else if (at != fork && is_glyph(part)) {
            status = flex_move_tree_push_note(tree, at, FLEX_NOTE_GLYPH, part, error);
        } else if (without_move_number(part).length &&
                   (status = flex_move_tree_add(tree, at, without_move_number(part), false,
                                                error)) > 0) {
            const flex_span before = {text.text, at == fork ? (size_t)(part.text - text.text) : 0};
            at = (uint32_t)status;
            status = add_leading_comments(tree, at, before, error);
        }
    }
    return status < 0 ? status : at == fork ? FLEX_ERROR_MALFORMED : FLEX_OK;
}

int32_t flex_move_tree_add_note(flex_move_tree *tree, uint32_t node, uint32_t kind, flex_span text,
                                flex_error *error) {
    if (kind == FLEX_NOTE_VARIATION && node) {
        const uint32_t count = flex_move_node_count(tree);
        flex_error cause = flex_blank_error();
        const int32_t status = add_line(tree, flex_move_node_at(tree, node)->parent, text, &cause);
        if (status == FLEX_OK) {
            return FLEX_OK;
        }
        flex_move_tree_roll_back(tree, count);
        if (!flex_is_bad_move(status)) {
            return flex_forward(error, status, &cause);
        }
    }
    return flex_move_tree_push_note(tree, node, kind, text, error);
}

static void append_gap(flex_buffer *out) {
    flex_append(out, out->length && out->bytes[out->length - 1] != '(' ? " " : "");
}

static void append_notes(const flex_move_tree *tree, const flex_move_node *node, bool leading,
                         bool opens_line, flex_buffer *out) {
    bool touches_move = !leading;
    for (const flex_remark *note = flex_node_note_at(tree, node->first_note); note;
         note = flex_node_note_at(tree, note->next)) {
        const char *text = flex_remark_string(&tree->notes, note->bytes);
        if ((note->leading && opens_line) != leading) {
            continue;
        }
        if (note->kind != FLEX_NOTE_GLYPH || text[0] == '$' || !touches_move) {
            append_gap(out);
        }
        touches_move = false;
        if (note->kind == FLEX_NOTE_COMMENT) {
            flex_append_comment(out, text);
        } else {
            flex_append(out, note->kind == FLEX_NOTE_GLYPH ? "" : "(");
            flex_append(out, text);
            flex_append(out, note->kind == FLEX_NOTE_GLYPH ? "" : ")");
        }
    }
}

/* Past the deepest nesting it stops short, with brackets that flex_is_note refuses. */
static void append_line(const flex_move_tree *tree, uint32_t first, uint32_t depth,
                        flex_buffer *out) {
    for (uint32_t at = first; at && depth < FLEX_MAX_RECORD_NESTING;
         at = flex_move_node_at(tree, at)->first_child) {
        const flex_move_node *node = flex_move_node_at(tree, at);
        append_notes(tree, node, true, at == first, out);
        append_gap(out);
        flex_append(out, tree->texts.bytes + node->text);
        append_notes(tree, node, false, at == first, out);
        for (uint32_t other = node->next; at != first && other;
             other = flex_move_node_at(tree, other)->next) {
            flex_append(out, " (");
            append_line(tree, other, depth + 1, out);
            flex_append_char(out, ')');
        }
    }
}

static int32_t list_variation(const flex_move_tree *tree, uint32_t first, flex_remarks *listing,
                              flex_error *error) {
    flex_buffer text = {.context = tree->context};
    append_line(tree, first, 0, &text);
    int32_t status = flex_buffer_status(&text, error);
    if (status == FLEX_OK && !flex_is_note(FLEX_NOTE_VARIATION, flex_buffer_span(&text).text)) {
        status = flex_fail(error, FLEX_ERROR_LIMIT,
                           "a variation cannot be written: they nest at most %d deep, and their "
                           "moves are ASCII without brackets or quotes",
                           FLEX_MAX_RECORD_NESTING);
    }
    if (status == FLEX_OK) {
        status = flex_remarks_push_note(listing, flex_move_node_at(tree, first)->ply,
                                        FLEX_NOTE_VARIATION, flex_buffer_span(&text),
                                        FLEX_ENCODING_KEEP, error);
    }
    flex_buffer_free(&text);
    return status;
}

int32_t flex_move_tree_list(const flex_move_tree *tree, flex_remarks *listing, flex_error *error) {
    int32_t status = FLEX_OK;
    for (uint32_t ply = 0; status == FLEX_OK && ply <= flex_main_line_plies(tree); ply++) {
        const flex_move_node *node = flex_move_node_at(tree, flex_main_node(tree, ply));
        for (const flex_remark *note = flex_node_note_at(tree, node->first_note);
             status == FLEX_OK && note; note = flex_node_note_at(tree, note->next)) {
            status =
                flex_remarks_push_note(listing, ply, note->kind,
                                       flex_span_of(flex_remark_string(&tree->notes, note->bytes)),
                                       FLEX_ENCODING_KEEP, error);
        }
        for (uint32_t other = node->next; status == FLEX_OK && other;
             other = flex_move_node_at(tree, other)->next) {
            status = list_variation(tree, other, listing, error);
        }
    }
    return status;
}
