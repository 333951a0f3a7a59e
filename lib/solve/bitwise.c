#include "solve/bitwise.h"

#include "core/error.h"
#include "core/handle.h"
#include "core/system.h"
#include "solve/bitwise_file.h"
#include "solve/tables.h"

#include <inttypes.h>

enum {
    CHECKPOINT_SECONDS = 300,
    WORK_PER_CHECKPOINT = 10 /* times as long as writing the last one took */
};

typedef struct answer {
    flex_any_state state;
    int32_t worth;
    flex_move best;
} answer;

bool flex_bitwise_fits(const flex_engine *engine) {
    return engine->kernels && engine->kernels->bitwise;
}

static void *reserve(flex_bitwise_run *run, uint64_t bytes) {
    flex_bitwise_work *work = (flex_bitwise_work *)run;
    FLEX_ASSERT(work->reserved_count < FLEX_MOST_RESERVATIONS);
    flex_block *block = &work->reserved[work->reserved_count++];
    flex_budget_take(work->task->budget, block, bytes);
    return block->bytes;
}

static void give_plane(flex_budget *budget, flex_bit_plane *plane) {
    if (plane->bits) {
        flex_budget_give(budget, &(flex_block){plane->bits, flex_plane_bytes(plane)});
        plane->bits = NULL;
    }
}

/* The planes that can go after each slice, as lists of 1 + their numbers. */
typedef struct lifetimes {
    uint32_t *first; /* by slice */
    uint32_t *next;  /* by plane */
} lifetimes;

/* Returns the most bytes that the planes take at once. */
static uint64_t find_lifetimes(flex_bitwise_run *run, lifetimes ends) {
    uint64_t held = 0;
    uint64_t peak = 0;
    for (uint32_t slice = 0; slice < run->slice_count; slice++) {
        for (uint32_t i = slice * FLEX_SLICE_PLANES; i < (slice + 1) * FLEX_SLICE_PLANES; i++) {
            flex_bit_plane *plane = flex_plane_at(run, i);
            flex_plane_serves(plane, slice);
            ends.next[i] = ends.first[plane->last_user];
            ends.first[plane->last_user] = i + 1;
            held += flex_plane_bytes(plane);
        }
        peak = held > peak ? held : peak;
        for (uint32_t i = ends.first[slice]; i; i = ends.next[i - 1]) {
            held -= flex_plane_bytes(flex_plane_at(run, i - 1));
        }
    }
    return peak;
}

/* False if a limit came first. */
static bool solve_slice(flex_bitwise_work *work, lifetimes ends, uint32_t *answered) {
    flex_task *task = work->task;
    const flex_bitwise_solver *solver = work->sample.solver;
    const uint32_t slice = work->solved;
    for (uint32_t i = 0; i < FLEX_SLICE_PLANES; i++) {
        if (!flex_plane_take(task->budget, &work->run.slices[slice].planes[i])) {
            return false;
        }
    }
    solver->solve(&work->run, slice);
    if (task->poller.stopped) {
        return false;
    }
    flex_bit_question *questions = work->sample.questions;
    for (; *answered < work->sample.count && questions[*answered].slice <= slice; ++*answered) {
        if (questions[*answered].slice == slice) {
            questions[*answered].is_lost =
                solver->is_lost(&work->run, (flex_bit_address){slice, questions[*answered].index});
        }
    }
    for (uint32_t i = ends.first[slice]; i; i = ends.next[i - 1]) {
        give_plane(task->budget, flex_plane_at(&work->run, i - 1));
    }
    task->nodes += work->run.slices[slice].positions;
    work->solved++;
    return true;
}

static int32_t solve_slices(flex_bitwise_work *work, lifetimes ends, const flex_game *game,
                            flex_error *error) {
    flex_task *task = work->task;
    const char *path = task->settings.checkpoint;
    uint64_t done = 0;
    for (uint32_t slice = 0; slice < work->run.slice_count; slice++) {
        task->report.positions += work->run.slices[slice].positions;
        done += slice < work->solved ? work->run.slices[slice].positions : 0;
    }
    uint32_t answered = 0;
    uint32_t saved = work->solved;
    /* A new checkpoint is written after the first slice, to find out early if it cannot be. */
    double due = saved ? flex_now() + CHECKPOINT_SECONDS : 0;
    for (bool goes_on = work->solved < work->run.slice_count; goes_on;) {
        task->limits.fraction = (double)(done + task->nodes) / (double)task->report.positions;
        goes_on = !flex_task_halted(task) && solve_slice(work, ends, &answered) &&
                  work->solved < work->run.slice_count;
        const double now = flex_now();
        if (path && saved < work->solved && (!goes_on || now >= due)) {
            const int32_t status = flex_checkpoint_write(work, game, path, error);
            if (status < 0) {
                return status;
            }
            const double pause = WORK_PER_CHECKPOINT * (flex_now() - now);
            due = flex_now() + (pause > CHECKPOINT_SECONDS ? pause : CHECKPOINT_SECONDS);
            saved = work->solved;
        }
    }
    return FLEX_OK;
}

static bool probe(const void *store, const flex_engine *engine, const void *state,
                  flex_move *scratch, flex_proof *proof) {
    (void)scratch;
    const flex_bitwise_answers *answers = store;
    const answer *known = answers->memory.bytes;
    for (uint32_t i = 0; i < answers->count; i++) {
        if (!memcmp(&known[i].state, state, engine->state_size)) {
            flex_proved_narrow(&proof->value, proof->value.mover, known[i].worth, known[i].worth);
            proof->method = FLEX_SOLVER_BITWISE;
            proof->best = known[i].best;
            return true;
        }
    }
    return false;
}

static void keep_answers(flex_bitwise_work *work, const void *root, flex_bitwise_answers *answers) {
    flex_task *task = work->task;
    const flex_engine *engine = task->engine;
    flex_move *moves = task->moves + engine->max_moves;
    const uint32_t count = engine->hooks->moves(engine->config, root, moves);
    answer *known = answers->memory.bytes;
    memcpy(&known->state, root, engine->state_size);
    known->worth = flex_bit_sample_worth(&work->sample, root);
    for (uint32_t i = count; i; i--) {
        engine->hooks->apply(engine->config, root, moves[i - 1], &known[i].state);
        known[i].worth = flex_bit_sample_worth(&work->sample, &known[i].state);
        known[i].best = FLEX_NO_MOVE;
        known->best = known[i].worth == -known->worth ? moves[i - 1] : known->best;
    }
    answers->count = count + 1;
    flex_knowledge_add(&task->knowledge, (flex_source){probe, answers, NULL});
}

static int32_t analyse(flex_bitwise_work *work, const flex_game *game,
                       flex_bitwise_answers *answers, flex_error *error) {
    flex_task *task = work->task;
    flex_bitwise_run *run = &work->run;
    const void *root = flex_game_state(game);
    uint32_t *lists = reserve(run, run->slice_count * (1 + FLEX_SLICE_PLANES) * sizeof *lists);
    if (!lists || !flex_bit_sample_make(&work->sample, root) ||
        !flex_budget_take(task->budget, &answers->memory,
                          (task->engine->max_moves + 1) * sizeof(answer))) {
        return FLEX_OK;
    }
    const lifetimes ends = {lists, lists + run->slice_count};
    const uint64_t needed = task->budget->used + find_lifetimes(run, ends);
    if (needed > task->budget->limit) {
        return flex_fail(error, FLEX_ERROR_LIMIT,
                         "this analysis needs %" PRIu64 " MB of memory, and the limit is %" PRIu64
                         " MB",
                         (needed >> 20) + 1, task->budget->limit >> 20);
    }
    const char *path = task->settings.checkpoint;
    int32_t status = path ? flex_checkpoint_read(work, path, error) : FLEX_OK;
    status = status < 0 ? status : solve_slices(work, ends, game, error);
    if (status < 0 || work->solved < run->slice_count) {
        return status;
    }
    if (!flex_bit_sample_agrees(&work->sample)) {
        return flex_fail(error, FLEX_ERROR_HOOK,
                         "the analysis disagrees with the game's rules in a sample position");
    }
    keep_answers(work, root, answers);
    return FLEX_OK;
}

int32_t flex_bitwise_solve(flex_task *task, const flex_game *game, flex_bitwise_answers *answers,
                           flex_error *error) {
    flex_bitwise_work work = {
        .run = {task->engine, &task->poller, reserve, NULL, 0, NULL},
        .task = task,
        .sample = {.task = task, .solver = task->engine->kernels->bitwise, .run = &work.run}};
    flex_tables_make_room(task);
    int32_t status = FLEX_OK;
    if (work.sample.solver->plan(&work.run, flex_game_state(game))) {
        status = analyse(&work, game, answers, error);
        for (uint32_t i = 0; i < work.run.slice_count * FLEX_SLICE_PLANES; i++) {
            give_plane(task->budget, flex_plane_at(&work.run, i));
        }
    } else if (!task->budget->refused && !task->poller.stopped) {
        status = flex_fail(error, FLEX_ERROR_UNSUPPORTED, "the method `bitwise` needs %s",
                           work.sample.solver->needs);
    }
    if (status == FLEX_OK && task->budget->over_limit && !task->report.positions) {
        status = flex_fail(error, FLEX_ERROR_LIMIT,
                           "even planning this analysis needs more than the limit of %" PRIu64
                           " MB of memory",
                           task->budget->limit >> 20);
    }
    flex_bit_sample_free(&work.sample);
    while (work.reserved_count) {
        flex_budget_give(task->budget, &work.reserved[--work.reserved_count]);
    }
    return status;
}
