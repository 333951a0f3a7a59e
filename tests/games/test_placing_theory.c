/* The knowledge of the placing and the taking games, against plain minimax on small boards, and
 * each method played out at full size. */
#include "core/handle.h"

#include "support/support.h"

typedef struct position {
    uint64_t words[9];
} position;

typedef struct remembered {
    position state;
    int32_t value;
    bool known;
} remembered;

enum { MEMO_SLOTS = 1 << 18, MOST_MOVES = 576, WON = 1000 };

static const flex_engine *engine;
static const flex_hooks *hooks;
static remembered *memo;
static int memo_count;
static int claims;

/* Check's own assertions write to a pipe even when they hold, which is too slow for every node. */
#define require(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            ck_abort_msg("%s", #condition);                                                        \
        }                                                                                          \
    } while (0)

static position state_of(const flex_game *game) {
    position state = {{0}};
    engine = flex_game_engine(game);
    hooks = engine->hooks;
    ck_assert_uint_le(engine->state_size, sizeof state);
    memcpy(&state, flex_game_state(game), engine->state_size);
    return state;
}

static position after(const position *state, flex_move move) {
    position next = {{0}};
    hooks->apply(engine->config, state, move, &next);
    return next;
}

static int32_t sign(int32_t value) { return (value > 0) - (value < 0); }

static int32_t minimax(const position *state);

static int32_t move_value(const position *state, flex_move move) {
    const position next = after(state, move);
    const int32_t value = minimax(&next);
    return sign(value) - value;
}

static int32_t best_value(const position *state, const flex_move *moves, uint32_t count) {
    int32_t best = -WON;
    for (uint32_t i = 0; i < count; i++) {
        const int32_t value = move_value(state, moves[i]);
        best = value > best ? value : best;
    }
    return best;
}

static void check_knowledge(const position *state, int32_t value) {
    flex_move moves[MOST_MOVES];
    require(best_value(state, moves, flex_useful_moves(hooks, engine, state, moves)) == value);
    const flex_theory theory = flex_ask_theory(hooks, engine, state);
    require(theory.at_least <= sign(value) && sign(value) <= theory.at_most);
    require(theory.at_least == FLEX_WORTH_LOSS || theory.move != FLEX_NO_MOVE);
    require(theory.move == FLEX_NO_MOVE || sign(move_value(state, theory.move)) >= theory.at_least);
    claims += theory.method != NULL;
}

static remembered *slot_of(const position *state) {
    uint64_t index = flex_hash_bytes(state, sizeof *state) % MEMO_SLOTS;
    while (memo[index].known && memcmp(&memo[index].state, state, sizeof *state) != 0) {
        index = (index + 1) % MEMO_SLOTS;
    }
    return &memo[index];
}

/* WON less the plies for a win of the mover's, the negative for a loss. Checks every position. */
static int32_t minimax(const position *state) {
    if (slot_of(state)->known) {
        return slot_of(state)->value;
    }
    flex_move moves[MOST_MOVES];
    const uint32_t count = hooks->moves(engine->config, state, moves);
    if (!count) {
        const char *reason;
        const int32_t result = flex_final_result(hooks, engine, state, &reason);
        const bool won = result == (int32_t)hooks->mover(engine->config, state);
        return result == FLEX_RESULT_DRAW ? 0 : (won ? WON : -WON);
    }
    const int32_t value = best_value(state, moves, count);
    check_knowledge(state, value);
    require(++memo_count < MEMO_SLOTS);
    *slot_of(state) = (remembered){*state, value, true};
    return value;
}

/* Plays `move` after checking that it is legal. */
static void play(flex_game *game, flex_move move) {
    require(flex_game_play(game, move, &error) == FLEX_OK);
}

static flex_theory theory_of(const flex_game *game) {
    return flex_ask_theory(hooks, engine, flex_game_state(game));
}

/* Plays at random, but lets the method move for `follower` wherever it has a move. */
static void open_game(flex_game *game, uint64_t *random, int plies, int follower) {
    for (; plies > 0 && move_count_of(game); plies--) {
        const flex_move move = theory_of(game).move;
        if (flex_game_mover(game) == follower && move != FLEX_NO_MOVE) {
            play(game, move);
        } else {
            play_at_random(game, random, 1);
        }
    }
}

/* Boards too large to search whole are searched from several openings. */
static const struct {
    const char *name;
    int opening_plies;
} small_games[] = {
    {"avoid-squares:size=4", 7},
    {"avoid-squares:size=3", 0},
    {"triplet:size=3", 0},
    {"triplet:size=4", 6},
    {"triplet:size=5", 9},
    {"triplet:size=4,slopes=any", 7},
    {"first-pentomino:size=4", 7},
    {"first-pentomino:size=4,shapes=LP", 8},
    {"first-pentomino:size=5", 16},
    {"marginal:size=4", 0},
    {"marginal:size=6", 12},
    {"network:size=2", 2},
    {"network:size=2,pieces=2", 0},
    {"network:size=2,pieces=3", 0},
    {"network:size=3", 15},
    {"land-grab:size=3,pieces=3", 0},
    {"land-grab:size=3,pieces=4", 0},
    {"land-grab:size=4,pieces=5", 4},
    {"land-grab:size=4,pieces=6", 6},
    {"one-two:width=4,height=3", 0},
    {"one-two:width=3,height=3", 0},
    {"one-two:width=2,height=6", 0},
    {"one-two:width=7,height=1", 0},
    {"nim-cross", 0},
    {"margi-nim", 0},
    {"margi-nim:size=3", 0},
    {"crumbs", 0},
    {"crumbs:width=2", 0},
    {"turn-the-page:size=3", 0},
    {"turn-the-page:size=4", 0},
};

START_TEST(knowledge_agrees_with_minimax) {
    flex_game *game = game_at(small_games[_i].name, NULL, NULL);
    memo = calloc(MEMO_SLOTS, sizeof *memo);
    ck_assert_ptr_nonnull(memo);
    memo_count = claims = 0;
    uint64_t random = 1;
    for (int round = 0; round < 6; round++) {
        assert_ok(flex_game_reset(game, &error));
        state_of(game);
        open_game(game, &random, small_games[_i].opening_plies, round % 2);
        const position state = state_of(game);
        minimax(&state);
    }
    ck_assert_int_gt(claims, 0);
    free(memo);
    flex_game_free(game);
}
END_TEST

static const struct {
    const char *name;
    const char *opening;
    int follower;
    int32_t gain;
} methods[] = {
    {"avoid-squares", NULL, 1, FLEX_WORTH_WIN},
    {"avoid-squares:size=6", NULL, 1, FLEX_WORTH_DRAW},
    {"triplet", NULL, 1, FLEX_WORTH_WIN},
    {"triplet:slopes=any", NULL, 1, FLEX_WORTH_WIN},
    {"triplet:size=6", NULL, 1, FLEX_WORTH_WIN},
    {"first-pentomino", NULL, 1, FLEX_WORTH_DRAW},
    {"first-pentomino:shapes=FNWZ", NULL, 1, FLEX_WORTH_DRAW},
    {"one-two", NULL, 1, FLEX_WORTH_WIN},
    {"one-two:width=7", NULL, 0, FLEX_WORTH_WIN},
    {"one-two:width=7,height=7", NULL, 0, FLEX_WORTH_WIN},
    {"margi-nim:size=8", NULL, 1, FLEX_WORTH_WIN},
    {"turn-the-page", NULL, 1, FLEX_WORTH_WIN},
    {"land-grab", "b1", 0, FLEX_WORTH_WIN},
    {"land-grab", "b2", 0, FLEX_WORTH_WIN},
    {"network:size=6", NULL, 0, FLEX_WORTH_WIN},
    {"network:pieces=57", NULL, 0, FLEX_WORTH_WIN},
    {"network", "a1-b1 e4-e5 b1-c1 d4-d5 c1-d1", 1, FLEX_WORTH_WIN},
};

/* Half the time the move that the game ranks highest, so that the games last. */
static void resist(flex_game *game, uint64_t *random) {
    flex_move moves[MOST_MOVES];
    int32_t ranks[MOST_MOVES];
    const uint32_t count = flex_useful_moves(hooks, engine, flex_game_state(game), moves);
    hooks->rank_moves(engine->config, flex_game_state(game), moves, count, ranks);
    uint32_t chosen = flex_below(flex_random(random), count);
    for (uint32_t i = flex_random(random) % 2 ? count : 0; i < count; i++) {
        chosen = ranks[i] > ranks[chosen] ? i : chosen;
    }
    play(game, moves[chosen]);
}

START_TEST(a_method_holds_to_the_end) {
    const int follower = methods[_i].follower;
    uint64_t random = 2;
    for (int round = 0; round < 30; round++) {
        flex_game *game = game_at(methods[_i].name, NULL, methods[_i].opening);
        state_of(game);
        while (move_count_of(game)) {
            const flex_theory theory = theory_of(game);
            if (flex_game_mover(game) == follower) {
                require(theory.at_least >= methods[_i].gain && theory.method);
                play(game, theory.move);
            } else {
                require(theory.at_most <= -methods[_i].gain);
                resist(game, &random);
            }
        }
        const int32_t result = outcome_of(game).result;
        ck_assert(result == follower ||
                  (result == FLEX_RESULT_DRAW && methods[_i].gain == FLEX_WORTH_DRAW));
        flex_game_free(game);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, knowledge_agrees_with_minimax, 0, COUNT_OF(small_games));
    tcase_add_loop_test(tests, a_method_holds_to_the_end, 0, COUNT_OF(methods));
}
