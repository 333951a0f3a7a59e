/* To tell whether a sum is lost needs the values of all its parts but one; of the largest it is
 * enough to know whether it equals the rest, which cuts off like any search for a win. */
#include "solve/grundy.h"

enum { MAX_DEPTH = 256, ANY_VALUE = FLEX_MAX_MOVES + 1 };

typedef struct option {
    flex_move move;
    uint32_t cost; /* a guess at the work of testing it */
} option;

typedef struct evaluation {
    flex_task *task;
    flex_grundy *known;
    flex_block memory;
    char *parts;      /* of the position last split */
    flex_array stack; /* the options of the parts being worked on */
    uint32_t top;
    uint32_t depth;
    bool halted;
} evaluation;

/* The parts of a position whose values are not known, and the sum of the others. */
typedef struct sum {
    uint32_t nimber;
    uint32_t count;
    uint32_t cost;
    uint32_t parts[FLEX_MAX_PARTS]; /* the one with the most moves is first */
} sum;

flex_grundy flex_grundy_make(const flex_budget *budget, const flex_engine *engine) {
    return (flex_grundy){flex_states_make(budget, engine),
                         flex_array_make(budget, sizeof(uint32_t))};
}

void flex_grundy_free(flex_budget *budget, flex_grundy *grundy) {
    flex_states_free(budget, &grundy->parts);
    flex_array_free(budget, &grundy->values);
}

static uint32_t *value_at(const evaluation *work, uint32_t part) {
    return flex_array_u32(&work->known->values, part);
}

/* Parts that were never met are added only if `adds`; else they are FLEX_ABSENT. */
static void split(evaluation *work, const void *state, bool adds, sum *total) {
    flex_task *task = work->task;
    const flex_engine *engine = task->engine;
    flex_states *set = &work->known->parts;
    uint32_t count = 1;
    if (engine->hooks->parts) {
        count = engine->hooks->parts(engine->config, state, work->parts);
        state = work->parts;
    }
    total->nimber = total->count = total->cost = 0;
    work->halted |= !flex_task_spend(task, 1) ||
                    (adds && !flex_array_reserve(task->budget, &work->known->values,
                                                 (uint64_t)set->count + count));
    uint32_t most = 0;
    for (uint32_t i = 0; i < count && !work->halted; i++) {
        const void *part = (const char *)state + (size_t)i * engine->state_size;
        const uint32_t index = adds ? flex_states_insert(task->budget, set, engine, part)
                                    : flex_states_index(set, engine, part);
        work->halted |= adds && index == FLEX_ABSENT;
        if (index != FLEX_ABSENT && *value_at(work, index) & 1) {
            total->nimber ^= *value_at(work, index) / 2;
            continue;
        }
        const uint32_t moves = flex_count_moves(engine->hooks, engine, part, task->moves);
        total->cost += moves * moves;
        total->parts[total->count++] = index;
        if (moves > most) {
            most = moves;
            total->parts[total->count - 1] = total->parts[0];
            total->parts[0] = index;
        }
    }
}

static uint32_t value_up_to(evaluation *work, uint32_t part, uint32_t limit);

static bool sum_equals(evaluation *work, const sum *total, uint32_t nimber) {
    nimber ^= total->nimber;
    for (uint32_t i = 1; i < total->count && !work->halted; i++) {
        nimber ^= value_up_to(work, total->parts[i], ANY_VALUE);
    }
    return work->halted ||
           (total->count ? value_up_to(work, total->parts[0], nimber) : 0) == nimber;
}

static option *option_at(const evaluation *work, uint32_t index) {
    return flex_array_at(&work->stack, index);
}

/* Splits the position after a move from `state`, or from the stored `part` if that is NULL. States
 * stay out of the recursion's frames, which would else be too large. */
static void split_after(evaluation *work, const void *state, uint32_t part, flex_move move,
                        bool adds, sum *total) {
    const flex_engine *engine = work->task->engine;
    char *before = work->parts + (size_t)FLEX_MAX_PARTS * engine->state_size;
    char *after = before + engine->state_size;
    if (!state) {
        flex_states_get(&work->known->parts, engine, part, before);
    }
    engine->hooks->apply(engine->config, state ? state : before, move, after);
    split(work, after, adds, total);
}

static bool list_options(evaluation *work, const void *state, uint32_t part) {
    flex_task *task = work->task;
    const flex_engine *engine = task->engine;
    if (!state) {
        flex_states_get(&work->known->parts, engine, part, work->parts);
    }
    const uint32_t count =
        engine->hooks->moves(engine->config, state ? state : work->parts, task->moves);
    if (!flex_array_reserve(task->budget, &work->stack, (uint64_t)work->top + count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        option_at(work, work->top++)->move = task->moves[i];
    }
    return true;
}

/* A move that leads to the value `nimber`, or FLEX_NO_MOVE. */
static flex_move find_move(evaluation *work, const void *state, uint32_t part, uint32_t nimber) {
    const uint32_t first = work->top;
    work->halted |= ++work->depth > MAX_DEPTH || !list_options(work, state, part);
    flex_move found = FLEX_NO_MOVE;
    sum total;
    uint32_t last = first;
    for (uint32_t i = first; i < work->top && found == FLEX_NO_MOVE && !work->halted; i++) {
        const flex_move move = option_at(work, i)->move;
        split_after(work, state, part, move, false, &total);
        if (total.count) {
            *option_at(work, last++) = (option){move, total.cost};
        } else if (total.nimber == nimber) {
            found = move;
        }
    }
    for (; last > first && found == FLEX_NO_MOVE && !work->halted; last--) {
        option *cheapest = option_at(work, first);
        for (uint32_t i = first + 1; i < last; i++) {
            cheapest = option_at(work, i)->cost < cheapest->cost ? option_at(work, i) : cheapest;
        }
        const flex_move move = cheapest->move;
        *cheapest = *option_at(work, last - 1);
        split_after(work, state, part, move, true, &total);
        found = sum_equals(work, &total, nimber) ? move : FLEX_NO_MOVE;
    }
    work->top = first;
    work->depth--;
    return found;
}

/* A part's value, or something above `limit` if that is where it lies. */
static uint32_t value_up_to(evaluation *work, uint32_t part, uint32_t limit) {
    uint32_t value = *value_at(work, part);
    while (!(value & 1) && value / 2 <= limit) {
        value += find_move(work, NULL, part, value / 2) == FLEX_NO_MOVE ? 1 : 2;
        if (work->halted) {
            break;
        }
        *value_at(work, part) = value;
    }
    return value / 2;
}

static evaluation begin(flex_task *task) {
    evaluation work = {.task = task,
                       .known = task->tables.grundy,
                       .stack = flex_array_make(task->budget, sizeof(option))};
    work.halted = !flex_budget_take(task->budget, &work.memory,
                                    (uint64_t)(FLEX_MAX_PARTS + 2) * task->engine->state_size);
    work.parts = work.memory.bytes;
    return work;
}

static bool finish(evaluation *work) {
    flex_task *task = work->task;
    task->report.positions = work->known->parts.count;
    flex_budget_give(task->budget, &work->memory);
    flex_array_free(task->budget, &work->stack);
    if (work->halted && !flex_task_halted(task)) {
        /* Whatever is tried next needs the memory. */
        flex_grundy_free(task->budget, work->known);
    }
    return !work->halted;
}

bool flex_grundy_solve(flex_task *task, const void *state, flex_proof *proof) {
    evaluation work = begin(task);
    sum total;
    if (!work.halted) {
        split(&work, state, true, &total);
    }
    const bool is_lost = work.halted || sum_equals(&work, &total, 0);
    const flex_move best = is_lost ? FLEX_NO_MOVE : find_move(&work, state, 0, 0);
    if (!finish(&work)) {
        return false;
    }
    flex_proved_settle(&proof->value,
                       (int32_t)(is_lost ? 1 - proof->value.mover : proof->value.mover));
    proof->best = best;
    return true;
}

bool flex_grundy_value(flex_task *task, const void *state, uint32_t *value) {
    evaluation work = begin(task);
    sum total = {0};
    if (!work.halted) {
        split(&work, state, true, &total);
    }
    *value = total.nimber;
    for (uint32_t i = 0; i < total.count && !work.halted; i++) {
        *value ^= value_up_to(&work, total.parts[i], ANY_VALUE);
    }
    return finish(&work);
}
