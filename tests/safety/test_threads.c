/* The library on several threads at once. .ci/sanitize runs this under ThreadSanitizer. */
#include "jobs.h"
#include "meter.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { THREADS = 4 };

typedef struct worker {
    pthread_t thread;
    scene stage;
    int32_t status;
} worker;

static void run_together(worker *workers, void *(*work)(void *)) {
    for (int i = 0; i < THREADS; i++) {
        ck_assert_int_eq(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        ck_assert_int_eq(pthread_join(workers[i].thread, NULL), 0);
    }
}

static void assert_answers(const worker *workers, uint64_t expected) {
    for (int i = 0; i < THREADS; i++) {
        const scene *stage = &workers[i].stage;
        ck_assert_msg(workers[i].status == FLEX_OK && stage->answer == expected,
                      "%s gave another answer on a thread: %s", stage->work.game,
                      stage->error.message);
    }
}

static void *work_on_own_handles(void *argument) {
    worker *self = argument;
    scene *stage = &self->stage;
    self->status = scene_open(stage, stage->home, stage->work) ? scene_run(stage) : -1;
    scene_close(stage);
    return NULL;
}

static void *work_on_given_handles(void *argument) {
    worker *self = argument;
    self->status = scene_run(&self->stage);
    return NULL;
}

static const char *id_of(int index) {
    flex_entry entry = FLEX_INIT(flex_entry);
    assert_ok(flex_catalogue_entry(context, (uint32_t)index, &entry, &error));
    return entry.id;
}

static void do_on_many_handles(job work) {
    meter heap = {0};
    flex_context *home = metered_context(&heap, &error);
    worker workers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i].stage = (scene){.work = work, .home = home};
    }
    run_together(workers, work_on_own_handles);
    assert_answers(workers, usual_answer(work));
    flex_context_free(home);
    ck_assert_uint_eq(heap.held, 0);
}

START_TEST(many_handles_of_one_context_work_at_once) {
    for (int i = 0; i < flex_catalogue_count(context); i++) {
        do_on_many_handles((job){play_long_game, .game = id_of(i)});
    }
    do_on_many_handles((job){verify_game, "kono", .nodes = 20});
    do_on_many_handles((job){copy_table, "hexapawn", .variety = FLEX_SOLVER_RETROGRADE});
    do_on_many_handles((job){copy_record, "othello", "f5 d6", .variety = FLEX_FORMAT_GGF});
    do_on_many_handles((job){read_records, .text = "1. 11-15 {a} 22-18 (1... 23-19) *"});
}
END_TEST

/* The threads have a search and a solver each, and share the game and the record. */
static void do_on_one_game(job work) {
    worker workers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        ck_assert(scene_open(&workers[i].stage, context, work));
    }
    scene own[THREADS];
    for (int i = 0; i < THREADS; i++) {
        own[i] = workers[i].stage;
        workers[i].stage.game = own[0].game;
        workers[i].stage.record = own[0].record;
    }
    run_together(workers, work_on_given_handles);
    assert_answers(workers, usual_answer(work));
    for (int i = 0; i < THREADS; i++) {
        scene_close(&own[i]);
    }
}

START_TEST(many_threads_read_one_game) {
    for (int i = 0; i < flex_catalogue_count(context); i++) {
        do_on_one_game((job){read_game, .game = id_of(i)});
        do_on_one_game((job){count_playouts, id_of(i), .nodes = 1});
        do_on_one_game((job){run_search, id_of(i), .nodes = 50});
    }
    do_on_one_game((job){read_game, "english-draughts", .text = "11-15 22-18"});
    do_on_one_game((job){count_perft, "othello", "f5", .variety = 4});
    do_on_one_game((job){step_batch, .game = "kono"});
    do_on_one_game((job){run_solver, "tic-tac-toe", "b2", .wanted = FLEX_SOLVE_DISTANCE});
    do_on_one_game((job){walk_record, "othello", .text = "f5 d6"});
    do_on_one_game((job){copy_record, "othello", "f5 d6", .variety = FLEX_FORMAT_PGN});
}
END_TEST

START_TEST(a_call_on_several_threads_gives_the_same_answer) {
    scene stage;
    ck_assert(scene_open(&stage, context, parallel_jobs[_i]));
    stage.threads = THREADS;
    ck_assert_msg(scene_run(&stage) == FLEX_OK, "%s", stage.error.message);
    ck_assert_uint_eq(stage.answer, usual_answer(parallel_jobs[_i]));
    scene_close(&stage);
}
END_TEST

/* Work that has no end, and another thread that stops it once it is under way. */
typedef struct race {
    scene stage;
    atomic_bool begun;
} race;

static int32_t announce(void *user, const flex_progress *progress) {
    race *shared = user;
    if (progress->nodes) {
        shared->begun = true;
    }
    return 0;
}

static void *stop_once_begun(void *argument) {
    race *shared = argument;
    while (!shared->begun) {
        sched_yield();
    }
    flex_search_stop(shared->stage.search);
    flex_solver_stop(shared->stage.solver);
    return NULL;
}

static const job endless_jobs[] = {
    {run_search, "othello", .variety = FLEX_SEARCH_AUTO},
    {run_search, "english-draughts", .variety = FLEX_SEARCH_ALPHA_BETA},
    {run_search, "gobang", .variety = FLEX_SEARCH_MCTS},
    {run_solver, "othello", .variety = FLEX_SOLVER_AUTO},
    {run_solver, "logicon", .variety = FLEX_SOLVER_AUTO},
    {run_solver, "reversi", .variety = FLEX_SOLVER_PROOF_NUMBERS},
    {run_solver, "english-draughts", .variety = FLEX_SOLVER_RETROGRADE},
    {run_solver, "half-board-solitaire", .variety = FLEX_SOLVER_BREADTH_FIRST},
};

START_TEST(another_thread_stops_a_run) {
    const job work = endless_jobs[_i / 2];
    const uint32_t threads = _i % 2 ? THREADS : 1;
    race shared = {.begun = false};
    scene *stage = &shared.stage;
    ck_assert(scene_open(stage, context, work));
    /* With room to spare, so that nothing but the stop can end the run. */
    flex_solver_free(stage->solver);
    stage->solver = flex_solver_new(context, 256 << 20, &error);
    pthread_t stopper;
    ck_assert_int_eq(pthread_create(&stopper, NULL, stop_once_begun, &shared), 0);
    if (work.run == run_search) {
        const flex_search_settings settings = {.size = sizeof settings,
                                               .method = work.variety,
                                               .seconds = INFINITY,
                                               .threads = threads,
                                               .progress = announce,
                                               .user = &shared};
        flex_search_report report = FLEX_INIT(flex_search_report);
        assert_ok(flex_search_run(stage->search, stage->game, &settings, &report, &error));
        ck_assert_uint_eq(report.ending, FLEX_RUN_STOPPED);
        assert_ok(flex_game_check(stage->game, report.best, &error));
    } else {
        const flex_solve_settings settings = {.size = sizeof settings,
                                              .method = work.variety,
                                              .threads = threads,
                                              .progress = announce,
                                              .user = &shared};
        flex_solve_report report = FLEX_INIT(flex_solve_report);
        flex_value value = FLEX_INIT(flex_value);
        assert_ok(flex_solver_run(stage->solver, stage->game, &settings, &value, &report, &error));
        ck_assert_uint_eq(report.ending, FLEX_RUN_STOPPED);
    }
    ck_assert_int_eq(pthread_join(stopper, NULL), 0);
    scene_close(stage);
}
END_TEST

static void *close_scene(void *argument) {
    scene_close(&((worker *)argument)->stage);
    return NULL;
}

START_TEST(whichever_thread_frees_the_last_handle_frees_the_context) {
    meter heap = {0};
    flex_context *home = metered_context(&heap, &error);
    worker workers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        ck_assert(scene_open(&workers[i].stage, home, (job){.game = "kono"}));
    }
    flex_context_free(home);
    run_together(workers, close_scene);
    ck_assert_uint_eq(heap.held, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, many_handles_of_one_context_work_at_once);
    tcase_add_test(tests, many_threads_read_one_game);
    tcase_add_loop_test(tests, a_call_on_several_threads_gives_the_same_answer, 0, PARALLEL_JOBS);
    tcase_add_loop_test(tests, another_thread_stops_a_run, 0, 2 * COUNT_OF(endless_jobs));
    tcase_add_test(tests, whichever_thread_frees_the_last_handle_frees_the_context);
}
