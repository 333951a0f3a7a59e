/* Checks apit-sodo's fortress against an enemy who is everywhere at once. */
#include "core/handle.h"
#include "games/common/duel.h"
#include "support/support.h"

/* More enemies can only capture more, so let him fill every cell that he can ever reach. */
static uint64_t overrun(uint64_t enemy, uint64_t army, uint64_t cells) {
    for (int round = 0; round < 64; round++) {
        enemy |= flex_adjacent(enemy) & cells & ~army;
    }
    return enemy;
}

static void assert_untouchable(const flex_engine *engine, uint64_t army, uint64_t enemy,
                               uint32_t hero) {
    for (uint64_t stops = enemy; stops;) {
        const duel position = {enemy ^ flex_bit(flex_pop(&stops)), army, hero ^ 1, 0};
        flex_move moves[FLEX_MAX_MOVES];
        for (uint32_t i = engine->hooks->moves(engine->config, &position, moves); i-- > 0;) {
            duel next;
            engine->hooks->apply(engine->config, &position, moves[i], &next);
            if (next.own != army || (next.other & ~enemy)) {
                ck_abort_msg("the enemy captures a piece or gets into the yard");
            }
        }
    }
}

/* Follows theory from a position where it promises a draw, until the army stands as before. */
static void assert_holds_for_ever(const flex_engine *engine, duel position) {
    uint64_t formations[64];
    for (int count = 0; count < COUNT_OF(formations); count++) {
        const flex_theory theory = flex_ask_theory(engine->hooks, engine, &position);
        ck_assert_int_eq(theory.at_least, FLEX_WORTH_DRAW);
        flex_move moves[FLEX_MAX_MOVES];
        bool is_legal = false;
        for (uint32_t i = engine->hooks->moves(engine->config, &position, moves); i-- > 0;) {
            is_legal |= moves[i] == theory.move;
        }
        ck_assert(is_legal);
        duel next;
        engine->hooks->apply(engine->config, &position, theory.move, &next);
        ck_assert_int_eq(flex_ask_theory(engine->hooks, engine, &next).at_most, FLEX_WORTH_DRAW);
        position.own = formations[count] = next.other;
        position.other = overrun(next.own, next.other, ((const duel_board *)engine->config)->cells);
        assert_untouchable(engine, position.own, position.other, position.mover);
        for (int earlier = 0; earlier < count; earlier++) {
            if (formations[earlier] == position.own) {
                return;
            }
        }
    }
    ck_abort_msg("the army never stands as it did before");
}

/* Checks whatever theory promises either player, and returns whether it promises the mover. */
static bool check_promises(const flex_engine *engine, const duel *position) {
    const flex_theory theory = flex_ask_theory(engine->hooks, engine, position);
    if (theory.at_least == FLEX_WORTH_DRAW) {
        assert_holds_for_ever(engine, *position);
    }
    flex_move moves[FLEX_MAX_MOVES];
    const uint32_t count = engine->hooks->moves(engine->config, position, moves);
    for (uint32_t i = 0; theory.at_most == FLEX_WORTH_DRAW && i < count; i++) {
        duel next;
        engine->hooks->apply(engine->config, position, moves[i], &next);
        assert_holds_for_ever(engine, next);
    }
    return theory.at_least == FLEX_WORTH_DRAW;
}

START_TEST(both_players_hold_the_draw_from_the_start) {
    char name[32];
    (void)snprintf(name, sizeof name, "apit-sodo:size=%d", _i);
    flex_game *game = game_at(name, NULL, NULL);
    const flex_engine *engine = flex_game_engine(game);
    duel start = {0};
    engine->hooks->start(engine->config, &start);
    ck_assert(check_promises(engine, &start));
    ck_assert_int_eq(flex_ask_theory(engine->hooks, engine, &start).at_most, FLEX_WORTH_DRAW);
    flex_game_free(game);
}
END_TEST

START_TEST(every_fortress_that_theory_sees_is_one) {
    flex_game *game = game_at("apit-sodo", NULL, NULL);
    uint64_t random = 1;
    int fortresses = 0;
    enum { ROUNDS = 3000 };
    for (int round = 0; round < ROUNDS; round++) {
        const uint64_t corner = flex_rectangle(2 + round % 4, 3) | flex_rectangle(2, 2 + round % 3);
        const uint64_t some = flex_random(&random);
        const uint64_t army = corner & (some | flex_random(&random));
        const duel position = {flex_symmetry(army, round / 12 % 8, 8, 8),
                               flex_symmetry(flex_bit(63), round / 12 % 8, 8, 8), 0, 0};
        fortresses += army && check_promises(flex_game_engine(game), &position);
    }
    ck_assert(fortresses > 50 && fortresses < ROUNDS / 2);
    flex_game_free(game);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, both_players_hold_the_draw_from_the_start, 5, 9);
    tcase_add_test(tests, every_fortress_that_theory_sees_is_one);
}
