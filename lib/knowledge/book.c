#include "knowledge/book.h"

#include "core/caller.h"
#include "core/error.h"
#include "core/file.h"
#include "core/game.h"
#include "core/memory.h"
#include "core/stream.h"
#include "knowledge/network.h"

static uint32_t site_at(const flex_book_header *header, uint32_t index) {
    return (uint32_t)flex_decode_number(header->site_ids + 2 * (size_t)index, 2);
}

int32_t flex_book_check(const flex_book *book, const flex_game *game, int32_t code,
                        flex_error *error) {
    if (book->context != flex_game_context(game)) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT,
                         "the game and the book were made from different contexts");
    }
    const flex_book_header *header = &book->header;
    const flex_layout *layout = &game->variant->layout;
    char name[FLEX_MAX_TEXT];
    flex_network_game_name(game, name);
    if (strlen(name) != header->game.length ||
        memcmp(name, header->game.text, header->game.length) != 0 ||
        game->variant->engine.players != 2) {
        return flex_fail(error, code, "the book is for %.*s, not for %s", (int)header->game.length,
                         header->game.text, name);
    }
    /* As for a network, a field that the game lacks reads as 0. */
    bool fits = header->kinds == layout->piece_count;
    for (uint32_t i = 0; i < header->sites * header->symmetries; i++) {
        fits &= site_at(header, i) < layout->site_count;
    }
    return fits
               ? FLEX_OK
               : flex_fail(error, code, "the book is for another board of %s; make it again", name);
}

static void put_bits(uint8_t *key, uint32_t *at, uint32_t value, uint32_t bits) {
    for (uint32_t i = 0; i < bits; i++, ++*at) {
        key[*at / 8] |= (uint8_t)((value >> i & 1) << *at % 8);
    }
}

/* `first` is where the sites of one symmetry begin. */
static void pack(const flex_book_header *header, const flex_layout *layout,
                 const flex_position *position, uint32_t first, uint8_t *key) {
    uint32_t at = 0;
    memset(key, 0, header->key_bytes);
    put_bits(key, &at, position->mover, 1);
    for (uint32_t i = 0; i < header->sites; i++) {
        const int32_t kind = flex_piece_on(layout, position, site_at(header, first + i));
        put_bits(key, &at, (uint32_t)(kind + 1), flex_bits_for(header->kinds));
    }
    for (uint32_t field = 0; field < header->fields; field++) {
        uint32_t value = field < layout->field_count ? (uint32_t)position->fields[field] : 0;
        if (value && layout->fields[field].type == FLEX_FIELD_SITE) {
            const uint32_t id = flex_site_id(layout, value - 1);
            for (value = header->sites; value && site_at(header, first + value - 1) != id;) {
                value--;
            }
        }
        put_bits(key, &at, value, header->field_bits[field]);
    }
}

int32_t flex_book_key(const flex_book_header *header, const flex_variant *variant,
                      const void *state, uint8_t *key, flex_error *error) {
    flex_position position;
    const int32_t status = flex_variant_position(variant, state, &position, error);
    memset(key, UINT8_MAX, header->key_bytes);
    for (uint32_t i = 0; i < header->symmetries && status == FLEX_OK; i++) {
        uint8_t image[FLEX_MAX_BOOK_KEY];
        pack(header, &variant->layout, &position, i * header->sites, image);
        if (memcmp(image, key, header->key_bytes) < 0) {
            memcpy(key, image, header->key_bytes);
        }
    }
    return status;
}

int32_t flex_book_move_code(const flex_book_header *header, const flex_variant *variant,
                            const void *state, flex_move move, uint32_t *code, flex_error *error) {
    flex_any_state next;
    uint8_t key[FLEX_MAX_BOOK_KEY];
    variant->engine.hooks->apply(variant->engine.config, state, move, &next);
    const int32_t status = flex_book_key(header, variant, &next, key, error);
    *code = flex_checksum(key, header->key_bytes);
    return status;
}

flex_book *flex_book_open(const flex_game *game, const void *file, uint64_t size, bool built_in,
                          flex_error *error) {
    flex_context *context = flex_game_context(game);
    flex_book *book = flex_alloc(context, 1, sizeof *book + (built_in ? 0 : size), error);
    if (!book) {
        return NULL;
    }
    book->context = flex_context_retain(context);
    book->file_size = (uint32_t)size;
    atomic_init(&book->references, 1);
    file = built_in ? file : memcpy(book + 1, file, (size_t)size);
    if (flex_book_parse(&book->header, &book->moves, file, size, built_in, error) < 0 ||
        flex_book_check(book, game, FLEX_ERROR_FORMAT, error) < 0) {
        flex_book_free(book);
        return NULL;
    }
    return book;
}

flex_book *flex_book_retain(flex_book *book) {
    if (book) {
        atomic_fetch_add(&book->references, 1);
    }
    return book;
}

void flex_book_free(flex_book *book) {
    if (book && atomic_fetch_sub(&book->references, 1) == 1) {
        flex_context *context = book->context;
        flex_free(context, book);
        flex_context_free(context);
    }
}

flex_book *flex_book_load(const flex_game *game, const void *bytes, uint64_t count,
                          flex_error *error) {
    if (!game || !bytes) {
        flex_fail_null(error, game ? "bytes" : "game");
        return NULL;
    }
    if (count > FLEX_MAX_BOOK_BYTES) {
        flex_fail(error, FLEX_ERROR_FORMAT, "this is too large to be a libflex book");
        return NULL;
    }
    return flex_book_open(game, bytes, count, false, error);
}

flex_book *flex_book_load_file(const flex_game *game, const char *path, flex_error *error) {
    if (!game || !path) {
        flex_fail_null(error, game ? "path" : "game");
        return NULL;
    }
    size_t count;
    uint8_t *bytes =
        flex_file_read(flex_game_context(game), path, FLEX_MAX_BOOK_BYTES, &count, error);
    flex_error inner = flex_blank_error();
    flex_book *book = bytes ? flex_book_load(game, bytes, count, &inner) : NULL;
    if (bytes && !book) {
        flex_fail(error, inner.code, "%s: %s", path, inner.message);
    }
    flex_free(flex_game_context(game), bytes);
    return book;
}

int32_t flex_book_save(const flex_book *book, void *bytes, uint32_t capacity, flex_error *error) {
    return book ? flex_write_list(bytes, capacity, book->header.bytes, book->file_size, 1, error)
                : flex_fail_null(error, "book");
}
