/* Jumps from one cell at a time, found by scanning the bits of the lines through it. Mirror jumps
 * have too many lengths for whole-board shifts, and paths need each jump singly. */
#ifndef FLEX_GAMES_HALMA_JUMPS_H
#define FLEX_GAMES_HALMA_JUMPS_H

#include "games/races/halma.h"

FLEX_INLINE uint32_t halma_line(halma_cell cell, uint32_t axis) {
    const int32_t lines[4] = {cell.rank, HALMA_SPAN + cell.file,
                              2 * HALMA_SPAN + cell.file + cell.rank,
                              HALMA_LINES - HALMA_SPAN + cell.file - cell.rank};
    return (uint32_t)lines[axis];
}

/* Two blocked places lie beyond each end of a line, so both scans of a jump find a bit. */
FLEX_INLINE uint32_t halma_place(halma_cell cell, uint32_t axis) {
    return 2U + (axis ? cell.rank : cell.file);
}

FLEX_INLINE void halma_toggle(halma_lines *lines, halma_cell cell) {
#pragma GCC unroll 4
    for (uint32_t axis = 0; axis < 4; axis++) {
        lines->blocked[halma_line(cell, axis)] ^= 1U << halma_place(cell, axis);
    }
}

FLEX_INLINE void halma_toggle_all(const halma_rules *rules, const uint64_t *cells, uint32_t words,
                                  halma_lines *lines) {
    for (uint32_t word = 0; word < words; word++) {
        for (uint64_t rest = cells[word]; rest;) {
            halma_toggle(lines, rules->cells[64 * word + flex_pop(&rest)]);
        }
    }
}

FLEX_INLINE void halma_clear_lines(const halma_rules *rules, halma_lines *lines) {
    memset(lines, 0xff, sizeof *lines);
    halma_toggle_all(rules, rules->board.words, 4, lines);
}

/* Only with mirror jumps. */
FLEX_INLINE void halma_fill_lines(const halma_rules *rules, const uint64_t *occupied,
                                  uint32_t words, halma_lines *lines) {
    *lines = *halma_edges(rules);
    halma_toggle_all(rules, occupied, words, lines);
}

/* How far away the piece is that a mirror jump from `cell` passes, or 0 if there is no jump. */
FLEX_INLINE uint32_t halma_hurdle(const halma_lines *lines, halma_cell cell, uint32_t direction) {
    const uint64_t line = lines->blocked[halma_line(cell, direction / 2)];
    const uint32_t place = halma_place(cell, direction / 2);
    uint32_t near;
    uint32_t room;
    if (direction % 2) {
        const uint64_t below = line & (flex_bit(place) - 1);
        const uint32_t hurdle = flex_highest(below);
        near = place - hurdle;
        room = hurdle - flex_highest(below ^ flex_bit(hurdle));
    } else {
        const uint64_t above = line >> (place + 1);
        near = flex_lowest(above) + 1;
        room = flex_lowest(above >> near) + 1;
    }
    return near & (0 - (uint32_t)(room > near));
}

FLEX_INLINE uint32_t halma_along(int32_t stride, uint32_t cell, uint32_t direction,
                                 uint32_t steps) {
    return (uint32_t)((int32_t)cell + halma_step(stride, direction) * (int32_t)steps);
}

/* Writes to `reached` the cells where chains of mirror jumps by the piece on `from` can end. */
FLEX_INLINE void halma_mirror_chains(const halma_rules *rules, int32_t stride, halma_lines *lines,
                                     uint32_t from, uint32_t directions, uint64_t *reached,
                                     uint32_t words) {
    uint8_t queue[64 + 1] = {(uint8_t)from};
    uint8_t seen[256];
    uint32_t length = 1;
    memset(seen, 0, (size_t)64 * words);
    memset(reached, 0, sizeof *reached * words);
    seen[from] = 1;
    halma_toggle(lines, rules->cells[from]);
    for (uint32_t next = 0; next < length; next++) {
        const uint32_t at = queue[next];
        const halma_cell cell = rules->cells[at];
        reached[at / 64] |= (uint64_t)(next > 0) << at % 64;
#pragma GCC unroll 8
        for (uint32_t direction = 0; direction < 8; direction++) {
            if (directions >> direction & 1) {
                /* Where there is no jump this lands on `at`, which is seen: no branch is needed. */
                const uint32_t to =
                    halma_along(stride, at, direction, 2 * halma_hurdle(lines, cell, direction));
                queue[length] = (uint8_t)to;
                length += 1U - seen[to];
                seen[to] = 1;
            }
        }
    }
    halma_toggle(lines, rules->cells[from]);
}

/* A piece lifted off the board to follow its jumps one by one, outside the hot loops. */
typedef struct halma_jumper {
    const halma_rules *rules;
    halma_lines lines;
    uint32_t from;
    uint32_t directions;
} halma_jumper;

FLEX_INLINE void halma_lift_piece(halma_jumper *jumper, const halma_rules *rules,
                                  const uint64_t *occupied, uint32_t words, uint32_t from,
                                  uint32_t directions) {
    jumper->rules = rules;
    jumper->from = from;
    jumper->directions = directions;
    halma_clear_lines(rules, &jumper->lines);
    halma_toggle_all(rules, occupied, words, &jumper->lines);
    halma_toggle(&jumper->lines, rules->cells[from]);
}

/* Where a jump from `at` lands; `at` itself if there is none. */
FLEX_INLINE uint32_t halma_landing(const halma_jumper *jumper, uint32_t at, uint32_t direction) {
    const halma_rules *rules = jumper->rules;
    const uint32_t hurdle = halma_hurdle(&jumper->lines, rules->cells[at], direction);
    const bool allowed =
        jumper->directions >> direction & 1 && (rules->mirror_jumps || hurdle == 1);
    return halma_along(rules->stride, at, direction, allowed ? 2 * hurdle : 0);
}

/* Gives the gesture a shortest chain to `to` as its path; a step needs none. */
void FLEX_PATH(flex_halma_trace)(const halma_jumper *jumper, uint32_t to, flex_gesture *gesture);

/* FLEX_OK if `path`, which starts at the lifted piece, is a chain of its jumps. */
int32_t FLEX_PATH(flex_halma_check_chain)(const halma_jumper *jumper, const uint16_t *path,
                                          uint32_t count, flex_error *error);

#endif
