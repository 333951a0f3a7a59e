/* The command `train`. */
#include "command.h"
#include "output.h"
#include "progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static flex_train_report report_of(const flex_trainer *trainer) {
    flex_train_report report = FLEX_INIT(flex_train_report);
    flex_trainer_describe(trainer, &report, NULL);
    return report;
}

static int32_t show_training(void *user, const flex_progress *progress) {
    const flex_train_report report = report_of(*(flex_trainer **)user);
    char note[80];
    const int length = snprintf(note, sizeof note, "%" PRIu64 " games", report.games);
    if (report.score >= 0) {
        (void)snprintf(note + length, sizeof note - (size_t)length,
                       ", %.0f%% against the last version", 100 * report.score);
    }
    return show_progress(note, progress);
}

static void print_report(const call *c, const char *output, const flex_train_report *report) {
    if (json_flag(c)) {
        cJSON *json = cJSON_CreateObject();
        json_add_count(json, "games", report->games);
        json_add_count(json, "positions", report->positions);
        cJSON_AddNumberToObject(json, "seconds", report->seconds);
        if (report->score >= 0) {
            cJSON_AddNumberToObject(json, "score", report->score);
        }
        cJSON_AddStringToObject(json, "ending", ending_name(report->ending));
        print_json(json);
        return;
    }
    printf("%s has learnt from %" PRIu64 " games; this run took %.1f s.\n", output, report->games,
           report->seconds);
    if (report->ending == FLEX_RUN_STOPPED) {
        printf("It was stopped at %.0f%%. The same command goes on from there.\n",
               100 * report->fraction);
    } else {
        printf("To play by it, add --network %s\n", output);
    }
}

static int train(const call *c) {
    const char *output = flag_text(c, "output");
    if (!output) {
        return misuse("train needs --output FILE");
    }
    const char *tuples = flag_text(c, "tuples");
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    flex_trainer *trainer = NULL;
    const flex_train_settings settings = {
        .size = sizeof settings,
        .threads = flag_text(c, "threads") || cores < 1 ? threads_flag(c) : (uint32_t)cores,
        .seconds = time_flag(c, 0),
        .games = flag_integer(c, "games", 0, 1, INT64_MAX),
        .seed = seed_flag(c, 0),
        .nodes = (uint32_t)flag_integer(c, "nodes", 0, 1, INT32_MAX),
        .hidden = (uint32_t)flag_integer(c, "hidden", 0, 16, 256),
        .stages = (uint32_t)flag_integer(c, "stages", 0, 1, 16),
        .max_bytes = 1000 * (uint32_t)flag_integer(c, "max-size", 0, 1, 256000),
        .tuples = tuples && !strcmp(tuples, "none") ? "" : tuples,
        .checkpoint = output,
        .progress = show_training,
        .user = (void *)&trainer};
    flex_game *game = open_game(c);
    if (!game) {
        return EXIT_REFUSED;
    }
    /* A file that is there is trained further, so nothing is ever overwritten unread. */
    flex_error error = FLEX_INIT(flex_error);
    const bool resumes = access(output, F_OK) == 0;
    flex_network *start = resumes ? flex_network_load_file(game, output, &error) : NULL;
    if (start && !json_flag(c)) {
        printf("Going on with %s.\n", output);
    }
    catch_interrupt();
    trainer = start || !resumes ? flex_trainer_new(game, start, &settings, &error) : NULL;
    const bool trained = trainer && flex_trainer_run(trainer, &error) == FLEX_OK;
    end_progress();
    if (trained) {
        const flex_train_report report = report_of(trainer);
        print_report(c, output, &report);
    }
    flex_trainer_free(trainer);
    flex_network_free(start);
    flex_game_free(game);
    return trained ? EXIT_DONE : refuse(&error);
}

static const flag train_flags[] = {
    {"output", "FILE", "the network; one that is there is trained further"},
    {"games", "N", "play this many games; on one thread a seed then repeats"},
    {"nodes", "N", "search this many positions for each move (100)"},
    {"hidden", "N", "the network's hidden units, a multiple of 16 (64)"},
    {"stages", "N", "its phases of the game, by the number of pieces (4)"},
    {"max-size", "KB", "the size that its tuples must fit (200)"},
    {"tuples", "SITES",
     "its tuples, as \"a1 b1 c1, a1 b2\", or none (the board's lines and blocks)"},
    {0},
};

const command train_command = {
    .name = "train",
    .operands = "GAME",
    .summary = "teach an evaluation by self-play, on all cores, for a minute unless told",
    .min_operands = 1,
    .max_operands = 1,
    .flags = train_flags,
    .shared = TAKES_SEARCH | TAKES_JSON,
    .run = train};
