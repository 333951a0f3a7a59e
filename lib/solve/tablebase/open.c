#include "solve/tablebase/open.h"

#include "core/error.h"
#include "core/file.h"
#include "core/folder.h"
#include "core/game.h"
#include "core/memory.h"
#include "games/tablebase_kernels.h"
#include "knowledge/tablebase/cache.h"
#include "knowledge/tablebase/slice_file.h"
#include "knowledge/tablebase/source.h"
#include "solve/solver.h"

#include <inttypes.h>

#define DEFAULT_CACHE (UINT64_C(64) << 20)
#define SOLVER_TABLE_MAGIC "FLEXTABL"

enum { MAGIC_BYTES = sizeof SOLVER_TABLE_MAGIC - 1 };

static void release(flex_tablebase *tablebase) {
    const flex_context *context = tablebase->variant->context;
    flex_cache_free(context, tablebase->cache);
    for (flex_tablebase_slice *slice = flex_tablebase_next(tablebase, NULL), *next; slice;
         slice = next) {
        next = flex_tablebase_next(tablebase, slice);
        flex_free(context, slice->blocks);
        flex_free(context, slice);
    }
    flex_indexer_end(&tablebase->indexer);
    flex_solver_free(tablebase->solver);
}

flex_tablebase *flex_tablebase_start(const flex_game *game, flex_error *error) {
    const flex_engine *engine = flex_game_engine(game);
    if (engine->players != 2) {
        flex_fail(error, FLEX_ERROR_UNSUPPORTED, "a tablebase needs a game of two players, not %u",
                  (unsigned)engine->players);
        return NULL;
    }
    flex_tablebase *tablebase = flex_tablebase_make(game, error);
    if (!tablebase) {
        return NULL;
    }
    tablebase->release = release;
    tablebase->source = flex_slices_source(tablebase);
    return flex_tablebase_unless_failed(
        tablebase, flex_indexer_start(&tablebase->indexer, tablebase->variant,
                                      flex_tablebase_kernel_of(engine), error));
}

static int32_t read_file(void *tablebase, const char *path, flex_error *error) {
    return flex_slices_open(tablebase, path, error);
}

int32_t flex_tablebase_read_folder(flex_tablebase *tablebase, const char *folder,
                                   flex_error *error) {
    return flex_folder_visit(folder, FLEX_SLICE_ENDING, read_file, tablebase, error);
}

int32_t flex_tablebase_set_cache(flex_tablebase *tablebase, uint64_t bytes, uint64_t more_blocks,
                                 flex_error *error) {
    const flex_context *context = tablebase->variant->context;
    uint64_t blocks = more_blocks;
    for (const flex_tablebase_slice *slice = NULL;
         (slice = flex_tablebase_next(tablebase, slice)) != NULL;) {
        blocks += slice->block_count;
    }
    flex_cache_free(context, tablebase->cache);
    tablebase->cache = flex_cache_new(context, bytes ? bytes : DEFAULT_CACHE, blocks, error);
    return tablebase->cache ? FLEX_OK : FLEX_ERROR_MEMORY;
}

/* Loads a solver's table from the file at `path`, or else from the bytes. */
static int32_t hold_solver_table(flex_tablebase *tablebase, const flex_game *game, const char *path,
                                 const void *bytes, uint64_t count, flex_error *error) {
    flex_solver *solver = flex_solver_new(flex_game_context(game), UINT64_MAX, error);
    if (!solver) {
        return FLEX_ERROR_MEMORY;
    }
    tablebase->solver = solver;
    tablebase->source = flex_retrograde_source(&solver->table);
    flex_error inner = flex_blank_error();
    const int32_t status = path ? flex_solver_load_file(solver, game, path, &inner)
                                : flex_solver_load(solver, game, bytes, count, &inner);
    return status == FLEX_OK ? FLEX_OK
           : path            ? flex_fail(error, status, "%.300s: %s", path, inner.message)
                             : flex_forward(error, status, &inner);
}

static bool is_solver_table(const char *path) {
    char magic[MAGIC_BYTES];
    FILE *file = flex_file_open(path, NULL);
    if (!file) {
        return false;
    }
    const bool whole = fread(magic, 1, sizeof magic, file) == sizeof magic;
    (void)fclose(file);
    return whole && !memcmp(magic, SOLVER_TABLE_MAGIC, sizeof magic);
}

flex_tablebase *flex_tablebase_open(const flex_game *game, const char *path, uint64_t cache_bytes,
                                    flex_error *error) {
    if (!game || !path) {
        flex_fail_null(error, game ? "path" : "game");
        return NULL;
    }
    flex_tablebase *tablebase = flex_tablebase_start(game, error);
    if (!tablebase) {
        return NULL;
    }
    if (is_solver_table(path)) {
        return flex_tablebase_unless_failed(
            tablebase, hold_solver_table(tablebase, game, path, NULL, 0, error));
    }
    int32_t status = flex_is_folder(path) ? flex_tablebase_read_folder(tablebase, path, error)
                                          : flex_slices_open(tablebase, path, error);
    if (status == FLEX_OK && !flex_tablebase_next(tablebase, NULL)) {
        status = flex_fail(error, FLEX_ERROR_IO, "%.300s holds no slice of a tablebase", path);
    }
    return flex_tablebase_unless_failed(
        tablebase,
        status < 0 ? status : flex_tablebase_set_cache(tablebase, cache_bytes, 0, error));
}

flex_tablebase *flex_tablebase_load(const flex_game *game, const void *bytes, uint64_t count,
                                    uint64_t cache_bytes, flex_error *error) {
    if (!game || !bytes) {
        flex_fail_null(error, game ? "bytes" : "game");
        return NULL;
    }
    flex_tablebase *tablebase = flex_tablebase_start(game, error);
    if (!tablebase) {
        return NULL;
    }
    if (count >= MAGIC_BYTES && !memcmp(bytes, SOLVER_TABLE_MAGIC, MAGIC_BYTES)) {
        return flex_tablebase_unless_failed(
            tablebase, hold_solver_table(tablebase, game, NULL, bytes, count, error));
    }
    const int32_t status = flex_slices_load(tablebase, bytes, count, error);
    return flex_tablebase_unless_failed(
        tablebase,
        status < 0 ? status : flex_tablebase_set_cache(tablebase, cache_bytes, 0, error));
}

int64_t flex_tablebase_save(const flex_tablebase *tablebase, void *bytes, uint64_t capacity,
                            flex_error *error) {
    if (!tablebase || (!bytes && capacity)) {
        return flex_fail_null(error, tablebase ? "bytes" : "tablebase");
    }
    if (tablebase->solver) {
        return flex_solver_save(tablebase->solver, bytes, capacity, error);
    }
    uint64_t size = 0;
    const flex_tablebase_slice *slice = NULL;
    while ((slice = flex_tablebase_next(tablebase, slice)) != NULL) {
        size += slice->size;
    }
    if (bytes && capacity < size) {
        flex_fail(error, FLEX_ERROR_BUFFER,
                  "the tablebase needs %" PRIu64 " bytes, and the buffer holds %" PRIu64, size,
                  capacity);
    }
    for (uint8_t *next = bytes;
         bytes && capacity >= size && (slice = flex_tablebase_next(tablebase, slice)) != NULL;
         next += slice->size) {
        const int32_t status = flex_slice_copy(slice, next, error);
        if (status < 0) {
            return status;
        }
    }
    return (int64_t)size;
}
