/* The hooks of the halmas whose pieces move every way. halma_64.c, halma_128.c and halma_256.c each
 * compile them for one width of bitboard. */
#ifndef FLEX_GAMES_RACES_HALMA_HOOKS_H
#define FLEX_GAMES_RACES_HALMA_HOOKS_H

#include "games/races/halma_evaluation.h"
#include "games/races/halma_notation.h"
#include "games/races/halma_solo.h"
#include "games/races/halma_wall.h"

static int32_t result(const void *config, const void *state, const char **reason) {
    if (!is_solo(config)) {
        *reason = FLEX_PHRASE("goal-filled", "the goal is filled");
        return (int32_t)last_mover(config, state);
    }
    const bool solved = has_arrived(config, state);
    *reason = solved ? FLEX_PHRASE("all-arrived", "every piece has arrived") : FLEX_NO_MOVE_LEFT;
    return solved ? FLEX_RESULT_SOLVED : FLEX_RESULT_FAILED;
}

static void canonical(const void *config, const void *state, void *least) {
    const halma_rules *rules = config;
    const halma_state *now = state;
    halma_state mirrored = {.mover = now->mover};
    for (uint32_t army = 0; rules->symmetric && army < rules->armies; army++) {
        for (bitboard cells = now->planes[army]; BITS(any)(cells);) {
            put_piece(&mirrored, army, halma_image(rules, BITS(pop)(&cells)));
        }
    }
    const bool smaller = rules->symmetric && memcmp(&mirrored, now, sizeof mirrored) < 0;
    *(halma_state *)least = smaller ? mirrored : *now;
}

#define HALMA_SHARED_HOOKS                                                                         \
    HALMA_BASIC_HOOKS, .result = result, .evaluate = evaluate, .rank_moves = rank_moves,           \
                       .canonical = canonical

static const flex_kernels kernels;
const flex_hooks HALMA_EXPORT(flex_halma_hooks) = {HALMA_SHARED_HOOKS, .kernels = &kernels,
                                                   .evaluate_players = evaluate_players,
                                                   .theory = theory};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS HALMA_EXPORT(flex_halma_hooks)
#define KERNEL_STATE halma_state
#include "kernels/instantiate.h"

/* The puzzles use the generic kernels: chains cost far more than a call through a pointer. */
#define HALMA_SOLO_HOOKS                                                                           \
    HALMA_SHARED_HOOKS, .distance_bound = distance_bound, .predecessors = predecessors
static const flex_hooks solo_hooks = {HALMA_SOLO_HOOKS};
static const flex_hooks packed_hooks = {HALMA_SOLO_HOOKS, .pack = pack, .unpack = unpack};

void HALMA_EXPORT(flex_halma_choose_hooks)(flex_setup *setup, const halma_rules *rules) {
    setup->state_size = sizeof(halma_state);
    setup->style |= has_room_for_walls(rules) ? FLEX_STYLE_PLAY_UNPROVED : 0;
    setup->hooks = !is_solo(rules)      ? &HALMA_EXPORT(flex_halma_hooks)
                   : fits_a_word(rules) ? &packed_hooks
                                        : &solo_hooks;
}

#endif
