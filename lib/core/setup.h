/* The library's side of `configure`: it collects what a game says of itself. */
#ifndef FLEX_CORE_SETUP_H
#define FLEX_CORE_SETUP_H

#include "core/layout.h"
#include "core/options.h"

enum {
    FLEX_MAX_LINES = 1024,
    FLEX_MAX_CAPTIONS = 256,
    FLEX_MAX_REGIONS = 32,
    FLEX_MAX_SITE_NAME = 15,
    FLEX_MAX_LAYOUT_TEXT = 12288
};

/* About 55 KB, on the stack for the length of flex_game_new. */
typedef struct flex_draft {
    flex_setup setup; /* first, so that the game's pointer leads back here */
    flex_option_values options;
    flex_error fault; /* the first wrong call */
    flex_layout layout;
    flex_layout_region regions[FLEX_MAX_REGIONS];
    flex_layout_piece pieces[FLEX_MAX_PIECES];
    flex_layout_field fields[FLEX_MAX_FIELDS];
    flex_layout_site sites[FLEX_MAX_SITES];
    flex_layout_line lines[FLEX_MAX_LINES];
    flex_layout_caption captions[FLEX_MAX_CAPTIONS];
    uint16_t ids[FLEX_MAX_SITES];
    char texts[FLEX_MAX_LAYOUT_TEXT];
} flex_draft;

/* Runs the game's `configure` on the draft's options, and checks all that it said. */
int32_t flex_draft_configure(flex_draft *draft, void *config, flex_error *error);

/* Remembers a mistake of the game's, unless there is an earlier one. */
FLEX_PRINTF(2, 3) void flex_draft_fault(flex_setup *setup, const char *format, ...);

/* The calls of flex_setup_calls that describe the board. */
void flex_draft_start_layout(flex_draft *draft);
void flex_draft_finish_layout(flex_draft *draft);
void flex_draft_add_grid(flex_setup *setup, const flex_grid *grid);
void flex_draft_add_site(flex_setup *setup, uint32_t bit, const flex_site *site);
void flex_draft_label_site(flex_setup *setup, uint32_t bit, const char *label);
void flex_draft_fill_hand(flex_setup *setup, uint32_t bit, uint32_t piece, uint32_t field);
void flex_draft_add_piece(flex_setup *setup, const flex_piece *piece);
void flex_draft_add_field(flex_setup *setup, const flex_field *field);
void flex_draft_add_line(flex_setup *setup, const flex_board_line *line);
void flex_draft_add_caption(flex_setup *setup, const flex_caption *caption);
void flex_draft_add_region(flex_setup *setup, uint32_t kind, int32_t owner, const uint64_t *bits,
                           uint32_t words);
void flex_draft_name_player(flex_setup *setup, uint32_t player, const char *name);

#endif
