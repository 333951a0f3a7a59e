/* One thread of a search, and the path of positions from the root to where it stands. */
#ifndef FLEX_SEARCH_SEARCHER_H
#define FLEX_SEARCH_SEARCHER_H

#include "search/task.h"

enum { FLEX_MAX_PLY = FLEX_MAX_SEARCH_LINE - 1 };

/* What a score rests on, besides the rules. */
enum {
    FLEX_TAINT_GUESS = 1, /* a horizon, a pruned move or a repetition that ends nothing yet */
    FLEX_TAINT_PATH = 2   /* an ending that holds on this path alone */
};

typedef struct flex_frame {
    flex_search_step step;
    uint32_t *keys;    /* beside `step.moves`: each move's priority and index */
    flex_move *line;   /* the best play from here, with room to reach FLEX_MAX_PLY */
    flex_move killer;  /* the last to refute a sibling */
    uint64_t likeness; /* the hash that repetition compares */
    uint32_t ply;
    uint32_t length;     /* of `line` */
    uint32_t quiet;      /* plies without progress */
    uint32_t reversible; /* plies since an irreversible move; over `ply` if the path has none */
    uint32_t taint;      /* FLEX_TAINT_ bits of the score that was last returned from here */
    bool ours;           /* the root's player is to move; all the others are one side */
} flex_frame;

/* Nodes up to this depth are the most by far, so what they use must stay in the cache: they have a
 * small table of their own, and each thread its own history for them. */
enum { FLEX_NEAR_DEPTH = 2 };

enum { FLEX_ODDS_DEPTH = 6, FLEX_ODDS_KINDS = FLEX_ODDS_DEPTH * 2 * 32 };

/* What the threads of alpha-beta learn together, so that they order and prune one tree alike. An
 * update that is lost to another does no harm. */
typedef struct flex_lore {
    _Atomic int32_t history[FLEX_MOVE_SLOTS]; /* how well each move has done */
    _Atomic uint32_t odds[FLEX_ODDS_KINDS];   /* 16 bits of searches over 16 of upsets */
} flex_lore;

/* A thread's own count, which it hands on in batches. */
typedef struct flex_odds {
    uint8_t searches;
    uint8_t upsets;
    uint8_t skips;
} flex_odds;

typedef struct flex_searcher {
    flex_search_task *task;
    const flex_engine *engine;
    flex_poller *poller;
    flex_candidate *candidates;
    const flex_move *last_list; /* a list of moves may start here at the latest */
    uint64_t nodes;
    uint64_t node_limit;
    uint64_t salt;     /* sets apart the table's entries that were made on other terms */
    uint32_t at_leaf;  /* the FLEX_STEP_ bits wanted at the horizon */
    uint32_t helps_at; /* the depth that a helping thread is at; 0 on the caller's */
    bool stopped;
    bool overtaken; /* stopped only because the caller's thread has finished that depth */
    bool unreduced; /* searching every move to the full depth, to prove a distance */
    bool cramped;   /* a line was cut short for lack of room */
    bool asks_theory;
    flex_odds odds[FLEX_ODDS_KINDS];
    flex_frame frames[FLEX_MAX_PLY + 1];
    union {
        _Atomic int32_t history[FLEX_MOVE_SLOTS]; /* alpha-beta: as in the lore, for near nodes */
        uint32_t played[FLEX_MOVE_SLOTS];         /* MCTS: the last simulation that had each move */
    };
    flex_move lines[(FLEX_MAX_PLY + 1) * (FLEX_MAX_PLY + 2) / 2];
} flex_searcher;

/* Counts `work` nodes. True if the search must stop, and from then on. */
static inline bool flex_searcher_tick(flex_searcher *searcher, uint32_t work) {
    if (searcher->nodes >= searcher->node_limit || flex_poll(searcher->poller, (int32_t)work)) {
        searcher->stopped = true;
    } else {
        searcher->nodes += work;
    }
    return searcher->stopped;
}

/* path.c */

void flex_past_fill(flex_search_task *task);

/* Readies a thread's searcher, with the root as its first frame. */
flex_searcher *flex_searcher_start(flex_search_task *task, uint32_t thread, flex_poller *poller);

enum flex_standing {
    FLEX_STANDING_OPEN,
    FLEX_STANDING_CIRCLE, /* the position is on the path already, though the game goes on */
    FLEX_STANDING_ENDED   /* by an endless-play rule */
};

/* Applies the endless-play rules to a frame that has its state, hash and effect. */
enum flex_standing flex_path_judge(const flex_search_task *task, flex_frame *frame);

/* Plays a move into the next frame, and returns the result, or FLEX_RESULT_NONE if the game goes
 * on. For searches that keep no lists of moves along the path. */
int32_t flex_path_play(const flex_search_task *task, flex_frame *parent, flex_move move);

/* order.c */

enum { FLEX_KEY_INDEX = FLEX_MAX_MOVES - 1 };

/* Fills the frame's keys. The move at `first`, if there is one, gets the highest. */
void flex_order_moves(flex_searcher *searcher, flex_frame *frame, uint32_t first, int32_t depth);

/* Brings the best of the keys from `turn` on to that place, and returns its move's index. */
uint32_t flex_order_pick(flex_frame *frame, uint32_t turn);

/* Rewards the move that refuted a position, at the cost of the `turn` moves before it. */
void flex_order_learn(flex_searcher *searcher, flex_frame *frame, flex_move move, uint32_t turn,
                      int32_t depth);

/* alpha_beta.c */

/* The score of a move for the side that makes it, with `depth` more plies after it. The next frame
 * is left with the score's taint and, if the score is inside the window, its line. */
int32_t flex_search_move(flex_searcher *searcher, flex_frame *parent, flex_move move, int32_t depth,
                         int32_t alpha, int32_t beta);

/* The same, to learn only whether the `turn`-th move beats `alpha`: late ones get less depth. */
int32_t flex_scout_move(flex_searcher *searcher, flex_frame *parent, flex_move move, uint32_t turn,
                        int32_t depth, int32_t alpha);

#endif
