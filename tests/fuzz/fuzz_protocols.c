/* The engine's protocols: any lines, with every search cut to a few nodes. */
#include "../../examples/flexplay/protocols/session.h"
#include "fuzz.h"

enum { MOST_LINES = 24 };

typedef struct snapshot {
    uint64_t hash;
    int32_t plies;
    unsigned char state[sizeof(session_state)];
} snapshot;

static snapshot snapshot_of(const session *s) {
    snapshot now = {flex_game_hash(s->game), flex_game_plies(s->game), {0}};
    memcpy(now.state, &s->state, sizeof now.state);
    return now;
}

static bool fuzz_dialect(flex_context *home, fuzz_input input, const dialect *speaks,
                         const char *name) {
    char *said = NULL;
    size_t length = 0;
    flex_game *start = flex_game_new(home, name, &fuzz_error);
    session s = {
        .speaks = speaks,
        .context = home,
        .start = start,
        .game = flex_game_clone(start, &fuzz_error),
        .search = flex_search_new(home, 1 << 20, &fuzz_error),
        .input = {.file = -1, .ended = true},
        .output = open_memstream(&said, &length),
        .state = {.defaults = {.size = sizeof s.state.defaults, .nodes = 30, .threads = 1}},
        .error = FLEX_INIT(flex_error)};
    REQUIRE(s.game && s.search && s.output);
    bool accepted = true;
    for (int count = 0; input.count && count < MOST_LINES; count++) {
        char *line = take_line(&input);
        const snapshot before = snapshot_of(&s);
        const size_t answered = length;
        const bool obeyed = session_obey(&s, line);
        const snapshot after = snapshot_of(&s);
        free(line);
        REQUIRE_THAT(length == answered || said[length - 1] == '\n', "an answer is whole lines");
        REQUIRE_THAT(obeyed || length > answered, "a bad line gets an error");
        REQUIRE_THAT(obeyed || (before.hash == after.hash && before.plies == after.plies &&
                                !memcmp(before.state, after.state, sizeof after.state)),
                     "a bad line changes nothing");
        accepted &= obeyed;
    }
    for (size_t at = 0; at < length; at++) {
        REQUIRE_THAT(said[at] == '\n' || (said[at] >= ' ' && said[at] <= '~'),
                     "answers are plain text");
    }
    (void)fclose(s.output);
    free(said);
    session_close(&s);
    flex_game_free(start);
    return accepted;
}

bool fuzz_ugi(flex_context *home, fuzz_input input) {
    static const char *const games[] = {"english-draughts", "othello", "tic-tac-toe", "kono"};
    const uint8_t choice = take_byte(&input);
    return fuzz_dialect(home, input, &ugi_dialect, games[choice % 4]);
}

bool fuzz_hub(flex_context *home, fuzz_input input) {
    static const char *const games[] = {"international-draughts", "english-draughts",
                                        "turkish-draughts", "russian-draughts:huffing=on"};
    const uint8_t choice = take_byte(&input);
    return fuzz_dialect(home, input, &hub_dialect, games[choice % 4]);
}

bool fuzz_gtp(flex_context *home, fuzz_input input) {
    return fuzz_dialect(home, input, &gtp_dialect, "othello");
}

bool fuzz_nboard(flex_context *home, fuzz_input input) {
    return fuzz_dialect(home, input, &nboard_dialect, "othello");
}
