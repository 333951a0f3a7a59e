/* Finding which kind of draughts a PDN game is, and replaying it. */
#include "core/error.h"
#include "core/name_parts.h"
#include "formats/pdn.h"
#include "formats/result.h"

#include <flex/geometry.h>

/* A candidate is a kind with its usual first mover; the game that the caller named, if that is no
 * kind; or a kind in which White begins though Black should. A set of them is a bit for each. */
enum { CALLERS = FLEX_PDN_KINDS, WHITE_BEGINS, CANDIDATES = WHITE_BEGINS + FLEX_PDN_KINDS };

_Static_assert((int)CALLERS < (int)FLEX_SPARE_HANDLE, "each game keeps a handle");
_Static_assert(CANDIDATES <= 32, "a set of candidates has 32 bits");

typedef struct replay {
    flex_record_reader *reader;
    const flex_heading *heading;
    flex_record *record; /* filled by the first candidate that fits */
    flex_span details;   /* of the GameType; its text is NULL if it has none */
    bool guessed;        /* neither the tags nor the caller named a game */
    uint32_t fitting;
    uint32_t fitting_kinds;
    /* If none fits, the fault is told in the terms of the one that came furthest. */
    uint32_t furthest;
    int64_t furthest_plies;
    flex_reader_place place;
    flex_error fault;
} replay;

static uint32_t slot_of(uint32_t candidate) {
    return candidate < WHITE_BEGINS ? candidate : candidate - WHITE_BEGINS;
}

/* Not for CALLERS. */
static const flex_pdn_kind *kind_of(uint32_t candidate) {
    return &flex_pdn_kinds[slot_of(candidate)];
}

static uint32_t candidates_of(const replay *r, uint32_t kind) {
    const bool open = !r->details.text && flex_pdn_kinds[kind].details[0] == 'B';
    return 1U << kind | (uint32_t)open << (WHITE_BEGINS + kind);
}

/* The caller's options count only where the file has no GameType. */
static flex_game *game_for(const replay *r, uint32_t candidate, flex_error *error) {
    flex_record_reader *reader = r->reader;
    const bool callers = candidate == CALLERS || (!r->heading->game_type[0] &&
                                                  !strcmp(reader->game_id, kind_of(candidate)->id));
    const char *base = callers ? reader->game_name.bytes : kind_of(candidate)->name;
    char name[FLEX_MAX_TEXT];
    flex_writer text = flex_writer_on(name, sizeof name);
    flex_put(&text, base);
    flex_span rules = flex_span_of(r->heading->draw_rules);
    for (flex_assignment rule; !callers && flex_next_assignment(&rules, &rule);) {
        if (rule.value.text &&
            flex_choice_index("repetition|quiet-limit|drawn-endings", rule.option) >= 0) {
            flex_put_char(&text, strchr(name, ':') ? ',' : ':');
            flex_put_assignment(&text, rule);
        }
    }
    return flex_reader_game(reader, slot_of(candidate), name, error);
}

/* Unless the GameType names the first mover, the start position with White to move shows that White
 * begins, and any other set-up is no sign of it. FLEX_DECLINED if that rules the candidate out. */
static int32_t set_up(const replay *r, uint32_t candidate, const flex_dialect *dialect,
                      flex_game *game, flex_error *error) {
    char positions[2][FLEX_MAX_TEXT];
    flex_game_position(game, positions[0], FLEX_MAX_TEXT, NULL);
    const int32_t status =
        dialect->set_up(dialect, r->reader, game, r->heading->fen, r->heading->first_move, error);
    if (status < 0 || candidate == CALLERS ||
        candidates_of(r, slot_of(candidate)) == 1U << candidate) {
        return status;
    }
    flex_game_position(game, positions[1], FLEX_MAX_TEXT, NULL);
    const bool fits = candidate < WHITE_BEGINS
                          ? !flex_pdn_is_start_reversed(positions[1], positions[0])
                          : !strcmp(positions[1], positions[0]);
    return fits ? FLEX_OK : FLEX_DECLINED;
}

/* The record's Black is whoever plays the game's Black, so `WhiteElo` becomes `BlackElo`. */
static void swap_colours_in_tags(flex_record *record) {
    enum { LENGTH = sizeof "White" - 1 };
    for (uint32_t index = 0; index < flex_remark_count(&record->tags); index++) {
        char *name = record->tags.texts.bytes + flex_remark_at(&record->tags, index)->name;
        for (char *at = name; strlen(at) >= LENGTH; at++) {
            const int32_t colour = flex_choice_index("White|Black", (flex_span){at, LENGTH});
            if (colour >= 0 && (at == name || !at[LENGTH])) {
                memcpy(at, flex_choice_at("Black|White", colour).text, LENGTH);
            }
        }
    }
}

static int32_t finish(const replay *r, const flex_game *game, flex_error *error) {
    const char *written = r->heading->result;
    int64_t numbers[2];
    int32_t result = flex_read_result(written, numbers);
    /* A result that says more than who won, such as 4-6, is kept as it was written. */
    const bool ordinary = result != FLEX_RESULT_NONE
                              ? numbers[0] + numbers[1] <= 4
                              : flex_choice_index("|*|?", flex_span_of(written)) >= 0;
    const int32_t status =
        ordinary || flex_record_find_tag(r->record, "Score")
            ? FLEX_OK
            : flex_record_push_tag(r->record, flex_span_of("Score"), flex_span_of(written),
                                   FLEX_ENCODING_KEEP, error);
    /* Who `1-0` means hangs on the guess; a side without a move has lost in every kind. */
    flex_outcome outcome = FLEX_INIT(flex_outcome);
    if (r->guessed && result >= 0 && flex_game_outcome(game, &outcome, NULL) == FLEX_OK &&
        outcome.result >= 0) {
        result = outcome.result;
    }
    return status < 0 ? status : flex_record_finish(r->record, game, result, error);
}

static int32_t play_as(const replay *r, uint32_t candidate, const flex_pdn_notation *notation,
                       flex_error *error) {
    flex_record_reader *reader = r->reader;
    const flex_dialect dialect = flex_pdn_dialect(notation);
    reader->place.line = r->heading->first_line;
    reader->place.plies = 0;
    flex_game *game = game_for(r, candidate, error);
    const int32_t ready = !game                ? error->code
                          : r->heading->fen[0] ? set_up(r, candidate, &dialect, game, error)
                                               : FLEX_OK;
    if (ready != FLEX_OK || r->fitting) {
        return ready != FLEX_OK ? ready : flex_script_play(reader, &dialect, game, NULL, error);
    }
    flex_remarks_free(&r->record->notes);
    int32_t status = flex_script_play(reader, &dialect, game, r->record, error);
    if (status == FLEX_OK && (status = finish(r, game, error)) == FLEX_OK && notation &&
        notation->file.white_begins != notation->game.white_begins) {
        swap_colours_in_tags(r->record);
    }
    return status;
}

/* Fails only for want of memory: whether the candidate fits is noted in `r`. */
static int32_t try_in(replay *r, uint32_t candidate, const flex_pdn_notation *notation,
                      flex_error *error) {
    const int32_t status = play_as(r, candidate, notation, error);
    const int64_t plies = status == FLEX_ERROR_POSITION ? -1 : (int64_t)r->reader->place.plies;
    if (status == FLEX_OK) {
        if (r->fitting && !(r->fitting_kinds >> slot_of(candidate) & 1)) {
            char *others = r->record->also_fits;
            (void)snprintf(others + strlen(others), sizeof r->record->also_fits - strlen(others),
                           others[0] ? " %s" : "%s", kind_of(candidate)->id);
        }
        r->fitting |= 1U << candidate;
        r->fitting_kinds |= 1U << slot_of(candidate);
    } else if (status < 0 && plies > r->furthest_plies) {
        r->furthest = candidate;
        r->furthest_plies = plies;
        r->place = r->reader->place;
        flex_forward(&r->fault, status, error);
    }
    return status == FLEX_ERROR_MEMORY ? status : FLEX_OK;
}

static int32_t try_candidate(replay *r, uint32_t candidate, flex_error *error) {
    if (candidate == CALLERS) {
        return try_in(r, candidate, NULL, error);
    }
    flex_pdn_notation notation = flex_pdn_usual_notation(kind_of(candidate));
    if (candidate >= WHITE_BEGINS) {
        flex_pdn_let_begin(&notation, true);
    }
    if (r->details.text) {
        flex_pdn_declare(&notation, r->details);
        const int32_t status = try_in(r, candidate, &notation, error);
        if (status < 0 || r->fitting) {
            return status;
        }
        /* Some sites declare a wrong corner, and number the squares in the usual way. */
        flex_pdn_let_begin(&notation, notation.file.white_begins);
    }
    return try_in(r, candidate, &notation, error);
}

/* The kinds that are usually written as this game is, in numbers or in cell names, come first. */
static int32_t try_each(replay *r, uint32_t candidates, flex_error *error) {
    const char *move = r->heading->first_move;
    uint32_t usual = 0;
    for (uint32_t kind = 0; kind < FLEX_PDN_KINDS; kind++) {
        const bool numeric = strchr(flex_pdn_kinds[kind].details, 'N') != NULL;
        usual |= (uint32_t)(!move || numeric == flex_is_digit(move[0])) << kind;
    }
    int32_t status = FLEX_OK;
    for (uint32_t turn = 0; turn < 2 * CANDIDATES && status == FLEX_OK; turn++) {
        const uint32_t candidate = turn % CANDIDATES;
        const bool settled = r->fitting_kinds >> slot_of(candidate) & 1;
        if ((candidates & (turn < CANDIDATES ? usual : ~usual)) >> candidate & 1 && !settled) {
            status = try_candidate(r, candidate, error);
        }
    }
    return status;
}

static int32_t refuse(const replay *r, flex_error *error) {
    r->reader->place = r->place;
    if (!r->guessed) {
        return flex_forward(error, r->fault.code, &r->fault);
    }
    return flex_fail(error, r->fault.code, "%.400s (read as %s)", r->fault.message,
                     kind_of(r->furthest)->id);
}

/* White opens from a set-up, and kinds of both colours fit. They disagree on who `1-0` is, but the
 * first mover of most kinds and of this game is White. */
static void settle_winner(const replay *r) {
    bool white_fits = false;
    for (uint32_t kind = 0; kind < FLEX_PDN_KINDS; kind++) {
        white_fits |= (r->fitting >> kind & 1) && flex_pdn_kinds[kind].details[0] == 'W';
    }
    flex_record *record = r->record;
    flex_player first = FLEX_INIT(flex_player);
    flex_ply opening = FLEX_INIT(flex_ply);
    if (white_fits && record->result >= 0 && flex_game_moves(record->game, NULL, 0, NULL) > 0 &&
        flex_game_history(record->game, 0, &opening, NULL) == FLEX_OK && opening.mover == 1 &&
        flex_game_player(record->game, 1, &first, NULL) == FLEX_OK &&
        !strcmp(first.name, "White")) {
        record->result = !record->result;
    }
}

static uint32_t possible_candidates(const replay *r, uint32_t named) {
    uint32_t possible = 0;
    for (uint32_t kind = 0; kind < FLEX_PDN_KINDS; kind++) {
        const bool callers =
            named == FLEX_PDN_UNNAMED && !strcmp(r->reader->game_id, flex_pdn_kinds[kind].id);
        possible |= r->guessed || callers || kind == named ? candidates_of(r, kind) : 0;
    }
    return possible ? possible : 1U << CALLERS;
}

int32_t flex_pdn_replay(flex_record_reader *reader, flex_record *record,
                        const flex_heading *heading, flex_error *error) {
    const int32_t named = flex_pdn_named_kind(heading, error);
    if (named < 0) {
        return named;
    }
    replay r = {.reader = reader,
                .heading = heading,
                .record = record,
                .details = flex_span_of(heading->game_type),
                .guessed = named == FLEX_PDN_UNNAMED && !reader->game_id[0],
                .furthest_plies = INT64_MIN,
                .fault = FLEX_INIT(flex_error)};
    flex_split(&r.details, ',');
    const uint32_t possible = possible_candidates(&r, (uint32_t)named);
    /* What the file's earlier games fitted is tried first, and the rest only if that fails. */
    const uint32_t likely = r.guessed ? reader->candidates & possible : possible;
    int32_t status = try_each(&r, likely, error);
    if (status == FLEX_OK && !r.fitting) {
        status = try_each(&r, possible & ~likely, error);
    }
    if (status < 0 || !r.fitting) {
        return status < 0 ? status : refuse(&r, error);
    }
    if (r.guessed) {
        reader->candidates = r.fitting;
        settle_winner(&r);
    }
    return FLEX_OK;
}
