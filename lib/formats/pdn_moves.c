/* The spellings of a draughts move that only files have. */
#include "core/error.h"
#include "formats/pdn.h"

#include <flex/geometry.h>

/* The squares that a move's text names. A short move (`ed4`, `e:g5`, `ed`) leaves out ranks. */
typedef struct squares {
    flex_span at[FLEX_MAX_PATH];
    uint32_t count;
} squares;

static bool is_short(const char *move) {
    return flex_is_letter(move[0]) && !flex_is_digit(move[1]);
}

static void split_squares(const char *move, squares *named) {
    for (named->count = 0; *move && named->count < FLEX_MAX_PATH;) {
        const size_t letters = flex_is_letter(*move) && flex_lower(*move) != 'x';
        const size_t length = letters + strspn(move + letters, "0123456789");
        if (length) {
            named->at[named->count++] = (flex_span){move, length};
        }
        move += length ? length : 1;
    }
}

/* Whether a square of the file's text means this site. */
static bool names_site(const flex_pdn_notation *notation, const flex_game *game, flex_span square,
                       uint32_t id) {
    flex_site site = FLEX_INIT(flex_site);
    flex_game_site(game, id, &site, NULL);
    const bool number = flex_is_digit(square.text[0]);
    char translated[16];
    const char *name = number ? site.label : site.name;
    if (notation && !flex_pdn_reads_as_written(notation, number)) {
        flex_writer written = flex_writer_on(translated, sizeof translated);
        flex_pdn_put_as_written(&written, notation, site.name, number);
        name = translated;
    }
    while (square.length > 1 && square.text[0] == '0') {
        square = (flex_span){square.text + 1, square.length - 1};
    }
    return !number && square.length == 1 ? flex_lower(square.text[0]) == name[0]
                                         : flex_span_is(square, name);
}

/* The text gives the move's ends, and any of the landings between them. */
static bool fits_path(const flex_pdn_notation *notation, const flex_game *game,
                      const squares *named, const uint16_t *path, uint32_t length) {
    uint32_t matched = 1;
    for (uint32_t i = 1; i + 1 < length && matched + 1 < named->count; i++) {
        matched += names_site(notation, game, named->at[matched], path[i]);
    }
    return matched + 1 == named->count &&
           names_site(notation, game, named->at[matched], path[length - 1]);
}

/* Turkish players also write the start, each cell that is taken, and perhaps the end. */
static int32_t fits_taken(const flex_pdn_notation *notation, flex_game *game, const squares *named,
                          flex_move move, const uint16_t ends[2], flex_error *error) {
    int16_t before[FLEX_MAX_SITES];
    int16_t after[FLEX_MAX_SITES];
    const int32_t sites = flex_game_board(game, before, NULL, FLEX_MAX_SITES, NULL);
    const int32_t status = flex_game_play(game, move, error);
    if (status < 0) {
        return status;
    }
    flex_game_board(game, after, NULL, FLEX_MAX_SITES, NULL);
    flex_game_undo(game, 1, NULL);
    uint32_t taken = 0;
    for (uint32_t id = 0; (int32_t)id < sites; id++) {
        bool listed = id == ends[0] || before[id] < 0 || before[id] == after[id];
        taken += !listed;
        for (uint32_t i = 1; i < named->count && !listed; i++) {
            listed = names_site(notation, game, named->at[i], id);
        }
        if (!listed) {
            return false;
        }
    }
    return taken && (named->count == taken + 1 ||
                     (named->count == taken + 2 &&
                      names_site(notation, game, named->at[named->count - 1], ends[1])));
}

/* The legal moves that a text fits by their paths, or else by what they take. */
static int32_t find_readings(const flex_dialect *dialect, flex_game *game, const char *move,
                             flex_move *readings, flex_error *error) {
    enum { MOST_MOVES = 512 };
    const flex_pdn_notation *notation = dialect->notation;
    flex_move moves[MOST_MOVES];
    squares named;
    split_squares(move, &named);
    const int32_t count = named.count < 2 ? 0 : flex_game_moves(game, moves, MOST_MOVES, NULL);
    const bool may_list_taken = notation && notation->all_cells && strpbrk(move, "xX:");
    int32_t fits = 0;
    for (int by_taken = 0; by_taken <= may_list_taken && !fits && count <= MOST_MOVES; by_taken++) {
        for (int32_t i = 0; i < count && fits < FLEX_MOST_READINGS; i++) {
            uint16_t path[FLEX_MAX_PATH];
            const int32_t length = flex_game_move_path(game, moves[i], path, FLEX_MAX_PATH, NULL);
            if (length < 2 || !names_site(notation, game, named.at[0], path[0])) {
                continue;
            }
            const int32_t fit = by_taken
                                    ? fits_taken(notation, game, &named, moves[i],
                                                 (uint16_t[]){path[0], path[length - 1]}, error)
                                    : fits_path(notation, game, &named, path, (uint32_t)length);
            if (fit < 0) {
                return fit;
            }
            readings[fits] = moves[i];
            fits += fit;
        }
    }
    return fits;
}

/* Plays the one reading of a text that the game itself cannot read. FLEX_DECLINED if it has none.
 */
static int32_t play_reading(const flex_dialect *dialect, flex_record_reader *reader,
                            flex_game *game, const char *move, flex_error *error) {
    flex_move readings[FLEX_MOST_READINGS];
    const int32_t count = find_readings(dialect, game, move, readings, error);
    char fitting[FLEX_MAX_MOVE_TEXT];
    flex_writer list = flex_writer_on(fitting, sizeof fitting);
    for (int32_t i = 0; i < count; i++) {
        char text[FLEX_MAX_MOVE_TEXT];
        flex_game_move_text(game, readings[i], text, sizeof text, NULL);
        flex_put(&list, i ? ", " : "");
        if (count > 1 && dialect->notation) {
            flex_pdn_put_as_written(&list, dialect->notation, text, flex_is_digit(move[0]));
        } else {
            flex_put(&list, text);
        }
    }
    return count > 1 ? flex_fail(error, FLEX_ERROR_AMBIGUOUS, "%s is ambiguous: it may be %s", move,
                                 fitting)
           : count == 1 ? flex_reader_play(reader, game, fitting, error)
           : count < 0  ? count
                        : FLEX_DECLINED;
}

/* `06-11` is `6-11`. */
static int32_t play_unpadded(flex_record_reader *reader, flex_game *game, const char *move,
                             flex_error *error) {
    char text[FLEX_MAX_MOVE_TEXT];
    flex_writer unpadded = flex_writer_on(text, sizeof text);
    for (const char *at = move; *at; at++) {
        if (*at != '0' || (at > move && flex_is_digit(at[-1])) || !flex_is_digit(at[1])) {
            flex_put_char(&unpadded, *at);
        }
    }
    return flex_reader_play(reader, game, text, error);
}

/* The game's refusal is translated back, so that it speaks of the file's squares. */
static int32_t play_translated(const flex_pdn_notation *notation, flex_record_reader *reader,
                               flex_game *game, const char *move, flex_error *error) {
    char text[sizeof error->message];
    flex_writer out = flex_writer_on(text, sizeof text);
    if (!flex_pdn_put_move(&out, notation, move)) {
        return flex_fail(error, FLEX_ERROR_MALFORMED, "\"%.48s\" names a square off the board",
                         move);
    }
    const int32_t status = flex_reader_play(reader, game, text, error);
    if (!flex_is_bad_move(status)) {
        return status;
    }
    out = flex_writer_on(text, sizeof text);
    flex_pdn_put_as_written(&out, notation, error->message, flex_is_digit(move[0]));
    return flex_fail(error, status, "%s", text);
}

static int32_t play(const flex_dialect *dialect, flex_record_reader *reader, flex_game *game,
                    const char *move, flex_error *error) {
    const flex_pdn_notation *notation = dialect->notation;
    if (is_short(move)) {
        const int32_t status = play_reading(dialect, reader, game, move, error);
        return status != FLEX_DECLINED
                   ? status
                   : flex_fail(error, FLEX_ERROR_ILLEGAL, "%s is illegal: %s", move,
                               flex_game_moves(game, NULL, 0, NULL) ? "no legal move fits it"
                                                                    : "the game is over");
    }
    const int32_t status =
        notation && !flex_pdn_reads_as_written(notation, flex_is_digit(move[0]))
            ? play_translated(notation, reader, game, move, error)
            : (strchr(move, '0') ? play_unpadded : flex_reader_play)(reader, game, move, error);
    const int32_t second_try = status == FLEX_ERROR_ILLEGAL && notation && notation->all_cells
                                   ? play_reading(dialect, reader, game, move, error)
                                   : FLEX_DECLINED;
    return second_try == FLEX_DECLINED ? status : second_try;
}

/* A FEN may leave the side to move open with `?`, and `B::` changes only that side. */
static int32_t set_up(const flex_dialect *dialect, flex_record_reader *reader, flex_game *game,
                      const char *fen, const char *next_move, flex_error *error) {
    const flex_pdn_notation *notation = dialect->notation;
    char text[FLEX_MAX_TEXT];
    flex_writer out = flex_writer_on(text, sizeof text);
    if (!notation ||
        (notation->file.white_begins == notation->game.white_begins &&
         flex_pdn_reads_as_written(notation, true) && flex_pdn_reads_as_written(notation, false))) {
        flex_put(&out, fen);
    } else if (!flex_pdn_put_fen(&out, notation, fen)) {
        return flex_fail(error, FLEX_ERROR_POSITION, "the FEN names a square off the board");
    }
    const char side = text[0];
    const bool same_pieces = side && !strcmp(text + 1, "::");
    if (side == '?' || same_pieces) {
        char now[FLEX_MAX_TEXT];
        flex_game_position(game, now, sizeof now, NULL);
        memcpy(text, now, same_pieces ? strlen(now) + 1 : 1);
        text[0] = (char)(side == '?' ? now[0] : side);
    }
    int32_t status = flex_game_set_position(game, text, error);
    if (status < 0 || side != '?' || !next_move) {
        return status;
    }
    if ((status = play(dialect, reader, game, next_move, error)) == FLEX_ERROR_MEMORY) {
        return status;
    }
    if (status < 0 && status != FLEX_ERROR_AMBIGUOUS) {
        text[0] = text[0] == 'W' ? 'B' : 'W';
    }
    return flex_game_set_position(game, text, error);
}

flex_dialect flex_pdn_dialect(const flex_pdn_notation *notation) {
    return (flex_dialect){play, set_up, find_readings, true, notation};
}
