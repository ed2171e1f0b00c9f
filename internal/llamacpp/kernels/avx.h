// What the two layers with 256-bit registers share. all.h says what each name is for.

constexpr int lanes = 8, held = 1, tile_vectors = 2;

using Floats = float __attribute__((vector_size(32)));
using Ints = int32_t __attribute__((vector_size(32)));
using Words = uint32_t __attribute__((vector_size(32)));

KERNEL Floats all(float x) { return _mm256_set1_ps(x); }
KERNEL Floats load(const float *from) { return _mm256_loadu_ps(from); }
KERNEL Floats load(const ggml_fp16_t *from) { return _mm256_cvtph_ps(_mm_loadu_si128((const __m128i *)from)); }
KERNEL Floats load(const int8_t *from) { return _mm256_cvtepi32_ps(_mm256_cvtepi8_epi32(_mm_loadu_si64(from))); }
KERNEL Words load(const uint32_t *from) { return Words(_mm256_loadu_si256((const __m256i *)from)); }
KERNEL Words repeated(const int8_t *word) { return Words(_mm256_broadcastd_epi32(_mm_loadu_si32(word))); }

KERNEL void store_bytes(int8_t *to, Floats x) {
    const __m256i ints = _mm256_cvtps_epi32(x);
    const __m128i shorts = _mm_packs_epi32(_mm256_castsi256_si128(ints), _mm256_extracti128_si256(ints, 1));
    _mm_storeu_si64(to, _mm_packs_epi16(shorts, shorts));
}

KERNEL Floats fma(Floats a, Floats b, Floats c) { return _mm256_fmadd_ps(a, b, c); }
KERNEL Floats larger(Floats a, Floats b) { return _mm256_max_ps(a, b); }
KERNEL Floats nearest(Floats x) { return _mm256_round_ps(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC); }

KERNEL float total(Floats x) {
    x += _mm256_permute2f128_ps(x, x, 1);
    x += _mm256_permute_ps(x, 0b01001110);
    return x[0] + x[1];
}

KERNEL float highest(Floats x) {
    x = larger(x, _mm256_permute2f128_ps(x, x, 1));
    x = larger(x, _mm256_permute_ps(x, 0b01001110));
    return std::max(x[0], x[1]);
}

KERNEL bool any_above(Floats x, float bar) { return _mm256_movemask_ps(_mm256_cmp_ps(x, all(bar), _CMP_GT_OQ)) != 0; }

// Single lanes are exchanged between neighbouring registers, then pairs, then halves.
KERNEL void transpose(Floats (&square)[lanes]) {
    Floats singles[lanes], pairs[lanes];
    UNROLLED for (int i = 0; i < lanes; i += 2) {
        singles[i] = _mm256_unpacklo_ps(square[i], square[i + 1]);
        singles[i + 1] = _mm256_unpackhi_ps(square[i], square[i + 1]);
    }
    UNROLLED for (int i = 0; i < lanes; i += 2) {
        const int from = i / 4 * 4 + i / 2 % 2;
        pairs[i] = _mm256_shuffle_ps(singles[from], singles[from + 2], 0b01000100);
        pairs[i + 1] = _mm256_shuffle_ps(singles[from], singles[from + 2], 0b11101110);
    }
    UNROLLED for (int i = 0; i < 4; i++) {
        square[i] = _mm256_permute2f128_ps(pairs[i], pairs[i + 4], 0x20);
        square[i + 4] = _mm256_permute2f128_ps(pairs[i], pairs[i + 4], 0x31);
    }
}
