/* A match in progress: match.c plays it, and report.c prints it. */
#ifndef FLEXPLAY_MATCH_H
#define FLEXPLAY_MATCH_H

#include "openings.h"
#include "side.h"
#include "statistics.h"

enum { WIN, DRAW, LOSS, OUTCOMES };

typedef struct match {
    const flex_game *start;
    side sides[2];
    openings openings;
    flex_record_writer *writer; /* NULL if the games are not saved */
    uint32_t players;
    uint32_t games;
    uint32_t random_plies;
    uint32_t max_plies;
    uint64_t seed;
    bool has_test;
    sprt test;

    uint32_t played;
    uint32_t truncated;
    uint64_t plies;
    uint32_t by_seat[FLEX_MAX_PLAYERS][OUTCOMES]; /* for the first side */
    uint32_t first_player[OUTCOMES];              /* whichever side had seat 0 */
    pair_counts pairs;
    uint32_t pair_so_far; /* in half points */
} match;

/* "H0" or "H1" once the match's test has accepted one; otherwise NULL. */
const char *accepted_hypothesis(const match *m);

void print_match_as_json(const match *m);
void print_match_as_text(const match *m);

#endif
