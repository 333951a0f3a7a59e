/* The moves that a search chooses among, and what is known of each. */
#include "search/searcher.h"

flex_move_verdict flex_move_verdict_of(const flex_search_task *task, int32_t result) {
    if (result == FLEX_RESULT_NONE) {
        return (flex_move_verdict){FLEX_WORTH_LOSS, FLEX_WORTH_WIN, FLEX_RESULT_NONE, 0, 0, 0};
    }
    const int16_t brings = (int16_t)flex_outcome_for(result, task->player);
    return (flex_move_verdict){brings, brings, (int16_t)result, 0, 0, 0};
}

int32_t flex_move_verdict_score(flex_move_verdict verdict) {
    if (verdict.at_least != verdict.at_most) {
        return 0;
    }
    const int32_t margin = verdict.flags & FLEX_VALUE_HAS_MARGIN ? verdict.margin : 0;
    const bool near = (verdict.flags & FLEX_VALUE_HAS_PLIES) && verdict.plies < FLEX_SCORE_PLIES;
    return verdict.at_least *
           flex_score_win(verdict.at_least * margin, near ? verdict.plies : FLEX_SCORE_PLIES - 1);
}

void flex_candidate_prove(flex_candidate *candidate, flex_move_verdict verdict) {
    flex_move_verdict *known = &candidate->verdict;
    if (known->result == FLEX_RESULT_NONE && verdict.result == FLEX_RESULT_NONE) {
        known->at_least = (int16_t)flex_clamp(verdict.at_least, known->at_least, known->at_most);
        known->at_most = (int16_t)flex_clamp(verdict.at_most, known->at_least, known->at_most);
    } else if (verdict.result != FLEX_RESULT_NONE && verdict.flags >= known->flags) {
        *known = verdict;
    }
}

void flex_candidate_guess(flex_candidate *candidate, int32_t evaluation) {
    candidate->guessed = true;
    candidate->evaluation = flex_clamp(evaluation, -FLEX_MAX_EVALUATION, FLEX_MAX_EVALUATION);
    candidate->expected = flex_expectation(candidate->evaluation);
}

void flex_candidate_follow(const flex_search_task *task, flex_candidate *candidate,
                           const flex_move *line, uint32_t length) {
    if (candidate->line) {
        candidate->length = (uint16_t)(length < task->line_room ? length : task->line_room);
        memcpy(candidate->line, line, candidate->length * sizeof *line);
    }
}

flex_candidate *flex_candidates_find(const flex_search_task *task, flex_move move) {
    for (uint32_t i = 0; i < task->count; i++) {
        if (task->candidates[i].move == move) {
            return &task->candidates[i];
        }
    }
    return NULL;
}

void flex_candidates_copy(const flex_search_task *task, flex_candidate *to,
                          const flex_candidate *from) {
    flex_move *lines = (flex_move *)(to + task->count);
    for (uint32_t i = 0; i < task->count; i++) {
        to[i] = from[i];
        to[i].line = lines + (size_t)i * task->line_room;
        flex_candidate_follow(task, &to[i], from[i].line, from[i].length);
    }
}

static void insert(flex_candidate *candidates, uint32_t index, uint32_t gap) {
    const flex_candidate rising = candidates[index];
    for (; index >= gap && candidates[index - gap].score < rising.score; index -= gap) {
        candidates[index] = candidates[index - gap];
    }
    candidates[index] = rising;
}

void flex_candidates_promote(flex_candidate *candidates, uint32_t index) {
    insert(candidates, index, 1);
}

void flex_candidates_choose(const flex_search_task *task, flex_candidate *chosen) {
    chosen->score = INT32_MAX;
    insert(task->candidates, (uint32_t)(chosen - task->candidates), 1);
}

/* Shell's sort: it needs no memory, and orders equal moves alike on every platform. */
void flex_candidates_sort(flex_candidate *candidates, uint32_t count) {
    static const uint32_t gaps[] = {701, 132, 23, 4, 1};
    for (size_t pass = 0; pass < sizeof gaps / sizeof *gaps; pass++) {
        for (uint32_t i = gaps[pass]; i < count; i++) {
            insert(candidates, i, gaps[pass]);
        }
    }
}

/* A move that ends the game needs no search. */
static void judge_ending(const flex_search_task *task, flex_candidate *candidate,
                         flex_frame *root) {
    const flex_engine *engine = task->engine;
    const int32_t result = flex_path_play(task, root, candidate->move);
    candidate->verdict = flex_move_verdict_of(task, result);
    if (result == FLEX_RESULT_NONE) {
        return;
    }
    candidate->verdict.plies = 1;
    candidate->verdict.flags = FLEX_VALUE_HAS_PLIES | FLEX_VALUE_BEST_PLIES;
    if (task->margins) {
        const int32_t lead = flex_final_margin(engine->hooks, engine, root[1].step.state);
        candidate->verdict.margin = task->player == 0 ? lead : -lead;
        candidate->verdict.flags |= FLEX_VALUE_HAS_MARGIN;
    }
    candidate->score = flex_move_verdict_score(candidate->verdict);
}

void flex_candidates_list(flex_search_task *task) {
    const flex_engine *engine = task->engine;
    flex_frame *root = flex_searcher_start(task, 0, NULL)->frames;
    flex_move *moves = root->step.moves + engine->max_moves;
    int32_t *ranks = (int32_t *)root->keys;
    /* Only a failing hook changes its answer, and the limits will hear of that. */
    memset(moves, 0, task->count * sizeof *moves);
    const bool sound = engine->hooks->moves(engine->config, task->state, moves) == task->count;
    const bool blind = task->plan.method == FLEX_SEARCH_RANDOM || !sound;
    uint64_t random = task->plan.seed;
    for (uint32_t i = task->count; i > 1; i--) {
        const uint32_t other = flex_below(flex_random(&random), i);
        const flex_move move = moves[other];
        moves[other] = moves[i - 1];
        moves[i - 1] = move;
    }
    memset(ranks, 0, task->count * sizeof *ranks);
    if (engine->hooks->rank_moves && !blind) {
        engine->hooks->rank_moves(engine->config, task->state, moves, task->count, ranks);
    }
    flex_move *lines = (flex_move *)(task->candidates + task->count);
    for (uint32_t i = 0; i < task->count; i++) {
        task->candidates[i] =
            (flex_candidate){.move = moves[i],
                             .line = lines + (size_t)i * task->line_room,
                             .verdict = flex_move_verdict_of(task, FLEX_RESULT_NONE),
                             .clear_lead = FLEX_SCORE_UNBOUNDED,
                             .promise = FLEX_WORTH_LOSS,
                             .hope = FLEX_WORTH_WIN,
                             .score = ranks[i]};
    }
    flex_candidates_sort(task->candidates, task->count);
    flex_poller poller;
    flex_poller_start(&poller, &task->limits, true);
    for (uint32_t i = 0; i < task->count && !blind && !flex_poll(&poller, 1); i++) {
        judge_ending(task, &task->candidates[i], root);
    }
    flex_candidates_sort(task->candidates, task->count);
}

static flex_value exact_value(flex_move_verdict verdict, uint32_t players) {
    flex_value value = {.size = sizeof value,
                        .kind = FLEX_VALUE_EXACT,
                        .result = verdict.result,
                        .flags = verdict.flags,
                        .plies = verdict.flags & FLEX_VALUE_HAS_PLIES ? verdict.plies : 0,
                        .margin = verdict.flags & FLEX_VALUE_HAS_MARGIN ? verdict.margin : 0,
                        .evaluation = verdict.at_least * FLEX_MAX_EVALUATION};
    for (uint32_t player = 0; player < players; player++) {
        value.at_least[player] = value.at_most[player] = flex_outcome_for(verdict.result, player);
        value.expected[player] = (float)value.at_least[player];
    }
    return value;
}

flex_value flex_candidate_value(const flex_candidate *candidate, uint32_t players, uint32_t mover) {
    const flex_move_verdict verdict = candidate->verdict;
    if (verdict.result != FLEX_RESULT_NONE) {
        return exact_value(verdict, players);
    }
    const bool bounded = verdict.at_least > FLEX_WORTH_LOSS || verdict.at_most < FLEX_WORTH_WIN;
    flex_value value = {.size = sizeof value,
                        .kind = bounded              ? FLEX_VALUE_BOUND
                                : candidate->guessed ? FLEX_VALUE_GUESS
                                                     : FLEX_VALUE_UNKNOWN,
                        .result = FLEX_RESULT_NONE,
                        .evaluation = flex_clamp(candidate->evaluation,
                                                 verdict.at_least * FLEX_MAX_EVALUATION,
                                                 verdict.at_most * FLEX_MAX_EVALUATION)};
    const float expected = value.evaluation == candidate->evaluation ? candidate->expected : 0;
    for (uint32_t player = 0; player < players; player++) {
        const bool moves = player == mover;
        value.at_least[player] = moves          ? verdict.at_least
                                 : players == 2 ? -verdict.at_most
                                                : FLEX_WORTH_LOSS;
        value.at_most[player] = moves ? verdict.at_most : -verdict.at_least;
        /* The others share the chances that the mover does not have. */
        value.expected[player] = moves ? expected : (1 - expected) / (float)(players - 1) - 1;
    }
    return value;
}
