/* The halmas' boards and options. */
#include "games/common/lattice.h"
#include "games/races/halma_jumps.h"

static void add_cell(halma_rules *rules, uint32_t bit, uint32_t file, uint32_t rank) {
    rules->cells[bit] = (halma_cell){(uint8_t)file, (uint8_t)rank, {0}};
    rules->last_cell = (uint16_t)bit;
    halma_mark(&rules->board, bit);
}

/* Each point of the star has `size` rows. */
static void build_star(flex_setup *setup, halma_rules *rules, uint32_t size) {
    const uint32_t ranks = 4 * size + 1;
    const uint32_t side = 3 * size; /* of the two triangles, and also the file of the bottom cell */
    rules->stride = HALMA_STRIDE_256;
    rules->directions = HALMA_SIX_WAYS;
    rules->advancing = 0x17;
    rules->max_landings = 36;
    for (uint32_t rank = 0; rank < ranks; rank++) {
        const uint32_t from_tip = rank < ranks / 2 ? rank : ranks - 1 - rank;
        const uint32_t length = from_tip < size ? from_tip + 1 : ranks - from_tip;
        const uint32_t file = side - (length - 1 + rank) / 2;
        const uint32_t bit = rank * HALMA_STRIDE_256 + file - side;
        for (uint32_t i = 0; i < length; i++) {
            add_cell(rules, bit + i, file + i, rank);
        }
        lattice_add_row(setup, rank, ranks, length, bit, (float)(side + 1 - length) / 2);
    }
    lattice_rule_triangle(setup, 0, (float)side * LATTICE_ROW_HEIGHT, side, -1);
    lattice_rule_triangle(setup, 0, (float)size * LATTICE_ROW_HEIGHT, side, 1);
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
                halma_mark(&rules->open[direction], cell);
            }
        }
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
    const halma_variant *variant = setup->user;
    const char *seats = "01";
    rules->players = rules->armies = 2;
    rules->retreat = rules->steps = true;
    switch (variant->layout) {
    case HALMA_STAR:
        read_player_options(setup, rules);
        seats = star_seats[rules->armies - 1];
        add_colours(setup, rules);
        break;
    case HALMA_SQUARE:
        read_player_options(setup, rules);
        seats = rules->armies == 2 ? "02" : "0123";
        add_colours(setup, rules);
        break;
    case HALMA_PLATONIC:
        rules->mirror_jumps = true;
        break;
    default:
        rules->steps = variant->forward || flex_setup_option(setup, "steps");
        flex_setup_two_armies(setup);
    }
    const uint32_t size =
        variant->layout == HALMA_PLATONIC ? 10 : (uint32_t)flex_setup_option(setup, "size");
    if (variant->layout == HALMA_STAR) {
        build_star(setup, rules, size);
    } else {
        build_square(setup, rules, size);
    }
    link_cells(rules);
    if (rules->mirror_jumps) {
        halma_clear_lines(rules, (halma_lines *)halma_edges(rules));
    }
    if (FLEX_PATH(flex_halma_find_goals)(setup, rules, seats, error) < 0) {
        return FLEX_ERROR_OPTION;
    }
    if (rules->players > 1) {
        flex_setup_button(setup, HALMA_PASS_BUTTON, "pass");
    }
    setup->players = rules->players;
    setup->max_moves =
        (rules->players > 1 ? 1U : rules->armies) * rules->men * (rules->max_landings + 8U);
    return FLEX_OK;
}
