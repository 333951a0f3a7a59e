#include "solve/bitwise_sample.h"

#include <stdlib.h>

enum { SAMPLE_GAMES = 128, SAMPLES_A_GAME = 32, LONGEST_GAME = 256 };

static void *state_at(const flex_bit_sample *sample, uint32_t index) {
    return (char *)sample->states.bytes + (size_t)index * sample->task->engine->state_size;
}

/* The moves of a position that lies `ply` plies after one of the sample. */
static flex_move *moves_of(const flex_bit_sample *sample, const void *state, uint32_t ply,
                           uint32_t *count) {
    const flex_engine *engine = sample->task->engine;
    flex_move *moves = (flex_move *)sample->moves.bytes + (size_t)ply * engine->max_moves;
    *count = engine->hooks->moves(engine->config, state, moves);
    return moves;
}

static bool is_over(const flex_bit_sample *sample, const void *state) {
    return flex_task_result(sample->task, state) != FLEX_RESULT_NONE;
}

/* Makes a random move after which the game goes on, if there is one. The choice is by the
 * addresses, so that a checkpoint does not depend on the order of the moves. */
static bool play_on(const flex_bit_sample *sample, flex_any_state *state, uint64_t seed) {
    const flex_engine *engine = sample->task->engine;
    const flex_any_state before = *state;
    uint32_t count;
    const flex_move *moves = moves_of(sample, &before, 0, &count);
    uint64_t highest = 0;
    for (uint32_t i = 0; i < count; i++) {
        flex_any_state next = {0};
        engine->hooks->apply(engine->config, &before, moves[i], &next);
        if (!is_over(sample, &next)) {
            const flex_bit_address address = sample->solver->locate(sample->run, &next);
            const uint64_t mark = flex_mix(flex_mix(seed, address.slice), address.index) | 1;
            *state = mark > highest ? next : *state;
            highest = mark > highest ? mark : highest;
        }
    }
    return highest != 0;
}

/* Keeps each position of a random game with the same chance. */
static void sample_game(flex_bit_sample *sample, uint64_t random) {
    const uint32_t size = sample->task->engine->state_size;
    flex_any_state state = {0};
    memcpy(&state, state_at(sample, 0), size);
    uint32_t ply = 0;
    for (; ply < LONGEST_GAME && play_on(sample, &state, flex_random(&random)); ply++) {
        const uint32_t slot =
            ply < SAMPLES_A_GAME ? ply : flex_below(flex_random(&random), ply + 1);
        if (slot < SAMPLES_A_GAME) {
            memcpy(state_at(sample, sample->state_count + slot), &state, size);
        }
    }
    sample->state_count += ply < SAMPLES_A_GAME ? ply : SAMPLES_A_GAME;
}

static void choose_states(flex_bit_sample *sample, const void *root) {
    const flex_engine *engine = sample->task->engine;
    uint32_t count;
    const flex_move *moves = moves_of(sample, root, 0, &count);
    memcpy(state_at(sample, sample->state_count++), root, engine->state_size);
    for (uint32_t i = 0; i < count; i++) {
        void *next = state_at(sample, sample->state_count);
        engine->hooks->apply(engine->config, root, moves[i], next);
        sample->state_count += !is_over(sample, next);
    }
    for (uint64_t game = 0; game < SAMPLE_GAMES; game++) {
        sample_game(sample, game);
    }
}

static flex_bit_question question_for(const flex_bit_sample *sample, const void *state) {
    const flex_bit_address address = sample->solver->locate(sample->run, state);
    return (flex_bit_question){address.index, address.slice, false};
}

/* Only counts the questions while there is no room for them. */
static void add_questions(flex_bit_sample *sample, const void *state, uint32_t ply) {
    const flex_engine *engine = sample->task->engine;
    uint32_t count;
    const flex_move *moves = moves_of(sample, state, ply, &count);
    if (count && ply != 1) {
        if (sample->questions) {
            sample->questions[sample->count] = question_for(sample, state);
        }
        sample->count++;
    }
    for (uint32_t i = 0; ply < 2 && i < count; i++) {
        flex_any_state next;
        engine->hooks->apply(engine->config, state, moves[i], &next);
        add_questions(sample, &next, ply + 1);
    }
}

static bool list_questions(flex_bit_sample *sample) {
    sample->count = 0;
    for (uint32_t i = 0; i < sample->state_count; i++) {
        add_questions(sample, state_at(sample, i), 0);
        if (flex_poll(&sample->task->poller, 64)) {
            return false;
        }
    }
    return true;
}

static int compare_questions(const void *one, const void *other) {
    const flex_bit_question *a = one;
    const flex_bit_question *b = other;
    return a->slice != b->slice ? (a->slice > b->slice) - (a->slice < b->slice)
                                : (a->index > b->index) - (a->index < b->index);
}

bool flex_bit_sample_make(flex_bit_sample *sample, const void *root) {
    flex_budget *budget = sample->task->budget;
    const flex_engine *engine = sample->task->engine;
    const uint64_t most_states = 1 + engine->max_moves + SAMPLE_GAMES * SAMPLES_A_GAME;
    if (!flex_budget_take(budget, &sample->states, most_states * engine->state_size) ||
        !flex_budget_take(budget, &sample->moves, 3 * sizeof(flex_move) * engine->max_moves)) {
        return false;
    }
    choose_states(sample, root);
    if (!list_questions(sample) ||
        !flex_budget_take(budget, &sample->memory, sample->count * sizeof(flex_bit_question))) {
        return false;
    }
    flex_bit_question *questions = sample->questions = sample->memory.bytes;
    if (!list_questions(sample)) {
        return false;
    }
    qsort(questions, sample->count, sizeof *questions, compare_questions);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < sample->count; i++) {
        if (compare_questions(&questions[i], &questions[kept - 1]) != 0) {
            questions[kept++] = questions[i];
        }
    }
    sample->count = kept;
    return true;
}

void flex_bit_sample_free(flex_bit_sample *sample) {
    flex_budget_give(sample->task->budget, &sample->states);
    flex_budget_give(sample->task->budget, &sample->moves);
    flex_budget_give(sample->task->budget, &sample->memory);
}

static bool ends_in(const flex_bit_sample *sample, const void *state, int32_t worth) {
    const flex_engine *engine = sample->task->engine;
    return flex_outcome_for(flex_task_result(sample->task, state),
                            engine->hooks->mover(engine->config, state)) == worth;
}

static bool is_lost(const flex_bit_sample *sample, const void *state) {
    if (is_over(sample, state)) {
        return ends_in(sample, state, FLEX_WORTH_LOSS);
    }
    const flex_bit_question asked = question_for(sample, state);
    const flex_bit_question *found =
        bsearch(&asked, sample->questions, sample->count, sizeof asked, compare_questions);
    return found->is_lost;
}

static bool is_won(const flex_bit_sample *sample, const void *state) {
    const flex_engine *engine = sample->task->engine;
    uint32_t count;
    const flex_move *moves = moves_of(sample, state, 1, &count);
    bool wins = !count && ends_in(sample, state, FLEX_WORTH_WIN);
    for (uint32_t i = 0; i < count && !wins; i++) {
        flex_any_state next;
        engine->hooks->apply(engine->config, state, moves[i], &next);
        wins = is_lost(sample, &next);
    }
    return wins;
}

bool flex_bit_sample_agrees(flex_bit_sample *sample) {
    const flex_engine *engine = sample->task->engine;
    for (uint32_t index = 0; index < sample->state_count; index++) {
        const void *state = state_at(sample, index);
        uint32_t count;
        const flex_move *moves = moves_of(sample, state, 0, &count);
        bool all_lose = true;
        for (uint32_t i = 0; i < count && all_lose; i++) {
            flex_any_state next;
            engine->hooks->apply(engine->config, state, moves[i], &next);
            all_lose = is_won(sample, &next);
        }
        if (all_lose != is_lost(sample, state)) {
            return false;
        }
    }
    return true;
}

int32_t flex_bit_sample_worth(flex_bit_sample *sample, const void *state) {
    return is_lost(sample, state)  ? FLEX_WORTH_LOSS
           : is_won(sample, state) ? FLEX_WORTH_WIN
                                   : FLEX_WORTH_DRAW;
}
