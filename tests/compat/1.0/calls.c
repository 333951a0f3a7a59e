/* A program as it was written for 1.0, which makes every call that client.c does not. It expects
 * only what docs/compatibility.md keeps for good. */
#include "expect.h"

static flex_context *context;
static char text[FLEX_MAX_TEXT];

#define OK(call) EXPECT((call) >= 0)
#define GIVES(call, wanted) EXPECT((call) == (int32_t)strlen(wanted) && !strcmp(text, wanted))
#define INTO_TEXT text, sizeof text, &error

static flex_game *game_after(const char *name, const char *moves) {
    flex_game *game = flex_game_new(context, name, &error);
    OK(flex_game_play_text(game, moves, &error));
    return game;
}

static void catalogue(void) {
    flex_entry entry = FLEX_INIT(flex_entry);
    flex_option option = FLEX_INIT(flex_option);
    const int32_t index = flex_catalogue_find(context, "10", &error);
    EXPECT(flex_version_text()[0] == '1' && flex_status_text(FLEX_ERROR_MEMORY)[0]);
    EXPECT(flex_context_cpu_path(context)[0] && flex_catalogue_count(context) >= 63);
    OK(flex_catalogue_entry(context, (uint32_t)index, &entry, &error));
    OK(flex_catalogue_option(context, (uint32_t)index, 0, &option, &error));
    EXPECT(!strcmp(entry.id, "logicon") && !strcmp(option.name, "width"));
    EXPECT(flex_context_register(context, NULL, &error) == FLEX_ERROR_ARGUMENT);
    EXPECT(!flex_game_new(context, "logicon:width=99", &error) && error.code == FLEX_ERROR_OPTION);
}

static void play(void) {
    flex_game *game = game_after("logicon:width=5", "c");
    GIVES(flex_game_name(game, FLEX_NAME_SHORT, INTO_TEXT), "logicon:width=5");
    GIVES(flex_game_option(game, "width", INTO_TEXT), "5");
    flex_game_free(game);

    game = game_after("english-draughts", "11-15 22-18");
    flex_move move;
    flex_move parsed;
    flex_ply ply = FLEX_INIT(flex_ply);
    uint64_t random = 1;
    EXPECT(flex_game_mover(game) == 0 && flex_game_plies(game) == 2);
    EXPECT(flex_game_moves(game, &move, 1, &error) == 1);
    OK(flex_game_check(game, move, &error));
    EXPECT(flex_game_parse_move(game, "15x22", &parsed, &error) == FLEX_OK && parsed == move);
    EXPECT(flex_game_parse_move(game, "9-13", NULL, &error) == FLEX_ERROR_ILLEGAL);
    EXPECT(flex_game_parse_move(game, "?", NULL, &error) == FLEX_ERROR_MALFORMED);
    EXPECT(flex_game_random_move(game, &random, &parsed, &error) == FLEX_OK && parsed == move);
    GIVES(flex_game_move_text(game, move, INTO_TEXT), "15x22");
    GIVES(flex_game_moves_text(game, INTO_TEXT), "15x22");
    GIVES(flex_game_line_text(game, &move, 1, INTO_TEXT), "15x22");
    EXPECT(flex_game_move_text(game, move, text, 3, &error) == 5 &&
           error.code == FLEX_ERROR_BUFFER);
    EXPECT(flex_game_history(game, 1, &ply, &error) == FLEX_OK && !strcmp(ply.text, "22-18"));

    flex_game *clone = flex_game_clone(game, &error);
    OK(flex_game_undo(clone, 2, &error));
    OK(flex_game_position_at(game, 0, INTO_TEXT));
    OK(flex_game_reset(game, &error));
    OK(flex_game_set_position(clone, text, &error));
    EXPECT(flex_game_hash(clone) == flex_game_hash(game));

    const flex_playout_settings settings = {.size = sizeof settings, .games = 5};
    flex_playout_totals totals = FLEX_INIT(flex_playout_totals);
    OK(flex_game_playouts(game, &settings, &totals, &error));
    EXPECT(totals.wins[0] + totals.wins[1] + totals.draws == 5);
    flex_game_free(clone);
    flex_game_free(game);
}

static void draw_and_click(void) {
    flex_game *game = game_after("hexapawn", "");
    flex_geometry geometry = FLEX_INIT(flex_geometry);
    flex_piece piece = FLEX_INIT(flex_piece);
    flex_player player = FLEX_INIT(flex_player);
    flex_board_line line = FLEX_INIT(flex_board_line);
    flex_caption caption = FLEX_INIT(flex_caption);
    flex_region region = FLEX_INIT(flex_region);
    int16_t pieces[FLEX_MAX_SITES];
    OK(flex_game_geometry(game, &geometry, &error));
    EXPECT(geometry.commit == 9 && flex_game_board(game, pieces, NULL, 10, &error) == 10);
    EXPECT(pieces[4] == -1 && flex_game_piece(game, (uint32_t)pieces[1], &piece, &error) == 0);
    EXPECT(piece.owner == 0 && flex_game_player(game, 1, &player, &error) == 0 && player.name[0]);
    EXPECT(flex_game_caption(game, 0, &caption, &error) == FLEX_OK && caption.text[0]);
    EXPECT(flex_game_board_line(game, geometry.line_count, &line, &error) == FLEX_ERROR_ARGUMENT);
    EXPECT(flex_game_region(game, geometry.region_count, &region, &error) == FLEX_ERROR_ARGUMENT);

    const uint16_t clicks[] = {1, 4};
    uint16_t sites[FLEX_MAX_SITES];
    flex_move move;
    EXPECT(flex_game_click(game, clicks, 1, sites, 9, &move, &error) == 1 && sites[0] == 4);
    EXPECT(flex_game_click(game, clicks, 2, sites, 9, &move, &error) == 0);
    GIVES(flex_game_move_text(game, move, INTO_TEXT), "b1-b2");
    EXPECT(flex_game_move_clicks(game, move, sites, 9, &error) == 2 && sites[0] == 1);
    EXPECT(flex_game_move_path(game, move, sites, 9, &error) == 2 && sites[1] == 4);
    flex_game_free(game);
}

static void search(void) {
    flex_game *game = game_after("connect-four", "a b a b a b");
    flex_search *engine = flex_search_new(context, 0, &error);
    const flex_search_settings settings = {.size = sizeof settings, .depth = 4};
    flex_search_report report = FLEX_INIT(flex_search_report);
    flex_value value = FLEX_INIT(flex_value);
    flex_move line[FLEX_MAX_SEARCH_LINE];
    EXPECT(flex_search_stop(engine) == 0);
    OK(flex_search_run(engine, game, &settings, NULL, &error));
    OK(flex_search_describe(engine, &report, &error));
    EXPECT(flex_search_line(engine, 0, line, FLEX_MAX_SEARCH_LINE, &error) > 0);
    OK(flex_search_value(engine, 0, &value, &error));
    EXPECT(line[0] == report.best && value.result == 0 && value.at_least[0] == FLEX_WORTH_WIN);
    OK(flex_search_clear(engine, &error));
    EXPECT(flex_search_describe(engine, &report, &error) == FLEX_ERROR_ARGUMENT);
    flex_search_free(engine);
    flex_game_free(game);
}

static void solve(void) {
    static char table[1 << 16];
    flex_game *game = game_after("hexapawn", "");
    flex_solver *solver = flex_solver_new(context, 0, &error);
    const flex_solve_settings settings = {.size = sizeof settings,
                                          .method = FLEX_SOLVER_RETROGRADE,
                                          .wanted = FLEX_SOLVE_DISTANCE | FLEX_SOLVE_LINE |
                                                    FLEX_SOLVE_MOVES};
    flex_solve_report report = FLEX_INIT(flex_solve_report);
    flex_value value = FLEX_INIT(flex_value);
    flex_move move;
    OK(flex_solver_run(solver, game, &settings, &value, &report, &error));
    EXPECT(value.result == 1 && value.plies == 6 && report.move_count == 3);
    EXPECT(!strcmp(flex_solver_method_name(report.method), "retrograde"));
    EXPECT(flex_solver_line(solver, NULL, 0, &error) == 6 && flex_solver_stop(solver) == 0);
    EXPECT(flex_solver_move_value(solver, 2, &move, &value, &error) == 0 && value.result == 1);
    const int64_t bytes = flex_solver_save(solver, table, sizeof table, &error);
    EXPECT(bytes > 0 && bytes <= (int64_t)sizeof table);
    OK(flex_solver_clear(solver, &error));
    EXPECT(flex_solver_save_file(solver, "unwritten", &error) == FLEX_ERROR_UNSUPPORTED);
    OK(flex_solver_load(solver, game, table, (uint64_t)bytes, &error));
    flex_solver_free(solver);
    flex_game_free(game);
}

static int32_t append(void *user, const void *bytes, uint64_t count) {
    strncat(user, bytes, (size_t)count);
    return 0;
}

static void records(void) {
    flex_game *game = game_after("othello", "f5 d6 c3");
    flex_record *record = flex_record_new(game, &error);
    OK(flex_record_set_tag(record, "Event", "Cup", &error));
    OK(flex_record_set_result(record, 1, &error));
    OK(flex_record_add_note(record, 2, FLEX_NOTE_COMMENT, "so", &error));
    EXPECT(flex_format_find("pgn", &error) == FLEX_FORMAT_PGN);
    EXPECT(!strcmp(flex_format_name(FLEX_FORMAT_WTHOR), "wtb"));
    GIVES(flex_record_write(record, FLEX_FORMAT_TRANSCRIPT, INTO_TEXT), "f5d6c3\n");

    text[0] = '\0';
    const flex_writer_settings output = {.size = sizeof output, .write = append, .user = text};
    flex_record_writer *writer = flex_record_writer_new(context, &output, &error);
    OK(flex_record_writer_add(writer, record, &error));
    OK(flex_record_writer_finish(writer, &error));
    flex_record_writer_free(writer);
    flex_record_free(record);

    const flex_reader_settings input = {
        .size = sizeof input, .bytes = text, .byte_count = strlen(text)};
    flex_record_reader *reader = flex_record_reader_new(context, &input, &error);
    flex_reader_place place = FLEX_INIT(flex_reader_place);
    flex_record_info info = FLEX_INIT(flex_record_info);
    flex_note note = FLEX_INIT(flex_note);
    EXPECT(flex_record_reader_next(reader, &record, &error) == 1);
    OK(flex_record_reader_place(reader, &place, &error));
    OK(flex_record_describe(record, &info, &error));
    OK(flex_record_note(record, 0, &note, &error));
    EXPECT(place.format == FLEX_FORMAT_FLEX && place.plies == 3);
    EXPECT(info.result == 1 && info.tag_count == 1 && note.ply == 2 && !strcmp(note.text, "so"));
    flex_record_free(record);
    flex_record_reader_free(reader);
    flex_game_free(game);
}

static void learn(void) {
    flex_game *game = game_after("tic-tac-toe", "a1 a2 b1 b2");
    flex_spaces spaces = FLEX_INIT(flex_spaces);
    const flex_batch_settings settings = {.size = sizeof settings, .count = 2};
    uint8_t masks[2][10];
    float rewards[2][2];
    const flex_batch_arrays arrays = {
        .size = sizeof arrays, .masks = masks[0], .rewards = rewards[0]};
    int32_t actions[2];
    uint64_t random = 1;
    EXPECT(flex_game_spaces(game, 0, &spaces, &error) == FLEX_OK && spaces.actions == 10);
    flex_batch *batch = flex_batch_new(game, &settings, &error);
    OK(flex_batch_reset(batch, &arrays, &error));
    OK(flex_batch_random_actions(batch, &random, actions, &error));
    EXPECT(!masks[0][0] && masks[0][actions[0]] && masks[1][actions[1]]);
    EXPECT(flex_batch_step(batch, (const int32_t[]){2, 8}, &arrays, &error) == 1);
    EXPECT(rewards[0][0] == 1 && rewards[0][1] == -1 && rewards[1][0] == 0);
    flex_game *second = flex_batch_game(batch, 1, &error);
    GIVES(flex_game_position(second, INTO_TEXT), "XX./OO./..X 1");
    flex_game_free(second);
    flex_batch_free(batch);
    flex_game_free(game);
}

int main(void) {
    subject = "the calls";
    context = flex_context_new(NULL, &error);
    catalogue();
    play();
    draw_and_click();
    search();
    solve();
    records();
    learn();
    flex_context_free(context);
    puts("The calls of 1.0 work.");
    return EXIT_SUCCESS;
}
