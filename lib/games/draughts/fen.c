/* Positions as PDN FEN: `B:W18,24,K27:B12,16,K22`. Further fields hold what FEN cannot:
 *
 *     :crowned=WB          who has had a king but has none now (Italian)
 *     :fault=22x15,K18     the fault that awaits judgement, with what it took; `7-K3` crowned a man
 *     :forced              a fault was taken back, so this move must be proper
 *     :ending=7            the plies that have been played of a drawn ending
 */
#include "games/draughts/text.h"

static char *write_piece(const draughts_config *config, char *end, uint32_t cell, bool king) {
    return append(append(end, king ? "K" : ""), name_cell(config, cell).text);
}

static char *write_pieces(const draughts_config *config, char *end, uint64_t pieces,
                          uint64_t kings) {
    const char *comma = "";
    for (uint32_t place = 0; place < (config->squares ? config->squares : 64U); place++) {
        const uint32_t cell = config->squares ? config->cell_of[place + 1] : place;
        if (pieces & flex_bit(cell)) {
            end = write_piece(config, append(end, comma), cell, kings >> cell & 1);
            comma = ",";
        }
    }
    return end;
}

static char *write_fault(const draughts_config *config, char *end, const fault *pending) {
    end = write_piece(config, append(end, ":fault="), pending->from, false);
    end =
        write_piece(config, append(end, pending->taken ? "x" : "-"), pending->to, pending->crowned);
    return write_pieces(config, append(end, pending->taken ? "," : ""), pending->taken,
                        flex_deposit(pending->taken_kings, pending->taken));
}

void flex_draughts_format_position(const void *config, const void *state, char *text) {
    const board *at = state;
    char *end = append(text, colour_to_move(at) == WHITE ? "W" : "B");
    end = write_pieces(config, append(end, ":W"), army_of(at, WHITE), at->kings);
    end = write_pieces(config, append(end, ":B"), army_of(at, BLACK), at->kings);

    const board settled = at->flags & JUDGING ? take_back(state) : *at;
    const char *heading = ":crowned=";
    for (uint32_t colour = WHITE; colour <= BLACK; colour++) {
        if ((settled.flags & HAD_KING << colour) && !(army_of(&settled, colour) & settled.kings)) {
            end = append(append(end, heading), colour == WHITE ? "W" : "B");
            heading = "";
        }
    }
    const uint32_t ending_plies = flex_draughts_ending_plies(config, state);
    if (at->flags & JUDGING) {
        write_fault(config, end, &((const full_state *)state)->pending);
    } else if (at->flags & FORCED) {
        append(end, ":forced");
    } else if (ending_plies) {
        append(append(end, ":ending="), name_number(ending_plies).text);
    }
}

typedef struct reader {
    const draughts_config *config;
    const char *text;
    const char *at;
    flex_error *error;
    uint64_t armies[2];
    bool listed[2];
    const char *history_field; /* the fault or the count, which must fit the board */
    uint32_t ending_plies;
    full_state described;
} reader;

#define NEEDS_OPTION FLEX_PHRASE("fen-needs-option", "this field needs a game with {0}")

/* These return false once they have filled the error. */

static bool fail_with(reader *in, const char *place, const char *phrase, const char *argument) {
    FLEX_REFUSE(in->error, FLEX_ERROR_POSITION, phrase, argument);
    in->error->offset = (int32_t)(place - in->text);
    return false;
}

static bool fail_at(reader *in, const char *place, const char *phrase) {
    return fail_with(in, place, phrase, NULL);
}

static void skip_space(reader *in) { in->at += strspn(in->at, " \t\r\n"); }

/* Moves past `word`, which is in lower case, if it comes next in either case. */
static bool take(reader *in, const char *word) {
    skip_space(in);
    size_t length = 0;
    while (word[length] && lower_case(in->at[length]) == word[length]) {
        length++;
    }
    in->at += word[length] ? 0 : length;
    return !word[length];
}

static bool take_colour(reader *in, uint32_t *colour) {
    *colour = take(in, "w") ? WHITE : BLACK;
    return *colour == WHITE || take(in, "b");
}

static bool field_ends(reader *in) {
    skip_space(in);
    return *in->at == ':' || *in->at == '.' || *in->at == '\0';
}

static bool expect_cell(reader *in, uint32_t *cell) {
    skip_space(in);
    *cell = read_cell(in->config, &in->at);
    if (*cell != NO_CELL) {
        return true;
    }
    if (!in->config->squares) {
        return fail_at(in, in->at, FLEX_PHRASE("fen-cell", "expected the name of a playing cell"));
    }
    return fail_with(
        in, in->at,
        FLEX_PHRASE("fen-square", "expected a square from 1 to {0}, or the name of a playing cell"),
        name_number(in->config->squares).text);
}

/* One cell, or a range in the order in which positions are written. */
static bool read_range(reader *in, uint64_t *cells) {
    const draughts_config *config = in->config;
    const char *start = in->at;
    uint32_t first;
    if (!expect_cell(in, &first)) {
        return false;
    }
    uint32_t last = first;
    if (take(in, "-") && !expect_cell(in, &last)) {
        return false;
    }
    *cells = 0;
    if (config->squares) {
        for (uint32_t n = config->number_of[first]; n <= config->number_of[last]; n++) {
            *cells |= flex_bit(config->cell_of[n]);
        }
    } else if (first <= last) {
        *cells = (2 * flex_bit(last) - flex_bit(first)) & config->rules.grid.cells;
    }
    return *cells || fail_at(in, start, FLEX_PHRASE("fen-range", "the range runs backward"));
}

/* Adds a list to `pieces` and `kings`. None may be among `others`, nor a man on `far`. */
static bool read_pieces(reader *in, uint64_t *pieces, uint64_t *kings, uint64_t others,
                        uint64_t far) {
    while (!field_ends(in)) {
        const char *start = in->at;
        const bool king = take(in, "k");
        uint64_t cells;
        if (!read_range(in, &cells)) {
            return false;
        }
        if (cells & (*pieces | others)) {
            return fail_at(in, start, FLEX_PHRASE("fen-cell-twice", "a cell is listed twice"));
        }
        if (!king && (cells & far)) {
            return fail_with(in, start, UNCROWNED_MAN,
                             name_cell(in->config, flex_lowest(cells & far)).text);
        }
        *pieces |= cells;
        *kings |= king ? cells : 0;
        if (flex_count(*pieces) > army_limit(&in->config->rules)) {
            return fail_with(in, start, ARMY_LIMIT,
                             name_number(army_limit(&in->config->rules)).text);
        }
        if (!take(in, ",") && !field_ends(in)) {
            return fail_at(in, in->at, FLEX_PHRASE("fen-comma", "expected a comma between pieces"));
        }
    }
    return true;
}

static bool read_fault(reader *in) {
    uint32_t from;
    uint32_t to;
    if (!expect_cell(in, &from)) {
        return false;
    }
    if (!take(in, "-") && !take(in, "x")) {
        return fail_at(
            in, in->at,
            FLEX_PHRASE("fen-fault-sign", "expected `-` or `x` after the start of the fault"));
    }
    const bool crowned = take(in, "k");
    uint64_t taken = 0;
    uint64_t kings = 0;
    if (!expect_cell(in, &to) || (take(in, ",") && !read_pieces(in, &taken, &kings, 0, 0))) {
        return false;
    }
    in->described.pending = (fault){
        taken, (uint32_t)flex_extract(kings, taken), (uint8_t)from, (uint8_t)to, crowned, 0};
    return true;
}

static bool enter_phase(reader *in, const char *field, uint64_t phase) {
    if (!in->config->huffing) {
        return fail_with(in, field, NEEDS_OPTION, "huffing=on");
    }
    if (in->described.now.flags & (JUDGING | FORCED)) {
        return fail_at(
            in, field,
            FLEX_PHRASE("fen-phase-twice", "only one of `fault` and `forced` may be given, once"));
    }
    in->described.now.flags |= phase;
    return true;
}

static bool read_ending(reader *in, const char *field) {
    in->history_field = field;
    if (!in->config->rules.drawn_endings) {
        return fail_with(in, field, NEEDS_OPTION, "drawn-endings=on");
    }
    skip_space(in);
    const char *digits = in->at;
    in->ending_plies = read_number(&in->at);
    return (in->at != digits && !is_digit(*in->at)) ||
           fail_at(in, digits,
                   FLEX_PHRASE("fen-ending-plies",
                               "expected the number of plies that the ending has lasted"));
}

static bool read_field(reader *in) {
    skip_space(in);
    const char *field = in->at;
    board *now = &in->described.now;
    uint32_t colour;
    if (take_colour(in, &colour)) {
        if (in->listed[colour]) {
            return fail_at(in, field,
                           FLEX_PHRASE("fen-side-twice", "this side's pieces are listed twice"));
        }
        in->listed[colour] = true;
        return read_pieces(in, &in->armies[colour], &now->kings, in->armies[colour ^ 1],
                           far_rank(&in->config->rules.grid, colour));
    }
    if (take(in, "crowned=")) {
        while (take_colour(in, &colour)) {
            now->flags |= HAD_KING << colour;
        }
        return in->config->rules.double_score ||
               fail_at(in, field,
                       FLEX_PHRASE("fen-crowned",
                                   "only Italian draughts keeps track of who has had a king"));
    }
    if (take(in, "fault=")) {
        in->history_field = field;
        return enter_phase(in, field, JUDGING) && read_fault(in);
    }
    if (take(in, "forced")) {
        return enter_phase(in, field, FORCED);
    }
    if (take(in, "ending=")) {
        return read_ending(in, field);
    }
    /* Some servers add move counters, which are history rather than position. */
    if ((take(in, "h") || take(in, "f")) && is_digit(*in->at)) {
        in->at += strspn(in->at, "0123456789");
        return true;
    }
    return fail_at(in, field, FLEX_PHRASE("fen-side", "expected W or B and that side's pieces"));
}

static bool read_fen(reader *in) {
    uint32_t colour;
    if (!take_colour(in, &colour)) {
        return fail_at(in, in->at,
                       FLEX_PHRASE("fen-mover", "a FEN begins with the side to move, W or B"));
    }
    while (take(in, ":")) {
        if (!read_field(in)) {
            return false;
        }
    }
    take(in, ".");
    skip_space(in);
    if (*in->at) {
        return fail_at(in, in->at,
                       FLEX_PHRASE("fen-end", "expected a colon or the end of the FEN"));
    }
    if (!in->listed[WHITE] || !in->listed[BLACK]) {
        return fail_at(
            in, in->at,
            FLEX_PHRASE("fen-both-sides", "a FEN lists both sides' pieces, after `:W` and `:B`"));
    }
    in->described.now.own = in->armies[colour];
    in->described.now.enemy = in->armies[colour ^ 1];
    in->described.now.flags |= colour;
    return true;
}

int32_t flex_draughts_parse_position(const void *config, const char *text, void *state,
                                     flex_error *error) {
    reader in = {.config = config, .text = text, .at = text, .error = error, .history_field = text};
    if (!read_fen(&in)) {
        return FLEX_ERROR_POSITION;
    }
    const int32_t status =
        flex_draughts_build(config, &in.described, in.ending_plies, state, error);
    if (status != FLEX_OK) {
        error->offset = (int32_t)(in.history_field - text);
    }
    return status;
}
