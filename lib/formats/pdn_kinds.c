/* The games that PDN's tags name. */
#include "core/error.h"
#include "formats/pdn.h"

const flex_pdn_kind flex_pdn_kinds[FLEX_PDN_KINDS] = {
    {"21", "english-draughts", "english-draughts", "english|american|american/english|checkers"},
    {"25", "russian-draughts", "russian-draughts", "russian"},
    {"22", "italian-draughts", "italian-draughts", "italian"},
    {"24", "spanish-draughts", "spanish-draughts", "spanish"},
    {"30", "turkish-draughts", "turkish-draughts:crowning=after-move", "turkish"},
};

static const struct {
    const char *game_type;
    const char *words;
    const char *title;
} unplayed[] = {
    {"0", "chess", "chess"},
    {"1", "xiangqi", "Chinese chess"},
    {"20", "international", FLEX_PDN_INTERNATIONAL},
    {"23", "pool", "pool checkers"},
    {"26", "brazilian", "Brazilian draughts"},
    {"27", "canadian", "Canadian draughts"},
    {"28", "portuguese", "Portuguese draughts"},
    {"29", "czech", "Czech draughts"},
    {"31", "thai", "Thai draughts"},
    {"40", "frisian|frysk!", "Frisian draughts"},
    {"41", "spantsiretti", "Spantsiretti draughts"},
};

int32_t flex_pdn_named_kind(const flex_heading *heading, flex_error *error) {
    flex_span details = flex_span_of(heading->game_type);
    const flex_span type = flex_trim(flex_split(&details, ','));
    const flex_span variant = flex_span_of(type.length ? "" : heading->variant);
    if (details.text) {
        flex_split(&details, ',');
    }
    const bool usual_board = !details.text || !strncmp(details.text, "8,8", 3);
    for (int32_t kind = 0; usual_board && kind < FLEX_PDN_KINDS; kind++) {
        if (flex_span_is(type, flex_pdn_kinds[kind].game_type) ||
            flex_choice_index(flex_pdn_kinds[kind].words, variant) >= 0) {
            return kind;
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
