/* The question whether one player of a drop game, the attacker, can force a win, and the positions
 * in which the answer needs no search. A draw counts for the defender. */
#ifndef FLEX_GAMES_DROP_GOAL_H
#define FLEX_GAMES_DROP_GOAL_H

#include "games/drop/zugzwang.h"

enum drop_side { DROP_DEFENDER, DROP_ATTACKER };
enum drop_verdict { DROP_REFUTED = DROP_DEFENDER, DROP_PROVED = DROP_ATTACKER, DROP_OPEN };

/* A position in which the player to move cannot win at once. */
typedef struct drop_goal {
    uint64_t pieces[2]; /* by side */
    uint32_t mover;
} drop_goal;

FLEX_INLINE uint64_t drop_goal_taken(drop_goal goal) { return goal.pieces[0] | goal.pieces[1]; }

/* The moves after which the other side cannot win at once. */
FLEX_INLINE uint64_t drop_goal_moves(const drop_config *config, drop_goal goal) {
    const uint64_t taken = drop_goal_taken(goal);
    return drop_safe_landings(drop_landings(config, taken),
                              drop_threats(config, goal.pieces[!goal.mover], taken));
}

FLEX_INLINE drop_goal drop_goal_after(drop_goal goal, uint32_t cell) {
    const uint64_t attack = goal.mover == DROP_ATTACKER ? flex_bit(cell) : 0;
    return (drop_goal){{goal.pieces[0] | (flex_bit(cell) ^ attack), goal.pieces[1] | attack},
                       !goal.mover};
}

/* What shows at once: the attacker has no row left, or every move loses. */
FLEX_INLINE enum drop_verdict drop_goal_at_sight(const drop_config *config, drop_goal goal) {
    if (!drop_has_four(config, ~goal.pieces[DROP_DEFENDER])) {
        return DROP_REFUTED;
    }
    return drop_goal_moves(config, goal) ? DROP_OPEN : (enum drop_verdict) !goal.mover;
}

/* What shows by zugzwang, which is dearer to find. `steps` gets what it took. */
FLEX_INLINE enum drop_verdict drop_goal_by_zugzwang(const drop_config *config, drop_goal goal,
                                                    uint32_t *steps) {
    return drop_wins_by_zugzwang(config, goal.pieces[!goal.mover], goal.pieces[goal.mover], steps)
               ? (enum drop_verdict) !goal.mover
               : DROP_OPEN;
}

#endif
