/* The library's side of `configure`. */
#ifndef FLEX_CORE_SETUP_H
#define FLEX_CORE_SETUP_H

#include "core/draft.h"

/* Runs the game's `configure` on the draft's options, and checks all that it said. */
int32_t flex_draft_configure(flex_draft *draft, void *config, flex_error *error);

#endif
