/* Bit-parallel retrograde analysis, against the other solvers; and its checkpoints. */
#include "solving.h"

#define BITWISE(...) WITH(.method = FLEX_SOLVER_BITWISE, __VA_ARGS__)

static const char path[] = "test_solve_bitwise.work";

/* The analysis starts after `plies` random moves, and after each few more. */
static const struct {
    const char *name;
    int plies;
} cases[] = {
    {"crossing:size=4", 0},
    {"crossing:size=5", 0},
    {"crossing:size=6,camp1=b1+d1,camp2=a2+a3+a5", 0},
    {"crossing:camp1=c1+g1,camp2=a3+a7", 0},
    {"crossing:size=7,camp1=b1+c1+e1+f1,camp2=a6", 0},
    {"pyramid:size=4", 0},
    {"forward-halma:size=5", 0},
    {"forward-halma:size=6", 0},
    {"pyramid:size=6", 12},
    {"forward-halma:camp=a1+c1+b2", 6},
    {"forward-halma", 44},
};

START_TEST(every_move_is_worth_what_the_other_solvers_say) {
    flex_game *game = game_in(_i % 2 ? portable_context : context, cases[_i].name, NULL, NULL);
    flex_solver *solvers[] = {flex_solver_new(context, 0, &error),
                              flex_solver_new(context, 0, &error)};
    uint64_t random = (uint64_t)_i;
    play_at_random(game, &random, cases[_i].plies);
    ck_assert_int_gt(move_count_of(game), 0);
    for (int round = 0; round < 6 && move_count_of(game); round++) {
        const solution found = solve_on(solvers[0], game, BITWISE(.wanted = FLEX_SOLVE_MOVES));
        const solution known = solve_on(solvers[1], game, WITH(.wanted = FLEX_SOLVE_MOVES));
        ck_assert_uint_eq(found.report.ending, FLEX_RUN_FINISHED);
        ck_assert_uint_eq(found.report.method, FLEX_SOLVER_BITWISE);
        ck_assert_int_eq(found.value.result, known.value.result);
        ck_assert_uint_eq(found.report.move_count, move_count_of(game));
        for (uint32_t i = 0; i < found.report.move_count; i++) {
            flex_move move;
            const int32_t result = value_of_move(solvers[1], i, &move).result;
            ck_assert_int_eq(value_of_move(solvers[0], i, &move).result, result);
            ck_assert(move != found.report.best || result == found.value.result);
        }
        play_at_random(game, &random, 3);
    }
    flex_solver_free(solvers[0]);
    flex_solver_free(solvers[1]);
    flex_game_free(game);
}
END_TEST

START_TEST(a_run_that_was_cut_off_goes_on_from_its_checkpoint) {
    const char *name = _i ? "forward-halma:size=6" : "crossing:size=5";
    const solution whole = solve_named(name, 0, BITWISE(.nodes = 0));
    (void)remove(path);
    uint64_t nodes = 0;
    int runs = 0;
    solution part;
    do {
        part = solve_named(name, 0, BITWISE(.nodes = whole.report.nodes / 4, .checkpoint = path));
        ck_assert_int_eq(part.value.kind == FLEX_VALUE_EXACT,
                         part.report.ending == FLEX_RUN_FINISHED);
        nodes += part.report.nodes;
    } while (++runs < 9 && part.report.ending == FLEX_RUN_NODE_LIMIT);
    ck_assert_int_ge(runs, 3);
    ck_assert_uint_eq(nodes, whole.report.nodes);
    ck_assert_int_eq(part.value.result, whole.value.result);
    ck_assert_uint_eq(part.report.best, whole.report.best);

    part = solve_named(name, 0, BITWISE(.checkpoint = path));
    ck_assert_int_eq(part.value.result, whole.value.result);
    ck_assert_uint_eq(part.report.nodes, 0);
    ck_assert_int_eq(remove(path), 0);
}
END_TEST

static int32_t run(const char *name, const char *moves, uint64_t memory,
                   flex_solve_settings settings) {
    flex_game *game = game_at(name, NULL, moves);
    flex_solver *solver = flex_solver_new(context, memory, &error);
    flex_value value = FLEX_INIT(flex_value);
    const int32_t status = flex_solver_run(solver, game, &settings, &value, NULL, &error);
    flex_solver_free(solver);
    flex_game_free(game);
    return status;
}

static size_t read_checkpoint(uint8_t *bytes, size_t room) {
    FILE *file = fopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    const size_t count = fread(bytes, 1, room, file);
    ck_assert(fclose(file) == 0 && count < room);
    return count;
}

static void write_checkpoint(const uint8_t *bytes, size_t count) {
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(bytes, 1, count, file) == count && fclose(file) == 0);
}

/* The file must be refused, and stay as it is. */
static void assert_refused(const uint8_t *bytes, size_t count, int32_t code, const char *words) {
    static uint8_t after[1 << 16];
    write_checkpoint(bytes, count);
    assert_fails(run("crossing:size=4", NULL, 0, BITWISE(.checkpoint = path)), code, words);
    assert_error(code, path);
    ck_assert(read_checkpoint(after, sizeof after) == count && !memcmp(after, bytes, count));
}

START_TEST(a_damaged_or_foreign_checkpoint_is_refused) {
    enum { AT_VERSION = 8, AT_NAME = 28, AT_ANSWERS = AT_NAME + sizeof "crossing:size=4" + 3 };
    static uint8_t bytes[1 << 16];
    (void)remove(path);
    assert_ok(run("crossing:size=4", NULL, 0, BITWISE(.nodes = 200, .checkpoint = path)));
    const size_t count = read_checkpoint(bytes, sizeof bytes);
    assert_fails(run("crossing:size=5", NULL, 0, BITWISE(.checkpoint = path)), FLEX_ERROR_FORMAT,
                 "made for crossing:size=4");
    assert_fails(run("crossing:size=4", "b1-b2", 0, BITWISE(.checkpoint = path)), FLEX_ERROR_FORMAT,
                 "another game or position");
    assert_refused(bytes, 0, FLEX_ERROR_FORMAT, "no checkpoint");
    assert_refused(bytes, count - 1, FLEX_ERROR_FORMAT, "cut short");
    assert_refused(bytes, count + 1, FLEX_ERROR_FORMAT, "other bytes");
    for (size_t at = AT_VERSION; at < count; at += at < AT_ANSWERS ? 1 : count / 16) {
        const bool is_newer = at < AT_VERSION + 4;
        bytes[at] ^= 0x82;
        assert_refused(bytes, count, is_newer ? FLEX_ERROR_VERSION : FLEX_ERROR_FORMAT,
                       is_newer ? "reads up to 1" : "the checkpoint");
        bytes[at] ^= 0x82;
    }

    /* A wrong answer under a right checksum is caught by the check against the rules. */
    bytes[AT_ANSWERS] ^= 1;
    for (size_t i = 0; i < 4; i++) {
        bytes[count - 4 + i] = (uint8_t)(crc32_of(bytes, count - 4) >> 8 * i);
    }
    write_checkpoint(bytes, count);
    assert_fails(run("crossing:size=4", NULL, 0, BITWISE(.checkpoint = path)), FLEX_ERROR_HOOK,
                 "disagrees with the game's rules");
    ck_assert_int_eq(remove(path), 0);
}
END_TEST

START_TEST(what_does_not_fit_is_refused) {
    assert_fails(run("kono", NULL, 0, BITWISE(.nodes = 0)), FLEX_ERROR_UNSUPPORTED, "crossing");
    assert_fails(run("crossing:size=4,camp1=d1", NULL, 0, BITWISE(.nodes = 0)),
                 FLEX_ERROR_UNSUPPORTED, "corners");
    assert_fails(run("crossing:size=7", NULL, 32 << 20, BITWISE(.nodes = 0)), FLEX_ERROR_LIMIT,
                 "MB of memory, and the limit is 32 MB");
    assert_fails(
        run("crossing:size=4", NULL, 0, WITH(.method = FLEX_SOLVER_SEARCH, .checkpoint = path)),
        FLEX_ERROR_ARGUMENT, "bitwise");
    assert_fails(run("crossing:size=4", NULL, 0, BITWISE(.checkpoint = "no/such/folder")),
                 FLEX_ERROR_IO, "no/such/folder");
    assert_fails(run("pyramid:size=6", NULL, 1 << 20, BITWISE(.nodes = 0)), FLEX_ERROR_LIMIT,
                 "more than the limit of 1 MB");
    assert_fails(run("kono", NULL, 0, WITH(.method = FLEX_SOLVER_TABLEBASE)), FLEX_ERROR_ARGUMENT,
                 "needs a tablebase");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_move_is_worth_what_the_other_solvers_say, 0, COUNT_OF(cases));
    tcase_add_loop_test(tests, a_run_that_was_cut_off_goes_on_from_its_checkpoint, 0, 2);
    tcase_add_test(tests, a_damaged_or_foreign_checkpoint_is_refused);
    tcase_add_test(tests, what_does_not_fit_is_refused);
}
