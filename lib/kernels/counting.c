#include "kernels/counting.h"

#include "kernels/template.h"

#include "kernels/perft.h"
#include "kernels/playout.h"

const flex_kernels *flex_counting_kernels(const flex_engine *engine) {
    static const flex_kernels generic = {.perft = generic_perft, .playouts = generic_playouts};
    return engine->kernels ? engine->kernels : &generic;
}
