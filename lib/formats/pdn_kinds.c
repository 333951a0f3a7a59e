/* The games that PDN's tags name. */
#include "core/error.h"
#include "formats/pdn.h"

const flex_pdn_kind flex_pdn_kinds[FLEX_PDN_KINDS] = {
    {"21", "B,8,8,N1,0", "english-draughts", "english-draughts",
     "english|american|american/english|checkers", false},
    {"25", "W,8,8,A0,0", "russian-draughts", "russian-draughts", "russian", false},
    {"22", "W,8,8,N2,1", "italian-draughts", "italian-draughts", "italian", false},
    {"24", "W,8,8,N1,1", "spanish-draughts", "spanish-draughts", "spanish", false},
    {"30", "W,8,8,A0,0", "turkish-draughts", "turkish-draughts:crowning=after-move", "turkish",
     true},
    {"20", "W,10,10,N2,0", "international-draughts", "international-draughts", "international",
     false},
    {"26", "W,8,8,A0,0", "brazilian-draughts", "brazilian-draughts", "brazilian", false},
    {"23", "B,8,8,N1,0", "pool-checkers", "pool-checkers", "pool", false},
};

static const struct {
    const char *game_type;
    const char *words;
    const char *title;
} unplayed[] = {
    {"0", "chess", "chess"},
    {"1", "xiangqi", "Chinese chess"},
    {"27", "canadian", "Canadian draughts"},
    {"28", "portuguese", "Portuguese draughts"},
    {"29", "czech", "Czech draughts"},
    {"31", "thai", "Thai draughts"},
    {"40", "frisian|frysk!", "Frisian draughts"},
    {"41", "spantsiretti", "Spantsiretti draughts"},
};

static int32_t check_details(int32_t kind, flex_span details, flex_error *error) {
    flex_pdn_notation notation = flex_pdn_usual_notation(&flex_pdn_kinds[kind]);
    if (!flex_pdn_declare(&notation, details)) {
        return flex_fail(error, FLEX_ERROR_FORMAT,
                         "a GameType looks like \"%s,%s\"; this one goes on with \"%.*s\"",
                         flex_pdn_kinds[kind].game_type, flex_pdn_kinds[kind].details,
                         FLEX_QUOTE(details));
    }
    return notation.file.width == notation.game.width &&
                   notation.file.height == notation.game.height
               ? kind
               : flex_fail(error, FLEX_ERROR_UNSUPPORTED,
                           "libflex does not play game type %s on %ux%u",
                           flex_pdn_kinds[kind].game_type, (unsigned)notation.file.width,
                           (unsigned)notation.file.height);
}

int32_t flex_pdn_named_kind(const flex_heading *heading, flex_error *error) {
    flex_span details = flex_span_of(heading->game_type);
    const flex_span type = flex_trim(flex_split(&details, ','));
    const flex_span variant = flex_span_of(type.length ? "" : heading->variant);
    for (int32_t kind = 0; kind < FLEX_PDN_KINDS; kind++) {
        if (flex_span_is(type, flex_pdn_kinds[kind].game_type) ||
            flex_choice_index(flex_pdn_kinds[kind].words, variant) >= 0) {
            return details.text ? check_details(kind, details, error) : kind;
        }
    }
    for (size_t i = 0; i < sizeof unplayed / sizeof *unplayed; i++) {
        if (flex_span_is(type, unplayed[i].game_type) ||
            flex_choice_index(unplayed[i].words, variant) >= 0) {
            return flex_fail(error, FLEX_ERROR_UNSUPPORTED,
                             "libflex does not play game type %s (%s)", unplayed[i].game_type,
                             unplayed[i].title);
        }
    }
    return type.length ? flex_fail(error, FLEX_ERROR_UNSUPPORTED,
                                   "libflex does not play game type %s", heading->game_type)
                       : FLEX_PDN_UNNAMED;
}
