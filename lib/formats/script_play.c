/* Playing a script's moves, and telling its variations from prose in brackets. */
#include "core/error.h"
#include "formats/movetext.h"
#include "formats/writing.h"

typedef struct performance {
    flex_record_reader *reader;
    const flex_dialect *dialect;
    flex_game *game;
    flex_error *error;
    uint32_t *trials; /* how many more readings of ambiguous moves may be tried */
    bool trying;      /* the moves will be taken back */
} performance;

static bool is_square_character(char c) {
    return flex_is_digit(c) || (flex_is_letter(c) && flex_lower(c) != 'x');
}

/* If `next` starts on the square where `move` ends, the rest of it; else NULL. */
static const char *continuation(const char *move, size_t length, const char *next) {
    size_t start = length;
    while (start && is_square_character(move[start - 1])) {
        start--;
    }
    size_t shared = 0;
    while (start + shared < length &&
           flex_lower(next[shared]) == flex_lower(move[start + shared])) {
        shared++;
    }
    return start && start + shared == length && next[shared] && !is_square_character(next[shared])
               ? next + shared
               : NULL;
}

/* Plays the move at `*index`, and leaves that at the last token that it took. */
static int32_t play_token(const performance *p, const flex_script *script, uint32_t *index) {
    const char *move = flex_script_text(script, flex_script_token(script, *index));
    char joined[FLEX_MAX_MOVE_TEXT];
    flex_writer hops = flex_writer_on(joined, sizeof joined);
    flex_put(&hops, move);
    uint32_t last = *index;
    while (p->dialect->joins_hops && last + 1 < flex_script_length(script) &&
           hops.length < sizeof joined) {
        const flex_token *next = flex_script_token(script, last + 1);
        const char *rest = next->kind == FLEX_TOKEN_MOVE
                               ? continuation(joined, hops.length, flex_script_text(script, next))
                               : NULL;
        if (!rest) {
            break;
        }
        flex_put(&hops, rest);
        last++;
    }
    if (last != *index) {
        const int32_t status = p->dialect->play(p->dialect, p->reader, p->game, joined, p->error);
        if (status == FLEX_OK || status == FLEX_ERROR_MEMORY) {
            *index = last;
            return status;
        }
    }
    return p->dialect->play(p->dialect, p->reader, p->game, move, p->error);
}

static int32_t play_from(const performance *p, const flex_script *script, uint32_t first,
                         flex_record *record);

/* Players write `hg7` or `2x18` where two moves fit, and the later moves show which they meant. If
 * one reading alone lets the rest be played, plays it. */
static int32_t settle_by_sequel(const performance *p, const flex_script *script, uint32_t index) {
    const int32_t plies = flex_game_plies(p->game);
    flex_move readings[FLEX_MOST_READINGS];
    const int32_t count = p->dialect->readings(
        p->dialect, p->game, flex_script_text(script, flex_script_token(script, index)), readings,
        p->error);
    flex_error ignored = flex_blank_error();
    const performance trial = {p->reader, p->dialect, p->game, &ignored, p->trials, true};
    uint32_t fitting = 0;
    flex_move meant = FLEX_NO_MOVE;
    for (int32_t i = 0; i < count && fitting < 2; i++) {
        if (!*p->trials) {
            return FLEX_ERROR_AMBIGUOUS;
        }
        --*p->trials;
        int32_t status = flex_game_play(p->game, readings[i], &ignored);
        status = status < 0 ? status : play_from(&trial, script, index + 1, NULL);
        flex_game_undo(p->game, (uint32_t)(flex_game_plies(p->game) - plies), NULL);
        if (status == FLEX_ERROR_MEMORY) {
            return flex_forward(p->error, status, &ignored);
        }
        if (status == FLEX_OK || status == FLEX_ERROR_AMBIGUOUS) {
            meant = readings[i];
            fitting++;
        }
    }
    if (count > 0 && !fitting && p->trying) {
        return FLEX_ERROR_ILLEGAL;
    }
    return count < 0      ? count
           : fitting == 1 ? flex_game_play(p->game, meant, p->error)
                          : FLEX_ERROR_AMBIGUOUS;
}

static int32_t play_settled(const performance *p, const flex_script *script, uint32_t *index) {
    const int32_t status = play_token(p, script, index);
    return status == FLEX_ERROR_AMBIGUOUS && p->dialect->readings
               ? settle_by_sequel(p, script, *index)
               : status;
}

static int32_t resolve(const performance *p, const char *text, flex_buffer *out);

static int32_t append_variation_token(const performance *p, const flex_script *script,
                                      uint32_t *index, flex_buffer *out) {
    const flex_token *token = flex_script_token(script, *index);
    const char *text = flex_script_text(script, token);
    const size_t before = out->length;
    const uint32_t plies = (uint32_t)flex_game_plies(p->game);
    flex_ply ply = FLEX_INIT(flex_ply);
    int32_t status = FLEX_OK;
    switch (token->kind) {
    case FLEX_TOKEN_MOVE:
        /* One word may be several plies, as where Othello's pass is left out. */
        status = play_settled(p, script, index);
        for (uint32_t at = plies;
             status == FLEX_OK && flex_game_history(p->game, at, &ply, NULL) == FLEX_OK; at++) {
            flex_append(out, at > plies ? " " : "");
            flex_append(out, ply.text);
        }
        return status;
    case FLEX_TOKEN_GLYPH:
        flex_buffer_cut(out, before - (text[0] != '$' && before && out->bytes[before - 1] == ' '));
        flex_append(out, text);
        return FLEX_OK;
    case FLEX_TOKEN_BRACKETS:
        flex_append_char(out, '(');
        if ((status = resolve(p, text, out)) == FLEX_OK || status == FLEX_ERROR_MEMORY) {
            flex_append_char(out, ')');
            return status;
        }
        flex_buffer_cut(out, before);
        flex_append_comment(out, text);
        return FLEX_OK;
    default:
        flex_append_comment(out, text);
        return FLEX_OK;
    }
}

static int32_t read_tokens(const char *text, flex_script *script, flex_error *error) {
    flex_lexer lexer = {.at = text};
    bool has_move = false;
    for (flex_token token;
         (token = flex_lexer_next(&lexer, &script->texts)).kind != FLEX_TOKEN_END;) {
        if (token.kind == FLEX_TOKEN_TAG || token.kind >= FLEX_TOKEN_SETUP) {
            return FLEX_ERROR_FORMAT;
        }
        has_move |= token.kind == FLEX_TOKEN_MOVE;
        flex_append_bytes(&script->tokens, &token, sizeof token);
    }
    return flex_script_status(script, error) < 0 ? FLEX_ERROR_MEMORY
           : has_move                            ? FLEX_OK
                                                 : FLEX_ERROR_FORMAT;
}

/* If `text` is legal play in place of the game's last move, adds it to `out` in the game's own
 * move texts. The game ends as it was. */
static int32_t resolve(const performance *p, const char *text, flex_buffer *out) {
    const uint32_t plies = (uint32_t)flex_game_plies(p->game);
    flex_ply replaced = FLEX_INIT(flex_ply);
    flex_script script = {0};
    flex_script_start(&script, p->reader->context);
    int32_t status = plies ? read_tokens(text, &script, p->error) : FLEX_ERROR_FORMAT;
    if (status == FLEX_OK &&
        (status = flex_game_history(p->game, plies - 1, &replaced, p->error)) == FLEX_OK) {
        flex_game_undo(p->game, 1, NULL);
        for (uint32_t index = 0; status == FLEX_OK && index < flex_script_length(&script);
             index++) {
            flex_append(out, index ? " " : "");
            status = append_variation_token(p, &script, &index, out);
        }
        flex_game_undo(p->game, (uint32_t)flex_game_plies(p->game) - (plies - 1), NULL);
        flex_game_play(p->game, replaced.move, NULL);
    }
    flex_script_free(&script);
    return status;
}

static int32_t add_note(const performance *p, flex_record *record, const flex_token *token) {
    const char *text = flex_script_text(&p->reader->script, token);
    uint32_t kind = token->kind == FLEX_TOKEN_GLYPH && flex_is_note(FLEX_NOTE_GLYPH, text)
                        ? FLEX_NOTE_GLYPH
                        : FLEX_NOTE_COMMENT;
    flex_buffer variation = {.context = p->reader->context};
    int32_t status =
        token->kind == FLEX_TOKEN_BRACKETS ? resolve(p, text, &variation) : FLEX_ERROR_FORMAT;
    if (status != FLEX_ERROR_MEMORY && flex_buffer_status(&variation, p->error) < 0) {
        status = FLEX_ERROR_MEMORY;
    }
    if (status == FLEX_OK && flex_is_note(FLEX_NOTE_VARIATION, variation.bytes)) {
        kind = FLEX_NOTE_VARIATION;
        text = variation.bytes;
    }
    if (status != FLEX_ERROR_MEMORY) {
        status = flex_record_push_note(record, (uint32_t)flex_game_plies(p->game), kind,
                                       flex_span_of(text), p->reader->encoding, p->error);
    }
    flex_buffer_free(&variation);
    return status;
}

/* A record has one start, so the play before a set-up is kept as a comment, with its notes. */
static int32_t fold_into_comment(const performance *p, flex_record *record) {
    flex_buffer text = {.context = p->reader->context};
    char start[FLEX_MAX_TEXT] = "";
    flex_game_position_at(p->game, 0, start, sizeof start, NULL);
    flex_append(&text, "Before a set-up, from ");
    flex_append(&text, start);
    flex_append_char(&text, ':');
    uint32_t kept = flex_remark_count(&record->notes);
    while (kept && flex_remark_at(&record->notes, kept - 1)->ply) {
        kept--;
    }
    flex_ply ply = FLEX_INIT(flex_ply);
    for (uint32_t index = 0, next = kept;
         flex_game_history(p->game, index++, &ply, NULL) == FLEX_OK;) {
        flex_append_char(&text, ' ');
        flex_append(&text, ply.text);
        for (; next < flex_remark_count(&record->notes) &&
               flex_remark_at(&record->notes, next)->ply == index;
             next++) {
            flex_append(&text, " (");
            flex_append(&text, flex_remark_string(&record->notes,
                                                  flex_remark_at(&record->notes, next)->bytes));
            flex_append_char(&text, ')');
        }
    }
    flex_remarks_cut(&record->notes, kept);
    int32_t status = flex_buffer_status(&text, p->error);
    if (status == FLEX_OK) {
        status = flex_record_push_note(record, 0, FLEX_NOTE_COMMENT, flex_buffer_span(&text),
                                       FLEX_ENCODING_KEEP, p->error);
    }
    flex_buffer_free(&text);
    return status;
}

/* A set-up that only repeats the position changes nothing. */
static int32_t set_up(const performance *p, const flex_script *script, uint32_t index,
                      flex_record *record) {
    char positions[2][FLEX_MAX_TEXT];
    flex_game_name(p->game, FLEX_NAME_FULL, positions[0], FLEX_MAX_TEXT, NULL);
    flex_game *fresh = flex_reader_game(p->reader, FLEX_SPARE_HANDLE, positions[0], p->error);
    flex_game_position(p->game, positions[1], FLEX_MAX_TEXT, NULL);
    int32_t status =
        fresh ? flex_game_set_position(fresh, positions[1], p->error) : FLEX_ERROR_MEMORY;
    if (status == FLEX_OK) {
        status = p->dialect->set_up(p->dialect, p->reader, fresh,
                                    flex_script_text(script, flex_script_token(script, index)),
                                    flex_script_move_from(script, index), p->error);
        flex_game_position(fresh, positions[0], FLEX_MAX_TEXT, NULL);
    }
    if (status < 0 || !strcmp(positions[0], positions[1]) ||
        (record && flex_game_plies(p->game) && (status = fold_into_comment(p, record)) < 0)) {
        return status;
    }
    return flex_game_set_position(p->game, positions[0], p->error);
}

static int32_t play_from(const performance *p, const flex_script *script, uint32_t first,
                         flex_record *record) {
    for (uint32_t index = first; index < flex_script_length(script); index++) {
        const flex_token *token = flex_script_token(script, index);
        int32_t status = FLEX_OK;
        if (token->kind == FLEX_TOKEN_MOVE) {
            status = play_settled(p, script, &index);
        } else if (token->kind == FLEX_TOKEN_JUNK) {
            status = flex_fail(p->error, FLEX_ERROR_MALFORMED, "\"%.48s\" is no move",
                               flex_script_text(script, token));
        } else if (token->kind == FLEX_TOKEN_SETUP) {
            if (p->trying) {
                break;
            }
            status = set_up(p, script, index, record);
        } else if (record) {
            status = add_note(p, record, token);
        }
        if (status < 0) {
            p->reader->place.line = token->line;
            p->reader->place.plies = (uint64_t)flex_game_plies(p->game);
            return status;
        }
    }
    return FLEX_OK;
}

int32_t flex_script_play(flex_record_reader *reader, const flex_dialect *dialect, flex_game *game,
                         flex_record *record, flex_error *error) {
    enum { MOST_TRIALS = 128 };
    uint32_t trials = MOST_TRIALS;
    const performance p = {reader, dialect, game, error, &trials, false};
    return play_from(&p, &reader->script, 0, record);
}
