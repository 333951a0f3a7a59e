#include "solve/best_line.h"

#include "solve/method_choice.h"
#include "solve/null_window.h"

enum { LONGEST_OPEN_LINE = 100 }; /* where play need not end */

typedef struct best_line {
    flex_task *task;
    const flex_proof *proof;
    flex_line_of_play *line;
    enum flex_scale scale; /* on which every move is the best */
    uint32_t most_plies;
    bool is_open; /* it may go round in circles */
    uint64_t hashes[LONGEST_OPEN_LINE + 1];
} best_line;

static enum flex_scale scale_of(const flex_task *task, const flex_proof *proof) {
    const flex_proved *value = &proof->value;
    if (value->flags & FLEX_VALUE_HAS_MARGIN && value->margin) {
        return FLEX_SCALE_MARGIN;
    }
    const bool searches = proof->value.players == 2 && proof->method != FLEX_SOLVER_RETROGRADE &&
                          task->settings.method != FLEX_SOLVER_THEORY;
    return searches && value->flags & FLEX_VALUE_BEST_PLIES && value->plies < FLEX_SCORE_PLIES
               ? FLEX_SCALE_DISTANCE
               : FLEX_SCALE_RESULT;
}

static bool stood_before(best_line *play, const void *state) {
    const uint64_t hash = flex_hash_bytes(state, play->task->engine->state_size);
    play->hashes[play->line->count] = hash;
    uint32_t first = 0;
    while (play->hashes[first] != hash) {
        first++;
    }
    return first < play->line->count;
}

static flex_move best_move(const best_line *play, const void *state, flex_proof *step,
                           int32_t score) {
    if (play->scale != FLEX_SCALE_RESULT) {
        return flex_prove_move(play->task, state, play->scale, score);
    }
    if (step->value.players == 2) {
        step->best = flex_proved_floor(&step->value) >= score ? step->best : FLEX_NO_MOVE;
        flex_proved_settle(&step->value, play->proof->value.result);
    }
    flex_solve_result(play->task, state, 0, step);
    return step->best;
}

static bool play_out(best_line *play, const void *state) {
    flex_task *task = play->task;
    const flex_engine *engine = task->engine;
    flex_line_of_play *line = play->line;
    int32_t score = flex_scale_score(play->proof, play->scale);
    uint32_t mover = play->proof->value.mover;
    flex_any_state here;
    flex_any_state next;
    memcpy(&next, state, engine->state_size);
    while (line->count < play->most_plies) {
        memcpy(&here, &next, engine->state_size);
        engine->hooks->apply(engine->config, &here, line->moves[line->count - 1], &next);
        flex_proof step = flex_task_probe(task, &next);
        if (flex_proved_is_over(&step.value) || (play->is_open && stood_before(play, &next))) {
            break;
        }
        score = flex_scale_after_move(score, play->scale, step.value.mover == mover);
        mover = step.value.mover;
        const flex_move move = best_move(play, &next, &step, score);
        if (move == FLEX_NO_MOVE || !flex_line_push(task->budget, line, move) ||
            flex_poll(&task->poller, 1)) {
            return false;
        }
    }
    return true;
}

bool flex_solve_line(flex_task *task, const void *state, const flex_proof *proof,
                     flex_line_of_play *line) {
    best_line play = {task,
                      proof,
                      line,
                      scale_of(task, proof),
                      UINT32_MAX,
                      false,
                      {flex_hash_bytes(state, task->engine->state_size)}};
    if (proof->method == FLEX_SOLVER_RETROGRADE && proof->value.flags & FLEX_VALUE_HAS_PLIES &&
        play.scale == FLEX_SCALE_RESULT) {
        play.most_plies = proof->value.plies;
    } else if (flex_task_is_endless(task) && play.scale == FLEX_SCALE_RESULT) {
        play.most_plies = LONGEST_OPEN_LINE;
        play.is_open = true;
    }
    /* An open line owes nobody its end, and is not worth a table of its own. */
    const flex_allowance before =
        play.is_open ? flex_task_limit_detail(task) : flex_task_narrow(task, UINT64_MAX, 1);
    const bool tried_table = task->tried_table;
    task->tried_table = true;
    const bool whole = play_out(&play, state);
    task->tried_table = tried_table;
    flex_task_restore(task, before);
    return whole || play.is_open;
}
