#include "core/symmetry.h"

#include "core/error.h"
#include "core/handle.h"
#include "core/memory.h"
#include "core/notation.h"

/* An isometry is accepted once this many moves have been compared. */
enum { MOVES_COMPARED = 20000, LONGEST_GAME = 300 };

/* One of the two games: the original or its image. */
typedef struct side {
    flex_any_state start, state;
    flex_position position;
    const flex_site_map *map; /* takes this side's sites to the image's */
    uint32_t move_count;
    flex_move moves[FLEX_MAX_MOVES];
    uint64_t keys[FLEX_MAX_MOVES]; /* equal for a move and its image */
} side;

typedef struct trial {
    const flex_variant *variant;
    flex_error *error;
    int32_t status; /* after a failure, no comparison holds */
    bool moves_start;
    flex_position mapped;
    side sides[2];
} trial;

static bool succeeds(trial *t, int32_t status) {
    t->status = status < 0 ? status : t->status;
    return t->status == FLEX_OK;
}

static uint64_t mix(uint64_t key) { return flex_random(&key); }

static uint64_t position_key(trial *t, side *one, const void *state) {
    const flex_layout *layout = &t->variant->layout;
    if (!succeeds(t, flex_variant_position(t->variant, state, &one->position, t->error))) {
        return 0;
    }
    flex_map_position(layout, one->map, &one->position, &t->mapped);
    uint64_t key = flex_hash_bytes(t->mapped.pieces, layout->piece_count * 8 * FLEX_SITE_WORDS);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        key = mix(key + (uint32_t)t->mapped.fields[i]);
    }
    return key + t->mapped.mover;
}

static uint64_t clicks_key(trial *t, const side *one, flex_move move) {
    uint64_t key = 0;
    flex_gesture gesture;
    for (uint32_t way = 0, ways = 1;
         way < ways &&
         succeeds(t, flex_variant_gesture(t->variant, &one->state, move, way, &gesture, t->error));
         way++) {
        ways = way ? ways : gesture.way_count;
        uint64_t sum = 0;
        for (uint32_t i = 0; i < gesture.click_count; i++) {
            const uint64_t place = gesture.form == FLEX_FORM_SET ? 0 : i;
            sum += mix(place << 16 | one->map->to[gesture.clicks[i]]);
        }
        key += mix(sum);
    }
    return key;
}

/* Lists the moves, and returns a key of all that must agree between the two sides. */
static uint64_t survey(trial *t, side *one) {
    const flex_engine *engine = &t->variant->engine;
    uint64_t key = position_key(t, one, &one->state);
    const int32_t count = flex_variant_moves(t->variant, &one->state, one->moves, t->error);
    one->move_count = succeeds(t, count) ? (uint32_t)count : 0;
    for (uint32_t i = 0; i < one->move_count; i++) {
        one->keys[i] = clicks_key(t, one, one->moves[i]);
        key += mix(one->keys[i]);
    }
    int32_t outcome[FLEX_MAX_PLAYERS + 2] = {0};
    const char *reason;
    if (count == 0) {
        succeeds(t, flex_variant_result(t->variant, &one->state, outcome, &reason, t->error));
    }
    if (engine->hooks->scores) {
        engine->hooks->scores(engine->config, &one->state, outcome + 1);
    }
    return key + flex_hash_bytes(outcome, sizeof outcome);
}

/* Random games may never reach an ending that tells two sides of a board apart. So an isometry
 * that changes the start, as a quarter turn does in Othello, must also be one that the game's
 * `canonical` hook knows. */
static bool is_vouched_for(trial *t) {
    const flex_engine *engine = &t->variant->engine;
    if (!t->moves_start) {
        return true;
    }
    flex_any_state forms[2];
    engine->hooks->canonical(engine->config, &t->sides[0].state, &forms[0]);
    engine->hooks->canonical(engine->config, &t->sides[1].state, &forms[1]);
    return !memcmp(&forms[0], &forms[1], engine->state_size);
}

static uint32_t play(trial *t, side *one, uint32_t index) {
    const flex_engine *engine = &t->variant->engine;
    const flex_any_state before = one->state;
    return engine->hooks->apply(engine->config, &before, one->moves[index], &one->state) &
           FLEX_PROGRESS;
}

static bool plays_alike(trial *t) {
    side *original = &t->sides[0];
    side *image = &t->sides[1];
    uint64_t random = 0;
    for (uint32_t compared = 0, ply = 0; compared < MOVES_COMPARED;) {
        if (ply == 0) {
            original->state = original->start;
            image->state = image->start;
        }
        if (survey(t, original) != survey(t, image) || t->status < 0 || !is_vouched_for(t)) {
            return false;
        }
        compared += original->move_count + 2;
        ply = original->move_count ? (ply + 1) % LONGEST_GAME : 0;
        if (ply) {
            const uint32_t chosen = flex_below(flex_random(&random), original->move_count);
            uint32_t match = 0;
            while (match < image->move_count && image->keys[match] != original->keys[chosen]) {
                match++;
            }
            if (match == image->move_count || play(t, original, chosen) != play(t, image, match)) {
                return false;
            }
        }
    }
    return true;
}

static bool keeps_regions(const flex_layout *layout, const flex_site_map *map) {
    for (uint32_t i = 0; i < layout->region_count; i++) {
        const flex_layout_region *region = &layout->regions[i];
        uint64_t image[FLEX_SITE_WORDS];
        flex_map_bits(layout, map, region->bits, image);
        bool found = false;
        for (uint32_t j = 0; j < layout->region_count; j++) {
            const flex_layout_region *other = &layout->regions[j];
            found = found || (other->kind == region->kind && other->owner == region->owner &&
                              !memcmp(other->bits, image, sizeof image));
        }
        if (!found) {
            return false;
        }
    }
    return true;
}

/* False if the start has no image to play from. */
static bool set_up_image(trial *t) {
    side *original = &t->sides[0];
    side *image = &t->sides[1];
    image->start = original->start;
    const uint64_t unmoved = position_key(t, image, &image->start);
    t->moves_start = position_key(t, original, &original->start) != unmoved;
    if (t->status < 0 || !t->moves_start || !t->variant->engine.hooks->canonical) {
        return t->status == FLEX_OK && !t->moves_start;
    }
    flex_error refusal = flex_blank_error();
    const int32_t status = flex_build_position(t->variant, &t->mapped, &image->start, &refusal);
    if (status == FLEX_ERROR_HOOK) {
        t->status = flex_forward(t->error, status, &refusal);
    }
    return status == FLEX_OK;
}

int32_t flex_find_symmetries(const flex_variant *variant, flex_symmetries *found,
                             flex_error *error) {
    trial *t = flex_alloc_zeroed(variant->context, 1, sizeof *t, error);
    if (!t) {
        return FLEX_ERROR_MEMORY;
    }
    t->variant = variant;
    t->error = error;
    t->status = flex_variant_start(variant, &t->sides[0].start, error);
    const uint32_t candidates = flex_board_isometries(&variant->layout, found->maps);
    found->count = 1;
    t->sides[1].map = &found->maps[0];
    for (uint32_t i = 1; i < candidates && t->status == FLEX_OK; i++) {
        t->sides[0].map = &found->maps[i];
        if (keeps_regions(&variant->layout, &found->maps[i]) && set_up_image(t) && plays_alike(t)) {
            memmove(&found->maps[found->count++], &found->maps[i], sizeof *found->maps);
        }
    }
    const int32_t status = t->status;
    flex_free(variant->context, t);
    return status < 0 ? status : flex_engine_failure(&variant->engine, error);
}
