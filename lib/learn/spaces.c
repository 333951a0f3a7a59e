/* What a single game tells of a layout: sizes, its observation, its actions and its symmetries. */
#include "core/caller.h"
#include "core/error.h"
#include "core/game.h"
#include "core/memory.h"
#include "core/symmetry.h"
#include "learn/observer.h"

_Static_assert((int)FLEX_MAX_ISOMETRIES <= (int)FLEX_MAX_SYMMETRIES, "callers size buffers by it");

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

int32_t flex_game_action_sites(const flex_game *game, uint32_t layout, uint16_t *sites,
                               uint32_t capacity, flex_error *error) {
    if (!game) {
        return flex_fail_null(error, "game");
    }
    flex_observer observer;
    int32_t mover = flex_observer_start(&observer, game->variant, layout, error);
    if (mover < 0 ||
        (mover = flex_variant_mover(game->variant, flex_game_state(game), error)) < 0) {
        return mover;
    }
    uint16_t all[FLEX_MAX_SITES];
    for (uint32_t action = 0; action < observer.spaces.actions; action++) {
        all[action] = (uint16_t)flex_action_site(&observer, (uint32_t)mover, action);
    }
    return flex_write_list(sites, capacity, all, observer.spaces.actions, sizeof *all, error);
}

/* A permutation of layout 2 is applied to what the mover sees, so it must be a symmetry from every
 * player's side. It moves cells within their planes, so it cannot move a site with its own plane.
 */
static bool suits_planes(const flex_observer *observer, const flex_symmetries *found,
                         const flex_site_map *map) {
    const flex_planes *planes = observer->planes;
    const uint32_t sites = observer->variant->layout.site_count;
    bool suits = true;
    for (uint32_t id = 0; id < sites; id++) {
        suits = suits && planes->click_plane_of[id] == planes->click_plane_of[map->to[id]];
    }
    for (uint32_t player = 0; suits && player < observer->spaces.players; player++) {
        const uint16_t *turn = planes->views[player].turn.to;
        suits = false;
        for (uint32_t i = 0; !suits && i < found->count; i++) {
            suits = true;
            for (uint32_t id = 0; id < sites; id++) {
                suits = suits && turn[found->maps[i].to[id]] == map->to[turn[id]];
            }
        }
    }
    return suits;
}

static void write_permutation(const flex_observer *observer, const flex_site_map *map,
                              uint16_t *cells) {
    const flex_layout *layout = &observer->variant->layout;
    uint16_t *actions = cells + observer->spaces.cells;
    uint16_t in_order[FLEX_MAX_SITES];
    for (uint32_t id = 0, count = 0; id < layout->site_count; id++) {
        in_order[id] = flex_site_is_on_board(&layout->sites[id]) ? (uint16_t)count++ : FLEX_NO_SITE;
    }
    const uint16_t *cell_of = observer->planes ? observer->planes->views[0].cell_of : in_order;
    for (uint32_t cell = 0; cell < observer->spaces.cells; cell++) {
        cells[cell] = (uint16_t)cell;
    }
    for (uint32_t id = 0; id < layout->site_count; id++) {
        if (cell_of[id] != FLEX_NO_SITE) {
            cells[cell_of[id]] = cell_of[map->to[id]];
        }
    }
    for (uint32_t action = 0; action < observer->spaces.actions; action++) {
        const uint32_t image = map->to[flex_action_site(observer, 0, action)];
        actions[action] = (uint16_t)flex_site_action(observer, 0, image);
    }
}

static int32_t write_permutations(const flex_observer *observer, const flex_symmetries *found,
                                  uint16_t *permutations, uint32_t capacity, flex_error *error) {
    const uint32_t length = observer->spaces.cells + observer->spaces.actions;
    const flex_site_map *kept[FLEX_MAX_ISOMETRIES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        if (!observer->planes || suits_planes(observer, found, &found->maps[i])) {
            kept[count++] = &found->maps[i];
        }
    }
    if (permutations && capacity < count * length) {
        flex_fail_short(error, capacity, count * length);
    } else {
        for (uint32_t i = 0; permutations && i < count; i++) {
            write_permutation(observer, kept[i], permutations + (size_t)i * length);
        }
    }
    return (int32_t)(count * length);
}

int32_t flex_game_symmetries(const flex_game *game, uint32_t layout, uint16_t *permutations,
                             uint32_t capacity, flex_error *error) {
    if (!game || (capacity && !permutations)) {
        return flex_fail_null(error, game ? "permutations" : "game");
    }
    flex_observer observer;
    int32_t status = flex_observer_start(&observer, game->variant, layout, error);
    if (status < 0) {
        return status;
    }
    flex_symmetries *found = flex_alloc(flex_game_context(game), 1, sizeof *found, error);
    status = found ? flex_find_symmetries(game->variant, found, error) : FLEX_ERROR_MEMORY;
    if (status == FLEX_OK) {
        status = write_permutations(&observer, found, permutations, capacity, error);
    }
    flex_free(flex_game_context(game), found);
    return status;
}
