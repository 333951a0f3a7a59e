/* All that a game says of itself in `configure`, as the library collects it. */
#ifndef FLEX_CORE_DRAFT_H
#define FLEX_CORE_DRAFT_H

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

/* Remembers a mistake of the game's, unless there is an earlier one. */
FLEX_PRINTF(2, 3) void flex_draft_fault(flex_setup *setup, const char *format, ...);

#endif
