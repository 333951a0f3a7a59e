/* Writing tags and numbered moves, for PDN and PGN. */
#include "formats/movetext.h"
#include "formats/writing.h"

void flex_write_tag(flex_buffer *out, const char *name, const char *value) {
    flex_buffer tamed = {.context = out->context};
    flex_append_tamed(&tamed, value, '\0', '\0');
    flex_append_char(out, '[');
    flex_append_char(out, (char)(name[0] >= 'a' ? name[0] - 'a' + 'A' : name[0]));
    flex_append(out, name + 1);
    flex_append(out, " \"");
    for (const char *at = flex_buffer_span(&tamed).text; *at; at++) {
        /* Other programs take a backslash as it is, so it is doubled only where it must be. */
        const bool guards = *at == '\\' && (at[1] == '"' || at[1] == '\\' || !at[1]);
        flex_append(out, *at == '"' || guards ? "\\" : "");
        flex_append_char(out, *at);
    }
    flex_append(out, "\"]\n");
    out->failed |= tamed.failed;
    flex_buffer_free(&tamed);
}

void flex_write_tags(const flex_record *record, flex_buffer *out) {
    for (uint32_t index = 0; index < flex_remark_count(&record->tags); index++) {
        const flex_remark *tag = flex_remark_at(&record->tags, index);
        const char *name = flex_remark_string(&record->tags, tag->name);
        if (flex_choice_index("GameType|Result|FEN|SetUp|DrawRules", flex_span_of(name)) < 0) {
            flex_write_tag(out, name, flex_remark_string(&record->tags, tag->bytes));
        }
    }
}

const char *flex_result_mark(int32_t result) {
    return result == 0 ? "1-0" : result == 1 ? "0-1" : result == FLEX_RESULT_DRAW ? "1/2-1/2" : "*";
}

static void write_note(const flex_record *record, const flex_remark *note, bool touches_move,
                       flex_buffer *out) {
    const char *text = flex_remark_string(&record->notes, note->bytes);
    if (note->kind == FLEX_NOTE_GLYPH && (text[0] == '$' || touches_move)) {
        flex_append(out, text[0] == '$' ? " " : "");
        flex_append(out, text);
        return;
    }
    const bool variation = note->kind == FLEX_NOTE_VARIATION;
    flex_append_gap(out, strlen(text) + 2);
    flex_append(out, variation ? "(" : "{");
    flex_append_tamed(out, text, variation ? '\0' : '}', ')');
    flex_append(out, variation ? ")" : "}");
}

/* Writes the notes of one ply, and returns the index after them. The standard wants a move's
 * strength to touch the move, so that goes first. */
static uint32_t write_notes(const flex_record *record, uint32_t first, uint32_t ply,
                            bool after_move, flex_buffer *out) {
    uint32_t end = first;
    uint32_t strength = UINT32_MAX;
    for (;
         end < flex_remark_count(&record->notes) && flex_remark_at(&record->notes, end)->ply == ply;
         end++) {
        const flex_remark *note = flex_remark_at(&record->notes, end);
        if (after_move && strength == UINT32_MAX && note->kind == FLEX_NOTE_GLYPH &&
            *flex_remark_string(&record->notes, note->bytes) != '$') {
            write_note(record, note, true, out);
            strength = end;
        }
    }
    for (uint32_t index = first; index < end; index++) {
        if (index != strength) {
            write_note(record, flex_remark_at(&record->notes, index), false, out);
        }
    }
    return end;
}

int32_t flex_write_movetext(const flex_record *record, flex_game *game,
                            void (*spell)(const flex_game *game, flex_move move, char *text),
                            flex_buffer *out, flex_error *error) {
    uint32_t next_note = write_notes(record, 0, 0, false, out);
    uint32_t written = (uint32_t)flex_game_mover(game);
    const uint32_t first = written;
    flex_ply ply = FLEX_INIT(flex_ply);
    for (uint32_t index = 0; flex_game_history(record->game, index, &ply, NULL) == FLEX_OK;
         index++) {
        flex_move move = FLEX_NO_MOVE;
        int32_t status = flex_game_parse_move(game, ply.text, &move, error);
        if (status < 0) {
            return status;
        }
        spell(game, move, ply.text);
        if (ply.text[0]) {
            char number[16] = "";
            if (written % 2 == 0 || written == first) {
                (void)snprintf(number, sizeof number, written % 2 ? "%u... " : "%u. ",
                               (unsigned)written / 2 + 1);
            }
            flex_append_gap(out, strlen(number) + strlen(ply.text));
            flex_append(out, number);
            flex_append(out, ply.text);
            written++;
        }
        if ((status = flex_game_play(game, move, error)) < 0) {
            return status;
        }
        next_note = write_notes(record, next_note, index + 1, ply.text[0] != '\0', out);
    }
    return FLEX_OK;
}
