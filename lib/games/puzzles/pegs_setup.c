/* Peg solitaire's boards and options, and the invariants that follow from them. */
#include "games/common/lattice.h"
#include "games/puzzles/pegs.h"

static const struct {
    const char *name;
    const char *hole;
    uint64_t holes;
    uint32_t side;
} boards[] = {
    [PEG_ENGLISH] = {"english", "d4", UINT64_C(0x001c1c7f7f7f1c1c), 7},
    [PEG_FRENCH] = {"french", "c1", UINT64_C(0x001c3e7f7f7f3e1c), 7},
    [PEG_SQUARE] = {"square", "a1", UINT64_C(0x00003f3f3f3f3f3f), 6},
    [PEG_TRIANGLE] = {"triangle", "a5", UINT64_C(0x0000000103070f1f), 5},
};

static void draw_board(flex_setup *setup, const peg_rules *rules) {
    const uint32_t side = rules->side;
    if (rules->shape == PEG_TRIANGLE) {
        for (uint32_t row = 0; row < side; row++) {
            lattice_add_row(setup, row, side, side - row, 8 * row, (float)row / 2);
        }
        lattice_rule_triangle(setup, 0, (float)(side - 1) * LATTICE_ROW_HEIGHT, side - 1, -1);
    } else {
        const flex_grid grid = {sizeof grid,     side, side,          8,
                                FLEX_GRID_HOLES, 0,    &rules->board, NULL};
        setup->calls->add_grid(setup, &grid);
    }
    flex_setup_piece(setup, 0, "peg", 'X', FLEX_SHAPE_PEG, FLEX_WOOD);
    if (rules->fresh_peg) {
        flex_setup_piece(setup, 0, "peg that has just jumped", 'O', FLEX_SHAPE_MARKED, FLEX_WOOD);
    }
}

/* Colours the diagonals with three colours in turn. A jump that crosses them touches each colour
 * once, so any two colours together keep their parity. Jumps along a diagonal spoil its colouring.
 */
static void find_classes(peg_rules *rules) {
    for (uint64_t holes = rules->board; holes;) {
        const uint32_t cell = flex_pop(&holes);
        const uint32_t rising = (cell % 8 + 2 * (cell / 8)) % 3;
        const uint32_t falling = (cell % 8 + cell / 8) % 3;
        for (uint32_t omitted = 0; omitted < 2; omitted++) {
            const bool crosses_rising = rules->directions <= 6 && rising != omitted;
            const bool crosses_falling = rules->directions <= 4 && falling != omitted;
            rules->colours[omitted] |= (uint64_t)crosses_rising << cell;
            rules->colours[2 + omitted] |= (uint64_t)crosses_falling << cell;
        }
    }
    if (rules->goal) {
        rules->classes = 1U << peg_class(rules, rules->goal);
        return;
    }
    for (uint64_t holes = rules->board; holes;) {
        rules->classes |= 1U << peg_class(rules, flex_bit(flex_pop(&holes)));
    }
}

static void find_landmarks(peg_rules *rules) {
    const uint64_t board = rules->board;
    rules->corners = board;
    for (uint32_t direction = 0; direction < rules->directions; direction += 2) {
        const int32_t step = peg_step(direction);
        rules->corners &= ~(flex_shift(board, step) & flex_shift(board, -step));
    }
    const uint32_t middle = rules->shape == PEG_TRIANGLE ? 1 : rules->side / 2;
    uint64_t near = rules->goal ? rules->goal : flex_bit(9 * middle);
    for (uint32_t ring = 0; ring < PEG_RINGS; ring++) {
        rules->far[ring] = board & ~near;
        near |= flex_adjacent(near);
    }
    for (uint32_t which = 0; which < (rules->shape == PEG_TRIANGLE ? 6U : 8U); which++) {
        rules->symmetries |= (uint32_t)(peg_image(rules, rules->goal, which) == rules->goal)
                             << which;
    }
}

int32_t FLEX_PATH(flex_pegs_configure)(flex_setup *setup, void *config, flex_error *error) {
    peg_rules *rules = config;
    rules->shape = (uint32_t)flex_setup_option(setup, "board");
    rules->name = boards[rules->shape].name;
    rules->board = boards[rules->shape].holes;
    rules->side = boards[rules->shape].side;
    rules->fresh_peg = flex_setup_option(setup, "fresh-peg");
    if (rules->shape == PEG_TRIANGLE) {
        setup->calls->option_unused(setup, "diagonal", "board=triangle has its own six directions");
        rules->directions = 6;
    } else {
        rules->directions = flex_setup_option(setup, "diagonal") ? 8 : 4;
    }
    draw_board(setup, rules);

    if (setup->calls->option_text(setup, "pegs")) {
        if (setup->calls->option_text(setup, "hole")) {
            return FLEX_REFUSE(
                error, FLEX_ERROR_OPTION,
                FLEX_PHRASE("hole-and-pegs",
                            "hole and pegs cannot go together: each sets up the whole board"));
        }
        rules->start = option_cells(setup, "pegs");
    } else {
        setup->calls->option_default(setup, "hole", boards[rules->shape].hole);
        rules->start = rules->board & ~option_cells(setup, "hole");
    }
    rules->goal = option_cells(setup, "goal");
    if (rules->goal) {
        flex_setup_region(setup, FLEX_REGION_GOAL, 0, rules->goal);
    }
    find_classes(rules);
    find_landmarks(rules);

    setup->state_size = sizeof(peg_state);
    /* Three holes in a row allow one jump at most. */
    setup->max_moves = flex_count(rules->board) * rules->directions / 2;
    setup->max_plies = flex_count(rules->board) - 2;
    return FLEX_OK;
}
