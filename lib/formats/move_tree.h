/* A record's moves and variations as a tree. A node's first child continues its line, and the
 * others open variations. The root is node 0, so 0 also stands for no child or sibling. */
#ifndef FLEX_FORMATS_MOVE_TREE_H
#define FLEX_FORMATS_MOVE_TREE_H

#include "formats/remarks.h"

#include <flex/record.h>

typedef struct flex_move_node {
    flex_move move;
    uint32_t parent, first_child, last_child, previous, next;
    uint32_t first_note, last_note; /* from 1; or 0 */
    uint32_t ply;
    uint32_t mover;
    uint32_t text; /* an offset into the tree's texts */
    bool deleted;  /* its number is not used again */
} flex_move_node;

typedef struct flex_main_ply {
    uint32_t node;
    uint32_t listed; /* the node's notes, and the variations that branch from it */
} flex_main_ply;

typedef struct flex_move_tree {
    const flex_context *context;
    flex_buffer nodes;
    flex_buffer texts;
    flex_buffer main_line; /* of flex_main_ply */
    uint32_t listed;       /* their sum, which is how many notes the record lists */
    flex_remarks notes;
    uint32_t spare_note; /* heads the chain of deleted ones */
    flex_game *cursor;   /* checks new moves, and stays where it last did so */
    uint32_t cursor_node;
} flex_move_tree;

static inline uint32_t flex_move_node_count(const flex_move_tree *tree) {
    return (uint32_t)(tree->nodes.length / sizeof(flex_move_node));
}

static inline flex_move_node *flex_move_node_at(const flex_move_tree *tree, uint32_t node) {
    return (flex_move_node *)(void *)tree->nodes.bytes + node;
}

static inline uint32_t flex_main_line_plies(const flex_move_tree *tree) {
    return (uint32_t)(tree->main_line.length / sizeof(flex_main_ply)) - 1;
}

static inline uint32_t flex_main_node(const flex_move_tree *tree, uint32_t ply) {
    return ((const flex_main_ply *)(const void *)tree->main_line.bytes)[ply].node;
}

static inline bool flex_is_on_main_line(const flex_move_tree *tree, uint32_t node) {
    const uint32_t ply = flex_move_node_at(tree, node)->ply;
    return ply <= flex_main_line_plies(tree) && flex_main_node(tree, ply) == node;
}

/* NULL for 0, which ends a node's chain of notes. */
static inline flex_remark *flex_node_note_at(const flex_move_tree *tree, uint32_t number) {
    return number ? flex_remark_at(&tree->notes, number - 1) : NULL;
}

/* The tree of a game's history, without notes. */
int32_t flex_move_tree_new(const flex_game *game, flex_move_tree **made, flex_error *error);

/* Accepts NULL. */
void flex_move_tree_free(flex_move_tree *tree);

/* Takes a game that stands at `*at` to the node `to`. `*at` follows it, also where it fails. */
int32_t flex_move_tree_walk(const flex_move_tree *tree, flex_game *game, uint32_t *at, uint32_t to,
                            flex_error *error);

/* Checks a move and returns its node, which is a new last child of `parent` unless `reuse` finds
 * one. */
int32_t flex_move_tree_add(flex_move_tree *tree, uint32_t parent, flex_span move, bool reuse,
                           flex_error *error);

/* Takes back every node that was added since the tree had `count`. */
void flex_move_tree_roll_back(flex_move_tree *tree, uint32_t count);

/* Takes a node out from among its siblings, and puts it back just before `next`, or last for 0. */
void flex_move_tree_unlink(flex_move_tree *tree, uint32_t node);
void flex_move_tree_link(flex_move_tree *tree, uint32_t node, uint32_t next);

/* Deletes an unlinked node and all below it. */
void flex_move_tree_discard(flex_move_tree *tree, uint32_t node);

/* Brings `main_line` and the record's game up to date, after a change among the children of a node
 * on that line. Going back to a line that they held before needs no memory. */
int32_t flex_move_tree_follow(flex_move_tree *tree, flex_game *game, uint32_t fork,
                              flex_error *error);

/* Keeps a text as a note of the node, whatever its kind. */
int32_t flex_move_tree_push_note(flex_move_tree *tree, uint32_t node, uint32_t kind, flex_span text,
                                 flex_error *error);

/* Deletes the note after `previous`, or the node's first for 0. */
void flex_move_tree_drop_note(flex_move_tree *tree, uint32_t node, uint32_t previous);

/* These two are in variations.c. A variation that is legal play in place of the node's move
 * becomes nodes; any other note is kept as its text. */
int32_t flex_move_tree_add_note(flex_move_tree *tree, uint32_t node, uint32_t kind, flex_span text,
                                flex_error *error);

/* Fills an empty list with the main line's notes and variations. */
int32_t flex_move_tree_list(const flex_move_tree *tree, flex_remarks *listing, flex_error *error);

#endif
