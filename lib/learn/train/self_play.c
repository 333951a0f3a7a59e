#include "learn/train/self_play.h"

#include "core/error.h"
#include "core/game.h"
#include "core/memory.h"
#include "knowledge/evaluation.h"

#include <flex/count.h>
#include <flex/train.h>

#include <math.h>

enum {
    SEARCH_MEMORY = 4 << 20,
    OPENING_PLIES = 8,     /* at most, at random; one game in eight has three times as many */
    RANDOM_MOVE_ODDS = 40, /* one later move in so many is random too */
    LEAST_PATIENCE = 60,   /* quiet plies after which a game is scored as the quiet limit would */
    DECIDED_PLIES = 6,     /* a game that has looked won for so long is not played out */
    MATCH_OPENING_PLIES = 4,
    /* After so many games, most of those with a short random opening have been played before. */
    MATURE_GAMES = 1 << 16,
    LEAST_SOUND_PLIES = 2,
    MOST_SOUND_PLIES = 16,
    GLANCE_NODES = 32,
    LEAST_EXCERPT = 16, /* plies */
    MOST_EXCERPT = 48
};

static const float LAMBDA = 0.7F;
static const float DISCOUNT = 0.997F; /* so that a near win is worth more than a far one */
static const float EVEN = 0.2F;
static const float SLIP = 0.25F; /* what a sound move may lose */
static const float DECIDED = 0.985F;

/* One ply of the game being played. */
typedef struct turn {
    float value; /* by the search, for First, as a sample's target */
    bool proved;
    bool random; /* the move played was not the search's */
    bool quiet;  /* it has a sample */
} turn;

struct flex_agent {
    flex_game *game;
    flex_search *search;
    flex_network *network;
    uint32_t nodes;
    flex_evaluator evaluator;
    turn turns[FLEX_SELF_PLAY_PLIES];
    flex_move noisy[FLEX_MAX_MOVES];
    uint64_t packet[]; /* the last game's */
};

flex_agent *flex_agent_new(const flex_game *game, flex_network *network, uint32_t nodes,
                           flex_error *error) {
    flex_context *context = flex_game_context(game);
    flex_agent *agent = flex_alloc_zeroed(
        context, 1, sizeof *agent + flex_packet_limit(&network->header.shape), error);
    if (!agent) {
        return NULL;
    }
    agent->network = flex_network_retain(network);
    agent->nodes = nodes;
    flex_evaluator_start(&agent->evaluator, network);
    agent->game = flex_game_new(context, game->variant->names[FLEX_NAME_SHORT], error);
    agent->search = agent->game ? flex_search_new(context, SEARCH_MEMORY, error) : NULL;
    if (!agent->search || flex_search_use_network(agent->search, network, error) < 0) {
        flex_agent_free(agent);
        return NULL;
    }
    return agent;
}

void flex_agent_free(flex_agent *agent) {
    if (agent) {
        flex_network *network = agent->network;
        flex_search_free(agent->search);
        flex_game_free(agent->game);
        flex_free(network->context, agent);
        flex_network_free(network);
    }
}

static int32_t think(const flex_agent *agent, const flex_game *game, uint32_t nodes,
                     uint64_t *random, flex_move *best, flex_value *value, flex_error *error) {
    const flex_search_settings settings = {.size = sizeof settings,
                                           .method = FLEX_SEARCH_ALPHA_BETA,
                                           .nodes = nodes,
                                           .seed = flex_random(random)};
    flex_search_report report = FLEX_INIT(flex_search_report);
    const int32_t status = flex_search_run(agent->search, game, &settings, &report, error);
    *best = report.best;
    return status < 0 ? status : flex_search_value(agent->search, 0, value, error);
}

/* The result of the game so far, under a quiet limit of `patience`; or FLEX_RESULT_NONE. If a hook
 * fails, the game counts as over and `error` has the cause. */
static int32_t result_after(const flex_game *game, uint32_t patience, flex_error *error) {
    const flex_engine *engine = flex_game_engine(game);
    flex_outcome outcome = FLEX_INIT(flex_outcome);
    if (flex_game_outcome(game, &outcome, error) < 0) {
        return FLEX_RESULT_DRAW;
    }
    const bool stalled =
        engine->traits & FLEX_TRAIT_ENDLESS && flex_game_draw_history(game).quiet_plies >= patience;
    return outcome.result == FLEX_RESULT_NONE && stalled
               ? flex_endless_result(engine->hooks, engine, flex_game_state(game))
               : outcome.result;
}

/* A game with a long quiet limit, such as a race, is mostly made of quiet moves. */
static uint32_t patience_of(const flex_game *game) {
    const uint32_t half = flex_game_engine(game)->quiet_limit / 2;
    return half > LEAST_PATIENCE ? half : LEAST_PATIENCE;
}

static int32_t result_of(const flex_game *game, flex_error *error) {
    return result_after(game, patience_of(game), error);
}

/* The first failure so far, whether a call has returned it or a hook still remembers it. */
static int32_t failure_of(const flex_game *game, flex_error *error) {
    return error->code < 0 ? error->code : flex_engine_failure(flex_game_engine(game), error);
}

static int32_t play_at_random(flex_game *game, uint64_t *random, uint32_t plies,
                              flex_error *error) {
    int32_t status = FLEX_OK;
    for (; plies && status >= 0 && result_of(game, error) == FLEX_RESULT_NONE; plies--) {
        flex_move move;
        status = flex_game_random_move(game, random, &move, error);
        status = status < 0 ? status : flex_game_play(game, move, error);
    }
    return status;
}

/* An ending as a target, for First. */
static float target_of_ending(const flex_network_header *header, int32_t result, int32_t margin) {
    const float outcome = (float)flex_outcome_for(result, 0);
    return header->by_margin ? outcome * 100 * fmaxf(1, fabsf((float)margin)) / (float)header->unit
                             : outcome;
}

static float target_of_value(const flex_network_header *header, const flex_value *value,
                             uint32_t mover) {
    if (value->kind == FLEX_VALUE_EXACT) {
        return target_of_ending(header, value->result, value->margin);
    }
    const float output =
        (float)(mover ? -value->evaluation : value->evaluation) / (float)header->unit;
    return header->by_margin ? output : tanhf(output / 2);
}

/* A brief search of an unfinished game, whose value is for First. */
static int32_t glance(const flex_agent *agent, uint64_t *random, flex_move *best, float *value,
                      flex_error *error) {
    const flex_game *game = agent->game;
    flex_value found = FLEX_INIT(flex_value);
    int32_t status = think(agent, game, GLANCE_NODES, random, best, &found, error);
    status = status < 0 ? status : flex_variant_mover(game->variant, flex_game_state(game), error);
    *value = target_of_value(&agent->network->header, &found, status == 1);
    return status;
}

/* Plays at random, but puts the best move in place of one that upsets the balance. Blunders alone
 * would vary the games too, but lead to positions that hold nothing to learn. */
static int32_t play_soundly(const flex_agent *agent, uint64_t *random, uint32_t plies,
                            flex_error *error) {
    flex_game *game = agent->game;
    flex_move best = FLEX_NO_MOVE;
    float before = 0;
    int32_t status = FLEX_OK;
    for (bool tried = false; plies && status >= 0 && result_of(game, error) == FLEX_RESULT_NONE;) {
        flex_move next;
        float value;
        if ((status = glance(agent, random, &next, &value, error)) < 0) {
            break;
        }
        tried = !tried || fabsf(value - before) <= SLIP || fabsf(value) < fabsf(before);
        if (tried) {
            best = next;
            before = value;
            status = play_at_random(game, random, --plies > 0, error);
        } else if ((status = flex_game_undo(game, 1, error)) >= 0) {
            status = flex_game_play(game, best, error);
        }
    }
    return status;
}

static bool is_mature(const flex_agent *agent) {
    return agent->network->header.games >= MATURE_GAMES;
}

static uint32_t between(uint64_t *random, uint32_t least, uint32_t most) {
    return least + flex_below(flex_random(random), most - least + 1);
}

static int32_t play_opening(const flex_agent *agent, uint64_t *random, flex_error *error) {
    const uint32_t most = between(random, 0, 7) ? OPENING_PLIES : 3 * OPENING_PLIES;
    int32_t status = flex_game_reset(agent->game, error);
    status =
        status < 0 ? status : play_at_random(agent->game, random, between(random, 0, most), error);
    /* A few games do without, so that the first moves are not forgotten. */
    return status >= 0 && is_mature(agent) && between(random, 0, 31)
               ? play_soundly(agent, random, between(random, LEAST_SOUND_PLIES, MOST_SOUND_PLIES),
                              error)
               : status;
}

/* Where play can go on for ever, slow endings would give most of the samples. A mature network
 * knows them well enough to learn from excerpts, with one whole game in eight. */
static uint32_t plies_to_play(const flex_agent *agent, uint64_t *random) {
    const bool endless = flex_game_engine(agent->game)->traits & FLEX_TRAIT_ENDLESS;
    return endless && is_mature(agent) && between(random, 0, 7)
               ? between(random, LEAST_EXCERPT, MOST_EXCERPT)
               : FLEX_SELF_PLAY_PLIES;
}

/* Whether the search would trust the evaluation here, with no exchange under way. */
static bool is_quiet(flex_agent *agent, flex_move best) {
    const flex_engine *engine = flex_game_engine(agent->game);
    const uint32_t count =
        engine->hooks->noisy_moves
            ? engine->hooks->noisy_moves(engine->config, flex_game_state(agent->game), agent->noisy)
            : 0;
    bool quiet = count <= FLEX_MAX_MOVES || count == FLEX_FORCED;
    for (uint32_t i = 0; quiet && i < count % FLEX_FORCED; i++) {
        quiet = agent->noisy[i] != best;
    }
    return quiet;
}

static void describe(flex_agent *agent, uint32_t mover, flex_sample *sample) {
    const flex_network *network = agent->network;
    const flex_shape *shape = &network->header.shape;
    const flex_variant *variant = agent->game->variant;
    const void *state = flex_game_state(agent->game);
    uint64_t words[FLEX_MAX_INPUT_WORDS];
    flex_read_inputs(&agent->evaluator, &variant->engine, state, mover, words);
    memset(sample, 0, flex_sample_bytes(shape));
    sample->mover = (uint8_t)mover;
    sample->own = (int16_t)flex_evaluate_for(&variant->engine, state, mover);
    for (uint32_t word = 0; word < network->input_words; word++) {
        while (words[word]) {
            const uint32_t bit = flex_pop(&words[word]);
            if (word >= network->piece_words) {
                flex_set_bit(sample->inputs, shape->kinds * shape->sites +
                                                 64 * (word - network->piece_words) + bit);
                continue;
            }
            const uint32_t id =
                flex_site_id(&variant->layout, word % network->board_words * 64 + bit);
            if (id < shape->sites) {
                flex_set_bit(sample->inputs, word / network->board_words * shape->sites + id);
            }
        }
    }
}

/* TD(lambda): a target blends the search's value with the targets that follow, as far as the next
 * random move. `result` is FLEX_RESULT_NONE for a game that was cut off. */
static void set_targets(const flex_agent *agent, uint32_t plies, int32_t result,
                        char *samples_end) {
    const flex_network_header *header = &agent->network->header;
    const flex_engine *engine = flex_game_engine(agent->game);
    const bool discounts = !header->by_margin && engine->traits & FLEX_TRAIT_ENDLESS;
    bool follows = result != FLEX_RESULT_NONE;
    float target = follows ? target_of_ending(header, result,
                                              flex_final_margin(engine->hooks, engine,
                                                                flex_game_state(agent->game)))
                           : 0;
    while (plies--) {
        const turn *now = &agent->turns[plies];
        result = now->random ? FLEX_RESULT_NONE : result;
        /* A proof of the result leaves its margin open. */
        const float weight = !follows || now->random ? 0
                             : now->proved           ? (float)header->by_margin
                                                     : LAMBDA;
        target = now->value + weight * (target * (discounts ? DISCOUNT : 1) - now->value);
        follows = true;
        if (now->quiet) {
            samples_end -= flex_sample_bytes(&header->shape);
            flex_sample *sample = (flex_sample *)samples_end;
            sample->target = sample->mover ? -target : target;
            sample->outcome =
                (int8_t)(result == FLEX_RESULT_NONE ? FLEX_NO_OUTCOME
                                                    : flex_outcome_for(result, sample->mover));
        }
    }
}

int32_t flex_self_play(flex_agent *agent, uint64_t seed, flex_poller *poller, const void **packet,
                       flex_error *error) {
    const flex_network_header *header = &agent->network->header;
    flex_game *game = agent->game;
    uint64_t random = seed;
    int32_t status = play_opening(agent, &random, error);
    const uint32_t most_plies = plies_to_play(agent, &random);
    *packet = agent->packet;
    char *samples = (char *)agent->packet + sizeof(flex_packet);
    char *end = samples;
    int32_t result = result_of(game, error);
    uint32_t plies = 0;
    for (int32_t streak = 0; status >= 0 && result == FLEX_RESULT_NONE && plies < most_plies;) {
        flex_move best;
        flex_value value = FLEX_INIT(flex_value);
        status = think(agent, game, agent->nodes, &random, &best, &value, error);
        status =
            status < 0 ? status : flex_variant_mover(game->variant, flex_game_state(game), error);
        if (status < 0 || flex_poll_now(poller)) {
            return failure_of(game, error);
        }
        const uint32_t mover = (uint32_t)status;
        turn *now = &agent->turns[plies++];
        *now = (turn){target_of_value(header, &value, mover), value.kind == FLEX_VALUE_EXACT,
                      !flex_below(flex_random(&random), RANDOM_MOVE_ODDS), is_quiet(agent, best)};
        now->random &= !now->proved;
        if (now->quiet) {
            describe(agent, mover, (flex_sample *)end);
            end += flex_sample_bytes(&header->shape);
        }
        status = now->random ? play_at_random(game, &random, 1, error)
                             : flex_game_play(game, best, error);
        result = result_of(game, error);
        /* A game that looks even gets less patience. */
        if (result == FLEX_RESULT_NONE && fabsf(now->value) < EVEN) {
            result = result_after(game, patience_of(game) / 3, error);
        }
        /* One game in four is played out all the same, lest a false confidence go unchecked. */
        const int32_t leader = header->by_margin || fabsf(now->value) < DECIDED ? 0
                               : now->value > 0                                 ? 1
                                                                                : -1;
        streak = leader * streak >= 0 && leader ? streak + leader : 0;
        if (result == FLEX_RESULT_NONE && flex_abs(streak) >= DECIDED_PLIES && seed % 4) {
            result = streak < 0;
        }
    }
    set_targets(agent, plies, result, end);
    if ((status = failure_of(game, error)) < 0) {
        return status;
    }
    const uint32_t bytes = (uint32_t)(end - samples);
    const flex_packet front = {flex_shape_sum(&header->shape),
                               bytes / flex_sample_bytes(&header->shape),
                               flex_hash_bytes(samples, bytes)};
    memcpy(agent->packet, &front, sizeof front);
    return (int32_t)(sizeof(flex_packet) + bytes);
}

int32_t flex_play_pair(flex_agent *agent, flex_agent *opponent, uint64_t seed, flex_poller *poller,
                       flex_error *error) {
    flex_game *game = agent->game;
    int32_t points = 0;
    for (int32_t seat = 0; seat < 2; seat++) {
        uint64_t random = seed;
        int32_t status = flex_game_reset(game, error);
        status = status < 0 ? status : play_at_random(game, &random, MATCH_OPENING_PLIES, error);
        for (uint32_t ply = 0; status >= 0 && ply < FLEX_SELF_PLAY_PLIES &&
                               result_of(game, error) == FLEX_RESULT_NONE && !flex_poll_now(poller);
             ply++) {
            flex_move best;
            flex_value value = FLEX_INIT(flex_value);
            status = flex_variant_mover(game->variant, flex_game_state(game), error);
            status = status < 0 ? status
                                : think(status == seat ? agent : opponent, game, agent->nodes,
                                        &random, &best, &value, error);
            status = status < 0 ? status : flex_game_play(game, best, error);
        }
        const int32_t result = result_of(game, error);
        if ((status = failure_of(game, error)) < 0) {
            return status;
        }
        points += result < 0 ? 1 : 2 * (result == seat);
    }
    return points;
}

int32_t flex_network_self_play(flex_network *network, const flex_game *game, uint32_t games,
                               uint32_t nodes, uint64_t seed, void *samples, uint32_t capacity,
                               flex_error *error) {
    if (!network || !game || !samples) {
        return flex_fail_null(error, !network ? "network" : !game ? "game" : "samples");
    }
    const uint32_t limit = flex_packet_limit(&network->header.shape);
    if (!nodes || capacity < limit || capacity > INT32_MAX) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT,
                         "self-play needs at least 1 node, and from %u to %d bytes",
                         (unsigned)limit, INT32_MAX);
    }
    int32_t status = flex_network_check(network, game, FLEX_ERROR_ARGUMENT, error);
    if (status < 0) {
        return status;
    }
    flex_error inner = flex_blank_error();
    flex_agent *agent = flex_agent_new(game, network, nodes, &inner);
    status = inner.code;
    flex_limits limits;
    flex_poller poller;
    flex_limits_start(&limits, NULL, 0, NULL, NULL);
    flex_poller_start(&poller, &limits, false);
    uint32_t used = 0;
    for (; games && status >= 0 && capacity - used >= limit; games--) {
        const void *packet;
        status = flex_self_play(agent, flex_random(&seed), &poller, &packet, &inner);
        if (status > 0) {
            memcpy((char *)samples + used, packet, (size_t)status);
            used += (uint32_t)status;
        }
    }
    flex_agent_free(agent);
    return status < 0 ? flex_forward(error, status, &inner) : (int32_t)used;
}
