#include "statistics.h"

#include <math.h>

estimate score_estimate(double score, double games) {
    const double z = 1.96;
    const double centre = (score + z * z / (2 * games)) / (1 + z * z / games);
    const double reach =
        z * sqrt(score * (1 - score) / games + z * z / (4 * games * games)) / (1 + z * z / games);
    return (estimate){score, score > 0 ? centre - reach : 0, score < 1 ? centre + reach : 1};
}

typedef struct moments {
    double count, mean, variance;
} moments;

/* Of a pair's score from 0 to 1, with `prior` pairs added at each end. A few pairs that happen to
 * end alike would otherwise have no variance, and seem to prove anything. */
static moments moments_of(const pair_counts pairs, double prior) {
    moments m = {2 * prior, prior, prior};
    for (int i = 0; i < PAIR_RESULTS; i++) {
        const double score = i / (PAIR_RESULTS - 1.0);
        m.count += pairs[i];
        m.mean += pairs[i] * score;
        m.variance += pairs[i] * score * score;
    }
    m.mean /= m.count;
    m.variance = m.variance / m.count - m.mean * m.mean;
    return m;
}

static double elo_of(double score) {
    return score <= 0 ? -INFINITY : score >= 1 ? INFINITY : 400 * log10(score / (1 - score));
}

static double score_of(double elo) { return 1 / (1 + pow(10, -elo / 400)); }

estimate elo_estimate(double score, double games, const pair_counts pairs) {
    /* So many independent games without draws would vary as much as these pairs do. */
    const moments m = moments_of(pairs, 1);
    const estimate e = score_estimate(score, games / 2 * m.mean * (1 - m.mean) / m.variance);
    return (estimate){elo_of(e.value), elo_of(e.low), elo_of(e.high)};
}

/* The normal approximation to the generalised test, with the variance taken from the games. */
estimate sprt_ratio(const sprt *test, const pair_counts pairs) {
    const double score0 = score_of(test->elo0);
    const double score1 = score_of(test->elo1);
    double lead = 0;
    for (int i = 0; i < PAIR_RESULTS; i++) {
        lead += pairs[i] * (i / (PAIR_RESULTS - 1.0) - (score0 + score1) / 2);
    }
    return (estimate){(score1 - score0) * lead / moments_of(pairs, 1).variance,
                      log(test->beta / (1 - test->alpha)), log((1 - test->beta) / test->alpha)};
}
