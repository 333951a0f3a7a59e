/* The calls of flex_setup_calls that describe the board. */
#ifndef FLEX_CORE_SETUP_LAYOUT_H
#define FLEX_CORE_SETUP_LAYOUT_H

#include "core/draft.h"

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
