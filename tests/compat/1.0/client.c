/* A program as it was written for 1.0, with the files that 1.0 stored.
 * usage: client FOLDER PLUGIN */
#include "expect.h"

static const char *tag_of(const flex_record *record, const char *name) {
    flex_tag tag = FLEX_INIT(flex_tag);
    for (uint32_t i = 0; flex_record_tag(record, i, &tag, NULL) == FLEX_OK; i++) {
        if (!strcmp(tag.name, name)) {
            return tag.text;
        }
    }
    return NULL;
}

static void expect_sites(const flex_game *game, const char *names) {
    flex_site site = FLEX_INIT(flex_site);
    for (uint32_t id = 0; flex_game_site(game, id, &site, NULL) == FLEX_OK; id++) {
        EXPECT(strcspn(names, " ") == strlen(site.name) &&
               !strncmp(names, site.name, strlen(site.name)));
        names += strlen(site.name) + (names[strlen(site.name)] == ' ');
    }
    EXPECT(!*names);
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

static void expect_table(flex_context *context, const flex_game *game, const char *path,
                         const char *result) {
    flex_solver *solver = flex_solver_new(context, 0, &error);
    flex_solve_settings settings = FLEX_INIT(flex_solve_settings);
    flex_solve_report report = FLEX_INIT(flex_solve_report);
    flex_value value = FLEX_INIT(flex_value);
    settings.method = FLEX_SOLVER_RETROGRADE;
    EXPECT(flex_solver_load_file(solver, game, path, &error) == FLEX_OK);
    EXPECT(flex_solver_run(solver, game, &settings, &value, &report, &error) == FLEX_OK);
    EXPECT(value.kind == FLEX_VALUE_EXACT && value.result == strtol(result, NULL, 10));
    flex_solver_free(solver);
}

/* Each record's tags say what 1.0 gave for its game. */
static void expect_record(flex_context *context, const flex_record *record, const char *folder) {
    const flex_game *game = flex_record_game(record);
    flex_game_info info = FLEX_INIT(flex_game_info);
    char text[FLEX_MAX_TEXT];
    EXPECT(flex_game_describe(game, &info, &error) == FLEX_OK);
    subject = info.id;
    EXPECT(flex_game_position(game, text, sizeof text, &error) > 0 &&
           !strcmp(text, tag_of(record, "Position")));
    expect_sites(game, tag_of(record, "Sites"));
    describe_observation(game, text);
    EXPECT(!strcmp(text, tag_of(record, "Observation")));

    flex_game *fresh = flex_game_new(context, info.id, &error);
    EXPECT(flex_game_position(fresh, text, sizeof text, &error) > 0 &&
           !strcmp(text, tag_of(record, "Start")));
    EXPECT(flex_game_set_position(fresh, tag_of(record, "Position"), &error) == FLEX_OK);
    EXPECT(flex_game_hash(fresh) == flex_game_hash(game));
    flex_game_free(fresh);
    if (tag_of(record, "TableResult")) {
        (void)snprintf(text, sizeof text, "%s/tables/%s.table", folder, info.id);
        expect_table(context, game, text, tag_of(record, "TableResult"));
    }
}

static void expect_records(flex_context *context, const char *folder) {
    char path[FLEX_MAX_TEXT];
    (void)snprintf(path, sizeof path, "%s/games.flex", folder);
    flex_reader_settings settings = FLEX_INIT(flex_reader_settings);
    settings.path = path;
    flex_record_reader *reader = flex_record_reader_new(context, &settings, &error);
    flex_record *record;
    for (int i = 0; i < 63; i++) {
        EXPECT(flex_record_reader_next(reader, &record, &error) == 1);
        expect_record(context, record, folder);
        flex_record_free(record);
    }
    EXPECT(flex_record_reader_next(reader, &record, &error) == 0);
    flex_record_reader_free(reader);
}

static void expect_plugin(flex_context *context, const char *path) {
    subject = "the plug-in";
    EXPECT(flex_context_load(context, path, &error) == 1);
    EXPECT(flex_context_verify(context, "ring-chase", NULL, &error) == 1);
    flex_game *game = flex_game_new(context, "ring-chase:waits=2", &error);
    flex_search *search = flex_search_new(context, 0, &error);
    flex_search_settings settings = FLEX_INIT(flex_search_settings);
    flex_search_report report = FLEX_INIT(flex_search_report);
    flex_outcome outcome = FLEX_INIT(flex_outcome);
    char text[FLEX_MAX_TEXT];
    uint64_t nodes = 0;
    settings.nodes = 1000;
    EXPECT(flex_game_play_text(game, "wait", &error) == FLEX_OK);
    EXPECT(flex_game_position(game, text, sizeof text, &error) > 0 &&
           !strcmp(text, "X..O. 1 waits=1"));
    EXPECT(flex_game_perft(game, 2, NULL, &nodes, &error) == FLEX_OK && nodes == 5);
    EXPECT(flex_search_run(search, game, &settings, &report, &error) == FLEX_OK);
    EXPECT(flex_game_play(game, report.best, &error) == FLEX_OK);
    EXPECT(flex_game_outcome(game, &outcome, &error) == FLEX_OK && outcome.result == 1);
    EXPECT(flex_game_play_text(game, "wait", &error) == FLEX_ERROR_ILLEGAL &&
           error.code == FLEX_ERROR_ILLEGAL);
    flex_search_free(search);
    flex_game_free(game);
}

static void expect_seeds(flex_context *context) {
    char text[FLEX_MAX_TEXT];
    subject = "seeds";
    flex_game *game = flex_game_new(context, "peg-solitaire:goal=d4", &error);
    EXPECT(flex_game_make_puzzle(game, 6, 1, text, sizeof text, &error) > 0);
    EXPECT(!strcmp(text, "peg-solitaire:pegs=e1+d2+e2+e4+d5+f5+d6,goal=d4"));
    flex_game_free(game);
    game = flex_game_new(context, "cellular-automata:seed=7", &error);
    EXPECT(flex_game_position(game, text, sizeof text, &error) > 0 &&
           !strcmp(text, "O../O.O/..O 0"));
    flex_game_free(game);
}

int main(int count, char **arguments) {
    EXPECT(count == 3 && flex_version() >= FLEX_VERSION);
    flex_context *context = flex_context_new(NULL, &error);
    expect_records(context, arguments[1]);
    expect_seeds(context);
    expect_plugin(context, arguments[2]);
    flex_context_free(context);
    puts("The client, the plug-in and the files of 1.0 work.");
    return EXIT_SUCCESS;
}
