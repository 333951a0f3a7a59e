/* The path from the root: setting it up, and the endless-play rules along it. */
#include "search/searcher.h"
#include "tree/repetitions.h"

void flex_past_fill(flex_search_task *task) {
    flex_past *past = &task->past;
    if (!past->seen.slots) {
        return;
    }
    const uint32_t room = (past->seen.mask + 1) / 2;
    past->partial = task->history.count > room;
    past->seen.stamp = 1;
    for (uint32_t i = past->partial ? task->history.count - room : 0; i < task->history.count;
         i++) {
        if (flex_repetitions_add(&past->seen, task->history.hashes[i]) + 1 ==
            task->engine->repetition) {
            past->brink += task->history.hashes[i];
        }
    }
}

static uint32_t times_stood(const flex_repetitions *seen, uint64_t hash) {
    for (uint32_t at = (uint32_t)hash;; at++) {
        const flex_repetition_slot *slot = &seen->slots[at & seen->mask];
        if (slot->count == 0 || slot->hash == hash) {
            return slot->count;
        }
    }
}

flex_searcher *flex_searcher_start(flex_search_task *task, uint32_t thread, flex_poller *poller) {
    flex_searcher *searcher = task->searchers[thread];
    searcher->poller = poller;
    searcher->node_limit = (task->plan.nodes - 1) / task->plan.threads + 1;
    memset(searcher->played, 0, sizeof searcher->played);
    flex_frame *root = searcher->frames;
    memcpy(root->step.state, task->state, task->engine->state_size);
    root->step.hash = flex_hash_bytes(task->state, task->engine->state_size);
    root->step.mover = task->player;
    root->step.count = 0;
    root->ours = true;
    root->likeness = task->history.hashes[task->history.count - 1];
    root->quiet = task->history.quiet_plies;
    root->reversible = 1;
    return searcher;
}

enum flex_standing flex_path_judge(const flex_search_task *task, flex_frame *frame) {
    const flex_engine *engine = task->engine;
    const flex_frame *parent = frame - 1;
    frame->quiet = frame->step.effect & FLEX_PROGRESS ? 0 : parent->quiet + 1;
    if (engine->quiet_limit && frame->quiet >= engine->quiet_limit) {
        return FLEX_STANDING_ENDED;
    }
    if (!engine->repetition) {
        return FLEX_STANDING_OPEN;
    }
    frame->likeness = engine->compared_size == engine->state_size
                          ? frame->step.hash
                          : flex_hash_bytes(frame->step.state, engine->compared_size);
    frame->reversible = frame->step.effect & FLEX_IRREVERSIBLE ? 0 : parent->reversible + 1;
    const bool reaches_past = frame->reversible > frame->ply;
    uint32_t on_path = 0;
    for (uint32_t back = reaches_past ? frame->ply : frame->reversible; back > 0; back--) {
        on_path += (frame - back)->likeness == frame->likeness;
    }
    uint32_t stood = on_path + 1;
    if (reaches_past) {
        /* The root is both on the path and in the past. */
        stood += times_stood(&task->past.seen, frame->likeness) -
                 ((frame - frame->ply)->likeness == frame->likeness);
    }
    return stood >= engine->repetition ? FLEX_STANDING_ENDED
           : on_path                   ? FLEX_STANDING_CIRCLE
                                       : FLEX_STANDING_OPEN;
}

int32_t flex_path_play(const flex_search_task *task, flex_frame *parent, flex_move move) {
    const flex_engine *engine = task->engine;
    flex_frame *frame = parent + 1;
    frame->step.moves = parent->step.moves;
    task->kernels->step(engine, parent->step.state, move, task->endless ? FLEX_STEP_HASH : 0,
                        &frame->step);
    if (frame->step.over) {
        const char *reason;
        return flex_final_result(engine->hooks, engine, frame->step.state, &reason);
    }
    if (task->endless && flex_path_judge(task, frame) == FLEX_STANDING_ENDED) {
        return flex_endless_result(engine->hooks, engine, frame->step.state);
    }
    return FLEX_RESULT_NONE;
}
