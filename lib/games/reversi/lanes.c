/* Othello's perft and random games with a position in each lane of a vector. Scalar code picks
 * the moves of a whole batch, then vector code plays them and finds the replies. */
#include "games/reversi/state.h"

#ifdef __AVX2__

enum { LANES = 4 };

typedef struct quad_discs {
    quad own, other;
} quad_discs;

FLEX_INLINE quad upended(quad bits) {
    return quad_shuffle(bits, quad_halves(0x0001020304050607, 0x08090a0b0c0d0e0f));
}

/* The flips toward the higher ranks, with the discs that close them. */
FLEX_INLINE quad flips_northward(quad own, quad other, quad cells) {
    const quad inner = other & DISCS_INNER_FILES;
    return quad_flips_up(own, inner, cells, quad_of(DISCS_RAY_UP(7))) |
           quad_flips_up(own, other, cells, quad_of(DISCS_RAY_UP(8))) |
           quad_flips_up(own, inner, cells, quad_of(DISCS_RAY_UP(9)));
}

/* Upward rays cost less, so three of the downward ones are taken on the upended board. DISCS_PASS
 * needs no case of its own. */
FLEX_INLINE quad_discs play_in_lanes(quad own, quad other, quad cells) {
    const quad inner = other & DISCS_INNER_FILES;
    const quad flips =
        other & (flips_northward(own, other, cells) |
                 upended(flips_northward(upended(own), upended(other), cells ^ 56)) |
                 quad_flips_up(own, inner, cells, quad_of(DISCS_RAY_UP(1))) |
                 quad_flips_down(own, inner, cells, quad_of(DISCS_RAY_DOWN(1)), quad_of(1)));
    const quad placed = (quad)_mm256_sllv_epi64((__m256i)quad_of(1), (__m256i)cells);
    return (quad_discs){other ^ flips, own ^ flips ^ placed};
}

FLEX_INLINE quad moves_in_lanes(quad own, quad other) {
    const quad inner = other & DISCS_INNER_FILES;
    const quad east = inner + (inner & (own + own));
    return quad_without(east | quad_reach_down(own, inner, quad_of(1)) |
                            quad_reach(own, inner, quad_of(7)) |
                            quad_reach(own, other, quad_of(8)) | quad_reach(own, inner, quad_of(9)),
                        own | other);
}

enum { BATCH = 128, BATCH_ROOM = BATCH + REVERSI_MAX_MOVES + 3 * LANES };

/* Positions, each with a move to play. `advance` plays them in place and lists the replies. */
typedef struct batch {
    _Alignas(quad) uint64_t own[BATCH_ROOM];
    uint64_t other[BATCH_ROOM];
    uint64_t cells[BATCH_ROOM];
    uint64_t replies[BATCH_ROOM];
    uint32_t count;
} batch;

_Static_assert(sizeof(batch) * FLEX_MAX_PERFT_DEPTH <= FLEX_WORKSPACE_BYTES,
               "a batch for each ply");

FLEX_INLINE quad *lanes_at(uint64_t *words) { return (quad *)words; }

FLEX_INLINE discs board_at(const batch *work, uint32_t index) {
    return (discs){work->own[index], work->other[index]};
}

/* Two short loops overlap their rounds better than one long one. */
static void advance(batch *work) {
    const uint32_t count = work->count;
    *(__m256i_u *)&work->own[count] = *(__m256i_u *)&work->other[count] =
        *(__m256i_u *)&work->cells[count] = _mm256_setzero_si256();
    for (uint32_t i = 0; i < count; i += LANES) {
        const quad_discs next = play_in_lanes(*lanes_at(&work->own[i]), *lanes_at(&work->other[i]),
                                              *lanes_at(&work->cells[i]));
        *lanes_at(&work->own[i]) = next.own;
        *lanes_at(&work->other[i]) = next.other;
    }
    for (uint32_t i = 0; i < count; i += LANES) {
        *lanes_at(&work->replies[i]) =
            moves_in_lanes(*lanes_at(&work->own[i]), *lanes_at(&work->other[i]));
    }
}

/* Adds a position once for each of its moves. Writing whole vectors, some in vain, saves most of
 * the branches that a loop over the moves would get wrong. */
FLEX_INLINE void add_moves(batch *work, discs board, uint64_t moves) {
    uint32_t at = work->count;
    work->count += moves ? flex_count(moves) : discs_moves(discs_pass(board)) != 0;
    do {
#pragma GCC unroll 3
        for (uint32_t group = 0; group < 3; group++) {
            _mm256_storeu_si256((__m256i_u *)&work->own[at], (__m256i)quad_of(board.own));
            _mm256_storeu_si256((__m256i_u *)&work->other[at], (__m256i)quad_of(board.other));
#pragma GCC unroll 4
            for (uint32_t lane = 0; lane < LANES; lane++) {
                work->cells[at++] = _tzcnt_u64(moves); /* DISCS_PASS where there are none */
                moves &= moves - 1;
            }
        }
    } while (moves);
}

/* Empties a batch, and counts what lies `depth` plies past its moves. Work that does not fill the
 * deeper batches stays in them for a later call. */
static uint64_t count_batch(flex_poller *poller, batch *work, uint32_t depth) {
    const uint32_t count = work->count;
    advance(work);
    work->count = 0;
    uint64_t leaves = 0;
    if (flex_poll(poller, (int32_t)count)) {
        return 0;
    }
    if (depth == 1) {
        for (uint32_t i = 0; i < count; i++) {
            const uint64_t replies = work->replies[i];
            leaves +=
                replies ? flex_count(replies) : discs_moves(discs_pass(board_at(work, i))) != 0;
        }
        return leaves;
    }
    for (uint32_t i = 0; i < count; i++) {
        add_moves(work + 1, board_at(work, i), work->replies[i]);
        if (work[1].count >= BATCH) {
            leaves += count_batch(poller, work + 1, depth - 1);
        }
    }
    return leaves;
}

uint64_t flex_othello_perft_in_lanes(flex_perft_run *run, discs board, uint32_t depth) {
    batch *plies = run->workspace;
    for (uint32_t ply = 0; ply + 1 < depth; ply++) {
        plies[ply].count = 0;
    }
    add_moves(plies, board, discs_moves(board));
    uint64_t leaves = 0;
    for (uint32_t ply = 0; ply + 1 < depth; ply++) {
        leaves += count_batch(run->poller, &plies[ply], depth - 1 - ply);
    }
    return leaves;
}

enum { GAMES_AT_ONCE = 32 };

typedef struct random_games {
    batch boards;
    uint64_t randoms[GAMES_AT_ONCE];
    uint64_t first_steps[GAMES_AT_ONCE]; /* the step at which each game began */
} random_games;

_Static_assert(sizeof(random_games) <= FLEX_WORKSPACE_BYTES, "it lives in the workspace");

static void begin_game(const flex_playout_run *run, random_games *games, uint32_t slot,
                       uint64_t index, uint64_t step) {
    const discs board = ((const reversi_state *)run->start)->board;
    games->boards.own[slot] = board.own;
    games->boards.other[slot] = board.other;
    games->boards.replies[slot] = discs_moves(board);
    games->randoms[slot] = flex_playout_seed(run->seed, index);
    games->first_steps[slot] = step;
}

static void tally_game(flex_playout_run *run, discs board, uint32_t plies) {
    const int32_t lead = (int32_t)flex_count(board.own) - (int32_t)flex_count(board.other);
    const uint32_t mover = (reversi_mover(run->start) + plies) & 1;
    flex_playout_tally(&run->totals, flex_higher_score(mover ? -lead : lead, 0), plies);
}

static void move_last_game_to(random_games *games, uint32_t slot) {
    batch *boards = &games->boards;
    const uint32_t last = --boards->count;
    boards->own[slot] = boards->own[last];
    boards->other[slot] = boards->other[last];
    boards->cells[slot] = boards->cells[last];
    games->randoms[slot] = games->randoms[last];
    games->first_steps[slot] = games->first_steps[last];
}

/* Each game draws the same numbers and moves as in the plain kernel. */
void flex_othello_playouts_in_lanes(flex_playout_run *run, uint64_t first, uint64_t count) {
    random_games *games = run->workspace;
    batch *boards = &games->boards;
    uint64_t begun = 0;
    for (; begun < count && begun < GAMES_AT_ONCE; begun++) {
        begin_game(run, games, (uint32_t)begun, first + begun, 0);
    }
    boards->count = (uint32_t)begun;
    for (uint64_t step = 0; boards->count && !flex_poll(run->poller, GAMES_AT_ONCE); step++) {
        for (uint32_t slot = boards->count; slot-- > 0;) {
            if (!boards->replies[slot] && !discs_moves(discs_pass(board_at(boards, slot)))) {
                tally_game(run, board_at(boards, slot),
                           (uint32_t)(step - games->first_steps[slot]));
                if (begun == count) {
                    move_last_game_to(games, slot);
                    continue;
                }
                begin_game(run, games, slot, first + begun++, step);
            }
            const uint64_t moves = boards->replies[slot];
            const uint32_t rank = flex_below(flex_random(&games->randoms[slot]), flex_count(moves));
            boards->cells[slot] = _tzcnt_u64(flex_deposit(flex_bit(rank), moves));
        }
        advance(boards);
    }
}

#endif
