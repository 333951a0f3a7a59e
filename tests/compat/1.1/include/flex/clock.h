/* A player's clock. The application measures the time; the library keeps the account, and a search
 * that is given the clock decides how much of it to use. */
#ifndef FLEX_CLOCK_H
#define FLEX_CLOCK_H

#include <flex/base.h>

FLEX_BEGIN_DECLS

/** The time that one player has left, and what will be added to it. @since 1.1 */
typedef struct flex_clock {
    uint32_t size;
    uint32_t moves_to_go;  /**< before the next period, this move included; 0 for no such limit */
    double seconds;        /**< left */
    double increment;      /**< added after each move */
    double period_seconds; /**< added when `moves_to_go` runs out */
    uint32_t period_moves; /**< what `moves_to_go` then becomes */
    uint32_t reserved;
} flex_clock;

/** Sets a clock from a time control in seconds, as PGN writes it: `300` for the game, `60+1` with
 * an increment, or `40/120` for each 40 moves, which may have an increment too. @since 1.1 */
FLEX_API int32_t flex_clock_parse(flex_clock *clock, const char *text, flex_error *error);

/** Charges a move that took `seconds`, and adds the increment and any new period. Returns 0, or 1
 * if the move took longer than the time left, which is then 0. @since 1.1 */
FLEX_API int32_t flex_clock_charge(flex_clock *clock, double seconds, flex_error *error);

FLEX_END_DECLS

#endif
