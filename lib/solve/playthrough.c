/* Playing a proved value out, move by move. */
#include "kernels/proof.h"
#include "solve/contest.h"
#include "solve/scores.h"

enum { LONGEST_OPEN_LINE = 100 }; /* where play need not end */

typedef struct playthrough {
    flex_task *task;
    const flex_verdict *verdict;
    flex_line_of_play *line;
    enum flex_scale scale; /* on which every move is the best */
    uint32_t most_plies;
    bool is_open; /* it may go round in circles */
    uint64_t hashes[LONGEST_OPEN_LINE + 1];
} playthrough;

static enum flex_scale scale_of(const flex_task *task, const flex_verdict *verdict) {
    const flex_value *value = &verdict->value;
    if (value->flags & FLEX_VALUE_HAS_MARGIN && value->margin) {
        return FLEX_SCALE_MARGIN;
    }
    const bool searches = verdict->players == 2 && verdict->method != FLEX_SOLVER_RETROGRADE &&
                          task->settings.method != FLEX_SOLVER_THEORY;
    return searches && value->flags & FLEX_VALUE_BEST_PLIES && value->plies < FLEX_PROOF_FARTHEST
               ? FLEX_SCALE_DISTANCE
               : FLEX_SCALE_RESULT;
}

static bool stood_before(playthrough *play, const void *state) {
    const uint64_t hash = flex_hash_bytes(state, play->task->engine->state_size);
    play->hashes[play->line->count] = hash;
    uint32_t first = 0;
    while (play->hashes[first] != hash) {
        first++;
    }
    return first < play->line->count;
}

static flex_move best_move(const playthrough *play, const void *state, flex_verdict *step,
                           int32_t score) {
    if (play->scale != FLEX_SCALE_RESULT) {
        return flex_prove_move(play->task, state, play->scale, score);
    }
    if (step->players == 2) {
        step->best = flex_verdict_floor(step) >= score ? step->best : FLEX_NO_MOVE;
        flex_verdict_settle(step, play->verdict->value.result);
    }
    flex_contest_judge(play->task, state, 0, step);
    return step->best;
}

static bool play_out(playthrough *play, const void *state) {
    flex_task *task = play->task;
    const flex_engine *engine = task->engine;
    flex_line_of_play *line = play->line;
    int32_t score = flex_scale_score(play->verdict, play->scale);
    uint32_t mover = play->verdict->mover;
    flex_any_state here;
    flex_any_state next;
    memcpy(&next, state, engine->state_size);
    while (line->count < play->most_plies) {
        memcpy(&here, &next, engine->state_size);
        engine->hooks->apply(engine->config, &here, line->moves[line->count - 1], &next);
        flex_verdict step = flex_verdict_at_sight(task, &next);
        if (flex_verdict_is_over(&step) || (play->is_open && stood_before(play, &next))) {
            break;
        }
        score = flex_scale_after_move(score, play->scale, step.mover == mover);
        mover = step.mover;
        const flex_move move = best_move(play, &next, &step, score);
        if (move == FLEX_NO_MOVE || !flex_line_push(task->budget, line, move) ||
            flex_poll(&task->poller, 1)) {
            return false;
        }
    }
    return true;
}

bool flex_contest_line(flex_task *task, const void *state, const flex_verdict *verdict,
                       flex_line_of_play *line) {
    playthrough play = {task,
                        verdict,
                        line,
                        scale_of(task, verdict),
                        UINT32_MAX,
                        false,
                        {flex_hash_bytes(state, task->engine->state_size)}};
    if (verdict->method == FLEX_SOLVER_RETROGRADE && verdict->value.flags & FLEX_VALUE_HAS_PLIES &&
        play.scale == FLEX_SCALE_RESULT) {
        play.most_plies = verdict->value.plies;
    } else if (flex_task_is_endless(task) && play.scale == FLEX_SCALE_RESULT) {
        play.most_plies = LONGEST_OPEN_LINE;
        play.is_open = true;
    }
    /* An open line owes nobody its end, and is not worth a table of its own. */
    const flex_allowance before =
        play.is_open ? flex_task_be_modest(task) : flex_task_narrow(task, UINT64_MAX, 1);
    const bool tried_table = task->tried_table;
    task->tried_table = true;
    const bool whole = play_out(&play, state);
    task->tried_table = tried_table;
    flex_task_restore(task, before);
    return whole || play.is_open;
}
