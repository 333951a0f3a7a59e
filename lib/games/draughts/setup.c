/* Turns a row of the table and the options into a configured game. */
#include "games/draughts/weights.h"

static void number_cells(draughts_config *config) {
    uint8_t number = 0;
    for (uint32_t place = 0; place < 64 && config->rules.numbers != UNNUMBERED; place++) {
        const uint32_t cell = place ^ (config->rules.numbers == FROM_A8 ? 56 : 7);
        if (config->rules.cells & flex_bit(cell)) {
            config->number_of[cell] = ++number;
            config->cell_of[number] = (uint8_t)cell;
        }
    }
}

static void place_armies(flex_setup *setup, draughts_config *config) {
    const variant *rules = &config->rules;
    uint64_t camp = UINT64_C(0x0080c0e0f0f8fcfe); /* below a1-h8 */
    if (!rules->corner_start) {
        camp = flex_rectangle(8, (uint32_t)flex_setup_option(setup, "rows"));
        camp = rules->orthogonal ? flex_north(camp) : camp;
    }
    config->start[WHITE] = camp & rules->cells;
    config->start[BLACK] = flex_symmetry(camp, 3, 8, 8) & rules->cells;
}

/* Kings that fly, and faults, multiply the captures. These leave ample room, except that a
 * contrived Turkish board can have more faulty captures than any list holds. Such a board cannot be
 * set up; if play reaches one, the generator leaves out the faults that do not fit. */
static uint32_t bound_moves(const draughts_config *config) {
    if (config->rules.orthogonal) {
        return config->huffing ? FLEX_MAX_MOVES : 2048;
    }
    return config->rules.flying ? 512 : 128;
}

static void describe_board(flex_setup *setup, const draughts_config *config) {
    const variant *rules = &config->rules;
    flex_grid grid = {
        .size = sizeof grid, .width = 8, .height = 8, .stride = 8, .playable = &rules->cells};
    if (!rules->orthogonal) {
        grid.flags = rules->cells == A1_COLOUR ? FLEX_GRID_CHEQUERED : FLEX_GRID_CHEQUERED_LIGHT;
    }
    setup->calls->add_grid(setup, &grid);
    for (uint32_t number = 1; number <= SQUARES && rules->numbers != UNNUMBERED; number++) {
        const char digits[] = {(char)('0' + number / 10), (char)('0' + number % 10), '\0'};
        setup->calls->label_site(setup, config->cell_of[number], digits + (number < 10));
        setup->style |= FLEX_STYLE_PRINT_LABELS;
    }
    if (config->huffing) {
        flex_setup_button(setup, verdict_button(ACCEPT), "accept");
        flex_setup_button(setup, verdict_button(FORCE), "force");
        flex_setup_button(setup, verdict_button(HUFF), "huff");
    }
}

/* Kinds 0 and 1 are the players' men, 2 and 3 their kings. */
static void describe_armies(flex_setup *setup, const variant *rules) {
    static const char *const names[2][2] = {{"white man", "black man"},
                                            {"white king", "black king"}};
    for (uint32_t kind = 0; kind < 4; kind++) {
        const uint32_t player = kind % 2;
        const uint32_t king = kind / 2;
        const uint32_t colour = seat(rules, player);
        flex_setup_piece(setup, (int32_t)player, names[king][colour], "wbWB"[2 * king + colour],
                         king ? FLEX_SHAPE_KING : FLEX_SHAPE_DISC,
                         colour == WHITE ? FLEX_WHITE : FLEX_BLACK);
    }
    flex_setup_name_player(setup, seat(rules, WHITE), "White");
    flex_setup_name_player(setup, seat(rules, BLACK), "Black");
}

int32_t draughts_configure(flex_setup *setup, void *config, flex_error *error) {
    (void)error;
    draughts_config *game = config;
    const variant *row = setup->user;
    game->rules = *row;
    game->giveaway = flex_setup_option(setup, "giveaway");
    game->huffing = flex_setup_option(setup, "huffing");
    if (game->rules.orthogonal) {
        game->rules.crown_at_once = flex_setup_option(setup, "crowning") == 0;
    }
    game->weights = trained_weights[game->rules.plays_like][game->giveaway];
    game->max_moves = bound_moves(game);
    number_cells(game);
    place_armies(setup, game);

    const bool general = game->huffing || game->rules.crown_at_once != row->crown_at_once ||
                         setup->hooks->apply == draughts_apply;
    if (general) {
        setup->hooks = game->rules.double_score ? &general_scored_hooks : &general_hooks;
    }
    setup->state_size = general ? sizeof(judged_board) : sizeof(board);
    setup->compared_size = sizeof(board);
    setup->max_moves = game->max_moves;
    describe_board(setup, game);
    describe_armies(setup, &game->rules);
    draughts_add_fields(setup, game);
    return FLEX_OK;
}
