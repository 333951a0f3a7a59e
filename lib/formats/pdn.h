/* The kinds of draughts that PDN names and libflex plays. */
#ifndef FLEX_FORMATS_PDN_H
#define FLEX_FORMATS_PDN_H

#include "formats/movetext.h"

typedef struct flex_pdn_kind {
    const char *game_type;
    const char *id;
    const char *name;  /* of the game that the type means */
    const char *words; /* by which a Variant tag names it */
} flex_pdn_kind;

enum { FLEX_PDN_KINDS = 5, FLEX_PDN_UNNAMED = FLEX_PDN_KINDS };

#define FLEX_PDN_INTERNATIONAL "international draughts, 10x10"

/* Where a file does not say, the first that fits is taken. */
extern const flex_pdn_kind flex_pdn_kinds[FLEX_PDN_KINDS];

/* The kind that a game's tags name, FLEX_PDN_UNNAMED, or an error for one that is not played. */
int32_t flex_pdn_named_kind(const flex_heading *heading, flex_error *error);

/* How a move is played that may be short (`ed4`), and one seen from Black's side of the board. */
extern const flex_dialect flex_pdn_dialect, flex_pdn_turned_dialect;

#endif
