#include "learn/planes.h"

#include "core/memory.h"
#include "learn/sample.h"

#include <stdlib.h>

/* Coordinates that differ by less than this share a row or a column. */
enum { SAME_PLACE = FLEX_PLACE_UNIT / 20 };

static int compare_places(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

/* Numbers the different values of sign * y, or of x for a sign of 0, and returns how many. */
static uint32_t number_lines(const flex_layout *layout, int32_t sign, uint16_t *line_of) {
    enum { OFFSET = 1 << 15 };
    int32_t keys[FLEX_MAX_SITES];
    uint32_t count = 0;
    for (uint32_t id = 0; id < layout->site_count; id++) {
        const flex_layout_site *site = &layout->sites[id];
        if (flex_site_is_on_board(site)) {
            keys[count++] =
                (OFFSET + (sign ? sign * site->y : site->x)) * FLEX_MAX_SITES + (int32_t)id;
        }
    }
    qsort(keys, count, sizeof *keys, compare_places);
    uint32_t lines = 0;
    for (uint32_t i = 0; i < count; i++) {
        lines += !i || keys[i] / FLEX_MAX_SITES - keys[i - 1] / FLEX_MAX_SITES >= SAME_PLACE;
        line_of[keys[i] % FLEX_MAX_SITES] = (uint16_t)(lines - 1);
    }
    return lines;
}

/* Rows run the way that the ids do, so that on a full grid a site's cell is its id. */
static int32_t row_direction(const flex_layout *layout) {
    const flex_layout_site *first = NULL;
    int32_t sign = 1;
    for (uint32_t id = 0; id < layout->site_count; id++) {
        const flex_layout_site *site = &layout->sites[id];
        if (flex_site_is_on_board(site)) {
            first = first ? first : site;
            sign = site->y < first->y ? -1 : 1;
        }
    }
    return sign;
}

/* A board whose sites lie on each other, or fit no rectangle of a useful size, is one row. */
static void plan_cells(flex_planes *planes, const flex_layout *layout, uint16_t *cell_of) {
    uint16_t rows[FLEX_MAX_SITES];
    uint16_t columns[FLEX_MAX_SITES];
    planes->height = number_lines(layout, row_direction(layout), rows);
    planes->width = number_lines(layout, 0, columns);
    bool fits = planes->height && planes->height * planes->width < FLEX_NO_SITE;
    for (uint32_t id = 0; id < layout->site_count; id++) {
        cell_of[id] = FLEX_NO_SITE;
        if (flex_site_is_on_board(&layout->sites[id])) {
            cell_of[id] = (uint16_t)(rows[id] * planes->width + columns[id]);
            for (uint32_t other = 0; other < id; other++) {
                fits = fits && cell_of[other] != cell_of[id];
            }
        }
    }
    if (!fits) {
        uint32_t count = 0;
        for (uint32_t id = 0; id < layout->site_count; id++) {
            cell_of[id] =
                flex_site_is_on_board(&layout->sites[id]) ? (uint16_t)count++ : FLEX_NO_SITE;
        }
        planes->height = 1;
        planes->width = count ? count : 1;
    }
}

static flex_planes *plan_board(const flex_variant *variant, flex_error *error) {
    const flex_layout *layout = &variant->layout;
    const uint32_t players = variant->engine.players;
    flex_planes shape = {0};
    uint16_t cell_of[FLEX_MAX_SITES];
    plan_cells(&shape, layout, cell_of);
    const size_t bytes =
        sizeof shape + players * sizeof *shape.views + (size_t)shape.height * shape.width;
    flex_planes *planes = flex_alloc_zeroed(variant->context, 1, bytes, error);
    if (!planes) {
        return NULL;
    }
    *planes = shape;
    planes->board = (uint8_t *)(planes->views + players);
    for (uint32_t id = 0; id < layout->site_count; id++) {
        planes->views[0].cell_of[id] = cell_of[id];
        if (flex_site_holds_pieces(&layout->sites[id])) {
            planes->board[cell_of[id]] = 1;
        }
    }
    return planes;
}

/* The clicks on the board share one plane, and any other site has its own. */
static void plan_actions(flex_planes *planes, const flex_layout *layout,
                         const flex_click_sample *sample) {
    const uint32_t board =
        1U << FLEX_SITE_CELL | 1U << FLEX_SITE_CORNER | 1U << FLEX_SITE_HOLE | 1U << FLEX_SITE_SIDE;
    planes->click_planes = (sample->continued & board) != 0;
    for (uint32_t id = 0; id < layout->site_count; id++) {
        const uint32_t kind = flex_site_class(&layout->sites[id]);
        planes->views[0].action_of[id] = planes->click_plane_of[id] = FLEX_NO_SITE;
        if (sample->clicked & kind) {
            planes->views[0].action_of[id] = (uint16_t)planes->actions++;
            flex_set_bit(planes->usable, id);
        }
        if (flex_site_is_on_board(&layout->sites[id])) {
            planes->click_plane_of[id] = sample->continued & board ? 0 : FLEX_NO_SITE;
        } else if (sample->continued & kind) {
            planes->click_plane_of[id] = (uint16_t)planes->click_planes++;
        }
    }
}

/* The kind of piece of `owner` that has as many kinds of his before it as `like` has of its own
 * owner's, or -1. */
static int32_t matching_kind(const flex_layout *layout, uint32_t like, int32_t owner) {
    uint32_t before = 0;
    for (uint32_t kind = 0; kind < like; kind++) {
        before += layout->pieces[kind].owner == layout->pieces[like].owner;
    }
    for (uint32_t kind = 0; kind < layout->piece_count; kind++) {
        if (layout->pieces[kind].owner == owner && before-- == 0) {
            return (int32_t)kind;
        }
    }
    return -1;
}

/* Shows the player's pieces as player 0's, the next player's as player 1's, and so on. Where the
 * players differ in their number of kinds, each kind keeps its plane. */
static void plan_pieces(flex_player_view *view, const flex_layout *layout, int32_t player,
                        int32_t players) {
    bool alike = true;
    for (uint32_t kind = 0; kind < layout->piece_count; kind++) {
        const int32_t owner = layout->pieces[kind].owner;
        const bool owned = owner >= 0 && owner < players;
        for (int32_t other = 0; owned && other < players; other++) {
            alike = alike && matching_kind(layout, kind, other) >= 0;
        }
        view->plane_of[kind] =
            (uint8_t)(owned ? matching_kind(layout, kind, (owner + players - player) % players)
                            : (int32_t)kind);
    }
    for (uint32_t kind = 0; !alike && kind < layout->piece_count; kind++) {
        view->plane_of[kind] = (uint8_t)kind;
    }
}

typedef struct army {
    uint64_t bits[FLEX_SITE_WORDS];
    int32_t x, y; /* summed over its pieces */
} army;

static army army_of(const flex_layout *layout, const flex_position *position, int32_t player) {
    army found = {0};
    for (uint32_t id = 0; id < layout->site_count; id++) {
        const int32_t kind = flex_piece_on(layout, position, id);
        if (kind >= 0 && layout->pieces[kind].owner == player) {
            flex_set_bit(found.bits, layout->sites[id].bit);
            found.x += layout->sites[id].x;
            found.y += layout->sites[id].y;
        }
    }
    return found;
}

/* The first isometry that puts the player's army where player 0's starts. Armies that start round
 * one point, as in Othello, have no side of the board to be turned to. */
static uint32_t choose_turn(const flex_layout *layout, const flex_position *start, int32_t player,
                            const flex_site_map *maps, uint32_t count) {
    const army first = army_of(layout, start, 0);
    const army own = army_of(layout, start, player);
    for (uint32_t i = 0; i < count && (own.x != first.x || own.y != first.y); i++) {
        uint64_t image[FLEX_SITE_WORDS];
        flex_map_bits(layout, &maps[i], own.bits, image);
        if (!memcmp(image, first.bits, sizeof image)) {
            return i;
        }
    }
    return 0;
}

static void plan_views(flex_planes *planes, const flex_variant *variant,
                       const flex_position *start) {
    const flex_layout *layout = &variant->layout;
    const int32_t players = (int32_t)variant->engine.players;
    flex_site_map maps[FLEX_MAX_ISOMETRIES];
    const uint32_t count = flex_board_isometries(layout, maps);
    for (int32_t player = 0; player < players; player++) {
        flex_player_view *view = &planes->views[player];
        view->turn = maps[choose_turn(layout, start, player, maps, count)];
        plan_pieces(view, layout, player, players);
        for (uint32_t id = 0; id < layout->site_count; id++) {
            view->cell_of[id] = planes->views[0].cell_of[view->turn.to[id]];
            view->action_of[id] = planes->views[0].action_of[view->turn.to[id]];
            if (view->action_of[id] != FLEX_NO_SITE) {
                view->site_of[view->action_of[id]] = (uint16_t)id;
            }
        }
    }
}

int32_t flex_variant_planes(flex_variant *variant, const flex_planes **planes, flex_error *error) {
    if ((*planes = atomic_load(&variant->planes))) {
        return FLEX_OK;
    }
    flex_click_sample sample;
    flex_any_state state;
    flex_position start;
    if (flex_sample_clicks(variant, &sample, error) < 0 ||
        flex_variant_start(variant, &state, error) < 0 ||
        flex_variant_position(variant, &state, &start, error) < 0) {
        return FLEX_ERROR_HOOK;
    }
    flex_planes *made = plan_board(variant, error);
    if (!made) {
        return FLEX_ERROR_MEMORY;
    }
    plan_actions(made, &variant->layout, &sample);
    plan_views(made, variant, &start);
    /* Another thread may have made the same plan for a clone of this game. */
    flex_planes *none = NULL;
    if (!atomic_compare_exchange_strong(&variant->planes, &none, made)) {
        flex_free(variant->context, made);
    }
    *planes = atomic_load(&variant->planes);
    return FLEX_OK;
}
