/* The endings that the federations declare drawn after so many moves. */
#include "games/draughts/draughts.h"

/* The side with more pieces, or with more kings, is the stronger. */
typedef struct material {
    uint32_t strong, strong_kings, weak;
    uint64_t strong_cells, weak_cells;
} material;

static uint64_t long_diagonal(const geometry *grid) {
    return is_10x10(grid) ? UINT64_C(0x0410410410410410) : UINT64_C(0x8040201008040201);
}

static uint32_t limit_in_moves(const form *rules, material left) {
    const uint64_t diagonal = long_diagonal(&rules->grid);
    const bool three_against_one = left.strong == 3 && left.weak == 1;
    const bool holds_diagonal = (left.weak_cells & diagonal) && !(left.strong_cells & diagonal);
    if (three_against_one && holds_diagonal) {
        return 5;
    }
    switch (rules->endings) {
    case INTERNATIONAL_ENDINGS:
        if (three_against_one) {
            return 16;
        }
        return left.weak == 1 ? 5 : 0;
    case BRAZILIAN_ENDINGS:
        return left.strong <= 2 && (left.weak == 1 || left.strong_kings == 2) ? 5 : 0;
    case POOL_ENDINGS:
        return three_against_one && left.strong_kings == 3 ? 13 : 0;
    default:
        return 0;
    }
}

uint32_t flex_draughts_ending_limit(const form *rules, uint64_t own, uint64_t enemy,
                                    uint64_t kings) {
    if (rules->endings == TURKISH_ENDINGS) {
        return flex_count(own) == 1 && flex_count(enemy) == 1 ? 0 : NO_LIMIT;
    }
    if (!(own & kings) || !(enemy & kings) || flex_count(own | enemy) > 4) {
        return NO_LIMIT;
    }
    const bool own_stronger = 8 * flex_count(own) + flex_count(own & kings) >
                              8 * flex_count(enemy) + flex_count(enemy & kings);
    const uint64_t strong = own_stronger ? own : enemy;
    const uint64_t weak = own_stronger ? enemy : own;
    const material left = {flex_count(strong), flex_count(strong & kings), flex_count(weak), strong,
                           weak};
    const uint32_t moves = limit_in_moves(rules, left);
    return moves ? 2 * moves : NO_LIMIT;
}
