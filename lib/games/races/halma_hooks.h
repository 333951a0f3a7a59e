/* Template: the hooks of the halmas whose pieces move every way, for one width of bitboard. Define
 * HALMA_BOARD, HALMA_STRIDE, and HALMA_HOOKS and HALMA_ADOPT as the names to export. */
#define HALMA_FORWARD 0
#include "games/races/halma_moves.h"

#include "games/races/halma_play.h"

static int32_t result(const void *config, const void *state, const char **reason) {
    if (!is_solo(config)) {
        *reason = "the goal is filled";
        return (int32_t)last_mover(config, state);
    }
    const bool solved = has_arrived(config, state);
    *reason = solved ? "every piece has arrived" : "no move is left";
    return solved ? FLEX_RESULT_SOLVED : FLEX_RESULT_FAILED;
}

#include "games/races/halma_judge.h"

static void canonical(const void *config, const void *state, void *least) {
    const halma_rules *rules = config;
    const halma_state *now = state;
    halma_state mirrored = {.mover = now->mover};
    for (uint32_t army = 0; rules->symmetric && army < rules->armies; army++) {
        for (bits cells = now->planes[army]; BITS(any)(cells);) {
            put_piece(&mirrored, army, halma_image(rules, BITS(pop)(&cells)));
        }
    }
    const bool smaller = rules->symmetric && memcmp(&mirrored, now, sizeof mirrored) < 0;
    *(halma_state *)least = smaller ? mirrored : *now;
}

#include "games/races/halma_wall.h"

#define HALMA_SHARED_HOOKS                                                                         \
    HALMA_PLAY_HOOKS, .result = result, .evaluate = evaluate, .rank_moves = rank_moves,            \
                      .canonical = canonical

static const flex_kernels kernels;
const flex_hooks HALMA_HOOKS = {HALMA_SHARED_HOOKS, .kernels = &kernels,
                                .evaluate_players = evaluate_players, .theory = theory};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS HALMA_HOOKS
#define KERNEL_STATE halma_state
#include "kernels/instantiate.h"

#include "games/races/halma_solo.h"

void HALMA_ADOPT(flex_setup *setup, const halma_rules *rules) {
    setup->state_size = sizeof(halma_state);
    setup->style |= has_room_for_walls(rules) ? FLEX_STYLE_PLAY_UNPROVED : 0;
    setup->hooks = !is_solo(rules)      ? &HALMA_HOOKS
                   : fits_a_word(rules) ? &packed_hooks
                                        : &solo_hooks;
}
