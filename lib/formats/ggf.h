/* GGF, the Generic Game Server's `(;GM[Othello]PB[...]B[f5];)`. */
#ifndef FLEX_FORMATS_GGF_H
#define FLEX_FORMATS_GGF_H

#include "formats/othello.h"

/* Properties and the tags that they become. Any other keeps its own name. */
#define FLEX_GGF_PROPERTIES "PB|PW|DT|PC|RB|RW|TI|EV"
#define FLEX_GGF_TAGS "Black|White|Date|Site|BlackRating|WhiteRating|TimeControl|Event"

/* What follows a result after a colon, by FLEX_TERMINATION_ value. */
#define FLEX_GGF_TERMINATIONS "|r|s|t"

int32_t flex_ggf_read(flex_record_reader *reader, flex_record *record, flex_error *error);

#endif
