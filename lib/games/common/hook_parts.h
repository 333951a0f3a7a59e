/* Hooks, and parts of hooks, that fit any kind of state. */
#ifndef FLEX_GAMES_COMMON_HOOK_PARTS_H
#define FLEX_GAMES_COMMON_HOOK_PARTS_H

#include "games/common/cells.h"

/* The `gesture` of a game whose moves are the bits of single sites. */
static inline void click_move(const void *config, const void *state, flex_move move,
                              flex_gesture *gesture) {
    (void)config;
    (void)state;
    flex_gesture_click(gesture, (uint32_t)move);
}

/* Defines the hooks that list, count and draw moves, for a game in which a move is one of the cells
 * that `playable(config, state)` gives. CELL_MOVE_ENTRIES puts them in its table. */
#define CELL_MOVE_HOOKS(playable)                                                                  \
    static inline uint32_t moves(const void *config, const void *state, flex_move *list) {         \
        return flex_list_bits(playable(config, state), 0, list);                                   \
    }                                                                                              \
    static inline uint32_t count_moves(const void *config, const void *state) {                    \
        return flex_count(playable(config, state));                                                \
    }                                                                                              \
    static inline uint32_t is_over(const void *config, const void *state) {                        \
        return !playable(config, state);                                                           \
    }                                                                                              \
    static inline flex_move random_move(const void *config, const void *state, uint64_t random) {  \
        return flex_random_bit(playable(config, state), random);                                   \
    }
#define CELL_MOVE_ENTRIES                                                                          \
    .moves = moves, .count_moves = count_moves, .is_over = is_over, .random_move = random_move,    \
    .gesture = click_move

/* Defines `rank_moves` as the worth of the position after each move, times `sign`: 1 in a puzzle,
 * -1 where the opponent moves next. */
#define DEFINE_RANK_BY_EVALUATION(state_type, sign)                                                \
    static inline void rank_moves(const void *config, const void *state, const flex_move *moves,   \
                                  uint32_t count, int32_t *ranks) {                                \
        for (uint32_t i = 0; i < count; i++) {                                                     \
            state_type next;                                                                       \
            apply(config, state, moves[i], &next);                                                 \
            ranks[i] = (sign)*evaluate(config, &next);                                             \
        }                                                                                          \
    }

/* For `interpret`: gives the phrase `rule` as the reason why one of `pieces` may not go where a
 * text sends it, unless that cell is one of `barred`, which the library explains by itself. */
static inline int32_t explain_step(uint64_t pieces, uint64_t barred, const uint16_t *bits,
                                   uint32_t count, const char *rule, flex_error *error) {
    if (count != 2 || bits[0] >= 64 || bits[1] >= 64 || !(pieces & flex_bit(bits[0])) ||
        (barred & flex_bit(bits[1]))) {
        return FLEX_DECLINED;
    }
    return FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL, rule);
}

static inline int32_t refuse_piece_counts(flex_error *error) {
    return FLEX_REFUSE(
        error, FLEX_ERROR_POSITION,
        FLEX_PHRASE(
            "turn-counts",
            "First must have as many pieces as Second, or one more when Second is to move"));
}

/* A cells option on a board of up to 64 bits; 0 if it is unset. Add the sites first. */
static inline uint64_t option_cells(flex_setup *setup, const char *name) {
    uint64_t cells[FLEX_SITE_WORDS] = {0};
    flex_setup_cells(setup, name, cells);
    return cells[0];
}

static inline int32_t refuse_odd_size(uint32_t size, flex_error *error) {
    return FLEX_REFUSE(error, FLEX_ERROR_OPTION,
                       FLEX_PHRASE("even-size", "size must be 4, 6 or 8, not {0}"),
                       flex_number(size).text);
}

/* Records who wins, and by which move if that is the player to move. */
FLEX_INLINE void prove_winner(flex_theory *proved, bool mover_wins, flex_move move,
                              const char *method) {
    proved->at_least = proved->at_most = mover_wins ? FLEX_WORTH_WIN : FLEX_WORTH_LOSS;
    proved->move = mover_wins ? move : FLEX_NO_MOVE;
    proved->method = method;
}

/* Draws field 0 as a pile of the first kind of piece, on the site `bit`. */
static inline void add_hand(flex_setup *setup, uint32_t bit, float x, float y) {
    flex_setup_site(setup, bit, FLEX_SITE_HAND, "hand", x, y);
    setup->calls->fill_hand(setup, bit, 0, 0);
}

/* Adds a field for the pieces that each player holds, up to `pieces`, and draws them beside a
 * square board on the site `first_bit` and the next. They must be the game's first two fields. */
static inline void add_two_hands(flex_setup *setup, uint32_t first_bit, uint32_t board_size,
                                 uint32_t field_type, uint32_t pieces) {
    for (uint32_t player = 0; player < 2; player++) {
        const char *name = player ? "hand2" : "hand1";
        flex_setup_field(setup, field_type, name, (int32_t)pieces, NULL);
        flex_setup_site(setup, first_bit + player, FLEX_SITE_HAND, name, (float)board_size + 0.5F,
                        player ? 0 : (float)board_size - 1);
        setup->calls->fill_hand(setup, first_bit + player, player, player);
    }
}

#endif
