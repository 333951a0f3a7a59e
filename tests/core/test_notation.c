/* Move text, position text, clicks and geometry. */
#include "support/support.h"

static const char *const spellings[][4] = {
    {"tic-tac-toe", NULL, " B2 ", "b2"},
    {"connect-four", NULL, "4", "d"},
    {"one-two", NULL, "b1+a1", "a1+b1"},
    {"kono", NULL, "a1a3", "a1-a3"},
    {"kono", NULL, "A1xA3", "a1-a3"},
    {"english-draughts", NULL, "f6-e5", "11-15"},
    {"russian-draughts", "W:Wc3:Bd4,f6,a7", "c3xg7", "c3xe5xg7"},
};

START_TEST(a_move_is_read_as_people_write_it) {
    flex_game *game = game_at(spellings[_i][0], spellings[_i][1], NULL);
    flex_move move;
    assert_ok(flex_game_parse_move(game, spellings[_i][2], &move, &error));
    ck_assert_str_eq(text_of(game, move), spellings[_i][3]);
    flex_game_free(game);
}
END_TEST

static const struct {
    const char *game, *moves, *text;
    int32_t code;
    const char *words;
} bad_moves[] = {
    {"tic-tac-toe", NULL, "", FLEX_ERROR_MALFORMED, "look like"},
    {"tic-tac-toe", NULL, "d4", FLEX_ERROR_MALFORMED, "no move of tic-tac-toe"},
    {"tic-tac-toe", NULL, "a10", FLEX_ERROR_MALFORMED, "a10"},
    {"tic-tac-toe", NULL, "a1-", FLEX_ERROR_MALFORMED, "a1-"},
    {"tic-tac-toe", NULL, "commit", FLEX_ERROR_MALFORMED, "commit"},
    {"connect-four", NULL, "44", FLEX_ERROR_MALFORMED, "44"},
    {"tic-tac-toe", "b2", "b2", FLEX_ERROR_ILLEGAL, "b2 is occupied"},
    {"tic-tac-toe", "a1 b1 a2 b2 a3", "c3", FLEX_ERROR_ILLEGAL, "the game is over"},
    {"one-two", NULL, "a1-b1", FLEX_ERROR_ILLEGAL, "a1-b1 is illegal"},
    {"hexapawn", NULL, "a3-a2", FLEX_ERROR_ILLEGAL, "no piece of yours stands on a3"},
    {"english-draughts", "11-15 22-18", "9-13", FLEX_ERROR_ILLEGAL,
     "a capture is compulsory: 15x22"},
};

START_TEST(a_bad_move_says_why) {
    flex_game *game = game_at(bad_moves[_i].game, NULL, bad_moves[_i].moves);
    flex_move move = 7;
    assert_fails(flex_game_parse_move(game, bad_moves[_i].text, &move, &error), bad_moves[_i].code,
                 bad_moves[_i].words);
    ck_assert_uint_eq(move, 7);
    flex_game_free(game);
}
END_TEST

START_TEST(an_ambiguous_move_lists_its_candidates) {
    flex_game *game = game_at("english-draughts", "B:Wc7,e7,c5,e5:Bd8", NULL);
    assert_fails(flex_game_parse_move(game, "d8xd4", NULL, &error), FLEX_ERROR_AMBIGUOUS, "2x9x18");
    assert_error(FLEX_ERROR_AMBIGUOUS, "2x11x18");
    flex_game_free(game);
}
END_TEST

static const char *const bad_positions[][3] = {
    {"tic-tac-toe", "", "9 characters"},
    {"tic-tac-toe", ".../.../.. 0", "has 8"},
    {"tic-tac-toe", "Q../.../... 1", "'Q' on a1"},
    {"tic-tac-toe", "X../.../...", "player to move"},
    {"tic-tac-toe", "X../.../... 2", "0 to 1"},
    {"tic-tac-toe", "X../.../... 1 hand=3", "no field"},
    {"tic-tac-toe", "XXX/XXX/XXX 0", "tic-tac-toe"},
    {"ano-nim:size=3", ".../.X./... 1", "ano-nim"},
};

START_TEST(a_bad_position_leaves_the_game_alone) {
    flex_game *game = game_at(bad_positions[_i][0], NULL, "a1 b1");
    const uint64_t hash = flex_game_hash(game);
    assert_fails(flex_game_set_position(game, bad_positions[_i][1], &error), FLEX_ERROR_POSITION,
                 bad_positions[_i][2]);
    ck_assert_uint_eq(flex_game_hash(game), hash);
    ck_assert_int_eq(flex_game_plies(game), 2);
    flex_game_free(game);
}
END_TEST

START_TEST(a_position_is_read_loosely_and_clears_the_history) {
    flex_game *game = game_at("tic-tac-toe", NULL, "a1");
    assert_ok(flex_game_set_position(game, "  x-o--x---\t1\n", &error));
    ck_assert_str_eq(position_of(game), "X.O/..X/... 1");
    ck_assert_int_eq(flex_game_plies(game), 0);
    flex_game_free(game);
}
END_TEST

static flex_geometry geometry_of(const flex_game *game) {
    flex_geometry geometry = FLEX_INIT(flex_geometry);
    assert_ok(flex_game_geometry(game, &geometry, &error));
    return geometry;
}

START_TEST(a_move_that_begins_another_needs_a_commit) {
    flex_game *game = game_at("one-two:width=2,height=2", NULL, NULL);
    const uint16_t commit = (uint16_t)geometry_of(game).commit;
    uint16_t next[FLEX_MAX_SITES];
    flex_move move;
    ck_assert_int_eq(flex_game_click(game, (uint16_t[]){3}, 1, next, FLEX_MAX_SITES, &move, &error),
                     3);
    ck_assert_mem_eq(next, ((uint16_t[]){1, 2, commit}), 3 * sizeof *next);
    ck_assert_uint_eq(move, FLEX_NO_MOVE);
    ck_assert_int_eq(
        flex_game_click(game, (uint16_t[]){3, 1}, 2, next, FLEX_MAX_SITES, &move, &error), 0);
    ck_assert_str_eq(text_of(game, move), "b1+b2");
    ck_assert_int_eq(flex_game_click(game, (uint16_t[]){3, commit}, 2, NULL, 0, &move, &error), 0);
    ck_assert_str_eq(text_of(game, move), "b2");
    ck_assert_int_eq(flex_game_move_clicks(game, move, next, FLEX_MAX_SITES, &error), 2);
    ck_assert_uint_eq(next[1], commit);
    ck_assert_int_eq(flex_game_move_path(game, move, NULL, 0, &error), 0);
    assert_fails(flex_game_click(game, (uint16_t[]){3, 0}, 2, NULL, 0, &move, &error),
                 FLEX_ERROR_ILLEGAL, "up to a1");
    assert_fails(flex_game_click(game, (uint16_t[]){3, 3}, 2, NULL, 0, &move, &error),
                 FLEX_ERROR_ILLEGAL, "up to b2");
    assert_fails(flex_game_click(game, (uint16_t[]){99}, 1, NULL, 0, &move, &error),
                 FLEX_ERROR_ARGUMENT, "no site 99");
    flex_game_free(game);
}
END_TEST

/* As a front-end would: any offered click leads on to a legal move, in every game. */
START_TEST(random_clicks_play_every_game) {
    flex_entry entry = FLEX_INIT(flex_entry);
    assert_ok(flex_catalogue_entry(context, (uint32_t)_i, &entry, &error));
    flex_game *game = game_at(entry.id, NULL, NULL);
    uint32_t random = (uint32_t)_i;
    for (int ply = 0; ply < 30 && move_count_of(game); ply++) {
        uint16_t clicks[FLEX_MAX_CLICKS];
        uint16_t next[FLEX_MAX_SITES];
        uint32_t count = 0;
        flex_move move;
        for (int32_t offered; (offered = flex_game_click(game, clicks, count, next, FLEX_MAX_SITES,
                                                         &move, &error)) > 0;) {
            random = random * 1664525 + 1013904223;
            clicks[count++] = next[(random >> 16) % (uint32_t)offered];
        }
        assert_ok(flex_game_play(game, move, &error));
    }
    flex_game_free(game);
}
END_TEST

START_TEST(the_geometry_holds_all_that_is_drawn) {
    flex_entry entry = FLEX_INIT(flex_entry);
    assert_ok(flex_catalogue_entry(context, (uint32_t)_i, &entry, &error));
    flex_game *game = game_at(entry.id, NULL, NULL);
    const flex_geometry box = geometry_of(game);
    static flex_site sites[FLEX_MAX_SITES];
    for (uint32_t id = 0; id < box.site_count; id++) {
        flex_site *site = &sites[id];
        site->size = sizeof *site;
        assert_ok(flex_game_site(game, id, site, &error));
        const bool inside =
            site->x > box.left && site->x < box.right && site->y > box.top && site->y < box.bottom;
        ck_assert_msg(site->kind == FLEX_SITE_BUTTON || inside, "%s: %s", entry.id, site->name);
        for (const flex_site *other = sites; other < site && site->kind != FLEX_SITE_BUTTON;
             other++) {
            if (other->kind != FLEX_SITE_BUTTON && other->x == site->x && other->y == site->y) {
                ck_abort_msg("%s: %s lies on %s", entry.id, site->name, other->name);
            }
        }
    }
    ck_assert_str_eq(sites[box.commit].name, "commit");
    flex_game_free(game);
}
END_TEST

START_TEST(a_board_is_described_site_by_site) {
    flex_game *game = game_at("gobang", NULL, "c1");
    int16_t pieces[FLEX_MAX_SITES];
    uint16_t counts[FLEX_MAX_SITES];
    flex_site site = FLEX_INIT(flex_site);
    flex_piece piece = FLEX_INIT(flex_piece);
    flex_caption caption = FLEX_INIT(flex_caption);
    const int32_t sites = flex_game_board(game, pieces, counts, FLEX_MAX_SITES, &error);
    assert_ok(flex_game_site(game, 2, &site, &error));
    ck_assert_str_eq(site.name, "c1");
    ck_assert(site.x == 2 && site.y == 7);
    assert_ok(flex_game_piece(game, (uint32_t)pieces[2], &piece, &error));
    ck_assert_int_eq(piece.owner, 0);
    ck_assert_int_eq(pieces[3], -1);
    int in_hand = 0;
    for (int32_t id = 64; id < sites; id++) {
        in_hand += counts[id];
    }
    ck_assert_int_eq(in_hand, 23);
    assert_ok(flex_game_caption(game, 2, &caption, &error));
    ck_assert_str_eq(caption.text, "c");
    assert_fails(flex_game_site(game, (uint32_t)sites, &site, &error), FLEX_ERROR_ARGUMENT,
                 "no site");
    flex_game_free(game);
}
END_TEST

START_TEST(races_have_goals_and_points_have_lines) {
    flex_game *race = game_at("star-halma:players=3", NULL, NULL);
    flex_region region = FLEX_INIT(flex_region);
    int goal_sites = 0;
    for (uint32_t i = 0; flex_game_region(race, i, &region, NULL) == FLEX_OK; i++) {
        for (int id = 0;
             id < FLEX_MAX_SITES && region.kind == FLEX_REGION_GOAL && region.owner == 2; id++) {
            goal_sites += region.sites[id];
        }
    }
    ck_assert_int_eq(goal_sites, 10);
    flex_game *points = game_at("kono", NULL, NULL);
    flex_board_line line = FLEX_INIT(flex_board_line);
    flex_player player = FLEX_INIT(flex_player);
    ck_assert_uint_eq(geometry_of(points).line_count, 8);
    assert_ok(flex_game_board_line(points, 0, &line, &error));
    ck_assert(line.x1 == 0 && line.x2 == 3 && line.y1 == 3 && line.y2 == 3);
    assert_ok(flex_game_player(points, 1, &player, &error));
    ck_assert_str_eq(player.name, "Second");
    flex_game_free(points);
    flex_game_free(race);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_move_is_read_as_people_write_it, 0, COUNT_OF(spellings));
    tcase_add_loop_test(tests, a_bad_move_says_why, 0, COUNT_OF(bad_moves));
    tcase_add_test(tests, an_ambiguous_move_lists_its_candidates);
    tcase_add_loop_test(tests, a_bad_position_leaves_the_game_alone, 0, COUNT_OF(bad_positions));
    tcase_add_test(tests, a_position_is_read_loosely_and_clears_the_history);
    tcase_add_test(tests, a_move_that_begins_another_needs_a_commit);
    tcase_add_loop_test(tests, random_clicks_play_every_game, 0, builtin_game_count());
    tcase_add_loop_test(tests, the_geometry_holds_all_that_is_drawn, 0, builtin_game_count());
    tcase_add_test(tests, a_board_is_described_site_by_site);
    tcase_add_test(tests, races_have_goals_and_points_have_lines);
}
