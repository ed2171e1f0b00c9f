// The layer for AVX2: Haswell, Zen and later.
//
// It multiplies bytes into sums of two products, which saturate at 16 bits. Inputs are at most 127 in size.
#include "layer.h"

BEGIN_INSTRUCTIONS("avx2,fma,f16c")
namespace kernels {
namespace {

#include "avx.h"

KERNEL Words widened(__m256i shorts) { return Words(_mm256_madd_epi16(shorts, _mm256_set1_epi16(1))); }

// Small codes are summed in 16 bits for as many steps as are sure to fit.
template <int Bits> struct Dot {
    static constexpr int steps = INT16_MAX / (2 * 127 * ((1 << Bits) - 1));
    Words sums;
    __m256i shorts;

    KERNEL void begin(int32_t start) { sums = Words{} + uint32_t(start); }
    KERNEL void add(Words codes, Words inputs, int step) {
        const __m256i pairs = _mm256_maddubs_epi16(__m256i(codes), __m256i(inputs));
        shorts = step % steps == 0 ? pairs : _mm256_add_epi16(shorts, pairs);
        if (step % steps == steps - 1) {
            sums += widened(shorts);
        }
        asm("" : "+x"(shorts)); // or GCC puts off the additions, and spills what they need
    }
    KERNEL Words end() const { return sums; }
};

// Codes of 8 bits would saturate. So they lose their offset, which then needs no taking back,
// and pass their signs to the inputs. Two products are then at most 2 * 128 * 127.
template <> struct Dot<8> {
    Words sums;

    KERNEL void begin(int32_t) { sums = Words{}; }
    KERNEL void add(Words codes, Words inputs, int) {
        const __m256i weights = __m256i(codes ^ 0x80808080u);
        sums += widened(_mm256_maddubs_epi16(_mm256_abs_epi8(weights), _mm256_sign_epi8(__m256i(inputs), weights)));
        asm("" : "+x"(sums));
    }
    KERNEL Words end() const { return sums; }
};

#include "all.h"

} // namespace

const Set avx2 = set_of("avx2");

} // namespace kernels
END_INSTRUCTIONS
