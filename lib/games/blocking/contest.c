/* The contests of eight and of four: hem pieces in, and take them off. */
#include "games/blocking/contest_theory.h"

/* After a step, the player who made it may remove pieces, and then the other. */
enum { STEPPING, STEPPER_REMOVING, OTHER_REMOVING };

/* The four diagonals, then the pieces to remove, then `done` as bit 0. */
enum { REMOVE = 4, DONE, GROUP_COUNT };

FLEX_INLINE uint64_t blocked(const duel_board *board, uint64_t pieces) {
    return pieces & ~flex_diagonal(board->cells & ~pieces);
}

FLEX_INLINE void find_groups(const void *config, const void *state, uint64_t *groups) {
    const duel *position = state;
    const uint64_t pieces = position->own | position->other;
    const bool stepping = position->phase == STEPPING;
    UNROLLED for (uint32_t group = 0; group < REMOVE; group++) {
        groups[group] =
            step(stepping ? position->own : 0, NORTH_EAST + group) & duel_empty(config, position);
    }
    groups[REMOVE] = stepping ? 0 : blocked(config, pieces);
    groups[DONE] = !stepping;
}

DEFINE_GROUP_HOOKS(find_groups, GROUP_COUNT, GROUP_COUNT)

FLEX_INLINE uint32_t origin(flex_move move) {
    return cell_behind(move_cell(move), NORTH_EAST + move_group(move));
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    duel after = *(const duel *)state;
    const uint32_t group = move_group(move);
    const uint64_t cell = flex_bit(move_cell(move));
    if (group < REMOVE) {
        after.own ^= cell | flex_bit(origin(move));
        after.phase = STEPPER_REMOVING;
    } else if (group == REMOVE) {
        after.own &= ~cell;
        after.other &= ~cell;
    }
    const bool any_blocked = blocked(config, after.own | after.other);
    if (group == DONE || !any_blocked) {
        if (after.phase == STEPPER_REMOVING) {
            after = duel_after(&after, 0, 0);
            after.phase = any_blocked ? OTHER_REMOVING : STEPPING;
        } else {
            after.phase = STEPPING;
        }
    }
    *(duel *)next = after;
    return capture_effect(group == REMOVE);
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    (void)config;
    (void)state;
    if (move_group(move) < REMOVE) {
        flex_gesture_step(clicks, origin(move), move_cell(move));
    } else {
        flex_gesture_click(clicks, move_group(move) == DONE ? DUEL_BUTTON : move_cell(move));
    }
}

static void get_position(const void *config, const void *state, flex_position *position) {
    duel_get_position(config, state, position);
    position->fields[0] = (int32_t)((const duel *)state)->phase;
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    if (position->fields[0] && !blocked(config, position->pieces[0][0] | position->pieces[1][0])) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("nothing-blocked", "no piece is blocked, so none is removed"));
    }
    for (uint32_t player = 0; player < 2; player++) {
        const uint64_t army = position->pieces[player][0];
        if (flex_count(army & FLEX_DARK_CELLS) > 4 || flex_count(army & ~FLEX_DARK_CELLS) > 4) {
            return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                               FLEX_PHRASE("too-many-on-colour",
                                           "a player has at most 4 pieces on cells of one colour"));
        }
    }
    *(duel *)state = duel_of(position);
    ((duel *)state)->phase = (uint32_t)position->fields[0];
    return FLEX_OK;
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)config;
    (void)move;
    const duel *position = state;
    if (position->phase != STEPPING) {
        return FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL,
                           FLEX_PHRASE("only-removing",
                                       "you may now only remove a blocked piece, one with no "
                                       "empty diagonal neighbour, or say done"));
    }
    if (count == 1) {
        return FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL,
                           FLEX_PHRASE("step-due", "a step is due; removing comes after it"));
    }
    return explain_step(position->own, position->own | position->other, bits, count,
                        FLEX_PHRASE("diagonal-step", "a piece steps one cell diagonally"), error);
}

static void prompt(const void *config, const void *state, flex_message *message) {
    (void)config;
    const uint32_t phase = ((const duel *)state)->phase;
    if (phase != STEPPING) {
        FLEX_SAY(message, phase == STEPPER_REMOVING
                              ? FLEX_PHRASE("remove-first",
                                            "remove blocked pieces of either colour, one at a "
                                            "time, or say done to let your opponent remove")
                              : FLEX_PHRASE("remove-second",
                                            "remove blocked pieces of either colour, one at a "
                                            "time, or say done and then make your step"));
    }
}

static void click_purpose(const void *config, const void *state, flex_move move, uint32_t index,
                          uint32_t bit, flex_message *message) {
    (void)config;
    (void)state;
    (void)index;
    if (move_group(move) == DONE) {
        FLEX_SAY(message, FLEX_PHRASE("click-done", "remove no more pieces"));
    } else if (move_group(move) == REMOVE) {
        FLEX_SAY(message, FLEX_PHRASE("click-remove", "remove the blocked piece on {0}"),
                 cell_name(bit).text);
    }
}

/* How near `army` is to being hemmed in: its pieces with no, one or two ways out. */
FLEX_INLINE int32_t blocking_risk(const duel_board *board, uint64_t army, uint64_t enemy) {
    const uint64_t empty = board->cells & ~(army | enemy);
    uint64_t one = 0;
    uint64_t two = 0;
    uint64_t three = 0;
    UNROLLED for (uint32_t direction = NORTH_EAST; direction < 8; direction++) {
        const uint64_t way_out = step(empty, direction);
        three |= two & way_out;
        two |= one & way_out;
        one |= way_out;
    }
    const uint64_t contested = flex_diagonal(flex_diagonal(enemy) & empty);
    return 50 * signed_count(army & ~one) + 20 * signed_count(army & ~two & contested) +
           8 * signed_count(army & ~two) + 5 * signed_count(army & ~three);
}

/* Pieces close enough to the enemy's to help in hemming them in. */
FLEX_INLINE int32_t pressure(uint64_t army, uint64_t enemy) {
    const uint64_t next_to = flex_diagonal(enemy);
    const uint64_t near = next_to | flex_diagonal(next_to);
    return signed_count(army & near) + signed_count(army & (near | flex_diagonal(near)));
}

static inline int32_t evaluate(const void *config, const void *state) {
    const uint64_t own = ((const duel *)state)->own;
    const uint64_t other = ((const duel *)state)->other;
    return 100 * (signed_count(own) - signed_count(other)) + blocking_risk(config, other, own) -
           blocking_risk(config, own, other) + pressure(own, other) - pressure(other, own);
}

static inline void rank_moves(const void *config, const void *state, const flex_move *moves,
                              uint32_t count, int32_t *ranks) {
    const duel *position = state;
    const uint64_t pieces = position->own | position->other;
    const uint64_t inner = inner_cells(config, 1);
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t cell = flex_bit(move_cell(moves[i]));
        if (move_group(moves[i]) < REMOVE) {
            const uint64_t stuck = blocked(config, pieces ^ cell ^ flex_bit(origin(moves[i])));
            ranks[i] = 8 * signed_count(stuck & position->other) -
                       4 * signed_count(stuck & ~position->other) + signed_count(cell & inner);
        } else {
            ranks[i] = move_group(moves[i]) == DONE ? 0 : cell & position->other ? 1 : -1;
        }
    }
}

/* A position is not evaluated until the removing is over. */
static inline uint32_t noisy_moves(const void *config, const void *state, flex_move *moves) {
    return ((const duel *)state)->phase == STEPPING
               ? 0
               : list_group_moves(config, state, moves) + FLEX_FORCED;
}

static void theory(const void *config, const void *state, flex_theory *proved) {
    const duel *position = state;
    const bool applies = position->phase == STEPPING && ((const duel_board *)config)->width == 8;
    const uint64_t cells = applies ? hold_pieces(config, position, proved) : 0;
    for (uint32_t group = 0; cells && group < REMOVE; group++) {
        if (step(cells & position->own, NORTH_EAST + group) & cells) {
            proved->move = group_move(group, flex_lowest(cells & ~position->own));
        }
    }
}

static inline void canonical(const void *config, const void *state, void *least) {
    const duel_board *board = config;
    *(duel *)least = !(board->cells & ~FLEX_DARK_CELLS)
                         ? duel_least_image(board, state, IMAGES_DIAGONAL)
                         : duel_least_image(board, state, IMAGES_ALL);
}

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    duel_board *board = config;
    const uint32_t size = (uint32_t)flex_setup_option(setup, "size");
    duel_configure_chessboard(setup, board, size, *(const uint64_t *)setup->user, FLEX_RANK_1,
                              FLEX_RANK_1 << 8 * (size - 1));
    flex_setup_two_armies(setup);
    flex_setup_button(setup, DUEL_BUTTON, "done");
    flex_setup_field(setup, FLEX_FIELD_CHOICE, "phase", OTHER_REMOVING,
                     "step|remove-first|remove-second");
    setup->max_moves = board->cells & ~FLEX_DARK_CELLS ? 32 : 16; /* four pieces on each colour */
    setup->traits |= FLEX_TRAIT_SCORED;
    return FLEX_OK;
}

static const flex_kernels kernels;
static const flex_hooks hooks = {
    .size = sizeof hooks,
    .kernels = &kernels,
    GROUP_HOOK_ENTRIES,
    .start = duel_start,
    .mover = duel_mover,
    .apply = apply,
    .gesture = gesture,
    .get_position = get_position,
    .set_position = set_position,
    .result = duel_more_pieces,
    .scores = duel_count_pieces,
    .interpret = interpret,
    .prompt = prompt,
    .click_purpose = click_purpose,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .noisy_moves = noisy_moves,
    .canonical = canonical,
    .theory = theory,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE duel
#include "kernels/instantiate.h"

#define CONTEST_RULES                                                                              \
    "On your turn, step one of your pieces to an empty cell diagonally next to it, in any "        \
    "direction. A piece that has no such cell is blocked.\n\n"                                     \
    "After each step, first the player who made it and then his opponent may remove blocked "      \
    "pieces of either colour, one at a time, and says done when he wants no more. A piece must "   \
    "be blocked at the moment when it is removed, and once none is, the removing ends by itself. " \
    "Then the opponent steps.\n\n"                                                                 \
    "Ruling: the game ends when the player who should step cannot. Then, or when play goes on "    \
    "without end, whoever has more pieces wins."

static const flex_option options[] = {
    FLEX_INTEGER_OPTION("size", "8", 4, 8, "cells along each side of the board")};

static const uint64_t all_cells = UINT64_MAX;
static const uint64_t dark_cells = FLEX_DARK_CELLS;

FLEX_BUILTIN(contest_of_eight) = {
    FLEX_RULES_HEADER,
    .id = "contest-of-eight",
    .title = "Contest of eight",
    .original_name = "Competiție în opt",
    .source = FLEX_BOOKLET,
    .number = "34",
    .family = "blocking",
    .rules = "Each player has a row of pieces, eight on the full board. Ruling: First's start on "
             "the bottom rank and Second's on the top one.\n\n" CONTEST_RULES,
    FLEX_OPTIONS(options),
    .quiet_limit = 100,
    .config_size = sizeof(duel_board),
    .configure = configure,
    .hooks = &hooks,
    .user = &all_cells,
};

FLEX_BUILTIN(contest_of_four) = {
    FLEX_RULES_HEADER,
    .id = "contest-of-four",
    .title = "Contest of four",
    .original_name = "Competiția în patru",
    .source = FLEX_BOOKLET,
    .number = "35",
    .family = "blocking",
    .rules = "Each player has a row of pieces on dark cells, four on the full board. Ruling: "
             "First's start on the bottom rank and Second's on the top one.\n\n" CONTEST_RULES,
    FLEX_OPTIONS(options),
    .quiet_limit = 100,
    .config_size = sizeof(duel_board),
    .configure = configure,
    .hooks = &hooks,
    .user = &dark_cells,
};
