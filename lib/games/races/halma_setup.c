/* The halmas' boards, camps and options. */
#include "games/common/lattice.h"
#include "games/races/halma_jumps.h"

enum { STAR_MIDDLE = 8, STAR_CAMP_ROWS = 4 };

/* A piece outside its goal costs this much more, so that each goal cell beats every other cell. */
enum { OUTSIDE_COST = 18 };

/* Where each army sits and how its camp is cut. */
typedef struct camp_layout {
    const halma_variant *variant;
    const char *seats;     /* for each army, its point or corner, clockwise from First's */
    const char *camp_rows; /* on the square, the men in each row from the corner */
    int32_t size;
} camp_layout;

static void mark(flex_b256 *cells, uint32_t cell) {
    cells->words[cell / 64] |= flex_bit(cell % 64);
}

static void add_cell(halma_rules *rules, uint32_t bit, uint32_t file, uint32_t rank) {
    rules->cells[bit] = (halma_cell){(uint8_t)file, (uint8_t)rank, {0}};
    rules->last_cell = (uint16_t)bit;
    mark(&rules->board, bit);
}

static void build_star(flex_setup *setup, halma_rules *rules) {
    static const uint8_t lengths[HALMA_SPAN] = {1,  2,  3,  4,  13, 12, 11, 10, 9,
                                                10, 11, 12, 13, 4,  3,  2,  1};
    rules->stride = HALMA_STRIDE_256;
    rules->directions = HALMA_SIX_WAYS;
    rules->advancing = 0x17;
    rules->max_landings = 36;
    for (uint32_t rank = 0; rank < HALMA_SPAN; rank++) {
        const uint32_t length = lengths[rank];
        const uint32_t file = HALMA_STAR_TIP_FILE - (length - 1 + rank) / 2;
        const uint32_t bit = rank * HALMA_STRIDE_256 + file - HALMA_STAR_TIP_FILE;
        for (uint32_t i = 0; i < length; i++) {
            add_cell(rules, bit + i, file + i, rank);
        }
        lattice_add_row(setup, rank, HALMA_SPAN, length, bit, (float)(13 - length) / 2);
    }
    lattice_rule_triangle(setup, 0, 12 * LATTICE_ROW_HEIGHT, 12, -1);
    lattice_rule_triangle(setup, 0, 4 * LATTICE_ROW_HEIGHT, 12, 1);
}

static void build_square(flex_setup *setup, halma_rules *rules, uint32_t size) {
    rules->stride = size <= HALMA_STRIDE_64    ? HALMA_STRIDE_64
                    : size <= HALMA_STRIDE_128 ? HALMA_STRIDE_128
                                               : HALMA_STRIDE_256;
    rules->directions = HALMA_EIGHT_WAYS;
    rules->advancing = 0x75;
    rules->max_landings = (uint8_t)((size + 1) / 2 * ((size + 1) / 2) - 1);
    for (uint32_t rank = 0; rank < size; rank++) {
        for (uint32_t file = 0; file < size; file++) {
            add_cell(rules, rank * rules->stride + file, file, rank);
        }
    }
    flex_setup_grid(setup, size, size, rules->stride, FLEX_GRID_CHEQUERED);
}

static void link_cells(halma_rules *rules) {
    for (flex_b256 cells = rules->board; flex_b256_any(cells);) {
        const uint32_t cell = flex_b256_pop(&cells);
        for (uint32_t direction = 0; direction < 8; direction++) {
            const uint32_t beside = halma_along(rules->stride, cell, direction, 1);
            if (rules->directions >> direction & 1 && beside <= rules->last_cell &&
                flex_b256_has(rules->board, beside) && halma_distance(rules, cell, beside) == 1) {
                mark(&rules->open[direction], cell);
            }
        }
    }
}

/* Each of these says whether a cell is in the goal of the army at `seat`, and what it costs. */

static bool rate_star(halma_cell cell, uint32_t seat, int32_t *cost) {
    const int32_t across = cell.file - STAR_MIDDLE;
    const int32_t up = cell.rank - STAR_MIDDLE;
    const int32_t toward[6] = {up, across + up, across, -up, -across - up, -across};
    const int32_t rows = STAR_MIDDLE - toward[seat % 6];
    const int32_t half_cells_aside = abs(toward[(seat + 1) % 6] - toward[(seat + 5) % 6]);
    const int32_t steps = rows > half_cells_aside ? rows : (rows + half_cells_aside) / 2;
    *cost = 10 * steps + half_cells_aside;
    return rows < STAR_CAMP_ROWS;
}

static bool rate_square(const camp_layout *camps, halma_cell cell, uint32_t seat, int32_t *cost) {
    const int32_t files = seat < 2 ? camps->size - 1 - cell.file : cell.file;
    const int32_t ranks = seat % 3 ? cell.rank : camps->size - 1 - cell.rank;
    *cost = 4 * (files + ranks) + 3 * (files > ranks ? files : ranks);
    return (size_t)ranks < strlen(camps->camp_rows) && files < camps->camp_rows[ranks] - '0';
}

static bool rate_facing(const camp_layout *camps, halma_cell cell, uint32_t seat, int32_t *cost) {
    /* Seen from the far side, the goal lies where First's camp does. */
    const int32_t file = seat ? cell.file : camps->size - 1 - cell.file;
    const int32_t rank = seat ? cell.rank : camps->size - 1 - cell.rank;
    if (camps->variant->layout == HALMA_PLATONIC) {
        *cost = 10 * rank;
        return !rank && file > 0 && file < camps->size - 1;
    }
    const bool inside = camps->variant->camp >> (8 * rank + file) & 1;
    *cost = 10 * rank + (inside ? 0 : 2 * abs(file - 4));
    return inside;
}

static void find_goals(halma_rules *rules, const camp_layout *camps) {
    const uint32_t layout = camps->variant->layout;
    for (flex_b256 cells = rules->board; flex_b256_any(cells);) {
        const uint32_t bit = flex_b256_pop(&cells);
        halma_cell *cell = &rules->cells[bit];
        for (uint32_t army = 0; army < rules->armies; army++) {
            const uint32_t seat = (uint32_t)(camps->seats[army] - '0');
            int32_t cost;
            const bool inside = layout == HALMA_STAR     ? rate_star(*cell, seat, &cost)
                                : layout == HALMA_SQUARE ? rate_square(camps, *cell, seat, &cost)
                                                         : rate_facing(camps, *cell, seat, &cost);
            cell->cost[army] = (uint8_t)(cost + (inside ? 0 : OUTSIDE_COST));
            if (inside) {
                mark(&rules->goals[army], bit);
            }
        }
    }
    rules->men = (uint8_t)flex_b256_count(rules->goals[0]);
}

static bool camps_overlap(const halma_rules *rules) {
    flex_b256 all = {{0}};
    for (uint32_t army = 0; army < rules->armies; army++) {
        all = flex_b256_either(all, rules->goals[army]);
    }
    return flex_b256_count(all) != (uint32_t)rules->armies * rules->men;
}

static void add_camps(flex_setup *setup, const halma_rules *rules) {
    for (uint32_t army = 0; army < rules->armies; army++) {
        const int32_t owner = rules->players > 1 ? (int32_t)army : 0;
        flex_b256 camp = {{0}};
        for (flex_b256 goal = rules->goals[army]; flex_b256_any(goal);) {
            mark(&camp, rules->last_cell - flex_b256_pop(&goal));
        }
        setup->calls->add_region(setup, FLEX_REGION_CAMP, owner, camp.words, 4);
        setup->calls->add_region(setup, FLEX_REGION_GOAL, owner, rules->goals[army].words, 4);
    }
}

static void add_colours(flex_setup *setup, const halma_rules *rules) {
    static const struct {
        const char *player, *piece;
        uint32_t colour;
    } colours[FLEX_MAX_PLAYERS] = {
        {"Red", "red piece", FLEX_RED},          {"Blue", "blue piece", FLEX_BLUE},
        {"Green", "green piece", FLEX_GREEN},    {"Yellow", "yellow piece", FLEX_YELLOW},
        {"Purple", "purple piece", FLEX_PURPLE}, {"Orange", "orange piece", FLEX_ORANGE},
    };
    for (uint32_t army = 0; army < rules->armies; army++) {
        flex_setup_piece(setup, rules->players > 1 ? (int32_t)army : 0, colours[army].piece,
                         colours[army].player[0], FLEX_SHAPE_DISC, colours[army].colour);
        if (rules->players > 1) {
            flex_setup_name_player(setup, army, colours[army].player);
        }
    }
}

/* The options that the star and the square share. */
static void read_player_options(flex_setup *setup, halma_rules *rules) {
    rules->players = rules->armies = (uint8_t)flex_setup_option(setup, "players");
    rules->mirror_jumps = flex_setup_option(setup, "jumps");
    rules->symmetric = rules->players <= 2;
    if (rules->players == 1) {
        rules->armies = (uint8_t)(1 + flex_setup_option(setup, "exchange"));
        rules->retreat = flex_setup_option(setup, "retreat");
    } else {
        setup->calls->option_unused(setup, "exchange", "it needs players=1");
        setup->calls->option_unused(setup, "retreat", "it needs players=1");
    }
}

int32_t FLEX_PATH(flex_halma_lay_out)(flex_setup *setup, halma_rules *rules, flex_error *error) {
    static const char *const star_seats[] = {"0", "03", "024", "0134", "01234", "012345"};
    static const char *const camp_rows[] = {"321", "333", "4321", "4432", "54321", "55432"};
    camp_layout camps = {setup->user, "01", "", 8};
    rules->players = rules->armies = 2;
    rules->retreat = true;
    switch (camps.variant->layout) {
    case HALMA_STAR:
        read_player_options(setup, rules);
        camps.seats = star_seats[rules->armies - 1];
        add_colours(setup, rules);
        break;
    case HALMA_SQUARE:
        read_player_options(setup, rules);
        camps.seats = rules->armies == 2 ? "02" : "0123";
        camps.camp_rows = camp_rows[flex_setup_option(setup, "men")];
        camps.size = flex_setup_option(setup, "size");
        add_colours(setup, rules);
        break;
    case HALMA_PLATONIC:
        camps.size = 10;
        rules->mirror_jumps = true;
        break;
    default:
        flex_setup_two_armies(setup);
    }
    if (camps.variant->layout == HALMA_STAR) {
        build_star(setup, rules);
    } else {
        build_square(setup, rules, (uint32_t)camps.size);
    }
    link_cells(rules);
    if (rules->mirror_jumps) {
        halma_clear_lines(rules, (halma_lines *)halma_edges(rules));
    }
    find_goals(rules, &camps);
    if (camps_overlap(rules)) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_OPTION,
            FLEX_PHRASE("camps-overlap", "with men={0}, players={1} and size={2} the camps "
                                         "overlap: choose fewer men or a larger size"),
            flex_number(rules->men).text, flex_number(rules->players).text,
            flex_number(camps.size).text);
    }
    add_camps(setup, rules);
    if (rules->players > 1) {
        flex_setup_button(setup, HALMA_PASS_BUTTON, "pass");
    }
    setup->players = rules->players;
    setup->max_moves =
        (rules->players > 1 ? 1U : rules->armies) * rules->men * (rules->max_landings + 8U);
    return FLEX_OK;
}
