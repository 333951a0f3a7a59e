/* Telling a game of PDN from one of Othello's PGN. */
#include "formats/movetext.h"

#include "formats/othello.h"

static bool is_othello(const flex_record_reader *reader, const flex_heading *heading) {
    const char *move = heading->first_move;
    if (heading->game_type[0]) {
        flex_span rest = flex_span_of(heading->game_type);
        return flex_span_is(flex_split(&rest, ','), "50");
    }
    if (!strcmp(reader->game_id, "othello") || !strcmp(reader->game_id, "reversi")) {
        return true;
    }
    if (heading->fen[0]) {
        return flex_opens_with_board(flex_span_of(heading->fen)) ||
               flex_is_othello_fen(flex_span_of(heading->fen));
    }
    if (!move) {
        return reader->place.format == FLEX_FORMAT_PGN;
    }
    /* One cell, or more cells run together than a first move of draughts has. */
    return !reader->game_id[0] && flex_is_digit(move[1]) &&
           (strlen(move) == 2 || (strlen(move) >= 6 && !strpbrk(move, "-:xX")));
}

int32_t flex_movetext_read(flex_record_reader *reader, flex_record *record, flex_error *error) {
    flex_heading heading;
    int32_t status = flex_script_read(reader, record, &heading, error);
    if (status <= 0) {
        return status;
    }
    const bool othello = is_othello(reader, &heading);
    reader->place.format = othello ? FLEX_FORMAT_PGN : FLEX_FORMAT_PDN;
    status = (othello ? flex_pgn_replay : flex_pdn_replay)(reader, record, &heading, error);
    if (status < 0) {
        return status;
    }
    reader->place.line = heading.first_line;
    return 1;
}
