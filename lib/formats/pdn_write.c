/* Writing PDN 3.0. */
#include "formats/pdn.h"
#include "formats/writing.h"

/* The standard wants a capture's ends alone, unless another capture shares them. */
static void shorten(const flex_game *game, flex_move move, char *text) {
    const char *first = strchr(text, 'x');
    char ends[FLEX_MAX_MOVE_TEXT];
    flex_move named = FLEX_NO_MOVE;
    if (first && first != strrchr(text, 'x')) {
        (void)snprintf(ends, sizeof ends, "%.*s%s", (int)(first - text), text, strrchr(text, 'x'));
        if (flex_game_parse_move(game, ends, &named, NULL) == FLEX_OK && named == move) {
            memcpy(text, ends, strlen(ends) + 1);
        }
    }
}

/* Our FEN may go on after the third field with what PDN has no place for. */
static void cut_to_three_fields(char *fen) {
    for (int field = 0; field < 3 && fen; field++) {
        fen = strchr(fen + 1, ':');
    }
    if (fen) {
        *fen = '\0';
    }
}

static bool stands_alike(const flex_game *a, const flex_game *b) {
    char fens[2][FLEX_MAX_TEXT];
    flex_game_position(a, fens[0], FLEX_MAX_TEXT, NULL);
    flex_game_position(b, fens[1], FLEX_MAX_TEXT, NULL);
    cut_to_three_fields(fens[0]);
    cut_to_three_fields(fens[1]);
    return !strcmp(fens[0], fens[1]);
}

static bool same_size(const flex_game *a, const flex_game *b) {
    char sizes[2][8] = {"", ""};
    flex_game_option(a, "size", sizes[0], sizeof sizes[0], NULL);
    flex_game_option(b, "size", sizes[1], sizeof sizes[1], NULL);
    return !strcmp(sizes[0], sizes[1]);
}

/* The tag DrawRules is our own: it lets a saved game go on under the rules that it began with. */
static void write_rules(const flex_game *played, const flex_pdn_kind *kind, const flex_game *fresh,
                        const char *fen, flex_buffer *out) {
    char text[FLEX_MAX_TEXT];
    flex_game_position(fresh, text, sizeof text, NULL);
    /* With a bare type, a reader would take it that the colours have changed places. */
    const bool in_full = flex_pdn_is_start_reversed(fen, text);
    (void)snprintf(text, sizeof text, in_full ? "%s,%s" : "%s", kind->game_type, kind->details);
    flex_write_tag(out, "GameType", text);
    flex_game_info info = FLEX_INIT(flex_game_info);
    flex_game_describe(played, &info, NULL);
    const bool endings = flex_option_is_on(played, "drawn-endings");
    if (info.repetition || info.quiet_limit || endings) {
        (void)snprintf(text, sizeof text, "repetition=%u,quiet-limit=%u%s",
                       (unsigned)info.repetition, (unsigned)info.quiet_limit,
                       endings ? ",drawn-endings=on" : "");
        flex_write_tag(out, "DrawRules", text);
    }
}

/* `game` is the one that the game type means, and it must allow the same play. */
static int32_t write_as(const flex_record *record, const flex_pdn_kind *kind, flex_game *game,
                        flex_buffer *out, flex_error *error) {
    if (!same_size(game, record->game)) {
        return flex_cannot_hold("pdn", record->game, "its game type has another size of board",
                                error);
    }
    char fen[FLEX_MAX_TEXT];
    int32_t status = flex_unusual_start(record->game, kind->name, fen, error);
    if (status < 0) {
        return status;
    }
    flex_write_tags(record, out);
    flex_write_tag(out, "Result", flex_result_mark(record->result));
    cut_to_three_fields(fen);
    write_rules(record->game, kind, game, fen, out);
    if (status) {
        flex_write_tag(out, "FEN", fen);
        status = flex_game_set_position(game, fen, error);
    }
    flex_append_char(out, '\n');
    if (status == FLEX_OK) {
        status = flex_write_movetext(record, game, shorten, out, error);
    }
    flex_append_gap(out, 1);
    flex_append(out, "*\n\n");
    return status == FLEX_ERROR_MEMORY || (status == FLEX_OK && stands_alike(game, record->game))
               ? status
               : flex_cannot_hold("pdn", record->game, "its moves break the rules of its game type",
                                  error);
}

static int32_t write_record(const flex_record *record, const flex_name_tables *names,
                            flex_buffer *out, flex_error *error) {
    (void)names;
    const flex_pdn_kind *kind = flex_pdn_kinds;
    while (strcmp(kind->id, flex_game_id(record->game)) != 0) {
        if (++kind == flex_pdn_kinds + FLEX_PDN_KINDS) {
            return flex_cannot_hold("pdn", record->game,
                                    "it is for English, Italian, Spanish, Russian, Turkish, "
                                    "international and Brazilian draughts and pool checkers",
                                    error);
        }
    }
    if (flex_option_is_on(record->game, "giveaway")) {
        return flex_cannot_hold("pdn", record->game, "it has no game type for giveaway", error);
    }
    flex_game *game = flex_game_without_unnamed_rules(record->context, kind->name, error);
    const int32_t status = game ? write_as(record, kind, game, out, error) : FLEX_ERROR_MEMORY;
    flex_game_free(game);
    return status;
}

const flex_format flex_pdn_format = {"pdn", "pdn", flex_movetext_read, write_record, NULL};
