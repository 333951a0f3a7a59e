/* Exact scores for the drop games, by null-window search over the moves that do not lose at once.
 *
 * A score is 0 for a draw. For a win it is 1 more than the pieces that the winner could still have
 * placed, and for a loss the opposite, so it does not depend on where the search began. */
#include "games/drop/solver.h"

#include "games/drop/follow.h"
#include "games/drop/table.h"

enum {
    NODES_PER_CHECK = 256,
    BEYOND_ANY_SCORE = 64,
    LOOK_AHEAD_EMPTIES = 12, /* from here up, ask the table about every move before trying one */
    SPREAD_PLIES = 12,       /* this near the root, each thread has an order of its own */
    QUICK_END_PIECES = 7,
    FIRST_CHOICE = 1 << 12
};

typedef struct drop_search {
    drop_config config;
    drop_table table;
    flex_exact_run *run;
    uint64_t nodes;
    uint64_t random;
    int32_t root_empty;
    uint32_t best; /* the cell of the move that last reached its target */
    bool stopped;
} drop_search;

/* A position in which the player to move cannot win at once. */
typedef struct drop_node {
    uint64_t mine, theirs;
    uint64_t my_threats, their_threats;
    uint64_t safe;
    drop_key key;
    uint32_t cell; /* the move that led here */
    int32_t rank;  /* among its siblings; 0 once it has been tried */
} drop_node;

FLEX_INLINE int32_t larger(int32_t a, int32_t b) { return a > b ? a : b; }
FLEX_INLINE int32_t smaller(int32_t a, int32_t b) { return a < b ? a : b; }

/* The score of winning with the next piece when `empty` cells are left. */
FLEX_INLINE int32_t win_now(int32_t empty) { return (empty + 1) / 2; }

FLEX_INLINE void play(const drop_config *config, const drop_node *node, uint32_t cell,
                      drop_node *next) {
    const uint64_t taken = node->mine | node->theirs | flex_bit(cell);
    next->cell = cell;
    next->mine = node->theirs;
    next->theirs = node->mine | flex_bit(cell);
    next->my_threats = node->their_threats & ~taken;
    next->their_threats = drop_threats(config, next->theirs, taken);
    next->safe = drop_safe_landings(drop_landings(config, taken), next->their_threats);
}

FLEX_INLINE drop_key key_of(const drop_node *node) {
    const uint64_t taken = node->mine | node->theirs;
    const uint64_t marks = (taken << 1 | DROP_FLOOR) & ~taken;
    const uint64_t full = ((taken >> 7 & DROP_FLOOR) * UINT64_C(0x0102040810204080)) >> 56;
    return (drop_key){node->mine | marks, full};
}

/* The safe moves, less those that only mirror another. */
FLEX_INLINE uint64_t distinct_moves(const drop_config *config, const drop_node *node) {
    if (drop_mirror(config, node->mine) == node->mine &&
        drop_mirror(config, node->theirs) == node->theirs) {
        return node->safe & (flex_bit((config->width + 1) / 2 * 8) - 1);
    }
    return node->safe;
}

/* A positive number, higher the likelier the move to `next` is to be best: for threats, above all
 * on the mover's own ranks, for the rows that it adds to or spoils, and for leaving few answers. */
FLEX_INLINE int32_t rank_of(const drop_config *config, const drop_node *node, const drop_node *next,
                            uint64_t own_ranks) {
    const uint64_t piece = flex_bit(next->cell);
    const uint64_t landings = drop_landings(config, next->mine | next->theirs);
    const uint64_t threats = next->their_threats & ~drop_above(next->my_threats);
    const drop_rows through = drop_rows_touching(piece);
    const drop_rows built = drop_rows_both(through, drop_rows_within(config, ~node->theirs));
    const drop_rows spoilt = drop_rows_both(through, drop_rows_within(config, ~node->mine));
    const drop_rows begun = drop_rows_touching(node->mine | node->theirs);
    const uint32_t rows = drop_count_rows(drop_rows_either(built, spoilt)) +
                          drop_count_rows(drop_rows_both(built, begun));
    return (int32_t)(64 + 2 * rows + 16 * flex_count(threats) +
                     12 * flex_count(threats & own_ranks & ~landings) - 2 * flex_count(next->safe) -
                     8 * flex_count(drop_above(piece) & next->their_threats));
}

static void check_limits(drop_search *search) {
    drop_table_grow(&search->table);
    search->stopped = flex_poll(search->run->poller, NODES_PER_CHECK);
}

/* Gives the children their keys and ranks. */
FLEX_INLINE void rank_children(drop_search *search, const drop_node *node, drop_node *children,
                               uint32_t count, int32_t empty, uint32_t favourite) {
    const drop_config *config = &search->config;
    const bool second = (config->cells - (uint32_t)empty) & 1;
    const bool spread = search->run->thread && search->root_empty - empty < SPREAD_PLIES;
    for (uint32_t i = 0; i < count; i++) {
        children[i].key = key_of(&children[i]);
        FLEX_PREFETCH(drop_table_bucket(&search->table, children[i].key.cells));
    }
    for (uint32_t i = 0; i < count; i++) {
        int32_t rank = rank_of(config, node, &children[i],
                               second ? ~config->first_ranks : config->first_ranks);
        rank += children[i].cell == favourite ? FIRST_CHOICE : 0;
        rank += spread ? (int32_t)flex_below(flex_random(&search->random), 12) : 0;
        children[i].rank = rank * DROP_MAX_FILES + (int32_t)i;
    }
}

FLEX_INLINE const drop_node *take_best(drop_node *children, uint32_t count) {
    int32_t top = 0;
    for (uint32_t i = 0; i < count; i++) {
        top = larger(top, children[i].rank);
    }
    drop_node *best = &children[(uint32_t)top % DROP_MAX_FILES];
    best->rank = 0;
    return best;
}

static int32_t search_node(drop_search *search, const drop_node *node, int32_t empty,
                           int32_t target);

/* What `search_node` gives, from the ranked children. */
FLEX_INLINE int32_t search_children(drop_search *search, drop_node *children, uint32_t count,
                                    int32_t empty, int32_t target) {
    for (uint32_t i = 0; empty >= LOOK_AHEAD_EMPTIES && i < count; i++) {
        const drop_facts unknown = {.most = BEYOND_ANY_SCORE};
        const drop_facts known = drop_table_find(&search->table, children[i].key, unknown);
        if (-known.most >= target) {
            search->best = children[i].cell;
            return -known.most;
        }
    }
    int32_t score = -BEYOND_ANY_SCORE;
    for (uint32_t left = count; left && score < target && !search->stopped; left--) {
        const drop_node *next = take_best(children, count);
        score = larger(score, -search_node(search, next, empty - 1, 1 - target));
        search->best = next->cell;
    }
    return score;
}

/* A bound on the score: a lower one if it is at least `target`, else an upper one. The node has a
 * key and a safe move. */
static int32_t search_node(drop_search *search, const drop_node *node, int32_t empty,
                           int32_t target) {
    const drop_config *config = &search->config;
    const uint64_t began = search->nodes++;
    if (search->nodes % NODES_PER_CHECK == 0) {
        check_limits(search);
    }
    const int32_t least = -win_now(empty - 3);
    if (least >= target) {
        search->best = flex_lowest(node->safe);
        return least;
    }
    if (win_now(empty - 2) < target) {
        return win_now(empty - 2);
    }

    drop_node children[DROP_MAX_FILES];
    uint32_t count = 0;
    for (uint64_t cells = distinct_moves(config, node); cells; count++) {
        drop_node *next = &children[count];
        play(config, node, flex_pop(&cells), next);
        const int32_t assured = next->safe ? drop_follow(config, next->theirs, next->mine,
                                                         next->their_threats, (uint32_t)empty - 1)
                                           : win_now(empty - 2);
        if (assured >= target) {
            search->best = next->cell;
            return assured;
        }
    }
    const int32_t most = win_now(empty - 4);
    if (most < target) {
        return most;
    }
    if (count == 1) {
        children->key = key_of(children);
        const int32_t score = -search_node(search, children, empty - 1, 1 - target);
        search->best = children->cell;
        return score;
    }

    const drop_facts unknown = {.least = (int8_t)least, .most = (int8_t)most, .best = NO_CELL};
    drop_facts facts = drop_table_find(&search->table, node->key, unknown);
    if (facts.least >= target || facts.most < target) {
        search->best = facts.best;
        return facts.least >= target ? facts.least : facts.most;
    }
    rank_children(search, node, children, count, empty, facts.best);
    const int32_t score = search_children(search, children, count, empty, target);
    if (search->stopped) {
        return score;
    }
    if (score >= target) {
        facts.least = (int8_t)score;
        facts.best = (uint8_t)search->best;
    } else {
        facts.most = (int8_t)score;
    }
    facts.work = (uint8_t)larger(facts.work, (int32_t)flex_highest(search->nodes - began) + 1);
    drop_table_store(&search->table, node->key, facts);
    return score;
}

/* The score as the driver counts it, by the plies to the end. */
static int32_t as_distance(int32_t score, int32_t empty) {
    if (score > 0) {
        return FLEX_SCORE_WIN - (2 * (win_now(empty) - score) + 1);
    }
    return score ? 2 * (win_now(empty - 1) + score) + 2 - FLEX_SCORE_WIN : 0;
}

/* The scores from `least` to `most`. */
typedef struct score_range {
    int32_t least, most;
} score_range;

/* Those of the `possible` scores that a window needs told apart. */
static score_range scores_in_window(score_range possible, int32_t alpha, int32_t beta,
                                    int32_t empty) {
    score_range wanted = possible;
    while (wanted.least < possible.most && as_distance(wanted.least + 1, empty) <= alpha) {
        wanted.least++;
    }
    while (wanted.most > possible.least && as_distance(wanted.most - 1, empty) >= beta) {
        wanted.most--;
    }
    return wanted;
}

/* Asking for a quick end is cheap, as it bounds the depth, so look for one first. After that the
 * dear questions are those next to the true score, and it is likeliest to be near a draw. */
static int32_t next_target(score_range known, score_range wanted, int32_t empty) {
    const int32_t quick = larger(win_now(empty) - smaller(QUICK_END_PIECES, empty / 4), 1);
    int32_t target = larger(wanted.least + 1, smaller(wanted.most, 0));
    if (known.most >= quick && known.most >= -known.least) {
        target = larger(known.most - 1, quick);
    } else if (-known.least >= quick) {
        target = smaller(known.least + 2, 1 - quick);
    }
    return larger(known.least + 1, smaller(known.most, target));
}

static int32_t solve(flex_exact_run *run, const void *state, int32_t alpha, int32_t beta) {
    const drop_config *config = run->engine->config;
    const drop_state *now = state;
    const int32_t at_once = drop_result_at_once(config, now, &run->best);
    if (at_once) {
        return at_once > 0 ? FLEX_SCORE_WIN - 1 : 2 - FLEX_SCORE_WIN;
    }
    const uint64_t taken = now->mine | now->theirs;
    const int32_t empty = (int32_t)(config->cells - flex_count(taken));
    drop_node root = {.mine = now->mine,
                      .theirs = now->theirs,
                      .my_threats = drop_threats(config, now->mine, taken),
                      .their_threats = drop_threats(config, now->theirs, taken)};
    root.safe = drop_safe_landings(drop_landings(config, taken), root.their_threats);
    root.key = key_of(&root);
    drop_search search = {.config = *config,
                          .table = drop_table_open(run->table, run->table_bytes, run->generation),
                          .run = run,
                          .random = run->thread,
                          .root_empty = empty};
    score_range known = {-win_now(empty - 3), win_now(empty - 2)};
    const score_range wanted = scores_in_window(known, alpha, beta, empty);
    while (larger(known.least, wanted.least) < smaller(known.most, wanted.most) &&
           !search.stopped) {
        const int32_t target = next_target(known, wanted, empty);
        const int32_t score = search_node(&search, &root, empty, target);
        if (score >= target) {
            known.least = score;
            run->best = search.best;
        } else {
            known.most = score;
        }
    }
    drop_table_grow(&search.table);
    flex_poll(run->poller, (int32_t)(search.nodes % NODES_PER_CHECK));
    return as_distance(known.most <= wanted.least ? known.most : known.least, empty);
}

const flex_exact_solver FLEX_PATH(flex_drop_solver) = {
    .scale = FLEX_SCALE_DISTANCE,
    .table_bytes = drop_table_bytes,
    .search = solve,
    .by_proof_numbers = &FLEX_PATH(flex_drop_learning_solver)};
