#include "learn/train/model.h"

#include "core/context.h"
#include "core/memory.h"
#include "core/stream.h"

#include <math.h>

enum { LEAST_UNIT = 40, MOST_UNIT = 400 };

/* The squares that an entry starts with: as if from some samples, so that a rare pattern stays near
 * 0, and from many where it has been trained before. */
static const float NEW_SQUARES = 0.5F;
static const float TRAINED_SQUARES = 8;

static void *take(const flex_model *model, uint64_t count, uint64_t size, bool *failed,
                  flex_error *error) {
    void *memory = *failed ? NULL : flex_alloc_table(model->context, count + 1, size, error);
    *failed = !memory;
    return memory;
}

static void map_inputs(flex_model *model, const flex_symmetries *symmetries) {
    const flex_shape *shape = &model->header.shape;
    uint16_t *view = model->views;
    for (uint32_t i = 0; i < 2 * symmetries->count; i++) {
        for (uint32_t input = 0; input < model->inputs; input++) {
            const uint32_t site = input % shape->sites;
            const uint32_t image = symmetries->maps[i / 2].to[site];
            const bool moves = input < shape->kinds * shape->sites && image < shape->sites;
            *view++ = (uint16_t)flex_shape_view(shape, i % 2, moves ? input - site + image : input);
        }
    }
    for (uint32_t input = 0; input < model->inputs; input++) {
        for (uint32_t i = 0; i < shape->tuple_count; i++) {
            model->steps[input * model->slots + i] =
                (uint16_t)flex_tuple_step(shape, &shape->tuples[i], input);
        }
    }
}

/* Where a symmetry takes a tuple onto itself, a pattern and its image are one. */
static void alias_images(flex_model *model, const flex_tuple *tuple, const flex_site_map *map) {
    const flex_shape *shape = &model->header.shape;
    uint32_t powers[FLEX_MAX_TUPLE_SITES] = {0};
    for (uint32_t i = 0; i < tuple->length; i++) {
        for (uint32_t j = 0, power = 1; j < tuple->length; j++, power *= shape->radix) {
            powers[i] = map->to[tuple->sites[i]] == tuple->sites[j] ? power : powers[i];
        }
        if (!powers[i]) {
            return;
        }
    }
    const uint32_t entries = flex_tuple_entries(shape, tuple);
    for (uint32_t entry = 0; entry < entries; entry++) {
        uint32_t image = tuple->table;
        for (uint32_t i = 0, rest = entry; i < tuple->length; i++, rest /= shape->radix) {
            image += rest % shape->radix * powers[i];
        }
        uint32_t *alias = &model->aliases[tuple->table + entry];
        *alias = image < *alias ? image : *alias;
    }
}

static void alias_entries(flex_model *model, const flex_symmetries *symmetries) {
    const flex_shape *shape = &model->header.shape;
    for (uint32_t entry = 0; entry < shape->entries; entry++) {
        model->aliases[entry] = entry;
    }
    for (uint32_t i = 0; i < shape->tuple_count; i++) {
        const bool is_first = i == 0 || shape->tuples[i].table != shape->tuples[i - 1].table;
        for (uint32_t symmetry = 1; is_first && symmetry < symmetries->count; symmetry++) {
            alias_images(model, &shape->tuples[i], &symmetries->maps[symmetry]);
        }
    }
}

/* The hidden units start unlike each other and half awake, and the outputs at 0, so that new
 * units change no evaluation. */
static void randomise(flex_model *model, uint64_t *random) {
    for (uint32_t side = 0; side < model->header.shape.sides; side++) {
        float *rows = flex_model_rows(model, model->dense, side);
        for (uint32_t input = 0; input <= model->inputs; input++) {
            for (uint32_t unit = 0; unit < model->header.shape.hidden; unit++) {
                const float uniform = (float)flex_below(flex_random(random), 2001) / 1000 - 1;
                rows[input * model->row + unit] = input < model->inputs ? 0.1F * uniform : 0.3F;
            }
        }
    }
}

/* Moves one weight between the model and a file: into the file if `out` is given. */
FLEX_INLINE void convert(float *weight, const uint8_t *in, uint8_t *out, uint64_t at,
                         uint32_t bytes, float one) {
    const float top = bytes == 1 ? INT8_MAX : INT16_MAX;
    if (out) {
        const float shifted = flex_within(*weight * one, -top, top) + top + 0.5F;
        flex_encode_number(out + at, (uint64_t)((int32_t)shifted - (int32_t)top), bytes);
    } else {
        const int32_t sign = 1 << (8 * bytes - 1);
        *weight = (float)(((int32_t)flex_decode_number(in + at, bytes) ^ sign) - sign) / one;
    }
}

/* The file may have fewer hidden units than the model. */
static void convert_dense(flex_model *model, const flex_network_header *file, const uint8_t *in,
                          uint8_t *out) {
    const flex_shape *shape = &file->shape;
    const uint32_t hidden = model->header.shape.hidden;
    flex_network_parts at = flex_network_parts_of(file);
    for (uint32_t side = 0; side < shape->sides; side++) {
        float *row = flex_model_rows(model, model->dense, side);
        for (uint32_t input = 0; input <= model->inputs; input++, row += model->row) {
            for (uint32_t i = 0; i < flex_shape_row(shape); i++, at.rows += 2) {
                convert(&row[i < shape->hidden ? i : i - shape->hidden + hidden], in, out, at.rows,
                        2, FLEX_INPUT_ONE);
            }
        }
        float *outputs = flex_model_outputs(model, model->dense, side);
        for (uint32_t stage = 0; stage < shape->stages; stage++, outputs += hidden) {
            for (uint32_t i = 0; i < shape->hidden; i++) {
                convert(&outputs[i], in, out, at.outputs++, 1, FLEX_WEIGHT_ONE);
            }
        }
    }
}

/* A stage's own weight is the entry's last, less what the stages share. */
FLEX_INLINE void convert_tables(flex_model *model, const flex_network_header *file,
                                const uint8_t *in, uint8_t *out) {
    const flex_shape *shape = &file->shape;
    const uint64_t start = flex_network_parts_of(file).tables;
    const uint32_t entries = shape->entries;
    const uint32_t stages = shape->table_stages;
    for (uint32_t side = 0; side < shape->sides; side++) {
        for (uint32_t i = 0; i < entries; i++) {
            flex_entry_weight *entry = flex_model_entry(model, side, i);
            for (uint32_t stage = 0, layer = stages > 1; stage < stages; stage++, layer++) {
                float weight = entry[0].weight + (layer ? entry[layer].weight : 0);
                convert(&weight, in, out, start + (uint64_t)(side * stages + stage) * entries + i,
                        1, FLEX_WEIGHT_ONE);
                if (!out && weight != 0) {
                    entry[layer].weight = weight;
                    entry[0].squares = entry[layer].squares = TRAINED_SQUARES;
                }
            }
        }
    }
}

int32_t flex_model_init(flex_model *model, const flex_context *context,
                        const flex_symmetries *symmetries, const flex_network *start,
                        uint64_t *random, flex_error *error) {
    const flex_network_header *header = &model->header;
    const flex_shape *shape = &header->shape;
    model->context = context;
    model->vectors = !strcmp(context->cpu_path, "avx2");
    model->inputs = flex_shape_inputs(shape);
    model->row = (flex_shape_row(shape) + 7) / 8 * 8;
    model->slots = (shape->tuple_count + FLEX_VECTOR - 1) / FLEX_VECTOR * FLEX_VECTOR;
    model->symmetries = symmetries->count;
    model->side_size = (size_t)(model->inputs + 1) * model->row + shape->stages * shape->hidden;
    model->dense_count = shape->sides * model->side_size + 1;
    model->layers = shape->table_stages > 1 ? 1 + shape->table_stages : 1;
    const uint64_t entries = (uint64_t)shape->sides * shape->entries * model->layers;
    bool failed = false;
    model->dense = take(model, model->dense_count, sizeof(float), &failed, error);
    model->gradients = take(model, model->dense_count, sizeof(float), &failed, error);
    model->means = take(model, model->dense_count, sizeof(float), &failed, error);
    model->variances = take(model, model->dense_count, sizeof(float), &failed, error);
    model->entries = take(model, entries, sizeof *model->entries, &failed, error);
    model->aliases = take(model, shape->entries, sizeof *model->aliases, &failed, error);
    model->views =
        take(model, 2 * symmetries->count * model->inputs, sizeof(uint16_t), &failed, error);
    model->steps = take(model, model->inputs * model->slots, sizeof(uint16_t), &failed, error);
    model->active = take(model, model->inputs, sizeof(uint16_t), &failed, error);
    if (failed) {
        return FLEX_ERROR_MEMORY;
    }
    map_inputs(model, symmetries);
    alias_entries(model, symmetries);
    for (uint64_t i = 0; i < entries; i++) {
        model->entries[i].squares = NEW_SQUARES;
    }
    if (!start || start->header.shape.hidden < shape->hidden) {
        randomise(model, random);
    }
    if (start) {
        convert_dense(model, &start->header, start->file, NULL);
        convert_tables(model, &start->header, start->file, NULL);
    }
    model->first_decay = model->second_decay = 1;
    model->own_unit = (float)header->unit;
    model->dense[model->dense_count - 1] = (float)header->own_weight / FLEX_INPUT_ONE;
    /* An export rounds the scale up, and must give a resumed network the one that it had. */
    const float scale = (float)header->scale - (start ? 0.5F : 0);
    model->confidence = flex_confidence(2 * (float)header->unit / scale);
    return FLEX_OK;
}

void flex_model_free(flex_model *model) {
    void *blocks[] = {model->dense,     model->gradients, model->means,
                      model->variances, model->entries,   model->aliases,
                      model->views,     model->steps,     model->active};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks && model->context; i++) {
        flex_free(model->context, blocks[i]);
    }
}

flex_network *flex_model_export(flex_model *model, const flex_game *game, flex_error *error) {
    flex_network_header *header = &model->header;
    /* The unit is the one at which the evaluation rises as the game's own term does, so that a
     * piece is still worth about 100. */
    if (!header->by_margin && model->own_products > 0) {
        header->unit =
            (uint32_t)fmax(LEAST_UNIT, fmin(MOST_UNIT, model->own_squares / model->own_products));
    }
    const float own = model->dense[model->dense_count - 1] / model->own_unit * (float)header->unit;
    header->own_weight = (int32_t)lrintf(flex_within(own, -100, 100) * FLEX_INPUT_ONE);
    header->scale = 1 + (uint32_t)(2 * (float)header->unit / model->confidence);
    const uint64_t size = flex_network_parts_of(header).size;
    uint8_t *file = flex_alloc(model->context, size, 1, error);
    if (!file) {
        return NULL;
    }
    convert_dense(model, header, NULL, file);
    convert_tables(model, header, NULL, file);
    flex_network_seal(header, file);
    flex_network *network = flex_network_open(game, file, size, FLEX_NETWORK_TRAINED, error);
    flex_free(model->context, file);
    return network;
}
