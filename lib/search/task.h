/* One run of a search: its limits, the moves that it chooses among, and the handle behind it. */
#ifndef FLEX_SEARCH_TASK_H
#define FLEX_SEARCH_TASK_H

#include "core/engine.h"
#include "kernels/kernels.h"
#include "search/table.h"

#include <flex/search.h>
#include <flex/solve.h>

/* What is proved of a move, for the player who makes it. */
typedef struct flex_move_verdict {
    int16_t at_least;
    int16_t at_most;
    int16_t result; /* FLEX_RESULT_NONE until it is proved */
    uint16_t flags; /* FLEX_VALUE_ bits */
    uint32_t plies;
    int32_t margin;
} flex_move_verdict;

/* A legal move of the searched position. The list is kept sorted by `score`. */
typedef struct flex_candidate {
    flex_move move;
    flex_move *line; /* what follows the move; NULL in a helping thread's list */
    flex_move_verdict verdict;
    int32_t score;      /* with the bias, unless it is a proof */
    int32_t bias;       /* a level's whim, or the tiers lost by giving up a proved result */
    int32_t clear_lead; /* a score that lifts the bias for risking a sure draw */
    int32_t evaluation; /* without the bias */
    float expected;     /* from -1 to 1 */
    uint16_t length;    /* of `line` */
    uint16_t origin;    /* its place when the method began */
    int16_t promise;    /* `at_least` by theory or a solver, were it not for the history */
    int16_t hope;       /* `at_most`, likewise */
    bool guessed;       /* `evaluation` and `expected` are set */
    bool waiting;       /* still to be searched at this depth */
    bool settled;       /* no deeper search can change its place */
} flex_candidate;

/* The settings, with their defaults and the level worked in. */
typedef struct flex_plan {
    uint32_t method; /* never FLEX_SEARCH_AUTO */
    uint32_t threads;
    uint32_t lines;
    uint32_t depth;       /* FLEX_MAX_SEARCH_DEPTH where there is no limit */
    double seconds;       /* 0 for no limit */
    uint64_t nodes;       /* the caller's limit, or UINT64_MAX */
    uint64_t level_nodes; /* the level's, which leaves the first ply alone */
    uint64_t simulations; /* the level's limit for MCTS */
    uint64_t seed;
    int32_t quiescence; /* plies of noisy moves past the horizon */
    int32_t whim;       /* the noise on each move, in per cent of the moves' spread */
    bool lapses;        /* it looks at no reply, and that spread takes in even the worst move */
    bool full_width;    /* every line is searched to the full depth */
    bool uses_theory;
    bool uses_solver;
    bool hurries; /* the move is wanted rather than its value, so an only move is played at once */
    bool fresh;   /* starts from empty tables */
} flex_plan;

/* The game's earlier positions that can stand again. */
typedef struct flex_past {
    flex_repetitions seen;
    uint64_t brink; /* a hash of those that would end the game by standing again; 0 for none */
    bool partial;   /* the oldest did not fit, so nothing can be proved */
} flex_past;

typedef struct flex_block {
    void *bytes;
    uint64_t size;
} flex_block;

/* A puzzle's solution, kept so that hint after hint follows it to the end. */
enum { FLEX_ROUTE_MOVES = 512 };

typedef struct flex_route {
    uint32_t length;
    uint64_t hashes[FLEX_ROUTE_MOVES]; /* of the position before each move */
    flex_move moves[FLEX_ROUTE_MOVES];
} flex_route;

/* How the solver has fared lately. */
typedef struct flex_attempts {
    double shortfall; /* the logarithm of the last attempt's work, as foreseen, over its time */
    uint32_t failures;
    uint32_t rest; /* runs to go before it is tried again */
    bool succeeded;
} flex_attempts;

struct flex_search {
    flex_context *context;
    uint64_t memory_limit;
    atomic_int interrupt; /* 0 only while a run may go on */
    bool running;
    /* The last run's answer; `report.lines` is 0 where there is none. */
    flex_search_report report;
    flex_block candidates;
    uint32_t players;
    uint32_t mover;
    /* What lasts from run to run of one game. */
    uint64_t identity;
    flex_block arena; /* the transposition table, the trees or the beam */
    bool holds_table;
    uint8_t age;
    flex_solver *solver; /* NULL where the memory limit has no room for one */
    flex_attempts attempts;
    flex_route route;
};

enum { FLEX_CLAIM_SLOTS = 4096 };

typedef struct flex_search_task {
    flex_search *search;
    const flex_game *game;
    const flex_engine *engine;
    const flex_search_kernels *kernels;
    const void *state;
    flex_draw_history history;
    uint32_t player;
    bool endless; /* an endless-play rule is on */
    bool hopes;   /* theory has the game lost, so MCTS plays for the opponent to err */
    bool margins; /* a win can be larger or smaller */
    flex_plan plan;
    flex_progress_fn callback;
    void *user;
    flex_limits limits;
    flex_past past;
    flex_candidate *candidates;
    /* With several lines, alpha-beta works here and publishes whole depths. */
    flex_candidate *draft;
    uint32_t count;
    uint32_t line_room;
    struct flex_searcher *searchers[FLEX_MAX_THREADS];
    flex_memo_table table;
    flex_memo_table near_table;
    struct flex_lore *lore;
    _Atomic uint64_t *claims; /* see claim.h; NULL on one thread */
    _Atomic uint64_t answer;  /* the best score so far, over 16 bits of its candidate's origin */
    atomic_uint finished_depth;
    uint64_t solver_nodes;
} flex_search_task;

const flex_search_kernels *flex_search_kernels_of(const flex_engine *engine);

/* plan.c */
int32_t flex_plan_make(flex_plan *plan, const flex_search_settings *settings, const flex_game *game,
                       flex_error *error);

/* room.c: all the memory of a run is taken before it starts, within the handle's limit. */
uint64_t flex_solver_share(uint64_t memory_limit);
int32_t flex_room_take(flex_search_task *task, flex_error *error);
void flex_room_release(flex_search_task *task);
void flex_block_free(const flex_context *context, flex_block *block);

/* candidates.c */
void flex_candidates_list(flex_search_task *task);
/* Copies a list and its lines, for which there is room after each list. */
void flex_candidates_copy(const flex_search_task *task, flex_candidate *to,
                          const flex_candidate *from);
void flex_candidates_sort(flex_candidate *candidates, uint32_t count);
/* Moves the candidate at `index` up past those with a lower score. */
void flex_candidates_promote(flex_candidate *candidates, uint32_t index);
void flex_candidates_choose(const flex_search_task *task, flex_candidate *chosen);
flex_candidate *flex_candidates_find(const flex_search_task *task, flex_move move);
void flex_candidate_guess(flex_candidate *candidate, int32_t evaluation);
void flex_candidate_follow(const flex_search_task *task, flex_candidate *candidate,
                           const flex_move *line, uint32_t length);
/* Takes the verdict, unless the candidate has one that says more. */
void flex_candidate_prove(flex_candidate *candidate, flex_move_verdict verdict);
flex_move_verdict flex_move_verdict_of(const flex_search_task *task, int32_t result);
/* A score that sorts proved moves; 0 for a draw and for a move that is not proved. */
int32_t flex_move_verdict_score(flex_move_verdict verdict);
flex_value flex_candidate_value(const flex_candidate *candidate, uint32_t players, uint32_t mover);

/* evaluation.c */
/* How good an unfinished position is for `player`, by whatever the game offers. */
int32_t flex_evaluate_for(const flex_engine *engine, const void *state, uint32_t player);
/* From an evaluation to an expected result between -1 and 1, and back. */
float flex_expectation(int32_t evaluation);
int32_t flex_evaluation_of(float expectation);

/* search.c: tells the callback of a finished depth. True if the run must stop. */
bool flex_announce_depth(flex_search_task *task, uint32_t depth);
/* A flex_progress_fn that brings the report up to date and calls the caller's. */
int32_t flex_relay_progress(void *task, const flex_progress *progress);

/* oracle.c: asks theory and solvers, and biases the candidates by what they prove. True if that
 * leaves nothing to search for. */
bool flex_consult(flex_search_task *task);

/* Takes a result that was proved without regard to the history, as far as it still holds. */
void flex_candidate_trust(const flex_search_task *task, flex_candidate *candidate,
                          flex_move_verdict verdict);

/* perfect.c: gives the solvers their share of the time. True if they have chosen the move. */
bool flex_try_solver(flex_search_task *task);

/* The methods. Each returns why it ended, or FLEX_RUN_ONGOING if the limits stopped it. */
uint32_t flex_run_alpha_beta(flex_search_task *task);
uint32_t flex_run_mcts(flex_search_task *task);
uint32_t flex_run_puzzle(flex_search_task *task);

/* route.c */
void flex_route_keep(flex_search_task *task, const flex_move *moves, uint32_t length);
/* Proves the candidate that a kept solution goes on with, if the position lies on it. */
bool flex_route_resume(flex_search_task *task);

#endif
