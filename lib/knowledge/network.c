#include "knowledge/network.h"

#include "core/caller.h"
#include "core/context.h"
#include "core/error.h"
#include "core/file.h"
#include "core/game.h"
#include "core/memory.h"
#include "core/name_parts.h"
#include "core/stream.h"

void flex_network_game_name(const flex_game *game, char *name) {
    flex_writer text = flex_writer_on(name, FLEX_MAX_TEXT);
    flex_put_name_without(&text, game->variant->names[FLEX_NAME_SHORT],
                          "repetition|quiet-limit|drawn-endings|start");
}

static int32_t check_header(const flex_network_header *header, const flex_game *game, int32_t code,
                            flex_error *error) {
    const flex_layout *layout = &game->variant->layout;
    const flex_shape *shape = &header->shape;
    char name[FLEX_MAX_TEXT];
    flex_network_game_name(game, name);
    const bool borrowed = layout->borrows_network && !strcmp(layout->borrows_network, header->game);
    if ((!borrowed && strcmp(name, header->game) != 0) || game->variant->engine.players != 2) {
        return flex_fail(error, code, "the network is for %s, not for %s", header->game, name);
    }
    /* A field that the game lacks, as without `drawn-endings`, reads as 0. */
    if (shape->sites > layout->site_count || shape->kinds != layout->piece_count) {
        return flex_fail(error, code, "the network is for another board of %s; train it again",
                         name);
    }
    return FLEX_OK;
}

int32_t flex_network_check(const flex_network *network, const flex_game *game, int32_t code,
                           flex_error *error) {
    if (network->context != flex_game_context(game)) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT,
                         "the game and the network were made from different contexts");
    }
    return check_header(&network->header, game, code, error);
}

static void fill_row(const flex_shape *shape, const uint8_t *side_rows, uint32_t input,
                     int16_t *row) {
    const uint32_t length = flex_shape_row(shape);
    const uint8_t *stored = side_rows + (size_t)input * length * 2;
    for (uint32_t i = 0; i < length; i++) {
        row[i] = (int16_t)flex_decode_number(stored + 2 * i, 2);
    }
    for (uint32_t i = 0; i < shape->tuple_count; i++) {
        row[length + i] = (int16_t)flex_tuple_step(shape, &shape->tuples[i], input);
    }
}

/* Lays out one mover's weights in `memory`, which is zeroed, and returns its end. */
static int16_t *lay_out(flex_network *network, const flex_layout *layout, uint32_t mover,
                        int16_t *memory) {
    const flex_shape *shape = &network->header.shape;
    const flex_network_parts parts = flex_network_parts_of(&network->header);
    const size_t side = mover % shape->sides;
    const uint32_t inputs = flex_shape_inputs(shape);
    const uint32_t piece_inputs = shape->kinds * shape->sites;
    const uint8_t *rows =
        network->file + parts.rows + side * (inputs + 1) * flex_shape_row(shape) * 2;
    network->rows[mover] = memory;
    for (uint32_t input = 0; input <= inputs; input++) {
        uint32_t bit = input == inputs ? 64 * network->input_words
                                       : 64 * network->piece_words + input - piece_inputs;
        if (input < piece_inputs) {
            const flex_layout_site *site = &layout->sites[input % shape->sites];
            if (!flex_site_holds_pieces(site)) {
                continue;
            }
            bit = input / shape->sites * 64 * network->board_words + site->bit;
        }
        fill_row(shape, rows, flex_shape_view(shape, mover, input),
                 memory + (size_t)bit * network->sums);
    }
    memory += (size_t)(64 * network->input_words + 1) * network->sums;
    const uint32_t outputs = shape->stages * shape->hidden;
    network->outputs[mover] = memory;
    for (uint32_t i = 0; i < outputs; i++) {
        memory[i] = (int16_t)((network->file[parts.outputs + side * outputs + i] ^ 128) - 128);
    }
    for (uint32_t stage = 0; stage < shape->stages; stage++) {
        network->tables[mover][stage] =
            (const int8_t *)network->file + parts.tables +
            (side * shape->table_stages + flex_shape_table_stage(shape, stage)) * shape->entries;
    }
    return memory + outputs;
}

flex_network *flex_network_open(const flex_game *game, const void *file, uint64_t size,
                                enum flex_network_origin origin, flex_error *error) {
    flex_context *context = flex_game_context(game);
    const flex_layout *layout = &game->variant->layout;
    flex_network made = {.context = context, .file = file, .file_size = size};
    const flex_shape *shape = &made.header.shape;
    if (flex_network_parse(&made.header, file, size, origin != FLEX_NETWORK_FOREIGN, error) < 0 ||
        check_header(&made.header, game, FLEX_ERROR_FORMAT, error) < 0) {
        return NULL;
    }
    made.vectors = !strcmp(context->cpu_path, "avx2");
    for (uint32_t id = 0; id < shape->sites; id++) {
        if (flex_site_holds_pieces(&layout->sites[id]) &&
            layout->sites[id].bit >= 64 * made.board_words) {
            made.board_words = layout->sites[id].bit / 64 + 1;
        }
    }
    made.piece_words = shape->kinds * made.board_words;
    made.input_words =
        made.piece_words + (flex_shape_inputs(shape) - shape->kinds * shape->sites + 63) / 64;
    made.sums =
        (flex_shape_row(shape) + shape->tuple_count + FLEX_VECTOR - 1) / FLEX_VECTOR * FLEX_VECTOR;
    for (uint32_t i = 0; i < shape->tuple_count; i++) {
        made.table_starts[i] = shape->tuples[i].table;
    }
    for (uint32_t i = 0; i < shape->fields; i++) {
        made.field_limits[i] = i < layout->field_count ? (uint32_t)layout->fields[i].max + 1 : 1;
    }
    const uint64_t front = (sizeof made + 63) / 64 * 64;
    const uint64_t weights =
        (uint64_t)(64 * made.input_words + 1) * made.sums + shape->stages * shape->hidden;
    made.bytes =
        front + 2 * weights * sizeof(int16_t) + (origin == FLEX_NETWORK_BUILT_IN ? 0 : size);
    flex_network *network = flex_alloc_table(context, 1, made.bytes, error);
    if (!network) {
        return NULL;
    }
    memcpy(network, &made, sizeof made);
    int16_t *memory = (int16_t *)((char *)network + front);
    if (origin != FLEX_NETWORK_BUILT_IN) {
        network->file = memcpy(memory + 2 * weights, file, (size_t)size);
    }
    lay_out(network, layout, 1, lay_out(network, layout, 0, memory));
    atomic_init(&network->references, 1);
    flex_context_retain(context);
    return network;
}

flex_network *flex_network_retain(flex_network *network) {
    if (network) {
        atomic_fetch_add(&network->references, 1);
    }
    return network;
}

void flex_network_free(flex_network *network) {
    if (network && atomic_fetch_sub(&network->references, 1) == 1) {
        flex_context *context = network->context;
        flex_free(context, network);
        flex_context_free(context);
    }
}

flex_network *flex_network_load(const flex_game *game, const void *bytes, uint64_t count,
                                flex_error *error) {
    if (!game || !bytes) {
        flex_fail_null(error, game ? "bytes" : "game");
        return NULL;
    }
    if (count > FLEX_MAX_NETWORK_BYTES) {
        flex_fail(error, FLEX_ERROR_FORMAT, "this is too large to be a libflex network");
        return NULL;
    }
    return flex_network_open(game, bytes, count, FLEX_NETWORK_FOREIGN, error);
}

flex_network *flex_network_load_file(const flex_game *game, const char *path, flex_error *error) {
    if (!game || !path) {
        flex_fail_null(error, game ? "path" : "game");
        return NULL;
    }
    const flex_context *context = flex_game_context(game);
    size_t count;
    uint8_t *bytes = flex_file_read(context, path, FLEX_MAX_NETWORK_BYTES, &count, error);
    flex_error inner = flex_blank_error();
    flex_network *network = bytes ? flex_network_load(game, bytes, count, &inner) : NULL;
    if (bytes && !network) {
        flex_fail(error, inner.code, "%s: %s", path, inner.message);
    }
    flex_free(context, bytes);
    return network;
}

int32_t flex_network_save(const flex_network *network, void *bytes, uint32_t capacity,
                          flex_error *error) {
    if (!network) {
        return flex_fail_null(error, "network");
    }
    return flex_write_list(bytes, capacity, network->file, (uint32_t)network->file_size, 1, error);
}
