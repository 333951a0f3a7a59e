/* The races' rules where the reference answers are silent, and whether the search finishes them. */
#include "support/support.h"

#include <flex/board.h>
#include <flex/search.h>

static int site_named(const flex_game *game, const char *name, size_t length) {
    flex_site site = FLEX_INIT(flex_site);
    for (uint32_t id = 0; flex_game_site(game, id, &site, &error) == FLEX_OK; id++) {
        if (strlen(site.name) == length && !strncmp(site.name, name, length)) {
            return (int)id;
        }
    }
    ck_abort_msg("no site is named %s", name);
    return -1;
}

/* Where a site's character is in a position's text. */
static size_t offset_of(const char *text, int id) {
    size_t at = 0;
    for (; id || text[at] == '/'; at++) {
        id -= text[at] != '/';
    }
    return at;
}

/* Sets up `pieces`, each a symbol and a cell: "Xa1 Ob2". */
static int32_t arrange(flex_game *game, const char *pieces, int mover) {
    char text[FLEX_MAX_TEXT];
    (void)snprintf(text, sizeof text, "%s", position_of(game));
    size_t at = 0;
    for (; text[at] != ' '; at++) {
        text[at] = text[at] == '/' ? '/' : '.';
    }
    text[at + 1] = (char)('0' + mover);
    while (*pieces) {
        const size_t length = strcspn(pieces, " ");
        text[offset_of(text, site_named(game, pieces + 1, length - 1))] = *pieces;
        pieces += length + (pieces[length] == ' ');
    }
    return flex_game_set_position(game, text, &error);
}

static flex_game *arranged(const char *name, const char *pieces, int mover) {
    flex_game *game = game_at(name, NULL, NULL);
    assert_ok(arrange(game, pieces, mover));
    return game;
}

static char symbol_on(const flex_game *game, const char *cell) {
    const int id = site_named(game, cell, strlen(cell));
    const char *text = position_of(game);
    return text[offset_of(text, id)];
}

static const char *reading_of(const flex_game *game, const char *text) {
    flex_move move;
    assert_ok(flex_game_parse_move(game, text, &move, &error));
    return text_of(game, move);
}

#define assert_illegal(game, text, words)                                                          \
    assert_fails(flex_game_parse_move(game, text, NULL, &error), FLEX_ERROR_ILLEGAL, words)

/* Red's circle on c3 can jump d4 to e5, and go on over f6 to g7. */
#define RED_REST "Sb1 Sc1 Dd1 De1 Tf1 Tg1 Ch1 "
#define BLUE_IN_CAMP "sb10 sd10 de10 df10 tg10 th10 "

START_TEST(a_double_hit_sends_both_circles_home_in_order) {
    flex_game *game = arranged("platonic-halma", RED_REST BLUE_IN_CAMP "Cc3 cd4 cf6", 0);
    ck_assert_str_eq(reading_of(game, "c3-e5-g7"), "c3-g7xd4xf6");
    ck_assert_str_eq(reading_of(game, "c3-g7xf6xd4"), "c3-g7xd4xf6");
    ck_assert_str_eq(reading_of(game, "c3-e5"), "c3-e5xd4");
    assert_illegal(game, "c3-e5xf6", "does not hit just those");
    assert_ok(flex_game_play_text(game, "c3-g7xd4xf6", &error));
    ck_assert(symbol_on(game, "c10") == 'c' && symbol_on(game, "i10") == 'c');
    ck_assert(symbol_on(game, "d4") == '.' && symbol_on(game, "f6") == '.');
    flex_game_free(game);
}
END_TEST

START_TEST(a_hit_circle_stays_when_its_camp_is_full) {
    const char *one_gap = "Sb1 Sc1 Dd1 De1 Tf1 Ti10 Ch1 " BLUE_IN_CAMP "Cc3 cd4 cf6";
    flex_game *game = arranged("platonic-halma", one_gap, 0);
    assert_ok(flex_game_play_text(game, "c3-g7xd4xf6", &error));
    ck_assert(symbol_on(game, "c10") == 'c' && symbol_on(game, "d4") == '.');
    ck_assert(symbol_on(game, "f6") == 'c');
    /* The circle that went home has filled Red's goal for him. */
    ck_assert_int_eq(outcome_of(game).result, 0);

    /* The hitter itself takes the last cell. */
    assert_ok(arrange(game, RED_REST BLUE_IN_CAMP "Cc8 cc9 ci10", 0));
    assert_ok(flex_game_play_text(game, "c8-c10xc9", &error));
    ck_assert(symbol_on(game, "c9") == 'c' && symbol_on(game, "c10") == 'C');
    flex_game_free(game);
}
END_TEST

START_TEST(only_circles_hit_and_only_outside_the_camps) {
    flex_game *game =
        arranged("platonic-halma", "Sb1 Sc1 Dd1 Dc3 Tf1 Tg1 Ch1 Ci1 " BLUE_IN_CAMP "cd4 cf6", 0);
    ck_assert_str_eq(reading_of(game, "c3-e5-g7"), "c3-g7");
    assert_ok(arrange(game, "Sb2 Sc2 Dh2 De2 Tf2 Tg2 Cb1 Ci5 " BLUE_IN_CAMP "cc1 cf6", 0));
    ck_assert_str_eq(reading_of(game, "b1-d1"), "b1-d1");
    flex_game_free(game);
}
END_TEST

START_TEST(a_dead_end_behind_a_circle_hits_on_no_other_chain) {
    flex_game *game =
        arranged("platonic-halma", "Sb1 Sc1 Dd1 De1 Tf1 Td5 Ch1 " BLUE_IN_CAMP "Ce5 cf5 ci10", 0);
    ck_assert(strstr(legal_moves_of(game), "e5-g5xf5") && strstr(legal_moves_of(game), "e5-c5 "));
    assert_illegal(game, "e5-c5xf5", "does not hit");
    flex_game_free(game);
}
END_TEST

START_TEST(the_platonic_goal_is_filled_by_any_pieces) {
    flex_game *game =
        arranged("platonic-halma", "Sb1 Sc9 Dd1 De1 Tf1 Tg1 Ch1 Ci2 " BLUE_IN_CAMP "ci10 cf6", 0);
    assert_illegal(game, "i2-j2", "file a or j");
    assert_ok(flex_game_play_text(game, "c9-c10", &error));
    ck_assert_int_eq(outcome_of(game).result, 0);

    /* Blue fills the goal himself: Red wins only after a move of his own, which cannot be b10's. */
    assert_ok(
        arrange(game, "Sb10 Sc1 Dd1 De1 Tf1 Tg1 Ch1 Ci2 sc9 sd10 de10 df10 tg10 th10 ci10 cf6", 1));
    assert_ok(flex_game_play_text(game, "c9-c10", &error));
    ck_assert_int_eq(outcome_of(game).result, FLEX_RESULT_NONE);
    assert_illegal(game, "b10-b9", "never moves again");
    assert_ok(flex_game_play_text(game, "c1-c2", &error));
    ck_assert_int_eq(outcome_of(game).result, 0);
    flex_game_free(game);
}
END_TEST

START_TEST(any_full_path_names_its_move) {
    flex_game *game = arranged("square-halma", "Ra1 Bb1 Bc2 Ba2 Bb3", 0);
    ck_assert_str_eq(reading_of(game, "a1-c1-c3"), "a1-c3");
    ck_assert_str_eq(reading_of(game, "a1-a3-c3"), "a1-c3");
    ck_assert_str_eq(reading_of(game, "a1-c1-c3-a3"), "a1-a3");
    assert_illegal(game, "a1-c1-c3-a3-a1", "may not land on its start");
    assert_illegal(game, "a1-c1-c3-c1", "twice on one cell");
    assert_illegal(game, "a1-c1-d1", "leg 2");
    assert_illegal(game, "a1-e5", "no step or chain");
    assert_illegal(game, "pass", "only a player with no move");
    flex_game_free(game);
}
END_TEST

START_TEST(a_mirror_jump_may_cross_its_own_start_but_not_use_it) {
    flex_game *game = arranged("mirror-halma", "Rc1 Bb1 Bd1", 0);
    ck_assert_str_eq(reading_of(game, "c1-a1"), "c1-a1");
    assert_illegal(game, "c1-a1-e1", "leg 2");
    assert_ok(arrange(game, "Rc1 Bb2 Ba2 Be1", 0));
    ck_assert_str_eq(reading_of(game, "c1-a3-a1-i1"), "c1-i1");
    flex_game_free(game);
}
END_TEST

START_TEST(a_blocked_player_passes) {
    flex_game *game = arranged("halma-six", "Xa1 Ob1 Oc1 Oa2 Oa3 Ob2 Oc3", 0);
    ck_assert_str_eq(legal_moves_of(game), "pass");
    flex_game_free(game);
}
END_TEST

static const char *const halmas[] = {"pyramid",
                                     "halma-six",
                                     "star-halma:players=6,jumps=mirror",
                                     "square-halma:size=16,men=19,players=4",
                                     "mirror-halma",
                                     "platonic-halma",
                                     "star-halma:players=1,exchange=on,retreat=off"};

START_TEST(a_moves_path_is_a_chain_that_reads_back) {
    flex_game *game = game_at(halmas[_i], NULL, NULL);
    uint64_t random = 4;
    int chains = 0;
    for (int round = 0; round < 20 && play_at_random(game, &random, 5) == 5; round++) {
        flex_move moves[FLEX_MAX_MOVES];
        const int count = flex_game_moves(game, moves, FLEX_MAX_MOVES, &error);
        for (int i = 0; i < count; i++) {
            uint16_t path[FLEX_MAX_PATH];
            const int length = flex_game_move_path(game, moves[i], path, FLEX_MAX_PATH, &error);
            char text[FLEX_MAX_MOVE_TEXT];
            for (int leg = 0, used = 0; leg < length; leg++) {
                flex_site site = FLEX_INIT(flex_site);
                assert_ok(flex_game_site(game, path[leg], &site, &error));
                used += snprintf(text + used, sizeof text - (size_t)used, "%s%s", leg ? "-" : "",
                                 site.name);
            }
            if (length > 2) {
                flex_move read;
                assert_ok(flex_game_parse_move(game, text, &read, &error));
                ck_assert_msg(read == moves[i], "%s", text);
                chains++;
            }
        }
    }
    ck_assert_int_gt(chains, 3);
    flex_game_free(game);
}
END_TEST

static const struct {
    const char *game, *pieces, *words;
} impossible[] = {
    {"clenci:size=3", "Xa1 Xb1 Xc1 Oa3", "1 to 2 pieces"},
    {"ricochet", "Xh1 Oa1", "opponent's goal"},
    {"crossing", "Xb1 Xb2 Oa3", "one piece on each file"},
    {"crossing", "Xb1 Oc1", "one piece on each rank"},
    {"pyramid", "Xb1 Oh8", "dark cells"},
    {"halma-six", "Xa1 Xb1 Xc1 Xd1 Xe1 Xf1 Xg1 Oh8", "1 to 6 pieces"},
    {"platonic-halma", "Sb1 Sc1 Sd1 sb10 sc10 dd10", "two pieces of each shape"},
    {"platonic-halma", "Sb2 sb10", "its own camp"},
};

START_TEST(impossible_positions_are_refused) {
    flex_game *game = game_at(impossible[_i].game, NULL, NULL);
    assert_fails(arrange(game, impossible[_i].pieces, 0), FLEX_ERROR_POSITION,
                 impossible[_i].words);
    flex_game_free(game);
}
END_TEST

START_TEST(options_that_clash_are_named) {
    ck_assert(!flex_game_new(context, "square-halma:size=8,players=4", &error));
    assert_error(FLEX_ERROR_OPTION, "men=15, players=4 and size=8");
    ck_assert(!flex_game_new(context, "chinese-checkers:exchange=on", &error));
    assert_error(FLEX_ERROR_OPTION, "players=1");
}
END_TEST

static flex_move searched_move(flex_search *search, const flex_game *game) {
    const flex_search_settings settings = {.size = sizeof settings, .nodes = 500};
    flex_search_report report = FLEX_INIT(flex_search_report);
    assert_ok(flex_search_run(search, game, &settings, &report, &error));
    return report.best;
}

static const char *const races[] = {
    "halma-six",      "star-halma",           "square-halma",           "platonic-halma",
    "clenci:exit=on", "star-halma:players=3", "square-halma:players=4", "star-halma:players=6"};

START_TEST(the_search_runs_the_race_to_its_end) {
    flex_game *game = game_at(races[_i], NULL, NULL);
    flex_search *search = flex_search_new(context, 1 << 20, &error);
    flex_game_info info = FLEX_INIT(flex_game_info);
    assert_ok(flex_game_describe(game, &info, &error));
    while (move_count_of(game) && flex_game_plies(game) < 80 * (int)info.players) {
        assert_ok(flex_game_play(game, searched_move(search, game), &error));
    }
    ck_assert_msg(outcome_of(game).result >= 0, "%s", position_of(game));
    flex_search_free(search);
    flex_game_free(game);
}
END_TEST

/* A random one of the moves that keep the most pieces in the mover's camp. */
static flex_move homely_move(const flex_game *game, uint64_t *random) {
    flex_region camp = FLEX_INIT(flex_region);
    assert_ok(flex_game_region(game, 2 * (uint32_t)flex_game_mover(game), &camp, &error));
    ck_assert_uint_eq(camp.kind, FLEX_REGION_CAMP);
    flex_move moves[FLEX_MAX_MOVES];
    flex_move chosen = FLEX_NO_MOVE;
    int best = -1000;
    for (int i = flex_game_moves(game, moves, FLEX_MAX_MOVES, &error); i--;) {
        uint16_t ends[FLEX_MAX_CLICKS] = {0};
        assert_ok(flex_game_move_clicks(game, moves[i], ends, FLEX_MAX_CLICKS, &error));
        const int worth = 100 * (camp.sites[ends[1]] - camp.sites[ends[0]]) +
                          (int)flex_below(flex_random(random), 100);
        chosen = worth > best ? moves[i] : chosen;
        best = worth > best ? worth : best;
    }
    return chosen;
}

START_TEST(staying_at_home_loses) {
    flex_game *game = game_at(races[_i], NULL, NULL);
    flex_search *search = flex_search_new(context, 1 << 20, &error);
    uint64_t random = 30;
    while (move_count_of(game) && flex_game_plies(game) < 300) {
        const flex_move move =
            flex_game_mover(game) ? searched_move(search, game) : homely_move(game, &random);
        assert_ok(flex_game_play(game, move, &error));
    }
    ck_assert_msg(outcome_of(game).result == 1, "%s", position_of(game));
    flex_search_free(search);
    flex_game_free(game);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_double_hit_sends_both_circles_home_in_order);
    tcase_add_test(tests, a_hit_circle_stays_when_its_camp_is_full);
    tcase_add_test(tests, only_circles_hit_and_only_outside_the_camps);
    tcase_add_test(tests, a_dead_end_behind_a_circle_hits_on_no_other_chain);
    tcase_add_test(tests, the_platonic_goal_is_filled_by_any_pieces);
    tcase_add_test(tests, any_full_path_names_its_move);
    tcase_add_test(tests, a_mirror_jump_may_cross_its_own_start_but_not_use_it);
    tcase_add_test(tests, a_blocked_player_passes);
    tcase_add_loop_test(tests, a_moves_path_is_a_chain_that_reads_back, 0, COUNT_OF(halmas));
    tcase_add_loop_test(tests, impossible_positions_are_refused, 0, COUNT_OF(impossible));
    tcase_add_test(tests, options_that_clash_are_named);
    tcase_add_loop_test(tests, the_search_runs_the_race_to_its_end, 0, COUNT_OF(races));
    tcase_add_loop_test(tests, staying_at_home_loses, 0, 4);
}
