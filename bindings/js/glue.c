/* What JavaScript cannot know of the C interface: where each field of a struct lies, and what each
 * constant is. The compiler works both out, and the module asks for them when it loads. */
#include <flex/flex.h>

#ifdef __wasm__
#define IMPORTED(name) __attribute__((import_module("libflex"), import_name(#name))) name
#else
#define IMPORTED(name) name
#endif

void IMPORTED(on_struct)(const char *name, uint32_t size);
void IMPORTED(on_field)(const char *name, const char *type, uint32_t offset, uint32_t size,
                        const char *group);
void IMPORTED(on_constant)(const char *group, const char *name, int32_t value);
int32_t IMPORTED(on_progress)(void *user, const flex_progress *progress);

FLEX_API void flex_js_describe(void);
FLEX_API flex_progress_fn flex_js_progress(void);

/* clang-format off */
#define TYPE_OF(member) _Generic(member,                                                           \
    uint16_t: "Uint16", int32_t: "Int32", uint32_t: "Uint32", uint64_t: "BigUint64",               \
    float: "Float32", double: "Float64", const char *: "text", char *: "chars",                    \
    uint8_t *: "Uint8[]", int32_t *: "Int32[]", float *: "Float32[]",                              \
    void *: "Uint32", const void *: "Uint32", flex_progress_fn: "Uint32", flex_read_fn: "Uint32")

/* STRUCT opens a block, in which the macros for fields speak of that struct. */
#define STRUCT(type) { typedef type current; on_struct(#type, sizeof(type));
#define END }
#define MEMBER(name) (((current *)0)->name)
#define DESCRIBE(name, type, group) \
    on_field(#name, type, offsetof(current, name), sizeof MEMBER(name), group);
#define F(name) DESCRIBE(name, TYPE_OF(MEMBER(name)), "")
#define POINTER(name) on_field(#name, "Uint32", offsetof(current, name), sizeof(void *), "");
#define ONE_OF(name, group) DESCRIBE(name, TYPE_OF(MEMBER(name)), #group)
#define BITS_OF(name, group) DESCRIBE(name, "bits", #group)

static void describe_structs(void) {
    STRUCT(flex_error) ONE_OF(code, error) F(offset) F(message) F(key) F(arguments) END
    STRUCT(flex_message) F(key) F(arguments) F(text) END
    STRUCT(flex_progress) F(depth) F(nodes) F(seconds) F(fraction) END
    STRUCT(flex_entry)
        F(option_count) F(id) F(alias) F(title) F(original_name) F(source) F(number) F(family)
        F(rules) F(min_players) F(max_players) END
    STRUCT(flex_option)
        ONE_OF(type, option) F(name) F(help) F(default_value) F(choices) F(min) F(max)
        BITS_OF(flags, option_flag) END
    STRUCT(flex_game_info)
        F(index) F(id) F(players) F(max_moves) BITS_OF(traits, trait) F(repetition) F(quiet_limit)
        F(max_plies) END
    STRUCT(flex_ply) F(mover) F(move) F(text) END
    STRUCT(flex_outcome)
        ONE_OF(result, result) F(reason) ONE_OF(ending, ending) F(score_count) F(scores)
        F(repetitions) F(quiet_plies) F(reason_key) END
    STRUCT(flex_site)
        F(id) ONE_OF(kind, site) F(name) F(label) F(x) F(y) F(dx) F(dy) BITS_OF(flags, site_flag) END
    STRUCT(flex_piece) F(owner) F(name) F(symbol) ONE_OF(shape, shape) F(colour) END
    STRUCT(flex_player) F(colour) F(name) END
    STRUCT(flex_board_line) F(owner) F(x1) F(y1) F(x2) F(y2) END
    STRUCT(flex_caption) F(x) F(y) F(text) END
    STRUCT(flex_region) ONE_OF(kind, region) F(owner) F(sites) END
    STRUCT(flex_geometry)
        F(site_count) F(piece_count) F(line_count) F(caption_count) F(region_count) F(commit)
        F(left) F(top) F(right) F(bottom) END
    STRUCT(flex_value)
        ONE_OF(kind, value) ONE_OF(result, result) BITS_OF(flags, value_flag) F(plies) F(margin)
        F(evaluation) F(at_least) F(at_most) F(expected) END
    STRUCT(flex_search_settings)
        ONE_OF(method, search_method) F(seconds) F(nodes) F(seed) F(depth) F(level) F(threads)
        F(lines) F(progress) F(user) POINTER(clock) POINTER(moves) F(move_count) END
    STRUCT(flex_clock)
        F(moves_to_go) F(seconds) F(increment) F(period_seconds) F(period_moves) END
    STRUCT(flex_ply_analysis)
        F(mover) F(move) F(best) F(loss) ONE_OF(mark, move_mark) BITS_OF(flags, ply_flag) END
    STRUCT(flex_search_report)
        ONE_OF(method, search_method) F(best) F(nodes) F(seconds) F(depth)
        ONE_OF(ending, run_ending) F(lines) END
    STRUCT(flex_book_settings)
        F(threads) F(seconds) F(positions) F(memory_bytes) F(nodes) F(solve) F(plies)
        POINTER(network) POINTER(checkpoint) F(progress) F(user) END
    STRUCT(flex_tablebase_settings)
        F(threads) F(memory_bytes) F(stage) F(parts) F(part) F(progress) F(user) END
    STRUCT(flex_tablebase_report)
        F(stages) F(slices) F(built) F(positions) F(wins) F(draws) F(losses) F(bytes) F(seconds)
        F(longest) END
    STRUCT(flex_train_settings)
        F(threads) F(seconds) F(games) F(seed) F(nodes) F(hidden) F(stages) F(max_bytes)
        POINTER(tuples) POINTER(checkpoint) F(progress) F(user) END
    STRUCT(flex_train_report)
        ONE_OF(ending, run_ending) F(games) F(positions) F(seconds) F(fraction) F(score)
        F(round_games) F(round_nodes) END
    STRUCT(flex_solve_settings)
        F(threads) F(seconds) F(nodes) ONE_OF(method, method) BITS_OF(wanted, wanted) F(max_plies)
        F(progress) F(user) POINTER(checkpoint) END
    STRUCT(flex_solve_report)
        ONE_OF(method, method) ONE_OF(ending, run_ending) BITS_OF(flags, report_flag) F(best)
        F(nodes) F(positions) F(solutions) F(memory_bytes) F(seconds) F(depth) F(grundy)
        F(line_length) F(move_count) F(theory) END
    STRUCT(flex_spaces)
        F(layout) F(actions) F(observation_bytes) F(planes) F(cells) F(players) F(counters)
        F(height) F(width) END
    STRUCT(flex_batch_settings) F(count) F(layout) F(max_plies) F(flags) END
    STRUCT(flex_batch_arrays)
        POINTER(observations) POINTER(masks) POINTER(movers) POINTER(rewards) POINTER(terminated)
        POINTER(truncated) POINTER(final_observations) POINTER(where) END
    STRUCT(flex_tree_search_settings)
        F(simulations) F(memory_bytes) F(seed) F(exploration) F(noise) F(noise_alpha) F(temperature)
        F(temperature_plies) F(gumbel) F(flags) END
    STRUCT(flex_tree_search_results)
        POINTER(actions) POINTER(visits) POINTER(policies) POINTER(action_values) POINTER(values)
        POINTER(proved) END
    STRUCT(flex_record_info)
        ONE_OF(result, result) F(tag_count) F(note_count) F(also_fits)
        ONE_OF(termination, termination) END
    STRUCT(flex_node_info)
        BITS_OF(flags, node_flag) F(parent) F(first_child) F(next_sibling) F(ply) F(mover)
        F(note_count) F(text) F(move) F(clock) F(elapsed) F(evaluation) END
    STRUCT(flex_tag) F(name) F(bytes) F(text) END
    STRUCT(flex_note) ONE_OF(kind, note) F(ply) F(bytes) F(text) END
    STRUCT(flex_reader_settings)
        F(format) F(path) F(read) F(user) F(bytes) F(byte_count) F(name) F(game) F(players)
        F(player_bytes) F(tournaments) F(tournament_bytes) ONE_OF(encoding, encoding) END
    STRUCT(flex_reader_place) F(format) F(number) F(line) F(plies) END
}

/* In JavaScript a constant goes by its name without the prefix: "unknown-game". */
#define GROUP(name, start) { const char *group = #name; const size_t skip = sizeof #start - 1;
#define C(constant) on_constant(group, &#constant[skip], constant);
#define CALLED(constant, word) on_constant(group, word, constant);

static void describe_constants(void) {
    GROUP(error, FLEX_ERROR_)
        C(FLEX_ERROR_ARGUMENT) C(FLEX_ERROR_MEMORY) C(FLEX_ERROR_BUFFER) C(FLEX_ERROR_UNKNOWN_GAME)
        C(FLEX_ERROR_OPTION) C(FLEX_ERROR_POSITION) C(FLEX_ERROR_MALFORMED) C(FLEX_ERROR_ILLEGAL)
        C(FLEX_ERROR_AMBIGUOUS) C(FLEX_ERROR_PLUGIN) C(FLEX_ERROR_HOOK) C(FLEX_ERROR_UNSUPPORTED)
        C(FLEX_ERROR_STOPPED) C(FLEX_ERROR_IO) C(FLEX_ERROR_FORMAT) C(FLEX_ERROR_VERSION)
        C(FLEX_ERROR_LIMIT) END
    GROUP(result, FLEX_RESULT_)
        C(FLEX_RESULT_NONE) C(FLEX_RESULT_DRAW) C(FLEX_RESULT_SOLVED) C(FLEX_RESULT_FAILED) END
    GROUP(option, FLEX_OPTION_)
        C(FLEX_OPTION_INTEGER) C(FLEX_OPTION_FLAG) C(FLEX_OPTION_CHOICE) C(FLEX_OPTION_CELL)
        C(FLEX_OPTION_CELLS) C(FLEX_OPTION_LETTERS) END
    GROUP(option_flag, FLEX_OPTION_) C(FLEX_OPTION_ZERO_IS_OFF) C(FLEX_OPTION_POSITION) END
    GROUP(trait, FLEX_TRAIT_)
        C(FLEX_TRAIT_ENDLESS) C(FLEX_TRAIT_SCORED) C(FLEX_TRAIT_IMPARTIAL) C(FLEX_TRAIT_MISERE)
        C(FLEX_TRAIT_ONE_THREAD) C(FLEX_TRAIT_HAS_SCORES) C(FLEX_TRAIT_MAKES_PUZZLES) END
    GROUP(name_style, FLEX_NAME_) C(FLEX_NAME_SHORT) C(FLEX_NAME_FULL) END
    GROUP(ending, FLEX_ENDING_)
        C(FLEX_ENDING_NONE) C(FLEX_ENDING_RULES) C(FLEX_ENDING_REPETITION)
        C(FLEX_ENDING_QUIET_LIMIT) END
    GROUP(site, FLEX_SITE_)
        C(FLEX_SITE_CELL) C(FLEX_SITE_CORNER) C(FLEX_SITE_HOLE) C(FLEX_SITE_SIDE) C(FLEX_SITE_HAND)
        C(FLEX_SITE_GATE) C(FLEX_SITE_BUTTON) END
    GROUP(site_flag, FLEX_SITE_) C(FLEX_SITE_DARK) C(FLEX_SITE_INERT) END
    GROUP(shape, FLEX_SHAPE_)
        C(FLEX_SHAPE_DISC) C(FLEX_SHAPE_KING) C(FLEX_SHAPE_SQUARE) C(FLEX_SHAPE_DIAMOND)
        C(FLEX_SHAPE_TRIANGLE_UP) C(FLEX_SHAPE_TRIANGLE_DOWN) C(FLEX_SHAPE_RING) C(FLEX_SHAPE_CROSS)
        C(FLEX_SHAPE_BAR) C(FLEX_SHAPE_PEG) C(FLEX_SHAPE_POISON) C(FLEX_SHAPE_MARKED) END
    GROUP(region, FLEX_REGION_) C(FLEX_REGION_CAMP) C(FLEX_REGION_GOAL) END
    GROUP(value, FLEX_VALUE_)
        C(FLEX_VALUE_UNKNOWN) C(FLEX_VALUE_GUESS) C(FLEX_VALUE_BOUND) C(FLEX_VALUE_EXACT) END
    GROUP(value_flag, FLEX_VALUE_)
        C(FLEX_VALUE_HAS_PLIES) C(FLEX_VALUE_BEST_PLIES) C(FLEX_VALUE_HAS_MARGIN) END
    GROUP(search_method, FLEX_SEARCH_)
        C(FLEX_SEARCH_AUTO) C(FLEX_SEARCH_ALPHA_BETA) C(FLEX_SEARCH_MCTS) C(FLEX_SEARCH_RANDOM)
        C(FLEX_SEARCH_THEORY) C(FLEX_SEARCH_SOLVER) C(FLEX_SEARCH_PUZZLE) C(FLEX_SEARCH_BOOK)
        C(FLEX_SEARCH_TABLEBASE) END
    GROUP(advice, FLEX_ADVICE_)
        C(FLEX_ADVICE_ACCEPT_DRAW) C(FLEX_ADVICE_OFFER_DRAW) C(FLEX_ADVICE_RESIGN) END
    GROUP(move_mark, FLEX_MARK_)
        C(FLEX_MARK_NONE) C(FLEX_MARK_INACCURACY) C(FLEX_MARK_MISTAKE) C(FLEX_MARK_BLUNDER) END
    GROUP(ply_flag, FLEX_PLY_) C(FLEX_PLY_PROVED) C(FLEX_PLY_ONLY_MOVE) END
    GROUP(run_ending, FLEX_RUN_)
        C(FLEX_RUN_ONGOING) C(FLEX_RUN_FINISHED) CALLED(FLEX_RUN_TIME_LIMIT, "time")
        CALLED(FLEX_RUN_NODE_LIMIT, "nodes") CALLED(FLEX_RUN_DEPTH_LIMIT, "depth")
        CALLED(FLEX_RUN_MEMORY_LIMIT, "memory")
        C(FLEX_RUN_STOPPED) C(FLEX_RUN_UNDECIDED) END
    GROUP(method, FLEX_SOLVER_)
        C(FLEX_SOLVER_AUTO) C(FLEX_SOLVER_THEORY) C(FLEX_SOLVER_SEARCH) C(FLEX_SOLVER_PROOF_NUMBERS)
        C(FLEX_SOLVER_RETROGRADE) C(FLEX_SOLVER_GRUNDY) C(FLEX_SOLVER_DEPTH_FIRST)
        C(FLEX_SOLVER_BREADTH_FIRST) C(FLEX_SOLVER_BEAM) C(FLEX_SOLVER_TABLEBASE)
        C(FLEX_SOLVER_BITWISE) END
    GROUP(wanted, FLEX_SOLVE_)
        C(FLEX_SOLVE_DISTANCE) C(FLEX_SOLVE_MARGIN) C(FLEX_SOLVE_LINE) C(FLEX_SOLVE_MOVES)
        C(FLEX_SOLVE_COUNT) C(FLEX_SOLVE_DETAILS) END
    GROUP(report_flag, FLEX_REPORT_)
        C(FLEX_REPORT_IGNORES_HISTORY) C(FLEX_REPORT_HAS_SOLUTIONS) C(FLEX_REPORT_OVERFLOW)
        C(FLEX_REPORT_SHORTEST_ONLY) C(FLEX_REPORT_HAS_GRUNDY) END
    GROUP(termination, FLEX_TERMINATION_)
        C(FLEX_TERMINATION_NONE) C(FLEX_TERMINATION_RESIGNATION) C(FLEX_TERMINATION_AGREEMENT)
        C(FLEX_TERMINATION_TIME) C(FLEX_TERMINATION_FORFEIT) C(FLEX_TERMINATION_ADJUDICATION) END
    GROUP(node_flag, FLEX_NODE_)
        C(FLEX_NODE_MAIN_LINE) C(FLEX_NODE_HAS_CLOCK) C(FLEX_NODE_HAS_ELAPSED)
        C(FLEX_NODE_HAS_EVALUATION) END
    GROUP(note, FLEX_NOTE_) C(FLEX_NOTE_COMMENT) C(FLEX_NOTE_GLYPH) C(FLEX_NOTE_VARIATION) END
    GROUP(encoding, FLEX_ENCODING_)
        C(FLEX_ENCODING_KEEP) C(FLEX_ENCODING_LATIN_1) C(FLEX_ENCODING_WINDOWS_1251) END
}
/* clang-format on */

void flex_js_describe(void) {
    describe_structs();
    describe_constants();
}

/* Only C can make a function pointer out of an import. */
flex_progress_fn flex_js_progress(void) { return on_progress; }
