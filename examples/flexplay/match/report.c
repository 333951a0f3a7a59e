#include "match.h"

#include "../output.h"

#include <math.h>

const char *accepted_hypothesis(const match *m) {
    if (!m->has_test) {
        return NULL;
    }
    const estimate ratio = sprt_ratio(&m->test, m->pairs);
    return ratio.value <= ratio.low ? "H0" : ratio.value >= ratio.high ? "H1" : NULL;
}

static double score_of(const match *m, const uint32_t *counts) {
    return (counts[WIN] + (double)counts[DRAW] / m->players) / m->played;
}

typedef struct standing {
    uint32_t counts[OUTCOMES];
    estimate score, elo;
} standing;

static standing standing_of(const match *m) {
    standing s = {.counts = {0}};
    for (uint32_t i = 0; i < m->players * OUTCOMES; i++) {
        s.counts[i % OUTCOMES] += m->by_seat[i / OUTCOMES][i % OUTCOMES];
    }
    s.score = score_estimate(score_of(m, s.counts), m->played);
    s.elo = elo_estimate(s.score.value, m->played, m->pairs);
    return s;
}

static cJSON *counts_as_json(const uint32_t *counts) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "wins", counts[WIN]);
    cJSON_AddNumberToObject(json, "draws", counts[DRAW]);
    cJSON_AddNumberToObject(json, "losses", counts[LOSS]);
    return json;
}

/* cJSON writes an infinity as null. */
static void add_estimate(cJSON *json, const char *key, const char *range_key, estimate e) {
    cJSON_AddNumberToObject(json, key, e.value);
    cJSON_AddItemToObject(json, range_key, cJSON_CreateDoubleArray((double[]){e.low, e.high}, 2));
}

static double mean_seconds(const side *s) { return s->moves ? s->seconds / (double)s->moves : 0; }

void print_match_as_json(const match *m) {
    const standing s = standing_of(m);
    cJSON *json = counts_as_json(s.counts);
    cJSON_AddNumberToObject(json, "games", m->played);
    cJSON_AddNumberToObject(json, "truncated", m->truncated);
    add_estimate(json, "score", "interval", s.score);
    if (m->players == 2) {
        add_estimate(json, "elo", "elo_interval", s.elo);
        cJSON *pairs = cJSON_AddArrayToObject(json, "pairs");
        for (int i = 0; i < PAIR_RESULTS; i++) {
            cJSON_AddItemToArray(pairs, cJSON_CreateNumber(m->pairs[i]));
        }
    }
    if (m->has_test) {
        const char *accepted = accepted_hypothesis(m);
        cJSON *test = cJSON_AddObjectToObject(json, "sprt");
        add_estimate(test, "llr", "bounds", sprt_ratio(&m->test, m->pairs));
        cJSON_AddItemToObject(test, "accepted",
                              accepted ? cJSON_CreateString(accepted) : cJSON_CreateNull());
    }
    cJSON_AddNumberToObject(json, "mean_plies", (double)m->plies / m->played);
    cJSON_AddNumberToObject(json, "first_player_score", score_of(m, m->first_player));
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
        cJSON_AddNumberToObject(item, "forfeits", each->forfeits);
        if (each->time_control) {
            cJSON_AddNumberToObject(item, "losses_on_time", each->losses_on_time);
            cJSON_AddNumberToObject(item, "least_seconds_left", each->least_left);
        }
        cJSON_AddItemToArray(sides, item);
    }
    print_json(json);
}

static void print_test(const match *m) {
    const estimate ratio = sprt_ratio(&m->test, m->pairs);
    const char *accepted = accepted_hypothesis(m);
    printf("  SPRT of %g against %g Elo: LLR %.2f (%.2f to %.2f), ", m->test.elo0, m->test.elo1,
           ratio.value, ratio.low, ratio.high);
    if (accepted) {
        printf("%s (%g Elo) is accepted\n", accepted,
               ratio.value > 0 ? m->test.elo1 : m->test.elo0);
    } else {
        puts("undecided");
    }
}

void print_match_as_text(const match *m) {
    const standing s = standing_of(m);
    printf("%s against %s: %.1f%% (%.0f%% to %.0f%%, at 95%% confidence), +%u =%u -%u\n",
           m->sides[0].name, m->sides[1].name, 100 * s.score.value, 100 * s.score.low,
           100 * s.score.high, (unsigned)s.counts[WIN], (unsigned)s.counts[DRAW],
           (unsigned)s.counts[LOSS]);
    if (m->players == 2 && isinf(s.elo.value)) {
        printf(s.elo.value > 0 ? "  Elo above %+.0f\n" : "  Elo below %+.0f\n",
               s.elo.value > 0 ? s.elo.low : s.elo.high);
    } else if (m->players == 2) {
        printf("  Elo %+.0f (%+.0f to %+.0f)\n", s.elo.value, s.elo.low, s.elo.high);
    }
    if (m->has_test) {
        print_test(m);
    }
    for (uint32_t seat = 0; seat < m->players; seat++) {
        const uint32_t *counts = m->by_seat[seat];
        printf("  as %s: +%u =%u -%u\n", player_name(m->start, (int32_t)seat),
               (unsigned)counts[WIN], (unsigned)counts[DRAW], (unsigned)counts[LOSS]);
    }
    printf("  %s scored %.1f%%, and a game lasted %.1f plies\n", player_name(m->start, 0),
           100 * score_of(m, m->first_player), (double)m->plies / m->played);
    if (m->truncated) {
        printf("  %u cut off at --max-plies, and counted as drawn\n", (unsigned)m->truncated);
    }
    for (const side *each = m->sides; each < m->sides + 2; each++) {
        if (each->losses_on_time) {
            printf("  %u lost on time by %s\n", (unsigned)each->losses_on_time, each->name);
        }
        if (each->forfeits) {
            printf("  %u forfeited by %s\n", (unsigned)each->forfeits, each->name);
        }
    }
    printf("  %.1f ms a move against %.1f ms\n", 1e3 * mean_seconds(&m->sides[0]),
           1e3 * mean_seconds(&m->sides[1]));
}
