/* Stores what a release's client reads: a record of every game, and a small table where there can
 * be one. usage: store_files FOLDER, in which tables/ exists */
#include <flex/flex.h>

#include <stdio.h>

enum { PLIES = 150, LARGEST_TABLE = 2048, ATTEMPTS = 200 };

static flex_error error = FLEX_INIT(flex_error);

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

static void describe_observation(const flex_game *game, char *text) {
    static uint8_t bytes[1 << 16];
    const int32_t count =
        flex_game_observe(game, FLEX_LAYOUT_1, NULL, 0, bytes, sizeof bytes, &error);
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
    describe_observation(game, text);
    flex_record_set_tag(record, "Observation", text, &error);
    (void)snprintf(text, sizeof text, "%d", (int)table_result);
    flex_record_set_tag(record, "TableResult", table_result == FLEX_RESULT_NONE ? NULL : text,
                        &error);
    flex_record_add_note(record, 1, FLEX_NOTE_GLYPH, "!?", &error);
    flex_record_add_note(record, 1, FLEX_NOTE_COMMENT, "a \"random\"\nmove", &error);
}

int main(int count, char **arguments) {
    char path[FLEX_MAX_TEXT];
    (void)snprintf(path, sizeof path, "%s/games.flex", count > 1 ? arguments[1] : ".");
    const flex_writer_settings settings = {.size = sizeof settings, .path = path};
    flex_context *context = flex_context_new(NULL, &error);
    flex_solver *solver = flex_solver_new(context, 0, &error);
    flex_record_writer *writer = flex_record_writer_new(context, &settings, &error);
    flex_entry entry = FLEX_INIT(flex_entry);
    for (uint32_t i = 0; !error.code && flex_catalogue_entry(context, i, &entry, NULL) == FLEX_OK;
         i++) {
        flex_game *game = flex_game_new(context, entry.id, &error);
        (void)snprintf(path, sizeof path, "%s/tables/%s.table", count > 1 ? arguments[1] : ".",
                       entry.id);
        const int32_t table_result = store_table(solver, game, path);
        flex_record *record = flex_record_new(game, &error);
        describe(record, game, table_result);
        flex_record_writer_add(writer, record, &error);
        flex_record_free(record);
        flex_game_free(game);
    }
    if (error.code || flex_record_writer_finish(writer, &error) < 0) {
        puts(error.message);
    }
    flex_record_writer_free(writer);
    flex_solver_free(solver);
    flex_context_free(context);
    return error.code != FLEX_OK;
}
