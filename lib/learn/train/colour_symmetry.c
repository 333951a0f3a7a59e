#include "learn/train/colour_symmetry.h"

#include "core/error.h"
#include "core/handle.h"
#include "core/isometry.h"
#include "core/memory.h"
#include "core/notation.h"

enum { MOVES_COMPARED = 10000, LONGEST_GAME = 200 };

typedef struct trial {
    const flex_variant *variant;
    const flex_site_map *map;
    uint8_t kinds[FLEX_MAX_PIECES];
    flex_site_map maps[FLEX_MAX_ISOMETRIES];
    flex_position position, turned, swapped;
    flex_move moves[FLEX_MAX_MOVES];
    flex_error failure; /* of a hook */
} trial;

/* Pairs each player's kinds in their order. False if one has more. */
static bool pair_kinds(const flex_layout *layout, uint8_t *kinds) {
    uint8_t owned[2][FLEX_MAX_PIECES];
    uint32_t counts[2] = {0, 0};
    for (uint32_t kind = 0; kind < layout->piece_count; kind++) {
        const int32_t owner = layout->pieces[kind].owner;
        kinds[kind] = (uint8_t)kind;
        if (owner == 0 || owner == 1) {
            owned[owner][counts[owner]++] = (uint8_t)kind;
        }
    }
    for (uint32_t i = 0; i < counts[0] && counts[0] == counts[1]; i++) {
        kinds[owned[0][i]] = owned[1][i];
        kinds[owned[1][i]] = owned[0][i];
    }
    return counts[0] == counts[1];
}

/* The state's position, or its image with the colours swapped. */
static const flex_position *position_of(trial *t, const void *state, bool swaps) {
    const flex_layout *layout = &t->variant->layout;
    if (t->failure.code < 0 ||
        flex_variant_position(t->variant, state, &t->position, &t->failure) < 0 || !swaps) {
        return &t->position;
    }
    flex_map_position(layout, t->map, &t->position, &t->turned);
    t->swapped = t->turned;
    t->swapped.mover = 1 - t->turned.mover;
    for (uint32_t kind = 0; kind < layout->piece_count; kind++) {
        memcpy(t->swapped.pieces[t->kinds[kind]], t->turned.pieces[kind],
               sizeof t->turned.pieces[0]);
    }
    return &t->swapped;
}

static uint64_t pieces_key(const trial *t, const flex_position *position) {
    return flex_hash_bytes(position->pieces,
                           t->variant->layout.piece_count * sizeof position->pieces[0]);
}

/* A key of the positions that can follow, or of the result. It leaves the moves in the trial. */
static uint64_t future_key(trial *t, const void *state, bool swaps, uint32_t *count) {
    const flex_engine *engine = &t->variant->engine;
    *count = engine->hooks->moves(engine->config, state, t->moves);
    const char *reason;
    const int32_t result =
        *count ? FLEX_RESULT_NONE : flex_final_result(engine->hooks, engine, state, &reason);
    uint64_t key = (uint64_t)(swaps && result >= 0 ? 1 - result : result);
    for (uint32_t i = 0; i < *count; i++) {
        flex_any_state next;
        engine->hooks->apply(engine->config, state, t->moves[i], &next);
        const flex_position *position = position_of(t, &next, swaps);
        key += pieces_key(t, position) * (2 * position->mover + 1);
    }
    return key;
}

/* Random games may never reach the goals that tell the ends of a board apart, so the map must also
 * take each player's start to the other's. */
static bool plays_alike(trial *t) {
    const flex_engine *engine = &t->variant->engine;
    flex_any_state start;
    if (flex_variant_start(t->variant, &start, &t->failure) < 0) {
        return false;
    }
    const uint64_t unmoved = pieces_key(t, position_of(t, &start, false));
    if (unmoved != pieces_key(t, position_of(t, &start, true))) {
        return false;
    }
    flex_any_state state = start;
    uint64_t random = 0;
    for (uint32_t compared = 0, ply = 0, count; compared < MOVES_COMPARED; compared += count + 2) {
        flex_any_state image;
        flex_error refusal = flex_blank_error();
        if (flex_build_position(t->variant, position_of(t, &state, true), &image, &refusal) < 0) {
            t->failure = refusal.code == FLEX_ERROR_HOOK && !t->failure.code ? refusal : t->failure;
            return false;
        }
        const uint64_t of_image = future_key(t, &image, false, &count);
        if (of_image != future_key(t, &state, true, &count)) {
            return false;
        }
        const flex_any_state before = state;
        state = start;
        ply = count ? (ply + 1) % LONGEST_GAME : 0;
        if (ply) {
            engine->hooks->apply(engine->config, &before,
                                 t->moves[flex_below(flex_random(&random), count)], &state);
        }
    }
    return true;
}

static bool is_own_inverse(const flex_site_map *map, uint32_t sites) {
    bool holds = true;
    for (uint32_t site = 0; site < sites; site++) {
        holds &= map->to[site] < sites && map->to[map->to[site]] == site;
    }
    return holds;
}

int32_t flex_find_colour_symmetry(const flex_variant *variant, flex_shape *shape,
                                  flex_error *error) {
    trial *t = flex_alloc_zeroed(variant->context, 1, sizeof *t, error);
    if (!t) {
        return FLEX_ERROR_MEMORY;
    }
    t->variant = variant;
    t->failure = flex_blank_error();
    shape->sides = 2;
    const uint32_t count = pair_kinds(&variant->layout, t->kinds)
                               ? flex_board_isometries(&variant->layout, t->maps)
                               : 0;
    for (t->map = t->maps; t->map < t->maps + count && shape->sides == 2; t->map++) {
        if (is_own_inverse(t->map, shape->sites) && plays_alike(t)) {
            shape->sides = 1;
            memcpy(shape->mirror_site, t->map->to, shape->sites * sizeof *shape->mirror_site);
            memcpy(shape->mirror_kind, t->kinds, shape->kinds);
        }
    }
    const int32_t status =
        flex_engine_answer(&variant->engine, t->failure.code, &t->failure, error);
    flex_free(variant->context, t);
    return status;
}
