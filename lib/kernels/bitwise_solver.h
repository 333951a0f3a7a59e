/* How a game hands the solver a bit-parallel retrograde analysis of its own:
 *
 *     static const flex_bitwise_solver analysis = {plan, solve, locate, is_lost, "..."};
 *     #define KERNEL_BITWISE analysis
 *     #include "kernels/instantiate.h"
 *
 * The two players must move in turn. The analysis finds the positions that are lost for the player
 * to move, from which the wins and draws follow. It goes slice by slice, and keeps the bits of a
 * slice only while a later one needs them. The driver, in solve/bitwise.c, adds the memory, the
 * checkpoints and a check against the game's hooks. */
#ifndef FLEX_KERNELS_BITWISE_SOLVER_H
#define FLEX_KERNELS_BITWISE_SOLVER_H

#include "kernels/kernels.h"

enum { FLEX_SLICE_PLANES = 2 };

typedef struct flex_bit_plane {
    uint64_t words;     /* how many */
    uint32_t last_user; /* the last slice that reads it, if that is a later one */
    uint64_t *bits;     /* zeroed before its slice is solved, with one more word to be read */
} flex_bit_plane;

typedef struct flex_bit_slice {
    uint64_t positions;
    flex_bit_plane planes[FLEX_SLICE_PLANES];
} flex_bit_slice;

typedef struct flex_bitwise_run {
    const flex_engine *engine;
    flex_poller *poller;
    /* Zeroed memory until the end of the run, or NULL. It may be called up to 15 times. */
    void *(*reserve)(struct flex_bitwise_run *run, uint64_t bytes);
    /* `plan` sets these. Nothing in them may carry over from one slice to the next but the planes,
     * since a checkpoint holds no more. */
    void *plan;
    uint32_t slice_count;
    flex_bit_slice *slices;
} flex_bitwise_run;

typedef struct flex_bit_address {
    uint32_t slice;
    uint64_t index; /* as the game likes */
} flex_bit_address;

typedef struct flex_bitwise_solver {
    /* Lays out the slices for all that can follow from an unfinished state. False if `reserve`
     * failed, the poller stopped, or its `needs` are not met. */
    bool (*plan)(flex_bitwise_run *run, const void *state);
    /* Fills a slice's planes. They mean nothing once the poller has stopped. */
    void (*solve)(flex_bitwise_run *run, uint32_t slice);
    flex_bit_address (*locate)(const flex_bitwise_run *run, const void *state);
    /* Asked as soon as the address's slice is solved. */
    bool (*is_lost)(const flex_bitwise_run *run, flex_bit_address address);
    const char *needs; /* what `plan` asks of the options and the state, for an error */
} flex_bitwise_solver;

/* The 64 bits from any place in a plane. */
FLEX_INLINE uint64_t flex_bits_at(const uint64_t *bits, uint64_t place) {
    return bits[place / 64] >> place % 64 | bits[place / 64 + 1] << 1 << (63 - place % 64);
}

/* Spreads the bits from `*place` on over the set bits of `mask`, and moves `*place` past them. */
FLEX_INLINE uint64_t flex_spread_bits(const uint64_t *bits, uint64_t *place, uint64_t mask) {
    const uint64_t spread = flex_deposit(flex_bits_at(bits, *place), mask);
    *place += flex_count(mask);
    return spread;
}

FLEX_INLINE void flex_plane_serves(flex_bit_plane *plane, uint32_t slice) {
    plane->last_user = slice > plane->last_user ? slice : plane->last_user;
}

#endif
