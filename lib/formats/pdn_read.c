/* Finding which kind of draughts a PDN game is, and replaying it. */
#include "core/error.h"
#include "formats/pdn.h"

/* The candidates are the kinds; English draughts with its first mover at the bottom, as some sites
 * write it in cell names; and the game that the caller named. A set of them is a bit for each. */
enum { ENGLISH = 0, TURNED = FLEX_PDN_KINDS, CALLERS, CANDIDATES };

_Static_assert((int)CANDIDATES <= (int)FLEX_READER_HANDLES, "each candidate keeps a handle");

typedef struct shortlist {
    uint32_t likely;
    uint32_t fallback; /* tried only if none of the likely fits */
    bool guessed;      /* neither the tags nor the caller named a game */
} shortlist;

typedef struct replay {
    flex_record_reader *reader;
    const flex_heading *heading;
    flex_record *record;
    uint32_t fitting;
    const flex_game *game; /* of the first candidate that fits, whose notes the record has */
    /* If none fits, the fault is told in the terms of the one that came furthest. */
    uint32_t furthest;
    int64_t furthest_plies;
    flex_reader_place place;
    flex_error fault;
} replay;

/* A FEN may leave the side to move open, with `?`. */
static int32_t set_up(flex_game *game, const flex_heading *heading, flex_error *error) {
    if (heading->fen[0] != '?') {
        return heading->fen[0] ? flex_game_set_position(game, heading->fen, error) : FLEX_OK;
    }
    char fen[FLEX_MAX_TEXT];
    flex_game_position(game, fen, sizeof fen, NULL);
    memcpy(fen + 1, heading->fen + 1, strlen(heading->fen));
    const int32_t status = flex_game_set_position(game, fen, error);
    if (status < 0 || !heading->first_move ||
        flex_game_parse_move(game, heading->first_move, NULL, NULL) == FLEX_OK) {
        return status;
    }
    fen[0] = fen[0] == 'W' ? 'B' : 'W';
    return flex_game_set_position(game, fen, error);
}

static const flex_pdn_kind *kind_of(uint32_t candidate) {
    return &flex_pdn_kinds[candidate < FLEX_PDN_KINDS ? candidate : ENGLISH];
}

static shortlist shortlist_of(const flex_record_reader *reader, const flex_heading *heading,
                              uint32_t named) {
    const bool can_be_turned =
        !heading->fen[0] && heading->first_move && flex_is_letter(heading->first_move[0]);
    const uint32_t english = 1U << ENGLISH | (uint32_t)can_be_turned << TURNED;
    if (named != FLEX_PDN_UNNAMED) {
        return (shortlist){.likely = named == ENGLISH ? english : 1U << named};
    }
    if (reader->game_id[0]) {
        const bool is_english = !strcmp(reader->game_id, kind_of(ENGLISH)->id);
        return (shortlist){.likely = is_english ? english : 1U << CALLERS};
    }
    const uint32_t possible = ((1U << FLEX_PDN_KINDS) - 1) | english;
    const uint32_t likely = reader->candidates & possible;
    return (shortlist){likely, possible & ~likely, true};
}

static int32_t play_as(replay *r, uint32_t candidate, flex_error *error) {
    flex_record_reader *reader = r->reader;
    const bool callers = candidate == CALLERS || (!r->heading->game_type[0] &&
                                                  !strcmp(reader->game_id, kind_of(candidate)->id));
    reader->place.line = r->heading->first_line;
    reader->place.plies = 0;
    flex_game *game = flex_reader_game(
        reader, candidate, callers ? reader->game_name.bytes : kind_of(candidate)->name, error);
    int32_t status = game ? set_up(game, r->heading, error) : error->code;
    if (status < 0) {
        return status;
    }
    const flex_dialect *dialect =
        candidate == TURNED ? &flex_pdn_turned_dialect : &flex_pdn_dialect;
    if (r->game) {
        return flex_script_play(reader, dialect, game, NULL, error);
    }
    flex_buffer_cut(&r->record->notes, 0);
    status = flex_script_play(reader, dialect, game, r->record, error);
    r->game = status == FLEX_OK ? game : NULL;
    return status;
}

/* Fails only for want of memory: a candidate that does not fit is noted in `r`. */
static int32_t try_each(replay *r, uint32_t candidates, flex_error *error) {
    for (uint32_t candidate = 0; candidate < CANDIDATES; candidate++) {
        if (!(candidates >> candidate & 1)) {
            continue;
        }
        const int32_t status = play_as(r, candidate, error);
        const int64_t plies = status == FLEX_ERROR_POSITION ? -1 : (int64_t)r->reader->place.plies;
        if (status == FLEX_ERROR_MEMORY) {
            return status;
        }
        if (status == FLEX_OK) {
            r->fitting |= 1U << candidate;
        } else if (plies > r->furthest_plies) {
            r->furthest = candidate;
            r->furthest_plies = plies;
            r->place = r->reader->place;
            flex_forward(&r->fault, status, error);
        }
    }
    return FLEX_OK;
}

static bool has_square_past_32(const flex_record_reader *reader) {
    const flex_script *script = &reader->script;
    for (uint32_t index = 0; index < flex_script_length(script) && index < 8; index++) {
        const flex_token *token = flex_script_token(script, index);
        for (const char *at = flex_script_text(script, token);
             token->kind == FLEX_TOKEN_MOVE && *at; at++) {
            if (flex_is_digit(at[1]) &&
                ((at[0] == '3' && at[1] > '2') || at[0] == '4' || at[0] == '5')) {
                return true;
            }
        }
    }
    return false;
}

static int32_t refuse(const replay *r, bool guessed, flex_error *error) {
    r->reader->place = r->place;
    if (!guessed) {
        return flex_forward(error, r->fault.code, &r->fault);
    }
    if (r->furthest_plies < 3 && has_square_past_32(r->reader)) {
        return flex_fail(
            error, FLEX_ERROR_UNSUPPORTED,
            "its squares go past 32, and libflex does not play " FLEX_PDN_INTERNATIONAL);
    }
    return flex_fail(error, r->fault.code, "%.400s (read as %s)", r->fault.message,
                     kind_of(r->furthest)->id);
}

static void list_other_fits(flex_record *record, uint32_t fitting) {
    const uint32_t but_the_first = fitting & (fitting - 1);
    flex_writer others = flex_writer_on(record->also_fits, sizeof record->also_fits);
    for (uint32_t candidate = 0; candidate < CANDIDATES; candidate++) {
        if (but_the_first >> candidate & 1) {
            flex_put(&others, others.length ? " " : "");
            flex_put(&others, kind_of(candidate)->id);
        }
    }
}

static int32_t finish(flex_record *record, const flex_game *game, const flex_heading *heading,
                      flex_error *error) {
    int64_t numbers[2];
    const int32_t result = flex_read_result(heading->result, numbers);
    /* A result that says more than who won, such as 4-6, is kept as it was written. */
    const bool ordinary = result != FLEX_RESULT_NONE
                              ? numbers[0] + numbers[1] <= 4
                              : flex_choice_index("|*|?", flex_span_of(heading->result)) >= 0;
    const int32_t status =
        ordinary || flex_record_find_tag(record, "Score")
            ? FLEX_OK
            : flex_record_push_tag(record, flex_span_of("Score"), flex_span_of(heading->result),
                                   FLEX_ENCODING_KEEP, error);
    return status < 0 ? status : flex_record_finish(record, game, result, error);
}

int32_t flex_pdn_replay(flex_record_reader *reader, flex_record *record,
                        const flex_heading *heading, flex_error *error) {
    const int32_t named = flex_pdn_named_kind(heading, error);
    if (named < 0) {
        return named;
    }
    const shortlist list = shortlist_of(reader, heading, (uint32_t)named);
    replay r = {.reader = reader,
                .heading = heading,
                .record = record,
                .furthest_plies = INT64_MIN,
                .fault = FLEX_INIT(flex_error)};
    int32_t status = try_each(&r, list.likely, error);
    if (status == FLEX_OK && !r.game) {
        status = try_each(&r, list.fallback, error);
    }
    if (status < 0 || !r.game) {
        return status < 0 ? status : refuse(&r, list.guessed, error);
    }
    list_other_fits(record, r.fitting);
    reader->candidates = list.guessed ? r.fitting : reader->candidates;
    return finish(record, r.game, heading, error);
}
