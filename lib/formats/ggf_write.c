/* Writing GGF. */
#include "formats/commands.h"
#include "formats/ggf.h"
#include "formats/writing.h"

static void write_property(flex_buffer *out, flex_span name, const char *value) {
    flex_buffer tamed = {.context = out->context};
    flex_append_tamed(&tamed, value, '\0', '\0');
    flex_append_span(out, name);
    flex_append_char(out, '[');
    for (const char *at = flex_buffer_span(&tamed).text; *at; at++) {
        flex_append(out, *at == ']' || *at == '\\' ? "\\" : "");
        flex_append_char(out, *at);
    }
    flex_append_char(out, ']');
    out->failed |= tamed.failed;
    flex_buffer_free(&tamed);
}

/* A win without a count of discs is written as a win by them all. */
static void write_result(const flex_record *record, uint32_t termination, flex_buffer *out) {
    const char *tag = flex_record_find_tag(record, "Margin");
    const int32_t score = flex_othello_recorded_score(record);
    double margin;
    if (!tag || !flex_read_decimal(flex_span_of(tag), &margin) ||
        (margin > -0.001 && margin < 0.001) || (margin < 0) != record->result) {
        margin = score >= 0 ? 2 * score - 64 : record->result < 0 ? 0 : record->result ? -64 : 64;
    }
    char text[48];
    flex_writer result = flex_writer_on(text, sizeof text);
    flex_put(&result, margin < 0 ? "" : "+");
    flex_put_decimal(&result, margin);
    flex_put(&result, strchr(text, '.') ? "" : ".000");
    flex_put(&result, termination ? ":" : "");
    flex_put_span(&result, flex_choice_at(FLEX_GGF_TERMINATIONS, (int32_t)termination));
    write_property(out, flex_span_of("RE"), record->result == FLEX_RESULT_NONE ? "?" : text);
}

static void write_heading(const flex_record *record, flex_buffer *out) {
    uint32_t termination = flex_record_termination(record);
    if (record->result == FLEX_RESULT_NONE || termination > FLEX_TERMINATION_TIME) {
        termination = FLEX_TERMINATION_NONE;
    }
    flex_append(out, "(;GM[Othello]");
    for (uint32_t index = 0; index < flex_remark_count(&record->tags); index++) {
        const flex_remark *tag = flex_remark_at(&record->tags, index);
        const flex_span name = flex_span_of(flex_remark_string(&record->tags, tag->name));
        const int32_t known = flex_choice_index(FLEX_GGF_TAGS, name);
        if (flex_choice_index("B|W|FF|GM|SZ|TY|BO|RE|C|Score|Margin", name) < 0 &&
            !(termination && flex_span_is(name, "Termination"))) {
            write_property(out, known < 0 ? name : flex_choice_at(FLEX_GGF_PROPERTIES, known),
                           flex_remark_string(&record->tags, tag->bytes));
        }
    }
    flex_append(out, "TY[8]");
    write_result(record, termination, out);
    char text[FLEX_MAX_TEXT];
    flex_game_position_at(record->game, 0, text, sizeof text, NULL);
    flex_append(out, "BO[8");
    for (size_t at = 0; at < 66; at += 1 + (at == 63)) {
        flex_append(out, at % 8 == 0 || at == 65 ? " " : "");
        flex_append_char(out, (char)(text[at] == 'X' ? '*' : text[at]));
    }
    flex_append_char(out, ']');
}

/* Adds `/evaluation/seconds` to a move, if the comment holds those and nothing else. */
static bool add_figures(flex_writer *move, const char *comment, bool white) {
    double figures[2] = {0, 0};
    bool found[2] = {false, false};
    flex_span rest = flex_span_of(comment);
    for (flex_span name, value; (rest = flex_trim(rest)).length;) {
        if (strncmp(rest.text, "[%", 2) != 0 || !flex_next_command(&rest, &name, &value)) {
            return false;
        }
        const int32_t which = flex_choice_index("eval|emt", name);
        if (which < 0 || found[which] ||
            !(which ? flex_read_seconds : flex_read_decimal)(value, &figures[which])) {
            return false;
        }
        found[which] = true;
    }
    for (int i = 0; i < (found[1] ? 2 : found[0]); i++) {
        flex_put_char(move, '/');
        if (found[i]) {
            flex_put_decimal(move, white && !i ? -figures[i] : figures[i]);
        }
    }
    return found[0] || found[1];
}

static int32_t write_record(const flex_record *record, const flex_name_tables *names,
                            flex_buffer *out, flex_error *error) {
    (void)names;
    if (flex_othello_require(record, "ggf", error) < 0) {
        return FLEX_ERROR_UNSUPPORTED;
    }
    write_heading(record, out);
    flex_ply ply = FLEX_INIT(flex_ply);
    for (uint32_t index = 0, next_note = 0;; index++) {
        for (; next_note < flex_remark_count(&record->notes) &&
               flex_remark_at(&record->notes, next_note)->ply == index;
             next_note++) {
            write_property(out, flex_span_of("C"),
                           flex_remark_string(&record->notes,
                                              flex_remark_at(&record->notes, next_note)->bytes));
        }
        if (flex_game_history(record->game, index, &ply, NULL) < 0) {
            break;
        }
        char text[64];
        flex_writer move = flex_writer_on(text, sizeof text);
        flex_put(&move, ply.text);
        const flex_remark *note = next_note < flex_remark_count(&record->notes)
                                      ? flex_remark_at(&record->notes, next_note)
                                      : NULL;
        next_note += note && note->ply == index + 1 &&
                     add_figures(&move, flex_remark_string(&record->notes, note->bytes), ply.mover);
        write_property(out, flex_span_of(ply.mover ? "W" : "B"), text);
    }
    flex_append(out, ";)\n");
    return FLEX_OK;
}

const flex_format flex_ggf_format = {"ggf", "ggf", flex_ggf_read, write_record, NULL};
