/* Random games with AVX2, for the diagonal 8 by 8 forms without drawn endings. A batch has a game
 * in each of its slots. Every round plays one ply of each, and picks the very move that the
 * plain kernel would. */
#ifndef FLEX_GAMES_DRAUGHTS_SIMD_PLAYOUTS_H
#define FLEX_GAMES_DRAUGHTS_SIMD_PLAYOUTS_H

#include "games/draughts/simd.h"

enum { GROUPS = 16, SLOTS = GROUPS * LANES, REMEMBERED_ROUNDS = 128 };

typedef union column {
    vector group[GROUPS];
    uint64_t slot[SLOTS];
} column;

/* The games at the start of a round. */
typedef struct round_state {
    column own, enemy, kings, flags, quiet_plies;
} round_state;

typedef struct game_batch {
    round_state states[2]; /* of the even rounds and the odd */
    column choices, stepping;
    column draws; /* the random numbers of this round */
    /* Since the last progress the men have stood still, so the two armies tell boards apart. */
    column armies[REMEMBERED_ROUNDS];
    uint64_t random[SLOTS];
    uint64_t first_round[SLOTS];
    uint64_t round;
    uint64_t playing; /* one bit for each slot, like the next two */
    uint64_t scalar;  /* where the vector code cannot make this round's move */
    uint64_t stalled; /* where an endless-play rule has struck */
    uint64_t next_game, end_game;
} game_batch;

_Static_assert(sizeof(game_batch) <= FLEX_WORKSPACE_BYTES, "it lives in the workspace");

FLEX_INLINE vector_board group_boards(const round_state *now, uint32_t group) {
    return (vector_board){now->own.group[group], now->enemy.group[group], now->kings.group[group],
                          now->flags.group[group]};
}

FLEX_INLINE void set_slot(round_state *state, uint32_t slot, const board *at, uint64_t quiet) {
    state->own.slot[slot] = at->own;
    state->enemy.slot[slot] = at->enemy;
    state->kings.slot[slot] = at->kings;
    state->flags.slot[slot] = at->flags;
    state->quiet_plies.slot[slot] = quiet;
}

/* Gives a slot its game for the next round, if one is left. */
static inline void start_game(const flex_playout_run *run, game_batch *batch, uint32_t slot) {
    if (batch->next_game == batch->end_game) {
        batch->playing &= ~flex_bit(slot);
        return;
    }
    set_slot(&batch->states[(batch->round + 1) % 2], slot, run->start, 0);
    batch->random[slot] = flex_playout_seed(run->seed, batch->next_game++);
    batch->first_round[slot] = batch->round + 1;
}

/* Finds every slot's moves. Returns the slots whose board may have stood too often. */
FLEX_INLINE uint64_t survey_slots(const flex_playout_run *run, game_batch *batch) {
    const flex_engine *engine = run->engine;
    const round_state *now = &batch->states[batch->round % 2];
    column *armies = &batch->armies[batch->round % REMEMBERED_ROUNDS];
    const vector quiet_limit = broadcast(engine->quiet_limit);
    /* A board comes back after four plies at the soonest. */
    const vector soonest = broadcast(4 * (uint64_t)(engine->repetition - 1));
    uint64_t usual = 0;
    uint64_t running = 0;
    uint64_t fresh = 0;
    for (uint32_t group = GROUPS; group--;) {
        const vector_board at = group_boards(now, group);
        const simple_moves found = find_simple_moves(rules_of(engine->config), &at);
        const vector simple =
            is_zero(found.hard | vector_flying_kings(rules_of(engine->config), &at));
        const vector quiet_plies = now->quiet_plies.group[group];
        batch->choices.group[group] = found.moves.first;
        batch->stepping.group[group] = found.stepping;
        /* Turning the enemy by a rank puts it on the cells that are not played on. */
        armies->group[group] = at.own | at.enemy << 8 | at.enemy >> 56;
        usual = usual << LANES | lane_set(simple & ~is_zero(found.moves.first));
        running = running << LANES | lane_set(exceeds(quiet_limit, quiet_plies));
        fresh = fresh << LANES | lane_set(exceeds(soonest, quiet_plies));
    }
    batch->scalar = ~usual;
    batch->stalled = ~running;
    return ~fresh & running & batch->playing;
}

FLEX_INLINE void find_repetitions(const flex_playout_run *run, game_batch *batch,
                                  uint64_t suspects) {
    while (suspects) {
        const uint32_t slot = flex_pop(&suspects);
        const uint64_t quiet_plies = batch->states[batch->round % 2].quiet_plies.slot[slot];
        const uint64_t armies = batch->armies[batch->round % REMEMBERED_ROUNDS].slot[slot];
        uint32_t times = 1;
        for (uint64_t ago = 4; ago <= quiet_plies; ago += 2) {
            times += batch->armies[(batch->round - ago) % REMEMBERED_ROUNDS].slot[slot] == armies;
        }
        batch->stalled |= (uint64_t)(times >= run->engine->repetition) << slot;
    }
}

/* Narrows each slot's choices to one. */
FLEX_INLINE void choose_moves(game_batch *batch) {
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        const uint64_t choices = batch->choices.slot[slot];
        const uint64_t random = flex_random(&batch->random[slot]);
        batch->draws.slot[slot] = random;
        batch->choices.slot[slot] =
            flex_deposit(flex_bit(flex_below(random, flex_count(choices))), choices);
    }
}

FLEX_INLINE void play_slots(const form *rules, game_batch *batch) {
    const round_state *now = &batch->states[batch->round % 2];
    round_state *next = &batch->states[(batch->round + 1) % 2];
    for (uint32_t group = 0; group < GROUPS; group++) {
        const vector_board at = group_boards(now, group);
        const vector stepping = batch->stepping.group[group];
        const vector choice = batch->choices.group[group];
        const vector_diagonals jump =
            vector_unpack_jumps(rules, (vector_move_set){.first = choice & ~stepping});
        const vector ends = vector_step_ends(rules, (vector_move_set){.first = choice & stepping}) |
                            vector_jump_ends(rules, jump);
        const vector quiet = stepping & ~is_zero(ends & at.kings);
        const vector_board after = vector_play(rules, &at, ends, vector_both(jump));
        next->own.group[group] = after.own;
        next->enemy.group[group] = after.enemy;
        next->kings.group[group] = after.kings;
        next->flags.group[group] = after.flags;
        next->quiet_plies.group[group] = (now->quiet_plies.group[group] + 1) & quiet;
    }
}

/* Replaces what the vector code made of a slot with the generator's move, or ends its game. */
static inline void play_scalar(flex_playout_run *run, game_batch *batch, uint32_t slot) {
    const void *config = run->engine->config;
    const round_state *now = &batch->states[batch->round % 2];
    const board at = {now->own.slot[slot], now->enemy.slot[slot], now->kings.slot[slot],
                      now->flags.slot[slot]};
    const flex_move move = random_move(config, &at, batch->draws.slot[slot]);
    const uint32_t plies = (uint32_t)(batch->round - batch->first_round[slot]);
    int32_t result = FLEX_RESULT_NONE;
    const char *reason;
    if (move == FLEX_NO_MOVE) {
        result = flex_draughts_result(config, &at, &reason);
    } else if (batch->stalled & flex_bit(slot)) {
        result = FLEX_RESULT_DRAW;
    } else if (plies < run->max_plies) {
        board next;
        const bool progress = move_piece(config, &at, move, &next) & FLEX_PROGRESS;
        set_slot(&batch->states[(batch->round + 1) % 2], slot, &next,
                 progress ? 0 : now->quiet_plies.slot[slot] + 1);
        return;
    }
    flex_playout_tally(&run->totals, result, plies);
    start_game(run, batch, slot);
}

/* Marks the games that have reached the cap on plies, and returns the next round when one may. */
static inline uint64_t find_overlong(const flex_playout_run *run, game_batch *batch) {
    uint64_t earliest = batch->round + 1;
    for (uint64_t slots = batch->playing; slots;) {
        const uint32_t slot = flex_pop(&slots);
        if (batch->round - batch->first_round[slot] == run->max_plies) {
            batch->scalar |= flex_bit(slot);
        } else if (batch->first_round[slot] < earliest) {
            earliest = batch->first_round[slot];
        }
    }
    return earliest + run->max_plies;
}

/* A batch remembers no board from before the start, and only so many rounds. */
static inline bool suits_vectors(const flex_playout_run *run, uint64_t games) {
    const uint32_t quiet_limit = run->engine->quiet_limit;
    return games >= SLOTS && run->history.count == 1 && run->history.quiet_plies == 0 &&
           quiet_limit && quiet_limit <= REMEMBERED_ROUNDS;
}

static inline void simd_playouts(flex_playout_run *run, uint64_t first, uint64_t count) {
    game_batch *batch = run->workspace;
    batch->round = 0;
    batch->playing = UINT64_MAX;
    batch->next_game = first;
    batch->end_game = first + count;
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        start_game(run, batch, slot);
    }
    uint64_t next_cap = 1;
    while (batch->playing && !flex_poll(run->poller, SLOTS)) {
        batch->round++;
        find_repetitions(run, batch, survey_slots(run, batch));
        if (batch->round == next_cap) {
            next_cap = find_overlong(run, batch);
        }
        choose_moves(batch);
        play_slots(rules_of(run->engine->config), batch);
        for (uint64_t slots = (batch->scalar | batch->stalled) & batch->playing; slots;) {
            play_scalar(run, batch, flex_pop(&slots));
        }
    }
}

#endif
