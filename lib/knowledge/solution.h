/* A solver's last answer, kept for the probe: its position, that position's moves and its line.
 *
 * Solutions of a puzzle that are found afresh need not shorten with each move, so hints that
 * followed them might go round in circles. Hints that follow one solution reach the end. */
#ifndef FLEX_KNOWLEDGE_SOLUTION_H
#define FLEX_KNOWLEDGE_SOLUTION_H

#include "knowledge/probe.h"

enum { FLEX_SOLUTION_PLIES = 512 };

typedef struct flex_solved_position {
    uint64_t hash;
    flex_proof proof;
} flex_solved_position;

typedef struct flex_solution {
    flex_solved_position *positions;
    uint32_t count;
    uint32_t capacity;
} flex_solution;

/* Adds one position, or what is new about it. A position that finds no room is left out. */
void flex_solution_keep(flex_solution *solution, const flex_engine *engine, const void *state,
                        const flex_proof *proof);

/* Adds the positions along a line of best play, which starts at the position of `proof`. */
void flex_solution_keep_line(flex_solution *solution, const flex_engine *engine, const void *state,
                             flex_proof proof, const flex_move *line, uint32_t length);

/* Writes the kept play from a position on, and returns its length. */
uint32_t flex_solution_line(const flex_solution *solution, const flex_engine *engine,
                            const void *state, flex_move *line, uint32_t capacity);

flex_source flex_solution_source(const flex_solution *solution);

#endif
