/* A program as it was written for 1.1, with the files that 1.1 stored.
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

static void describe_observation(const flex_game *game, uint32_t layout, char *text) {
    static uint8_t bytes[1 << 16];
    const int32_t count = flex_game_observe(game, layout, NULL, 0, bytes, sizeof bytes, &error);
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

/* Each record's tags say what 1.1 gave for its game. */
static void expect_record(flex_context *context, const flex_record *record, const char *folder) {
    const flex_game *game = flex_record_game(record);
    flex_game_info info = FLEX_INIT(flex_game_info);
    char text[FLEX_MAX_TEXT];
    EXPECT(flex_game_describe(game, &info, &error) == FLEX_OK);
    subject = info.id;
    EXPECT(flex_game_position(game, text, sizeof text, &error) > 0 &&
           !strcmp(text, tag_of(record, "Position")));
    expect_sites(game, tag_of(record, "Sites"));
    describe_observation(game, FLEX_LAYOUT_1, text);
    EXPECT(!strcmp(text, tag_of(record, "Observation")));
    describe_observation(game, FLEX_LAYOUT_2, text);
    EXPECT(!strcmp(text, tag_of(record, "Planes")));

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

static void expect_tree(const flex_record *record) {
    flex_record_info info = FLEX_INIT(flex_record_info);
    flex_node_info first = FLEX_INIT(flex_node_info);
    flex_node_info node = FLEX_INIT(flex_node_info);
    flex_note note = FLEX_INIT(flex_note);
    char text[FLEX_MAX_TEXT];
    subject = "the tree";
    EXPECT(flex_game_position(flex_record_game(record), text, sizeof text, &error) > 0 &&
           !strcmp(text, "X../OX./... 1"));
    EXPECT(flex_record_describe(record, &info, &error) == FLEX_OK && info.result == 0);
    EXPECT(info.termination == FLEX_TERMINATION_RESIGNATION);
    EXPECT(flex_record_node(record, FLEX_ROOT_NODE, &node, &error) == FLEX_OK);
    EXPECT(flex_record_node(record, node.first_child, &first, &error) == FLEX_OK);
    EXPECT(flex_record_node(record, first.first_child, &node, &error) == 0 && node.clock == 298);
    EXPECT(flex_record_node(record, first.next_sibling, &node, &error) == FLEX_OK);
    EXPECT(flex_record_node_note(record, node.first_child, 0, &note, &error) == FLEX_OK);
    EXPECT(!strcmp(node.text, "a1") && !strcmp(note.text, "a draw"));
}

static void expect_records(flex_context *context, const char *folder) {
    char path[FLEX_MAX_TEXT];
    (void)snprintf(path, sizeof path, "%s/games.flex", folder);
    flex_reader_settings settings = FLEX_INIT(flex_reader_settings);
    settings.path = path;
    flex_record_reader *reader = flex_record_reader_new(context, &settings, &error);
    flex_record *record;
    for (int i = 0; i < 66; i++) {
        EXPECT(flex_record_reader_next(reader, &record, &error) == 1);
        expect_record(context, record, folder);
        flex_record_free(record);
    }
    EXPECT(flex_record_reader_next(reader, &record, &error) == 1);
    expect_tree(record);
    flex_record_free(record);
    EXPECT(flex_record_reader_next(reader, &record, &error) == 0);
    flex_record_reader_free(reader);
}

static void expect_plugin(flex_context *context, const char *path) {
    subject = "the plug-in";
    EXPECT(flex_context_load(context, path, &error) == 1);
    EXPECT(flex_context_verify(context, "ring-chase", NULL, &error) == 1);
    flex_game *game = flex_game_new(context, "ring-chase:waits=2", &error);
    flex_message message = FLEX_INIT(flex_message);
    flex_outcome outcome = FLEX_INIT(flex_outcome);
    EXPECT(flex_game_prompt(game, &message, &error) == 1 && !strcmp(message.key, "waits-left"));
    EXPECT(!strcmp(message.arguments, "2") && !strcmp(message.text, "turns to skip: 2"));
    EXPECT(flex_game_click_purpose(game, (const uint16_t[]){5}, 1, &message, &error) >= 0);
    EXPECT(!strcmp(message.key, "skip-turn"));
    EXPECT(flex_game_set_position(game, "X.... 0 waits=1", &error) == FLEX_ERROR_POSITION);
    EXPECT(!strcmp(error.key, "token-missing"));
    EXPECT(flex_game_play_text(game, "wait d1-a1", &error) == FLEX_OK);
    EXPECT(flex_game_outcome(game, &outcome, &error) == FLEX_OK && outcome.result == 1);
    EXPECT(!strcmp(outcome.reason_key, "token-caught") && !strcmp(outcome.reason, "caught"));
    flex_game_free(game);
}

static const char *stored(const char *folder, const char *name, const char *ending) {
    static char path[FLEX_MAX_TEXT];
    subject = name;
    (void)snprintf(path, sizeof path, "%s/knowledge/%s%s", folder, name, ending);
    return path;
}

/* How a brief search chooses its move. */
static uint32_t method_of(flex_search *search, const flex_game *game) {
    const flex_search_settings settings = {.size = sizeof settings, .nodes = 200};
    flex_search_report report = FLEX_INIT(flex_search_report);
    EXPECT(flex_search_run(search, game, &settings, &report, &error) == FLEX_OK);
    flex_search_free(search);
    return report.method;
}

static void expect_network(flex_context *context, const char *folder, const char *id) {
    flex_game *game = flex_game_new(context, id, &error);
    flex_network *network = flex_network_load_file(game, stored(folder, id, ".net"), &error);
    flex_trainer *trainer = flex_trainer_new(game, network, NULL, &error);
    flex_train_report report = FLEX_INIT(flex_train_report);
    EXPECT(network && flex_trainer_describe(trainer, &report, &error) == 0 && report.games == 20);
    flex_search *search = flex_search_new(context, 0, &error);
    EXPECT(flex_search_use_network(search, network, &error) == FLEX_OK);
    EXPECT(method_of(search, game) == FLEX_SEARCH_ALPHA_BETA);
    flex_trainer_free(trainer);
    flex_network_free(network);
    flex_game_free(game);
}

static void expect_book(flex_context *context, const char *folder, const char *id) {
    flex_game *game = flex_game_new(context, id, &error);
    flex_book *book = flex_book_load_file(game, stored(folder, id, ".book"), &error);
    const flex_book_settings settings = {.size = sizeof settings, .positions = 1, .nodes = 4};
    flex_book_report report = FLEX_INIT(flex_book_report);
    flex_book_free(flex_book_grow(game, book, &settings, &report, &error));
    EXPECT(book && report.positions - report.added == 8);
    flex_search *search = flex_search_new(context, 0, &error);
    EXPECT(flex_search_use_book(search, book, &error) == FLEX_OK);
    EXPECT(method_of(search, game) == FLEX_SEARCH_BOOK);
    flex_book_free(book);
    flex_game_free(game);
}

/* The stored slices agree with new ones all through some random games. */
static void expect_tablebase(flex_context *context, const char *folder, const char *id,
                             const char *position) {
    flex_game *game = flex_game_new(context, id, &error);
    flex_tablebase *old = flex_tablebase_open(game, stored(folder, id, ""), 0, &error);
    flex_tablebase *fresh = flex_tablebase_build(game, 3, NULL, NULL, NULL, &error);
    for (uint64_t seed = 0; seed < 20; seed++) {
        uint64_t random = seed;
        flex_move move;
        EXPECT(flex_game_set_position(game, position, &error) == FLEX_OK);
        while (flex_game_random_move(game, &random, &move, NULL) == FLEX_OK) {
            flex_value then = FLEX_INIT(flex_value);
            flex_value now = FLEX_INIT(flex_value);
            EXPECT(flex_tablebase_probe(old, game, &then, NULL, &error) == FLEX_OK);
            EXPECT(flex_tablebase_probe(fresh, game, &now, NULL, &error) == FLEX_OK);
            EXPECT(then.kind == FLEX_VALUE_EXACT && then.result == now.result);
            EXPECT(flex_game_play(game, move, &error) == FLEX_OK);
        }
    }
    flex_tablebase_free(fresh);
    flex_tablebase_free(old);
    flex_game_free(game);
}

/* A run rewrites its checkpoint, so it gets a copy. About half of the work is in it. */
static void expect_checkpoint(flex_context *context, const char *folder, const char *id,
                              int32_t result) {
    const flex_solve_settings settings = {
        .size = sizeof settings, .method = FLEX_SOLVER_BITWISE, .checkpoint = "release-1.1.work"};
    FILE *from = fopen(stored(folder, id, ".work"), "rb");
    FILE *to = fopen(settings.checkpoint, "wb");
    EXPECT(from && to);
    for (int byte; (byte = getc(from)) != EOF;) {
        EXPECT(putc(byte, to) == byte);
    }
    EXPECT(fclose(from) == 0 && fclose(to) == 0);

    char name[FLEX_MAX_TEXT];
    (void)snprintf(name, sizeof name, "%s:size=5", id);
    flex_game *game = flex_game_new(context, name, &error);
    flex_solver *solver = flex_solver_new(context, 0, &error);
    flex_solve_report report = FLEX_INIT(flex_solve_report);
    flex_value value = FLEX_INIT(flex_value);
    EXPECT(flex_solver_run(solver, game, &settings, &value, &report, &error) == FLEX_OK);
    EXPECT(value.kind == FLEX_VALUE_EXACT && value.result == result);
    EXPECT(report.nodes < report.positions && remove(settings.checkpoint) == 0);
    flex_solver_free(solver);
    flex_game_free(game);
}

static void expect_knowledge(flex_context *context, const char *folder) {
    expect_network(context, folder, "kono");
    expect_network(context, folder, "english-draughts");
    expect_book(context, folder, "kono");
    expect_book(context, folder, "tic-tac-toe");
    expect_tablebase(context, folder, "english-draughts", "B:W32:B1,2");
    expect_tablebase(context, folder, "kono", "XX../..../..../O... 0");
    expect_checkpoint(context, folder, "crossing", FLEX_RESULT_DRAW);
    expect_checkpoint(context, folder, "forward-halma", 1);
}

int main(int count, char **arguments) {
    EXPECT(count == 3 && flex_version() >= FLEX_VERSION);
    flex_context *context = flex_context_new(NULL, &error);
    expect_records(context, arguments[1]);
    expect_knowledge(context, arguments[1]);
    expect_plugin(context, arguments[2]);
    flex_context_free(context);
    puts("The client, the plug-in and the files of 1.1 work.");
    return EXIT_SUCCESS;
}
