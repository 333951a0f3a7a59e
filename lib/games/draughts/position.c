/* The start, the result, and positions taken apart and put together. */
#include "games/draughts/text.h"

void flex_draughts_start(const void *config, void *state) {
    const draughts_config *game = config;
    const uint32_t first = colour_of(&game->rules, 0);
    *(board *)state = (board){game->start[first], game->start[first ^ 1], 0, first};
}

static uint32_t winning_colour(const draughts_config *config, const board *at) {
    return colour_to_move(at) ^ !config->giveaway;
}

int32_t flex_draughts_result(const void *config, const void *state, const char **reason) {
    const draughts_config *game = config;
    const board *at = state;
    if (at->flags & DRAWN) {
        /* Being left without a move comes before the draw. */
        const full_state undrawn = {.now = {at->own, at->enemy, at->kings, at->flags ^ DRAWN}};
        if (!game->hooks->is_over(config, &undrawn)) {
            *reason =
                game->rules.endings == TURKISH_ENDINGS
                    ? FLEX_PHRASE("one-piece-each", "each side has one piece left")
                    : FLEX_PHRASE("drawn-ending", "the ending was not won in the moves allowed");
            return FLEX_RESULT_DRAW;
        }
    }
    *reason = at->own ? FLEX_PHRASE("no-move-left", "no move is left")
                      : FLEX_PHRASE("no-piece-left", "no piece is left");
    return (int32_t)player_of(&game->rules, winning_colour(config, at));
}

void flex_draughts_scores(const void *config, const void *state, int32_t *scores) {
    const draughts_config *game = config;
    const form *rules = &game->rules;
    const board *at = state;
    scores[0] = scores[1] = 0;
    if (rules->double_score && game->hooks->is_over(config, state)) {
        const uint32_t winner = winning_colour(config, at);
        scores[player_of(rules, winner)] = at->flags & HAD_KING << (winner ^ 1) ? 1 : 2;
    }
}

static int32_t check_armies(const draughts_config *config, const board *at, flex_error *error) {
    const uint32_t limit = army_limit(&config->rules);
    if ((at->own & at->enemy) || ((at->own | at->enemy) & ~config->rules.grid.cells)) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("piece-off-playing-cells", "each piece needs a playing cell to itself"));
    }
    for (uint32_t colour = WHITE; colour <= BLACK; colour++) {
        const uint64_t army = army_of(at, colour);
        const uint64_t uncrowned = army & ~at->kings & far_rank(&config->rules.grid, colour);
        if (flex_count(army) > limit) {
            return FLEX_REFUSE(error, FLEX_ERROR_POSITION, ARMY_LIMIT, flex_number(limit).text);
        }
        if (uncrowned) {
            return FLEX_REFUSE(error, FLEX_ERROR_POSITION, UNCROWNED_MAN,
                               name_cell(config, flex_lowest(uncrowned)).text);
        }
    }
    return FLEX_OK;
}

static void note_kings(const form *rules, board *at) {
    for (uint32_t colour = WHITE; colour <= BLACK && rules->double_score; colour++) {
        at->flags |= army_of(at, colour) & at->kings ? HAD_KING << colour : 0;
    }
}

/* Takes the fault back and plays it again, which proves that it is one. */
static int32_t replay_fault(const draughts_config *config, const full_state *described,
                            full_state *state, flex_error *error) {
    board before = take_back(described);
    note_kings(&config->rules, &before);
    flex_move moves[FLEX_MAX_MOVES];
    const uint32_t count = check_armies(config, &before, error) == FLEX_OK
                               ? config->hooks->moves(config, &before, moves)
                               : 0;
    for (uint32_t i = 0; i < count; i++) {
        full_state after;
        config->hooks->apply(config, &before, moves[i], &after);
        if ((moves[i] & MOVE_IS_FAULT) &&
            memcmp(&after.now, &described->now, offsetof(board, flags)) == 0 &&
            memcmp(&after.pending, &described->pending, offsetof(fault, first_king)) == 0) {
            *state = after;
            return FLEX_OK;
        }
    }
    return FLEX_REFUSE(
        error, FLEX_ERROR_POSITION,
        FLEX_PHRASE("impossible-fault", "no fault from {0} to {1} leads to this board"),
        name_cell(config, described->pending.from).text,
        name_cell(config, described->pending.to).text);
}

static uint32_t ending_limit(const draughts_config *config, const board *at) {
    return flex_draughts_ending_limit(&config->rules, at->own, at->enemy, at->kings);
}

uint32_t flex_draughts_ending_plies(const draughts_config *config, const void *state) {
    const full_state *full = state;
    if (!config->rules.drawn_endings || !(full->plies_left || (full->now.flags & DRAWN))) {
        return 0;
    }
    return ending_limit(config, &full->now) - (uint32_t)full->plies_left;
}

static int32_t start_count(const draughts_config *config, uint32_t played, full_state *state,
                           flex_error *error) {
    const uint32_t limit = ending_limit(config, &state->now);
    if (limit == NO_LIMIT) {
        return played ? FLEX_REFUSE(
                            error, FLEX_ERROR_POSITION,
                            FLEX_PHRASE("no-drawn-ending",
                                        "this is not one of the drawn endings, so it has no count"))
                      : FLEX_OK;
    }
    if (played > limit) {
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("ending-too-long", "this ending is drawn after {0} plies"),
                           flex_number(limit).text);
    }
    state->plies_left = limit - played;
    state->now.flags |= state->plies_left ? 0 : DRAWN;
    return FLEX_OK;
}

int32_t flex_draughts_build(const draughts_config *config, const full_state *described,
                            uint32_t ending_plies, void *state, flex_error *error) {
    board now = described->now;
    const int32_t status = check_armies(config, &now, error);
    if (status != FLEX_OK) {
        return status;
    }
    if (now.flags & JUDGING) {
        return replay_fault(config, described, state, error);
    }
    if (config->hooks->count_moves(config, &now) == config->max_moves) {
        return FLEX_REFUSE(
            error, FLEX_ERROR_POSITION,
            FLEX_PHRASE("too-many-moves", "a position must have fewer than {0} moves"),
            flex_number(config->max_moves).text);
    }
    note_kings(&config->rules, &now);
    *(board *)state = now;
    return config->rules.drawn_endings ? start_count(config, ending_plies, state, error) : FLEX_OK;
}

/* A game with drawn endings has that one field. Those of huffing follow the two of the double
 * score where there are both. */
enum { ENDING_PLIES };
enum { PHASE, FAULT_FROM, FAULT_TO, FAULT_CROWNED, TAKEN_KINGS, TAKEN, TAKEN_PARTS = 4 };
enum { PHASE_MOVING, PHASE_JUDGING, PHASE_FORCED };

static uint32_t huffing_fields(const form *rules) { return rules->double_score ? 2 : 0; }

void flex_draughts_add_fields(flex_setup *setup, const draughts_config *config) {
    static const char *const taken[2][TAKEN_PARTS] = {
        {"taken-ranks-1-2", "taken-ranks-3-4", "taken-ranks-5-6", "taken-ranks-7-8"},
        {"taken-1", "taken-2", "taken-3", "taken-4"}};
    const bool large = is_10x10(&config->rules.grid);
    if (config->rules.drawn_endings) {
        flex_setup_field(setup, FLEX_FIELD_INTEGER, "ending-plies", LONGEST_ENDING, NULL);
    }
    if (config->rules.double_score) {
        flex_setup_field(setup, FLEX_FIELD_INTEGER, "white-had-king", 1, NULL);
        flex_setup_field(setup, FLEX_FIELD_INTEGER, "black-had-king", 1, NULL);
    }
    if (config->huffing) {
        flex_setup_field(setup, FLEX_FIELD_CHOICE, "phase", 2, "moving|judging|forced");
        flex_setup_field(setup, FLEX_FIELD_SITE, "fault-from", 0, NULL);
        flex_setup_field(setup, FLEX_FIELD_SITE, "fault-to", 0, NULL);
        flex_setup_field(setup, FLEX_FIELD_INTEGER, "fault-crowned", 1, NULL);
        flex_setup_field(setup, FLEX_FIELD_INTEGER, "taken-kings",
                         large ? (1 << LARGEST_ARMY) - 1 : UINT16_MAX, NULL);
        for (uint32_t part = 0; part < TAKEN_PARTS; part++) {
            flex_setup_field(setup, FLEX_FIELD_INTEGER, taken[large][part], UINT16_MAX, NULL);
        }
    }
}

static void get_fields(const form *rules, const void *state, flex_position *position) {
    const board *at = state;
    const uint64_t settled = at->flags & JUDGING ? take_back(state).flags : at->flags;
    for (uint32_t colour = WHITE; colour <= BLACK; colour++) {
        position->fields[colour] = (settled & HAD_KING << colour) != 0;
    }
    int32_t *fields = position->fields + huffing_fields(rules);
    if (at->flags & FORCED) {
        fields[PHASE] = PHASE_FORCED;
    } else if (at->flags & JUDGING) {
        const fault *pending = &((const full_state *)state)->pending;
        fields[PHASE] = PHASE_JUDGING;
        fields[FAULT_FROM] = pending->from + 1;
        fields[FAULT_TO] = pending->to + 1;
        fields[FAULT_CROWNED] = pending->crowned;
        fields[TAKEN_KINGS] = (int32_t)pending->taken_kings;
        for (uint32_t part = 0; part < TAKEN_PARTS; part++) {
            fields[TAKEN + part] = (uint16_t)(pending->taken >> 16 * part);
        }
    }
}

void flex_draughts_get_position(const void *config, const void *state, flex_position *position) {
    const draughts_config *game = config;
    const board *at = state;
    const uint32_t player = player_of(&game->rules, colour_to_move(at));
    position->pieces[player][0] = at->own & ~at->kings;
    position->pieces[player ^ 1][0] = at->enemy & ~at->kings;
    position->pieces[2 + player][0] = at->own & at->kings;
    position->pieces[3 - player][0] = at->enemy & at->kings;
    if (game->rules.drawn_endings) {
        position->fields[ENDING_PLIES] = (int32_t)flex_draughts_ending_plies(game, state);
    } else if (game->rules.double_score || game->huffing) {
        get_fields(&game->rules, state, position);
    }
}

int32_t flex_draughts_set_position(const void *config, const flex_position *position, void *state,
                                   flex_error *error) {
    const draughts_config *game = config;
    const form *rules = &game->rules;
    const uint32_t player = position->mover;
    full_state described = {
        .now = {.own = position->pieces[player][0] | position->pieces[2 + player][0],
                .enemy = position->pieces[player ^ 1][0] | position->pieces[3 - player][0],
                .kings = position->pieces[2][0] | position->pieces[3][0],
                .flags = colour_of(rules, player)}};
    for (uint32_t colour = WHITE; colour <= BLACK && rules->double_score; colour++) {
        described.now.flags |= position->fields[colour] ? HAD_KING << colour : 0;
    }
    const int32_t *fields = position->fields + huffing_fields(rules);
    if (game->huffing && fields[PHASE] == PHASE_FORCED) {
        described.now.flags |= FORCED;
    } else if (game->huffing && fields[PHASE] == PHASE_JUDGING) {
        described.now.flags |= JUDGING;
        described.pending = (fault){.taken_kings = (uint32_t)fields[TAKEN_KINGS],
                                    .from = (fields[FAULT_FROM] - 1) & 63,
                                    .to = (fields[FAULT_TO] - 1) & 63,
                                    .crowned = fields[FAULT_CROWNED] != 0};
        for (uint32_t part = 0; part < TAKEN_PARTS; part++) {
            described.pending.taken |= (uint64_t)fields[TAKEN + part] << 16 * part;
        }
    }
    const int32_t ending_plies = rules->drawn_endings ? position->fields[ENDING_PLIES] : 0;
    return flex_draughts_build(game, &described, (uint32_t)ending_plies, state, error);
}
