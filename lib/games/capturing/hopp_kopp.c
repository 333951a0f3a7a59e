/* Hopp-Kopp: every move is a jump, and the foremost piece at the end wins. */
#include "games/common/duel.h"

/* The phase is ORDINARY, KNOCKED, or OFFERED plus the cell of the piece that must be jumped. */
enum { ORDINARY, KNOCKED, OFFERED };

/* The eight directions, then the cells for an offer, then the knock as bit 0. */
enum { OFFER = 8, KNOCK, GROUP_COUNT };

FLEX_INLINE uint64_t offered(const duel *position) {
    return position->phase >= OFFERED ? flex_bit(position->phase - OFFERED) : 0;
}

/* The cells of `over` across which one of `army` could jump. */
FLEX_INLINE uint64_t jumpable(uint64_t army, uint64_t over, uint64_t empty) {
    uint64_t cells = 0;
    UNROLLED for (uint32_t way = 0; way < 8; way++) {
        cells |= step(army, way) & step(empty, way ^ 1);
    }
    return cells & over;
}

/* With a `start` of the caller's, there is always a piece to offer. */
FLEX_INLINE bool any_removed(const duel_board *board, uint64_t pieces) {
    return flex_count(pieces) < 2 * board->largest_army;
}

FLEX_INLINE void find_groups(const void *config, const void *state, uint64_t *groups) {
    const duel *position = state;
    const uint64_t pieces = position->own | position->other;
    const uint64_t empty = duel_empty(config, position);
    const uint64_t over = position->phase >= OFFERED ? offered(position) : pieces;
    uint64_t any = 0;
    UNROLLED for (uint32_t way = 0; way < 8; way++) {
        any |= groups[way] = step(step(position->own, way) & over, way) & empty;
    }
    groups[OFFER] = position->phase == KNOCKED && any_removed(config, pieces)
                        ? jumpable(position->other, empty, empty)
                        : 0;
    groups[KNOCK] = !any && jumpable(position->other, pieces, empty);
}

DEFINE_GROUP_HOOKS(find_groups, GROUP_COUNT, GROUP_COUNT)

FLEX_INLINE uint32_t jumped(flex_move move) {
    return cell_behind(move_cell(move), move_group(move));
}
FLEX_INLINE uint32_t origin(flex_move move) { return cell_behind(jumped(move), move_group(move)); }

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    (void)config;
    const duel *position = state;
    duel *after = next;
    if (move_group(move) >= OFFER) {
        *after = duel_after(position, 0, 0);
        after->phase = move_group(move) == KNOCK ? KNOCKED : OFFERED + move_cell(move);
        return move_group(move) == KNOCK ? FLEX_QUIET : FLEX_PROGRESS;
    }
    const uint64_t over = flex_bit(jumped(move));
    const uint64_t moved = flex_bit(origin(move)) | flex_bit(move_cell(move));
    *after = duel_after(position, moved | (over & position->own), over);
    return position->phase >= OFFERED ? FLEX_PROGRESS : FLEX_PROGRESS | FLEX_IRREVERSIBLE;
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    (void)config;
    (void)state;
    if (move_group(move) < OFFER) {
        flex_gesture_step(clicks, origin(move), move_cell(move));
    } else {
        flex_gesture_click(clicks, move_group(move) == KNOCK ? DUEL_BUTTON : move_cell(move));
    }
}

static void get_position(const void *config, const void *state, flex_position *position) {
    duel_get_position(config, state, position);
    position->pieces[2][0] = offered(state);
    position->fields[0] = ((const duel *)state)->phase == KNOCKED;
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    const int32_t status = duel_set_position(config, position, state, error);
    duel *set = state;
    const uint64_t pieces = set->own | set->other;
    const uint64_t empty = duel_empty(config, set);
    const uint64_t offer = position->pieces[2][0];
    const bool knocked = position->fields[0];
    if (status != FLEX_OK || (!offer && !knocked)) {
        return status;
    }
    if (offer && (knocked || flex_count(offer) > 1 || !any_removed(config, pieces) ||
                  !jumpable(set->own, offer, empty))) {
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("offer-misfit",
                                       "an offer ends the knock, and is one removed piece that "
                                       "the player to move can jump"));
    }
    const uint64_t knocker = knocked ? set->other : set->own;
    if (jumpable(knocker, pieces, empty) || !jumpable(pieces ^ knocker, pieces, empty)) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("knock-misfit",
                        "a player knocks only when he has no jump and the other has one"));
    }
    set->phase = knocked ? KNOCKED : OFFERED + flex_lowest(offer);
    return FLEX_OK;
}

/* A player's pieces as he sees them, going north. */
FLEX_INLINE uint64_t facing_north(const duel_board *board, uint64_t bits, uint32_t player) {
    return player ? flex_mirror_ranks(bits, board->height) : bits;
}

FLEX_INLINE int32_t foremost(const duel_board *board, uint64_t army, uint32_t player) {
    return army ? (int32_t)flex_highest(facing_north(board, army, player)) / 8 + 1 : 0;
}

static inline void scores(const void *config, const void *state, int32_t *ranks) {
    ranks[0] = foremost(config, duel_army(state, 0), 0);
    ranks[1] = foremost(config, duel_army(state, 1), 1);
}

static inline int32_t result(const void *config, const void *state, const char **reason) {
    int32_t ranks[2];
    scores(config, state, ranks);
    *reason = FLEX_PHRASE("no-jumps-left",
                          "neither player can jump, and the foremost pieces are compared");
    return flex_higher_score(ranks[0], ranks[1]);
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)move;
    const duel *position = state;
    const uint64_t empty = duel_empty(config, position);
    if (position->phase >= OFFERED) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_ILLEGAL,
            FLEX_PHRASE("must-jump-offer", "you must jump the piece that was offered"));
    }
    if (count == 1 && bits[0] == DUEL_BUTTON) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_ILLEGAL,
            FLEX_PHRASE("knock-without-jump", "you may knock only when you have no jump"));
    }
    if (count == 1 && bits[0] < 64 && (empty & flex_bit(bits[0]))) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_ILLEGAL,
            position->phase == KNOCKED
                ? FLEX_PHRASE("offer-out-of-reach",
                              "a piece is offered only where the knocker can jump it")
                : FLEX_PHRASE("offer-without-knock",
                              "a piece is offered only straight after a knock"));
    }
    return explain_step(
        position->own, ~empty, bits, count,
        FLEX_PHRASE("single-jump", "a piece jumps one neighbour, to the empty cell just beyond"),
        error);
}

static void prompt(const void *config, const void *state, flex_message *message) {
    const duel *position = state;
    uint64_t groups[GROUP_COUNT];
    find_groups(config, state, groups);
    if (offered(position)) {
        FLEX_SAY(message,
                 FLEX_PHRASE("jump-offer", "you must jump the piece that was offered on {0}"),
                 cell_name(flex_lowest(offered(position))).text);
    } else if (groups[OFFER]) {
        FLEX_SAY(message,
                 FLEX_PHRASE("may-offer", "your opponent has knocked: jump, or offer him a removed "
                                          "piece on a cell where he must jump it"));
    } else if (groups[KNOCK]) {
        FLEX_SAY(message, FLEX_PHRASE("must-knock", "you have no jump, so you must knock (pass)"));
    }
}

static void click_purpose(const void *config, const void *state, flex_move move, uint32_t index,
                          uint32_t bit, flex_message *message) {
    (void)config;
    (void)state;
    if (move_group(move) == KNOCK) {
        FLEX_SAY(message, FLEX_PHRASE("click-knock", "knock, since you have no jump"));
    } else if (move_group(move) == OFFER) {
        FLEX_SAY(message, FLEX_PHRASE("click-offer", "offer a piece on {0}"), cell_name(bit).text);
    } else if (index) {
        FLEX_SAY(message, FLEX_PHRASE("click-jump-over", "jump to {0}, removing the piece on {1}"),
                 cell_name(bit).text, cell_name(jumped(move)).text);
    }
}

/* Jumps cover two ranks, so only pieces on every other rank can reach the last. An
 * army that is left without jumps can be dragged back by offers. */
FLEX_INLINE int32_t army_value(const duel_board *board, uint64_t army, uint64_t enemy,
                               uint32_t player) {
    const uint64_t pieces = army | enemy;
    const uint64_t north = facing_north(board, army, player);
    const uint64_t empty = board->cells & ~pieces;
    const uint64_t can_finish = north & UINT64_C(0xff00ff00ff00ff00) >> 8 * (board->height % 2);
    const uint64_t safe = army & ~jumpable(enemy, army, empty);
    int32_t advance = 0;
    UNROLLED for (uint32_t rank = 3; rank < 8; rank++) {
        advance += (int32_t)rank * signed_count(north >> 8 * rank);
    }
    return 40 * foremost(board, army, player) + 60 * foremost(board, safe, player) + 2 * advance +
           8 * signed_count(army) + 6 * signed_count(can_finish) +
           4 * signed_count(jumpable(army, pieces, empty));
}

static inline int32_t evaluate(const void *config, const void *state) {
    const duel *position = state;
    return army_value(config, position->own, position->other, position->mover) -
           army_value(config, position->other, position->own, position->mover ^ 1);
}

static inline void rank_moves(const void *config, const void *state, const flex_move *moves,
                              uint32_t count, int32_t *ranks) {
    const duel *position = state;
    for (uint32_t i = 0; i < count; i++) {
        const int32_t gained = foremost(config, flex_bit(move_cell(moves[i])), position->mover);
        if (move_group(moves[i]) < OFFER) {
            const uint64_t victim = flex_bit(jumped(moves[i])) & position->other;
            ranks[i] = 2 * gained - foremost(config, flex_bit(origin(moves[i])), position->mover) +
                       2 * foremost(config, victim, position->mover ^ 1);
        } else {
            ranks[i] = gained;
        }
    }
}

/* Every move captures, so only the answer to an offer is worth waiting for. */
static inline uint32_t noisy_moves(const void *config, const void *state, flex_move *moves) {
    return offered(state) ? list_group_moves(config, state, moves) + FLEX_FORCED : 0;
}

static inline void canonical(const void *config, const void *state, void *least) {
    const duel *position = state;
    duel image = duel_least_image(config, position, IMAGES_MIRROR);
    if (position->phase >= OFFERED) {
        const uint32_t width = ((const duel_board *)config)->width;
        const uint32_t mirrored =
            OFFERED + flex_lowest(flex_mirror_files(offered(position), width));
        const bool symmetric = position->own == flex_mirror_files(position->own, width) &&
                               position->other == flex_mirror_files(position->other, width);
        const bool turned = image.own != position->own || image.other != position->other;
        image.phase = turned || (symmetric && mirrored < image.phase) ? mirrored : image.phase;
    }
    *(duel *)least = image;
}

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    duel_board *board = config;
    const uint32_t rows = (uint32_t)flex_setup_option(setup, "rows");
    const uint32_t size = (uint32_t)flex_setup_option(setup, "size");
    if (2 * rows >= size) {
        return FLEX_REFUSE(error, FLEX_ERROR_OPTION,
                           FLEX_PHRASE("rows-leave-no-room",
                                       "rows={0} leaves no empty rank on a board of size={1}"),
                           flex_number(rows).text, flex_number(size).text);
    }
    duel_configure(setup, board, size, size, rows, 0);
    duel_allow_larger_start(setup, board);
    flex_setup_piece(setup, FLEX_NOBODY, "offered piece", '*', FLEX_SHAPE_MARKED, FLEX_WOOD);
    flex_setup_button(setup, DUEL_BUTTON, "pass");
    flex_setup_field(setup, FLEX_FIELD_INTEGER, "knocked", 1, NULL);
    setup->max_moves =
        8 * board->largest_army + 64; /* eight jumps for each piece, and the offers */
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
    .result = result,
    .scores = scores,
    .interpret = interpret,
    .prompt = prompt,
    .click_purpose = click_purpose,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .noisy_moves = noisy_moves,
    .canonical = canonical,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE duel
#include "kernels/instantiate.h"

static const flex_option options[] = {
    FLEX_INTEGER_OPTION("rows", "3", 2, 3, "ranks that each army fills at the start"),
    FLEX_INTEGER_OPTION("size", "8", 5, 8, "cells along each side of the board"),
};

FLEX_BUILTIN(hopp_kopp) = {
    FLEX_RULES_HEADER,
    .id = "hopp-kopp",
    .title = "Hopp-kopp",
    .original_name = "Hopp-Kopp",
    .source = FLEX_SLIDES,
    .number = "S3",
    .family = "capturing",
    .rules = "Ruling: each army fills the ranks on its own side. A move is a single jump by one of "
             "your pieces, in any of the eight directions, over a neighbour to the empty cell "
             "behind it. The piece that was jumped leaves the board, even if it is your own.\n\n"
             "If you have no jump but your opponent has, you knock (pass). He may then jump as "
             "usual, or make an offer: he puts a removed piece, which is nobody's, on an empty "
             "cell where you can jump it. You must jump it, and then it is his turn again.\n\n"
             "The game ends when neither player has a jump. You score the rank of your foremost "
             "piece, counted from your own side, and the higher score wins, also when play goes "
             "on without end. Ruling: only the final board counts.",
    FLEX_OPTIONS(options),
    .quiet_limit = 100,
    .config_size = sizeof(duel_board),
    .configure = configure,
    .hooks = &hooks,
};
