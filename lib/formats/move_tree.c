#include "formats/move_tree.h"

#include "core/error.h"
#include "core/handle.h"
#include "core/memory.h"
#include "formats/ply_limit.h"

/* Unlike a reader's, these buffers go on being used after a failure. */
static int32_t reserve(flex_buffer *buffer, size_t extra, flex_error *error) {
    flex_buffer_grow(buffer, extra);
    const int32_t status = flex_buffer_status(buffer, error);
    buffer->failed = false;
    return status;
}

static flex_main_ply *main_ply(const flex_move_tree *tree, uint32_t ply) {
    return (flex_main_ply *)(void *)tree->main_line.bytes + ply;
}

static void count_listed(flex_move_tree *tree, uint32_t node, int32_t change) {
    if (change && flex_is_on_main_line(tree, node)) {
        main_ply(tree, flex_move_node_at(tree, node)->ply)->listed += (uint32_t)change;
        tree->listed += (uint32_t)change;
    }
}

void flex_move_tree_link(flex_move_tree *tree, uint32_t node, uint32_t next) {
    flex_move_node *linked = flex_move_node_at(tree, node);
    flex_move_node *parent = flex_move_node_at(tree, linked->parent);
    uint32_t *back = next ? &flex_move_node_at(tree, next)->previous : &parent->last_child;
    count_listed(tree, linked->parent, parent->first_child != 0);
    linked->next = next;
    linked->previous = *back;
    *(*back ? &flex_move_node_at(tree, *back)->next : &parent->first_child) = node;
    *back = node;
}

void flex_move_tree_unlink(flex_move_tree *tree, uint32_t node) {
    const flex_move_node *gone = flex_move_node_at(tree, node);
    flex_move_node *parent = flex_move_node_at(tree, gone->parent);
    count_listed(tree, gone->parent, -(gone->previous || gone->next));
    *(gone->previous ? &flex_move_node_at(tree, gone->previous)->next : &parent->first_child) =
        gone->next;
    *(gone->next ? &flex_move_node_at(tree, gone->next)->previous : &parent->last_child) =
        gone->previous;
}

static int32_t append_node(flex_move_tree *tree, uint32_t parent, const flex_ply *ply,
                           flex_error *error) {
    const uint32_t node = flex_move_node_count(tree);
    flex_move_node added = {.move = ply->move,
                            .parent = parent,
                            .mover = ply->mover,
                            .ply = node ? flex_move_node_at(tree, parent)->ply + 1 : 0};
    if (tree->texts.length > FLEX_MAX_RECORD_BYTES) {
        return flex_fail(error, FLEX_ERROR_LIMIT, "a record's moves have at most %d bytes",
                         FLEX_MAX_RECORD_BYTES);
    }
    int32_t status = flex_record_check_plies(added.ply, error);
    if (status < 0 || (status = reserve(&tree->nodes, sizeof added, error)) < 0 ||
        (status = reserve(&tree->texts, strlen(ply->text) + 1, error)) < 0) {
        return status;
    }
    added.text = flex_append_string(&tree->texts, flex_span_of(ply->text));
    flex_append_bytes(&tree->nodes, &added, sizeof added);
    if (node) {
        flex_move_tree_link(tree, node, 0);
    }
    return (int32_t)node;
}

int32_t flex_move_tree_new(const flex_game *game, flex_move_tree **made, flex_error *error) {
    const flex_context *context = flex_game_context(game);
    flex_move_tree *tree = *made = flex_alloc_zeroed(context, 1, sizeof *tree, error);
    if (!tree) {
        return FLEX_ERROR_MEMORY;
    }
    tree->context = tree->nodes.context = tree->texts.context = tree->main_line.context = context;
    tree->notes = flex_no_remarks(context);
    tree->cursor = flex_game_clone(game, error);
    tree->cursor_node = (uint32_t)flex_game_plies(game);
    int32_t status = tree->cursor ? FLEX_OK : FLEX_ERROR_MEMORY;
    flex_ply ply = {.size = sizeof ply, .move = FLEX_NO_MOVE};
    for (uint32_t node = 0; status >= 0 && node <= tree->cursor_node; node++) {
        status = node ? flex_game_history(game, node - 1, &ply, error) : FLEX_OK;
        status = status < 0 ? status : append_node(tree, node ? node - 1 : 0, &ply, error);
        flex_append_bytes(&tree->main_line, &(flex_main_ply){node, 0}, sizeof(flex_main_ply));
    }
    return status < 0 ? status : flex_buffer_status(&tree->main_line, error);
}

void flex_move_tree_free(flex_move_tree *tree) {
    if (tree) {
        flex_game_free(tree->cursor);
        flex_buffer_free(&tree->nodes);
        flex_buffer_free(&tree->texts);
        flex_buffer_free(&tree->main_line);
        flex_remarks_free(&tree->notes);
        flex_free(tree->context, tree);
    }
}

int32_t flex_move_tree_walk(const flex_move_tree *tree, flex_game *game, uint32_t *at, uint32_t to,
                            flex_error *error) {
    flex_buffer way_down = {.context = tree->context};
    while (*at != to) {
        if (flex_move_node_at(tree, *at)->ply >= flex_move_node_at(tree, to)->ply) {
            flex_game_undo(game, 1, NULL);
            *at = flex_move_node_at(tree, *at)->parent;
        } else {
            flex_append_bytes(&way_down, &to, sizeof to);
            to = flex_move_node_at(tree, to)->parent;
        }
    }
    int32_t status = flex_buffer_status(&way_down, error);
    for (size_t left = way_down.length; status == FLEX_OK && left; left -= sizeof to) {
        memcpy(&to, way_down.bytes + left - sizeof to, sizeof to);
        status = flex_game_play(game, flex_move_node_at(tree, to)->move, error);
        *at = status == FLEX_OK ? to : *at;
    }
    flex_buffer_free(&way_down);
    return status;
}

int32_t flex_move_tree_add(flex_move_tree *tree, uint32_t parent, flex_span move, bool reuse,
                           flex_error *error) {
    char text[FLEX_MAX_MOVE_TEXT + 1];
    flex_writer copy = flex_writer_on(text, sizeof text);
    flex_put_span(&copy, move);
    flex_ply ply = FLEX_INIT(flex_ply);
    int32_t status = flex_move_tree_walk(tree, tree->cursor, &tree->cursor_node, parent, error);
    if (status < 0 || (status = flex_game_parse_move(tree->cursor, text, &ply.move, error)) < 0 ||
        (status = flex_game_move_text(tree->cursor, ply.move, ply.text, sizeof ply.text, error)) <
            0) {
        return status;
    }
    for (uint32_t child = flex_move_node_at(tree, parent)->first_child; reuse && child;
         child = flex_move_node_at(tree, child)->next) {
        if (flex_move_node_at(tree, child)->move == ply.move) {
            return (int32_t)child;
        }
    }
    ply.mover = (uint32_t)flex_game_mover(tree->cursor);
    return append_node(tree, parent, &ply, error);
}

/* The nodes below it must go too. */
static void retire(flex_move_tree *tree, uint32_t node) {
    flex_move_node *gone = flex_move_node_at(tree, node);
    while (gone->first_note) {
        flex_move_tree_drop_note(tree, node, 0);
    }
    gone->deleted = true;
    if (tree->cursor_node == node) {
        flex_game_undo(tree->cursor, 1, NULL);
        tree->cursor_node = gone->parent;
    }
}

void flex_move_tree_roll_back(flex_move_tree *tree, uint32_t count) {
    for (uint32_t node = flex_move_node_count(tree); node-- > count;) {
        flex_move_tree_unlink(tree, node);
        retire(tree, node);
        flex_buffer_cut(&tree->texts, flex_move_node_at(tree, node)->text);
        flex_buffer_cut(&tree->nodes, node * sizeof(flex_move_node));
    }
}

void flex_move_tree_discard(flex_move_tree *tree, uint32_t node) {
    for (uint32_t at = node; !flex_move_node_at(tree, node)->deleted;) {
        const flex_move_node *here = flex_move_node_at(tree, at);
        if (here->first_child) {
            at = here->first_child;
            continue;
        }
        if (at != node) {
            flex_move_tree_unlink(tree, at);
        }
        retire(tree, at);
        at = here->parent;
    }
}

static void join_main_line(flex_move_tree *tree, uint32_t node) {
    const flex_move_node *joining = flex_move_node_at(tree, node);
    flex_main_ply entry = {node, 0};
    for (const flex_remark *note = flex_node_note_at(tree, joining->first_note); note;
         note = flex_node_note_at(tree, note->next)) {
        entry.listed++;
    }
    for (uint32_t child = joining->last_child; child != joining->first_child;
         child = flex_move_node_at(tree, child)->previous) {
        entry.listed++;
    }
    flex_append_bytes(&tree->main_line, &entry, sizeof entry);
    tree->listed += entry.listed;
}

int32_t flex_move_tree_follow(flex_move_tree *tree, flex_game *game, uint32_t fork,
                              flex_error *error) {
    const uint32_t ply = flex_move_node_at(tree, fork)->ply;
    flex_game_undo(game, (uint32_t)flex_game_plies(game) - ply, NULL);
    for (uint32_t left = flex_main_line_plies(tree); left > ply; left--) {
        tree->listed -= main_ply(tree, left)->listed;
    }
    flex_buffer_cut(&tree->main_line, (ply + 1) * sizeof(flex_main_ply));
    for (uint32_t node = fork; (node = flex_move_node_at(tree, node)->first_child) != 0;) {
        int32_t status = reserve(&tree->main_line, sizeof(flex_main_ply), error);
        if (status < 0 ||
            (status = flex_game_play(game, flex_move_node_at(tree, node)->move, error)) < 0) {
            return status;
        }
        join_main_line(tree, node);
    }
    return FLEX_OK;
}

int32_t flex_move_tree_push_note(flex_move_tree *tree, uint32_t node, uint32_t kind, flex_span text,
                                 flex_error *error) {
    const int32_t status =
        flex_remarks_push_note(&tree->notes, 0, kind, text, FLEX_ENCODING_KEEP, error);
    if (status < 0) {
        return status;
    }
    uint32_t number = flex_remark_count(&tree->notes);
    if (tree->spare_note) {
        const flex_remark added = *flex_remark_at(&tree->notes, number - 1);
        flex_remarks_cut(&tree->notes, number - 1);
        number = tree->spare_note;
        tree->spare_note = flex_remark_at(&tree->notes, number - 1)->next;
        *flex_remark_at(&tree->notes, number - 1) = added;
    }
    flex_move_node *owner = flex_move_node_at(tree, node);
    *(owner->last_note ? &flex_remark_at(&tree->notes, owner->last_note - 1)->next
                       : &owner->first_note) = number;
    owner->last_note = number;
    count_listed(tree, node, 1);
    return FLEX_OK;
}

void flex_move_tree_drop_note(flex_move_tree *tree, uint32_t node, uint32_t previous) {
    flex_move_node *owner = flex_move_node_at(tree, node);
    uint32_t *link =
        previous ? &flex_remark_at(&tree->notes, previous - 1)->next : &owner->first_note;
    const uint32_t number = *link;
    flex_remark *gone = flex_remark_at(&tree->notes, number - 1);
    *link = gone->next;
    owner->last_note = gone->next ? owner->last_note : previous;
    /* A note's name is empty, so a spare one holds on to no text. */
    gone->bytes = gone->text = gone->name;
    gone->next = tree->spare_note;
    tree->spare_note = number;
    count_listed(tree, node, -1);
}
