#include "learn/train/design.h"

#include "core/error.h"
#include "core/game.h"
#include "core/memory.h"
#include "knowledge/network.h"
#include "learn/train/colour_symmetry.h"
#include "learn/train/tuples.h"

#include <math.h>

enum {
    SAMPLE_GAMES = 64,
    SAMPLE_PLIES = 300,
    MOST_PER_FIELD = 64,
    USUAL_HIDDEN = 64,
    USUAL_UNIT = 137, /* as flex_expectation has it */
    PER_POINT = 100   /* the evaluation of one point of margin */
};

/* What some random games show. */
typedef struct sample {
    uint32_t fewest_pieces, most_pieces;
    uint32_t plies, placements; /* the latter add one piece */
    uint64_t seen[FLEX_MAX_PIECES];
    double squared_margins;
    flex_position position;
    flex_move moves[FLEX_MAX_MOVES];
} sample;

static int32_t sample_game(const flex_variant *variant, uint64_t *random, sample *found,
                           flex_error *error) {
    const flex_engine *engine = &variant->engine;
    flex_any_state state;
    int32_t count = flex_variant_start(variant, &state, error) < 0 ? FLEX_ERROR_HOOK : 1;
    for (uint32_t ply = 0, last = 0; ply < SAMPLE_PLIES && count > 0; ply++) {
        if (flex_variant_position(variant, &state, &found->position, error) < 0) {
            return FLEX_ERROR_HOOK;
        }
        uint32_t pieces = 0;
        for (uint32_t i = 0; i < variant->layout.piece_count * FLEX_SITE_WORDS; i++) {
            const uint32_t here =
                flex_count(found->position.pieces[i / FLEX_SITE_WORDS][i % FLEX_SITE_WORDS]);
            found->seen[i / FLEX_SITE_WORDS] += here;
            pieces += here;
        }
        found->plies++;
        found->placements += pieces == last + 1;
        last = pieces;
        found->fewest_pieces = pieces < found->fewest_pieces ? pieces : found->fewest_pieces;
        found->most_pieces = pieces > found->most_pieces ? pieces : found->most_pieces;
        count = flex_variant_moves(variant, &state, found->moves, error);
        if (count > 0) {
            const flex_any_state before = state;
            engine->hooks->apply(engine->config, &before,
                                 found->moves[flex_below(flex_random(random), (uint32_t)count)],
                                 &state);
        }
    }
    const double margin = count == 0 ? flex_final_margin(engine->hooks, engine, &state) : 0;
    found->squared_margins += margin * margin;
    return count < 0 ? count : FLEX_OK;
}

static void choose_inputs(flex_shape *shape, const flex_layout *layout) {
    shape->sites = 1;
    for (uint32_t id = 0; id < layout->site_count; id++) {
        shape->sites = flex_site_holds_pieces(&layout->sites[id]) ? id + 1 : shape->sites;
    }
    shape->kinds = layout->piece_count;
    shape->fields = layout->field_count;
    for (uint32_t i = 0; i < shape->fields; i++) {
        const uint64_t share = FLEX_MAX_FIELD_INPUTS / shape->fields;
        const uint64_t most = share < MOST_PER_FIELD ? share : MOST_PER_FIELD;
        const uint64_t values = (uint64_t)layout->fields[i].max + 1;
        /* A site's number would have to turn with the board. */
        shape->field_inputs[i] = (uint8_t)(layout->fields[i].type == FLEX_FIELD_SITE ? 0
                                           : values < most                           ? values
                                                                                     : most);
    }
}

/* Where the moves fill the board, it matters who will have the last one. Players who share their
 * weights can tell that only if each phase has two stages, for an even and an odd number of pieces.
 */
static void choose_stages(flex_shape *shape, const sample *found, uint32_t wanted) {
    const uint32_t counts = found->most_pieces - found->fewest_pieces + 1;
    const uint32_t phases = counts < wanted ? counts : wanted;
    const bool by_parity =
        shape->sides == 1 && 2 * found->placements > found->plies && 2 * phases <= FLEX_MAX_STAGES;
    shape->stages = phases << by_parity;
    shape->table_stages = phases;
    for (uint32_t pieces = found->fewest_pieces; pieces <= shape->sites; pieces++) {
        const uint32_t phase = (pieces - found->fewest_pieces) * phases / counts;
        shape->stage_of[pieces] =
            (uint8_t)((phase < phases ? phase : phases - 1) << by_parity | (pieces & by_parity));
    }
}

/* Tuples see only the commonest kind of each player, and leave kings and the like to the hidden
 * units. Pieces of no one count where the players have none. */
static void choose_digits(flex_shape *shape, const flex_layout *layout, const sample *found) {
    static const int32_t owners[] = {0, 1, -1};
    shape->radix = 1;
    for (uint32_t i = 0; i < 3 && shape->radix < 3; i++) {
        int32_t commonest = -1;
        for (uint32_t kind = 0; kind < shape->kinds; kind++) {
            const int32_t owner = layout->pieces[kind].owner < 0 ? -1 : layout->pieces[kind].owner;
            if (owner == owners[i] &&
                found->seen[kind] > (commonest < 0 ? 0 : found->seen[commonest])) {
                commonest = (int32_t)kind;
            }
        }
        if (commonest >= 0) {
            shape->digits[commonest] = (uint8_t)shape->radix++;
        }
    }
    shape->radix += shape->radix == 1;
}

/* Gives each phase its own tables if they fit. False if even shared ones do not. */
static bool fits(flex_network_header *header, uint32_t phases, uint32_t max_bytes) {
    header->shape.table_stages = phases;
    if (flex_network_parts_of(header).size > max_bytes) {
        header->shape.table_stages = 1;
    }
    return flex_network_parts_of(header).size <= max_bytes;
}

static int32_t choose_tuples(flex_network_header *header, const flex_layout *layout,
                             const flex_symmetries *symmetries, const flex_train_settings *settings,
                             flex_error *error) {
    flex_shape *shape = &header->shape;
    const uint32_t phases = shape->table_stages;
    if (settings->tuples) {
        const int32_t status =
            flex_tuples_of_text(shape, layout, symmetries, settings->tuples, error);
        if (status < 0 || fits(header, phases, settings->max_bytes) || !shape->tuple_count) {
            return status;
        }
        return flex_fail(error, FLEX_ERROR_ARGUMENT,
                         "these tuples make a network of %llu bytes, and %u are allowed",
                         (unsigned long long)flex_network_parts_of(header).size,
                         (unsigned)settings->max_bytes);
    }
    for (uint32_t length = 9; length >= 4; length--) {
        flex_tuples_of_board(shape, layout, symmetries, length);
        if (fits(header, phases, settings->max_bytes)) {
            return FLEX_OK;
        }
    }
    shape->tuple_count = shape->entries = 0;
    return FLEX_OK;
}

int32_t flex_design_network(flex_network_header *header, const flex_game *game,
                            const flex_symmetries *symmetries, const flex_train_settings *settings,
                            flex_error *error) {
    const flex_variant *variant = game->variant;
    const flex_engine *engine = &variant->engine;
    flex_shape *shape = &header->shape;
    sample *found = flex_alloc_zeroed(variant->context, 1, sizeof *found, error);
    if (!found) {
        return FLEX_ERROR_MEMORY;
    }
    found->fewest_pieces = FLEX_MAX_SITES;
    uint64_t random = 0;
    int32_t status = FLEX_OK;
    for (uint32_t i = 0; i < SAMPLE_GAMES && status == FLEX_OK; i++) {
        status = sample_game(variant, &random, found, error);
    }
    if (status == FLEX_OK) {
        memset(header, 0, sizeof *header);
        flex_network_game_name(game, header->game);
        const double spread = sqrt(found->squared_margins / SAMPLE_GAMES);
        header->by_margin = flex_ends_with_margin(engine) &&
                            !(engine->traits & FLEX_TRAIT_ENDLESS) && spread >= 2 && spread <= 64;
        header->unit = header->by_margin ? (uint32_t)(PER_POINT * spread) : USUAL_UNIT;
        header->own_weight = FLEX_INPUT_ONE;
        header->scale = header->by_margin ? header->unit : 2 * header->unit;
        shape->hidden = settings->hidden ? settings->hidden : USUAL_HIDDEN;
        choose_inputs(shape, &variant->layout);
        choose_digits(shape, &variant->layout, found);
        status = flex_find_colour_symmetry(variant, shape, error);
        choose_stages(shape, found, settings->stages);
    }
    flex_free(variant->context, found);
    return status < 0 ? status
                      : choose_tuples(header, &variant->layout, symmetries, settings, error);
}
