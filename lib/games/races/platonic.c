/* Platonic Halma. */
#include "games/races/platonic.h"

static inline uint32_t mover(const void *config, const void *state) {
    (void)config;
    return (uint32_t)((const platonic_state *)state)->mover;
}

static void start(const void *config, void *state) {
    (void)config;
    memset(state, 0, sizeof(platonic_state));
}

static inline uint32_t is_over(const void *config, const void *state) {
    const platonic_state *now = state;
    const flex_b128 goal = platonic_goal(config, !now->mover);
    return !flex_b128_any(flex_b128_without(goal, platonic_occupied(now))) &&
           flex_b128_any(flex_b128_both(goal, now->armies[!now->mover]));
}

FLEX_INLINE flex_b128 free_camp(const halma_rules *rules, const platonic_state *now,
                                uint64_t player) {
    return flex_b128_without(platonic_goal(rules, !player), platonic_occupied(now));
}

static uint32_t list_placings(const halma_rules *rules, const platonic_state *now,
                              flex_move *moves) {
    uint32_t count = 0;
    for (uint32_t shape = 0; shape < SHAPES; shape++) {
        if (flex_b128_count(platonic_pieces(now, now->mover, shape)) < 2) {
            count += flex_b128_list(free_camp(rules, now, now->mover),
                                    PLACING + halma_move(shape, 0), moves + count);
        }
    }
    return count;
}

/* No piece stands on an outer file, so its steps cannot wrap round the board. */
FLEX_INLINE flex_b128 steps_from(uint32_t from, uint32_t directions) {
    flex_b128 cells = {{0, 0}};
#pragma GCC unroll 8
    for (uint32_t direction = 0; direction < 8; direction++) {
        if (directions >> direction & 1) {
            const int32_t step = halma_step(PLATONIC_STRIDE, direction);
            cells = flex_b128_either(cells, flex_b128_shift(flex_b128_bit(from), step));
        }
    }
    return cells;
}

static uint32_t list_moves(const void *config, const void *state, flex_move *moves) {
    const halma_rules *rules = config;
    const platonic_state *now = state;
    if (is_over(rules, now)) {
        return 0;
    }
    if (platonic_is_placing(now)) {
        return list_placings(rules, now, moves);
    }
    const flex_b128 occupied = platonic_occupied(now);
    const flex_b128 open = flex_b128_without(platonic_inner_files(rules), occupied);
    halma_lines lines;
    halma_fill_lines(rules, occupied.words, 2, &lines);
    uint32_t count = 0;
#pragma GCC unroll 4
    for (uint32_t shape = 0; shape < SHAPES; shape++) {
        const uint32_t directions = platonic_directions(now->mover, shape);
        flex_b128 pieces = flex_b128_without(platonic_pieces(now, now->mover, shape),
                                             platonic_goal(rules, now->mover));
        while (flex_b128_any(pieces)) {
            const uint32_t from = flex_b128_pop(&pieces);
            flex_b128 ends[4];
            if (shape == CIRCLE) {
                FLEX_PATH(flex_platonic_circle_chains)(rules, now, &lines, from, ends);
            } else {
                halma_mirror_chains(rules, PLATONIC_STRIDE, &lines, from, directions, ends[0].words,
                                    2);
            }
            ends[0] = flex_b128_either(ends[0], steps_from(from, directions));
            for (uint64_t hits = 0; hits < (shape == CIRCLE ? 4U : 1U); hits++) {
                count += flex_b128_list(flex_b128_both(ends[hits], open),
                                        halma_move(from, 0) | hits << HIT_SHIFT, moves + count);
            }
        }
    }
    if (!count) {
        moves[count++] = HALMA_PASS;
    }
    return count;
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    const platonic_state *now = state;
    platonic_state *after = next;
    *after = *now;
    after->mover = !now->mover;
    if (move == HALMA_PASS) {
        return FLEX_QUIET;
    }
    if (move & PLACING) {
        platonic_toggle(after, now->mover, halma_from(move), halma_to(move));
        return FLEX_PROGRESS | FLEX_IRREVERSIBLE;
    }
    const uint32_t shape = platonic_shape_on(now, halma_from(move));
    platonic_toggle(after, now->mover, shape, halma_from(move));
    platonic_toggle(after, now->mover, shape, halma_to(move));
    uint32_t victims[2];
    const uint32_t hit_count = platonic_victims(config, now, move, victims);
    for (uint32_t i = 0; i < hit_count; i++) {
        flex_b128 room = free_camp(config, after, after->mover);
        if (flex_b128_any(room)) {
            platonic_toggle(after, after->mover, CIRCLE, victims[i]);
            platonic_toggle(after, after->mover, CIRCLE, flex_b128_pop(&room));
        }
    }
    return flex_b128_has(platonic_goal(config, now->mover), halma_to(move)) ? FLEX_IRREVERSIBLE
                                                                            : FLEX_QUIET;
}

static int32_t result(const void *config, const void *state, const char **reason) {
    *reason = FLEX_PHRASE("goal-filled", "the goal is filled");
    return !mover(config, state);
}

static void get_position(const void *config, const void *state, flex_position *position) {
    (void)config;
    for (uint32_t kind = 0; kind < 2 * SHAPES; kind++) {
        const flex_b128 cells = platonic_pieces(state, kind / SHAPES, kind % SHAPES);
        memcpy(position->pieces[kind], &cells, sizeof cells);
        position->fields[kind] = 2 - (int32_t)flex_b128_count(cells);
    }
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    platonic_state *now = state;
    now->mover = position->mover;
    for (uint32_t kind = 0; kind < 2 * SHAPES; kind++) {
        flex_b128 cells = {{position->pieces[kind][0], position->pieces[kind][1]}};
        if (flex_b128_count(cells) > 2) {
            return FLEX_REFUSE(
                error, FLEX_ERROR_POSITION,
                FLEX_PHRASE("two-of-each-shape", "a player has two pieces of each shape"));
        }
        while (flex_b128_any(cells)) {
            platonic_toggle(now, kind / SHAPES, kind % SHAPES, flex_b128_pop(&cells));
        }
    }
    if (flex_b128_any(flex_b128_without(platonic_occupied(now), platonic_inner_files(config)))) {
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("on-outer-file", "no piece may stand on file a or j"));
    }
    if (flex_b128_count(platonic_occupied(now)) == 2 * PLATONIC_MEN) {
        return FLEX_OK;
    }
    if (flex_b128_count(now->armies[0]) != flex_b128_count(now->armies[1]) + now->mover ||
        flex_b128_any(flex_b128_without(now->armies[0], platonic_goal(config, 1))) ||
        flex_b128_any(flex_b128_without(now->armies[1], platonic_goal(config, 0)))) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("placing-in-camp",
                        "until all 16 pieces are placed, in turn, each stands in its own camp"));
    }
    return FLEX_OK;
}

/* The steps that a piece needs on an empty board to go `ranks` forward and `files` aside. A diamond
 * keeps to its colour; a triangle changes it by a step back. */
FLEX_INLINE int32_t steps_needed(uint32_t shape, int32_t files, int32_t ranks) {
    enum { NEVER = 25 };
    const int32_t longer = files > ranks ? files : ranks;
    const int32_t other_colour = (files + ranks) % 2;
    if (shape == TRIANGLE) {
        return ranks + 2 * (files > ranks ? files - ranks : other_colour);
    }
    return shape == SQUARE ? files + ranks : shape == DIAMOND && other_colour ? NEVER : longer;
}

/* Arrived pieces never move, so each of the others must keep an empty cell that it can reach. The
 * least flexible shapes choose first, each taking its nearest cell. */
static int32_t distance_to_goal(const halma_rules *rules, const platonic_state *now,
                                uint32_t player) {
    static const uint8_t choosing_order[SHAPES] = {DIAMOND, TRIANGLE, SQUARE, CIRCLE};
    const flex_b128 goal = platonic_goal(rules, player);
    const flex_b128 gaps = flex_b128_without(goal, now->armies[player]);
    const int32_t goal_rank = player ? 0 : 9;
    uint64_t files = (gaps.words[!player] >> (player ? 0 : 9 * PLATONIC_STRIDE - 64));
    int32_t cost = 0;
    for (uint32_t i = 0; i < SHAPES; i++) {
        const uint32_t shape = choosing_order[i];
        flex_b128 pieces = flex_b128_without(platonic_pieces(now, player, shape), goal);
        while (flex_b128_any(pieces)) {
            const halma_cell cell = rules->cells[flex_b128_pop(&pieces)];
            const int32_t ranks = abs(cell.rank - goal_rank);
            int32_t least = INT32_MAX;
            uint32_t chosen = 0;
            for (uint64_t rest = files; rest;) {
                const uint32_t file = flex_pop(&rest);
                const int32_t aside = abs(cell.file - (int32_t)file);
                const int32_t way = 12 * steps_needed(shape, aside, ranks) + aside;
                chosen = way < least ? file : chosen;
                least = way < least ? way : least;
            }
            files ^= flex_bit(chosen);
            cost += 10 + least + ranks * (8 + ranks / 2);
        }
    }
    return cost;
}

/* For a goal of any shape. */
static int32_t total_cost(const halma_rules *rules, const platonic_state *now, uint32_t player) {
    int32_t cost = 0;
    for (flex_b128 pieces = now->armies[player]; flex_b128_any(pieces);) {
        cost += 2 * rules->cells[flex_b128_pop(&pieces)].cost[player];
    }
    return cost;
}

static int32_t evaluate(const void *config, const void *state) {
    const platonic_state *now = state;
    if (platonic_is_placing(now)) {
        return 0;
    }
    const uint32_t player = mover(config, now);
    if (!((const halma_rules *)config)->usual_camps) {
        return 20 + total_cost(config, now, !player) - total_cost(config, now, player);
    }
    return 20 + distance_to_goal(config, now, !player) - distance_to_goal(config, now, player);
}

/* The ranks gained, and those that hit circles lose. */
static void rank_moves(const void *config, const void *state, const flex_move *moves,
                       uint32_t count, int32_t *ranks) {
    const halma_rules *rules = config;
    const uint32_t player = mover(rules, state);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t victims[2];
        ranks[i] = moves[i] & PLACING ? 0
                                      : rules->cells[halma_from(moves[i])].cost[player] -
                                            rules->cells[halma_to(moves[i])].cost[player];
        for (uint32_t hit = platonic_victims(rules, state, moves[i], victims); hit--;) {
            ranks[i] += rules->cells[victims[hit]].cost[player];
        }
    }
}

static void prompt(const void *config, const void *state, flex_message *message) {
    (void)config;
    if (platonic_is_placing(state)) {
        FLEX_SAY(message, FLEX_PHRASE("place-shape",
                                      "choose a shape and place it on an empty cell of your camp"));
    }
}

/* After its start and its end, a circle's move names the circles that it hits. */
static void click_purpose(const void *config, const void *state, flex_move move, uint32_t index,
                          uint32_t bit, flex_message *message) {
    const halma_cell *cells = ((const halma_rules *)config)->cells;
    (void)state;
    (void)move;
    if (index >= 2) {
        char name[8];
        (void)snprintf(name, sizeof name, "%c%d", 'a' + cells[bit].file, cells[bit].rank + 1);
        FLEX_SAY(message, FLEX_PHRASE("click-hit", "hit the circle on {0} on the way"), name);
    }
}

static const flex_kernels kernels;
static const flex_hooks hooks = {
    .size = sizeof hooks,
    .kernels = &kernels,
    .start = start,
    .mover = mover,
    .moves = list_moves,
    .apply = apply,
    .gesture = FLEX_PATH(flex_platonic_gesture),
    .get_position = get_position,
    .set_position = set_position,
    .result = result,
    .format_move = FLEX_PATH(flex_platonic_format_move),
    .interpret = FLEX_PATH(flex_platonic_interpret),
    .is_over = is_over,
    .prompt = prompt,
    .click_purpose = click_purpose,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE platonic_state
#include "kernels/instantiate.h"

static void add_shapes(flex_setup *setup, uint32_t player) {
    static const char *const names[SHAPES] = {"square", "diamond", "triangle", "circle"};
    static const char *const letters[SHAPES] = {"S", "D", "T", "C"};
    const uint32_t looks[SHAPES] = {FLEX_SHAPE_SQUARE, FLEX_SHAPE_DIAMOND,
                                    player ? FLEX_SHAPE_TRIANGLE_DOWN : FLEX_SHAPE_TRIANGLE_UP,
                                    FLEX_SHAPE_DISC};
    const char *colour = player ? "blue" : "red";
    flex_setup_name_player(setup, player, player ? "Blue" : "Red");
    for (uint32_t shape = 0; shape < SHAPES; shape++) {
        const uint32_t kind = SHAPES * player + shape;
        char name[24];
        (void)snprintf(name, sizeof name, "%s %s", colour, names[shape]);
        flex_setup_piece(setup, (int32_t)player, name, "SDTCsdtc"[kind], looks[shape],
                         player ? FLEX_BLUE : FLEX_RED);
        (void)snprintf(name, sizeof name, "%s-%ss", colour, names[shape]);
        flex_setup_field(setup, FLEX_FIELD_DERIVED, name, 2, NULL);
        flex_setup_site(setup, FIRST_HAND + kind, FLEX_SITE_HAND, letters[shape], 10.5F,
                        (float)(player ? shape : 9 - shape));
        setup->calls->fill_hand(setup, FIRST_HAND + kind, kind, kind);
    }
}

static int32_t configure(flex_setup *setup, void *config, flex_error *error) {
    const int32_t status = FLEX_PATH(flex_halma_lay_out)(setup, config, error);
    add_shapes(setup, 0);
    add_shapes(setup, 1);
    setup->state_size = sizeof(platonic_state);
    /* Each of the two circles has its landings with three more sets of hits. */
    setup->max_moves += 2U * 3 * ((const halma_rules *)config)->max_landings;
    return status;
}

static const halma_variant platonic = {.layout = HALMA_PLATONIC};

static const flex_option options[] = {HALMA_CAMP_OPTION};

FLEX_BUILTIN(platonic_halma) = {
    FLEX_RULES_HEADER,
    .id = "platonic-halma",
    .title = "Platonic halma",
    .original_name = "Platonikus halma",
    .source = FLEX_SLIDES,
    .number = "S7",
    .family = "races",
    .rules =
        "Race your eight pieces from your camp to your opponent's. Ruling, after the game "
        "Traverse: the board is 10 by 10, the camps are b1 to i1 and b10 to i10, and each "
        "player has two squares, two diamonds, two triangles and two circles. To begin, take "
        "turns to place them in your camp, one at a time and in any order.\n\n" HALMA_MOVES_TEXT
            HALMA_MIRROR_JUMP_TEXT
        "A square steps and jumps along ranks and files, a diamond diagonally, a triangle "
        "diagonally forward or straight back, and a circle all eight ways. A chain may land "
        "on file a or j on its way, but no move may end there. A piece that stands in its "
        "goal never moves again.\n\n"
        "An enemy circle that your circle jumps is hit, unless it stands in a camp. After the "
        "move each hit circle, lowest first, goes back to the empty cell of its own camp that "
        "is nearest to file b; if there is none, it stays.\n\n" HALMA_FILLED_GOAL_TEXT,
    FLEX_OPTIONS(options),
    .quiet_limit = 1000,
    .config_size = HALMA_MIRROR_CONFIG_SIZE,
    .configure = configure,
    .hooks = &hooks,
    .user = &platonic,
};
