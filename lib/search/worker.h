/* One thread of a search: its count of nodes, and the stack of positions from the root. */
#ifndef FLEX_SEARCH_WORKER_H
#define FLEX_SEARCH_WORKER_H

#include "search/root.h"
#include "tree/limits.h"

#include <flex/search.h>

enum { FLEX_MAX_PLY = FLEX_MAX_SEARCH_LINE - 1 };

typedef struct flex_frame {
    flex_search_step step;
    uint32_t *keys;   /* beside `step.moves`: each move's priority and index */
    flex_move *line;  /* the principal variation, with room to reach FLEX_MAX_PLY */
    flex_move killer; /* the last move to refute a sibling */
    uint64_t repetition_hash;
    uint32_t ply;
    uint32_t length;     /* of `line` */
    uint32_t quiet;      /* plies without progress */
    uint32_t reversible; /* plies since an irreversible move; over `ply` if the path has none */
    uint32_t taint;      /* alpha-beta's, of the score that was last returned from here */
    bool root_side;      /* the root's player is to move; all the others are one side */
} flex_frame;

typedef struct flex_worker {
    const flex_root *root;
    const flex_engine *engine;
    const flex_search_kernels *kernels;
    flex_poller *poller;
    const flex_move *last_list; /* a list of moves may start here at the latest */
    uint64_t nodes;
    uint64_t node_limit;
    bool stopped;
    flex_frame frames[FLEX_MAX_PLY + 1];
    union {
        _Atomic int32_t history[FLEX_MOVE_SLOTS]; /* alpha-beta: for the nodes near the horizon */
        uint32_t played[FLEX_MOVE_SLOTS];         /* MCTS: the last simulation that had each move */
    };
    flex_move lines[(FLEX_MAX_PLY + 1) * (FLEX_MAX_PLY + 2) / 2];
} flex_worker;

/* The bytes of a worker whose lists along one path hold `stacked_moves`, and setting them up. */
uint64_t flex_worker_bytes(const flex_engine *engine, uint64_t stacked_moves);
void flex_worker_init(flex_worker *worker, const flex_root *root, uint64_t stacked_moves);

/* Readies it for a method, on the thread that `poller` belongs to. */
void flex_worker_start(flex_worker *worker, flex_poller *poller, uint64_t node_limit);

/* The time check: counts `work` nodes. True if the search must stop, and from then on. */
static inline bool flex_worker_must_stop(flex_worker *worker, uint32_t work) {
    if (worker->nodes >= worker->node_limit || flex_poll(worker->poller, (int32_t)work)) {
        worker->stopped = true;
    } else {
        worker->nodes += work;
    }
    return worker->stopped;
}

/* Why a worker has stopped: FLEX_RUN_ONGOING where the run's flex_limits know the cause. */
static inline uint32_t flex_worker_ending(const flex_worker *worker) {
    return worker->poller->stopped ? FLEX_RUN_ONGOING : FLEX_RUN_NODE_LIMIT;
}

enum flex_draw_state {
    FLEX_DRAW_NONE,
    FLEX_DRAW_CYCLE, /* the position is on the path already, though the game goes on */
    FLEX_DRAW_ENDED  /* by repetition or the quiet limit */
};

/* Applies the endless-play rules to a frame that has its state, hash and effect. */
enum flex_draw_state flex_apply_draw_rules(const flex_root *root, flex_frame *frame);

/* Plays a move into the next frame, and returns the result, or FLEX_RESULT_NONE if the game goes
 * on. For searches that keep no lists of moves along the path. */
int32_t flex_worker_play(const flex_worker *worker, flex_frame *parent, flex_move move);

#endif
