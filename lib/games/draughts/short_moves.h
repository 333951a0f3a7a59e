/* Template: the steps and first jumps of a diagonal board as sets of bits, found without a branch,
 * so that the same code serves one board and a vector of them. Define BITS as the type of a
 * bitboard, and TYPED(name) as the name of a type or function for it. TYPED(board) and
 * TYPED(any), which is all ones unless its argument is 0, must exist. */

/* Moves by the diagonal that they run along: `rising` is parallel to a1-h8. Between two cells a
 * move can go only one way, so a step is the bit of its lower end, and a jump that of its victim.
 */
typedef struct TYPED(diagonals) {
    BITS rising, falling;
} TYPED(diagonals);

/* The same, packed for counting and listing. Up to 8 by 8, the falling moves are shifted on to the
 * cells that are not played on, so all fit in `first`. */
typedef struct TYPED(move_set) {
    BITS first, second;
} TYPED(move_set);

FLEX_INLINE TYPED(move_set) TYPED(pack_steps)(const form *rules, TYPED(diagonals) steps) {
    return is_10x10(&rules->grid) ? (TYPED(move_set)){steps.rising, steps.falling}
                                  : (TYPED(move_set)){.first = steps.rising | steps.falling >> 1};
}

FLEX_INLINE TYPED(move_set) TYPED(pack_jumps)(const form *rules, TYPED(diagonals) jumps) {
    return is_10x10(&rules->grid) ? (TYPED(move_set)){jumps.rising, jumps.falling}
                                  : (TYPED(move_set)){.first = jumps.rising | jumps.falling << 1};
}

FLEX_INLINE TYPED(diagonals) TYPED(unpack_jumps)(const form *rules, TYPED(move_set) jumps) {
    const uint64_t cells = rules->grid.cells;
    return is_10x10(&rules->grid)
               ? (TYPED(diagonals)){jumps.first, jumps.second}
               : (TYPED(diagonals)){jumps.first & cells, (jumps.first & ~cells) >> 1};
}

FLEX_INLINE BITS TYPED(both)(TYPED(diagonals) moves) { return moves.rising | moves.falling; }

/* The cells at both ends of `steps`. */
FLEX_INLINE BITS TYPED(step_ends)(const form *rules, TYPED(move_set) steps) {
    if (is_10x10(&rules->grid)) {
        return steps.first | steps.first << 6 | steps.second | steps.second << 5;
    }
    const BITS lower = steps.first | steps.first << 1;
    return (lower | lower << 8) & rules->grid.cells;
}

/* The cells at both ends of `jumps`. */
FLEX_INLINE BITS TYPED(jump_ends)(const form *rules, TYPED(diagonals) jumps) {
    const uint32_t rising = rising_shift(&rules->grid);
    const uint32_t falling = falling_shift(&rules->grid);
    return jumps.rising << rising | jumps.rising >> rising | jumps.falling << falling |
           jumps.falling >> falling;
}

/* All ones if the men of the player to move go north. */
FLEX_INLINE BITS TYPED(northbound)(const TYPED(board) * at) {
    return (at->flags & BLACK_TO_MOVE) - 1;
}

/* Where the men of the player to move are crowned. */
FLEX_INLINE BITS TYPED(last_rank)(const form *rules, const TYPED(board) * at) {
    const uint64_t bottom = far_rank(&rules->grid, BLACK);
    return (TYPED(northbound)(at) & (rules->grid.top_rank | bottom)) ^ bottom;
}

/* The steps of every piece but a flying king. */
FLEX_INLINE TYPED(move_set) TYPED(short_steps)(const form *rules, const TYPED(board) * at) {
    const uint32_t rising = rising_shift(&rules->grid);
    const uint32_t falling = falling_shift(&rules->grid);
    const BITS north = TYPED(northbound)(at);
    const BITS empty = rules->grid.cells ^ at->own ^ at->enemy;
    const BITS up = at->own & (rules->flying_kings ? north & ~at->kings : north | at->kings);
    const BITS down = at->own & (rules->flying_kings ? ~north & ~at->kings : ~north | at->kings);
    return TYPED(pack_steps)(
        rules, (TYPED(diagonals)){(up & empty >> rising) | (down >> rising & empty),
                                  (up & empty >> falling) | (down >> falling & empty)});
}

/* The jumps over `victims`, northward from `up` and southward from `down`. */
FLEX_INLINE TYPED(diagonals) TYPED(jumps_over)(const form *rules, const TYPED(board) * at, BITS up,
                                               BITS down, BITS victims) {
    const uint32_t rising = rising_shift(&rules->grid);
    const uint32_t falling = falling_shift(&rules->grid);
    const BITS empty = rules->grid.cells ^ at->own ^ at->enemy;
    return (TYPED(diagonals)){
        victims & ((up << rising & empty >> rising) | (down >> rising & empty << rising)),
        victims & ((up << falling & empty >> falling) | (down >> falling & empty << falling))};
}

/* The first jump of every capture that starts next to its victim. */
FLEX_INLINE TYPED(diagonals) TYPED(short_jumps)(const form *rules, const TYPED(board) * at) {
    const BITS north = TYPED(northbound)(at);
    const BITS kings = at->own & at->kings;
    const BITS up = rules->men_capture_backward ? at->own : (at->own & north) | kings;
    const BITS down = rules->men_capture_backward ? at->own : (at->own & ~north) | kings;
    if (!rules->men_spare_kings) {
        return TYPED(jumps_over)(rules, at, up, down, at->enemy);
    }
    const TYPED(diagonals) of_men = TYPED(jumps_over)(rules, at, up, down, at->enemy & ~at->kings);
    const TYPED(diagonals) by_kings = TYPED(jumps_over)(rules, at, kings, kings, at->enemy);
    return (TYPED(diagonals)){of_men.rising | by_kings.rising, of_men.falling | by_kings.falling};
}

/* Zero only if each of `jumps` is a whole move and none outranks another. */
FLEX_INLINE BITS TYPED(complications)(const form *rules, const TYPED(board) * at,
                                      TYPED(diagonals) jumps) {
    const BITS north = TYPED(northbound)(at);
    const BITS ends = TYPED(jump_ends)(rules, jumps);
    const BITS landings = ends & ~(at->own | at->enemy);
    /* If the player has any king, every piece is taken to be one. */
    const BITS turning =
        rules->men_capture_backward ? landings : landings & TYPED(any)(at->own & at->kings);
    BITS found = TYPED(both)(TYPED(jumps_over)(rules, at, (landings & north) | turning,
                                               (landings & ~north) | turning, at->enemy));
    if (rules->crown_at_once) {
        found |= landings & TYPED(last_rank)(rules, at);
    }
    if (rules->priorities & MOST_KINGS) {
        const TYPED(move_set) set = TYPED(pack_jumps)(rules, jumps);
        const BITS several = (set.first & (set.first - 1)) | set.second;
        found |= several & TYPED(any)((ends | TYPED(both)(jumps)) & at->kings);
    }
    return found;
}

#undef BITS
#undef TYPED
