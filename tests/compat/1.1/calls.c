/* A program as it was written for 1.1, which makes every new call that client.c does not. It
 * expects only what docs/compatibility.md keeps for good. */
#include "expect.h"

static flex_context *context;
static char text[FLEX_MAX_TEXT];
static uint8_t bytes[1 << 18];

#define OK(call) EXPECT((call) >= 0)
#define GIVES(call, wanted) EXPECT((call) == (int32_t)strlen(wanted) && !strcmp(text, wanted))
#define INTO_TEXT text, sizeof text, &error

static flex_game *game_after(const char *name, const char *moves) {
    flex_game *game = flex_game_new(context, name, &error);
    OK(flex_game_play_text(game, moves, &error));
    return game;
}

static void edit_a_record(void) {
    flex_game *game = game_after("tic-tac-toe", "b2 a1");
    flex_record *record = flex_record_new(game, &error);
    flex_record_info info = FLEX_INIT(flex_record_info);
    flex_node_info node = FLEX_INIT(flex_node_info);
    const uint32_t last = (uint32_t)flex_record_add_line(record, FLEX_ROOT_NODE, "b2 a2", &error);
    OK(flex_record_add_node_note(record, last, FLEX_NOTE_GLYPH, "?", &error));
    OK(flex_record_add_node_note(record, last, FLEX_NOTE_COMMENT, "[%emt 0:00:02]", &error));
    OK(flex_record_delete_node_note(record, last, 0, &error));
    OK(flex_record_promote_line(record, last, &error));
    OK(flex_record_node(record, last, &node, &error));
    EXPECT(node.flags == (FLEX_NODE_MAIN_LINE | FLEX_NODE_HAS_ELAPSED) && node.elapsed == 2);
    EXPECT(node.ply == 2 && node.mover == 1 && node.note_count == 1);

    flex_game *other = flex_record_node_game(record, node.next_sibling, &error);
    EXPECT(flex_game_hash(other) == flex_game_hash(game));
    OK(flex_record_delete_line(record, node.next_sibling, &error));
    EXPECT(flex_record_node(record, last, &node, &error) == FLEX_OK && !node.next_sibling);
    OK(flex_record_set_termination(record, FLEX_TERMINATION_TIME, &error));
    OK(flex_record_describe(record, &info, &error));
    EXPECT(info.termination == FLEX_TERMINATION_TIME);
    flex_game_free(other);
    flex_record_free(record);
    flex_game_free(game);
}

static void speak(void) {
    static const char catalogue[] = "msgctxt \"file-full\"\nmsgid \"file {0} is full\"\n"
                                    "msgstr \"plin: {0}\"\n";
    flex_game *game = game_after("connect-four", "a a a a a a");
    flex_translation *translation =
        flex_translation_new(context, catalogue, sizeof catalogue - 1, &error);
    flex_error refusal = FLEX_INIT(flex_error);
    EXPECT(flex_game_play_text(game, "a", &refusal) == FLEX_ERROR_ILLEGAL);
    GIVES(flex_translate_text(translation, refusal.key, refusal.arguments, "", INTO_TEXT),
          "plin: a");

    flex_move move;
    uint16_t sites[4];
    OK(flex_game_parse_move(game, "b", &move, &error));
    EXPECT(flex_game_move_changes(game, move, sites, 4, &error) == 1 && sites[0] == 1);
    flex_translation_free(translation);
    flex_game_free(game);
}

static void keep_time(void) {
    flex_game *game = game_after("tic-tac-toe", "a1 a2 b1 b2");
    flex_search *search = flex_search_new(context, 0, &error);
    flex_search_report report = FLEX_INIT(flex_search_report);
    flex_clock clock = FLEX_INIT(flex_clock);
    flex_move move;
    OK(flex_clock_parse(&clock, "2/10+1", &error));
    EXPECT(flex_clock_charge(&clock, 3, &error) == 0 && clock.seconds == 8);
    EXPECT(clock.moves_to_go == 1 && clock.period_moves == 2 && clock.period_seconds == 10);

    OK(flex_game_parse_move(game, "c3", &move, &error));
    const flex_search_settings settings = {
        .size = sizeof settings, .nodes = 1000, .clock = &clock, .moves = &move, .move_count = 1};
    EXPECT(flex_search_run(search, game, &settings, &report, &error) == 0 && report.best == move);
    EXPECT(!(flex_search_advice(search, 0, &error) & FLEX_ADVICE_RESIGN));
    OK(flex_game_play(game, move, &error));
    OK(flex_search_ponder(search, game, &settings, NULL, &error));

    flex_analysis *analysis = flex_analysis_new(search, game, NULL, &error);
    flex_ply_analysis ply = FLEX_INIT(flex_ply_analysis);
    flex_value best = FLEX_INIT(flex_value);
    flex_value played = FLEX_INIT(flex_value);
    flex_move line[FLEX_MAX_SEARCH_LINE];
    OK(flex_analysis_ply(analysis, 4, &ply, &best, &played, &error));
    EXPECT(ply.mark == FLEX_MARK_BLUNDER && ply.flags == FLEX_PLY_PROVED && ply.move == move);
    EXPECT(best.result == 0 && played.result == 1);
    EXPECT(flex_analysis_line(analysis, 4, line, FLEX_MAX_SEARCH_LINE, &error) > 0 &&
           line[0] == ply.best);
    flex_analysis_free(analysis);
    flex_search_free(search);
    flex_game_free(game);
}

static void search_a_batch(flex_batch *batch, int32_t *action) {
    const flex_tree_search_settings settings = {.size = sizeof settings, .simulations = 50};
    const flex_tree_search_results results = {.size = sizeof results, .actions = action};
    const float priors[9] = {0};
    const float value = 0;
    int32_t count;
    OK(flex_batch_search_start(batch, &settings, &error));
    while ((count = flex_batch_search_leaves(batch, bytes, NULL, &error)) > 0) {
        OK(flex_batch_search_answer(batch, 1, priors, &value, 1, &error));
    }
    EXPECT(count == 0 && flex_batch_search_results(batch, &results, &error) == FLEX_OK);
}

static void step_a_batch(void) {
    flex_game *game = game_after("tic-tac-toe", "");
    flex_spaces spaces = FLEX_INIT(flex_spaces);
    uint16_t sites[8 * 18];
    OK(flex_game_spaces(game, FLEX_LAYOUT_2, &spaces, &error));
    EXPECT(spaces.actions == 9 && spaces.height == 3 && spaces.width == 3);
    EXPECT(flex_game_symmetries(game, FLEX_LAYOUT_2, sites, 8 * 18, &error) == 8 * 18);
    EXPECT(flex_game_action_sites(game, FLEX_LAYOUT_2, sites, 9, &error) == 9);

    const flex_batch_settings settings = {.size = sizeof settings,
                                          .count = 1,
                                          .layout = FLEX_LAYOUT_2,
                                          .flags = FLEX_BATCH_KEEP_MOVES};
    const flex_batch_arrays arrays = {.size = sizeof arrays, .where = (const uint8_t[]){1}};
    flex_batch *first = flex_batch_new(game, &settings, &error);
    OK(flex_game_play_text(game, "a1 a2 b1 b2", &error));
    OK(flex_batch_set_game(first, 0, game, &error));
    flex_batch *batch = flex_batch_clone(first, &error);
    int32_t action;
    search_a_batch(batch, &action);
    EXPECT(sites[action] == 2 && flex_batch_step(batch, &action, &arrays, &error) == 1);
    flex_game *final = flex_batch_final_game(batch, 0, &error);
    GIVES(flex_game_position(final, INTO_TEXT), "XXX/OO./... 1");
    flex_game_free(final);
    flex_batch_free(batch);
    flex_batch_free(first);
    flex_game_free(game);
}

static void train(void) {
    flex_game *game = game_after("hexapawn", "");
    const flex_train_settings settings = {.size = sizeof settings, .games = 8, .hidden = 16};
    flex_train_report report = FLEX_INIT(flex_train_report);
    flex_trainer *trainer = flex_trainer_new(game, NULL, &settings, &error);
    flex_network *first = flex_trainer_network(trainer, &error);
    const int32_t size = flex_network_save(first, bytes, sizeof bytes, &error);
    flex_network *network = flex_network_load(game, bytes, (uint64_t)size, &error);
    const int32_t count =
        flex_network_self_play(network, game, 2, 10, 1, bytes, sizeof bytes, &error);
    OK(flex_trainer_learn(trainer, bytes, (uint64_t)count, &error));
    EXPECT(flex_trainer_describe(trainer, &report, &error) == FLEX_OK && report.games == 2);
    OK(flex_trainer_run(trainer, &error));
    OK(flex_trainer_describe(trainer, &report, &error));
    EXPECT(report.games == 8 && report.ending == FLEX_RUN_FINISHED);
    flex_network_free(network);
    flex_network_free(first);
    flex_trainer_free(trainer);
    flex_game_free(game);
}

static void prepare(void) {
    flex_game *game = game_after("hexapawn", "");
    const flex_book_settings growth = {.size = sizeof growth, .nodes = 1, .solve = 1};
    flex_book *book = flex_book_grow(game, NULL, &growth, NULL, &error);
    const int32_t size = flex_book_save(book, bytes, sizeof bytes, &error);
    flex_book_free(book);
    EXPECT((book = flex_book_load(game, bytes, (uint64_t)size, &error)) != NULL);
    EXPECT(!flex_book_load(game, bytes, (uint64_t)size - 1, &error) &&
           error.code == FLEX_ERROR_FORMAT);
    flex_book_free(book);

    const flex_tablebase_settings building = {.size = sizeof building, .threads = 1};
    flex_tablebase_report built = FLEX_INIT(flex_tablebase_report);
    flex_tablebase *tablebase = flex_tablebase_build(game, 6, NULL, &building, &built, &error);
    const int64_t count = flex_tablebase_save(tablebase, bytes, sizeof bytes, &error);
    EXPECT(built.wins > 0 && built.wins + built.draws + built.losses == built.positions);
    flex_tablebase_free(tablebase);
    tablebase = flex_tablebase_load(game, bytes, (uint64_t)count, 0, &error);

    const flex_solve_settings settings = {.size = sizeof settings, .method = FLEX_SOLVER_TABLEBASE};
    flex_solver *solver = flex_solver_new(context, 0, &error);
    flex_search *search = flex_search_new(context, 0, &error);
    flex_search_report report = FLEX_INIT(flex_search_report);
    flex_value value = FLEX_INIT(flex_value);
    OK(flex_solver_use_tablebase(solver, tablebase, &error));
    OK(flex_search_use_tablebase(search, tablebase, &error));
    flex_tablebase_free(tablebase);
    EXPECT(flex_solver_run(solver, game, &settings, &value, NULL, &error) == 0 &&
           value.result == 1);
    OK(flex_game_play_text(game, "a1-a2", &error));
    OK(flex_search_run(search, game, NULL, &report, &error));
    EXPECT(report.method == FLEX_SEARCH_TABLEBASE);
    flex_search_free(search);
    flex_solver_free(solver);
    flex_game_free(game);
}

int main(void) {
    subject = "the calls";
    context = flex_context_new(NULL, &error);
    edit_a_record();
    speak();
    keep_time();
    step_a_batch();
    train();
    prepare();
    flex_context_free(context);
    puts("The calls of 1.1 work.");
    return EXIT_SUCCESS;
}
