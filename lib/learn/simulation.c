#include "learn/simulation.h"

#include "core/handle.h"
#include "learn/root.h"

#include <float.h>
#include <math.h>

/* An unvisited action is taken to be worth the node's mean, and a proved loss comes last. */
static uint32_t select_edge(const flex_forest *forest, const flex_puct_node *node,
                            const flex_root_edge *noisy) {
    const float mean = node->total / (float)node->visits;
    const float weight = (float)forest->settings.exploration * sqrtf((float)node->visits);
    uint32_t best = 0;
    float best_score = -FLT_MAX;
    for (uint32_t i = 0; i < node->edge_count; i++) {
        const flex_puct_edge *edge = &node->edges[i];
        const float prior = noisy ? noisy[i].noisy_prior : edge->prior;
        const float value = flex_puct_edge_value(node, edge, mean);
        const bool is_lost = edge->result != FLEX_RESULT_NONE && value < 0;
        const float score = is_lost ? -2 : value + weight * prior / (float)(edge->visits + 1);
        best = score > best_score ? i : best;
        best_score = score > best_score ? score : best_score;
    }
    return best;
}

/* A node is proved by a win for its mover, or once all its edges are. A mover who can only choose
 * which of the others wins proves nothing. */
static int32_t proved_result(const flex_puct_node *node) {
    bool is_open = false;
    bool can_draw = false;
    bool is_mixed = false;
    for (uint32_t i = 0; i < node->edge_count; i++) {
        const int32_t result = node->edges[i].result;
        if (result != FLEX_RESULT_NONE && flex_outcome_for(result, node->mover) == FLEX_WORTH_WIN) {
            return result;
        }
        is_open |= result == FLEX_RESULT_NONE;
        can_draw |= result == FLEX_RESULT_DRAW;
        is_mixed |= result != node->edges[0].result;
    }
    return is_open    ? FLEX_RESULT_NONE
           : can_draw ? FLEX_RESULT_DRAW
           : is_mixed ? FLEX_RESULT_NONE
                      : node->edges[0].result;
}

/* `values` are by player. */
static void back_up(flex_puct_tree *tree, uint32_t offset, uint32_t index, const float *values) {
    for (int32_t result = FLEX_RESULT_NONE;;) {
        flex_puct_node *node = flex_puct_node_at(tree, offset);
        flex_puct_edge *edge = &node->edges[index];
        edge->visits++;
        edge->total += values[node->mover];
        node->visits++;
        node->total += values[node->mover];
        edge->result = (int16_t)(result == FLEX_RESULT_NONE ? edge->result : result);
        if (edge->result != FLEX_RESULT_NONE) {
            result = proved_result(node);
            node->result = (int8_t)result;
        }
        if (!offset) {
            break;
        }
        offset = node->parent;
        index = node->parent_edge;
    }
    tree->root_edges[index].visits++;
    tree->simulations++;
}

/* One simulation on its way down. */
typedef struct descent {
    flex_batch *batch;
    flex_puct_tree *tree;
    flex_slot *game;       /* at the root */
    flex_history *history; /* the game's, with the path added; NULL without endless-play rules */
    flex_error *error;
    uint32_t offset, edge;
    bool is_loaded; /* the scratch slot stands at `offset` */
} descent;

static int32_t push_history(const descent *d, const void *state, uint32_t effect) {
    const flex_variant *variant = d->batch->observer.variant;
    const flex_engine *engine = &variant->engine;
    const uint32_t ply = d->history->plies + 1;
    const int32_t status =
        flex_history_reserve(d->history, variant->context, engine, ply, d->error);
    if (status == FLEX_OK) {
        memcpy(flex_history_state(d->history, engine, ply), state, engine->state_size);
        flex_history_push(d->history, engine, FLEX_NO_MOVE, effect);
    }
    return status;
}

/* Puts the scratch slot at the node, by making the clicks of its unfinished move again. */
static int32_t load(const descent *d) {
    flex_batch *batch = d->batch;
    flex_slot *slot = flex_batch_scratch(batch);
    uint16_t sites[FLEX_MAX_CLICKS];
    uint32_t count = 0;
    uint32_t offset = d->offset;
    flex_puct_node *node = flex_puct_node_at(d->tree, offset);
    while (offset && !node->follows_move) {
        const uint32_t edge = node->parent_edge;
        offset = node->parent;
        node = flex_puct_node_at(d->tree, offset);
        sites[count++] = node->edges[edge].site;
    }
    int32_t status = FLEX_OK;
    if (offset) {
        memcpy(flex_slot_state(batch, slot), flex_puct_state(node), batch->forest->state_size);
        status = batch->actions ? FLEX_OK : flex_slot_enter(batch, slot, d->error);
    } else {
        flex_slot_copy(batch, slot, d->game);
    }
    for (flex_move none; status >= 0 && count;) {
        status = flex_slot_click(batch, slot, sites[--count], &none, d->error);
    }
    return status;
}

/* Writes the slot as a node beyond the end of the tree, with equal priors. */
static flex_puct_node *write_node(const descent *d, flex_slot *slot) {
    flex_puct_node *node = flex_puct_node_at(d->tree, d->tree->used);
    uint32_t count = 0;
    for (uint32_t word = 0; word < d->batch->legal_words; word++) {
        for (uint64_t bits = slot->legal[word]; bits;) {
            node->edges[count++] = (flex_puct_edge){.prior = 1,
                                                    .site = (uint16_t)(64 * word + flex_pop(&bits)),
                                                    .result = FLEX_RESULT_NONE};
        }
    }
    *node = (flex_puct_node){.parent = d->offset,
                             .parent_edge = (uint16_t)d->edge,
                             .edge_count = (uint16_t)count,
                             .result = FLEX_RESULT_NONE,
                             .mover = slot->mover};
    memcpy(flex_puct_state(node), flex_slot_state(d->batch, slot), d->batch->forest->state_size);
    return node;
}

/* Makes the node beyond the end of the tree a part of it, if there is room. */
static bool link_node(const flex_forest *forest, flex_puct_tree *tree) {
    const flex_puct_node *node = flex_puct_node_at(tree, tree->used);
    const uint32_t end = tree->used + flex_puct_node_bytes(forest, node->edge_count);
    if (end > forest->room) {
        return false;
    }
    if (tree->used) {
        flex_puct_node_at(tree, node->parent)->edges[node->parent_edge].child = tree->used;
    }
    tree->used = end;
    return true;
}

/* Clicks the edge in the scratch slot. That either ends the game, which proves the edge, or gives a
 * node beyond the end of the tree. */
static int32_t expand(const descent *d, flex_puct_edge *edge) {
    flex_batch *batch = d->batch;
    const flex_engine *engine = &batch->observer.variant->engine;
    flex_slot *slot = flex_batch_scratch(batch);
    flex_move move = FLEX_NO_MOVE;
    uint32_t effect = 0;
    int32_t result = FLEX_RESULT_NONE;
    int32_t status = d->is_loaded ? FLEX_OK : load(d);
    if (status < 0 || (status = flex_slot_click(batch, slot, edge->site, &move, d->error)) < 0) {
        return status;
    }
    if (move != FLEX_NO_MOVE) {
        effect = flex_slot_apply(batch, slot, move);
        if ((d->history && (status = push_history(d, flex_slot_state(batch, slot), effect)) < 0) ||
            (status = flex_slot_judge(batch, slot, d->history, &result, d->error)) < 0) {
            return status;
        }
    }
    /* What a failed hook gave must not get into the tree. */
    if (engine->hooks->failure && (status = flex_engine_failure(engine, d->error)) < 0) {
        return status;
    }
    edge->result = (int16_t)result;
    if (result == FLEX_RESULT_NONE) {
        flex_puct_node *node = write_node(d, slot);
        node->follows_move = move != FLEX_NO_MOVE;
        node->effect = (uint8_t)effect;
    }
    return FLEX_OK;
}

static uint32_t choose_edge(const flex_forest *forest, const flex_puct_tree *tree,
                            uint32_t offset) {
    const flex_puct_node *node = flex_puct_node_at(tree, offset);
    return node->edge_count == 1     ? 0
           : offset                  ? select_edge(forest, node, NULL)
           : forest->settings.gumbel ? flex_root_select_gumbel(forest, tree)
                                     : select_edge(forest, node, tree->root_edges);
}

static bool is_complete(const flex_forest *forest, const flex_puct_tree *tree) {
    return tree->simulations == forest->settings.simulations ||
           flex_puct_node_at(tree, 0)->result != FLEX_RESULT_NONE;
}

void flex_descend_together(const flex_batch *batch, uint32_t first, uint32_t count,
                           uint32_t *offsets) {
    const flex_engine *engine = &batch->observer.variant->engine;
    const flex_puct_tree *trees = batch->forest->trees + first;
    uint64_t going = 0;
    for (uint32_t i = 0; i < count; i++) {
        offsets[i] = 0;
        flex_puct_fetch(&trees[i], 0);
        flex_puct_fetch(&trees[i], trees[i].used);
        FLEX_PREFETCH(trees[i].root_edges);
    }
    /* Under an endless-play rule, a simulation must note each position on its way from the root. */
    for (uint32_t i = 0; i < count && !engine->repetition && !engine->quiet_limit; i++) {
        going |= trees[i].used && !is_complete(batch->forest, &trees[i]) ? flex_bit(i) : 0;
    }
    while (going) {
        for (uint64_t left = going; left;) {
            const uint32_t i = flex_pop(&left);
            const flex_puct_edge *edge =
                &flex_puct_node_at(&trees[i], offsets[i])
                     ->edges[choose_edge(batch->forest, &trees[i], offsets[i])];
            if (edge->child && edge->result == FLEX_RESULT_NONE) {
                offsets[i] = edge->child;
                flex_puct_fetch(&trees[i], edge->child);
            } else {
                going ^= flex_bit(i);
            }
        }
    }
}

/* Returns 1 at a leaf for the network, and 0 after backing up a proved result. */
static int32_t descend(descent *d) {
    d->is_loaded = false;
    for (;;) {
        flex_puct_node *node = flex_puct_node_at(d->tree, d->offset);
        d->edge = choose_edge(d->batch->forest, d->tree, d->offset);
        flex_puct_edge *edge = &node->edges[d->edge];
        int32_t status = FLEX_OK;
        if (edge->result == FLEX_RESULT_NONE && edge->child) {
            flex_puct_node *child = flex_puct_node_at(d->tree, edge->child);
            if (d->history && child->follows_move) {
                status = push_history(d, flex_puct_state(child), child->effect);
            }
        } else if (edge->result == FLEX_RESULT_NONE) {
            status = expand(d, edge);
            d->is_loaded = true;
            /* A forced action needs no priors, so the simulation goes on through it. */
            if (status == FLEX_OK && edge->result == FLEX_RESULT_NONE &&
                (flex_puct_node_at(d->tree, d->tree->used)->edge_count > 1 ||
                 !link_node(d->batch->forest, d->tree))) {
                return 1;
            }
        }
        if (status < 0) {
            return status;
        }
        if (edge->result != FLEX_RESULT_NONE) {
            float values[FLEX_MAX_PLAYERS];
            for (uint32_t player = 0; player < FLEX_MAX_PLAYERS; player++) {
                values[player] = (float)flex_outcome_for(edge->result, player);
            }
            back_up(d->tree, d->offset, d->edge, values);
            return 0;
        }
        d->offset = edge->child;
    }
}

int32_t flex_simulate(flex_batch *batch, uint32_t index, uint32_t offset, size_t row,
                      uint8_t *observations, uint8_t *masks, flex_error *error) {
    const flex_engine *engine = &batch->observer.variant->engine;
    descent d = {.batch = batch,
                 .tree = &batch->forest->trees[index],
                 .game = flex_batch_slot(batch, index),
                 .history =
                     engine->repetition || engine->quiet_limit ? &batch->histories[index] : NULL,
                 .error = error};
    if (d.history && d.game->has_no_past) {
        flex_history_start(d.history, engine, flex_slot_state(batch, d.game));
        d.game->has_no_past = false;
    }
    if (!d.tree->used) {
        write_node(&d, d.game);
        flex_slot_show(batch, d.game, d.history, row, observations, masks);
        return 1;
    }
    const uint32_t plies = d.history ? d.history->plies : 0;
    int32_t status = 0;
    for (d.offset = offset; status == 0 && !is_complete(batch->forest, d.tree); d.offset = 0) {
        if ((status = descend(&d)) > 0) {
            flex_slot_show(batch, flex_batch_scratch(batch), d.history, row, observations, masks);
        }
        while (d.history && d.history->plies > plies) {
            flex_history_pop(d.history);
        }
    }
    return status;
}

static void take_priors(const flex_batch *batch, flex_puct_node *node, const float *priors) {
    double sum = 0;
    for (uint32_t i = 0; i < node->edge_count; i++) {
        flex_puct_edge *edge = &node->edges[i];
        sum += edge->prior = priors[flex_site_action(&batch->observer, node->mover, edge->site)];
    }
    const double scale = 1 / (sum > 0 ? sum : node->edge_count);
    for (uint32_t i = 0; i < node->edge_count; i++) {
        node->edges[i].prior = (float)(sum > 0 ? node->edges[i].prior * scale : scale);
    }
}

void flex_simulation_answer(flex_batch *batch, uint32_t index, const float *priors,
                            const float *values, uint32_t value_count) {
    flex_puct_tree *tree = &batch->forest->trees[index];
    flex_puct_node *node = flex_puct_node_at(tree, tree->used);
    const uint32_t players = batch->observer.spaces.players;
    const bool is_root = !tree->used;
    take_priors(batch, node, priors);
    node->value = node->total = values[0];
    node->visits = 1;
    link_node(batch->forest, tree);
    if (is_root) {
        flex_root_prepare(batch->forest, index);
        return;
    }
    /* Given one value, the others share equally the chance that the mover does not win. */
    const float others = players > 2 ? (1 - values[0]) / (float)(players - 1) - 1 : -values[0];
    float by_player[FLEX_MAX_PLAYERS];
    for (uint32_t i = 0, player = node->mover; i < players; i++) {
        by_player[player] = i < value_count ? values[i] : others;
        player = player + 1 < players ? player + 1 : 0;
    }
    back_up(tree, node->parent, node->parent_edge, by_player);
}
