#include "solve/retrograde_table.h"

#include <flex/solve.h>

flex_retrograde flex_retrograde_make(const flex_budget *budget, const flex_engine *engine) {
    return (flex_retrograde){flex_states_make(budget, engine),
                             flex_array_make(budget, sizeof(uint32_t)), false};
}

void flex_retrograde_free(flex_budget *budget, flex_retrograde *table) {
    flex_states_free(budget, &table->states);
    flex_array_free(budget, &table->cells);
    table->complete = false;
}

static bool find_cell(const flex_retrograde *table, const flex_engine *engine, const void *state,
                      uint32_t *cell) {
    const uint32_t index =
        table->complete ? flex_states_index(&table->states, engine, state) : FLEX_ABSENT;
    if (index == FLEX_ABSENT) {
        return false;
    }
    *cell = *flex_array_u32(&table->cells, index);
    return true;
}

/* Higher is better for `mover`: the winner hurries, the loser delays, and in a draw the player who
 * is behind heads for the end of that. */
static int32_t preference(uint32_t cell, uint32_t mover) {
    const int32_t number = (int32_t)(cell & FLEX_CELL_NUMBER);
    if (cell & FLEX_CELL_WON) {
        const int32_t worth = 4 * FLEX_CELL_NUMBER - number;
        return !(cell & FLEX_CELL_SECOND_WINS) == !mover ? worth : -worth;
    }
    return cell & (mover ? FLEX_CELL_FIRST_LEADS : FLEX_CELL_SECOND_LEADS) ? -number : 0;
}

static bool probe(const void *store, const flex_engine *engine, const void *state,
                  flex_move *scratch, flex_proof *proof) {
    const flex_retrograde *table = store;
    uint32_t cell;
    if (!find_cell(table, engine, state, &cell)) {
        return false;
    }
    flex_move best = FLEX_NO_MOVE;
    int32_t best_preference = INT32_MIN;
    const uint32_t count = scratch ? engine->hooks->moves(engine->config, state, scratch) : 0;
    for (uint32_t i = 0; i < count; i++) {
        flex_any_state next;
        uint32_t child;
        engine->hooks->apply(engine->config, state, scratch[i], &next);
        if (!find_cell(table, engine, &next, &child)) {
            return false;
        }
        if (preference(child, proof->value.mover) > best_preference) {
            best_preference = preference(child, proof->value.mover);
            best = scratch[i];
        }
    }
    flex_proved_settle(&proof->value, cell & FLEX_CELL_WON ? (cell & FLEX_CELL_SECOND_WINS) != 0
                                                           : FLEX_RESULT_DRAW);
    /* Best play repeats no position, so only a forged table claims a longer line than this. */
    if (cell & FLEX_CELL_WON && !(cell & FLEX_CELL_BY_SCORE) &&
        (cell & FLEX_CELL_NUMBER) <= table->states.count) {
        flex_proved_set_plies(&proof->value, cell & FLEX_CELL_NUMBER, true);
    }
    proof->best = best;
    proof->method = FLEX_SOLVER_RETROGRADE;

    return true;
}

flex_source flex_retrograde_source(const flex_retrograde *table) {
    return (flex_source){probe, table, &table->complete};
}
