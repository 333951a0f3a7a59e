/* Iterative deepening at the root. Every thread deepens its own copy of the candidates through
 * the shared table; the caller's thread alone gives the answer. */
#include "search/claim.h"
#include "tree/threads.h"

enum {
    NEAR_LINES = 4096, /* for each thread */
    ASPIRATION = 30,
    ASPIRATION_DEPTH = 4,
    ONLY_MOVE_DEPTH = 4, /* enough for a value and a line to show */
    LEAST_SPREAD = 10,
    MOST_SPREAD = 400
};

static int32_t with_bias(const flex_candidate *candidate, int32_t score) {
    return flex_score_is_proof(score) || score >= candidate->clear_lead ? score
                                                                        : score + candidate->bias;
}

/* The highest score that the bias turns into no more than `score`. */
static int32_t without_bias(const flex_candidate *candidate, int32_t score) {
    if (flex_score_is_proof(score) || score >= candidate->clear_lead) {
        return score;
    }
    score -= candidate->bias;
    return score >= candidate->clear_lead ? candidate->clear_lead - 1 : score;
}

/* What an exact score at this depth proves. */
static void judge(const flex_searcher *searcher, flex_candidate *candidate, int32_t score,
                  uint32_t depth) {
    const flex_search_task *task = searcher->task;
    const bool complete = !(searcher->frames[1].taint & FLEX_TAINT_GUESS);
    const bool duel = task->engine->players == 2;
    if (task->past.partial || (!complete && !flex_score_is_proof(score)) || (!duel && score < 0)) {
        return;
    }
    const uint32_t winner = score > 0 ? task->player : 1 - task->player;
    flex_move_verdict verdict =
        flex_move_verdict_of(task, score ? (int32_t)winner : FLEX_RESULT_DRAW);
    if (!duel && score == 0) {
        verdict = flex_move_verdict_of(task, FLEX_RESULT_NONE);
        verdict.at_least = FLEX_WORTH_DRAW;
    }
    /* Where the margin comes first, the loser may have a longer way to a worse loss. */
    if (flex_score_is_end(score) && !task->margins) {
        verdict.plies = flex_score_plies(score);
        verdict.flags = FLEX_VALUE_HAS_PLIES;
        const bool in_full = searcher->unreduced && !searcher->cramped && depth >= verdict.plies;
        if (!task->endless && (complete || in_full)) {
            verdict.flags |= FLEX_VALUE_BEST_PLIES;
        }
    } else if (flex_score_is_end(score)) {
        verdict.margin = score > 0 ? flex_score_margin(score) : -flex_score_margin(score);
    }
    if (task->margins && !searcher->frames[1].taint &&
        flex_score_size(verdict.margin) < FLEX_SCORE_MARGIN) {
        verdict.flags |= FLEX_VALUE_HAS_MARGIN;
    }
    flex_candidate_prove(candidate, verdict);
}

/* The exact score of a move, from a window around `guess` that widens as it must. */
static int32_t search_around(flex_searcher *searcher, flex_move move, int32_t depth,
                             int32_t guess) {
    int32_t alpha = -FLEX_SCORE_UNBOUNDED;
    int32_t beta = FLEX_SCORE_UNBOUNDED;
    int32_t width = ASPIRATION;
    if (depth >= ASPIRATION_DEPTH) {
        alpha = guess - width;
        beta = guess + width;
    }
    for (;;) {
        const int32_t score =
            flex_search_move(searcher, searcher->frames, move, depth - 1, alpha, beta);
        if (searcher->stopped || (score > alpha && score < beta)) {
            return score;
        }
        width *= 3;
        const bool far = width > FLEX_MAX_EVALUATION / 10;
        if (score <= alpha) {
            alpha = far ? -FLEX_SCORE_UNBOUNDED : score - width;
        } else {
            beta = far ? FLEX_SCORE_UNBOUNDED : score + width;
        }
    }
}

static void record(flex_searcher *searcher, uint32_t index, int32_t score) {
    flex_candidate *candidate = &searcher->candidates[index];
    const flex_frame *next = &searcher->frames[1];
    candidate->score = with_bias(candidate, score);
    flex_candidate_guess(candidate, score);
    flex_candidate_follow(searcher->task, candidate, next->line, next->length);
    flex_candidates_promote(searcher->candidates, index);
}

/* The first `lines` candidates get exact scores; a later one only if it beats the last of those. */
static void search_candidate(flex_searcher *searcher, uint32_t index, uint32_t lines,
                             int32_t depth) {
    flex_candidate *candidate = &searcher->candidates[index];
    flex_frame *root = searcher->frames;
    int32_t guess = without_bias(candidate, candidate->score);
    if (index >= lines) {
        const int32_t alpha = without_bias(candidate, searcher->candidates[lines - 1].score);
        const flex_claim claim = flex_claim_of(searcher->task, root, candidate->move, depth);
        guess = flex_scout_claimed(searcher, root, claim, candidate->move, index, depth - 1, alpha);
        if (searcher->stopped) {
            return;
        }
        if (guess <= alpha) {
            candidate->settled = !(root[1].taint & FLEX_TAINT_GUESS);
            candidate->score = -FLEX_SCORE_UNBOUNDED;
            return;
        }
    }
    const int32_t score = search_around(searcher, candidate->move, depth, guess);
    if (!searcher->stopped) {
        candidate->settled = !(root[1].taint & FLEX_TAINT_GUESS);
        judge(searcher, candidate, score, (uint32_t)depth);
        record(searcher, index, score);
    } else if (index >= lines) {
        /* It is known to be better, though not by how much. */
        root[1].length = 0;
        record(searcher, index, guess);
    }
}

static void search_depth(flex_searcher *searcher, uint32_t depth) {
    const flex_search_task *task = searcher->task;
    flex_candidate *candidates = searcher->candidates;
    /* The first depth gives every move a score, to sort them by. */
    const uint32_t lines = depth == 1 ? task->count : task->plan.lines;
    for (uint32_t i = 0; i < task->count; i++) {
        candidates[i].waiting = true;
    }
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < task->count && !searcher->stopped; i++) {
            const flex_claim claim =
                flex_claim_of(task, searcher->frames, candidates[i].move, (int32_t)depth);
            const bool busy = flex_claim_read(searcher, claim, 0) == FLEX_CLAIM_BUSY;
            if (candidates[i].waiting && (pass > 0 || i < lines || !busy)) {
                candidates[i].waiting = false;
                search_candidate(searcher, i, lines, (int32_t)depth);
            }
        }
    }
}

/* A lower level likes each move a little more or less than it should. The noise is bounded by how
 * much the moves differ, so what it picks is never far from what looks best. */
static void add_whims(flex_searcher *searcher) {
    const flex_search_task *task = searcher->task;
    flex_candidate *candidates = searcher->candidates;
    uint64_t mood = ~task->plan.seed;
    const bool lapses = task->plan.lapses;
    const flex_candidate *poor = &candidates[lapses ? task->count - 1 : task->count / 2];
    const int32_t spread = flex_clamp(candidates->evaluation - poor->evaluation, LEAST_SPREAD,
                                      lapses ? FLEX_MAX_EVALUATION / 2 : MOST_SPREAD);
    const uint32_t range = (uint32_t)(spread * task->plan.whim / 100) + 1;
    for (uint32_t i = 0; i < task->count; i++) {
        const int32_t score = without_bias(&candidates[i], candidates[i].score);
        candidates[i].bias += (int32_t)flex_below(flex_random(&mood), range);
        candidates[i].score = with_bias(&candidates[i], score);
    }
    flex_candidates_sort(candidates, task->count);
}

/* Whether every line ends the game within `depth` plies. */
static bool sees_ends(const flex_searcher *searcher, uint32_t depth) {
    for (uint32_t i = 0; i < searcher->task->plan.lines; i++) {
        const int32_t score = searcher->candidates[i].score;
        if (!flex_score_is_end(score) || flex_score_plies(score) > depth) {
            return false;
        }
    }
    return !searcher->task->margins;
}

static bool is_finished(const flex_searcher *searcher, uint32_t depth) {
    const flex_search_task *task = searcher->task;
    if ((task->count == 1 && task->plan.hurries && depth >= ONLY_MOVE_DEPTH) ||
        (searcher->unreduced && sees_ends(searcher, depth))) {
        return true;
    }
    const int32_t last = searcher->candidates[task->plan.lines - 1].score;
    if (last == FLEX_SCORE_KNOWN && task->plan.hurries && !task->margins) {
        return true;
    }
    for (uint32_t i = 0; i < task->count; i++) {
        if (!searcher->candidates[i].settled) {
            return false;
        }
    }
    return true;
}

static void prepare(flex_searcher *searcher) {
    const flex_search_task *task = searcher->task;
    const flex_engine *engine = task->engine;
    const bool duel = engine->players == 2;
    /* Where only a mistake can bring a win, theory would make all moves look alike. */
    searcher->asks_theory = task->plan.uses_theory && engine->hooks->theory && duel &&
                            !task->endless &&
                            searcher->candidates->verdict.at_most == FLEX_WORTH_WIN;
    searcher->at_leaf = (duel && engine->hooks->evaluate ? FLEX_STEP_EVALUATION : 0) |
                        (engine->repetition ? FLEX_STEP_HASH : 0);
    uint64_t terms = (uint64_t)task->plan.quiescence << 8 | (uint64_t)searcher->asks_theory << 4 |
                     (duel ? 0 : task->player);
    searcher->salt = flex_random(&terms) ^ task->past.brink;
}

/* A helper starts each depth from the move that the answer has, so that they search one tree. */
static void follow_answer(flex_searcher *searcher) {
    const uint64_t answer = atomic_load(&searcher->task->answer);
    for (uint32_t i = 0; answer && i < searcher->task->count; i++) {
        if (searcher->candidates[i].origin == (uint16_t)answer) {
            searcher->candidates[i].score = INT32_MAX;
            flex_candidates_promote(searcher->candidates, i);
            searcher->candidates->score = (int32_t)(answer >> 16) - FLEX_SCORE_UNBOUNDED;
            return;
        }
    }
}

static uint32_t deepen(flex_searcher *searcher, bool answers) {
    flex_search_task *task = searcher->task;
    for (uint32_t depth = 1; depth <= task->plan.depth; depth++) {
        if (depth <= atomic_load(&task->finished_depth)) {
            continue;
        }
        if (!answers) {
            follow_answer(searcher);
        }
        /* Once a win is in sight, one search without reductions shows that none is faster. */
        searcher->unreduced = task->plan.full_width || (depth > 1 && sees_ends(searcher, depth));
        searcher->helps_at = answers ? 0 : depth;
        search_depth(searcher, depth);
        if (searcher->overtaken) {
            searcher->overtaken = searcher->stopped = false;
            continue;
        }
        if (depth == 1 && task->plan.whim && !searcher->stopped) {
            add_whims(searcher);
        }
        if (answers && task->draft && (depth == 1 || !searcher->stopped)) {
            flex_candidates_copy(task, task->candidates, task->draft);
        }
        if (searcher->stopped) {
            return searcher->poller->stopped ? FLEX_RUN_ONGOING : FLEX_RUN_NODE_LIMIT;
        }

        if (task->plan.level_nodes < searcher->node_limit) {
            searcher->node_limit = task->plan.level_nodes;
        }
        if (answers) {
            const flex_candidate *best = task->candidates;
            atomic_store(&task->answer,
                         (uint64_t)(best->score + FLEX_SCORE_UNBOUNDED) << 16 | best->origin);
            atomic_store(&task->finished_depth, depth);
            if (flex_announce_depth(task, depth)) {
                return FLEX_RUN_ONGOING;
            }
        }
        if (is_finished(searcher, depth)) {
            return FLEX_RUN_FINISHED;
        }
    }
    return FLEX_RUN_DEPTH_LIMIT;
}

typedef struct outing {
    flex_search_task *task;
    uint32_t ending;
} outing;

static void work(void *shared, uint32_t thread, flex_poller *poller) {
    outing *run = shared;
    flex_searcher *searcher = flex_searcher_start(run->task, thread, poller);
    prepare(searcher);
    const uint32_t ending = deepen(searcher, thread == 0);
    if (thread == 0) {
        run->ending = ending;
        flex_limits_stop(&run->task->limits, FLEX_STOP_DONE);
    }
}

uint32_t flex_run_alpha_beta(flex_search_task *task) {
    flex_search *search = task->search;
    flex_memo_slot *slots = search->arena.bytes;
    const uint32_t lines = (uint32_t)(search->arena.size / FLEX_LINE_BYTES);
    const uint32_t wanted = NEAR_LINES * task->plan.threads;
    const uint32_t near_lines = wanted < lines / 2 ? wanted : lines / 2;
    search->age++;
    task->near_table = (flex_memo_table){slots, near_lines, search->age};
    task->table = (flex_memo_table){slots + (size_t)near_lines * FLEX_MEMO_WAYS, lines - near_lines,
                                    search->age};
    for (uint32_t thread = 1; thread < task->plan.threads; thread++) {
        for (uint32_t i = 0; i < task->count; i++) {
            task->searchers[thread]->candidates[i] = task->candidates[i];
            task->searchers[thread]->candidates[i].line = NULL;
        }
    }
    if (task->draft) {
        flex_candidates_copy(task, task->draft, task->candidates);
        task->searchers[0]->candidates = task->draft;
    }
    outing run = {task, FLEX_RUN_ONGOING};
    flex_run_threads(&task->limits, task->plan.threads, work, &run);
    return run.ending;
}
