// n = 64000
/* Packed floats and integers: SSE2. */
#include <emmintrin.h>

enum { COUNT = 1024 };
static float level[COUNT], offset[COUNT];
static int state[COUNT];

long kernel(long n) {
    for (int i = 0; i < COUNT; i++) level[i] = i * 0.01f, offset[i] = 1.0f / (i + 1), state[i] = i * 77;
    __m128i total = _mm_setzero_si128();
    while (n--)
        for (int i = 0; i < COUNT; i += 4) {
            __m128 v = _mm_add_ps(_mm_mul_ps(_mm_loadu_ps(level + i), _mm_set1_ps(0.5f)), _mm_loadu_ps(offset + i));
            __m128i w = _mm_loadu_si128((void *)(state + i));
            total = _mm_add_epi32(_mm_xor_si128(total, _mm_srli_epi32(w, 3)), _mm_cvttps_epi32(v));
            _mm_storeu_ps(level + i, v);
            _mm_storeu_si128((void *)(state + i), _mm_add_epi16(w, total));
        }
    return _mm_cvtsi128_si32(total) & 0x7fffffff;
}
