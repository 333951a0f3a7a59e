#include "search/alpha_beta.h"

#include "kernels/kernels.h"
#include "knowledge/evaluation.h"

enum {
    PROBE_DEPTH = 3, /* nearer the horizon, probing costs more than it saves */
    QUIET_SIGHT = 16 /* this near the quiet limit, the plies left are part of a position's key */
};

static int32_t likely_loss(const flex_frame *frame) {
    return (int32_t)frame->ply - FLEX_SCORE_LIKELY;
}

/* A win that fails high or a loss that fails low is a true bound, whatever else was guessed. */
static bool is_proved_bound(int32_t score, int32_t alpha, int32_t beta) {
    return flex_score_is_proof(score) && (score > 0 ? score >= beta : score <= alpha);
}

/* Leaves a node with this score. */
static int32_t leave(flex_frame *frame, int32_t score, uint32_t taint) {
    frame->taint = taint;
    return score;
}

static void extend_line(flex_frame *frame, flex_move move) {
    const flex_frame *next = frame + 1;
    FLEX_ASSERT(frame->ply + next->length < FLEX_MAX_PLY);
    frame->line[0] = move;
    memcpy(frame->line + 1, next->line, next->length * sizeof move);
    frame->length = next->length + 1;
}

static flex_move_history *history_at(const flex_searcher *searcher, int32_t depth) {
    return depth <= FLEX_SHALLOW_DEPTH ? searcher->worker->history : searcher->history;
}

/* Leaves a finished game. An ending that depends on the path is no proof for the table. */
static int32_t leave_ending(const flex_root *root, flex_frame *frame, int32_t result,
                            uint32_t taint) {
    if (result < 0) {
        return leave(frame, 0, taint);
    }
    const flex_engine *engine = root->engine;
    const int64_t lead =
        root->margins ? flex_final_margin(engine->hooks, engine, frame->step.state) : 0;
    const int64_t whole = result == 0 ? lead : -lead;
    const int32_t margin = whole < 0                   ? 0
                           : whole < FLEX_SCORE_MARGIN ? (int32_t)whole
                                                       : FLEX_SCORE_MARGIN;
    const int32_t win = taint ? FLEX_SCORE_LIKELY + flex_clamp(margin, 0, FLEX_LIKELY_SPREAD)
                              : flex_score_win(margin, frame->ply);
    return leave(frame, ((uint32_t)result == root->player) == frame->root_side ? win : -win,
                 taint | (margin != whole ? FLEX_TAINT_PATH : 0));
}

/* The game's own term. At a leaf the kernel may have made it already. */
static int32_t own_term(const flex_searcher *searcher, const flex_frame *frame, bool is_leaf) {
    const flex_engine *engine = searcher->engine;
    const flex_search_step *step = &frame->step;
    if (searcher->by_hook) {
        return flex_clamp(is_leaf && searcher->at_leaf & FLEX_STEP_EVALUATION
                              ? step->evaluation
                              : engine->hooks->evaluate(engine->config, step->state),
                          -FLEX_MAX_EVALUATION, FLEX_MAX_EVALUATION);
    }
    const int32_t own = (searcher->root->by_progress ? flex_evaluate_progress : flex_evaluate_for)(
        engine, step->state, searcher->root->player);
    return frame->root_side ? own : -own;
}

/* The game's own term plus the network's. Only a network is slow enough to be worth a cache. */
static int32_t evaluate(const flex_searcher *searcher, const flex_frame *frame, bool is_leaf) {
    const flex_search_step *step = &frame->step;
    if (!searcher->evaluator) {
        return own_term(searcher, frame, is_leaf);
    }
    int32_t evaluation;
    if (!flex_cache_probe(&searcher->cache, step->hash, &evaluation)) {
        evaluation = flex_evaluate_by_network(searcher->evaluator, searcher->engine, step->state,
                                              step->mover, own_term(searcher, frame, is_leaf));
        flex_cache_store(&searcher->cache, step->hash, evaluation);
    }
    return evaluation;
}

/* Past the horizon only the noisy moves are searched, and the mover may stand on the evaluation
 * unless they are forced. */
static int32_t quiescence(flex_searcher *searcher, flex_frame *frame, int32_t depth, int32_t alpha,
                          int32_t beta) {
    const flex_engine *engine = searcher->engine;
    const flex_search_step *step = &frame->step;
    int32_t best = step->forced ? -FLEX_SCORE_INFINITE : evaluate(searcher, frame, true);
    frame->taint = FLEX_TAINT_GUESS;
    if (best >= beta || step->count == 0) {
        return best;
    }
    flex_order_moves(engine, history_at(searcher, depth), frame, FLEX_NO_INDEX);
    for (uint32_t turn = 0; turn < step->count && best < beta && !searcher->worker->stopped;
         turn++) {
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

/* The salt leaves the hash's top half alone, which has picked the bucket that is being fetched. */
static uint64_t key_of(const flex_searcher *searcher, const flex_frame *frame) {
    const uint32_t limit = searcher->engine->quiet_limit;
    const uint32_t left = limit && limit - frame->quiet <= QUIET_SIGHT ? limit - frame->quiet : 0;
    return frame->step.hash ^ (searcher->salt + left * UINT32_C(0x9e3779b1));
}

/* Whether a stored win or loss can be played out before an endless-play rule steps in. */
static bool can_reach_end(const flex_searcher *searcher, const flex_frame *frame, int32_t score) {
    const flex_engine *engine = searcher->engine;
    const uint32_t plies = flex_score_plies(score);
    /* With margins, the distance is only that of the best line. */
    const bool in_time = !engine->quiet_limit || frame->quiet == 0 ||
                         (!searcher->root->margins && frame->quiet + plies <= engine->quiet_limit);
    return frame->ply + plies < FLEX_SCORE_PLIES - FLEX_MAX_PLY && in_time &&
           (!engine->repetition || engine->compared_size == engine->state_size);
}

/* Whether an entry decides a node with a null window below `beta`. Only then do the score and the
 * frame's taint count. */
FLEX_INLINE bool table_cuts(const flex_searcher *searcher, flex_frame *frame, flex_tt_entry entry,
                            int32_t depth, int32_t beta, int32_t *score) {
    *score = flex_score_later(entry.score, (int32_t)frame->ply);
    if (!(entry.flags & (*score >= beta ? FLEX_BOUND_LOWER : FLEX_BOUND_UPPER)) ||
        (flex_score_is_end(entry.score) && !can_reach_end(searcher, frame, entry.score))) {
        return false;
    }
    const bool sure = ((entry.flags & FLEX_TT_COMPLETE) && !searcher->root->draw_rules) ||
                      is_proved_bound(*score, beta - 1, beta);
    frame->taint = sure ? 0 : FLEX_TAINT_GUESS;
    return sure ||
           (entry.depth >= depth && (!searcher->unreduced || entry.flags & FLEX_TT_UNREDUCED));
}

/* Likewise for what the probe has proved. */
static bool probe_cuts(const flex_searcher *searcher, flex_frame *frame, int32_t alpha,
                       int32_t beta, int32_t *score) {
    const flex_engine *engine = searcher->engine;
    flex_proof proof;
    if (!flex_probe(engine->hooks, engine, &searcher->knowledge, frame->step.state, NULL, &proof)) {
        return false;
    }
    const int32_t least = flex_proved_floor(&proof.value);
    const int32_t most = flex_proved_ceiling(&proof.value);
    /* The probe knows nothing of the endless-play rules, under which its win is only likely. */
    const bool is_sure = !searcher->root->draw_rules;
    *score = least == most ? least * (is_sure ? FLEX_SCORE_KNOWN : -likely_loss(frame)) : 0;
    frame->taint = *score || !is_sure ? FLEX_TAINT_GUESS : 0;
    return *score || (least == FLEX_WORTH_DRAW && beta <= 0) ||
           (most == FLEX_WORTH_DRAW && alpha >= 0);
}

static bool is_overtaken(flex_searcher *searcher) {
    if (searcher->helper_depth &&
        searcher->helper_depth <=
            atomic_load_explicit(searcher->finished_depth, memory_order_relaxed)) {
        searcher->overtaken = searcher->worker->stopped = true;
    }
    return searcher->overtaken;
}

static int32_t search_node(flex_searcher *searcher, flex_frame *frame, int32_t depth, int32_t alpha,
                           int32_t beta);

/* Whether a shallow search confirms, by a margin, the side of `beta` that the evaluation is on. */
static bool probcut_holds(flex_searcher *searcher, flex_frame *frame, int32_t depth,
                          int32_t evaluation, int32_t beta) {
    if (!flex_probcut_applies(searcher->engine, depth) || !searcher->futility.error) {
        return false;
    }
    const bool high = evaluation >= beta;
    const int32_t margin = flex_probcut_margin(&searcher->futility, depth);
    const int32_t bound = high ? beta + margin : beta - margin;
    if (flex_abs(bound) >= FLEX_MAX_EVALUATION) {
        return false;
    }
    const int32_t shallow = flex_probcut_depth(depth);
    const int32_t score =
        shallow > 0 ? search_node(searcher, frame, shallow, bound - 1, bound) : evaluation;
    return (score >= bound) == high;
}

static bool is_mid_exchange(const flex_engine *engine, const void *state) {
    return engine->kernels && engine->kernels->is_mid_exchange &&
           engine->kernels->is_mid_exchange(engine->config, state);
}

/* The node function. The frame holds an unfinished position and its useful moves. Beside the score
 * it leaves a taint in the frame, which tells whether the score is a guess (see alpha_beta.h); a
 * child's is in frame[1]. */
static int32_t search_node(flex_searcher *searcher, flex_frame *frame, int32_t depth, int32_t alpha,
                           int32_t beta) {
    const flex_engine *engine = searcher->engine;
    const flex_search_step *step = &frame->step;
    const bool null_window = beta == alpha + 1;
    const bool selective = !searcher->unreduced;
    int32_t score;
    FLEX_ASSERT(depth > 0 && alpha < beta && step->count > 0);

    /* 1. Mate distance pruning: no move could end the game soon enough to matter. */
    const int32_t soonest = flex_score_win(0, frame->ply + 1);
    if (!searcher->root->margins && (soonest <= alpha || -soonest >= beta)) {
        return leave(frame, soonest <= alpha ? soonest : -soonest, 0);
    }

    /* 2. The transposition table. An open window is searched anyway, so that its line is whole. */
    const uint64_t key = key_of(searcher, frame);
    const flex_tt_entry entry = flex_tt_probe(&searcher->tt, key, depth);
    if (null_window && table_cuts(searcher, frame, entry, depth, beta, &score)) {
        return score;
    }

    /* 3. What is proved without a search: theory and tables. */
    if (depth >= PROBE_DEPTH && selective && probe_cuts(searcher, frame, alpha, beta, &score)) {
        return score;
    }

    /* 4. Futility pruning, ProbCut, and less depth for a node that is new. */
    const bool forced = step->count == 1 || is_mid_exchange(engine, step->state);
    const bool evaluates = null_window && selective && !forced &&
                           (searcher->evaluator || searcher->by_hook) &&
                           flex_abs(beta) < FLEX_MAX_EVALUATION;
    const int32_t evaluation = evaluates ? evaluate(searcher, frame, false) : 0;
    const bool counts = evaluates && depth <= FLEX_FUTILITY_DEPTH && depth <= (int32_t)frame->ply;
    const uint32_t kind = counts ? flex_futility_kind(depth, evaluation, beta) : 0;
    if ((counts && flex_is_futile(&searcher->futility, kind)) ||
        (evaluates && probcut_holds(searcher, frame, depth, evaluation, beta))) {
        return leave(frame, evaluation >= beta ? beta : alpha, FLEX_TAINT_GUESS);
    }
    depth -= selective && engine->players == 2 && depth >= FLEX_NEW_NODE_DEPTH &&
             entry.move == FLEX_NO_INDEX && step->count > 1;

    /* 5. The moves. An only move costs no depth. */
    const int32_t next_depth = depth - (step->count > 1);
    flex_move_history *history = history_at(searcher, depth);
    flex_picker picker = {.first = entry.move};
    flex_tt_entry found = {-FLEX_SCORE_INFINITE, entry.move, depth, FLEX_BOUND_UPPER};
    uint32_t taint = 0;
    for (uint32_t index;
         (index = flex_next_move(&picker, engine, history, frame)) != FLEX_NO_INDEX;) {
        const flex_move move = step->moves[index];

        /* 5a. Only a move that threads share has a mark. Another thread may have settled the
         * node meanwhile, or be on this move. */
        const uint64_t mark = picker.turn ? flex_busy_mark_of(searcher, frame, move, depth) : 0;
        if (mark &&
            (is_overtaken(searcher) ||
             (null_window && table_cuts(searcher, frame, flex_tt_probe(&searcher->tt, key, depth),
                                        depth, beta, &score)))) {
            return searcher->overtaken ? 0 : score;
        }
        if (mark && flex_is_busy(searcher->busy, mark) && flex_defer_move(&picker)) {
            continue;
        }

        /* 5b. The first move gets the whole window, and a later one only if it beats alpha. */
        bool in_full = picker.turn == 0;
        if (!in_full) {
            score = flex_scout_move(searcher, frame, move, mark, forced ? 0 : picker.turn,
                                    next_depth, alpha);
            in_full = score > alpha && score < beta;
        }
        if (in_full) {
            score = flex_search_move(searcher, frame, move, next_depth, alpha, beta);
        }
        if (searcher->worker->stopped) {
            return 0;
        }

        /* 5c. A better move, or a cut-off. */
        taint |= frame[1].taint;
        found.score = score > found.score ? score : found.score;
        found.move = score > alpha ? index : found.move;
        if (score >= beta) {
            found.flags = FLEX_BOUND_LOWER;
            taint = frame[1].taint;
            flex_order_learn(history, frame, move, picker.turn, depth);
            break;
        }
        if (score > alpha) {
            found.flags = FLEX_BOUND_EXACT;
            alpha = score;
            extend_line(frame, move);
        }
        /* With three players or more, an opponent near the horizon tries only one move. */
        if (selective && flex_plays_one_move(engine->players, frame, depth)) {
            taint |= FLEX_TAINT_GUESS;
            found.score = found.score <= -FLEX_SCORE_KNOWN ? likely_loss(frame) : found.score;
            break;
        }
    }

    /* 6. Learn from the result, and store it. */
    score = found.score;
    if (counts) {
        flex_futility_note(&searcher->futility, kind, flex_abs(evaluation - beta),
                           (score >= beta) != (evaluation >= beta));
    }
    found.score = flex_score_later(score, -(int32_t)frame->ply); /* as seen from this node */
    found.flags |= (taint ? 0 : FLEX_TT_COMPLETE) | (selective ? 0 : FLEX_TT_UNREDUCED);
    flex_tt_store(&searcher->tt, key, found);
    return leave(frame, score, taint);
}

/* The score of the position that a move has just led to, for its own side to move. */
static int32_t search_position(flex_searcher *searcher, flex_frame *frame, int32_t depth,
                               int32_t alpha, int32_t beta) {
    const flex_root *root = searcher->root;
    const flex_engine *engine = searcher->engine;
    const void *state = frame->step.state;
    if (frame->step.over) {
        const char *reason;
        return leave_ending(root, frame, flex_final_result(engine->hooks, engine, state, &reason),
                            0);
    }
    const enum flex_draw_state draw =
        root->draw_rules ? flex_apply_draw_rules(root, frame) : FLEX_DRAW_NONE;
    if (draw != FLEX_DRAW_NONE) {
        /* What is best once is best again, so a cycle is scored as the ending that it leads to. */
        return leave_ending(root, frame, flex_endless_result(engine->hooks, engine, state),
                            draw == FLEX_DRAW_ENDED ? FLEX_TAINT_PATH : FLEX_TAINT_GUESS);
    }
    return depth > 0 ? search_node(searcher, frame, depth, alpha, beta)
                     : quiescence(searcher, frame, depth, alpha, beta);
}

int32_t flex_search_move(flex_searcher *searcher, flex_frame *parent, flex_move move, int32_t depth,
                         int32_t alpha, int32_t beta) {
    flex_worker *worker = searcher->worker;
    flex_frame *frame = parent + 1;
    FLEX_ASSERT(parent->ply < FLEX_MAX_PLY);
    frame->length = 0;
    if (flex_worker_must_stop(worker, 1)) {
        return 0;
    }
    frame->step.moves = parent->step.moves + parent->step.count;
    frame->keys = parent->keys + parent->step.count;
    if (frame->ply == FLEX_MAX_PLY || frame->step.moves > worker->last_list) {
        searcher->cramped = true;
        depth = -searcher->quiescence;
    }
    const uint32_t wanted = depth > 0                       ? FLEX_STEP_MOVES
                            : depth > -searcher->quiescence ? searcher->at_leaf | FLEX_STEP_NOISY
                                                            : searcher->at_leaf;
    frame->step.table = flex_tt_part(&searcher->tt, depth);
    worker->kernels->step(searcher->engine, parent->step.state, move, wanted, &frame->step);
    frame->root_side = frame->step.mover == searcher->root->player;
    const bool turns = frame->root_side != parent->root_side;
    const int32_t score =
        search_position(searcher, frame, depth, turns ? -beta : alpha, turns ? -alpha : beta);
    const int32_t gain = turns ? -score : score;
    frame->taint = is_proved_bound(gain, alpha, beta) ? 0 : frame->taint;
    return gain;
}

int32_t flex_scout_move(flex_searcher *searcher, flex_frame *parent, flex_move move, uint64_t mark,
                        uint32_t turn, int32_t depth, int32_t alpha) {
    /* Another thread's failure counts only among guesses: proofs go through the table. */
    if (mark && !searcher->unreduced && !flex_score_is_proof(alpha) &&
        flex_busy_failed(searcher->busy, mark, alpha)) {
        return leave(parent + 1, alpha, FLEX_TAINT_GUESS);
    }
    if (mark) {
        flex_busy_mark(searcher->busy, mark);
    }
    const int32_t reduction =
        searcher->unreduced ? 0 : flex_reduction(searcher->engine->players, parent, turn, depth);
    int32_t score = flex_search_move(searcher, parent, move, depth - reduction, alpha, alpha + 1);
    if (reduction && score > alpha && !searcher->worker->stopped) {
        score = flex_search_move(searcher, parent, move, depth, alpha, alpha + 1);
    }
    if (mark && score <= alpha && !searcher->worker->stopped &&
        parent[1].taint & FLEX_TAINT_GUESS) {
        flex_busy_fail(searcher->busy, mark, alpha);
    } else if (mark) {
        flex_busy_clear(searcher->busy, mark);
    }
    return score;
}
