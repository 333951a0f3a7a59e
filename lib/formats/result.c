#include "formats/result.h"

#include "core/text.h"

#include <flex/game.h>

static bool read_half_points(flex_span text, int64_t *halves) {
    text = flex_trim(text);
    *halves = 1;
    if (flex_span_is(text, "1/2") || flex_span_is(text, "0.5") || flex_span_is(text, "0,5")) {
        return true;
    }
    const bool whole = flex_span_integer(text, halves);
    *halves *= 2;
    return whole;
}

int32_t flex_read_result(const char *text, int64_t numbers[2]) {
    flex_span second = flex_span_of(text);
    const flex_span first = flex_split(&second, strchr(text, ':') ? ':' : '-');
    numbers[0] = numbers[1] = 0;
    if (!second.text) {
        return flex_choice_index("1/2|draw|=", first) >= 0 ? FLEX_RESULT_DRAW : FLEX_RESULT_NONE;
    }
    if (!read_half_points(first, &numbers[0]) || !read_half_points(second, &numbers[1]) ||
        (!numbers[0] && !numbers[1])) {
        return FLEX_RESULT_NONE;
    }
    return numbers[0] == numbers[1] ? FLEX_RESULT_DRAW : numbers[0] < numbers[1];
}
