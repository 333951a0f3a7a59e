/* The symmetries that are found for each game, without any game declaring them. */
#include "core/game.h"
#include "core/symmetry.h"
#include "support/support.h"

static flex_symmetries found;

static flex_game *find(const char *name) {
    flex_game *game = game_at(name, NULL, NULL);
    assert_ok(flex_find_symmetries(game->variant, &found, &error));
    return game;
}

static const struct {
    const char *name;
    uint32_t count;
} known[] = {{"tic-tac-toe", 8},
             {"connect-four", 2},
             {"connect-four:width=6,height=6", 2},
             {"othello", 8},
             {"english-draughts", 1},
             {"turkish-draughts", 2},
             {"hexapawn", 2},
             {"network", 8},
             {"star-halma", 2},
             {"peg-solitaire", 8},
             {"peg-solitaire:goal=d1", 2},
             {"peg-solitaire:goal=c1", 1}};

START_TEST(the_rules_decide_which_isometries_count) {
    flex_game_free(find(known[_i].name));
    ck_assert_msg(found.count == known[_i].count, "%s has %u", known[_i].name, found.count);
}
END_TEST

START_TEST(a_mirror_takes_the_gates_along) {
    flex_game *game = find("connect-four");
    const flex_layout *layout = &game->variant->layout;
    ck_assert_str_eq(flex_site_name(layout, found.maps[1].to[0]), "g1");
    ck_assert_str_eq(flex_site_name(layout, found.maps[1].to[43]), "f");
    ck_assert_str_eq(flex_site_name(layout, found.maps[1].to[49]), "commit");
    flex_game_free(game);
}
END_TEST

START_TEST(a_star_has_twelve_isometries) {
    flex_game *game = game_at("star-halma", NULL, NULL);
    ck_assert_uint_eq(flex_board_isometries(&game->variant->layout, found.maps), 12);
    flex_game_free(game);
}
END_TEST

static bool is_found(const flex_site_map *first, const flex_site_map *second) {
    flex_site_map both;
    for (uint32_t id = 0; id < FLEX_MAX_SITES; id++) {
        both.to[id] = second->to[first->to[id]];
    }
    for (uint32_t i = 0; i < found.count; i++) {
        if (!memcmp(&both, &found.maps[i], sizeof both)) {
            return true;
        }
    }
    return false;
}

START_TEST(the_symmetries_of_every_game_are_a_group) {
    for (int index = 0; index < builtin_game_count(); index++) {
        flex_entry entry = FLEX_INIT(flex_entry);
        assert_ok(flex_catalogue_entry(context, (uint32_t)index, &entry, &error));
        flex_game_free(find(entry.id));
        for (uint32_t pair = 0; pair < found.count * found.count; pair++) {
            ck_assert_msg(
                is_found(&found.maps[pair / found.count], &found.maps[pair % found.count]), "%s",
                entry.id);
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_rules_decide_which_isometries_count, 0, COUNT_OF(known));
    tcase_add_test(tests, a_mirror_takes_the_gates_along);
    tcase_add_test(tests, a_star_has_twelve_isometries);
    tcase_add_test(tests, the_symmetries_of_every_game_are_a_group);
}
