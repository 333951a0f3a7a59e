/* Random drop games, four to a vector. They are move for move those of the plain kernel.
 *
 * A batch of games advances one ply at a time, and those that go on are packed to the front. So no
 * lane idles, nothing branches on a game's fate, and all that end together share length and winner.
 */
#ifndef FLEX_GAMES_DROP_PLAYOUTS_H
#define FLEX_GAMES_DROP_PLAYOUTS_H

#include "games/drop/board.h"

enum { BATCH_GAMES = 512, LANES = 4 };

typedef struct game_batch {
    uint64_t mine[BATCH_GAMES];
    uint64_t theirs[BATCH_GAMES];
    uint64_t random[BATCH_GAMES];
    uint64_t packing[1 << LANES][LANES]; /* for a set of lanes, the order that puts them first */
} game_batch;

_Static_assert(sizeof(game_batch) <= FLEX_WORKSPACE_BYTES, "it lives in the workspace");

FLEX_INLINE __m256i in_all_lanes(uint64_t value) { return _mm256_set1_epi64x((int64_t)value); }

FLEX_INLINE __m256i load_lanes(const uint64_t *from) {
    return _mm256_loadu_si256((const __m256i *)from);
}

FLEX_INLINE void store_packed(uint64_t *to, __m256i lanes, __m256i order) {
    _mm256_storeu_si256((__m256i *)to, _mm256_permutevar8x32_epi32(lanes, order));
}

/* What the high halves of the lanes and of `factor` add to the high half of their product. */
FLEX_INLINE __m256i cross_terms(__m256i lanes, uint64_t factor) {
    return _mm256_add_epi64(_mm256_mul_epu32(_mm256_srli_epi64(lanes, 32), in_all_lanes(factor)),
                            _mm256_mul_epu32(lanes, in_all_lanes(factor >> 32)));
}

FLEX_INLINE __m256i multiply_lanes(__m256i lanes, uint64_t factor) {
    return _mm256_add_epi64(_mm256_mul_epu32(lanes, in_all_lanes(factor)),
                            _mm256_slli_epi64(cross_terms(lanes, factor), 32));
}

/* The high half of what flex_random gives once its state has advanced to `bits`. */
FLEX_INLINE __m256i random_halves(__m256i bits) {
    bits = multiply_lanes(bits ^ _mm256_srli_epi64(bits, 30), UINT64_C(0xbf58476d1ce4e5b9));
    bits = multiply_lanes(bits ^ _mm256_srli_epi64(bits, 27), UINT64_C(0x94d049bb133111eb));
    return _mm256_srli_epi64(bits ^ _mm256_srli_epi64(bits, 31), 32);
}

/* flex_random_bit, for boards with at most one bit in each byte. */
FLEX_INLINE __m256i pick_landings(__m256i landings, __m256i random) {
    const __m256i open = _mm256_min_epu8(landings, in_all_lanes(DROP_FLOOR));
    const __m256i scaled = _mm256_mul_epu32(random, _mm256_sad_epu8(open, _mm256_setzero_si256()));
    const int64_t fifth_byte = 4 * (int64_t)DROP_FLOOR;
    const __m256i rank = _mm256_shuffle_epi8(
        scaled, _mm256_setr_epi64x(fifth_byte, 3 * fifth_byte, fifth_byte, 3 * fifth_byte));
    __m256i before = _mm256_slli_epi64(open, 8);
    before = _mm256_add_epi8(before, _mm256_slli_epi64(before, 8));
    before = _mm256_add_epi8(before, _mm256_slli_epi64(before, 16));
    before = _mm256_add_epi8(before, _mm256_slli_epi64(before, 32));
    return landings & _mm256_cmpeq_epi8(before, rank);
}

FLEX_INLINE __m256i fours_in_lanes(const drop_config *config, __m256i pieces, uint32_t direction) {
    const int step = (int)drop_step(direction);
    const __m256i two = pieces & _mm256_srli_epi64(pieces, step);
    return two & _mm256_srli_epi64(two, 2 * step) & in_all_lanes(config->starts[direction]);
}

/* Plays one ply in the first `live` games and returns how many of them nobody has won. */
static uint32_t advance_batch(const drop_config *restrict config, game_batch *restrict batch,
                              uint32_t live) {
    uint32_t kept = 0;
    for (uint32_t at = 0; at < live; at += LANES) {
        const __m256i random = _mm256_add_epi64(load_lanes(batch->random + at),
                                                in_all_lanes(UINT64_C(0x9e3779b97f4a7c15)));
        const __m256i theirs = load_lanes(batch->theirs + at);
        __m256i mine = load_lanes(batch->mine + at);
        const __m256i landings =
            _mm256_add_epi8(mine | theirs, in_all_lanes(DROP_FLOOR)) & in_all_lanes(config->board);
        mine |= pick_landings(landings, random_halves(random));
        const __m256i fours = fours_in_lanes(config, mine, 0) | fours_in_lanes(config, mine, 1) |
                              fours_in_lanes(config, mine, 2) | fours_in_lanes(config, mine, 3);
        uint32_t going = (uint32_t)_mm256_movemask_pd(
            _mm256_castsi256_pd(_mm256_cmpeq_epi64(fours, _mm256_setzero_si256())));
        going = live - at < LANES ? _bzhi_u32(going, live - at) : going;
        const __m256i order = load_lanes(batch->packing[going]);
        store_packed(batch->random + kept, random, order);
        store_packed(batch->mine + kept, theirs, order);
        store_packed(batch->theirs + kept, mine, order);
        kept += flex_count(going);
    }
    return kept;
}

static void prepare_packing(game_batch *batch) {
    for (uint32_t set = 0; set < 1U << LANES; set++) {
        uint64_t rest = set;
        for (uint32_t place = 0; place < LANES; place++) {
            const uint64_t lane = rest ? flex_pop(&rest) : 0;
            batch->packing[set][place] = 2 * lane | (2 * lane + 1) << 32;
        }
    }
}

static void play_batch(flex_playout_run *run, game_batch *batch, uint64_t first, uint32_t games) {
    const drop_config *config = run->engine->config;
    const drop_state *start = run->start;
    const uint32_t placed = flex_count(start->mine | start->theirs);
    const uint32_t empty = config->cells - placed;
    for (uint32_t i = 0; i < (games + LANES - 1) / LANES * LANES; i++) {
        batch->mine[i] = start->mine;
        batch->theirs[i] = start->theirs;
        batch->random[i] = flex_playout_seed(run->seed, first + i);
    }
    flex_playout_totals *totals = &run->totals;
    uint32_t live = games;
    uint32_t ply = 0;
    for (; live && ply < empty && ply < run->max_plies; ply++) {
        const uint32_t kept = advance_batch(config, batch, live);
        totals->plies += live;
        totals->wins[(placed + ply) & 1] += live - kept;
        live = kept;
    }
    totals->games += games;
    *(ply == empty ? &totals->draws : &totals->truncated) += live;
}

static void vector_playouts(flex_playout_run *run, uint64_t first, uint64_t count) {
    game_batch *batch = run->workspace;
    prepare_packing(batch);
    while (count) {
        const uint32_t games = count < BATCH_GAMES ? (uint32_t)count : BATCH_GAMES;
        play_batch(run, batch, first, games);
        if (flex_poll(run->poller, (int32_t)games)) {
            return;
        }
        first += games;
        count -= games;
    }
}

#endif
