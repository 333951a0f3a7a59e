/* Eight floats at a time. Compilers do not vectorise the estimator's loops well by themselves. */
#ifndef FLEX_GAMES_DROP_FLOAT_LANES_H
#define FLEX_GAMES_DROP_FLOAT_LANES_H

#include <flex/board.h>

enum { DROP_LANES = 8 };

#ifdef __AVX2__
#include <immintrin.h>

typedef __m256 drop_lanes;

FLEX_INLINE drop_lanes drop_lanes_all(float number) { return _mm256_set1_ps(number); }
FLEX_INLINE drop_lanes drop_lanes_add(drop_lanes a, drop_lanes b) { return a + b; }
FLEX_INLINE drop_lanes drop_lanes_multiply(drop_lanes a, drop_lanes b) { return a * b; }

/* `a` where `test` is above 0, and else 0. */
FLEX_INLINE drop_lanes drop_lanes_if_positive(drop_lanes test, drop_lanes a) {
    return _mm256_and_ps(a, _mm256_cmp_ps(test, _mm256_setzero_ps(), _CMP_GT_OQ));
}

FLEX_INLINE float drop_lanes_total(drop_lanes a) {
    const __m128 four = _mm256_castps256_ps128(a) + _mm256_extractf128_ps(a, 1);
    const __m128 two = four + _mm_movehl_ps(four, four);
    return two[0] + two[1];
}

#else

typedef struct drop_lanes {
    float at[DROP_LANES];
} drop_lanes;

#define DROP_RETURN_LANES(value)                                                                   \
    drop_lanes lanes;                                                                              \
    for (uint32_t i = 0; i < DROP_LANES; i++) {                                                    \
        lanes.at[i] = (value);                                                                     \
    }                                                                                              \
    return lanes

FLEX_INLINE drop_lanes drop_lanes_all(float number) { DROP_RETURN_LANES(number); }

FLEX_INLINE drop_lanes drop_lanes_add(drop_lanes a, drop_lanes b) {
    DROP_RETURN_LANES(a.at[i] + b.at[i]);
}

FLEX_INLINE drop_lanes drop_lanes_multiply(drop_lanes a, drop_lanes b) {
    DROP_RETURN_LANES(a.at[i] * b.at[i]);
}

FLEX_INLINE drop_lanes drop_lanes_if_positive(drop_lanes test, drop_lanes a) {
    DROP_RETURN_LANES(test.at[i] > 0 ? a.at[i] : 0);
}

FLEX_INLINE float drop_lanes_total(drop_lanes a) {
    return ((a.at[0] + a.at[4]) + (a.at[2] + a.at[6])) +
           ((a.at[1] + a.at[5]) + (a.at[3] + a.at[7]));
}

#endif

/* `sum` plus `a` times `b`. */
FLEX_INLINE drop_lanes drop_lanes_add_product(drop_lanes sum, drop_lanes a, drop_lanes b) {
    return drop_lanes_add(sum, drop_lanes_multiply(a, b));
}

#endif
