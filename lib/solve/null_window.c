#include "solve/null_window.h"

#include "solve/exact.h"

bool flex_has_margin(const flex_task *task) {
    return flex_ends_with_margin(task->engine) && !flex_task_is_endless(task);
}

/* The result is asked on the scale whose details will be wanted next, to share the table. */
static flex_question question_on(const flex_task *task, enum flex_scale scale) {
    if (scale == FLEX_SCALE_RESULT) {
        scale = flex_has_margin(task) ? FLEX_SCALE_MARGIN : FLEX_SCALE_DISTANCE;
    }
    return (flex_question){.scale = scale};
}

static bool loop_tells(const flex_task *task, const void *state, enum flex_scale scale) {
    const flex_exact_solver *loop = flex_exact_loop(task, state);
    return loop && (scale == FLEX_SCALE_RESULT || scale == loop->scale);
}

static bool test(flex_task *task, const void *state, enum flex_scale scale, int32_t gamma,
                 flex_answer *answer) {
    return loop_tells(task, state, scale)
               ? flex_exact_search(task, state, gamma - 1, gamma, answer)
               : flex_prove(task, state, question_on(task, scale), gamma, answer);
}

int32_t flex_scale_score(const flex_proof *proof, enum flex_scale scale) {
    const int32_t outcome = flex_proved_floor(&proof->value);
    return scale == FLEX_SCALE_MARGIN     ? proof->value.margin
           : scale == FLEX_SCALE_DISTANCE ? outcome * (FLEX_SCORE_WIN - (int32_t)proof->value.plies)
                                          : outcome;
}

int32_t flex_scale_after_move(int32_t score, enum flex_scale scale, bool same_mover) {
    score += scale == FLEX_SCALE_DISTANCE ? flex_sign(score) : 0;
    return same_mover ? score : -score;
}

/* For an exact loop that names no move: tests the moves in turn. */
static flex_move try_each_move(flex_task *task, const void *state, enum flex_scale scale,
                               int32_t score) {
    const flex_engine *engine = task->engine;
    const uint32_t mover = engine->hooks->mover(engine->config, state);
    /* The list is made anew each time, since the tests use the same scratch. */
    for (uint32_t i = 0; i < flex_useful_moves(engine->hooks, engine, state, task->moves); i++) {
        const flex_move move = task->moves[i];
        flex_any_state next;
        engine->hooks->apply(engine->config, state, move, &next);
        const bool again = engine->hooks->mover(engine->config, &next) == mover;
        const int32_t needed = flex_scale_after_move(score, scale, again);
        flex_answer answer = {0, FLEX_NO_MOVE};
        if (flex_task_result(task, &next) != FLEX_RESULT_NONE) {
            const flex_proof ending = flex_task_probe(task, &next);
            answer.score = flex_scale_score(&ending, scale);
        } else if (!test(task, &next, scale, again ? needed : needed + 1, &answer)) {
            break;
        }
        if (again ? answer.score >= needed : answer.score <= needed) {
            return move;
        }
    }
    return FLEX_NO_MOVE;
}

flex_move flex_prove_move(flex_task *task, const void *state, enum flex_scale scale,
                          int32_t score) {
    flex_answer answer;
    if (!test(task, state, scale, score, &answer) || answer.score < score) {
        return FLEX_NO_MOVE;
    }
    return answer.best != FLEX_NO_MOVE ? answer.best : try_each_move(task, state, scale, score);
}

void flex_prove_result(flex_task *task, const void *state, flex_proof *proof) {
    const uint32_t mover = proof->value.mover;
    const flex_proved *value = &proof->value;
    flex_answer answer;
    if (flex_proved_kind(value) == FLEX_VALUE_UNKNOWN &&
        loop_tells(task, state, FLEX_SCALE_RESULT)) {
        if (flex_exact_search(task, state, FLEX_WORTH_LOSS, FLEX_WORTH_WIN, &answer)) {
            flex_proved_narrow(&proof->value, mover, flex_sign(answer.score),
                               flex_sign(answer.score));
            proof->best = answer.best;
        }
        return;
    }
    while (!flex_proved_is_exact(&proof->value)) {
        const int32_t gamma = value->at_most[mover];
        if (!test(task, state, FLEX_SCALE_RESULT, gamma, &answer)) {
            return;
        }
        if (answer.score >= gamma) {
            flex_proved_narrow(&proof->value, mover, gamma, gamma);
            proof->best = answer.best;
        } else {
            /* A theory that the search refutes must not keep this loop from ending. */
            const int32_t at_most = flex_sign(answer.score) > value->at_least[mover]
                                        ? flex_sign(answer.score)
                                        : value->at_least[mover];
            flex_proved_narrow(&proof->value, mover, FLEX_WORTH_LOSS, at_most);
        }
    }
}

/* Asks whether the game is decided within so many plies: few at first, which is cheap, and never
 * more than halfway to what is known to be enough. */
static bool search_distance(flex_task *task, const void *state, bool wins, flex_answer *found) {
    int32_t fewest = 1;
    int32_t enough = FLEX_SCORE_WIN;
    while (fewest < enough) {
        const int32_t halfway = (fewest + enough - 1) / 2;
        const int32_t longer = fewest + 1 + (flex_task_is_endless(task) ? 0 : fewest / 2);
        const int32_t plies = longer < halfway ? longer : halfway;
        const int32_t gamma = wins ? FLEX_SCORE_WIN - plies : plies + 1 - FLEX_SCORE_WIN;
        flex_answer answer;
        if (!flex_prove(task, state, question_on(task, FLEX_SCALE_DISTANCE), gamma, &answer)) {
            return false;
        }
        const int32_t bound = FLEX_SCORE_WIN - (wins ? answer.score : -answer.score);
        if (bound > FLEX_SCORE_PLIES) {
            return false;
        }
        *((answer.score >= gamma) == wins ? &enough : &fewest) = bound;
        found->best = answer.score >= gamma ? answer.best : found->best;
    }
    found->score = wins ? FLEX_SCORE_WIN - enough : enough - FLEX_SCORE_WIN;
    return true;
}

/* Steps away from a draw, further each time, and then bisects. */
static bool search_margin(flex_task *task, const void *state, bool wins, flex_answer *found) {
    int32_t least = 1;
    int32_t most = FLEX_SCORE_WIN;
    for (int32_t step = 1; least < most; step += step < FLEX_MAX_EVALUATION ? step : 0) {
        const int32_t halfway = (least + most + 1) / 2;
        const int32_t lead = least + step < halfway ? least + step : halfway;
        const int32_t gamma = wins ? lead : 1 - lead;
        flex_answer answer;
        if (!flex_prove(task, state, question_on(task, FLEX_SCALE_MARGIN), gamma, &answer)) {
            return false;
        }
        *((answer.score >= gamma) == wins ? &least : &most) = wins ? answer.score : -answer.score;
        found->best = answer.score >= gamma ? answer.best : found->best;
    }
    found->score = wins ? least : -least;
    return true;
}

void flex_prove_detail(flex_task *task, const void *state, enum flex_scale scale,
                       flex_proof *proof) {
    const bool is_exact = flex_proved_is_exact(&proof->value);
    const int32_t outcome = flex_proved_floor(&proof->value);
    const bool by_loop = loop_tells(task, state, scale);
    flex_answer found = {0, proof->best};
    if (!is_exact || outcome != FLEX_WORTH_DRAW) {
        const int32_t alpha = is_exact && outcome == FLEX_WORTH_WIN ? 0 : -FLEX_SCORE_INFINITE;
        const int32_t beta = is_exact && outcome == FLEX_WORTH_LOSS ? 0 : FLEX_SCORE_INFINITE;
        if (!(by_loop                      ? flex_exact_search(task, state, alpha, beta, &found)
              : scale == FLEX_SCALE_MARGIN ? search_margin(task, state, outcome > 0, &found)
                                           : search_distance(task, state, outcome > 0, &found))) {
            return;
        }
    }
    if (scale == FLEX_SCALE_MARGIN && !by_loop && task->tables.prover->odd_margin) {
        return;
    }
    flex_proved_narrow(&proof->value, proof->value.mover, flex_sign(found.score),
                       flex_sign(found.score));
    if (by_loop && found.best == FLEX_NO_MOVE && !task->ignores_moves) {
        found.best = try_each_move(task, state, scale, found.score);
        if (found.best == FLEX_NO_MOVE) {
            return;
        }
    }
    proof->best = found.best;
    if (scale == FLEX_SCALE_MARGIN) {
        flex_proved_set_margin(&proof->value, found.score);
    } else if (found.score) {
        flex_proved_set_plies(
            &proof->value, (uint32_t)(FLEX_SCORE_WIN - found.score * flex_sign(found.score)), true);
    }
}
