#include "learn/observer.h"

#include "core/error.h"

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

static void spread_bits(const uint64_t *words, uint32_t count, uint8_t *bytes) {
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
    bool in_order = true;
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
        in_order = in_order && bit == observer->spaces.cells;
        observer->spaces.cells++;
    }
    observer->is_one_word = in_order && observer->spaces.cells == 64;
}

static bool is_counter(const flex_layout_field *field) {
    return field->type == FLEX_FIELD_INTEGER || field->type == FLEX_FIELD_CHOICE;
}

static void size_layout_1(flex_observer *observer) {
    flex_spaces *spaces = &observer->spaces;
    plan_runs(observer, &observer->variant->layout);
    spaces->actions = observer->variant->layout.site_count;
    spaces->counters += ENDLESS_COUNTERS;
    spaces->observation_bytes =
        spaces->planes * spaces->cells + spaces->actions + spaces->players + spaces->counters;
}

static void size_layout_2(flex_observer *observer) {
    const flex_engine *engine = &observer->variant->engine;
    const flex_planes *planes = observer->planes;
    flex_spaces *spaces = &observer->spaces;
    spaces->layout = FLEX_LAYOUT_2;
    spaces->actions = planes->actions;
    spaces->height = planes->height;
    spaces->width = planes->width;
    spaces->cells = planes->height * planes->width;
    spaces->counters += (engine->quiet_limit != 0) + (engine->repetition != 0);
    spaces->planes += planes->click_planes + spaces->players + spaces->counters;
    spaces->observation_bytes = spaces->planes * spaces->cells;
}

int32_t flex_observer_start(flex_observer *observer, flex_variant *variant, uint32_t layout,
                            flex_error *error) {
    const flex_layout *board = &variant->layout;
    *observer = (flex_observer){.variant = variant,
                                .spaces = {.layout = FLEX_LAYOUT_1,
                                           .planes = board->piece_count,
                                           .players = variant->engine.players},
                                .position = {.size = sizeof observer->position}};
    if (layout > FLEX_LAYOUT_2) {
        return flex_fail(error, FLEX_ERROR_VERSION, "libflex %s has no layout %u",
                         flex_version_text(), (unsigned)layout);
    }
    for (uint32_t i = 0; i < board->field_count; i++) {
        observer->spaces.planes += board->fields[i].type == FLEX_FIELD_SITE;
        observer->spaces.counters += is_counter(&board->fields[i]);
    }
    if (layout != FLEX_LAYOUT_2) {
        size_layout_1(observer);
        return FLEX_OK;
    }
    const int32_t status = flex_variant_planes(variant, &observer->planes, error);
    if (status == FLEX_OK) {
        size_layout_2(observer);
    }
    return status;
}

/* Every run writes eight bytes, and whatever follows it overwrites those too many. */
FLEX_INLINE uint8_t *write_plane(const flex_observer *observer, const uint64_t *bits,
                                 uint8_t *plane, const uint8_t *end) {
    const flex_cell_run *last = observer->runs + observer->run_count;
    const uint32_t cells = observer->spaces.cells;
    if (observer->is_one_word) {
        const uint64_t word = bits[0];
#pragma GCC unroll 8
        for (size_t byte = 0; byte < 8; byte++) {
            memcpy(plane + 8 * byte, spread[word >> 8 * byte & 255], 8);
        }
        return plane + 64;
    }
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

static void observe_layout_1(flex_observer *observer, const flex_view *view, uint8_t *observation) {
    const flex_engine *engine = &observer->variant->engine;
    const flex_layout *layout = &observer->variant->layout;
    const flex_spaces *spaces = &observer->spaces;
    flex_position *position = &observer->position;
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

static void mark_bit(const flex_layout *layout, const flex_player_view *seen, uint32_t bit,
                     uint8_t *plane) {
    const uint32_t id = flex_site_id(layout, bit);
    if (id != FLEX_NO_SITE && seen->cell_of[id] != FLEX_NO_SITE) {
        plane[seen->cell_of[id]] = 1;
    }
}

static void write_clicks(const flex_observer *observer, const flex_view *view, uint8_t *first) {
    const flex_planes *planes = observer->planes;
    const size_t cells = observer->spaces.cells;
    for (uint32_t i = 0; i < view->click_count; i++) {
        const uint32_t plane = planes->click_plane_of[view->clicks[i]];
        const uint32_t cell = planes->views[view->mover].cell_of[view->clicks[i]];
        if (plane != FLEX_NO_SITE && cell != FLEX_NO_SITE) {
            first[cell] = (uint8_t)(i + 1);
        } else if (plane != FLEX_NO_SITE) {
            memset(first + plane * cells, (int)i + 1, cells);
        }
    }
}

static uint8_t *fill_plane(uint8_t *plane, uint32_t number, size_t cells) {
    memset(plane, saturate(number), cells);
    return plane + cells;
}

static void observe_layout_2(flex_observer *observer, const flex_view *view, uint8_t *observation) {
    const flex_engine *engine = &observer->variant->engine;
    const flex_layout *layout = &observer->variant->layout;
    const flex_player_view *seen = &observer->planes->views[view->mover];
    const size_t cells = observer->spaces.cells;
    flex_position *position = &observer->position;
    memset(observation, 0, observer->spaces.observation_bytes);
    for (uint32_t kind = 0; kind < layout->piece_count; kind++) {
        uint8_t *plane = observation + seen->plane_of[kind] * cells;
        for (uint32_t word = 0; 64 * word < layout->bit_count; word++) {
            for (uint64_t bits = position->pieces[kind][word]; bits;) {
                mark_bit(layout, seen, 64 * word + flex_pop(&bits), plane);
            }
            position->pieces[kind][word] = 0;
        }
    }
    uint8_t *at = observation + layout->piece_count * cells;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].type == FLEX_FIELD_SITE) {
            mark_bit(layout, seen, (uint32_t)position->fields[i] - 1, at);
            at += cells;
        }
    }
    write_clicks(observer, view, at);
    at += observer->planes->click_planes * cells;
    memcpy(at, observer->planes->board, cells);
    if (view->mover) {
        fill_plane(at + view->mover * cells, 1, cells);
    }
    at += engine->players * cells;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (is_counter(&layout->fields[i])) {
            at = fill_plane(at, (uint32_t)position->fields[i], cells);
        }
        position->fields[i] = 0;
    }
    if (view->history) {
        const flex_step *step = &view->history->steps[view->history->plies];
        at = engine->quiet_limit ? fill_plane(at, step->quiet_plies, cells) : at;
        if (engine->repetition) {
            fill_plane(at, step->repetitions - 1, cells);
        }
    }
}

void flex_observe(flex_observer *observer, const flex_view *view, uint8_t *observation) {
    const flex_engine *engine = &observer->variant->engine;
    observer->position.mover = view->mover;
    engine->hooks->get_position(engine->config, view->state, &observer->position);
    if (observer->planes) {
        observe_layout_2(observer, view, observation);
    } else {
        observe_layout_1(observer, view, observation);
    }
}

void flex_write_mask(const flex_observer *observer, uint32_t mover, const uint64_t *legal,
                     uint8_t *mask) {
    if (!observer->planes) {
        spread_bits(legal, observer->spaces.actions, mask);
        return;
    }
    const uint16_t *action_of = observer->planes->views[mover].action_of;
    memset(mask, 0, observer->spaces.actions);
    for (uint32_t word = 0; 64 * word < observer->variant->layout.site_count; word++) {
        for (uint64_t bits = legal[word] & observer->planes->usable[word]; bits;) {
            mask[action_of[64 * word + flex_pop(&bits)]] = 1;
        }
    }
}
