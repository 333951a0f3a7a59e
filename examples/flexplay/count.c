/* The commands `perft` and `playouts`. */
#include "command.h"
#include "output.h"
#include "progress.h"

#include <inttypes.h>
#include <stdio.h>

static double millions_a_second(uint64_t count, double seconds) {
    return seconds > 0 ? (double)count / seconds / 1e6 : 0;
}

static int32_t progress_until(void *limit, const flex_progress *progress) {
    const double seconds = *(const double *)limit;
    return show_progress(NULL, progress) || (seconds > 0 && progress->seconds > seconds);
}

static int perft(const call *c) {
    const uint32_t depth = (uint32_t)operand_integer(c, 1, "DEPTH", FLEX_MAX_PERFT_DEPTH);
    double limit = time_flag(c, 0);
    const flex_perft_settings settings = {.size = sizeof settings,
                                          .threads = threads_flag(c),
                                          .table_bytes = flag_integer(c, "hash", 0, 0, 1 << 20)
                                                         << 20,
                                          .progress = progress_until,
                                          .user = &limit};
    flex_game *game = open_game(c);
    if (!game) {
        return EXIT_REFUSED;
    }
    flex_error error = FLEX_INIT(flex_error);
    uint64_t nodes = 0;
    const double started = seconds_now();
    const int32_t status = flex_game_perft(game, depth, &settings, &nodes, &error);
    const double seconds = seconds_now() - started;
    flex_game_free(game);
    end_progress();
    if (status < 0) {
        return status == FLEX_ERROR_STOPPED ? complain("perft did not finish within --time")
                                            : refuse(&error);
    }
    if (json_flag(c)) {
        cJSON *json = cJSON_CreateObject();
        json_add_count(json, "nodes", nodes);
        cJSON_AddNumberToObject(json, "seconds", seconds);
        print_json(json);
    } else {
        printf("perft %u: %" PRIu64 " in %.3f s (%.1f M/s)\n", (unsigned)depth, nodes, seconds,
               millions_a_second(nodes, seconds));
    }
    return EXIT_DONE;
}

static void print_totals(const flex_game *game, const flex_playout_totals *totals, bool as_json) {
    flex_game_info info = FLEX_INIT(flex_game_info);
    flex_game_describe(game, &info, NULL);
    const bool puzzle = info.players == 1;
    cJSON *json = cJSON_CreateObject();
    json_add_count(json, "games", totals->games);
    json_add_count(json, "plies", totals->plies);
    cJSON_AddNumberToObject(json, "seconds", totals->seconds);
    cJSON *wins = puzzle ? NULL : cJSON_AddArrayToObject(json, "wins");
    for (uint32_t player = 0; wins && player < info.players; player++) {
        cJSON_AddItemToArray(wins, cJSON_CreateNumber((double)totals->wins[player]));
    }
    json_add_count(json, puzzle ? "solved" : "draws", puzzle ? totals->solved : totals->draws);
    if (puzzle) {
        json_add_count(json, "failed", totals->failed);
    }
    json_add_count(json, "truncated", totals->truncated);
    if (as_json) {
        print_json(json);
        return;
    }
    cJSON_Delete(json);
    printf("%" PRIu64 " games, %" PRIu64 " plies in %.3f s (%.3f M games/s, %.1f M plies/s)\n",
           totals->games, totals->plies, totals->seconds,
           millions_a_second(totals->games, totals->seconds),
           millions_a_second(totals->plies, totals->seconds));
    if (puzzle) {
        printf("solved %" PRIu64 ", failed %" PRIu64, totals->solved, totals->failed);
    } else {
        for (uint32_t player = 0; player < info.players; player++) {
            printf("%s %" PRIu64 ", ", player_name(game, (int32_t)player), totals->wins[player]);
        }
        printf("drawn %" PRIu64, totals->draws);
    }
    printf(", cut off %" PRIu64 "\n", totals->truncated);
}

static int playouts(const call *c) {
    const uint64_t games = flag_integer(c, "games", 0, 1, INT64_MAX);
    const flex_playout_settings settings = {
        .size = sizeof settings,
        .threads = threads_flag(c),
        .games = games,
        .seed = seed_flag(c, 0),
        .seconds = time_flag(c, games ? 0 : 1),
        .max_plies = (uint32_t)flag_integer(c, "max-plies", 0, 1, 1000000),
        .progress = show_progress};
    flex_game *game = open_game(c);
    if (!game) {
        return EXIT_REFUSED;
    }
    flex_error error = FLEX_INIT(flex_error);
    flex_playout_totals totals = FLEX_INIT(flex_playout_totals);
    catch_interrupt();
    const int32_t status = flex_game_playouts(game, &settings, &totals, &error);
    end_progress();
    if (status == FLEX_OK) {
        print_totals(game, &totals, json_flag(c));
    }
    flex_game_free(game);
    return status < 0 ? refuse(&error) : EXIT_DONE;
}

static const flag perft_flags[] = {{"hash", "MB", "keep counts in a hash table of this size"}, {0}};

static const flag playout_flags[] = {
    {"games", "N", "how many games to play (as many as fit in one second)"},
    {"max-plies", "N", "cut a game off after this many plies (10000)"},
    {0},
};

const command perft_command = {.name = "perft",
                               .operands = "GAME DEPTH",
                               .summary = "count the sequences of DEPTH plies",
                               .min_operands = 2,
                               .max_operands = 2,
                               .flags = perft_flags,
                               .shared = TAKES_START | TAKES_TIME | TAKES_THREADS | TAKES_JSON,
                               .run = perft};

const command playouts_command = {.name = "playouts",
                                  .operands = "GAME",
                                  .summary = "play uniformly random games",
                                  .min_operands = 1,
                                  .max_operands = 1,
                                  .flags = playout_flags,
                                  .shared = TAKES_START | TAKES_SEARCH | TAKES_JSON,
                                  .run = playouts};
