/* The command `tablebase`. */
#include "command.h"
#include "output.h"
#include "progress.h"

#include <inttypes.h>
#include <stdio.h>

static int32_t show_build(void *user, const flex_progress *progress) {
    char note[40];
    (void)user;
    (void)snprintf(note, sizeof note, "endings of %u pieces", (unsigned)progress->depth);
    return show_progress(note, progress);
}

static void print_report(const call *c, const char *output, const flex_tablebase_report *report) {
    if (json_flag(c)) {
        cJSON *json = cJSON_CreateObject();
        json_add_count(json, "positions", report->positions);
        json_add_count(json, "wins", report->wins);
        json_add_count(json, "draws", report->draws);
        json_add_count(json, "losses", report->losses);
        json_add_count(json, "longest", report->longest);
        json_add_count(json, "slices", report->slices);
        json_add_count(json, "built", report->built);
        json_add_count(json, "bytes", report->bytes);
        cJSON_AddNumberToObject(json, "seconds", report->seconds);
        print_json(json);
        return;
    }
    printf("%s has %u slices in %" PRIu64 " bytes; this run built %u of them in %.1f s.\n", output,
           (unsigned)report->slices, report->bytes, (unsigned)report->built, report->seconds);
    printf("Of %" PRIu64 " positions, the player to move wins %" PRIu64 ", draws %" PRIu64
           " and loses %" PRIu64 ".\n",
           report->positions, report->wins, report->draws, report->losses);
    printf("The slowest win needs %u %s to reach an irreversible move.\n",
           (unsigned)report->longest, report->longest == 1 ? "ply" : "plies");
    printf("To play by it, add --tablebase %s\n", output);
}

static int tablebase(const call *c) {
    const char *output = flag_text(c, "output");
    if (!output) {
        return misuse("tablebase needs --output DIR");
    }
    const uint32_t pieces = (uint32_t)operand_integer(c, 1, "PIECES", FLEX_MAX_SITES);
    const flex_tablebase_settings settings = {.size = sizeof settings,
                                              .threads = threads_flag(c),
                                              .memory_bytes =
                                                  flag_integer(c, "memory", 0, 1, 1 << 20) << 20,
                                              .progress = show_build};
    flex_game *game = open_game(c);
    if (!game) {
        return EXIT_REFUSED;
    }
    flex_error error = FLEX_INIT(flex_error);
    flex_tablebase_report report = FLEX_INIT(flex_tablebase_report);
    catch_interrupt();
    flex_tablebase_free(flex_tablebase_build(game, pieces, output, &settings, &report, &error));
    end_progress();
    flex_game_free(game);
    if (error.code == FLEX_ERROR_STOPPED) {
        return complain("%s; the same command goes on from the slices in %s", error.message,
                        output);
    }
    if (error.code < 0) {
        return refuse(&error);
    }
    print_report(c, output, &report);
    return EXIT_DONE;
}

static const flag tablebase_flags[] = {
    {"output", "DIR", "the folder for the slices; those that are there already are kept"},
    {"memory", "MB", "the most that the build may take (1024)"},
    {0},
};

const command tablebase_command = {.name = "tablebase",
                                   .operands = "GAME PIECES",
                                   .summary = "solve all endings of up to so many pieces",
                                   .min_operands = 2,
                                   .max_operands = 2,
                                   .flags = tablebase_flags,
                                   .shared = TAKES_THREADS | TAKES_JSON,
                                   .run = tablebase};
