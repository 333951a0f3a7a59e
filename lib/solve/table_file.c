/* Saving and loading retrograde tables, in the format of docs/solving.md. A loaded key is only ever
 * compared, never given to the game, so no file can lead a hook astray. */
#include "core/error.h"
#include "core/file.h"
#include "core/handle.h"
#include "core/memory.h"
#include "core/name_parts.h"
#include "core/stream.h"
#include "solve/solver.h"

#include <inttypes.h>

enum { FORMAT_VERSION = 1, SAMPLE_GAMES = 8, SAMPLE_PLIES = 64 };

#define MAGIC UINT64_C(0x4c42415458454c46) /* FLEXTABL */

static uint64_t mix_key(const flex_engine *engine, const void *state, uint64_t seed) {
    flex_any_state key;
    flex_key_make(engine, state, key.words);
    for (uint32_t i = 0; i < flex_key_words(engine); i++) {
        seed = flex_mix(seed, key.words[i]);
    }
    return seed;
}

/* Sums up the keys along a few games, chosen by the keys alone and not by the order of moves. It
 * changes if a later version of the game lays its states out otherwise. */
static uint64_t fingerprint(const flex_engine *engine, flex_move *moves) {
    uint64_t print = 0;
    for (uint32_t game = 0; game < SAMPLE_GAMES; game++) {
        flex_any_state state = {0};
        engine->hooks->start(engine->config, &state);
        for (uint32_t ply = 0; ply < SAMPLE_PLIES; ply++) {
            const flex_any_state before = state;
            const uint32_t count = engine->hooks->moves(engine->config, &before, moves);
            const uint64_t seed = print + game;
            uint64_t highest = 0;
            for (uint32_t i = 0; i < count; i++) {
                flex_any_state next = {0};
                engine->hooks->apply(engine->config, &before, moves[i], &next);
                const uint64_t mixed = mix_key(engine, &next, seed);
                print += mixed;
                if (mixed >= highest) {
                    highest = mixed;
                    state = next;
                }
            }
        }
    }
    return print;
}

/* What a table is for. */
typedef struct label {
    uint64_t fingerprint;
    uint32_t name_length;
    char name[FLEX_MAX_TEXT];
} label;

/* The full name, but for the endless-play options, which have no bearing on a table. */
static void name_table(const flex_game *game, char *name) {
    char full[FLEX_MAX_TEXT];
    flex_game_name(game, FLEX_NAME_FULL, full, sizeof full, NULL);
    flex_writer text = flex_writer_on(name, FLEX_MAX_TEXT);
    flex_put_name_without(&text, full, "repetition|quiet-limit");
}

/* Respells a stored name as this release would, with any option that the game has gained since. */
static int32_t modernise(flex_context *context, char *name, flex_error *error) {
    flex_error inner = flex_blank_error();
    flex_game *game = flex_game_new(context, name, &inner);
    if (game) {
        name_table(game, name);
        flex_game_free(game);
    }
    return inner.code == FLEX_ERROR_MEMORY ? flex_forward(error, inner.code, &inner) : FLEX_OK;
}

static int32_t make_label(const flex_game *game, label *made, flex_error *error) {
    const flex_engine *engine = flex_game_engine(game);
    flex_move *moves = flex_alloc(flex_game_context(game), engine->max_moves, sizeof *moves, error);
    if (!moves) {
        return FLEX_ERROR_MEMORY;
    }
    made->fingerprint = fingerprint(engine, moves);
    flex_free(flex_game_context(game), moves);
    name_table(game, made->name);
    made->name_length = (uint32_t)strlen(made->name);
    return flex_engine_failure(engine, error);
}

static int32_t label_table(const flex_solver *solver, label *made, flex_error *error) {
    if (!solver) {
        return flex_fail_null(error, "solver");
    }
    if (!solver->table.complete) {
        flex_fail(error, FLEX_ERROR_UNSUPPORTED, "the solver holds no retrograde table");
        return FLEX_ERROR_UNSUPPORTED;
    }
    return make_label(solver->game, made, error);
}

static void write_table(flex_stream *stream, const flex_retrograde *table, const label *about) {
    const flex_states *states = &table->states;
    flex_stream_start(stream);
    flex_put_number(stream, MAGIC, 8);
    flex_put_number(stream, FORMAT_VERSION, 4);
    flex_put_number(stream, states->words, 4);
    flex_put_number(stream, states->count, 8);
    flex_put_number(stream, about->fingerprint, 8);
    flex_put_number(stream, about->name_length, 4);
    flex_stream_put(stream, about->name, about->name_length);
    flex_put_number(stream, ~stream->sum, 4);
    for (uint32_t index = 0; index < states->count; index++) {
        uint8_t record[FLEX_MAX_STATE + 4];
        uint8_t *end = record;
        for (uint32_t word = 0; word < states->words; word++) {
            end = flex_encode_number(end, flex_states_key(states, index)[word], 8);
        }
        end = flex_encode_number(end, *flex_array_u32(&table->cells, index), 4);
        flex_stream_put(stream, record, (size_t)(end - record));
    }
    flex_put_number(stream, ~stream->sum, 4);
}

int64_t flex_solver_save(const flex_solver *solver, void *bytes, uint64_t capacity,
                         flex_error *error) {
    enum { FRAME_BYTES = 44 };
    label about;
    const int32_t status = label_table(solver, &about, error);
    if (status < 0) {
        return status;
    }
    if (!bytes && capacity) {
        return flex_fail_null(error, "bytes");
    }
    const flex_states *states = &solver->table.states;
    const uint64_t size =
        FRAME_BYTES + about.name_length + (uint64_t)states->count * (states->words * 8 + 4);
    if (capacity >= size) {
        flex_stream stream = {.out = bytes};
        write_table(&stream, &solver->table, &about);
    } else if (bytes) {
        flex_fail(error, FLEX_ERROR_BUFFER,
                  "the table needs %" PRIu64 " bytes, and the buffer holds %" PRIu64, size,
                  capacity);
    }
    return (int64_t)size;
}

int32_t flex_solver_save_file(const flex_solver *solver, const char *path, flex_error *error) {
    label about;
    int32_t status = path ? label_table(solver, &about, error) : flex_fail_null(error, "path");
    if (status < 0) {
        return status;
    }
    flex_replacement replacement;
    status = flex_replacement_begin(&replacement, path, error);
    if (status < 0) {
        return status;
    }
    flex_stream stream = {.file = replacement.file};
    write_table(&stream, &solver->table, &about);
    if (stream.failed) {
        flex_replacement_abandon(&replacement);
        return flex_fail(error, FLEX_ERROR_IO, "%s could not be written in full", path);
    }
    return flex_replacement_commit(&replacement, error);
}

static int32_t check_sum(flex_stream *stream, flex_error *error) {
    const uint32_t sum = ~stream->sum;
    const bool matches = flex_get_number(stream, 4) == sum;
    return stream->failed ? flex_fail(error, FLEX_ERROR_FORMAT, "the table is cut short")
           : matches
               ? FLEX_OK
               : flex_fail(error, FLEX_ERROR_FORMAT, "the table is damaged: its checksum is wrong");
}

static int32_t read_header(flex_stream *stream, const flex_game *game, uint64_t *count,
                           flex_error *error) {
    if (flex_get_number(stream, 8) != MAGIC) {
        return flex_fail(error, FLEX_ERROR_FORMAT, "this is no libflex table");
    }
    const uint64_t version = flex_get_number(stream, 4);
    if (version > FORMAT_VERSION) {
        return flex_fail(error, FLEX_ERROR_VERSION,
                         "the table is of format %" PRIu64 ", and this libflex reads up to %d",
                         version, FORMAT_VERSION);
    }
    if (!version && !stream->failed) {
        return flex_fail(error, FLEX_ERROR_FORMAT, "the table is damaged: there is no format 0");
    }
    label stored = {0};
    const uint64_t words = flex_get_number(stream, 4);
    *count = flex_get_number(stream, 8);
    stored.fingerprint = flex_get_number(stream, 8);
    stored.name_length = (uint32_t)flex_get_number(stream, 4);
    if (stored.name_length >= sizeof stored.name) {
        return flex_fail(error, FLEX_ERROR_FORMAT,
                         "the table is damaged: its game's name is too long");
    }
    flex_stream_get(stream, stored.name, stored.name_length);
    label own;
    int32_t status = check_sum(stream, error);
    status = status < 0 ? status : make_label(game, &own, error);
    if (status < 0) {
        return status;
    }
    if (strlen(stored.name) != stored.name_length) {
        return flex_fail(error, FLEX_ERROR_FORMAT,
                         "the table is damaged: its game's name has a NUL");
    }
    if (strcmp(stored.name, own.name) != 0 &&
        (status = modernise(flex_game_context(game), stored.name, error)) < 0) {
        return status;
    }
    if (strcmp(stored.name, own.name) != 0 || flex_game_engine(game)->players != 2) {
        return flex_fail(error, FLEX_ERROR_FORMAT, "the table is for %s, not for %s", stored.name,
                         own.name);
    }
    if (stored.fingerprint != own.fingerprint || words != flex_key_words(flex_game_engine(game))) {
        return flex_fail(error, FLEX_ERROR_VERSION,
                         "the table was made by another version of %s; solve it again", own.name);
    }
    return FLEX_OK;
}

/* Memory is taken as the records come, so a count that lies costs nothing. */
static int32_t read_records(flex_stream *stream, flex_budget *budget, uint64_t count,
                            flex_retrograde *table, flex_error *error) {
    flex_states *states = &table->states;
    const uint32_t key_bytes = states->words * 8;
    if (!count) {
        return flex_fail(error, FLEX_ERROR_FORMAT, "the table is damaged: it holds no position");
    }
    if (count > budget->limit / (key_bytes + 9)) {
        return flex_fail(error, FLEX_ERROR_LIMIT,
                         "the table's %" PRIu64 " positions do not fit the solver's memory", count);
    }
    bool fits = true;
    for (; fits && states->count < count && !stream->failed; states->count++) {
        fits = flex_array_reserve(budget, &states->keys, (uint64_t)states->count + 1) &&
               flex_array_reserve(budget, &table->cells, (uint64_t)states->count + 1);
        uint8_t record[FLEX_MAX_STATE + 4];
        flex_stream_get(stream, record, key_bytes + 4);
        for (uint32_t word = 0; fits && word < states->words; word++) {
            flex_states_key(states, states->count)[word] = flex_decode_number(record + word * 8, 8);
        }
        if (fits) {
            *flex_array_u32(&table->cells, states->count) =
                (uint32_t)flex_decode_number(record + key_bytes, 4);
        }
    }
    const int32_t status = fits ? check_sum(stream, error) : FLEX_OK;
    if (status < 0) {
        return status;
    }
    if (!fits || !flex_states_reserve(budget, states, 0)) {
        if (!budget->refused) {
            return flex_fail(error, FLEX_ERROR_FORMAT, "the table is damaged: its keys repeat");
        }
        return flex_fail(error, budget->over_limit ? FLEX_ERROR_LIMIT : FLEX_ERROR_MEMORY,
                         "the table's %" PRIu64 " positions do not fit the solver's memory", count);
    }
    flex_get_number(stream, 1);
    return stream->failed ? FLEX_OK
                          : flex_fail(error, FLEX_ERROR_FORMAT, "other bytes follow the table");
}

/* The new table is read beside the old ones, so that a failure changes nothing. */
static int32_t load(flex_solver *solver, const flex_game *game, flex_stream *stream,
                    flex_error *error) {
    flex_budget budget = {.context = solver->budget.context, .limit = solver->budget.limit};
    flex_retrograde table = flex_retrograde_make(&budget, flex_game_engine(game));
    uint64_t count = 0;
    /* Leaves room for what a run needs beside the table. */
    const uint64_t reserve = flex_game_engine(game)->max_moves * (uint64_t)sizeof(flex_move) * 3;
    budget.used = reserve;
    flex_stream_start(stream);
    int32_t status = read_header(stream, game, &count, error);
    status = status < 0 ? status : read_records(stream, &budget, count, &table, error);
    status = status < 0 ? status : flex_solver_bind(solver, game, error);
    if (status < 0) {
        flex_retrograde_free(&budget, &table);
        return status;
    }
    flex_solver_clear(solver, NULL);
    flex_exact_free(&solver->budget, &solver->exact);
    solver->table = table;
    solver->table.complete = true;
    solver->budget.used += budget.used - reserve;
    return FLEX_OK;
}

int32_t flex_solver_load(flex_solver *solver, const flex_game *game, const void *bytes,
                         uint64_t count, flex_error *error) {
    if (!solver || !game || !bytes) {
        return flex_fail_null(error, !solver ? "solver" : !game ? "game" : "bytes");
    }
    flex_stream stream = {.in = bytes, .left = count};
    return load(solver, game, &stream, error);
}

int32_t flex_solver_load_file(flex_solver *solver, const flex_game *game, const char *path,
                              flex_error *error) {
    if (!solver || !game || !path) {
        return flex_fail_null(error, !solver ? "solver" : !game ? "game" : "path");
    }
    flex_stream stream = {.file = flex_file_open(path, error)};
    if (!stream.file) {
        return FLEX_ERROR_IO;
    }
    int32_t status = load(solver, game, &stream, error);
    if (status < 0 && ferror(stream.file)) {
        status = flex_fail(error, FLEX_ERROR_IO, "%s could not be read", path);
    }
    (void)fclose(stream.file);
    return status;
}
