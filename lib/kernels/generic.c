#include "kernels/generic.h"

#include "kernels/template.h"

#include "kernels/perft_template.h"
#include "kernels/playout_template.h"
#include "kernels/prove_template.h"
#include "kernels/step_template.h"

const flex_kernels *flex_counting_kernels(const flex_engine *engine) {
    static const flex_kernels generic = {.perft = generic_perft, .playouts = generic_playouts};
    return engine->kernels ? engine->kernels : &generic;
}

const flex_search_kernels *flex_search_kernels_of(const flex_engine *engine) {
    return engine->kernels && engine->kernels->search ? engine->kernels->search : K_SEARCH_KERNELS;
}

const flex_solve_kernels *flex_solve_kernels_of(const flex_engine *engine) {
    return engine->kernels && engine->kernels->solve ? engine->kernels->solve : K_SOLVE_KERNELS;
}
