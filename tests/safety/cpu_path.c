/* Prints which copy of the games a context picks, for .ci/ports to check on emulated processors. */
#include <flex/flex.h>

#include <stdio.h>

int main(void) {
    flex_context *context = flex_context_new(NULL, NULL);
    puts(flex_context_cpu_path(context));
    flex_context_free(context);
    return 0;
}
