/* Why a game ended, which every format keeps in PGN's tag Termination. */
#include "core/error.h"
#include "formats/record.h"

static const struct {
    const char *written; /* PGN's own word, where it has one */
    const char *signs;   /* parts of the phrases that other programs write */
} terminations[] = {
    [FLEX_TERMINATION_NONE] = {NULL, NULL},
    [FLEX_TERMINATION_RESIGNATION] = {"resignation", "resign"},
    [FLEX_TERMINATION_AGREEMENT] = {"agreement", "agree|mutual"},
    [FLEX_TERMINATION_TIME] = {"time forfeit", "time"},
    [FLEX_TERMINATION_FORFEIT] = {"rules infraction", "infraction|forfeit|illegal|abandon"},
    [FLEX_TERMINATION_ADJUDICATION] = {"adjudication", "adjudicat"},
};

enum { TERMINATIONS = sizeof terminations / sizeof *terminations };

static bool has_word_starting(flex_span text, flex_span start) {
    for (flex_span word; (word = flex_next_word(&text)).length;) {
        size_t same = 0;
        while (same < start.length && same < word.length &&
               flex_lower(word.text[same]) == start.text[same]) {
            same++;
        }
        if (same == start.length) {
            return true;
        }
    }
    return false;
}

uint32_t flex_record_termination(const flex_record *record) {
    const char *tag = flex_record_find_tag(record, "Termination");
    for (uint32_t termination = 1; tag && termination < TERMINATIONS; termination++) {
        for (flex_span signs = flex_span_of(terminations[termination].signs); signs.text;) {
            if (has_word_starting(flex_span_of(tag), flex_split(&signs, '|'))) {
                return termination;
            }
        }
    }
    return FLEX_TERMINATION_NONE;
}

int32_t flex_record_set_termination(flex_record *record, uint32_t termination, flex_error *error) {
    return termination < TERMINATIONS
               ? flex_record_set_tag(record, "Termination", terminations[termination].written,
                                     error)
               : flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no termination %u",
                           (unsigned)termination);
}
