#include "search/worker.h"

#include "kernels/generic.h"

static uint32_t times_stood(const flex_repetitions *seen, uint64_t hash) {
    for (uint32_t at = (uint32_t)hash;; at++) {
        const flex_repetition_slot *slot = &seen->slots[at & seen->mask];
        if (slot->count == 0 || slot->hash == hash) {
            return slot->count;
        }
    }
}

uint64_t flex_worker_bytes(const flex_engine *engine, uint64_t stacked_moves) {
    const uint64_t bytes = sizeof(flex_worker) + (FLEX_MAX_PLY + 1) * engine->state_size;
    return bytes + stacked_moves * (sizeof(flex_move) + sizeof(uint32_t));
}

void flex_worker_init(flex_worker *worker, const flex_root *root, uint64_t stacked_moves) {
    const flex_engine *engine = root->engine;
    memset(worker, 0, offsetof(flex_worker, history));
    worker->root = root;
    worker->engine = engine;
    worker->kernels = flex_search_kernels_of(engine);
    char *state = (char *)(worker + 1);
    flex_move *line = worker->lines;
    for (uint32_t ply = 0; ply <= FLEX_MAX_PLY; ply++) {
        flex_frame *frame = &worker->frames[ply];
        frame->ply = ply;
        frame->killer = FLEX_NO_MOVE;
        frame->step.state = state;
        frame->line = line;
        state += engine->state_size;
        line += FLEX_MAX_PLY + 1 - ply;
    }
    flex_frame *first = worker->frames;
    first->step.moves = (flex_move *)state;
    first->keys = (uint32_t *)(first->step.moves + stacked_moves);
    worker->last_list = first->step.moves + stacked_moves - 2 * (size_t)engine->max_moves;
    memcpy(first->step.state, root->state, engine->state_size);
    first->step.hash = flex_hash_bytes(root->state, engine->state_size);
    first->step.mover = root->player;
    first->root_side = true;
    first->repetition_hash = root->history.hashes[root->history.count - 1];
    first->quiet = root->history.quiet_plies;
    first->reversible = 1;
}

void flex_worker_start(flex_worker *worker, flex_poller *poller, uint64_t node_limit) {
    worker->poller = poller;
    worker->node_limit = node_limit;
    memset(worker->played, 0, sizeof worker->played);
}

enum flex_draw_state flex_apply_draw_rules(const flex_root *root, flex_frame *frame) {
    const flex_engine *engine = root->engine;
    const flex_frame *parent = frame - 1;
    frame->quiet = frame->step.effect & FLEX_PROGRESS ? 0 : parent->quiet + 1;
    if (engine->quiet_limit && frame->quiet >= engine->quiet_limit) {
        return FLEX_DRAW_ENDED;
    }
    if (!engine->repetition) {
        return FLEX_DRAW_NONE;
    }
    frame->repetition_hash = engine->compared_size == engine->state_size
                                 ? frame->step.hash
                                 : flex_hash_bytes(frame->step.state, engine->compared_size);
    frame->reversible = frame->step.effect & FLEX_IRREVERSIBLE ? 0 : parent->reversible + 1;
    const bool reaches_past = frame->reversible > frame->ply;
    uint32_t on_path = 0;
    for (uint32_t back = reaches_past ? frame->ply : frame->reversible; back > 0; back--) {
        on_path += (frame - back)->repetition_hash == frame->repetition_hash;
    }
    uint32_t stood = on_path + 1;
    if (reaches_past) {
        /* The root is both on the path and in the past. */
        stood += times_stood(&root->earlier, frame->repetition_hash) -
                 ((frame - frame->ply)->repetition_hash == frame->repetition_hash);
    }
    return stood >= engine->repetition ? FLEX_DRAW_ENDED
           : on_path                   ? FLEX_DRAW_CYCLE
                                       : FLEX_DRAW_NONE;
}

int32_t flex_worker_play(const flex_worker *worker, flex_frame *parent, flex_move move) {
    const flex_root *root = worker->root;
    const flex_engine *engine = root->engine;
    flex_frame *frame = parent + 1;
    frame->step.moves = parent->step.moves;
    worker->kernels->step(engine, parent->step.state, move, root->draw_rules ? FLEX_STEP_HASH : 0,
                          &frame->step);
    if (frame->step.over) {
        const char *reason;
        return flex_final_result(engine->hooks, engine, frame->step.state, &reason);
    }
    if (root->draw_rules && flex_apply_draw_rules(root, frame) == FLEX_DRAW_ENDED) {
        return flex_endless_result(engine->hooks, engine, frame->step.state);
    }
    return FLEX_RESULT_NONE;
}
