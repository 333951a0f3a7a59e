/* Random games in lanes. Every round plays one ply of each game, and picks the very move that the
 * plain kernel would. */
#ifndef FLEX_GAMES_DRAUGHTS_LANE_PLAYOUTS_H
#define FLEX_GAMES_DRAUGHTS_LANE_PLAYOUTS_H

#include "games/draughts/lanes.h"

enum { GROUPS = 16, TABLES = GROUPS * LANES, REMEMBERED_ROUNDS = 128 };

typedef union column {
    lanes group[GROUPS];
    uint64_t table[TABLES];
} column;

/* The games at the start of a round. */
typedef struct round_state {
    column own, enemy, kings, flags, quiet_plies;
} round_state;

typedef struct tournament {
    round_state states[2]; /* of the even rounds and the odd */
    column choices, stepping, dice;
    /* Since the last progress the men have stood still, so the two armies tell boards apart. */
    column armies[REMEMBERED_ROUNDS];
    uint64_t random[TABLES];
    uint64_t first_round[TABLES];
    uint64_t round;
    uint64_t playing; /* one bit for each table, like the next two */
    uint64_t by_hand; /* where the lanes cannot make this round's move */
    uint64_t stalled; /* where an endless-play rule has struck */
    uint64_t next_game, end_game;
} tournament;

_Static_assert(sizeof(tournament) <= FLEX_WORKSPACE_BYTES, "it lives in the workspace");

FLEX_INLINE lane_board group_boards(const round_state *now, uint32_t group) {
    return (lane_board){now->own.group[group], now->enemy.group[group], now->kings.group[group],
                        now->flags.group[group]};
}

FLEX_INLINE void set_table(round_state *state, uint32_t table, const board *at, uint64_t quiet) {
    state->own.table[table] = at->own;
    state->enemy.table[table] = at->enemy;
    state->kings.table[table] = at->kings;
    state->flags.table[table] = at->flags;
    state->quiet_plies.table[table] = quiet;
}

/* Gives a table its game for the next round, if one is left. */
static void start_game(const flex_playout_run *run, tournament *all, uint32_t table) {
    if (all->next_game == all->end_game) {
        all->playing &= ~flex_bit(table);
        return;
    }
    set_table(&all->states[(all->round + 1) % 2], table, run->start, 0);
    all->random[table] = flex_playout_seed(run->seed, all->next_game++);
    all->first_round[table] = all->round + 1;
}

/* Finds every table's moves. Returns the tables whose board may have stood too often. */
FLEX_INLINE uint64_t survey_tables(const flex_playout_run *run, tournament *all) {
    const flex_engine *engine = run->engine;
    const round_state *now = &all->states[all->round % 2];
    column *armies = &all->armies[all->round % REMEMBERED_ROUNDS];
    const lanes quiet_limit = in_every_lane(engine->quiet_limit);
    /* A board comes back after four plies at the soonest. */
    const lanes soonest = in_every_lane(4 * (uint64_t)(engine->repetition - 1));
    uint64_t usual = 0;
    uint64_t running = 0;
    uint64_t fresh = 0;
    for (uint32_t group = GROUPS; group--;) {
        const lane_board at = group_boards(now, group);
        const lane_moves found = find_lane_moves(rules_of(engine->config), &at);
        const lanes quiet_plies = now->quiet_plies.group[group];
        all->choices.group[group] = found.choices;
        all->stepping.group[group] = found.stepping;
        /* Turning the enemy by a rank puts it on the cells that are not played on. */
        armies->group[group] = at.own | at.enemy << 8 | at.enemy >> 56;
        usual = usual << LANES | lane_set(found.simple & ~is_zero(found.choices));
        running = running << LANES | lane_set(exceeds(quiet_limit, quiet_plies));
        fresh = fresh << LANES | lane_set(exceeds(soonest, quiet_plies));
    }
    all->by_hand = ~usual;
    all->stalled = ~running;
    return ~fresh & running & all->playing;
}

FLEX_INLINE void find_repetitions(const flex_playout_run *run, tournament *all, uint64_t suspects) {
    while (suspects) {
        const uint32_t table = flex_pop(&suspects);
        const uint64_t quiet_plies = all->states[all->round % 2].quiet_plies.table[table];
        const uint64_t armies = all->armies[all->round % REMEMBERED_ROUNDS].table[table];
        uint32_t times = 1;
        for (uint64_t ago = 4; ago <= quiet_plies; ago += 2) {
            times += all->armies[(all->round - ago) % REMEMBERED_ROUNDS].table[table] == armies;
        }
        all->stalled |= (uint64_t)(times >= run->engine->repetition) << table;
    }
}

/* Narrows each table's choices to one. */
FLEX_INLINE void throw_dice(tournament *all) {
    for (uint32_t table = 0; table < TABLES; table++) {
        const uint64_t choices = all->choices.table[table];
        const uint64_t random = flex_random(&all->random[table]);
        all->dice.table[table] = random;
        all->choices.table[table] =
            flex_deposit(flex_bit(flex_below(random, flex_count(choices))), choices);
    }
}

FLEX_INLINE void play_tables(const variant *rules, tournament *all) {
    const round_state *now = &all->states[all->round % 2];
    round_state *next = &all->states[(all->round + 1) % 2];
    for (uint32_t group = 0; group < GROUPS; group++) {
        const lane_board at = group_boards(now, group);
        lanes quiet;
        const lane_board after = play_in_lanes(rules, &at, all->choices.group[group],
                                               all->stepping.group[group], &quiet);
        next->own.group[group] = after.own;
        next->enemy.group[group] = after.enemy;
        next->kings.group[group] = after.kings;
        next->flags.group[group] = after.flags;
        next->quiet_plies.group[group] = (now->quiet_plies.group[group] + 1) & quiet;
    }
}

/* Replaces what the lanes made of a table with the generator's move, or ends its game. */
static void play_by_hand(flex_playout_run *run, tournament *all, uint32_t table) {
    const void *config = run->engine->config;
    const round_state *now = &all->states[all->round % 2];
    const board at = {now->own.table[table], now->enemy.table[table], now->kings.table[table],
                      now->flags.table[table]};
    const flex_move move = random_proper(config, &at, all->dice.table[table]);
    const uint32_t plies = (uint32_t)(all->round - all->first_round[table]);
    int32_t result = FLEX_RESULT_NONE;
    const char *reason;
    if (move == FLEX_NO_MOVE) {
        result = draughts_result(config, &at, &reason);
    } else if (all->stalled & flex_bit(table)) {
        result = FLEX_RESULT_DRAW;
    } else if (plies < run->max_plies) {
        board next;
        const bool progress = play(config, &at, move, &next) & FLEX_PROGRESS;
        set_table(&all->states[(all->round + 1) % 2], table, &next,
                  progress ? 0 : now->quiet_plies.table[table] + 1);
        return;
    }
    flex_playout_tally(&run->totals, result, plies);
    start_game(run, all, table);
}

/* Marks the games that have reached the cap on plies, and returns the next round when one may. */
static uint64_t find_overlong(const flex_playout_run *run, tournament *all) {
    uint64_t earliest = all->round + 1;
    for (uint64_t tables = all->playing; tables;) {
        const uint32_t table = flex_pop(&tables);
        if (all->round - all->first_round[table] == run->max_plies) {
            all->by_hand |= flex_bit(table);
        } else if (all->first_round[table] < earliest) {
            earliest = all->first_round[table];
        }
    }
    return earliest + run->max_plies;
}

/* The lanes remember no board from before the start, and only so many rounds. */
static bool suits_lanes(const flex_playout_run *run, uint64_t games) {
    const uint32_t quiet_limit = run->engine->quiet_limit;
    return games >= TABLES && run->history.count == 1 && run->history.quiet_plies == 0 &&
           quiet_limit && quiet_limit <= REMEMBERED_ROUNDS;
}

static void playouts_in_lanes(flex_playout_run *run, uint64_t first, uint64_t count) {
    tournament *all = run->workspace;
    all->round = 0;
    all->playing = UINT64_MAX;
    all->next_game = first;
    all->end_game = first + count;
    for (uint32_t table = 0; table < TABLES; table++) {
        start_game(run, all, table);
    }
    uint64_t next_cap = 1;
    while (all->playing && !flex_poll(run->poller, TABLES)) {
        all->round++;
        find_repetitions(run, all, survey_tables(run, all));
        if (all->round == next_cap) {
            next_cap = find_overlong(run, all);
        }
        throw_dice(all);
        play_tables(rules_of(run->engine->config), all);
        for (uint64_t tables = (all->by_hand | all->stalled) & all->playing; tables;) {
            play_by_hand(run, all, flex_pop(&tables));
        }
    }
}

#endif
