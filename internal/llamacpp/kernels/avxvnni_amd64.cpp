// The layer for AVX-VNNI, which is VNNI in 256 bits without AVX-512: Intel's desktops from Alder Lake on.
#include "layer.h"

BEGIN_INSTRUCTIONS("avx2,avxvnni,fma,f16c")
namespace kernels {
namespace {

#include "avx.h"

template <int Bits> struct Dot {
    __m256i sums;

    KERNEL void begin(int32_t start) { sums = _mm256_set1_epi32(start); }
    KERNEL void add(Words codes, Words inputs, int) { sums = _mm256_dpbusd_avx_epi32(sums, __m256i(codes), __m256i(inputs)); }
    KERNEL Words end() const { return Words(sums); }
};

#include "all.h"

} // namespace

const Set avx_vnni = set_of("avx-vnni");

} // namespace kernels
END_INSTRUCTIONS
