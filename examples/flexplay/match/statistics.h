/* What the results of a match say about the first side's strength. */
#ifndef FLEXPLAY_STATISTICS_H
#define FLEXPLAY_STATISTICS_H

#include <stdint.h>

/* A figure and its 95% confidence interval. */
typedef struct estimate {
    double value, low, high;
} estimate;

/* Wilson's interval, which still holds near a clean sweep. */
estimate score_estimate(double score, double games);

/* How many pairs of games brought 0, 1/2, 1, 3/2 and 2 points. The two games of a pair share an
 * opening, so it is the pairs that are independent. */
enum { PAIR_RESULTS = 5 };
typedef uint32_t pair_counts[PAIR_RESULTS];

/* The Elo difference of a `score` over `games`. After a clean sweep it is infinite. */
estimate elo_estimate(double score, double games, const pair_counts pairs);

/* A sequential probability ratio test between two Elo differences. */
typedef struct sprt {
    double elo0, elo1;
    double alpha; /* the chance to accept elo1 when elo0 is true */
    double beta;  /* and the reverse */
} sprt;

/* The log-likelihood ratio, and the bounds at which the test ends. */
estimate sprt_ratio(const sprt *test, const pair_counts pairs);

#endif
