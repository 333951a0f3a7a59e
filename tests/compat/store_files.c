/* Stores what a release's client reads: a record of every game, a small table where there can be
 * one, and samples of the other formats. usage: store_files FOLDER, in which tables/ and knowledge/
 * exist */
#include <flex/flex.h>

#include <stdio.h>

enum { PLIES = 150, LARGEST_TABLE = 2048, ATTEMPTS = 200 };

static flex_error error = FLEX_INIT(flex_error);
static const char *folder = ".";

/* It lasts until the next call. */
static const char *path_of(const char *part, const char *name, const char *ending) {
    static char path[FLEX_MAX_TEXT];
    (void)snprintf(path, sizeof path, "%s/%s%s%s", folder, part, name, ending);
    return path;
}

/* A random game, stopped one move before its end. */
static void play(flex_game *game, uint64_t seed) {
    flex_move move;
    flex_game_reset(game, &error);
    while (flex_game_plies(game) < PLIES &&
           flex_game_random_move(game, &seed, &move, NULL) == FLEX_OK) {
        flex_game_play(game, move, &error);
    }
    flex_game_undo(game, 1, &error);
}

/* Plays games until one stops where the table is small. */
static int32_t store_table(flex_solver *solver, flex_game *game, const char *path) {
    const flex_solve_settings settings = {
        .size = sizeof settings, .nodes = 2000, .method = FLEX_SOLVER_RETROGRADE};
    flex_value value = FLEX_INIT(flex_value);
    for (uint64_t seed = 0; seed < ATTEMPTS; seed++) {
        play(game, seed);
        flex_solver_clear(solver, NULL);
        const int64_t bytes = flex_solver_run(solver, game, &settings, &value, NULL, NULL) < 0
                                  ? -1
                                  : flex_solver_save(solver, NULL, 0, NULL);
        if (bytes > 0 && bytes <= LARGEST_TABLE) {
            flex_solver_save_file(solver, path, &error);
            return value.result;
        }
    }
    return FLEX_RESULT_NONE;
}

static void describe_observation(const flex_game *game, uint32_t layout, char *text) {
    static uint8_t bytes[1 << 16];
    const int32_t count = flex_game_observe(game, layout, NULL, 0, bytes, sizeof bytes, &error);
    uint32_t hash = 0;
    for (int32_t i = 0; i < count; i++) {
        hash = hash * 31 + bytes[i] + 1;
    }
    (void)snprintf(text, FLEX_MAX_TEXT, "%d bytes, hash %u", (int)count, (unsigned)hash);
}

static void describe(flex_record *record, const flex_game *game, int32_t table_result) {
    char text[FLEX_MAX_TEXT];
    flex_game_position_at(game, 0, text, sizeof text, &error);
    flex_record_set_tag(record, "Start", text, &error);
    flex_game_position(game, text, sizeof text, &error);
    flex_record_set_tag(record, "Position", text, &error);
    flex_site site = FLEX_INIT(flex_site);
    size_t length = 0;
    for (uint32_t id = 0; flex_game_site(game, id, &site, NULL) == FLEX_OK; id++) {
        length +=
            (size_t)snprintf(text + length, sizeof text - length, id ? " %s" : "%s", site.name);
    }
    flex_record_set_tag(record, "Sites", text, &error);
    describe_observation(game, FLEX_LAYOUT_1, text);
    flex_record_set_tag(record, "Observation", text, &error);
    describe_observation(game, FLEX_LAYOUT_2, text);
    flex_record_set_tag(record, "Planes", text, &error);
    (void)snprintf(text, sizeof text, "%d", (int)table_result);
    flex_record_set_tag(record, "TableResult", table_result == FLEX_RESULT_NONE ? NULL : text,
                        &error);
    flex_record_add_note(record, 1, FLEX_NOTE_GLYPH, "!?", &error);
    flex_record_add_note(record, 1, FLEX_NOTE_COMMENT, "a \"random\"\nmove", &error);
}

/* A start option, a variation with a note, a clock and a resignation. */
static void store_tree(flex_context *context, flex_record_writer *writer) {
    flex_game *game = flex_game_new(context, "tic-tac-toe:start=.../.X./..._1", &error);
    flex_record *record = flex_record_new(game, &error);
    const int32_t last = flex_record_add_line(record, FLEX_ROOT_NODE, "a2 a1", &error);
    const int32_t other = flex_record_add_line(record, FLEX_ROOT_NODE, "a1 c3", &error);
    flex_record_add_node_note(record, (uint32_t)last, FLEX_NOTE_COMMENT, "[%clk 0:04:58]", &error);
    flex_record_add_node_note(record, (uint32_t)other, FLEX_NOTE_COMMENT, "a draw", &error);
    flex_record_set_result(record, 0, &error);
    flex_record_set_termination(record, FLEX_TERMINATION_RESIGNATION, &error);
    flex_record_writer_add(writer, record, &error);
    flex_record_free(record);
    flex_game_free(game);
}

static void store_network(flex_context *context, const char *id) {
    flex_game *game = flex_game_new(context, id, &error);
    const flex_train_settings settings = {.size = sizeof settings,
                                          .games = 20,
                                          .hidden = 16,
                                          .max_bytes = 8000,
                                          .checkpoint = path_of("knowledge/", id, ".net")};
    flex_trainer *trainer = flex_trainer_new(game, NULL, &settings, &error);
    flex_trainer_run(trainer, &error);
    flex_trainer_free(trainer);
    flex_game_free(game);
}

static void store_book(flex_context *context, const char *id, uint32_t solve) {
    flex_game *game = flex_game_new(context, id, &error);
    const flex_book_settings settings = {.size = sizeof settings,
                                         .positions = 8,
                                         .nodes = solve ? 4 : 1000,
                                         .solve = solve,
                                         .checkpoint = path_of("knowledge/", id, ".book")};
    flex_book_free(flex_book_grow(game, NULL, &settings, NULL, &error));
    flex_game_free(game);
}

static void store_tablebase(flex_context *context, const char *id, uint32_t pieces) {
    flex_game *game = flex_game_new(context, id, &error);
    flex_tablebase_free(
        flex_tablebase_build(game, pieces, path_of("knowledge/", id, ""), NULL, NULL, &error));
    flex_game_free(game);
}

/* The analysis is stopped after so many nodes. */
static void store_checkpoint(flex_solver *solver, flex_context *context, const char *id,
                             uint64_t nodes) {
    char name[FLEX_MAX_TEXT];
    (void)snprintf(name, sizeof name, "%s:size=5", id);
    flex_game *game = flex_game_new(context, name, &error);
    const flex_solve_settings settings = {.size = sizeof settings,
                                          .nodes = nodes,
                                          .method = FLEX_SOLVER_BITWISE,
                                          .checkpoint = path_of("knowledge/", id, ".work")};
    flex_value value = FLEX_INIT(flex_value);
    flex_solver_run(solver, game, &settings, &value, NULL, &error);
    flex_game_free(game);
}

static void store_knowledge(flex_solver *solver, flex_context *context) {
    store_network(context, "kono");
    store_network(context, "english-draughts");
    store_book(context, "kono", 0);
    store_book(context, "tic-tac-toe", 1);
    store_tablebase(context, "english-draughts", 3);
    store_tablebase(context, "kono", 3);
    store_checkpoint(solver, context, "crossing", 20000);
    store_checkpoint(solver, context, "forward-halma", 8000);
}

int main(int count, char **arguments) {
    char path[FLEX_MAX_TEXT];
    folder = count > 1 ? arguments[1] : folder;
    (void)snprintf(path, sizeof path, "%s/games.flex", folder);
    const flex_writer_settings settings = {.size = sizeof settings, .path = path};
    flex_context *context = flex_context_new(NULL, &error);
    flex_solver *solver = flex_solver_new(context, 0, &error);
    flex_record_writer *writer = flex_record_writer_new(context, &settings, &error);
    flex_entry entry = FLEX_INIT(flex_entry);
    for (uint32_t i = 0; !error.code && flex_catalogue_entry(context, i, &entry, NULL) == FLEX_OK;
         i++) {
        flex_game *game = flex_game_new(context, entry.id, &error);
        const int32_t table_result =
            store_table(solver, game, path_of("tables/", entry.id, ".table"));
        flex_record *record = flex_record_new(game, &error);
        describe(record, game, table_result);
        flex_record_writer_add(writer, record, &error);
        flex_record_free(record);
        flex_game_free(game);
    }
    store_tree(context, writer);
    store_knowledge(solver, context);
    if (error.code || flex_record_writer_finish(writer, &error) < 0) {
        puts(error.message);
    }
    flex_record_writer_free(writer);
    flex_solver_free(solver);
    flex_context_free(context);
    return error.code != FLEX_OK;
}
