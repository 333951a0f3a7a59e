/* The kinds of draughts that PDN names and libflex plays, and the ways that files name squares. */
#ifndef FLEX_FORMATS_PDN_H
#define FLEX_FORMATS_PDN_H

#include "formats/movetext.h"

typedef struct flex_pdn_kind {
    const char *game_type;
    /* The rest of the standard's GameType. The game must have that board and first mover, with
     * White at the bottom, and read those square numbers if the notation is N. */
    const char *details;
    const char *id;
    const char *name;  /* of the game that the type means */
    const char *words; /* by which a Variant tag names it */
    bool all_cells;    /* it is played on both colours */
} flex_pdn_kind;

enum { FLEX_PDN_KINDS = 8, FLEX_PDN_UNNAMED = FLEX_PDN_KINDS };

/* Where a file does not say, the first that fits is taken. */
extern const flex_pdn_kind flex_pdn_kinds[FLEX_PDN_KINDS];

/* The kind that a game's tags name, FLEX_PDN_UNNAMED, or an error for one that is not played. */
int32_t flex_pdn_named_kind(const flex_heading *heading, flex_error *error);

/* What a GameType says after its number. A corner is where square 1 or a1 lies for the player who
 * begins: 0 bottom left, 1 bottom right, 2 top left, 3 top right. */
typedef struct flex_pdn_layout {
    bool white_begins;
    bool numeric;
    bool inverted; /* the bottom left corner is no playing square */
    uint32_t width, height;
    uint32_t number_corner, name_corner;
} flex_pdn_layout;

/* How a file's squares and colours stand to those of the game. */
typedef struct flex_pdn_notation {
    flex_pdn_layout file, game;
    bool all_cells;
} flex_pdn_notation;

/* The notation of a file that keeps to the standard. */
flex_pdn_notation flex_pdn_usual_notation(const flex_pdn_kind *kind);

/* Gives the first move to that colour, with the squares named as they usually are then. */
void flex_pdn_let_begin(flex_pdn_notation *notation, bool white);

/* Takes in what follows a GameType's number, such as `W,8,8,A0,0`. False if that is malformed. */
bool flex_pdn_declare(flex_pdn_notation *notation, flex_span details);

/* Whether the game takes numbers, or cell names, as the file means them. */
bool flex_pdn_reads_as_written(const flex_pdn_notation *notation, bool numbers);

/* A file's move or FEN in the game's own cell names and colours. A square that the board lacks
 * makes these false. */
bool flex_pdn_put_move(flex_writer *out, const flex_pdn_notation *notation, const char *move);
bool flex_pdn_put_fen(flex_writer *out, const flex_pdn_notation *notation, const char *fen);

/* The other way: a text of the game's, with its squares as the file's numbers or cell names. */
void flex_pdn_put_as_written(flex_writer *out, const flex_pdn_notation *notation, const char *text,
                             bool numbers);

/* Plays a file's moves and set-ups. Without a notation, the game reads them as they are. */
flex_dialect flex_pdn_dialect(const flex_pdn_notation *notation);

/* Whether a position is the game's start, but with the other side to move. */
bool flex_pdn_is_start_reversed(const char *position, const char *start);

#endif
