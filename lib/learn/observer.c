#include "learn/observer.h"

#include "core/caller.h"
#include "core/error.h"
#include "core/game.h"

enum { ENDLESS_COUNTERS = 2 };

#define SPREAD_1(n)                                                                                \
    {                                                                                              \
        (n) & 1, (n) >> 1 & 1, (n) >> 2 & 1, (n) >> 3 & 1, (n) >> 4 & 1, (n) >> 5 & 1,             \
            (n) >> 6 & 1, (n) >> 7                                                                 \
    }
#define SPREAD_4(n) SPREAD_1(n), SPREAD_1((n) + 1), SPREAD_1((n) + 2), SPREAD_1((n) + 3)
#define SPREAD_16(n) SPREAD_4(n), SPREAD_4((n) + 4), SPREAD_4((n) + 8), SPREAD_4((n) + 12)
#define SPREAD_64(n) SPREAD_16(n), SPREAD_16((n) + 16), SPREAD_16((n) + 32), SPREAD_16((n) + 48)

static const uint8_t spread[256][8] = {SPREAD_64(0), SPREAD_64(64), SPREAD_64(128), SPREAD_64(192)};

void flex_spread_bits(const uint64_t *words, uint32_t count, uint8_t *bytes) {
    uint32_t at = 0;
    for (; at + 8 <= count; at += 8) {
        memcpy(bytes + at, spread[words[at / 64] >> at % 64 & 255], 8);
    }
    for (; at < count; at++) {
        bytes[at] = flex_has_bit(words, at);
    }
}

static void plan_runs(flex_observer *observer, const flex_layout *layout) {
    uint32_t length = 0;
    uint32_t next_bit = 0;
    for (uint32_t id = 0; id < layout->site_count; id++) {
        if (!flex_site_is_on_board(&layout->sites[id])) {
            continue;
        }
        const uint32_t bit = layout->sites[id].bit;
        if (length % 8 == 0 || bit != next_bit || bit % 64 == 0) {
            observer->runs[observer->run_count++] = (flex_cell_run){
                (uint16_t)observer->spaces.cells, (uint8_t)(bit / 64), (uint8_t)(bit % 64)};
            length = 0;
        }
        length++;
        next_bit = bit + 1;
        observer->spaces.cells++;
    }
}

static bool is_counter(const flex_layout_field *field) {
    return field->type == FLEX_FIELD_INTEGER || field->type == FLEX_FIELD_CHOICE;
}

int32_t flex_observer_start(flex_observer *observer, const flex_variant *variant, uint32_t layout,
                            flex_error *error) {
    const flex_layout *board = &variant->layout;
    *observer = (flex_observer){.variant = variant,
                                .spaces = {.layout = FLEX_LAYOUT_1,
                                           .actions = board->site_count,
                                           .planes = board->piece_count,
                                           .players = variant->engine.players,
                                           .counters = ENDLESS_COUNTERS},
                                .position = {.size = sizeof observer->position}};
    if (layout > FLEX_LAYOUT_1) {
        return flex_fail(error, FLEX_ERROR_VERSION, "libflex %s has no layout %u",
                         flex_version_text(), (unsigned)layout);
    }
    plan_runs(observer, board);
    flex_spaces *spaces = &observer->spaces;
    for (uint32_t i = 0; i < board->field_count; i++) {
        spaces->planes += board->fields[i].type == FLEX_FIELD_SITE;
        spaces->counters += is_counter(&board->fields[i]);
    }
    spaces->observation_bytes =
        spaces->planes * spaces->cells + spaces->actions + spaces->players + spaces->counters;
    return FLEX_OK;
}

/* Every run writes eight bytes, and whatever follows it overwrites those too many. */
static uint8_t *write_plane(const flex_observer *observer, const uint64_t *bits, uint8_t *plane,
                            const uint8_t *end) {
    const flex_cell_run *last = observer->runs + observer->run_count;
    const uint32_t cells = observer->spaces.cells;
    const bool has_room = (size_t)(end - plane) >= cells + 7;
    for (const flex_cell_run *run = observer->runs; run < last; run++) {
        const uint8_t *bytes = spread[bits[run->word] >> run->shift & 255];
        if (has_room || run->cell + 8U <= cells) {
            memcpy(plane + run->cell, bytes, 8);
        } else {
            memcpy(plane + run->cell, bytes, cells - run->cell);
        }
    }
    return plane + cells;
}

static uint8_t *write_planes(flex_observer *observer, uint8_t *at) {
    const flex_layout *layout = &observer->variant->layout;
    const uint8_t *end = at + observer->spaces.observation_bytes;
    flex_position *position = &observer->position;
    for (uint32_t kind = 0; kind < layout->piece_count; kind++) {
        at = write_plane(observer, position->pieces[kind], at, end);
        memset(position->pieces[kind], 0, sizeof position->pieces[kind]);
    }
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].type == FLEX_FIELD_SITE) {
            uint64_t bits[FLEX_SITE_WORDS] = {0};
            const uint32_t bit = (uint32_t)position->fields[i] - 1;
            if (bit < FLEX_MAX_SITES) {
                flex_set_bit(bits, bit);
            }
            at = write_plane(observer, bits, at, end);
        }
    }
    return at;
}

static uint8_t saturate(uint32_t number) { return (uint8_t)(number < 255 ? number : 255); }

void flex_observe(flex_observer *observer, const flex_view *view, uint8_t *observation) {
    const flex_engine *engine = &observer->variant->engine;
    const flex_layout *layout = &observer->variant->layout;
    const flex_spaces *spaces = &observer->spaces;
    flex_position *position = &observer->position;
    position->mover = view->mover;
    engine->hooks->get_position(engine->config, view->state, position);

    uint8_t *clicks = write_planes(observer, observation);
    uint8_t *movers = clicks + spaces->actions;
    uint8_t *counter = movers + spaces->players;
    memset(clicks, 0, spaces->actions + spaces->players + spaces->counters);
    for (uint32_t i = 0; i < view->click_count; i++) {
        clicks[view->clicks[i]] = (uint8_t)(i + 1);
    }
    movers[view->mover] = 1;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (is_counter(&layout->fields[i])) {
            *counter++ = saturate((uint32_t)position->fields[i]);
        }
        position->fields[i] = 0;
    }
    if (view->history) {
        const flex_step *step = &view->history->steps[view->history->plies];
        counter[0] = engine->quiet_limit ? saturate(step->quiet_plies) : 0;
        counter[1] = engine->repetition ? saturate(step->repetitions - 1) : 0;
    }
}

int32_t flex_game_spaces(const flex_game *game, uint32_t layout, flex_spaces *spaces,
                         flex_error *error) {
    if (!game) {
        return flex_fail_null(error, "game");
    }
    flex_observer observer;
    const int32_t status = flex_observer_start(&observer, game->variant, layout, error);
    return status < 0 ? status : FLEX_WRITE_STRUCT(flex_spaces, spaces, &observer.spaces, error);
}

int32_t flex_game_observe(const flex_game *game, uint32_t layout, const uint16_t *clicks,
                          uint32_t click_count, uint8_t *observation, uint32_t capacity,
                          flex_error *error) {
    if (!game || (capacity && !observation)) {
        return flex_fail_null(error, game ? "observation" : "game");
    }
    flex_observer observer;
    int32_t status = flex_observer_start(&observer, game->variant, layout, error);
    if (status == FLEX_OK && click_count) {
        status = flex_game_click(game, clicks, click_count, NULL, 0, NULL, error);
    }
    if (status < 0 ||
        (status = flex_variant_mover(game->variant, flex_game_state(game), error)) < 0) {
        return status;
    }
    const uint32_t needed = observer.spaces.observation_bytes;
    if (capacity >= needed) {
        const flex_view view = {flex_game_state(game), &game->history, clicks, click_count,
                                (uint32_t)status};
        flex_observe(&observer, &view, observation);
    } else if (observation) {
        flex_fail_short(error, capacity, needed);
    }
    return flex_engine_failure(flex_game_engine(game), error) < 0 ? FLEX_ERROR_HOOK
                                                                  : (int32_t)needed;
}
