/* Move generation for every form: listing, counting, choosing and playing moves. Capturing is
 * compulsory here; general.c adds the moves that the options allow beside these. */
#ifndef FLEX_GAMES_DRAUGHTS_GENERATOR_H
#define FLEX_GAMES_DRAUGHTS_GENERATOR_H

#include "games/draughts/captures.h"

FLEX_INLINE uint64_t any(uint64_t bits) { return 0 - (uint64_t)(bits != 0); }

#define BITS uint64_t
#define TYPED(name) name
#include "games/draughts/short_moves.h"

FLEX_INLINE bool has_moves(move_set set) { return (set.first | set.second) != 0; }

FLEX_INLINE uint32_t set_size(move_set set) {
    return flex_count(set.first) + (set.second ? flex_count(set.second) : 0);
}

/* The move that has `rank` others before it, as a set of one. */
FLEX_INLINE move_set select_move(const form *rules, move_set set, uint32_t rank) {
    const uint32_t in_first = flex_count(set.first);
    const bool second = is_10x10(&rules->grid) && rank >= in_first;
    const uint64_t bit =
        flex_bit(flex_select(second ? set.second : set.first, second ? rank - in_first : rank));
    return (move_set){second ? 0 : bit, second ? bit : 0};
}

FLEX_INLINE flex_move move_between(const board *at, uint64_t ends) {
    return plain_move(flex_lowest(ends & at->own), flex_lowest(ends & ~at->own));
}

FLEX_INLINE flex_move step_move(const form *rules, const board *at, move_set one) {
    return move_between(at, step_ends(rules, one));
}

FLEX_INLINE flex_move jump_move(const form *rules, const board *at, move_set one) {
    const diagonals jump = unpack_jumps(rules, one);
    return move_between(at, jump_ends(rules, jump)) | both(jump);
}

/* Lists a set of steps or of jumps. */
FLEX_INLINE uint32_t list_set(const form *rules, const board *at, move_set set, bool steps,
                              flex_move *moves) {
    uint32_t count = 0;
    for (; set.first; set.first &= set.first - 1) {
        const move_set one = {.first = set.first & -set.first};
        moves[count++] = steps ? step_move(rules, at, one) : jump_move(rules, at, one);
    }
    for (; is_10x10(&rules->grid) && set.second; set.second &= set.second - 1) {
        const move_set one = {.second = set.second & -set.second};
        moves[count++] = steps ? step_move(rules, at, one) : jump_move(rules, at, one);
    }
    return count;
}

FLEX_INLINE uint64_t flying_kings(const form *rules, const board *at) {
    return rules->flying_kings ? at->own & at->kings : 0;
}

/* Whether short_moves.h misses some moves of this board. */
FLEX_INLINE bool has_line_moves(const form *rules, const board *at) {
    return rules->grid.orthogonal || flying_kings(rules, at);
}

/* The captures of a board. At most one member is not empty. */
typedef struct captures {
    move_set jumps;  /* each is a whole move */
    uint64_t pieces; /* those from which to search for chains */
} captures;

FLEX_INLINE captures find_captures(const form *rules, const board *at) {
    if (has_line_moves(rules, at)) {
        return (captures){.pieces = capturers(rules, at)};
    }
    const diagonals jumps = short_jumps(rules, at);
    if (both(jumps) && complications(rules, at, jumps)) {
        return (captures){.pieces = jump_ends(rules, jumps) & at->own};
    }
    return (captures){.jumps = pack_jumps(rules, jumps)};
}

FLEX_INLINE bool can_capture(const form *rules, const board *at) {
    return (has_line_moves(rules, at) ? capturers(rules, at) : both(short_jumps(rules, at))) != 0;
}

/* Where the one-cell steps along a rank or file end. */
FLEX_INLINE uint64_t orthogonal_targets(const form *rules, const board *at, uint32_t index) {
    const uint64_t men_go = any(man_directions(&rules->grid, colour_to_move(at)) >> index & 1);
    const uint64_t movers = (~at->kings & men_go) | (rules->flying_kings ? 0 : at->kings);
    return step(at->own & movers, direction_of(&rules->grid, index)) & empty_cells(rules, at);
}

FLEX_INLINE uint32_t list_steps(const form *rules, const board *at, flex_move *moves) {
    const geometry *grid = &rules->grid;
    uint32_t count = 0;
    if (grid->orthogonal) {
        FOR_EACH_DIRECTION(index) {
            for (uint64_t targets = orthogonal_targets(rules, at, index); targets;) {
                const uint32_t to = flex_pop(&targets);
                moves[count++] = plain_move((to - direction_of(grid, index).rotation) & 63, to);
            }
        }
    } else {
        count = list_set(rules, at, short_steps(rules, at), true, moves);
    }
    for (uint64_t kings = flying_kings(rules, at); kings;) {
        const uint32_t from = flex_pop(&kings);
        uint64_t targets = 0;
        FOR_EACH_DIRECTION(index) {
            targets |=
                slide_far(grid, flex_bit(from), empty_cells(rules, at), direction_of(grid, index));
        }
        for (targets ^= flex_bit(from); targets;) {
            moves[count++] = plain_move(from, flex_pop(&targets));
        }
    }
    return count;
}

/* Where the steps that `short_steps` lacks end in one direction. Pieces block each other, so no
 * two reach the same cell. */
FLEX_INLINE uint64_t line_targets(const form *rules, const board *at, uint32_t index) {
    const geometry *grid = &rules->grid;
    const uint64_t kings = flying_kings(rules, at);
    const uint64_t slides =
        kings ? slide_far(grid, kings, empty_cells(rules, at), direction_of(grid, index)) ^ kings
              : 0;
    return grid->orthogonal ? slides | orthogonal_targets(rules, at, index) : slides;
}

FLEX_INLINE uint32_t count_steps(const form *rules, const board *at) {
    uint32_t count = rules->grid.orthogonal ? 0 : set_size(short_steps(rules, at));
    if (has_line_moves(rules, at)) {
        FOR_EACH_DIRECTION(index) { count += flex_count(line_targets(rules, at, index)); }
    }
    return count;
}

/* A random step where there are `line_targets`. */
FLEX_INLINE flex_move pick_step(const form *rules, const board *at, uint64_t random) {
    uint64_t targets[4];
    uint32_t before[5] = {0};
    FOR_EACH_DIRECTION(index) {
        targets[index] = line_targets(rules, at, index);
        before[index + 1] = before[index] + flex_count(targets[index]);
    }
    const move_set steps = rules->grid.orthogonal ? (move_set){0} : short_steps(rules, at);
    const uint32_t count = before[4] + set_size(steps);
    if (!count) {
        return FLEX_NO_MOVE;
    }
    const uint32_t rank = flex_below(random, count);
    if (rank >= before[4]) {
        return step_move(rules, at, select_move(rules, steps, rank - before[4]));
    }
    const uint32_t way = (rank >= before[1]) + (rank >= before[2]) + (rank >= before[3]);
    const uint32_t to = flex_select(targets[way], rank - before[way]);
    const direction back = direction_of(&rules->grid, way ^ OPPOSITE);
    const uint64_t run = slide_far(&rules->grid, flex_bit(to), empty_cells(rules, at), back);
    return plain_move(flex_lowest(step(run, back) & at->own), to);
}

FLEX_INLINE uint32_t list_captures(const draughts_config *config, const board *at,
                                   flex_move *moves) {
    const form *rules = rules_of(config);
    const captures found = find_captures(rules, at);
    return found.pieces ? list_chains(config, at, found.pieces, moves)
                        : list_set(rules, at, found.jumps, false, moves);
}

FLEX_INLINE bool is_drawn(const form *rules, const board *at) {
    return rules->drawn_endings && (at->flags & DRAWN);
}

static inline uint32_t list_moves(const void *config, const void *state, flex_move *moves) {
    if (is_drawn(rules_of(config), state)) {
        return 0;
    }
    const uint32_t count = list_captures(config, state, moves);
    return count ? count : list_steps(rules_of(config), state, moves);
}

/* These two take the board by value and keep their lists out of the hot loops' frames, so that a
 * caller's board can stay in registers. */

__attribute__((noinline, unused)) static uint32_t count_chains(const draughts_config *config,
                                                               board at, uint64_t pieces) {
    flex_move moves[FLEX_MAX_MOVES];
    return list_chains(config, &at, pieces, moves);
}

__attribute__((noinline, unused)) static flex_move
pick_chain(const draughts_config *config, board at, uint64_t pieces, uint64_t random) {
    flex_move moves[FLEX_MAX_MOVES];
    const uint32_t count = list_chains(config, &at, pieces, moves);
    return count ? moves[flex_below(random, count)] : FLEX_NO_MOVE;
}

FLEX_INLINE uint32_t count_moves(const void *config, const void *state) {
    const form *rules = rules_of(config);
    const board *at = state;
    if (is_drawn(rules, at)) {
        return 0;
    }
    const captures found = find_captures(rules, at);
    if (found.pieces) {
        return count_chains(config, *at, found.pieces);
    }
    return has_moves(found.jumps) ? set_size(found.jumps) : count_steps(rules, at);
}

static inline uint32_t is_over(const void *config, const void *state) {
    const form *rules = rules_of(config);
    return is_drawn(rules, state) || (count_steps(rules, state) == 0 && !can_capture(rules, state));
}

FLEX_INLINE flex_move random_move(const void *config, const void *state, uint64_t random) {
    const form *rules = rules_of(config);
    const board *at = state;
    if (is_drawn(rules, at)) {
        return FLEX_NO_MOVE;
    }
    const captures found = find_captures(rules, at);
    if (has_moves(found.jumps)) {
        const uint32_t rank = flex_below(random, set_size(found.jumps));
        return jump_move(rules, at, select_move(rules, found.jumps, rank));
    }
    if (found.pieces) {
        return pick_chain(config, *at, found.pieces, random);
    }
    if (has_line_moves(rules, at)) {
        return pick_step(rules, at, random);
    }
    const move_set steps = short_steps(rules, at);
    if (!has_moves(steps)) {
        return FLEX_NO_MOVE;
    }
    return step_move(rules, at, select_move(rules, steps, flex_below(random, set_size(steps))));
}

/* Moves a piece and passes the turn. */
FLEX_INLINE uint32_t move_piece(const void *config, const void *state, flex_move move, void *next) {
    const form *rules = rules_of(config);
    const board *at = state;
    const uint64_t from = flex_bit(move_from(move));
    const uint64_t to = flex_bit(move_to(move));
    const uint64_t taken = move_taken(rules, at, move);
    const uint64_t was_king = (at->kings >> move_from(move)) & 1;
    const uint64_t crowned_on_the_way = rules->crown_at_once && (move & MOVE_CROWNS_ON_THE_WAY);
    const uint64_t king =
        (was_king | crowned_on_the_way) << move_to(move) | (to & crowning_rank(rules, at));
    const uint64_t had_king = rules->double_score && king ? HAD_KING << colour_to_move(at) : 0;
    const bool sideways = rules->grid.orthogonal && move_from(move) / 8 == move_to(move) / 8;
    *(board *)next = (board){.own = at->enemy ^ taken,
                             .enemy = at->own ^ from ^ to,
                             .kings = (at->kings & ~(from | taken)) | king,
                             .flags = (at->flags ^ BLACK_TO_MOVE) | had_king};
    return (taken | ((was_king | sideways) ^ 1)) ? FLEX_PROGRESS | FLEX_IRREVERSIBLE : FLEX_QUIET;
}

/* The same for a full_state, where it also counts the plies of a drawn ending. A count that is
 * running can be shortened by a capture, but never lengthened. */
FLEX_INLINE uint32_t move_and_count(const void *config, const void *state, flex_move move,
                                    void *next) {
    const form *rules = &((const draughts_config *)config)->rules;
    full_state *after = next;
    const uint32_t effect = move_piece(config, state, move, &after->now);
    const board now = after->now;
    after->pending = (fault){0};
    if (rules->drawn_endings && flex_count(now.own | now.enemy) <= 4) {
        const uint64_t before = ((const full_state *)state)->plies_left;
        const uint64_t limit = flex_draughts_ending_limit(rules, now.own, now.enemy, now.kings);
        if (limit != NO_LIMIT) {
            after->plies_left = before && before <= limit ? before - 1 : limit;
            after->now.flags |= after->plies_left ? 0 : DRAWN;
        }
    }
    return effect;
}

FLEX_INLINE uint32_t mover(const void *config, const void *state) {
    return player_of(rules_of(config), colour_to_move(state));
}

#endif
