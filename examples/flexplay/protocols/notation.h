/* The protocols, the games that each can carry, and how each writes moves and positions. */
#ifndef FLEXPLAY_NOTATION_H
#define FLEXPLAY_NOTATION_H

#include <flex/flex.h>

#include <stdbool.h>
#include <stdio.h>

typedef enum protocol { UGI, GTP, NBOARD, HUB, PROTOCOLS } protocol;

extern const char *const protocol_names[PROTOCOLS];

/* PROTOCOLS for a name that is none. */
protocol find_protocol(const char *name);

/* NULL if the protocol can carry the game; otherwise the games that it can, in words. */
const char *protocol_is_only_for(protocol spoken, const flex_game *game);

/* The text of a legal move. It lasts until the next call. */
const char *protocol_move_text(protocol spoken, const flex_game *game, flex_move move);

int32_t protocol_parse_move(protocol spoken, const flex_game *game, const char *text,
                            flex_move *move, flex_error *error);

/* Writes moves that are legal one after the other, with `separator` between them. */
void protocol_write_line(FILE *out, protocol spoken, const flex_game *game, const flex_move *line,
                         uint32_t count, const char *separator);

/* The legal move `pass`, or FLEX_NO_MOVE. GTP leaves it unspoken in Othello. */
flex_move forced_pass(const flex_game *game);

/* Hub's text of a position: the side to move, then a letter for each square. */
void hub_write_position(FILE *out, const flex_game *game);
int32_t hub_set_position(flex_game *game, const char *text, flex_error *error);

#endif
