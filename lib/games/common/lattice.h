/* Drawing boards of holes in a triangular lattice: the star and the peg triangle. */
#ifndef FLEX_GAMES_COMMON_LATTICE_H
#define FLEX_GAMES_COMMON_LATTICE_H

#include "games/builtin.h"

#define LATTICE_ROW_HEIGHT 0.8660254F

/* Adds row `row`, from 0 at the bottom of `rows`, with its caption: `length` holes, the first with
 * bit `first_bit` at x = `left`. */
static inline void lattice_add_row(flex_setup *setup, uint32_t row, uint32_t rows, uint32_t length,
                                   uint32_t first_bit, float left) {
    const float y = (float)(rows - 1 - row) * LATTICE_ROW_HEIGHT;
    char text[16];
    for (uint32_t i = 0; i < length; i++) {
        (void)snprintf(text, sizeof text, "%c%u", (char)('a' + i), (unsigned)row + 1);
        flex_setup_site(setup, first_bit + i, FLEX_SITE_HOLE, text, left + (float)i, y);
    }
    (void)snprintf(text, sizeof text, "%u", (unsigned)row + 1);
    const flex_caption caption = {sizeof caption, -1, y, 0, text};
    setup->calls->add_caption(setup, &caption);
}

/* Rules the lattice inside a triangle whose level side runs `side` to the right from (x, y).
 * `toward` is -1 if its tip points up and 1 if down. */
static inline void lattice_rule_triangle(flex_setup *setup, float x, float y, uint32_t side,
                                         float toward) {
    const float length = (float)side;
    for (uint32_t line = 0; line < side; line++) {
        const float in = (float)line;
        const float level = y + toward * in * LATTICE_ROW_HEIGHT;
        const float end = y + toward * (length - in) * LATTICE_ROW_HEIGHT;
        flex_setup_line(setup, FLEX_NOBODY, x + in / 2, level, x + length - in / 2, level);
        flex_setup_line(setup, FLEX_NOBODY, x + in, y, x + (length + in) / 2, end);
        flex_setup_line(setup, FLEX_NOBODY, x + length - in, y, x + (length - in) / 2, end);
    }
}

#endif
