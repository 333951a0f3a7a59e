/* The halmas' camps and goals, and how far each cell is from them. */
#include "games/races/halma.h"

/* A piece outside its goal costs this much more, so that each goal cell beats every other cell. */
enum { OUTSIDE_COST = 18 };

/* No more moves than FLEX_MAX_MOVES on any board, and no more pieces than pyramid.c can pack. */
enum { LARGEST_CAMP = 24, LARGEST_FORWARD_CAMP = 15, PLATONIC_CAMP = 8 };

/* Each of these says whether a cell is in the usual goal of the army at `seat`, and what it costs.
 */

static bool rate_star(const halma_rules *rules, halma_cell cell, uint32_t seat, int32_t *cost) {
    const int32_t middle = halma_ranks(rules) / 2;
    const int32_t across = cell.file - middle;
    const int32_t up = cell.rank - middle;
    const int32_t toward[6] = {up, across + up, across, -up, -across - up, -across};
    const int32_t rows = middle - toward[seat % 6];
    const int32_t half_cells_aside = abs(toward[(seat + 1) % 6] - toward[(seat + 5) % 6]);
    const int32_t steps = rows > half_cells_aside ? rows : (rows + half_cells_aside) / 2;
    *cost = 10 * steps + half_cells_aside;
    return rows < middle / 2;
}

/* `camp_rows` has the men in each row from the corner. */
static bool rate_square(const halma_rules *rules, const char *camp_rows, halma_cell cell,
                        uint32_t seat, int32_t *cost) {
    const int32_t last = halma_ranks(rules) - 1;
    const int32_t files = seat < 2 ? last - cell.file : cell.file;
    const int32_t ranks = seat % 3 ? cell.rank : last - cell.rank;
    *cost = 4 * (files + ranks) + 3 * (files > ranks ? files : ranks);
    return (size_t)ranks < strlen(camp_rows) && files < camp_rows[ranks] - '0';
}

static bool rate_facing(const halma_rules *rules, const halma_variant *variant, halma_cell cell,
                        uint32_t seat, int32_t *cost) {
    /* Seen from the far side, the goal lies where First's camp does. */
    const int32_t size = halma_ranks(rules);
    const int32_t file = seat ? cell.file : size - 1 - cell.file;
    const int32_t rank = seat ? cell.rank : size - 1 - cell.rank;
    if (variant->layout == HALMA_PLATONIC) {
        *cost = 10 * rank;
        return !rank && file > 0 && file < size - 1;
    }
    /* On an odd board, a wedge from a1 to the other corner would reach the centre. */
    const int32_t first = (int32_t)variant->first_file;
    const int32_t last = (size - 1 - !first) / 2 * 2;
    const bool inside = (file + rank) % 2 == 0 && file - rank >= first && file + rank <= last;
    *cost = 10 * rank + (inside ? 0 : 2 * abs(file - size / 2));
    return inside;
}

static void find_usual_goal(flex_setup *setup, halma_rules *rules, uint32_t army, uint32_t seat) {
    static const char *const camp_rows[] = {"321", "333", "4321", "4432", "54321", "55432"};
    const halma_variant *variant = setup->user;
    const char *rows =
        variant->layout == HALMA_SQUARE ? camp_rows[flex_setup_option(setup, "men")] : "";
    for (flex_b256 cells = rules->board; flex_b256_any(cells);) {
        const uint32_t bit = flex_b256_pop(&cells);
        halma_cell *cell = &rules->cells[bit];
        int32_t cost;
        const bool inside = variant->layout == HALMA_STAR ? rate_star(rules, *cell, seat, &cost)
                            : variant->layout == HALMA_SQUARE
                                ? rate_square(rules, rows, *cell, seat, &cost)
                                : rate_facing(rules, variant, *cell, seat, &cost);
        cell->cost[army] = (uint8_t)(cost + (inside ? 0 : OUTSIDE_COST));
        if (inside) {
            halma_mark(&rules->goals[army], bit);
        }
    }
}

/* Turns a cell clockwise to the next seat. */
static uint32_t at_next_seat(const halma_rules *rules, uint32_t layout, uint32_t bit) {
    const int32_t file = rules->cells[bit].file;
    const int32_t rank = rules->cells[bit].rank;
    const int32_t last = halma_ranks(rules) - 1;
    if (layout == HALMA_STAR) {
        return (uint32_t)((last - file) * rules->stride + file + rank - last / 2 -
                          rules->cells[0].file);
    }
    return layout == HALMA_SQUARE ? (uint32_t)((last - file) * rules->stride + rank)
                                  : rules->last_cell - bit;
}

/* A cell costs its way to the nearest cell of the goal, and to the one furthest from the camp. */
static void rate_given_goal(halma_rules *rules, uint32_t army) {
    const flex_b256 goal = rules->goals[army];
    uint32_t deepest = flex_b256_select(goal, 0);
    for (flex_b256 rest = goal; flex_b256_any(rest);) {
        const uint32_t cell = flex_b256_pop(&rest);
        if (halma_distance(rules, cell, rules->last_cell - cell) >
            halma_distance(rules, deepest, rules->last_cell - deepest)) {
            deepest = cell;
        }
    }
    for (flex_b256 cells = rules->board; flex_b256_any(cells);) {
        const uint32_t cell = flex_b256_pop(&cells);
        int32_t nearest = HALMA_SPAN;
        for (flex_b256 rest = goal; flex_b256_any(rest);) {
            const int32_t distance = halma_distance(rules, cell, flex_b256_pop(&rest));
            nearest = distance < nearest ? distance : nearest;
        }
        rules->cells[cell].cost[army] =
            (uint8_t)(7 * nearest + 3 * halma_distance(rules, cell, deepest) +
                      (nearest ? OUTSIDE_COST : 0));
    }
}

static void find_given_goal(halma_rules *rules, uint32_t layout, flex_b256 camp, uint32_t army,
                            uint32_t seat) {
    while (flex_b256_any(camp)) {
        uint32_t cell = flex_b256_pop(&camp);
        for (uint32_t turn = 0; turn < seat; turn++) {
            cell = at_next_seat(rules, layout, cell);
        }
        halma_mark(&rules->goals[army], rules->last_cell - cell);
    }
    rate_given_goal(rules, army);
}

/* Also notes where the camp spoils the board's symmetry. */
static int32_t check_given_camp(halma_rules *rules, const halma_variant *variant, flex_b256 camp,
                                flex_error *error) {
    const uint32_t men = flex_b256_count(camp);
    const uint32_t most = variant->forward ? LARGEST_FORWARD_CAMP : LARGEST_CAMP;
    if (men > most) {
        return FLEX_REFUSE(error, FLEX_ERROR_OPTION,
                           FLEX_PHRASE("camp-too-large", "a camp has at most {0} cells"),
                           flex_number(most).text);
    }
    for (flex_b256 rest = camp; flex_b256_any(rest);) {
        const uint32_t bit = flex_b256_pop(&rest);
        const halma_cell cell = rules->cells[bit];
        if (flex_b256_has(camp, rules->last_cell - bit)) {
            return FLEX_REFUSE(
                error, FLEX_ERROR_OPTION,
                FLEX_PHRASE("camp-overlaps-goal",
                            "the camp overlaps its goal, which is the camp turned half a turn"));
        }
        if (variant->forward && (cell.file + cell.rank) % 2) {
            return FLEX_REFUSE(error, FLEX_ERROR_OPTION,
                               FLEX_PHRASE("dark-cells-only", "pieces stand on dark cells only"));
        }
        if (variant->layout == HALMA_PLATONIC &&
            (men != PLATONIC_CAMP || !cell.file || cell.file == halma_ranks(rules) - 1)) {
            return FLEX_REFUSE(
                error, FLEX_ERROR_OPTION,
                FLEX_PHRASE("platonic-camp", "the camp must be eight cells of files b to i"));
        }
        rules->symmetric = rules->symmetric && flex_b256_has(camp, halma_image(rules, bit));
    }
    return FLEX_OK;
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
            halma_mark(&camp, rules->last_cell - flex_b256_pop(&goal));
        }
        setup->calls->add_region(setup, FLEX_REGION_CAMP, owner, camp.words, 4);
        setup->calls->add_region(setup, FLEX_REGION_GOAL, owner, rules->goals[army].words, 4);
    }
}

int32_t FLEX_PATH(flex_halma_find_goals)(flex_setup *setup, halma_rules *rules, const char *seats,
                                         flex_error *error) {
    const halma_variant *variant = setup->user;
    uint64_t given[FLEX_SITE_WORDS] = {0};
    rules->usual_camps = !flex_setup_cells(setup, "camp", given);
    const flex_b256 camp = {{given[0], given[1], given[2], given[3]}};
    if (check_given_camp(rules, variant, camp, error) < 0) {
        return FLEX_ERROR_OPTION;
    }
    if (!rules->usual_camps && variant->layout == HALMA_SQUARE) {
        setup->calls->option_unused(setup, "men", "`camp` gives the number of pieces");
    }
    for (uint32_t army = 0; army < rules->armies; army++) {
        const uint32_t seat = (uint32_t)(seats[army] - '0');
        if (rules->usual_camps) {
            find_usual_goal(setup, rules, army, seat);
        } else {
            find_given_goal(rules, variant->layout, camp, army, seat);
        }
    }
    rules->men = (uint8_t)flex_b256_count(rules->goals[0]);
    if (camps_overlap(rules)) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_OPTION,
            rules->usual_camps
                ? FLEX_PHRASE("camps-overlap", "with men={0}, players={1} and size={2} the camps "
                                               "overlap: choose fewer men or a larger size")
                : FLEX_PHRASE("given-camps-overlap", "with players={1} the camps overlap"),
            flex_number(rules->men).text, flex_number(rules->players).text,
            flex_number(halma_ranks(rules)).text);
    }
    add_camps(setup, rules);
    return FLEX_OK;
}
