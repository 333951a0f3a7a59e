/* The target for saved solver tables, which are laid out in docs/solving.md. */
#include "fuzz.h"

enum { MEMORY = 1 << 20, MOST_BYTES = 1 << 16, AT_WORDS = 12, AT_COUNT = 16, AT_NAME_LENGTH = 32 };
enum { AT_NAME = 36, SUM = 4, CELL = 4, TABLES = 4 };

typedef struct table {
    size_t count;
    uint8_t bytes[MOST_BYTES];
} table;

/* Games that end and that do not, with and without draws, symmetry and scores. */
static const char *const names[TABLES] = {"cellular-automata", "hexapawn", "tic-tac-toe",
                                          "mini-mill-1"};

static const table *sound_table(flex_context *home, const flex_game *game, size_t index) {
    static table tables[TABLES];
    table *made = &tables[index];
    if (!made->count) {
        const flex_solve_settings settings = {.size = sizeof settings,
                                              .method = FLEX_SOLVER_RETROGRADE};
        flex_value value = FLEX_INIT(flex_value);
        flex_solver *solver = flex_solver_new(home, 0, &fuzz_error);
        REQUIRE(flex_solver_run(solver, game, &settings, &value, NULL, &fuzz_error) == FLEX_OK);
        made->count = (size_t)flex_solver_save(solver, made->bytes, MOST_BYTES, &fuzz_error);
        REQUIRE(made->count <= MOST_BYTES);
        flex_solver_free(solver);
    }
    return made;
}

static void damage(table *made, fuzz_input edits) {
    enum { HEADER_BYTE, ANY_BYTE, CELLS, SAME_KEYS, FEWER_RECORDS, CUT, EDIT_KINDS };
    const size_t first = AT_NAME + made->bytes[AT_NAME_LENGTH] + SUM;
    const size_t width = made->bytes[AT_WORDS] * (size_t)8 + CELL;
    const size_t records = (made->count - first - SUM) / width;
    uint8_t *body = made->bytes + first;
    while (edits.count >= 4) {
        const uint8_t edit = take_byte(&edits);
        const size_t extra = edit / EDIT_KINDS;
        size_t at = take_byte(&edits);
        at |= (size_t)take_byte(&edits) << 8;
        const uint8_t argument = take_byte(&edits);
        switch (edit % EDIT_KINDS) {
        case HEADER_BYTE:
            made->bytes[at % first] = argument;
            break;
        case ANY_BYTE:
            body[at % (records * width)] = argument;
            break;
        case CELLS:
            for (size_t i = at % records; i < records; i += 1 + extra / CELL) {
                body[(i + 1) * width - CELL + extra % CELL] = argument;
            }
            break;
        case SAME_KEYS:
            for (size_t i = at % records + 1; i < records && i <= at % records + argument; i++) {
                memcpy(body + i * width, body + (i - 1) * width, width - CELL);
            }
            break;
        case FEWER_RECORDS:
            put_number(made->bytes + AT_COUNT, (uint32_t)(at % records));
            made->count = first + at % records * width + SUM;
            break;
        default:
            made->count = at % (made->count + 2) % MOST_BYTES;
        }
    }
}

/* But for the game's name, which is written back in full, and so the checksums. */
static void require_same_when_saved(const flex_solver *solver, const uint8_t *loaded,
                                    size_t count) {
    static uint8_t saved[MOST_BYTES + FLEX_MAX_TEXT];
    REQUIRE(count > AT_NAME);
    const int64_t size = flex_solver_save(solver, saved, sizeof saved, &fuzz_error);
    const size_t first[] = {AT_NAME + loaded[AT_NAME_LENGTH] + SUM,
                            AT_NAME + saved[AT_NAME_LENGTH] + SUM};
    REQUIRE(size > 0 && (size_t)size - first[1] == count - first[0]);
    REQUIRE(!memcmp(saved, loaded, AT_NAME_LENGTH));
    REQUIRE(!memcmp(saved + first[1], loaded + first[0], count - first[0] - SUM));
}

/* A byte for the game, one for what to solve and an opening; then either `=` and a file, or another
 * byte and edits to a sound table. The checksums are made to fit unless that byte is `!`. */
bool fuzz_tables(flex_context *home, fuzz_input input) {
    static table made;
    const size_t index = take_byte(&input) % TABLES;
    const uint32_t wanted = take_byte(&input) % 64;
    flex_game *game = flex_game_new(home, names[index], &fuzz_error);
    made = *sound_table(home, game, index);
    take_opening(game, &input);
    const uint8_t mode = take_byte(&input);
    if (mode == '=') {
        made.count = input.count < MOST_BYTES ? input.count : MOST_BYTES;
        memcpy(made.bytes, input.bytes, made.count);
    } else {
        damage(&made, input);
    }
    const size_t header = AT_NAME + made.bytes[AT_NAME_LENGTH];
    if (mode != '!' && made.count >= header + SUM) {
        put_checksum(made.bytes, header);
        put_checksum(made.bytes, made.count - SUM);
    }
    uint8_t *exact = malloc(made.count + !made.count);
    REQUIRE(exact);
    memcpy(exact, made.bytes, made.count);
    flex_solver *solver = flex_solver_new(home, MEMORY, &fuzz_error);
    const bool accepted = flex_solver_load(solver, game, exact, made.count, &fuzz_error) == FLEX_OK;
    if (accepted) {
        require_same_when_saved(solver, exact, made.count);
        exercise_solver(solver, game, FLEX_SOLVER_AUTO, wanted);
        exercise_solver(solver, game, FLEX_SOLVER_RETROGRADE, wanted);
    } else {
        require_refusal(NULL);
    }
    free(exact);
    flex_solver_free(solver);
    flex_game_free(game);
    return accepted;
}
