/* The limit on the length of a line in a record. */
#ifndef FLEX_FORMATS_PLY_LIMIT_H
#define FLEX_FORMATS_PLY_LIMIT_H

#include "core/error.h"

#include <flex/record.h>

/* FLEX_ERROR_LIMIT if a record cannot hold so many. */
static inline int32_t flex_record_check_plies(uint64_t plies, flex_error *error) {
    return plies > FLEX_MAX_RECORD_PLIES
               ? flex_fail(error, FLEX_ERROR_LIMIT, "a record has at most %d plies",
                           FLEX_MAX_RECORD_PLIES)
               : FLEX_OK;
}

#endif
