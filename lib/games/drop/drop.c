/* Logicon and Connect Four. */
#include "games/common/cells.h"
#include "games/drop/board.h"
#include "games/drop/knowledge.h"
#include "games/drop/solver.h"

#ifdef __AVX2__
#include "games/drop/playouts.h"
#define KERNEL_PLAYOUTS vector_playouts
#endif

/* Sites are numbered as on any other board, with ranks for bytes, and the gates follow them. */
enum { FIRST_GATE = 64 };

static uint32_t cell_site(uint32_t file, uint32_t rank) { return 8 * rank + file; }

FLEX_INLINE uint64_t legal_landings(const drop_config *config, const drop_state *state) {
    const uint64_t landings = drop_landings(config, state->mine | state->theirs);
    return drop_has_four(config, state->theirs) ? 0 : landings;
}

static void start(const void *config, void *state) {
    (void)config;
    (void)state;
}

FLEX_INLINE uint32_t mover(const void *config, const void *state) {
    const drop_state *now = state;
    (void)config;
    return flex_count(now->mine | now->theirs) & 1;
}

FLEX_INLINE uint32_t moves(const void *config, const void *state, flex_move *list) {
    return flex_list_bits(legal_landings(config, state), 0, list);
}

FLEX_INLINE uint32_t count_moves(const void *config, const void *state) {
    return flex_count(legal_landings(config, state));
}

FLEX_INLINE uint32_t is_over(const void *config, const void *state) {
    return legal_landings(config, state) == 0;
}

FLEX_INLINE flex_move random_move(const void *config, const void *state, uint64_t random) {
    return flex_random_bit(legal_landings(config, state), random);
}

FLEX_INLINE uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    const drop_state *now = state;
    (void)config;
    *(drop_state *)next = (drop_state){now->theirs, now->mine | flex_bit((uint32_t)move)};
    return FLEX_PROGRESS | FLEX_IRREVERSIBLE;
}

FLEX_INLINE int32_t result(const void *config, const void *state, const char **reason) {
    if (drop_has_four(config, ((const drop_state *)state)->theirs)) {
        *reason = FLEX_PHRASE("four-in-a-row", "four in a row");
        return (int32_t)(mover(config, state) ^ 1);
    }
    *reason = FLEX_PHRASE("board-full", "the board is full");
    return FLEX_RESULT_DRAW;
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *out) {
    const uint32_t file = (uint32_t)move / 8;
    (void)state;
    flex_gesture_click(out, FIRST_GATE + file);
    out->path[out->path_count++] = (uint16_t)(FIRST_GATE + file);
    for (uint32_t rank = ((const drop_config *)config)->height; rank > move % 8; rank--) {
        out->path[out->path_count++] = (uint16_t)cell_site(file, rank - 1);
    }
}

/* A piece may also be named by the cell where it lands. */
static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    if (count != 1 || bits[0] >= FIRST_GATE + DROP_MAX_FILES || is_over(config, state)) {
        return FLEX_DECLINED;
    }
    const uint32_t file = bits[0] % 8;
    const uint64_t landing = legal_landings(config, state) & UINT64_C(0xff) << 8 * file;
    if (!landing) {
        return FLEX_REFUSE(error, FLEX_ERROR_ILLEGAL, FLEX_PHRASE("file-full", "file {0} is full"),
                           file_name(file).text);
    }
    const uint32_t rank = flex_lowest(landing) % 8;
    if (bits[0] != cell_site(file, rank)) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_ILLEGAL,
            FLEX_PHRASE("drop-lands-on", "a piece dropped in that file lands on {0}"),
            cell_name(8 * rank + file).text);
    }
    *move = flex_lowest(landing);
    return FLEX_OK;
}

static void get_position(const void *config, const void *state, flex_position *position) {
    const drop_state *now = state;
    (void)config;
    position->pieces[position->mover][0] = flex_transpose(now->mine);
    position->pieces[position->mover ^ 1][0] = flex_transpose(now->theirs);
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    drop_state *now = state;
    now->mine = flex_transpose(position->pieces[position->mover][0]);
    now->theirs = flex_transpose(position->pieces[position->mover ^ 1][0]);
    const uint64_t taken = now->mine | now->theirs;
    const uint64_t floating = taken & drop_above(~taken);
    if (floating) {
        const uint32_t cell = flex_lowest(floating);
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("floating-piece", "the piece on {0} has nothing under it"),
                           cell_name(cell % 8 * 8 + cell / 8).text);
    }
    if (flex_count(now->theirs) != flex_count(now->mine) + position->mover) {
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("drop-turn-counts",
                                       "Red must have as many pieces as Yellow on his own "
                                       "turn, and one more on Yellow's"));
    }
    if (drop_has_four(config, now->mine)) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("mover-has-four", "the player to move already has four in a row"));
    }
    return FLEX_OK;
}

FLEX_INLINE void canonical(const void *config, const void *state, void *out) {
    const drop_state *now = state;
    const drop_state image = {drop_mirror(config, now->mine), drop_mirror(config, now->theirs)};
    const bool less = image.mine != now->mine ? image.mine < now->mine : image.theirs < now->theirs;
    *(drop_state *)out = less ? image : *now;
}

/* The gates are the sites after the cells. Beside 64 cells, they lie in the second word. */
static bool legal_actions(const void *config, const void *state, uint64_t *legal) {
    const drop_config *rules = config;
    const uint64_t files = files_of(flex_transpose(legal_landings(rules, state)));
    legal[0] = rules->cells < 64 ? files << rules->cells : 0;
    if (rules->cells + rules->width >= 64) {
        legal[1] = files >> (64 - rules->cells);
    }
    return files != 0;
}

static flex_move action_move(const void *config, const void *state, uint32_t action) {
    const drop_config *rules = config;
    const drop_state *now = state;
    const uint64_t file = UINT64_C(0xff) << 8 * (action - rules->cells);
    return flex_lowest(drop_landings(rules, now->mine | now->theirs) & file);
}

static const flex_action_kernels actions = {legal_actions, action_move};

static const flex_kernels kernels;

static const flex_hooks hooks = {
    .size = sizeof hooks,
    .kernels = &kernels,
    .start = start,
    .mover = mover,
    .moves = moves,
    .apply = apply,
    .gesture = gesture,
    .get_position = get_position,
    .set_position = set_position,
    .result = result,
    .interpret = interpret,
    .count_moves = count_moves,
    .is_over = is_over,
    .random_move = random_move,
    .evaluate = drop_evaluate,
    .rank_moves = drop_rank_moves,
    .noisy_moves = drop_noisy_moves,
    .useful_moves = drop_useful_moves,
    .canonical = canonical,
};

#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE drop_state
#define KERNEL_SOLVE FLEX_PATH(flex_drop_solver)
#define KERNEL_ACTIONS actions
#include "kernels/instantiate.h"

static void find_rows(drop_config *config) {
    static const int32_t rises[DROP_DIRECTIONS] = {1, 0, 1, -1};
    for (uint32_t direction = 0; direction < DROP_DIRECTIONS; direction++) {
        const uint64_t starts = config->board & flex_translate(config->board, -3 * rises[direction],
                                                               direction ? -3 : 0);
        config->starts[direction] = starts;
        for (uint32_t place = 0; place < 4; place++) {
            for (uint64_t cells = starts << place * drop_step(direction); cells;) {
                config->centrality[flex_pop(&cells)]++;
            }
        }
    }
}

static void describe_board(flex_setup *setup, const drop_config *config) {
    flex_setup_grid(setup, config->width, config->height, 8, FLEX_GRID_HOLES);
    for (uint32_t file = 0; file < config->width; file++) {
        const char letter[] = {(char)('a' + file), '\0'};
        const char number[] = {(char)('1' + file), '\0'};
        flex_setup_site(setup, FIRST_GATE + file, FLEX_SITE_GATE, letter, (float)file, -1);
        setup->calls->label_site(setup, FIRST_GATE + file, number);
    }
    flex_setup_piece(setup, 0, "red piece", 'X', FLEX_SHAPE_DISC, FLEX_RED);
    flex_setup_piece(setup, 1, "yellow piece", 'O', FLEX_SHAPE_DISC, FLEX_YELLOW);
    flex_setup_name_player(setup, 0, "Red");
    flex_setup_name_player(setup, 1, "Yellow");
}

static int32_t configure(flex_setup *setup, void *memory, flex_error *error) {
    drop_config *config = memory;
    (void)error;
    config->width = (uint32_t)flex_setup_option(setup, "width");
    config->height = (uint32_t)flex_setup_option(setup, "height");
    config->cells = config->width * config->height;
    config->board = flex_transpose(flex_rectangle(config->width, config->height));
    config->first_ranks = (config->cells - config->height) & 1 ? ~DROP_ODD_RANKS : DROP_ODD_RANKS;
    config->top_ranks = config->height & 1 ? DROP_ODD_RANKS : ~DROP_ODD_RANKS;
    find_rows(config);
    describe_board(setup, config);
    setup->state_size = sizeof(drop_state);
    setup->max_moves = config->width;
    setup->max_plies = config->cells;
    return FLEX_OK;
}

#define SIZE_OPTIONS(width, height)                                                                \
    FLEX_INTEGER_OPTION("width", width, 4, 8, "the number of files"),                              \
        FLEX_INTEGER_OPTION("height", height, 4, 8, "the number of ranks")

#define DROP_GAME                                                                                  \
    FLEX_RULES_HEADER,                                                                             \
        .family = "placing", .config_size = sizeof(drop_config), .configure = configure,           \
        .hooks = &hooks,                                                                           \
        .rules = "Red begins. In turn, each player chooses a file that is not full and drops a "   \
                 "piece into it, which falls to the lowest empty cell. A move is written as the "  \
                 "file's letter or its number: d or 4.\n\n"                                        \
                 "Whoever first has four or more of his pieces side by side in a rank, a file or " \
                 "a diagonal wins. If the board fills up before that, the game is drawn."

static const flex_option logicon_options[] = {SIZE_OPTIONS("8", "8")};
static const flex_option connect_four_options[] = {SIZE_OPTIONS("7", "6")};

FLEX_BUILTIN(logicon) = {
    DROP_GAME,
    .id = "logicon",
    .title = "Logicon",
    .original_name = "Logicon",
    .source = FLEX_BOOKLET,
    .number = "10",
    FLEX_OPTIONS(logicon_options),
};

FLEX_BUILTIN(connect_four) = {
    DROP_GAME,
    .id = "connect-four",
    .title = "Connect Four",
    .original_name = "Connect Four",
    .source = FLEX_STANDARD,
    .number = "X1",
    FLEX_OPTIONS(connect_four_options),
};
