// The layer for AVX-512 with VNNI: Cascade Lake, Zen 4 and later. all.h says what each name is for.
#include "layer.h"

BEGIN_INSTRUCTIONS("avx512f,avx512bw,avx512dq,avx512vl,avx512vnni,fma,f16c")
namespace kernels {
namespace {

constexpr int lanes = 16, held = 2, tile_vectors = 4;

using Floats = float __attribute__((vector_size(64)));
using Ints = int32_t __attribute__((vector_size(64)));
using Words = uint32_t __attribute__((vector_size(64)));

KERNEL Floats all(float x) { return _mm512_set1_ps(x); }
KERNEL Floats load(const float *from) { return _mm512_loadu_ps(from); }
KERNEL Floats load(const ggml_fp16_t *from) { return _mm512_cvtph_ps(_mm256_loadu_si256((const __m256i *)from)); }
KERNEL Floats load(const int8_t *from) { return _mm512_cvtepi32_ps(_mm512_cvtepi8_epi32(_mm_loadu_si128((const __m128i *)from))); }
KERNEL Words load(const uint32_t *from) { return Words(_mm512_loadu_si512(from)); }
KERNEL Words repeated(const int8_t *word) { return Words(_mm512_broadcastd_epi32(_mm_loadu_si32(word))); }
KERNEL void store_bytes(int8_t *to, Floats x) { _mm_storeu_si128((__m128i *)to, _mm512_cvtepi32_epi8(_mm512_cvtps_epi32(x))); }

KERNEL Floats fma(Floats a, Floats b, Floats c) { return _mm512_fmadd_ps(a, b, c); }
KERNEL Floats larger(Floats a, Floats b) { return _mm512_max_ps(a, b); }
KERNEL Floats nearest(Floats x) { return _mm512_roundscale_ps(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC); }

KERNEL float total(Floats x) { return _mm512_reduce_add_ps(x); }
KERNEL float highest(Floats x) { return _mm512_reduce_max_ps(x); }
KERNEL bool any_above(Floats x, float bar) { return _mm512_cmp_ps_mask(x, all(bar), _CMP_GT_OQ) != 0; }

// Dealing the first half's lanes in between the second's, four times over, turns a square of 16.
KERNEL void transpose(Floats (&square)[lanes]) {
    const __m512i low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const __m512i high = _mm512_add_epi32(low, _mm512_set1_epi32(8));
    UNROLLED for (int round = 0; round < 4; round++) {
        Floats dealt[lanes];
        UNROLLED for (int i = 0; i < lanes; i++) { dealt[i] = _mm512_permutex2var_ps(square[i / 2], i % 2 ? high : low, square[i / 2 + 8]); }
        UNROLLED for (int i = 0; i < lanes; i++) { square[i] = dealt[i]; }
    }
}

template <int Bits> struct Dot {
    __m512i sums;

    KERNEL void begin(int32_t start) { sums = _mm512_set1_epi32(start); }
    KERNEL void add(Words codes, Words inputs, int) { sums = _mm512_dpbusd_epi32(sums, __m512i(codes), __m512i(inputs)); }
    KERNEL Words end() const { return Words(sums); }
};

#include "all.h"

} // namespace

const Set avx512_vnni = set_of("avx512-vnni");

} // namespace kernels
END_INSTRUCTIONS
