#include "solve/prover.h"

#include "kernels/generic.h"
#include "solve/dfpn.h"

enum {
    BUCKET_BYTES = sizeof(flex_bucket),
    FIRST_TABLE_BYTES = 1 << 15,
    BUSY_BYTES = sizeof(flex_busy),
    MOVE_BYTES =
        sizeof(flex_move) + sizeof(flex_prove_key) + sizeof(flex_proof_numbers) + sizeof(int32_t),
    SOLO_NODES = 20000 /* most questions are settled before threads would have started */
};

void flex_prover_free(flex_budget *budget, flex_prover *prover) {
    flex_budget_give(budget, &prover->table);
    flex_budget_give(budget, &prover->runs);
    *prover = (flex_prover){0};
}

static flex_prove_run *run_of(const flex_prover *prover, uint32_t thread) {
    return (void *)((char *)prover->runs.bytes + BUSY_BYTES + thread * prover->run_bytes);
}

static bool make_runs(flex_task *task, flex_prover *prover) {
    const flex_engine *engine = task->engine;
    flex_budget_give(task->budget, &prover->runs);
    const uint64_t share = task->budget->limit / 8;
    const uint64_t plies = engine->max_plies && engine->max_plies < FLEX_PROVE_MAX_PLIES
                               ? engine->max_plies + 2
                               : FLEX_PROVE_MAX_PLIES;
    uint64_t capacity = plies * engine->max_moves;
    capacity = capacity < share / MOVE_BYTES ? capacity : share / MOVE_BYTES;
    capacity = capacity < 1 << 17 ? capacity : 1 << 17;
    capacity += 2 * engine->max_moves;
    const uint64_t state_bytes = (uint64_t)FLEX_PROVE_MAX_PLIES * engine->state_size;
    prover->run_bytes =
        (sizeof(flex_prove_run) + state_bytes + capacity * MOVE_BYTES + 127) / 64 * 64;
    const uint64_t affordable = 1 + share / prover->run_bytes;
    prover->run_threads = task->threads;
    prover->run_count = affordable < task->threads ? (uint32_t)affordable : task->threads;
    const uint64_t bytes = BUSY_BYTES + prover->run_count * prover->run_bytes;
    if (bytes > flex_budget_left(task->budget)) {
        flex_budget_give(task->budget, &prover->table);
    }
    if (!flex_budget_take(task->budget, &prover->runs, bytes)) {
        return false;
    }
    for (uint32_t thread = 0; thread < prover->run_count; thread++) {
        flex_prove_run *run = run_of(prover, thread);
        run->capacity = (uint32_t)capacity;
        run->states = (char *)(run + 1);
        run->moves = (void *)(run->states + state_bytes);
        run->keys = (void *)(run->moves + capacity);
        run->numbers = (void *)(run->keys + capacity);
        run->ranks = (void *)(run->numbers + capacity);
    }
    return true;
}

/* The size to grow to, or 0. Old and new are held together, so the last step is a long one. */
static uint64_t next_table_bytes(const flex_task *task, const flex_prover *prover) {
    const uint64_t size = prover->table.size;
    uint64_t left = flex_budget_left(task->budget) / 32 * 31 / BUCKET_BYTES * BUCKET_BYTES;
    left = left < UINT64_C(1) << 37 ? left : UINT64_C(1) << 37;
    const uint64_t next = !size ? FIRST_TABLE_BYTES : size * 12 > left ? left : size * 4;
    return next > size + size / 2 ? next : 0;
}

static bool grow_table(flex_task *task, flex_prover *prover) {
    flex_block larger;
    if (!flex_budget_take(task->budget, &larger, next_table_bytes(task, prover))) {
        return false;
    }
    enum { BUCKETS_PER_POLL = 1024 };
    const flex_table old = flex_table_in(prover->table.bytes, prover->table.size);
    const flex_table table = flex_table_in(larger.bytes, larger.size);
    uint64_t filled = 0;
    for (uint64_t first = 0; first < old.count; first += BUCKETS_PER_POLL) {
        const uint64_t left = old.count - first;
        filled += flex_table_rehash(&table, old.buckets + first,
                                    left < BUCKETS_PER_POLL ? left : BUCKETS_PER_POLL);
        if (left > BUCKETS_PER_POLL && flex_poll_now(&task->poller)) {
            flex_budget_give(task->budget, &larger);
            return false;
        }
    }
    prover->filled = filled;
    flex_budget_give(task->budget, &prover->table);
    prover->table = larger;
    return true;
}

typedef struct attempt {
    flex_task *task;
    const void *state;
    flex_question question;
    int32_t gamma;
    atomic_bool answered;
    flex_answer answer;
} attempt;

static bool by_numbers(const attempt *work) {
    return work->task->settings.method == FLEX_SOLVER_PROOF_NUMBERS &&
           (work->gamma == 0 || work->gamma == 1) &&
           (work->question.is_goal || !flex_task_is_endless(work->task));
}

static void prove_job(void *shared, uint32_t thread, flex_poller *poller) {
    attempt *work = shared;
    flex_task *task = work->task;
    const flex_solve_kernels *solve = flex_solve_kernels_of(task->engine);
    flex_prove_run *run = run_of(task->tables.prover, thread);
    run->poller = poller;
    run->first_frame = FLEX_PROVE_FRAME();
    const int32_t score = by_numbers(work) ? flex_dfpn(run, work->state, work->gamma)
                                           : solve->prove(run, work->state, 0, work->gamma, 0);
    if (!run->halted && !atomic_exchange(&work->answered, true)) {
        work->answer = (flex_answer){score, run->best};
    }
    if (run->busy) {
        flex_limits_stop(&task->limits, FLEX_STOP_DONE);
    }
}

/* Searches until the answer, the quota or the room in the table is reached. */
static void search_a_while(attempt *work, uint32_t threads, uint64_t quota, int64_t room) {
    flex_task *task = work->task;
    flex_prover *prover = task->tables.prover;
    const flex_question question = work->question;
    const flex_knowledge knowledge = flex_knowledge_in_use(&task->knowledge);
    uint64_t salt = question.is_goal ? 8 + question.hero * 4 + (uint32_t)question.target
                                     : (uint32_t)question.scale;
    /* What df-pn stores of an endless game is not all proved, so alpha-beta must not find it. */
    salt += by_numbers(work) && flex_task_is_endless(task) ? 64 : 0;
    salt = flex_random(&salt);
    for (uint32_t thread = 0; thread < threads; thread++) {
        flex_prove_run *run = run_of(prover, thread);
        run->engine = task->engine;
        run->question = question;
        run->salt = salt;
        run->table = flex_table_in(prover->table.bytes, prover->table.size);
        run->knowledge = knowledge;
        run->busy = threads > 1 ? prover->runs.bytes : NULL;
        run->nodes = run->ticked = 0;
        run->quota = (quota - 1) / threads + 1;
        run->room = room / threads;
        run->halted = run->too_deep = false;
    }
    flex_task_run_threads(task, threads, prove_job, work);
    for (uint32_t thread = 0; thread < threads; thread++) {
        const flex_prove_run *run = run_of(prover, thread);
        task->nodes += run->nodes;
        prover->filled += (uint64_t)(room / threads - run->room);
        prover->odd_margin |= run->odd_margin;
        prover->too_deep |= run->too_deep;
    }
}

bool flex_prove(flex_task *task, const void *state, flex_question question, int32_t gamma,
                flex_answer *answer) {
    flex_prover *prover = task->tables.prover;
    prover->too_deep = false;
    if (((!prover->runs.bytes || prover->run_threads != task->threads) &&
         !make_runs(task, prover)) ||
        (!prover->table.bytes && !grow_table(task, prover))) {
        return false;
    }
    attempt work = {.task = task, .state = state, .question = question, .gamma = gamma};
    const uint64_t team_from = prover->run_count > 1 ? task->nodes + SOLO_NODES : UINT64_MAX;
    bool grows = true;
    while (!flex_task_halted(task) && !prover->too_deep) {
        const uint64_t entries = prover->table.size / sizeof(flex_table_entry);
        grows = grows && next_table_bytes(task, prover);
        if (grows && prover->filled >= entries / 2) {
            grows = grow_table(task, prover);
            continue;
        }
        const bool is_solo = task->nodes < team_from;
        const uint64_t until =
            is_solo && team_from < task->node_limit ? team_from : task->node_limit;
        search_a_while(&work, is_solo ? 1 : prover->run_count, until - task->nodes,
                       grows ? (int64_t)(entries * 5 / 8 - prover->filled) : INT64_MAX);
        if (work.answered) {
            *answer = work.answer;
            return true;
        }
    }
    return false;
}
