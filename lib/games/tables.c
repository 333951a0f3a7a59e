#include "games/tables.h"

#define FLEX_GAME(name)                                                                            \
    extern const flex_rules flex_game_##name##_portable, flex_game_##name##_avx2;
#include "games/built.h"
#undef FLEX_GAME

const flex_rules *const flex_portable_games[] = {
#define FLEX_GAME(name) &flex_game_##name##_portable,
#include "games/built.h"
#undef FLEX_GAME
};

const uint32_t flex_builtin_count = sizeof flex_portable_games / sizeof flex_portable_games[0];
const uint32_t flex_first_release_count = FLEX_FIRST_RELEASE_COUNT;

#ifdef FLEX_HAVE_AVX2
const flex_rules *const flex_avx2_games[] = {
#define FLEX_GAME(name) &flex_game_##name##_avx2,
#include "games/built.h"
#undef FLEX_GAME
};
#endif
