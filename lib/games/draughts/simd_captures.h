/* Counts captures of up to three pieces on four boards at a time, without listing them.
 *
 * So short a capture cannot cross its own path, meet its own starting cell or duplicate another.
 * The board can therefore be taken to stand still, and all captures advance together one jump at a
 * time, as a set of cells for each direction. */
#ifndef FLEX_GAMES_DRAUGHTS_SIMD_CAPTURES_H
#define FLEX_GAMES_DRAUGHTS_SIMD_CAPTURES_H

#include "games/draughts/simd.h"

enum { LONGEST_COUNTED = 3 };

typedef struct capture_count {
    vector moves;  /* that the priorities allow */
    vector length; /* of the longest */
    vector hard;   /* not zero where the generator must count instead */
} capture_count;

typedef enum piece_kind { MAN, KING } piece_kind;

FLEX_INLINE vector extend_if(bool flies, const form *rules, vector bits, vector empty,
                             uint32_t index) {
    return flies ? vector_slide(rules, bits, empty, index, false) : bits;
}

/* The cells from which a piece could capture in direction `index`. */
FLEX_INLINE vector takeoff_cells(const form *rules, const vector_board *at, piece_kind kind,
                                 vector empty, uint32_t index) {
    const uint32_t back = index ^ OPPOSITE;
    vector victims = at->enemy & vector_shift(rules, empty, back, 1);
    if (kind == MAN && !rules->men_capture_backward) {
        victims &= index < 2 ? vector_northbound(at) : ~vector_northbound(at);
    }
    const bool flies = kind == KING && rules->flying_kings;
    return vector_shift(rules, extend_if(flies, rules, victims, empty, back), back, 1);
}

/* The latest jump of every capture, by its direction. */
typedef struct frontier {
    vector nearest[4];  /* the cells just behind the victims */
    vector landings[4]; /* those, and for a flying king the cells beyond */
} frontier;

/* Which of `starts` the next jumps in direction `index` begin from. Two captures that meet would be
 * counted as one from then on, so that is `hard`. */
FLEX_INLINE vector next_jumps(const frontier *now, vector starts, uint32_t index, vector *hard) {
    const vector left = now->landings[(index + 1) % 4];
    const vector right = now->landings[(index + 3) % 4];
    const vector straight = now->nearest[index];
    *hard |= starts & ((left & right) | (straight & (left | right)));
    return starts & (left | right | straight);
}

/* The landings in direction `index` that end a move: those on a line with no further jump. */
FLEX_INLINE vector final_landings(const form *rules, const frontier *now, bool flies, vector empty,
                                  const vector *starts, uint32_t index) {
    const vector onward =
        now->landings[index] & (starts[index] | starts[(index + 1) % 4] | starts[(index + 3) % 4]);
    const vector going_on = extend_if(flies, rules, onward, empty, index ^ OPPOSITE);
    return extend_if(flies, rules, now->nearest[index] & ~going_on, empty, index);
}

/* Not zero where a fourth jump may follow, now that the cells in `origins` may have been left. */
FLEX_INLINE vector longer_captures(const form *rules, const vector_board *at, piece_kind kind,
                                   const frontier *now, vector origins) {
    const vector empty = vector_empty(rules, at) | origins;
    vector found = {0};
    FOR_EACH_DIRECTION(index) {
        found |= takeoff_cells(rules, at, kind, empty, index) &
                 (now->landings[index] | now->landings[(index + 1) % 4] |
                  now->landings[(index + 3) % 4]);
    }
    return found;
}

FLEX_INLINE capture_count count_captures_by(const form *rules, const vector_board *at,
                                            piece_kind kind) {
    const bool flies = kind == KING && rules->flying_kings;
    const vector empty = vector_empty(rules, at);
    vector starts[4];
    vector jumping[4];
    FOR_EACH_DIRECTION(index) {
        starts[index] = takeoff_cells(rules, at, kind, empty, index);
        jumping[index] = starts[index] & at->own & (kind == KING ? at->kings : ~at->kings);
    }
    const vector origins = jumping[0] | jumping[1] | jumping[2] | jumping[3];
    capture_count found = {.hard = origins & at->kings & any(rules->priorities & WITH_A_KING)};
    vector active = origins;
    for (uint32_t length = 1; !all_zero(active); length++) {
        frontier now;
        vector counts = {0};
        FOR_EACH_DIRECTION(index) {
            const vector run_up = extend_if(flies, rules, jumping[index], empty, index);
            const vector reached = vector_shift(rules, run_up, index, 1);
            const vector victims = reached & at->enemy;
            if (flies) {
                found.hard |= reached & jumping[index]; /* two captures meet on their run-up */
            }
            now.nearest[index] = vector_shift(rules, victims, index, 1);
            now.landings[index] = extend_if(flies, rules, now.nearest[index], empty, index);
            if (rules->priorities & MOST_KINGS || rules->men_spare_kings) {
                found.hard |= victims & at->kings;
            }
            if (kind == MAN && rules->crown_at_once) {
                found.hard |= now.landings[index] & vector_last_rank(rules, at);
            }
            counts += count_in_bytes(
                rules->priorities ? now.landings[index]
                                  : final_landings(rules, &now, flies, empty, starts, index));
        }
        /* Where the most pieces must be taken, longer captures replace the shorter ones. */
        found.moves =
            add_bytes(counts) + (rules->priorities ? found.moves & is_zero(active) : found.moves);
        found.length -= vector_any(active);
        if (length == LONGEST_COUNTED) {
            found.hard |= longer_captures(rules, at, kind, &now, origins);
            break;
        }
        FOR_EACH_DIRECTION(index) {
            jumping[index] = next_jumps(&now, starts[index], index, &found.hard);
        }
        active = jumping[0] | jumping[1] | jumping[2] | jumping[3];
    }
    return found;
}

FLEX_INLINE capture_count count_captures(const form *rules, const vector_board *at) {
    capture_count men = count_captures_by(rules, at, MAN);
    if (all_zero(at->own & at->kings)) {
        return men;
    }
    capture_count kings = count_captures_by(rules, at, KING);
    if (rules->priorities) {
        men.moves &= ~exceeds(kings.length, men.length);
        kings.moves &= ~exceeds(men.length, kings.length);
    }
    return (capture_count){.moves = men.moves + kings.moves, .hard = men.hard | kings.hard};
}

#endif
