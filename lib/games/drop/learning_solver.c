/* The drop games' method `proof-numbers`. It asks of each player whether he can force a win, in
 * rounds that double in length. A round first trains that player's estimator, and then searches. */
#include "games/drop/proof_search.h"
#include "games/drop/self_play.h"
#include "games/drop/solver.h"

#include <math.h>

enum {
    FIRST_GAMES = 16,
    NODES_PER_GAME = 32, /* so that training and search take about as long */
    LEAST_TABLE = 1 << 24
};

typedef struct attack {
    drop_learner learner;
    uint32_t rounds;      /* ever */
    uint32_t root_rounds; /* on the present root */
    float risk;
} attack;

/* The front of the table. The rest holds the search's entries. */
typedef struct memory {
    _Alignas(64) attack attacks[2]; /* by player */
    drop_state root;
} memory;

_Static_assert(sizeof(memory) < LEAST_TABLE / 4 * 3, "the entries need room too");

/* The likelier attack gets most of the time, since its proof makes the other needless. */
static float turn_of(const attack *each) {
    return (float)each->root_rounds + fminf(4 * each->risk, 12);
}

static enum drop_verdict run_round(flex_exact_run *run, attack *each, drop_goal root,
                                   flex_move *best) {
    const uint64_t games = (uint64_t)FIRST_GAMES
                           << (each->root_rounds < 40 ? each->root_rounds : 40);
    FLEX_PATH(flex_drop_self_play)(&each->learner, run->engine->config, root, games, run->poller);
    drop_proof_search search = {
        .config = run->engine->config,
        .estimator = &each->learner.estimator,
        .table = flex_table_in((memory *)run->table + 1, run->table_bytes - sizeof(memory)),
        .poller = run->poller,
        .round = ++each->rounds};
    const enum drop_verdict verdict =
        FLEX_PATH(flex_drop_search_proof)(&search, root, games * NODES_PER_GAME);
    each->root_rounds += !run->poller->stopped;
    each->risk = search.risk;
    *best = search.best;
    return verdict;
}

static int32_t solve(flex_exact_run *run, const void *state, int32_t alpha, int32_t beta) {
    const drop_state *now = state;
    const int32_t at_once = drop_result_at_once(run->engine->config, now, &run->best);
    if (at_once) {
        return at_once;
    }
    memory *kept = run->table;
    if (kept->root.mine != now->mine || kept->root.theirs != now->theirs) {
        kept->root = *now;
        for (attack *each = kept->attacks; each < kept->attacks + 2; each++) {
            each->learner.restart_count = each->root_rounds = 0;
            each->risk = 0;
        }
    }
    const uint32_t mover = flex_count(now->mine | now->theirs) & 1;
    attack *mine = beta > FLEX_WORTH_DRAW ? &kept->attacks[mover] : NULL;
    attack *theirs = alpha < FLEX_WORTH_DRAW ? &kept->attacks[!mover] : NULL;
    while ((mine || theirs) && !run->poller->stopped) {
        flex_move best;
        if (mine && (!theirs || turn_of(mine) <= turn_of(theirs))) {
            const drop_goal goal = {{now->theirs, now->mine}, DROP_ATTACKER};
            const enum drop_verdict verdict = run_round(run, mine, goal, &best);
            if (verdict == DROP_PROVED) {
                run->best = best;
                return FLEX_WORTH_WIN;
            }
            mine = verdict == DROP_OPEN ? mine : NULL;
        } else {
            const drop_goal goal = {{now->mine, now->theirs}, DROP_DEFENDER};
            const enum drop_verdict verdict = run_round(run, theirs, goal, &best);
            if (verdict == DROP_PROVED) {
                return FLEX_WORTH_LOSS;
            }
            theirs = verdict == DROP_OPEN ? theirs : NULL;
            run->best = verdict == DROP_OPEN ? run->best : best;
        }
    }
    return FLEX_WORTH_DRAW;
}

const flex_exact_solver FLEX_PATH(flex_drop_learning_solver) = {.scale = FLEX_SCALE_RESULT,
                                                                .table_bytes = drop_table_bytes,
                                                                .search = solve,
                                                                .least_table = LEAST_TABLE,
                                                                .one_thread = true};
