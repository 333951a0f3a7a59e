#include "search/root_moves.h"

#include "core/error.h"

/* Beyond any guess with its bias. */
enum { PROOF_RANK = 4 * FLEX_ROOT_PENALTY };

int32_t flex_root_move_rank(const flex_root_move *move, int32_t score) {
    return flex_score_is_proof(score)  ? score + flex_sign(score) * PROOF_RANK
           : score >= move->clear_lead ? score
                                       : score + move->bias;
}

int32_t flex_root_move_score(const flex_root_move *move, int32_t rank) {
    if (flex_abs(rank) >= PROOF_RANK) {
        return rank - flex_sign(rank) * PROOF_RANK;
    }
    const int32_t unbiased = rank >= move->clear_lead                ? rank
                             : rank - move->bias >= move->clear_lead ? move->clear_lead - 1
                                                                     : rank - move->bias;
    /* Where the bias is out of a guess's reach, any proved win is better and any loss worse. */
    return flex_clamp(unbiased, -FLEX_SCORE_KNOWN, FLEX_SCORE_KNOWN - 1);
}

int32_t flex_proved_rank(const flex_proved *value) {
    const int32_t worth = flex_proved_floor(value);
    if (worth != flex_proved_ceiling(value)) {
        return 0;
    }
    const int32_t margin = value->flags & FLEX_VALUE_HAS_MARGIN ? value->margin : 0;
    const bool near = value->flags & FLEX_VALUE_HAS_PLIES && value->plies < FLEX_SCORE_PLIES;
    return worth *
           (PROOF_RANK + flex_score_win(worth * margin, near ? value->plies : FLEX_SCORE_PLIES));
}

void flex_root_move_guess(flex_root_move *move, int32_t evaluation, float expected) {
    move->guessed = true;
    move->evaluation = (int16_t)flex_clamp(evaluation, -FLEX_MAX_EVALUATION, FLEX_MAX_EVALUATION);
    move->expected = expected;
}

void flex_root_move_follow(const flex_root_moves *moves, flex_root_move *move,
                           const flex_move *line, uint32_t length) {
    move->length = (uint16_t)(length < moves->line_room ? length : moves->line_room);
    if (move->length) {
        memcpy(move->line, line, move->length * sizeof *line);
    }
}

flex_value flex_root_move_value(const flex_root_move *move) {
    const flex_proved *proved = &move->proved;
    flex_value value = flex_proved_export(proved);
    if (value.kind == FLEX_VALUE_EXACT) {
        return value;
    }
    value.kind = value.kind == FLEX_VALUE_UNKNOWN && move->guessed ? FLEX_VALUE_GUESS : value.kind;
    value.evaluation = flex_clamp(move->evaluation, flex_proved_floor(proved) * FLEX_MAX_EVALUATION,
                                  flex_proved_ceiling(proved) * FLEX_MAX_EVALUATION);
    const float expected = value.evaluation == move->evaluation ? move->expected : 0;
    for (uint32_t player = 0; player < proved->players; player++) {
        /* The others share the chances that the mover does not have. */
        value.expected[player] =
            player == proved->mover ? expected : (1 - expected) / (float)(proved->players - 1) - 1;
    }
    return value;
}

flex_root_move *flex_root_moves_find(const flex_root_moves *moves, flex_move move) {
    for (uint32_t i = 0; i < moves->count; i++) {
        if (moves->at[i].move == move) {
            return &moves->at[i];
        }
    }
    return NULL;
}

static flex_move *line_at(const flex_root_moves *moves, uint32_t index) {
    return (flex_move *)(moves->at + moves->count) + (size_t)index * moves->line_room;
}

void flex_root_moves_copy(const flex_root_moves *to, const flex_root_moves *from) {
    FLEX_ASSERT(to->count == from->count && to->at != from->at);
    for (uint32_t i = 0; i < from->count; i++) {
        to->at[i] = from->at[i];
        to->at[i].line = line_at(to, i);
        flex_root_move_follow(to, &to->at[i], from->at[i].line, from->at[i].length);
    }
}

static void insert(flex_root_move *list, uint32_t index, uint32_t gap) {
    const flex_root_move rising = list[index];
    for (; index >= gap && list[index - gap].rank < rising.rank; index -= gap) {
        list[index] = list[index - gap];
    }
    list[index] = rising;
}

void flex_root_moves_promote(const flex_root_moves *moves, uint32_t index) {
    insert(moves->at, index, 1);
}

void flex_root_moves_choose(const flex_root_moves *moves, flex_root_move *chosen) {
    chosen->rank = INT32_MAX;
    insert(moves->at, (uint32_t)(chosen - moves->at), 1);
}

/* Shell's sort: it needs no memory, and orders equal moves alike on every platform. */
void flex_root_moves_sort(const flex_root_moves *moves) {
    static const uint32_t gaps[] = {701, 132, 23, 4, 1};
    for (size_t pass = 0; pass < sizeof gaps / sizeof *gaps; pass++) {
        for (uint32_t i = gaps[pass]; i < moves->count; i++) {
            insert(moves->at, i, gaps[pass]);
        }
    }
}

/* A move that ends the game needs no search. */
static void value_if_last(flex_worker *worker, flex_root_move *move) {
    const int32_t result = flex_worker_play(worker, worker->frames, move->move);
    if (result != FLEX_RESULT_NONE) {
        move->proved = flex_proved_before(
            flex_proved_ending(worker->engine, worker->frames[1].step.state, result),
            worker->root->player);
        move->rank = flex_proved_rank(&move->proved);
    }
}

/* Keeps those of the `count` moves that are among the `only_count`, and returns how many. */
static uint32_t keep_only(flex_move *moves, uint32_t count, const flex_move *only,
                          uint32_t only_count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool wanted = only_count == 0;
        for (uint32_t j = 0; j < only_count && !wanted; j++) {
            wanted = only[j] == moves[i];
        }
        moves[kept] = moves[i];
        kept += wanted;
    }
    return kept;
}

int32_t flex_root_moves_count(const flex_game *game, const flex_search_settings *settings,
                              flex_error *error) {
    const int32_t legal = flex_game_moves(game, NULL, 0, error);
    if (legal <= 0) {
        return legal ? legal
                     : flex_fail(error, FLEX_ERROR_ILLEGAL, "the game is over: there is no move");
    }
    if (settings->move_count && !settings->moves) {
        return flex_fail_null(error, "moves");
    }
    int32_t distinct = 0;
    for (uint32_t i = 0; i < settings->move_count; i++) {
        flex_move move = settings->moves[i];
        const int32_t status = flex_game_check(game, move, error);
        if (status < 0) {
            return status;
        }
        distinct += i == 0 || !keep_only(&move, 1, settings->moves, i);
    }
    return distinct ? distinct : legal;
}

void flex_root_moves_list(const flex_root_moves *moves, flex_worker *worker, const flex_plan *plan,
                          flex_limits *limits) {
    const flex_root *root = worker->root;
    const flex_engine *engine = root->engine;
    const uint32_t count = moves->count;
    flex_move *legal = worker->frames->step.moves + engine->max_moves;
    int32_t *ranks = (int32_t *)worker->frames->keys;
    /* Only a failing hook changes its answer, and the limits will hear of that. */
    memset(legal, 0, count * sizeof *legal);
    const uint32_t listed = engine->hooks->moves(engine->config, root->state, legal);
    const bool sound = listed <= engine->max_moves &&
                       keep_only(legal, listed, plan->only_moves, plan->only_count) == count;
    const bool blind = plan->method == FLEX_SEARCH_RANDOM || !sound;
    uint64_t random = plan->seed;
    for (uint32_t i = count; i > 1; i--) {
        const uint32_t other = flex_below(flex_random(&random), i);
        const flex_move move = legal[other];
        legal[other] = legal[i - 1];
        legal[i - 1] = move;
    }
    memset(ranks, 0, count * sizeof *ranks);
    if (engine->hooks->rank_moves && !blind) {
        engine->hooks->rank_moves(engine->config, root->state, legal, count, ranks);
    }
    for (uint32_t i = 0; i < count; i++) {
        moves->at[i] =
            (flex_root_move){.move = legal[i],
                             .line = line_at(moves, i),
                             .proved = flex_proved_nothing(engine->players, root->player),
                             .rank = ranks[i],
                             .clear_lead = FLEX_SCORE_INFINITE,
                             .ideal_least = FLEX_WORTH_LOSS,
                             .ideal_most = FLEX_WORTH_WIN};
    }
    flex_root_moves_sort(moves);
    flex_poller poller;
    flex_poller_start(&poller, limits, true);
    for (uint32_t i = 0; i < count && !blind && !flex_poll(&poller, 1); i++) {
        value_if_last(worker, &moves->at[i]);
    }
    flex_root_moves_sort(moves);
}
