/* Refuses each allocation of each job in turn: once, and then with all that follow it. */
#include "jobs.h"
#include "meter.h"

enum { ALL = FLEX_SOLVE_DISTANCE | FLEX_SOLVE_LINE | FLEX_SOLVE_MOVES };

#define OPENING "f5 d6 c3 d3 c4"
#define PEGS "swap-row"

static const job jobs[] = {
    {play_long_game, .game = "square-halma"},
    {play_long_game, .game = "english-draughts"},
    {read_game, "english-draughts", .text = "11-15"},
    {make_puzzle, "peg-solitaire", .variety = 8},
    {count_perft, "othello", .variety = 5},
    {count_playouts, "kono", .nodes = 20},
    {run_search, "othello", OPENING, FLEX_SEARCH_AUTO, .nodes = 2000},
    {think_ahead, "othello", OPENING, .nodes = 200},
    {analyse_game, "tic-tac-toe", "b2 b1 a1", .nodes = 20000},
    {analyse_game, "othello", "f5 d6", .nodes = 100},
    {run_search, "tic-tac-toe", .nodes = 20000},
    {run_search, "mini-mill-1", .nodes = 20000},
    {run_search, "logicon", .nodes = 2000},
    {run_search, "kono", .variety = FLEX_SEARCH_ALPHA_BETA, .nodes = 2000},
    {run_search, "gobang", .variety = FLEX_SEARCH_MCTS, .nodes = 200},
    {run_search, "star-halma:players=3", .nodes = 200},
    {run_search, "hexapawn", .variety = FLEX_SEARCH_RANDOM},
    {run_search, PEGS, .nodes = 2000},
    {run_solver, "tic-tac-toe", .wanted = ALL},
    {run_solver, "connect-four:width=4,height=4", .wanted = ALL},
    {run_solver, "othello", LATE_OTHELLO " f2 f1 c6 h1 d1 b8",
     .wanted = FLEX_SOLVE_MARGIN | FLEX_SOLVE_LINE},
    {run_solver, "margi-nim", .variety = FLEX_SOLVER_THEORY},
    {run_solver, "hexapawn", .variety = FLEX_SOLVER_SEARCH, .wanted = ALL},
    {run_solver, "hexapawn", .variety = FLEX_SOLVER_PROOF_NUMBERS, .wanted = FLEX_SOLVE_LINE},
    {run_solver, "connect-four:width=4,height=4", .variety = FLEX_SOLVER_PROOF_NUMBERS},
    {run_solver, "mini-mill-1", .variety = FLEX_SOLVER_RETROGRADE, .wanted = ALL},
    {run_solver, "pyramid:size=4", .variety = FLEX_SOLVER_BITWISE},
    {run_solver, "crossing:size=4,camp1=b1,camp2=a2", .variety = FLEX_SOLVER_BITWISE},
    {run_solver, "one-two:width=3,height=3", .variety = FLEX_SOLVER_GRUNDY},
    {run_solver, PEGS, .variety = FLEX_SOLVER_DEPTH_FIRST, .wanted = FLEX_SOLVE_DISTANCE},
    {run_solver, PEGS, .variety = FLEX_SOLVER_BREADTH_FIRST, .wanted = ALL | FLEX_SOLVE_COUNT},
    {run_solver, PEGS, .variety = FLEX_SOLVER_BEAM},
    {copy_table, "cellular-automata", .variety = FLEX_SOLVER_RETROGRADE, .wanted = ALL},
    {walk_record, "othello", .text = OPENING},
    {annotate_record, "othello", .text = OPENING},
    {copy_record, "kono", .variety = FLEX_FORMAT_FLEX},
    {copy_record, "english-draughts", "11-15 22-18 15x22", .variety = FLEX_FORMAT_PDN},
    {copy_record, "othello", OPENING, .variety = FLEX_FORMAT_PGN},
    {copy_record, "othello", OPENING, .variety = FLEX_FORMAT_TRANSCRIPT},
    {copy_record, "othello", OPENING, .variety = FLEX_FORMAT_GGF},
    {copy_record, "othello", OPENING, .variety = FLEX_FORMAT_WTHOR},
    {copy_record, "othello", OPENING, .variety = FLEX_FORMAT_OBF},
    {copy_record, "connect-four", "d d e", .variety = FLEX_FORMAT_COLUMNS},
    {read_records, .text = "[White \"Andr\xe9\"]\n1. 11-15! {good} 22-18 (1... 23-19 2. 8-11 (2. "
                           "9-14)) 2. 15x22 25x18 1-0\n\n1. cd4 fe5 *\n"},
    {read_records, .text = "[FEN \"B:W18,26,K27:B14,K1\"]\n1. 14x23x32 *\n"},
    {read_records, .text = "libflex record 1\ngame hexapawn\ntag Event \"caf\\xe9\"\n"
                           "comment \"first\"\nmoves a1-a2\nresult 0\n"},
    {step_batch, .game = "tic-tac-toe"},
    {step_batch, .game = "english-draughts"},
    {step_batch, .game = "star-halma"},
    {train_network, "impasse:size=3,block=1", .nodes = 10},
    {grow_book, "hexapawn", .nodes = 10},
    {grow_book, "connect-four:width=4,height=4", .variety = 1, .nodes = 300},
    {use_tablebase, "english-draughts:size=4,rows=1", .variety = 2, .nodes = 10},
    {use_tablebase, "hexapawn", .variety = 1, .nodes = 10},
    {verify_game, "hexapawn", .nodes = 6},
    {verify_game, "peg-solitaire", .nodes = 3},
};

/* Check logs each assertion that passes, which is too slow here. */
#define EXPECT(truth)                                                                              \
    do {                                                                                           \
        if (!(truth)) {                                                                            \
            ck_abort_msg("%s, refusing allocation %d%s: not %s; last error: %s",                   \
                         work.game ? work.game : work.text, (int)turn, onwards ? " onwards" : "",  \
                         #truth, stage.error.message);                                             \
        }                                                                                          \
    } while (0)

/* Returns whether the job got as far as that allocation. */
static bool survives(job work, uint64_t expected, uint32_t threads, uint64_t turn, bool onwards) {
    meter heap = {0};
    scene stage;
    flex_context *home = metered_context(&heap, &error);
    EXPECT(scene_open(&stage, home, work));
    stage.threads = threads;
    const uint64_t hash = flex_game_hash(stage.game);
    heap.first_refused = heap.allocations + turn;
    heap.last_refused = onwards ? UINT64_MAX : heap.first_refused;
    const int32_t status = scene_run(&stage);
    const bool refused = heap.allocations >= heap.first_refused;
    heap.last_refused = 0;
    if (status < 0) {
        EXPECT(refused && status == FLEX_ERROR_MEMORY && stage.error.code == status);
        EXPECT(strstr(stage.error.message, "memory"));
    } else if (stage.partial) {
        EXPECT(refused && (!stage.answer || stage.answer == (expected & 255)));
    } else {
        EXPECT(stage.answer == expected);
    }
    EXPECT(flex_game_hash(stage.game) == hash);
    EXPECT(scene_run(&stage) == FLEX_OK && !stage.partial && stage.answer == expected);
    scene_close(&stage);
    flex_context_free(home);
    EXPECT(heap.held == 0);
    return refused;
}

static void refuse_each_allocation(job work, uint32_t threads) {
    const uint64_t expected = usual_answer(work);
    uint64_t turn = 1;
    while (survives(work, expected, threads, turn, false)) {
        survives(work, expected, threads, turn++, true);
    }
    ck_assert_msg(turn > 1 || work.run == read_game || work.run == make_puzzle,
                  "the job allocates nothing, so it tests nothing");
}

START_TEST(a_job_survives) { refuse_each_allocation(jobs[_i], 1); }
END_TEST

static const job jobs_on_threads[] = {
    {count_perft, "othello", .variety = 5},
    {count_playouts, "kono", .nodes = 20},
    {run_search, "othello", .nodes = 2000},
    {run_search, "gobang", .variety = FLEX_SEARCH_MCTS, .nodes = 200},
    {run_solver, "tac-tix", .variety = FLEX_SOLVER_SEARCH},
    {run_solver, "hexapawn:width=4,height=4", .variety = FLEX_SOLVER_RETROGRADE},
    {train_network, "impasse:size=3,block=1", .nodes = 10},
};

START_TEST(a_job_on_threads_survives) { refuse_each_allocation(jobs_on_threads[_i], 3); }
END_TEST

START_TEST(making_any_game_survives) {
    for (uint32_t index = 0; index < (uint32_t)flex_catalogue_count(context); index++) {
        flex_entry entry = FLEX_INIT(flex_entry);
        assert_ok(flex_catalogue_entry(context, index, &entry, &error));
        refuse_each_allocation((job){make_handles, .game = entry.id}, 1);
    }
}
END_TEST

START_TEST(making_a_context_survives) {
    flex_context *home = NULL;
    meter heap = {0};
    for (uint64_t turn = 1; !home; turn++) {
        ck_assert_uint_eq(heap.held, 0);
        heap.first_refused = heap.last_refused = heap.allocations + turn;
        home = metered_context(&heap, &error);
        ck_assert_int_eq(error.code, FLEX_ERROR_MEMORY);
    }
    flex_context_free(home);
    ck_assert_uint_eq(heap.held, 0);
}
END_TEST

START_TEST(loading_a_plug_in_survives) {
    meter heap = {0};
    flex_context *home = metered_context(&heap, &error);
    const int32_t games = flex_catalogue_count(home);
    const uint64_t held = heap.held;
    int32_t status = FLEX_ERROR_MEMORY;
    for (uint64_t turn = 1; status < 0; turn++) {
        ck_assert_int_eq(status, FLEX_ERROR_MEMORY);
        ck_assert_int_eq(flex_catalogue_count(home), games);
        ck_assert_uint_eq(heap.held, held);
        heap.first_refused = heap.last_refused = heap.allocations + turn;
        status = flex_context_load(home, EXAMPLE_PLUGIN, &error);
    }
    assert_error(FLEX_ERROR_MEMORY, "memory");
    flex_context_free(home);
    ck_assert_uint_eq(heap.held, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_job_survives, 0, COUNT_OF(jobs));
    tcase_add_loop_test(tests, a_job_on_threads_survives, 0, COUNT_OF(jobs_on_threads));
    tcase_add_test(tests, making_any_game_survives);
    tcase_add_test(tests, making_a_context_survives);
    tcase_add_test(tests, loading_a_plug_in_survives);
}
