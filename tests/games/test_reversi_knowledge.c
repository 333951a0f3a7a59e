/* Othello's evaluation and its exact solver, on both processor paths. */
#include "core/handle.h"
#include "core/memory.h"
#include "games/reversi_model.h"
#include "kernels/exact_solver.h"

enum { SMALLEST_TABLE = 4096, ROOMY_TABLE = 1 << 20 };

static int32_t evaluation_of(flex_context *home, const char *position) {
    flex_game *game = game_in(home, "othello", position, NULL);
    const flex_engine *engine = flex_game_engine(game);
    const int32_t value = engine->hooks->evaluate(engine->config, flex_game_state(game));
    flex_game_free(game);
    return value;
}

START_TEST(the_evaluation_is_the_same_on_both_paths_and_for_every_image) {
    uint64_t random = 1;
    for (int round = 0; round < 120; round++) {
        const model board = model_strewn(&random, false, 1 + round % 60, 8);
        const int32_t value = evaluation_of(context, model_text(&board));
        for (uint32_t which = 0; which < 8; which++) {
            model image = board;
            for (uint32_t cell = 0; cell < 64; cell++) {
                image.cells[flex_lowest(flex_symmetry(flex_bit(cell), which, 8, 8))] =
                    board.cells[cell];
            }
            ck_assert_int_eq(evaluation_of(context, model_text(&image)), value);
            ck_assert_int_eq(evaluation_of(portable_context, model_text(&image)), value);
        }
    }
}
END_TEST

/* One thread's view of the solver; its table lasts from search to search. */
typedef struct bench {
    flex_limits limits;
    flex_poller poller;
    flex_exact_run run;
} bench;

static void open_bench(bench *self, uint64_t table_bytes) {
    self->run =
        (flex_exact_run){.poller = &self->poller,
                         .table = flex_alloc_table(context, 1, table_bytes, &error),
                         .table_bytes = table_bytes,
                         .workspace = flex_alloc_table(context, 1, FLEX_WORKSPACE_BYTES, &error),
                         .threads = 1};
    ck_assert(self->run.table && self->run.workspace);
}

static void close_bench(bench *self) {
    flex_free(context, self->run.table);
    flex_free(context, self->run.workspace);
}

static int32_t solve(bench *self, const flex_game *game, int32_t alpha, int32_t beta) {
    self->run.engine = flex_game_engine(game);
    self->run.best = FLEX_NO_MOVE;
    flex_limits_start(&self->limits, self->run.engine, 0, NULL, NULL);
    flex_poller_start(&self->poller, &self->limits, true);
    return self->run.engine->kernels->exact->search(&self->run, flex_game_state(game), alpha, beta);
}

static int32_t exact_margin(bench *self, const flex_game *game) {
    return solve(self, game, -FLEX_SCORE_INFINITE, FLEX_SCORE_INFINITE);
}

/* Alpha-beta with nothing else, on the rules that test_reversi.c holds to the model. */
static int32_t plain_margin(const flex_engine *engine, const void *state, int32_t alpha,
                            int32_t beta) {
    const flex_hooks *hooks = engine->hooks;
    flex_move moves[64];
    const uint32_t count = hooks->moves(engine->config, state, moves);
    if (!count) {
        const int32_t lead = hooks->margin(engine->config, state);
        return hooks->mover(engine->config, state) ? -lead : lead;
    }
    for (uint32_t i = 0; i < count && alpha < beta; i++) {
        flex_any_state next;
        hooks->apply(engine->config, state, moves[i], &next);
        const int32_t margin = -plain_margin(engine, &next, -beta, -alpha);
        alpha = margin > alpha ? margin : alpha;
    }
    return alpha;
}

static int32_t plain_margin_of(const flex_game *game) {
    return plain_margin(flex_game_engine(game), flex_game_state(game), -64, 64);
}

/* Lopsided boards bring passes, stable discs and games that end with empty cells. */
START_TEST(the_solver_agrees_with_plain_search_in_any_window) {
    bench solver;
    open_bench(&solver, SMALLEST_TABLE);
    uint64_t random = 2 + (uint64_t)_i;
    for (int round = 0; round < 450; round++) {
        const int empties = round % 200 ? 1 + round % 10 : 13;
        const model board = model_strewn(&random, false, empties, 1 + round / 10 % 15);
        flex_game *game = game_in(path(_i), "othello", model_text(&board), NULL);
        if (move_count_of(game)) {
            const int32_t margin = plain_margin_of(game);
            const int32_t alpha = margin - 6 + (int32_t)flex_below(flex_random(&random), 10);
            const int32_t beta = alpha + 1 + (int32_t)flex_below(flex_random(&random), 4);
            const int32_t bound = solve(&solver, game, alpha, beta);
            ck_assert(bound <= alpha || margin >= bound);
            ck_assert(bound >= beta || margin <= bound);
            ck_assert_int_eq(exact_margin(&solver, game), margin);
            if (margin > -64) {
                assert_ok(flex_game_play(game, solver.run.best, &error));
                ck_assert_int_eq(plain_margin_of(game), -margin);
            }
        }
        flex_game_free(game);
    }
    close_bench(&solver);
}
END_TEST

START_TEST(the_solver_finds_the_published_margins) {
    char *text = read_public_file("solved/fforum-1-19.obf", NULL);
    bench solver;
    open_bench(&solver, ROOMY_TABLE);
    int solved = 0;
    char *rest = text;
    for (char *line; (line = next_field(&rest, '\n')) && strchr(line, ':'); solved++) {
        const long margin = strtol(strchr(line, ':') + 1, NULL, 10);
        flex_game *game = game_in(path(_i), "othello", next_field(&line, ';'), NULL);
        ck_assert_int_eq(exact_margin(&solver, game), margin);
        flex_game_free(game);
    }
    ck_assert_int_eq(solved, 19);
    close_bench(&solver);
    free(text);
}
END_TEST

START_TEST(threads_and_broken_off_runs_leave_the_margin_alone) {
    uint64_t random = 5 + (uint64_t)_i;
    flex_game *game = game_at("othello", NULL, NULL);
    ck_assert_int_eq(play_at_random(game, &random, 42), 42);
    bench alone;
    open_bench(&alone, ROOMY_TABLE);
    const int32_t margin = exact_margin(&alone, game);
    close_bench(&alone);

    flex_solver *solver = flex_solver_new(context, 0, &error);
    flex_solve_settings settings = FLEX_INIT(flex_solve_settings);
    settings.wanted = FLEX_SOLVE_MARGIN;
    flex_value value = FLEX_INIT(flex_value);
    int runs = 0;
    for (settings.nodes = 500; !(value.flags & FLEX_VALUE_HAS_MARGIN); settings.nodes *= 2) {
        /* The first run is alone, since a helper may finish before the limit is seen. */
        settings.threads = runs ? 3 : 1;
        assert_ok(flex_solver_run(solver, game, &settings, &value, NULL, &error));
        runs++;
    }
    ck_assert_int_gt(runs, 1);
    ck_assert_int_eq(value.margin, margin);
    flex_solver_free(solver);
    flex_game_free(game);
}
END_TEST

static int32_t learned_evaluation_of(const flex_game *game) {
    flex_search *search = flex_search_new(context, 0, &error);
    flex_search_settings settings = FLEX_INIT(flex_search_settings);
    flex_value value = FLEX_INIT(flex_value);
    settings.depth = 1;
    assert_ok(flex_search_run(search, game, &settings, NULL, &error));
    assert_ok(flex_search_value(search, 0, &value, &error));
    flex_search_free(search);
    return value.evaluation;
}

/* This catches a network that no longer fits the game's own term. */
START_TEST(the_evaluation_explains_most_of_the_margin) {
    bench solver;
    open_bench(&solver, ROOMY_TABLE);
    uint64_t random = 4;
    int64_t squared_errors = 0;
    int64_t squared_margins = 0;
    for (int round = 0; round < 100; round++) {
        flex_game *game = game_at("othello", NULL, NULL);
        play_at_random(game, &random, 46 + round % 6);
        if (move_count_of(game)) {
            const int64_t margin = 100 * exact_margin(&solver, game);
            const int64_t miss = learned_evaluation_of(game) - margin;
            squared_errors += miss * miss;
            squared_margins += margin * margin;
        }
        flex_game_free(game);
    }
    ck_assert_int_lt(5 * squared_errors, squared_margins);
    close_bench(&solver);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_evaluation_is_the_same_on_both_paths_and_for_every_image);
    tcase_add_loop_test(tests, the_solver_agrees_with_plain_search_in_any_window, 0, 2);
    add_public_test(tests, the_solver_finds_the_published_margins, 2);
    tcase_add_loop_test(tests, threads_and_broken_off_runs_leave_the_margin_alone, 0, 3);
    tcase_add_test(tests, the_evaluation_explains_most_of_the_margin);
}
