/* WTHOR, the French Othello federation's base: a header of 16 bytes, then 68 for each game. */
#include "core/error.h"
#include "core/file.h"
#include "formats/othello.h"
#include "formats/writing.h"

enum { HEADER = 16, GAME = 68, FIRST_MOVE = 8, PLAYER_NAME = 20, TOURNAMENT_NAME = 26 };
enum { AT_GAMES = 4, AT_NAMES = 8, AT_YEAR = 10, AT_BOARD = 12, AT_PUZZLES = 13, AT_DEPTH = 14 };
enum { AT_SCORE = 6, AT_BEST_SCORE = 7, MOST_NAMES = 1 << 16 };

/* The header's depth is the number of empty cells from which each game's theoretical score was
 * solved. Old files have 0 for 22. From the last empty cell, it is the real score. */
enum { USUAL_DEPTH = 22, UNSOLVED_DEPTH = 1 };

static const char *const name_tags[] = {"Event", "Black", "White"};

static uint32_t number_at(const char *bytes, size_t at, size_t count) {
    uint32_t number = 0;
    while (count--) {
        number = number << 8 | (unsigned char)bytes[at + count];
    }
    return number;
}

static void put_number(char *bytes, size_t at, size_t count, uint32_t number) {
    for (size_t i = 0; i < count; i++) {
        bytes[at + i] = (char)(number >> 8 * i & 0xff);
    }
}

/* It opens with the day it was made: century, year, month, day. No text begins so. */
bool flex_is_wthor_header(flex_span head) {
    return head.length >= HEADER && head.text[0] >= 19 && head.text[0] <= 21 &&
           number_at(head.text, 1, 1) < 100 && number_at(head.text, 2, 1) <= 12 &&
           number_at(head.text, 3, 1) <= 31;
}

static int32_t load_table(flex_buffer *table, const char *path, const char *upper,
                          const char *lower, flex_error *error) {
    size_t folder = strlen(path);
    while (folder && path[folder - 1] != '/' && path[folder - 1] != '\\') {
        folder--;
    }
    FILE *file = NULL;
    for (int attempt = 0; attempt < 2 && !file && folder < FLEX_MAX_TEXT; attempt++) {
        char beside[FLEX_MAX_TEXT + 16];
        (void)snprintf(beside, sizeof beside, "%.*s%s", (int)folder, path, attempt ? lower : upper);
        file = flex_file_open(beside, NULL);
    }
    if (file) {
        char chunk[4096];
        for (size_t count; table->length < HEADER + MOST_NAMES * TOURNAMENT_NAME &&
                           !table->failed && (count = fread(chunk, 1, sizeof chunk, file)) > 0;) {
            flex_append_bytes(table, chunk, count);
        }
        (void)fclose(file);
    }
    return flex_buffer_status(table, error);
}

int32_t flex_name_tables_find(flex_name_tables *names, const flex_context *context,
                              const char *path, flex_error *error) {
    int32_t status = FLEX_OK;
    names->loaded[0].context = names->loaded[1].context = context;
    if (!names->players.text) {
        status = load_table(&names->loaded[0], path, "WTHOR.JOU", "wthor.jou", error);
        names->players = flex_buffer_span(&names->loaded[0]);
    }
    if (status == FLEX_OK && !names->tournaments.text) {
        status = load_table(&names->loaded[1], path, "WTHOR.TRN", "wthor.trn", error);
        names->tournaments = flex_buffer_span(&names->loaded[1]);
    }
    return status;
}

void flex_name_tables_free(flex_name_tables *names) {
    flex_buffer_free(&names->loaded[0]);
    flex_buffer_free(&names->loaded[1]);
}

/* Copies the name for one of `name_tags`; false past the end of its table. */
static bool look_up(const flex_name_tables *names, size_t field, uint32_t index,
                    char name[TOURNAMENT_NAME + 1]) {
    const flex_span table = field ? names->players : names->tournaments;
    const size_t width = field ? PLAYER_NAME : TOURNAMENT_NAME;
    if (HEADER + ((size_t)index + 1) * width > table.length) {
        return false;
    }
    memcpy(name, table.text + HEADER + index * width, width);
    name[width] = '\0';
    return true;
}

static int32_t read_header(flex_record_reader *reader, flex_error *error) {
    const flex_span header = flex_source_peek(&reader->source, HEADER);
    reader->ended = true;
    if (!flex_is_wthor_header(header)) {
        return flex_fail(error, FLEX_ERROR_FORMAT, "it has no WTHOR header");
    }
    if (number_at(header.text, AT_NAMES, 2) && !number_at(header.text, AT_GAMES, 4)) {
        return flex_fail(error, FLEX_ERROR_FORMAT,
                         "it is a WTHOR table of names: open a .wtb file beside it for the games");
    }
    if (header.text[AT_PUZZLES] == 1 || (header.text[AT_BOARD] && header.text[AT_BOARD] != 8)) {
        return flex_fail(error, FLEX_ERROR_UNSUPPORTED,
                         "libflex reads WTHOR's games on 8x8, not %s",
                         header.text[AT_PUZZLES] == 1 ? "its puzzles" : "those on 10x10");
    }
    reader->games_left = number_at(header.text, AT_GAMES, 4);
    reader->year = number_at(header.text, AT_YEAR, 2);
    reader->depth = header.text[AT_DEPTH] ? number_at(header.text, AT_DEPTH, 1) : USUAL_DEPTH;
    reader->ended = false;
    flex_source_skip(&reader->source, HEADER);
    return FLEX_OK;
}

static int32_t add_number_tag(flex_record *record, const char *name, uint32_t number,
                              flex_error *error) {
    char digits[16];
    (void)snprintf(digits, sizeof digits, "%u", (unsigned)number);
    return flex_record_push_tag(record, flex_span_of(name), flex_span_of(digits),
                                FLEX_ENCODING_KEEP, error);
}

static int32_t read_tags(const flex_record_reader *reader, flex_record *record, const char *bytes,
                         flex_error *error) {
    int32_t status = FLEX_OK;
    for (size_t field = 0; field < 3 && status == FLEX_OK; field++) {
        char name[TOURNAMENT_NAME + 1];
        const uint32_t index = number_at(bytes, 2 * field, 2);
        if (!look_up(&reader->names, field, index, name)) {
            (void)snprintf(name, sizeof name, "#%u", (unsigned)index);
        }
        status = flex_record_push_tag(record, flex_span_of(name_tags[field]), flex_span_of(name),
                                      reader->encoding, error);
        if (status == FLEX_OK && !field && reader->year) {
            status = add_number_tag(record, "Date", reader->year, error);
        }
    }
    if (status == FLEX_OK) {
        status =
            add_number_tag(record, "TheoreticalScore", number_at(bytes, AT_BEST_SCORE, 1), error);
    }
    return status < 0 ? status : add_number_tag(record, "TheoreticalDepth", reader->depth, error);
}

static int32_t read_game(flex_record_reader *reader, flex_record *record, const char *bytes,
                         flex_error *error) {
    flex_game *game = flex_reader_game(reader, 0, "othello", error);
    int32_t status = game ? read_tags(reader, record, bytes, error) : error->code;
    for (size_t at = FIRST_MOVE; status == FLEX_OK && at < GAME && bytes[at]; at++) {
        const uint32_t cell = number_at(bytes, at, 1);
        char move[16];
        (void)snprintf(move, sizeof move, "%c%u", (char)('a' - 1 + cell % 10), (unsigned)cell / 10);
        status = flex_othello_play(reader, game, move, error);
    }
    const int64_t black = number_at(bytes, AT_SCORE, 1);
    return status < 0 ? status : flex_othello_finish(record, game, black, 64 - black, error);
}

static int32_t read_record(flex_record_reader *reader, flex_record *record, flex_error *error) {
    int32_t status = reader->place.number ? FLEX_OK : read_header(reader, error);
    const flex_span bytes = flex_source_peek(&reader->source, GAME);
    if (status < 0 || (!reader->games_left && !bytes.length)) {
        return status;
    }
    flex_reader_begin_game(reader);
    if (bytes.length < GAME) {
        reader->ended = true;
        return flex_fail(error, FLEX_ERROR_FORMAT, "the file is cut short");
    }
    reader->games_left -= reader->games_left > 0;
    status = read_game(reader, record, bytes.text, error);
    flex_source_skip(&reader->source, GAME);
    return status < 0 ? status : 1;
}

static uint32_t number_in(const char *text, uint32_t most, uint32_t absent) {
    int64_t number;
    return text && flex_span_integer((flex_span){text, strspn(text, "0123456789")}, &number) &&
                   number <= most
               ? (uint32_t)number
               : absent;
}

/* A name that its table lacks becomes the first entry, which stands for "unknown". */
static uint32_t index_of(const flex_name_tables *names, size_t field, const char *wanted) {
    char name[TOURNAMENT_NAME + 1];
    for (uint32_t index = 0; wanted && index < MOST_NAMES && look_up(names, field, index, name);
         index++) {
        if (!strcmp(name, wanted)) {
            return index;
        }
    }
    return wanted && wanted[0] == '#' ? number_in(wanted + 1, MOST_NAMES - 1, 0) : 0;
}

static uint32_t year_in(const char *date) {
    for (size_t digits; date && *date; date += digits ? digits : 1) {
        if ((digits = strspn(date, "0123456789")) == 4) {
            return number_in(date, 9999, 0);
        }
    }
    return 0;
}

/* The header has one year and one depth for all games. Where they differ, it claims neither. The
 * last game in `out` is the record's. */
static void update_header(const flex_record *record, flex_buffer *out) {
    const bool first = out->length == HEADER + GAME;
    const uint32_t year = year_in(flex_record_find_tag(record, "Date"));
    const uint32_t depth =
        flex_record_find_tag(record, "TheoreticalScore")
            ? number_in(flex_record_find_tag(record, "TheoreticalDepth"), 60, USUAL_DEPTH)
            : UNSOLVED_DEPTH;
    const uint32_t earlier = first ? depth : number_at(out->bytes, AT_DEPTH, 1);
    put_number(out->bytes, AT_YEAR, 2,
               first || year == number_at(out->bytes, AT_YEAR, 2) ? year : 0);
    put_number(out->bytes, AT_DEPTH, 1, depth == earlier ? depth : UNSOLVED_DEPTH);
    for (size_t at = earlier == UNSOLVED_DEPTH ? out->length - GAME : HEADER;
         depth != earlier && at < out->length; at += GAME) {
        out->bytes[at + AT_BEST_SCORE] = out->bytes[at + AT_SCORE];
    }
}

static int32_t write_record(const flex_record *record, const flex_name_tables *names,
                            flex_buffer *out, flex_error *error) {
    int32_t status = flex_require_usual_start(record, "wtb", "othello", "othello", error);
    status = status < 0 ? status : flex_othello_require(record, "wtb", error);
    if (status < 0 || out->length < HEADER) {
        return status;
    }
    int32_t score = flex_othello_recorded_score(record);
    if (record->result == FLEX_RESULT_NONE) {
        return flex_cannot_hold("wtb", record->game, "it needs a result", error);
    }
    score = score >= 0 ? score : record->result == FLEX_RESULT_DRAW ? 32 : 64 * !record->result;
    char bytes[GAME] = {0};
    for (size_t field = 0; field < 3; field++) {
        put_number(bytes, 2 * field, 2,
                   index_of(names, field, flex_record_find_tag(record, name_tags[field])));
    }
    bytes[AT_SCORE] = (char)score;
    bytes[AT_BEST_SCORE] =
        (char)number_in(flex_record_find_tag(record, "TheoreticalScore"), 64, (uint32_t)score);
    flex_ply ply = FLEX_INIT(flex_ply);
    for (uint32_t index = 0, at = FIRST_MOVE;
         at < GAME && flex_game_history(record->game, index, &ply, NULL) == FLEX_OK; index++) {
        if (flex_is_digit(ply.text[1])) {
            bytes[at++] = (char)(10 * (ply.text[1] - '0') + ply.text[0] - 'a' + 1);
        }
    }
    flex_append_bytes(out, bytes, GAME);
    if (!out->failed) {
        update_header(record, out);
    }
    return FLEX_OK;
}

/* The date of making is fixed, so that the same games give the same file. */
static void frame(flex_buffer *out) {
    static const char header[HEADER] = {20, 0, 1, 1, [AT_BOARD] = 8};
    if (out->length < HEADER) {
        flex_append_bytes(out, header, HEADER);
    } else {
        put_number(out->bytes, AT_GAMES, 4, (uint32_t)((out->length - HEADER) / GAME));
    }
}

const flex_format flex_wthor_format = {"wtb", "wtb", read_record, write_record, frame};
