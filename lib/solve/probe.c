/* Reading values and best moves from a retrograde table. */
#include "solve/retrograde.h"
#include "solve/solver.h"

static bool find_cell(const flex_task *task, const void *state, uint32_t *cell) {
    const flex_retrograde *table = &task->solver->table;
    const uint32_t index =
        table->states.count ? flex_states_index(&table->states, task->engine, state) : FLEX_ABSENT;
    if (index == FLEX_ABSENT) {
        return false;
    }
    *cell = *flex_column_u32(&table->cells, index);
    return true;
}

/* Higher is better for `mover`: the winner hurries, the loser delays, and in a draw the player who
 * is behind heads for the end of that. */
static int32_t appeal(uint32_t cell, uint32_t mover) {
    const int32_t number = (int32_t)(cell & FLEX_CELL_NUMBER);
    if (cell & FLEX_CELL_WON) {
        const int32_t worth = 4 * FLEX_CELL_NUMBER - number;
        return !(cell & FLEX_CELL_SECOND_WINS) == !mover ? worth : -worth;
    }
    return cell & (mover ? FLEX_CELL_FIRST_LEADS : FLEX_CELL_SECOND_LEADS) ? -number : 0;
}

bool flex_retrograde_probe(flex_task *task, const void *state, flex_verdict *verdict) {
    const flex_engine *engine = task->engine;
    uint32_t cell;
    if (!find_cell(task, state, &cell)) {
        return false;
    }
    flex_move best = FLEX_NO_MOVE;
    int32_t best_appeal = INT32_MIN;
    const uint32_t count = engine->hooks->moves(engine->config, state, task->moves);
    for (uint32_t i = 0; i < count; i++) {
        flex_any_state next;
        uint32_t child;
        engine->hooks->apply(engine->config, state, task->moves[i], &next);
        if (!find_cell(task, &next, &child)) {
            return false;
        }
        if (appeal(child, verdict->mover) > best_appeal) {
            best_appeal = appeal(child, verdict->mover);
            best = task->moves[i];
        }
    }
    flex_verdict_settle(verdict, cell & FLEX_CELL_WON ? (cell & FLEX_CELL_SECOND_WINS) != 0
                                                      : FLEX_RESULT_DRAW);
    /* Best play repeats no position, so only a forged table claims a longer line than this. */
    if (cell & FLEX_CELL_WON && !(cell & FLEX_CELL_BY_SCORE) &&
        (cell & FLEX_CELL_NUMBER) <= task->solver->table.states.count) {
        flex_verdict_set_plies(verdict, cell & FLEX_CELL_NUMBER, true);
    }
    verdict->best = best;
    verdict->method = FLEX_SOLVER_RETROGRADE;
    task->report.positions = task->solver->table.states.count;
    return true;
}
