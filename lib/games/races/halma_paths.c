/* The full paths of chains: finding one to show, and checking one that was typed. */
#include "games/races/halma_jumps.h"

void FLEX_PATH(flex_halma_trace)(const halma_jumper *jumper, uint32_t to, flex_gesture *gesture) {
    struct {
        uint8_t cell, parent, jumps;
    } queue[64] = {{(uint8_t)jumper->from, 0, 0}};
    bool seen[256] = {false};
    uint32_t length = 1;
    uint32_t next = 0;
    seen[jumper->from] = true;
    for (; next < length && queue[next].cell != to; next++) {
        for (uint32_t direction = 0; direction < 8; direction++) {
            const uint32_t landing = halma_landing(jumper, queue[next].cell, direction);
            if (!seen[landing]) {
                seen[landing] = true;
                queue[length].cell = (uint8_t)landing;
                queue[length].parent = (uint8_t)next;
                queue[length++].jumps = (uint8_t)(queue[next].jumps + 1);
            }
        }
    }
    if (next == length) {
        return;
    }
    gesture->path_count = queue[next].jumps + 1U;
    for (uint32_t place = gesture->path_count; place--; next = queue[next].parent) {
        gesture->path[place] = queue[next].cell;
    }
}

static bool is_jump(const halma_jumper *jumper, uint32_t from, uint32_t to) {
    for (uint32_t direction = 0; direction < 8; direction++) {
        if (halma_landing(jumper, from, direction) == to) {
            return true;
        }
    }
    return false;
}

int32_t FLEX_PATH(flex_halma_check_chain)(const halma_jumper *jumper, const uint16_t *path,
                                          uint32_t count, flex_error *error) {
    bool seen[256] = {false};
    seen[jumper->from] = true;
    for (uint32_t i = 1; i < count; i++) {
        if (path[i] < 256 && seen[path[i]]) {
            return FLEX_REFUSE(
                error, FLEX_ERROR_ILLEGAL,
                FLEX_PHRASE("chain-repeats",
                            "a chain may not land on its start, or twice on one cell"));
        }
        if (!is_jump(jumper, path[i - 1], path[i])) {
            return count == 2
                       ? FLEX_REFUSE(
                             error, FLEX_ERROR_ILLEGAL,
                             FLEX_PHRASE("no-chain",
                                         "no step or chain of jumps takes that piece there"))
                       : FLEX_REFUSE(
                             error, FLEX_ERROR_ILLEGAL,
                             FLEX_PHRASE(
                                 "bad-chain-leg",
                                 "leg {0} of the chain is not a jump that this piece can make"),
                             flex_number(i).text);
        }
        seen[path[i]] = true;
    }
    return FLEX_OK;
}
