/* OBF: an Othello position on each line, then any scored moves. */
#include "formats/othello.h"
#include "formats/writing.h"

/* Anything else could read back as play. */
static bool is_scored_moves(const char *text) {
    const size_t move = strcspn(text, ":");
    return text[move] && move == 2 && flex_is_letter(text[0]) &&
           (flex_is_digit(text[1]) || flex_is_letter(text[1]));
}

static int32_t write_record(const flex_record *record, const flex_name_tables *names,
                            flex_buffer *out, flex_error *error) {
    (void)names;
    char position[FLEX_MAX_TEXT];
    const char *scores = flex_record_find_tag(record, "MoveScores");
    if (flex_othello_require(record, "obf", error) < 0) {
        return FLEX_ERROR_UNSUPPORTED;
    }
    flex_game_position(record->game, position, sizeof position, NULL);
    flex_append(out, position);
    flex_append_char(out, ';');
    if (scores && !flex_game_plies(record->game) && is_scored_moves(scores)) {
        flex_append_char(out, ' ');
        flex_append_tamed(out, scores, '\0', '\0');
    }
    flex_append_char(out, '\n');
    return FLEX_OK;
}

const flex_format flex_obf_format = {"obf", "obf", flex_transcript_read, write_record, NULL};
