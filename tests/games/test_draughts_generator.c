/* The draughts generator against a slow one that walks an array, and the vector code against it. */
#include "support/support.h"

#include <flex/board.h>

enum { ANY_CAPTURE, MOST_PIECES, SPANISH_ORDER, ITALIAN_ORDER };
enum { MOST_PATHS = 20000, TEXT = 300, AREA = 100 };

typedef struct plain_rules {
    const char *name;
    int size;
    int parity; /* of file + rank on the playing cells; -1 for all */
    int order;
    bool men_capture_back, flying, crown_at_once;
} plain_rules;

/* The first few have vector code for perft. */
enum { VECTOR_GAMES = 7 };

static const plain_rules games[] = {
    {"english-draughts:rows=3", 8, 0, ANY_CAPTURE, false, false, false},
    {"spanish-draughts:rows=3", 8, 1, SPANISH_ORDER, false, true, false},
    {"italian-draughts:rows=3", 8, 1, ITALIAN_ORDER, false, false, false},
    {"russian-draughts:rows=3", 8, 0, ANY_CAPTURE, true, true, true},
    {"international-draughts:rows=4", 10, 0, MOST_PIECES, true, true, false},
    {"brazilian-draughts:rows=3", 8, 0, MOST_PIECES, true, true, false},
    {"pool-checkers:rows=3", 8, 0, ANY_CAPTURE, true, true, false},
    {"shaski:rows=3", 8, 1, ANY_CAPTURE, false, false, true},
    {"turkish-draughts:crowning=at-once", 8, -1, MOST_PIECES, false, true, true},
    {"turkish-draughts:crowning=after-move", 8, -1, MOST_PIECES, false, true, false},
    {"english-draughts:backward-capture=on", 8, 0, ANY_CAPTURE, true, false, false},
    {"italian-draughts:flying-kings=on,backward-capture=on", 8, 1, ITALIAN_ORDER, true, true,
     false},
    {"spanish-draughts:flying-kings=off", 8, 1, SPANISH_ORDER, false, false, false},
    {"russian-draughts:size=6,rows=2,backward-capture=off", 6, 0, ANY_CAPTURE, false, true, true},
    {"turkish-draughts:flying-kings=off,backward-capture=on", 8, -1, MOST_PIECES, true, false,
     true},
    {"turkish-draughts:size=6,rows=1", 6, -1, MOST_PIECES, false, true, true},
    {"international-draughts:flying-kings=off,backward-capture=off", 10, 0, MOST_PIECES, false,
     false, false},
    {"international-draughts:size=6,rows=2", 6, 0, MOST_PIECES, true, true, false},
};

/* Cells hold `w`, `b`, `W`, `B`, `.`, or `#` for a captured piece that has not left yet. */
typedef struct line {
    char cells[AREA + 1];
    char text[96];
    char victims[21]; /* `k` for a king and `j` for a man, so that strcmp ranks them */
    char piece;
    bool by_king;
    int from, to;
} line;

typedef struct listing {
    const plain_rules *rules;
    char man; /* the mover's */
    int count;
    line lines[MOST_PATHS];
} listing;

static bool is_king(char piece) { return piece == 'W' || piece == 'B'; }
static bool belongs(char piece, char man) { return piece == man || piece == man - 32; }
static char other(char man) { return man == 'w' ? 'b' : 'w'; }

static bool on_far_rank(const plain_rules *rules, int cell, char man) {
    return cell / rules->size == (man == 'w' ? rules->size - 1 : 0);
}

static const int headings[2][4][2] = {{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}},
                                      {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

static int neighbour(const plain_rules *rules, int cell, int heading) {
    const int size = rules->size;
    const int file = cell % size + headings[rules->parity < 0][heading][0];
    const int rank = cell / size + headings[rules->parity < 0][heading][1];
    return cell < 0 || file < 0 || file >= size || rank < 0 || rank >= size ? -1
                                                                            : size * rank + file;
}

static bool goes_back(const listing *list, int heading) {
    return headings[list->rules->parity < 0][heading][1] == (list->man == 'w' ? -1 : 1);
}

static bool is_empty(const line *move, int cell) { return cell >= 0 && move->cells[cell] == '.'; }

static line visiting(const plain_rules *rules, line move, const char *sign, int cell) {
    const size_t used = strlen(move.text);
    (void)snprintf(move.text + used, sizeof move.text - used, "%s%c%d", sign,
                   'a' + cell % rules->size, cell / rules->size + 1);
    return move;
}

static void finish(listing *list, line move, int cell) {
    for (char *taken; (taken = strchr(move.cells, '#'));) {
        *taken = '.';
    }
    move.cells[cell] =
        (char)(on_far_rank(list->rules, cell, list->man) ? list->man - 32 : move.piece);
    move.to = cell;
    ck_assert_int_lt(list->count, MOST_PATHS);
    list->lines[list->count++] = move;
}

static bool jump_on(listing *list, const line *move, int cell, int last_heading);

static bool land_behind(listing *list, line move, int victim, int heading) {
    const plain_rules *rules = list->rules;
    const int reach = rules->flying && is_king(move.piece) ? 9 : 1;
    int landings[9];
    int count = 0;
    for (int to = neighbour(rules, victim, heading); count < reach && is_empty(&move, to);
         to = neighbour(rules, to, heading)) {
        landings[count++] = to;
    }
    move.victims[strlen(move.victims)] = is_king(move.cells[victim]) ? 'k' : 'j';
    move.cells[victim] = rules->parity < 0 ? '.' : '#';
    if (count && rules->crown_at_once && on_far_rank(rules, landings[0], list->man)) {
        move.piece = (char)(list->man - 32);
    }
    bool goes_on = false;
    for (int i = 0; i < count; i++) {
        const line next = visiting(rules, move, "x", landings[i]);
        goes_on |= jump_on(list, &next, landings[i], heading);
    }
    for (int i = 0; i < count && !goes_on; i++) {
        finish(list, visiting(rules, move, "x", landings[i]), landings[i]);
    }
    return count > 0;
}

static bool jump_on(listing *list, const line *move, int cell, int last_heading) {
    const plain_rules *rules = list->rules;
    const bool king = is_king(move->piece);
    bool found = false;
    for (int heading = 0; heading < 4; heading++) {
        int victim = neighbour(rules, cell, heading);
        while (king && rules->flying && is_empty(move, victim)) {
            victim = neighbour(rules, victim, heading);
        }
        if (victim < 0 || !belongs(move->cells[victim], other(list->man)) ||
            (heading + 2) % 4 == last_heading ||
            (!king && goes_back(list, heading) && !rules->men_capture_back) ||
            (!king && rules->order == ITALIAN_ORDER && is_king(move->cells[victim]))) {
            continue;
        }
        found |= land_behind(list, *move, victim, heading);
    }
    return found;
}

/* Lists every plain move and every path of every complete capture. */
static void list_lines(listing *list, const char *cells) {
    list->count = 0;
    for (int from = 0; cells[from]; from++) {
        if (!belongs(cells[from], list->man)) {
            continue;
        }
        line move = visiting(
            list->rules,
            (line){.from = from, .piece = cells[from], .by_king = is_king(cells[from])}, "", from);
        memcpy(move.cells, cells, AREA);
        move.cells[from] = '.';
        jump_on(list, &move, from, -1);
        for (int heading = 0; heading < 4; heading++) {
            int to = neighbour(list->rules, from, heading);
            while ((move.by_king || !goes_back(list, heading)) && is_empty(&move, to)) {
                finish(list, visiting(list->rules, move, "-", to), to);
                to = move.by_king && list->rules->flying ? neighbour(list->rules, to, heading) : -1;
            }
        }
    }
}

static int kings_taken(const line *move) {
    int kings = 0;
    for (const char *victim = move->victims; *victim; victim++) {
        kings += *victim == 'k';
    }
    return kings;
}

static bool outranks(int order, const line *a, const line *b) {
    if (order == ANY_CAPTURE) {
        return a->victims[0] && !b->victims[0];
    }
    if (strlen(a->victims) != strlen(b->victims) || order == MOST_PIECES || !a->victims[0]) {
        return strlen(a->victims) > strlen(b->victims);
    }
    if (order == ITALIAN_ORDER && a->by_king != b->by_king) {
        return a->by_king;
    }
    if (kings_taken(a) != kings_taken(b) || order == SPANISH_ORDER) {
        return kings_taken(a) > kings_taken(b);
    }
    return strcmp(a->victims, b->victims) > 0;
}

static bool same_move(const line *a, const line *b) {
    return a->from == b->from && a->to == b->to && strcmp(a->cells, b->cells) == 0;
}

static void write_fen(const plain_rules *rules, const char *cells, char mover, char *fen) {
    int used = snprintf(fen, TEXT, "%c", mover);
    for (const char *man = "wb"; *man; man++) {
        used += snprintf(fen + used, (size_t)(TEXT - used), ":%c", *man);
        for (int cell = 0; cells[cell]; cell++) {
            if (belongs(cells[cell], *man)) {
                used += snprintf(fen + used, (size_t)(TEXT - used), "%s%c%d,",
                                 is_king(cells[cell]) ? "K" : "", 'a' + cell % rules->size,
                                 cell / rules->size + 1);
            }
        }
    }
}

/* Few movers among many enemies make for long captures. */
static void scatter(const plain_rules *rules, uint64_t *random, char man, char *cells) {
    const uint32_t kings_in_eight = flex_below(flex_random(random), 3) * 2;
    const uint32_t movers = 1 + flex_below(flex_random(random), 9);
    const uint32_t area = (uint32_t)(rules->size * rules->size);
    const uint32_t enemies = area / 5;
    memset(cells, '.', area);
    for (uint32_t placed = 0; placed < movers + enemies; placed++) {
        int cell = (int)flex_below(flex_random(random), area);
        cell ^= rules->parity >= 0 && (cell / rules->size + cell) % 2 != rules->parity;
        const char owner = (char)(placed < enemies ? other(man) : man);
        const bool king = flex_below(flex_random(random), 8) < kings_in_eight;
        if (king || !on_far_rank(rules, cell, owner)) {
            cells[cell] = (char)(king ? owner - 32 : owner);
        }
    }
}

static void assert_board_is(const flex_game *game, const char *cells) {
    int16_t kinds[FLEX_MAX_SITES];
    char symbols[5] = ".";
    char actual[AREA + 1] = "";
    assert_ok(flex_game_board(game, kinds, NULL, FLEX_MAX_SITES, &error));
    for (uint32_t kind = 0; kind < 4; kind++) {
        flex_piece piece = FLEX_INIT(flex_piece);
        flex_game_piece(game, kind, &piece, &error);
        symbols[kind + 1] = (char)piece.symbol;
    }
    for (int cell = 0; cells[cell]; cell++) {
        actual[cell] = symbols[kinds[cell] + 1];
    }
    ck_assert_str_eq(actual, cells);
}

/* With huffing or optional capture every line is legal. With huffing an improper one can be taken
 * back. */
static void compare_with_lines(const listing *list, const char *cells, flex_game *strict,
                               flex_game *huffing, flex_game *optional) {
    const line *best = list->lines;
    for (int i = 0; i < list->count; i++) {
        best = outranks(list->rules->order, &list->lines[i], best) ? &list->lines[i] : best;
    }
    int moves = 0;
    int proper_moves = 0;
    for (int i = 0; i < list->count; i++) {
        const line *move = &list->lines[i];
        bool first = true;
        bool proper = false;
        for (int j = 0; j < list->count; j++) {
            if (same_move(move, &list->lines[j])) {
                first &= j >= i;
                proper |= !outranks(list->rules->order, best, &list->lines[j]);
            }
        }
        moves += first;
        proper_moves += first && proper;
        assert_ok(flex_game_play_text(huffing, move->text, &error));
        assert_board_is(huffing, move->cells);
        assert_ok(flex_game_play_text(optional, move->text, &error));
        assert_board_is(optional, move->cells);
        flex_game_undo(optional, 1, &error);
        if (proper) {
            assert_ok(flex_game_play_text(strict, move->text, &error));
            assert_board_is(strict, move->cells);
            flex_game_undo(strict, 1, &error);
        } else {
            assert_ok(flex_game_play_text(huffing, "force", &error));
            assert_board_is(huffing, cells);
        }
        flex_game_undo(huffing, proper ? 1 : 2, &error);
    }
    ck_assert_msg(move_count_of(huffing) == moves && move_count_of(optional) == moves &&
                      move_count_of(strict) == proper_moves,
                  "%s", position_of(strict));
}

START_TEST(the_moves_are_those_of_a_plain_generator) {
    listing *list = calloc(1, sizeof *list);
    ck_assert_ptr_nonnull(list);
    list->rules = &games[_i];
    char text[TEXT];
    (void)snprintf(text, sizeof text, "%s,huffing=on", list->rules->name);
    flex_game *strict = game_at(list->rules->name, NULL, NULL);
    flex_game *huffing = game_at(text, NULL, NULL);
    (void)snprintf(text, sizeof text, "%s,optional-capture=on", list->rules->name);
    flex_game *optional = game_at(text, NULL, NULL);
    uint64_t random = 1;
    for (int trial = 0; trial < 250; trial++) {
        char cells[AREA + 1] = "";
        list->man = "wb"[trial % 2];
        scatter(list->rules, &random, list->man, cells);
        write_fen(list->rules, cells, list->man, text);
        assert_ok(flex_game_set_position(strict, text, &error));
        assert_ok(flex_game_set_position(huffing, text, &error));
        assert_ok(flex_game_set_position(optional, text, &error));
        list_lines(list, cells);
        compare_with_lines(list, cells, strict, huffing, optional);
    }
    flex_game_free(strict);
    flex_game_free(huffing);
    flex_game_free(optional);
    free(list);
}
END_TEST

START_TEST(vector_perft_is_exact) {
    flex_game *fast = game_at(games[_i].name, NULL, NULL);
    flex_game *portable = game_in(portable_context, games[_i].name, NULL, NULL);
    uint64_t random = 2;
    for (int trial = 0; trial < 2000; trial++) {
        char cells[AREA + 1] = "";
        char fen[TEXT];
        scatter(&games[_i], &random, "wb"[trial % 2], cells);
        write_fen(&games[_i], cells, "wb"[trial / 2 % 2], fen);
        assert_ok(flex_game_set_position(fast, fen, &error));
        assert_ok(flex_game_set_position(portable, fen, &error));
        const uint32_t depth = 1 + trial % 5;
        ck_assert_msg(perft_of(fast, depth) == perft_of(portable, depth), "%s", fen);
    }
    flex_game_free(fast);
    flex_game_free(portable);
}
END_TEST

static const struct {
    const char *name, *position;
    uint32_t max_plies;
} playouts[] = {
    {"english-draughts", NULL, 0},
    {"english-draughts", NULL, 61},
    {"english-draughts", NULL, 1},
    {"english-draughts:repetition=2", "W:WK1,K32:BK5,K14", 0},
    {"english-draughts:repetition=0,quiet-limit=128", "B:WK1:BK32", 0},
    {"english-draughts:repetition=5,quiet-limit=128", "B:WK1:BK32", 100},
    {"english-draughts:quiet-limit=1", NULL, 0},
    {"giveaway-draughts", NULL, 0},
    {"diagonal-draughts", NULL, 0},
    {"italian-draughts", NULL, 0},
    {"spanish-draughts:repetition=2", NULL, 0},
    {"russian-draughts:quiet-limit=7", NULL, 0},
};

START_TEST(vector_playouts_are_the_portable_ones) {
    const flex_playout_settings settings = {
        .size = sizeof settings, .games = 3001, .seed = 5, .max_plies = playouts[_i].max_plies};
    flex_playout_totals totals[2] = {FLEX_INIT(flex_playout_totals),
                                     FLEX_INIT(flex_playout_totals)};
    for (int path = 0; path < 2; path++) {
        flex_game *game = game_in(path ? portable_context : context, playouts[_i].name,
                                  playouts[_i].position, NULL);
        assert_ok(flex_game_playouts(game, &settings, &totals[path], &error));
        flex_game_free(game);
    }
    ck_assert_uint_eq(totals[0].games, settings.games);
    ck_assert_mem_eq(&totals[0], &totals[1], offsetof(flex_playout_totals, seconds));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_moves_are_those_of_a_plain_generator, 0, COUNT_OF(games));
    tcase_add_loop_test(tests, vector_perft_is_exact, 0, VECTOR_GAMES);
    tcase_add_loop_test(tests, vector_playouts_are_the_portable_ones, 0, COUNT_OF(playouts));
}
