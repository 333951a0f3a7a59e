/* The built-in games, in the order of the catalogue: one copy for each CPU path. */
#ifndef FLEX_GAMES_TABLES_H
#define FLEX_GAMES_TABLES_H

#include <flex/rules.h>

extern const uint32_t flex_builtin_count;
/* How many of them, from the first, were in release 1.0. */
extern const uint32_t flex_first_release_count;
extern const flex_rules *const flex_portable_games[];

#ifdef FLEX_HAVE_AVX2
extern const flex_rules *const flex_avx2_games[];
#endif

#endif
