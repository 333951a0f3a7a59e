/* The command `solve`. */
#include "output.h"
#include "progress.h"
#include "thinking.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct answer {
    const flex_game *game;
    const flex_solver *solver;
    flex_value value;
    flex_solve_report report;
    flex_move *line;
    char best[FLEX_MAX_MOVE_TEXT];
} answer;

static const char *outcome_name(int32_t outcome) {
    return outcome == FLEX_WORTH_WIN ? "win" : outcome == FLEX_WORTH_DRAW ? "draw" : "loss";
}

static flex_value move_value(const answer *found, uint32_t index, char *text) {
    flex_move move = FLEX_NO_MOVE;
    flex_value value = FLEX_INIT(flex_value);
    flex_solver_move_value(found->solver, index, &move, &value, NULL);
    flex_game_move_text(found->game, move, text, FLEX_MAX_MOVE_TEXT, NULL);
    return value;
}

static void add_value(cJSON *json, const flex_game *game, const flex_value *value) {
    const int32_t mover = flex_game_mover(game);
    if (value->kind == FLEX_VALUE_EXACT) {
        json_add_result(json, "result", value->result);
    } else {
        cJSON_AddStringToObject(json, "result", "unknown");
    }
    if (value->kind == FLEX_VALUE_BOUND) {
        cJSON_AddStringToObject(json, "at_least", outcome_name(value->at_least[mover]));
        cJSON_AddStringToObject(json, "at_most", outcome_name(value->at_most[mover]));
    }
    json_add_details(json, value);
}

static void add_flag(cJSON *json, const char *key, uint32_t is_set) {
    if (is_set) {
        cJSON_AddTrueToObject(json, key);
    }
}

static void print_as_json(const answer *found) {
    const flex_solve_report *report = &found->report;
    cJSON *json = cJSON_CreateObject();
    add_value(json, found->game, &found->value);
    if (found->best[0]) {
        cJSON_AddStringToObject(json, "best", found->best);
        json_add_line(json, "line", found->game, found->line, report->line_length);
    }
    if (report->flags & FLEX_REPORT_HAS_SOLUTIONS) {
        json_add_count(json, "solutions", report->solutions);
    }
    add_flag(json, "overflow", report->flags & FLEX_REPORT_OVERFLOW);
    add_flag(json, "shortest_only", report->flags & FLEX_REPORT_SHORTEST_ONLY);
    add_flag(json, "ignores_history", report->flags & FLEX_REPORT_IGNORES_HISTORY);
    if (report->flags & FLEX_REPORT_HAS_GRUNDY) {
        cJSON_AddNumberToObject(json, "grundy", report->grundy);
    }
    cJSON_AddStringToObject(json, "method", flex_solver_method_name(report->method));
    if (report->theory[0]) {
        cJSON_AddStringToObject(json, "theory", report->theory);
    }
    cJSON_AddStringToObject(json, "ending", ending_name(report->ending));
    if (report->depth) {
        cJSON_AddNumberToObject(json, "depth", report->depth);
    }
    if (report->positions) {
        json_add_count(json, "positions", report->positions);
    }
    json_add_count(json, "nodes", report->nodes);
    json_add_count(json, "memory_bytes", report->memory_bytes);
    cJSON_AddNumberToObject(json, "seconds", report->seconds);
    cJSON *moves = report->move_count ? cJSON_AddArrayToObject(json, "moves") : NULL;
    for (uint32_t i = 0; moves && i < report->move_count; i++) {
        char text[FLEX_MAX_MOVE_TEXT];
        const flex_value value = move_value(found, i, text);
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "move", text);
        add_value(item, found->game, &value);
        cJSON_AddItemToArray(moves, item);
    }
    print_json(json);
}

static void print_value(const flex_game *game, const flex_value *value) {
    flex_game_info info = FLEX_INIT(flex_game_info);
    flex_game_describe(game, &info, NULL);
    const bool is_exact = value->kind == FLEX_VALUE_EXACT;
    printf("%s", is_exact ? search_value_text(game, value) : "Unknown");
    for (uint32_t player = 0; !is_exact && player < info.players; player++) {
        if (value->at_least[player] == FLEX_WORTH_DRAW) {
            printf("; %s cannot lose", player_name(game, (int32_t)player));
        }
    }
    putchar('\n');
}

static void print_notes(const flex_solve_report *report) {
    static const char *const shortfalls[] = {
        [FLEX_RUN_TIME_LIMIT] = "The time ran out.",
        [FLEX_RUN_NODE_LIMIT] = "The nodes ran out.",
        [FLEX_RUN_MEMORY_LIMIT] = "The memory ran out.",
        [FLEX_RUN_STOPPED] = "It was stopped.",
        [FLEX_RUN_UNDECIDED] = "No more can be proved this way.",
    };
    if (report->flags & FLEX_REPORT_HAS_SOLUTIONS) {
        printf("%ssolutions: %s%" PRIu64 "\n",
               report->flags & FLEX_REPORT_SHORTEST_ONLY ? "shortest " : "",
               report->flags & FLEX_REPORT_OVERFLOW ? "at least " : "", report->solutions);
    }
    if (report->flags & FLEX_REPORT_HAS_GRUNDY) {
        printf("Sprague-Grundy value: %u\n", (unsigned)report->grundy);
    }
    print_wrapped(report->theory, 0);
    if (report->flags & FLEX_REPORT_IGNORES_HISTORY) {
        puts("This ignores the history and the quiet limit.");
    }
    if (report->ending <= FLEX_RUN_UNDECIDED && shortfalls[report->ending]) {
        puts(shortfalls[report->ending]);
    }
}

static void print_as_text(const answer *found) {
    const flex_solve_report *report = &found->report;
    print_value(found->game, &found->value);
    if (found->best[0]) {
        char *line = line_text(found->game, found->line, report->line_length);
        printf("best: %s\nline: %s\n", found->best, line ? line : "");
        free(line);
    }
    for (uint32_t i = 0; i < report->move_count; i++) {
        char text[FLEX_MAX_MOVE_TEXT];
        const flex_value value = move_value(found, i, text);
        printf("  %s: ", text);
        print_value(found->game, &value);
    }
    print_notes(report);
    printf("%s, ", report->method ? flex_solver_method_name(report->method) : "no method needed");
    if (report->depth) {
        printf("depth %u, ", (unsigned)report->depth);
    }
    if (report->positions) {
        printf("%" PRIu64 " positions, ", report->positions);
    }
    printf("%" PRIu64 " nodes, %.1f MB, %.3f s\n", report->nodes,
           (double)report->memory_bytes / (1 << 20), report->seconds);
}

static uint32_t method_flag(const call *c) {
    const char *name = flag_text(c, "method");
    if (!name) {
        return flag_text(c, "save") ? FLEX_SOLVER_RETROGRADE : FLEX_SOLVER_AUTO;
    }
    for (uint32_t method = 0; flex_solver_method_name(method); method++) {
        if (!strcmp(name, flex_solver_method_name(method))) {
            return method;
        }
    }
    exit(misuse("there is no method \"%s\"; see flexplay solve --help", name));
}

static uint32_t wanted_flags(const call *c) {
    return (flag_text(c, "quick") ? 0 : FLEX_SOLVE_DETAILS) |
           (flag_text(c, "distance") ? FLEX_SOLVE_DISTANCE | FLEX_SOLVE_LINE : 0) |
           (flag_text(c, "margin") ? FLEX_SOLVE_MARGIN | FLEX_SOLVE_LINE : 0) |
           (flag_text(c, "all") ? FLEX_SOLVE_MOVES : 0) |
           (flag_text(c, "count") ? FLEX_SOLVE_COUNT : 0);
}

static int answer_with(const call *c, flex_solver *solver, const flex_game *game,
                       const flex_solve_settings *settings) {
    const char *load = flag_text(c, "load");
    const char *save = flag_text(c, "save");
    flex_error error = FLEX_INIT(flex_error);
    answer found = {game, solver, FLEX_INIT(flex_value), FLEX_INIT(flex_solve_report), NULL, ""};
    if (load && flex_solver_load_file(solver, game, load, &error) < 0) {
        return refuse(&error);
    }
    flex_tablebase *tablebase = open_tablebase(c, game, &error);
    flex_solver_use_tablebase(solver, tablebase, &error);
    flex_tablebase_free(tablebase);
    if (error.code < 0) {
        return refuse(&error);
    }
    catch_interrupt();
    const int32_t status =
        flex_solver_run(solver, game, settings, &found.value, &found.report, &error);
    end_progress();
    if (status < 0) {
        return refuse(&error);
    }
    found.line = calloc((size_t)found.report.line_length + 1, sizeof *found.line);
    if (!found.line) {
        return complain("out of memory");
    }
    flex_solver_line(solver, found.line, found.report.line_length, NULL);
    flex_game_move_text(game, found.report.best, found.best, sizeof found.best, NULL);
    (json_flag(c) ? print_as_json : print_as_text)(&found);
    free(found.line);
    return save && flex_solver_save_file(solver, save, &error) < 0 ? refuse(&error) : EXIT_DONE;
}

static int solve(const call *c) {
    const flex_solve_settings settings = {.size = sizeof settings,
                                          .threads = threads_flag(c),
                                          .seconds = time_flag(c, 0),
                                          .nodes = flag_integer(c, "nodes", 0, 1, INT64_MAX),
                                          .method = method_flag(c),
                                          .wanted = wanted_flags(c),
                                          .max_plies =
                                              (uint32_t)flag_integer(c, "max-plies", 0, 1, 1000000),
                                          .progress = show_progress,
                                          .checkpoint = flag_text(c, "checkpoint")};
    const uint64_t megabytes = flag_integer(c, "memory", 0, 1, 1 << 20);
    flex_game *game = open_game(c);
    if (!game) {
        return EXIT_REFUSED;
    }
    flex_error error = FLEX_INIT(flex_error);
    flex_solver *solver = flex_solver_new(c->context, megabytes << 20, &error);
    const int status = solver ? answer_with(c, solver, game, &settings) : refuse(&error);
    flex_solver_free(solver);
    flex_game_free(game);
    return status;
}

static const flag solve_flags[] = {
    {"quick", NULL, "only the result and one move, or any solution"},
    {"distance", NULL, "the plies with best play, or the shortest solution, at any cost"},
    {"margin", NULL, "the final lead with best play, at any cost"},
    {"all", NULL, "the value of every move"},
    {"count", NULL, "count a puzzle's solutions"},
    {"max-plies", "N", "the longest solution of a puzzle that will do"},
    {"method", "NAME",
     "auto, theory, search, proof-numbers, retrograde, bitwise, grundy or tablebase; "
     "for puzzles depth-first, breadth-first or beam (auto)"},
    {"nodes", "N", "give up after about this many positions"},
    {"memory", "MB", "the most that the solver may take (1024)"},
    {"save", "FILE", "solve by retrograde analysis, and save the table"},
    {"load", "FILE", "start from a saved table"},
    {"checkpoint", "FILE",
     "solve by the method bitwise, and keep the work in this file to go on from"},
    TABLEBASE_FLAG,
    {0},
};

const command solve_command = {.name = "solve",
                               .operands = "GAME",
                               .summary = "prove who wins with best play, or solve a puzzle",
                               .min_operands = 1,
                               .max_operands = 1,
                               .flags = solve_flags,
                               .shared = TAKES_START | TAKES_TIME | TAKES_THREADS | TAKES_JSON,
                               .run = solve};
