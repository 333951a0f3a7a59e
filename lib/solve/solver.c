/* The solver handle's life and its stored answer. */
#include "solve/solver.h"

#include "core/caller.h"
#include "core/error.h"
#include "core/handle.h"
#include "core/memory.h"
#include "knowledge/tablebase/handle.h"

#define DEFAULT_MEMORY (UINT64_C(1) << 30)
#define LEAST_MEMORY (UINT64_C(1) << 20)
#define MOST_MEMORY (SIZE_MAX / 2 < UINT64_C(1) << 40 ? SIZE_MAX / 2 : UINT64_C(1) << 40)

flex_solver *flex_solver_new(flex_context *context, uint64_t memory_bytes, flex_error *error) {
    if (!context) {
        flex_fail_null(error, "context");
        return NULL;
    }
    if (memory_bytes && memory_bytes < LEAST_MEMORY) {
        flex_fail(error, FLEX_ERROR_ARGUMENT, "a solver needs at least %llu bytes, not %llu",
                  (unsigned long long)LEAST_MEMORY, (unsigned long long)memory_bytes);
        return NULL;
    }
    flex_solver *solver = flex_alloc_zeroed(context, 1, sizeof *solver, error);
    if (solver) {
        const uint64_t limit = memory_bytes ? memory_bytes : DEFAULT_MEMORY;
        atomic_init(&solver->interrupt, 1);
        solver->budget.context = flex_context_retain(context);
        solver->budget.limit = limit < MOST_MEMORY ? limit : MOST_MEMORY;
    }
    return solver;
}

static int32_t check_idle(const flex_solver *solver, flex_error *error) {
    if (!solver) {
        return flex_fail_null(error, "solver");
    }
    return solver->running ? flex_fail(error, FLEX_ERROR_ARGUMENT, "the solver is still running")
                           : FLEX_OK;
}

int32_t flex_solver_clear(flex_solver *solver, flex_error *error) {
    const int32_t status = check_idle(solver, error);
    if (status == FLEX_OK) {
        flex_budget *budget = &solver->budget;
        flex_prover_free(budget, &solver->prover);
        flex_exact_clear(budget, &solver->exact);
        flex_retrograde_free(budget, &solver->table);
        flex_grundy_free(budget, &solver->grundy);
        flex_budget_give(budget, &solver->move_values);
        solver->move_value_count = solver->line.count = 0;
    }
    return status;
}

static void unbind(flex_solver *solver) {
    flex_solver_clear(solver, NULL);
    flex_exact_free(&solver->budget, &solver->exact);
    flex_budget_give(&solver->budget, &solver->scratch);
    flex_game_free(solver->game);
    solver->game = NULL;
}

void flex_solver_set_limit(flex_solver *solver, uint64_t bytes) {
    if (solver->budget.used > bytes) {
        unbind(solver);
    }
    solver->budget.limit = bytes;
}

void flex_solver_free(flex_solver *solver) {
    if (solver) {
        flex_context *context = solver->budget.context;
        unbind(solver);
        flex_line_free(&solver->budget, &solver->line);
        flex_line_free(&solver->budget, &solver->approach.line);
        flex_tablebase_free(solver->tablebase);
        flex_free(context, solver);
        flex_context_free(context);
    }
}

int32_t flex_solver_use_tablebase(flex_solver *solver, flex_tablebase *tablebase,
                                  flex_error *error) {
    const int32_t status = check_idle(solver, error);
    if (status == FLEX_OK) {
        flex_tablebase_retain(tablebase);
        flex_tablebase_free(solver->tablebase);
        solver->tablebase = tablebase;
    }
    return status;
}

int32_t flex_solver_stop(flex_solver *solver) {
    return solver ? !atomic_exchange(&solver->interrupt, 1) : FLEX_ERROR_ARGUMENT;
}

int32_t flex_solver_bind(flex_solver *solver, const flex_game *game, flex_error *error) {
    if (solver->running) {
        return check_idle(solver, error);
    }
    if (solver->game && flex_game_context(solver->game) == flex_game_context(game) &&
        flex_game_identity(solver->game) == flex_game_identity(game)) {
        return FLEX_OK;
    }
    const flex_engine *engine = flex_game_engine(game);
    const uint64_t scratch_bytes = engine->max_moves * (2 * sizeof(flex_move) + sizeof(int32_t));
    flex_game *clone = flex_game_clone(game, error);
    void *scratch = clone ? flex_alloc(solver->budget.context, scratch_bytes, 1, error) : NULL;
    if (!scratch) {
        flex_game_free(clone);
        return FLEX_ERROR_MEMORY;
    }
    unbind(solver);
    solver->game = clone;
    solver->exact.game = clone;
    solver->scratch = (flex_block){scratch, scratch_bytes};
    solver->budget.used += scratch_bytes;
    solver->table = flex_retrograde_make(&solver->budget, engine);
    solver->grundy = flex_grundy_make(&solver->budget, engine);
    return FLEX_OK;
}

const char *flex_solver_method_name(uint32_t method) {
    static const char names[][16] = {"auto",       "theory",    "search",      "proof-numbers",
                                     "retrograde", "grundy",    "depth-first", "breadth-first",
                                     "beam",       "tablebase", "bitwise"};
    return method < sizeof names / sizeof names[0] ? names[method] : NULL;
}

int32_t flex_solver_line(const flex_solver *solver, flex_move *moves, uint32_t capacity,
                         flex_error *error) {
    if (!solver) {
        return flex_fail_null(error, "solver");
    }
    return flex_write_list(moves, capacity, solver->line.moves, solver->line.count, sizeof *moves,
                           error);
}

int32_t flex_solver_move_value(const flex_solver *solver, uint32_t index, flex_move *move,
                               flex_value *value, flex_error *error) {
    if (!solver || !move) {
        return flex_fail_null(error, solver ? "move" : "solver");
    }
    if (index >= solver->move_value_count) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no move %u: the last run valued %u",
                         (unsigned)index, (unsigned)solver->move_value_count);
    }
    const flex_move_value *worth = (const flex_move_value *)solver->move_values.bytes + index;
    const flex_value full = flex_proved_export(&worth->value);
    const int32_t status = FLEX_WRITE_STRUCT(flex_value, value, &full, error);
    if (status == FLEX_OK) {
        *move = worth->move;
    }
    return status;
}
