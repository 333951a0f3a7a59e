/* Peg solitaire. */
#include "games/puzzles/pegs.h"

FLEX_INLINE bool is_solved(const peg_rules *rules, uint64_t pegs) {
    return rules->goal ? pegs == rules->goal : !(pegs & (pegs - 1));
}

enum { GROUP_COUNT = PEG_DIRECTIONS };

FLEX_INLINE void find_groups(const void *config, const void *state, uint64_t *groups) {
    const peg_rules *rules = config;
    const peg_state *now = state;
    const uint64_t movable = is_solved(rules, now->pegs) ? 0 : now->pegs & ~now->resting;
    peg_jumps(movable, now->pegs, rules->board & ~now->pegs, groups);
}

/* The bound lets the compiler unroll the loops over the groups no further than they can run. */
FLEX_INLINE uint32_t groups_in_use(const peg_rules *rules) {
    return rules->directions < GROUP_COUNT ? rules->directions : GROUP_COUNT;
}

DEFINE_GROUP_HOOKS(find_groups, GROUP_COUNT, groups_in_use(config))

static void start(const void *config, void *state) {
    *(peg_state *)state = (peg_state){((const peg_rules *)config)->start, 0};
}

static inline uint32_t apply(const void *config, const void *state, flex_move move, void *next) {
    const peg_rules *rules = config;
    *(peg_state *)next = (peg_state){((const peg_state *)state)->pegs ^ peg_span(move),
                                     (uint64_t)rules->fresh_peg << peg_landing(move)};
    return FLEX_PROGRESS | FLEX_IRREVERSIBLE;
}

static void gesture(const void *config, const void *state, flex_move move, flex_gesture *clicks) {
    (void)config;
    (void)state;
    flex_gesture_step(clicks, move_cell(move), peg_landing(move));
}

static int32_t interpret(const void *config, const void *state, const uint16_t *bits,
                         uint32_t count, flex_move *move, flex_error *error) {
    const peg_state *now = state;
    (void)config;
    (void)move;
    const bool rests = count == 2 && now->resting && bits[0] == flex_lowest(now->resting);
    return explain_step(
        now->pegs, now->pegs, bits, count,
        rests ? FLEX_PHRASE("peg-rests", "the peg that has just jumped may not make the next jump")
              : FLEX_PHRASE("peg-jump",
                            "a peg jumps over one neighbouring peg into the hole just beyond"),
        error);
}

static void prompt(const void *config, const void *state, flex_message *message) {
    (void)config;
    const uint64_t resting = ((const peg_state *)state)->resting;
    if (resting) {
        FLEX_SAY(message,
                 FLEX_PHRASE("peg-resting",
                             "the peg on {0} has just jumped, so another must make this jump"),
                 cell_name(flex_lowest(resting)).text);
    }
}

static int32_t result(const void *config, const void *state, const char **reason) {
    const peg_rules *rules = config;
    return puzzle_result(is_solved(rules, ((const peg_state *)state)->pegs),
                         rules->goal ? FLEX_PHRASE("pegs-on-goal", "the pegs stand on the goal")
                                     : FLEX_PHRASE("one-peg-left", "one peg is left"),
                         reason);
}

static void get_position(const void *config, const void *state, flex_position *position) {
    const peg_state *now = state;
    (void)config;
    position->pieces[0][0] = now->pegs & ~now->resting;
    position->pieces[1][0] = now->resting;
}

static int32_t set_position(const void *config, const flex_position *position, void *state,
                            flex_error *error) {
    const uint64_t resting = position->pieces[1][0];
    const uint64_t pegs = position->pieces[0][0] | resting;
    (void)config;
    if (!pegs) {
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("no-peg", "the board needs at least one peg"));
    }
    if (flex_count(resting) > 1) {
        return FLEX_REFUSE(error, FLEX_ERROR_POSITION,
                           FLEX_PHRASE("one-resting-peg", "only one peg can have just jumped"));
    }
    *(peg_state *)state = (peg_state){pegs, resting};
    return FLEX_OK;
}

/* Pegs are easiest to clear while they stay in one lump, off the corners and near the goal. */
static inline int32_t evaluate(const void *config, const void *state) {
    const peg_rules *rules = config;
    const uint64_t pegs = ((const peg_state *)state)->pegs;
    const uint64_t astray = pegs & ~rules->goal;
    uint32_t cost = 100 * flex_count(pegs) + 12 * flex_count(astray & rules->corners) +
                    12 * flex_count(astray & ~flex_adjacent(pegs));
    cost += 4 * (flex_count(pegs ^ pegs << 1) + flex_count(pegs ^ pegs << 8));
    for (uint32_t ring = 0; ring < PEG_RINGS; ring++) {
        cost += (1 + ring) * flex_count(pegs & rules->far[ring]);
    }
    return -(int32_t)cost;
}

DEFINE_RANK_BY_EVALUATION(peg_state, 1)

static inline void canonical(const void *config, const void *state, void *least) {
    const peg_rules *rules = config;
    const peg_state *now = state;
    peg_state best = *now;
    if (rules->symmetries == 0xff && !now->resting) {
        /* The common case, worth sharing the work between the images. */
        const uint64_t mirrored = flex_mirror_files(now->pegs, rules->side);
        const uint64_t turned = flex_transpose(now->pegs);
        const uint64_t images[4] = {now->pegs, mirrored, turned,
                                    flex_mirror_files(turned, rules->side)};
        for (uint32_t i = 0; i < 4; i++) {
            const uint64_t flipped = flex_mirror_ranks(images[i], rules->side);
            const uint64_t lesser = flipped < images[i] ? flipped : images[i];
            best.pegs = lesser < best.pegs ? lesser : best.pegs;
        }
    } else {
        for (uint64_t images = rules->symmetries & ~1U; images;) {
            const uint32_t which = flex_pop(&images);
            const peg_state image = {peg_image(rules, now->pegs, which),
                                     peg_image(rules, now->resting, which)};
            if (image.pegs < best.pegs ||
                (image.pegs == best.pegs && image.resting < best.resting)) {
                best = image;
            }
        }
    }
    *(peg_state *)least = best;
}

/* Rank 8 is never used, so it has room for the resting peg's cell. */
static inline uint64_t pack(const void *config, const void *state) {
    const peg_state *now = state;
    (void)config;
    return now->pegs | (now->resting ? (uint64_t)(flex_lowest(now->resting) + 1) << 56 : 0);
}

static inline void unpack(const void *config, uint64_t packed, void *state) {
    (void)config;
    *(peg_state *)state =
        (peg_state){packed & ~FLEX_RANK_8, flex_bit((uint32_t)(packed >> 56)) >> 1};
}

static uint32_t predecessors(const void *config, const void *state, void *states) {
    const peg_rules *rules = config;
    const peg_state *now = state;
    peg_state *earlier = states;
    const uint64_t holes = rules->board & ~now->pegs;
    /* Seen from its landing, a jump leaves two holes behind. */
    uint64_t undone[PEG_DIRECTIONS];
    peg_jumps(rules->fresh_peg ? now->resting : now->pegs, holes, holes, undone);
    uint32_t count = 0;
    for (uint32_t direction = 0; direction < rules->directions; direction++) {
        for (uint64_t landings = undone[direction]; landings;) {
            const flex_move back = group_move(direction, flex_pop(&landings));
            const uint64_t pegs = now->pegs ^ peg_span(back);
            if (is_solved(rules, pegs)) {
                continue;
            }
            earlier[count++] = (peg_state){pegs, 0};
            uint64_t others = rules->fresh_peg ? pegs & ~flex_bit(peg_landing(back)) : 0;
            while (others) {
                earlier[count++] = (peg_state){pegs, flex_bit(flex_pop(&others))};
            }
        }
    }
    return count;
}

/* Why the position cannot be solved, or NULL. */
FLEX_INLINE const char *obstacle(const peg_rules *rules, uint64_t pegs) {
    if (!peg_class_can_finish(rules, pegs)) {
        return "Colour the diagonals with three colours in turn: every jump changes the parity of "
               "the pegs on all three, so these pegs and the goal lie in different classes.";
    }
    for (uint32_t i = 0; i < 4; i++) {
        const uint64_t lattice = UINT64_C(0x0055005500550055) << (i % 2 + 8 * (i / 2));
        if (flex_count(pegs & lattice) < flex_count(rules->goal & lattice)) {
            return "A peg moves two holes at a time, and too few pegs are left that can ever stand "
                   "on the holes of the goal.";
        }
    }
    return NULL;
}

static inline uint32_t distance_bound(const void *config, const void *state) {
    const uint64_t pegs = ((const peg_state *)state)->pegs;
    return obstacle(config, pegs) ? (uint32_t)FLEX_UNSOLVABLE
                                  : flex_count(pegs) - peg_final_count(config);
}

static inline void theory(const void *config, const void *state, flex_theory *proved) {
    const char *method = obstacle(config, ((const peg_state *)state)->pegs);
    if (method) {
        proved->at_most = FLEX_WORTH_LOSS;
        proved->method = method;
    }
}

static const flex_kernels kernels;
static const flex_hooks hooks = {
    .size = sizeof hooks,
    .kernels = &kernels,
    GROUP_HOOK_ENTRIES,
    .start = start,
    .mover = sole_mover,
    .apply = apply,
    .gesture = gesture,
    .get_position = get_position,
    .set_position = set_position,
    .result = result,
    .interpret = interpret,
    .prompt = prompt,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .canonical = canonical,
    .pack = pack,
    .unpack = unpack,
    .predecessors = predecessors,
    .distance_bound = distance_bound,
    .theory = theory,
    .make_puzzle = FLEX_PATH(flex_pegs_make_puzzle),
};
#define KERNEL_NAME kernels
#define KERNEL_HOOKS hooks
#define KERNEL_STATE peg_state
#include "kernels/instantiate.h"

static const flex_option options[] = {
    FLEX_CHOICE_OPTION("board", "english", "english|french|square|triangle",
                       "the cross of 33 holes, the octagon of 37, 6 by 6, or the triangle of 15"),
    FLEX_FLAG_OPTION("diagonal", "off", "pegs may jump diagonally too; not on the triangle"),
    FLEX_FLAG_OPTION("fresh-peg", "off", "the peg that has just jumped may not make the next jump"),
    FLEX_CELL_OPTION("hole", NULL,
                     "the one hole that starts empty; by board, d4, c1, a1 or a5 unless given"),
    FLEX_CELLS_OPTION("pegs", NULL, "start with pegs on just these holes, instead of `hole`"),
    FLEX_CELLS_OPTION("goal", NULL, "the pegs must end on just these holes; else any one peg wins"),
};

FLEX_BUILTIN(peg_solitaire) = {
    PUZZLE_HEADER,
    .id = "peg-solitaire",
    .title = "Peg solitaire",
    .original_name = "Soliter",
    .number = "S1",
    .rules = "The board starts full of pegs but for one hole. Jump a peg over a neighbouring peg, "
             "along a rank or a file, into the empty hole just beyond, and remove the peg that was "
             "jumped. The triangle has six directions instead, and `diagonal` gives the other "
             "boards eight. Each jump is one move.\n\n"
             "The puzzle is solved when one peg is left or, if a `goal` is set, when the pegs "
             "stand on just its holes. It has failed when no jump is left.\n\n"
             "Ruling: with `fresh-peg`, the peg that has just jumped may not make the next "
             "jump.\n\n"
             "Playing some jumps backwards from a goal sets a puzzle that takes just as many. "
             "Players can set each other puzzles of one length, or race on copies of the same one.",
    FLEX_OPTIONS(options),
    .config_size = sizeof(peg_rules),
    .configure = FLEX_PATH(flex_pegs_configure),
    .hooks = &hooks,
};
