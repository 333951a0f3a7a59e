/* Holds the theories of the blocking games to brute force, and checks the contests' strategy. */
#include "core/handle.h"
#include "games/common/duel.h"
#include "support/support.h"

/* The positions found so far, in order, and a hash table of their numbers plus 1. */
enum { CAPACITY = 1 << 20, SLOTS = 2 * CAPACITY, MOST_MOVES = 64 };

typedef struct graph {
    flex_game *game;
    const flex_engine *engine;
    duel *positions;
    uint32_t *slots;
    uint32_t count;
} graph;

/* Check's own assertions write to a pipe each time that they pass. */
#define require(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            ck_abort_msg("%s", #condition);                                                        \
        }                                                                                          \
    } while (0)

static uint32_t number_of(graph *found, duel position) {
    uint64_t at = flex_hash_bytes(&position, sizeof position) % SLOTS;
    while (found->slots[at] &&
           memcmp(&found->positions[found->slots[at] - 1], &position, sizeof position) != 0) {
        at = (at + 1) % SLOTS;
    }
    if (!found->slots[at]) {
        require(found->count < CAPACITY);
        found->positions[found->count++] = position;
        found->slots[at] = found->count;
    }
    return found->slots[at] - 1;
}

static graph graph_at(const char *name, const char *position) {
    graph found = {game_at(name, position, NULL), NULL, calloc(CAPACITY, sizeof(duel)),
                   calloc(SLOTS, sizeof(uint32_t)), 0};
    require(found.positions && found.slots);
    found.engine = flex_game_engine(found.game);
    number_of(&found, *(const duel *)flex_game_state(found.game));
    return found;
}

static graph graph_of(const char *name) { return graph_at(name, NULL); }

static void free_graph(graph *found) {
    flex_game_free(found->game);
    free(found->positions);
    free(found->slots);
}

static uint32_t moves_at(const graph *found, duel position, flex_move *moves) {
    return found->engine->hooks->moves(found->engine->config, &position, moves);
}

static duel after(const graph *found, duel position, flex_move move) {
    duel next;
    found->engine->hooks->apply(found->engine->config, &position, move, &next);
    return next;
}

static flex_theory theory_at(const graph *found, duel position) {
    return flex_ask_theory(found->engine->hooks, found->engine, &position);
}

static bool is_legal(const graph *found, duel position, flex_move move) {
    flex_move moves[MOST_MOVES];
    uint32_t count = moves_at(found, position, moves);
    while (count && moves[count - 1] != move) {
        count--;
    }
    return count;
}

/* The best that the mover can get, if the positions that follow are worth `values`. */
static int best_value(graph *found, duel position, const int *values) {
    flex_move moves[MOST_MOVES];
    int best = FLEX_WORTH_LOSS;
    for (uint32_t i = moves_at(found, position, moves); i-- > 0;) {
        const int value = -values[number_of(found, after(found, position, moves[i]))];
        best = value > best ? value : best;
    }
    return best;
}

/* Retrograde analysis at its plainest: all is a draw until shown otherwise. */
static int *analyse(graph *found) {
    int *values = calloc(CAPACITY, sizeof *values);
    require(values);
    for (uint32_t i = 0; i < found->count; i++) {
        best_value(found, found->positions[i], values);
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = found->count; i-- > 0;) {
            if (values[i] == FLEX_WORTH_DRAW) {
                values[i] = best_value(found, found->positions[i], values);
                changed |= values[i] != FLEX_WORTH_DRAW;
            }
        }
    }
    return values;
}

static const struct {
    const char *name;
    int value;
} small_games[] = {
    {"counteract:size=3", FLEX_WORTH_WIN},          {"counteract:size=5", FLEX_WORTH_WIN},
    {"tiuc-tiuc:width=3,height=8", FLEX_WORTH_WIN}, {"tiuc-tiuc:width=4,height=5", FLEX_WORTH_LOSS},
    {"eight-on-eight:size=3", FLEX_WORTH_DRAW},     {"eight-on-eight:size=4", FLEX_WORTH_DRAW},
};

START_TEST(theory_gives_the_value_and_a_best_move_of_every_position) {
    graph found = graph_of(small_games[_i].name);
    int *values = analyse(&found);
    ck_assert_int_eq(values[0], small_games[_i].value);
    for (uint32_t i = 0; i < found.count; i++) {
        const duel position = found.positions[i];
        if (!found.engine->hooks->is_over(found.engine->config, &position)) {
            const flex_theory theory = theory_at(&found, position);
            require(theory.at_least == values[i] && theory.at_most == values[i]);
            if (values[i] != FLEX_WORTH_LOSS) {
                require(is_legal(&found, position, theory.move));
                const duel next = after(&found, position, theory.move);
                require(values[number_of(&found, next)] == -values[i]);
            }
        }
    }
    free(values);
    free_graph(&found);
}
END_TEST

static const struct {
    const char *name;
    uint32_t hero;
    int value;
} printed_games[] = {
    {"counteract", 0, FLEX_WORTH_WIN},        {"tiuc-tiuc", 1, FLEX_WORTH_WIN},
    {"eight-on-eight", 0, FLEX_WORTH_DRAW},   {"eight-on-eight", 1, FLEX_WORTH_DRAW},
    {"contest-of-eight", 0, FLEX_WORTH_DRAW}, {"contest-of-eight", 1, FLEX_WORTH_DRAW},
};

static flex_move done_in(const graph *found, duel position) {
    flex_move moves[MOST_MOVES];
    for (uint32_t i = moves_at(found, position, moves); i-- > 0;) {
        const duel next = after(found, position, moves[i]);
        if ((next.own | next.other) == (position.own | position.other)) {
            return moves[i];
        }
    }
    return FLEX_NO_MOVE;
}

START_TEST(the_method_holds_against_random_play_at_printed_size) {
    graph found = graph_of(printed_games[_i].name);
    const flex_hooks *hooks = found.engine->hooks;
    const uint32_t hero = printed_games[_i].hero;
    uint64_t random = 1;
    for (int round = 0; round < 300; round++) {
        duel position = found.positions[0];
        for (int ply = 0; ply < 100 && !hooks->is_over(found.engine->config, &position); ply++) {
            flex_move move =
                hooks->random_move(found.engine->config, &position, flex_random(&random));
            if (position.mover == hero && position.phase) {
                move = done_in(&found, position);
            } else if (position.mover == hero) {
                const flex_theory theory = theory_at(&found, position);
                require(theory.at_least >= printed_games[_i].value);
                require(is_legal(&found, position, theory.move));
                move = theory.move;
            }
            position = after(&found, position, move);
        }
        require(position.mover != hero || !hooks->is_over(found.engine->config, &position));
        require(!hooks->scores || flex_count(duel_army(&position, hero)) == 8);
    }
    free_graph(&found);
}
END_TEST

/* Follows the hero's strategy from every position found against every answer on `cells`. He must
 * never be without a move, never lose a piece, and never be given the choice of removing one. */
static void follow_strategy(graph *found, uint32_t hero, uint64_t cells) {
    for (uint32_t i = 0; i < found->count; i++) {
        const duel position = found->positions[i];
        const uint64_t army = duel_army(&position, hero);
        flex_move moves[MOST_MOVES];
        uint32_t count = moves_at(found, position, moves);
        if (position.phase == 0 && position.mover == hero) {
            const flex_theory theory = theory_at(found, position);
            require(theory.at_least >= FLEX_WORTH_DRAW && is_legal(found, position, theory.move));
            moves[0] = theory.move;
            count = 1;
        } else if (position.phase == 0 && count) {
            require(theory_at(found, position).at_most <= FLEX_WORTH_DRAW);
        }
        while (count-- > 0) {
            const duel next = after(found, position, moves[count]);
            require(flex_count(duel_army(&next, hero)) == flex_count(army));
            if (!((duel_army(&next, hero ^ 1) ^ duel_army(&position, hero ^ 1)) & ~cells)) {
                number_of(found, next);
            }
        }
    }
}

START_TEST(each_player_keeps_all_his_pieces_in_the_contest_of_four) {
    graph found = graph_of("contest-of-four");
    follow_strategy(&found, (uint32_t)_i, UINT64_MAX);
    ck_assert_uint_gt(found.count, 10000);
    free_graph(&found);
}
END_TEST

/* The two colours never meet, so it is enough to answer on each by itself: on the dark cells from
 * the start, and on the light ones with a fortress standing on the dark. */
START_TEST(each_player_keeps_all_his_pieces_of_each_colour_in_the_contest_of_eight) {
    static const char *const starts[4] = {
        NULL, NULL, ".X.X.XXX/...X..../....X.X./......../......../......../......../OOOOOOOO 1",
        "XXXXXXXX/......../......../......../......../.O.O..../....O.../OOO.O.O. 0"};
    graph found = graph_at("contest-of-eight", starts[_i]);
    follow_strategy(&found, (uint32_t)_i % 2, _i < 2 ? FLEX_DARK_CELLS : ~FLEX_DARK_CELLS);
    ck_assert_uint_gt(found.count, 10000);
    free_graph(&found);
}
END_TEST

/* Writes every set of dark cells that adds up to `more` of `cells` to `chosen`. */
static uint64_t *list_sets(uint64_t chosen, uint64_t cells, int more, uint64_t *sets) {
    *sets++ = chosen;
    while (more && cells) {
        const uint64_t cell = flex_bit(flex_pop(&cells));
        sets = list_sets(chosen | cell, cells, more - 1, sets);
    }
    return sets;
}

/* Adds the positions with these pieces in which theory promises First a draw or better. */
static bool add_promises(graph *found, uint64_t first, uint64_t second) {
    const duel stepping = {first, second, 0, 0};
    const duel waiting = {second, first, 1, 0};
    const bool steps = !(first & second) && theory_at(found, stepping).at_least >= FLEX_WORTH_DRAW;
    const bool waits = !(first & second) && theory_at(found, waiting).at_most <= FLEX_WORTH_DRAW;
    if (steps) {
        number_of(found, stepping);
    }
    if (waits) {
        number_of(found, waiting);
    }
    return steps || waits;
}

START_TEST(every_contest_formation_holds_wherever_theory_says) {
    enum { SETS = 1 + 32 + 496 + 4960 + 35960 };
    graph found = graph_of("contest-of-four");
    uint64_t *sets = calloc(SETS, sizeof *sets);
    require(sets && list_sets(0, FLEX_DARK_CELLS, 4, sets) == sets + SETS);
    int formations = 0;
    for (int army = 0; army < SETS; army++) {
        if (add_promises(&found, sets[army], FLEX_RANK_8 & FLEX_DARK_CELLS)) {
            formations++;
            for (int enemy = 0; enemy < SETS; enemy++) {
                add_promises(&found, sets[army], sets[enemy]);
            }
        }
    }
    ck_assert_int_gt(formations, 25);
    follow_strategy(&found, 0, UINT64_MAX);
    free(sets);
    free_graph(&found);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, theory_gives_the_value_and_a_best_move_of_every_position, 0,
                        COUNT_OF(small_games));
    tcase_add_loop_test(tests, the_method_holds_against_random_play_at_printed_size, 0,
                        COUNT_OF(printed_games));
    tcase_add_loop_test(tests, each_player_keeps_all_his_pieces_in_the_contest_of_four, 0, 2);
    tcase_add_loop_test(
        tests, each_player_keeps_all_his_pieces_of_each_colour_in_the_contest_of_eight, 0, 4);
    tcase_add_test(tests, every_contest_formation_holds_wherever_theory_says);
}
