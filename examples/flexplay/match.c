/* The command `match`: two settings of the search against each other. */
#include "output.h"
#include "progress.h"
#include "thinking.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIN, DRAW, LOSS, OUTCOMES };

typedef struct side {
    const char *name;
    flex_search_settings settings;
    flex_search *search;
    double seconds;
    double longest; /* of its moves, in seconds */
    uint64_t moves;
} side;

typedef struct match {
    const flex_game *start;
    side sides[2];
    uint32_t players;
    uint32_t games;
    uint32_t opening;
    uint32_t max_plies;
    uint64_t seed;
    uint32_t played;
    uint32_t truncated;
    uint32_t by_seat[FLEX_MAX_PLAYERS][OUTCOMES]; /* for the first side */
    flex_error error;
} match;

/* Reads `level=3,time=0.1` or `mcts` as flags that override the command's own. */
static flex_search_settings read_side(const call *c, const char *text) {
    static const char *const keys[] = {"time",    "level", "depth", "nodes",
                                       "threads", "seed",  "method"};
    enum { KEYS = sizeof keys / sizeof *keys };
    struct given_flag flags[2 * KEYS];
    call own = {.command = c->command, .flags = flags};
    for (size_t i = 0; i < KEYS; i++) {
        flags[own.flag_count] = (struct given_flag){keys[i], flag_text(c, keys[i])};
        own.flag_count += flags[own.flag_count].value != NULL;
    }
    char words[256];
    if (snprintf(words, sizeof words, "%s", text) >= (int)sizeof words) {
        exit(misuse("a side's settings are too long"));
    }
    for (char *word = strtok(words, ","); word; word = strtok(NULL, ",")) {
        char *value = strchr(word, '=');
        size_t key = KEYS - 1;
        if (value) {
            *value++ = '\0';
            for (key = 0; key < KEYS && strcmp(word, keys[key]) != 0; key++) {
            }
        }
        if (key == KEYS || own.flag_count == 2 * KEYS) {
            exit(misuse("cannot read \"%s\": a side is a method, or time, level, depth, nodes, "
                        "threads or seed with a value, as in mcts,time=0.1",
                        text));
        }
        flags[own.flag_count++] = (struct given_flag){keys[key], value ? value : word};
    }
    flex_search_settings settings = search_flags(&own);
    const bool weakened = settings.level && settings.level < FLEX_MAX_LEVEL;
    if (settings.seconds <= 0 && !settings.nodes && !settings.depth && !weakened) {
        settings.seconds = 0.05;
    }
    return settings;
}

/* Random moves, the same for each round of the seats. The last is taken back if it ends the game.
 */
static int32_t play_opening(match *m, flex_game *game) {
    uint64_t random = m->seed ^ (m->played / m->players + 1) * UINT64_C(0xd1342543de82ef95);
    for (uint32_t ply = 0; ply < m->opening; ply++) {
        flex_move move;
        if (flex_game_random_move(game, &random, &move, &m->error) < 0 ||
            flex_game_play(game, move, &m->error) < 0) {
            return m->error.code;
        }
        if (is_over(game)) {
            return flex_game_undo(game, 1, &m->error);
        }
    }
    return FLEX_OK;
}

static int32_t keep_showing(void *user, const flex_progress *unused) {
    const match *m = user;
    (void)unused;
    const flex_progress progress = {.size = sizeof progress,
                                    .seconds = m->sides[0].seconds + m->sides[1].seconds,
                                    .fraction = (double)m->played / m->games};
    return show_progress(NULL, &progress);
}

static int32_t play_move(match *m, side *mover, flex_game *game) {
    flex_search_settings settings = mover->settings;
    flex_search_report report = FLEX_INIT(flex_search_report);
    settings.seed += (uint64_t)m->played << 32 | (uint32_t)flex_game_plies(game);
    settings.progress = keep_showing;
    settings.user = m;
    if (flex_search_run(mover->search, game, &settings, &report, &m->error) < 0) {
        return m->error.code;
    }
    mover->moves++;
    mover->seconds += report.seconds;
    mover->longest = fmax(mover->longest, report.seconds);
    return flex_game_play(game, report.best, &m->error);
}

/* The first side takes each seat in turn, and the second all the others. */
static int32_t play_game(match *m) {
    const int32_t seat = (int32_t)(m->played % m->players);
    flex_game *game = flex_game_clone(m->start, &m->error);
    int32_t status = game ? play_opening(m, game) : m->error.code;
    for (uint32_t ply = 0; status >= 0 && ply < m->max_plies && !is_over(game) && !interrupted();
         ply++) {
        status = play_move(m, &m->sides[flex_game_mover(game) != seat], game);
    }
    flex_outcome outcome = FLEX_INIT(flex_outcome);
    if (status >= 0 && !interrupted()) {
        status = flex_game_outcome(game, &outcome, &m->error);
        m->by_seat[seat][outcome.result < 0 ? DRAW : outcome.result == seat ? WIN : LOSS]++;
        m->truncated += outcome.result == FLEX_RESULT_NONE;
        m->played++;
    }
    flex_game_free(game);
    return status;
}

typedef struct standing {
    uint32_t counts[OUTCOMES];
    double score, low, high;
} standing;

/* Wilson's 95% interval, which still holds near a clean sweep. */
static standing standing_of(const match *m) {
    standing s = {{0}, 0, 0, 0};
    for (uint32_t i = 0; i < m->players * OUTCOMES; i++) {
        s.counts[i % OUTCOMES] += m->by_seat[i / OUTCOMES][i % OUTCOMES];
    }
    const double z = 1.96;
    const double n = m->played;
    s.score = (s.counts[WIN] + (double)s.counts[DRAW] / m->players) / n;
    const double centre = (s.score + z * z / (2 * n)) / (1 + z * z / n);
    const double reach =
        z * sqrt(s.score * (1 - s.score) / n + z * z / (4 * n * n)) / (1 + z * z / n);
    s.low = fmax(0, centre - reach);
    s.high = fmin(1, centre + reach);
    return s;
}

static cJSON *counts_as_json(const uint32_t *counts) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "wins", counts[WIN]);
    cJSON_AddNumberToObject(json, "draws", counts[DRAW]);
    cJSON_AddNumberToObject(json, "losses", counts[LOSS]);
    return json;
}

static double mean_seconds(const side *s) { return s->moves ? s->seconds / (double)s->moves : 0; }

static void print_as_json(const match *m) {
    const standing s = standing_of(m);
    cJSON *json = counts_as_json(s.counts);
    cJSON_AddNumberToObject(json, "games", m->played);
    cJSON_AddNumberToObject(json, "truncated", m->truncated);
    cJSON_AddNumberToObject(json, "score", s.score);
    cJSON_AddItemToObject(json, "interval", cJSON_CreateDoubleArray((double[]){s.low, s.high}, 2));
    cJSON *seats = cJSON_AddArrayToObject(json, "seats");
    for (uint32_t seat = 0; seat < m->players; seat++) {
        cJSON_AddItemToArray(seats, counts_as_json(m->by_seat[seat]));
    }
    cJSON *sides = cJSON_AddArrayToObject(json, "sides");
    for (const side *each = m->sides; each < m->sides + 2; each++) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "settings", each->name);
        json_add_count(item, "moves", each->moves);
        cJSON_AddNumberToObject(item, "mean_seconds", mean_seconds(each));
        cJSON_AddNumberToObject(item, "longest_seconds", each->longest);
        cJSON_AddItemToArray(sides, item);
    }
    print_json(json);
}

static void print_as_text(const match *m) {
    const standing s = standing_of(m);
    printf("%s against %s: %.1f%% (%.0f%% to %.0f%%, at 95%% confidence), +%u =%u -%u\n",
           m->sides[0].name, m->sides[1].name, 100 * s.score, 100 * s.low, 100 * s.high,
           (unsigned)s.counts[WIN], (unsigned)s.counts[DRAW], (unsigned)s.counts[LOSS]);
    for (uint32_t seat = 0; seat < m->players; seat++) {
        const uint32_t *counts = m->by_seat[seat];
        printf("  as %s: +%u =%u -%u\n", player_name(m->start, (int32_t)seat),
               (unsigned)counts[WIN], (unsigned)counts[DRAW], (unsigned)counts[LOSS]);
    }
    if (m->truncated) {
        printf("  %u cut off at --max-plies, and counted as drawn\n", (unsigned)m->truncated);
    }
    printf("  %.1f ms a move against %.1f ms\n", 1e3 * mean_seconds(&m->sides[0]),
           1e3 * mean_seconds(&m->sides[1]));
}

static int play_match(match *m, bool as_json) {
    flex_game_info info = FLEX_INIT(flex_game_info);
    flex_game_describe(m->start, &info, NULL);
    m->players = info.players;
    if (m->players < 2 || is_over(m->start)) {
        return complain(m->players < 2 ? "a match needs two players or more, and this is a puzzle"
                                       : "the game is over: there is no move");
    }
    catch_interrupt();
    while (m->played < m->games && !keep_showing(m, NULL)) {
        if (play_game(m) < 0) {
            return refuse(&m->error);
        }
    }
    end_progress();
    if (m->played == 0) {
        return complain("stopped before the first game was over");
    }
    (as_json ? print_as_json : print_as_text)(m);
    return EXIT_DONE;
}

static int run_match(const call *c) {
    match m = {.games = (uint32_t)flag_integer(c, "games", 100, 1, 10000000),
               .max_plies = (uint32_t)flag_integer(c, "max-plies", 5000, 1, 10000000),
               .seed = seed_flag(c, 0),
               .error = FLEX_INIT(flex_error)};
    bool varied = false;
    for (int i = 0; i < 2; i++) {
        m.sides[i].name = c->operands[1 + i];
        m.sides[i].settings = read_side(c, m.sides[i].name);
        m.sides[i].settings.seed += (uint64_t)i << 31;
        varied |= m.sides[i].settings.method == FLEX_SEARCH_RANDOM;
    }
    m.opening = (uint32_t)flag_integer(c, "opening", varied ? 0 : 4, 0, 1000);
    m.sides[0].search = open_search(c);
    m.sides[1].search = m.sides[0].search ? open_search(c) : NULL;
    flex_game *game = m.sides[1].search ? open_game(c) : NULL;
    m.start = game;
    const int status = game ? play_match(&m, json_flag(c)) : EXIT_REFUSED;
    flex_game_free(game);
    flex_search_free(m.sides[0].search);
    flex_search_free(m.sides[1].search);
    return status;
}

static const flag match_flags[] = {
    {"games", "N", "how many games to play (100)"},
    {"opening", "N", "random plies before each pair of games (4; against random play, 0)"},
    {"max-plies", "N", "count a game as drawn after this many plies (5000)"},
    {"memory", "MB", "the most that each side may take (64)"},
    {0},
};

const command match_command = {
    .name = "match",
    .operands = "GAME SIDE SIDE",
    .summary = "play two settings against each other, as in: level=5 mcts,time=0.1",
    .min_operands = 3,
    .max_operands = 3,
    .flags = match_flags,
    .shared = TAKES_START | TAKES_SEARCH | TAKES_JSON,
    .run = run_match};
