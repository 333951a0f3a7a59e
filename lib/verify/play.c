/* Random play through the handle, with every position held to the contracts. */
#include "verify/trial.h"

#include "core/notation.h"

enum { LONGEST_GAME = 300, PLIES_AFTER_SET_UP = 12 };

#define CALL(t, call) REQUIRE(t, (call) >= 0, "%.200s", (t)->error.message)

static bool check_position(flex_trial *t) {
    return flex_trial_enter(t, flex_game_state(t->game)) && flex_check_rules(t) &&
           flex_check_notation(t) && flex_check_knowledge(t);
}

static bool check_legality(flex_trial *t) {
    const flex_move legal = t->moves[flex_trial_below(t, t->count)];
    const flex_move near = legal ^ flex_bit(flex_trial_below(t, 64));
    REQUIRE(t,
            (flex_game_check(t->game, near, NULL) == FLEX_OK) == flex_trial_has_move(t, near) &&
                flex_game_check(t->game, legal, NULL) == FLEX_OK,
            "the legality check disagrees with the list of moves");
    return true;
}

static bool check_perft(flex_trial *t) {
    uint64_t listed = 0;
    uint64_t counted = 0;
    for (uint32_t i = 0; i < t->count; i++) {
        flex_any_state next;
        t->hooks->apply(t->config, t->state, t->moves[i], &next);
        listed += t->hooks->moves(t->config, &next, t->other_moves);
    }
    CALL(t, flex_game_perft(t->game, 2, NULL, &counted, &t->error));
    REQUIRE(t, counted == listed, "perft 2 differs from the moves' own count");
    return true;
}

/* A clone's move must leave the handle alone, and undoing it must restore everything. */
static bool check_clone(flex_trial *t, flex_move move) {
    flex_any_state before;
    memcpy(&before, t->state, t->engine->state_size);
    flex_game *clone = flex_game_clone(t->game, &t->error);
    const bool played = clone && flex_game_play(clone, move, &t->error) == FLEX_OK;
    const bool restored = played && flex_game_undo(clone, 1, NULL) == FLEX_OK &&
                          flex_trial_same(t, flex_game_state(clone), &before) &&
                          flex_game_hash(clone) == flex_game_hash(t->game) &&
                          flex_game_ending(clone) == flex_game_ending(t->game);
    flex_game_free(clone);
    REQUIRE(t, played, "%.200s", t->error.message);
    REQUIRE(t, restored && flex_trial_same(t, t->state, &before),
            "a clone's move changed the game, or undo did not restore it");
    return true;
}

static bool check_history(flex_trial *t) {
    const flex_history *history = &t->game->history;
    const flex_draw_history earlier = flex_game_draw_history(t->game);
    uint32_t in_history = 0;
    for (uint32_t i = 0; i < earlier.count; i++) {
        in_history += earlier.hashes[i] == flex_game_hash(t->game);
    }
    REQUIRE(t, in_history == history->steps[history->plies].repetitions,
            "a position stands again, across FLEX_IRREVERSIBLE or in a game that is not endless");
    return true;
}

/* Plays on from the handle's position, and counts the plies off `*budget`. */
static bool play_on(flex_trial *t, uint32_t most, uint64_t *budget, flex_poller *poller) {
    for (uint32_t ply = 0;; ply++) {
        if (!check_position(t) || !check_history(t)) {
            return false;
        }
        *budget -= *budget > 0;
        if (ply == most || flex_game_ending(t->game) != FLEX_ENDING_NONE || flex_poll(poller, 1)) {
            return flex_check_solution(t, t->game);
        }
        REQUIRE(t, !t->engine->max_plies || ply < t->engine->max_plies,
                "the game is longer than `max_plies`");
        const flex_move move = t->moves[flex_trial_below(t, t->count)];
        if (!check_legality(t) || (ply % 16 == 5 && (!check_clone(t, move) || !check_perft(t)))) {
            return false;
        }
        const int32_t status = flex_game_play(t->game, move, &t->error);
        t->state = flex_game_state(t->game);
        CALL(t, status);
    }
}

static void change_site(flex_trial *t, flex_position *position) {
    const flex_layout *layout = &t->variant->layout;
    const flex_layout_site *site = &layout->sites[flex_trial_below(t, layout->site_count)];
    const uint32_t chosen = flex_trial_below(t, layout->piece_count + 1);
    for (uint32_t kind = 0; flex_site_holds_pieces(site) && kind < layout->piece_count; kind++) {
        position->pieces[kind][site->bit / 64] &= ~flex_bit(site->bit % 64);
        if (kind == chosen) {
            flex_set_bit(position->pieces[kind], site->bit);
        }
    }
}

/* Changes a few sites, or many, or the mover. Whatever the game accepts must conform too. */
static bool set_up_at_random(flex_trial *t) {
    const flex_layout *layout = &t->variant->layout;
    flex_position position;
    flex_any_state state;
    if (flex_variant_position(t->variant, flex_game_state(t->game), &position, NULL) < 0) {
        return false;
    }
    for (uint32_t changes = 1U << flex_trial_below(t, 8); changes--;) {
        change_site(t, &position);
    }
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const flex_layout_field *field = &layout->fields[i];
        if (field->type == FLEX_FIELD_DERIVED) {
            position.fields[i] = 0;
        } else if (field->type != FLEX_FIELD_SITE && !flex_trial_below(t, 4)) {
            position.fields[i] = (int32_t)flex_trial_below(t, (uint32_t)field->max + 1);
        }
    }
    position.mover = flex_trial_below(t, t->engine->players);
    if (flex_build_position(t->variant, &position, &state, NULL) < 0) {
        return false;
    }
    flex_history_start(&t->game->history, t->engine, &state);
    return true;
}

bool flex_check_play(flex_trial *t, uint64_t plies, flex_poller *poller) {
    /* A large budget goes into longer games as well as more of them. */
    const uint32_t longest = plies > 100000 ? 10 * LONGEST_GAME : LONGEST_GAME;
    while (plies && !poller->stopped) {
        t->state = NULL;
        CALL(t, flex_game_reset(t->game, &t->error));
        if (!play_on(t, longest, &plies, poller)) {
            return false;
        }
        flex_game_undo(t->game, flex_trial_below(t, t->game->history.plies + 1), NULL);
        for (uint32_t attempt = 0, accepted = 0; attempt < 40 && accepted < 3; attempt++) {
            if (set_up_at_random(t)) {
                accepted++;
                if (!play_on(t, PLIES_AFTER_SET_UP, &plies, poller)) {
                    return false;
                }
            }
        }
    }
    return true;
}
