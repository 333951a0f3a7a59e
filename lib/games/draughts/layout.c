/* Describes the board, the buttons and the pieces to the library. */
#include "games/draughts/text.h"

static void add_caption(flex_setup *setup, const char *text, float x, float y) {
    setup->calls->add_caption(
        setup, &(flex_caption){.size = sizeof(flex_caption), .text = text, .x = x, .y = y});
}

/* The library's grids cannot number cells as this board does. Its light cells, which the bitboards
 * leave out, get the bits after the buttons'. */
static void add_10x10_grid(flex_setup *setup, const geometry *grid) {
    const float margin = 0.8F;
    const float bottom = 9;
    uint32_t spare_bit = answer_button(HUFF) + 1;
    for (uint32_t place = 0; place < 100; place++) {
        const uint32_t file = place % 10;
        const uint32_t rank = place / 10;
        const uint32_t cell = cell_at(grid, file, rank);
        const short_text name = name_coordinates(file, rank);
        const flex_site site = {.size = sizeof site,
                                .kind = FLEX_SITE_CELL,
                                .name = name.text,
                                .x = (float)file,
                                .y = bottom - (float)rank,
                                .flags = cell == NO_CELL ? FLEX_SITE_INERT : FLEX_SITE_DARK};
        setup->calls->add_site(setup, cell == NO_CELL ? spare_bit++ : cell, &site);
    }
    for (uint32_t file = 0; file < 10; file++) {
        add_caption(setup, (char[]){(char)('a' + file), '\0'}, (float)file, bottom + margin);
    }
    for (uint32_t rank = 0; rank < 10; rank++) {
        add_caption(setup, name_number(rank + 1).text, -margin, bottom - (float)rank);
    }
}

static void add_grid(flex_setup *setup, const geometry *grid) {
    flex_grid described = {.size = sizeof described,
                           .width = grid->size,
                           .height = grid->size,
                           .stride = 8,
                           .playable = &grid->cells};
    if (!grid->orthogonal) {
        described.flags = grid->cells & A1_COLOUR ? FLEX_GRID_CHEQUERED : FLEX_GRID_CHEQUERED_LIGHT;
    }
    setup->calls->add_grid(setup, &described);
}

/* Kinds 0 and 1 are the players' men, 2 and 3 their kings. */
static void add_pieces(flex_setup *setup, const form *rules) {
    static const char *const names[2][2] = {{"white man", "black man"},
                                            {"white king", "black king"}};
    for (uint32_t kind = 0; kind < 4; kind++) {
        const uint32_t player = kind % 2;
        const uint32_t king = kind / 2;
        const uint32_t colour = colour_of(rules, player);
        flex_setup_piece(setup, (int32_t)player, names[king][colour], "wbWB"[2 * king + colour],
                         king ? FLEX_SHAPE_KING : FLEX_SHAPE_DISC,
                         colour == WHITE ? FLEX_WHITE : FLEX_BLACK);
    }
    flex_setup_name_player(setup, player_of(rules, WHITE), "White");
    flex_setup_name_player(setup, player_of(rules, BLACK), "Black");
}

void flex_draughts_describe(flex_setup *setup, const draughts_config *config) {
    const geometry *grid = &config->rules.grid;
    (is_10x10(grid) ? add_10x10_grid : add_grid)(setup, grid);
    for (uint32_t number = 1; number <= config->squares; number++) {
        setup->calls->label_site(setup, config->cell_of[number], name_number(number).text);
        setup->style |= FLEX_STYLE_PRINT_LABELS;
    }
    if (config->huffing) {
        flex_setup_button(setup, answer_button(ACCEPT), "accept");
        flex_setup_button(setup, answer_button(FORCE), "force");
        flex_setup_button(setup, answer_button(HUFF), "huff");
    }
    add_pieces(setup, &config->rules);
}
