#include "learn/forest.h"

#include "core/error.h"
#include "core/memory.h"

enum { LARGEST_TREE = 1 << 30, LINE = 64 };

int32_t flex_forest_new(const flex_observer *observer, uint32_t count, uint64_t memory_bytes,
                        flex_forest **made, flex_error *error) {
    const flex_variant *variant = observer->variant;
    const uint32_t actions = observer->spaces.actions;
    const uint32_t largest_node = flex_puct_state_offset(actions) + variant->engine.state_size;
    const uint32_t root_bytes = actions * (uint32_t)sizeof(flex_root_edge);
    const uint32_t beside = sizeof(flex_puct_tree) + sizeof(uint32_t) + 2 * LINE;
    const uint64_t least = beside + root_bytes + 2 * largest_node;
    const uint64_t share = memory_bytes / count;
    if (share < least) {
        return flex_fail(
            error, FLEX_ERROR_ARGUMENT,
            "%llu bytes of memory are too few for %u trees of %s, which need at least %llu",
            (unsigned long long)memory_bytes, (unsigned)count, variant->rules->id,
            (unsigned long long)least * count);
    }
    /* An odd number of cache lines keeps the roots from crowding into a few sets. */
    const uint32_t block =
        (((uint32_t)(share < LARGEST_TREE ? share : LARGEST_TREE) - beside + LINE - 1) / LINE | 1) *
        LINE;
    flex_forest *forest = flex_alloc_zeroed(
        variant->context, 1, sizeof *forest + (uint64_t)count * sizeof *forest->trees, error);
    if (!forest) {
        return FLEX_ERROR_MEMORY;
    }
    forest->context = variant->context;
    forest->state_size = variant->engine.state_size;
    forest->room = block - root_bytes - largest_node;
    forest->waiting = flex_alloc(variant->context, count, sizeof *forest->waiting, error);
    forest->memory = flex_alloc_table(variant->context, count, block, error);
    if (!forest->waiting || !forest->memory) {
        flex_forest_free(forest);
        return FLEX_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < count; i++) {
        char *start = forest->memory + (size_t)i * block;
        forest->trees[i].root_edges = (flex_root_edge *)start;
        forest->trees[i].nodes = start + root_bytes;
    }
    *made = forest;
    return FLEX_OK;
}

void flex_forest_free(flex_forest *forest) {
    if (forest) {
        flex_free(forest->context, forest->memory);
        flex_free(forest->context, forest->waiting);
        flex_free(forest->context, forest);
    }
}

void flex_forest_clear(flex_forest *forest, uint32_t index) {
    if (forest) {
        forest->trees[index].root = forest->trees[index].used = 0;
        forest->is_searching = false;
    }
}

void flex_forest_advance(flex_forest *forest, uint32_t index, uint32_t site) {
    flex_puct_tree *tree = &forest->trees[index];
    const flex_puct_node *root = flex_puct_node_at(tree, tree->root);
    for (uint32_t i = 0; tree->used && i < root->edge_count; i++) {
        if (root->edges[i].site == site && root->edges[i].child) {
            tree->root = root->edges[i].child;
            forest->is_searching = false;
            return;
        }
    }
    flex_forest_clear(forest, index);
}

/* One pass does it: a node that is kept marks its children, which all lie further on. */
void flex_forest_compact(const flex_forest *forest, flex_puct_tree *tree) {
    if (!tree->used || (!tree->root && tree->used <= forest->room / 2)) {
        return;
    }
    uint32_t to = 0;
    flex_puct_node_at(tree, tree->root)->is_kept = true;
    for (uint32_t from = tree->root, bytes; from < tree->used && to <= forest->room / 2;
         from += bytes) {
        const flex_puct_node *old = flex_puct_node_at(tree, from);
        bytes = flex_puct_node_bytes(forest, old->edge_count);
        if (!old->is_kept) {
            continue;
        }
        flex_puct_node *node = memmove(tree->nodes + to, old, bytes);
        node->is_kept = false;
        if (to) {
            flex_puct_node_at(tree, node->parent)->edges[node->parent_edge].child = to;
        }
        for (uint32_t i = 0; i < node->edge_count; i++) {
            if (node->edges[i].child) {
                flex_puct_node *child = flex_puct_node_at(tree, node->edges[i].child);
                child->is_kept = true;
                child->parent = to;
                node->edges[i].child = 0;
            }
        }
        to += bytes;
    }
    tree->root = 0;
    tree->used = to;
}
