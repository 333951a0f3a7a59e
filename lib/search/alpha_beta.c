/* Principal variation search below the root.
 *
 * A win or loss outside the range of guesses is always a proof: reductions only shorten lines,
 * and wherever moves are left out or the history decides, the score is kept among the guesses. */
#include "search/claim.h"
#include "search/select.h"

enum {
    THEORY_DEPTH = 3, /* nearer the horizon, asking costs more than it saves */
    QUIET_SIGHT = 16  /* this near the quiet limit, the plies left are part of a position's key */
};

/* An inner node's window, and the best that its moves have brought so far. */
typedef struct node {
    flex_memo_slot *slots;
    uint64_t key;
    int32_t depth;
    int32_t alpha;
    int32_t beta;
    int32_t best;
    uint32_t best_move;
    uint32_t bound;
    uint32_t taint;
} node;

static int32_t likely_loss(const flex_frame *frame) {
    return (int32_t)frame->ply - FLEX_SCORE_LIKELY;
}

/* A win that fails high or a loss that fails low is a true bound, whatever else was guessed. */
static bool is_proved_bound(int32_t score, int32_t alpha, int32_t beta) {
    return flex_score_is_proof(score) && (score > 0 ? score >= beta : score <= alpha);
}

static void extend_line(flex_frame *frame, flex_move move) {
    const flex_frame *next = frame + 1;
    frame->line[0] = move;
    memcpy(frame->line + 1, next->line, next->length * sizeof move);
    frame->length = next->length + 1;
}

/* The score of an ending. One that depends on the path is no proof for the table. */
static int32_t score_ending(const flex_search_task *task, const flex_frame *frame, int32_t result,
                            bool by_rules) {
    if (result < 0) {
        return 0;
    }
    const flex_engine *engine = task->engine;
    int32_t margin = 0;
    if (task->margins) {
        margin = flex_clamp(flex_final_margin(engine->hooks, engine, frame->step.state),
                            -FLEX_SCORE_MARGIN, FLEX_SCORE_MARGIN);
        margin = result == 0 ? margin : -margin;
    }
    const int32_t win = by_rules ? flex_score_win(margin, frame->ply) : FLEX_SCORE_LIKELY + margin;
    return ((uint32_t)result == task->player) == frame->ours ? win : -win;
}

static int32_t evaluate(const flex_searcher *searcher, const flex_frame *frame) {
    if (searcher->at_leaf & FLEX_STEP_EVALUATION) {
        return flex_clamp(frame->step.evaluation, -FLEX_MAX_EVALUATION, FLEX_MAX_EVALUATION);
    }
    const int32_t value =
        flex_evaluate_for(searcher->engine, frame->step.state, searcher->task->player);
    return frame->ours ? value : -value;
}

static int32_t search_noisy(flex_searcher *searcher, flex_frame *frame, int32_t depth,
                            int32_t alpha, int32_t beta) {
    const flex_engine *engine = searcher->engine;
    const flex_search_step *step = &frame->step;
    int32_t best = step->forced ? -FLEX_SCORE_UNBOUNDED : evaluate(searcher, frame);
    frame->taint = FLEX_TAINT_GUESS;
    if (best >= beta || step->count == 0) {
        return best;
    }
    flex_order_moves(searcher, frame, FLEX_MEMO_NO_MOVE, depth);
    for (uint32_t turn = 0; turn < step->count && best < beta && !searcher->stopped; turn++) {
        const flex_move move = step->moves[flex_order_pick(frame, turn)];
        alpha = best > alpha ? best : alpha;
        const int32_t score = flex_search_move(searcher, frame, move, depth - 1, alpha, beta);
        best = score > best ? score : best;
        if (score > alpha && score < beta) {
            extend_line(frame, move);
        }
    }
    /* That the other moves are not worth playing is the game's opinion, and no proof. */
    if (best <= -FLEX_SCORE_KNOWN &&
        flex_count_moves(engine->hooks, engine, step->state, step->moves) != step->count) {
        return likely_loss(frame);
    }
    return best;
}

/* Whether a stored win or loss can be played out before an endless-play rule steps in. */
static bool can_reach_end(const flex_searcher *searcher, const flex_frame *frame, int32_t score) {
    const flex_engine *engine = searcher->engine;
    const uint32_t plies = flex_score_plies(score);
    /* With margins, the distance is only that of the best line. */
    const bool in_time = !engine->quiet_limit || frame->quiet == 0 ||
                         (!searcher->task->margins && frame->quiet + plies <= engine->quiet_limit);
    return frame->ply + plies < FLEX_SCORE_PLIES - FLEX_MAX_PLY && in_time &&
           (!engine->repetition || engine->compared_size == engine->state_size);
}

/* True if the memo decides the node, which then has its score and taint. */
static bool recall(const flex_searcher *searcher, const flex_frame *frame, node *n,
                   flex_memo memo) {
    const int32_t score = flex_score_later(memo.score, (int32_t)frame->ply);
    const bool high = score >= n->beta;
    if (!(memo.flags & (high ? FLEX_BOUND_LOWER : FLEX_BOUND_UPPER)) ||
        (!high && score > n->alpha) ||
        (flex_score_is_end(memo.score) && !can_reach_end(searcher, frame, memo.score))) {
        return false;
    }
    const bool complete = (memo.flags & FLEX_MEMO_COMPLETE) && !searcher->task->endless;
    const bool proof = is_proved_bound(score, n->alpha, n->beta);
    const bool deep_enough =
        memo.depth >= n->depth && (!searcher->unreduced || (memo.flags & FLEX_MEMO_UNREDUCED));
    if (!complete && !deep_enough && !proof) {
        return false;
    }
    n->best = score;
    n->taint = complete || proof ? 0 : FLEX_TAINT_GUESS;
    return true;
}

/* True if no move could end the game soon enough to matter. */
static bool is_too_late(const flex_frame *frame, node *n) {
    const int32_t soonest = flex_score_win(0, frame->ply + 1);
    if (soonest > n->alpha && -soonest < n->beta) {
        return false;
    }
    n->best = soonest <= n->alpha ? soonest : -soonest;
    return true;
}

static bool ask_theory(const flex_searcher *searcher, const flex_frame *frame, node *n) {
    const flex_engine *engine = searcher->engine;
    const flex_theory theory = flex_ask_theory(engine->hooks, engine, frame->step.state);
    if (theory.at_least == FLEX_WORTH_WIN || theory.at_most == FLEX_WORTH_LOSS) {
        n->best = theory.at_least * FLEX_SCORE_KNOWN;
        n->taint = FLEX_TAINT_GUESS;
        return true;
    }
    if ((theory.at_least == FLEX_WORTH_DRAW && n->beta <= 0) ||
        (theory.at_most == FLEX_WORTH_DRAW && n->alpha >= 0)) {
        n->best = 0;
        return true;
    }
    return false;
}

int32_t flex_scout_move(flex_searcher *searcher, flex_frame *parent, flex_move move, uint32_t turn,
                        int32_t depth, int32_t alpha) {
    const int32_t saved = flex_reduction(searcher, parent, turn, depth);
    const int32_t score = flex_search_move(searcher, parent, move, depth - saved, alpha, alpha + 1);
    return saved && score > alpha && !searcher->stopped
               ? flex_search_move(searcher, parent, move, depth, alpha, alpha + 1)
               : score;
}

/* Searches one move of a node. True if that ends the node. */
static bool try_move(flex_searcher *searcher, flex_frame *frame, node *n, uint32_t index,
                     uint32_t turn) {
    const flex_move move = frame->step.moves[index];
    /* An only move costs no depth. */
    const int32_t depth = n->depth - (frame->step.count > 1);
    int32_t score = 0;
    if (turn > 0) {
        const flex_claim claim = flex_claim_of(searcher->task, frame, move, n->depth);
        score = flex_scout_claimed(searcher, frame, claim, move, turn, depth, n->alpha);
    }
    if (turn == 0 || (score > n->alpha && score < n->beta)) {
        score = flex_search_move(searcher, frame, move, depth, n->alpha, n->beta);
    }
    if (searcher->stopped) {
        return true;
    }
    n->taint |= frame[1].taint;
    n->best = score > n->best ? score : n->best;
    if (score <= n->alpha) {
        return false;
    }
    n->best_move = index;
    if (score >= n->beta) {
        n->bound = FLEX_BOUND_LOWER;
        n->taint = frame[1].taint;
        flex_order_learn(searcher, frame, move, turn, n->depth);
        return true;
    }
    n->bound = FLEX_BOUND_EXACT;
    n->alpha = score;
    extend_line(frame, move);
    return false;
}

/* False if the node's score is not this thread's to store. */
static bool try_moves(flex_searcher *searcher, flex_frame *frame, node *n) {
    const flex_search_step *step = &frame->step;
    const bool remembered = n->best_move < step->count;
    const uint32_t first = n->best_move;
    if (!remembered) {
        flex_order_moves(searcher, frame, first, n->depth);
    }
    if (try_move(searcher, frame, n, remembered ? first : flex_order_pick(frame, 0), 0)) {
        return true;
    }
    if (flex_plays_one_move(searcher, frame, n->depth)) {
        n->taint |= FLEX_TAINT_GUESS;
        n->best = n->best <= -FLEX_SCORE_KNOWN ? likely_loss(frame) : n->best;
        return true;
    }
    if (remembered && step->count > 1) {
        flex_order_moves(searcher, frame, first, n->depth);
        flex_order_pick(frame, 0);
    }
    const bool shared = searcher->task->claims && n->depth >= FLEX_SHARED_DEPTH;
    uint64_t put_off = 0; /* a bit for each turn */
    for (uint32_t next = 1; next < step->count || put_off; next++) {
        const bool fresh = next < step->count;
        const uint32_t turn = fresh ? next : flex_pop(&put_off);
        const uint32_t index =
            fresh ? flex_order_pick(frame, turn) : frame->keys[turn] & FLEX_KEY_INDEX;
        if (shared) {
            if (searcher->helps_at &&
                searcher->helps_at <=
                    atomic_load_explicit(&searcher->task->finished_depth, memory_order_relaxed)) {
                searcher->overtaken = searcher->stopped = true;
                return false;
            }
            if (n->beta == n->alpha + 1 && n->bound == FLEX_BOUND_UPPER &&
                recall(searcher, frame, n, flex_memo_find(n->slots, n->key))) {
                return false;
            }
            const flex_claim claim =
                flex_claim_of(searcher->task, frame, step->moves[index], n->depth);
            if (fresh && turn < 64 &&
                flex_claim_read(searcher, claim, n->alpha) == FLEX_CLAIM_BUSY) {
                put_off |= flex_bit(turn);
                continue;
            }
        }
        if (try_move(searcher, frame, n, index, turn)) {
            break;
        }
    }
    return true;
}

static uint64_t key_of(const flex_searcher *searcher, const flex_frame *frame) {
    const uint32_t limit = searcher->engine->quiet_limit;
    const uint64_t left = limit && limit - frame->quiet <= QUIET_SIGHT ? limit - frame->quiet : 0;
    return frame->step.hash ^ (searcher->salt + left * UINT64_C(0x9e3779b97f4a7c15));
}

static const flex_memo_table *table_for(const flex_searcher *searcher, int32_t depth) {
    return depth <= FLEX_NEAR_DEPTH ? &searcher->task->near_table : &searcher->task->table;
}

/* Searches a node that nothing has decided, and remembers it. */
static void settle(flex_searcher *searcher, flex_frame *frame, node *n) {
    bool high = false;
    flex_odds *odds =
        n->beta == n->alpha + 1 ? flex_odds_of(searcher, frame, n->depth, n->beta, &high) : NULL;
    if (odds && flex_odds_are_long(searcher, odds)) {
        n->best = high ? n->beta : n->alpha;
        n->taint = FLEX_TAINT_GUESS;
        return;
    }
    if (!try_moves(searcher, frame, n) || searcher->stopped) {
        return;
    }
    if (odds) {
        flex_odds_note(searcher, odds, (n->best >= n->beta) != high);
    }
    const uint32_t flags = n->bound | (n->taint ? 0 : FLEX_MEMO_COMPLETE) |
                           (searcher->unreduced ? FLEX_MEMO_UNREDUCED : 0);
    const int32_t score = flex_score_later(n->best, -(int32_t)frame->ply);
    flex_memo_store(n->slots, n->key, (flex_memo){score, n->best_move, n->depth, flags},
                    searcher->task->table.age);
}

static int32_t search_node(flex_searcher *searcher, flex_frame *frame, int32_t depth, int32_t alpha,
                           int32_t beta) {
    node n = {.slots = flex_memo_line(table_for(searcher, depth), frame->step.hash),
              .key = key_of(searcher, frame),
              .depth = depth,
              .alpha = alpha,
              .beta = beta,
              .best = -FLEX_SCORE_UNBOUNDED,
              .bound = FLEX_BOUND_UPPER};
    flex_memo memo = flex_memo_find(n.slots, n.key);
    if (!memo.flags && depth > FLEX_NEAR_DEPTH) {
        memo = flex_memo_find(flex_memo_line(&searcher->task->near_table, frame->step.hash), n.key);
    }
    n.best_move = memo.move;
    /* An open window is searched whatever the table says, so that its line is whole. */
    const bool decided = (!searcher->task->margins && is_too_late(frame, &n)) ||
                         (beta == alpha + 1 && recall(searcher, frame, &n, memo)) ||
                         (searcher->asks_theory && depth >= THEORY_DEPTH && !searcher->unreduced &&
                          ask_theory(searcher, frame, &n));
    if (!decided) {
        settle(searcher, frame, &n);
    }
    frame->taint = n.taint;
    return n.best;
}

static int32_t search_frame(flex_searcher *searcher, flex_frame *frame, int32_t depth,
                            int32_t alpha, int32_t beta) {
    const flex_search_task *task = searcher->task;
    const flex_engine *engine = searcher->engine;
    if (frame->step.over) {
        const char *reason;
        frame->taint = 0;
        return score_ending(task, frame,
                            flex_final_result(engine->hooks, engine, frame->step.state, &reason),
                            true);
    }
    const enum flex_standing standing =
        task->endless ? flex_path_judge(task, frame) : FLEX_STANDING_OPEN;
    if (standing != FLEX_STANDING_OPEN) {
        /* What is best once is best again, so a circle is scored as the ending that it leads to. */
        frame->taint = standing == FLEX_STANDING_ENDED ? FLEX_TAINT_PATH : FLEX_TAINT_GUESS;
        return score_ending(task, frame,
                            flex_endless_result(engine->hooks, engine, frame->step.state), false);
    }
    return depth > 0 ? search_node(searcher, frame, depth, alpha, beta)
                     : search_noisy(searcher, frame, depth, alpha, beta);
}

int32_t flex_search_move(flex_searcher *searcher, flex_frame *parent, flex_move move, int32_t depth,
                         int32_t alpha, int32_t beta) {
    const flex_search_task *task = searcher->task;
    flex_frame *frame = parent + 1;
    frame->length = 0;
    if (flex_searcher_tick(searcher, 1)) {
        return 0;
    }
    frame->step.moves = parent->step.moves + parent->step.count;
    frame->keys = parent->keys + parent->step.count;
    if (frame->ply == FLEX_MAX_PLY || frame->step.moves > searcher->last_list) {
        searcher->cramped = true;
        depth = -task->plan.quiescence;
    }
    const uint32_t wanted = depth > 0                        ? FLEX_STEP_MOVES
                            : depth > -task->plan.quiescence ? searcher->at_leaf | FLEX_STEP_NOISY
                                                             : searcher->at_leaf;
    frame->step.table = (const char *)table_for(searcher, depth)->slots;
    frame->step.table_lines = table_for(searcher, depth)->lines;
    task->kernels->step(searcher->engine, parent->step.state, move, wanted, &frame->step);
    frame->ours = frame->step.mover == task->player;
    const bool turns = frame->ours != parent->ours;
    const int32_t score =
        search_frame(searcher, frame, depth, turns ? -beta : alpha, turns ? -alpha : beta);
    const int32_t gain = turns ? -score : score;
    frame->taint = is_proved_bound(gain, alpha, beta) ? 0 : frame->taint;
    return gain;
}
