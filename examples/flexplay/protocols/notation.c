#include "notation.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *const protocol_names[PROTOCOLS] = {"ugi", "gtp", "nboard", "hub"};

protocol find_protocol(const char *name) {
    protocol spoken = UGI;
    while (spoken < PROTOCOLS && strcasecmp(name, protocol_names[spoken]) != 0) {
        spoken++;
    }
    return spoken;
}

/* A draughts board is known by its pieces, so that a plug-in's variant can speak Hub too. */
static bool has_draughts_pieces(const flex_game *game) {
    flex_piece piece = FLEX_INIT(flex_piece);
    uint32_t kinds = 0;
    for (; flex_game_piece(game, kinds, &piece, NULL) == FLEX_OK; kinds++) {
        if (!strchr("wbWB", (int)piece.symbol) ||
            (piece.shape == FLEX_SHAPE_KING) != (piece.symbol < 'a')) {
            return false;
        }
    }
    return kinds == 4;
}

const char *protocol_is_only_for(protocol spoken, const flex_game *game) {
    static const char *const games[] = {"games of two players", "othello", "othello", "draughts"};
    flex_game_info info = FLEX_INIT(flex_game_info);
    flex_game_describe(game, &info, NULL);
    const bool fits = spoken == UGI   ? info.players == 2
                      : spoken == HUB ? has_draughts_pieces(game)
                                      : !strcmp(info.id, "othello");
    return fits ? NULL : games[spoken];
}

flex_move forced_pass(const flex_game *game) {
    flex_move move;
    return flex_game_parse_move(game, "pass", &move, NULL) == FLEX_OK ? move : FLEX_NO_MOVE;
}

/* Hub's squares, numbered from 1. */
typedef struct squares {
    uint32_t count;
    uint16_t sites[FLEX_MAX_SITES + 1];
    uint16_t numbers[FLEX_MAX_SITES]; /* by site */
} squares;

/* A game that has no numbers of its own is numbered as a page is read. */
static squares squares_of(const flex_game *game) {
    squares board = {0};
    float places[FLEX_MAX_SITES];
    flex_site site = FLEX_INIT(flex_site);
    for (uint32_t id = 0; flex_game_site(game, id, &site, NULL) == FLEX_OK; id++) {
        if (site.kind == FLEX_SITE_CELL && !(site.flags & FLEX_SITE_INERT)) {
            places[id] =
                site.label[0] ? strtof(site.label, NULL) : site.y * FLEX_MAX_SITES + site.x;
            uint32_t number = ++board.count;
            for (; number > 1 && places[board.sites[number - 1]] > places[id]; number--) {
                board.sites[number] = board.sites[number - 1];
            }
            board.sites[number] = (uint16_t)id;
        }
    }
    for (uint32_t number = 1; number <= board.count; number++) {
        board.numbers[board.sites[number]] = (uint16_t)number;
    }
    return board;
}

static flex_piece piece_of(const flex_game *game, int16_t kind) {
    flex_piece piece = {.size = sizeof piece, .owner = FLEX_NOBODY, .symbol = 'e'};
    if (kind >= 0) {
        flex_game_piece(game, (uint32_t)kind, &piece, NULL);
    }
    return piece;
}

void hub_write_position(FILE *out, const flex_game *game) {
    const squares board = squares_of(game);
    int16_t pieces[FLEX_MAX_SITES];
    flex_game_board(game, pieces, NULL, FLEX_MAX_SITES, NULL);
    flex_player mover = {.size = sizeof mover, .name = "?"};
    flex_game_player(game, (uint32_t)flex_game_mover(game), &mover, NULL);
    (void)fputc(mover.name[0], out);
    for (uint32_t number = 1; number <= board.count; number++) {
        (void)fputc((int)piece_of(game, pieces[board.sites[number]]).symbol, out);
    }
}

int32_t hub_set_position(flex_game *game, const char *text, flex_error *error) {
    const squares board = squares_of(game);
    if (strlen(text) != 1 + board.count || !strchr("WB", text[0]) ||
        strspn(text, "wbWBe") != 1 + board.count) {
        (void)snprintf(error->message, sizeof error->message,
                       "a position is W or B, then one of w, b, W, B and e for each of %u squares",
                       (unsigned)board.count);
        return error->code = FLEX_ERROR_POSITION;
    }
    char fen[FLEX_MAX_TEXT] = {text[0]};
    size_t length = 1;
    for (const char *colour = "WB"; *colour; colour++) {
        const char *comma = "";
        length += (size_t)sprintf(fen + length, ":%c", *colour);
        for (uint32_t number = 1; number <= board.count; number++) {
            flex_site site = FLEX_INIT(flex_site);
            if (toupper(text[number]) == *colour &&
                flex_game_site(game, board.sites[number], &site, NULL) == FLEX_OK) {
                length += (size_t)sprintf(fen + length, "%s%s%.4s", comma,
                                          text[number] == *colour ? "K" : "", site.name);
                comma = ",";
            }
        }
    }
    return flex_game_set_position(game, fen, error);
}

/* A move as Hub has it: from, to, and the captured squares in rising order. */
typedef struct hub_move {
    uint32_t count;
    unsigned long squares[FLEX_MAX_MOVE_TEXT / 4];
} hub_move;

enum { MOST_HUB_SQUARES = sizeof(hub_move){0}.squares / sizeof(unsigned long) };

/* It has no squares if no piece travels, as in a huff. `scratch` is left as it was. */
static hub_move hub_move_of(flex_game *scratch, const squares *board, flex_move move) {
    hub_move found = {0};
    uint16_t path[FLEX_MAX_PATH];
    int16_t before[FLEX_MAX_SITES];
    int16_t after[FLEX_MAX_SITES];
    const int32_t steps = flex_game_move_path(scratch, move, path, FLEX_MAX_PATH, NULL);
    if (steps < 2 || flex_game_board(scratch, before, NULL, FLEX_MAX_SITES, NULL) < 0 ||
        flex_game_play(scratch, move, NULL) < 0) {
        return found;
    }
    flex_game_board(scratch, after, NULL, FLEX_MAX_SITES, NULL);
    flex_game_undo(scratch, 1, NULL);
    found.squares[found.count++] = board->numbers[path[0]];
    found.squares[found.count++] = board->numbers[path[steps - 1]];
    for (uint32_t number = 1; number <= board->count && found.count < MOST_HUB_SQUARES; number++) {
        const uint16_t site = board->sites[number];
        if (site != path[0] && before[site] >= 0 && before[site] != after[site]) {
            found.squares[found.count++] = number;
        }
    }
    return found;
}

static hub_move read_hub_move(const char *text) {
    hub_move typed = {0};
    while (isdigit((unsigned char)*text) && typed.count < MOST_HUB_SQUARES) {
        char *end;
        const unsigned long square = strtoul(text, &end, 10);
        uint32_t at = typed.count++;
        for (; at > 2 && typed.squares[at - 1] > square; at--) {
            typed.squares[at] = typed.squares[at - 1];
        }
        typed.squares[at] = square;
        if (!*end) {
            return typed;
        }
        text = end + (*end == 'x' || *end == '-');
    }
    return (hub_move){0};
}

static int32_t parse_hub_move(const flex_game *game, const char *text, flex_move *move,
                              flex_error *error) {
    const hub_move typed = read_hub_move(text);
    if (typed.count < 2) {
        return flex_game_parse_move(game, text, move, error);
    }
    static flex_move legal[FLEX_MAX_MOVES];
    const squares board = squares_of(game);
    const int32_t count = flex_game_moves(game, legal, FLEX_MAX_MOVES, error);
    flex_game *scratch = count < 0 ? NULL : flex_game_clone(game, error);
    if (!scratch) {
        return error->code;
    }
    *move = FLEX_NO_MOVE;
    for (int32_t i = 0; i < count && *move == FLEX_NO_MOVE; i++) {
        const hub_move found = hub_move_of(scratch, &board, legal[i]);
        if (found.count == typed.count &&
            !memcmp(found.squares, typed.squares, sizeof typed.squares)) {
            *move = legal[i];
        }
    }
    flex_game_free(scratch);
    if (*move == FLEX_NO_MOVE) {
        (void)snprintf(error->message, sizeof error->message, "%.80s is no legal move", text);
        return error->code = FLEX_ERROR_ILLEGAL;
    }
    return FLEX_OK;
}

const char *protocol_move_text(protocol spoken, const flex_game *game, flex_move move) {
    static char text[FLEX_MAX_MOVE_TEXT + 1];
    text[0] = '\0';
    flex_game_move_text(game, move, text, sizeof text, NULL);
    if (spoken == NBOARD) {
        text[2] = '\0'; /* "pass" becomes PA */
        text[0] = (char)toupper(text[0]);
        text[1] = (char)toupper(text[1]);
    }
    flex_game *scratch = spoken == HUB ? flex_game_clone(game, NULL) : NULL;
    if (scratch) {
        const squares board = squares_of(game);
        const hub_move found = hub_move_of(scratch, &board, move);
        const char *separator = found.count > 2 ? "x" : "-";
        for (uint32_t i = 0, length = 0; i < found.count; i++) {
            length +=
                (uint32_t)sprintf(text + length, "%s%lu", i ? separator : "", found.squares[i]);
        }
        flex_game_free(scratch);
    }
    return text;
}

int32_t protocol_parse_move(protocol spoken, const flex_game *game, const char *text,
                            flex_move *move, flex_error *error) {
    if (spoken == HUB) {
        return parse_hub_move(game, text, move, error);
    }
    const bool passes = spoken == NBOARD && !strcasecmp(text, "PA");
    return flex_game_parse_move(game, passes ? "pass" : text, move, error);
}

void protocol_write_line(FILE *out, protocol spoken, const flex_game *game, const flex_move *line,
                         uint32_t count, const char *separator) {
    flex_game *walker = flex_game_clone(game, NULL);
    for (uint32_t i = 0; walker && i < count && flex_game_check(walker, line[i], NULL) == FLEX_OK;
         i++) {
        (void)fprintf(out, "%s%s", i ? separator : "", protocol_move_text(spoken, walker, line[i]));
        flex_game_play(walker, line[i], NULL);
    }
    flex_game_free(walker);
}
