#include "formats/transcript_text.h"

#include "formats/othello.h"
#include "formats/result.h"
#include "formats/table.h"

static bool starts_with(flex_span text, const char *word) {
    return text.length >= strlen(word) && flex_span_is((flex_span){text.text, strlen(word)}, word);
}

static bool starts_with_cell(flex_span text) {
    return text.length >= 2 && flex_is_letter(text.text[0]) && flex_is_digit(text.text[1]);
}

bool flex_take_cell(flex_span *rest, char move[FLEX_CELL_BYTES]) {
    while (rest->length && strchr(" \t,;\".0123456789", rest->text[0])) {
        *rest = (flex_span){rest->text + 1, rest->length - 1};
    }
    size_t length = starts_with(*rest, "pass") ? 4 : rest->length < 2 ? rest->length : 2;
    /* `a10` is no cell, but `a1 0` could be a cell and a number. */
    length += starts_with_cell(*rest) && rest->length > 2 && flex_is_digit(rest->text[2]) &&
              !memchr(rest->text, '.', rest->length < 6 ? rest->length : 6);
    memcpy(move, rest->text, length);
    move[length] = '\0';
    *rest = (flex_span){rest->text + length, rest->length - length};
    return length > 0;
}

static bool is_cell(const char *text) {
    return flex_lower(text[0]) >= 'a' && flex_lower(text[0]) <= 'h' && text[1] >= '1' &&
           text[1] <= '8';
}

int32_t flex_take_score(flex_span *moves, int64_t halves[2]) {
    size_t end = moves->length;
    while (end && strchr(" \t,;\")", moves->text[end - 1])) {
        end--;
    }
    size_t start = end;
    while (start && strchr("0123456789+-:/ ", moves->text[start - 1]) &&
           !(start > 1 && starts_with_cell((flex_span){moves->text + start - 2, 2}))) {
        start--;
    }
    while (start < end && strchr(": ", moves->text[start])) {
        start++;
    }
    char text[24];
    flex_writer score = flex_writer_on(text, sizeof text);
    flex_put_span(&score, (flex_span){moves->text + start, end - start});
    int64_t lead;
    int32_t result = flex_read_result(text, halves);
    result = halves[0] + halves[1] <= 128 ? result : FLEX_RESULT_NONE;
    if ((text[0] == '+' || text[0] == '-') && flex_span_integer(flex_span_of(text), &lead) &&
        lead >= -64 && lead <= 64) {
        halves[0] = 64 + lead + lead % 2;
        halves[1] = 128 - halves[0];
        result = lead ? lead < 0 : FLEX_RESULT_DRAW;
    }
    while (result != FLEX_RESULT_NONE && start && strchr(" \t:(", moves->text[start - 1])) {
        start--;
    }
    moves->length = result == FLEX_RESULT_NONE ? moves->length : start;
    return result;
}

/* How many moves the text opens with; `*whole` says whether it holds nothing else but a score. */
static uint32_t count_leading_moves(flex_span text, bool *whole) {
    uint32_t count = 0;
    char move[FLEX_CELL_BYTES];
    flex_take_score(&text, (int64_t[2]){0});
    while (!(*whole = !flex_take_cell(&text, move)) &&
           ((is_cell(move) && !move[2]) ||
            (count && flex_choice_index("pass|pa|--", flex_span_of(move)) >= 0))) {
        count++;
    }
    return count;
}

uint32_t flex_count_cells(flex_span text) {
    bool whole;
    const uint32_t count = count_leading_moves(text, &whole);
    return whole || count > 2 ? count : 0;
}

bool flex_is_meant_as_cells(flex_span text) {
    size_t letters = 0;
    size_t cells = 0;
    for (size_t at = 0; at < text.length; at++) {
        letters += flex_is_letter(text.text[at]);
        cells += starts_with_cell((flex_span){text.text + at, text.length - at});
    }
    return flex_count_cells(text) || (cells > 1 && 2 * cells >= letters);
}

flex_span flex_take_label(flex_span *line) {
    flex_span rest = *line;
    const bool bare = flex_count_cells(*line) > 0;
    for (flex_span word; !bare && (word = flex_next_word(&rest)).length;) {
        if (flex_count_cells(word) > 4) {
            const flex_span label = {line->text, (size_t)(word.text - line->text)};
            *line = (flex_span){word.text, line->length - label.length};
            return flex_trim(label);
        }
    }
    return flex_span_of("");
}

static bool is_game(flex_span line) {
    return flex_opens_with_board(line) || flex_is_meant_as_cells(line) ||
           flex_take_label(&line).length;
}

static bool is_never_a_row(flex_span line) {
    bool whole;
    flex_span moves = line;
    return flex_opens_with_board(line) ||
           (starts_with_cell(line) &&
            flex_take_score(&moves, (int64_t[2]){0}) != FLEX_RESULT_NONE &&
            count_leading_moves(line, &whole) && whole);
}

bool flex_opens_othello(flex_span moves) {
    char move[FLEX_CELL_BYTES];
    return flex_take_cell(&moves, move) &&
           flex_choice_index("c4|d3|e6|f5", flex_span_of(move)) >= 0;
}

/* Draughts has cell names too, but with signs between them, and other first moves. */
static bool is_surely_moves(flex_span text, bool any_first_move) {
    bool whole;
    const uint32_t count = count_leading_moves(text, &whole);
    flex_take_score(&text, (int64_t[2]){0});
    return (count > 1 || (count && whole)) && !memchr(text.text, ':', text.length) &&
           (any_first_move || flex_opens_othello(text) || count > 8);
}

bool flex_is_transcript_line(flex_span line, bool any_first_move) {
    flex_span moves = line;
    flex_take_label(&moves);
    bool found = is_surely_moves(moves, any_first_move);
    while (!found && line.text) {
        const flex_span field = flex_next_field(&line, FLEX_ANY_SEPARATOR);
        found = is_surely_moves(field, any_first_move) || flex_opens_with_board(field);
    }
    return found;
}

const flex_row_style flex_transcript_rows = {is_game, flex_count_cells, is_never_a_row, false};
