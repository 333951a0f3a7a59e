/* Generating peg puzzles by playing backwards from the goal.
 *
 * Taking a jump back is a jump of the holes, so this is solitaire with holes for pegs. Short
 * puzzles come from random play; long ones need a beam that keeps the holes together, widened until
 * it succeeds. A seed's puzzle is promised for ever: nothing here that affects the choice may
 * change, which is why it does not share the game's evaluation. */
#include "games/puzzles/pegs.h"

enum { WAYS = 8, MAX_BUCKETS = 512, RANDOM_ROUNDS = 4, ROUNDS = 24 };

/* A layout is the holes, with 1 + the cell of the peg that jumps first in the unused rank 8 if that
 * matters. It is never 0. Each goes to one bucket, which keeps its cheapest layouts. */
typedef struct beam {
    uint64_t layouts[MAX_BUCKETS * WAYS];
    uint16_t costs[MAX_BUCKETS * WAYS];
} beam;

typedef struct attempt {
    const peg_rules *rules;
    uint64_t salt;
    uint32_t buckets;
    bool guided;
    bool dropped; /* some layout found no room, so a failure proves nothing */
} attempt;

static uint32_t raggedness(const peg_rules *rules, uint64_t holes) {
    const uint64_t rim = rules->board & flex_adjacent(~rules->board);
    return 2 * (flex_count(holes ^ holes << 1) + flex_count(holes ^ holes << 8)) +
           4 * flex_count(holes & ~flex_adjacent(holes)) + 2 * flex_count(holes & rim) +
           5 * flex_count(holes & rules->corners);
}

static void add_to_beam(attempt *run, beam *layer, uint64_t layout) {
    uint64_t mixer = layout ^ run->salt;
    const uint64_t noise = flex_random(&mixer);
    const uint32_t shape = run->guided ? raggedness(run->rules, layout & ~FLEX_RANK_8) : 0;
    const uint16_t cost = (uint16_t)(32 * shape + (noise & 255));
    const uint32_t first = WAYS * flex_below(noise, run->buckets);
    uint32_t worst = first;
    for (uint32_t slot = first; slot < first + WAYS; slot++) {
        if (!layer->layouts[slot] || layer->layouts[slot] == layout) {
            layer->layouts[slot] = layout;
            layer->costs[slot] = cost;
            return;
        }
        worst = layer->costs[slot] > layer->costs[worst] ? slot : worst;
    }
    run->dropped = true;
    if (cost < layer->costs[worst]) {
        layer->layouts[worst] = layout;
        layer->costs[worst] = cost;
    }
}

static void take_back_each_jump(attempt *run, uint64_t layout, beam *earlier) {
    const peg_rules *rules = run->rules;
    const uint64_t holes = layout & ~FLEX_RANK_8;
    const uint64_t jumps_next = flex_bit((uint32_t)(layout >> 56)) >> 1;
    uint64_t jumps[PEG_DIRECTIONS];
    peg_jumps(holes, holes, rules->board & ~holes & ~jumps_next, jumps);
    for (uint32_t direction = 0; direction < rules->directions; direction++) {
        for (uint64_t starts = jumps[direction]; starts;) {
            const uint32_t from = flex_pop(&starts);
            const uint64_t jumper = rules->fresh_peg ? from + 1 : 0;
            add_to_beam(run, earlier,
                        (holes ^ peg_span(group_move(direction, from))) | jumper << 56);
        }
    }
}

/* The layer's cheapest layout, or 0 if it is empty. */
static uint64_t cheapest(const attempt *run, const beam *layer) {
    uint64_t layout = 0;
    uint32_t least = UINT32_MAX;
    for (uint32_t slot = 0; slot < run->buckets * WAYS; slot++) {
        if (layer->layouts[slot] && layer->costs[slot] < least) {
            least = layer->costs[slot];
            layout = layer->layouts[slot];
        }
    }
    return layout;
}

/* Takes back up to `length` jumps. Returns how many, and the pegs after the last of them. */
static uint32_t play_backwards(attempt *run, uint32_t length, uint64_t *pegs) {
    const peg_rules *rules = run->rules;
    const size_t used = sizeof(uint64_t) * run->buckets * WAYS;
    beam layers[2];
    memset(layers[0].layouts, 0, used);
    if (rules->goal) {
        add_to_beam(run, &layers[0], rules->board & ~rules->goal);
    } else {
        for (uint64_t cells = rules->board; cells;) {
            add_to_beam(run, &layers[0], rules->board & ~flex_bit(flex_pop(&cells)));
        }
    }
    for (uint32_t done = 0; done < length; done++) {
        const beam *later = &layers[done % 2];
        beam *earlier = &layers[1 - done % 2];
        memset(earlier->layouts, 0, used);
        for (uint32_t slot = 0; slot < run->buckets * WAYS; slot++) {
            if (later->layouts[slot]) {
                take_back_each_jump(run, later->layouts[slot], earlier);
            }
        }
        const uint64_t layout = cheapest(run, earlier);
        if (!layout) {
            return done;
        }
        *pegs = rules->board & ~layout;
    }
    return length;
}

/* The first jump needs a hole, and the colouring classes may rule out every single one. */
static uint32_t length_bound(const peg_rules *rules) {
    const uint32_t vacant = flex_count(rules->board) - peg_final_count(rules);
    uint32_t needed = 2;
    for (uint64_t cells = rules->board; cells;) {
        if (peg_class_can_finish(rules, rules->board & ~flex_bit(flex_pop(&cells)))) {
            needed = 1;
        }
    }
    return vacant > needed ? vacant - needed : 0;
}

static char *write_cells(char *text, const char *option, uint64_t cells) {
    *text++ = ',';
    for (; *option; option++) {
        *text++ = *option;
    }
    for (char joint = '='; cells; joint = '+') {
        const uint32_t cell = flex_pop(&cells);
        *text++ = joint;
        *text++ = (char)('a' + cell % 8);
        *text++ = (char)('1' + cell / 8);
    }
    *text = '\0';
    return text;
}

static void write_options(const peg_rules *rules, uint64_t pegs, char *text) {
    text += snprintf(text, FLEX_MAX_TEXT, "board=%s%s%s", rules->name,
                     rules->directions == 8 ? ",diagonal=on" : "",
                     rules->fresh_peg ? ",fresh-peg=on" : "");
    text = write_cells(text, "pegs", pegs);
    if (rules->goal) {
        write_cells(text, "goal", rules->goal);
    }
}

static int32_t refuse_length(uint32_t length, uint32_t bound, flex_error *error) {
    return flex_refuse(error, FLEX_ERROR_ARGUMENT,
                       "length %u is too long: no puzzle with this board and goal takes more than "
                       "%u jumps",
                       (unsigned)length, (unsigned)bound);
}

int32_t FLEX_PATH(flex_pegs_make_puzzle)(const void *config, uint32_t length, uint64_t seed,
                                         char *options, flex_error *error) {
    const peg_rules *rules = config;
    if (length > length_bound(rules)) {
        return refuse_length(length, length_bound(rules), error);
    }
    uint32_t longest = 0;
    uint32_t buckets = 1;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        attempt run = {rules, flex_random(&seed), buckets, round >= RANDOM_ROUNDS, false};
        uint64_t pegs = 0;
        const uint32_t reached = play_backwards(&run, length, &pegs);
        if (reached == length) {
            write_options(rules, pegs, options);
            return FLEX_OK;
        }
        if (!run.dropped) {
            return refuse_length(length, reached, error);
        }
        longest = reached > longest ? reached : longest;
        buckets *= run.guided && buckets < MAX_BUCKETS ? 2 : 1;
    }
    return flex_refuse(error, FLEX_ERROR_LIMIT,
                       "no puzzle of length %u was found for this board and goal; the longest "
                       "found takes %u jumps",
                       (unsigned)length, (unsigned)longest);
}
