/* The halmas' state and move generator. */
#ifndef FLEX_GAMES_RACES_HALMA_MOVES_H
#define FLEX_GAMES_RACES_HALMA_MOVES_H

#include "games/races/halma_bitboard.h"
#include "games/races/halma_jumps.h"

#define FOR_EACH_DIRECTION(direction, set)                                                         \
    _Pragma("GCC unroll 8") for (uint32_t direction = 0; (direction) < 8;                          \
                                 (direction)++) if ((set) >> (direction)&1)

enum { PLANES = HALMA_FORWARD ? 2 : 3 };

/* The planes spell 1 + a piece's army in binary, so the first two of two armies are the armies. */
typedef struct halma_state {
    bitboard planes[PLANES];
    uint64_t mover;
} halma_state;

FLEX_INLINE bitboard occupied_cells(const halma_state *now) {
    return BITS(either)(BITS(either)(now->planes[0], now->planes[1]), now->planes[PLANES - 1]);
}

FLEX_INLINE bitboard army_cells(const halma_rules *rules, const halma_state *now, uint32_t army) {
    if (HALMA_FORWARD || rules->armies <= 2) {
        return now->planes[army];
    }
    bitboard cells = low_words(&rules->board);
    for (uint32_t plane = 0; plane < PLANES; plane++) {
        cells = (army + 1) >> plane & 1 ? BITS(both)(cells, now->planes[plane])
                                        : BITS(without)(cells, now->planes[plane]);
    }
    return cells;
}

static void put_piece(halma_state *now, uint32_t army, uint32_t cell) {
    for (uint32_t plane = 0; plane < PLANES; plane++) {
        now->planes[plane].words[cell / 64] |= (uint64_t)((army + 1) >> plane & 1) << cell % 64;
    }
}

static void start(const void *config, void *state) {
    const halma_rules *rules = config;
    for (uint32_t army = 0; army < rules->armies; army++) {
        for (bitboard goal = low_words(&rules->goals[army]); BITS(any)(goal);) {
            put_piece(state, army, rules->last_cell - BITS(pop)(&goal));
        }
    }
}

static inline uint32_t mover(const void *config, const void *state) {
    (void)config;
    return (uint32_t)((const halma_state *)state)->mover;
}

FLEX_INLINE bitboard outside_goal(const halma_rules *rules, const halma_state *now, uint32_t army) {
    return BITS(without)(army_cells(rules, now, army), low_words(&rules->goals[army]));
}

FLEX_INLINE bool is_solo(const halma_rules *rules) { return !HALMA_FORWARD && rules->players == 1; }

FLEX_INLINE uint32_t last_mover(const halma_rules *rules, const halma_state *now) {
    return (now->mover ? (uint32_t)now->mover : rules->players) - 1;
}

/* Whether whoever moved last has won, or solved the puzzle. */
FLEX_INLINE bool has_arrived(const halma_rules *rules, const halma_state *now) {
    if (is_solo(rules)) {
        return !BITS(any)(BITS(either)(outside_goal(rules, now, 0), outside_goal(rules, now, 1)));
    }
    const uint32_t player = last_mover(rules, now);
    if (HALMA_FORWARD) {
        return !BITS(any)(outside_goal(rules, now, player));
    }
    const bitboard goal = low_words(&rules->goals[player]);
    return !BITS(any)(BITS(without)(goal, occupied_cells(now))) &&
           BITS(any)(BITS(both)(goal, army_cells(rules, now, player)));
}

FLEX_INLINE uint32_t directions_of(const halma_rules *rules, uint32_t player) {
    if (HALMA_FORWARD) {
        return player ? HALMA_DIAGONALLY_DOWN : HALMA_DIAGONALLY_UP;
    }
    return WORDS == 4 && halma_is_star(rules) ? HALMA_SIX_WAYS : HALMA_EIGHT_WAYS;
}

/* The bitboards from which one player's moves are listed. */
typedef struct move_sets {
    const halma_rules *rules;
    uint32_t directions;
    bitboard steppers[8]; /* his pieces that can step in each direction */
    bitboard hops[8];     /* all the cells from which a short jump leads that way */
    bitboard jumpers;     /* his pieces that may have a jump */
    bitboard descending;  /* without `retreat`, the pieces that may not rise in level */
} move_sets;

/* `backwards` looks for the moves that can have led here. `lines` is filled for mirror jumps. */
FLEX_INLINE void find_move_sets(const halma_rules *rules, const halma_state *now, uint32_t player,
                                bool backwards, move_sets *sets, halma_lines *lines) {
    const bitboard occupied = occupied_cells(now);
    const bitboard own = is_solo(rules) ? occupied : army_cells(rules, now, player);
    bitboard can_hop = nothing;
    sets->rules = rules;
    sets->directions = directions_of(rules, player);
    sets->descending = now->planes[!backwards];
#pragma GCC unroll 8
    for (uint32_t direction = 0; direction < 8; direction++) {
        sets->steppers[direction] = sets->hops[direction] = nothing;
    }
    FOR_EACH_DIRECTION(direction, sets->directions) {
        const int32_t back = -halma_step(HALMA_STRIDE, direction);
        const bitboard open = low_words(&rules->open[direction]);
        const bitboard clear = BITS(without)(open, BITS(shift)(occupied, back));
        sets->steppers[direction] = BITS(both)(own, clear);
        sets->hops[direction] = BITS(both)(open, BITS(shift)(BITS(both)(occupied, clear), back));
        can_hop = BITS(either)(can_hop, sets->hops[direction]);
    }
    sets->jumpers = BITS(both)(own, can_hop);
    if (!HALMA_FORWARD && rules->mirror_jumps) {
        sets->jumpers = own;
        halma_fill_lines(rules, occupied.words, WORDS, lines);
    }
    if (!HALMA_FORWARD && WORDS == 1 && !rules->steps) {
        FOR_EACH_DIRECTION(direction, sets->directions) { sets->steppers[direction] = nothing; }
    }
    if (!HALMA_FORWARD && !rules->retreat) {
        FOR_EACH_DIRECTION(direction, sets->directions) {
            if (!(rules->advancing >> direction & 1)) {
                sets->steppers[direction] = BITS(both)(sets->steppers[direction], sets->descending);
            } else if (!(rules->advancing >> (direction ^ 1) & 1)) {
                sets->steppers[direction] =
                    BITS(without)(sets->steppers[direction], sets->descending);
            }
        }
    }
}

/* A short jump keeps to its piece's lattice and passes a cell of another, so the piece need not be
 * lifted and all pieces share the same hops. */
FLEX_INLINE bitboard short_chains(const move_sets *sets, uint32_t from) {
    bitboard reached = nothing;
    bitboard frontier = BITS(bit)(from);
    do {
        bitboard landings = nothing;
        FOR_EACH_DIRECTION(direction, sets->directions) {
            const bitboard starts = BITS(both)(frontier, sets->hops[direction]);
            landings = BITS(either)(landings,
                                    BITS(shift)(starts, 2 * halma_step(HALMA_STRIDE, direction)));
        }
        frontier = BITS(without)(landings, reached);
        reached = BITS(either)(reached, landings);
    } while (BITS(any)(frontier));
    return reached;
}

static bitboard mirror_chains(const halma_rules *rules, halma_lines *lines, uint32_t from) {
    bitboard reached;
    halma_mirror_chains(rules, HALMA_STRIDE, lines, from, directions_of(rules, 0), reached.words,
                        WORDS);
    return reached;
}

static bitboard without_retreats(const halma_rules *rules, uint32_t from, bool descending,
                                 bitboard ends) {
    for (bitboard rest = ends; BITS(any)(rest);) {
        const uint32_t to = BITS(pop)(&rest);
        const int32_t rise = halma_level(rules, to) - halma_level(rules, from);
        if (descending ? rise > 0 : rise < 0) {
            ends = BITS(toggle)(ends, BITS(bit)(to));
        }
    }
    return ends;
}

FLEX_INLINE bitboard chain_ends(const move_sets *sets, halma_lines *lines, uint32_t from) {
    if (HALMA_FORWARD) {
        return short_chains(sets, from);
    }
    const halma_rules *rules = sets->rules;
    const bitboard ends =
        rules->mirror_jumps ? mirror_chains(rules, lines, from) : short_chains(sets, from);
    return rules->retreat ? ends
                          : without_retreats(rules, from, BITS(has)(sets->descending, from), ends);
}

FLEX_INLINE uint32_t list_piece_moves(const move_sets *sets, halma_lines *lines, flex_move *moves) {
    uint32_t count = 0;
    for (bitboard jumpers = sets->jumpers; BITS(any)(jumpers);) {
        const uint32_t from = BITS(pop)(&jumpers);
        count += BITS(list)(chain_ends(sets, lines, from), halma_move(from, 0), moves + count);
    }
    FOR_EACH_DIRECTION(direction, sets->directions) {
        for (uint32_t word = 0; word < WORDS; word++) {
            for (uint64_t starts = sets->steppers[direction].words[word]; starts;) {
                const uint32_t from = 64 * word + flex_pop(&starts);
                moves[count++] = halma_move(from, halma_along(HALMA_STRIDE, from, direction, 1));
            }
        }
    }
    return count;
}

/* Only for short jumps. */
FLEX_INLINE bool can_move(const halma_rules *rules, const halma_state *now, uint32_t player) {
    move_sets sets;
    find_move_sets(rules, now, player, false, &sets, NULL);
    bitboard movable = sets.jumpers;
    FOR_EACH_DIRECTION(direction, sets.directions) {
        movable = BITS(either)(movable, sets.steppers[direction]);
    }
    return BITS(any)(movable);
}

/* For a player who has no other move. */
FLEX_INLINE bool may_pass(const halma_rules *rules, const halma_state *now) {
    return HALMA_FORWARD ? can_move(rules, now, !now->mover) : !is_solo(rules);
}

static uint32_t list_moves(const void *config, const void *state, flex_move *moves) {
    const halma_state *now = state;
    if (has_arrived(config, now)) {
        return 0;
    }
    move_sets sets;
    halma_lines lines;
    find_move_sets(config, now, (uint32_t)now->mover, false, &sets, &lines);
    const uint32_t count = list_piece_moves(&sets, &lines, moves);
    if (count || !may_pass(config, now)) {
        return count;
    }
    moves[0] = HALMA_PASS;
    return 1;
}

FLEX_INLINE uint32_t count_chains(const move_sets *sets, halma_lines *lines) {
    uint32_t count = 0;
    for (bitboard jumpers = sets->jumpers; BITS(any)(jumpers);) {
        count += BITS(count)(chain_ends(sets, lines, BITS(pop)(&jumpers)));
    }
    return count;
}

static uint32_t count_moves(const void *config, const void *state) {
    const halma_state *now = state;
    if (has_arrived(config, now)) {
        return 0;
    }
    move_sets sets;
    halma_lines lines;
    find_move_sets(config, now, (uint32_t)now->mover, false, &sets, &lines);
    uint32_t count = count_chains(&sets, &lines);
    FOR_EACH_DIRECTION(direction, sets.directions) {
        count += BITS(count)(sets.steppers[direction]);
    }
    return count ? count : may_pass(config, now);
}

static inline uint32_t is_over(const void *config, const void *state) {
    const halma_rules *rules = config;
    const halma_state *now = state;
    if (HALMA_FORWARD) {
        return has_arrived(rules, now) || !(can_move(rules, now, 0) || can_move(rules, now, 1));
    }
    /* A player may pass, and a lone one who may retreat always has a step. */
    return rules->retreat ? has_arrived(rules, now) : !count_moves(rules, now);
}

/* The chain that has `rank` others before it; FLEX_NO_MOVE if there are too few. */
static flex_move nth_chain(const move_sets *sets, halma_lines *lines, uint32_t rank) {
    for (bitboard jumpers = sets->jumpers; BITS(any)(jumpers);) {
        const uint32_t from = BITS(pop)(&jumpers);
        const bitboard ends = chain_ends(sets, lines, from);
        if (rank < BITS(count)(ends)) {
            return halma_move(from, BITS(select)(ends, rank));
        }
        rank -= BITS(count)(ends);
    }
    return FLEX_NO_MOVE;
}

/* Rejection sampling: each step has one slot and each jumper max_landings, and a slot is drawn
 * until it holds a move. That is uniform, and follows the chains of a piece or two rather than of
 * all. */
static inline flex_move random_move(const void *config, const void *state, uint64_t random) {
    const halma_rules *rules = config;
    const halma_state *now = state;
    if (has_arrived(rules, now)) {
        return FLEX_NO_MOVE;
    }
    move_sets sets;
    halma_lines lines;
    find_move_sets(rules, now, (uint32_t)now->mover, false, &sets, &lines);
    uint32_t before[8];
    uint32_t steps = 0;
#pragma GCC unroll 8
    for (uint32_t direction = 0; direction < 8; direction++) {
        before[direction] = steps;
        steps += BITS(count)(sets.steppers[direction]);
    }
    if (!steps) {
        const uint32_t chains = count_chains(&sets, &lines);
        if (!chains) {
            return may_pass(rules, now) ? (flex_move)HALMA_PASS : FLEX_NO_MOVE;
        }
        return nth_chain(&sets, &lines, flex_below(random, chains));
    }
    /* A chain that only advances ends on one of the 9 cells of a cone three jumps deep. */
    const uint32_t per_jumper = HALMA_FORWARD ? 9 : rules->max_landings;
    const uint32_t slot_count = steps + BITS(count)(sets.jumpers) * per_jumper;
    uint32_t slot = flex_below(random, slot_count);
    for (; slot >= steps; slot = flex_below(flex_random(&random), slot_count)) {
        const uint32_t from = BITS(select)(sets.jumpers, (slot - steps) / per_jumper);
        const bitboard ends = chain_ends(&sets, &lines, from);
        if ((slot - steps) % per_jumper < BITS(count)(ends)) {
            return halma_move(from, BITS(select)(ends, (slot - steps) % per_jumper));
        }
    }
    uint32_t direction = 0;
    for (uint32_t later = 1; later < 8; later++) {
        direction += slot >= before[later];
    }
    const uint32_t from = BITS(select)(sets.steppers[direction], slot - before[direction]);
    return halma_move(from, halma_along(HALMA_STRIDE, from, direction, 1));
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    const halma_rules *rules = config;
    const halma_state *now = state;
    halma_state *after = next;
    /* A pass starts and ends on cell 0, so its ends cancel. */
    const bitboard from = BITS(bit)(halma_from(move));
    const bitboard ends = BITS(toggle)(from, BITS(bit)(halma_to(move)));
#pragma GCC unroll 3
    for (uint32_t plane = 0; plane < PLANES; plane++) {
        const bitboard cells = now->planes[plane];
        after->planes[plane] =
            BITS(any)(BITS(both)(cells, from)) ? BITS(toggle)(cells, ends) : cells;
    }
    after->mover = now->mover + 1 < rules->players ? now->mover + 1 : 0;
    return HALMA_FORWARD ? FLEX_IRREVERSIBLE : FLEX_QUIET;
}

#endif
