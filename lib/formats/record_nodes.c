/* The public calls that walk a record as a tree, and edit its lines and notes. */
#include "core/caller.h"
#include "core/error.h"
#include "formats/commands.h"
#include "formats/move_tree.h"
#include "formats/record.h"

#include <flex/geometry.h>

static int32_t make_tree(const flex_record *record, flex_error *error) {
    const flex_remarks *notes = NULL;
    flex_move_tree *made = NULL;
    int32_t status = flex_record_list_notes(record, &notes, error);
    status = status < 0 ? status : flex_move_tree_new(record->game, &made, error);
    for (uint32_t index = 0; status == FLEX_OK && index < flex_remark_count(notes); index++) {
        const flex_remark *note = flex_remark_at(notes, index);
        status =
            flex_move_tree_add_note(made, flex_main_node(made, note->ply), note->kind,
                                    flex_span_of(flex_remark_string(notes, note->bytes)), error);
    }
    flex_move_tree *none = NULL;
    if (status < 0 ||
        !atomic_compare_exchange_strong(&((flex_record *)record)->tree, &none, made)) {
        flex_move_tree_free(made);
    }
    return status;
}

/* FLEX_OK once the record has its tree, and that has the node. */
static int32_t find_node(const flex_record *record, uint32_t node, flex_error *error) {
    if (!record) {
        return flex_fail_null(error, "record");
    }
    const int32_t status = record->tree ? FLEX_OK : make_tree(record, error);
    if (status == FLEX_OK && (node >= flex_move_node_count(record->tree) ||
                              flex_move_node_at(record->tree, node)->deleted)) {
        flex_fail(error, FLEX_ERROR_ARGUMENT, "the record has no node %u, or it was deleted",
                  (unsigned)node);
        return FLEX_ERROR_ARGUMENT;
    }
    return status;
}

static int32_t edited(flex_record *record, int32_t status) {
    if (status >= 0) {
        record->tree_edited = true;
        flex_remarks_free(&record->notes);
        flex_record_forget_listing(record);
        flex_remarks_tidy(&record->tree->notes);
    }
    return status;
}

/* PDN's `w0:00:10 B0:00:03` gives both clocks, each after its colour's letter. */
static bool read_clock(flex_span value, char colour, double *seconds) {
    for (flex_span word; (word = flex_next_word(&value)).length;) {
        const size_t lettered = flex_is_letter(word.text[0]);
        if (!lettered || flex_lower(word.text[0]) == flex_lower(colour)) {
            return flex_read_seconds((flex_span){word.text + lettered, word.length - lettered},
                                     seconds);
        }
    }
    return false;
}

static void read_commands(flex_span comment, char colour, flex_node_info *info) {
    for (flex_span name, value; flex_next_command(&comment, &name, &value);) {
        double figure;
        if (flex_choice_index("clk|clock", name) >= 0 && read_clock(value, colour, &figure)) {
            info->flags |= FLEX_NODE_HAS_CLOCK;
            info->clock = figure;
        } else if (flex_span_is(name, "emt") && flex_read_seconds(value, &figure)) {
            info->flags |= FLEX_NODE_HAS_ELAPSED;
            info->elapsed = figure;
        } else if (flex_span_is(name, "eval") &&
                   flex_read_decimal(flex_split(&value, ','), &figure)) {
            info->flags |= FLEX_NODE_HAS_EVALUATION;
            info->evaluation = figure;
        }
    }
}

int32_t flex_record_node(const flex_record *record, uint32_t node, flex_node_info *info,
                         flex_error *error) {
    const int32_t status = find_node(record, node, error);
    if (status < 0) {
        return status;
    }
    const flex_move_tree *tree = record->tree;
    const flex_move_node *kept = flex_move_node_at(tree, node);
    flex_node_info full = {.flags = flex_is_on_main_line(tree, node) ? FLEX_NODE_MAIN_LINE : 0,
                           .parent = kept->parent,
                           .first_child = kept->first_child,
                           .next_sibling = kept->next,
                           .ply = kept->ply,
                           .mover = kept->mover,
                           .move = kept->move,
                           .text = tree->texts.bytes + kept->text};
    flex_player mover = {.size = sizeof mover, .name = ""};
    flex_game_player(record->game, kept->mover, &mover, NULL);
    for (const flex_remark *note = flex_node_note_at(tree, kept->first_note); note;
         note = flex_node_note_at(tree, note->next)) {
        full.note_count++;
        if (note->kind == FLEX_NOTE_COMMENT) {
            read_commands(flex_span_of(flex_remark_string(&tree->notes, note->bytes)),
                          mover.name[0], &full);
        }
    }
    return FLEX_WRITE_STRUCT(flex_node_info, info, &full, error);
}

flex_game *flex_record_node_game(const flex_record *record, uint32_t node, flex_error *error) {
    flex_game *game =
        find_node(record, node, error) < 0 ? NULL : flex_game_clone(record->game, error);
    if (!game) {
        return NULL;
    }
    uint32_t at = flex_main_node(record->tree, flex_main_line_plies(record->tree));
    if (flex_move_tree_walk(record->tree, game, &at, node, error) < 0) {
        flex_game_free(game);
        return NULL;
    }
    return game;
}

/* The number of the note before the node's `index`th, which is 0 for the first; or an error. */
static int32_t find_note_before(const flex_record *record, uint32_t node, uint32_t index,
                                const flex_remark **found, flex_error *error) {
    const int32_t status = find_node(record, node, error);
    if (status < 0) {
        return status;
    }
    uint32_t previous = 0;
    uint32_t number = flex_move_node_at(record->tree, node)->first_note;
    for (uint32_t passed = 0; number && passed < index; passed++) {
        previous = number;
        number = flex_node_note_at(record->tree, number)->next;
    }
    if (!number) {
        flex_fail(error, FLEX_ERROR_ARGUMENT, "node %u has no note %u", (unsigned)node,
                  (unsigned)index);
        return FLEX_ERROR_ARGUMENT;
    }
    *found = flex_node_note_at(record->tree, number);
    return (int32_t)previous;
}

int32_t flex_record_node_note(const flex_record *record, uint32_t node, uint32_t index,
                              flex_note *note, flex_error *error) {
    const flex_remark *found = NULL;
    const int32_t status = find_note_before(record, node, index, &found, error);
    return status < 0 ? status
                      : flex_note_out(&record->tree->notes, found,
                                      flex_move_node_at(record->tree, node)->ply, note, error);
}

int32_t flex_record_delete_node_note(flex_record *record, uint32_t node, uint32_t index,
                                     flex_error *error) {
    const flex_remark *found = NULL;
    const int32_t previous = find_note_before(record, node, index, &found, error);
    if (previous < 0) {
        return previous;
    }
    flex_move_tree_drop_note(record->tree, node, (uint32_t)previous);
    return edited(record, FLEX_OK);
}

/* The text may be one of the tree's own, which move as it grows, so these calls work on a copy. */
static int32_t copy_text(const flex_record *record, const char *text, flex_buffer *copy,
                         flex_error *error) {
    copy->context = record->context;
    flex_append(copy, text);
    return flex_buffer_status(copy, error);
}

int32_t flex_record_add_node_note(flex_record *record, uint32_t node, uint32_t kind,
                                  const char *text, flex_error *error) {
    flex_buffer copy = {0};
    int32_t status = find_node(record, node, error);
    if (status < 0 || (status = flex_check_note(kind, text, error)) < 0 ||
        (status = copy_text(record, text, &copy, error)) < 0) {
        return status;
    }
    status = flex_move_tree_add_note(record->tree, node, kind, flex_buffer_span(&copy), error);
    flex_buffer_free(&copy);
    return edited(record, status);
}

int32_t flex_record_add_note(flex_record *record, uint32_t ply, uint32_t kind, const char *text,
                             flex_error *error) {
    if (!record || !text) {
        return flex_fail_null(error, record ? "text" : "record");
    }
    if (ply > (uint32_t)flex_game_plies(record->game)) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no ply %u in a record of %d",
                         (unsigned)ply, (int)flex_game_plies(record->game));
    }
    if (record->tree) {
        return flex_record_add_node_note(record, flex_main_node(record->tree, ply), kind, text,
                                         error);
    }
    const uint32_t count = flex_remark_count(&record->notes);
    int32_t status = flex_check_note(kind, text, error);
    if (status == FLEX_OK &&
        (status = flex_record_push_note(record, ply, kind, flex_span_of(text), FLEX_ENCODING_KEEP,
                                        error)) == FLEX_OK) {
        record->out_of_order |= count && flex_remark_at(&record->notes, count - 1)->ply > ply;
        flex_record_forget_listing(record);
    }
    return status;
}

static int32_t result_on_board(const flex_game *game) {
    flex_outcome outcome = {.size = sizeof outcome, .result = FLEX_RESULT_NONE};
    flex_game_outcome(game, &outcome, NULL);
    return outcome.result;
}

/* Follows a change among the children of `fork`. A result that the players declared outlasts it,
 * but one that stood on the board does not. If this fails, undo the change and call `restore`. */
static int32_t follow(flex_record *record, uint32_t fork, flex_error *error) {
    flex_move_tree *tree = record->tree;
    if (!flex_is_on_main_line(tree, fork)) {
        return FLEX_OK;
    }
    const uint32_t ply = flex_move_node_at(tree, fork)->ply;
    const uint32_t old_child = ply < flex_main_line_plies(tree) ? flex_main_node(tree, ply + 1) : 0;
    if (old_child == flex_move_node_at(tree, fork)->first_child) {
        return FLEX_OK;
    }
    const int32_t old_result = result_on_board(record->game);
    const int32_t status = flex_move_tree_follow(tree, record->game, fork, error);
    const int32_t result = result_on_board(record->game);
    if (status == FLEX_OK && (result != FLEX_RESULT_NONE || old_result != FLEX_RESULT_NONE)) {
        record->result = result;
        flex_record_set_termination(record, FLEX_TERMINATION_NONE, NULL);
    }
    return status;
}

static void restore(flex_record *record, uint32_t fork) {
    if (flex_is_on_main_line(record->tree, fork)) {
        flex_move_tree_follow(record->tree, record->game, fork, NULL);
    }
}

int32_t flex_record_add_line(flex_record *record, uint32_t node, const char *moves,
                             flex_error *error) {
    flex_buffer copy = {0};
    int32_t last = moves ? find_node(record, node, error) : flex_fail_null(error, "moves");
    if (last < 0 || (last = copy_text(record, moves, &copy, error)) < 0) {
        return last;
    }
    flex_move_tree *tree = record->tree;
    const uint32_t count = flex_move_node_count(tree);
    flex_span rest = flex_buffer_span(&copy);
    last = (int32_t)node;
    for (flex_span move; last >= 0 && (move = flex_next_word(&rest)).length;) {
        last = flex_move_tree_add(tree, (uint32_t)last, move, true, error);
    }
    flex_buffer_free(&copy);
    if (flex_move_node_count(tree) == count) {
        return last;
    }
    const uint32_t fork = flex_move_node_at(tree, count)->parent;
    const int32_t status = last < 0 ? last : follow(record, fork, error);
    if (status < 0) {
        flex_move_tree_roll_back(tree, count);
        restore(record, fork);
    }
    return edited(record, status < 0 ? status : last);
}

int32_t flex_record_promote_line(flex_record *record, uint32_t node, flex_error *error) {
    int32_t status = find_node(record, node, error);
    if (status < 0 || flex_is_on_main_line(record->tree, node)) {
        return status;
    }
    flex_move_tree *tree = record->tree;
    while (!flex_move_node_at(tree, node)->previous) {
        node = flex_move_node_at(tree, node)->parent;
    }
    const flex_move_node old = *flex_move_node_at(tree, node);
    flex_move_tree_unlink(tree, node);
    flex_move_tree_link(tree, node, flex_move_node_at(tree, old.parent)->first_child);
    if ((status = follow(record, old.parent, error)) < 0) {
        flex_move_tree_unlink(tree, node);
        flex_move_tree_link(tree, node, old.next);
        restore(record, old.parent);
    }
    return edited(record, status);
}

int32_t flex_record_delete_line(flex_record *record, uint32_t node, flex_error *error) {
    int32_t status = find_node(record, node, error);
    if (status < 0 || !node) {
        return status < 0 ? status
                          : flex_fail(error, FLEX_ERROR_ARGUMENT,
                                      "the root is no move, and cannot be deleted");
    }
    const flex_move_node old = *flex_move_node_at(record->tree, node);
    flex_move_tree_unlink(record->tree, node);
    if ((status = follow(record, old.parent, error)) < 0) {
        flex_move_tree_link(record->tree, node, old.next);
        restore(record, old.parent);
        return status;
    }
    flex_move_tree_discard(record->tree, node);
    return edited(record, FLEX_OK);
}
