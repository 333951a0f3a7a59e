/* Eight on eight: First has a piece on each rank, Second one on each file. */
#include "games/common/duel.h"

/* Slides up and down the mover's lines, then placings. */
enum { PLACE = 2, GROUP_COUNT };

FLEX_INLINE uint64_t whole_files(uint64_t bits) { return files_of(bits) * FLEX_FILE_A; }

FLEX_INLINE uint64_t whole_ranks(uint64_t bits) {
    const uint64_t on_file_h = (((bits & ~FLEX_FILE_H) + ~FLEX_FILE_H) | bits) & FLEX_FILE_H;
    return (on_file_h >> 7) * FLEX_RANK_1;
}

FLEX_INLINE uint64_t lines_of(uint64_t pieces, uint32_t player) {
    return player ? whole_files(pieces) : whole_ranks(pieces);
}

FLEX_INLINE bool placing(const duel_board *board, const duel *position) {
    return flex_count(position->own) < board->width;
}

FLEX_INLINE void find_groups(const void *config, const void *state, uint64_t *groups) {
    const duel *position = state;
    const uint64_t own = position->own;
    const uint64_t empty = duel_empty(config, position);
    groups[0] = groups[1] = groups[PLACE] = 0;
    if (placing(config, position)) {
        groups[PLACE] = empty & ~lines_of(own, position->mover);
    } else if (position->mover) {
        groups[0] = slide(own, empty, NORTH);
        groups[1] = slide(own, empty, SOUTH);
    } else {
        groups[0] = slide(own, empty, EAST);
        groups[1] = slide(own, empty, WEST);
    }
}

DEFINE_GROUP_HOOKS(find_groups, GROUP_COUNT, GROUP_COUNT)

/* The mover's piece on the line of the move's cell; none while he is placing. */
FLEX_INLINE uint64_t origin(const duel *position, flex_move move) {
    const uint32_t to = move_cell(move);
    return position->own & (position->mover ? FLEX_FILE_A << (to & 7) : FLEX_RANK_1 << (to & 56));
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    (void)config;
    *(duel *)next = duel_after(state, origin(state, move) | flex_bit(move_cell(move)), 0);
    return move_group(move) == PLACE ? FLEX_PROGRESS | FLEX_IRREVERSIBLE : FLEX_QUIET;
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    (void)config;
    if (move_group(move) == PLACE) {
        flex_gesture_click(clicks, move_cell(move));
    } else {
        flex_gesture_step(clicks, flex_lowest(origin(state, move)), move_cell(move));
    }
}

static void get_position(const void *config, const void *state, flex_position *position) {
    duel_get_position(config, state, position);
    for (uint32_t player = 0; player < 2; player++) {
        position->fields[player] =
            (int32_t)((const duel_board *)config)->width - signed_count(duel_army(state, player));
    }
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    const uint32_t size = ((const duel_board *)config)->width;
    const uint32_t first = flex_count(position->pieces[0][0]);
    const uint32_t second = flex_count(position->pieces[1][0]);
    if (flex_count(whole_ranks(position->pieces[0][0])) != 8 * first) {
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("two-on-rank", "First has two pieces on one rank"));
    }
    if (flex_count(whole_files(position->pieces[1][0])) != 8 * second) {
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("two-on-file", "Second has two pieces on one file"));
    }
    if (first != second + position->mover && first + second != 2 * size) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("placing-counts",
                        "placing in turn never leaves {0} and {1} pieces with this player to move"),
            flex_number(first).text, flex_number(second).text);
    }
    *(duel *)state = duel_of(position);
    return FLEX_OK;
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    (void)move;
    const duel *position = state;
    const uint64_t empty = duel_empty(config, position);
    if (!placing(config, position)) {
        return explain_step(
            position->own, ~empty, bits, count,
            position->mover
                ? FLEX_PHRASE("slide-on-file", "Second slides along a file, over empty cells")
                : FLEX_PHRASE("slide-on-rank", "First slides along a rank, over empty cells"),
            error);
    }
    if (count == 1 && bits[0] < 64 && (empty & flex_bit(bits[0]))) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_ILLEGAL,
            position->mover ? FLEX_PHRASE("file-taken", "you already have a piece on that file")
                            : FLEX_PHRASE("rank-taken", "you already have a piece on that rank"));
    }
    return explain_step(
        position->own, 0, bits, count,
        FLEX_PHRASE("place-before-sliding", "nothing slides until every piece has been placed"),
        error);
}

static void prompt(const void *config, const void *state, flex_message *message) {
    const duel *position = state;
    if (placing(config, position)) {
        FLEX_SAY(
            message,
            position->mover
                ? FLEX_PHRASE("place-on-new-file", "place a piece on a file where you have none")
                : FLEX_PHRASE("place-on-new-rank", "place a piece on a rank where you have none"));
    }
}

/* The file that holds all of First's pieces and none of Second's, if there is one. */
FLEX_INLINE uint64_t threatened_file(const duel *position) {
    const uint64_t files = whole_files(duel_army(position, 0));
    return flex_count(files) == 8 && !(files & duel_army(position, 1)) ? files : 0;
}

/* To stop a piece takes an enemy on its line, and two unless it stands at the edge. With as many
 * enemies as lines, all would have to stand one cell from the edge, where there is room for only
 * two of them. So nobody is blocked once the placing is over. Before that, a player is blocked only
 * by a whole army on his last line, and only First's is complete in time. */
static void theory(const void *config, const void *state, flex_theory *proved) {
    const duel *position = state;
    uint64_t groups[GROUP_COUNT];
    find_groups(config, state, groups);
    const uint64_t on_that_file = groups[PLACE] & threatened_file(position);
    const bool wins = on_that_file && position->mover == 0 &&
                      flex_count(position->own) + 1 == ((const duel_board *)config)->width;
    proved->at_least = proved->at_most = wins ? FLEX_WORTH_WIN : FLEX_WORTH_DRAW;
    proved->plies = wins ? 1 : -1;
    proved->move = on_that_file ? group_move(PLACE, flex_lowest(on_that_file))
                                : random_group_move(config, state, 0);
    proved->method = "Second loses only if First fills a whole file, which one piece of his on "
                     "that file prevents; after the placing nobody can be blocked, since all the "
                     "blockers would have to stand on the two lines next to the edge.";
}

static inline int32_t evaluate(const void *config, const void *state) {
    const duel *position = state;
    if (placing(config, position)) {
        return (position->mover ? -50 : 50) *
               signed_count(threatened_file(position) & duel_army(position, 0));
    }
    const duel waiting = duel_after(position, 0, 0);
    return (int32_t)count_group_moves(config, position) -
           (int32_t)count_group_moves(config, &waiting);
}

static inline void rank_moves(const void *config, const void *state, const flex_move *moves,
                              uint32_t count, int32_t *ranks) {
    const duel *position = state;
    const uint64_t wanted =
        placing(config, position) ? threatened_file(position) : flex_adjacent(position->other);
    for (uint32_t i = 0; i < count; i++) {
        ranks[i] = (int32_t)(wanted >> move_cell(moves[i]) & 1);
    }
}

static inline void canonical(const void *config, const void *state, void *least) {
    *(duel *)least = duel_least_image(config, state, IMAGES_RECTANGLE);
}

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    const uint32_t size = (uint32_t)flex_setup_option(setup, "size");
    duel_configure(setup, config, size, size, 0, 0);
    add_two_hands(setup, DUEL_HAND, size, FLEX_FIELD_DERIVED, size);
    setup->max_moves = size * size;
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
    .interpret = interpret,
    .prompt = prompt,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .canonical = canonical,
    .theory = theory,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE duel
#include "kernels/instantiate.h"

static const flex_option options[] = {
    FLEX_INTEGER_OPTION("size", "8", 3, 8, "cells along each side, and pieces for each player"),
};

FLEX_BUILTIN(eight_on_eight) = {
    FLEX_RULES_HEADER,
    .id = "eight-on-eight",
    .title = "Eight on eight",
    .original_name = "Opt la opt",
    .source = FLEX_BOOKLET,
    .number = "18",
    .family = "blocking",
    .rules = "The players take turns to place their pieces, as many each as the board has ranks. "
             "First may have only one piece on each rank, Second only one on each file.\n\n"
             "When all are placed, First slides one of his pieces along its rank and Second one "
             "of his along its file, any distance over empty cells. Whoever cannot move loses.\n\n"
             "Under these rules, as they were printed, nobody can be blocked once the placing is "
             "over. Second need only stop First from filling a whole file, so careful placing "
             "draws.",
    FLEX_OPTIONS(options),
    .quiet_limit = 100,
    .config_size = sizeof(duel_board),
    .configure = configure,
    .hooks = &hooks,
};
