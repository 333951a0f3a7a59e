#include "core/draft.h"

#include "core/error.h"

void flex_draft_fault(flex_setup *setup, const char *format, ...) {
    flex_draft *draft = (flex_draft *)setup;
    if (draft->fault.code < 0) {
        return;
    }
    char what[300];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    flex_fail(&draft->fault, FLEX_ERROR_PLUGIN, "the `configure` of %s is wrong: %s",
              draft->options.rules->id, what);
}
