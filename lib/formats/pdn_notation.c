/* Translating the squares and colours of a PDN file into the game's own, and back. */
#include "formats/pdn.h"

enum { MIRRORED = 1, UPSIDE_DOWN = 2, TURNED = MIRRORED | UPSIDE_DOWN };

/* From 0, with White at the bottom. */
typedef struct cell {
    uint32_t file, rank;
} cell;

/* Unless a GameType says otherwise, a1 is at White's left hand and square 1 at Black's right. */
static void place_corners(flex_pdn_layout *layout) {
    layout->name_corner = layout->white_begins ? 0 : TURNED;
    layout->number_corner = layout->name_corner ^ UPSIDE_DOWN;
}

static bool read_size(flex_span text, uint32_t *size) {
    int64_t value = *size;
    const bool read = !text.length || (flex_span_integer(text, &value) && value > 0 && value < 100);
    *size = (uint32_t)value;
    return read;
}

static flex_span next_detail(flex_span *rest) {
    return rest->text ? flex_trim(flex_split(rest, ',')) : flex_span_of("");
}

void flex_pdn_let_begin(flex_pdn_notation *notation, bool white) {
    notation->file = notation->game;
    if (white != notation->game.white_begins) {
        notation->file.white_begins = white;
        place_corners(&notation->file);
    }
}

bool flex_pdn_declare(flex_pdn_notation *notation, flex_span details) {
    flex_pdn_layout *layout = &notation->file;
    const flex_span colour = next_detail(&details);
    if (colour.length) {
        flex_pdn_let_begin(notation, flex_span_is(colour, "W"));
    }
    if (flex_choice_index("|W|B", colour) < 0 ||
        !read_size(next_detail(&details), &layout->width) ||
        !read_size(next_detail(&details), &layout->height)) {
        return false;
    }
    const flex_span style = next_detail(&details);
    const int32_t corner = flex_choice_index("N0|N1|N2|N3|A0|A1|A2|A3|S0|S1|S2|S3", style);
    if (corner >= 0) {
        layout->numeric = corner < 4;
        *(layout->numeric ? &layout->number_corner : &layout->name_corner) = (uint32_t)corner % 4;
    }
    const int32_t inverted = flex_choice_index("|0|1", next_detail(&details));
    layout->inverted = inverted > 0 && !notation->all_cells ? inverted == 2 : layout->inverted;
    return (corner >= 0 || !style.length) && inverted >= 0;
}

flex_pdn_notation flex_pdn_usual_notation(const flex_pdn_kind *kind) {
    flex_pdn_notation notation = {.all_cells = kind->all_cells};
    place_corners(&notation.game);
    flex_pdn_declare(&notation, flex_span_of(kind->details));
    notation.game = notation.file;
    return notation;
}

/* The reflections that bring the layout's first square to where a1 is on the game's board. */
static uint32_t reflections(const flex_pdn_notation *notation, const flex_pdn_layout *layout,
                            bool numbers) {
    return (notation->game.white_begins ? 0U : TURNED) ^
           (layout->inverted != notation->game.inverted ? MIRRORED : 0U) ^
           (numbers ? layout->number_corner : layout->name_corner);
}

static cell reflect(const flex_pdn_notation *notation, const flex_pdn_layout *layout, bool numbers,
                    cell at) {
    const uint32_t ways = reflections(notation, layout, numbers);
    return (cell){ways & MIRRORED ? layout->width - 1 - at.file : at.file,
                  ways & UPSIDE_DOWN ? layout->height - 1 - at.rank : at.rank};
}

bool flex_pdn_reads_as_written(const flex_pdn_notation *notation, bool numbers) {
    return (!numbers || notation->game.numeric) &&
           reflections(notation, &notation->file, numbers) ==
               reflections(notation, &notation->game, numbers);
}

static uint32_t read_number(const char **text) {
    uint32_t number = 0;
    for (; flex_is_digit(**text); ++*text) {
        number = number < 1000 ? 10 * number + (uint32_t)(**text - '0') : number;
    }
    return number;
}

static bool numbered_cell(const flex_pdn_notation *notation, const flex_pdn_layout *layout,
                          uint32_t number, cell *found) {
    const uint32_t place = (number - 1) * (notation->all_cells ? 1 : 2);
    if (!number || place >= layout->width * layout->height) {
        return false;
    }
    *found = reflect(notation, layout, true, (cell){place % layout->width, place / layout->width});
    if (!notation->all_cells && (found->file + found->rank) % 2 != notation->game.inverted) {
        found->file ^= 1;
    }
    return true;
}

static bool starts_square(const char *text) {
    const bool is_file = flex_is_letter(text[0]) && flex_lower(text[0]) != 'x';
    return flex_is_digit(text[is_file]);
}

/* Moves past a number or a cell name. False if the board has no such square. */
static bool read_square(const flex_pdn_notation *notation, const flex_pdn_layout *layout,
                        const char **text, cell *found) {
    if (flex_is_digit(**text)) {
        return numbered_cell(notation, layout, read_number(text), found);
    }
    const uint32_t file = (uint32_t)(flex_lower(*(*text)++) - 'a');
    const uint32_t rank = read_number(text) - 1;
    *found = reflect(notation, layout, false, (cell){file, rank});
    return file < layout->width && rank < layout->height;
}

static void put_name(flex_writer *out, cell at) {
    flex_put_char(out, (char)('a' + at.file));
    if (at.rank >= 9) {
        flex_put_char(out, '1');
    }
    flex_put_char(out, (char)('0' + (at.rank + 1) % 10));
}

bool flex_pdn_put_move(flex_writer *out, const flex_pdn_notation *notation, const char *move) {
    while (*move) {
        cell at;
        if (!starts_square(move)) {
            flex_put_char(out, *move++);
        } else if (read_square(notation, &notation->file, &move, &at)) {
            put_name(out, at);
        } else {
            return false;
        }
    }
    return true;
}

/* One square or a range of numbers, which may be kings. */
static bool put_pieces(flex_writer *out, const flex_pdn_notation *notation, const char **fen,
                       bool kings) {
    const char *range = *fen;
    uint32_t number = read_number(&range);
    cell at;
    if (!read_square(notation, &notation->file, fen, &at)) {
        return false;
    }
    put_name(out, at);
    if (!number || range[0] != '-' || !flex_is_digit(range[1])) {
        return true;
    }
    ++*fen;
    const uint32_t last = read_number(fen);
    while (number < last && numbered_cell(notation, &notation->file, ++number, &at)) {
        flex_put(out, kings ? ",K" : ",");
        put_name(out, at);
    }
    return number == last && numbered_cell(notation, &notation->file, last, &at);
}

bool flex_pdn_put_fen(flex_writer *out, const flex_pdn_notation *notation, const char *fen) {
    const bool swapped = notation->file.white_begins != notation->game.white_begins;
    bool lists_pieces = false;
    for (char before = ':'; *fen;) {
        const char c = flex_lower(*fen);
        if (before == ':' && !flex_is_space(c)) {
            lists_pieces = c == 'w' || c == 'b';
            flex_put_char(out, (char)(!lists_pieces ? *fen : (c == 'w') != swapped ? 'W' : 'B'));
            fen++;
        } else if (!lists_pieces || c == 'k' || !starts_square(fen)) {
            flex_put_char(out, *fen++);
        } else if (!put_pieces(out, notation, &fen, before == 'k')) {
            return false;
        }
        before = (char)(flex_is_space(c) ? before : c);
    }
    return true;
}

void flex_pdn_put_as_written(flex_writer *out, const flex_pdn_notation *notation, const char *text,
                             bool numbers) {
    while (*text) {
        const char *start = text;
        cell at;
        if (!starts_square(text)) {
            flex_put_char(out, *text++);
        } else if (!read_square(notation, &notation->game, &text, &at)) {
            flex_put_span(out, (flex_span){start, (size_t)(text - start)});
        } else if (numbers) {
            at = reflect(notation, &notation->file, true, at);
            flex_put_integer(
                out,
                (at.rank * notation->file.width + at.file) / (notation->all_cells ? 1 : 2) + 1);
        } else {
            put_name(out, reflect(notation, &notation->file, false, at));
        }
    }
}

bool flex_pdn_is_start_reversed(const char *position, const char *start) {
    return position[0] != start[0] && !strcmp(position + 1, start + 1);
}
