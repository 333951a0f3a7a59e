/* The node-count signature: fixed searches and solves, whose counts change only if a tree does.
 * After a change that is meant to alter them, `./run signature` writes the new ones. */
#include "searching.h"

#include <inttypes.h>

enum { ROW_BYTES = 512, MOST_ROWS = 100 };

/* Each row of signature.tsv begins with these, and ends with the nodes and the move chosen. */
typedef struct row {
    const char *game;
    const char *moves; /* "-" for none */
    const char *work;  /* a key of `works` */
    uint32_t amount;
} row;

static uint64_t search_by(const flex_game *game, const flex_search_settings *settings,
                          flex_move *best) {
    flex_search *search = search_in(context, 0);
    const flex_search_report report = run_search(search, game, settings);
    flex_search_free(search);
    *best = report.best;
    return report.nodes;
}

static uint64_t to_depth(const flex_game *game, uint32_t depth, flex_move *best) {
    return search_by(game, SETTINGS(.depth = depth), best);
}

static uint64_t at_level(const flex_game *game, uint32_t level, flex_move *best) {
    return search_by(game, SETTINGS(.level = level, .seconds = AMPLE_SECONDS), best);
}

static uint64_t by_mcts(const flex_game *game, uint32_t level, flex_move *best) {
    return search_by(
        game, SETTINGS(.method = FLEX_SEARCH_MCTS, .level = level, .seconds = AMPLE_SECONDS), best);
}

static uint64_t solve_by(const flex_game *game, uint32_t method, uint32_t wanted, flex_move *best) {
    flex_solver *solver = flex_solver_new(context, 64 << 20, &error);
    const flex_solve_settings settings = {
        .size = sizeof settings, .method = method, .wanted = wanted};
    flex_value value = FLEX_INIT(flex_value);
    flex_solve_report report = FLEX_INIT(flex_solve_report);
    assert_ok(flex_solver_run(solver, game, &settings, &value, &report, &error));
    ck_assert_uint_eq(value.kind, FLEX_VALUE_EXACT);
    flex_solver_free(solver);
    *best = report.best;
    return report.nodes;
}

static uint64_t solve_result(const flex_game *game, uint32_t method, flex_move *best) {
    return solve_by(game, method, 0, best);
}

static uint64_t solve_details(const flex_game *game, uint32_t wanted, flex_move *best) {
    return solve_by(game, FLEX_SOLVER_AUTO, wanted, best);
}

static const struct {
    const char *name;
    uint64_t (*run)(const flex_game *game, uint32_t amount, flex_move *best);
} works[] = {{"depth", to_depth},
             {"level", at_level},
             {"mcts-level", by_mcts},
             {"solve-method", solve_result},
             {"solve-wanted", solve_details}};

static void measure(row given, char *text) {
    flex_game *game = game_at(given.game, NULL, strcmp(given.moves, "-") ? given.moves : NULL);
    int index = 0;
    while (strcmp(works[index].name, given.work) != 0) {
        ck_assert_int_lt(++index, COUNT_OF(works));
    }
    flex_move best;
    const uint64_t nodes = works[index].run(game, given.amount, &best);
    (void)snprintf(text, ROW_BYTES, "%s\t%s\t%s\t%" PRIu32 "\t%" PRIu64 "\t%s", given.game,
                   given.moves, given.work, given.amount, nodes, text_of(game, best));
    flex_game_free(game);
}

START_TEST(the_trees_are_those_of_the_signature) {
    char *file = read_test_file("search/signature.tsv", NULL);
    char *rest = file;
    static char renewed[MOST_ROWS * ROW_BYTES];
    int length = snprintf(renewed, ROW_BYTES, "%s\n", next_field(&rest, '\n'));
    int rows = 0;
    int changed = 0;
    for (char *line; (line = next_field(&rest, '\n')) && *line; rows++) {
        char expected[ROW_BYTES];
        char found[ROW_BYTES];
        (void)snprintf(expected, sizeof expected, "%s", line);
        row given;
        given.game = next_field(&line, '\t');
        given.moves = next_field(&line, '\t');
        given.work = next_field(&line, '\t');
        given.amount = (uint32_t)strtoul(next_field(&line, '\t'), NULL, 10);
        measure(given, found);
        if (strcmp(expected, found) != 0) {
            printf("was %s\nis  %s\n", expected, found);
            changed++;
        }
        ck_assert_int_lt(rows + 1, MOST_ROWS);
        length += snprintf(renewed + length, ROW_BYTES + 1, "%s\n", found);
    }
    (void)fflush(stdout);
    ck_assert_int_ge(rows, 12);
    if (getenv("FLEX_RENEW_SIGNATURE")) {
        FILE *out = fopen(TESTS_DIR "/search/signature.tsv", "w");
        ck_assert(out && fputs(renewed, out) >= 0 && fclose(out) == 0);
    } else {
        ck_assert_msg(!changed, "%d trees have changed; if they should have, run ./run signature",
                      changed);
    }
    free(file);
}
END_TEST

void add_tests(TCase *tests) { tcase_add_test(tests, the_trees_are_those_of_the_signature); }
