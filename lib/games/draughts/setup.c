/* Turns a row of the table and the options into a configured game. */
#include "games/draughts/weights.h"

static int32_t resize(geometry *grid, uint32_t size, flex_error *error) {
    if (size % 2) {
        return FLEX_REFUSE(error, FLEX_ERROR_OPTION,
                           FLEX_PHRASE("size-not-even", "`size` must be even, not {0}"),
                           flex_number(size).text);
    }
    if (size != grid->size) {
        grid->cells = (is_10x10(grid) ? A1_COLOUR : grid->cells) & flex_rectangle(size, size);
        grid->centre = flex_translate(flex_rectangle(size - 2, size - 2), 1, 1);
        grid->top_to_bottom = (uint8_t)(8 * (size - 1));
        grid->top_rank = FLEX_RANK_1 << grid->top_to_bottom;
        grid->size = (uint8_t)size;
    }
    return FLEX_OK;
}

/* The federations' counts suit their own board and kings, and a game that is won by capturing. */
static bool keeps_endings(const draughts_config *config, const form *row) {
    return config->rules.grid.size == row->grid.size && config->rules.flying_kings &&
           !config->giveaway && !config->huffing;
}

static int32_t read_options(flex_setup *setup, const form *row, draughts_config *config,
                            flex_error *error) {
    form *rules = &config->rules;
    *rules = *row;
    const int32_t status = resize(&rules->grid, (uint32_t)flex_setup_option(setup, "size"), error);
    config->giveaway = flex_setup_option(setup, "giveaway");
    config->huffing = flex_setup_option(setup, "huffing");
    config->optional_capture = flex_setup_option(setup, "optional-capture");
    rules->priorities = config->optional_capture ? 0 : row->priorities;
    rules->flying_kings = flex_setup_option(setup, "flying-kings");
    rules->men_capture_backward = flex_setup_option(setup, "backward-capture");
    if (rules->grid.orthogonal) {
        rules->crown_at_once = flex_setup_option(setup, "crowning") == 0;
    }
    if (row->endings != NO_ENDINGS) {
        setup->calls->option_default(setup, "drawn-endings",
                                     keeps_endings(config, row) ? "on" : "off");
        rules->drawn_endings = flex_setup_option(setup, "drawn-endings");
    }
    if (rules->grid.size != row->grid.size || rules->flying_kings != row->flying_kings) {
        rules->weights = NO_WEIGHTS;
    }
    if (config->huffing && config->optional_capture) {
        return FLEX_REFUSE(error, FLEX_ERROR_OPTION,
                           FLEX_PHRASE("huffing-or-optional",
                                       "`huffing` punishes a missed capture, which "
                                       "`optional-capture` allows; choose one of them"));
    }
    if (config->huffing && rules->drawn_endings) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_OPTION,
            FLEX_PHRASE(
                "huffing-or-endings",
                "`drawn-endings` counts moves that `huffing` may take back; choose one of them"));
    }
    return status;
}

/* The image of a cell when the board is turned round, which reverses the order of the bits. */
static uint64_t opposite_cell(const geometry *grid, uint32_t cell) {
    return flex_bit(flex_lowest(grid->cells) + flex_highest(grid->cells) - cell);
}

static int32_t place_armies(flex_setup *setup, draughts_config *config, flex_error *error) {
    const form *rules = &config->rules;
    const geometry *grid = &rules->grid;
    const uint32_t rows = rules->corner_start ? 0 : (uint32_t)flex_setup_option(setup, "rows");
    const uint32_t first_row = grid->orthogonal;
    const uint32_t most_rows = grid->size / 2U - 1 - first_row;
    if (rows > most_rows) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_OPTION,
            FLEX_PHRASE(
                "rows-too-many",
                "with `size` {0}, `rows` must be at most {1}, to leave room between the armies"),
            flex_number(grid->size).text, flex_number(most_rows).text);
    }
    for (uint64_t cells = grid->cells; cells;) {
        const uint32_t cell = flex_pop(&cells);
        const uint32_t rank = rank_of(grid, cell);
        if (rules->corner_start ? rank < file_of(grid, cell) : rank - first_row < rows) {
            config->start[WHITE] |= flex_bit(cell);
            config->start[BLACK] |= opposite_cell(grid, cell);
        }
    }
    return FLEX_OK;
}

static void number_cells(draughts_config *config) {
    const geometry *grid = &config->rules.grid;
    const uint32_t area = (uint32_t)grid->size * grid->size;
    for (uint32_t place = 0; place < area && config->rules.numbers != UNNUMBERED; place++) {
        const uint32_t read = config->rules.numbers == FROM_TOP_LEFT ? place : area - 1 - place;
        const uint32_t cell = cell_at(grid, read % grid->size, grid->size - 1 - read / grid->size);
        if (cell != NO_CELL) {
            config->number_of[cell] = ++config->squares;
            config->cell_of[config->squares] = (uint8_t)cell;
        }
    }
}

/* A man is worth more away from the sides, on guard at home, and in the enemy's half. */
static void value_squares(draughts_config *config) {
    const geometry *grid = &config->rules.grid;
    for (uint64_t cells = grid->cells; cells;) {
        const uint32_t cell = flex_pop(&cells);
        const uint32_t file = file_of(grid, cell);
        const uint32_t rank = rank_of(grid, cell);
        const uint32_t from_side = 2 * file < grid->size ? file : grid->size - 1 - file;
        const uint32_t advance = 2 * rank < grid->size ? 0 : rank + 1 - grid->size / 2U;
        const uint32_t value =
            (from_side < 3 ? from_side : 3) + (rank ? 0 : 3) + advance * (advance + 1) / 2;
        for (uint32_t bit = 0; bit < SQUARE_BITS; bit++) {
            config->square_values[WHITE][bit] |= value >> bit & 1 ? flex_bit(cell) : 0;
            config->square_values[BLACK][bit] |= value >> bit & 1 ? opposite_cell(grid, cell) : 0;
        }
    }
}

/* Kings that fly, and captures that no priority weeds out, multiply the moves. These bounds leave
 * ample room, but a contrived board can have more captures than any list holds. Such a board cannot
 * be set up; if play reaches one, the generator leaves out the moves that do not fit. */
static uint32_t bound_moves(const draughts_config *config) {
    const bool any_capture = config->huffing || config->optional_capture;
    if (config->rules.grid.orthogonal) {
        return any_capture ? FLEX_MAX_MOVES : 2048;
    }
    if (is_10x10(&config->rules.grid)) {
        return any_capture ? FLEX_MAX_MOVES : 512;
    }
    return config->rules.flying_kings ? 512 : 128;
}

/* Whether the hooks that were compiled for the game's row can play it with these options. */
static bool fits_row(const draughts_config *config, const form *row) {
    const form *rules = &config->rules;
    return !config->huffing && !config->optional_capture && rules->grid.size == row->grid.size &&
           rules->flying_kings == row->flying_kings &&
           rules->men_capture_backward == row->men_capture_backward &&
           rules->crown_at_once == row->crown_at_once &&
           (row->drawn_endings || !rules->drawn_endings);
}

int32_t flex_draughts_configure(flex_setup *setup, draughts_config *config,
                                const flex_hooks *general, flex_error *error) {
    const form *row = setup->user;
    int32_t status = read_options(setup, row, config, error);
    if (status != FLEX_OK || (status = place_armies(setup, config, error)) != FLEX_OK) {
        return status;
    }
    config->weights = trained_weights[config->rules.weights][config->giveaway];
    config->max_moves = bound_moves(config);
    config->hooks = fits_row(config, row) ? setup->hooks : general;
    number_cells(config);
    value_squares(config);

    setup->hooks = config->hooks;
    setup->state_size =
        config->hooks == general || row->drawn_endings ? sizeof(full_state) : sizeof(board);
    setup->compared_size = sizeof(board);
    setup->max_moves = config->max_moves;
    flex_draughts_describe(setup, config);
    flex_draughts_add_fields(setup, config);
    return FLEX_OK;
}
