/* The command `book`. */
#include "output.h"
#include "progress.h"
#include "thinking.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int32_t show_growth(void *user, const flex_progress *progress) {
    char note[40];
    (void)user;
    (void)snprintf(note, sizeof note, "%" PRIu64 " positions", progress->nodes);
    return show_progress(note, progress);
}

static void print_report(const call *c, const char *output, const flex_book *book,
                         const flex_book_report *report) {
    if (json_flag(c)) {
        cJSON *json = cJSON_CreateObject();
        json_add_count(json, "positions", report->positions);
        json_add_count(json, "added", report->added);
        json_add_count(json, "bytes", (uint64_t)flex_book_save(book, NULL, 0, NULL));
        cJSON_AddNumberToObject(json, "seconds", report->seconds);
        cJSON_AddStringToObject(
            json, "ending",
            report->ending == FLEX_RUN_NODE_LIMIT ? "positions" : ending_name(report->ending));
        print_json(json);
        return;
    }
    printf("%s has %" PRIu64 " positions; this run added %" PRIu64 " in %.1f s.\n", output,
           report->positions, report->added, report->seconds);
    puts(report->ending == FLEX_RUN_FINISHED       ? "Nothing is left to add."
         : report->ending == FLEX_RUN_MEMORY_LIMIT ? "It has run out of memory; see --memory."
                                                   : "The same command extends it.");
    printf("To play from it, add --book %s\n", output);
}

static int book(const call *c) {
    const char *output = flag_text(c, "output");
    const char *network = flag_text(c, "network");
    if (!output) {
        return misuse("book needs --output FILE");
    }
    if (network && !strcmp(network, "none")) {
        return misuse("book cannot do without a built-in network; leave --network out");
    }
    flex_book_settings settings = {.size = sizeof settings,
                                   .threads = threads_flag(c),
                                   .seconds = time_flag(c, 0),
                                   .positions = flag_integer(c, "positions", 0, 1, INT64_MAX),
                                   .memory_bytes = flag_integer(c, "memory", 0, 1, 1 << 20) << 20,
                                   .nodes = (uint32_t)flag_integer(c, "nodes", 0, 1, INT32_MAX),
                                   .solve = flag_text(c, "solve") != NULL,
                                   .plies = (uint32_t)flag_integer(c, "plies", 0, 0, 99),
                                   .checkpoint = output,
                                   .progress = show_growth};
    flex_game *game = open_game(c);
    if (!game) {
        return EXIT_REFUSED;
    }
    flex_error error = FLEX_INIT(flex_error);
    flex_book_report report = FLEX_INIT(flex_book_report);
    settings.network = network ? flex_network_load_file(game, network, &error) : NULL;
    /* A file that is there is extended, so nothing is ever overwritten unread. */
    const bool extends = error.code == FLEX_OK && access(output, F_OK) == 0;
    flex_book *old = extends ? flex_book_load_file(game, output, &error) : NULL;
    catch_interrupt();
    flex_book *grown =
        error.code < 0 ? NULL : flex_book_grow(game, old, &settings, &report, &error);
    end_progress();
    if (grown) {
        print_report(c, output, grown, &report);
    }
    flex_book_free(grown);
    flex_book_free(old);
    flex_network_free(settings.network);
    flex_game_free(game);
    return error.code < 0 ? refuse(&error) : EXIT_DONE;
}

static const flag book_flags[] = {
    {"output", "FILE", "the book; one that is there is extended"},
    {"positions", "N", "add this many positions; on one thread the book is then repeatable"},
    {"nodes", "N", "for each search; a solved book omits what so many can solve (500000)"},
    {"solve", NULL, "prove every move, in a game that always ends"},
    {"plies", "N", "a solved book covers every opening of this many plies (0)"},
    {"network", "FILE", "search by this trained network (the built-in one)"},
    {"memory", "MB", "for the search's table (64), or the solver's (up to 1024)"},
    {0},
};

const command book_command = {.name = "book",
                              .operands = "GAME",
                              .summary = "make or extend an opening book, for a minute unless told",
                              .min_operands = 1,
                              .max_operands = 1,
                              .flags = book_flags,
                              .shared = TAKES_START | TAKES_TIME | TAKES_THREADS | TAKES_JSON,
                              .run = book};
