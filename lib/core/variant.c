#include "core/variant.h"

#include "core/memory.h"

flex_variant *flex_variant_retain(flex_variant *variant) {
    atomic_fetch_add(&variant->references, 1);
    return variant;
}

void flex_variant_free(flex_variant *variant) {
    if (variant && atomic_fetch_sub(&variant->references, 1) == 1) {
        flex_context *context = variant->context;
        flex_free(context, (void *)variant->engine.config);
        flex_free(context, atomic_load(&variant->planes));
        flex_free(context, variant->start);
        flex_free(context, variant);
        flex_context_free(context);
    }
}
