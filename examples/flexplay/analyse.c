/* The command `analyse`: it goes through each game from its end, where proofs are cheapest. */
#include "output.h"
#include "progress.h"
#include "records.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How much of the range from a loss (-1) to a win (1) an unproved mistake throws away. */
#define MISTAKE 0.25F
#define BLUNDER 0.6F

typedef struct finding {
    flex_ply played;
    char better[FLEX_MAX_MOVE_TEXT]; /* empty where the move is no mistake */
    char why[160];
    const char *mark;
    bool exact;
} finding;

typedef struct analysis {
    const call *call;
    flex_solver *solver;
    flex_search *search;
    flex_record_writer *writer;
    double seconds;
    int unsolved; /* positions in a row that the solver could not answer */
    uint64_t seen;
    bool bad;
    flex_error error;
} analysis;

static int32_t worth(const flex_value *value, uint32_t player) { return value->at_least[player]; }

static void describe(char *text, size_t capacity, const flex_value *value, uint32_t player) {
    const char *result = value->result == FLEX_RESULT_SOLVED       ? "solves it"
                         : value->result == FLEX_RESULT_FAILED     ? "fails"
                         : worth(value, player) == FLEX_WORTH_DRAW ? "draws"
                         : worth(value, player) == FLEX_WORTH_WIN  ? "wins"
                                                                   : "loses";
    const bool by_margin = value->flags & FLEX_VALUE_HAS_MARGIN && value->margin;
    (void)snprintf(text, capacity, by_margin ? "%s by %d" : "%s", result, abs(value->margin));
}

/* The value of the position, or of the one after `move`, with any margin for the present mover. */
static bool prove(analysis *a, flex_game *game, flex_move move, flex_value *value,
                  flex_move *best) {
    const flex_solve_settings settings = {.size = sizeof settings,
                                          .threads = threads_flag(a->call),
                                          .seconds = a->seconds,
                                          .wanted = FLEX_SOLVE_MARGIN};
    flex_solve_report report = FLEX_INIT(flex_solve_report);
    const int32_t mover = flex_game_mover(game);
    const bool played = move != FLEX_NO_MOVE && flex_game_play(game, move, &a->error) == FLEX_OK;
    const bool proved =
        flex_solver_run(a->solver, game, &settings, value, &report, &a->error) == FLEX_OK &&
        value->kind == FLEX_VALUE_EXACT;
    value->margin = flex_game_mover(game) == mover ? value->margin : -value->margin;
    flex_game_undo(game, played, NULL);
    *best = report.best;
    return proved;
}

static bool judge_exactly(analysis *a, flex_game *game, finding *found) {
    const uint32_t mover = found->played.mover;
    flex_value before = FLEX_INIT(flex_value);
    flex_value after = FLEX_INIT(flex_value);
    flex_move best;
    flex_move reply;
    if (!prove(a, game, found->played.move, &after, &reply) ||
        !prove(a, game, FLEX_NO_MOVE, &before, &best)) {
        return false;
    }
    const bool spoils = worth(&after, mover) < worth(&before, mover);
    const bool wastes =
        before.flags & after.flags & FLEX_VALUE_HAS_MARGIN && after.margin < before.margin;
    found->exact = true;
    if ((spoils || wastes) &&
        flex_game_move_text(game, best, found->better, sizeof found->better, NULL) > 0) {
        char texts[2][48];
        describe(texts[0], sizeof texts[0], &after, mover);
        describe(texts[1], sizeof texts[1], &before, mover);
        (void)snprintf(found->why, sizeof found->why, "it %s, where %.40s %s", texts[0],
                       found->better, texts[1]);
        found->mark = spoils ? "??" : "?!";
    }
    return true;
}

/* One search values every move, so that the played one and the best are measured alike. */
static void judge_by_search(analysis *a, const flex_game *game, finding *found) {
    const flex_search_settings settings = {.size = sizeof settings,
                                           .seconds = a->seconds,
                                           .seed = seed_flag(a->call, 0),
                                           .threads = threads_flag(a->call),
                                           .lines = (uint32_t)flex_game_moves(game, NULL, 0, NULL)};
    flex_search_report report = FLEX_INIT(flex_search_report);
    flex_value best = FLEX_INIT(flex_value);
    flex_value value = FLEX_INIT(flex_value);
    if (flex_search_run(a->search, game, &settings, &report, &a->error) < 0 ||
        flex_search_value(a->search, 0, &best, &a->error) < 0) {
        return;
    }
    for (uint32_t index = 1; index < report.lines; index++) {
        flex_move line[FLEX_MAX_SEARCH_LINE];
        if (flex_search_line(a->search, index, line, FLEX_MAX_SEARCH_LINE, NULL) < 1 ||
            line[0] != found->played.move ||
            flex_search_value(a->search, index, &value, NULL) < 0) {
            continue;
        }
        const float own = value.expected[found->played.mover];
        const float loss = best.expected[found->played.mover] - own;
        if (value.kind != FLEX_VALUE_UNKNOWN && loss >= MISTAKE) {
            flex_game_move_text(game, report.best, found->better, sizeof found->better, NULL);
            (void)snprintf(found->why, sizeof found->why,
                           "it expects %.0f%%, where %.40s expects %.0f%%", 50 + 50 * own,
                           found->better, 50 + 50 * (own + loss));
            found->mark = loss >= BLUNDER ? "??" : "?";
            found->exact = best.kind == FLEX_VALUE_EXACT && value.kind == FLEX_VALUE_EXACT;
        }
    }
}

static void judge_game(analysis *a, flex_game *game, finding *findings) {
    enum { MOST_UNSOLVED = 2 };
    const uint32_t plies = (uint32_t)flex_game_plies(game);
    a->unsolved = 0;
    for (uint32_t index = plies; index-- > 0 && a->error.code == FLEX_OK;) {
        finding *found = &findings[index];
        found->played.size = sizeof found->played;
        flex_game_history(game, index, &found->played, &a->error);
        flex_game_undo(game, 1, NULL);
        if (flex_game_moves(game, NULL, 0, NULL) == 1) {
            found->exact = true;
        } else if (a->unsolved < MOST_UNSOLVED && judge_exactly(a, game, found)) {
            a->unsolved = 0;
        } else {
            a->unsolved++;
            judge_by_search(a, game, found);
        }
        const flex_progress progress = {sizeof progress, 0, 0, 1 + (plies - index) * a->seconds,
                                        1 - (double)index / plies};
        show_progress(NULL, &progress);
    }
    end_progress();
}

static void report_game(const analysis *a, const flex_game *game, uint64_t number,
                        const finding *findings) {
    const int32_t plies = flex_game_plies(game);
    const bool as_json = json_flag(a->call);
    int32_t exact_from = plies;
    while (exact_from && findings[exact_from - 1].exact) {
        exact_from--;
    }
    cJSON *json = cJSON_CreateObject();
    json_add_count(json, "number", number);
    cJSON_AddNumberToObject(json, "plies", plies);
    cJSON_AddNumberToObject(json, "exact_plies", plies - exact_from);
    cJSON *mistakes = cJSON_AddArrayToObject(json, "mistakes");
    if (!as_json) {
        printf("Game %" PRIu64 ": %d plies, the last %d judged exactly\n", number, (int)plies,
               (int)(plies - exact_from));
    }
    for (const finding *found = findings; found < findings + plies; found++) {
        cJSON *mistake = found->mark ? cJSON_CreateObject() : NULL;
        if (mistake) {
            cJSON_AddNumberToObject(mistake, "ply", (double)(found - findings + 1));
            cJSON_AddNumberToObject(mistake, "mover", found->played.mover);
            cJSON_AddStringToObject(mistake, "move", found->played.text);
            cJSON_AddStringToObject(mistake, "mark", found->mark);
            cJSON_AddStringToObject(mistake, "better", found->better);
            cJSON_AddBoolToObject(mistake, "exact", found->exact);
            cJSON_AddStringToObject(mistake, "why", found->why);
            cJSON_AddItemToArray(mistakes, mistake);
        }
        if (mistake && !as_json) {
            printf("  ply %d, %s: %s%s %s%s\n", (int)(found - findings + 1),
                   player_name(game, (int32_t)found->played.mover), found->played.text, found->mark,
                   found->why, found->exact ? " (proved)" : "");
        }
    }
    printf("%s", as_json || cJSON_GetArraySize(mistakes) ? "" : "  no mistake found\n");
    (as_json ? print_json : cJSON_Delete)(json);
}

static void write_annotated(analysis *a, flex_record *record, const finding *findings) {
    for (uint32_t ply = 1; (int32_t)ply <= flex_game_plies(flex_record_game(record)); ply++) {
        const finding *found = &findings[ply - 1];
        if (found->mark) {
            flex_record_add_note(record, ply, FLEX_NOTE_GLYPH, found->mark, &a->error);
            flex_record_add_note(record, ply, FLEX_NOTE_COMMENT, found->why, &a->error);
            flex_record_add_note(record, ply, FLEX_NOTE_VARIATION, found->better, NULL);
        }
    }
    flex_record_writer_add(a->writer, record, &a->error);
}

static bool analyse_game(void *user, flex_record *record, const flex_error *error,
                         const flex_reader_place *place) {
    analysis *a = user;
    const uint64_t only = flag_integer(a->call, "number", 0, 1, UINT64_MAX);
    if ((only && only != place->number) || a->error.code < 0) {
        return false;
    }
    a->seen++;
    if (error) {
        refuse(error);
        a->bad = true;
        return false;
    }
    flex_game *game = flex_game_clone(flex_record_game(record), &a->error);
    finding *findings = calloc((size_t)place->plies + 1, sizeof *findings);
    if (game && findings) {
        judge_game(a, game, findings);
    } else {
        a->error = (flex_error){.size = sizeof a->error,
                                .code = FLEX_ERROR_MEMORY,
                                .offset = -1,
                                .message = "out of memory"};
    }
    if (findings && a->error.code == FLEX_OK) {
        report_game(a, flex_record_game(record), place->number, findings);
        if (a->writer) {
            write_annotated(a, record, findings);
        }
    }
    free(findings);
    flex_game_free(game);
    return false;
}

static int analyse(const call *c) {
    const char *output = flag_text(c, "output");
    if (output && is_same_file(c->operands[0], output)) {
        return misuse("--output must be another file than the one that is read");
    }
    analysis a = {.call = c, .seconds = time_flag(c, 0.2), .error = FLEX_INIT(flex_error)};
    if (output && (a.writer = open_writer(c, output, FLEX_FORMAT_AUTO)) == NULL) {
        return EXIT_REFUSED;
    }
    a.solver = flex_solver_new(c->context, 0, &a.error);
    a.search = flex_search_new(c->context, 0, &a.error);
    const int status =
        a.error.code < 0 ? EXIT_REFUSED : visit_records(c, c->operands[0], analyse_game, &a);
    if (a.writer && a.seen && a.error.code == FLEX_OK) {
        flex_record_writer_finish(a.writer, &a.error);
    }
    flex_record_writer_free(a.writer);
    flex_search_free(a.search);
    flex_solver_free(a.solver);
    if (a.error.code < 0) {
        return refuse(&a.error);
    }
    if (!a.seen) {
        return flag_text(c, "number") ? complain("there is no game %s", flag_text(c, "number"))
                                      : status;
    }
    return a.bad ? EXIT_REFUSED : EXIT_DONE;
}

static const flag flags[] = {
    READING_FLAGS,
    {"number", "N", "only the Nth game of the file"},
    {"output", "FILE", "write the games with their marks and better moves"},
    {0},
};

const command analyse_command = {.name = "analyse",
                                 .operands = "FILE",
                                 .summary = "mark each game's mistakes, in --time a move (0.2)",
                                 .min_operands = 1,
                                 .max_operands = 1,
                                 .flags = flags,
                                 .shared = TAKES_SEARCH | TAKES_JSON,
                                 .run = analyse};
