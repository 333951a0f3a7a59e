/* The memory of a run: how the handle's limit is shared out, and taking it. */
#include "core/error.h"
#include "core/memory.h"
#include "search/searcher.h"
#include "solve/release.h"

enum {
    LEAST_ARENA = 1 << 16,
    SLACK = 1 << 16, /* for the handles themselves, the allocator's headers and the claims */
    BYTES_PER_NODE = 16,
    BYTES_PER_SECOND = 64 << 20, /* what one thread can fill */
    BYTES_PER_MOVE = sizeof(flex_move) + sizeof(uint32_t)
};

static uint64_t least_of(uint64_t a, uint64_t b) { return a < b ? a : b; }

static uint64_t most_of(uint64_t a, uint64_t b) { return a > b ? a : b; }

uint64_t flex_solver_share(uint64_t memory_limit) {
    return memory_limit >= 4 << 20 ? memory_limit / 2 : 0;
}

void flex_block_free(const flex_context *context, flex_block *block) {
    flex_free(context, block->bytes);
    *block = (flex_block){NULL, 0};
}

/* A table that the run cannot fill would only cost time to clear and to page in. */
static uint64_t arena_wanted(const flex_search_task *task) {
    const flex_plan *plan = &task->plan;
    if (plan->method == FLEX_SEARCH_RANDOM) {
        return LEAST_ARENA;
    }
    const bool table = plan->method == FLEX_SEARCH_ALPHA_BETA;
    const uint64_t nodes = table ? least_of(plan->nodes, plan->level_nodes) : plan->nodes;
    uint64_t bytes = UINT64_C(1) << 36;
    if (nodes < bytes) {
        bytes = least_of(bytes, nodes * BYTES_PER_NODE * (table ? 1 : 4));
    }
    if (table && plan->depth < 20) {
        bytes = least_of(bytes, (uint64_t)LEAST_ARENA << plan->depth);
    }
    const double fillable = plan->seconds * plan->threads * BYTES_PER_SECOND * (table ? 1 : 4);
    if (plan->seconds > 0 && fillable < (double)bytes) {
        bytes = (uint64_t)fillable;
    }
    /* Every thread's tree has room for the root's moves. */
    return most_of(bytes, LEAST_ARENA + (table ? 0 : plan->threads * (task->count + 1) * 64));
}

/* The sizes of all but the arena. */
typedef struct layout {
    uint64_t candidate_bytes;
    uint64_t draft_bytes;
    uint64_t past_slots;
    uint64_t stacked_moves;
    uint64_t searcher_bytes;
    uint64_t total;
} layout;

/* Lines, history and move lists shrink to fit a small limit, and then the threads do. */
static layout lay_out(flex_search_task *task) {
    const flex_engine *engine = task->engine;
    const uint64_t limit = task->search->memory_limit;
    layout sizes = {0};
    task->line_room =
        (uint32_t)least_of(FLEX_MAX_PLY, limit / 64 / sizeof(flex_move) / task->count);
    sizes.candidate_bytes =
        task->count * (sizeof(flex_candidate) + task->line_room * sizeof(flex_move));
    if (task->plan.method == FLEX_SEARCH_ALPHA_BETA && task->plan.lines > 1) {
        sizes.draft_bytes = sizes.candidate_bytes;
    }
    if (engine->repetition) {
        const uint64_t room = least_of(limit / 16 / sizeof(flex_repetition_slot), 1 << 30);
        sizes.past_slots = 64;
        while (sizes.past_slots < 4 * (uint64_t)task->history.count &&
               sizes.past_slots * 2 <= room) {
            sizes.past_slots *= 2;
        }
    }
    sizes.stacked_moves =
        least_of((uint64_t)engine->max_moves * (FLEX_MAX_PLY + 2),
                 most_of(4 * (uint64_t)engine->max_moves, limit / 64 / BYTES_PER_MOVE));

    sizes.searcher_bytes = sizeof(flex_searcher) + (FLEX_MAX_PLY + 1) * engine->state_size +
                           sizes.stacked_moves * BYTES_PER_MOVE;
    sizes.total = SLACK + sizeof(flex_lore) + sizes.draft_bytes +
                  most_of(sizes.candidate_bytes, task->search->candidates.size) +
                  sizes.past_slots * sizeof(flex_repetition_slot) + sizes.searcher_bytes;
    const uint64_t helper_bytes = sizes.searcher_bytes + task->count * sizeof(flex_candidate);
    const uint64_t spare = limit / 4 > sizes.total ? limit / 4 - sizes.total : 0;
    task->plan.threads = (uint32_t)least_of(task->plan.threads, 1 + spare / helper_bytes);
    sizes.total += (task->plan.threads - 1) * helper_bytes;
    return sizes;
}

static int32_t take_arena(flex_search_task *task, uint64_t others, flex_error *error) {
    flex_search *search = task->search;
    const uint64_t limit = search->memory_limit;
    const uint64_t wanted = arena_wanted(task);
    /* A fixed allowance for the rest keeps the table's size steady from move to move. */
    const uint64_t reserved = most_of(others, limit / 8);
    if (reserved + LEAST_ARENA > limit) {
        return flex_fail(error, FLEX_ERROR_MEMORY, "this search needs a memory limit over %llu KB",
                         (unsigned long long)(reserved + LEAST_ARENA) >> 10);
    }
    uint64_t room = limit - reserved;
    const uint64_t share = flex_solver_share(limit);
    if (room >= share + LEAST_ARENA && (task->plan.uses_solver || wanted <= room - share)) {
        room -= share;
    } else {
        task->plan.uses_solver = false;
        flex_solver_release(search->solver);
    }
    const uint64_t size = least_of(wanted, room) / FLEX_LINE_BYTES * FLEX_LINE_BYTES;
    const bool table = task->plan.method == FLEX_SEARCH_ALPHA_BETA;
    const bool fits = task->plan.fresh ? search->arena.size == size
                                       : search->arena.size >= size && search->arena.size <= room;
    if (!fits || (table && (task->plan.fresh || !search->holds_table))) {
        flex_block_free(search->context, &search->arena);
        void *bytes = table ? flex_alloc_table(search->context, size, 1, error)
                            : flex_alloc(search->context, size, 1, error);
        if (!bytes) {
            return FLEX_ERROR_MEMORY;
        }
        search->arena = (flex_block){bytes, size};
    }
    search->holds_table = table;
    return FLEX_OK;
}

static flex_searcher *new_searcher(flex_search_task *task, const layout *sizes, bool helps,
                                   flex_error *error) {
    const flex_engine *engine = task->engine;
    const size_t candidate_bytes = helps ? task->count * sizeof(flex_candidate) : 0;
    flex_searcher *searcher =
        flex_alloc(task->search->context, 1, sizes->searcher_bytes + candidate_bytes, error);
    if (!searcher) {
        return NULL;
    }
    memset(searcher, 0, offsetof(flex_searcher, history));
    searcher->task = task;
    searcher->engine = engine;
    searcher->candidates = (flex_candidate *)(searcher + 1);
    char *state = (char *)(searcher + 1) + candidate_bytes;
    flex_move *line = searcher->lines;
    for (uint32_t ply = 0; ply <= FLEX_MAX_PLY; ply++) {
        flex_frame *frame = &searcher->frames[ply];
        frame->ply = ply;
        frame->killer = FLEX_NO_MOVE;
        frame->step.state = state;
        frame->line = line;
        state += engine->state_size;
        line += FLEX_MAX_PLY + 1 - ply;
    }
    flex_move *moves = (flex_move *)state;
    searcher->frames->step.moves = moves;
    searcher->frames->keys = (uint32_t *)(moves + sizes->stacked_moves);
    searcher->last_list = moves + sizes->stacked_moves - 2 * (size_t)engine->max_moves;
    return searcher;
}

/* The last answer stays until there is room for the new one. */
static int32_t take_candidates(flex_search_task *task, uint64_t size, flex_error *error) {
    flex_search *search = task->search;
    if (search->candidates.size < size) {
        void *bytes = flex_alloc(search->context, size, 1, error);
        if (!bytes) {
            return FLEX_ERROR_MEMORY;
        }
        flex_block_free(search->context, &search->candidates);
        search->candidates = (flex_block){bytes, size};
    }
    task->candidates = search->candidates.bytes;
    task->searchers[0]->candidates = task->candidates;
    return FLEX_OK;
}

int32_t flex_room_take(flex_search_task *task, flex_error *error) {
    const flex_search *search = task->search;
    const layout sizes = lay_out(task);
    const bool grows = search->candidates.size < sizes.candidate_bytes;
    if (take_arena(task, sizes.total + (grows ? search->candidates.size : 0), error) < 0) {
        return FLEX_ERROR_MEMORY;
    }
    for (uint32_t thread = 0; thread < task->plan.threads; thread++) {
        task->searchers[thread] = new_searcher(task, &sizes, thread > 0, error);
        if (!task->searchers[thread]) {
            return FLEX_ERROR_MEMORY;
        }
    }
    if (sizes.past_slots) {
        flex_repetitions *seen = &task->past.seen;
        seen->slots =
            flex_alloc_zeroed(search->context, sizes.past_slots, sizeof *seen->slots, error);
        seen->mask = (uint32_t)sizes.past_slots - 1;
        if (!seen->slots) {
            return FLEX_ERROR_MEMORY;
        }
    }
    if (task->plan.method == FLEX_SEARCH_ALPHA_BETA) {
        task->lore = flex_alloc_zeroed(search->context, 1, sizeof *task->lore, error);
        if (!task->lore) {
            return FLEX_ERROR_MEMORY;
        }
    }
    if (sizes.draft_bytes) {
        task->draft = flex_alloc(search->context, sizes.draft_bytes, 1, error);
        if (!task->draft) {
            return FLEX_ERROR_MEMORY;
        }
    }
    if (task->plan.threads > 1) {
        task->claims =
            flex_alloc_zeroed(search->context, FLEX_CLAIM_SLOTS, sizeof *task->claims, error);
        if (!task->claims) {
            return FLEX_ERROR_MEMORY;
        }
    }
    return take_candidates(task, sizes.candidate_bytes, error);
}

void flex_room_release(flex_search_task *task) {
    const flex_context *context = task->search->context;
    for (uint32_t thread = 0; thread < task->plan.threads; thread++) {
        flex_free(context, task->searchers[thread]);
    }
    flex_free(context, task->past.seen.slots);
    flex_free(context, task->lore);
    flex_free(context, task->draft);
    flex_free(context, (void *)task->claims);
}
